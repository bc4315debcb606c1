"""The range of replies that a number accepts."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

from quizgen.errors import UnsuitableError
from quizgen.exact import Exact, Rounded, ratio, rounded, written

Bounds = tuple[Exact | None, Exact | None]


@dataclass(frozen=True, slots=True)
class Interval:
    """Both ends are included, and are counted in units of the last of `places` decimals."""

    low: int
    high: int
    places: int

    def covers(self, value: Exact) -> bool:
        numerator, denominator = ratio(value)
        scaled: int = numerator * 10**self.places
        return self.low * denominator <= scaled <= self.high * denominator

    def holds(self, value: Rounded) -> bool:
        """Whether the value is accepted, either rounded or exact."""
        return self.covers(value) or (not value.is_exact and self.covers(value.exact))

    def _ends(self) -> list[str]:
        ends = [written(end, self.places) for end in (self.low, self.high)]
        return [end.rstrip("0").rstrip(".") for end in ends] if self.places else ends

    def as_decimals(self) -> list[Decimal]:
        return list(map(Decimal, self._ends()))

    def as_json(self) -> list[int | float]:
        scale = 10**self.places
        return [end / scale if end % scale else end // scale for end in (self.low, self.high)]

    def __str__(self) -> str:
        return " to ".join(dict.fromkeys(self._ends())).replace("-", "−")


def accepted(answer: Rounded, variants: Iterable[Exact], within: Bounds) -> Interval:
    """All that rounds to the answer, or to what rounding along the way makes of it."""
    ends = [10 * answer.units]
    for variant in variants:
        with suppress(UnsuitableError):
            ends.append(10 * rounded(variant, answer.decimals).units)
    places, low, high = answer.decimals + 1, min(ends) - 5, max(ends) + 5
    least, most = within
    if least is not None:
        numerator, denominator = ratio(least)
        low = max(low, min(numerator * 10**places // denominator, *ends))
    if most is not None:
        numerator, denominator = ratio(most)
        high = min(high, max(-(-numerator * 10**places // denominator), *ends))
    return Interval(low, high, places)


def around(value: Rounded, is_rounded: bool) -> Interval:
    """The replies that count as this very number."""
    if value.is_exact and not is_rounded:
        return Interval(value.units, value.units, value.decimals)
    return Interval(10 * value.units - 5, 10 * value.units + 5, value.decimals + 1)


def is_possible(value: Exact, within: Bounds) -> bool:
    least, most = within
    return (least is None or _is_at_most(least, value)) and (
        most is None or _is_at_most(value, most)
    )


def _is_at_most(first: Exact, second: Exact) -> bool:
    (a, b), (c, d) = ratio(first), ratio(second)
    return a * d <= c * b
