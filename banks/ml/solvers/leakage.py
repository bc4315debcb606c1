"""Accuracy when some test rows were also trained on."""

from quizgen import Rational, require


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
