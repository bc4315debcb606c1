"""Accuracy when some test rows were also trained on."""

from collections.abc import Sequence

from quizgen import Exact, Rational, require

from .statistics import mismatches


def clean_accuracy(total: int, correct: int, leaked: int, leaked_correct: int) -> Rational:
    require(min(total, correct, leaked, leaked_correct) >= 0, "a count cannot be negative")
    require(leaked < total, "no clean rows are left unless leaked is below total")
    require(leaked_correct <= leaked, "leaked_correct cannot exceed leaked")
    require(leaked_correct <= correct, "leaked_correct cannot exceed correct")
    require(
        correct - leaked_correct <= total - leaked,
        "more clean rows would be right than there are clean rows",
    )
    return Rational(correct - leaked_correct, total - leaked)


def matching_rows(
    train: Sequence[Sequence[Exact]], test: Sequence[Sequence[Exact]], slack: int = 0
) -> dict[int, int]:
    """For each test row, the first training row that differs in at most `slack` features.

    Rows are counted from 1, and those with no match are left out.
    """
    require(train and test, "each set needs at least one row")
    widths = {len(row) for row in (*train, *test)}
    require(len(widths) == 1 and 0 not in widths, "every row must have the same features")
    found: dict[int, int] = {}
    for place, row in enumerate(test, 1):
        for other_place, other in enumerate(train, 1):
            if mismatches(row, other) <= slack:
                found[place] = other_place
                break
    return found


def leak_size(total: int, reported: Rational, clean: Rational, on_leaked: Rational) -> int:
    """How many rows at accuracy `on_leaked` lift the accuracy from `clean` to `reported`."""
    require(total > 0, "total must be positive")
    require(
        0 <= clean < reported < on_leaked <= 1,
        "the accuracies must lie from 0 to 1 and rise from clean to reported to on_leaked",
    )
    leaked = total * (reported - clean) / (on_leaked - clean)
    require(
        all(rows.is_integer for rows in (leaked, on_leaked * leaked, reported * total)),
        'these accuracies give no whole numbers of rows: give them exactly, as 0.6 or "5/9"',
    )
    return int(leaked)


def leaked_correct_range(total: int, correct: int, leaked: int) -> tuple[int, int]:
    """The fewest and the most leaked rows that can have been right."""
    require(0 <= correct <= total, "correct must lie from 0 to total")
    require(0 <= leaked < total, "leaked must be at least 0, and below total")
    return max(0, correct - (total - leaked)), min(leaked, correct)


def fewest_if_helped(total: int, correct: int, leaked: int) -> int:
    """The fewest leaked rows that were right, if they were no harder than the clean ones."""
    return -(-correct * leaked // total)
