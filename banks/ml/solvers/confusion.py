"""The four cells of a two-class confusion matrix, and the measures made from them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from quizgen import Exact, Rational, require


def share(part: Exact, whole: Exact) -> Rational | None:
    """The ratio, or None where it is undefined."""
    return Rational(part, whole) if whole else None


def harmonic_mean(first: Exact, second: Exact) -> Exact:
    return 2 * first * second / (first + second) if first and second else 0


def require_binary(labels: Sequence[int]) -> None:
    require(set(labels) <= {0, 1}, "every label must be 0 or 1")


@dataclass(frozen=True)
class Cells:
    """Counts, or expected counts. A measure that would divide by zero is refused."""

    tp: Exact
    fp: Exact
    fn: Exact
    tn: Exact

    def __post_init__(self) -> None:
        require(min(self.listed) >= 0, "a count cannot be negative")
        require(any(self.listed), "there must be at least one example")

    @classmethod
    def counted(cls, truth: Sequence[int], predicted: Sequence[int]) -> Self:
        require(len(truth) == len(predicted), "there must be one prediction for each label")
        require_binary([*truth, *predicted])
        pairs = Counter(zip(truth, predicted, strict=True))
        return cls(pairs[1, 1], pairs[0, 1], pairs[1, 0], pairs[0, 0])

    @classmethod
    def rebuilt(cls, total: int, accuracy: Exact, precision: Exact, recall: Exact) -> Self:
        """The only counts that give these measures."""
        require(total > 0, "total must be positive")
        require(
            all(0 < measure <= 1 for measure in (accuracy, precision, recall)),
            "accuracy, precision and recall must be above 0 and at most 1",
        )
        fp_each, fn_each = 1 / precision - 1, 1 / recall - 1
        require(fp_each + fn_each, "perfect precision and recall do not fix the counts")
        tp = total * (1 - accuracy) / (fp_each + fn_each)
        counts = [tp, tp * fp_each, tp * fn_each, total * accuracy - tp]
        require(
            tp > 0 and all(cell >= 0 and cell.is_integer for cell in counts),
            "no whole counts give exactly this accuracy, precision and recall",
        )
        return cls(*map(int, counts))

    @property
    def listed(self) -> list[Exact]:
        return [self.tp, self.fp, self.fn, self.tn]

    @property
    def positives(self) -> Exact:
        return self.tp + self.fn

    @property
    def negatives(self) -> Exact:
        return self.fp + self.tn

    @property
    def flagged(self) -> Exact:
        return self.tp + self.fp

    @property
    def total(self) -> Exact:
        return self.positives + self.negatives

    @property
    def accuracy(self) -> Rational:
        return Rational(self.tp + self.tn, self.total)

    @property
    def precision(self) -> Rational:
        require(self.flagged, "precision is undefined when nothing is predicted positive")
        return Rational(self.tp, self.flagged)

    @property
    def recall(self) -> Rational:
        require(self.positives, "recall is undefined when there are no positive examples")
        return Rational(self.tp, self.positives)

    @property
    def fpr(self) -> Rational:
        require(self.negatives, "the false positive rate is undefined with no negative examples")
        return Rational(self.fp, self.negatives)

    @property
    def f1(self) -> Rational:
        require(self.tp + self.fp + self.fn, "F1 is undefined when TP, FP and FN are all zero")
        return Rational(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    def majority_baseline(self) -> "Cells":
        """What comes of always predicting the larger class, or the negative one in a tie."""
        if self.positives > self.negatives:
            return Cells(self.positives, self.negatives, 0, 0)
        return Cells(0, 0, self.positives, self.negatives)

    def at_prevalence(self, prevalence: Exact, total: int) -> "Cells":
        """The expected counts when the classes' shares change and the rates within them do not."""
        require(0 < prevalence < 1, "prevalence must lie strictly between 0 and 1")
        positives, negatives = total * prevalence, total * (1 - prevalence)
        tp, fp = positives * self.recall, negatives * self.fpr
        return Cells(tp, fp, positives - tp, negatives - fp)
