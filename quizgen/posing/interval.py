"""The range of replies that a number accepts."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from quizgen.errors import UnsuitableError
from quizgen.exact import Exact, Rounded, as_decimal, as_fraction, as_json_number, rounded

Bounds = tuple[Exact | None, Exact | None]


@dataclass(frozen=True, slots=True)
class Interval:
    low: Fraction
    high: Fraction

    def holds(self, value: Rounded) -> bool:
        """Whether the value is accepted, either rounded or exact."""
        return (
            self.low <= value.fraction <= self.high
            or self.low <= as_fraction(value.exact) <= self.high
        )

    def as_json(self) -> list[int | float]:
        return [as_json_number(self.low), as_json_number(self.high)]

    def __str__(self) -> str:
        ends = (as_decimal(end) or rounded(end, 6) for end in sorted({self.low, self.high}))
        return " to ".join(map(str, ends)).replace("-", "−")


def accepted(answer: Rounded, variants: Iterable[Exact], within: Bounds) -> Interval:
    """All that rounds to the answer, or to what rounding along the way makes of it."""
    ends = [answer.fraction]
    for variant in variants:
        with suppress(UnsuitableError):
            ends.append(rounded(variant, answer.decimals).fraction)
    half = Fraction(1, 2 * 10**answer.decimals)
    low, high = min(ends) - half, max(ends) + half
    least, most = within
    if least is not None:
        low = max(low, min(as_fraction(least), *ends))
    if most is not None:
        high = min(high, max(as_fraction(most), *ends))
    return Interval(low, high)


def around(value: Rounded, is_rounded: bool) -> Interval:
    """The replies that count as this wrong answer."""
    if value.is_exact and not is_rounded:
        return Interval(value.fraction, value.fraction)
    half = Fraction(1, 2 * 10**value.decimals)
    return Interval(value.fraction - half, value.fraction + half)


def is_possible(value: Fraction, within: Bounds) -> bool:
    least, most = within
    return (least is None or value >= as_fraction(least)) and (
        most is None or value <= as_fraction(most)
    )
