"""What the residuals of a least-squares line must satisfy, and what they reveal."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, TypeAlias

from quizgen import Exact, require

from .statistics import dot, plain, sum_of_squares

Pattern: TypeAlias = Literal["valley", "hump", "widening", "narrowing", "none"]


def completed(x: Sequence[Exact], known: Sequence[Exact | None]) -> list[Exact]:
    """The residuals with both gaps filled, so that e and xe each sum to zero."""
    gaps = [index for index, value in enumerate(known) if value is None]
    require(len(gaps) == 2, "exactly two residuals must be missing (null)")
    first, second = gaps
    require(x[first] != x[second], "the two missing residuals must be at different x")
    errors = [value or 0 for value in known]
    total, moment = sum(errors), dot(x, errors)
    errors[second] = (x[first] * total - moment) / (x[second] - x[first])
    errors[first] = -total - errors[second]
    return errors


def pattern(x: Sequence[Exact], errors: Sequence[Exact]) -> Pattern | None:
    """The shape of a least-squares line's residual plot, or None if it is open to dispute."""
    points = sorted(zip(map(plain, x), map(plain, errors), strict=True))
    squares = [error**2 for _, error in points]
    total, half = sum(squares), len(points) // 2
    if len(set(x)) < 5 or not total or 5 * max(squares) > 3 * total:
        return None
    bend = _bend([place for place, _ in points])
    lean = dot(bend, [error for _, error in points])
    # The share of the squared error that a term in x² would remove.
    share = Fraction(lean**2, sum_of_squares(bend) * total)
    if share >= Fraction(3, 4):
        return "valley" if lean > 0 else "hump"
    if share > Fraction(1, 6):
        return None
    left, right = sum(squares[:half]), sum(squares[-half:])
    if max(left, right) >= 6 * min(left, right):
        return "widening" if right > left else "narrowing"
    return "none" if 2 * max(left, right) <= 3 * min(left, right) else None


def _bend(x: Sequence[Exact]) -> list[Exact]:
    """A positive multiple of what is left of x² once its best line is taken away."""
    n, total = len(x), sum(x)
    line = [n * value - total for value in x]
    spread, skew = sum_of_squares(line), sum(value**3 for value in line)
    return [spread * (n * value**2 - spread) - n * skew * value for value in line]
