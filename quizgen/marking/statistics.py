"""The statistics of a test. Each is None where the class is too small or too alike for it."""

from collections import Counter
from collections.abc import Sequence
from math import fsum, sqrt
from statistics import NormalDist, correlation, fmean

FEWEST_FOR_AVERAGES = 5
FEWEST_FOR_CORRELATIONS = 20
FEWEST_A_SIDE = 10

_NO_SPREAD = 1e-12


def _variance(values: Sequence[float]) -> float:
    mean = fmean(values)
    return fsum((value - mean) ** 2 for value in values) / (len(values) - 1)


def difficulty(proportions: Sequence[float]) -> float | None:
    """The mean proportion of a question's points that was earned, so a low one is hard."""
    return fmean(proportions) if len(proportions) >= FEWEST_FOR_AVERAGES else None


def discrimination(scores: Sequence[float], rest: Sequence[float]) -> float | None:
    """Pearson's correlation of a question with the rest of the paper."""
    if len(scores) < FEWEST_FOR_CORRELATIONS or min(map(_variance, (scores, rest))) < _NO_SPREAD:
        return None
    return correlation(scores, rest)


def reliability(questions: Sequence[Sequence[float]]) -> float | None:
    """Cronbach's alpha, from each question's scores with the students in one order."""
    count = len(questions)
    if count < 2 or len(questions[0]) < FEWEST_FOR_CORRELATIONS:
        return None
    spread = _variance([fsum(scores) for scores in zip(*questions, strict=True)])
    if spread < _NO_SPREAD:
        return None
    return count / (count - 1) * (1 - fsum(map(_variance, questions)) / spread)


def chance_of_so_low(scores: Sequence[float], others: Sequence[float]) -> float | None:
    """The one-sided p of the Mann–Whitney test, corrected for ties and continuity.

    A rank test, because scores on one question are few in kind and far from normal.
    """
    ours, theirs = len(scores), len(others)
    if min(ours, theirs) < FEWEST_A_SIDE:
        return None
    counts, ranks, below = Counter([*scores, *others]), {}, 0
    for value in sorted(counts):
        ranks[value] = below + (counts[value] + 1) / 2
        below += counts[value]
    if len(counts) == 1:
        return 1.0
    wins = fsum(ranks[value] for value in scores) - ours * (ours + 1) / 2
    ties = sum(count**3 - count for count in counts.values()) / (below * (below - 1))
    deviation = sqrt(ours * theirs * (below + 1 - ties) / 12)
    return NormalDist().cdf((wins - ours * theirs / 2 + 0.5) / deviation)
