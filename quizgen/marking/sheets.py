"""Markers' files as rows of typed cells, each of which knows its address."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.letters import letter
from quizgen.core.spreadsheets.table import padded, read_table
from quizgen.marking.columns import ABSENT, CODE, ID, NAME, PartColumn, read_heading

_LONGEST_QUOTE = 40


class SheetCell(NamedTuple):
    text: str
    address: str
    overrides: bool = False

    def __str__(self) -> str:
        text = " ".join(self.text.split())
        return f"'{text[:_LONGEST_QUOTE]}{'…' * (len(text) > _LONGEST_QUOTE)}'"


@dataclass(frozen=True, slots=True)
class CellFault:
    """Something typed that a person must correct."""

    address: str
    student: str
    message: str

    def __str__(self) -> str:
        return f"{self.address}{f' ({self.student})' * bool(self.student)}: {self.message}"


@dataclass(frozen=True, slots=True)
class Row:
    id: SheetCell
    name: SheetCell
    code: SheetCell
    absent: SheetCell
    cells: list[tuple[PartColumn, SheetCell]]
    """Those of questions, if something is typed in them."""
    strays: list[SheetCell]
    """Those under no heading, which suggest that the row has moved sideways."""


def read_rows(
    path: Path, overrides: bool = False, encoding: str | None = None
) -> tuple[list[Row], list[str]]:
    """The file's rows, and notes on what was not read."""
    table = read_table(path, encoding)
    sheets = table.sheets
    starts = {name: at for name, rows in sheets.items() if (at := _heading_row(rows)) is not None}
    if not starts:
        raise QuizgenError(
            f"{path} has no row of headings like that of responses.xlsx: ID or Code, and then "
            "parts such as Q1a."
        )
    first, *others = starts
    place = str(path) if first == next(iter(sheets)) else f"{path}, sheet '{first}'"
    rows, notes = _rows_under(place, padded(sheets[first]), starts[first], overrides)
    notes += (
        f"{path}: only sheet '{first}' is read. To mark '{name}' too, save it as a file of its own."
        for name in others
    )
    if table.likely:
        notes.append(f"{path} was read as {table.encoding}. If letters are wrong, give --encoding.")
    return rows, notes


def _rows_under(
    path: str, table: list[list[str]], start: int, overrides: bool
) -> tuple[list[Row], list[str]]:
    headings = table[start]
    meanings = [read_heading(text) for text in headings]
    letters = list(map(letter, range(len(headings))))
    for place, meaning in enumerate(meanings):
        if meaning and (first := meanings.index(meaning)) < place:
            raise QuizgenError(
                f"{path}: columns {letters[first]} and {letters[place]} are both {meaning}."
            )
    rows = []
    for number, texts in enumerate(table[start + 1 :], start + 2):
        if not any(texts) or texts == headings:
            continue
        who = dict.fromkeys((ID, NAME, CODE, ABSENT), SheetCell("", f"{path}, row {number}"))
        cells, strays = [], []
        for text, column, heading, meaning in zip(texts, letters, headings, meanings, strict=True):
            if text or isinstance(meaning, str):
                cell = SheetCell(text, f"{path}, cell {column}{number}", overrides)
                if isinstance(meaning, PartColumn):
                    cells.append((meaning, cell))
                elif meaning:
                    who[meaning] = cell
                elif not heading:
                    strays.append(cell)
        rows.append(Row(who[ID], who[NAME], who[CODE], who[ABSENT], cells, strays))
    unread = [
        f"'{text}'" for text, known in zip(headings, meanings, strict=True) if text and not known
    ]
    return rows, [f"{path}: these columns are not read: {', '.join(unread)}."] if unread else []


def _heading_row(table: list[list[str]]) -> int | None:
    for index, texts in enumerate(table[: limits.TITLE_ROWS + 1]):
        meanings = {read_heading(text) for text in texts}
        if meanings & {ID, CODE} and any(
            isinstance(m, PartColumn) or m == ABSENT for m in meanings
        ):
            return index
    return None
