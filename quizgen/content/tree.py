"""The tree that all text becomes. Each output has one writer for it."""

from collections.abc import Iterator
from typing import Literal, TypeAlias, final

from msgspec import Struct

Point: TypeAlias = tuple[float, float]


class Styled(Struct, frozen=True, gc=False):
    style: Literal["emphasis", "strong", "code"]
    inlines: "Inlines"


class Formula(Struct, frozen=True, gc=False):
    tex: str


class Gap(Struct, frozen=True, gc=False):
    """A table cell for the student to fill."""


Inline: TypeAlias = str | Styled | Formula | Gap
Inlines: TypeAlias = tuple[Inline, ...]


@final
class Paragraph(Struct, frozen=True, gc=False):
    inlines: Inlines


class Display(Struct, frozen=True, gc=False):
    tex: str


class Bullets(Struct, frozen=True, gc=False):
    items: "tuple[Blocks, ...]"
    start: int | None = None
    """The first item's number, in a numbered list."""


class Listing(Struct, frozen=True, gc=False):
    code: str


class Grid(Struct, frozen=True, gc=False):
    """A table. `header` and `stub` say whether the first row and column are labels."""

    rows: tuple[tuple[Inlines, ...], ...]
    header: bool
    stub: bool


class Scale(Struct, frozen=True, gc=False):
    label: Inlines
    low: float
    high: float
    ticks: tuple[tuple[float, Inlines], ...]


class Series(Struct, frozen=True, gc=False):
    """One mark of a plot, in the data's own units."""

    points: tuple[Point, ...]
    marker: str = ""
    stroke: str = ""
    closed: bool = False
    shaded: bool = False
    label: Inlines = ()
    names: tuple[Inlines, ...] = ()


class Figure(Struct, frozen=True, gc=False):
    x: Scale
    y: Scale
    series: tuple[Series, ...]
    description: Inlines
    grid: bool
    square: bool


class Picture(Struct, frozen=True, gc=False):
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
