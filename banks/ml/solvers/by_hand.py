"""Answers worked as students work them, for a part's `by_hand`.

They are in floats, which are quick. Each rounder takes one kind of value, and may leave it alone.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import log2

from quizgen import Exact

from .confusion import Cells
from .information import Counts

Rounder = Callable[[float], float]
Method = Callable[..., object]


def near(value: Exact) -> float:
    """Many times faster than `float` of a sympy number."""
    return float(value.numerator / value.denominator)


def floats(values: Iterable[Exact]) -> list[float]:
    return list(map(near, values))


def squares(values: Iterable[float], square: Rounder) -> float:
    return sum(square(value * value) for value in values)


def f1(m: Cells, rate: Rounder, product: Rounder) -> float:
    """From the precision and the recall."""
    if not m.tp:
        return 0.0
    precision, recall = rate(m.tp / m.flagged), rate(m.tp / m.positives)
    return 2 * product(precision * recall) / (precision + recall)


def area(strips: Sequence[Sequence[Exact]]) -> Method:
    """Under an ROC curve, from each strip's width and its two heights."""
    edges, pieces = [0.0], list(map(floats, strips))
    for width, _, _ in pieces:
        edges.append(edges[-1] + width)
    return lambda rate, strip: sum(
        strip((rate(right) - rate(left)) * (rate(low) + rate(high)) / 2)
        for (left, right), (_, low, high) in zip(pairwise(edges), pieces, strict=True)
    )


def line(sums: Sequence[float], mean: Rounder) -> tuple[float, float, float]:
    """The slope and the two means, from N, Σx, Σr, Σx² and Σxr."""
    n, x, r, xx, xr = sums
    mean_x, mean_r = mean(x / n), mean(r / n)
    return (xr - n * mean_x * mean_r) / (xx - n * mean_x**2), mean_x, mean_r


def entropies(rows: Counts, places: int) -> list[Method]:
    """With a calculator's logarithms, and with a table of them that has so many `places`."""
    counts = _present(rows)

    def method(table: int | None) -> Method:
        return lambda share, log, term: [_entropy(row, table, share, log, term) for row in counts]

    return [method(None), method(places)]


def gains(splits: Sequence[Counts], places: int) -> list[Method]:
    """Each split's information gain, in the same two ways."""
    tables = [(*_present([list(map(sum, zip(*rows, strict=True))), *rows]),) for rows in splits]

    def method(table: int | None) -> Method:
        return lambda share, log, term, whole: [
            _gain(rows, table, share, log, term, whole) for rows in tables
        ]

    return [method(None), method(places)]


def _present(rows: Counts) -> list[tuple[int, ...]]:
    return [tuple(sorted(filter(None, row))) for row in rows]


@lru_cache(maxsize=16384)
def _entropy(
    counts: tuple[int, ...], places: int | None, share: Rounder, log: Rounder, term: Rounder
) -> float:
    total = sum(counts)

    def bits(count: int) -> float:
        if places is None:
            return -log(log2(share(count / total)))
        return log(round(log2(total), places)) - log(round(log2(count), places))

    return sum(term(share(count / total) * bits(count)) for count in counts) if counts[1:] else 0.0


@lru_cache(maxsize=16384)
def _gain(
    rows: tuple[tuple[int, ...], ...],
    places: int | None,
    share: Rounder,
    log: Rounder,
    term: Rounder,
    whole: Rounder,
) -> float:
    """The first of the rows is the whole sample."""
    parent, *branches = (whole(_entropy(row, places, share, log, term)) for row in rows)
    total, *sizes = map(sum, rows)
    return parent - sum(term(share(n / total) * h) for n, h in zip(sizes, branches, strict=True))
