"""The sheets of an Excel or OpenDocument workbook as text. calamine reads all their values."""

import io
import zlib
from datetime import datetime
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

import python_calamine as calamine

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.spreadsheets.number_formats import formatted_cells

_VISIBLE = calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible
_DAMAGE = (
    *(calamine.CalamineError, BadZipFile, ParseError, zlib.error),
    *(EOFError, LookupError, OSError, RuntimeError, ValueError),
)
# Excel keeps an encrypted workbook in a stream of this name.
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def workbook_sheets(data: bytes) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet, in order."""
    try:
        # This comes first because it refuses what is too large for calamine to open.
        shown = formatted_cells(data)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in _visible(book))
        return {sheet.name: _rows(sheet, shown[sheet.name]) for sheet in sheets}
    except _DAMAGE as error:
        if _ENCRYPTED in data:
            raise QuizgenError("the workbook has a password. Save a copy without one.") from error
        raise QuizgenError(
            "this is a damaged workbook, one with a password, or another kind of document. "
            "Save it again as .xlsx or as CSV UTF-8."
        ) from error


def _rows(cells: calamine.CalamineSheet, shown: dict[tuple[int, int], str]) -> list[list[str]]:
    values = cells.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [[value if type(value) is str else _text(value) for value in row] for row in values]
    for (row, column), text in shown.items():
        rows.extend([] for _ in range(row + 1 - len(rows)))
        rows[row].extend([""] * (column + 1 - len(rows[row])))
        rows[row][column] = text
    return rows


def _visible(book: calamine.CalamineWorkbook) -> list[str]:
    names = [sheet.name for sheet in book.sheets_metadata if (sheet.typ, sheet.visible) == _VISIBLE]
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
        case calamine.CellError():
            return value.value
        case datetime():
            return value.isoformat(" ", "seconds")
    return str(value)
