"""The `check` verb."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path

from quizgen.commands.check.survey import digest, survey_ended, survey_in_worker
from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.workers.parallel import WorkerPool, in_parallel
from quizgen.exams.file.model import Entry, Exam
from quizgen.exams.papers.paper import DealtQuestion, Paper, Seat
from quizgen.exams.papers.plan import Slot
from quizgen.problems.authoring.problem import Card, Problem
from quizgen.problems.checks.report import Fault, Report
from quizgen.problems.loading.course import banks_for
from quizgen.problems.loading.library import Library, Paths
from quizgen.problems.posing.drawing import preview
from quizgen.render.engines import Engine, EngineName, choose_engine
from quizgen.render.pages.run import OffPageError, TypesetError

_TYPESET_DRAWS = 40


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
    printer = _TrialPrinter(chosen) if chosen else None
    faults: list[Fault] = []
    # Hashing differs from this process's, so that a draw which depends on it shows.
    with WorkerPool(PYTHONHASHSEED="random"):
        surveys = in_parallel(partial(survey_in_worker, draws), problems, recover=survey_ended)
        for done, (problem, (found, digests)) in enumerate(zip(problems, surveys, strict=True), 1):
            faults += [*found, *_unrepeatable(problem, digests)]
            if printer and digests:
                card = library.card(problem.family)
                faults += printer.faults(problem, draws, [card] if card else [])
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
        cause = (
            "the same seed gave two questions. Get every random value from `draw`, and sort any set"
        )
        return [Fault(problem.id, seed, "randomness", cause)]
    return []


class _TrialPrinter:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # A4 is the narrower paper.
        self._layouts = engine.layouts(Exam(title="Check", question=[Entry(problem="")]))

    def faults(self, problem: Problem, draws: int, cards: Sequence[Card]) -> list[Fault]:
        slot = Slot("", (problem,), Fraction(10), {})
        with self._engine.running(self._layouts.preamble()) as run:
            try:
                for seed in range(min(draws, _TYPESET_DRAWS) if problem.draw else 1):
                    paper = Paper(
                        Seat(str(seed)), "", (DealtQuestion(slot, preview(problem, seed)),)
                    )
                    run.add(self._layouts.paper(paper, () if seed else cards))
                    run.add(self._layouts.key(paper))
                run.close()
                overflows = run.wait().overflows
            except TypesetError as error:
                if error.where.document is None:
                    raise
                cause = error.in_problem(problem).removeprefix(f"{problem.id} ")
                kind = "margin" if isinstance(error, OffPageError) else run.name
                return [Fault(problem.id, error.where.document // 2, kind, cause)]
        if not overflows:
            return []
        where, excess = overflows[0]
        seed, is_key = divmod(where.document or 0, 2)
        what = "key" if is_key else "paper" if where.question else "formula sheet"
        return [Fault(problem.id, seed, "margin", f"its {what} runs {excess:.0f} pt too far")]
