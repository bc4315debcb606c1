"""Runs of text as Typst markup. Whatever is not a formula prints exactly as it reads."""

import re
from functools import lru_cache

from quizgen.content import tree
from quizgen.content.plain import plain_line
from quizgen.content.symbols import SUBSCRIPTS, SUPERSCRIPTS
from quizgen.printing.direction import is_right_to_left, reads_right_to_left
from quizgen.typst.equations import description, equation
from quizgen.typst.strings import quoted

_STYLES = {"emphasis": "emph", "strong": "strong", "code": "qg-mono"}
_LONG_WORD = re.compile(r"([!-~]{24})(?=[!-~]{8})")
_RAISED, _LOWERED = "".join(SUPERSCRIPTS.values()), "".join(SUBSCRIPTS.values())
_SCRIPTS = re.compile(f"([{_RAISED}]+|[{_LOWERED}]+)")
_PLAIN = {mark: plain for marks in (SUPERSCRIPTS, SUBSCRIPTS) for plain, mark in marks.items()}
_SPACES = re.compile(r"[ \t\r\n]{2,}")


@lru_cache(maxsize=16384)
def _words(text: str) -> str:
    breakable = _LONG_WORD.sub("\\1\u200b", _SPACES.sub(" ", text))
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
        [_words(one) if type(one) is str else _inline(one, is_tagged) for one in inlines]
    )
    is_leftwards = not source.isascii() and reads_right_to_left(inlines)
    return leftwards(source) if is_leftwards else source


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
