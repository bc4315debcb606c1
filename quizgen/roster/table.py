"""The cells of a spreadsheet as text, whichever way it was saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from quizgen.errors import QuizgenError
from quizgen.roster.delimited import delimited_rows
from quizgen.roster.workbook import visible_sheets, workbook_rows

FILE_BYTES = 20_000_000
SHEETS = 50
# The content decides what a file is, since Blackboard ends its text files with ".xls".
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(path: Path, *, sheet: str | None = None) -> list[list[str]]:
    """The rows of delimited text, or of a workbook's first visible or named sheet.

    `rows[2][1]` is cell B3: empty rows and columns keep their places, and all rows are equally
    long. Cells have no space at either end. Text has no sheets, so it ignores `sheet`.
    """
    return padded(read_rows(path, sheet=sheet))


def padded(rows: list[list[str]]) -> list[list[str]]:
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


def read_rows(path: Path, *, sheet: str | None = None) -> list[list[str]]:
    """As `read_table`, but a row of text has only the cells that its line has."""
    with at_place(path):
        data = _contents(path)
        rows = workbook_rows(data, sheet) if data.startswith(_WORKBOOKS) else delimited_rows(data)
    return [[cell.strip() for cell in row] for row in rows]


def sheet_names(path: Path) -> list[str]:
    """A workbook's visible sheets, in order. Text has none."""
    with at_place(path):
        data = _contents(path)
        names = visible_sheets(data) if data.startswith(_WORKBOOKS) else []
        if len(names) > SHEETS:
            raise QuizgenError(f"the workbook is over the limit of {SHEETS} sheets.")
    return names


@contextmanager
def at_place(place: object) -> Iterator[None]:
    """Begin the message of any fault with the place where it lies."""
    try:
        yield
    except QuizgenError as error:
        raise QuizgenError(f"{place}: {error}") from error


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(FILE_BYTES + 1)
    except OSError as error:
        raise QuizgenError(f"cannot be read: {error.strerror}.") from error
    if len(data) > FILE_BYTES:
        raise QuizgenError(f"the file is over the limit of {FILE_BYTES // 10**6} MB.")
    return data
