"""Which labellings of some points a class of hypotheses can produce.

A labelling is a bit mask, in which bit i is set if point i is positive.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, pairwise
from typing import Literal, NamedTuple, TypeAlias

from quizgen import Exact

from .rectangles import tightest

Points: TypeAlias = Sequence[Sequence[Exact]]
Form: TypeAlias = Literal["above", "below", "between", "outside", "two", "corner", "box", "side"]
Finding: TypeAlias = Literal[
    "shatters", "all-but-one", "never", "finite", "fails", "search", "parameters"
]


class Hypothesis(NamedTuple):
    form: Form
    numbers: tuple[Exact, ...]


class Report(NamedTuple):
    """What was found about one of some nested classes, numbered from the smallest."""

    finding: Finding
    about: int
    size: int

    def floor(self) -> int | None:
        """The least VC dimension that this leaves its own class, if it sets one."""
        return {"shatters": self.size, "all-but-one": self.size - 1}.get(self.finding)

    def ceiling(self) -> int | None:
        return {"never": self.size - 1, "finite": self.size.bit_length() - 1}.get(self.finding)


def bounds(reports: Sequence[Report], level: int) -> tuple[int, int | None]:
    """Floors pass up to larger classes, and ceilings down to smaller ones."""
    floors = [report.floor() or 0 for report in reports if report.about <= level]
    ceilings = [report.ceiling() for report in reports if report.about >= level]
    return max(floors, default=0), min((c for c in ceilings if c is not None), default=None)


def members(mask: int) -> list[int]:
    return [index for index in range(mask.bit_length()) if mask >> index & 1]


def mask_of(labels: Sequence[object]) -> int:
    return sum(1 << index for index, label in enumerate(labels) if label)


def achievable(forms: Sequence[Form], points: Points) -> dict[int, Hypothesis]:
    """Every labelling that hypotheses of these forms produce, each with a simple witness."""
    found: dict[int, Hypothesis] = {}
    for form in forms:
        search = _sides if form == "side" else _boxes if form in ("corner", "box") else _on_a_line
        for mask, numbers in search(form, points):
            if mask not in found:
                found[mask] = Hypothesis(form, numbers)
    return found


def obstacle(found: dict[int, Hypothesis], labelling: int, size: int) -> list[int]:
    """The fewest points whose labels already put a labelling out of reach."""
    for count in range(1, size + 1):
        for chosen in combinations(range(size), count):
            among = sum(1 << index for index in chosen)
            if all((mask ^ labelling) & among for mask in found):
                return list(chosen)
    return []


def in_general_position(points: Points) -> bool:
    """No three points of the plane lie on a line."""
    return all(
        (b[0] - a[0]) * (c[1] - a[1]) != (b[1] - a[1]) * (c[0] - a[0])
        for a, b, c in combinations(points, 3)
    )


_Found: TypeAlias = Iterator[tuple[int, tuple[Exact, ...]]]


def _on_a_line(form: Form, points: Points) -> _Found:
    xs = [point[0] for point in points]
    places = [*sorted(xs), max(xs) + 1]
    above = {a: mask_of([x >= a for x in xs]) for a in places}
    below = {b: mask_of([x <= b for x in xs]) for b in places}
    # An interval round one point gets some width, short of the nearest other point.
    margin = Fraction(min(b - a for a, b in pairwise(places)), 2)
    spans = [
        (above[a] & below[b], (a, b) if a < b else (a - margin, b + margin))
        for a, b in combinations_with_replacement(places, 2)
    ]
    if form == "above":
        yield from ((above[a], (a,)) for a in places)
    elif form == "below":
        yield from ((below[b], (b,)) for b in places)
    elif form == "between":
        yield from spans
    elif form == "outside":
        yield from ((mask ^ above[places[0]], ends) for mask, ends in spans)
    else:
        yield from ((m | n, a + b) for (m, a), (n, b) in combinations(spans, 2) if a[1] < b[0])


def _boxes(form: Form, points: Points) -> _Found:
    pairs = [(x, y) for x, y in points]
    whole = tightest(pairs)
    # At most four points fix a bounding box. A point beyond them all gives the empty labelling.
    groups = [group for size in range(1, 5) for group in combinations(pairs, size)]
    for box in map(tightest, [*groups, [(whole.right + 1, whole.top + 1)]]):
        if form == "box":
            yield mask_of([box.holds(point) for point in pairs]), tuple(box)
        else:
            inside = [x >= box.left and y >= box.bottom for x, y in pairs]
            yield mask_of(inside), (box.left, box.bottom)


def _sides(_: Form, points: Points) -> _Found:
    # The shortest gap between two convex hulls joins two corners or is normal to an edge.
    gaps = [(b[0] - a[0], b[1] - a[1]) for a, b in combinations(points, 2)]
    exact = sorted([*gaps, *((-v, u) for u, v in gaps)], key=lambda w: abs(w[0]) + abs(w[1]))
    simple = [(1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (1, 2), (2, -1), (1, -2)]
    for u, v in dict.fromkeys(w for a, b in simple + exact for w in ((a, b), (-a, -b))):
        scores = sorted(((u * x + v * y, i) for i, (x, y) in enumerate(points)), reverse=True)
        yield 0, (u, v, scores[0][0] + 1)
        mask = 0
        for place, (score, index) in enumerate(scores, 1):
            mask |= 1 << index
            if place == len(scores) or scores[place][0] < score:
                yield mask, (u, v, score)
