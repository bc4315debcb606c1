"""Runs of text as Typst markup. Whatever is not a formula prints exactly as it reads."""

import re
from functools import lru_cache

from quizgen.content import tree
from quizgen.content.plain import plain_line
from quizgen.content.symbols import SUPERSCRIPTS, TYPED_SUBSCRIPTS
from quizgen.render.pages.direction import is_right_to_left, reads_right_to_left
from quizgen.render.typst.equations import description, equation
from quizgen.render.typst.strings import quoted

_STYLES = {"emphasis": "emph", "strong": "strong", "code": "qg-mono"}
_LONG_WORD = re.compile("([!-~¡-ԯ]{24})(?=[!-~¡-˿Ͱ-ԯ]{8})")
_RAISED, _LOWERED = "".join(SUPERSCRIPTS.values()), "".join(TYPED_SUBSCRIPTS.values())
_SCRIPTS = re.compile(f"([{_RAISED}]+|[{_LOWERED}]+)")
_PLAIN = {
    mark: plain for marks in (SUPERSCRIPTS, TYPED_SUBSCRIPTS) for plain, mark in marks.items()
}
_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"
_DATUM = rf"(?:{_NUMBER}|\({_NUMBER}(?:, {_NUMBER}){{1,3}}\))"
_DATA = re.compile(rf"{_DATUM}(?:,\\allowbreak {_DATUM})*")
_ANY_LEFTWARDS = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U0001efff]")
_SPACES = re.compile(r"[ \t\r\n]{2,}")


def with_breaks(text: str) -> str:
    """Typst never breaks a word by itself, however long."""
    return _LONG_WORD.sub("\\1\u200b", text)


@lru_cache(maxsize=16384)
def _words(text: str) -> str:
    if "--" in text:  # The font would join the hyphens of i-- into a dash.
        return "#h(.1pt);".join(map(_words, re.split("(?<=-)(?=-)", text)))
    breakable = with_breaks(_SPACES.sub(" ", text))
    if breakable.isascii():
        return text and f"#{quoted(breakable)};"
    return "".join(map(_run, filter(None, _SCRIPTS.split(breakable))))


def _run(text: str) -> str:
    """The text font lacks most raised and lowered signs, and another font's are too small."""
    if text[0] not in _PLAIN:
        return f"#{quoted(text)};"
    shift = "super" if text[0] in _RAISED else "sub"
    return f'#qg-script({shift},"{"".join(_PLAIN[mark] for mark in text)}","{text}");'


def leftwards(source: str) -> str:
    """Markup that runs from right to left, and leaves the text around it in its order."""
    return rf'#"\u{{2067}}";{source}#"\u{{2069}}";'


def escape(text: str) -> str:
    return leftwards(_words(text)) if is_right_to_left(text) else _words(text)


def line(inlines: tree.Inlines, is_tagged: bool) -> str:
    source = "".join(
        [_words(one) if type(one) is str else _quickly(one, is_tagged) for one in inlines]
    )
    if source.isascii() or not _ANY_LEFTWARDS.search(source):
        return source
    # Only as equations do numbers keep their order beside such words.
    source = "".join(_inline(one, is_tagged) for one in inlines)
    return leftwards(source) if reads_right_to_left(inlines) else source


def _quickly(inline: tree.Inline, is_tagged: bool) -> str:
    """Data are nearly half of all formulas, and look the same as text, which is typeset faster."""
    if isinstance(inline, tree.Formula) and not is_tagged and (data := _as_data(inline.tex)):
        return data
    return _inline(inline, is_tagged)


@lru_cache(maxsize=4096)
def _as_data(tex: str) -> str:
    if not _DATA.fullmatch(tex):
        return ""
    spaced = tex.replace(r",\allowbreak ", ",\u2009").replace(", ", ",\u202f")
    return f"#qg-data({quoted(spaced.replace('-', '−'))});"


def described(inlines: tree.Inlines) -> str:
    """A string of the line in words alone."""
    return quoted(plain_line(inlines, description).strip() or "Figure")


def _inline(inline: tree.Inline, is_tagged: bool) -> str:
    if isinstance(inline, str):
        return _words(inline)
    if isinstance(inline, tree.Formula):
        return equation(inline.tex, is_tagged)
    if isinstance(inline, tree.Styled):
        inside = "".join(_inline(one, is_tagged) for one in inline.inlines)
        return f"#{_STYLES[inline.style]}[{inside}];"
    return "#qg-gap;"
