"""Pearson's χ² for a table with a row for each value of a feature and a column for each class."""

import math
from collections.abc import Sequence
from functools import cache

from quizgen import Exact, Rational, require

Counts = Sequence[Sequence[int]]
Cells = Sequence[Sequence[Exact]]


def margins(observed: Counts) -> tuple[list[int], list[int]]:
    """The row totals and the column totals."""
    require(any(map(len, observed)), "the table must hold at least one count")
    require(len(set(map(len, observed))) == 1, "every row of counts must be equally long")
    require(min(map(min, observed)) >= 0, "a count cannot be negative")
    rows, columns = list(map(sum, observed)), list(map(sum, zip(*observed, strict=True)))
    require(
        all(rows) and all(columns),
        "a row or column of zeros has expected counts of 0, which χ² divides by: leave it out",
    )
    return rows, columns


def expected_counts(observed: Counts) -> list[list[Exact]]:
    rows, columns = margins(observed)
    total = sum(rows)
    return [[Rational(row * column, total) for column in columns] for row in rows]


def paired(observed: Cells, expected: Cells) -> list[tuple[Exact, Exact]]:
    """Each cell's (O, E), row by row."""
    rows = zip(observed, expected, strict=True)
    return [pair for seen, due in rows for pair in zip(seen, due, strict=True)]


def contributions(observed: Cells, expected: Cells) -> list[Exact]:
    """Each (O − E)² / E, in whole numbers until the last step, which is much quicker."""
    cells = paired(observed, expected)
    return [Rational((seen * due.q - due.p) ** 2, due.p * due.q) for seen, due in cells]


def chi_square(observed: Counts) -> Exact:
    """The sum of the contributions, which is n(Σ O² / (row total × column total) − 1)."""
    rows, columns = margins(observed)
    common = math.lcm(*rows) * math.lcm(*columns)
    shares = [[common // (row * column) for column in columns] for row in rows]
    total = sum(seen * seen * share for seen, share in paired(observed, shares))
    return Rational(sum(rows) * (total - common), common)


def degrees_of_freedom(observed: Counts) -> int:
    return (len(observed) - 1) * (len(observed[0]) - 1)


@cache
def critical_value(freedom: int, level: float) -> Exact:
    """The χ² that independence exceeds with probability `level`, to a table's three decimals."""
    low, high = 0.0, freedom + 10 * math.sqrt(freedom) + 30
    while high - low > 1e-8:
        middle = (low + high) / 2
        low, high = (middle, high) if _tail(freedom, middle) > level else (low, middle)
    return Rational(round(1000 * high), 1000)


def _tail(freedom: int, score: float) -> float:
    """P(χ² > score), a finite sum for whole degrees of freedom, in logarithms against overflow."""
    half = score / 2
    powers = (twice / 2 for twice in range(freedom % 2, freedom, 2))
    series = sum(math.exp(k * math.log(half) - half - math.lgamma(k + 1)) for k in powers)
    return series + (math.erfc(math.sqrt(half)) if freedom % 2 else 0)
