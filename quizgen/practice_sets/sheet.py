"""A worksheet: questions from easy to hard, then short answers, then worked solutions."""

from collections import Counter
from collections.abc import Sequence

from quizgen.core.seeds import derive
from quizgen.exams.file.model import Exam
from quizgen.practice_sets.course import Course
from quizgen.problems.authoring.problem import Problem
from quizgen.problems.posing.posed import Posed
from quizgen.render.engines import Engine
from quizgen.render.pages.run import TypesetError

# With no count, a sheet has a question for each problem, within these bounds.
_FEWEST, _MOST = 5, 10
_FOR_STUDENTS = {"wrong_answers": "Common wrong answers"}


def choose(course: Course) -> list[Posed]:
    """Different questions, spread evenly over problems, tiers and families, easiest first."""
    count = course.count or min(max(len(course.problems), _FEWEST), _MOST)
    streams = {problem: course.stream(problem) for problem in course.problems}
    uses: Counter[object] = Counter()

    def priority(problem: Problem) -> tuple[int, ...]:
        tiebreak = derive("practice sheet", course.seed, problem.id)
        return uses[problem], not problem.pooled, uses[problem.tier], uses[problem.family], tiebreak

    chosen: list[Posed] = []
    while streams and len(chosen) < count:
        problem = min(streams, key=priority)
        if posed := next(streams[problem], None):
            chosen.append(posed)
            uses.update((problem, problem.tier, problem.family))
        else:
            del streams[problem]
    return sorted(chosen, key=lambda posed: posed.problem.tier)


def write_sheet(
    course: Course, questions: Sequence[Posed], command: Sequence[str], paper: str, engine: Engine
) -> bytes:
    """The PDF. `command` makes it again, and `paper` is its size."""
    heading = Exam.model_construct(title=course.title, paper=paper, labels=_FOR_STUDENTS)
    layouts = engine.layouts(heading, course.templates)
    document = layouts.render(
        "sheet",
        code=course.seed,
        command=command,
        questions=[
            {
                "posed": posed,
                "topic": course.family_title(posed.problem.family),
                "parts": posed.labelled,
            }
            for posed in questions
        ],
    )
    with engine.running(layouts.preamble()) as run:
        try:
            run.add(document)
            run.close()
            [batch] = run.wait().batches
        except TypesetError as error:
            raise layouts.explained(error, [posed.problem for posed in questions]) from None
        return batch.pdf.read_bytes()
