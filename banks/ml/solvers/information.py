"""Entropy and information gain, in bits."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from sympy import Add, factorint

from quizgen import Exact, Rational, log, require


def entropy(counts: Sequence[int]) -> Exact:
    total = _total([counts])
    return _bits([total], counts, total)


def information_gain(counts: Sequence[Sequence[int]]) -> Exact:
    """`counts` has a row for each value of the feature, and a column for each class."""
    total = _total(counts)
    cells = [cell for row in counts for cell in row]
    margins = [*map(sum, counts), *map(sum, zip(*counts, strict=True))]
    return _bits([total, *cells], margins, total)


def _total(rows: Sequence[Sequence[int]]) -> int:
    require(len({len(row) for row in rows}) == 1, "every row of counts must be equally long")
    require(all(cell >= 0 for row in rows for cell in row), "a count cannot be negative")
    require(any(map(any, rows)), "the counts cannot all be zero")
    return sum(map(sum, rows))


def _bits(added: Iterable[int], taken: Iterable[int], total: int) -> Exact:
    """(Σ a·log₂a − Σ t·log₂t) / total, gathered by prime so that what cancels does so exactly."""
    powers: Counter[int] = Counter()
    for sign, counts in ((1, added), (-1, taken)):
        for count in filter(None, counts):
            for prime, power in factorint(int(count)).items():
                powers[prime] += sign * count * power
    return Add(*(Rational(power, total) * _log2(prime) for prime, power in powers.items() if power))


@cache
def _log2(prime: int) -> Exact:
    return log(prime) / log(2)
