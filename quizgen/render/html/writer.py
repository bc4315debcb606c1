"""The tree as HTML that is also well-formed XML."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from quizgen.content import tree
from quizgen.content.readable import readable_line
from quizgen.render.html.images import ImageMaker, WebImage, as_svg, web_image

Mathematics = Callable[[str, bool], str]
"""Writes a formula, given whether it is displayed."""

_TAGS = {"emphasis": "em", "strong": "strong", "code": "code"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MATHJAX_OPENER = re.compile(r"\\(?=[(\[]|begin)|\$(?=\$)")
_TABLE = ' style="border-collapse:collapse;margin:.6em 0"'
_CELL = ' style="border:1px solid #888;padding:.2em .6em"'


def escape(text: str) -> str:
    """Text for an element or for an attribute in double quotes."""
    legal = text if text.isprintable() else _NOT_IN_XML.sub("", text)
    return html.escape(legal, quote=False).replace('"', "&quot;")


def mathjax(tex: str, is_display: bool) -> str:
    return rf"\[{escape(tex)}\]" if is_display else rf"\({escape(tex)}\)"


@lru_cache(maxsize=4096)
def _words(text: str) -> str:
    if "\\" not in text and "$" not in text:
        return escape(text)
    # An empty element keeps MathJax from taking a user's text for a formula.
    return _MATHJAX_OPENER.sub(r"\g<0><span></span>", escape(text))


@lru_cache(maxsize=8192)
def _line(inlines: tree.Inlines, mathematics: Mathematics) -> str:
    """Over half of a question's lines are the same in its other variants."""
    written = ""
    for one in inlines:
        if isinstance(one, str):
            written += _words(one)
        elif type(one) is tree.Formula:
            written += mathematics(unbroken(one.tex), False)
        elif isinstance(one, tree.Styled):
            written += f"<{_TAGS[one.style]}>{_line(one.inlines, mathematics)}</{_TAGS[one.style]}>"
        else:
            written += "…"
    return written


def unbroken(tex: str) -> str:
    return tex.replace(r"\allowbreak", "")


@dataclass
class Html:
    """Writes HTML, and gathers in `files` the images that it refers to."""

    mathematics: Mathematics = mathjax
    image_prefix: str = ""
    painter: ImageMaker = as_svg
    styled: bool = True
    """Whether `style` attributes are allowed."""
    files: dict[str, bytes] = field(default_factory=dict)

    def blocks(self, blocks: tree.Blocks, gaps: Iterable[str] = ()) -> str:
        """`gaps` is the markup for each empty cell of a table, in reading order."""
        fillings = iter(gaps)
        return "".join([self._block(block, fillings) for block in blocks])

    def line(self, inlines: tree.Inlines) -> str:
        return _line(inlines, self.mathematics)

    def _block(self, block: tree.Block, gaps: Iterator[str]) -> str:
        match block:
            case tree.Paragraph():
                return f"<p>{self.line(block.inlines)}</p>"
            case tree.Display():
                return f"<p>{self.mathematics(unbroken(block.tex), True)}</p>"
            case tree.Bullets():
                tag = "ul" if block.start is None else "ol"
                start = f' start="{block.start}"' if self.styled and (block.start or 1) > 1 else ""
                items = "".join([f"<li>{self._item(item)}</li>" for item in block.items])
                return f"<{tag}{start}>{items}</{tag}>"
            case tree.Grid():
                return self._table(block, gaps)
            case tree.Listing():
                return f"<pre>{_words(block.code)}</pre>"
            case tree.Figure() | tree.Picture():
                image = web_image(block, self.painter)
                return self._image(image, escape(readable_line(block.description)))

    def _item(self, item: tree.Blocks) -> str:
        if len(item) == 1 and isinstance(item[0], tree.Paragraph):
            return self.line(item[0].inlines)
        return self.blocks(item)

    def _image(self, image: WebImage, described: str) -> str:
        self.files[image.name] = image.data
        source = f"{self.image_prefix}{image.name}"
        return f'<p><img src="{source}" alt="{described}" width="{image.width}"/></p>'

    def _table(self, grid: tree.Grid, gaps: Iterator[str]) -> str:
        start, rows = f"<td{_CELL * self.styled}>", ""
        for index, row in enumerate(grid.rows):
            scope, labels = ("col", len(row)) if grid.header and not index else ("row", grid.stub)
            cells = [self._heading(cell, scope, gaps) for cell in row[:labels]]
            cells += [f"{start}{self._cell(cell, gaps)}</td>" for cell in row[labels:]]
            rows += f"<tr>{''.join(cells)}</tr>"
        return f"<table{_TABLE * self.styled}><tbody>{rows}</tbody></table>"

    def _heading(self, cell: tree.Inlines, scope: str, gaps: Iterator[str]) -> str:
        return f'<th scope="{scope}"{_CELL * self.styled}>{self._cell(cell, gaps)}</th>'

    def _cell(self, cell: tree.Inlines, gaps: Iterator[str]) -> str:
        return next(gaps, "…") if cell and type(cell[0]) is tree.Gap else self.line(cell)
