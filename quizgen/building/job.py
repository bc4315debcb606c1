"""Dealing every paper of a build and writing it to the stage."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from quizgen.authoring.problem import Card
from quizgen.building.earlier import Earlier
from quizgen.building.press import Press, write_source
from quizgen.exam.read import ExamFile
from quizgen.latex.layout import Layouts
from quizgen.manifest.model import PaperRecord
from quizgen.papers.deal import Dealer
from quizgen.papers.paper import Paper


class Job:
    """Deals the papers one at a time and hands each to TeX, so that memory stays flat."""

    def __init__(
        self,
        file: ExamFile,
        layouts: Layouts,
        cards: list[Card],
        earlier: Earlier,
        progress: Callable[[float], None],
    ) -> None:
        self._file, self._layouts, self._cards = file, layouts, cards
        self._earlier, self._progress = earlier, progress
        self._notes: dict[str, None] = {}
        self._longest = 0

    def write(self, dealer: Dealer, students: list[str], stage: Path, to: str) -> list[PaperRecord]:
        steps = 0

        def advance(count: int) -> None:
            nonlocal steps
            steps += count
            self._progress(steps / (3 * len(students)))

        preamble, records = self._layouts.preamble(), []
        with TemporaryDirectory(prefix="quizgen-") as scratch, ExitStack() as stack:
            press = Press(preamble, len(students), stage, Path(scratch), advance)
            stack.callback(press.stop)
            if to == "pdf":
                press.start()
            for student in students:
                paper, record = self._earlier.reconcile(dealer.deal(student))
                records.append(record)
                self._observe(paper)
                documents = {
                    "papers": self._layouts.paper(paper, self._cards),
                    "keys": self._layouts.key(paper),
                }
                if to == "pdf":
                    press.add(paper, documents)
                else:
                    for kind, document in documents.items():
                        write_source(preamble, document, stage / kind / f"{student}.tex")
                advance(1 if to == "pdf" else 3)
            if to == "pdf":
                press.finish()
        self._notes |= press.notes
        return records

    def _observe(self, paper: Paper) -> None:
        self._longest = max(self._longest, sum(item.posed.problem.minutes for item in paper.items))
        for number, item in enumerate(paper.items, 1):
            self._notes |= {f"Question {number}: {note}": None for note in item.posed.notes}

    def notes(self, dealer: Dealer) -> Iterator[str]:
        yield from self._notes
        allowed = self._file.exam.minutes
        if allowed and self._longest > allowed:
            yield f"The questions take up to {self._longest} minutes; the exam allows {allowed}."
        if dealer.alike:
            yield f"The exam has too few variants: {dealer.alike} of the papers repeat another."
