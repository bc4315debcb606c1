"""Means, spreads and errors of lists of exact numbers."""

from collections.abc import Sequence
from math import isqrt

from quizgen import Exact, Rational, require


def mean(values: Sequence[Exact]) -> Exact:
    require(len(values) > 0, "there must be at least one value")
    return sum(values) * Rational(1, len(values))


def centred(values: Sequence[Exact]) -> list[Exact]:
    middle = mean(values)
    return [value - middle for value in values]


def dot(first: Sequence[Exact], second: Sequence[Exact]) -> Exact:
    return sum(a * b for a, b in _paired(first, second))


def sum_of_squares(values: Sequence[Exact]) -> Exact:
    return dot(values, values)


def root(value: Exact) -> Exact:
    """The square root: exact if it is rational, and otherwise good to 70 places.

    sympy's `sqrt` factorises its argument, which costs more than the rest of a question.
    """
    scale = 10**70
    return Rational(isqrt(value.p * value.q * scale**2), value.q * scale)


def residuals(observed: Sequence[Exact], predicted: Sequence[Exact]) -> list[Exact]:
    return [seen - guess for seen, guess in _paired(observed, predicted)]


def mean_squared_error(observed: Sequence[Exact], predicted: Sequence[Exact]) -> Exact:
    return mean([error**2 for error in residuals(observed, predicted)])


def mean_absolute_error(observed: Sequence[Exact], predicted: Sequence[Exact]) -> Exact:
    return mean([abs(error) for error in residuals(observed, predicted)])


def mismatches(truth: Sequence[object], predicted: Sequence[object]) -> int:
    return sum(a != b for a, b in _paired(truth, predicted))


def _paired(first: Sequence[Exact], second: Sequence[Exact]) -> list[tuple[Exact, Exact]]:
    require(len(first) == len(second), "lists that go together must be equally long")
    return list(zip(first, second, strict=True))
