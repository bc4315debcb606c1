"""Posing a part whose answer is a table of numbers."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from quizgen.content import tree
from quizgen.content.compose import make_grid
from quizgen.content.values import Table
from quizgen.core.errors import AuthorError
from quizgen.core.exact import Rounded
from quizgen.parts.definitions import Given, NumberTable
from quizgen.parts.posed import Cell, Key
from quizgen.parts.solving.context import Desk, Solved
from quizgen.parts.solving.interval import Bounds, Interval
from quizgen.parts.solving.precision import (
    numbers_in,
)
from quizgen.parts.solving.results import (
    Result,
    as_json,
    ranges_and_mistakes,
    refuse_impossible,
    work_out,
)

_LONGEST_BRIEF_TABLE = 24


def _as_rows(printed: Any) -> list[list[Any]]:
    return [list(row) for row in printed] if isinstance(printed[0], list | tuple) else [printed]


def _asked(rows: list[list[Any]]) -> list[list[Any]]:
    return list(filter(None, (numbers_in(row) for row in rows)))


def _in_a_line(printed: Any) -> tree.Inlines:
    rows = _asked(_as_rows(printed))
    if sum(map(len, rows)) > _LONGEST_BRIEF_TABLE:
        cells = list(chain.from_iterable(rows))[:6]
        return (", ".join(map(str, cells)).replace("-", "−") + ", …",)
    return ("; ".join(", ".join(map(str, row)) for row in rows).replace("-", "−"),)


def solve_table(part: NumberTable, desk: Desk) -> Solved:
    result = work_out(part.name, part.answer, part.decimals, None, desk, part)
    if not isinstance(result.printed, list | tuple) or not any(
        map(bool, numbers_in(result.printed))
    ):
        raise AuthorError(f"'{part.name}' needs a list of numbers, or rows.", f'"{part.name}"')
    refuse_impossible(part, result)
    rows = _as_rows(result.printed)
    intervals, mistakes = ranges_and_mistakes(part, result, (None, None), desk)

    def grid(fill: Any) -> tree.Grid:
        cells = [[c.value if isinstance(c, Given) else fill(c) for c in row] for row in rows]
        table = Table(cells, columns=part.columns, labels=part.labels, corner=part.corner)
        return make_grid(table, desk.scope)

    def json_rows(printed: Any) -> Any:
        return [
            [None if isinstance(c, Given) else as_json(c) for c in r] for r in _as_rows(printed)
        ]

    ranges = iter(intervals)
    accept = [[None if isinstance(c, Given) else next(ranges).as_json() for c in r] for r in rows]
    numbers = numbers_in(result.printed)
    within = _likely_bounds(numbers) if part.within == (None, None) else part.within
    slips = (numbers_in(value) for _, value in mistakes)
    cells = (
        Cell(number, interval, result.is_rounded, within, tuple(wrong))
        for number, interval, *wrong in zip(numbers, intervals, *slips, strict=True)
    )
    key = Key(
        json_rows(result.printed),
        _in_a_line(result.printed),
        full=(grid(lambda cell: cell),),
        accept=accept,
        accepted=_table_ranges(result, intervals),
        wrong=tuple(
            desk.wrong(mistake, json_rows(value), _in_a_line(value)) for mistake, value in mistakes
        ),
        cells=tuple(cells),
    )
    instruction = result.instruction("round_each")
    return Solved("table", instruction, grid(lambda _: tree.Gap()), key, needs_room=True)


def _likely_bounds(numbers: Sequence[Rounded]) -> Bounds:
    """A table of counts or shares would make a negative option, or one above 1, plainly wrong."""
    is_positive = min(number.units for number in numbers) >= 0
    are_shares = is_positive and all(n.units <= 10**n.decimals for n in numbers)
    return 0 if is_positive else None, 1 if are_shares else None


def _table_ranges(result: Result, intervals: Sequence[Interval]) -> tree.Inlines:
    if result.decimals is None:
        return ()
    if any(one.high - one.low > 10 for one in intervals):
        return ("; ".join(map(str, intervals)),)
    return (f"each ±0.{'0' * result.decimals}5",)
