"""Dealing every paper of a build and writing it to the stage."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from quizgen.commands.build.previous import PreviousBuild
from quizgen.commands.build.seating import Seating
from quizgen.commands.build.staff_lists import StaffLists
from quizgen.core.files.names import safe_name
from quizgen.exams.manifest.model import PaperRecord
from quizgen.exams.papers.deal import Dealer
from quizgen.exams.papers.paper import Paper
from quizgen.exams.papers.plan import Slot
from quizgen.problems.authoring.problem import Card
from quizgen.render.pages.layout import Layouts
from quizgen.render.pages.markup import Document
from quizgen.render.typesetting import PdfBuilder, RunPool


@dataclass
class Job:
    """Deals the papers one at a time and hands each on, so that few are in memory at once."""

    slots: list[Slot]
    seating: Seating
    dealer: Dealer
    earlier: PreviousBuild
    layouts: Layouts
    cards: list[Card]
    stage: Path
    progress: Callable[[float], None]
    records: list[PaperRecord] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)
    longest: int = 0
    """The most minutes that any paper takes."""
    _steps: int = 0

    @contextmanager
    def typesetting(self, runs: RunPool) -> Iterator[None]:
        """Deal every paper to the engine. The body runs while that finishes them."""
        seats, lists = self.seating.seats, StaffLists(self.layouts, self.slots)
        builder = PdfBuilder(runs, self.layouts, len(seats), self.stage, self._advance)
        for paper, documents in self._documents():
            builder.add(paper, documents)
            lists.note(paper)
        builder.close()
        if len(seats) > 1 or seats[0].kind != "copy":
            builder.add_extra("marking", lists.marking_sheets())
            builder.add_extra("sign-in", lists.sign_in(self.seating.students, seats))
            builder.add_extra("moderation", *lists.moderation(self.dealer, self.cards))
            builder.close()
        yield
        builder.finish()
        self.notes |= builder.notes

    @contextmanager
    def writing_source(self) -> Iterator[None]:
        """Write files that compile by themselves, with their images beside them."""
        preamble = self.layouts.preamble()
        for paper, documents in self._documents():
            for kind, document in documents.items():
                whole = f"{preamble}\n\\begin{{document}}\n{document.source}\\end{{document}}\n"
                (self.stage / kind / f"{safe_name(paper.student)}.tex").write_bytes(whole.encode())
                for name, data in document.pictures.items():
                    (self.stage / kind / name).write_bytes(data)
                self._advance(1)
        yield

    def _documents(self) -> Iterator[tuple[Paper, dict[str, Document]]]:
        for seat in self.seating.seats:
            paper, record = self.earlier.reconcile(self.dealer.deal(seat))
            self.records.append(record)
            self.longest = max(self.longest, sum(i.posed.problem.minutes for i in paper.items))
            for item in paper.items:
                number = self.slots.index(item.slot) + 1 if item.posed.notes else 0
                self.notes |= {f"Question {number}: {note}": None for note in item.posed.notes}
            yield (
                paper,
                {"papers": self.layouts.paper(paper, self.cards), "keys": self.layouts.key(paper)},
            )
            self._advance(1)

    def _advance(self, steps: int) -> None:
        """Each paper takes three steps: dealing, and writing it and its key."""
        self._steps += steps
        self.progress(self._steps / (3 * len(self.seating.seats)))
