"""What makes one option stand out among others, to a student who has not read the question."""

import math
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from msgspec import Struct

from quizgen.content.plain import plain_line, printed_length
from quizgen.parts.posed import Option

Rules = Iterator[tuple[str, float]]
"""The blind rules that lead to one draw's answer, each with its chance of doing so."""

OPTIONS = 4
"""How many a number is offered among."""
LONGEST = "the longest option"
FEW = f"a guess among fewer than {OPTIONS} options"
MULTIPLE = "an option whose negative, half or double is also offered"

_NUMBER = re.compile(r"\$?([−-]?\d+(?:\.\d+)?)\$?(?: ?[^\d\s]+)?")
_COMPLEMENT = "an option that adds up to 1 with another"
_LEAST_POWERS = {2: 4, 3: 27, 5: 125, 7: 343}
_LEAST_SQUARE = 16
# With fewer units than this, rounding would relate numbers by chance.
_FEWEST_UNITS = 20


class Look(Struct, frozen=True, gc=False):
    """A number as an option shows it."""

    value: float
    place: int
    """The power of ten of its last digit that is not 0."""
    digits: int
    """How many it has before the point."""
    kinds: tuple[str, ...]


@lru_cache(maxsize=8192)
def look_of(decimal: str) -> Look:
    sign, figures, exponent = Decimal(decimal).as_tuple()
    written = "".join(map(str, figures))
    trimmed = written.rstrip("0")
    place = int(exponent) + len(written) - len(trimmed) if trimmed else 0
    whole = abs(int(Decimal(decimal))) if place >= 0 else 0
    kinds = {
        "a whole number": place >= 0,
        "a round number": bool(trimmed) and written[-1] in "05" and len(written) > 1,
        "a square": is_square(whole) and not sign,
        f"a power of {base_of(whole)}": base_of(whole),
    }
    digits = max(len(written) + int(exponent), 1)
    return Look(float(decimal), place, digits, tuple(kind for kind, has in kinds.items() if has))


def is_square(whole: int) -> bool:
    return whole >= _LEAST_SQUARE and math.isqrt(whole) ** 2 == whole


def base_of(whole: int) -> int:
    """The small prime of which this is plainly a power, or else 0."""
    for base, least in _LEAST_POWERS.items():
        if whole >= least and base ** round(math.log(whole, base)) == whole:
            return base
    return 0


def are_multiples(one: Look, other: Look) -> bool:
    """Whether one is the other's negative, half or double, as far as rounding lets it be."""
    small, large = sorted((one.value, other.value), key=abs)
    unit = 10.0 ** min(one.place, other.place, 300)
    slack = max(1.01 * unit, abs(large) / 200) if abs(large) >= _FEWEST_UNITS * unit else 0
    return small != 0 and (small == -large or abs(large - 2 * small) <= slack)


def are_complements(one: Look, other: Look) -> bool:
    return 0 < one.value < 1 and abs(one.value + other.value - 1) < 1e-12


def by_form(right: Look, others: Sequence[Look]) -> Iterator[tuple[str, int]]:
    """Each cue that leads to the right option, and how many options it leaves: half at most."""
    cues = [
        (f"an option that is {kind}", 1 + sum(kind in other.kinds for other in others))
        for kind in right.kinds
    ]
    if all(other.place <= right.place for other in others):
        cues.append(("the roundest option", 1 + sum(o.place == right.place for o in others)))
    if others[1:]:
        if all((other.value < 0) != (right.value < 0) for other in others):
            cues.append(("the only option with its sign", 1))
        if {other.digits for other in others} == {others[0].digits} != {right.digits}:
            cues.append(("the only option with that many digits", 1))
    return ((cue, left) for cue, left in cues if 2 * left <= len(others) + 1)


def by_relatives(right: Look, others: Sequence[Look]) -> Iterator[tuple[str, int]]:
    """Likewise. Mistakes are made from the answer, so it has the most relatives among them."""
    every = (right, *others)
    for cue, are_related in ((MULTIPLE, are_multiples), (_COMPLEMENT, are_complements)):
        if own := sum(are_related(right, other) for other in others):
            counts = [sum(are_related(one, to) for to in every if to is not one) for one in others]
            yield from most_related(cue, own, counts)


def most_related(cue: str, own: int, others: Sequence[int]) -> Iterator[tuple[str, int]]:
    """The cue if it works, from how many relatives the right option and each other one has."""
    left = 1 + others.count(own)
    if own and max(others) <= own and 2 * left <= len(others) + 1:
        yield cue, left


def by_text(right: str, options: Sequence[Option]) -> Rules:
    found = {option.name: _NUMBER.fullmatch(plain_line(option.text)) for option in options}
    numbers = {name: match[1].replace("−", "-") for name, match in found.items() if match}
    if len(numbers) < len(options):
        return _by_length(right, options)
    return by_value(numbers.pop(right), list(numbers.values()))


def by_value(right: str, others: Sequence[str]) -> Rules:
    own, looks = look_of(right), [look_of(other) for other in others]
    yield from _by_rank(own.value, [look.value for look in looks], ("smallest", "largest"))
    for cue, left in (*by_form(own, looks), *by_relatives(own, looks)):
        yield cue, left / (len(others) + 1)


def _by_length(right: str, options: Sequence[Option]) -> Rules:
    lengths = {option.name: printed_length(option.text) for option in options}
    return _by_rank(lengths.pop(right), list(lengths.values()), ("shortest", "longest"))


def if_longest(right: str, options: Sequence[Option]) -> Rules:
    return (found for found in by_text(right, options) if found[0] == LONGEST)


def _by_rank(right: float, others: Sequence[float], ends: tuple[str, str]) -> Rules:
    count = len(others) + 1
    below = sum(size < right for size in others)
    above = sum(size > right for size in others)
    if count - 1 in (below, above):
        yield f"the {ends[below > 0]} option", 1 / count
    elif below + above == count - 1 and abs(below - above) <= 1:
        yield "the middle option", (2 - count % 2) / count
