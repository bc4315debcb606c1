"""What the kinds that ask for numbers share: ranges, lists of numbers, percent and real work."""

import re
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from typing import Annotated, Generic, NamedTuple, TypeAlias

from msgspec import Meta

from quizgen.parts.keys import A, AnswerKey, Expected, R
from quizgen.parts.replies.numbers import PERCENT, NumberReading, UnreadableError, exact, tidy

# "40% of them", "not as a percentage" and "percentile" ask for no percentage.
_NOT_ASKING = re.compile(
    rf"(?:[0-9][ $\\,]*|\b(?:not|nicht|pas|no|non|não) [^.?!]{{0,20}})(?:{PERCENT})|percentil"
)

FAR = 200
"""A number that is so many times too large or too small is no result of the right method."""
_ALWAYS_POSSIBLE = 100
_UNIT_MISTAKES = [Fraction(10) ** power for power in range(3, 7)]
# A huge reply could be an exponent or the length of a loop, and keep a solver busy for ever.
_LARGEST = 1000

Ends: TypeAlias = Annotated[list[int | float], Meta(min_length=2, max_length=2)]
"""The least and the most that count as a number, each as the decimal that it is written as."""


class Target(NamedTuple):
    """A number, and the replies that count as it. Both ends are included."""

    value: int | float
    """Before rounding, as the nearest float."""
    low: int | float
    high: int | float

    @property
    def inside(self) -> str:
        """A reply that counts."""
        return repr(self.low if self.low == self.high else (self.low + self.high) / 2)

    @property
    def outside(self) -> str:
        return repr(2 * abs(self.high) + 1)

    def accepts(self, number: Fraction | None) -> bool:
        return number is not None and exact(self.low) <= number <= exact(self.high)

    def accepts_as_asked(self, number: Fraction | None, decimals: int | None) -> bool:
        """Solving gives a tiny answer more decimals, but the student was told to round to these."""
        if decimals is None or number is None:
            return self.accepts(number)
        low, high, step = exact(self.low), exact(self.high), Fraction(1, 10**decimals)
        if high - low < step:
            nearest = round((low + high) / (2 * step)) * step
            low, high = min(low, nearest), max(high, nearest)
        return low <= number <= high

    def unless_trivial(
        self, number: Fraction | None, given: Collection[Fraction]
    ) -> Fraction | None:
        return None if number in (0, *given) and not self.accepts(number) else number


class NumericMistake(Expected[A], Generic[A], frozen=True):
    ranges: list[Ends] | None = None
    """For each number asked, in reading order, the replies that count as this mistake."""


class NumericKey(AnswerKey[A, R], Generic[A, R], frozen=True, kw_only=True):
    mistakes: Sequence[NumericMistake[A]]
    decimals: int | None = None
    """What the student was told to round to."""

    @property
    def targets(self) -> list[Target]:
        """Each number asked, in reading order."""
        raise NotImplementedError

    def values_in(self, answer: A) -> list[int | float]:
        raise NotImplementedError

    def _mistakes_in(self, reading: R) -> Iterator[str]:
        numbers = self.figures_in(reading)
        for mistake in self.mistakes:
            values = self.values_in(mistake.answer)
            ranges = mistake.ranges or [[value, value] for value in values]
            targets = [Target(value, *ends) for value, ends in zip(values, ranges, strict=False)]
            if len(numbers) == len(targets) and all(map(Target.accepts, targets, numbers)):
                yield mistake.name

    @property
    def right_figures(self) -> list[Fraction]:
        return list(map(exact, self.values_in(self.answer)))

    def range_faults(self, name: str, *own_answers: A) -> Iterator[str]:
        def accepts(answer: A) -> bool:
            return all(map(Target.accepts, self.targets, map(exact, self.values_in(answer))))

        if not all(map(accepts, own_answers)):
            yield f"the key's own answer to '{name}' lies outside the accepted interval"
        for mistake in self.mistakes:
            if accepts(mistake.answer):
                yield f"the mistake '{mistake.name}' of '{name}' lies inside the accepted interval"


def is_in_scale(numbers: Sequence[Fraction], right: Sequence[Fraction]) -> bool:
    """Whether a method could have given numbers of this size, if only in the wrong unit."""
    size, expected = (max(map(abs, some), default=0) for some in (numbers, right))
    if size <= max(_ALWAYS_POSSIBLE, FAR * expected):
        return True
    in_other_units = any(abs(size - expected * power) <= size / 100 for power in _UNIT_MISTAKES)
    return in_other_units and size <= _LARGEST * max(_ALWAYS_POSSIBLE, expected)


def split_list(text: str, commas_separate: bool) -> list[str]:
    """The numbers of a list. A comma before a space always separates."""
    text = re.sub(r" (?=[%/])|(?<=/) ", "", text)
    return [one for one in re.split(r"[ ;|,]" if commas_separate else r",? |[;|]", text) if one]


def split_into(count: int, text: str) -> list[str]:
    pieces = split_list(text, commas_separate=False)
    return pieces if len(pieces) == count else split_list(text, commas_separate=True)


def percent_word(text: str) -> str:
    """The word or sign by which the text may ask for a percentage, if it has one."""
    if not any(start in text.lower() for start in ("%", "cent", "cient", "prozent")):
        return ""  # Most have none, and a build looks at every question.
    found = re.search(PERCENT, _NOT_ASKING.sub("", tidy(text)))
    return found[0] if found else ""


def in_scale_of_key(
    numbers: Sequence[NumberReading],
    accepted: Sequence[Sequence[Target]],
    prompt: str,
    unit: str = "",
) -> list[tuple[Fraction, ...]]:
    """Each number's readings, once it is settled whether `85%` means 85 or 0.85.

    `accepted` has, for each number, the targets at which it would be right. The unit decides or,
    with none, the size of the key: a proportion is at most 1, so a larger key is in percent. A
    reply that only the other scale would make right is reported. The prompt's words never give
    or take a mark: they can only put a reply in doubt. Mirrored by practice/replies.js.
    """
    marked = [pair for pair in zip(numbers, accepted, strict=True) if pair[0].is_percent]
    if not marked:
        return [number.values for number in numbers]
    if re.search(PERCENT, tidy(unit)):
        return [number.scaled(in_percent=True) for number in numbers]
    is_large = any(one.low > 1 or one.high < -1 for _, targets in marked for one in targets)
    is_named = bool(percent_word(prompt))
    in_percent = is_large and not unit
    for number, targets in marked:
        is_right, would_be = (
            any(one.accepts(value) for value in number.scaled(way) for one in targets)
            for way in (in_percent, not in_percent)
        )
        if is_right != would_be and (would_be or (is_named and not in_percent)):
            raise UnreadableError(
                "its % sign can be read in two ways that earn different marks: leave it out, and "
                "write 50% as 50 if a percentage is asked for, or else as 0.5"
            )
    return [number.scaled(in_percent) for number in numbers]
