"""A finished part. What a student sees (`Ask`) is kept apart from its keys."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from quizgen.content.tree import Block, Blocks, Figure, Gap, Grid, Inlines, Paragraph, Styled
from quizgen.core.seeds import derive

if TYPE_CHECKING:
    from quizgen.core.exact import Rounded
    from quizgen.parts.keys import SomeKey
    from quizgen.parts.solving.interval import Bounds, Interval


@dataclass(frozen=True)
class Layout:
    """How a question is set out: by its seed, unless its order has been printed already."""

    seed: int
    as_choices: bool = False
    printed: Mapping[tuple[str, str], Sequence[str]] = field(default_factory=dict)
    """Names in their printed order, by part and by "options" or "items"."""
    prompts: Mapping[str, str] = field(default_factory=dict)
    """Each part's printed prompt, which shows the entry or the items that its options are for."""
    texts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Each part's printed options, by name."""
    kinds: Mapping[str, str] = field(default_factory=dict)
    """The kind that each part was printed as."""

    def for_options(self, part: str) -> tuple[int, Sequence[str]]:
        """A seed to make the part's options from, and their names if they are printed already."""
        return derive(self.seed, part), self.printed.get((part, "options"), ())

    def order(self, part: str, which: str, names: Sequence[str], shuffle: bool) -> list[str]:
        printed = self.printed.get((part, which), ())
        if set(printed) == set(names):
            return list(printed)
        if not shuffle:
            return list(names)
        return sorted(names, key=lambda name: derive(self.seed, part, which, name))


class Option(Struct, frozen=True, gc=False):
    name: str
    label: str
    text: Inlines

    @property
    def caption(self) -> Inlines:
        """What to print after the label: nothing, for a letter that labels itself."""
        return () if self.text == (self.label,) else self.text


class Blank(Struct, frozen=True, gc=False, tag="blank"):
    """A box for a short answer."""

    label: Inlines = ()
    unit: Inlines = ()
    wide: bool = False


class Ticks(Struct, frozen=True, gc=False, tag="ticks"):
    options: tuple[Option, ...]
    several: bool = False
    shuffled: bool = False
    """Whether the options may stand in any order."""


class Pairs(Struct, frozen=True, gc=False, tag="pairs"):
    """A box beside each item, for an option's letter."""

    items: tuple[Option, ...]
    options: tuple[Option, ...]
    reuse: bool
    shuffled: bool = False
    """Whether the items may stand in any order."""


class Ranks(Struct, frozen=True, gc=False, tag="ranks"):
    """A row of boxes, for the options' letters in order."""

    options: tuple[Option, ...]


class Lines(Struct, frozen=True, gc=False, tag="lines"):
    """Ruled lines to write on."""


Field: TypeAlias = Blank | Ticks | Pairs | Ranks | Lines | Grid | Figure


def asking_only(grid: Grid, asked: Collection[int]) -> Grid:
    """The table with a question mark in some of its gaps, and dots in the others."""
    gaps = count()
    mark: Inlines = (Styled("strong", ("?",)),)
    rows = (
        tuple((mark if next(gaps) in asked else ("…",)) if c == (Gap(),) else c for c in row)
        for row in grid.rows
    )
    return replace(grid, rows=tuple(rows))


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
    shown: Inlines


class Criterion(Struct, frozen=True, gc=False):
    text: Inlines
    weight: int


class AskedNumber(Struct, frozen=True, gc=False):
    """A number or a table's cell with its exact value, from which options can be made."""

    answer: "Rounded"
    interval: "Interval"
    is_rounded: bool
    """Whether the student is asked to round it."""
    within: "Bounds"
    wrong: "tuple[Rounded, ...]"
    """What each of the key's mistakes has here."""
    has_tolerance: bool = False


class PrintedKey(Struct, frozen=True, gc=False):
    """What the answer key prints of a part."""

    brief: Inlines
    """The answer in a few words, for the page of final answers."""
    full: Blocks = ()
    """The answer at length, where `brief` is not all of it."""
    accepted: Inlines = ()
    wrong: tuple[Wrong, ...] = ()
    """One for each mistake of the part's `answer_key`, in the same order."""
    rubric: tuple[Criterion, ...] = ()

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
    weight: int
    fixed: bool
    ask: Ask
    answer_key: "SomeKey"
    key: PrintedKey
    numbers: tuple[AskedNumber, ...]
    """Those that the student writes. A choice has none."""
    offered: tuple[Option, ...]
    """The answer among its mistakes, for wherever it cannot be typed."""
    solution: tuple[Blocks, ...] = ()
    follows: tuple[str, ...] = ()
    """The earlier parts that its answer is worked from, directly or not."""

    @property
    def kind(self) -> str:
        return self.answer_key.kind

    @property
    def is_free(self) -> bool:
        """Whether neither options nor a single number can replace it."""
        return self.answer_key.is_free and not self.offered

    @property
    def right_options(self) -> Sequence[str]:
        return self.answer_key.options_in(self.answer_key.answer)

    def adding(self, *blocks: Block) -> "PosedPart":
        """The part with more at the end of its prompt."""
        return replace(self, ask=replace(self.ask, prompt=self.ask.prompt + blocks))
