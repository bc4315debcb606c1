"""Runs of text as LaTeX. Whatever is not a formula prints exactly as it reads."""

import re
import unicodedata
from functools import lru_cache

from pylatex.utils import escape_latex

from quizgen.content import tree
from quizgen.content.symbols import COMMANDS, SUBSCRIPTS, SUPERSCRIPTS

_STYLES = {"emphasis": "emph", "strong": "textbf", "code": "texttt"}

_BEYOND_TEXT_FONTS = {mark: f"\\{name}" for mark, name in COMMANDS.items()} | {
    mark: f"{sign}{{{plain.replace('−', '-')}}}"
    for sign, marks in (("^", SUPERSCRIPTS), ("_", SUBSCRIPTS))
    for plain, mark in marks.items()
}
_IN_FORMULAS = str.maketrans(
    {mark: rf"\ensuremath{{{tex}}}" for mark, tex in _BEYOND_TEXT_FONTS.items()}
    | {"−": r"\ensuremath{-}"}
)
_IN_TEXT = _IN_FORMULAS | str.maketrans(
    {"'": r"\textquotesingle{}", "`": r"\textasciigrave{}", "−": r"\textminus{}", "\u202f": r"\,"}
)
_LIGATURE = re.compile(r"([<>,])(?=\1)")
_CONTROL_OR_INVISIBLE = re.compile("[\x00-\x1f\x7f\xad\u200b-\u200f\u2060\ufeff]")
_LONG_WORD = re.compile(r"(\S{24})(?=\S{8})")
_MAY_BREAK = "\x01"


@lru_cache(maxsize=16384)
def escape(text: str) -> str:
    visible = _CONTROL_OR_INVISIBLE.sub(
        lambda mark: " " * mark[0].isspace(), unicodedata.normalize("NFC", text)
    )
    escaped = str(escape_latex(_LONG_WORD.sub(rf"\1{_MAY_BREAK}", visible)))
    unjoined = _LIGATURE.sub(r"\1\\/", escaped.translate(_IN_TEXT))
    return unjoined.replace(_MAY_BREAK, r"\allowbreak{}")


def mathematics(tex: str) -> str:
    return tex if tex.isascii() else tex.translate(_IN_FORMULAS)


def line(inlines: tree.Inlines) -> str:
    return "".join(map(_inline, inlines))


def _inline(inline: tree.Inline) -> str:
    if isinstance(inline, str):
        return escape(inline)
    if isinstance(inline, tree.Formula):
        return rf"\({mathematics(inline.tex)}\)"
    if isinstance(inline, tree.Styled):
        return rf"\{_STYLES[inline.style]}{{{line(inline.inlines)}}}"
    return r"\qggap{}"
