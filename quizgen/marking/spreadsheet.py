"""What the workbooks have in common."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from io import BytesIO
from typing import Any

from xlsxwriter import Workbook

TEXT = {"num_format": "@"}
_HEADING = TEXT | {"bold": True, "bottom": 1, "bg_color": "#DDE5F0"}


@contextmanager
def workbook_in(file: BytesIO) -> Iterator[Any]:
    """A workbook whose bytes depend on its cells alone, and in which text stays text."""
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(file, options) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        yield book


def add_table(book: Any, name: str, headings: Sequence[str], frozen: int = 0) -> Any:
    """A sheet whose headings and first `frozen` columns stay in view."""
    sheet = book.add_worksheet(name)
    style = book.add_format(_HEADING)
    for place, heading in enumerate(headings):
        write_text(sheet, 0, place, heading, style)
    sheet.freeze_panes(1, frozen)
    return sheet


def write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> None:
    """`write` takes a text in braces for a formula, and `write_string` one in <r> tags for XML."""
    if text.startswith("<r>"):
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *style)
    else:
        sheet.write_string(row, column, text, *style)
