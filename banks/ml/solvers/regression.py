"""Polynomials, and fitting them. Coefficients run from the constant term up."""

from collections.abc import Sequence
from typing import NamedTuple

from quizgen import Exact, Rational, require, rounded

from .statistics import centred, dot, mean, numerators, plain, residuals, sum_of_squares


def evaluate(coefficients: Sequence[Exact], x: Exact) -> Exact:
    *lower, value = coefficients or [0]
    for coefficient in reversed(lower):
        value = value * x + coefficient
    return value


def fit_line(x: Sequence[Exact], y: Sequence[Exact]) -> list[Exact]:
    """The least-squares intercept and slope."""
    deviations = centred(x)
    require(any(deviations), "x must take at least two different values")
    slope = dot(deviations, y) / sum_of_squares(deviations)
    return [mean(y) - slope * mean(x), slope]


def fit_through_origin(x: Sequence[Exact], y: Sequence[Exact]) -> Exact:
    """The least-squares slope of a line with no intercept."""
    require(any(x), "x must take a value other than zero")
    return Rational(dot(x, y), sum_of_squares(x))


def squared_error(coefficients: Sequence[Exact], x: Sequence[Exact], y: Sequence[Exact]) -> Exact:
    """The sum, not the mean, of a polynomial's squared residuals."""
    tops, bottom = numerators(coefficients)
    guesses = [evaluate(tops, plain(value)) for value in x]
    errors = residuals([bottom * plain(value) for value in y], guesses)
    return Rational(sum_of_squares(errors), bottom**2)


def readable(value: Exact) -> Exact:
    """A rational for printing: itself if it is short, or else its first eight figures or so."""
    if value.denominator < 30 or rounded(value, 6).is_exact:
        return value
    size = len(str(abs(value.numerator))) - len(str(value.denominator))
    return rounded(value, max(7 - size, 2)).trimmed()


class Sums(NamedTuple):
    """All that a least-squares line needs to know of its data."""

    n: int
    x: Exact
    y: Exact
    xx: Exact
    xy: Exact

    @classmethod
    def of(cls, x: Sequence[Exact], y: Sequence[Exact]) -> "Sums":
        return cls(len(x), sum(x), sum(y), sum_of_squares(x), dot(x, y))

    def adding(self, x: Exact, y: Exact, times: int = 1) -> "Sums":
        """The sums with one more point, or one fewer if `times` is -1."""
        change = (1, x, y, x * x, x * y)
        return Sums(*(total + times * term for total, term in zip(self, change, strict=True)))

    @property
    def mean_x(self) -> Exact:
        return Rational(self.x, self.n)

    @property
    def mean_y(self) -> Exact:
        return Rational(self.y, self.n)

    @property
    def centred_xx(self) -> Exact:
        return self.xx - self.x * self.mean_x

    @property
    def centred_xy(self) -> Exact:
        return self.xy - self.x * self.mean_y

    @property
    def slope(self) -> Exact:
        require(self.n > 1 and self.centred_xx > 0, "x must take at least two different values")
        return self.centred_xy / self.centred_xx

    def intercept(self, slope: Exact) -> Exact:
        return self.mean_y - slope * self.mean_x
