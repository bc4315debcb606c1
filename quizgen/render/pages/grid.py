"""Arranging a paper's answer boxes in rows, for the grid on its front page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from quizgen.content import tree
from quizgen.content.plain import printed_length
from quizgen.exams.papers.paper import StudentQuestion
from quizgen.parts.posed import Blank, Field, Pairs, Ranks, Ticks

# Widths are in millimetres, before any magnifying.
_LINE, _LARGE_PRINT_LINE, _NUMBER, _CHARACTER, _GAP = 165, 100, 15, 1.9, 15
_MOST_ROWS, _MOST_CELLS, _MOST_CHARACTERS = 10, 40, 600


@dataclass(frozen=True, slots=True)
class Box:
    question: int
    part: str
    field: Field
    share: float
    """Of the line."""


def is_gathered(field: Field) -> bool:
    """Whether the answer goes in the grid. Writing, drawings and long tables stay inside."""
    if isinstance(field, tree.Grid):
        cells = [cell for row in field.rows for cell in row]
        is_small = len(field.rows) <= _MOST_ROWS and len(cells) <= _MOST_CELLS
        return is_small and sum(map(printed_length, cells)) <= _MOST_CHARACTERS
    return isinstance(field, Blank | Ticks | Pairs | Ranks)


def in_rows(questions: Sequence[StudentQuestion], large: bool) -> list[list[Box]]:
    """The boxes in order, each as many columns wide as it needs. Every row is full."""
    line, columns = (_LARGE_PRINT_LINE, 2) if large else (_LINE, 3)
    rows: list[list[Box]] = []
    free = 0
    for number, question in enumerate(questions, 1):
        for label, _, ask in question.parts:
            span = min(int((_NUMBER + _width(ask.field)) * columns / line) + 1, columns)
            if span > free:
                rows.append([])
                free = columns
            rows[-1].append(Box(number, label, ask.field, span / columns))
            free -= span
    return [
        [*others, replace(last, share=1 - sum(box.share for box in others))]
        for *others, last in rows
    ]


def _width(field: Field) -> float:
    match field:
        case Blank():
            words = printed_length(field.label) + 2 + printed_length(field.unit)
            return (90 if field.wide else 22) + _CHARACTER * words
        case Ticks():
            return 9.5 * len(field.options)
        case Pairs():
            return 15 * len(field.items)
        case Ranks():
            return 22 + 10.5 * len(field.options)
        case tree.Grid() if is_gathered(field):
            columns = zip(*field.rows, strict=True)
            return sum(5 + max(_GAP, 2.2 * max(map(printed_length, one))) for one in columns)
    return 0
