"""The students of a class list."""

from collections.abc import Callable, Sequence
from pathlib import Path

from quizgen.core.errors import QuizgenError
from quizgen.core.spreadsheets.table import TableFile, at_place, read_table
from quizgen.exams.class_lists.sheet import ids_in, students_in
from quizgen.exams.class_lists.student import Student, folded, tidy_id

_SHOWN = 3


def read_roster(
    path: Path,
    *,
    id_column: str | None = None,
    name_column: str | None = None,
    encoding: str | None = None,
    anonymous: bool = False,
    printed_column: str = "",
    note: Callable[[str], None] = lambda text: None,
) -> list[Student]:
    """The students in the file's order, with ids that differ even ignoring case.

    The columns are headings. `name_column` may be several joined by commas, or "" for no names.
    `printed_column` goes on the papers too. With `anonymous`, candidate numbers are the ids.
    `note` is called with anything that the user should check.
    """

    def students_of(table: TableFile) -> list[Student]:
        return _students(path, table.sheets, id_column, name_column, anonymous)

    table = read_table(path, encoding)
    if table.likely:
        return _in_any_encoding(path, table.likely, students_of, printed_column)
    students = students_of(table)
    accented = [text for text in _printed(students, printed_column) if not text.isascii()]
    if accented and not encoding and not table.encoding.startswith("utf"):
        note(
            f"{path} was read as {table.encoding}, which gives names such as "
            f"{', '.join(accented[:_SHOWN])}. If those are wrong, give --encoding, or save the "
            "file as CSV UTF-8 or as .xlsx."
        )
    return students


def _printed(students: list[Student], printed_column: str) -> list[str]:
    column = printed_column.strip().casefold()
    texts = [text for one in students for text in (one.name, one.id, one.own_id)]
    texts += (text for s in students for at, text in s.details.items() if at.casefold() == column)
    return texts


def _in_any_encoding(
    path: Path,
    likely: Sequence[str],
    students_of: Callable[[TableFile], list[Student]],
    printed_column: str,
) -> list[Student]:
    """The students, if nothing printed depends on the guess. Otherwise the user must choose."""
    readings: dict[str, list[str]] = {}
    errors = []
    for encoding in likely:
        try:
            students = students_of(read_table(path, encoding))
        except QuizgenError as error:
            errors.append(error)
            continue
        readings[encoding] = _printed(students, printed_column)
    if not readings:
        raise QuizgenError(f"{errors[0]} If the letters look wrong, give --encoding.")
    # The names that are read in the most ways tell the encodings apart best.
    ways = [len(set(texts)) for texts in zip(*readings.values(), strict=False)]
    first = next(iter(readings.values()))
    doubtful = [at for at, count in enumerate(ways) if count > 1 or not first[at].isascii()]
    if not doubtful:
        return students
    shown = sorted(doubtful, key=lambda at: -ways[at])[:_SHOWN]
    lines = (
        f"  --encoding {encoding:<14}{', '.join(texts[at] for at in shown)}\n"
        for encoding, texts in readings.items()
    )
    raise QuizgenError(
        f"{path} does not say which encoding it is in, and more than one is possible. "
        f"Add the option that shows the names correctly:\n{''.join(lines)}"
        "Or save the list as CSV UTF-8 or as .xlsx."
    )


def _students(
    path: Path,
    tables: dict[str, list[list[str]]],
    id_column: str | None,
    name_column: str | None,
    anonymous: bool,
) -> list[Student]:
    sheets = list(tables)
    if len(sheets) == 1:
        with at_place(path):
            return students_in(tables[sheets[0]], id_column, name_column, anonymous)
    ids = {sheet: ids_in(rows, id_column) for sheet, rows in tables.items()}
    chosen = next((sheet for sheet in sheets if ids[sheet]), sheets[0])
    with at_place(f"{path}, sheet '{chosen}'"):
        students = students_in(tables[chosen], id_column, name_column, anonymous)
    # Details count too, since another sheet may know the same students by their usernames.
    known = {folded(tidy_id(c)) for s in students for c in (s.id, *s.details.values())}
    for sheet in sheets:
        if sheet != chosen and (others := [i for i in ids[sheet] if folded(i) not in known]):
            raise QuizgenError(
                f"{path}: sheet '{sheet}' lists students who are not on sheet '{chosen}', such as "
                f"'{others[0]}'. Put the whole class on one sheet, and hide any other list."
            )
    return students
