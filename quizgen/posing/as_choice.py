"""A number or an expression asked as a single choice."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count

from msgspec.structs import replace

from quizgen.content.letters import letter
from quizgen.content.tree import Inlines
from quizgen.errors import UnsuitableError
from quizgen.exact import Rounded, rounded, significant
from quizgen.posing.interval import is_possible, rounded_like
from quizgen.posing.posed import Cell, Key, Option, Ticks, Wrong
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

    Options that students `held` already stay as they are, so long as one is the answer.
    """
    answer = cell.answer
    named = {
        value.fraction: mistake
        for mistake, value in zip(wrong, cell.wrong, strict=True)
        # Beside a count, a fraction is plainly wrong.
        if (answer.figures or value.decimals <= answer.decimals)
        and is_possible(value.fraction, cell.within)
        and not cell.interval.holds(value)
    }
    printed = {Fraction(name): _as_held(name, answer) for name in held if _DECIMAL.fullmatch(name)}
    if answer.fraction not in printed and sum(map(cell.interval.covers, printed)) != 1:
        printed = {v: rounded_like(answer, v) for v in _values(cell, list(named), seed)}
    # An option's name is its value, so a rebuild notices if a fix would change it.
    options = {v: Option(str(n), letter(i), shown(n)) for i, (v, n) in enumerate(printed.items())}
    right = options.get(answer.fraction) or options[next(filter(cell.interval.covers, options))]
    slips = (replace(named[v], answer=option.name) for v, option in options.items() if v in named)
    return among(Key(right.name, (), wrong=tuple(slips), offered=tuple(options.values())))


def among(key: Key) -> tuple[Ticks, Key]:
    """The key's `offered` options to tick, and the key to those."""
    shown = {option.name: (f"{option.label}: ", *option.text) for option in key.offered}
    wrong = (replace(one, shown=shown[one.answer]) for one in key.wrong if one.answer in shown)
    return Ticks(key.offered), Key(key.answer, shown[key.answer], wrong=tuple(wrong))


def _as_held(name: str, answer: Rounded) -> Rounded:
    if answer.figures:
        return significant(Fraction(name), answer.figures)
    return rounded(Fraction(name), len(name.partition(".")[2]))


def _roundness(answer: Rounded) -> range:
    """The decimals that fillers may have, fewest first. At -2, they are whole hundreds."""
    if not answer.figures:
        return range(answer.trimmed().decimals, answer.decimals + 1)
    needed = len(str(abs(answer.units)).rstrip("0")) or 1
    return range(needed - 1 - answer.exponent, answer.figures - answer.exponent)


def _values(cell: Cell, named: list[Fraction], seed: int) -> list[Fraction]:
    answer = cell.answer
    # Fillers are as round as the answer, where enough such fit, or its digits would give it away.
    for places in _roundness(answer):
        below, above = (
            _one_side(side, cell, named, places, derive(seed, side)) for side in (-1, 1)
        )
        if len(below) + len(above) >= _WRONG_OPTIONS:
            break
    if not below + above:
        raise UnsuitableError("a number has no other possible value to offer as an option.")
    fewest = min(max(_WRONG_OPTIONS - len(above), 0), len(below))
    lower = fewest + seed % (len(below) - fewest + 1)
    if not cell.is_rounded and not answer.decimals:
        # A count of 0 can only be the smallest option. So that the smallest is right no more often
        # than that, and an offered 0 says nothing, its neighbours get options that start at 0 too.
        least, most = cell.within
        if least is not None and answer.units - least <= len(below):
            below = [Fraction(answer.units - n) for n in range(1, len(below) + 1)]
            lower = len(below)
        elif most is not None and most - answer.units <= len(above):
            above = [Fraction(answer.units + n) for n in range(1, len(above) + 1)]
            lower = fewest
    return sorted([*below[:lower], answer.fraction, *above[: _WRONG_OPTIONS - lower]])


def _one_side(
    side: int, cell: Cell, named: list[Fraction], places: int, seed: int
) -> list[Fraction]:
    """Wrong values on one side of the answer: mistakes first, then fillers."""
    answer, interval = cell.answer, cell.interval
    value = answer.fraction
    values = [mistake for mistake in named if (mistake - value) * side > 0]
    unit = Fraction(10) ** -places
    bound = cell.within[side > 0]
    gap = max(abs(value) / 5, Fraction(interval.high - interval.low, 10**interval.places))
    if bound is not None:
        gap = min(gap, abs(rounded(bound, answer.decimals).fraction - value) / 4)
    units = float(gap / unit)
    for attempt in count():
        value += side * unit * max(1, round(units * (30 + derive(seed, attempt) % 100) / 100))
        if answer.figures:
            # Past a power of ten, a step of one unit would be rounded away for ever.
            value = significant(value, answer.figures).fraction
            unit = max(
                unit, Fraction(10) ** (rounded_like(answer, value).exponent + 1 - answer.figures)
            )
        if len(values) >= _WRONG_OPTIONS or not is_possible(value, cell.within):
            break
        if value not in values and not interval.covers(value):
            values.append(value)
    return values[:_WRONG_OPTIONS]
