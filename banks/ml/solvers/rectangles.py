"""Closed axis-aligned rectangles as classifiers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, groupby, pairwise
from typing import NamedTuple, TypeAlias

from quizgen import Exact, require

from .statistics import plain

Point: TypeAlias = tuple[Exact, Exact]

_MOST_SEARCH_STEPS = 5000


class Rectangle(NamedTuple):
    left: Exact
    right: Exact
    bottom: Exact
    top: Exact

    def holds(self, point: Point) -> bool:
        return bool(self.left <= point[0] <= self.right and self.bottom <= point[1] <= self.top)

    def holds_strictly(self, point: Point) -> bool:
        return bool(self.left < point[0] < self.right and self.bottom < point[1] < self.top)

    def covers(self, other: "Rectangle") -> bool:
        return all(map(self.holds, other.corners()))

    def corners(self) -> list[Point]:
        return [(self.left, self.bottom), (self.right, self.top)]

    def inside(self, points: Iterable[Point]) -> list[Point]:
        left, right, bottom, top = self
        return [(x, y) for x, y in points if left <= x <= right and bottom <= y <= top]

    def outside(self, points: Iterable[Point]) -> list[Point]:
        return [point for point in points if not self.holds(point)]

    def grid_size(self) -> int:
        """How many whole-number points it holds, given whole-number edges."""
        return int((self.right - self.left + 1) * (self.top - self.bottom + 1))


class Conflict(NamedTuple):
    """A negative in the box of two positives: no rectangle gets all three right."""

    first: Point
    second: Point
    negative: Point


def plain_points(points: Iterable[Point]) -> list[Point]:
    return [(plain(x), plain(y)) for x, y in points]


def from_edges(edges: Iterable[Exact]) -> Rectangle:
    box = Rectangle(*map(plain, edges))
    require(
        box.left <= box.right and box.bottom <= box.top,
        "a rectangle is [left, right, bottom, top], with left ≤ right and bottom ≤ top",
    )
    return box


def tightest(positives: Sequence[Point]) -> Rectangle:
    require(positives, "there must be at least one positive example")
    xs, ys = zip(*positives, strict=True)
    return Rectangle(min(xs), max(xs), min(ys), max(ys))


def ways_to_exclude(specific: Rectangle, negative: Point) -> dict[str, int]:
    """The furthest whole-number place of each edge that can shut the negative out."""
    x, y = negative
    ways = {
        "left": (x < specific.left, x + 1),
        "right": (x > specific.right, x - 1),
        "bottom": (y < specific.bottom, y + 1),
        "top": (y > specific.top, y - 1),
    }
    return {edge: place for edge, (is_possible, place) in ways.items() if is_possible}


def general_sets(
    specific: Rectangle, negatives: Iterable[Point], domain: Rectangle
) -> Iterator[list[Rectangle]]:
    """G after each negative in turn, among rectangles with whole-number edges."""
    general = [domain]
    for negative in negatives:
        ways = ways_to_exclude(specific, negative).items()
        found = {box for box in general if not box.holds(negative)} | {
            box._replace(**{edge: place})
            for box in general
            if box.holds(negative)
            for edge, place in ways
        }
        general = sorted(a for a in found if not any(b != a and b.covers(a) for b in found))
        yield general


def union_strips(boxes: Sequence[Rectangle]) -> list[Rectangle]:
    """The grid points of boxes that all share a point, as disjoint upright strips."""
    cuts = sorted({box.left for box in boxes} | {box.right + 1 for box in boxes})

    def height(span: tuple[int, int]) -> tuple[int, int]:
        here = [box for box in boxes if box.left <= span[0] <= box.right]
        return min(box.bottom for box in here), max(box.top for box in here)

    runs = ((list(spans), ends) for ends, spans in groupby(pairwise(cuts), height))
    return [Rectangle(spans[0][0], spans[-1][1] - 1, *ends) for spans, ends in runs]


def fewest_errors(
    positives: Sequence[Point], negatives: Sequence[Point]
) -> dict[Exact, tuple[int, list[Rectangle]]]:
    """For each left edge, the least error count and the tight rectangles that reach it.

    Shrinking a rectangle on to its positives adds no error, so only tight ones are tried.
    """
    points, wanted = [*positives, *negatives], (1 << len(positives)) - 1

    def bands(axis: int) -> list[tuple[Exact, Exact, int, int, int]]:
        places = sorted({point[axis] for point in positives})
        at = [sum(1 << i for i, p in enumerate(positives) if p[axis] == v) for v in places]
        above = [sum(1 << i for i, p in enumerate(points) if p[axis] >= v) for v in places]
        below = [sum(1 << i for i, p in enumerate(points) if p[axis] <= v) for v in places]
        return [
            (places[low], places[high], above[low] & below[high], at[low], at[high])
            for low in range(len(places))
            for high in range(low, len(places))
        ]

    best: dict[Exact, tuple[int, list[Rectangle]]] = {}
    rows = bands(1)
    for left, right, column, on_left, on_right in bands(0):
        least, boxes = best.get(left, (len(points) + 1, []))
        for bottom, top, row, on_bottom, on_top in rows:
            if row & on_left and row & on_right and column & on_bottom and column & on_top:
                errors = (column & row ^ wanted).bit_count()
                if errors < least:
                    least, boxes = errors, []
                if errors == least:
                    boxes.append(Rectangle(left, right, bottom, top))
        best[left] = least, boxes
    return best


def disjoint_conflicts(
    positives: Sequence[Point], negatives: Sequence[Point], wanted: int
) -> list[Conflict] | None:
    """So many conflicts with no example in common, if a short search finds them.

    A negative inside S always lies in the box of some two positives.
    """
    # A place lies between two others when its offsets from them do not share a sign.
    choices = [
        [
            Conflict(a, b, (x, y))
            for a, b in combinations(positives, 2)
            if (a[0] - x) * (b[0] - x) <= 0 and (a[1] - y) * (b[1] - y) <= 0
        ]
        for x, y in tightest(positives).inside(negatives)
    ]
    steps = iter(range(_MOST_SEARCH_STEPS))

    def search(start: int, chosen: list[Conflict], used: set[Point]) -> list[Conflict] | None:
        if len(chosen) == wanted:
            return chosen
        if next(steps, None) is None:
            return None
        for index in range(start, len(choices) - (wanted - len(chosen)) + 1):
            for one in filter(used.isdisjoint, choices[index]):
                if found := search(index + 1, [*chosen, one], used | set(one)):
                    return found
        return None

    return search(0, [], set())
