"""Values that an author can put into a text, beside numbers, strings and lists."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any

from msgspec import Struct

from quizgen.content.tree import Blocks


class Verbatim(str):
    """A string that is never read as markup, such as one that a user supplied."""

    __slots__ = ()


class Parsed(Verbatim):
    """A source with its blocks. It goes wherever a text goes, and is never filled."""

    blocks: Blocks

    def __new__(cls, source: str, blocks: Blocks) -> "Parsed":
        text = super().__new__(cls, source)
        text.blocks = blocks
        return text


class _Template:
    __slots__ = ("source", "values")

    def __init__(self, source: str, /, **values: object) -> None:
        self.source = source
        self.values = values


class Text(_Template):
    """Markdown with values of its own: `Text("row <<i>> has $x = <<x>>$", i=2, x=-3)`."""

    __slots__ = ()


class Math(_Template):
    """TeX mathematics with values of its own: `Math("x_<<i>>", i=2)`."""

    __slots__ = ()


class Joined(Struct, frozen=True, gc=False):
    """Values with a TeX operator between them."""

    items: Sequence[object]
    operator: str


class EqualForms(Struct, frozen=True, gc=False):
    """Forms of one value, each to follow an equals sign of the formula that holds them."""

    forms: Sequence[object]


class Quantity(Struct, frozen=True, gc=False):
    """A number and its unit, which is plain text with any space that comes before it."""

    number: object
    unit: str


@dataclass(frozen=True)
class Table:
    """Rows of cells, with optional headings for the `columns` and `labels` for the rows.

    A string is a text like any other, and None is an empty cell. Numbers are rounded to
    `decimals` if it is given; otherwise each column's are padded to a common length.
    """

    rows: Sequence[Sequence[object]]
    _: KW_ONLY
    columns: Sequence[object] = ()
    labels: Sequence[object] = ()
    corner: object = ""
    decimals: int | None = None
    sideways: bool = False
    """Print it transposed, so that each column runs across the page."""

    @classmethod
    def down(cls, series: Mapping[str, Iterable[object]], decimals: int | None = None) -> "Table":
        """A column for each heading."""
        rows = list(zip(*series.values(), strict=True))
        return cls(rows, columns=list(series), decimals=decimals)

    @classmethod
    def across(cls, series: Mapping[str, Iterable[object]], decimals: int | None = None) -> "Table":
        """A row for each heading, which suits short lists of data."""
        rows = cls.down(series).rows
        return cls(rows, columns=list(series), decimals=decimals, sideways=True)


@dataclass(frozen=True)
class Image:
    """A PNG, JPEG or PDF file, or a matplotlib figure. `width` is a proportion of the line.

    A relative path starts from the folder of the file that makes the image.
    """

    source: str | Path | Any
    _: KW_ONLY
    description: str
    width: float = 0.6

    def __post_init__(self) -> None:
        if isinstance(self.source, str | Path):
            # Frame 1 is the generated __init__. A notebook has no file, only its working folder.
            maker = Path(sys._getframe(2).f_globals.get("__file__", "notebook"))
            object.__setattr__(self, "source", maker.parent / self.source)
