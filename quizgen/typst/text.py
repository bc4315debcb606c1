"""Runs of text as Typst markup. Whatever is not a formula prints exactly as it reads."""

import re
from functools import lru_cache

from quizgen.content import tree
from quizgen.content.plain import plain_line
from quizgen.printing.direction import is_right_to_left, reads_right_to_left
from quizgen.typst.equations import description, equation
from quizgen.typst.strings import quoted

_STYLES = {"emphasis": "emph", "strong": "strong", "code": "qg-mono"}
_LONG_WORD = re.compile(r"([!-~]{24})(?=[!-~]{8})")
_SPACES = re.compile(r"[ \t\r\n]{2,}")


@lru_cache(maxsize=16384)
def _words(text: str) -> str:
    breakable = _LONG_WORD.sub("\\1\u200b", _SPACES.sub(" ", text))
    return text and f"#{quoted(breakable)};"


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
