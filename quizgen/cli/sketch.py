"""A figure's scene drawn in characters."""

import math
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from rich.text import Text

from quizgen.content.arrange import CHARACTER, DASHES, rim
from quizgen.content.readable import readable_line
from quizgen.content.scene import captions, scene_of
from quizgen.content.tree import Anchor, Caption, Circles, Figure, Markers, Path, Point, Scene

_Cell = tuple[int, int]

# In points. The room is that of a terminal of 80 columns, less a question's indent.
_ROW, _ROOM = 8.5, 330
_MARKERS = {"dot": "●", "ring": "○", "square": "□", "triangle": "▲", "diamond": "◆", "cross": "×"}
_DASHED: dict[tuple[float, ...], str] = {DASHES["dashed"]: "-", DASHES["dash-dot"]: "~"}
_ARROWS = "→↗↑↖←↙↓↘"
_RIGHT, _UP, _LEFT, _DOWN = 1, 2, 4, 8
_JUNCTIONS = " ─│└──┘┴│┌│├┐┬┤┼"
"""By the sum of the directions in which lines leave a cell."""
_MOST_STEPS = 200


class _Grid(NamedTuple):
    """The character cells that a scene is divided into."""

    scene: Scene
    columns: tuple[float, float]
    rows: tuple[float, float]

    def cell(self, point: Point) -> _Cell:
        (left, width), (bottom, height) = self.columns, self.rows
        return round((point[0] - left) / width), round((point[1] - bottom) / height)


def sketch(figure: Figure) -> Text:
    scene = scene_of(figure, _ROOM)
    column = CHARACTER * max(scene.width / _ROOM, 1)
    grid = _Grid(scene, _steps(scene, "top", 0, column), _steps(scene, "right", 1, _ROW))
    # Grey lines only guide the eye, and would hide the rest.
    paths = [one for one in scene.shapes if isinstance(one, Path) and not one.grey]
    canvas: dict[_Cell, str] = {}
    for circles in (one for one in scene.shapes if isinstance(one, Circles)):
        canvas |= _traced(_as_path(circles), grid)
    for path in paths:
        canvas |= {} if _is_ruled(path) else _traced(path, grid)
    canvas |= _ruled([path for path in paths if _is_ruled(path)], grid)
    for path in paths:
        canvas |= _arrowheads(path, grid) if path.arrow else {}
    headings = [one for one in captions(scene) if one.anchor == "upright"]
    for caption in captions(scene):
        canvas |= {} if caption in headings else _written(caption, grid)
    for markers in (one for one in scene.shapes if isinstance(one, Markers)):
        canvas |= dict.fromkeys(map(grid.cell, markers.centres), _MARKERS.get(markers.marker, "+"))
    columns, rows = [column for column, _ in canvas] or [0], [row for _, row in canvas] or [0]
    lines = [readable_line(one.text) for one in headings] + [
        "".join(canvas.get((column, row), " ") for column in range(min(columns), max(columns) + 1))
        for row in range(max(rows), min(rows) - 1, -1)
    ]
    return Text("\n".join(line.rstrip() for line in lines).strip("\n"), no_wrap=True)


def _steps(scene: Scene, anchor: Anchor, axis: int, usual: float) -> tuple[float, float]:
    """Where cells start and their size, so that evenly spaced labels stay evenly spaced."""
    places = [one.at[axis] for one in captions(scene) if one.anchor == anchor]
    gap = abs(places[1] - places[0]) if places[2:] else 0
    return (places[0], gap / round(gap / usual)) if gap >= usual else (0, usual)


def _segments(path: Path) -> list[tuple[Point, Point]]:
    return [pair for run in path.runs for pair in pairwise(run + run[: path.closed])]


def _is_shown(point: Point, path: Path, grid: _Grid) -> bool:
    left, bottom, width, height = grid.scene.clip or (0, 0, 0, 0)
    return not path.clipped or (0 <= point[0] - left <= width and 0 <= point[1] - bottom <= height)


def _cells(start: Point, end: Point, path: Path, grid: _Grid) -> list[_Cell]:
    (x0, y0), (x1, y1) = start, end
    cells = max(1, abs(x1 - x0) / grid.columns[1], abs(y1 - y0) / grid.rows[1])
    steps = math.ceil(min(cells, _MOST_STEPS))
    points = ((x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps) for i in range(steps + 1))
    return [grid.cell(point) for point in points if _is_shown(point, path, grid)]


def _as_path(circles: Circles) -> Path:
    runs = tuple(rim(centre, circles.radius, 24) for centre in circles.centres)
    return Path(runs, circles.width / 2, dash=circles.dash, closed=True)


def _traced(path: Path, grid: _Grid) -> dict[_Cell, str]:
    is_solid = path.width >= 1 and not path.dash
    symbol = "•" if is_solid else _DASHED.get(path.dash, "·") if path.width else "░"
    return {cell: symbol for ends in _segments(path) for cell in _cells(*ends, path, grid)}


def _is_ruled(path: Path) -> bool:
    """Whether it is a box or thin lines, which run only across and up."""
    is_plain = path.width and not path.dash and (path.closed or path.width < 1)
    return bool(is_plain) and all(a[0] == b[0] or a[1] == b[1] for a, b in _segments(path))


def _ruled(paths: list[Path], grid: _Grid) -> dict[_Cell, str]:
    arms: dict[_Cell, int] = defaultdict(int)
    for path in paths:
        for start, end in _segments(path):
            onward, back = (_RIGHT, _LEFT) if start[1] == end[1] else (_UP, _DOWN)
            if end < start:
                onward, back = back, onward
            cells = list(dict.fromkeys(_cells(start, end, path, grid)))
            # A line that is shorter than a character is only an arm of its first cell.
            if cells and math.dist(start, end) < CHARACTER:
                arms[cells[0]] |= onward
                continue
            for before, after in pairwise(cells):
                arms[before] |= onward
                arms[after] |= back
    return {cell: _JUNCTIONS[directions] for cell, directions in arms.items()}


def _arrowheads(path: Path, grid: _Grid) -> dict[_Cell, str]:
    heads = {}
    for (x0, y0), (x1, y1) in (run[-2:] for run in path.runs if run[1:]):
        if _is_shown((x1, y1), path, grid):
            heads[grid.cell((x1, y1))] = _ARROWS[
                round(math.atan2(y1 - y0, x1 - x0) / math.pi * 4) % 8
            ]
    return heads


def _written(caption: Caption, grid: _Grid) -> dict[_Cell, str]:
    text, (x, y) = readable_line(caption.text), caption.at
    column, row = grid.cell((x, y - _ROW / 2 * (caption.anchor == "top")))
    column -= {"left": 0, "right": len(text)}.get(caption.anchor, len(text) // 2)
    return {(column + index, row): character for index, character in enumerate(text)}
