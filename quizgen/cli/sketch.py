"""A plot drawn in characters."""

from itertools import pairwise

from rich.text import Text

from quizgen.content.readable import readable_line
from quizgen.content.tree import Figure, Point, Scale, Series

_MARKERS = {"dot": "●", "ring": "○", "square": "□", "triangle": "▲", "diamond": "◆", "cross": "×"}
_STROKES = {"solid": "•", "dashed": "-", "dotted": "·", "dash-dot": "~", "thin": "·", "": "░"}
_COLUMNS, _ROWS = 50, 16


def _cells(scale: Scale, most: int) -> int:
    """A count of cells that puts every tick on one."""
    gaps = max(len(scale.ticks) - 1, 1)
    return max(most // gaps, 1) * gaps


def _symbol(series: Series) -> str:
    return _MARKERS.get(series.marker, "+") if series.marker else _STROKES[series.stroke]


def sketch(figure: Figure) -> Text:
    x, y = figure.x, figure.y
    columns, rows = _cells(x, _COLUMNS), _cells(y, _ROWS)
    canvas: dict[tuple[int, int], str] = {}

    def cell(point: Point) -> tuple[int, int]:
        return (
            round((point[0] - x.low) / (x.high - x.low) * columns),
            round((point[1] - y.low) / (y.high - y.low) * rows),
        )

    for series in figure.series:
        outline = series.points + series.points[: series.closed]
        for (x0, y0), (x1, y1) in pairwise(outline if series.stroke or series.shaded else ()):
            for step in range(columns + 1):
                share = step / columns
                point = (x0 + (x1 - x0) * share, y0 + (y1 - y0) * share)
                canvas[cell(point)] = _STROKES[series.stroke]
    for series in figure.series:
        for point, name in zip(series.points, series.names, strict=False):
            column, row = cell(point)
            canvas |= {(column + i, row): mark for i, mark in enumerate(readable_line(name), 1)}
    for series in figure.series:
        canvas |= {cell(point): _symbol(series) for point in series.points if series.marker}

    labels = {cell((x.low, at))[1]: readable_line(text) for at, text in y.ticks}
    margin = max(map(len, labels.values()), default=0)
    lines = [readable_line(y.label)]
    for row in range(rows, -1, -1):
        marks = "".join(canvas.get((column, row), " ") for column in range(columns + 3))
        lines.append(f"{labels.get(row, ''):>{margin}} {'┤' if row in labels else '│'}{marks}")
    ticks = {cell((at, y.low))[0]: readable_line(text) for at, text in x.ticks}
    lines.append(
        f"{'':{margin}} └" + "".join("┬" if c in ticks else "─" for c in range(columns + 1))
    )
    below = ""
    for column, text in ticks.items():
        start = margin + 2 + column - len(text) // 2
        below = below.ljust(start) + text if start > len(below) else below
    legend = "   ".join(
        f"{_symbol(one)} {readable_line(one.label)}" for one in figure.series if one.label
    )
    lines += [below, " " * (margin + 2) + readable_line(x.label).center(columns), legend]
    return Text("\n".join(line.rstrip() for line in lines).strip("\n"), no_wrap=True)
