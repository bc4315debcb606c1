"""Entropy and information gain in bits, from true logarithms or from a table of rounded ones."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal, localcontext
from functools import lru_cache

from sympy import factorint

from quizgen import Exact, Rational, require, rounded

from .statistics import numerators

Counts = Sequence[Sequence[int]]

_PLACES = 50


@lru_cache(maxsize=4096)
def log2(number: int) -> Exact:
    """A rational far closer than anything printed, and much quicker than a symbolic logarithm.

    It is summed over prime factors, so logarithms that should cancel do so exactly.
    """
    factors = factorint(number, limit=1000, use_rho=False, use_pm1=False, use_ecm=False)
    if number in factors:
        with localcontext(prec=_PLACES + 10):
            return rounded(Decimal(number).ln() / Decimal(2).ln(), _PLACES).value
    return sum((power * log2(prime) for prime, power in factors.items()), Rational(0))


def logs_needed(rows: Counts) -> list[int]:
    """The numbers above 1 whose logarithms the rows' entropies call for."""
    mixed = [row for row in rows if sum(map(bool, row)) > 1]
    return sorted({number for row in mixed for number in (*row, sum(row)) if number > 1})


def entropy(counts: Sequence[int], logs: Mapping[int, Exact] | None = None) -> Exact:
    """The entropy from these logarithms, or from true ones. With no examples it is 0."""
    return _true_entropy(*sorted(counts)) if logs is None else _entropy(counts, logs.__getitem__)


@lru_cache(maxsize=4096)
def _true_entropy(*counts: int) -> Exact:
    return _entropy(counts, log2)


def _entropy(counts: Sequence[int], find: Callable[[int], Exact]) -> Exact:
    present = [count for count in counts if count]
    if len(present) < 2:
        return Rational(0)
    total = sum(present)
    terms = [(total, find(total)), *((-n, find(n)) for n in present if n > 1)]
    return _sum_over(terms, total)


def weighted(entropies: Sequence[Exact], counts: Counts) -> Exact:
    """The mean of the rows' entropies, each weighted by its row's size."""
    sizes = list(map(sum, counts))
    return _sum_over(list(zip(sizes, entropies, strict=True)), sum(sizes))


def _sum_over(terms: Sequence[tuple[int, Exact]], divisor: int) -> Exact:
    """The sum of each count times its value, over the divisor."""
    tops, bottom = numerators([value for _, value in terms])
    total = sum(count * top for (count, _), top in zip(terms, tops, strict=True))
    return Rational(total, bottom * divisor)


def class_totals(counts: Counts) -> list[int]:
    require(len(set(map(len, counts))) == 1, "there must be rows of counts, all equally long")
    require(all(n >= 0 for row in counts for n in row), "a count cannot be negative")
    require(any(map(any, counts)), "the counts cannot all be zero")
    return list(map(sum, zip(*counts, strict=True)))


def information_gain(counts: Counts) -> Exact:
    """`counts` has a row for each value of the feature, and a column for each class."""
    return _gain(tuple(sorted(map(tuple, counts))))


@lru_cache(maxsize=4096)
def _gain(counts: Counts) -> Exact:
    parent = entropy(class_totals(counts))
    return parent - weighted([entropy(row) for row in counts], counts)


def grouped(labels: Sequence[int], *features: Sequence[int]) -> dict[tuple[int, ...], list[int]]:
    """For each combination of values that occurs, its counts of the labels 0 and 1."""
    groups: dict[tuple[int, ...], list[int]] = {}
    for values, label in zip(zip(*features, strict=True), labels, strict=True):
        groups.setdefault(values, [0, 0])[label] += 1
    return dict(sorted(groups.items()))
