"""What marking found, for a part, a question and a student."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from quizgen.exams.manifest.model import PaperRecord
from quizgen.marking.sheets import CellFault


class Outcome(StrEnum):
    RIGHT = "right"
    PARTLY_RIGHT = "partly right"
    WRONG = "wrong"
    FOLLOWED = "follow-through"
    UNANSWERED = "unanswered"
    BY_HAND = "marked by hand"
    OVERRIDDEN = "overridden"
    WITH_QUESTION = "marked with its question"
    FULL_MARKS = "full marks for all"
    VOID = "void"
    UNMARKED = "not yet marked"


class Status(StrEnum):
    FINAL = "final"
    ABSENT = "absent"
    INCOMPLETE = "incomplete"
    UNMARKED = "not yet marked"


@dataclass(frozen=True, slots=True)
class PartResult:
    outcome: Outcome
    points: Fraction | None
    out_of: Fraction
    typed: str = ""
    """The student's reply, if a marker typed it."""
    mistake: str | None = None


@dataclass(frozen=True, slots=True)
class QuestionResult:
    parts: tuple[PartResult, ...]
    so_far: Fraction
    out_of: Fraction
    is_marked: bool

    @property
    def points(self) -> Fraction | None:
        return self.so_far if self.is_marked else None


@dataclass(frozen=True)
class Result:
    id: str
    name: str
    status: Status
    paper: PaperRecord | None
    questions: tuple[QuestionResult, ...]
    """In the paper's own order. Empty for a student who is absent or has no paper."""
    faults: tuple[CellFault, ...]

    @cached_property
    def so_far(self) -> Fraction:
        return sum((question.so_far for question in self.questions), Fraction(0))

    @cached_property
    def out_of(self) -> Fraction:
        return sum((question.out_of for question in self.questions), Fraction(0))

    @property
    def total(self) -> Fraction | None:
        """None until it is final."""
        return self.so_far if self.status is Status.FINAL else None

    @property
    def percent(self) -> Fraction | None:
        return None if self.total is None or not self.out_of else 100 * self.total / self.out_of


def to_hundredths(points: Fraction) -> float:
    """Halves go up."""
    return (200 * points.numerator + points.denominator) // (2 * points.denominator) / 100


def figure(points: Fraction | None) -> str:
    return "" if points is None else f"{to_hundredths(points):.10g}"
