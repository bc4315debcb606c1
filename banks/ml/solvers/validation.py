"""Leave-one-out folds, and the expected error of an estimator."""

from collections.abc import Sequence

from quizgen import Exact, require

from .statistics import dot, sum_of_squares


def means_without(values: Sequence[Exact]) -> list[Exact]:
    """The mean of the others, for each value in turn."""
    total = sum(values)
    return [(total - value) / (len(values) - 1) for value in values]


def lines_without(x: Sequence[Exact], r: Sequence[Exact]) -> list[tuple[Exact, Exact]]:
    """The least-squares intercept and slope of the others, for each point in turn."""
    products, squares, size = dot(x, r), sum_of_squares(x), len(x) - 1
    lines = []
    for at, seen, x_bar, r_bar in zip(x, r, means_without(x), means_without(r), strict=True):
        spread = squares - at**2 - size * x_bar**2
        require(spread != 0, "x must still take two different values when any point is left out")
        slope = (products - at * seen - size * x_bar * r_bar) / spread
        lines.append((r_bar - slope * x_bar, slope))
    return lines


def error_split(weight: Exact, offset: Exact, noise: Exact, size: int) -> list[Exact]:
    """Squared bias, variance and noise of a sample mean that is blended with a fixed guess.

    `weight` goes to the mean of `size` readings, and the guess is `offset` from the truth.
    """
    return [((1 - weight) * offset) ** 2, weight**2 * noise / size, noise]
