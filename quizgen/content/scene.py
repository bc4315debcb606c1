"""What a writer needs to draw a figure: its scene, with markers and arrows as plain outlines."""

import math
from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from quizgen.content.arrange import lay_out_chart
from quizgen.content.tree import Caption, Circles, Figure, Markers, Path, Point, Scene

_REACH = 10_000
_ARROWHEAD = (-6 + 2.3j, 0j, -6 - 2.3j)
"""Its corners, when it points along the real axis."""


def _polygon(sides: int, radius: float, turn: float) -> tuple[Point, ...]:
    angles = (2 * math.pi * (corner + turn) / sides for corner in range(sides))
    return tuple((radius * math.sin(angle), radius * math.cos(angle)) for angle in angles)


# Each marker's outlines, and the grey that fills them.
_MARKERS: dict[str, tuple[tuple[tuple[Point, ...], ...], float | None]] = {
    "square": ((_polygon(4, 3.3, 0.5),), 1.0),
    "triangle": ((_polygon(3, 3.2, 0),), 0.0),
    "diamond": ((_polygon(4, 3.3, 0),), 0.6),
    "cross": ((((-2.6, -2.6), (2.6, 2.6)), ((-2.6, 2.6), (2.6, -2.6))), None),
    "plus": ((((-3.3, 0), (3.3, 0)), ((0, -3.3), (0, 3.3))), None),
}


def scene_of(figure: Figure, room: float | None = None) -> Scene:
    """A plot is laid out to fit the `room` across, in points. Any other scene keeps its size."""
    drawing = figure.drawing
    return drawing if isinstance(drawing, Scene) else lay_out_chart(drawing, room)


def captions(scene: Scene) -> list[Caption]:
    return [shape for shape in scene.shapes if isinstance(shape, Caption)]


def outlines(scene: Scene) -> Iterator[Path | Circles | Caption]:
    """The scene's shapes, with markers and arrowheads as circles and paths."""
    for shape in scene.shapes:
        if isinstance(shape, Markers):
            yield _marker_outlines(shape)
        elif isinstance(shape, Path):
            path = _within_reach(shape) if shape.clipped else shape
            yield from _arrows(path) if path.arrow else (path,)
        else:
            yield shape


def _within_reach(path: Path) -> Path:
    """PDF readers drop a path that goes too far, as a curve does near a pole."""
    if all(abs(x) + abs(y) < _REACH for run in path.runs for x, y in run):
        return path
    runs = [run + run[: path.closed] for run in path.runs]
    for axis, sign in product((0, 1), (1, -1)):
        runs = [tuple(_cut(run, axis, sign)) for run in runs]
    return replace(path, runs=tuple(runs))


def _cut(run: tuple[Point, ...], axis: int, sign: int) -> Iterator[Point]:
    """The run with one side of the reach in place of what lies beyond that side."""
    for last, point in zip(run[:1] + run, run, strict=False):
        inner, outer = sorted((last, point), key=lambda one: sign * one[axis])
        if sign * inner[axis] <= _REACH < sign * outer[axis]:
            part = (sign * _REACH - inner[axis]) / (outer[axis] - inner[axis])
            yield inner[0] + part * (outer[0] - inner[0]), inner[1] + part * (outer[1] - inner[1])
        if sign * point[axis] <= _REACH:
            yield point


def _marker_outlines(markers: Markers) -> Path | Circles:
    if markers.marker in ("dot", "ring"):
        return Circles(markers.centres, 2.5, 0.7, 0.0 if markers.marker == "dot" else 1.0)
    lines, fill = _MARKERS[markers.marker]
    runs = [tuple([(x + i, y + j) for i, j in line]) for x, y in markers.centres for line in lines]
    return Path(tuple(runs), 1.0 if fill is None else 0.7, fill=fill, closed=fill is not None)


def _arrows(path: Path) -> Iterator[Path]:
    for run in path.runs:
        tip = complex(*run[-1]) if run else 0j
        shaft = list(run)
        while shaft and complex(*shaft[-1]) == tip:
            shaft.pop()
        if not shaft:
            continue
        along = tip - complex(*shaft[-1])
        direction = along / abs(along)
        # The line stops inside the head, so that the tip is sharp.
        end = tip - direction * min(4, abs(along))
        yield replace(path, runs=((*shaft, (end.real, end.imag)),), arrow=False)
        head = tuple((at.real, at.imag) for at in (tip + direction * one for one in _ARROWHEAD))
        yield Path((head,), 0, fill=path.grey, closed=True, clipped=path.clipped)
