"""Sharing points out by weight."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

# Finer shares are used only when there are too few half points to go round.
_UNITS = (Fraction(1, 2), Fraction(1, 4), Fraction(1, 20), Fraction(1, 100))


@cache
def share(points: Fraction, weights: Sequence[int]) -> tuple[Fraction, ...]:
    """Shares that add up to the points, each above zero and as near its weight as can be."""
    fitting = (unit for unit in _UNITS if points % unit == 0 and points >= unit * len(weights))
    unit = next(fitting, points / len(weights))
    total = int(points / unit)
    due = [total * Fraction(weight) / Fraction(sum(weights)) for weight in weights]
    units = [1] * len(weights)
    for _ in range(total - len(weights)):
        # On a tie the later part gains, since it usually builds on the earlier.
        units[max(range(len(units)), key=lambda i: (due[i] - units[i], i))] += 1
    return tuple(count * unit for count in units)
