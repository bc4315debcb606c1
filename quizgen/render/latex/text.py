"""Runs of text as LaTeX. Whatever is not a formula prints exactly as it reads."""

import re
import unicodedata
from functools import lru_cache

from pylatex.utils import escape_latex

from quizgen.content import tree
from quizgen.content.symbols import COMMANDS, SUPERSCRIPTS, TYPED_SUBSCRIPTS
from quizgen.render.latex.scripts import is_beyond_tex, placeholder
from quizgen.render.pages.direction import is_right_to_left, reads_right_to_left

_STYLES = {"emphasis": "emph", "strong": "textbf", "code": "texttt"}

_BEYOND_TEXT_FONTS = {mark: f"\\{name}" for mark, name in COMMANDS.items()} | {
    mark: f"{sign}{{{plain.replace('−', '-')}}}"
    for sign, marks in (("^", SUPERSCRIPTS), ("_", TYPED_SUBSCRIPTS))
    for plain, mark in marks.items()
}
_IN_FORMULAS = str.maketrans(
    {mark: rf"\ensuremath{{{tex}}}" for mark, tex in _BEYOND_TEXT_FONTS.items()}
    | {"−": r"\ensuremath{-}"}
)
# In a formula, TeX would print whatever its mathematical fonts have in these characters' places.
_ARITHMETIC = {
    ord(mark): rf"\ensuremath{{\{name}}}"
    for mark, name in {"×": "times", "÷": "div", "±": "pm", "·": "cdot", "¬": "neg"}.items()
}
_OF_TEXT_FONTS = re.compile("[^\x00-\x7f]")
# PyLaTeX's escapes as a table, which is applied ten times as fast as its loop.
_SPECIAL = {code: str(escape_latex(chr(code))) for code in [*range(32, 127), 0xA0]}
_IN_TEXT = (
    _SPECIAL
    | _IN_FORMULAS
    | str.maketrans(
        {
            "-": "-",
            "^": r"\textasciicircum{}",
            "'": r"\textquotesingle{}",
            "`": r"\textasciigrave{}",
            "−": r"\textminus{}",
            "\u202f": r"\,",
        }
    )
)
_LIGATURE = re.compile(r"([<>,-])(?=\1)")
_CONTROL_OR_INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
# Joiners and direction marks matter in other scripts, so they stay.
_NEVER_PRINTED = re.compile("[\x00-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff]")
_LONG_WORD = re.compile(r"(\S{24})(?=\S{8})")
_MAY_BREAK = "\x01"
_NARROW = 36


def _without(unwanted: re.Pattern[str], text: str) -> str:
    return unwanted.sub(lambda mark: " " * mark[0].isspace(), unicodedata.normalize("NFC", text))


def _by_typst(text: str, direction: str) -> str:
    return placeholder(_without(_NEVER_PRINTED, text), direction)


@lru_cache(maxsize=16384)
def escape(text: str) -> str:
    if is_right_to_left(text):
        return rf"\qgrtl{{{_by_typst(text, 'R')}}}"
    if is_beyond_tex(text):
        return _by_typst(text, "L")
    visible = _without(_CONTROL_OR_INVISIBLE, text)
    escaped = _LONG_WORD.sub(rf"\1{_MAY_BREAK}", visible).translate(_IN_TEXT)
    unjoined = _LIGATURE.sub(r"\1\\/", escaped)
    return unjoined.replace(_MAY_BREAK, r"\allowbreak{}")


def mathematics(tex: str) -> str:
    if tex.isascii():
        return tex
    return _OF_TEXT_FONTS.sub(r"\\text{\g<0>}", tex.translate(_IN_FORMULAS | _ARITHMETIC))


def may_be_wide(tex: str) -> bool:
    """Whether TeX must measure it, which doubles its cost."""
    return len(tex) > _NARROW and any(len(piece) > _NARROW for piece in tex.split(r"\allowbreak"))


def line(inlines: tree.Inlines) -> str:
    source = "".join([escape(one) if type(one) is str else _inline(one) for one in inlines])
    if r"\qgrtl" in source and reads_right_to_left(inlines):
        return rf"\qgrtl{{{''.join(_inline(inline, 'R') for inline in inlines)}}}"
    return source


def _inline(inline: tree.Inline, direction: str = "L") -> str:
    if isinstance(inline, str):
        # In a line that runs leftwards, TeX would reverse its own letters.
        return escape(inline) if direction == "L" else _by_typst(inline, direction)
    if isinstance(inline, tree.Formula):
        source = rf"\({mathematics(inline.tex)}\)"
        return rf"\qgwide{{{source}}}" if may_be_wide(inline.tex) else source
    if isinstance(inline, tree.Styled):
        inside = "".join(_inline(one, direction) for one in inline.inlines)
        return rf"\{_STYLES[inline.style]}{{{inside}}}"
    return r"\qggap{}"
