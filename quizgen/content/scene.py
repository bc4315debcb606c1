"""A figure laid out as paths and captions, in points from its lower left corner."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, TypeAlias

from msgspec import Struct

from quizgen.content.plain import printed_length
from quizgen.content.tree import Figure, Inlines, Point, Scale, Series

Anchor: TypeAlias = Literal["centre", "left", "right", "top", "upright"]

_CHARACTER = 4.7
_BELOW, _ABOVE = 29.0, 6.0
_AMPLE = 16.0
_DASHES = {"dashed": (4, 2.5), "dotted": (1, 2), "dash-dot": (5, 2, 1, 2)}
_NAME_OFFSETS = ((1, 1), (-1, 1), (1, -1), (-1, -1), (0, 1.4), (0, -1.4))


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


class Path(Struct, frozen=True, eq=False, gc=False):
    """Greys run from 0, black, to 1, white. A width of 0 has no outline."""

    runs: Sequence[Sequence[Point]]
    width: float
    grey: float = 0.0
    fill: float | None = None
    dash: tuple[float, ...] = ()
    closed: bool = False
    clipped: bool = False


class Discs(Struct, frozen=True, eq=False, gc=False):
    centres: Sequence[Point]
    radius: float
    fill: float


class Caption(Struct, frozen=True, eq=False, gc=False):
    at: Point
    text: Inlines
    anchor: Anchor


class Frame(Struct, frozen=True, gc=False):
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

    def holds(self, point: Point) -> bool:
        return (
            -0.01 <= point[0] - self.left <= self.width + 0.01
            and -0.01 <= point[1] - self.bottom <= self.height + 0.01
        )


Shape: TypeAlias = Path | Discs | Caption
"""Figures with the same axes share those shapes, so a writer can keep what it made of each."""


class Scene(Struct, frozen=True, gc=False):
    width: float
    height: float
    frame: Frame
    shapes: tuple[Shape, ...]


def lay_out(figure: Figure, room: float | None = None) -> Scene:
    """With only so much `room` across, the axes are narrowed and the legend goes above them."""
    frame = _frame(figure.x, figure.y, figure.square, room)
    placed = [(one, [frame.place(*point) for point in one.points]) for one in figure.series]
    labelled = [series for series in figure.series if series.label]
    right, top = frame.left + frame.width, frame.bottom + frame.height
    stacked = 14 * len(labelled) if room else 0
    shapes = (
        *(_shade(points, clipped=True) for series, points in placed if series.shaded),
        *_kept_axes(frame, figure.grid),
        *(_line(series, points, clipped=True) for series, points in placed if series.stroke),
        *(
            mark
            for series, points in placed
            for mark in _markers(series, filter(frame.holds, points))
        ),
        *_names(placed, frame),
        *_legend(labelled, (2, top + stacked) if room else (right + 12, top - 6)),
    )
    legend = max((42 + _CHARACTER * printed_length(one.label) for one in labelled), default=10)
    return Scene(right + (10 if room else legend), top + stacked + _ABOVE, frame, shapes)


@lru_cache(maxsize=256)
def _frame(x: Scale, y: Scale, is_square: bool, room: float | None) -> Frame:
    left = 22 + _CHARACTER * max((printed_length(text) for _, text in y.ticks), default=0)
    width, height = 250.0, 135.0
    if is_square:
        ratio = (x.high - x.low) / (y.high - y.low)
        height = 165.0
        width = height * ratio if 0.6 <= ratio <= 1.7 else height
    if room and (narrowed := room - left - 10) < width:
        width, height = narrowed, height * (narrowed / width if is_square else 1)
    return Frame(x, y, left, _BELOW, width, height)


@lru_cache(maxsize=256)
def _kept_axes(frame: Frame, grid: bool) -> tuple[Shape, ...]:
    return tuple(_axes(frame, grid))


def _axes(frame: Frame, grid: bool) -> Iterator[Shape]:
    left, bottom = frame.left, frame.bottom
    right, top = left + frame.width, bottom + frame.height
    xs = [(frame.place(at, 0)[0], text) for at, text in frame.x.ticks]
    ys = [(frame.place(0, at)[1], text) for at, text in frame.y.ticks]
    if grid:
        lines = [((x, bottom), (x, top)) for x, _ in xs] + [((left, y), (right, y)) for y, _ in ys]
        yield Path(lines, 0.3, grey=0.75)
    zero_x, zero_y = frame.place(0, 0)
    if left + 1 < zero_x < right - 1:
        yield Path([((zero_x, bottom), (zero_x, top))], 0.5, grey=0.4)
    if bottom + 1 < zero_y < top - 1:
        yield Path([((left, zero_y), (right, zero_y))], 0.5, grey=0.4)
    yield Path([((left, bottom), (right, bottom), (right, top), (left, top))], 0.5, closed=True)
    ticks = [((x, bottom), (x, bottom - 2.5)) for x, _ in xs]
    yield Path(ticks + [((left, y), (left - 2.5, y)) for y, _ in ys], 0.5)
    widest = 3 + _CHARACTER * max((printed_length(text) for _, text in xs), default=0)
    # Crowded labels are thinned out, and their grid lines stay.
    for x, text in xs[:: math.ceil(widest * max(len(xs) - 1, 1) / frame.width)]:
        yield Caption((x, bottom - 5), text, "top")
    for y, text in ys[:: math.ceil(9 * max(len(ys) - 1, 1) / frame.height)]:
        yield Caption((left - 5, y), text, "right")
    yield Caption(((left + right) / 2, 11), frame.x.label, "top")
    yield Caption((5, (bottom + top) / 2), frame.y.label, "upright")


def _shade(points: Sequence[Point], clipped: bool) -> Path:
    return Path([points], 0, fill=0.87, closed=True, clipped=clipped)


def _line(series: Series, points: Sequence[Point], clipped: bool) -> Path:
    width = 0.45 if series.stroke == "thin" else 1.0
    dash = _DASHES.get(series.stroke, ())
    return Path([points], width, dash=dash, closed=series.closed, clipped=clipped)


def _markers(series: Series, points: Iterator[Point]) -> Iterator[Shape]:
    if series.marker in ("dot", "ring"):
        yield Discs(list(points), 2.5, 0.0 if series.marker == "dot" else 1.0)
    elif series.marker:
        outlines, fill = _MARKERS[series.marker]
        runs = [[(x + dx, y + dy) for dx, dy in outline] for x, y in points for outline in outlines]
        yield Path(runs, 1.0 if fill is None else 0.7, fill=fill, closed=fill is not None)


def _names(placed: list[tuple[Series, list[Point]]], frame: Frame) -> Iterator[Caption]:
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
                reach = 3.5 + _CHARACTER * printed_length(name) / 2
                others = [point for point in busy if 0 < math.dist(point, at) < reach + 24]
                near = [line for line in lines if _distance_to(at, *line) < reach + 16]
                spots = [(x + dx * reach, y + dy * 6.5) for dx, dy in _NAME_OFFSETS]
                inside = list(filter(frame.holds, spots)) or spots
                at = _roomiest(inside, others, near)
                busy.append(at)
            yield Caption(at, name, "centre")


def _roomiest(spots: list[Point], others: list[Point], lines: list[tuple[Point, Point]]) -> Point:
    rooms = {}
    for spot in spots:
        rooms[spot] = _room(spot, others, lines)
        if rooms[spot] == _AMPLE:
            break
    return max(rooms, key=rooms.__getitem__)


def _room(spot: Point, others: list[Point], lines: list[tuple[Point, Point]]) -> float:
    # A line may come twice as near as a marker before it is as much in the way.
    to_lines = (2 * _distance_to(spot, *line) for line in lines)
    return min([_AMPLE, *(math.dist(spot, other) for other in others), *to_lines])


def _distance_to(spot: Point, start: Point, end: Point) -> float:
    origin = complex(*start)
    point, along = complex(*spot) - origin, complex(*end) - origin
    share = (point / along).real if along else 0
    return abs(point if share <= 0 else point - along if share >= 1 else point - share * along)


def _legend(labelled: list[Series], corner: Point) -> Iterator[Shape]:
    x, top = corner
    for index, series in enumerate(labelled):
        y = top - 14 * index
        sample = [(x, y), (x + 20, y)]
        if series.closed:
            sample = [(x, y - 4), (x + 20, y - 4), (x + 20, y + 4), (x, y + 4)]
        if series.shaded:
            yield _shade(sample, clipped=False)
        if series.stroke:
            yield _line(series, sample, clipped=False)
        yield from _markers(series, iter([(x + 10, y)]))
        yield Caption((x + 25, y), series.label, "left")
