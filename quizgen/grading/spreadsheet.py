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
    sheet.write_row(0, 0, headings, book.add_format(_HEADING))
    sheet.freeze_panes(1, frozen)
    return sheet
