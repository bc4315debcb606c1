"""The students in one table of cells."""

from collections import defaultdict

from quizgen.core.errors import QuizgenError, listed
from quizgen.core.letters import letter
from quizgen.core.limits import COPIES
from quizgen.core.spreadsheets.cells import address
from quizgen.core.spreadsheets.table import padded
from quizgen.exams.class_lists import headings, other_rows
from quizgen.exams.class_lists.columns import (
    Column,
    candidate_columns,
    columns_under,
    find_anonymous_ids,
    find_id,
    find_name,
    heading_row,
)
from quizgen.exams.class_lists.student import (
    Student,
    check_id,
    check_name,
    folded,
    tidy_id,
    tidy_name,
)

_LISTED = 10


def students_in(
    lines: list[list[str]], id_column: str | None, name_column: str | None, anonymous: bool
) -> list[Student]:
    used = sum(map(any, lines))
    if not used:
        raise QuizgenError("the list is empty.")
    if used > 2 * COPIES:  # Notes and totals are not counted exactly until later.
        raise QuizgenError(f"the list is over the limit of {COPIES:,} students.")
    rows = padded(lines)
    if not id_column and (bare := _bare_ids(rows)):
        return _checked(bare)
    top = heading_row(rows, id_column, name_column)
    body = _body(rows, top)
    columns = columns_under(rows[top], list(body.values()))
    if not body and any(column.meaning in headings.ANY_ID for column in columns):
        raise QuizgenError(f"there are no students below the headings in row {top + 1}.")
    ids, own_ids = (
        find_anonymous_ids(columns, id_column) if anonymous else (find_id(columns, id_column), None)
    )
    names = find_name(columns, name_column, ids)
    students = _read_body(body, columns, ids, own_ids, names)
    for index in students:
        if any(lines[index][len(lines[top]) :]):
            raise QuizgenError(
                f"row {index + 1} has more cells than there are headings in row {top + 1}. "
                "If a name contains a comma, put it in quotation marks. Or add the missing heading."
            )
    return _checked(students)


def ids_in(lines: list[list[str]], id_column: str | None) -> list[str]:
    """A sheet's ids, unchecked; none if it is not a list of students."""
    if not any(map(any, lines)):
        return []
    rows = padded(lines)
    top = heading_row(rows, id_column, None)
    try:
        column = find_id(columns_under(rows[top], list(_body(rows, top).values())), id_column)
    except QuizgenError:
        # A sheet whose ids are in doubt is still a list, and reading it will say so.
        columns = columns_under(rows[top], rows[top + 1 :])
        likely = [c for c in columns if c.meaning in headings.ANY_ID and c.filled]
        if id_column or not likely:
            return []
        column = likely[0]
    ids = [tidy_id(cell) for cell in column.filled]
    usual = other_rows.usual_shape(ids)
    return [id_ for id_ in ids if not other_rows.is_unlike(id_, usual)]


def _bare_ids(rows: list[list[str]]) -> dict[int, Student]:
    """A single column of similar codes needs no heading."""
    if sum(map(any, zip(*rows, strict=True))) > 1:
        return {}
    cells = [(y, x, tidy_id(c)) for y, row in enumerate(rows) for x, c in enumerate(row) if c]
    usual = other_rows.usual_shape(text for _, _, text in cells)
    if (
        "9" not in usual
        or " " in usual
        or any(other_rows.shape(text) != usual for *_, text in cells)
    ):
        return {}
    for y, x, text in cells:
        check_id(text, address(y, x))
    return {y: Student(text) for y, _, text in cells}


def _body(rows: list[list[str]], top: int) -> dict[int, list[str]]:
    """Rows by their index, without those that repeat the title or the headings on a later page."""
    above = {tuple(row) for row in rows[: top + 1]}
    header = [headings.meaning(cell) for cell in rows[top]]
    return {
        index: row
        for index, row in enumerate(rows[top + 1 :], top + 1)
        if any(row)
        and tuple(row) not in above
        and not other_rows.is_test_student(dict(zip(header, row, strict=True)))
    }


def _read_body(
    body: dict[int, list[str]],
    columns: list[Column],
    ids: Column,
    own_ids: Column | None,
    names: list[Column],
) -> dict[int, Student]:
    usual = other_rows.usual_shape(map(tidy_id, ids.filled))
    canvas = other_rows.is_canvas({column.meaning for column in columns})
    labels = _labels(columns)
    has_candidates = any(column.filled != ids.filled for column in candidate_columns(columns))
    students, without_id = {}, []
    for index, row in body.items():
        id_, name = tidy_id(row[ids.index]), _name(row, names, canvas=canvas)
        if other_rows.is_note(id_, name, row, usual, has_names=bool(names)):
            continue
        if not id_:
            without_id.append(index)
            continue
        check_id(id_, address(index, ids.index))
        for column in names:
            check_name(row[column.index], address(index, column.index))
        if not name and other_rows.is_unlike(id_, usual) and (names or " " in id_):
            raise QuizgenError(
                f"'{id_}' in {address(index, ids.index)} is unlike the other ids, and the row has "
                "no name. Correct the row, or delete it if it is not a student."
            )
        own_id = tidy_id(row[own_ids.index]) if own_ids else ""
        if own_ids:
            check_id(own_id, address(index, own_ids.index))
        details = {label: row[x] for x, label in labels.items()}
        students[index] = Student(id_, name, details, own_id, has_candidates)
    if without_id:
        raise QuizgenError(
            f"there is no id under {ids} in {_rows(without_id)}. Add the id, or delete the "
            "row if it is not a student, or choose another column with --id-column."
        )
    return students


def _name(row: list[str], names: list[Column], *, canvas: bool) -> str:
    parts = (
        tidy_name(
            row[column.index],
            last_first=column.meaning in headings.LAST_FIRST
            or (canvas and column.meaning in headings.STUDENT),
        )
        for column in names
    )
    space = "" if names and names[0].meaning in headings.UNSPACED else " "
    return space.join(filter(None, parts))


def _labels(columns: list[Column]) -> dict[int, str]:
    """Headings by column. A repeated one takes its column's letter, so that no cell is lost."""
    first = {column.heading: column.index for column in reversed(columns)}
    return {
        column.index: column.heading
        if first[column.heading] == column.index
        else f"{column.heading} ({letter(column.index)})"
        for column in columns
    }


def _checked(students: dict[int, Student]) -> list[Student]:
    if not students:
        raise QuizgenError("there are no students below the headings.")
    if len(students) > COPIES:
        raise QuizgenError(f"the list is over the limit of {COPIES:,} students.")
    # Ids become file names, and many file systems ignore case.
    places = defaultdict(list)
    for index, student in students.items():
        places[folded(student.id)].append(index)
    repeats = [
        f"'{students[indices[0]].id}' is in {_rows(indices)}"
        for indices in places.values()
        if len(indices) > 1
    ]
    if repeats:
        more = f"; and {len(repeats) - _LISTED} more are repeated" if repeats[_LISTED:] else ""
        raise QuizgenError(
            f"each student needs a different id, but {'; '.join(repeats[:_LISTED])}{more}. "
            "Upper and lower case count as the same. Correct the list, or choose another column "
            "with --id-column."
        )
    return list(students.values())


def _rows(indices: list[int]) -> str:
    return f"row{'s' * (len(indices) > 1)} {listed([index + 1 for index in indices])}"
