"""The marks as a workbook, and as a CSV for a gradebook."""

import csv
from collections.abc import Mapping, Sequence
from fractions import Fraction
from io import BytesIO, StringIO
from typing import Any

from quizgen.marking.analysis import Place
from quizgen.marking.columns import CODE, ID, NAME, PartColumn, columns_for, part_index
from quizgen.marking.results import Outcome, Result, Status, figure, to_hundredths
from quizgen.marking.sheets import CellFault
from quizgen.marking.spreadsheet import add_table, workbook_in, write_text

_TOTALS = ("Total", "Out of", "Percent", "Status")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_Value = str | float | None


def gradebook_csv(results: Sequence[Result], student_ids: Mapping[str, str]) -> bytes:
    """A total that is not final is left empty, so that no gradebook takes it in.

    `student_ids` leads from an anonymous exam's candidate numbers back to the students.
    """
    file = StringIO()
    writer = csv.writer(file)
    writer.writerow([ID, NAME, *_TOTALS, *["Student ID"] * bool(student_ids)])
    for one in results:
        totals = map(figure, (one.total, one.out_of or None, one.percent))
        own = [_inert(student_ids.get(one.id, ""))] if student_ids else []
        writer.writerow([_inert(one.id), _inert(one.name), *totals, one.status, *own])
    return file.getvalue().encode("utf-8-sig")


def _inert(text: str) -> str:
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def marks_workbook(
    results: Sequence[Result], places: Sequence[Place], faults: Sequence[CellFault]
) -> bytes:
    columns = [c for c in columns_for(r.paper for r in results if r.paper) if not c.is_points]
    questions = [f"{p.label} points" if p.label[-1].isdigit() else p.title for p in places]
    file = BytesIO()
    with workbook_in(file) as book:
        headings = [ID, NAME, CODE, *_TOTALS, "So far", *questions]
        _add(book, "Marks", headings, [_totals(result, places) for result in results])
        rows = [[r.id, r.name, *(_part(r, column) for column in columns)] for r in results]
        _add(book, "Parts", [ID, NAME, *map(str, columns)], rows)
        to_check = [[fault.student, fault.address, fault.message] for fault in faults]
        _add(book, "To check", [ID, "Where", "What is wrong"], to_check).set_column(1, 2, 70)
    return file.getvalue()


def _add(book: Any, name: str, headings: Sequence[str], rows: Sequence[Sequence[_Value]]) -> Any:
    sheet = add_table(book, name, headings, frozen=2 if NAME in headings else 0)
    for place, heading in enumerate(headings):
        sheet.set_column(place, place, 26 if heading == NAME else max(len(heading) + 2, 14))
    sheet.ignore_errors({"number_stored_as_text": "A1:C1048576"})
    for number, row in enumerate(rows, 1):
        for place, value in enumerate(row):
            if isinstance(value, float):
                sheet.write_number(number, place, value)
            elif value:
                write_text(sheet, number, place, str(value))
    return sheet


def _number(points: Fraction | None) -> float | None:
    return None if points is None else to_hundredths(points)


def _totals(result: Result, places: Sequence[Place]) -> list[_Value]:
    by_slot: dict[str, _Value] = {}
    if result.paper and result.questions:
        for record, marked in zip(result.paper.questions, result.questions, strict=True):
            word = Outcome.UNMARKED if marked.out_of else Outcome.VOID
            by_slot[record.slot] = (
                _number(marked.points) if marked.is_marked and marked.out_of else word
            )
    return [
        result.id,
        result.name,
        result.paper.code if result.paper else None,
        *map(_number, (result.total, result.out_of or None, result.percent)),
        result.status,
        _number(result.so_far) if result.status is Status.INCOMPLETE else None,
        *(by_slot.get(place.slot) for place in places),
    ]


def _part(result: Result, column: PartColumn) -> _Value:
    if not result.questions:
        return result.status if result.status is Status.ABSENT else Outcome.UNMARKED
    parts = (
        result.questions[column.number - 1].parts if result.questions[column.number - 1 :] else ()
    )
    if part_index(column) >= len(parts):
        return None
    part = parts[part_index(column)]
    is_a_word = part.points is None or part.outcome is Outcome.UNANSWERED
    return part.outcome if is_a_word else _number(part.points)
