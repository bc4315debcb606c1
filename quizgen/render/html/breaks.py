"""Cutting a long formula where a line may break, since browsers do not break MathML."""

import re

from quizgen.content.formula import BIG, Command, Node, Scripts, name_of, top_level

SHORT = 36
"""Characters of TeX that always fit across a phone."""

_RELATIONS = {"=", "<", ">", r"\approx", r"\le", r"\leq", r"\ge", r"\geq", r"\ne", r"\Rightarrow"}
_OPERATORS = {"+", "-", r"\times", r"\cdot"}
_SEPARATORS = {",", ";", r"\quad", r"\qquad"}
_SPACES = {r"\,", r"\;", r"\ ", r"\!"}
_WANT_MORE = {"(", "[", "|", r"\{"} | _RELATIONS | _OPERATORS | _SEPARATORS
# These act on all that follows them, so a cut would change the formula.
_DECLARATION = re.compile(r"\\(\\|color|over|choose|atop|bf|rm|it|\w+style)")


def pieces_of(tex: str) -> list[list[str]]:
    """The formula's sides, each as pieces. A line should break between sides if it can."""
    if len(tex) <= SHORT:
        return [[tex]]
    sides: list[list[str]] = [[]]
    start, brackets, before = 0, 0, "("
    for at, node in top_level(tex):
        if (name := name_of(node)) in _SPACES:
            continue
        if _DECLARATION.fullmatch(name):
            return [[tex]]
        is_binary = before not in _WANT_MORE and (name in _RELATIONS or name in _OPERATORS)
        is_fresh = before in _SEPARATORS and name not in _SEPARATORS
        is_side = not brackets and (name in _RELATIONS or is_fresh)
        if (is_binary or is_fresh) and (is_side or at - start >= SHORT // 3):
            sides[-1].append(_cut(tex, start, at))
            start = at
            sides += [[]] * is_side
        sign = _sign(node.base if isinstance(node, Scripts) else node)
        brackets += (sign in ("(", "[")) - (sign in (")", "]"))
        before = "" if isinstance(node, Scripts) else sign
    sides[-1].append(_cut(tex, start, len(tex)))
    return sides


def _sign(node: Node) -> str:
    """A sign is still itself when it is enlarged or negated."""
    if isinstance(node, Command) and (node.name == r"\not" or BIG.fullmatch(node.name)):
        return name_of(node.arguments[0])
    return name_of(node)


def _cut(tex: str, start: int, end: int) -> str:
    """An empty group stands for what was cut away, so that signs keep their spacing."""
    before = tex[:start].rstrip()
    is_led = bool(before) and not before.endswith((*_SEPARATORS, *_SPACES, "\\"))
    return "{}" * is_led + tex[start:end] + "{}" * (end < len(tex))
