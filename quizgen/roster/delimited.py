"""Rows of text with tabs, semicolons, bars or commas between the cells."""

import csv
import io
import re

from quizgen.errors import QuizgenError
from quizgen.roster.cells import check_extent

# Commas come last and so lose a tie: names and decimals hold them too.
_DELIMITERS = "\t;|,"
# What spreadsheets save. A few names are thin evidence, so the commonest code pages get
# odds: without them, Muñoz in a short list is read as the Central European Muńoz.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (*range(1250, 1258), 850, 874, 932, 949)),
    *("gb18030", "big5", "mac-roman"),
)
_ODDS: dict[str | None, float] = {"Windows-1252": 1.75, "MacRoman": 1.75}
_SAMPLE_LINES = 200
_DECLARED = re.compile(r'"?sep=([\t;|,])"?[\t;|,]*(?:\r\n|\r|\n)', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_FORMULA_TEXT = re.compile(r'="([^"]*)"')
_OTHER_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|<(!doctype|html|table|meta|\?xml))", re.IGNORECASE)


def delimited_rows(data: bytes) -> list[list[str]]:
    text = _decoded(data)
    # Excel obeys a first line such as "sep=;" and does not count it as a row.
    if declared := _DECLARED.match(text):
        return _split(text[declared.end() :], declared[1])
    lines = _QUOTED.sub("_", text).splitlines()[:_SAMPLE_LINES]
    return _split(text, max(_DELIMITERS, key=lambda mark: _evidence(lines, mark)))


def _decoded(data: bytes) -> str:
    import chardet

    guesses = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=len(data) + 1, include_encodings=_ENCODINGS
    )
    best = max(guesses, key=lambda guess: guess["confidence"] * _ODDS.get(guess["encoding"], 1))
    encoding = best["encoding"]
    try:
        text = data.decode(encoding) if encoding else None
    except (UnicodeError, LookupError):
        text = None
    if text is None or "\0" in text or _OTHER_DOCUMENT.match(text):
        raise QuizgenError(
            "this is neither delimited text nor a workbook. Save it as CSV UTF-8 or as .xlsx."
        )
    return text


def _evidence(lines: list[str], mark: str) -> int:
    """How well `mark` splits the lines. Where a space always follows, it may be punctuation."""
    tight = re.compile(re.escape(mark) + "(?! )")
    return sum((mark in line) + bool(tight.search(line)) for line in lines)


def _split(text: str, delimiter: str) -> list[list[str]]:
    # The added empty line comes back as an empty row, unless an open quotation swallows it.
    lines = [*io.StringIO(text, newline=None), "\n"]
    rows: list[list[str]] = []
    width = 1
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            rows.append([_unwrapped(cell) for cell in row])
            width = max(width, len(row))
            check_extent(len(rows), width)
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
