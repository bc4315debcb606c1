"""The cells of a CSV file or a workbook as text, however it was saved."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.files.inputs import read_bytes
from quizgen.core.spreadsheets.cells import Extent
from quizgen.core.spreadsheets.decoding import NOT_A_TABLE, decoded
from quizgen.core.spreadsheets.workbook import workbook_sheets

# The content decides what a file is, since Blackboard ends its text files with ".xls".
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class TableFile:
    sheets: dict[str, list[list[str]]]
    """The rows of each visible sheet, by its name. Delimited text is one sheet with no name.

    `rows[2][1]` is cell B3: empty rows and columns keep their places. A row of text has only the
    cells that its line has. Cells have no space at either end.
    """
    encoding: str = "utf-8"
    likely: tuple[str, ...] = ()
    """If the encoding is only a guess, those that it may be."""


def read_table(path: Path, encoding: str | None = None) -> TableFile:
    data = read_bytes(path, limits.TABLE_BYTES)
    with at_place(path):
        if data.startswith(_WORKBOOKS):
            return TableFile({name: _trimmed(rows) for name, rows in workbook_sheets(data).items()})
        read = decoded(data, encoding)
        return TableFile({"": _trimmed(_delimited_rows(read.text))}, read.encoding, read.likely)


def _trimmed(rows: list[list[str]]) -> list[list[str]]:
    return [[cell.strip() for cell in row] for row in rows]


def padded(rows: list[list[str]]) -> list[list[str]]:
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


@contextmanager
def at_place(place: object) -> Iterator[None]:
    """Begin the message of any error with this place."""
    try:
        yield
    except QuizgenError as error:
        raise QuizgenError(f"{place}: {error}") from error


# Commas come last and so lose a tie: names and decimals contain them too.
_DELIMITERS = "\t;|,"
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_LINES = 200
_DECLARED = re.compile(r'"?sep=([\t;|,])"?[\t;|,]*(?:\r\n|\r|\n)', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_FORMULA_TEXT = re.compile(r'="([^"]*)"')
_OTHER_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|<(!doctype|html|table|meta|\?xml))", re.IGNORECASE)


def _delimited_rows(text: str) -> list[list[str]]:
    if "\0" in text or _OTHER_DOCUMENT.match(text):
        raise QuizgenError(NOT_A_TABLE)
    # Excel obeys a first line such as "sep=;" and does not count it as a row.
    if declared := _DECLARED.match(text):
        return _split(text[declared.end() :], declared[1])
    lines = _QUOTED.sub("_", text[:_SAMPLE_CHARACTERS]).splitlines()[:_SAMPLE_LINES]
    return _split(text, max(_DELIMITERS, key=lambda mark: _evidence(lines, mark)))


def _evidence(lines: list[str], mark: str) -> int:
    """How well `mark` splits the lines. Where a space always follows, it may be punctuation."""
    tight = re.compile(re.escape(mark) + "(?! )")
    return sum((mark in line) + bool(tight.search(line)) for line in lines)


def _split(text: str, delimiter: str) -> list[list[str]]:
    # A sheet that was formatted to its last row is saved with a million empty ones.
    filled = io.StringIO(text.rstrip(f"{delimiter} \r\n\x1a"), newline=None)
    # The added empty line comes back as an empty row, unless an open quotation swallows it.
    lines = chain(filled, "\n")
    rows: list[list[str]] = []
    extent = Extent()
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            extent.reach(len(rows), len(row))
            rows.append([_unwrapped(cell) if cell[:1] == "=" else cell for cell in row])
    except csv.Error as error:
        raise QuizgenError(
            f"row {len(rows) + 1} has a cell too long to read. Is a closing quotation mark missing?"
        ) from error
    if rows.pop():
        raise QuizgenError(f'row {len(rows) + 1} opens a quotation mark (") that is never closed.')
    return rows


def _unwrapped(cell: str) -> str:
    """Exports write ="0012" to stop Excel from dropping the zeros."""
    wrapped = _FORMULA_TEXT.fullmatch(cell)
    return wrapped[1] if wrapped else cell
