"""Exact numbers: rounding them once, and writing them as decimals."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Integral
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace
from sympy import Expr, Rational, log

from quizgen.core.errors import AuthorError, UnsuitableError

Exact: TypeAlias = Any
"""An int, or a sympy number such as `Rational(5, 9)` or `sqrt(2)`."""

# An irrational form that agrees with a decimal this far, such as log(4)/log(2), equals it.
_PLACES = 40
_LEAST_PLAIN_EXPONENT, _MOST_PLAIN_EXPONENT = -3, 5
# An inserted value takes a power of ten below 1/_TINY, or from _VAST if _ROUND divides it.
_TINY, _VAST, _ROUND = 10**4, 10**8, 10**5
_PLAINLY_NOT = (str, bool, list, tuple)


def is_number(value: object) -> bool:
    if type(value) is int or isinstance(value, Rational):
        return True
    if isinstance(value, _PLAINLY_NOT):
        return False
    if isinstance(value, Expr):
        return bool(value.is_number)
    return isinstance(value, Fraction | Decimal | float | Integral)


def ratio(value: Exact) -> tuple[int, int]:
    """A numerator and a denominator. Every number comes this way, so it builds no objects."""
    if type(value) is int:
        return value, 1
    if isinstance(value, Rational):
        return value.p, value.q
    if type(value) is Rounded:
        return value.units, 10**value.decimals
    if isinstance(value, float):
        return Decimal(str(value)).as_integer_ratio()
    if isinstance(value, Fraction | Decimal):
        return value.as_integer_ratio()
    if not is_number(value):
        raise AuthorError(f"{value!r} is not a number.")
    return (int(value), 1) if isinstance(value, Integral) else _approximated(value)


@lru_cache(maxsize=4096)
def _approximated(value: Exact) -> tuple[int, int]:
    near = value.evalf(_PLACES + 20, chop=True)
    if not (near.is_Number and near.is_finite):
        raise UnsuitableError("a value is undefined, as when dividing by zero.")
    close = Rational(near)
    # A tiny value, such as a physical constant, keeps as many figures as any other.
    places = _PLACES + (max(-_exponent(close.p, close.q) - 1, 0) if close else 0)
    return Fraction(_units(close.p, close.q, places), 10**places).as_integer_ratio()


@lru_cache(maxsize=8192)
def as_rational(numerator: int, denominator: int = 1) -> Exact:
    """sympy keeps its numbers too, but takes ten times as long to find one."""
    return Rational(numerator, denominator)


def as_fraction(value: Exact) -> Fraction:
    """The value itself if it is rational, otherwise 40 decimals of it after any zeros."""
    return Fraction(*ratio(value))


def as_float(value: Exact) -> float:
    numerator, denominator = ratio(value)
    return numerator / denominator


def _units(numerator: int, denominator: int, decimals: int) -> int:
    size: int = (2 * abs(numerator) * 10**decimals + denominator) // (2 * denominator)
    return size if numerator >= 0 else -size


def _exponent(numerator: int, denominator: int) -> int:
    """The power of ten of the first digit of a number that is not zero."""
    size = abs(numerator)
    near = round(math.log10(size) - math.log10(denominator))
    return near - bool(size * 10 ** max(-near, 0) < denominator * 10 ** max(near, 0))


def places_needed(value: Exact, most: int = 30) -> int | None:
    """How many decimals write the value exactly, or None if `most` are too few."""
    return _places(ratio(value)[1], most)


@lru_cache(maxsize=4096)
def _places(denominator: int, most: int) -> int | None:
    return next((places for places in range(most + 1) if 10**places % denominator == 0), None)


class Rounded(Struct, frozen=True, gc=False):
    """A number as it is printed, which knows whether printing changed it."""

    exact: Exact
    units: int
    decimals: int
    is_exact: bool
    figures: int = 0
    """How many significant figures it shows, if it was rounded to those."""

    @property
    def exponent(self) -> int:
        """The power of ten of its first digit."""
        return len(str(abs(self.units))) - 1 - self.decimals

    @property
    def is_scientific(self) -> bool:
        """Whether plain digits would be too many, or end in zeros that are not significant."""
        most = min(self.figures - 1, _MOST_PLAIN_EXPONENT)
        return self.figures > 0 and not _LEAST_PLAIN_EXPONENT <= self.exponent <= most

    @property
    def mantissa(self) -> "Rounded":
        scaled = self.fraction / Fraction(10) ** self.exponent
        return replace(rounded(scaled, self.figures - 1), is_exact=self.is_exact)

    @property
    def fraction(self) -> Fraction:
        return Fraction(self.units, 10**self.decimals)

    @property
    def value(self) -> Exact:
        """The printed number, to calculate with."""
        if self.is_exact and isinstance(self.exact, Rational):
            return self.exact
        return as_rational(self.units, 10**self.decimals)

    def trimmed(self) -> "Rounded":
        """The same number, without trailing zeros if it is exact and they are not significant."""
        units, decimals = self.units, self.decimals
        if self.figures or not (self.is_exact and decimals):
            return self
        while decimals and units % 10 == 0:
            units, decimals = units // 10, decimals - 1
        return Rounded(self.exact, units, decimals, self.is_exact)

    def __str__(self) -> str:
        return written(self.units, self.decimals)


@lru_cache(maxsize=16384)
def written(units: int, decimals: int) -> str:
    """The decimal that has so many units in its last place."""
    if not decimals:
        return str(units)
    digits = str(abs(units)).rjust(decimals + 1, "0")
    return f"{'-' * (units < 0)}{digits[:-decimals]}.{digits[-decimals:]}"


def rounded(value: Exact, decimals: int) -> Rounded:
    """The value to so many decimals, halves away from zero."""
    exact = value.exact if type(value) is Rounded else value
    numerator, denominator = ratio(exact)
    units = _units(numerator, denominator, decimals)
    return Rounded(exact, units, decimals, 10**decimals % denominator == 0)


def significant(value: Exact, figures: int) -> Rounded:
    """The value to so many significant figures, halves away from zero."""
    if type(figures) is not int or figures < 1:
        raise AuthorError(f"significant figures are counted from 1, not {figures!r}.", "figures=")
    exact = value.exact if type(value) is Rounded else value
    numerator, denominator = ratio(exact)
    if not numerator:
        return Rounded(exact, 0, 0, True, figures)
    places = figures - 1 - _exponent(numerator, denominator)
    units = _units(numerator, denominator * 10 ** max(-places, 0), max(places, 0))
    if abs(units) == 10**figures:  # 9.996 has become 10.00, which is a figure too many.
        units, places = units // 10, places - 1
    units, decimals = units * 10 ** max(-places, 0), max(places, 0)
    return Rounded(exact, units, decimals, units * denominator == numerator * 10**decimals, figures)


def as_measured(value: Exact) -> Exact:
    """The value itself, or with a power of ten if it is a decimal too long to read without."""
    number = None if isinstance(value, Rounded) else as_decimal(value, 99)
    if number is None:
        return value
    if _LEAST_PLAIN_EXPONENT <= number.exponent <= _MOST_PLAIN_EXPONENT:
        return number
    return significant(value, len(str(abs(number.units)).rstrip("0")))


def to_figures(value: Exact, figures: int) -> Rounded:
    """The value, which is not zero, to so many significant figures and at least two decimals."""
    return rounded(value, max(figures - 1 - math.floor(math.log10(abs(as_float(value)))), 2))


def as_decimal(value: Exact, most: int = 30) -> Rounded | None:
    """The value with just the decimals that it needs, or None if they do not end."""
    places = places_needed(value, most)
    return None if places is None else rounded(value, places)


def natural_digits(value: object) -> str | None:
    """A number as a decimal, if that is the natural way to write it."""
    if type(value) is int:
        return None if abs(value) >= _VAST and value % _ROUND == 0 else str(value)
    if type(value) is Rounded:
        return (
            None if value.figures and value.is_scientific else written(value.units, value.decimals)
        )
    if isinstance(value, Rational):
        return _natural_digits(value.p, value.q)
    is_plain = value.is_Number if isinstance(value, Expr) else is_number(value)
    return _natural_digits(*ratio(value)) if is_plain else None


@lru_cache(maxsize=8192)
def _natural_digits(numerator: int, denominator: int) -> str | None:
    if denominator == 1:
        return natural_digits(numerator)
    if abs(numerator) * _TINY < denominator:
        return None
    # 1/128 reads better than its seven decimals do.
    places = _places(denominator, 6 if denominator < 1000 else 30)
    return None if places is None else written(numerator * 10**places // denominator, places)


def with_power_of_ten(value: Exact) -> Rounded | None:
    """A tiny or a vast round number with just the figures that it has, if they end."""
    numerator, denominator = ratio(value)
    if denominator > 1 and abs(numerator) * _TINY >= denominator:
        return None
    measured = as_measured(value)
    # 1/65536 reads better than its twelve figures do.
    if not isinstance(measured, Rounded) or (1 < denominator < 10**6 and measured.figures > 4):
        return None
    return measured


def log10(value: Exact) -> Exact:
    """The common logarithm. `log` is the natural one."""
    return log(value, 10)


def as_json_number(value: Exact) -> int | float:
    numerator, denominator = ratio(value)
    return numerator if denominator == 1 else numerator / denominator
