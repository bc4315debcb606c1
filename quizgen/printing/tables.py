"""Fitting a table to the page: long text wraps, and long data continues in a new table."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from quizgen.content import tree
from quizgen.content.bands import in_bands
from quizgen.content.plain import plain_line, printed_length
from quizgen.printing.narrow import MOST_ROWS, narrow_bands

# Widths are in characters.
_LINE, _PADDING, _GAP, _PROSE = 80, 2.3, 9, 22
_MOST_ROWS = 24
_NUMERIC = re.compile(r"[−\d.%]*")

Column = str | float
"""Aligned "left", "center" or "right"; or wrapped, at this share of the line."""


@dataclass(frozen=True, slots=True)
class Piece:
    """One printed table: indices into the grid, and how each of those columns is set."""

    rows: list[int]
    columns: dict[int, Column]


def in_pieces(grid: tree.Grid, large: bool) -> list[Piece]:
    cells = list(zip(*grid.rows, strict=True))
    columns: list[Column] = [_alignment(column[grid.header :]) for column in cells]
    if large:
        bands = [{c: band[c] or columns[c] for c in band} for band in narrow_bands(grid)]
    else:
        bands = _bands(columns, [max(map(_width, column)) for column in cells], grid.stub)
    row_bands = in_bands(len(grid.rows), grid.header, MOST_ROWS if large else _MOST_ROWS)
    return [Piece(rows, band) for band in bands for rows in row_bands]


def _bands(columns: list[Column], widths: list[int], stub: bool) -> list[dict[int, Column]]:
    if sum(widths) + _PADDING * len(widths) <= _LINE:
        return [dict(enumerate(columns))]
    if max(widths) > _PROSE and len(widths) <= 8:
        return [dict(enumerate(_wrapped(columns, widths)))]
    fixed = (widths[0] + _PADDING) * stub
    most = int((_LINE - fixed) / (max(widths[stub:]) + _PADDING))
    return [{c: columns[c] for c in band} for band in in_bands(len(columns), stub, most)]


def _width(cell: tree.Inlines) -> int:
    return _GAP if tree.Gap() in cell else printed_length(cell)


def _alignment(cells: Sequence[tree.Inlines]) -> str:
    if all(_NUMERIC.fullmatch(plain_line(cell)) for cell in cells):
        return "right"
    return "left" if max(map(_width, cells)) > _GAP else "center"


def _wrapped(columns: list[Column], widths: list[int]) -> list[Column]:
    prose = [math.sqrt(width) if width > _PROSE else 0 for width in widths]
    spare = _LINE - sum(w for w in widths if w <= _PROSE) - _PADDING * len(widths)
    each = max(spare, _PROSE) / _LINE / sum(prose)
    return [each * share or column for column, share in zip(columns, prose, strict=True)]
