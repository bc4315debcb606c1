"""The filters and tests that layouts use."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from itertools import chain, zip_longest
from typing import Any

from quizgen.content import tree
from quizgen.content.fill import fill_line
from quizgen.content.plain import printed_length
from quizgen.exams.papers.paper import StudentQuestion
from quizgen.exams.papers.points import share
from quizgen.parts.instructions import in_words
from quizgen.parts.posed import Blank, Criterion, Field, Option, Pairs, PosedPart, Ranks, Ticks
from quizgen.render.pages.markup import Escaped, Markup

_CHARACTERS_IN_A_ROW, _IN_LARGE_PRINT = 72, 48
_RANGE = re.compile(r"([^\s;][^;]*?) to ([^;]+)")

# The answer grid on a paper's front page. Widths are in millimetres, before any magnifying.
_LINE, _LARGE_PRINT_LINE, _NUMBER, _CHARACTER, _GAP = 165, 100, 15, 1.9, 15
_MOST_ROWS, _MOST_CELLS, _MOST_CHARACTERS = 10, 40, 600


def _trimmed(text: str) -> str:
    """Jinja's own filter would forget that the text is source."""
    return type(text)(text.strip())


def _shown(value: object) -> str:
    return f"{float(value):g}" if isinstance(value, Fraction) else str(value)


def escaped(markup: Markup, value: object) -> str:
    if type(value) is str:
        return markup.escape(value)
    if isinstance(value, Escaped):
        return value
    return _shown(value) if isinstance(value, (int, float, Fraction)) else markup.escape(str(value))


def between(words: Sequence[str], values: Sequence[str]) -> list[str]:
    return list(chain.from_iterable(zip_longest(words, values, fillvalue="")))


def fill(label: str, *values: object) -> str:
    """The label with a value in place of each `{}`, still as plain text."""
    return "".join(between(label.split("{}"), [_shown(value) for value in values]))


def fits_a_row(options: Sequence[Option], large: bool = False) -> bool:
    width = sum(printed_length(option.text) + 9 for option in options)
    return width <= (_IN_LARGE_PRINT if large else _CHARACTERS_IN_A_ROW)


def is_long_to_list(parts: Sequence[PosedPart]) -> bool:
    """Whether their final answers may take half of a column, at 40 characters a line."""
    return sum(1 + printed_length(p.key.brief + p.key.accepted) // 40 for p in parts) > 24


def _shared_out(rubric: Sequence[Criterion], points: Fraction) -> list[tuple[Criterion, Fraction]]:
    return list(zip(rubric, share(points, tuple(one.weight for one in rubric)), strict=True))


def _longest_answer(entries: Sequence[Any]) -> int:
    """Among rows of the marking sheet."""
    return max(printed_length(answer) for *_, row in entries for answer, _ in row.answers)


def _most_across(entries: Sequence[Any]) -> int:
    """How many answers of the marking sheet share a row, so that each formula can be read."""
    formulas = (
        one.tex
        for *_, row in entries
        for answer, _ in row.answers
        for one in answer
        if isinstance(one, tree.Formula)
    )
    pieces = (piece for tex in formulas for piece in tex.split(r"\allowbreak"))
    widest = max((printed_length((tree.Formula(piece),)) for piece in pieces), default=1)
    return max(min(_CHARACTERS_IN_A_ROW // max(widest, 1), 6), 1)


def filters(labels: Mapping[str, str], markup: Markup) -> dict[str, Callable[..., Any]]:
    def line(inlines: tree.Inlines) -> str:
        return Escaped(markup.line(inlines))

    @cache
    def points(count: Fraction) -> str:
        return fill(labels["point" if count == 1 else "points"], count)

    def brief(part: PosedPart) -> str:
        if part.key.points_to_rubric:
            return labels["drawn" if isinstance(part.ask.field, tree.Figure) else "written"]
        return line(part.key.brief)

    def accepted(inlines: tree.Inlines) -> str:
        """A key's ranges, which it words in English."""
        text = "".join(map(str, inlines))
        if text.startswith("each "):
            return fill(labels["each"], text.removeprefix("each "))
        return _RANGE.sub(lambda ends: fill(labels["range"], *ends.groups()), text)

    return {
        **markup.filters,
        "trim": _trimmed,
        "line": line,
        "authored": cache(lambda text: line(fill_line(text, {}))),
        "fill": fill,
        "points": points,
        "instruction": partial(in_words, labels=labels),
        "brief": brief,
        "accepted": accepted,
        "shared_out": _shared_out,
        "in_rows": in_rows,
        "printed_length": printed_length,
        "most_across": _most_across,
        "longest_answer": _longest_answer,
    }


@dataclass(frozen=True, slots=True)
class GridBox:
    question: int
    part: str
    field: Field
    share: float
    """Its proportion of the line."""


def is_gathered(field: Field) -> bool:
    """Whether the answer goes in the grid. Writing, drawings and long tables stay inside."""
    if isinstance(field, tree.Grid):
        cells = [cell for row in field.rows for cell in row]
        is_small = len(field.rows) <= _MOST_ROWS and len(cells) <= _MOST_CELLS
        return is_small and sum(map(printed_length, cells)) <= _MOST_CHARACTERS
    return isinstance(field, Blank | Ticks | Pairs | Ranks)


def in_rows(questions: Sequence[StudentQuestion], large: bool) -> list[list[GridBox]]:
    """The boxes in order, each as many columns wide as it needs. Every row is full."""
    line, columns = (_LARGE_PRINT_LINE, 2) if large else (_LINE, 3)
    rows: list[list[GridBox]] = []
    free = 0
    for number, question in enumerate(questions, 1):
        for label, _, ask in question.parts:
            span = min(int((_NUMBER + _width(ask.field)) * columns / line) + 1, columns)
            if span > free:
                rows.append([])
                free = columns
            rows[-1].append(GridBox(number, label, ask.field, span / columns))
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
