"""A number asked as a single choice."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from quizgen.content.fill import fill_line
from quizgen.content.tree import Inlines
from quizgen.core.exact import Rounded, rounded, significant
from quizgen.core.letters import letter
from quizgen.parts.kinds.choice import among
from quizgen.parts.posed import AskedNumber, Option, PosedPart
from quizgen.parts.solving.fillers import values_for
from quizgen.parts.solving.interval import is_possible

_DECIMAL = re.compile(r"-?\d+(\.\d+)?")


def written(number: Rounded) -> Inlines:
    return fill_line(number, {})


def by_number(
    part: PosedPart,
    number: AskedNumber,
    seed: int,
    held: Sequence[str],
    shown: Callable[[Rounded], Inlines] = written,
) -> PosedPart:
    """The part as a choice of values for one of its numbers."""
    values, right, mistakes = offered_values(number, seed, held)
    # An option's name is its value, so a rebuild notices if a fix would change it.
    options = tuple(Option(str(n), letter(i), shown(n)) for i, n in enumerate(values))
    named = ((mistake, options[place].name) for place, mistake in mistakes.items())
    return among(part, options, options[right].name, named)


def offered_values(
    cell: AskedNumber, seed: int, held: Sequence[str] = ()
) -> tuple[list[Rounded], int, dict[int, int]]:
    """The answer among possible mistakes and fillers, with its rank by size drawn evenly.

    Also the place of the right one, and by place the index of each mistake among them.
    Options that students `held` already stay as they are, so long as one is right.
    """
    answer = cell.answer
    named = {
        value.fraction: index
        for index, value in enumerate(cell.wrong)
        # Beside a count, a fraction is plainly wrong.
        if (answer.figures or value.decimals <= answer.decimals)
        and is_possible(value.fraction, cell.within)
        and not cell.interval.holds(value)
    }
    values = [_as_held(name, answer) for name in held if _DECIMAL.fullmatch(name)]
    right = _right_among(values, cell) if len(values) == len(held) else None
    if right is None:
        values, right = values_for(cell, (cell.wrong[i] for i in named.values()), seed), answer
    sizes = [value.fraction for value in values]
    place = sizes.index(right.fraction)
    mistakes = {at: named[size] for at, size in enumerate(sizes) if size in named and at != place}
    return values, place, mistakes


def _as_held(name: str, answer: Rounded) -> Rounded:
    if answer.figures:
        return significant(Fraction(name), answer.figures)
    return rounded(Fraction(name), len(name.partition(".")[2]))


def _right_among(values: Sequence[Rounded], cell: AskedNumber) -> Rounded | None:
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
