"""The sheets of an Excel or OpenDocument workbook, as text."""

import io
import zlib
from datetime import datetime
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.spreadsheets.shown import shown_cells

_DAMAGE = (
    *(CalamineError, BadZipFile, ParseError, zlib.error),
    *(EOFError, LookupError, OSError, RuntimeError, ValueError),
)
# Excel keeps an encrypted workbook in a stream of this name.
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def workbook_sheets(data: bytes) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet, in order."""
    try:
        # This comes first because it refuses what is too large for calamine to open.
        shown = shown_cells(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {name: _rows(book, name, shown[name]) for name in _visible(book)}
    except _DAMAGE as error:
        if _ENCRYPTED in data:
            raise QuizgenError("the workbook has a password. Save a copy without one.") from error
        raise QuizgenError(
            "this is a damaged workbook, one with a password, or another kind of document. "
            "Save it again as .xlsx or as CSV UTF-8."
        ) from error


def _rows(book: CalamineWorkbook, name: str, shown: dict[tuple[int, int], str]) -> list[list[str]]:
    cells = book.get_sheet_by_name(name, load_merged_cells=False)
    values = cells.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [[value if type(value) is str else _text(value) for value in row] for row in values]
    for (row, column), text in shown.items():
        rows.extend([] for _ in range(row + 1 - len(rows)))
        rows[row].extend([""] * (column + 1 - len(rows[row])))
        rows[row][column] = text
    return rows


def _visible(book: CalamineWorkbook) -> list[str]:
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    if not names:
        raise QuizgenError("the workbook has no visible sheet.")
    if len(names) > limits.SHEETS:
        raise QuizgenError(f"the workbook is over the limit of {limits.SHEETS} sheets.")
    return names


def _text(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float():
            # Fifteen digits are all that a spreadsheet shows; the rest is binary noise.
            return f"{value:.15g}"
        case CellError():
            return value.value
        case datetime():
            return value.isoformat(" ", "seconds")
    return str(value)
