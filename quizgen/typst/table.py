"""Ruled tables as Typst markup.

Measuring and Typst's own tables are its slowest work, so both are spared where sizes are known.
"""

import re
from functools import lru_cache

from quizgen.content import tree
from quizgen.content.plain import plain_line
from quizgen.content.symbols import COMMANDS
from quizgen.printing.tables import Piece, in_pieces
from quizgen.typst.text import line

# In ems. A line is about 42, and parts, lists and answers indent it.
_NARROW, _PADDING, _GAP = 37.5, 1.1, 3.9
_COMMAND = re.compile(r"\\([a-zA-Z]+|.)")
_WIDTHS = (
    dict.fromkeys("${}^_", 0.0)
    | dict.fromkeys(" .,:;'’()[]|fijlrst", 0.48)
    | dict.fromkeys("0123456789/abcdeghknopquvxyz", 0.64)
)
_WIDEST = 1.4

# Commands that leave a formula no taller than a line of text.
_LOW = {
    *("hat", "bar", "mathrm", "mathbf", "text", "log", "ln", "times", "pm", "mid", "allowbreak"),
    *",;% ",
    *(name for mark, name in COMMANDS.items() if mark not in "∑∏∫√"),
}
_NESTED_SCRIPT = re.compile(r"\{[^}]*[_^{]")
_TALL_MARKUP = re.compile("#qg-(gap|mono|script)")


@lru_cache(maxsize=64)
def tables(grid: tree.Grid, large: bool, is_tagged: bool) -> str:
    pieces = in_pieces(grid, large)
    width = sum(max(map(_most_ems, column)) + _PADDING for column in zip(*grid.rows, strict=True))
    is_narrow = not large and width <= _NARROW and not pieces[1:]
    written = ",".join(_table(grid, piece, large, is_tagged) for piece in pieces)
    return f"#qg-centre({written})" if is_narrow else f"#qg-fitted({written})"


@lru_cache(maxsize=4096)
def _most_ems(cell: tree.Inlines) -> float:
    if tree.Gap() in cell:
        return _GAP
    text = plain_line(cell)
    # A command may print its own name, as \log does.
    names = _COMMAND.sub(lambda found: "W" if found[1] in COMMANDS.values() else found[1], text)
    return sum(_WIDTHS.get(mark, _WIDEST) for mark in names)


@lru_cache(maxsize=4096)
def _is_low(cell: tree.Inlines) -> bool:
    return all(
        _is_low(one.inlines)
        if isinstance(one, tree.Styled)
        else not isinstance(one, tree.Formula)
        or (_LOW.issuperset(_COMMAND.findall(one.tex)) and not _NESTED_SCRIPT.search(one.tex))
        for one in cell
    )


def _table(grid: tree.Grid, piece: Piece, large: bool, is_tagged: bool) -> str:
    rows = [[_cell(grid, r, c, is_tagged) for c in piece.columns] for r in piece.rows]
    wraps = any(isinstance(one, float) for one in piece.columns.values())
    heights = [
        "auto"
        if wraps or _TALL_MARKUP.search("".join(row)) or not all(map(_is_low, grid.rows[r]))
        else "1.52em"
        for r, row in zip(piece.rows, rows, strict=True)
    ]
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
