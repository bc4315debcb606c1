"""The polynomial through given points. Coefficients run from the constant term up."""

from collections.abc import Sequence
from itertools import pairwise
from math import prod

from quizgen import Exact, Rational, require

from .statistics import numerators, sum_of_squares

HIGHEST_DEGREE = 8


def differences(x: Sequence[Exact], y: Sequence[Exact]) -> list[list[Exact]]:
    """The values, then their divided differences of each order, as far as a constant row.

    The last row's order is the lowest degree of a polynomial through the points.
    """
    require(len(x) == len(y), "x and y must be equally long")
    require(len(set(x)) == len(x), "no value of x may be repeated")
    rows = [list(y)]
    while len(set(rows[-1])) > 1:
        order = len(rows)
        require(order <= HIGHEST_DEGREE, f"no polynomial of degree {HIGHEST_DEGREE} or less fits")
        steps = enumerate(pairwise(rows[-1]))
        rows.append([Rational(b - a, x[i + order] - x[i]) for i, (a, b) in steps])
    return rows


def expanded(x: Sequence[Exact], rows: Sequence[Sequence[Exact]]) -> list[Exact]:
    """The coefficients of the polynomial whose divided differences are `rows`."""
    coefficients: list[Exact] = []
    for place, row in reversed(list(zip(x, rows, strict=False))):
        raised, level = [row[0], *coefficients], [*coefficients, 0]
        coefficients = [a - place * b for a, b in zip(raised, level, strict=True)]
    return coefficients


def influence(x: Sequence[Exact], node: Exact, at: Exact) -> Exact:
    """How far the polynomial moves at `at` when its value at `node` rises by 1."""
    (node, at, *places), _ = numerators([node, at, *x])
    others = [place for place in places if place != node]
    return Rational(prod(at - place for place in others), prod(node - place for place in others))


def line_influence(x: Sequence[Exact], node: Exact, at: Exact) -> Exact:
    """As `influence`, for the least-squares line."""
    (node, at, *places), _ = numerators([node, at, *x])
    n, total = len(places), sum(places)
    spread = n * sum_of_squares(places) - total**2
    return Rational(spread + (n * node - total) * (n * at - total), n * spread)
