"""The `check` verb."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from quizgen.commands.check.survey import digest, survey_ended, survey_in_worker
from quizgen.commands.check.typesetting import Typesetter
from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.workers.parallel import WorkerPool, in_parallel
from quizgen.problems.authoring.problem import Problem
from quizgen.problems.checks.report import Fault, Report
from quizgen.problems.loading.course import banks_for
from quizgen.problems.loading.library import Library, Paths
from quizgen.problems.posing.drawing import preview
from quizgen.render.engines import EngineName, choose_engine


def check(
    *topics: str,
    draws: int = 2000,
    pdf: bool = False,
    engine: EngineName | None = None,
    banks: Paths = (),
    progress: Callable[[float], None] = lambda share: None,
) -> Report:
    """Draw each of the topics' problems many times and report what is wrong with them.

    With no topics it checks the `banks`, or the bundled bank if there are none. With `pdf`
    or an `engine`, it also typesets some draws.
    """
    if not 1 <= draws <= limits.CHECK_DRAWS:
        raise QuizgenError(f"The number of draws must be from 1 to {limits.CHECK_DRAWS:,}.")
    paths = [Path(bank).resolve() for bank in banks_for(topics, banks)]
    library = Library(paths)
    problems = library.defined_in(paths) if paths and not topics else library.select(topics)
    if not problems:
        raise QuizgenError("There is no problem to check.")
    chosen = choose_engine(engine) if pdf or engine else None
    typesetter = Typesetter(chosen) if chosen else None
    faults: list[Fault] = []
    # Hashing differs from this process's, so that a draw which depends on it shows.
    with WorkerPool(PYTHONHASHSEED="random"):
        surveys = in_parallel(partial(survey_in_worker, draws), problems, recover=survey_ended)
        for done, (problem, (found, digests)) in enumerate(zip(problems, surveys, strict=True), 1):
            faults += [*found, *_unrepeatable(problem, digests)]
            if typesetter and digests:
                card = library.card(problem.family)
                faults += typesetter.faults(problem, draws, [card] if card else [])
            progress(done / len(problems))
    ids = tuple(problem.id for problem in problems)
    return Report(ids, draws, tuple(faults), chosen.note if chosen else "")


def _unrepeatable(problem: Problem, digests: Sequence[int]) -> list[Fault]:
    """Draw again, in this other process and in the other order, and compare."""
    for seed in reversed(range(len(digests))):
        try:
            if digest(preview(problem, seed)) == digests[seed]:
                continue
        except QuizgenError:
            pass
        cause = "the same seed gave two questions. Take all chance from `draw`, and sort any set"
        return [Fault(problem.id, seed, "randomness", cause)]
    return []
