"""Checking a finished key against what it prints, without trusting how it was made."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from quizgen.content.appearance import appearance
from quizgen.content.plain import plain_line
from quizgen.parts.algebra.samples import is_equivalent, read_for
from quizgen.parts.posed import PosedPart

_WIDEST = Fraction(1, 2)
_LEADING_NUMBER = re.compile(r"\$?([−-]?[\d.]+)(?: \\times 10\^\{(-?\d+)\})?")


def key_faults(part: PosedPart) -> Iterator[str]:
    key = part.key
    for options in (part.ask.options, part.ask.items):
        if len({appearance(option.text) for option in options}) < len(options):
            yield f"two options of '{part.name}' print alike"
    if key.accept is None:
        return
    if part.kind == "expression":
        for wrong in key.wrong:
            if is_equivalent(key.answer, read_for(wrong.answer, key.accept), key.accept):
                yield f"the mistake '{wrong.name}' of '{part.name}' is equivalent to the answer"
        return
    printed = leading_number(plain_line(key.brief)) if part.kind == "number" else None
    if not all(_accepts(key.accept, answer) for answer in (key.answer, printed)):
        yield f"the key's own answer to '{part.name}' lies outside the accepted interval"
    for wrong in key.wrong:
        if _accepts(key.accept, wrong.answer):
            yield f"the mistake '{wrong.name}' of '{part.name}' lies inside the accepted interval"


def lax_intervals(part: PosedPart) -> Iterator[tuple[str, str]]:
    """What is wrong with a range that accepts far too much, and the numbers that show it."""
    for cell in part.key.cells:
        answer, interval = cell.answer.fraction, cell.interval
        if not answer or part.kind == "choice":
            continue
        low, high = (Fraction(end, 10**interval.places) for end in (interval.low, interval.high))
        shown = f"{interval} for {cell.answer}"
        cure = '. A tolerance is absolute, unless it is like "5%"' * cell.has_tolerance
        if low <= 0 <= high:
            what = "0" if 0 in (low, high) else "0 and the opposite sign"
            yield f"'{part.name}' accepts {what}", shown + cure
        elif cell.has_tolerance and max(high - answer, answer - low) > abs(answer) * _WIDEST:
            yield f"'{part.name}' accepts replies that are over 50% off", shown + cure


def leading_number(text: str) -> float | None:
    found = _LEADING_NUMBER.match(text)
    return float(f"{found[1].replace('−', '-')}e{found[2] or 0}") if found else None


def _accepts(accept: Any, answer: Any) -> bool:
    if isinstance(answer, list):
        return all(map(_accepts, accept, answer))
    return answer is None or accept is None or bool(accept[0] <= answer <= accept[1])
