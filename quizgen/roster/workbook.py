"""One sheet of an Excel or OpenDocument workbook, as text."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from quizgen.errors import QuizgenError
from quizgen.roster.cells import check_extent
from quizgen.roster.shown import check_unpacked_size, shown_cells

_DAMAGE = (
    *(CalamineError, BadZipFile, ParseError, zlib.error),
    *(EOFError, LookupError, OSError, RuntimeError, ValueError),
)


def visible_sheets(data: bytes) -> list[str]:
    with _opened(data) as book:
        return _visible(book)


def workbook_rows(data: bytes, sheet: str | None) -> list[list[str]]:
    with _opened(data) as book:
        name = _visible(book)[0] if sheet is None else _named(book, sheet)
        # This comes first because it refuses a stray far cell, for which calamine would
        # allocate the whole rectangle.
        shown = shown_cells(data, name)
        cells = book.get_sheet_by_name(name, load_merged_cells=False)
        last_row, last_column = cells.end or (0, 0)
        check_extent(last_row + 1, last_column + 1)
        values = cells.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [[_text(value) for value in row] for row in values]
    for (row, column), text in shown.items():
        rows.extend([] for _ in range(row + 1 - len(rows)))
        rows[row].extend([""] * (column + 1 - len(rows[row])))
        rows[row][column] = text
    return rows


@contextmanager
def _opened(data: bytes) -> Iterator[CalamineWorkbook]:
    try:
        check_unpacked_size(data)
        yield CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError as error:
        raise QuizgenError("the workbook has a password. Save a copy without one.") from error
    except _DAMAGE as error:
        raise QuizgenError(
            "this is a damaged workbook, or another kind of document. "
            "Save it again as .xlsx or as CSV UTF-8."
        ) from error


def _visible(book: CalamineWorkbook) -> list[str]:
    return [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]


def _named(book: CalamineWorkbook, wanted: str) -> str:
    names = book.sheet_names
    if wanted in names:
        return wanted
    for name in names:
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    listed = ", ".join(f"'{name}'" for name in names)
    raise QuizgenError(f"there is no sheet named '{wanted}'. The sheets are {listed}.")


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
