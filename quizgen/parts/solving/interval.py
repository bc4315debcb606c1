"""The range of replies that a number accepts."""

import math
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from quizgen.content.helpers import raised
from quizgen.core.errors import UnsuitableError
from quizgen.core.exact import Exact, Rounded, as_fraction, ratio, rounded, significant, written

Bounds = tuple[Exact | None, Exact | None]


class Interval(Struct, frozen=True, gc=False):
    """Both ends are included, and are counted in units of the last of `places` decimals."""

    low: int
    high: int
    places: int
    is_scientific: bool = False
    """Whether to print its ends with powers of ten."""

    def covers(self, value: Exact) -> bool:
        numerator, denominator = ratio(value)
        scaled: int = numerator * 10**self.places
        return self.low * denominator <= scaled <= self.high * denominator

    def holds(self, value: Rounded) -> bool:
        """Whether the value is accepted, either rounded or exact."""
        if value.is_exact:
            return self.covers(value)
        return any(map(self.covers, (*roundings(value), value.exact)))

    def _ends(self) -> list[str]:
        return [_end(self.low, self.places), _end(self.high, self.places)]

    def _with_power(self, end: int) -> str:
        shift = len(str(abs(end))) - 1
        digits = written(end, shift).rstrip("0").rstrip(".")
        return f"{digits}\u00a0×\u00a010{raised(shift - self.places)}" if end else "0"

    def as_decimals(self) -> list[Decimal]:
        low, high = self._ends()
        return [Decimal(low), Decimal(high)]

    def as_json(self) -> list[int | float]:
        scale = 10**self.places
        return [end / scale if end % scale else end // scale for end in (self.low, self.high)]

    def __str__(self) -> str:
        ends = map(self._with_power, (self.low, self.high)) if self.is_scientific else self._ends()
        return " to ".join(dict.fromkeys(ends)).replace("-", "−")


@lru_cache(maxsize=8192)
def _end(units: int, places: int) -> str:
    digits = written(units, places)
    return digits.rstrip("0").rstrip(".") if places else digits


def accepted(answer: Rounded, variants: Iterable[Exact], within: Bounds) -> Interval:
    """All that rounds to the answer, or to what rounding along the way makes of it."""
    numbers = _outcomes(answer, variants)
    if answer.figures:
        places = max(number.decimals for number in numbers) + 2
        ends = [number.units * 10 ** (places - number.decimals) for number in numbers]
        reaches = [end for number in numbers for end in _reach(number, places)]
        low, high = min(reaches), max(reaches)
    else:
        ends = [10 * number.units for number in numbers]
        places, low, high = answer.decimals + 1, min(ends) - 5, max(ends) + 5
    least, most = within
    if least is not None:
        numerator, denominator = ratio(least)
        low = max(low, min(numerator * 10**places // denominator, *ends))
    if most is not None:
        numerator, denominator = ratio(most)
        high = min(high, max(-(-numerator * 10**places // denominator), *ends))
    return Interval(low, high, places, answer.is_scientific)


def tolerated(answer: Rounded, variants: Iterable[Exact], tolerance: Exact) -> Interval:
    """The answer give or take the tolerance, and whatever the solution's own rounding gives."""
    middle, reach = as_fraction(answer.exact), as_fraction(tolerance)
    ends = [middle - reach, middle + reach, *(one.fraction for one in _outcomes(answer, variants))]
    # An end whose decimals never stop is cut a ten-thousandth of the tolerance short, at most.
    places = max(answer.decimals, significant(reach, 5).decimals)
    low, high = math.ceil(min(ends) * 10**places), math.floor(max(ends) * 10**places)
    return Interval(low, high, places, answer.is_scientific)


def rounded_like(model: Rounded, value: Exact) -> Rounded:
    return significant(value, model.figures) if model.figures else rounded(value, model.decimals)


def roundings(number: Rounded) -> tuple[Rounded, ...]:
    """The number and, if it is a tie, the same value rounded towards zero."""
    if number.is_exact:
        return (number,)
    numerator, denominator = ratio(number.exact)
    # A tie has one decimal more than it prints, or two where 9.995 has become 10.0.
    if 10 ** (number.decimals + 2) % denominator:
        return (number,)
    other = rounded_like(number, Fraction(2 * numerator, denominator) - number.fraction)
    if not other.is_exact:
        return (number,)
    return number, replace(other, exact=number.exact, is_exact=False)


def rounded_alike(answer: Rounded, variants: Iterable[Exact]) -> list[Rounded]:
    """The answer, and each of its variants that is defined."""
    numbers = [answer]
    for variant in variants:
        with suppress(UnsuitableError):
            numbers.append(rounded_like(answer, variant))
    return numbers


def _outcomes(answer: Rounded, variants: Iterable[Exact]) -> list[Rounded]:
    return [one for number in rounded_alike(answer, variants) for one in roundings(number)]


def _reach(number: Rounded, places: int) -> tuple[int, int]:
    """The ends of what rounds to these significant figures, in units of the last of `places`."""
    if not number.units:
        return 0, 0
    middle = number.units * 10 ** (places - number.decimals)
    outward = 5 * 10 ** (places + number.exponent - number.figures) * (1 if middle > 0 else -1)
    # Below 1.00 comes 0.999, so the step towards zero is a tenth as long.
    inward = outward // 10 if abs(number.mantissa.fraction) == 1 else outward
    return middle - inward, middle + outward


def around(value: Rounded, is_rounded: bool) -> Interval:
    """The replies that count as this very number."""
    if value.is_exact and not is_rounded:
        return Interval(value.units, value.units, value.decimals)
    return accepted(value, (), (None, None))


def is_possible(value: Exact, within: Bounds) -> bool:
    least, most = within
    return (least is None or _is_at_most(least, value)) and (
        most is None or _is_at_most(value, most)
    )


def _is_at_most(first: Exact, second: Exact) -> bool:
    (a, b), (c, d) = ratio(first), ratio(second)
    return a * d <= c * b
