"""Questions that are voided, or that earn everyone full marks."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from quizgen.core.errors import QuizgenError, suggestion
from quizgen.core.letters import part_letter
from quizgen.exams.manifest.model import PaperRecord
from quizgen.marking.columns import PartColumn, part_index, read_heading
from quizgen.marking.results import Outcome

_Target: TypeAlias = tuple[str, str, str]
"""A slot, a problem in it, and a part's name."""
Rulings: TypeAlias = dict[_Target, Outcome]


def read_rulings(
    papers: Sequence[PaperRecord], void: Iterable[str], full_marks: Iterable[str]
) -> Rulings:
    rulings: Rulings = {}
    for outcome, names in ((Outcome.VOID, void), (Outcome.FULL_MARKS, full_marks)):
        for name in names:
            for target in targets(papers, name):
                if rulings.setdefault(target, outcome) is not outcome:
                    raise QuizgenError(
                        f"'{name}' cannot both be void and earn full marks. If an earlier run "
                        "ruled on it, take that back with --withdraw."
                    )
    return rulings


def targets(papers: Sequence[PaperRecord], name: str) -> set[_Target]:
    column = read_heading(name)
    if isinstance(column, PartColumn):
        return _by_number(papers, name, column)
    problem, _, wanted = name.partition(":")
    questions = [q for paper in papers for q in paper.questions if q.problem == problem]
    if not questions:
        known = {question.problem for paper in papers for question in paper.questions}
        hint = suggestion(problem, known) or " Give a number such as 3 or 3b, or a problem's id."
        raise QuizgenError(f"No paper has a question '{name}'.{hint}")
    found = {
        (question.slot, problem, part.name)
        for question in questions
        for index, part in enumerate(question.parts)
        if wanted in ("", part.name, part_letter(index))
    }
    if not found:
        names = ", ".join(part.name for part in questions[0].parts)
        raise QuizgenError(f"{problem} has no part '{wanted}'. Its parts are: {names}.")
    return found


def _by_number(papers: Sequence[PaperRecord], name: str, column: PartColumn) -> set[_Target]:
    questions = [q for paper in papers for q in paper.questions[column.number - 1 : column.number]]
    problems = sorted({question.problem for question in questions})
    if len({question.slot for question in questions}) > 1 or (column.letter and problems[1:]):
        raise QuizgenError(
            f"Question {name} differs between papers. Name the problem, as in "
            f"'{problems[0]}{f':{column.letter}' * bool(column.letter)}'. "
            f"In that place they have: {', '.join(problems)}."
        )
    found = {
        (question.slot, question.problem, part.name)
        for question in questions
        for index, part in enumerate(question.parts)
        if not column.letter or index == part_index(column)
    }
    if not found:
        raise QuizgenError(f"No paper has a question '{name}'.")
    return found
