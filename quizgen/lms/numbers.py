"""Numbers, as a format can ask them."""

import math
from decimal import Decimal

from msgspec.structs import replace

from quizgen.content.helpers import raised
from quizgen.content.tree import Inlines
from quizgen.lms.abilities import Abilities
from quizgen.lms.questions import NumberRange, Numeric
from quizgen.parts.posed import AskedNumber, Wrong
from quizgen.parts.solving.interval import Interval, around

# Where no exponent can be typed, a number beyond these would be mostly zeros to count.
_PLAIN_EXPONENTS = range(-3, 9)
_MOST_ZEROS = 6


def _range(digits: str, interval: Interval, feedback: Inlines = ()) -> NumberRange:
    low, high = interval.as_decimals()
    return NumberRange(Decimal(digits), low, high, feedback)


def numeric(cell: AskedNumber, wrong: tuple[Wrong, ...]) -> Numeric:
    mistakes: dict[str, NumberRange] = {}
    for mistake, value in zip(wrong, cell.wrong, strict=True):
        if (digits := str(value)) not in mistakes and not cell.interval.holds(value):
            mistakes[digits] = _range(digits, around(value, cell.is_rounded), mistake.explanation)
    return Numeric(_range(str(cell.answer), cell.interval), tuple(mistakes.values()))


def shift_needed(cell: AskedNumber, able: Abilities) -> int:
    """The power of ten that brings the accepted range within what the format can take."""
    answer, excess = cell.answer, -math.inf
    if able.most_decimals is not None:
        places = max(len(f"{end:f}".partition(".")[2]) for end in cell.interval.as_decimals())
        excess = places - able.most_decimals
    if not answer.figures:
        return int(excess + excess % 2) if excess > 0 else 0
    if excess <= 0 and (able.exponents or answer.exponent in _PLAIN_EXPONENTS):
        return 0
    # A multiple of three, as in a unit's prefix, gives less of the answer's size away.
    shift = max(-answer.exponent, excess) if excess > 0 else -answer.exponent
    return 3 * math.ceil(shift / 3)


def shifted(response: Numeric, shift: int) -> Numeric:
    def scaled(number: Decimal) -> Decimal:
        return number.scaleb(shift) if shift > 0 else number.scaleb(shift).normalize()

    def moved(one: NumberRange) -> NumberRange:
        value, low, high = (scaled(number) for number in (one.value, one.low, one.high))
        return NumberRange(value, low, high, one.feedback)

    mistakes = tuple(map(moved, response.mistakes))
    return replace(response, right=moved(response.right), mistakes=mistakes, label=(), unit=())


def shift_instruction(shift: int, has_unit: bool) -> str:
    if not 0 < shift <= _MOST_ZEROS:
        power = f"10{raised(-shift)}"
        return f"Then type it as a multiple of {power}: for 25 × {power}, type 25."
    if shift == 2 and not has_unit:
        return "Then type it in percent, with no % sign: for 0.0125, type 1.25."
    return f"Then multiply it by {10**shift:,} and type the result."
