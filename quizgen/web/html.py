"""The tree as HTML that is also well-formed XML."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from quizgen.content import tree
from quizgen.content.readable import readable_line
from quizgen.web.images import Painter, as_svg, web_image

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


@lru_cache(maxsize=16384)
def _words(text: str) -> str:
    if "\\" not in text and "$" not in text:
        return escape(text)
    # An empty element keeps MathJax from taking a user's text for a formula.
    return _MATHJAX_OPENER.sub(r"\g<0><span></span>", escape(text))


@dataclass
class Html:
    """Writes HTML, and gathers in `files` the images that it refers to."""

    mathematics: Callable[[str, bool], str] = mathjax
    image_prefix: str = ""
    painter: Painter = as_svg
    styled: bool = True
    """Whether `style` attributes are allowed."""
    files: dict[str, bytes] = field(default_factory=dict)

    def blocks(self, blocks: tree.Blocks, gaps: Iterable[str] = ()) -> str:
        """`gaps` is the markup for each empty cell of a table, in reading order."""
        fillings = iter(gaps)
        return "".join([self._block(block, fillings) for block in blocks])

    def line(self, inlines: tree.Inlines) -> str:
        written = ""
        for one in inlines:
            written += _words(one) if isinstance(one, str) else self._inline(one)
        return written

    def _inline(self, inline: tree.Inline) -> str:
        if isinstance(inline, tree.Formula):
            return self._formula(inline.tex, False)
        if isinstance(inline, tree.Styled):
            tag = _TAGS[inline.style]
            return f"<{tag}>{self.line(inline.inlines)}</{tag}>"
        return "…"

    def _formula(self, tex: str, is_display: bool) -> str:
        return self.mathematics(tex.replace(r"\allowbreak", ""), is_display)

    def _block(self, block: tree.Block, gaps: Iterator[str]) -> str:
        if isinstance(block, tree.Paragraph):  # Most are, and `match` is slower.
            return f"<p>{self.line(block.inlines)}</p>"
        match block:
            case tree.Display():
                return f"<p>{self._formula(block.tex, True)}</p>"
            case tree.Listing():
                return f"<pre>{_words(block.code)}</pre>"
            case tree.Bullets():
                tag = "ul" if block.start is None else "ol"
                start = f' start="{block.start}"' if self.styled and (block.start or 1) > 1 else ""
                items = "".join(f"<li>{self._item(item)}</li>" for item in block.items)
                return f"<{tag}{start}>{items}</{tag}>"
            case tree.Grid():
                return self._table(block, gaps)
            case tree.Figure() | tree.Picture():
                image = web_image(block, self.painter)
                self.files[image.name] = image.data
                described = escape(readable_line(block.description))
                source = f"{self.image_prefix}{image.name}"
                return f'<p><img src="{source}" alt="{described}" width="{image.width}"/></p>'

    def _item(self, item: tree.Blocks) -> str:
        if len(item) == 1 and isinstance(item[0], tree.Paragraph):
            return self.line(item[0].inlines)
        return self.blocks(item)

    def _table(self, grid: tree.Grid, gaps: Iterator[str]) -> str:
        style = _CELL * self.styled
        rows = ""
        for index, row in enumerate(grid.rows):
            cells = [
                next(gaps, "…") if cell and type(cell[0]) is tree.Gap else self.line(cell)
                for cell in row
            ]
            if grid.header and not index:
                written = [f'<th scope="col"{style}>{cell}</th>' for cell in cells]
            else:
                written = [f"<td{style}>{cell}</td>" for cell in cells]
                if grid.stub:
                    written[0] = f'<th scope="row"{style}>{cells[0]}</th>'
            rows += f"<tr>{''.join(written)}</tr>"
        return f"<table{_TABLE * self.styled}><tbody>{rows}</tbody></table>"
