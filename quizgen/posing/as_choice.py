"""A number asked as a single choice."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count

from quizgen.content.tree import Inlines
from quizgen.errors import UnsuitableError
from quizgen.exact import Rounded, rounded
from quizgen.posing.interval import is_possible
from quizgen.posing.posed import Cell, Key, Option, Ticks, Wrong, letter
from quizgen.seeds import derive

_WRONG_OPTIONS = 3
_DECIMAL = re.compile(r"-?\d+(\.\d+)?")


def as_choice(
    cell: Cell,
    wrong: Sequence[Wrong],
    shown: Callable[[Rounded], Inlines],
    seed: int,
    held: Sequence[str] = (),
) -> tuple[Ticks, Key]:
    """The answer among possible mistakes and fillers, with its rank by size drawn evenly.

    Options that students `held` already stay as they are, so long as exactly one is right.
    """
    answer = cell.answer
    named = {
        value.fraction: mistake
        for mistake, value in zip(wrong, cell.wrong, strict=True)
        # Beside a count, a fraction is plainly wrong.
        if value.decimals <= answer.decimals
        and is_possible(value.fraction, cell.within)
        and not cell.interval.holds(value)
    }
    printed = {
        Fraction(name): rounded(Fraction(name), len(name.partition(".")[2]))
        for name in held
        if _DECIMAL.fullmatch(name)
    }
    if sum(map(cell.interval.covers, printed)) != 1:
        printed = {v: rounded(v, answer.decimals) for v in _values(cell, list(named), seed)}
    # An option's name is its value, so a rebuild notices if a fix would change it.
    options = {v: Option(str(n), letter(i), shown(n)) for i, (v, n) in enumerate(printed.items())}
    right = next(option for value, option in options.items() if cell.interval.covers(value))
    offered = tuple(
        replace(named[value], answer=option.name, shown=(f"{option.label}: ", *option.text))
        for value, option in options.items()
        if value in named
    )
    key = Key(right.name, (f"{right.label}: ", *right.text), wrong=offered)
    return Ticks(tuple(options.values())), key


def _values(cell: Cell, named: list[Fraction], seed: int) -> list[Fraction]:
    answer = cell.answer
    # Fillers are as round as the answer, where enough such fit, or its digits would give it away.
    for places in range(answer.trimmed().decimals, answer.decimals + 1):
        below, above = (
            _one_side(side, cell, named, places, derive(seed, side)) for side in (-1, 1)
        )
        if len(below) + len(above) >= _WRONG_OPTIONS:
            break
    if not below + above:
        raise UnsuitableError("a number has no other possible value to offer as an option.")
    fewest = min(max(_WRONG_OPTIONS - len(above), 0), len(below))
    lower = fewest + seed % (len(below) - fewest + 1)
    return sorted([*below[:lower], answer.fraction, *above[: _WRONG_OPTIONS - lower]])


def _one_side(
    side: int, cell: Cell, named: list[Fraction], places: int, seed: int
) -> list[Fraction]:
    """Wrong values on one side of the answer: mistakes first, then fillers."""
    answer, interval = cell.answer, cell.interval
    value = answer.fraction
    values = [mistake for mistake in named if (mistake - value) * side > 0]
    unit = Fraction(1, 10**places)
    bound = cell.within[side > 0]
    gap = abs(value) / 5
    if bound is not None:
        gap = min(gap, abs(rounded(bound, answer.decimals).fraction - value) / 4)
    units = float(gap / unit)
    for attempt in count():
        value += side * unit * max(1, round(units * (30 + derive(seed, attempt) % 100) / 100))
        if len(values) >= _WRONG_OPTIONS or not is_possible(value, cell.within):
            break
        if value not in values and not interval.covers(value):
            values.append(value)
    return values[:_WRONG_OPTIONS]
