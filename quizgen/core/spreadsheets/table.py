"""The cells of a spreadsheet as text, whichever way it was saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.files.inputs import read_bytes
from quizgen.core.spreadsheets.decoding import decoded
from quizgen.core.spreadsheets.delimited import delimited_rows
from quizgen.core.spreadsheets.workbook import workbook_sheets

# The content decides what a file is, since Blackboard ends its text files with ".xls".
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Table:
    sheets: dict[str, list[list[str]]]
    """The rows of each visible sheet, by its name. Delimited text is one sheet with no name.

    `rows[2][1]` is cell B3: empty rows and columns keep their places. A row of text has only the
    cells that its line has. Cells have no space at either end.
    """
    encoding: str = "utf-8"
    likely: tuple[str, ...] = ()
    """If the encoding is only a guess, those that it may be."""


def read_table(path: Path, encoding: str | None = None) -> Table:
    data = read_bytes(path, limits.TABLE_BYTES)
    with at_place(path):
        if data.startswith(_WORKBOOKS):
            return Table({name: _trimmed(rows) for name, rows in workbook_sheets(data).items()})
        read = decoded(data, encoding)
        return Table({"": _trimmed(delimited_rows(read.text))}, read.encoding, read.likely)


def _trimmed(rows: list[list[str]]) -> list[list[str]]:
    return [[cell.strip() for cell in row] for row in rows]


def padded(rows: list[list[str]]) -> list[list[str]]:
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


@contextmanager
def at_place(place: object) -> Iterator[None]:
    """Begin the message of any fault with the place where it lies."""
    try:
        yield
    except QuizgenError as error:
        raise QuizgenError(f"{place}: {error}") from error
