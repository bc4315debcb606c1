"""Each sign of a TeX formula in Typst."""

import re
from functools import cache
from html import unescape

from quizgen.content.formula import in_place_of
from quizgen.content.notation import NotationError
from quizgen.core.errors import AuthorError
from quizgen.render.typst.strings import quoted

SPACES = {r"\,": 3, r"\:": 4, r"\>": 4, r"\;": 5, r"\!": -3, "\\ ": 6, "~": 6, r"\enspace": 9}
SPACES |= {r"\quad": 18, r"\qquad": 36, r"\thinspace": 3, r"\medspace": 4, r"\thickspace": 5}
SPACES |= {r"\negthinspace": -3, r"\allowbreak": 0, "\\\n": 6}
"""In eighteenths of an em."""

# Typst spaces bars, and would stretch any brackets that are not escaped.
_OWN = {
    **{"-": "-", "*": "ast", "|": r'class("normal",\|)', r"\|": 'class("normal",‖)'},
    **{r"\vert": r'class("normal",\|)', r"\Vert": 'class("normal",‖)', "/": r'class("normal",\/)'},
    **{r"\lvert": r'class("opening",\|)', r"\rvert": r'class("closing",\|)'},
    **{r"\lVert": 'class("opening",‖)', r"\rVert": 'class("closing",‖)'},
    **{r"\dots": "dots.h", r"\ldots": "dots.h", r"\dotsc": "dots.h", r"\dotsb": "dots.h.c"},
    **{r"\colon": r'class("punctuation",\:)', r"\bmod": 'class("binary","mod")'},
    **{"·": "dot.op", r"\implies": "#h(.28em);⟹#h(.28em);", r"\iff": "#h(.28em);⟺#h(.28em);"},
    **{r"\Pr": "Pr", r"\surd": r"\√", r"\\": "\\ ", r"\mid": r'class("relation",∣)'},
    **{r"\top": 'class("normal",⊤)', r"\bot": 'class("normal",⊥)', r"\prime": "prime"},
    **{rf"\{mark}": rf"\{mark}" for mark in "{}%#$&_"},
}
# tylax gives these a name that Typst lacks, or that of another sign.
_MISNAMED = re.compile(
    r"\\(aleph|beth|gimel|amalg|bullet|circ|diamond|\w+suit|hbar|intercal|(un)?[lr]hd"
    r"|sqcap|wp|models)"
)
_NAME = re.compile(r"[a-zA-Z]{2,}(\.[a-z]+)*")
_ONE_SIGN = re.compile(r"<(m[io])\b[^>]*>([^<]+)</\1>")


@cache
def character(command: str) -> str:
    """What the command prints, by the converter that pages and LMS files use."""
    from quizgen.render.html.mathml import mathml

    try:
        written = "".join(text for _, text in _ONE_SIGN.findall(mathml(command, False)))
    except AuthorError:
        written = ""
    if not written:
        cause = f"The embedded engine does not know the command {command}. {in_place_of(command)}"
        raise NotationError(cause, command)
    return unescape(written).strip("\u2061\ufe00\ufe0e")


@cache
def sign(text: str) -> str:
    if text in _OWN:
        return _OWN[text]
    if text in SPACES:
        return f"#h({SPACES[text] / 18:.3f}em);"
    if text[0] != "\\":
        return _literal(text)
    import tylax

    printed = character(text)
    options = tylax.L2TOptions(prefer_shorthands=False, non_strict=False)
    name = tylax.latex_to_typst(text, options=options).strip()
    if _NAME.fullmatch(name) and not _MISNAMED.fullmatch(text):
        return name
    return _literal(printed) if len(printed) == 1 else f"op({quoted(printed)})"


def _literal(text: str) -> str:
    if text.isascii():
        return text if text[0].isalnum() else f"\\{text}"
    quoted(text)  # Refuses what no font has.
    return "".join(f"\\u{{{ord(mark):x}}}" for mark in text)
