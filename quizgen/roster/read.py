"""The students of a class list."""

from collections.abc import Callable
from pathlib import Path

from quizgen.errors import QuizgenError
from quizgen.roster.sheet import ids_in, students_in
from quizgen.roster.student import Student
from quizgen.roster.table import at_place, read_table
from quizgen.roster.values import folded, tidy_id


def read_roster(
    path: Path,
    *,
    id_column: str | None = None,
    name_column: str | None = None,
    note: Callable[[str], None] = lambda text: None,
) -> list[Student]:
    """The students in the file's order, with ids that differ even ignoring case.

    The options are headings. `name_column` may be several joined by commas, or "" for no names.
    `note` hears what the reader should check.
    """
    table = read_table(path)
    students = _students(path, table.sheets, id_column, name_column)
    accented = [student.name for student in students if not student.name.isascii()]
    if accented and not table.encoding.lower().startswith("utf"):
        note(
            f"{path} was read as {table.encoding}, which gives names such as "
            f"{', '.join(accented[:3])}. If those are wrong, save it as CSV UTF-8 or as .xlsx."
        )
    return students


def _students(
    path: Path, tables: dict[str, list[list[str]]], id_column: str | None, name_column: str | None
) -> list[Student]:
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
