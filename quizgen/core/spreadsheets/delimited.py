"""Rows of text with tabs, semicolons, bars or commas between the cells."""

import csv
import io
import re
from itertools import chain

from quizgen.core.errors import QuizgenError
from quizgen.core.spreadsheets.cells import Extent
from quizgen.core.spreadsheets.decoding import NO_TABLE

# Commas come last and so lose a tie: names and decimals hold them too.
_DELIMITERS = "\t;|,"
_SAMPLE_CHARACTERS = 200_000
_SAMPLE_LINES = 200
_DECLARED = re.compile(r'"?sep=([\t;|,])"?[\t;|,]*(?:\r\n|\r|\n)', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_FORMULA_TEXT = re.compile(r'="([^"]*)"')
_OTHER_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|<(!doctype|html|table|meta|\?xml))", re.IGNORECASE)


def delimited_rows(text: str) -> list[list[str]]:
    if "\0" in text or _OTHER_DOCUMENT.match(text):
        raise QuizgenError(NO_TABLE)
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
            f"row {len(rows) + 1} has a cell too long to read. Is a quotation mark left open?"
        ) from error
    if rows.pop():
        raise QuizgenError(f'row {len(rows) + 1} opens a quotation mark (") that is never closed.')
    return rows


def _unwrapped(cell: str) -> str:
    """Exports write ="0012" to stop Excel from dropping the zeros."""
    wrapped = _FORMULA_TEXT.fullmatch(cell)
    return wrapped[1] if wrapped else cell
