"""LaTeX as the language of layouts."""

from functools import lru_cache
from itertools import chain, zip_longest

from quizgen.content import markdown, tree
from quizgen.render.latex.blocks import write_blocks
from quizgen.render.latex.lettering import with_lettering
from quizgen.render.latex.text import escape, line
from quizgen.render.pages.direction import is_right_to_left, is_right_to_left_prose
from quizgen.render.pages.filters import between
from quizgen.render.pages.markup import Filters, Markup, Source


@lru_cache(maxsize=64)
def _around(label: str, *commands: str) -> str:
    """The label with TeX in place of each `{}`."""
    words = label.split("{}")
    if is_right_to_left(label):
        formulas = [tree.Formula(rf"\mbox{{{command}}}") for command in commands]
        inlines = chain.from_iterable(zip_longest(words, formulas, fillvalue=""))
        return Source(line(tuple(inlines)))
    return Source("".join(between(list(map(escape, words)), [f"{{{c}}}" for c in commands])))


@lru_cache(maxsize=512)
def _markdown(text: str, large: bool = False) -> str:
    blocks = markdown.parse(text)
    source = write_blocks(blocks, {}, large)
    if is_right_to_left_prose(blocks):
        source = f"\\begin{{qgmirrored}}\n{source}\n\\end{{qgmirrored}}"
    return Source(source)


_FILTERS: Filters = {"tex": Source, "around": _around, "markdown": _markdown}
LATEX = Markup("latex", escape, line, write_blocks, _FILTERS, with_lettering)
