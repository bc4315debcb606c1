"""Means, spreads and errors of lists of exact numbers.

Each step of sympy's arithmetic is slow, and powers and comparisons most of all, so sums are
worked in whole numbers over a common denominator.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt, lcm
from operator import mul

from quizgen import Exact, Rational, require

_NATIVE = {int, float, Fraction}


def plain(value: Exact) -> Exact:
    """A rational as an int or a Fraction, which are many times faster than sympy's numbers."""
    top, bottom = value.numerator, value.denominator
    return top if bottom == 1 else Fraction(top, bottom)


def is_share(value: Exact) -> bool:
    """Whether a rational lies from 0 to 1."""
    return bool(0 <= value.numerator <= value.denominator)


def numerators(values: Sequence[Exact]) -> tuple[list[int], int]:
    """The values' numerators over their common denominator, and that denominator."""
    bottoms = [value.denominator for value in values]
    if (common := lcm(*bottoms)) == 1:
        return [value.numerator for value in values], 1
    return [v.numerator * (common // q) for v, q in zip(values, bottoms, strict=True)], common


def mean(values: Sequence[Exact]) -> Exact:
    require(len(values) > 0, "there must be at least one value")
    tops, bottom = numerators(values)
    return Rational(sum(tops), bottom * len(tops))


def centred(values: Sequence[Exact]) -> list[Exact]:
    require(len(values) > 0, "there must be at least one value")
    tops, bottom = numerators(values)
    size, total = len(tops), sum(tops)
    return [Rational(size * top - total, size * bottom) for top in tops]


def dot(first: Sequence[Exact], second: Sequence[Exact]) -> Exact:
    """The sum of products, which is a sympy number only if one of the values is."""
    _require_pairs(first, second)
    if _NATIVE.issuperset(map(type, (*first, *second))):
        return sum(map(mul, first, second))
    (left, below_left), (right, below_right) = numerators(first), numerators(second)
    return Rational(sum(map(mul, left, right)), below_left * below_right)


def sum_of_squares(values: Sequence[Exact]) -> Exact:
    if _NATIVE.issuperset(map(type, values)):
        return sum(map(mul, values, values))
    tops, bottom = numerators(values)
    return Rational(sum(map(mul, tops, tops)), bottom * bottom)


def root(value: Exact) -> Exact:
    """The square root: exact if it is rational, and otherwise good to 70 places.

    sympy's `sqrt` factorises its argument, which costs more than the rest of a question.
    """
    scale = 10**70
    return Rational(isqrt(value.p * value.q * scale**2), value.q * scale)


def residuals(observed: Sequence[Exact], predicted: Sequence[Exact]) -> list[Exact]:
    _require_pairs(observed, predicted)
    return [seen - guess for seen, guess in zip(observed, predicted, strict=True)]


def mean_squared_error(observed: Sequence[Exact], predicted: Sequence[Exact]) -> Exact:
    errors, bottom = _whole_residuals(observed, predicted)
    return Rational(sum_of_squares(errors), bottom * bottom * len(errors))


def mean_absolute_error(observed: Sequence[Exact], predicted: Sequence[Exact]) -> Exact:
    errors, bottom = _whole_residuals(observed, predicted)
    return Rational(sum(map(abs, errors)), bottom * len(errors))


def mismatches(truth: Sequence[object], predicted: Sequence[object]) -> int:
    _require_pairs(truth, predicted)
    return sum(a != b for a, b in zip(truth, predicted, strict=True))


def _whole_residuals(
    observed: Sequence[Exact], predicted: Sequence[Exact]
) -> tuple[list[int], int]:
    _require_pairs(observed, predicted)
    require(len(observed) > 0, "there must be at least one value")
    tops, bottom = numerators([*observed, *predicted])
    return residuals(tops[: len(observed)], tops[len(observed) :]), bottom


def _require_pairs(first: Sequence[object], second: Sequence[object]) -> None:
    require(len(first) == len(second), "lists that go together must be equally long")
