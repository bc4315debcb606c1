"""Polynomials, and fitting them. Coefficients run from the constant term up."""

from collections.abc import Sequence

from quizgen import Exact, require

from .statistics import centred, dot, mean, sum_of_squares


def evaluate(coefficients: Sequence[Exact], x: Exact) -> Exact:
    value = 0
    for coefficient in reversed(coefficients):
        value = value * x + coefficient
    return value


def fit_line(x: Sequence[Exact], y: Sequence[Exact]) -> list[Exact]:
    """The least-squares intercept and slope."""
    deviations = centred(x)
    require(any(deviations), "x must take at least two different values")
    slope = dot(deviations, y) / sum_of_squares(deviations)
    return [mean(y) - slope * mean(x), slope]
