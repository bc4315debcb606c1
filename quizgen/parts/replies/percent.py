"""Whether `85%` means 85 or 0.85. Mirrored by practice/replies.js.

The unit says so or, with none, the size of the key: a share is at most 1, so a larger key is in
percent. A reply that only the other scale would make right is reported. The prompt's words never
give or take a mark: they can only put a reply in doubt.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

from quizgen.parts.record import PartRecord
from quizgen.parts.replies.numbers import PERCENT, Number, UnreadableError, is_inside, tidy

Ranges: TypeAlias = Sequence[Sequence[int | float]]

# "40% of them", "not as a percentage" and "percentile" ask for no percentage.
_NOT_ASKING = re.compile(
    rf"(?:[0-9][ $\\,]*|\b(?:not|nicht|pas|no|non|não) [^.?!]{{0,20}})(?:{PERCENT})|percentil"
)


def in_scale_of_key(
    part: PartRecord, numbers: Sequence[Number], accepted: Sequence[Ranges]
) -> list[tuple[Fraction, ...]]:
    """Each number's readings. `accepted` has, for each, the ranges in which it would be right."""
    marked = [pair for pair in zip(numbers, accepted, strict=True) if pair[0].is_percent]
    if not marked:
        return [number.values for number in numbers]
    if part.unit and re.search(PERCENT, tidy(part.unit)):
        return [number.scaled(in_percent=True) for number in numbers]
    is_large = any(low > 1 or high < -1 for _, ranges in marked for low, high in ranges)
    is_named = bool(re.search(PERCENT, _NOT_ASKING.sub("", tidy(part.prompt))))
    in_percent = is_large and not part.unit
    for number, ranges in marked:
        is_right = _is_right(number.scaled(in_percent), ranges)
        would_be = _is_right(number.scaled(not in_percent), ranges)
        if is_right != would_be and (would_be or (is_named and not in_percent)):
            raise UnreadableError(
                "its % sign can be read in two ways that earn different marks: leave it out, and "
                "write 50% as 50 if a percentage is asked for, or else as 0.5"
            )
    return [number.scaled(in_percent) for number in numbers]


def _is_right(values: Sequence[Fraction], ranges: Ranges) -> bool:
    return any(is_inside(value, ends) for value in values for ends in ranges)
