"""Dealing each student a paper of their own."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from quizgen.core.errors import QuizgenError
from quizgen.core.seeds import code_for, derive
from quizgen.exams.manifest.model import PaperRecord, QuestionRecord
from quizgen.exams.papers.paper import DealtQuestion, Paper, Seat
from quizgen.exams.papers.plan import Slot
from quizgen.exams.papers.printed import pose_again, printed_layout
from quizgen.exams.papers.resit import ANYONE, SeenQuestions
from quizgen.parts.posed import Layout
from quizgen.problems.authoring.problem import Parameters, Problem
from quizgen.problems.posing.drawing import draw_question
from quizgen.problems.posing.parameters import fingerprint
from quizgen.problems.posing.posed import Posed

if TYPE_CHECKING:
    from quizgen.exams.file.read import ExamFile

_TRIES_FOR_A_NEW_PAPER = 30
_TRIES_FOR_A_NEW_QUESTION = 200


def _identity(questions: Iterable[tuple[str, Parameters]]) -> int:
    """The same for papers that differ only in order."""
    return derive(*sorted(problem + fingerprint(parameters) for problem, parameters in questions))


class Dealer:
    """`printed` has the papers that students may have already. `seen` is for resits."""

    def __init__(
        self,
        file: "ExamFile",
        slots: list[Slot],
        seed: int,
        printed: Mapping[str, PaperRecord],
        seen: Callable[[], SeenQuestions],
    ) -> None:
        self._file, self._slots, self._seed, self._seen = file, slots, seed, seen
        self._printed = printed
        self._dealt = {
            _identity((one.problem, one.parameters) for one in paper.questions)
            for paper in printed.values()
        }
        self.alike = 0
        """How many papers repeat an earlier one, because the exam has too few variants."""
        self.repeats: dict[str, set[str]] = {}
        """For each problem, the papers for which nothing new could be drawn."""

    def deal(self, seat: Seat) -> Paper:
        paper = self._printed.get(seat.id)
        old = {question.slot: question for question in paper.questions} if paper else {}
        kept = {s.name: old[s.name] for s in self._slots if _still_fits(old.get(s.name), s)}
        # Once the variants have run out, trying as hard for each student is only slow.
        for attempt in range(max(_TRIES_FOR_A_NEW_PAPER - self.alike, 1)):
            items = self._items(seat, kept, attempt)
            identity = _identity((item.posed.problem.id, item.posed.parameters) for item in items)
            if identity not in self._dealt or len(kept) == len(self._slots):
                break
        else:
            self.alike += 1
        self._dealt.add(identity)
        if self._file.exam.shuffle:
            items = self._shuffled(items, seat.id)
        return Paper(seat, code_for(self._seed, seat.id, identity, groups=2), tuple(items))

    def specimen(self, slot: Slot, problem: Problem) -> DealtQuestion:
        """A draw for the moderation copy, from no student's stream."""
        stream = derive("specimen", self._seed, slot.name, problem.id)
        layout = slot.layout(derive(stream, "layout"))
        posed = draw_question(problem, stream, layout, slot.settings)
        return DealtQuestion.of(slot, posed, slot.fitted(posed, layout))

    def _items(
        self, seat: Seat, kept: Mapping[str, QuestionRecord], attempt: int
    ) -> list[DealtQuestion]:
        problems = self._choose(seat.id, kept, attempt)
        items: list[DealtQuestion] = []
        for slot in self._slots:
            problem = problems[slot.name]
            siblings = [item.posed.parameters for item in items if item.posed.problem is problem]
            stream = derive("exam", self._seed, seat.id, problem.id, len(siblings))
            layout = slot.layout(derive(stream, "layout"))
            try:
                if old := kept.get(slot.name):
                    layout = printed_layout(old, layout.seed, layout.as_choices)
                    posed = pose_again(old, problem, layout)
                else:
                    posed = self._new(
                        seat, siblings, problem, derive(stream, attempt), layout, slot
                    )
                items.append(DealtQuestion.of(slot, posed, slot.fitted(posed, layout)))
            except QuizgenError as error:
                raise self._file.error(slot.location, error) from error
        return items

    def _new(
        self,
        seat: Seat,
        siblings: list[Parameters],
        problem: Problem,
        stream: int,
        layout: Layout,
        slot: Slot,
    ) -> Posed:
        """The first draw that is unlike its siblings and new to the student, or the nearest."""
        student = seat.id if seat.kind == "student" else ANYONE
        varies = problem.draw and not slot.settings
        tries = (
            max(_TRIES_FOR_A_NEW_QUESTION >> len(self.repeats.get(problem.id, ())), 8)
            if varies
            else 1
        )
        drawn = []
        for attempt in range(tries):
            posed = draw_question(problem, derive(stream, attempt), layout, slot.settings)
            repeats = (
                posed.parameters in siblings,
                *self._seen().overlap(student, problem, posed.parameters),
            )
            if not any(repeats):
                return posed
            drawn.append((repeats, posed))
        self.repeats.setdefault(problem.id, set()).add(seat.id)
        return min(drawn, key=lambda one: one[0])[1]

    def _choose(
        self, student: str, kept: Mapping[str, QuestionRecord], attempt: int
    ) -> dict[str, Problem]:
        """A problem for each slot, with as few repeats as the pools allow."""
        chosen: dict[str, Problem] = {}
        uses: Counter[str] = Counter()
        for slot in sorted(self._slots, key=lambda s: (s.name not in kept, len(s.candidates))):
            old = kept.get(slot.name)
            chosen[slot.name] = min(
                (problem for problem in slot.candidates if not old or problem.id == old.problem),
                key=lambda p: (uses[p.id], derive("pick", self._seed, student, p.id, attempt)),
            )
            uses[chosen[slot.name].id] += 1
        return chosen

    def _shuffled(self, items: list[DealtQuestion], student: str) -> list[DealtQuestion]:
        """In the student's own order, with each question kept in its section."""

        def place(item: DealtQuestion) -> tuple[object, int]:
            section = item.slot.location[1] if item.slot.section else -1
            return section, derive("order", self._seed, student, item.slot.name)

        return sorted(items, key=place)


def _still_fits(old: QuestionRecord | None, slot: Slot) -> bool:
    return (
        old is not None
        and old.set == slot.settings
        and any(problem.id == old.problem for problem in slot.candidates)
    )
