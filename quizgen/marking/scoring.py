"""Marking one student's script against the paper that they sat."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from quizgen.core.errors import QuizgenError
from quizgen.exams.manifest.model import QuestionRecord
from quizgen.marking.columns import PartColumn, part_index
from quizgen.marking.entries import (
    CellError,
    GivenPoints,
    Reply,
    conflict,
    fits,
    is_dash,
    read_part,
    read_whole,
)
from quizgen.marking.evidence import Evidence, evidence
from quizgen.marking.following import Follower, FollowThrough, answered_in
from quizgen.marking.results import Outcome, PartResult, QuestionResult, figure
from quizgen.marking.rulings import Rulings
from quizgen.marking.scripts import Script
from quizgen.marking.sheets import CellFault, SheetCell
from quizgen.parts.record import PartRecord
from quizgen.parts.replies.numbers import exact

_Cells = Sequence[tuple[PartColumn, SheetCell]]
_NOTHING = Fraction(0)


@dataclass(frozen=True)
class Scored:
    questions: tuple[QuestionResult, ...]
    faults: tuple[CellFault, ...]
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True)
class _Typed:
    """What was typed for one question, by the names of its parts."""

    question: QuestionRecord
    cells: _Cells
    ruled: Mapping[str, Outcome | None]
    replies: dict[str, Reply] = field(default_factory=dict)
    points: dict[str, GivenPoints | None] = field(default_factory=dict)
    errors: list[CellError] = field(default_factory=list)


def score(script: Script, rulings: Rulings, follower: Follower | None) -> Scored:
    """With no `follower`, nothing is followed through."""
    if script.paper is None or script.is_absent:
        return Scored((), tuple(script.faults))
    by_number: dict[int, list[tuple[PartColumn, SheetCell]]] = defaultdict(list)
    errors: list[CellError] = []
    questions = script.paper.questions
    for column, cell in script.cells:
        if misfit := _misfit(column, questions):
            errors += [] if is_dash(cell) else [CellError(cell, f"{cell} is typed, but {misfit}.")]
        else:
            by_number[column.number].append((column, cell))
    typed = [_read(one, by_number[number], rulings) for number, one in enumerate(questions, 1)]
    answered = [pair for one in typed for pair in answered_in(one.question.parts, one.replies)]
    results = tuple(
        _question(one, FollowThrough(follower, one.question, one.replies, answered))
        for one in typed
    )
    errors += (error for one in typed for error in one.errors)
    faults = (CellFault(error.cell.address, script.id, str(error)) for error in errors)
    found = (one for pair in zip(typed, results, strict=True) for one in _evidence(*pair))
    return Scored(results, (*script.faults, *faults), tuple(found))


def _evidence(typed: _Typed, result: QuestionResult) -> Iterator[Evidence]:
    """An answer that follows through says nothing, since it may do so on any paper."""
    columns = {cell: column for column, cell in typed.cells}
    for part, found in zip(typed.question.parts, result.parts, strict=True):
        if found.outcome in (Outcome.RIGHT, Outcome.PARTLY_RIGHT, Outcome.WRONG):
            reply = typed.replies[part.name]
            yield evidence(columns[reply.cell], typed.question, part, reply)


def _misfit(column: PartColumn, questions: Sequence[QuestionRecord]) -> str | None:
    count = len(questions[column.number - 1].parts) if column.number <= len(questions) else 0
    if part_index(column) >= count:
        return f"this paper has no {column._replace(is_points=False)}"
    if count > 1 and not column.letter and not column.is_points:
        return f"{column} has parts: head the column '{column}a' or '{column} points'"
    return None


def _is_whole(column: PartColumn) -> bool:
    return column.is_points and not column.letter


def _read(question: QuestionRecord, cells: _Cells, rulings: Rulings) -> _Typed:
    ruled = {p.name: rulings.get((question.slot, question.problem, p.name)) for p in question.parts}
    typed = _Typed(question, cells, ruled)
    by_index: dict[int, list[tuple[bool, SheetCell]]] = defaultdict(list)
    for column, cell in cells:
        if not _is_whole(column):
            by_index[part_index(column)].append((column.is_points, cell))
    for index, part in enumerate(question.parts):
        try:
            reply, typed.points[part.name] = read_part(part, by_index[index])
            typed.replies.update({part.name: reply} if reply else {})
        except CellError as error:
            typed.errors.extend([] if ruled[part.name] else [error])
    return typed


def _question(typed: _Typed, following: FollowThrough) -> QuestionResult:
    question, cells, ruled, found = typed.question, typed.cells, typed.ruled, typed.errors
    parts = tuple(_parts(typed, following))
    out_of = sum((part.out_of for part in parts), _NOTHING)
    so_far = sum((part.points for part in parts if part.points), _NOTHING)
    result = QuestionResult(parts, so_far, out_of, all(_is_settled(part) for part in parts))
    whole_cells = [cell for column, cell in cells if _is_whole(column)]
    try:
        if not all(ruled.values()) and (whole := read_whole(whole_cells, exact(question.points))):
            if whole.cell.overrides:
                found.clear()
            elif any(ruled.values()) or any(cell.overrides for _, cell in cells):
                raise CellError(
                    whole.cell,
                    "one part has been voided or overridden, so points for the whole question no "
                    "longer apply. Mark its parts, or override the whole.",
                )
            result = _as_a_whole(result, whole)
    except CellError as error:
        found.append(error)
    found += _doubts(typed, result)
    return replace(result, is_marked=False) if found else result


def _doubts(typed: _Typed, result: QuestionResult) -> Iterator[CellError]:
    """Each answer that the key cannot mark, and for which nobody has given points yet."""
    for part, found in zip(typed.question.parts, result.parts, strict=True):
        reply = typed.replies.get(part.name)
        if reply and reply.mark.doubt and not _is_settled(found):
            yield CellError(
                reply.cell,
                f"{reply.cell} needs a marker: {reply.mark.doubt}. In its place, type the points "
                f"that it earns, from 'give 0' to 'give {figure(found.out_of)}'.",
            )


def _is_settled(part: PartResult) -> bool:
    return part.outcome is not Outcome.UNMARKED


def _parts(typed: _Typed, following: FollowThrough) -> Iterator[PartResult]:
    for part in typed.question.parts:
        try:
            entries = typed.replies.get(part.name), typed.points.get(part.name)
            yield _part(part, *entries, typed.ruled[part.name], following)
        except CellError as error:
            typed.errors.append(error)
            yield PartResult(Outcome.UNMARKED, None, exact(part.points))


def _part(
    part: PartRecord,
    reply: Reply | None,
    points: GivenPoints | None,
    ruling: Outcome | None,
    following: FollowThrough,
) -> PartResult:
    worth = exact(part.points)
    typed = reply.cell.text if reply and reply.readings else ""
    if ruling is Outcome.VOID:
        return PartResult(ruling, None, _NOTHING, typed)
    if ruling:
        return PartResult(ruling, worth, worth, typed)
    if points and points.cell.overrides:
        return PartResult(Outcome.OVERRIDDEN, points.amount, worth, typed)
    if reply is None:
        outcome = Outcome.BY_HAND if points else Outcome.UNMARKED
        return PartResult(outcome, points.amount if points else None, worth)
    try:
        credit = following.credit(part)
    except QuizgenError as error:
        raise CellError(reply.cell, f"{reply.cell}: {str(error).removesuffix('.')}.") from None
    if reply.mark.doubt and not credit:
        if points:
            return PartResult(Outcome.BY_HAND, points.amount, worth, typed)
        return PartResult(Outcome.UNMARKED, None, worth, typed)
    earned = credit * worth
    if points and not fits(points.amount, earned, earned):
        raise conflict(reply.cell, points.cell)
    if credit > reply.mark.credit:
        return PartResult(Outcome.FOLLOWED, earned, worth, typed)
    if not reply.readings:
        return PartResult(Outcome.UNANSWERED, earned, worth)
    outcome = Outcome.RIGHT if credit == 1 else Outcome.PARTLY_RIGHT if credit else Outcome.WRONG
    return PartResult(outcome, earned, worth, typed, reply.mark.mistake)


def _as_a_whole(by_parts: QuestionResult, whole: GivenPoints) -> QuestionResult:
    """The question at the points typed for it, which its marked parts must leave possible."""
    unmarked = (part.out_of for part in by_parts.parts if not _is_settled(part))
    least, most = by_parts.so_far, sum(unmarked, by_parts.so_far)
    if whole.cell.overrides:
        least, most = _NOTHING, by_parts.out_of
    if not fits(whole.amount, least, most):
        span = " to ".join(dict.fromkeys(map(figure, (least, most))))
        raise CellError(whole.cell, f"{whole.cell} conflicts with its parts, which give {span}.")
    parts = tuple(
        replace(part, outcome=Outcome.WITH_QUESTION, points=None)
        if not _is_settled(part) or (whole.cell.overrides and part.out_of)
        else part
        for part in by_parts.parts
    )
    return QuestionResult(parts, whole.amount, by_parts.out_of, is_marked=True)
