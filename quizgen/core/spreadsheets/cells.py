"""The names of a spreadsheet's cells, and how many of them may be read."""

from dataclasses import dataclass

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.letters import index_of, letter


def address(row: int, column: int) -> str:
    """B3 for `rows[2][1]`."""
    return f"{letter(column)}{row + 1}"


def position(name: str) -> tuple[int, int]:
    """(2, 1) for B3."""
    letters = name.rstrip("0123456789")
    return int(name[len(letters) :]) - 1, index_of(letters)


@dataclass(slots=True)
class Extent:
    """How much of a file has been read. Each sheet counts as the rectangle from its cell A1."""

    rows: int = 1
    columns: int = 1
    earlier_cells: int = 0
    characters: int = 0

    def start_sheet(self) -> None:
        self.earlier_cells += self.rows * self.columns - 1  # Before the first, there are none.
        self.rows = self.columns = 1

    def reach(self, rows: int, columns: int, characters: int = 0) -> None:
        self.characters += characters
        if self.characters > limits.UNPACKED_BYTES:
            raise QuizgenError(
                f"its cells are over the limit of {limits.UNPACKED_BYTES // 10**6} MB of text."
            )
        if rows <= self.rows and columns <= self.columns:
            return
        self.rows, self.columns = max(self.rows, rows), max(self.columns, columns)
        for count, most, what in (
            (self.rows, limits.ROWS, "rows"),
            (self.columns, limits.COLUMNS, "columns"),
            (self.earlier_cells + self.rows * self.columns, limits.CELLS, "cells in a file"),
        ):
            if count > most:
                raise QuizgenError(
                    f"the table reaches {address(self.rows - 1, self.columns - 1)}, which is over "
                    f"the limit of {most:,} {what}. Delete the unused rows and columns."
                )
