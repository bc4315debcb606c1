"""Whether a problem's draws compile and stay inside the margins."""

from collections.abc import Sequence
from fractions import Fraction

from quizgen.exams.file.model import Entry, Exam
from quizgen.exams.papers.paper import DealtQuestion, Paper, Seat
from quizgen.exams.papers.plan import Slot
from quizgen.problems.authoring.problem import Card, Problem
from quizgen.problems.checks.report import Fault
from quizgen.problems.posing.drawing import preview
from quizgen.render.engines import Engine
from quizgen.render.pages.run import OffPageError, TypesetError

_DRAWS = 40


class Typesetter:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # A4 is the narrower paper.
        self._layouts = engine.layouts(Exam(title="Check", question=[Entry(problem="")]))

    def faults(self, problem: Problem, draws: int, cards: Sequence[Card]) -> list[Fault]:
        slot = Slot("", (problem,), Fraction(10), {})
        with self._engine.running(self._layouts.preamble()) as run:
            try:
                for seed in range(min(draws, _DRAWS) if problem.draw else 1):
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
