"""ROC curves. A score at or above the threshold is predicted positive."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Self

from quizgen import Exact, Rational, require

from .confusion import require_binary, share
from .statistics import numerators

MOST_EXAMPLES = 5000


def area_under(points: Iterable[Sequence[Exact]]) -> Exact:
    """The area under the straight lines that join the points of a rising curve."""
    whole, unit = numerators([value for point in points for value in point])
    corners = sorted(zip(whole[::2], whole[1::2], strict=True))
    return Rational(sum((b[0] - a[0]) * (a[1] + b[1]) for a, b in pairwise(corners)), 2 * unit**2)


@dataclass(frozen=True)
class Roc:
    """The different scores from the highest down, and how many of each class have each.

    Lists of operating points are one longer: they start with flagging nothing.
    """

    scores: Sequence[Exact]
    positives_at: Sequence[int]
    negatives_at: Sequence[int]

    @classmethod
    def of_examples(cls, labels: Sequence[int], scores: Sequence[Exact]) -> Self:
        require(len(labels) == len(scores), "there must be one score for each label")
        require(len(labels) <= MOST_EXAMPLES, f"there can be at most {MOST_EXAMPLES} examples")
        require_binary(labels)
        found: dict[Exact, list[int]] = {}
        for score, label in zip(scores, labels, strict=True):
            found.setdefault(score, [0, 0])[label] += 1
        counts = found.values()
        return cls.of_counts(list(found), [n for _, n in counts], [n for n, _ in counts])

    @classmethod
    def of_counts(
        cls, scores: Sequence[Exact], positives: Sequence[int], negatives: Sequence[int]
    ) -> Self:
        require(
            len(scores) == len(positives) == len(negatives),
            "each score must have a count of positives and a count of negatives",
        )
        require(len(set(scores)) == len(scores), "each score must be listed once")
        require(all(n >= 0 for n in (*positives, *negatives)), "a count cannot be negative")
        require(any(positives) and any(negatives), "there must be examples of both classes")
        require(all(map(max, positives, negatives)), "each score must have at least one example")
        ranks, _ = numerators(scores)
        rows = sorted(zip(ranks, scores, positives, negatives, strict=True), reverse=True)
        _, *columns = map(list, zip(*rows, strict=True))
        return cls(*columns)

    @property
    def positives(self) -> int:
        return sum(self.positives_at)

    @property
    def negatives(self) -> int:
        return sum(self.negatives_at)

    @cached_property
    def counts(self) -> list[tuple[int, int]]:
        """FP and TP at each operating point."""
        fp, tp = (accumulate(at, initial=0) for at in (self.negatives_at, self.positives_at))
        return list(zip(fp, tp, strict=True))

    @cached_property
    def points(self) -> list[tuple[Rational, Rational]]:
        """FPR and TPR at each operating point."""
        negatives, positives = self.negatives, self.positives
        return [(Rational(fp, negatives), Rational(tp, positives)) for fp, tp in self.counts]

    @property
    def pairs(self) -> int:
        return self.positives * self.negatives

    @property
    def won(self) -> int:
        """Pairs of a positive and a negative in which the positive scores higher."""
        return sum(n * tp for n, (_, tp) in zip(self.negatives_at, self.counts, strict=False))

    @property
    def ties(self) -> list[tuple[int, int]]:
        """The numbers of positives and negatives at each score that both classes have."""
        return [at for at in zip(self.positives_at, self.negatives_at, strict=True) if all(at)]

    @property
    def tied(self) -> int:
        return sum(p * n for p, n in self.ties)

    @property
    def lost(self) -> int:
        return self.pairs - self.won - self.tied

    @property
    def negatives_above(self) -> list[int]:
        """For each positive, from the top score down, the negatives that score higher."""
        at = zip(self.positives_at, self.counts, strict=False)
        return [fp for positives, (fp, _) in at for _ in range(positives)]

    @property
    def area(self) -> Rational:
        return Rational(2 * self.won + self.tied, 2 * self.pairs)

    @cached_property
    def strips(self) -> list[tuple[Rational, Rational, Rational]]:
        """Width, left height and right height of each piece under the curve, level runs joined."""
        strips: list[tuple[Rational, Rational, Rational]] = []
        for (left, low), (right, high) in pairwise(self.points):
            if right > left:
                is_level = bool(strips) and strips[-1][1] == high
                strips.append((right - left + (strips.pop()[0] if is_level else 0), low, high))
        return strips

    def costs(self, of_all_misses: Exact, of_all_alarms: Exact) -> list[Exact]:
        """Each point's cost, given those of missing every positive and flagging every negative."""
        positives, negatives = self.positives, self.negatives
        (miss, alarm), unit = numerators([of_all_misses, of_all_alarms])
        bills = (
            miss * (positives - tp) * negatives + alarm * fp * positives for fp, tp in self.counts
        )
        return [Rational(bill, unit * positives * negatives) for bill in bills]

    def rise(self, start: int, end: int) -> tuple[Rational, Rational]:
        """The FPR and the TPR that are added between two operating points."""
        (fp, tp), (more_fp, more_tp) = self.counts[start], self.counts[end]
        return Rational(more_fp - fp, self.negatives), Rational(more_tp - tp, self.positives)

    def break_even(
        self, start: int, end: int, positives: Exact, of_all_alarms: Exact
    ) -> Rational | None:
        """The cost of one miss at which two operating points cost the same."""
        across, up = self.rise(start, end)
        return share(of_all_alarms * across, positives * up)

    def useful(self) -> list[int]:
        """The operating points that are the only cheapest for some positive costs."""
        counts = self.counts

        def is_dent(before: int, middle: int, after: int) -> bool:
            (x0, y0), (x1, y1), (x2, y2) = counts[before], counts[middle], counts[after]
            return (y1 - y0) * (x2 - x0) <= (y2 - y0) * (x1 - x0)

        hull: list[int] = []
        for index in range(len(counts)):
            while len(hull) > 1 and is_dent(hull[-2], hull[-1], index):
                hull.pop()
            hull.append(index)
        # An end is no use if its neighbour equals it on one rate and beats it on the other.
        start = int(counts[hull[1]][0] == 0)
        stop = len(hull) - int(counts[hull[-2]][1] == self.positives)
        return hull[start:stop]
