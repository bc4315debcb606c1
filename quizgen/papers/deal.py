"""Dealing each student a paper of their own."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from quizgen.authoring.problem import Parameters, Problem
from quizgen.errors import QuizgenError
from quizgen.exam.read import ExamFile
from quizgen.papers.paper import Item, Paper, Seat
from quizgen.papers.plan import Slot
from quizgen.posing.desk import Layout, Origin
from quizgen.posing.drawing import draw_question, pose_stored
from quizgen.posing.keeping import keeping
from quizgen.posing.posed import Posed
from quizgen.seeds import code_for, derive

_TRIES_FOR_A_NEW_ONE = 30


@dataclass(frozen=True)
class Held:
    """A question that a student may already have on paper."""

    problem: str
    parameters: Parameters
    settings: Parameters
    orders: Mapping[tuple[str, str], Sequence[str]]

    def posed(self, problem: Problem, layout: Layout) -> Posed:
        origin = Origin.SET if self.settings else Origin.STORED
        return pose_stored(problem, self.parameters, origin, replace(layout, printed=self.orders))


def _identity(questions: Iterable[tuple[str, Parameters]]) -> int:
    return derive(json.dumps(list(questions), sort_keys=True))


class Dealer:
    """`held` maps students to their earlier questions, by slot name."""

    def __init__(
        self, file: ExamFile, slots: list[Slot], seed: int, held: Mapping[str, Mapping[str, Held]]
    ) -> None:
        self._file, self._slots, self._seed, self._held = file, slots, seed, held
        self._dealt = {
            _identity((one.problem, one.parameters) for one in paper.values())
            for paper in held.values()
        }
        self.alike = 0
        """How many papers repeat an earlier one, because the exam has too few variants."""

    def deal(self, student: str) -> Paper:
        held = self._held.get(student, {})
        kept = {s.name: held[s.name] for s in self._slots if _still_fits(held.get(s.name), s)}
        # Once the variants have run out, trying as hard for each student is only slow.
        tries = max(_TRIES_FOR_A_NEW_ONE - self.alike, 1)
        for attempt in range(tries):
            items = self._items(student, kept, attempt)
            identity = _identity((item.posed.problem.id, item.posed.parameters) for item in items)
            if identity not in self._dealt or len(kept) == len(self._slots):
                break
        else:
            self.alike += 1
        self._dealt.add(identity)
        return Paper(Seat(student), code_for(self._seed, student, identity, groups=2), items)

    def _items(self, student: str, kept: Mapping[str, Held], attempt: int) -> tuple[Item, ...]:
        problems = self._choose(student, kept, attempt)
        items: list[Item] = []
        for slot in self._slots:
            problem = problems[slot.name]
            siblings = [item.posed.parameters for item in items if item.posed.problem is problem]
            stream = derive("exam", self._seed, student, problem.id, len(siblings))
            layout = Layout(derive(stream, "layout"), slot.entry.as_choices)
            try:
                if held := kept.get(slot.name):
                    posed = held.posed(problem, layout)
                else:
                    posed = _unlike(siblings, problem, derive(stream, attempt), layout, slot)
                items.append(Item(slot, keeping(slot.entry.parts, posed)))
            except QuizgenError as error:
                raise self._file.error(slot.location, error) from error
        return tuple(items)

    def _choose(self, student: str, kept: Mapping[str, Held], attempt: int) -> dict[str, Problem]:
        """A problem for each slot, with as few repeats as the pools allow."""
        chosen: dict[str, Problem] = {}
        uses: Counter[str] = Counter()
        for slot in sorted(self._slots, key=lambda s: (s.name not in kept, len(s.candidates))):
            held = kept.get(slot.name)
            chosen[slot.name] = min(
                (problem for problem in slot.candidates if not held or problem.id == held.problem),
                key=lambda p: (uses[p.id], derive("pick", self._seed, student, p.id, attempt)),
            )
            uses[chosen[slot.name].id] += 1
        return chosen


def _still_fits(held: Held | None, slot: Slot) -> bool:
    return (
        held is not None
        and held.settings == slot.settings
        and any(problem.id == held.problem for problem in slot.candidates)
    )


def _unlike(
    siblings: list[Parameters], problem: Problem, stream: int, layout: Layout, slot: Slot
) -> Posed:
    """A draw that differs from the same problem's others on this paper, where one can."""
    for attempt in range(_TRIES_FOR_A_NEW_ONE):
        posed = draw_question(problem, derive(stream, attempt), layout, slot.settings)
        if posed.parameters not in siblings:
            break
    return posed
