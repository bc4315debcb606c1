"""The answers that students reach when they round before the end.

A student may round any of the steps, to what the solution prints, to what the part asks for, or
to more, and may go on from any reply that an earlier part accepts.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache, lru_cache
from itertools import product
from types import FunctionType
from typing import Any

from quizgen.core.errors import AuthorError
from quizgen.core.exact import Exact, Rounded, as_float, as_rational, rounded, significant
from quizgen.parts.definitions import NumericPart
from quizgen.parts.solving.context import AnswerFunction, Origin, Precision, Solver, as_derived
from quizgen.parts.solving.interval import roundings
from quizgen.parts.solving.precision import each, numbers_in

Rounder = Callable[[Any], float]
_Cells = tuple[float, ...]

# Beyond both of these, a student has kept too few digits, and a guess would do as well.
_MOST_LAST_DIGITS, _MOST_SHARE = 3.5, 0.005
_MOST_FINER = 4
_MOST_COMBINATIONS = 36
_MOST_FLOAT_UNITS = 10**9


def as_worked(formula: AnswerFunction | None, solver: Solver) -> list[Any]:
    """Each result of rounding any of the steps as the solution does."""
    return [] if formula is None else _results(formula, solver, None, 0)


def overturns_an_answer(solver: Solver) -> bool:
    """Whether an accepted earlier reply leads to another choice, or another exact number."""
    for formula, is_answer in solver.unrounded:
        for result in as_worked(formula, solver)[1:]:
            with suppress(Exception):
                if result is not None and not is_answer(result):
                    return True
    return False


def early_rounded(
    part: NumericPart,
    printed: Any,
    precision: Precision,
    extra: int,
    formula: AnswerFunction | None,
    solver: Solver,
) -> list[Any]:
    """Every reply other than `printed` that a student may fairly reach, in the same shape.

    The student is told to keep `extra` digits beyond the answer's `precision`.
    """
    if formula is None and not part.by_hand:
        return _rounded(each(lambda number: number.exact, printed), precision)[:-1]
    cells = numbers_in(printed)
    if not cells or any(abs(cell.units) > _MOST_FLOAT_UNITS for cell in cells):
        return []
    found: set[_Cells] = set()
    with suppress(OverflowError):
        answer = _Answer(cells)
        found.update(answer.floats(as_worked(formula, solver)))
        methods = _methods(part, answer, solver)
        for finer in range(extra, extra + _MOST_FINER + 1):
            results = [] if formula is None else _results(formula, solver, precision, finer)
            results += _by_hand(methods, precision.finer(finer))
            ways = list(answer.floats(results))
            found.update(map(answer.if_near, set(ways)))
            if len(ways) == len(results) and not answer.may_move(set(ways), finer):
                break
    replies = {tuple(map(way, one)) for one in found for way in _rounders(precision)}
    replies.discard(tuple(map(_rounders(precision)[0], map(as_float, cells))))
    return [_shaped(printed, reply) for reply in sorted(replies)]


class _Answer:
    """An answer's numbers as floats, which are close enough to tell a last digit, and quick."""

    def __init__(self, cells: Sequence[Rounded]) -> None:
        self.exact = [as_float(cell.exact) for cell in cells]
        self.shown = list(map(as_float, cells))
        self.units = [
            10.0 ** (cell.exponent + 1 - cell.figures if cell.figures else -cell.decimals)
            for cell in cells
        ]

    def floats(self, values: Iterable[Any]) -> Iterator[_Cells]:
        for value in values:
            with suppress(Exception):  # As when rounding has made a divisor zero.
                cells = tuple(n if type(n) is float else as_float(n) for n in numbers_in(value))
                if len(cells) == len(self.exact) and all(map(math.isfinite, cells)):
                    yield cells

    def distance(self, way: Iterable[float]) -> float:
        """How far off its worst number is, in last digits."""
        return max(abs(a - b) / u for a, b, u in zip(way, self.exact, self.units, strict=True))

    def if_near(self, way: _Cells) -> _Cells:
        """The same, with the exact number for any that is far off, or is lost altogether."""
        return tuple(
            value
            if abs(value - exact) <= max(_MOST_LAST_DIGITS * unit, _MOST_SHARE * abs(exact))
            and (not shown or math.copysign(1, shown) * value > 0.501 * unit)
            else exact
            for value, exact, shown, unit in zip(
                way, self.exact, self.shown, self.units, strict=True
            )
        )

    def may_move(self, ways: Iterable[_Cells], finer: int) -> bool:
        """Whether one more digit than in these ways might still change the last digit."""
        worst = max(map(self.distance, ways), default=0)
        reach = max(0.4 * worst, 0.2 / 10**finer)
        return worst > 1e-6 and reach > 0.5 - self.distance(self.shown)


def _shaped(model: Any, cells: _Cells) -> Any:
    numbers = (as_rational(*Decimal(f"{cell:.13g}").as_integer_ratio()) for cell in cells)
    return each(lambda _: next(numbers), model)


def _results(
    formula: AnswerFunction, solver: Solver, asked: Precision | None, finer: int
) -> list[Any]:
    forms = [_forms(name, solver, asked, finer) for name in formula.names]
    return _distinct(_attempt(formula, list(arguments)) for arguments in _combinations(forms))


def _combinations(forms: list[list[Any]]) -> Iterable[Sequence[Any]]:
    """All of them if they are few. Otherwise one varies, with the rest all exact or all rounded."""
    if math.prod(map(len, forms)) <= _MOST_COMBINATIONS:
        return product(*forms)
    return (
        [*rest[:place], form, *rest[place + 1 :]]
        for rest in ([some[0] for some in forms], [some[-1] for some in forms])
        for place, some in enumerate(forms)
        for form in some
    )


def _forms(name: str, solver: Solver, asked: Precision | None, finer: int) -> list[Any]:
    """What a student may hold for an earlier result, with the exact value first."""
    known = solver.known[name]
    if known.forms is None:
        if finer and known.precision is not None:
            return _distinct([known.exact, *_rounded(known.exact, known.precision.finer(finer))])
        return _distinct([known.exact, *known.accepted, known.printed])
    if (key := (asked, finer)) not in known.forms:
        values = [known.exact]
        if known.formula is not None:
            values += _results(known.formula, solver, asked, finer)[1:]
        precision = known.precision if asked is None else asked.finer(finer)
        if precision is not None:
            values += [one for value in values for one in _rounded(value, precision)]
        known.forms[key] = _distinct(values)
    return known.forms[key]


def _distinct(values: Iterable[Any]) -> list[Any]:
    kept: list[Any] = []
    for value in values:
        if value not in kept:
            kept.append(value)
    return kept


def _rounded(value: Any, precision: Precision) -> list[Any]:
    """With its ties towards zero, to an even digit, and away from zero."""
    how = significant if precision.in_figures else rounded
    printed = _attempt(each, lambda number: how(number, precision.digits), value)
    cells = [] if printed is None else numbers_in(printed)
    if all(cell.is_exact for cell in cells):
        return []
    has_tie = any(len(roundings(cell)) > 1 for cell in cells)
    ways = (_towards_zero, _to_even, _away) if has_tie else (_away,)
    return [each(way, printed) for way in ways]


def _away(number: Rounded) -> Exact:
    return number.value


def _towards_zero(number: Rounded) -> Exact:
    return roundings(number)[-1].value


def _to_even(number: Rounded) -> Exact:
    return min(roundings(number), key=lambda one: one.units % 2).value


@cache
def _rounders(precision: Precision) -> list[Rounder]:
    """For floats, with ties away from zero, to an even digit, and towards zero."""

    def rounder(whole: Callable[[float], int]) -> Rounder:
        @lru_cache(maxsize=512)
        def round_(number: Any) -> float:
            size, places = abs(float(number)), precision.digits
            if precision.in_figures and size:
                places -= 1 + math.floor(math.log10(size))
            # A float only comes near to a tie, so its last bits are dropped first.
            return math.copysign(whole(round(size * 10.0**places, 6)) / 10.0**places, number)

        return round_

    away, inward = rounder(lambda n: math.floor(n + 0.5)), rounder(lambda n: math.ceil(n - 0.5))
    return [away, rounder(round), inward]


def _methods(part: NumericPart, answer: _Answer, solver: Solver) -> list[tuple[Any, int]]:
    """Those that lead to this answer, each with the number of roundings that it takes."""
    methods = []
    for method in part.by_hand if isinstance(part.by_hand, Sequence) else [part.by_hand]:
        if not isinstance(method, FunctionType):
            cause = f"by_hand of '{part.name}' must be a function, or a list of them."
            raise AuthorError(cause, "by_hand=")
        count = len(as_derived(method).names)
        try:
            ways = list(answer.floats([method(*[float] * count)]))
        except (ArithmeticError, ValueError):
            continue
        if ways and answer.distance(ways[0]) <= _MOST_LAST_DIGITS:
            methods.append((method, count))
        elif solver.origin is Origin.DRAWN:  # Otherwise the answer may follow a student's own.
            raise AuthorError(f"by_hand does not give the answer to '{part.name}'.", "by_hand=")
    return methods


def _by_hand(methods: Sequence[tuple[Any, int]], precision: Precision) -> list[Any]:
    return [
        _attempt(method, *rounders)
        for method, count in methods
        for rounders in _habits(precision, count)
    ]


def _attempt(function: Callable[..., Any], *arguments: Any) -> Any:
    """None if it fails: an author's code owes no answer to a divisor that was rounded to zero."""
    try:
        return function(*arguments)
    except Exception:
        return None


@cache
def _habits(precision: Precision, count: int) -> list[tuple[Rounder, ...]]:
    """Each choice of what to round. The rarer rules for ties are tried on one kind, or on all."""
    usual, *rarer = _rounders(precision)
    habits = list(product((float, usual), repeat=count))[1:]
    few = [habit for habit in habits if habit.count(usual) in (1, count)]
    return habits + [
        tuple(way if one is usual else float for one in habit) for way in rarer for habit in few
    ]
