"""Cutting a long formula where a line may break, since browsers do not break MathML."""

import re

SHORT = 36
"""Characters of TeX that always fit across a phone."""

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\S")
_OPENERS, _CLOSERS = {"{", r"\left", r"\begin"}, {"}", r"\right", r"\end"}
_RELATIONS = {"=", "<", ">", r"\approx", r"\le", r"\leq", r"\ge", r"\geq", r"\ne", r"\Rightarrow"}
_OPERATORS = {"+", "-", r"\times", r"\cdot"}
_SEPARATORS = {",", ";", r"\quad", r"\qquad"}
_SPACES = {r"\,", r"\;", r"\ ", r"\!"}
_WANT_MORE = {"", "(", "[", "|", "^", "_", r"\{", r"\not"} | _RELATIONS | _OPERATORS | _SEPARATORS
# These act on all that follows them, so a cut would change the formula.
_DECLARATION = re.compile(r"\\(\\|color|over|choose|atop|bf|rm|it|\w+style)")


def pieces_of(tex: str) -> list[list[str]]:
    """The formula's sides, each as pieces. A line should break between sides if it can."""
    if len(tex) <= SHORT:
        return [[tex]]
    sides: list[list[str]] = [[]]
    start, depth, brackets, before = 0, 0, 0, ""
    for found in _TOKEN.finditer(tex):
        token = found[0]
        if not depth and token not in _SPACES:
            if _DECLARATION.fullmatch(token):
                return [[tex]]
            is_binary = before not in _WANT_MORE and (token in _RELATIONS or token in _OPERATORS)
            is_fresh = before in _SEPARATORS and token not in _SEPARATORS
            if is_binary or is_fresh:
                is_side = not brackets and (token in _RELATIONS or is_fresh)
                if is_side or found.start() - start >= SHORT // 3:
                    sides[-1].append(_cut(tex, start, found.start()))
                    start = found.start()
                    sides += [[]] * is_side
            brackets += (token in ("(", "[")) - (token in (")", "]"))
        depth += (token in _OPENERS) - (token in _CLOSERS)
        before = before if token in _SPACES else token
    sides[-1].append(_cut(tex, start, len(tex)))
    return sides


def _cut(tex: str, start: int, end: int) -> str:
    """An empty group stands for what was cut away, so that signs keep their spacing."""
    before = tex[:start].rstrip()
    is_led = bool(before) and not before.endswith((*_SEPARATORS, *_SPACES, "\\"))
    return "{}" * is_led + tex[start:end] + "{}" * (end < len(tex))
