"""Fitting a table to the page: long text wraps, and long data continues in a new table."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from quizgen.content import tree
from quizgen.content.bands import in_bands
from quizgen.content.plain import plain_line, printed_length
from quizgen.render.pages.narrow import LARGE_LINE, narrow_bands, widest_word
from quizgen.render.pages.tall import Row, in_runs

# Widths are in characters.
_LINE, _PADDING, _GAP, _PROSE = 80, 2.3, 9, 22
# Letters are narrower than these characters, which are digits.
_TOLERATED = 1.15
# In normal and in large print: the rows and the lines of one table, and the characters of a line
# once an indent and ragged ends are allowed for.
_LIMITS = {False: (24, 34, 74), True: (14, 20, 42)}
_NUMERIC = re.compile(r"[−\d.%]*")

Column = str | float
"""Aligned "left", "center" or "right"; or wrapped, at this share of the line."""


@dataclass(frozen=True, slots=True)
class Piece:
    """One printed table: whole rows, and how each column that it takes of them is set."""

    rows: list[Row]
    columns: dict[int, Column]


def in_pieces(grid: tree.Grid, large: bool) -> list[Piece]:
    cells = list(zip(*grid.rows, strict=True))
    columns: list[Column] = [_alignment(column[grid.header :]) for column in cells]
    bands = None if large else _bands(columns, cells, grid.stub)
    if bands is None:
        shared = narrow_bands(grid, *((LARGE_LINE,) if large else (_LINE, _PADDING)))
        bands = [{c: band[c] or columns[c] for c in band} for band in shared]
    most_rows, most_lines, line = _LIMITS[large]
    pieces = []
    for band in bands:
        room = {c: share * line for c, share in band.items() if isinstance(share, float)}
        pieces += [Piece(rows, band) for rows in in_runs(grid, room, most_rows, most_lines)]
    return pieces


def _bands(
    columns: list[Column], cells: Sequence[Sequence[tree.Inlines]], stub: bool
) -> list[dict[int, Column]] | None:
    """None if its text must both wrap and continue below, as in large print."""
    widths = [max(map(_width, column)) for column in cells]
    if sum(widths) + _PADDING * len(widths) <= _LINE:
        return [dict(enumerate(columns))]
    if max(widths) > _PROSE:
        wrapped = _wrapped(columns, widths)
        given = [
            w if isinstance(s, str) else s * _LINE for s, w in zip(wrapped, widths, strict=True)
        ]
        fits = sum(given) + _PADDING * len(given) <= _LINE * _TOLERATED and all(
            width <= room or max(map(widest_word, column)) <= room * _TOLERATED
            for column, width, room in zip(cells, widths, given, strict=True)
        )
        return [dict(enumerate(wrapped))] if fits and len(widths) <= 8 else None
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
