"""Dealing every paper of a build, and recording it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

from quizgen.exams.manifest.model import PaperRecord
from quizgen.exams.manifest.record import record_of
from quizgen.exams.manifest.text import TextStore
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
        texts: TextStore,
    ) -> None:
        self.seating, self._previous, self._allowed = seating, previous, file.exam.minutes
        self.slots = previous.as_printed(plan(file, library, seed, previous.problems_by_slot()))
        seating.refuse_too_many(len(self.slots))
        seen = cache(lambda: SeenQuestions(previous.avoided.values(), library, seating.student_ids))
        self.dealer = Dealer(file, self.slots, seed, previous.papers, seen)
        families = dict.fromkeys(one.family for slot in self.slots for one in slot.candidates)
        self.cards = [
            c for name in families if file.exam.formula_sheet and (c := library.card(name))
        ]
        """Those of every family that anyone may get, so that all have the same formula sheet."""
        self._records: list[PaperRecord] = []
        self._texts = texts
        self._notes: dict[str, None] = {}
        self._most_minutes = 0

    def __iter__(self) -> Iterator[Paper]:
        for seat in self.seating.seats:
            paper = self.dealer.deal(seat)
            record = record_of(paper)
            reprint = self._previous.reprint(record)
            self._records.append(reprint or record)
            self._texts.add(paper, is_reprint=bool(reprint))
            minutes = sum(item.posed.problem.minutes for item in paper.items)
            self._most_minutes = max(self._most_minutes, minutes)
            for item in paper.items:
                for note in item.posed.notes:
                    self._notes[f"Question {self.slots.index(item.slot) + 1}: {note}"] = None
            yield replace(paper, code=self._records[-1].code)

    def recorded(self) -> dict[str, Any]:
        """The manifest's fields for the class and its papers, once all have been dealt."""
        retired = self._previous.retired()
        texts, shared = self._texts.finish(paper.student for paper in retired)
        return {
            "student_ids": self.seating.student_ids,
            "order_by": self.seating.order_by,
            "students": self.seating.students,
            "papers": self._records,
            "retired": retired,
            "texts": texts,
            "shared": shared,
        }

    def notes(self) -> Iterator[str]:
        yield from self._notes
        if self._allowed and self._most_minutes > self._allowed:
            yield (
                f"The questions take up to {self._most_minutes} minutes; the exam allows "
                f"{self._allowed}."
            )
        if alike := self.dealer.alike:
            yield f"The exam has too few variants. Papers the same as another: {alike}."
        for problem, papers in self.dealer.repeats.items():
            yield (
                f"{problem} has too few scenarios or numbers: on {len(papers)} of the papers it "
                "may repeat one that the student has met."
            )
