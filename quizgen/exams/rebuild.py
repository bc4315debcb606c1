"""Comparing a build with the one before it, whose papers may have been printed."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from pathlib import Path
from typing import Any
from unicodedata import normalize

from msgspec import structs

from quizgen.core.errors import QuizgenError
from quizgen.exams.class_changes import harmful_changes
from quizgen.exams.manifest.model import MARKS, Manifest, PaperRecord, QuestionRecord, answers_of
from quizgen.exams.papers.plan import Slot, as_printed
from quizgen.exams.papers.printed import printed_orders
from quizgen.exams.seating import Seating

_MOST_NAMED = 12


class PreviousBuild:
    """Refuses any change to the printed papers, unless told to `replace` them, and notes fixes."""

    def __init__(
        self,
        manifest: Manifest | None,
        seed: int,
        avoided: Mapping[str, str],
        seating: Seating,
        folder: Path,
        replace: bool,
    ) -> None:
        self.avoided, self._folder, self._may_replace = avoided, folder, replace
        self.papers: dict[str, PaperRecord] = {}
        self._corrected: dict[int, list[str]] = {}
        self._other_ranges: set[str] = set()
        self._reworded: set[tuple[str, str, str]] = set()
        self._seats = {seat.id for seat in seating.seats}
        self._in_use = [one.student for one in manifest.papers] if manifest else []
        self._class_notes: list[str] = []
        self._has_other_points = False
        self.is_replaced = False
        if manifest and manifest.seed != seed:
            self._change("another seed would change every question")
        elif manifest and not set(avoided) <= set(manifest.avoid):
            self._change("avoiding another build may change any question")
        elif manifest:
            self.papers = {one.student: one for one in manifest.all_papers}
        if manifest:
            self._compare_class(manifest, seating)

    def _compare_class(self, last: Manifest, seating: Seating) -> None:
        """Stop if anyone would lose the paper that they have."""
        if change := next(harmful_changes(last, seating), None):
            self._change(change)
        before, now = {s.id for s in last.students}, {s.id for s in seating.students}
        left, joined = before - now, now - before
        if left and joined:
            self._class_notes.append(
                f"The class changed: {len(joined)} added, {len(left)} removed."
            )

    def problems_by_slot(self) -> dict[str, str]:
        first = next(iter(self.papers.values()), None)
        return {question.slot: question.problem for question in first.questions} if first else {}

    def as_printed(self, slots: list[Slot]) -> list[Slot]:
        """The slots with the parts and points that the class has, for late students too."""
        papers = (self.papers[name] for name in self._in_use if name in self.papers)
        questions = (question for paper in papers for question in paper.questions)
        return slots if self._may_replace else as_printed(slots, questions)

    def reprint(self, record: PaperRecord) -> PaperRecord | None:
        """The record under its printed code, if the last build gave this very paper."""
        before = self.papers.get(record.student)
        if before is None:
            return None
        if before.questions == record.questions:  # One copy then serves both manifests.
            return structs.replace(record, code=before.code, questions=before.questions)
        if change := _changed_question(before, record):
            self._change(f"on paper {record.student}, {change}")
            return None
        for number, is_range_only in _changed_answers(before, record):
            if is_range_only:
                self._other_ranges.add(record.student)
            else:
                self._corrected.setdefault(number, []).append(record.student)
        self._has_other_points |= any(
            old.points != new.points
            for old, new in zip(before.questions, record.questions, strict=True)
        )
        self._reworded |= _reworded_options(before, record)
        return structs.replace(record, code=before.code)

    @property
    def has_corrections(self) -> bool:
        return bool(self._corrected or self._other_ranges)

    def retired(self) -> list[PaperRecord]:
        left_out = self.papers.keys() - self._seats
        return [] if self.is_replaced else [self.papers[name] for name in sorted(left_out)]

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
        return [*self._class_notes, *corrected, *reworded, *self._outdated_marks()]

    def _outdated_marks(self) -> Iterator[str]:
        marks = self._folder / MARKS
        if not any(marks.glob("[!.]*")):
            return
        if self.is_replaced:
            yield f"The marks in {marks} are for the earlier papers, and not for these."
        elif self.has_corrections or self._has_other_points:
            yield f"The marks in {marks} are now out of date. Run grade again."

    def _change(self, what: str) -> None:
        if not self._may_replace:
            raise QuizgenError(
                f"{self._folder} contains papers that may have been printed, and {what}. "
                "Build into another folder, or go ahead with --replace."
            )
        self.is_replaced = True


def _changed_question(before: PaperRecord, after: PaperRecord) -> str | None:
    """The first way in which the student would get other questions, if there is one."""
    for number, (old, new) in enumerate(zip_longest(before.questions, after.questions), 1):
        if old is None or new is None:
            return f"question {number} ({(old or new).problem}) would be " + (
                "added" if old is None else "removed"
            )
        if old.problem != new.problem:
            return f"question {number} would be {new.problem} in place of {old.problem}" + (
                _if_reworded(old, new)
            )
        if old.set != new.set or (old.slot != new.slot and old.parameters != new.parameters):
            return f"question {number} ({new.problem}) would have other numbers"
        if [(p.name, p.kind) for p in old.parts] != [(p.name, p.kind) for p in new.parts]:
            return f"question {number} ({new.problem}) would have other parts"
        if printed_orders(old) != printed_orders(new):
            return f"question {number} ({new.problem}) would have other options"
        if old.points == new.points and _points_of(old) != _points_of(new):
            return f"question {number} ({new.problem}) would divide its points differently"
    return None


def _points_of(question: QuestionRecord) -> list[int | float]:
    return [part.points for part in question.parts]


def _if_reworded(old: QuestionRecord, new: QuestionRecord) -> str:
    family, _, name = old.problem.partition("/")
    may_be_one = new.problem.startswith(f"{family}/") and not (old.parameters or new.parameters)
    return f" (if a Markdown heading was reworded, put `Id: {name}` under it)" * may_be_one


def _reworded_options(before: PaperRecord, after: PaperRecord) -> set[tuple[str, str, str]]:
    """In fixed questions, each problem with an option's old words and its new ones."""
    return {
        (new.problem, was.text, now.text)
        for old, new in zip(before.questions, after.questions, strict=True)
        if not new.parameters
        for old_part, new_part in zip(old.parts, new.parts, strict=True)
        for was, now in zip(old_part.options or (), new_part.options or (), strict=True)
        if normalize("NFC", was.text) != normalize("NFC", now.text)
    }


def _changed_answers(before: PaperRecord, after: PaperRecord) -> list[tuple[int, bool]]:
    """Each question that is marked otherwise: its number, and whether only its ranges differ."""
    return [
        (number, _keyed(old) == _keyed(new))
        for number, (old, new) in enumerate(zip(before.questions, after.questions, strict=True), 1)
        if answers_of(old) != answers_of(new)
    ]


def _keyed(question: QuestionRecord) -> list[tuple[Any, str]]:
    return [(part.answer, part.printed) for part in question.parts]
