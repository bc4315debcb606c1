"""Laying out an author's marks as a scene: inside a plot's axes, or alone in a diagram."""

import cmath
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from quizgen.content.plain import printed_length
from quizgen.content.tree import (
    Caption,
    Chart,
    Circles,
    Markers,
    Path,
    Point,
    Scale,
    Scene,
    Series,
    Shape,
)

# Lengths are in points.
CHARACTER = 4.7
SHADE = 0.87
DASHES = {"dashed": (4, 2.5), "dotted": (1, 2), "dash-dot": (5, 2, 1, 2)}

_BELOW, _ABOVE = 29.0, 6.0
_LEGEND_ROW = 14
# A diagram's full width, the least and the most that its height may be limited to, and its margin.
_LINE, _LOW, _HIGH, _MARGIN = 400, 165, 280, 6
_AMPLE = 16.0
_NAME_OFFSETS = ((1, 1), (-1, 1), (1, -1), (-1, -1), (0, 1.4), (0, -1.4))

_Placed = Sequence[tuple[Series, tuple[Point, ...]]]
_Extent = tuple[Point, float, float]
"""A centre, and how far something reaches across and up from it."""


class _Frame(Struct, frozen=True, gc=False):
    """The area inside the axes."""

    x: Scale
    y: Scale
    left: float
    bottom: float
    width: float
    height: float

    def place(self, x: float, y: float) -> Point:
        return (
            self.left + (x - self.x.low) / (self.x.high - self.x.low) * self.width,
            self.bottom + (y - self.y.low) / (self.y.high - self.y.low) * self.height,
        )

    def contains(self, point: Point) -> bool:
        return (
            -0.01 <= point[0] - self.left <= self.width + 0.01
            and -0.01 <= point[1] - self.bottom <= self.height + 0.01
        )


def lay_out_chart(chart: Chart, room: float | None = None) -> Scene:
    """With only so much `room` across, the axes are narrowed and the legend goes above them."""
    frame = _frame(chart.x, chart.y, chart.square, room)
    placed = [(one, tuple([frame.place(*point) for point in one.points])) for one in chart.series]
    labelled = [series for series in chart.series if series.label]
    right, top = frame.left + frame.width, frame.bottom + frame.height
    stacked = _LEGEND_ROW * len(labelled) if room else 0
    shapes = (
        *(_shade(points, clipped=True) for series, points in placed if series.shaded),
        *_axes(frame, chart.grid),
        *(_line(series, points, clipped=True) for series, points in placed if series.stroke),
        *(
            Markers(tuple(filter(frame.contains, points)), series.marker)
            for series, points in placed
            if series.marker
        ),
        *_names(placed, frame),
        *_legend(labelled, (2, top + stacked) if room else (right + 12, top - 6)),
    )
    legend = max((42 + CHARACTER * printed_length(one.label) for one in labelled), default=10)
    clip = (frame.left - 1, frame.bottom - 1, frame.width + 2, frame.height + 2)
    return Scene(right + (10 if room else legend), top + stacked + _ABOVE, shapes, clip)


def lay_out_diagram(marks: Sequence[Series], width: float) -> Scene:
    """As large as fits that proportion of the line, with any legend below it."""
    across = width * _LINE
    up = min(max(across, _LOW), _HIGH)
    if not any(one.points for one in marks):
        marks = [Series(((0, 0), (across, 0), (across, up), (0, up)), stroke="thin", closed=True)]
    left, bottom, right, top = _bounds((at, m.radius, m.radius) for m in marks for at in m.points)
    scale = 1 / (max((right - left) / across, (top - bottom) / up) or 1)
    marks = [replace(one, radius=round(one.radius * scale, 1)) for one in marks]

    def shapes_from(x0: float, y0: float) -> tuple[Shape, ...]:
        def place(x: float, y: float) -> Point:
            return round(x0 + (x - left) * scale, 1), round(y0 + (y - bottom) * scale, 1)

        return tuple(_diagram([(one, tuple([place(*at) for at in one.points])) for one in marks]))

    # Only once the labels are placed is it known how far they reach beyond the marks.
    reach = _bounds(extent for shape in shapes_from(0, 0) for extent in _extents(shape))
    labelled = [one for one in marks if one.label]
    below = _LEGEND_ROW * len(labelled)
    legend = max((25 + CHARACTER * printed_length(one.label) for one in labelled), default=0)
    shapes = shapes_from(_MARGIN - reach[0], _MARGIN - reach[1] + below)
    return Scene(
        math.ceil(max(reach[2] - reach[0], legend) + 2 * _MARGIN),
        math.ceil(reach[3] - reach[1] + below + 2 * _MARGIN),
        (*shapes, *_legend(labelled, (_MARGIN, below - 6))),
    )


def _diagram(placed: _Placed) -> Iterator[Shape]:
    radii = {points[0]: series.radius for series, points in placed if series.radius}
    for series, points in placed:
        if series.shaded:
            yield Circles(points, series.radius, 0, SHADE) if series.radius else _shade(points)
    for series, points in placed:
        if series.stroke and series.radius:
            line = _line(series, points)
            yield Circles(points, series.radius, line.width, dash=line.dash)
        elif series.stroke:
            yield _line(series, points if series.closed else _between_circles(points, radii))
    yield from (Markers(points, series.marker) for series, points in placed if series.marker)
    yield from _names(placed)


def _between_circles(points: tuple[Point, ...], radii: Mapping[Point, float]) -> tuple[Point, ...]:
    """Each end that is at a circle's centre is moved to its edge, if the line leaves the circle."""
    ends = list(points)
    for end, inner in ((0, 1), (-1, -2)) if points[1:] else ():
        along = complex(*points[inner]) - complex(*points[end])
        # The margin keeps a radius, drawn from the centre to the edge, as it is.
        if 0 < (radius := radii.get(points[end], 0)) < abs(along) - 1:
            moved = complex(*points[end]) + along * radius / abs(along)
            ends[end] = round(moved.real, 1), round(moved.imag, 1)
    return tuple(ends)


def _extents(shape: Shape) -> list[_Extent]:
    match shape:
        case Path():
            return [(point, 0, 0) for run in shape.runs for point in run]
        case Circles():
            return [(centre, shape.radius, shape.radius) for centre in shape.centres]
        case Markers():
            return [(centre, 0, 0) for centre in shape.centres]
        case Caption():
            # Capitals are wider than the average character.
            return [(shape.at, 0.6 * CHARACTER * printed_length(shape.text), CHARACTER)]


def _bounds(extents: Iterable[_Extent]) -> tuple[float, float, float, float]:
    """The left, bottom, right and top of them all."""
    boxes = [(x - across, y - up, x + across, y + up) for (x, y), across, up in extents]
    lefts, bottoms, rights, tops = zip(*boxes or [(0, 0, 0, 0)], strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def rim(centre: Point, radius: float, count: int) -> tuple[Point, ...]:
    """So many points around a circle."""
    points = (complex(*centre) + cmath.rect(radius, math.tau * n / count) for n in range(count))
    return tuple((point.real, point.imag) for point in points)


def _frame(x: Scale, y: Scale, is_square: bool, room: float | None) -> _Frame:
    left = 22 + CHARACTER * max((printed_length(text) for _, text in y.ticks), default=0)
    width, height = 250.0, 135.0
    if is_square:
        ratio = (x.high - x.low) / (y.high - y.low)
        height = 165.0
        width = height * ratio if 0.6 <= ratio <= 1.7 else height
    if room and (narrowed := room - left - 10) < width:
        width, height = narrowed, height * (narrowed / width if is_square else 1)
    return _Frame(x, y, left, _BELOW, width, height)


@lru_cache(maxsize=256)
def _axes(frame: _Frame, grid: bool) -> tuple[Shape, ...]:
    """Most draws of a problem have the same axes."""
    left, bottom = frame.left, frame.bottom
    right, top = left + frame.width, bottom + frame.height
    xs = [(frame.place(at, 0)[0], text) for at, text in frame.x.ticks]
    ys = [(frame.place(0, at)[1], text) for at, text in frame.y.ticks]
    shapes: list[Shape] = []
    if grid:
        lines = [((x, bottom), (x, top)) for x, _ in xs] + [((left, y), (right, y)) for y, _ in ys]
        shapes.append(Path(tuple(lines), 0.3, grey=0.75))
    zero_x, zero_y = frame.place(0, 0)
    if left + 1 < zero_x < right - 1:
        shapes.append(Path((((zero_x, bottom), (zero_x, top)),), 0.5, grey=0.4))
    if bottom + 1 < zero_y < top - 1:
        shapes.append(Path((((left, zero_y), (right, zero_y)),), 0.5, grey=0.4))
    border = ((left, bottom), (right, bottom), (right, top), (left, top))
    ticks = [((x, bottom), (x, bottom - 2.5)) for x, _ in xs]
    ticks += [((left, y), (left - 2.5, y)) for y, _ in ys]
    # Crowded labels are thinned out, and their grid lines stay.
    widest = 3 + CHARACTER * max((printed_length(text) for _, text in xs), default=0)
    xs = xs[:: math.ceil(widest * max(len(xs) - 1, 1) / frame.width)]
    ys = ys[:: math.ceil(9 * max(len(ys) - 1, 1) / frame.height)]
    return (
        *shapes,
        Path((border,), 0.5, closed=True),
        Path(tuple(ticks), 0.5),
        *(Caption((x, bottom - 5), text, "top") for x, text in xs),
        *(Caption((left - 5, y), text, "right") for y, text in ys),
        Caption(((left + right) / 2, 11), frame.x.label, "top"),
        Caption((5, (bottom + top) / 2), frame.y.label, "upright"),
    )


def _shade(points: tuple[Point, ...], clipped: bool = False) -> Path:
    return Path((points,), 0, fill=SHADE, closed=True, clipped=clipped)


def _line(series: Series, points: tuple[Point, ...], clipped: bool = False) -> Path:
    width = 0.45 if series.stroke == "thin" else 1.0
    dash = DASHES.get(series.stroke, ())
    return Path(
        (points,), width, dash=dash, closed=series.closed, clipped=clipped, arrow=series.arrow
    )


def _names(placed: _Placed, frame: _Frame | None = None) -> Iterator[Caption]:
    """Each name goes on the side of its point that has most room."""
    if not any(series.names for series, _ in placed):
        return
    busy = [point for series, points in placed if series.marker for point in points]
    lines = [
        segment
        for series, points in placed
        if series.stroke
        for segment in pairwise(points + points[: series.closed])
    ]
    for series, points in placed:
        for (x, y), name in zip(points, series.names, strict=False):
            at = (x, y)
            if series.marker:
                reach = 3.5 + CHARACTER * printed_length(name) / 2
                others = [point for point in busy if 0 < math.dist(point, at) < reach + 24]
                near = [line for line in lines if _distance_to(at, *line) < reach + 16]
                spots = [(x + dx * reach, y + dy * 6.5) for dx, dy in _NAME_OFFSETS]
                inside = [spot for spot in spots if frame and frame.contains(spot)] or spots
                at = _roomiest(inside, others, near)
                busy.append(at)
            yield Caption(at, name)


def _roomiest(spots: list[Point], others: list[Point], lines: list[tuple[Point, Point]]) -> Point:
    rooms = {}
    for spot in spots:
        # A line may come twice as near as a marker before it is as much in the way.
        to_lines = (2 * _distance_to(spot, *line) for line in lines)
        rooms[spot] = min([_AMPLE, *(math.dist(spot, other) for other in others), *to_lines])
        if rooms[spot] == _AMPLE:
            break
    return max(rooms, key=rooms.__getitem__)


def _distance_to(spot: Point, start: Point, end: Point) -> float:
    origin = complex(*start)
    point, along = complex(*spot) - origin, complex(*end) - origin
    part = (point / along).real if along else 0
    return abs(point if part <= 0 else point - along if part >= 1 else point - part * along)


def _legend(labelled: Iterable[Series], corner: Point) -> Iterator[Shape]:
    x, top = corner
    for index, series in enumerate(labelled):
        y = top - _LEGEND_ROW * index
        sample: tuple[Point, ...] = ((x, y), (x + 20, y))
        if series.closed:
            sample = ((x, y - 4), (x + 20, y - 4), (x + 20, y + 4), (x, y + 4))
        if series.shaded:
            yield _shade(sample)
        if series.stroke:
            yield _line(series, sample)
        if series.marker:
            yield Markers(((x + 10, y),), series.marker)
        yield Caption((x + 25, y), series.label, "left")
