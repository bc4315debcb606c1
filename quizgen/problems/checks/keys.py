"""Checking a finished key against what it prints, without trusting how it was made."""

from collections.abc import Iterator
from fractions import Fraction

from quizgen.content.appearance import appearance
from quizgen.parts.posed import PosedPart

_WIDEST = Fraction(1, 2)


def key_faults(part: PosedPart) -> Iterator[str]:
    for options in (part.ask.options, part.ask.items):
        if len({appearance(option.text) for option in options}) < len(options):
            yield f"two options of '{part.name}' print alike"
    yield from part.answer_key.faults(part)


def lax_intervals(part: PosedPart) -> Iterator[tuple[str, str]]:
    """What is wrong with a range that accepts far too much, and the numbers that show it."""
    for cell in part.numbers:
        answer, interval = cell.answer.fraction, cell.interval
        if not answer:
            continue
        low, high = (Fraction(end, 10**interval.places) for end in (interval.low, interval.high))
        shown = f"{interval} for {cell.answer}"
        advice = '. A tolerance is absolute, unless it is like "5%"' * cell.has_tolerance
        if low <= 0 <= high:
            what = "0" if 0 in (low, high) else "0 and the opposite sign"
            yield f"'{part.name}' accepts {what}", shown + advice
        elif cell.has_tolerance and max(high - answer, answer - low) > abs(answer) * _WIDEST:
            yield f"'{part.name}' accepts answers that are over 50% off", shown + advice
