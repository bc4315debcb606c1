"""A plot or a diagram as a figure of the tree: axes fitted, curves sampled, labels filled."""

import math
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from quizgen.content import tree
from quizgen.content.arrange import lay_out_diagram, rim
from quizgen.content.fill import fill_line
from quizgen.content.plot import (
    Arrow,
    Axis,
    Box,
    Circle,
    Curve,
    Diagram,
    Label,
    Line,
    Mark,
    Pairs,
    Plot,
    Points,
    Region,
)
from quizgen.content.slots import Scope
from quizgen.core.errors import AuthorError
from quizgen.core.exact import Exact, as_float, as_fraction, places_needed, rounded
from quizgen.core.lists import one_each

_MOST_TICKS = 20
_CURVE_SEGMENTS = 60
_FAR = 1e100

_Ticks = tuple[tuple[float, tree.Inlines], ...]


def make_figure(figure: Plot | Diagram, scope: Scope) -> tree.Figure:
    drawing = _scene(figure, scope) if isinstance(figure, Diagram) else _chart(figure, scope)
    return tree.Figure(drawing, fill_line(figure.description, scope))


def _scene(diagram: Diagram, scope: Scope) -> tree.Scene:
    if any(isinstance(mark, Curve) for mark in diagram.marks):
        raise AuthorError("a `Curve` needs axes. Use a `Plot`, or a `Line` of points.", "Curve")
    if not 0.1 <= diagram.width <= 1:
        cause = "a diagram's `width` is a proportion of the line, from 0.1 to 1."
        raise AuthorError(cause, "width")
    series = [_series(mark, scope) for mark in diagram.marks]
    if not all(math.isfinite(x + y) for one in series for x, y in one.points):
        raise AuthorError("a diagram has a point that is infinite, or not a number.", "Diagram")
    return lay_out_diagram(series, float(diagram.width))


def _chart(plot: Plot, scope: Scope) -> tree.Chart:
    series = [_as_polygon(_series(mark, scope)) for mark in plot.marks]
    x = _scale(plot.x, [point[0] for one in series for point in one.points], scope)
    for index, mark in enumerate(plot.marks):
        if isinstance(mark, Curve):
            series[index] = replace(series[index], points=_sampled(mark, x))
    y = _scale(plot.y, [point[1] for one in series for point in one.points], scope)
    return tree.Chart(x, y, tuple(map(_finite, series)), bool(plot.grid), bool(plot.square))


def _as_polygon(series: tree.Series) -> tree.Series:
    """A circle as points, since a plot's two scales may stretch it."""
    if not series.radius:
        return series
    return replace(series, points=rim(series.points[0], series.radius, _CURVE_SEGMENTS), radius=0.0)


def _finite(series: tree.Series) -> tree.Series:
    """JSON has no infinity, so a point at infinity is only very far away."""
    if math.isfinite(sum(map(sum, series.points))):
        return series
    points = [point for point in series.points if not any(map(math.isnan, point))]
    near = [(max(-_FAR, min(x, _FAR)), max(-_FAR, min(y, _FAR))) for x, y in points]
    return replace(series, points=tuple(near))


def _floats(points: Pairs) -> tuple[tree.Point, ...]:
    return tuple((_coordinate(x), _coordinate(y)) for x, y in points)


def _coordinate(value: Exact) -> float:
    return value if type(value) is float else as_float(value)


def _series(mark: Mark, scope: Scope) -> tree.Series:
    if isinstance(mark, Label):
        return tree.Series(_floats([mark.at]), names=(fill_line(mark.text, scope),))
    label = fill_line(mark.label, scope)
    match mark:
        case Points():
            points = _floats(mark.points)
            names = tuple(fill_line(name, scope) for name in one_each(mark.names, len(points)))
            return tree.Series(points, mark.marker, label=label, names=names)
        case Line():
            return tree.Series(_floats(mark.points), mark.marker or "", mark.stroke, label=label)
        case Arrow():
            return tree.Series(_floats(mark.points), "", mark.stroke, label=label, arrow=True)
        case Circle():
            if not (radius := _coordinate(mark.radius)) > 0:
                raise AuthorError("a circle's radius must be above 0.", "Circle")
            centre, stroke = _floats([mark.centre]), mark.stroke or ""
            return tree.Series(centre, "", stroke, True, bool(mark.shaded), label, radius=radius)
        case Curve():
            return tree.Series((), "", mark.stroke, label=label)
        case Region():
            return tree.Series(_floats(mark.points), "", mark.stroke or "", True, True, label)
        case Box(left, right, bottom, top):
            corners = _floats([(left, bottom), (right, bottom), (right, top), (left, top)])
            return tree.Series(corners, "", mark.stroke or "", True, bool(mark.shaded), label)


def _sampled(curve: Curve, x: tree.Scale) -> tuple[tree.Point, ...]:
    step = (x.high - x.low) / _CURVE_SEGMENTS
    places = (x.low + index * step for index in range(_CURVE_SEGMENTS + 1))
    return tuple((at, y) for at in places if (y := _height(curve, at)) is not None)


def _height(curve: Curve, place: float) -> float | None:
    """None at a pole at 0, as of 1/x or log x: a fitted axis often starts just there."""
    try:
        height = float(curve.function(place))
    except (ArithmeticError, TypeError, ValueError):
        if place:
            raise
        return None
    return height if place or math.isfinite(height) else None


def _round_step(span: Fraction, ticks: int) -> Fraction:
    power = Fraction(10) ** math.floor(math.log10(span / ticks))
    return next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor * ticks >= span)


def _scale(axis: Axis, data: list[float], scope: Scope) -> tree.Scale:
    seen = data + [_coordinate(place) for place in axis.ticks or ()] or [0.0, 1.0]
    step = None if axis.ticks is not None else axis.step or 0
    low, high, ticks = _fitted(min(seen), max(seen), axis.low, axis.high, step)
    if low >= high:
        raise AuthorError(f"the axis '{axis.label}' must run from low to high.", axis.label)
    if axis.ticks is not None:
        ticks = tuple((_coordinate(at), fill_line(text, scope)) for at, text in axis.ticks.items())
    return tree.Scale(fill_line(axis.label, scope), low, high, ticks)


@lru_cache(maxsize=4096)
def _fitted(
    least: float, most: float, start: Exact | None, end: Exact | None, asked: Exact | None
) -> tuple[float, float, _Ticks]:
    """An axis's ends, and its ticks unless the step `asked` is None."""
    low = as_fraction(least if start is None else start)
    high = as_fraction(most if end is None else end)
    # Air at a fitted end keeps markers off the frame.
    air = (high - low) / 25 if high > low else max(abs(low) / 10, Fraction(1))
    low -= air if start is None else 0
    high += air if end is None else 0
    if asked is None or low >= high:
        return float(low), float(high), ()
    # The air must not make a time or a mass negative.
    if start is None and least >= 0 and high > 0:
        low = max(low, Fraction(0))
    step = as_fraction(asked)
    if high - low > _MOST_TICKS * step:
        step = _round_step(high - low, 10)
    low = math.floor(low / step) * step if start is None else low
    high = math.ceil(high / step) * step if end is None else high
    return float(low), float(high), _ticks(math.ceil(low / step), math.floor(high / step), step)


@lru_cache(maxsize=1024)
def _ticks(first: int, last: int, step: Fraction) -> _Ticks:
    decimals = places_needed(step)
    return tuple(
        (float(place), fill_line(rounded(place, 2 if decimals is None else decimals), {}))
        for place in (index * step for index in range(first, last + 1))
    )
