"""Which row has the headings, and which columns have the ids and the names."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from quizgen.core import limits
from quizgen.core.errors import QuizgenError, listed
from quizgen.core.letters import letter
from quizgen.exams.class_lists import headings
from quizgen.exams.class_lists.headings import key, meaning

_HEADING_CHARACTERS = 200
_LISTED = 12
_PERSON = re.compile(r"[^\d@:_]+")


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    meaning: str
    filled: tuple[str, ...]
    """The cells below the heading that are not empty."""

    def __str__(self) -> str:
        return f"'{self.heading}' (column {letter(self.index)})"


def heading_row(rows: list[list[str]], id_column: str | None, name_column: str | None) -> int:
    """The first row that looks most like headings. If none is known, the first of the fullest."""
    ids = {key(id_column)} if id_column else set()
    names = {key(name) for name in [name_column, *name_column.split(",")]} if name_column else set()

    def likeness(index: int) -> tuple[bool, bool, bool, bool]:
        cells = [cell for cell in rows[index] if 0 < len(cell) <= _HEADING_CHARACTERS]
        typed, meant = set(map(key, cells)), set(map(meaning, cells))
        return (
            bool(typed & ids),
            bool(typed & names),
            bool(meant & headings.ANY_ID),
            bool(meant & headings.ANY_NAME),
        )

    start = next(index for index, row in enumerate(rows) if any(row))
    top = range(start, min(len(rows), start + limits.TITLE_ROWS + 1))
    best = max(top, key=likeness)
    return best if any(likeness(best)) else max(top, key=lambda i: sum(map(bool, rows[i])))


def columns_under(header: list[str], body: list[list[str]]) -> list[Column]:
    return [
        Column(index, heading, meaning(heading), tuple(row[index] for row in body if row[index]))
        for index, cell in enumerate(header)
        if (heading := " ".join(cell.split()))
    ]


def find_id(columns: list[Column], typed: str | None) -> Column:
    if typed:
        return _named(columns, typed, "--id-column")
    for kind in headings.IDS:
        if found := _only(_may_be_ids(columns), kind, "the id", "--id-column"):
            return found
    raise QuizgenError(
        f"cannot find the column of student ids. The headings seem to be {_listed(columns)}. "
        "Choose one with --id-column, or put a row of headings such as 'id' and 'name' above the "
        "students."
    )


def _may_be_ids(columns: list[Column]) -> list[Column]:
    return [c for c in columns if c.meaning not in headings.STUDENT or _has_codes(c)]


def candidate_columns(columns: list[Column]) -> list[Column]:
    """An "Exam number" that everyone shares is the exam's own."""
    return [
        column
        for column in _may_be_ids(columns)
        if column.meaning in headings.CANDIDATE_NUMBERS
        and (len(set(column.filled)) > 1 or len(column.filled) == 1)
    ]


def find_anonymous_ids(columns: list[Column], typed: str | None) -> tuple[Column, Column | None]:
    """The column to print, and that of the students' own ids if it is another."""
    named = _named(columns, typed, "--id-column") if typed else None
    candidates = candidate_columns(columns)
    printed = (
        named
        if named in candidates
        else _only(candidates, headings.CANDIDATE_NUMBERS, "the candidate number", "--id-column")
    ) or find_id(columns, typed)
    others = [c for c in _may_be_ids(columns) if c.filled and c not in (printed, *candidates)]
    usual = (column for kind in headings.IDS for column in others if column.meaning in kind)
    if named and named != printed:
        return printed, named
    return printed, next(usual, None) if named or candidates else None


def find_name(columns: list[Column], typed: str | None, id_column: Column) -> list[Column]:
    """The columns that make up a name, in the order in which it is written."""
    if typed is not None:
        whole = typed.strip() and any(key(column.heading) == key(typed) for column in columns)
        wanted = [typed] if whole else [part for part in typed.split(",") if part.strip()]
        return [_named(columns, heading, "--name-column") for heading in wanted]
    if found := _usual_name(columns):
        return found
    if likely := [column for column in columns if column != id_column and _may_be_names(column)]:
        raise QuizgenError(
            f"cannot find a heading such as 'name', but names may be in {_listed(likely)}. "
            'Choose the column with --name-column. For papers without names, use --name-column "".'
        )
    return []


def _usual_name(columns: list[Column]) -> list[Column]:
    usable = [c for c in columns if c.meaning not in headings.STUDENT or not _has_codes(c)]

    def only(kind: Collection[str]) -> Column | None:
        return _only(usable, kind, "the name", "--name-column")

    if full := only(headings.FULL_NAME):
        return [full]
    name, given, family = only(headings.NAME), only(headings.GIVEN), only(headings.FAMILY)
    half = given or family
    if name and (not half or (given and family) or _contains(name, half)):
        return [name]
    given, family = given or name, family or name
    if not (given and family) and (student := only(headings.STUDENT)):
        return [student]
    parts = [given, only(headings.MIDDLE), family, only(headings.SECOND_FAMILY)]
    if family and family.meaning in headings.FAMILY_FIRST:
        parts.reverse()
    found = [part for part in parts if part]
    if len(found) == 1 and (others := [c for c in columns if c != half and _says_name(c)]):
        raise QuizgenError(
            f"{found[0]} is only part of a name, and the rest may be in {_listed(others)}. "
            "Give --name-column the headings in order, with commas between them."
        )
    return found


def _only(columns: list[Column], kind: Collection[str], what: str, option: str) -> Column | None:
    """The column of this kind. Empty columns and exact copies are ignored."""
    found = [column for column in columns if column.meaning in kind and column.filled]
    if len({column.filled for column in found}) > 1:
        alike = len({key(column.heading) for column in found}) == 1
        advice = "Give them different headings." if alike else f"Choose one with {option}."
        raise QuizgenError(f"{_listed(found, 'or')} could be {what}. {advice}")
    return found[0] if found else None


def _named(columns: list[Column], typed: str, option: str) -> Column:
    found = [column for column in columns if column.heading == typed.strip()] or [
        column for column in columns if key(column.heading) == key(typed)
    ]
    if not found:
        raise QuizgenError(
            f"{option} names '{typed.strip()}', but no column has that heading. "
            f"The headings seem to be {_listed(columns)}."
        )
    if len({column.filled for column in found}) > 1:
        raise QuizgenError(f"{option} could mean {_listed(found, 'or')}. Rename one of them.")
    return found[0]


def _most(marks: Sequence[object]) -> bool:
    return 2 * sum(map(bool, marks)) > len(marks)


def _has_codes(column: Column) -> bool:
    return _most([re.search(r"\d", cell) for cell in column.filled])


def _contains(whole: Column, half: Column) -> bool:
    pairs = zip(whole.filled, half.filled, strict=False)
    return _most([part.casefold() in name.casefold() for name, part in pairs])


def _says_name(column: Column) -> bool:
    return (
        "name" in column.meaning
        and column.meaning not in headings.ANY_ID
        and 2 * len(set(column.filled)) > len(column.filled)
    )


def _may_be_names(column: Column) -> bool:
    """Rooms and groups repeat; names hardly do."""
    cells = column.filled
    wordy = [_PERSON.fullmatch(cell) and (" " in cell or not cell.isascii()) for cell in cells]
    return _says_name(column) or (_most(wordy) and 5 * len(set(cells)) > 4 * len(cells))


def _listed(columns: list[Column], conjunction: str = "and") -> str:
    return listed(columns, _LISTED, conjunction)
