"""The points at which a reply is compared with an answer."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from quizgen.parts.algebra.compare import agree
from quizgen.parts.algebra.grammar import read_expression
from quizgen.parts.algebra.values import Tree, values_at

POINTS = 20

_CANDIDATES = 1000
_POINTS_TO_RELATE = 4
# Most points lie near zero, where no term swamps the others. Every fifth looks further out.
_NEAR, _FAR = 3, 30
_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19)
MOST_VARIABLES = len(_PRIMES)


class Span(NamedTuple):
    """The values that one variable takes."""

    low: float | None = None
    high: float | None = None
    is_whole: bool = False


def points_for(tree: Tree, spans: Mapping[str, Span]) -> list[list[float]]:
    """The first points of a fixed sequence at which the expression has a steady value."""
    candidates = _candidates(tuple(spans.values()))
    steady = (list(point) for point in candidates if _is_steady(tree, list(spans), point))
    return list(islice(steady, POINTS))


def _is_steady(tree: Tree, variables: list[str], point: Sequence[float]) -> bool:
    """Whether another form of it would give the same value, with no overflow or lost digits."""
    nudged = [value if type(value) is int else value * (1 + 1e-13) for value in point]
    here, beside = values_at(tree, variables, [point, nudged], largest=1e100)
    return here is not None and beside is not None and abs(beside - here) <= 1e-9 * abs(here)


@lru_cache(maxsize=256)
def _candidates(spans: Sequence[Span]) -> list[tuple[float, ...]]:
    # Multiples of a prime's root fill an interval evenly, and never fall in step with another's.
    steps = ((n, _NEAR) if n % 5 else (n // 5, _FAR) for n in range(1, _CANDIDATES + 1))
    return [
        tuple(
            _placed(step * math.sqrt(prime) % 1, span, reach)
            for prime, span in zip(_PRIMES, spans, strict=False)
        )
        for step, reach in steps
    ]


def _placed(share: float, span: Span, reach: float) -> float:
    low, high, is_whole = span
    if is_whole:
        reach = 10
    if low is None:
        low = -reach if high is None else min(high, 0) - reach
    if high is None:
        high = max(low, 0) + reach
    if is_whole:
        return math.ceil(low) + int(share * (math.floor(high) - math.ceil(low) + 1))
    return float(f"{low + share * (high - low):.7g}")


class SamplePoints(Struct, frozen=True, gc=False):
    """Where a key compares a reply with its answer."""

    variables: list[str]
    points: list[list[int | float]]
    up_to_constant: bool

    def read(self, typed: str) -> Tree:
        return read_expression(typed, tuple(self.variables), self.up_to_constant)

    def is_equivalent(self, known: str, given: Tree) -> bool:
        return agree(self.read(known), given, self.variables, self.points, self.up_to_constant)

    def are_equivalent(self, known: str, other: str) -> bool:
        return self.is_equivalent(known, self.read(other))

    def simple_factor(self, one: str, other: str) -> float | None:
        """-1, 2 or 0.5, if the other expression is that many times the first."""
        where = self.variables, self.points[:_POINTS_TO_RELATE]
        pairs = list(
            zip(*(values_at(self.read(text), *where) for text in (one, other)), strict=True)
        )
        for factor in (-1, 2, 0.5):
            if all(
                a is not None and b is not None and math.isclose(factor * a, b) for a, b in pairs
            ):
                return factor
        return None
