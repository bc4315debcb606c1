"""Dealing every paper of a build, and recording it."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from quizgen.exams.manifest.model import PaperRecord
from quizgen.exams.papers.deal import Dealer
from quizgen.exams.papers.paper import Paper
from quizgen.exams.papers.plan import plan
from quizgen.exams.papers.resit import SeenQuestions
from quizgen.exams.rebuild import PreviousBuild
from quizgen.exams.seating import Seating
from quizgen.problems.loading.library import Library

if TYPE_CHECKING:
    from quizgen.exams.file.read import ExamFile


class ClassPapers:
    """Deals the papers one at a time as it is iterated, so that few are in memory at once."""

    def __init__(
        self,
        file: "ExamFile",
        library: Library,
        seed: int,
        seating: Seating,
        previous: PreviousBuild,
        avoid: Iterable[str],
    ) -> None:
        self.seating, self._previous, self._allowed = seating, previous, file.exam.minutes
        self.slots = previous.as_printed(plan(file, library, seed, previous.problems_by_slot()))
        seating.refuse_too_many(len(self.slots))
        seen = cache(lambda: SeenQuestions(avoid, library, seating.student_ids))
        self.dealer = Dealer(file, self.slots, seed, previous.held, seen)
        families = dict.fromkeys(one.family for slot in self.slots for one in slot.candidates)
        self.cards = [
            c for name in families if file.exam.formula_sheet and (c := library.card(name))
        ]
        """Those of every family that anyone may get, so that all have the same formula sheet."""
        self.records: list[PaperRecord] = []
        self._notes: dict[str, None] = {}
        self._most_minutes = 0

    def __iter__(self) -> Iterator[Paper]:
        for seat in self.seating.seats:
            paper, record = self._previous.reconcile(self.dealer.deal(seat))
            self.records.append(record)
            minutes = sum(item.posed.problem.minutes for item in paper.items)
            self._most_minutes = max(self._most_minutes, minutes)
            for item in paper.items:
                for note in item.posed.notes:
                    self._notes[f"Question {self.slots.index(item.slot) + 1}: {note}"] = None
            yield paper

    def notes(self) -> Iterator[str]:
        yield from self._notes
        if self._allowed and self._most_minutes > self._allowed:
            yield (
                f"The questions take up to {self._most_minutes} minutes; the exam allows "
                f"{self._allowed}."
            )
        if alike := self.dealer.alike:
            yield f"The exam has too few variants: {alike} of the papers repeat another."
        for problem, papers in self.dealer.repeats.items():
            yield (
                f"{problem} has too few scenarios or numbers: on {len(papers)} of the papers it "
                "may repeat one that the student has met."
            )
