"""What a writer is given: questions already adapted to its format.

Nothing here has a name that hints at an answer. Options are known by their position.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from msgspec import Struct

from quizgen.content.tree import Blocks, Grid, Inlines
from quizgen.core.errors import QuizgenError
from quizgen.core.seeds import derive
from quizgen.exams.papers.paper import DealtQuestion


class CannotCarryError(QuizgenError):
    """The format cannot ask this question faithfully. The message follows "because"."""


class NumberRange(Struct, frozen=True, gc=False):
    """Numbers from `low` to `high`, both included. Write each with `format(n, "f")`."""

    value: Decimal
    low: Decimal
    high: Decimal
    feedback: Inlines = ()


class Numeric(Struct, frozen=True, gc=False):
    right: NumberRange
    mistakes: tuple[NumberRange, ...]
    """They may touch the right range's ends, so it must be tried first."""
    label: Inlines = ()
    unit: Inlines = ()


class NumericTable(Struct, frozen=True, gc=False):
    grid: Grid
    cells: tuple[Numeric, ...]
    """One for each gap of the grid, in reading order. They share the points equally."""


class Alternative(Struct, frozen=True, gc=False):
    text: Inlines
    is_right: bool
    feedback: Inlines = ()


class Single(Struct, frozen=True, gc=False):
    """Options are in the order to show them: they are shuffled already, where they may be."""

    options: tuple[Alternative, ...]
    shuffle: bool = False
    """Whether the LMS may give each student another order."""


class Several(Struct, frozen=True, gc=False):
    """At least one option is right and one is wrong."""

    options: tuple[Alternative, ...]
    shuffle: bool = False


class Match(Struct, frozen=True, gc=False):
    """Each item's text, with the index of its option. Items share the points equally.

    Unless the format has `rich_matches`, each option is a single plain string.
    """

    items: tuple[tuple[Inlines, int], ...]
    options: tuple[Inlines, ...]
    shuffle: bool = False
    """Of the items."""


class Reorder(Struct, frozen=True, gc=False):
    options: tuple[Inlines, ...]
    right: tuple[int, ...]


class WrongText(Struct, frozen=True, gc=False):
    text: str
    feedback: Inlines


class TextEntry(Struct, frozen=True, gc=False):
    """A word or a phrase to type. Each spelling is one line of plain text, with no outer spaces."""

    accepted: tuple[str, ...]
    """The first is shown as the answer."""
    case_sensitive: bool = False
    mistakes: tuple[WrongText, ...] = ()

    @property
    def spellings(self) -> tuple[str, ...]:
        return self.accepted + tuple(wrong.text for wrong in self.mistakes)


class Essay(Struct, frozen=True, gc=False):
    guide: Blocks
    """For markers alone: the model answer and the rubric."""
    lines: int


Response: TypeAlias = (
    Numeric | NumericTable | TextEntry | Single | Several | Match | Reorder | Essay
)


class Task(Struct, frozen=True, gc=False):
    """One thing to answer. The prompt holds its label and every instruction."""

    prompt: Blocks
    response: Response
    points: Fraction
    gap_points: tuple[int, ...] = ()
    """Where points are `whole`: those of each cell, each matched item, or the one gap."""


class LmsQuestion(Struct, frozen=True, gc=False):
    """One question of the LMS. It has one task, unless the format takes kinds `together`."""

    id: str
    title: str
    text: Blocks
    tasks: tuple[Task, ...]
    solution: Blocks
    """General feedback: the working, the answers, the expected mistakes and the lesson."""
    tags: tuple[str, ...]
    source: DealtQuestion
    """The question before adaptation, for a verbatim format."""
    code: str
    points: Fraction


class Rendered(Struct, frozen=True, gc=False):
    """An item in a format's own words, with the images that it refers to."""

    id: str
    source: str
    """Its text. Users' layouts know it by this name."""
    files: Mapping[str, bytes] = {}


@dataclass(frozen=True, slots=True)
class Pool:
    """Variants of equal worth, of which a student gets one."""

    id: str
    title: str
    """Safe for students to see."""
    name: str
    """For the instructor's eyes: it names the problems."""
    points: Fraction
    items: Sequence[Rendered]


@dataclass(frozen=True, slots=True)
class Bundle:
    """The contents of one file."""

    id: str
    title: str
    pools: tuple[Pool, ...]
    instructions: Blocks = ()
    minutes: int | None = None

    @property
    def points(self) -> Fraction:
        return sum((pool.points for pool in self.pools), Fraction(0))

    @property
    def time_allowed(self) -> str:
        """For a format that cannot set a time limit. It is empty if there is none."""
        plural = "s" * (self.minutes != 1)
        return f"Time allowed: {self.minutes} minute{plural}." if self.minutes else ""

    def questions(self) -> Iterator[Rendered]:
        return (item for pool in self.pools for item in pool.items)

    def images(self) -> dict[str, bytes]:
        return {name: data for item in self.questions() for name, data in item.files.items()}


Render: TypeAlias = Callable[..., str]
"""Fills a layout of `templates/lms` by name. Values are escaped for XML unless marked `|safe`."""


def no_such_type(response: Response) -> CannotCarryError:
    """For a writer that is given what its abilities should have adapted."""
    return CannotCarryError(f"it has no question of the kind {type(response).__name__}")


def identifier(letter: str, *source: object) -> str:
    """A name for an LMS to know something by. The same source always gives the same name."""
    return f"{letter}{derive(*source) % 16**20:020x}"


def gaps_of(response: Response) -> int:
    if isinstance(response, NumericTable):
        return len(response.cells)
    return len(response.items) if isinstance(response, Match) else 1


def decimal(points: Fraction) -> str:
    """Points or a proportion as a short decimal."""
    return f"{float(points):.5f}".rstrip("0").rstrip(".")
