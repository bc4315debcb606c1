"""Blocks of the tree as Typst markup, in the functions that the preamble defines."""

import re
from functools import lru_cache

from msgspec.structs import replace

from quizgen.content import tree
from quizgen.content.plain import plain_line, printed_length
from quizgen.content.scene import Caption, lay_out
from quizgen.printing.markup import Pictures, add_picture
from quizgen.printing.narrow import PLOT_WIDTH
from quizgen.printing.tables import Piece, in_pieces
from quizgen.typst.equations import equation
from quizgen.typst.strings import quoted
from quizgen.typst.text import described, line
from quizgen.web.images import as_svg, web_image
from quizgen.web.svg import svg

# In characters: a table that fits whatever its letters are, so that it need not be measured.
_NARROW, _PADDING = 54, 3
_TALL = re.compile(r"\$|#qg-(gap|mono|script)")
_DOUBLE_WIDTH = re.compile("[\u2e80-\U0003ffff]")


def write_blocks(blocks: tree.Blocks, pictures: Pictures, large: bool, is_tagged: bool) -> str:
    """The source. Any image that it refers to is added to `pictures`, by file name."""
    return "".join([f"{_block(block, pictures, large, is_tagged)}\n\n" for block in blocks])


def _block(block: tree.Block, pictures: Pictures, large: bool, is_tagged: bool) -> str:
    match block:
        case tree.Paragraph():
            return line(block.inlines, is_tagged)
        case tree.Display():
            return f"#qg-display[{equation(block.tex, is_tagged, True, large)}]"
        case tree.Bullets(start=None) if all(map(_is_paragraph, block.items)):
            items = (f"[{_block(one, pictures, large, is_tagged)}]" for [one] in block.items)
            return f"#qg-items({','.join(items)})"
        case tree.Bullets():
            items = (f"[{write_blocks(one, pictures, large, is_tagged)}]" for one in block.items)
            start = "list(" if block.start is None else f"enum(start:{block.start},"
            return f"#{start}body-indent:.62em,spacing:.42em,{','.join(items)})"
        case tree.Listing():
            lines = "".join(f"{quoted(text)}," for text in block.code.expandtabs(4).split("\n"))
            return f"#qg-code(({lines}))"
        case tree.Grid():
            return _tables(block, large, is_tagged)
        case tree.Figure():
            return _plot(block, pictures, large, is_tagged)
        case tree.Picture():
            data, suffix = block.data, block.suffix
            if is_tagged and suffix == ".pdf":
                # PDF/UA lets no other PDF be placed inside. Twice the width is sharp in print.
                doubled = tree.Picture(data, suffix, (), 2 * block.width)
                data, suffix = web_image(doubled, as_svg).data, ".png"
            name = quoted(add_picture(pictures, data, suffix))
            return f"#qg-image({name},{block.width:.2f},{described(block.description)})"


def _is_paragraph(blocks: tree.Blocks) -> bool:
    return len(blocks) == 1 and isinstance(blocks[0], tree.Paragraph)


@lru_cache(maxsize=64)
def _tables(grid: tree.Grid, large: bool, is_tagged: bool) -> str:
    pieces = in_pieces(grid, large)
    widths = (
        max(map(printed_length, column)) + _PADDING for column in zip(*grid.rows, strict=True)
    )
    is_narrow = not large and sum(widths) <= _NARROW and not pieces[1:]
    tables = ",".join(_table(grid, piece, large, is_tagged) for piece in pieces)
    is_narrow &= not _DOUBLE_WIDTH.search(tables)
    return f"#qg-centre({tables})" if is_narrow else f"#qg-fitted({tables})"


def _table(grid: tree.Grid, piece: Piece, large: bool, is_tagged: bool) -> str:
    rows = [[_cell(grid, r, c, is_tagged) for c in piece.columns] for r in piece.rows]
    wraps = any(isinstance(one, float) for one in piece.columns.values())
    # A row of known height is set once, and not measured first.
    heights = ["auto" if wraps or _TALL.search("".join(row)) else "1.52em" for row in rows]
    if not (large or is_tagged or "auto" in heights):
        lines = ("\\ ".join(column) for column in zip(*rows, strict=True))
        sides = zip(piece.columns.values(), lines, strict=True)
        return f"qg-columns({len(rows)},{','.join(f'({side},[{cells}])' for side, cells in sides)})"
    written = [",".join(f"[{cell}]" for cell in row) for row in rows]
    if grid.header:
        written[0] = f"table.header({written[0]})"
    columns = (one if isinstance(one, str) else f"{one:.3f}" for one in piece.columns.values())
    return f"qg-table(({','.join(columns)},),rows:({','.join(heights)},),{','.join(written)})"


def _cell(grid: tree.Grid, row: int, column: int, is_tagged: bool) -> str:
    cell = grid.rows[row][column]
    # An empty line would have no height.
    text = line(cell, is_tagged) if plain_line(cell).strip() else "~"
    is_label = (grid.header and row == 0) or (grid.stub and column == 0)
    return f"#qg-head[{text}];" if is_label else text


def _plot(plot: tree.Figure, pictures: Pictures, large: bool, is_tagged: bool) -> str:
    """The lines and marks are an image, and Typst sets the text over it."""
    scene = lay_out(plot, PLOT_WIDTH if large else None)
    drawn = tuple(shape for shape in scene.shapes if not isinstance(shape, Caption))
    name = add_picture(pictures, svg(replace(scene, shapes=drawn)).encode(), ".svg")
    captions = "".join(
        f'({shape.at[0]:.1f},{shape.at[1]:.1f},"{shape.anchor}",[{line(shape.text, is_tagged)}]),'
        for shape in scene.shapes
        if isinstance(shape, Caption)
    )
    size = f"{scene.width:.0f},{scene.height:.0f},{2.02 if large else 1}"
    return f"#qg-plot({quoted(name)},{size},{described(plot.description)},({captions}))"
