"""What a line looks like in print, so that two spellings of one thing compare equal."""

import re
from functools import lru_cache

from quizgen.content import tree
from quizgen.content.symbols import COMMANDS, SUBSCRIPTS, SUPERSCRIPTS

_TOKEN = re.compile(r"\\(?:text[a-z]*|mbox)\{[^{}]*\}|\\[a-zA-Z]+|\\.|\S")
_SAME = (
    {mark: f"\\{name}" for mark, name in COMMANDS.items()}
    | {"−": "-", "×": r"\times", "±": r"\pm", r"\lt": "<", r"\gt": ">", r"\ldots": r"\dots"}
    | {r"\dfrac": r"\frac", r"\tfrac": r"\frac", r"\leq": r"\le", r"\geq": r"\ge", r"\neq": r"\ne"}
    | {
        r"\rightarrow": r"\to",
        r"\lvert": "|",
        r"\rvert": "|",
        r"\wedge": r"\land",
        r"\vee": r"\lor",
    }
    | dict.fromkeys([r"\left", r"\right", r"\displaystyle", r"\allowbreak", r"\,", r"\!"], "")
)
_LONE_IN_BRACES = re.compile(r"\{ ([^\s{}]+) \}")
_BOTH_SCRIPTS = re.compile(r"(\^ (?:[^\s{}]+|\{[^{}]*\})) (_ (?:[^\s{}]+|\{[^{}]*\}))")
_POWER = re.compile(r"([_^]) (?:(\d)|\{ ([-\d ]+) \})")


def appearance(inlines: tree.Inlines) -> str:
    """Equal for `$x^2$` and `$x^{2}$`, and different for `*Mus*` and `Mus`."""
    if len(inlines) == 1 and isinstance(inlines[0], str):
        return inlines[0].strip().replace("−", "-")
    return "".join(map(_inline, inlines)).strip()


def _inline(inline: tree.Inline) -> str:
    if isinstance(inline, str):
        return inline.replace("−", "-")
    if isinstance(inline, tree.Formula):
        return _formula(inline.tex)
    if isinstance(inline, tree.Styled):
        return f"\0{inline.style}\0{appearance(inline.inlines)}\0"
    return "\0"


@lru_cache(maxsize=4096)
def _formula(tex: str) -> str:
    spaced = " ".join(filter(None, (_SAME.get(token, token) for token in _TOKEN.findall(tex))))
    count = 1
    while count:
        spaced, count = _LONE_IN_BRACES.subn(r"\1", spaced)
    spaced = _POWER.sub(_as_characters, _BOTH_SCRIPTS.sub(r"\2 \1", spaced))
    # A number looks the same in a formula and out of one.
    is_number = re.fullmatch(r"[-\d. ⁰¹²³⁴-⁹⁻]+", spaced)
    return spaced.replace(" ", "") if is_number else f"\0{spaced}\0"


def _as_characters(script: re.Match[str]) -> str:
    small = SUPERSCRIPTS if script[1] == "^" else SUBSCRIPTS
    return " ".join(
        small.get(mark, mark) for mark in (script[2] or script[3]).replace("-", "−").split()
    )
