"""A number or an expression asked as a single choice."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from msgspec.structs import replace

from quizgen.content.tree import Inlines
from quizgen.core.exact import Rounded, rounded, significant
from quizgen.core.letters import letter
from quizgen.parts.posed import Cell, Key, Option, Ticks, Wrong
from quizgen.parts.solving.fillers import values_for
from quizgen.parts.solving.interval import is_possible

_DECIMAL = re.compile(r"-?\d+(\.\d+)?")


def as_choice(
    cell: Cell,
    wrong: Sequence[Wrong],
    shown: Callable[[Rounded], Inlines],
    seed: int,
    held: Sequence[str] = (),
) -> tuple[Ticks, Key]:
    """The answer among possible mistakes and fillers, with its rank by size drawn evenly.

    Options that students `held` already stay as they are, so long as one is right.
    """
    answer = cell.answer
    named = {
        value.fraction: (mistake, value)
        for mistake, value in zip(wrong, cell.wrong, strict=True)
        # Beside a count, a fraction is plainly wrong.
        if (answer.figures or value.decimals <= answer.decimals)
        and is_possible(value.fraction, cell.within)
        and not cell.interval.holds(value)
    }
    values = [_as_held(name, answer) for name in held if _DECIMAL.fullmatch(name)]
    right = _right_among(values, cell) if len(values) == len(held) else None
    if right is None:
        values, right = values_for(cell, (value for _, value in named.values()), seed), answer
    # An option's name is its value, so a rebuild notices if a fix would change it.
    options = {n.fraction: Option(str(n), letter(i), shown(n)) for i, n in enumerate(values)}
    slips = (
        replace(named[value][0], answer=option.name)
        for value, option in options.items()
        if value in named and value != right.fraction
    )
    name = options[right.fraction].name
    return among(Key(name, (), wrong=tuple(slips), offered=tuple(options.values())))


def among(key: Key) -> tuple[Ticks, Key]:
    """The key's `offered` options to tick, and the key to those."""
    shown = {option.name: (f"{option.label}: ", *option.text) for option in key.offered}
    wrong = (replace(one, shown=shown[one.answer]) for one in key.wrong if one.answer in shown)
    return Ticks(key.offered), Key(key.answer, shown[key.answer], wrong=tuple(wrong))


def _as_held(name: str, answer: Rounded) -> Rounded:
    if answer.figures:
        return significant(Fraction(name), answer.figures)
    return rounded(Fraction(name), len(name.partition(".")[2]))


def _right_among(values: Sequence[Rounded], cell: Cell) -> Rounded | None:
    """The option that the answer rounds to, or else the nearest that it accepts.

    A range that has grown since printing may accept a filler too, which stays wrong.
    """
    answer = cell.answer
    fitting = (
        one
        for one in values
        if cell.interval.covers(one)
        or (
            cell.is_rounded and not one.figures and rounded(answer, one.decimals).units == one.units
        )
    )
    return min(fitting, key=lambda one: abs(one.fraction - answer.fraction), default=None)
