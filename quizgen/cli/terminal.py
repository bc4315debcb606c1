"""Runs of the tree as terminal text."""

from rich.text import Text

from quizgen.content import tree
from quizgen.content.readable import readable

_STYLES = {"emphasis": "italic", "strong": "bold", "code": "cyan"}


def styled(inlines: tree.Inlines, style: str = "") -> Text:
    text = Text(style=style)
    for inline in inlines:
        if isinstance(inline, tree.Styled):
            text.append_text(styled(inline.inlines, _STYLES[inline.style]))
        elif isinstance(inline, tree.Formula):
            text.append(readable(inline.tex))
        else:
            text.append(inline if isinstance(inline, str) else "_____")
    return text
