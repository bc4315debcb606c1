"""Leave-one-out folds, and the expected error of an estimator."""

from collections.abc import Sequence

from quizgen import Exact, Rational, require

from .statistics import dot, numerators, sum_of_squares


def means_without(values: Sequence[Exact]) -> list[Exact]:
    """The mean of the others, for each value in turn."""
    tops, bottom = numerators(values)
    total = sum(tops)
    return [Rational(total - top, bottom * (len(tops) - 1)) for top in tops]


def lines_without(x: Sequence[Exact], r: Sequence[Exact]) -> list[tuple[Exact, Exact]]:
    """The least-squares intercept and slope of the others, for each point in turn."""
    (xs, x_unit), (rs, r_unit) = numerators(x), numerators(r)
    products, squares, size = dot(xs, rs), sum_of_squares(xs), len(x) - 1
    x_total, r_total = sum(xs), sum(rs)
    lines = []
    for at, seen in zip(xs, rs, strict=True):
        x_sum, r_sum = x_total - at, r_total - seen
        spread = size * (squares - at**2) - x_sum**2
        require(spread != 0, "x must still take two different values when any point is left out")
        lean = size * (products - at * seen) - x_sum * r_sum
        intercept = Rational(r_sum * spread - lean * x_sum, size * spread * r_unit)
        lines.append((intercept, Rational(lean * x_unit, spread * r_unit)))
    return lines


def error_split(weight: Exact, offset: Exact, noise: Exact, size: int) -> list[Exact]:
    """Squared bias, variance and noise of a sample mean that is blended with a fixed guess.

    `weight` goes to the mean of `size` readings, and the guess is `offset` from the truth.
    """
    return [((1 - weight) * offset) ** 2, weight**2 * noise / size, noise]
