"""Numbers, as a format can ask them."""

from dataclasses import replace
from decimal import Decimal

from quizgen.content.tree import Inlines
from quizgen.exact import Rounded, places_needed
from quizgen.lms.items import Numeric, Range
from quizgen.posing.interval import Interval, around
from quizgen.posing.posed import Cell, Wrong


def _range(value: Rounded, interval: Interval, feedback: Inlines = ()) -> Range:
    low, high = interval.as_decimals()
    return Range(Decimal(str(value)), low, high, feedback)


def numeric(cell: Cell, wrong: tuple[Wrong, ...]) -> Numeric:
    interval = cell.interval
    right = _range(cell.answer, interval)
    mistakes = {
        str(value): _range(value, around(value, cell.is_rounded), mistake.explanation)
        for mistake, value in reversed(list(zip(wrong, cell.wrong, strict=True)))
        if not interval.holds(value)
    }
    return Numeric(right, tuple(reversed(mistakes.values())))


def shift_needed(cell: Cell, most_decimals: int | None) -> int:
    """The even power of ten that brings the accepted range within so many decimals."""
    if most_decimals is None:
        return 0
    places = max(places_needed(end) or 0 for end in cell.interval.as_decimals())
    excess = max(places - most_decimals, 0)
    return excess + excess % 2


def shifted(response: Numeric, shift: int) -> Numeric:
    def moved(one: Range) -> Range:
        value, low, high = (number.scaleb(shift) for number in (one.value, one.low, one.high))
        return Range(value, low, high, one.feedback)

    mistakes = tuple(map(moved, response.mistakes))
    return replace(response, right=moved(response.right), mistakes=mistakes, label=(), unit=())


def shift_instruction(shift: int, has_unit: bool) -> str:
    if shift == 2 and not has_unit:
        return "Then type it in percent, with no % sign: for 0.0125, type 1.25."
    return f"Then multiply it by {10**shift:,} and type the result."
