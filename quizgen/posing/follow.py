"""Keys that follow through from a student's own earlier answers."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sympy import Rational

from quizgen.authoring.parts import Expression, Number, NumberTable, Part, Step, TrueFalse, TupleSet
from quizgen.authoring.problem import Parameters, Problem
from quizgen.errors import UnsuitableError
from quizgen.posing.desk import Desk, Known, Layout, Origin
from quizgen.posing.expressions import as_typed
from quizgen.posing.pose import open_desk, solve_part
from quizgen.posing.posed import Key
from quizgen.posing.precision import each, numbers_in
from quizgen.posing.results import solve_step


def follow_through(
    problem: Problem, parameters: Parameters, origin: Origin, replies: Mapping[str, Any]
) -> dict[str, Key]:
    """Each part's key if the student's wrong `replies` to the parts before it were right.

    A reply has the form of its key's answer, with Fractions for numbers and nothing for a
    table's given cells. An expression counts only if it is a named mistake's, so that sympy never
    works on what was typed. A part that has no answer from those replies is left out.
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
        if item.name in replies and item.name in desk.known and isinstance(item, Part):
            own = _as_answer(item, replies[item.name], desk)
            desk.known[item.name] = Known(own, own, own)
    return keys


def _as_answer(part: Part, reply: Any, desk: Desk) -> Any:
    right = desk.known[part.name].exact
    if isinstance(part, Expression):
        with suppress(UnsuitableError):
            for _, gives in desk.mistakes(part):
                if as_typed(part, gives) == reply:
                    return gives
        return right
    if isinstance(part, NumberTable):
        cells = (cell for cell in numbers_in(reply) if cell is not None)
        return each(lambda _: Rational(next(cells)), right)
    if isinstance(part, TupleSet):
        return [tuple(map(Rational, one)) for one in reply]
    if isinstance(part, Number):
        return Rational(reply)
    return reply == "true" if isinstance(part, TrueFalse) else reply
