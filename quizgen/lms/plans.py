"""What an export is asked for: a plan for each pool."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from quizgen.core.errors import QuizgenError
from quizgen.core.seeds import derive
from quizgen.exams.papers.plan import POINTS_A_TIER, Slot, plan
from quizgen.problems.authoring.problem import Problem
from quizgen.problems.loading.library import Library

if TYPE_CHECKING:
    from quizgen.exams.file.read import ExamFile


@dataclass(frozen=True)
class PoolPlan:
    """A slot to fill with variants. Where a problem fills several, each takes its turn's share."""

    slot: Slot
    title: str
    turn: int = 0
    turns: int = 1


def plans_for_problems(problems: Sequence[Problem]) -> list[PoolPlan]:
    return [
        PoolPlan(
            Slot(f"{p.id} #1", (p,), Fraction(POINTS_A_TIER * p.tier), {}, points_tier=p.tier),
            f"{p.family}, {p.tier.label if p.pooled else 'extra'}",
        )
        for p in problems
    ]


def plans_for_exam(
    file: "ExamFile", library: Library, seed: int, held: dict[str, str]
) -> list[PoolPlan]:
    """An LMS draws from each pool blindly, so no two pools may share a problem needlessly."""
    slots = plan(file, library, seed, held)
    owners: dict[str, list[Problem]] = {slot.name: [] for slot in slots}
    taken: set[Problem] = set()
    by_need = sorted(slots, key=lambda slot: len(slot.candidates))
    for round_number in range(max(len(slot.candidates) for slot in slots)):
        for slot in by_need:
            free = [problem for problem in slot.candidates if problem not in taken]
            if free or not round_number:
                pick = min(free or slot.candidates, key=lambda p: derive("export", seed, p.id))
                owners[slot.name].append(pick)
                taken.add(pick)
    return [
        PoolPlan(replace(slot, candidates=tuple(owners[slot.name])), f"Question {number}")
        for number, slot in enumerate(slots, 1)
    ]


def chosen(
    plans: Sequence[PoolPlan], library: Library, exclude: list[str], only: list[str]
) -> list[PoolPlan]:
    """The plans without the problems to `exclude`. With `only`, just those of these topics."""
    narrowed = [
        replace(one, slot=replace(one.slot, candidates=left))
        for one in plans
        if (left := tuple(p for p in one.slot.candidates if p.selectors.isdisjoint(exclude)))
    ]
    wanted = set(library.select(only)) if only else None
    found = [o for o in _with_turns(narrowed) if wanted is None or wanted & set(o.slot.candidates)]
    if not found:
        raise QuizgenError("There is nothing to export: no problem matches.")
    return found


def _with_turns(plans: Sequence[PoolPlan]) -> Iterator[PoolPlan]:
    """The plans, each knowing which others share its problem."""
    totals = Counter(one.slot.candidates[0] for one in plans if not one.slot.settings)
    seen: Counter[Problem] = Counter()
    for one in plans:
        first = one.slot.candidates[0]
        if one.slot.settings or not first.draw:
            yield one
        else:
            yield replace(one, turn=seen[first], turns=totals[first])
            seen[first] += 1
