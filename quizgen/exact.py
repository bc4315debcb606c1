"""Exact numbers: rounding them once, and writing them as decimals."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Integral
from typing import Any, TypeAlias

from sympy import Expr, Rational

from quizgen.errors import AuthorError, UnsuitableError

Exact: TypeAlias = Any
"""An int, or a sympy number such as `Rational(5, 9)` or `sqrt(2)`."""

# An irrational form that agrees with a decimal this far, such as log(4)/log(2), equals it.
_PLACES = 40


def is_number(value: object) -> bool:
    if isinstance(value, Expr):
        return bool(value.is_number)
    return isinstance(value, Integral | Fraction | Decimal | float) and not isinstance(value, bool)


def as_fraction(value: Exact) -> Fraction:
    """The value itself if it is rational, otherwise its first 40 decimal places."""
    if isinstance(value, Rational):
        return Fraction(value.p, value.q)
    if isinstance(value, int | Fraction | Decimal):
        return Fraction(value)
    if isinstance(value, Integral):
        return Fraction(int(value))
    if isinstance(value, float):
        return Fraction(str(value))
    if not is_number(value):
        raise AuthorError(f"{value!r} is not a number.")
    return _approximated(value)


@lru_cache(maxsize=4096)
def _approximated(value: Exact) -> Fraction:
    near = value.evalf(_PLACES + 20, chop=True)
    if not (near.is_Number and near.is_finite):
        raise UnsuitableError("a value is undefined, as when dividing by zero.")
    close = Rational(near)
    return Fraction(_units(Fraction(close.p, close.q), _PLACES), 10**_PLACES)


def _units(value: Fraction, decimals: int) -> int:
    size: int = (2 * abs(value.numerator) * 10**decimals + value.denominator) // (
        2 * value.denominator
    )
    return size if value.numerator >= 0 else -size


def places_needed(value: Fraction, most: int = 30) -> int | None:
    """How many decimals write the value exactly, or None if `most` are too few."""
    if 10**most % value.denominator:
        return None
    return next(places for places in range(most + 1) if 10**places % value.denominator == 0)


@dataclass(frozen=True, slots=True)
class Rounded:
    """A number as it is printed, which knows whether printing changed it."""

    exact: Exact
    units: int
    decimals: int
    is_exact: bool

    @property
    def fraction(self) -> Fraction:
        return Fraction(self.units, 10**self.decimals)

    @property
    def value(self) -> Exact:
        """The printed number, to calculate with."""
        return Rational(self.units, 10**self.decimals)

    def trimmed(self) -> "Rounded":
        """The same number, without trailing zeros if it is exact."""
        units, decimals = self.units, self.decimals
        while self.is_exact and decimals and units % 10 == 0:
            units, decimals = units // 10, decimals - 1
        return Rounded(self.exact, units, decimals, self.is_exact)

    def __str__(self) -> str:
        digits = str(abs(self.units)).rjust(self.decimals + 1, "0")
        if self.decimals:
            digits = f"{digits[: -self.decimals]}.{digits[-self.decimals :]}"
        return f"-{digits}" if self.units < 0 else digits


def rounded(value: Exact, decimals: int) -> Rounded:
    """The value to so many decimals, halves away from zero."""
    exact = value.exact if isinstance(value, Rounded) else value
    fraction = as_fraction(exact)
    is_exact = 10**decimals % fraction.denominator == 0
    return Rounded(exact, _units(fraction, decimals), decimals, is_exact)


def as_decimal(value: Exact, most: int = 30) -> Rounded | None:
    """The value with just the decimals that it needs, or None if they do not end."""
    places = places_needed(as_fraction(value), most)
    return None if places is None else rounded(value, places)


def as_json_number(value: Fraction) -> int | float:
    return value.numerator if value.denominator == 1 else float(value)
