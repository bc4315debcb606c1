"""Holding a build to the one before it, whose papers may have been printed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from quizgen.commands.build.membership import partings
from quizgen.commands.build.seating import Seating
from quizgen.core.errors import QuizgenError
from quizgen.exams.manifest.changes import changed_answers, changed_question, reworded_options
from quizgen.exams.manifest.model import Manifest, PaperRecord
from quizgen.exams.manifest.record import held_in, held_to, record_of
from quizgen.exams.papers.deal import PrintedQuestion
from quizgen.exams.papers.paper import Paper
from quizgen.exams.papers.plan import Slot

_MOST_NAMED = 12


class _HeldPapers(Mapping[str, Mapping[str, PrintedQuestion]]):
    """Each student's questions by slot, unpacked only when they are asked for."""

    def __init__(self, papers: Mapping[str, PaperRecord]) -> None:
        self._papers = papers

    def __getitem__(self, student: str) -> Mapping[str, PrintedQuestion]:
        return held_in(self._papers[student])

    def __iter__(self) -> Iterator[str]:
        return iter(self._papers)

    def __len__(self) -> int:
        return len(self._papers)


class PreviousBuild:
    def __init__(
        self,
        manifest: Manifest | None,
        seed: int,
        avoid: Iterable[str],
        folder: Path,
        replace: bool,
    ) -> None:
        self._folder, self._may_replace = folder, replace
        self._papers: dict[str, PaperRecord] = {}
        self._corrected: dict[int, list[str]] = {}
        self._other_ranges: set[str] = set()
        self._reworded: set[tuple[str, str, str]] = set()
        self._last = manifest
        self._in_use = [one.student for one in manifest.papers] if manifest else []
        self._class_notes: list[str] = []
        self.is_replaced = False
        if manifest and manifest.seed != seed:
            self._change("another seed would change every question")
        elif manifest and not set(avoid) <= set(manifest.avoid):
            self._change("avoiding another build may change any question")
        elif manifest:
            self._papers = {one.student: one for one in [*manifest.papers, *manifest.retired]}
        self.held = _HeldPapers(self._papers)

    def compare_class(self, seating: Seating) -> None:
        """Stop if anyone would be parted from the paper that they have."""
        if self._last is None:
            return
        if parting := next(partings(self._last, seating), None):
            self._change(parting)
        before, now = {s.id for s in self._last.students}, {s.id for s in seating.students}
        left, joined = before - now, now - before
        if left and joined:
            self._class_notes.append(
                f"The class changed: {len(joined)} added, {len(left)} removed."
            )

    def problems_by_slot(self) -> dict[str, str]:
        first: Mapping[str, PrintedQuestion] = next(iter(self.held.values()), {})
        return {slot: question.problem for slot, question in first.items()}

    def as_printed(self, slots: list[Slot]) -> list[Slot]:
        """The slots with the parts and points that the class holds, for late students too."""
        papers = (self._papers[name] for name in self._in_use if name in self._papers)
        questions = (question for paper in papers for question in paper.questions)
        return slots if self._may_replace else held_to(slots, questions)

    def reconcile(self, paper: Paper) -> tuple[Paper, PaperRecord]:
        """The paper and its record, once it is known to be the one that the student holds."""
        record = self._reconciled(record_of(paper))
        return replace(paper, code=record.code), record

    def _reconciled(self, record: PaperRecord) -> PaperRecord:
        """The record under the code that is printed already, if its questions are the same."""
        before = self._papers.get(record.student)
        if before is None:
            return record
        if before.questions == record.questions:  # One copy then serves both manifests.
            return structs.replace(record, code=before.code, questions=before.questions)
        if change := changed_question(before, record):
            self._change(f"on paper {record.student}, {change}")
            return record
        for number, is_range_only in changed_answers(before, record):
            if is_range_only:
                self._other_ranges.add(record.student)
            else:
                self._corrected.setdefault(number, []).append(record.student)
        self._reworded |= reworded_options(before, record)
        return structs.replace(record, code=before.code)

    @property
    def has_corrections(self) -> bool:
        return bool(self._corrected or self._other_ranges)

    def retired(self, students: list[str]) -> list[PaperRecord]:
        left_out = self._papers.keys() - set(students)
        return [] if self.is_replaced else [self._papers[name] for name in sorted(left_out)]

    def notes(self) -> list[str]:
        # "Increases" for "decreases" looks like any other rewording, so none is silent.
        reworded = [
            f"In {problem}, the option “{was}” now reads “{now}”. It keeps its letter, and is "
            "marked as before unless its tick has moved."
            for problem, was, now in sorted(self._reworded)
        ]
        corrected = [
            f"The answer to question {number} changed on "
            f"{len(students)} paper{'s' * (len(students) > 1)}: {', '.join(students[:_MOST_NAMED])}"
            f"{', …' if students[_MOST_NAMED:] else '.'}"
            for number, students in sorted(self._corrected.items())
        ]
        if count := len(self._other_ranges):
            corrected.append(
                f"On {count} paper{'s' * (count > 1)}, an answer is the same but its accepted "
                "range has changed. If you have marked them, run grade again."
            )
        return [*self._class_notes, *corrected, *reworded]

    def _change(self, what: str) -> None:
        if not self._may_replace:
            raise QuizgenError(
                f"{self._folder} holds papers that may have been printed, and {what}. "
                "Build into another folder, or go ahead with --replace."
            )
        self.is_replaced = True
