"""Ruled tables as Typst markup.

Measuring and Typst's own tables are its slowest work, so both are spared where sizes are known.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from quizgen.content import tree
from quizgen.content.plain import plain_line
from quizgen.content.symbols import COMMANDS
from quizgen.render.pages.fitting import Column, TablePiece, in_pieces
from quizgen.render.typst.strings import argument
from quizgen.render.typst.text import line

# In ems, and never too little, even in bold.
_PADDING, _GAP = 1.1, 3.9
_COMMAND = re.compile(r"\\([a-zA-Z]+|.)")
_WIDTHS = (
    dict.fromkeys("${}^_", 0.0)
    | dict.fromkeys(" .,:;'’()[]|fijlrst", 0.48)
    | dict.fromkeys("abcdeghknopquvxyz", 0.64)
    | dict.fromkeys("0123456789/", 0.58)
    | dict.fromkeys("−%mwABCDEFGHIJKLNOPQRSTUVXYZ", 1.0)
)
_WIDEST = 1.4

# Commands that leave a formula no taller than a line of text.
_LOW = {
    *("hat", "bar", "mathrm", "mathbf", "text", "log", "ln", "times", "pm", "mid", "allowbreak"),
    *",;% ",
    *(name for mark, name in COMMANDS.items() if mark not in "∫√"),
}
_NESTED_SCRIPT = re.compile(r"\{[^}]*[_^{]")
_TALL_MARKUP = re.compile("#qg-(mono|script)")
_GAP_CELL = "#qg-gap;"


@lru_cache(maxsize=64)
def tables(grid: tree.Grid, large: bool, is_tagged: bool) -> str:
    pieces = in_pieces(grid, large)
    written = ",".join(_table(grid, piece, large, is_tagged) for piece in pieces)
    if large or any(map(_wraps, pieces)):
        return f"#qg-fitted({written})"
    return f"#qg-fitted(most:{max(_most_width(piece) for piece in pieces):.2f}em,{written})"


def _wraps(piece: TablePiece) -> bool:
    return any(isinstance(one, float) for one in piece.columns.values())


def _most_width(piece: TablePiece) -> float:
    widths = (max([_most_ems(row[c]) for row in piece.rows]) for c in piece.columns)
    return sum(widths) + _PADDING * len(piece.columns)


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


def _height(cells: Sequence[tree.Inlines], written: list[str]) -> str:
    if _TALL_MARKUP.search("".join(written)) or not all(map(_is_low, cells)):
        return "auto"
    return "qg-gap-row" if _GAP_CELL in written else "1.52em"


def _table(grid: tree.Grid, piece: TablePiece, large: bool, is_tagged: bool) -> str:
    rows = [[_cell(row[c], is_tagged) for c in piece.columns] for row in piece.rows]
    heights = list(map(_height, piece.rows, rows))
    heights = ["auto"] * len(rows) if _wraps(piece) else heights
    # In each column, how many cells from the top are labels.
    labels = [len(rows) if grid.stub and not c else int(grid.header) for c in piece.columns]
    if not (large or is_tagged or "auto" in heights):
        columns = map(_column, piece.columns.values(), zip(*map(_level, rows), strict=True), labels)
        return f"qg-columns(({','.join(heights)},),{','.join(columns)})"
    lines = [
        ",".join(f"{'qg-head' * (r < n)}[{cell}]" for cell, n in zip(row, labels, strict=True))
        for r, row in enumerate(rows)
    ]
    if grid.header:
        lines[0] = f"table.header({lines[0]})"
    sides = (one if isinstance(one, str) else f"{one:.3f}" for one in piece.columns.values())
    return f"qg-table(({','.join(sides)},),rows:({','.join(heights)},),{','.join(lines)})"


@lru_cache(maxsize=4096)
def _cell(cell: tree.Inlines, is_tagged: bool) -> str:
    # An empty line would have no height.
    return line(cell if plain_line(cell).strip() else ("\xa0",), is_tagged)


def _level(row: list[str]) -> list[str]:
    """The cells as arguments, each as tall as any gap among them."""
    strut = "qg-strut," * (_GAP_CELL in row)
    return ["qg-gap" if cell == _GAP_CELL else strut + argument(cell) for cell in row]


def _column(side: Column, cells: Sequence[str], labels: int) -> str:
    return f"({side},{_lines(cells, 0, labels)},{_lines(cells, labels, len(cells))})"


def _lines(cells: Sequence[str], start: int, stop: int) -> str:
    """An array of these cells of a column and the breaks before them. Strings run together."""
    pieces = ""
    for index in range(start, stop):
        for piece in ('"\\n"', cells[index]) if index else (cells[index],):
            is_joined = piece[0] == '"' and pieces.endswith('",')
            pieces = f"{pieces[:-2]}{piece[1:]}," if is_joined else f"{pieces}{piece},"
    return f"({pieces})"
