"""Sharing points out by weight."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product

# Finer shares are used only when there are too few half points to go round.
_UNITS = (Fraction(1, 2), Fraction(1, 4), Fraction(1, 20), Fraction(1, 100))
_MOST_WEIGHTS_TO_SEARCH = 6


@cache
def share(points: Fraction, weights: Sequence[int | Fraction]) -> tuple[Fraction, ...]:
    """Shares that add up to the points, each above zero and near its weight's due."""
    fitting = (unit for unit in _UNITS if points % unit == 0 and points >= unit * len(weights))
    unit = next(fitting, points / len(weights))
    total = int(points / unit)
    due = [total * Fraction(weight) / Fraction(sum(weights)) for weight in weights]
    return tuple(count * unit for count in _even_handed(total, due) or _nearest(total, due))


def _even_handed(total: int, due: list[Fraction]) -> list[int] | None:
    """The best sharing in which equal weights get the same and more never gets less."""
    levels = sorted(set(due))
    if len(levels) > _MOST_WEIGHTS_TO_SEARCH:
        return None
    near = (range(max(math.ceil(level - 1.5), 1), math.floor(level + 1.5) + 1) for level in levels)
    rising = (counts for counts in product(*near) if list(counts) == sorted(counts))
    sharings = ([counts[levels.index(owed)] for owed in due] for counts in rising)
    return min(
        (units for units in sharings if sum(units) == total),
        key=lambda units: sum((got - owed) ** 2 for got, owed in zip(units, due, strict=True)),
        default=None,
    )


def _nearest(total: int, due: list[Fraction]) -> list[int]:
    units = [1] * len(due)
    for _ in range(total - len(due)):
        # On a tie the later part gains, since it usually builds on the earlier.
        units[max(range(len(units)), key=lambda i: (due[i] - units[i], i))] += 1
    return units
