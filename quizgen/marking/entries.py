"""What markers typed for one part: the student's reply, or points, and whether they agree."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from quizgen.core.errors import QuizgenError
from quizgen.marking.results import figure
from quizgen.marking.sheets import SheetCell
from quizgen.parts.keys import ReplyMark
from quizgen.parts.record import PartRecord, mark, read
from quizgen.parts.replies.numbers import UnreadableError, exact, tidy

_AMOUNT = r"([0-9]{1,4}(?:[.,][0-9]{0,15})?|[.,][0-9]{1,15})"
_POINTS = re.compile(rf"(?P<give>give:? ?)?{_AMOUNT} ?(?:pts?|points?|marks?)?\.?")
_THOUSANDS_POINT = re.compile(r"(?<![0-9.,])([1-9][0-9]{0,2})\.([0-9]{3})(?![0-9])")
# Points are shown to two decimals, so that is how closely a marker can be asked to agree.
_SLACK = Fraction(1, 200)


class CellError(QuizgenError):
    def __init__(self, cell: SheetCell, message: str) -> None:
        super().__init__(message)
        self.cell = cell


@dataclass(frozen=True, slots=True)
class Reply:
    cell: SheetCell
    readings: tuple[object, ...]
    """Empty if the student gave no answer."""
    mark: ReplyMark


@dataclass(frozen=True, slots=True)
class GivenPoints:
    cell: SheetCell
    amount: Fraction


def is_dash(cell: SheetCell) -> bool:
    return tidy(cell.text).strip("-_") in ("", "blank")


def fits(amount: Fraction, least: Fraction, most: Fraction) -> bool:
    return least - _SLACK <= amount <= most + _SLACK


def conflict(one: SheetCell, other: SheetCell) -> CellError:
    return CellError(other, f"{other} conflicts with {one} in {one.address}.")


def read_part(
    part: PartRecord, cells: Sequence[tuple[bool, SheetCell]]
) -> tuple[Reply | None, GivenPoints | None]:
    """The reply and points that stand. Each cell comes with whether its column is for points."""
    overriding = [(is_points, cell) for is_points, cell in cells if cell.overrides]
    if not overriding:
        return _settled(part, cells)
    reply, points = _settled(part, overriding)
    if reply is None:
        # Later parts still follow through from a reply whose points were overridden.
        with suppress(CellError):
            reply, _ = _settled(part, [one for one in cells if not one[1].overrides])
    return reply, points


def read_whole(cells: Sequence[SheetCell], most: Fraction) -> GivenPoints | None:
    """The points typed for a whole question."""
    counted = [cell for cell in cells if cell.overrides] or cells
    return _agreed_points([_points(cell, most) for cell in counted])


def _settled(
    part: PartRecord, cells: Sequence[tuple[bool, SheetCell]]
) -> tuple[Reply | None, GivenPoints | None]:
    entries = [_entry(part, cell, is_points) for is_points, cell in cells]
    replies = [entry for entry in entries if isinstance(entry, Reply)]
    for other in replies[1:]:
        first = replies[0]
        if other.readings != first.readings and not first.mark.credit == other.mark.credit == 1:
            raise conflict(first.cell, other.cell)
    points = _agreed_points([entry for entry in entries if isinstance(entry, GivenPoints)])
    return replies[0] if replies else None, points


def _agreed_points(given: Sequence[GivenPoints]) -> GivenPoints | None:
    for other in given[1:]:
        if other.amount != given[0].amount:
            raise conflict(given[0].cell, other.cell)
    return given[0] if given else None


def _entry(part: PartRecord, cell: SheetCell, is_points: bool) -> Reply | GivenPoints:
    if is_dash(cell) and (is_points or not _credit(part, cell.text)):  # "blank" may be the answer.
        return Reply(cell, (), ReplyMark(Fraction(0)))
    if is_points or part.is_by_hand:
        return _points(cell, exact(part.points))
    # No suffix could mark points: students answer 4p (a subshell, a price) and 3 points.
    found = _POINTS.fullmatch(tidy(cell.text))
    looks_like_points = found and found["give"]
    try:
        readings = read(part, cell.text)
        reply = Reply(cell, readings, part.mark(readings))
    except UnreadableError as error:
        if looks_like_points:
            return _points(cell, exact(part.points))
        advice = "To award points yourself, type, for example, 'give 2'."
        raise CellError(cell, f"cannot read {cell}: {error}. {advice}") from None
    if looks_like_points and reply.mark.doubt:
        return _points(cell, exact(part.points))
    if looks_like_points:
        raise CellError(cell, f"{cell} could be an answer or points. Spell points another way.")
    # Where a comma is the decimal mark, 3.400 is how 3400 is written.
    joined, count = _THOUSANDS_POINT.subn(r"\1\2", cell.text)
    if count and reply.mark.credit < _credit(part, joined):
        raise CellError(
            cell,
            f"{cell} is right if its point marks thousands. If so, leave the point out; "
            "if not, add a 0 at the end.",
        )
    return reply


def _credit(part: PartRecord, text: str) -> Fraction:
    try:
        return mark(part, text).credit
    except UnreadableError:
        return Fraction(0)


def _points(cell: SheetCell, most: Fraction) -> GivenPoints:
    if is_dash(cell):
        return GivenPoints(cell, Fraction(0))
    found = _POINTS.fullmatch(tidy(cell.text))
    amount = Fraction(found[2].replace(",", ".")) if found else None
    if amount is None or not fits(amount, Fraction(0), most):
        raise CellError(cell, f"cannot read {cell}: it needs points, from 0 to {figure(most)}.")
    return GivenPoints(cell, min(amount, most))
