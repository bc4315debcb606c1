"""Groups and histograms of values on a line."""

from collections.abc import Sequence
from itertools import pairwise

from quizgen import Exact, Rational, require

from .statistics import numerators, plain, sum_of_squares


def split(values: Sequence[Exact], cut: Exact) -> list[list[Exact]]:
    """The values below the cut, and those above it."""
    (at, *places), _ = numerators([cut, *values])
    require(min(places) < at < max(places), "a cut must have values on both sides")
    require(at not in places, "a cut cannot fall on a value")
    placed = list(zip(values, places, strict=True))
    return [[v for v, place in placed if place < at], [v for v, place in placed if place > at]]


def scatter(group: Sequence[Exact]) -> Exact:
    tops, bottom = numerators(group)
    size = len(tops)
    return Rational(size * sum_of_squares(tops) - sum(tops) ** 2, size * bottom**2)


def bin_counts(values: Sequence[Exact], edges: Sequence[Exact]) -> list[int]:
    """A bin holds its left edge, and the last one its right edge too."""
    values, edges = list(map(plain, values)), list(map(plain, edges))
    require(len(edges) > 1 and all(a < b for a, b in pairwise(edges)), "the edges must increase")
    require(edges[0] <= min(values) and max(values) <= edges[-1], "the bins must hold every value")
    return [sum(1 for v in values if a <= v < b or v == b == edges[-1]) for a, b in pairwise(edges)]


def overlaps(edges: Sequence[Exact], low: Exact, high: Exact) -> list[Exact]:
    """How much of each bin's width lies between low and high."""
    return [max(min(b, high) - max(a, low), 0) for a, b in pairwise(edges)]
