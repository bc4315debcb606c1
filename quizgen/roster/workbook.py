"""One sheet of an Excel or OpenDocument workbook, as text."""

import io

from quizgen.errors import QuizgenError


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def workbook_rows(data: bytes, sheet: str | None) -> list[list[str]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        values = book.get_sheet_by_name(sheet or book.sheet_names[0]).to_python(
            skip_empty_area=False
        )
    except CalamineError as error:
        raise QuizgenError(f"the workbook cannot be read: {error}") from error
    return [[_text(value) for value in row] for row in values]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    # Fifteen digits are all that a spreadsheet shows; the rest is binary noise.
    return f"{value:.15g}" if isinstance(value, float) else str(value)
