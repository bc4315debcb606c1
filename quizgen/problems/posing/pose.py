"""Posing: parameters in, finished question out."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from quizgen.content.compose import Content, compose
from quizgen.content.tree import Blocks
from quizgen.core.errors import AuthorError
from quizgen.parts import definitions as parts
from quizgen.parts.posed import Ask, Cell, Lines, PosedPart
from quizgen.parts.solving import expressions, free, numbers, options, results, tables
from quizgen.parts.solving.context import Desk, Layout, Origin, Solved
from quizgen.parts.solving.early_rounding import overturns_an_answer
from quizgen.parts.solving.rewording import as_printed
from quizgen.parts.solving.rounding_remarks import with_remarks
from quizgen.problems.authoring.problem import Parameters, Problem
from quizgen.problems.authoring.question import Question
from quizgen.problems.posing.parameters import arguments
from quizgen.problems.posing.posed import Posed

_SOLVERS: dict[type, Callable[[Any, Desk], Solved]] = {
    parts.Number: numbers.solve_number,
    parts.Expression: expressions.solve_expression,
    parts.NumberTable: tables.solve_table,
    parts.Choice: options.solve_choice,
    parts.TrueFalse: options.solve_true_false,
    parts.MultipleChoice: options.solve_multiple,
    parts.Matching: options.solve_matching,
    parts.Ordering: options.solve_ordering,
    parts.TupleSet: free.solve_tuples,
    parts.Written: free.solve_written,
}

_LINES_A_MINUTE = 1.0
_FEWEST_LINES, _MOST_LINES = 1, 12
_FEWEST_RULED_LINES = 3
_MOST_EXTRA_DECIMALS = 15


def open_desk(
    problem: Problem, parameters: Parameters, origin: Origin, layout: Layout
) -> tuple[Question, Desk]:
    given = {**problem.defaults, **arguments(problem, parameters)}
    problem.require_limits(given)
    question = problem.pose(**given)
    if not isinstance(question, Question):
        raise AuthorError(f"it must return a Question, not {question!r:.40}.")
    return question, Desk({**given, **question.values}, question.for_key, origin, layout)


def solve_part(part: parts.Part, desk: Desk) -> Solved:
    for kind in type(part).__mro__:
        if kind in _SOLVERS:
            return _SOLVERS[kind](part, desk)
    raise AuthorError(f"'{part.name}' needs a kind of part, such as Number.", f'"{part.name}"')


def pose(problem: Problem, parameters: Parameters, origin: Origin, layout: Layout) -> Posed:
    """The question for these parameters. Raises `UnsuitableError` if there is no good one."""
    question, desk = open_desk(problem, parameters, origin, layout)
    solved = _solve_all(question, desk)
    for _ in range(_MOST_EXTRA_DECIMALS):
        if not desk.too_coarse:
            break
        more = Counter(desk.more_decimals) + Counter(desk.too_coarse)
        desk = Desk(desk.scope, question.for_key, origin, layout)
        desk.more_decimals = more
        solved = _solve_all(question, desk)
    _refuse_shadowing(problem, desk)
    lines_a_weight = problem.minutes * _LINES_A_MINUTE / sum(part.weight for part, _ in solved)
    # Offered as a choice, a number has one right option and no range.
    cells = {p.name: found.key.cells for p, found in solved if found.kind != "choice"}
    solution = _steps(question.solution, desk, cells)
    posed_parts = tuple(
        PosedPart(
            part.name,
            found.kind,
            part.weight,
            part.fixed,
            Ask(
                compose(part.prompt, desk.scope),
                found.instruction,
                found.field,
                _space(part, found, lines_a_weight),
            ),
            found.key,
            _steps(part.solution, desk, cells),
            tuple(one.name for one, _ in solved if one.name in desk.sources.get(part.name, ())),
        )
        for part, found in solved
    )
    return Posed(
        problem,
        parameters,
        compose(question.text, desk.scope),
        posed_parts,
        solution,
        compose(question.lesson, desk.solution_scope),
        tuple(desk.notes),
        origin is Origin.DRAWN and (desk.is_unfair or overturns_an_answer(desk)),
    )


def _solve_all(question: Question, desk: Desk) -> list[tuple[parts.Part, Solved]]:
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
            results.solve_step(item, desk)
        elif item.weight <= 0:
            raise AuthorError(f"'{item.name}' needs a weight above zero.", f'"{item.name}"')
        elif not all(isinstance(mistake, parts.Mistake) for mistake in item.mistakes):
            raise AuthorError(f"the mistakes of '{item.name}' need Mistakes as keys.", "mistakes=")
        else:
            part = as_printed(item, desk.layout)
            solved.append((part, solve_part(part, desk)))
    if not solved:
        raise AuthorError("a question needs at least one part.")
    return solved


def _refuse_shadowing(problem: Problem, desk: Desk) -> None:
    """In a solution, a part's name would hide the parameter's."""
    for name in desk.known.keys() & problem.types.keys():
        if desk.solution_scope[name] is not desk.scope[name] != desk.known[name].exact:
            raise AuthorError(f"'{name}' names a parameter and a part or step.", f'"{name}"')


def _space(part: parts.Part, solved: Solved, lines_a_weight: float) -> int:
    if part.space is not None:
        return part.space
    if not solved.needs_room:
        return 0
    fewest = _FEWEST_RULED_LINES if isinstance(solved.field, Lines) else _FEWEST_LINES
    return min(max(round(lines_a_weight * part.weight), fewest), _MOST_LINES)


def _steps(
    solution: Content, desk: Desk, cells: Mapping[str, Sequence[Cell]]
) -> tuple[Blocks, ...]:
    steps = solution if isinstance(solution, (list, tuple)) else [solution]
    return tuple(
        [
            with_remarks(step, blocks, desk, cells) if desk.roundabout else blocks
            for step in steps
            if (blocks := compose(step, desk.solution_scope))
        ]
    )
