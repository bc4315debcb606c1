"""Errors that noise causes, and errors that no hypothesis can avoid."""

from collections.abc import Sequence
from itertools import pairwise

from quizgen import Exact, require

from .statistics import numerators

Point = tuple[Exact, Exact]


def sides(points: Sequence[Point], boundary: Sequence[Point]) -> list[int]:
    """1 for each point above the boundary, and 0 for each below.

    The boundary is made of straight pieces, with its corners listed from left to right.
    """
    # Scaling both axes alike moves no point across the boundary, and makes every number whole.
    whole, _ = numerators([value for point in (*points, *boundary) for value in point])
    scaled = list(zip(whole[::2], whole[1::2], strict=True))
    points, boundary = scaled[: len(points)], scaled[len(points) :]
    places = [x for x, _ in boundary]
    require(
        len(places) > 1 and all(a < b for a, b in pairwise(places)),
        "a boundary needs two or more corners, listed from left to right",
    )
    require(
        all(places[0] <= x <= places[-1] for x, _ in points),
        "each boundary must reach from the leftmost point to the rightmost",
    )
    found = []
    for x, y in points:
        (left, start), (right, end) = next(p for p in pairwise(boundary) if x <= p[1][0])
        side = (y - start) * (right - left) - (end - start) * (x - left)
        require(side != 0, "no point may lie on a boundary")
        found.append(1 if side > 0 else 0)
    return found


def unavoidable(positives: Sequence[int], negatives: Sequence[int]) -> list[int]:
    """The fewest errors in each group of cases that a hypothesis cannot tell apart."""
    return [min(pair) for pair in zip(positives, negatives, strict=True)]


def after_flips(share: Exact, flip: Exact) -> Exact:
    """The chance that a yes-or-no outcome is yes, once it has been flipped at this rate."""
    return share * (1 - flip) + (1 - share) * flip


def before_flips(measured: Exact, flip: Exact) -> Exact:
    """The inverse of `after_flips`."""
    return (measured - flip) / (1 - 2 * flip)
