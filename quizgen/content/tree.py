"""The tree that all text becomes. Each output has one writer for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

Point: TypeAlias = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Styled:
    style: Literal["emphasis", "strong", "code"]
    inlines: "Inlines"


@dataclass(frozen=True, slots=True)
class Formula:
    tex: str


@dataclass(frozen=True, slots=True)
class Gap:
    """A table cell for the student to fill."""


Inline: TypeAlias = str | Styled | Formula | Gap
Inlines: TypeAlias = tuple[Inline, ...]


@dataclass(frozen=True, slots=True)
class Paragraph:
    inlines: Inlines


@dataclass(frozen=True, slots=True)
class Display:
    tex: str


@dataclass(frozen=True, slots=True)
class Bullets:
    items: "tuple[Blocks, ...]"
    start: int | None = None
    """The first item's number, in a numbered list."""


@dataclass(frozen=True, slots=True)
class Listing:
    code: str


@dataclass(frozen=True, slots=True)
class Grid:
    """A table. `header` and `stub` say whether the first row and column are labels."""

    rows: tuple[tuple[Inlines, ...], ...]
    header: bool
    stub: bool


@dataclass(frozen=True, slots=True)
class Scale:
    label: Inlines
    low: float
    high: float
    ticks: tuple[tuple[float, Inlines], ...]


@dataclass(frozen=True, slots=True)
class Series:
    """One mark of a plot, in the data's own units."""

    points: tuple[Point, ...]
    marker: str = ""
    stroke: str = ""
    closed: bool = False
    shaded: bool = False
    label: Inlines = ()
    names: tuple[Inlines, ...] = ()


@dataclass(frozen=True, slots=True)
class Figure:
    x: Scale
    y: Scale
    series: tuple[Series, ...]
    description: Inlines
    grid: bool
    square: bool


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes
    suffix: str
    description: Inlines
    width: float


Block: TypeAlias = Paragraph | Display | Bullets | Listing | Grid | Figure | Picture
Blocks: TypeAlias = tuple[Block, ...]


def runs_of(blocks: Blocks) -> Iterator[Inlines]:
    """Every run of text in the blocks: paragraphs, formulas, cells and labels."""
    for block in blocks:
        match block:
            case Paragraph():
                yield block.inlines
            case Display():
                yield (Formula(block.tex),)
            case Bullets():
                for item in block.items:
                    yield from runs_of(item)
            case Grid():
                for row in block.rows:
                    yield from row
            case Figure():
                yield from (block.description, block.x.label, block.y.label)
                for series in block.series:
                    yield from (series.label, *series.names)
            case Picture():
                yield block.description
