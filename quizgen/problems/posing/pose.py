"""Posing: parameters in, and a finished question out, or keys that follow a student's answers."""

import dataclasses
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from quizgen.content.compose import Content, compose
from quizgen.content.tree import Blocks
from quizgen.core.errors import AuthorError
from quizgen.parts import definitions as parts
from quizgen.parts.definitions import Step
from quizgen.parts.keys import SomeKey
from quizgen.parts.posed import AskedNumber, Field, Layout, Lines, PosedPart
from quizgen.parts.solving import results
from quizgen.parts.solving.context import Known, Origin, Solver
from quizgen.parts.solving.early_rounding import overturns_an_answer
from quizgen.parts.solving.results import solve_step
from quizgen.parts.solving.rounding_remarks import with_remarks
from quizgen.problems.authoring.problem import Parameters, Problem
from quizgen.problems.authoring.question import Question
from quizgen.problems.posing.parameters import arguments
from quizgen.problems.posing.posed import Posed

_LINES_A_MINUTE = 1.0
_FEWEST_LINES, _MOST_LINES = 1, 12
_FEWEST_RULED_LINES = 3
_MOST_EXTRA_DECIMALS = 15


def open_question(
    problem: Problem, parameters: Parameters, origin: Origin, layout: Layout
) -> tuple[Question, Solver]:
    given = {**problem.defaults, **arguments(problem, parameters)}
    problem.require_limits(given)
    question = problem.pose(**given)
    if not isinstance(question, Question):
        raise AuthorError(f"it must return a Question, not {question!r:.40}.")
    return question, Solver({**given, **question.values}, question.for_key, origin, layout)


def pose(problem: Problem, parameters: Parameters, origin: Origin, layout: Layout) -> Posed:
    """The question for these parameters. Raises `UnsuitableError` if there is no good one."""
    question, solver = open_question(problem, parameters, origin, layout)
    solved = _solve_all(question, solver)
    for _ in range(_MOST_EXTRA_DECIMALS):
        if not solver.too_coarse:
            break
        more = Counter(solver.more_decimals) + Counter(solver.too_coarse)
        solver = Solver(solver.scope, question.for_key, origin, layout)
        solver.more_decimals = more
        solved = _solve_all(question, solver)
    _refuse_shadowing(problem, solver)
    lines_a_weight = problem.minutes * _LINES_A_MINUTE / sum(part.weight for part, _ in solved)
    numbers = {part.name: found.numbers for part, found in solved}
    solution = _steps(question.solution, solver, numbers)
    posed_parts = tuple(
        replace(
            found,
            ask=replace(
                found.ask,
                prompt=compose(part.prompt, solver.scope),
                space=_space(part, found.ask.field, lines_a_weight),
            ),
            solution=_steps(part.solution, solver, numbers),
            follows=tuple(name for name in numbers if name in solver.sources.get(part.name, ())),
        )
        for part, found in solved
    )
    return Posed(
        problem,
        parameters,
        compose(question.text, solver.scope),
        posed_parts,
        solution,
        compose(question.lesson, solver.solution_scope),
        tuple(solver.notes),
        origin is Origin.DRAWN and (solver.is_unfair or overturns_an_answer(solver)),
    )


def _solve_all(question: Question, solver: Solver) -> list[tuple[parts.Part, PosedPart]]:
    solved = []
    names = [item.name for item in question.working]
    for item in question.working:
        if not item.name.isidentifier() or names.count(item.name) > 1:
            raise AuthorError(
                f"'{item.name}' cannot name a part or step: names are distinct, and made of "
                "letters, digits and _.",
                f'"{item.name}"',
            )
        if isinstance(item, parts.Step):
            results.solve_step(item, solver)
        elif item.weight <= 0:
            raise AuthorError(f"'{item.name}' needs a weight above zero.", f'"{item.name}"')
        elif not all(isinstance(mistake, parts.Mistake) for mistake in item.mistakes):
            raise AuthorError(f"the mistakes of '{item.name}' need Mistakes as keys.", "mistakes=")
        else:
            part = item.as_printed(solver.layout)
            solved.append((part, part.solve(solver)))
    if not solved:
        raise AuthorError("a question needs at least one part.")
    return solved


def _refuse_shadowing(problem: Problem, solver: Solver) -> None:
    """In a solution, a part's name would hide the parameter's."""
    for name in solver.known.keys() & problem.types.keys():
        if solver.solution_scope[name] is not solver.scope[name] != solver.known[name].exact:
            raise AuthorError(f"'{name}' names a parameter and a part or step.", f'"{name}"')


def _space(part: parts.Part, field: Field, lines_a_weight: float) -> int:
    if part.space is not None:
        return part.space
    if not part.needs_room:
        return 0
    fewest = _FEWEST_RULED_LINES if isinstance(field, Lines) else _FEWEST_LINES
    return min(max(round(lines_a_weight * part.weight), fewest), _MOST_LINES)


def _steps(
    solution: Content, solver: Solver, numbers: Mapping[str, Sequence[AskedNumber]]
) -> tuple[Blocks, ...]:
    steps = solution if isinstance(solution, (list, tuple)) else [solution]
    return tuple(
        [
            with_remarks(step, blocks, solver, numbers) if solver.moved_by_rounding else blocks
            for step in steps
            if (blocks := compose(step, solver.solution_scope))
        ]
    )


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
            keys[item.name] = dataclasses.replace(item, mistakes={}).solve(solver).answer_key
        if item.name in replies and item.name in keys and not isinstance(item, Step):
            own = item.from_reply(replies[item.name], item.name in mistaken, solver)
            if own is not None:
                solver.known[item.name] = Known(own, own, own)
    return keys
