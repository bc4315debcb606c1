"""Keys that follow through from a student's own earlier answers."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace

from quizgen.parts.definitions import Step
from quizgen.parts.keys import SomeKey
from quizgen.parts.posed import Layout
from quizgen.parts.solving.context import Known, Origin
from quizgen.parts.solving.results import solve_step
from quizgen.problems.authoring.problem import Parameters, Problem
from quizgen.problems.posing.pose import open_question


def follow_through(
    problem: Problem,
    parameters: Parameters,
    origin: Origin,
    replies: Mapping[str, object],
    mistaken: Collection[str],
) -> dict[str, SomeKey]:
    """Each part's key if the student's wrong `replies` to the parts before it were right.

    A reply is what its key's `to_follow` gave. `mistaken` are the parts whose replies are named
    mistakes. A part that has no answer is left out.
    """
    question, solver = open_question(problem, parameters, origin, Layout(0))
    keys = {}
    for item in question.working:
        # Whatever a wrong reply breaks, such as a root of a negative number, earns nothing.
        with suppress(Exception):
            if isinstance(item, Step):
                solve_step(item, solver)
                continue
            keys[item.name] = replace(item, mistakes={}).solve(solver).answer_key
        if item.name in replies and item.name in keys and not isinstance(item, Step):
            own = item.from_reply(replies[item.name], item.name in mistaken, solver)
            if own is not None:
                solver.known[item.name] = Known(own, own, own)
    return keys
