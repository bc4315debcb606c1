"""Ruled tables that fit the page: long text wraps, and long data continues in a new table."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from pylatex import NoEscape, Tabular

from quizgen.content import tree
from quizgen.content.bands import in_bands
from quizgen.content.plain import plain_line, printed_length
from quizgen.latex.narrow import MOST_ROWS, narrow_bands
from quizgen.latex.text import line

# Widths are in characters.
_LINE, _PADDING, _GAP, _PROSE = 80, 2.3, 9, 22
_MOST_ROWS = 24
_NUMERIC = re.compile(r"[−\d.%]*")


@lru_cache(maxsize=64)
def table(grid: tree.Grid, large: bool = False) -> str:
    columns = list(zip(*grid.rows, strict=True))
    widths = [max(map(_width, column)) for column in columns]
    specs = [_alignment(column[grid.header :]) for column in columns]
    if large:
        return _in_large_print(grid, specs)
    bands = [list(range(len(columns)))]
    if sum(widths) + _PADDING * len(widths) > _LINE:
        if max(widths) > _PROSE and len(widths) <= 8:
            specs = _wrapped(specs, widths)
        else:
            fixed = (widths[0] + _PADDING) * grid.stub
            most = int((_LINE - fixed) / (max(widths[grid.stub :]) + _PADDING))
            bands = in_bands(len(columns), grid.stub, most)
    return "\n".join(
        _tabular(grid, rows, band, specs)
        for band in bands
        for rows in in_bands(len(grid.rows), grid.header, _MOST_ROWS)
    )


def _in_large_print(grid: tree.Grid, specs: list[str]) -> str:
    tables = []
    for band in narrow_bands(grid):
        wrapped = [f"P{{{band[c]:.3f}}}" if band.get(c) else spec for c, spec in enumerate(specs)]
        for rows in in_bands(len(grid.rows), grid.header, MOST_ROWS):
            tables.append(_tabular(grid, rows, list(band), wrapped))
    return "\n".join(tables)


def _width(cell: tree.Inlines) -> int:
    return _GAP if tree.Gap() in cell else printed_length(cell)


def _alignment(cells: Sequence[tree.Inlines]) -> str:
    if all(_NUMERIC.fullmatch(plain_line(cell)) for cell in cells):
        return "r"
    return "l" if max(map(_width, cells)) > _GAP else "c"


def _wrapped(specs: list[str], widths: list[int]) -> list[str]:
    prose = [math.sqrt(width) if width > _PROSE else 0 for width in widths]
    spare = _LINE - sum(w for w in widths if w <= _PROSE) - _PADDING * len(widths)
    each = max(spare, _PROSE) / _LINE / sum(prose)
    return [f"P{{{each * p:.3f}}}" if p else spec for spec, p in zip(specs, prose, strict=True)]


def _tabular(grid: tree.Grid, rows: list[int], columns: list[int], specs: list[str]) -> str:
    tabular = Tabular(f"|{'|'.join(specs[c] for c in columns)}|", width=len(columns), pos="t")
    source = [r"\hline"]
    for r in rows:
        cells = [line(grid.rows[r][c]) for c in columns]
        if grid.header and r == 0:
            cells = [rf"\qghead{{{cell}}}" for cell in cells]
        elif grid.stub:
            cells[0] = rf"\qghead{{{cells[0]}}}"
        if any(r"\frac" in cell for cell in cells):
            cells[-1] += r"\qgtall"
        source.append(" & ".join(cells) + r"\\\hline")
    tabular.append(NoEscape("\n".join(source)))
    return f"\\begin{{qgfit}}{tabular.dumps()}\\end{{qgfit}}"
