"""The cells of a spreadsheet as text, whichever way it was saved."""

from pathlib import Path

from quizgen.errors import QuizgenError
from quizgen.roster.delimited import delimited_rows
from quizgen.roster.workbook import is_workbook, workbook_rows

FILE_BYTES = 20_000_000


def read_table(path: Path, *, sheet: str | None = None) -> list[list[str]]:
    """The rows of delimited text, or of a workbook's first visible or named sheet.

    `rows[2][1]` is cell B3: empty rows and columns keep their places, and all rows are equally
    long. Cells have no space at either end. Text has no sheets, so it ignores `sheet`.
    """
    try:
        with path.open("rb") as file:
            data = file.read(FILE_BYTES + 1)
    except OSError as error:
        raise QuizgenError(f"{path}: cannot be read: {error.strerror}.") from error
    if len(data) > FILE_BYTES:
        raise QuizgenError(f"{path}: the file is over the limit of {FILE_BYTES // 10**6} MB.")
    try:
        # The content decides, since Blackboard ends its text files with ".xls".
        rows = workbook_rows(data, sheet) if is_workbook(data) else delimited_rows(data)
    except QuizgenError as error:
        raise QuizgenError(f"{path}: {error}") from error
    width = max(map(len, rows), default=0)
    return [[cell.strip() for cell in row] + [""] * (width - len(row)) for row in rows]
