"""What every kind's key can do. A kind overrides what is its own.

A key is plain data that a manifest stores, and it marks with no help from the problem.
tests/marking_cases.json pins every rule of reading and marking.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct, field

from quizgen.content.plain import plain_line
from quizgen.core.limits import REPLY_CHARACTERS
from quizgen.parts.cues import Rules, if_longest
from quizgen.parts.replies.numbers import UnreadableError, tidy

if TYPE_CHECKING:
    from quizgen.parts.posed import Layout, PosedPart
    from quizgen.parts.targets import Target

A = TypeVar("A")
"""A kind's answer, which is also the form of each mistake's."""
R = TypeVar("R")
"""One reading of a student's reply."""

Typed: TypeAlias = str | Sequence[str]
"""One text, or a text for each box of a table, a matching or an ordering."""

GAPS = ("", "-", "_")
NOTHING = ("none", "{}", "∅")

_LUCK_OF_A_TYPED_ANSWER = 1 / 256


class OptionRecord(Struct, frozen=True, kw_only=True, gc=False):
    name: str
    label: str
    text: str


class Expected(Struct, Generic[A], frozen=True, gc=False, omit_defaults=True):
    """A named mistake, and the answer that it gives."""

    name: str
    answer: A
    explanation: str


class ReplyMark(Struct, frozen=True, gc=False):
    credit: Fraction
    """The proportion of the part's points, from 0 to 1."""
    mistake: str | None = None
    doubt: str = ""
    """Why a person must give the points, if the key cannot tell whether the reply is right."""

    @property
    def shows_work(self) -> bool:
        return 2 * self.credit >= 1 or bool(self.mistake)


class Samples(NamedTuple):
    """Replies as a marker would type them. None where the kind has no such reply."""

    right: str | None
    wrong: str | None
    unreadable: str | None


class AnswerKey(
    Struct, Generic[A, R], frozen=True, kw_only=True, gc=False, omit_defaults=True, tag_field="kind"
):
    """A subclass's tag is the kind's name. Manifests store it, and its fields, for good.

    `show --json` and the practice page get the same fields, so they are lists and not tuples.
    """

    answer: A
    mistakes: Sequence[Expected[A]]
    items: list[OptionRecord] = field(default_factory=list)
    options: list[OptionRecord] = field(default_factory=list)

    is_by_hand: ClassVar[bool] = False
    is_ticked: ClassVar[bool] = False
    is_free: ClassVar[bool] = False
    """Whether it can be asked as a choice only if the part has options `offered`."""
    choice_note: ClassVar[str] = ""
    essay_note: ClassVar[str] = ""
    """What an export says when it must ask for the offered options, or for written text."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def authored_kind(self) -> str | None:
        """The kind that the author wrote, if it is known. Any kind may be asked as a choice."""
        return self.kind

    @property
    def acceptance(self) -> object:
        """What else decides whether a reply is right, such as a number's range: its `accept`."""
        return None

    def options_in(self, answer: A) -> Sequence[str]:
        """The names of the options that it ticks, or that go in its boxes."""
        return ()

    # Reading and marking.

    def read(self, typed: Typed, prompt: str = "") -> tuple[R, ...]:
        """Each thing that the reply may mean: none if it is empty, two if a comma is in doubt.

        Raises `UnreadableError` sooner than guess.
        """
        boxes = [typed] if isinstance(typed, str) else typed
        if sum(map(len, boxes)) > REPLY_CHARACTERS:
            raise UnreadableError(f"it is over {REPLY_CHARACTERS:,} characters long")
        return () if all(tidy(box) in GAPS for box in boxes) else self._read(typed, prompt)

    def _read(self, typed: Typed, prompt: str) -> tuple[R, ...]:
        raise NotImplementedError

    def mark(self, readings: Sequence[R]) -> ReplyMark:
        credit = agreed(map(self.credit, readings))
        if credit == 1:
            return ReplyMark(credit)
        return ReplyMark(
            credit, next((n for one in readings for n in self._mistakes_in(one)), None)
        )

    def credit(self, reading: R) -> Fraction:
        return self._credit(reading, self.answer)

    def _credit(self, reading: R, answer: A) -> Fraction:
        """What the reading would earn if this were the answer."""
        return Fraction(reading == answer)

    def _mistakes_in(self, reading: R) -> Iterator[str]:
        return (one.name for one in self.mistakes if self._credit(reading, one.answer) == 1)

    def samples(self) -> Samples:
        raise NotImplementedError

    @property
    def luck(self) -> float:
        """Roughly, the chance that the answer to another paper is right on this one."""
        return 1 / len(self.options) if self.options else _LUCK_OF_A_TYPED_ANSWER

    @property
    def one_number(self) -> "Target | None":
        """The answer, if it is a single number."""
        return None

    # Follow-through. The rules that compare several parts are in marking/following.py.

    def figures_in(self, reading: R) -> list[Fraction]:
        """The numbers that the student wrote."""
        return []

    def has_figures(self, reading: R) -> bool:
        return bool(self.figures_in(reading))

    @property
    def right_figures(self) -> list[Fraction]:
        return []

    def to_follow(self, reading: R, mark: ReplyMark, unrounded: bool) -> object:
        """What later parts go on from, or None if no real work gives this reply.

        With `unrounded`, a named mistake has all its digits. `Part.from_reply` takes the result.
        """
        return reading

    def without_trivial(self, reading: R, given: Collection[Fraction]) -> R:
        """The reading without any wrong number that is 0, or a copy of one `given` earlier."""
        return reading

    def followed_credit(self, followed: Any, reading: R) -> Fraction:
        """The credit against the key that `followed` from the student's own earlier replies.

        That key is of the `authored_kind`.
        """
        return Fraction(followed.credit(reading))

    def option_credit(self, name: str) -> Fraction:
        """The credit for ticking this option, where the part was asked as a choice."""
        return Fraction(0)

    def answer_of(self, mark: ReplyMark) -> A | None:
        """The answer of the mistake that the reply was recognised as."""
        return next((one.answer for one in self.mistakes if one.name == mark.mistake), None)

    # A part that has this key.

    def as_choice(self, part: "PosedPart", layout: "Layout") -> "PosedPart":
        """The part on a multiple-choice paper, unless solving has made it a choice already."""
        return part

    def faults(self, part: "PosedPart") -> Iterator[str]:
        """What is wrong with the finished key, without trusting how it was made."""
        return iter(())

    def blind_rules(self, part: "PosedPart") -> Rules:
        """The ways to get this answer without reading the question."""
        brief = plain_line(part.key.brief)
        yield f"the reply {brief if self.options else brief[:40]}", 0.0

    def blind_rules_as_choice(self, part: "PosedPart", seed: int) -> Rules:
        """Likewise, as `as_choices`, `multiple_choice` or an LMS would ask it."""
        # Each mistake has its own form, so the answer's rank by length is the same in most draws.
        return if_longest(str(self.answer), part.offered) if part.offered else iter(())

    def blind_rules_if_fixed(self, part: "PosedPart") -> Rules:
        """Those that are a fault even though the answer is meant to be the same in every draw."""
        return iter(())


SomeKey: TypeAlias = AnswerKey[Any, Any]


def agreed(credits: Iterable[Fraction]) -> Fraction:
    """The credit that every reading of a reply earns."""
    distinct = set(credits)
    if len(distinct) > 1:
        raise UnreadableError(
            "its comma can be read in two ways that earn different marks: write decimals with a "
            "point, and thousands with no comma"
        )
    return distinct.pop() if distinct else Fraction(0)


def net_credit(given: set[A], right: set[A]) -> Fraction:
    """Each wrong member cancels a right one."""
    if not right:
        return Fraction(not given)
    return Fraction(max(len(given & right) - len(given - right), 0), len(right))


def joined(typed: Typed) -> str:
    """The reply on one line, with its capitals, which matter in a unit, variable or option."""
    text = typed if isinstance(typed, str) else "; ".join(typed)
    return text.strip().replace("\n", "; ").strip("; ")


def tidied(typed: Typed) -> str:
    """The reply on one line in lower case, with a dash for each empty box."""
    if isinstance(typed, str):
        return tidy(typed.replace("\n", "; ")).strip("; ")
    return "; ".join(tidy(box) or "-" for box in typed)
