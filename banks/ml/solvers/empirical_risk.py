"""The 0-1 risk, and the simplest classifiers to measure it on."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from quizgen import Exact, Rational, require

from .statistics import mismatches


def zero_one_risk(truth: Sequence[object], predicted: Sequence[object]) -> Rational:
    require(len(truth) > 0, "there must be at least one example")
    return Rational(mismatches(truth, predicted), len(truth))


def majority(labels: Sequence[str], among: str = "the training labels") -> str:
    (first, most), *others = Counter(labels).most_common()
    require(not others or others[0][1] < most, f"no class has a majority among {among}")
    return first


def lookup_table(inputs: Sequence[Exact], labels: Sequence[str]) -> dict[Exact, str]:
    """The commonest label of each input."""
    require(len(inputs) == len(labels), "every input needs exactly one label")
    groups = defaultdict(list)
    for value, label in zip(inputs, labels, strict=True):
        groups[value].append(label)
    return {value: majority(group, "the labels of one input") for value, group in groups.items()}


def errors_by_cut(scores: Sequence[Exact], is_low: Sequence[bool]) -> dict[int, int]:
    """The errors made by calling the k lowest scores low, for each k that a cut can give."""
    ranked = sorted(zip(scores, is_low, strict=True))
    errors = sum(is_low)
    found = {0: errors}
    for size, (score, low) in enumerate(ranked, 1):
        errors += -1 if low else 1
        # No cut can pass between equal scores.
        if size == len(ranked) or ranked[size][0] != score:
            found[size] = errors
    return found
