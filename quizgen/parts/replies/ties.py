"""Ties in a manifest of release 0.1.0, whose ranges hold only the rounding away from zero."""

from decimal import Decimal
from typing import Any


def with_ties(answer: Any, accept: Any) -> Any:
    """A number's range, or a table's rows of them, with the other rounding of each tie."""
    if isinstance(answer, list):
        return list(map(with_ties, answer, accept))
    if accept is None or answer not in accept or accept[0] == accept[1]:
        return accept
    value, low, high = (Decimal(repr(number)).normalize() for number in (answer, *accept))
    _, digits, exponent = value.as_tuple()
    half = Decimal(5).scaleb(int(exponent))
    # An answer that is at a bound, such as a probability of 1, ends its range too.
    if digits[-1] != 5 or high - low < 2 * half:
        return accept
    return [float(low - half), accept[1]] if value == low else [accept[0], float(high + half)]
