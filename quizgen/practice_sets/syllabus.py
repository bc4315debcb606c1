"""Making a course of topics or of an exam, and keeping an exam's secrets out of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.seeds import derive
from quizgen.core.tier import Tier
from quizgen.core.workers.parallel import in_parallel
from quizgen.exams.papers.plan import Slot, plan, pool_of
from quizgen.practice_sets.course import Course, Mock, MockQuestion, Reserved
from quizgen.practice_sets.repeating import repeats_in
from quizgen.problems.authoring.problem import Card, Problem
from quizgen.problems.loading.library import Library

if TYPE_CHECKING:
    from quizgen.exams.file.read import ExamFile

PRIVATE = "private"
_MOST_IN_A_TITLE = 3
# A problem of an exam needs so many questions in all, and for each one that practice shows.
_LEAST_VARIETY, _VARIETY_A_VARIANT = 100, 5
_FEWEST_TO_SHARE = 8
_WITH_NO_EXAM = "If students may see the exam's own questions, name their topics instead."


def course_of_topics(
    topics: Sequence[str], tiers: Sequence[Tier], banks: Sequence[Path], seed: int
) -> tuple[Course, list[str]]:
    """The course, and a note on whatever was left out of it."""
    library = Library(banks, private=False)
    problems, notes = _without_private(library.select(topics, tiers))
    _require_some(problems, notes)
    course = Course("", tuple(problems), _cards(problems, library), seed)
    names = [course.family_title(name) for name in dict.fromkeys(p.family for p in problems)]
    title = "Practice" if names[_MOST_IN_A_TITLE:] else f"Practice: {', '.join(names)}"
    return replace(course, title=title), notes


def course_of_exam(
    file: ExamFile, banks: Sequence[Path], seed: int, count: int | None = None
) -> tuple[Course, list[str]]:
    """Every problem that varies, of the exam's families at the exam's tiers, chosen or not."""
    whole, public = Library([*file.banks(), *banks]), Library(banks, private=False)
    slots = plan(file, whole, derive("practice", seed), {})
    possible = [p for _, _, entry in file.entries() for p in pool_of(entry, whole)]
    # Sorted, since the exam's order would say which family has which question.
    families = sorted({problem.family for problem in possible})
    problems, notes = _without_private(whole.select(families, {p.tier for p in possible}))

    # The public library's problems are the same but for private scenarios, which they lack.
    known = {problem.id: problem for name in families for problem in public.family(name)}
    why = "they are in the exam's own banks, which --bank does not name"
    notes += _left_out([problem for problem in problems if problem.id not in known], why)
    problems = [known[problem.id] for problem in problems if problem.id in known]

    # What the exam cannot ask is left out too, or the gaps would show what it can.
    variety = max(_LEAST_VARIETY, _VARIETY_A_VARIANT * min(count or 0, limits.PRACTICE_VARIANTS))
    problems, withheld, repeating = _without_repeats(problems, variety)
    notes += repeating
    _require_some(problems, [*notes, _WITH_NO_EXAM] if repeating else notes)

    reserved = tuple(Reserved.of(s.candidates[0], s.settings) for s in slots if s.settings)
    title = f"Practice for {file.exam.title}"
    course = Course(title, (), {}, seed, templates=file.templates(), reserved=reserved)
    is_set = {one.problem for one in reserved}
    revealing = [p for p in problems if p.id in is_set and not course.variants(p, 1)]
    notes += _left_out(revealing, "every draw has the values that the exam sets")
    problems = [problem for problem in problems if problem not in revealing]

    _require_some(problems, notes)
    mock = Mock(file.exam.minutes, tuple(_mock_question(slot, problems) for slot in slots))
    cards = _cards(problems, public)
    return replace(
        course, problems=tuple(problems), cards=cards, mock=mock, withheld=withheld
    ), notes


def _without_repeats(
    problems: Sequence[Problem], variety: int
) -> tuple[list[Problem], dict[str, frozenset[str]], list[str]]:
    """The problems that vary enough, their parts that do not, and notes on what is left out."""
    is_large = len(problems) >= _FEWEST_TO_SHARE
    repeats = in_parallel(partial(repeats_in, variety=variety), problems, is_large)
    found = dict(zip(problems, repeats, strict=True))
    kept = [problem for problem in problems if not found[problem].is_whole]
    fixed = [problem for problem in problems if not problem.draw]
    few = [problem for problem in problems if problem.draw and found[problem].is_whole]
    withheld = {problem.id: found[problem].parts for problem in kept if found[problem].parts}
    notes = _left_out(fixed, "they are fixed questions of the exam's families")
    notes += _left_out(few, f"they have fewer than about {variety:,} different questions")
    if withheld:
        parts = (f"{problem} ({', '.join(sorted(names))})" for problem, names in withheld.items())
        notes.append(f"Left out, because they are fixed parts: {', '.join(parts)}.")
    return kept, withheld, notes


def _mock_question(slot: Slot, problems: Sequence[Problem]) -> MockQuestion:
    # A family often has one problem a tier, so naming the slot's own would name its problem.
    wanted = slot.candidates[0].tier
    tier = min({problem.tier for problem in problems}, key=lambda one: (abs(one - wanted), one))
    families = sorted({problem.family for problem in problems if problem.tier == tier})
    return MockQuestion(tuple(families), tier, slot.points)


def _without_private(problems: Sequence[Problem]) -> tuple[list[Problem], list[str]]:
    private = [problem for problem in problems if PRIVATE in problem.tags]
    rest = [problem for problem in problems if problem not in private]
    return rest, _left_out(private, f"they are tagged '{PRIVATE}'")


def _left_out(problems: Sequence[Problem], why: str) -> list[str]:
    return [f"Left out, because {why}: {', '.join(p.id for p in problems)}."] if problems else []


def _require_some(problems: Sequence[Problem], notes: Sequence[str]) -> None:
    if not problems:
        why = " ".join(notes) or "No problem of these topics is at that tier."
        raise QuizgenError(f"There is nothing to practise. {why}")


def _cards(problems: Sequence[Problem], library: Library) -> dict[str, Card]:
    families = dict.fromkeys(problem.family for problem in problems)
    return {family: card for family in families if (card := library.card(family))}
