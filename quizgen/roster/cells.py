"""The names of a spreadsheet's cells, and how many of them may be read."""

from quizgen.errors import QuizgenError

CELLS = 5_000_000


def column_letters(column: int) -> str:
    """A for column 0, AA for column 26."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def address(row: int, column: int) -> str:
    """B3 for `rows[2][1]`."""
    return f"{column_letters(column)}{row + 1}"


def position(name: str) -> tuple[int, int]:
    """(2, 1) for B3."""
    letters = name.rstrip("0123456789")
    column = 0
    for letter in letters.upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(name[len(letters) :]) - 1, column - 1


def check_extent(rows: int, columns: int) -> None:
    if rows * columns > CELLS:
        raise QuizgenError(
            f"the table reaches {address(rows - 1, columns - 1)}, which is over the limit of "
            f"{CELLS:,} cells. Delete the rows and columns that are not needed."
        )
