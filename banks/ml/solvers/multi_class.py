"""K classes as K two-class problems. A matrix has a row for each true class."""

from collections.abc import Sequence

from quizgen import Exact, Rational, require

from .confusion import Cells, harmonic_mean
from .statistics import dot, mean

Matrix = Sequence[Sequence[int]]
MOST_CLASSES = 40


def require_classes(classes: int, focus: int = 1) -> None:
    require(2 <= classes <= MOST_CLASSES, f"there must be from 2 to {MOST_CLASSES} classes")
    require(1 <= focus <= classes, f"focus must be a class number from 1 to {classes}")


def one_hot(labels: Sequence[int], classes: int) -> list[list[int]]:
    """Classes are numbered from 1."""
    require_classes(classes)
    require(labels, "there must be at least one example")
    require(
        all(1 <= label <= classes for label in labels),
        f"every label must be a class number from 1 to {classes}",
    )
    return [[int(label == i) for i in range(1, classes + 1)] for label in labels]


def columns_of(rows: Sequence[Sequence[Exact]], labels: Sequence[int], name: str) -> int:
    """The number of classes in a table that has a row for each label and a column a class."""
    require(len(rows) == len(labels), f"{name} must have one row for each label")
    require(rows, "there must be at least one example")
    require(len(set(map(len, rows))) == 1, f"every row of {name} must be equally long")
    return len(rows[0])


def against_rest(matrix: Matrix) -> list[Cells]:
    """Each class's cells when it is positive and all the others are negative."""
    require_classes(len(matrix))
    require(all(len(row) == len(matrix) for row in matrix), "the matrix must be square")
    require(min(map(min, matrix)) >= 0, "a count cannot be negative")
    total = sum(map(sum, matrix))
    cells = []
    for i, (row, column) in enumerate(zip(matrix, zip(*matrix, strict=True), strict=True)):
        tp, fp, fn = row[i], sum(column) - row[i], sum(row) - row[i]
        cells.append(Cells(tp, fp, fn, total - tp - fp - fn))
    return cells


def f1_scores(classes: Sequence[Cells]) -> list[Rational]:
    for number, one in enumerate(classes, 1):
        require(
            one.positives or one.flagged,
            f"class {number} never occurs and is never predicted, so its F1 is undefined",
        )
    return [one.f1 for one in classes]


def pooled(classes: Sequence[Cells]) -> Cells:
    return Cells(*map(sum, zip(*(one.listed for one in classes), strict=True)))


def weighted_mean(values: Sequence[Exact], weights: Sequence[int]) -> Exact:
    return dot(values, weights) / sum(weights)


def f1_of_means(classes: Sequence[Cells]) -> Rational | None:
    """The harmonic mean of mean precision and mean recall, which is not macro F1."""
    if not all(one.flagged and one.positives for one in classes):
        return None
    precision = mean([one.precision for one in classes])
    recall = mean([one.recall for one in classes])
    return harmonic_mean(precision, recall)
