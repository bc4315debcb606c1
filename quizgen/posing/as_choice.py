"""A number asked as a single choice."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count

from quizgen.authoring.parts import Mistake, Number
from quizgen.content.tree import Inlines
from quizgen.errors import UnsuitableError
from quizgen.exact import Rounded, rounded
from quizgen.posing.desk import Desk, Solved
from quizgen.posing.interval import Interval, is_possible
from quizgen.posing.posed import Key, Option, Ticks, letter
from quizgen.seeds import derive

_WRONG_OPTIONS = 3


def as_choice(
    part: Number,
    answer: Rounded,
    interval: Interval,
    mistakes: Sequence[tuple[Mistake, Rounded]],
    shown: Callable[[Rounded], Inlines],
    desk: Desk,
) -> Solved:
    """The answer among possible mistakes and fillers, with its rank by size drawn evenly."""
    seed = derive(desk.layout.seed, part.name)
    named = {v.fraction: m for m, v in mistakes if is_possible(v.fraction, part.within)}
    if part.decimals is None:
        # Beside a count, a fraction is plainly wrong.
        named = {v: m for v, m in named.items() if (v * 10**answer.decimals).denominator == 1}
    below, above = (
        _one_side(side, answer, interval, list(named), part, derive(seed, side)) for side in (-1, 1)
    )
    fewest = min(max(_WRONG_OPTIONS - len(above), 0), len(below))
    lower = fewest + seed % (len(below) - fewest + 1)
    values = sorted([*below[:lower], answer.fraction, *above[: _WRONG_OPTIONS - lower]])
    if len(values) < 2:
        raise UnsuitableError(f"'{part.name}' has no other possible value to offer as an option.")
    printed = {value: rounded(value, answer.decimals) for value in values}
    # An option's name is its value, so a rebuild notices if a fix would change it.
    options = {v: Option(str(n), letter(i), shown(n)) for i, (v, n) in enumerate(printed.items())}
    right = options[answer.fraction]
    wrong = tuple(
        desk.wrong(named[value], option.name, (option.label,))
        for value, option in options.items()
        if value in named
    )
    key = Key(right.name, (f"{right.label}: ", *right.text), wrong=wrong)
    return Solved("choice", "Tick one box.", Ticks(tuple(options.values())), key, needs_room=True)


def _one_side(
    side: int, answer: Rounded, interval: Interval, named: list[Fraction], part: Number, seed: int
) -> list[Fraction]:
    """Wrong values on one side of the answer: mistakes first, then fillers."""
    values = [value for value in named if (value - answer.fraction) * side > 0]
    # Fillers are as round as the answer, or its digits would give it away.
    unit = Fraction(1, 10 ** answer.trimmed().decimals)
    bound = part.within[side > 0]
    gap = abs(answer.fraction) / 5
    if bound is not None:
        gap = min(gap, abs(rounded(bound, answer.decimals).fraction - answer.fraction) / 4)
    value = answer.fraction
    for attempt in count():
        value += side * unit * max(1, round(gap / unit * (30 + derive(seed, attempt) % 100) / 100))
        if len(values) >= _WRONG_OPTIONS or not is_possible(value, part.within):
            break
        if value not in values and not interval.low <= value <= interval.high:
            values.append(value)
    return values[:_WRONG_OPTIONS]
