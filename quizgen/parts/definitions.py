"""The kinds of part that a question can ask.

An `answer` is a value, or a function whose arguments are named after earlier parts and
steps. `mistakes` maps each wrong method to what it gives, in the answer's own form, or to
None where it does not apply.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeAlias, TypeVar

from quizgen.content.compose import Content
from quizgen.content.plot import Plot
from quizgen.core.exact import Exact

T = TypeVar("T")


@dataclass(frozen=True)
class Mistake:
    """A wrong method. The explanation tells a student what went wrong, and markers why."""

    name: str
    explanation: str


def unless(wrong: T, right: object) -> T | None:
    """A mistake's answer, or None where it happens to be right, so that no redraw follows."""
    return None if wrong == right else wrong


Options: TypeAlias = Mapping[Any, object] | Sequence[str]
"""Texts by short name, or by the `Mistake` that each one is. In a list, each names itself."""


ByHand: TypeAlias = Callable[..., Any] | Sequence[Callable[..., Any]]
"""Ways to work an answer in floats. Each argument is a function that may round what it is given."""


class Derived:
    """An answer that follows from the named parts and steps, for names made in a loop."""

    def __init__(self, function: Callable[..., Any], *names: str) -> None:
        self.function = function
        self.names = names


@dataclass(frozen=True)
class Step:
    """A value, or nested lists of them, that the solution prints rounded and goes on from."""

    name: str
    value: Any
    _: KW_ONLY
    decimals: int | None = None
    figures: int | None = None


@dataclass(frozen=True)
class Given:
    """A cell of a `NumberTable` that is printed for the student."""

    value: object


@dataclass(frozen=True)
class Part:
    name: str
    prompt: Content
    _: KW_ONLY
    answer: Any
    solution: Content = ()
    """The working, a step to each item."""
    mistakes: Mapping[Mistake, Any] = field(default_factory=dict)
    may_coincide: bool = False
    """Whether a mistake that gives exactly the answer is left out, with no new draw."""
    weight: int = 1
    """This part's share of the question's points."""
    space: int | None = None
    """Lines of room on the paper. Left out, it follows from the kind and the minutes."""
    fixed: bool = False
    """Declares that the answer is the same in most draws on purpose."""


@dataclass(frozen=True, kw_only=True)
class Number(Part):
    """One number, rounded to `decimals` or significant `figures`, or else exact, as a count is."""

    decimals: int | None = None
    figures: int | None = None
    tolerance: Exact | None = None
    """How far off a reply may be, as 0.05 or "5%", in place of all that rounds to it."""
    within: tuple[Exact | None, Exact | None] = (None, None)
    """The least and the most that the quantity could be."""
    keep: int | None = None
    """The decimals or figures that students are told to keep in their working."""
    by_hand: ByHand = ()
    label: str = ""
    unit: str = ""
    signed: bool = False
    """Whether the key writes + before a positive number, as for a charge."""


@dataclass(frozen=True, kw_only=True)
class Expression(Part):
    """A sympy expression in `variables`, which are sympy Symbols. Any equivalent reply is right."""

    variables: Sequence[Any]
    up_to_constant: bool = False
    """For an antiderivative: a reply may differ by a constant, and the key adds "+ C"."""
    domain: Mapping[Any, tuple[Exact | None, Exact | None]] = field(default_factory=dict)
    """The least and the most of a variable, where a reply need agree only between them."""
    label: str = ""


@dataclass(frozen=True, kw_only=True)
class NumberTable(Part):
    """Rows of numbers. A flat list is one row."""

    decimals: int | None = None
    within: tuple[Exact | None, Exact | None] = (None, None)
    """The least and the most that any cell could be."""
    keep: int | None = None
    """The decimals or figures that students are told to keep in their working."""
    by_hand: ByHand = ()
    columns: Sequence[object] = ()
    labels: Sequence[object] = ()
    corner: object = ""


@dataclass(frozen=True, kw_only=True)
class Choice(Part):
    """One right option. The answer is its name."""

    options: Options
    shuffle: bool = True


@dataclass(frozen=True, kw_only=True)
class TrueFalse(Part):
    """A choice between two `words`. The answer is a bool."""

    words: tuple[str, str] = ("True", "False")


@dataclass(frozen=True, kw_only=True)
class YesNo(TrueFalse):
    words: tuple[str, str] = ("Yes", "No")


@dataclass(frozen=True, kw_only=True)
class MultipleChoice(Part):
    """One or more right options. The answer is a collection of their names."""

    options: Options
    shuffle: bool = True


@dataclass(frozen=True, kw_only=True)
class Matching(Part):
    """An option for each item. The answer maps items' names to options' names.

    Set `reuse` to classify: an option may then serve several items, or none.
    """

    items: Options
    options: Options
    reuse: bool = False
    shuffle: bool = True


@dataclass(frozen=True, kw_only=True)
class Ordering(Part):
    """The answer lists every option's name, in order."""

    options: Options


@dataclass(frozen=True, kw_only=True)
class TupleSet(Part):
    """Every tuple of exact numbers that qualifies. `fields` names a tuple's places."""

    fields: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Written(Part):
    """Prose or a derivation. The answer is a model one, and `rubric` what earns credit.

    A rubric is a list of criteria, or maps each to its weight. A mistake maps to a few
    words of what the student would write.
    """

    rubric: Sequence[str] | Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class NumberInWords(Written):
    """A Markdown answer that is more than its number, such as `12 N downwards` or `0110`."""

    as_number: Number
    """What is asked on a paper that was printed with a box for the number."""
    may_be_a_choice: bool
    """Whether the number alone makes sense as an option."""


@dataclass(frozen=True, kw_only=True)
class Drawing(Written):
    """A sketch on `canvas`. The answer is usually `canvas.adding(...)`."""

    canvas: Plot
