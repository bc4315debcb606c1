"""How many decimals a result is printed to."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from sympy import Expr, Float, Integer, MatrixBase, Rational

from quizgen.core.errors import AuthorError, UnsuitableError
from quizgen.core.exact import (
    Exact,
    Rounded,
    as_fraction,
    as_rational,
    is_number,
    places_needed,
    rounded,
    significant,
)
from quizgen.parts.definitions import Given
from quizgen.parts.kinds.number import Number
from quizgen.parts.solving.context import Origin, Solver
from quizgen.parts.solving.inexact import inexact

_NUMBERS = {int, Integer, Rational, Rounded}
_ARRAYS = (np.ndarray, MatrixBase)
_TOLERANCE = re.compile(r"±? ?([0-9]*\.?[0-9]+(?:e-?[0-9]{1,2})?) ?(%)?")
_MOST_DECIMALS = 20
_FALLBACK_DECIMALS = 3


def each(function: Callable[[Any], Any], value: Any) -> Any:
    """The function of each number, through any nesting of lists."""
    if type(value) in _NUMBERS:
        return function(value)
    if isinstance(value, list):
        return [each(function, item) for item in value]
    if isinstance(value, tuple):
        return tuple(each(function, list(value)))
    if isinstance(value, _ARRAYS):
        return each(function, value.tolist())
    return value if isinstance(value, Given) else function(value)


def numbers_in(value: Any) -> list[Any]:
    if not isinstance(value, (list, tuple)):
        return [] if isinstance(value, Given) else [value]
    numbers: list[Any] = []
    for item in value:
        numbers += (item,) if type(item) in _NUMBERS else numbers_in(item)
    return numbers


def exactly(name: str, value: Any, about: str = "") -> Any:
    """The value as sympy numbers, so that later division stays exact."""

    def convert(number: Any) -> Exact:
        if isinstance(number, Rational):
            return number
        if type(number) is int:
            return as_rational(number)
        if isinstance(number, float) or not is_number(number) or _holds_float(number):
            raise inexact(name, about or f"'{name}'", number)
        try:
            fraction = as_fraction(number)
        except UnsuitableError:
            raise UnsuitableError(f"'{name}' is undefined, as when dividing by zero.") from None
        return number if isinstance(number, Expr) else Rational(fraction)

    return each(convert, value)


@lru_cache(maxsize=4096, typed=True)
def _holds_float(number: Exact) -> bool:
    return isinstance(number, Expr) and bool(number.has(Float))


def tolerance_of(part: Number, solver: Solver) -> Exact | None:
    """How far off a reply may be. A percentage is of the answer, and a float is as it was typed."""
    if part.tolerance is None:
        return None
    given = part.tolerance
    if isinstance(given, str):
        if not (found := _TOLERANCE.fullmatch(given.strip())):
            cause = f"""the tolerance of '{part.name}' must be like 0.05 or "5%", not {given!r}."""
            raise AuthorError(cause, "tolerance=")
        given = Rational(found[1])
        if found[2]:
            answer = exactly(part.name, solver.work(part.name, part.answer).exact)
            given *= Rational(abs(as_fraction(answer))) / 100
    elif isinstance(given, float | Float):
        given = Rational(f"{float(given):.12g}")
    tolerance = exactly(part.name, given, f"the tolerance of '{part.name}'")
    if tolerance < 0:
        raise AuthorError(f"'{part.name}' cannot have a negative tolerance.", "tolerance=")
    return tolerance or None


def decimals_for(
    name: str, values: Sequence[Exact], asked: int | None, solver: Solver
) -> int | None:
    """The decimals asked for, or more for a user's own numbers. None means exact."""
    if asked is not None and asked < 0:
        raise AuthorError(f"'{name}' cannot have a negative number of decimals.", f'"{name}"')
    if asked is None:
        most = 6 if solver.origin is Origin.DRAWN else _MOST_DECIMALS
        if all(places_needed(value, most) is not None for value in values):
            return None
        solver.redraw_or_note(
            f"'{name}' has no decimals stated, nor figures, and is not exact", "it is rounded"
        )
    decimals = _FALLBACK_DECIMALS if asked is None else asked
    if solver.origin is Origin.SET:
        decimals += solver.more_decimals[name]
        while decimals < _MOST_DECIMALS and _shows_under(10, values, decimals):
            decimals += 1
    elif solver.origin is Origin.DRAWN and len(values) == 1 and _shows_under(1, values, decimals):
        raise UnsuitableError(f"'{name}' rounds to zero")
    return decimals


def decimals_within(value: Exact, tolerance: Exact) -> int:
    """Those of the value itself, or if they never end, enough to print it well within tolerance."""
    needed = places_needed(value, 99)
    if needed is None:
        return max(significant(tolerance, 2).decimals, significant(value, 1).decimals)
    return needed


def _shows_under(units: int, values: Sequence[Exact], decimals: int) -> bool:
    printed = (rounded(value, decimals) for value in values)
    return any(one.units or not one.is_exact for one in printed if abs(one.units) < units)
