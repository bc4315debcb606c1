"""Which wrong answers count as real work, so that follow-through pays nothing for a guess.

These rules compare several answers. What one answer must be is its key's `to_follow`.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias

from quizgen.marking.entries import Reply
from quizgen.parts.record import PartRecord
from quizgen.parts.targets import FAR

Answered: TypeAlias = tuple[PartRecord, Reply]

_NEAR = 2


def _typed(part: PartRecord, reply: Reply) -> list[Fraction]:
    return part.figures_in(reply.readings[0])


def _ticked(part: PartRecord, reply: Reply) -> list[int]:
    return [at for at, option in enumerate(part.options) if option.name == reply.readings[0]]


def count_typed(answered: Iterable[Answered]) -> int:
    return sum(len(_typed(*one)) for one in answered)


def is_constant(answered: Sequence[Answered], ticks: bool = False) -> bool:
    """Whether several boxes all hold one number or, with `ticks`, a tick in one place."""
    values = [value for one in answered for value in (_ticked if ticks else _typed)(*one)]
    return len(values) > 1 and values.count(values[0]) == len(values)


def can_go_on(
    part: PartRecord, sources: Sequence[Answered], followed: Iterable[str], is_alone: bool
) -> bool:
    """Whether the replies that `part` is worked from leave real work for it.

    `is_alone` says that the whole script has one number only.
    """
    figures = [(one, reply) for one, reply in sources if one.has_figures(reply.readings[0])]
    if not figures:
        return True
    if not part.is_ticked:
        return any(number for one in figures for number in _typed(*one))
    # Some made-up figure suits any tick, so here the figures themselves must show working.
    if any(reply.mark.credit < 1 and not any(_typed(source, reply)) for source, reply in figures):
        return False
    if is_alone:
        # Nothing else shows whether it is a guess, so a round one is taken for one.
        return any(one[1].mark.mistake and not _is_round(*one) for one in figures)
    return any(
        one[1].mark.shows_work or one[0].name in followed or _is_near(*one) for one in figures
    )


def _is_round(part: PartRecord, reply: Reply) -> bool:
    return all(float(f"{float(number):.1g}") == float(number) for number in _typed(part, reply))


def _is_near(part: PartRecord, reply: Reply) -> bool:
    """Whether half of its numbers or more are within a factor of two, whatever their sign."""
    right = part.right_figures
    pairs = zip(map(abs, _typed(part, reply)), map(abs, right), strict=False)
    return 2 * sum(max(pair) <= _NEAR * min(pair) for pair in pairs) >= len(right)


def without_trivial(part: PartRecord, reading: object, sources: Sequence[Answered]) -> object:
    """The reading, without any number that a wrong 0 or 1 in `sources` gives with no work."""
    given = [number for one in sources for number in _typed(*one)]
    if given and not any(_has_neutral(*one) for one in sources):
        return reading
    return part.without_trivial(reading, given)


def _has_neutral(part: PartRecord, reply: Reply) -> bool:
    """Whether it has a 1, a 0 or nearly 0, where the key has something else."""
    if not part.one_number and reply.mark.shows_work:
        return False
    pairs = zip(_typed(part, reply), part.right_figures, strict=False)
    return any(
        typed != right and (abs(typed) == 1 or FAR * abs(typed) < abs(right))
        for typed, right in pairs
    )


def answered_in(parts: Iterable[PartRecord], replies: Mapping[str, Reply]) -> list[Answered]:
    found = ((part, replies.get(part.name)) for part in parts)
    return [(part, reply) for part, reply in found if reply and reply.readings]
