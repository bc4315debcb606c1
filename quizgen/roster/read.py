"""The students of a class list."""

from pathlib import Path

from quizgen.errors import QuizgenError
from quizgen.roster.sheet import folded, ids_in, students_in
from quizgen.roster.student import Student
from quizgen.roster.table import at_place, read_sheets
from quizgen.roster.values import tidy_id


def read_roster(
    path: Path, *, id_column: str | None = None, name_column: str | None = None
) -> list[Student]:
    """The students in the file's order, with ids that differ even ignoring case.

    The options are headings. `name_column` may be several joined by commas, or "" for no names.
    """
    tables = read_sheets(path)
    sheets = list(tables)
    if len(sheets) == 1:
        with at_place(path):
            return students_in(tables[sheets[0]], id_column, name_column)
    ids = {sheet: ids_in(rows, id_column) for sheet, rows in tables.items()}
    chosen = next((sheet for sheet in sheets if ids[sheet]), sheets[0])
    with at_place(f"{path}, sheet '{chosen}'"):
        students = students_in(tables[chosen], id_column, name_column)
    # Details count too, since another sheet may know the same students by their usernames.
    known = {folded(tidy_id(c)) for s in students for c in (s.id, *s.details.values())}
    for sheet in sheets:
        if sheet != chosen and (others := [i for i in ids[sheet] if folded(i) not in known]):
            raise QuizgenError(
                f"{path}: sheet '{sheet}' lists students who are not on sheet '{chosen}', such as "
                f"'{others[0]}'. Put the whole class on one sheet, and hide any other list."
            )
    return students
