"""Which wrong answers count as real work, so that follow-through pays nothing for a guess."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from quizgen.marking.entries import Reply
from quizgen.parts.record import PartRecord
from quizgen.parts.replies.numbers import exact
from quizgen.parts.replies.replies import asked_cells

Answered: TypeAlias = tuple[PartRecord, Reply]

TICKED = ("choice", "multiple", "matching", "ordering")

_NEAR, _FAR = 2, 200
_ALWAYS_POSSIBLE = 100
_UNIT_MISTAKES = [Fraction(10) ** power for power in range(3, 7)]
# A huge reply could be an exponent or the length of a loop, and keep a solver busy for ever.
_LARGEST = 1000


def _numbers(kind: str, value: Any) -> list[Any]:
    if kind == "tuples":
        return asked_cells(value)
    return [value] if kind == "number" else value if kind == "table" else []


def _typed(part: PartRecord, reply: Reply) -> list[Fraction]:
    return [number for number in _numbers(part.kind, reply.readings[0]) if number is not None]


def _right(part: PartRecord) -> list[Fraction]:
    answer = asked_cells(part.answer) if part.kind == "table" else part.answer
    return list(map(exact, _numbers(part.kind, answer)))


def _ticked(part: PartRecord, reply: Reply) -> list[int]:
    return [at for at, option in enumerate(part.options or ()) if option.name == reply.readings[0]]


def count_typed(answered: Iterable[Answered]) -> int:
    return sum(len(_typed(*one)) for one in answered)


def is_constant(answered: Sequence[Answered], ticks: bool = False) -> bool:
    """Whether several boxes all hold one number or, with `ticks`, a tick in one place."""
    values = [value for one in answered for value in (_ticked if ticks else _typed)(*one)]
    return len(values) > 1 and values.count(values[0]) == len(values)


def can_be_followed(part: PartRecord, reply: Reply, value: Any) -> bool:
    """Whether a method could have given this `value`, which is one reading of the reply."""
    match part.kind:
        case "number" | "table" | "tuples":
            numbers = _numbers(part.kind, value)
            if None in numbers:
                return False
            is_varied = part.kind != "table" or _is_varied(numbers, _right(part), reply)
            return bool(reply.mark.mistake) or (is_varied and _is_in_scale(numbers, _right(part)))
        case "matching":
            return None not in value.values()
        case "ordering":
            return None not in value
        case "choice" | "expression":
            return isinstance(value, str)
        case _:
            return True


def _is_varied(numbers: Sequence[Fraction], right: Sequence[Fraction], reply: Reply) -> bool:
    """A table that is mostly wrong, and mostly one number, was filled in and not worked out."""
    return _is_worked(reply) or 2 * len(set(numbers)) > len(set(right))


def _is_in_scale(numbers: Sequence[Fraction], right: Sequence[Fraction]) -> bool:
    size, expected = (max(map(abs, some), default=0) for some in (numbers, right))
    if size <= max(_ALWAYS_POSSIBLE, _FAR * expected):
        return True
    in_other_units = any(abs(size - expected * power) <= size / 100 for power in _UNIT_MISTAKES)
    return in_other_units and size <= _LARGEST * max(_ALWAYS_POSSIBLE, expected)


def can_go_on(
    part: PartRecord, sources: Sequence[Answered], followed: Iterable[str], is_alone: bool
) -> bool:
    """Whether the replies that `part` is worked from leave real work for it.

    `is_alone` says that the whole script has one number only.
    """
    figures = [one for one in sources if _typed(*one) or one[0].kind == "tuples"]
    if not figures:
        return True
    if part.kind not in TICKED:
        return any(number for one in figures for number in _typed(*one))
    # Some made-up figure suits any tick, so here the figures themselves must show working.
    if any(reply.mark.credit < 1 and not any(_typed(source, reply)) for source, reply in figures):
        return False
    if is_alone:
        # Nothing else shows whether it is a guess, so a round one is taken for one.
        return any(one[1].mark.mistake and not _is_round(*one) for one in figures)
    return any(_is_worked(one[1]) or one[0].name in followed or _is_near(*one) for one in figures)


def _is_worked(reply: Reply) -> bool:
    return 2 * reply.mark.credit >= 1 or bool(reply.mark.mistake)


def _is_round(part: PartRecord, reply: Reply) -> bool:
    return all(float(f"{float(number):.1g}") == float(number) for number in _typed(part, reply))


def _is_near(part: PartRecord, reply: Reply) -> bool:
    """Whether half of its numbers or more are within a factor of two, whatever their sign."""
    right = _right(part)
    pairs = zip(map(abs, _typed(part, reply)), map(abs, right), strict=False)
    return 2 * sum(max(pair) <= _NEAR * min(pair) for pair in pairs) >= len(right)


def without_trivial(part: PartRecord, reading: Any, sources: Sequence[Answered]) -> Any:
    """The reading, with None for each number that a wrong 0 or 1 gives without any work.

    Such a number is 0 itself, or a copy of an earlier one.
    """
    if part.kind not in ("number", "table"):
        return reading
    given = [number for one in sources for number in _typed(*one)]
    if given and not any(_has_neutral(*one) for one in sources):
        return reading
    ranges = asked_cells(part.accept) if part.kind == "table" else [part.accept]
    kept = [
        None if number in (0, *given) and not exact(low) <= number <= exact(high) else number
        for number, (low, high) in zip(_numbers(part.kind, reading), ranges, strict=True)
    ]
    return kept if part.kind == "table" else kept[0]


def _has_neutral(part: PartRecord, reply: Reply) -> bool:
    """Whether it has a 1, a 0 or nearly 0, where the key has something else."""
    if part.kind != "number" and _is_worked(reply):
        return False
    pairs = zip(_typed(part, reply), _right(part), strict=False)
    return any(
        typed != right and (abs(typed) == 1 or _FAR * abs(typed) < abs(right))
        for typed, right in pairs
    )


def answered_in(parts: Iterable[PartRecord], replies: Mapping[str, Reply]) -> list[Answered]:
    found = ((part, replies.get(part.name)) for part in parts)
    return [(part, reply) for part, reply in found if reply and reply.readings]
