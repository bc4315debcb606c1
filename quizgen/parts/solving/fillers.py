"""The values to offer beside a number's answer, chosen so that it does not stand out."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations, count, islice, product

from quizgen.core.errors import UnsuitableError
from quizgen.core.exact import Rounded, as_fraction, significant, written
from quizgen.core.seeds import derive
from quizgen.parts.cues import (
    OPTIONS,
    Look,
    are_complements,
    are_multiples,
    base_of,
    by_form,
    by_relatives,
    is_square,
    look_of,
)
from quizgen.parts.posed import AskedNumber
from quizgen.parts.solving.interval import rounded_like

_WRONG = OPTIONS - 1
_MOST_TRIES = 180
_MOST_ON_A_SIDE = 9
_LEAST_STEP = Fraction(1, 20)
# Below this, a count is a power by chance, and far-off powers would be plainly wrong.
_LEAST_SURE_POWER = 27


def values_for(cell: AskedNumber, mistakes: Iterable[Rounded], seed: int) -> list[Rounded]:
    """The answer among mistakes and fillers, in order of size. Its rank is drawn evenly."""
    line = _Line(cell, list(mistakes))
    return [rounded_like(cell.answer, Fraction(n, line.scale)) for n in _offered(line, seed)]


class _Line:
    """The values that could be offered, as whole numbers of a unit that is fine enough for all."""

    def __init__(self, cell: AskedNumber, mistakes: Sequence[Rounded]) -> None:
        answer, interval = cell.answer, cell.interval
        self.figures, self.is_count = answer.figures, not (cell.is_rounded or answer.decimals)
        self.places = answer.decimals
        if self.figures:
            self.places = max(one.decimals for one in (answer, *mistakes)) + self.figures + 2
        self.scale: int = 10**self.places
        self.answer, *self.mistakes = (
            one.units * 10 ** (self.places - one.decimals) for one in (answer, *mistakes)
        )
        least, most = (None if end is None else as_fraction(end) for end in cell.within)
        self.least = None if least is None else math.ceil(least * self.scale)
        self.most = None if most is None else math.floor(most * self.scale)
        self.low = -(-interval.low * self.scale // 10**interval.places)
        self.high = interval.high * self.scale // 10**interval.places

    def is_possible(self, value: int) -> bool:
        return (self.least is None or self.least <= value) and (
            self.most is None or value <= self.most
        )

    def is_wrong(self, value: int) -> bool:
        return self.is_possible(value) and not self.low <= value <= self.high

    def last_place(self, value: int) -> int:
        """One in the last digit that is printed of this value."""
        return int(10 ** max(len(str(abs(value))) - self.figures, 0)) if self.figures else 1

    def printable(self, value: int) -> int:
        return significant(value, self.figures).units if self.figures else value

    def look(self, value: int) -> Look:
        if not self.figures:
            return look_of(written(value, self.places))
        unit = self.last_place(value)
        return look_of(f"{value // unit}e{len(str(unit)) - 1 - self.places}")


def _offered(line: _Line, seed: int) -> list[int]:
    answer = line.answer
    # Fillers are as round as the answer, where enough such fit, or its digits would give it away.
    for step in _steps(line):
        below, above = (_one_side(line, side, step, derive(seed, side)) for side in (-1, 1))
        if len(below) + len(above) >= _WRONG:
            break
    if not below + above:
        raise UnsuitableError("a number has no other possible value to offer as an option.")
    fewest = min(max(_WRONG - len(above), 0), len(below))
    lower = fewest + seed % (min(len(below), _WRONG) - fewest + 1)
    if line.is_count:
        # A count of 0 can only be the smallest option. So that the smallest is right no more often
        # than that, and an offered 0 says nothing, its neighbours get options that start at 0 too.
        if line.least is not None and answer - line.least <= min(len(below), _WRONG):
            lower = answer - line.least
            below = [answer - n for n in range(1, lower + 1)]
        elif line.most is not None and line.most - answer <= min(len(above), _WRONG):
            above = [answer + n for n in range(1, line.most - answer + 1)]
            lower = max(min(_WRONG - len(above), len(below)), 0)
    return sorted([answer, *_least_telling(line, below, above, lower)])


def _steps(line: _Line) -> list[int]:
    """What fillers may be multiples of, largest first: 100, 50, 10, 5, 1."""
    size, finest = abs(line.answer), line.last_place(line.answer)
    if not size:
        return [10**places for places in range(line.places, -1, -1)]
    steps = (five * 10**power for power in range(len(str(size)), -1, -1) for five in (5, 1))
    dividing = [step for step in steps if step >= finest and size % step == 0]
    # A number's decimals show, but 100 among 200, 300 and 400 would be too easy to estimate.
    tens = [step for step in dividing if str(step)[0] == "1"]
    as_written = tens[0] if line.figures else min(tens[0], line.scale)
    return [s for s in dividing if 4 * s <= size or (s in tens and s <= as_written)]


def _one_side(line: _Line, side: int, step: int, seed: int) -> list[int]:
    """Wrong values on one side of the answer: mistakes first, then fillers."""
    value, bound = line.answer, (line.least, line.most)[side > 0]
    fillers: list[int] = []
    gap = max(abs(value) // 5, line.high - line.low)
    if bound is not None:
        gap = min(gap, abs(bound - value) // 4)
    for attempt in count():
        # Past a power of ten, a step of one unit would be rounded away for ever.
        step = max(step, line.last_place(value))
        stride = gap * (30 + derive(seed, attempt) % 100)
        value = line.printable(value + side * step * max(1, (stride + 50 * step) // (100 * step)))
        if len(fillers) == _WRONG or not line.is_possible(value):
            break
        # 0.666 beside the mistake 0.667 would look like a misprint.
        if line.is_wrong(value) and all(8 * abs(value - one) >= gap for one in line.mistakes):
            fillers.append(value)
    mistakes = (one for one in line.mistakes if (one - line.answer) * side > 0)
    return list(dict.fromkeys([*mistakes, *fillers]))


def _least_telling(line: _Line, below: list[int], above: list[int], lower: int) -> tuple[int, ...]:
    """The first wrong values, `lower` of them below the answer, that leave a guesser no cue."""
    right = line.look(line.answer)
    relatives = [
        one
        for one in line.mistakes
        if are_multiples(right, line.look(one)) or are_complements(right, line.look(one))
    ]
    is_count_of_few = abs(right.value) < 8 and line.is_count

    def cost(values: tuple[int, ...]) -> float:
        others = [line.look(value) for value in values]
        cues = list(by_form(right, others)) if right.value < 0 or not is_count_of_few else []
        # Relatives that meet by chance point to no option in particular.
        if any(value in relatives for value in values) and not _is_sure_power(line):
            cues += by_relatives(right, others)
        return sum(1 / left**2 for _, left in cues)

    best = (*below[:lower], *above[: _WRONG - lower])
    if len(best) < _WRONG or not (least := cost(best)):
        return best
    alike = [*_of_its_kind(line), *_partners(line, relatives, [*below, *above])]
    sides = []
    for side, first_choices in ((-1, below), (1, above)):
        more = (one for one in alike if (one - line.answer) * side > 0 and line.is_wrong(one))
        sides.append(list(dict.fromkeys([*first_choices, *more]))[:_MOST_ON_A_SIDE])
    for tried, (first, second) in enumerate(_picks(len(sides[0]), len(sides[1]), lower)):
        values = (*(sides[0][i] for i in first), *(sides[1][i] for i in second))
        if (found := cost(values)) < least:
            best, least = values, found
        if not least or tried > _MOST_TRIES:
            break
    return best


@cache
def _picks(below: int, above: int, lower: int) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Each way to pick from the two sides, those that keep the earliest values first."""
    picks = product(combinations(range(below), lower), combinations(range(above), _WRONG - lower))
    return sorted(picks, key=lambda pick: sorted(pick[0] + pick[1]))


def _is_sure_power(line: _Line) -> bool:
    whole, rest = divmod(abs(line.answer), line.scale)
    return not rest and whole >= _LEAST_SURE_POWER and bool(base_of(whole))


def _of_its_kind(line: _Line) -> Iterator[int]:
    """The answer's neighbours among powers, squares and numbers just as round, nearest first."""
    whole, rest = divmod(abs(line.answer), line.scale)
    sign = -1 if line.answer < 0 else 1
    base = 0 if rest else base_of(whole)
    root = math.isqrt(whole) if not rest and is_square(whole) else 0
    roundest = 10 ** (len(str(line.answer)) - len(str(line.answer).rstrip("0")))
    for away in range(1, OPTIONS):
        for side in (-1, 1):
            if base and (away == 1 or _is_sure_power(line)):
                value = whole * base**away if side > 0 else whole // base**away
                yield line.printable(sign * value * line.scale)
            elif root:
                yield line.printable(sign * (root + side * away) ** 2 * line.scale)
            # Nearer ones, such as 0.0768 beside 0.0769, would test only the last digit.
            elif not base and away < _WRONG and roundest >= _LEAST_STEP * abs(line.answer):
                yield line.printable(line.answer + side * away * roundest)


def _partners(line: _Line, relatives: Sequence[int], values: Sequence[int]) -> Iterator[int]:
    """For each wrong value, what the mistakes that are relatives of the answer would make of it."""
    plain = (value for value in values if value not in relatives)
    for value in islice(plain, 2 * _WRONG):
        for relative in relatives:
            halves = round(Fraction(2 * relative, line.answer))
            is_complement = line.answer + relative == line.scale
            yield line.printable(line.scale - value if is_complement else value * halves // 2)
