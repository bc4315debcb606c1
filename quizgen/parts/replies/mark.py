"""Marking one reply against one part. tests/marking_cases.json pins every rule."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from quizgen.parts.algebra.samples import is_equivalent
from quizgen.parts.record import MistakeRecord, PartRecord
from quizgen.parts.replies.numbers import UnreadableError, is_inside
from quizgen.parts.replies.replies import Readings, Typed, asked_cells, read_reply
from quizgen.parts.replies.ties import with_ties


@dataclass(frozen=True, slots=True)
class Mark:
    credit: Fraction
    """The share of the part's points, from 0 to 1."""
    mistake: str | None = None


def mark(part: PartRecord, typed: Typed) -> Mark:
    """Raises `UnreadableError` sooner than guess."""
    return mark_readings(part, read_reply(part, typed))


def mark_readings(part: PartRecord, readings: Readings) -> Mark:
    accept = (
        with_ties(part.answer, part.accept) if part.kind in ("number", "table") else part.accept
    )
    credit = agreed(credit_for(part.kind, part.answer, accept, one) for one in readings)
    if credit == 1:
        return Mark(credit)
    return Mark(credit, next(filter(None, (_mistake(part, one) for one in readings)), None))


def agreed(credits: Iterable[Fraction]) -> Fraction:
    """The credit that every reading of a reply earns."""
    distinct = set(credits)
    if len(distinct) > 1:
        raise UnreadableError(
            "its comma can be read in two ways that earn different marks: write decimals with a "
            "point, and thousands with no comma"
        )
    return distinct.pop() if distinct else Fraction(0)


def credit_for(kind: str, answer: Any, accept: Any, reply: Any) -> Fraction:
    """The share that one reading earns against this key."""
    match kind:
        case "number":
            return Fraction(is_inside(reply, accept))
        case "table":
            return Fraction(sum(map(is_inside, reply, asked_cells(accept))), len(reply))
        case "expression":
            return Fraction(is_equivalent(answer, reply, accept))
        case "matching":
            return Fraction(sum(reply.get(item) == to for item, to in answer.items()), len(answer))
        case "multiple":
            return _net_share(set(reply), set(answer))
        case "tuples":
            return _net_share(_tuple_set(reply), _tuple_set(answer))
        case _:
            return Fraction(reply == answer)


def _net_share(given: set[Any], right: set[Any]) -> Fraction:
    if not right:
        return Fraction(not given)
    return Fraction(max(len(given & right) - len(given - right), 0), len(right))


def _tuple_set(tuples: Iterable[Iterable[Any]]) -> set[tuple[float, ...]]:
    # A manifest holds a third as the nearest float, so that is what a typed 1/3 must equal.
    return {tuple(map(float, one)) for one in tuples}


def _mistake(part: PartRecord, reply: Any) -> str | None:
    """The first mistake that gives this reply, or failing that the first that was ticked."""
    names = [mistake.name for mistake in part.mistakes if _gives(part, mistake, reply)]
    if part.kind == "multiple":
        names += [m.name for m in part.mistakes if m.answer == [m.name] and m.name in reply]
    return names[0] if names else None


def _gives(part: PartRecord, mistake: MistakeRecord, reply: Any) -> bool:
    match part.kind:
        case "number":
            return is_inside(reply, mistake.ranges[0] if mistake.ranges else [mistake.answer] * 2)
        case "table":
            ranges = mistake.ranges or [[cell, cell] for cell in asked_cells(mistake.answer)]
            return all(map(is_inside, reply, ranges))
        case "matching":  # A mistake may speak of only some of the items.
            pairs = mistake.answer.items()
            return bool(pairs <= reply.items() and not pairs <= part.answer.items())
        case _:
            return credit_for(part.kind, mistake.answer, part.accept, reply) == 1
