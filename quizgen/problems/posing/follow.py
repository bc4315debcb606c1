"""Keys that follow through from a student's own earlier answers."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sympy import Rational

from quizgen.core.errors import UnsuitableError
from quizgen.parts.definitions import (
    Expression,
    Matching,
    Number,
    NumberTable,
    Ordering,
    Part,
    Step,
    TrueFalse,
    TupleSet,
)
from quizgen.parts.posed import Key
from quizgen.parts.solving.context import Desk, Known, Layout, Origin
from quizgen.parts.solving.expressions import as_typed
from quizgen.parts.solving.interval import is_possible
from quizgen.parts.solving.precision import each
from quizgen.parts.solving.results import solve_step
from quizgen.problems.authoring.problem import Parameters, Problem
from quizgen.problems.posing.pose import open_desk, solve_part


def follow_through(
    problem: Problem,
    parameters: Parameters,
    origin: Origin,
    replies: Mapping[str, Any],
    mistaken: Collection[str],
) -> dict[str, Key]:
    """Each part's key if the student's wrong `replies` to the parts before it were right.

    A reply has the form of its key's answer, with Fractions for numbers and nothing for a
    table's given cells, or is an option's name if the part was asked as a choice. `mistaken`
    are the parts whose replies are named mistakes. A part that has no answer is left out.
    """
    question, desk = open_desk(problem, parameters, origin, Layout(0))
    keys = {}
    for item in question.working:
        # Whatever a wrong reply breaks, such as a root of a negative number, earns nothing.
        with suppress(Exception):
            if isinstance(item, Step):
                solve_step(item, desk)
                continue
            keys[item.name] = solve_part(replace(item, mistakes={}), desk).key
        if item.name in replies and item.name in keys and isinstance(item, Part):
            own = _as_answer(item, replies[item.name], item.name in mistaken, desk)
            if own is not None:
                desk.known[item.name] = Known(own, own, own)
    return keys


def _as_answer(part: Part, reply: Any, is_named: bool, desk: Desk) -> Any:
    """The reply as the problem's own code takes it, or None if it is not to be followed."""
    if isinstance(part, Expression):
        # Only a named mistake counts, so that sympy never works on what was typed.
        with suppress(UnsuitableError):
            for _, gives in desk.mistakes(part):
                if as_typed(part, gives) == reply:
                    return gives
        return None
    if isinstance(part, Number):
        is_filler = isinstance(reply, str) and not is_named  # No method gives one.
        is_real = is_possible(Rational(reply), part.within) and not is_filler
        return Rational(reply) if is_real else None
    if isinstance(reply, str) and isinstance(part, NumberTable | Matching | Ordering):
        return None  # Asked as a choice, it shows nothing of the student's own working.
    if isinstance(part, NumberTable):
        cells = map(Rational, reply)
        are_possible = all(is_possible(cell, part.within) for cell in reply)
        return each(lambda _: next(cells), desk.known[part.name].exact) if are_possible else None
    if isinstance(part, TupleSet):
        return [tuple(map(Rational, one)) for one in reply]
    return reply == "true" if isinstance(part, TrueFalse) else reply
