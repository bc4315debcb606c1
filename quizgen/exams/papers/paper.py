"""One student's paper, and the view of it that holds no answers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from quizgen.content.tree import Blocks
from quizgen.exams.papers.plan import Slot
from quizgen.exams.papers.points import share
from quizgen.exams.papers.printed import noted
from quizgen.parts.posed import Ask, PosedPart
from quizgen.problems.posing.posed import Posed

if TYPE_CHECKING:
    from quizgen.exams.file.model import Section


@dataclass(frozen=True, slots=True)
class DealtQuestion:
    """A question in its slot."""

    slot: Slot
    posed: Posed
    points: tuple[Fraction, ...] = ()
    """Each part's. By default, those that the weights give."""
    left_out: tuple[str, ...] = ()
    """The problem's parts that the instructor chose not to ask."""

    @classmethod
    def of(cls, slot: Slot, whole: Posed, asked: Posed) -> DealtQuestion:
        """`asked` is what the slot makes of `whole`. It keeps any printed parts and points."""
        names = [part.name for part in asked.parts]
        left_out = tuple(part.name for part in whole.parts if part.name not in names)
        printed = slot.printed.get(asked.problem.id)
        if printed is None:
            return cls(slot, asked, _by_weight(slot, asked), left_out)
        if slot.points_tier not in (None, asked.problem.tier):
            asked = noted(asked, "it keeps the points of its earlier tier")
        kept = printed.with_its_parts(asked, slot.parts)
        return cls(slot, *printed.with_its_points(kept, slot.points), left_out)

    def parts(self) -> Iterator[tuple[str, Fraction, PosedPart]]:
        """Each part with its label, such as "(b)", and its points."""
        labels, parts = zip(*self.posed.labelled, strict=True)
        shares = self.points or _by_weight(self.slot, self.posed)
        return zip(labels, shares, parts, strict=True)


def _by_weight(slot: Slot, posed: Posed) -> tuple[Fraction, ...]:
    return share(slot.points, tuple(part.weight for part in posed.parts))


@dataclass(frozen=True, slots=True)
class Seat:
    """Whom a paper is for."""

    id: str
    """A student's id, or the number or letter of a paper that has no name on it."""
    kind: Literal["student", "copy", "version", "spare"] = "copy"
    name: str = ""
    place: str = ""
    """What the class is sorted by for printing, such as a room."""
    large_print: bool = False


@dataclass(frozen=True, slots=True)
class Paper:
    seat: Seat
    code: str
    items: tuple[DealtQuestion, ...]

    @property
    def student(self) -> str:
        return self.seat.id


@dataclass(frozen=True, slots=True)
class StudentQuestion:
    section: Section | None
    points: Fraction
    text: Blocks
    parts: tuple[tuple[str, Fraction, Ask], ...]


@dataclass(frozen=True, slots=True)
class StudentPaper:
    seat: Seat
    code: str
    questions: tuple[StudentQuestion, ...]


def student_view(paper: Paper) -> StudentPaper:
    questions = (
        StudentQuestion(
            _heading(item.slot.section),
            item.slot.points,
            item.posed.text,
            tuple((label, points, part.ask) for label, points, part in item.parts()),
        )
        for item in paper.items
    )
    return StudentPaper(paper.seat, paper.code, tuple(questions))


def _heading(section: Section | None) -> Section | None:
    return section and section.model_copy(update={"question": []})
