"""Whether two accuracies differ by more than sampling noise."""

from quizgen import Exact, Rational, require

from .statistics import is_share, plain, root, sum_of_squares

CUTOFF = 2
"""A change is real when it is larger than this many standard errors."""


def variance(accuracy: Exact, cases: int) -> Exact:
    """The squared standard error of an accuracy."""
    require(is_share(accuracy), "an accuracy must be a number from 0 to 1")
    require(cases > 0, "a test needs at least one case")
    right, out_of = accuracy.numerator, accuracy.denominator
    return Rational(right * (out_of - right), out_of * out_of * cases)


def direction(change: Exact, spread: Exact) -> int:
    """1 for a real rise, -1 for a real fall, and 0 for a change within the noise.

    `spread` is the variance of the change.
    """
    change, spread = plain(change), plain(spread)
    if change**2 <= CUTOFF**2 * spread:
        return 0
    return 1 if change > 0 else -1


def change_variance(before: Exact, after: Exact, cases: int, later_cases: int) -> Exact:
    """The squared standard error of the change between two independent accuracies."""
    return variance(before, cases) + variance(after, later_cases)


def standard_errors(before: Exact, after: Exact, cases: int, later_cases: int) -> Exact | None:
    """The change in units of its standard error, if that error is not zero."""
    spread = change_variance(before, after, cases, later_cases)
    return (after - before) / root(spread) if spread else None


def is_real_rise(before: Exact, after: Exact, cases: int, later_cases: int) -> bool:
    return direction(after - before, change_variance(before, after, cases, later_cases)) == 1


def break_even_cases(before: Exact, after: Exact) -> Exact:
    """The test size at which the change lies exactly on the cutoff."""
    require(before != after, "no test is large enough to show a change of zero")
    return CUTOFF**2 * change_variance(before, after, 1, 1) / sum_of_squares([after - before])
