"""Minimising a loss: the median, and gradient descent on a squared error."""

from collections.abc import Sequence

from quizgen import Exact, require

from .statistics import dot, residuals


def median(values: Sequence[Exact]) -> Exact:
    """The one constant with the least total absolute error."""
    ordered = sorted(values)
    low, high = ordered[(len(ordered) - 1) // 2], ordered[len(ordered) // 2]
    require(low == high, "every constant between the two middle values has the same absolute loss")
    return low


def line_errors(x: Sequence[Exact], r: Sequence[Exact], weights: Sequence[Exact]) -> list[Exact]:
    """Observed minus predicted, for the weights (w₀, w₁)."""
    return residuals(r, [weights[0] + weights[1] * at for at in x])


def gradient(x: Sequence[Exact], errors: Sequence[Exact], scale: Exact) -> list[Exact]:
    """The derivatives by w₀ and w₁ of `scale` times the sum of a line's squared errors."""
    return [-2 * scale * sum(errors), -2 * scale * dot(errors, x)]


def step(weights: Sequence[Exact], slopes: Sequence[Exact], rate: Exact) -> list[Exact]:
    return [weight - rate * slope for weight, slope in zip(weights, slopes, strict=True)]


def course(factor: Exact) -> str:
    """How a distance behaves when each step multiplies it by `factor`, which is below 1."""
    if factor >= 0:
        return "steady" if factor else "at-once"
    return "zigzag" if factor > -1 else "cycle" if factor == -1 else "diverge"
