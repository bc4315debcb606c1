"""What all kinds of part have in common. Each kind is a module of `kinds`.

An `answer` is a value, or a function whose arguments are named after earlier parts and
steps. `mistakes` maps each wrong method to what it gives, in the answer's own form, or to
None where it does not apply.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, TypeVar

from quizgen.core.errors import AuthorError
from quizgen.parts.keys import SomeKey
from quizgen.parts.posed import Ask, AskedNumber, Field, Layout, Option, PosedPart, PrintedKey

if TYPE_CHECKING:
    from quizgen.content.compose import Content
    from quizgen.core.exact import Exact
    from quizgen.parts.solving.context import Solver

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
    prompt: "Content"
    _: KW_ONLY
    answer: Any
    solution: "Content" = ()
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

    needs_room: ClassVar[bool] = True
    """Whether the paper leaves room for working."""

    def as_printed(self, layout: Layout) -> "Part":
        """The part to solve, if students already have a paper that asks it in another way."""
        return self

    def solve(self, solver: "Solver") -> PosedPart:
        raise AuthorError(f"'{self.name}' needs a kind of part, such as Number.", f'"{self.name}"')

    def from_reply(self, reply: Any, is_named: bool, solver: "Solver") -> object:
        """A wrong reply as the problem's own code takes it, or None if it is not to be followed.

        The reply is what the key's `to_follow` gave, or an option's name if the part was asked as
        a choice. It `is_named` if it is one of the part's mistakes.
        """
        return reply

    def posed(
        self,
        answer_key: SomeKey,
        printed: PrintedKey,
        field: Field,
        instruction: str = "",
        numbers: tuple[AskedNumber, ...] = (),
        offered: tuple[Option, ...] = (),
    ) -> PosedPart:
        """What `solve` returns. Its prompt, space and solution come once all parts are solved."""
        ask = Ask((), instruction, field, 0)
        return PosedPart(
            self.name, self.weight, self.fixed, ask, answer_key, printed, numbers, offered
        )


@dataclass(frozen=True, kw_only=True)
class NumericPart(Part):
    """A number or a table of them."""

    decimals: int | None = None
    within: "tuple[Exact | None, Exact | None]" = (None, None)
    """The least and the most that a number could be."""
    keep: int | None = None
    """The decimals or figures that students are told to keep in their working."""
    by_hand: ByHand = ()

    def if_possible(self, numbers: Sequence[Fraction]) -> "list[Exact] | None":
        """A student's numbers as sympy's, unless one is out of bounds."""
        from sympy import Rational

        from quizgen.parts.solving.interval import is_possible

        are_possible = all(is_possible(number, self.within) for number in numbers)
        return list(map(Rational, numbers)) if are_possible else None
