"""The tree that all text becomes. Each output has one writer for it.

Manifests store it, so a node's name and its fields' names are permanent, and a new field needs a
default. Every node is plain data that msgspec can encode and decode.
"""

from collections.abc import Iterator
from typing import Literal, TypeAlias, final

from msgspec import Struct

Point: TypeAlias = tuple[float, float]
Anchor: TypeAlias = Literal["centre", "left", "right", "top", "upright"]


class Node(Struct, frozen=True, gc=False, tag=True, omit_defaults=True):
    pass


class Styled(Node, frozen=True):
    style: Literal["emphasis", "strong", "code"]
    inlines: "Inlines"


class Formula(Node, frozen=True):
    tex: str


class Gap(Node, frozen=True):
    """A table cell for the student to fill."""


Inline: TypeAlias = str | Styled | Formula | Gap
Inlines: TypeAlias = tuple[Inline, ...]


@final
class Paragraph(Node, frozen=True):
    inlines: Inlines


class Display(Node, frozen=True):
    tex: str


class Bullets(Node, frozen=True):
    items: "tuple[Blocks, ...]"
    start: int | None = None
    """The first item's number, in a numbered list."""


class Listing(Node, frozen=True):
    code: str


class Grid(Node, frozen=True):
    """A table. `header` and `stub` say whether the first row and column are labels."""

    rows: tuple[tuple[Inlines, ...], ...]
    header: bool
    stub: bool


class Path(Node, frozen=True, cache_hash=True):
    """Lines through each run of points. Greys go from 0, black, to 1, white."""

    runs: tuple[tuple[Point, ...], ...]
    width: float
    """0 for no outline."""
    grey: float = 0.0
    fill: float | None = None
    dash: tuple[float, ...] = ()
    closed: bool = False
    clipped: bool = False
    arrow: bool = False
    """Whether each run ends in an arrowhead."""


class Circles(Node, frozen=True):
    centres: tuple[Point, ...]
    radius: float
    width: float
    fill: float | None = None
    dash: tuple[float, ...] = ()


class Markers(Node, frozen=True):
    centres: tuple[Point, ...]
    marker: str


class Caption(Node, frozen=True, cache_hash=True):
    at: Point
    text: Inlines
    anchor: Anchor = "centre"
    """The side of the text that is at the point. Upright text is centred, and reads upwards."""


Shape: TypeAlias = Path | Circles | Markers | Caption


class Scene(Node, frozen=True):
    """A drawing, in points from its lower left corner. Later shapes cover earlier ones."""

    width: float
    height: float
    shapes: tuple[Shape, ...]
    clip: tuple[float, float, float, float] | None = None
    """The left, bottom, width and height of the area that clipped paths are cut to."""


class Scale(Node, frozen=True, tag=False):
    label: Inlines
    low: float
    high: float
    ticks: tuple[tuple[float, Inlines], ...]


class Series(Node, frozen=True, tag=False):
    """One of an author's marks, in the author's own units."""

    points: tuple[Point, ...]
    marker: str = ""
    stroke: str = ""
    closed: bool = False
    shaded: bool = False
    label: Inlines = ()
    names: tuple[Inlines, ...] = ()
    arrow: bool = False
    radius: float = 0.0
    """Of a circle around its only point."""


class Chart(Node, frozen=True):
    """A plot's data. It is smaller than its scene, and can be laid out for any width."""

    x: Scale
    y: Scale
    series: tuple[Series, ...]
    grid: bool = True
    square: bool = False


class Figure(Node, frozen=True):
    """Writers get its scene from `scene.scene_of`, and never look at a chart."""

    drawing: Scene | Chart
    description: Inlines


class Picture(Node, frozen=True):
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
            case Figure(Chart() as chart):
                yield from (block.description, chart.x.label, chart.y.label)
                for series in chart.series:
                    yield from (series.label, *series.names)
            case Figure(Scene() as scene):
                yield block.description
                yield from (shape.text for shape in scene.shapes if isinstance(shape, Caption))
            case Picture():
                yield block.description
