"""Principal components. A point is a row, and every variance has the divisor n.

An eigenvalue need not have a closed form, so what is irrational is kept to 70 places.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache

import mpmath

from quizgen import Exact, Rational, require

from .statistics import centred, dot, mean, numerators, plain, root, sum_of_squares

Rows = Sequence[Sequence[Exact]]

_MOST_POINTS, _MOST_FEATURES = 500, 20
_SCALE = 10**70
_NOISE = Fraction(1, 10**50)
_SIMPLE = 10**20


def columns(points: Rows) -> list[list[Exact]]:
    require(2 <= len(points) <= _MOST_POINTS, f"there must be from 2 to {_MOST_POINTS} points")
    require(len(set(map(len, points))) == 1, "every point must have the same number of features")
    require(
        1 <= len(points[0]) <= _MOST_FEATURES,
        f"a point must have from 1 to {_MOST_FEATURES} features",
    )
    return [list(column) for column in zip(*points, strict=True)]


def centre(points: Rows) -> list[Exact]:
    return [mean(column) for column in columns(points)]


def deviations(points: Rows) -> list[list[Exact]]:
    return [list(row) for row in zip(*map(centred, columns(points)), strict=True)]


def mean_products(points: Rows) -> list[list[Exact]]:
    """The mean of each product of two features: the covariance, if the points are centred."""
    features = list(map(numerators, columns(points)))
    lower = [
        [Rational(dot(xs, ys), p * q * len(points)) for ys, q in features[: j + 1]]
        for j, (xs, p) in enumerate(features)
    ]
    places = range(len(features))
    return [[lower[max(j, k)][min(j, k)] for k in places] for j in places]


def spreads(matrix: Rows) -> list[Exact]:
    """Each feature's standard deviation."""
    return [root(row[j]) for j, row in enumerate(matrix)]


def rescaled(matrix: Rows, divisors: Sequence[Exact]) -> list[list[Exact]]:
    """The covariance matrix once each feature is divided by its divisor."""
    return [
        [cell and _settled(cell / (first * by)) for cell, by in zip(row, divisors, strict=True)]
        for row, first in zip(matrix, divisors, strict=True)
    ]


def scores(points: Rows, axis: Sequence[Exact]) -> list[Exact]:
    """To 50 places, which drops the axis's numerical error, so that a score of zero is zero."""
    weights = [w.p * _SCALE // w.q for w in axis]
    sums = (sum(x.p * w // x.q for x, w in zip(point, weights, strict=True)) for point in points)
    return [Rational((total + 10**20 // 2) // 10**20, _SCALE // 10**20) for total in sums]


def blocks(matrix: Rows) -> list[list[int]]:
    """The features, in groups that have no covariance with one another."""
    groups: list[list[int]] = []
    for j, row in enumerate(matrix):
        linked = [group for group in groups if any(row[k] for k in group)]
        groups = [group for group in groups if group not in linked]
        groups.append(sorted([j, *(k for group in linked for k in group)]))
    return sorted(groups)


class Spectrum:
    """A covariance matrix's eigenvalues, largest first, and its leading axis."""

    def __init__(self, matrix: Rows) -> None:
        self._size = len(matrix)
        self._blocks = [
            (block, _Block([[matrix[j][k] for k in block] for j in block]))
            for block in blocks(matrix)
        ]
        values = (value for _, block in self._blocks for value in block.values)
        self.values = sorted(values, key=plain, reverse=True)
        require(self.values[0], "the points are all the same, so there is no variance to share out")
        self._total = sum(row[j] for j, row in enumerate(matrix))

    @property
    def share(self) -> Exact:
        return self.values[0] / self._total

    @property
    def is_tied(self) -> bool:
        return len(self._leading) > 1

    @cached_property
    def axis(self) -> tuple[Exact, ...]:
        """The leading unit eigenvector, with its first non-zero component positive.

        In a tie, it is the one nearest to the axis of the earliest feature involved.
        """
        places = range(self._size)
        # Projecting a feature's axis on the leading eigenspace settles both the sign and any tie.
        first = next(j for j in places if any(j in v and abs(v[j]) > _NOISE for v in self._leading))
        way = [sum(v.get(first, 0) * v.get(k, 0) for v in self._leading) for k in places]
        length = Fraction(plain(root(Rational(sum_of_squares(way)))))
        return tuple(_settled(Rational(part / length)) for part in way)

    @cached_property
    def _leading(self) -> list[dict[int, Exact]]:
        return [
            dict(zip(features, map(plain, block.vector(index)), strict=True))
            for features, block in self._blocks
            for index, value in enumerate(block.values)
            if plain(self.values[0]) - plain(value) < _NOISE
        ]


class _Block:
    """Features that covary: solved by formula if there are two, and numerically if more."""

    def __init__(self, matrix: Rows) -> None:
        self._matrix = matrix
        if len(matrix) == 1:
            self.values = [matrix[0][0]]
        elif len(matrix) == 2:
            (a, b), (_, c) = matrix
            middle, reach = (a + c) / 2, root(sum_of_squares([(a - c) / 2, b]))
            self.values = [_settled(middle + reach), _settled(middle - reach)]
        else:
            with mpmath.workdps(110):
                cells = [[mpmath.mpf(cell.p) / cell.q for cell in row] for row in matrix]
                values, vectors = mpmath.eigsy(mpmath.matrix(cells))
                self.values = [_settled(Rational(int(v * _SCALE), _SCALE)) for v in values]
                self._vectors = [
                    [Rational(int(v * _SCALE), _SCALE) for v in row] for row in vectors.T.tolist()
                ]

    def vector(self, index: int) -> list[Exact]:
        if len(self._matrix) == 1:
            return [Rational(1)]
        if len(self._matrix) > 2:
            return self._vectors[index]
        a, b = self._matrix[0]
        rise = self.values[index] - a
        length = root(sum_of_squares([b, rise]))
        return [b / length, rise / length]


_spectrum = lru_cache(maxsize=256)(Spectrum)


def spectrum(matrix: Rows) -> Spectrum:
    return _spectrum(tuple(map(tuple, matrix)))


@lru_cache(maxsize=1024)
def _settled(value: Exact) -> Exact:
    """The simple fraction that the value misses only by numerical error, or else the value."""
    if value.q <= _SIMPLE:
        return value
    close = plain(value)
    simple = close.limit_denominator(_SIMPLE)
    return Rational(*simple.as_integer_ratio()) if abs(simple - close) < _NOISE else value


Split = tuple[tuple[int, ...], tuple[int, ...]]


def split_at_zero(values: Sequence[Exact], labels: Sequence[int]) -> Split:
    """The count of each class among the positive values, and among the rest."""
    sides = [(value.p > 0, label) for value, label in zip(values, labels, strict=True)]
    classes = sorted(set(labels))
    above, rest = (tuple(sides.count((side, c)) for c in classes) for side in (True, False))
    return above, rest
