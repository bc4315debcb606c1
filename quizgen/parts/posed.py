"""A finished part. What a student sees (`Ask`) is kept apart from the `Key`."""

from typing import Any, TypeAlias

from msgspec import Struct

from quizgen.content.tree import Blocks, Figure, Grid, Inlines, Paragraph
from quizgen.core.exact import Rounded
from quizgen.parts.solving.interval import Bounds, Interval

FREE_KINDS = ("tuples", "written", "drawing")
"""The kinds of part that neither options nor a single number can stand in for."""


class Option(Struct, frozen=True, gc=False):
    name: str
    label: str
    text: Inlines

    @property
    def caption(self) -> Inlines:
        """What to print after the label: nothing, for a letter that labels itself."""
        return () if self.text == (self.label,) else self.text


class Blank(Struct, frozen=True, gc=False):
    """A box for a short answer."""

    label: Inlines = ()
    unit: Inlines = ()
    wide: bool = False


class Ticks(Struct, frozen=True, gc=False):
    options: tuple[Option, ...]
    several: bool = False
    shuffled: bool = False
    """Whether the options may stand in any order."""


class Pairs(Struct, frozen=True, gc=False):
    """A box beside each item, for an option's letter."""

    items: tuple[Option, ...]
    options: tuple[Option, ...]
    reuse: bool
    shuffled: bool = False
    """Whether the items may stand in any order."""


class Ranks(Struct, frozen=True, gc=False):
    """A row of boxes, for the options' letters in order."""

    options: tuple[Option, ...]


class Lines(Struct, frozen=True, gc=False):
    """Ruled lines to write on."""


Field: TypeAlias = Blank | Ticks | Pairs | Ranks | Lines | Grid | Figure


class Ask(Struct, frozen=True, gc=False):
    prompt: Blocks
    instruction: str
    field: Field
    space: int

    @property
    def options(self) -> tuple[Option, ...]:
        return getattr(self.field, "options", ())

    @property
    def items(self) -> tuple[Option, ...]:
        return self.field.items if type(self.field) is Pairs else ()

    @property
    def form(self) -> Blocks:
        """The table to fill in or the plot to draw on, if there is one."""
        return (self.field,) if type(self.field) is Grid or type(self.field) is Figure else ()


class Wrong(Struct, frozen=True, gc=False):
    """A wrong answer to expect."""

    name: str
    explanation: Inlines
    answer: Any
    shown: Inlines


class Criterion(Struct, frozen=True, gc=False):
    text: Inlines
    weight: int


class Cell(Struct, frozen=True, gc=False):
    """One number to be marked, exactly."""

    answer: Rounded
    interval: Interval
    is_rounded: bool
    """Whether the student is asked to round it."""
    within: Bounds
    wrong: tuple[Rounded, ...]
    """What each of the key's wrong answers has here."""
    has_tolerance: bool = False


class Key(Struct, frozen=True, gc=False):
    answer: Any
    """Plain data: a number, an option's name, and so on."""
    brief: Inlines
    """The answer in a few words, for the page of final answers."""
    full: Blocks = ()
    """The answer at length, where `brief` is not all of it."""
    accept: Any = None
    """`[low, high]`, or rows of them. For an expression, where to compare a reply with it."""
    accepted: Inlines = ()
    wrong: tuple[Wrong, ...] = ()
    rubric: tuple[Criterion, ...] = ()
    cells: tuple[Cell, ...] = ()
    offered: tuple[Option, ...] = ()
    """An expression among its mistakes, for wherever none can be typed."""

    @property
    def points_to_rubric(self) -> bool:
        """Whether the model answer is too long to be its own `brief`."""
        return bool(self.rubric) and self.full != (Paragraph(self.brief),)

    @property
    def to_expect(self) -> list[tuple[Inlines, Inlines]]:
        """Each wrong answer once, with the explanation of every mistake that gives it."""
        found: dict[Inlines, Inlines] = {}
        for one in self.wrong:
            before = found.get(one.shown)
            found[one.shown] = (*before, " ", *one.explanation) if before else one.explanation
        return list(found.items())


class PosedPart(Struct, frozen=True, gc=False):
    name: str
    kind: str
    weight: int
    fixed: bool
    ask: Ask
    key: Key
    solution: tuple[Blocks, ...]
    follows: tuple[str, ...]
    """The earlier parts that its answer is worked from, directly or not."""

    @property
    def is_free(self) -> bool:
        """Whether neither options nor a single number can stand in for it."""
        return self.kind in FREE_KINDS or (self.kind == "expression" and not self.key.offered)
