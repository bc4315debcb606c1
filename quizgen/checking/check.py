"""The `check` verb."""

from collections.abc import Callable, Sequence
from pathlib import Path

from quizgen import limits
from quizgen.authoring.problem import Problem
from quizgen.bank.library import Library, Paths
from quizgen.checking.crew import survey_all
from quizgen.checking.report import Fault, Report
from quizgen.checking.survey import digest
from quizgen.checking.typesetting import Typesetter
from quizgen.errors import QuizgenError
from quizgen.latex.run import find_pdflatex
from quizgen.posing.drawing import preview


def check(
    *topics: str,
    draws: int = 2000,
    pdf: bool = False,
    banks: Paths = (),
    progress: Callable[[float], None] = lambda share: None,
) -> Report:
    """Draw each of the topics' problems many times and report what is wrong with them.

    With no topics it checks the `banks`, or the bundled bank if there are none.
    """
    if not 1 <= draws <= limits.CHECK_DRAWS:
        raise QuizgenError(f"The number of draws must be from 1 to {limits.CHECK_DRAWS:,}.")
    paths = [Path(bank).resolve() for bank in banks]
    library = Library(paths)
    problems = library.defined_in(paths) if paths and not topics else library.select(topics)
    if not problems:
        raise QuizgenError("There is no problem to check.")
    typesetter = Typesetter() if pdf and find_pdflatex() else None
    faults: list[Fault] = []
    for index, (found, digests) in enumerate(survey_all(problems, draws, paths)):
        problem = problems[index]
        faults += [*found, *_unrepeatable(problem, digests)]
        if typesetter and digests:
            card = library.card(problem.family)
            faults += typesetter.faults(problem, draws, [card] if card else [])
        progress((index + 1) / len(problems))
    return Report(tuple(problem.id for problem in problems), draws, tuple(faults))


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
