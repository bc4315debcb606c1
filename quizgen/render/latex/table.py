"""Ruled tables as LaTeX."""

from functools import lru_cache

from pylatex import NoEscape, Tabular

from quizgen.content import tree
from quizgen.render.latex.text import line
from quizgen.render.pages.tables import Piece, in_pieces


@lru_cache(maxsize=64)
def table(grid: tree.Grid, large: bool = False) -> str:
    pieces = in_pieces(grid, large)
    return r"\qgpieces" * (len(pieces) > 1) + "\n".join(_tabular(grid, one) for one in pieces)


def _tabular(grid: tree.Grid, piece: Piece) -> str:
    specs = [
        one[0] if isinstance(one, str) else f"P{{{one:.3f}}}" for one in piece.columns.values()
    ]
    source = [r"\hline"]
    for r, row in enumerate(piece.rows):
        cells = [line(row[c]) for c in piece.columns]
        if grid.header and r == 0:
            cells = [rf"\qghead{{{cell}}}" for cell in cells]
        elif grid.stub:
            cells[0] = rf"\qghead{{{cells[0]}}}"
        if any(r"\frac" in cell for cell in cells):
            cells[-1] += r"\qgtall"
        source.append(" & ".join(cells) + r"\\\hline")
    before, after = _around_rows(*specs)
    return before + "\n".join(source) + after


@lru_cache(maxsize=256)
def _around_rows(*specs: str) -> list[str]:
    tabular = Tabular(f"|{'|'.join(specs)}|", width=len(specs), pos="t")
    tabular.append(NoEscape("ROWS"))
    return f"\\begin{{qgfit}}{tabular.dumps()}\\end{{qgfit}}".split("ROWS")
