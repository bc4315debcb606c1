"""Posing steps, numbers and tables of numbers."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import Any

from msgspec import Struct

from quizgen.authoring.parts import Given, Mistake, Number, NumberTable, Step
from quizgen.content import tree
from quizgen.content.compose import make_grid
from quizgen.content.fill import fill_line
from quizgen.content.helpers import unit_text
from quizgen.content.values import Table
from quizgen.errors import AuthorError, UnsuitableError
from quizgen.exact import Exact, Rounded, as_decimal, as_json_number, rounded, significant
from quizgen.posing.as_choice import as_choice
from quizgen.posing.desk import Desk, Known, Origin, Solved
from quizgen.posing.instructions import Instruction
from quizgen.posing.interval import Bounds, Interval, accepted, around, is_possible, tolerated
from quizgen.posing.posed import Blank, Cell, Key
from quizgen.posing.precision import (
    decimals_for,
    decimals_within,
    each,
    exactly,
    numbers_in,
    tolerance_of,
)
from quizgen.posing.redoing import is_moved

_LONGEST_BRIEF_TABLE = 24


class _Result(Struct, frozen=True):
    """A number or nested lists of them, as printed."""

    printed: Any
    variants: tuple[Any, ...]
    decimals: int | None
    figures: int | None

    @property
    def is_rounded(self) -> bool:
        return self.decimals is not None or self.figures is not None

    def intervals(self, within: Bounds = (None, None)) -> list[Interval]:
        columns = zip(*map(numbers_in, (self.printed, *self.variants)), strict=True)
        if not self.is_rounded:
            return [around(cell, is_rounded=False) for cell, *_ in columns]
        return [accepted(cell, others, within) for cell, *others in columns]

    def is_loose(self) -> bool:
        """Whether rounding along the way moves a number by over three last digits and 1%."""
        pairs = zip(numbers_in(self.printed), self.intervals(), strict=True)
        return any(_is_loose(*pair) for pair in pairs)

    def instruction(self, name: str) -> str:
        if self.figures:
            return Instruction("figures" + "_one" * (self.figures == 1), self.figures)
        if self.decimals is None:
            return ""
        return Instruction(name + {0: "_whole", 1: "_one"}.get(self.decimals, ""), self.decimals)


def _is_loose(number: Rounded, interval: Interval) -> bool:
    last = number.exponent + 1 - number.figures if number.figures else -number.decimals
    width = Fraction(interval.high - interval.low, 10**interval.places)
    return width > max(4 * Fraction(10) ** last, abs(number.fraction) / 100)


def _printed(value: Exact, decimals: int | None, figures: int | None) -> Rounded:
    if figures is not None:
        return significant(value, figures)
    if decimals is not None:
        return rounded(value, decimals)
    return as_decimal(value, 20) or rounded(value, 3)


def _json(printed: Any) -> Any:
    return each(lambda number: as_json_number(number.exact), printed)


def _result(name: str, answer: Any, asked: int | None, figures: int | None, desk: Desk) -> _Result:
    worked = desk.work(name, answer)
    exact = exactly(name, worked.exact)
    if figures is None:
        decimals = decimals_for(name, list(numbers_in(exact)), asked, desk)
    elif asked is None:
        decimals, figures = None, figures + desk.more_decimals[name]
    else:
        raise AuthorError(f"'{name}' takes decimals or figures, not both.", f'"{name}"')
    is_exact = decimals is None and figures is None
    if is_exact and any(exactly(name, other) != exact for other in worked.variants):
        desk.awkward(
            f"rounding along the way changes the exact answer to '{name}'",
            "markers should follow the student's own figures",
        )
    printed = each(lambda number: _printed(number, decimals, figures), exact)
    values = chained = each(lambda number: number.value, printed)
    if worked.chained is not worked.exact:
        try:
            chained = each(lambda number: _printed(number, decimals, figures).value, worked.chained)
        except UnsuitableError:
            chained = values
    desk.remember(name, Known(exact, values, chained), each(Rounded.trimmed, printed))
    variants = tuple(each(lambda v: v, one) for one in worked.variants)
    if variants and is_moved(printed, variants):
        desk.roundabout[name] = answer, printed
    result = _Result(printed, variants, decimals, figures)
    if desk.origin is Origin.SET and result.is_loose():
        desk.too_coarse |= desk.sources[name]
    return result


def solve_step(step: Step, desk: Desk) -> None:
    _result(step.name, step.value, step.decimals, step.figures, desk)


def _mistakes(
    part: Number | NumberTable, result: _Result, intervals: Sequence[Interval], desk: Desk
) -> Iterator[tuple[Mistake, Any]]:
    """Each mistake's printed value, if a marker can tell it from the answer."""
    for mistake, gives in part.mistakes.items():
        about = f"the mistake '{mistake.name}' of '{part.name}'"
        try:
            value = desk.work(part.name, gives).exact
            if value is None:
                continue
            exact = exactly(part.name, value, about)
            printed = each(lambda n: _printed(n, result.decimals, result.figures), exact)
        except (ZeroDivisionError, UnsuitableError):
            desk.awkward(f"{about} is undefined", "it is left out")
            continue
        cells = list(numbers_in(printed))
        if len(cells) != len(intervals):
            raise AuthorError(f"{about} has another shape than the answer.", f'"{part.name}"')
        if all(map(Interval.holds, intervals, cells)):
            desk.awkward(f"{about} lies inside the accepted interval", "it is left out")
        else:
            yield mistake, printed


def solve_number(part: Number, desk: Desk) -> Solved:
    tolerance = tolerance_of(part, desk)
    decimals, is_told = part.decimals, part.decimals is not None or part.figures is not None
    if tolerance and not is_told:
        decimals = decimals_within(desk.work(part.name, part.answer).exact, tolerance)
    result = _result(part.name, part.answer, decimals, part.figures, desk)
    answer = result.printed
    if not isinstance(answer, Rounded):
        raise AuthorError(f"'{part.name}' has several numbers: use NumberTable.", f'"{part.name}"')
    if not is_possible(answer.exact, part.within):
        # A drawn answer out of bounds is a faulty solver, which redrawing would hide.
        raise AuthorError(f"'{part.name}' is {answer}, outside {part.within}.", f'"{part.name}"')
    [interval] = (
        [tolerated(answer, result.variants, tolerance)]
        if tolerance
        else result.intervals(part.within)
    )
    unit = fill_line(unit_text(part.unit), desk.scope) if part.unit else ()
    after = () if not unit else unit if unit[0] in ("%", "°") else (" ", *unit)

    def shown(number: Rounded) -> tree.Inlines:
        sign = ("+",) if part.signed and number.units > 0 else ()
        return (*sign, *fill_line(number, {}), *after)

    mistakes = list(_mistakes(part, result, [interval], desk))
    slips = tuple(value for _, value in mistakes)
    cell = Cell(answer, interval, result.is_rounded, part.within, slips, tolerance is not None)
    key = Key(
        _json(answer),
        shown(answer),
        accept=interval.as_json(),
        accepted=(str(interval),) if result.is_rounded else (),
        wrong=tuple(desk.wrong(m, _json(value), shown(value)) for m, value in mistakes),
        cells=(cell,),
    )
    if desk.layout.as_choices:
        field, key = as_choice(cell, key.wrong, shown, *desk.layout.for_options(part.name))
        return Solved("choice", Instruction("tick_one"), field, key, needs_room=True)
    blank = Blank(fill_line(part.label, desk.scope), unit)
    instruction = result.instruction("round") if is_told or not tolerance else ""
    return Solved("number", instruction, blank, key, needs_room=True)


def _as_rows(printed: Any) -> list[list[Any]]:
    return [list(row) for row in printed] if isinstance(printed[0], list | tuple) else [printed]


def _asked(rows: list[list[Any]]) -> list[list[Any]]:
    return list(filter(None, (list(numbers_in(row)) for row in rows)))


def _in_a_line(printed: Any) -> tree.Inlines:
    rows = _asked(_as_rows(printed))
    if sum(map(len, rows)) > _LONGEST_BRIEF_TABLE:
        cells = list(chain.from_iterable(rows))[:6]
        return (", ".join(map(str, cells)).replace("-", "−") + ", …",)
    return ("; ".join(", ".join(map(str, row)) for row in rows).replace("-", "−"),)


def solve_table(part: NumberTable, desk: Desk) -> Solved:
    result = _result(part.name, part.answer, part.decimals, None, desk)
    if not isinstance(result.printed, list | tuple) or not any(
        map(bool, numbers_in(result.printed))
    ):
        raise AuthorError(f"'{part.name}' needs a list of numbers, or rows.", f'"{part.name}"')
    rows = _as_rows(result.printed)
    intervals = result.intervals()

    def grid(fill: Any) -> tree.Grid:
        cells = [[c.value if isinstance(c, Given) else fill(c) for c in row] for row in rows]
        table = Table(cells, columns=part.columns, labels=part.labels, corner=part.corner)
        return make_grid(table, desk.scope)

    def json_rows(printed: Any) -> Any:
        return [[None if isinstance(c, Given) else _json(c) for c in r] for r in _as_rows(printed)]

    ranges = iter(intervals)
    accept = [[None if isinstance(c, Given) else next(ranges).as_json() for c in r] for r in rows]
    mistakes = list(_mistakes(part, result, intervals, desk))
    numbers = list(numbers_in(result.printed))
    # A table of counts or shares would make a negative option, or one above 1, plainly wrong.
    is_positive = min(number.units for number in numbers) >= 0
    are_shares = is_positive and all(n.units <= 10**n.decimals for n in numbers)
    within: Bounds = (0 if is_positive else None, 1 if are_shares else None)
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


def _table_ranges(result: _Result, intervals: Sequence[Interval]) -> tree.Inlines:
    if result.decimals is None:
        return ()
    if any(one.high - one.low > 10 for one in intervals):
        return ("; ".join(map(str, intervals)),)
    return (f"each ±0.{'0' * result.decimals}5",)
