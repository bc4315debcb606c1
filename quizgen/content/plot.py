"""Plots and diagrams as data. Marks differ by shape and dash, so they read in black and white."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, TypeAlias

from quizgen.core.exact import Exact

Marker: TypeAlias = Literal["dot", "ring", "square", "triangle", "diamond", "cross", "plus"]
Stroke: TypeAlias = Literal["solid", "dashed", "dotted", "dash-dot", "thin"]
Pairs: TypeAlias = Iterable[Sequence[Exact]]


@dataclass(frozen=True)
class Axis:
    """Whatever is left out is fitted to the marks. `ticks` maps positions to labels."""

    label: str = ""
    low: Exact | None = None
    high: Exact | None = None
    _: KW_ONLY
    step: Exact | None = None
    ticks: Mapping[Exact, object] | None = None


@dataclass(frozen=True)
class Points:
    """Markers. `label` goes in the legend, and `names` beside the points."""

    points: Pairs
    _: KW_ONLY
    label: object = ""
    marker: Marker = "dot"
    names: Sequence[object] = ()


@dataclass(frozen=True)
class Line:
    """Straight segments through the points, in order."""

    points: Pairs
    _: KW_ONLY
    label: object = ""
    stroke: Stroke = "solid"
    marker: Marker | None = None


@dataclass(frozen=True)
class Arrow:
    """Straight segments through the points, with an arrowhead at the last."""

    points: Pairs
    _: KW_ONLY
    label: object = ""
    stroke: Stroke = "solid"


@dataclass(frozen=True)
class Curve:
    """The graph of a function of floats, across the whole x axis."""

    function: Callable[[float], Exact]
    _: KW_ONLY
    label: object = ""
    stroke: Stroke = "solid"


@dataclass(frozen=True)
class Box:
    left: Exact
    right: Exact
    bottom: Exact
    top: Exact
    _: KW_ONLY
    label: object = ""
    stroke: Stroke | None = "solid"
    shaded: bool = False


@dataclass(frozen=True)
class Circle:
    """In a diagram, a line or an arrow that starts or ends at its centre stops at its edge."""

    centre: Sequence[Exact]
    radius: Exact
    _: KW_ONLY
    label: object = ""
    stroke: Stroke | None = "solid"
    shaded: bool = False


@dataclass(frozen=True)
class Region:
    """A shaded polygon."""

    points: Pairs
    _: KW_ONLY
    label: object = ""
    stroke: Stroke | None = None


@dataclass(frozen=True)
class Label:
    """Text centred on a point."""

    at: Sequence[Exact]
    text: object


Mark: TypeAlias = Points | Line | Arrow | Curve | Box | Circle | Region | Label


class Plot:
    """Marks on two axes. `description` is for readers who cannot see it, and contains no answer."""

    def __init__(
        self,
        *marks: Mark,
        x: Axis | str,
        y: Axis | str,
        description: str,
        grid: bool = True,
        square: bool = False,
    ) -> None:
        self.marks = marks
        self.x = Axis(x) if isinstance(x, str) else x
        self.y = Axis(y) if isinstance(y, str) else y
        self.description = description
        self.grid = grid
        self.square = square

    def adding(self, *marks: Mark, description: str) -> "Plot":
        """This plot with more marks, as when a solution draws on the question's figure."""
        return Plot(
            *self.marks,
            *marks,
            x=self.x,
            y=self.y,
            description=description,
            grid=self.grid,
            square=self.square,
        )


class Diagram:
    """Marks with no axes, at the same scale across and up. With no marks, it is an empty frame.

    `width` is the most that they may take, as a proportion of the line. `description` is for
    readers who cannot see it, and contains no answer.
    """

    def __init__(self, *marks: Mark, description: str, width: float = 0.45) -> None:
        self.marks = marks
        self.description = description
        self.width = width

    def adding(self, *marks: Mark, description: str) -> "Diagram":
        """This diagram with more marks, as when a solution draws on the question's figure."""
        return Diagram(*self.marks, *marks, description=description, width=self.width)
