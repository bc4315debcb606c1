"""One student's paper, and the view of it that holds no answers."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from quizgen.content.tree import Blocks
from quizgen.exam.model import Section
from quizgen.papers.plan import Slot
from quizgen.papers.points import share
from quizgen.posing.posed import Ask, Posed, PosedPart, part_labels
from quizgen.seeds import derive

# No 0, 1, I, L or O to misread. Its length is prime, so the check catches swaps too.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE_LENGTH = 5


@dataclass(frozen=True, slots=True)
class Item:
    """A question in its slot."""

    slot: Slot
    posed: Posed

    def parts(self) -> Iterator[tuple[str, Fraction, PosedPart]]:
        """Each part with its label, such as "(b)", and its points."""
        parts = self.posed.parts
        shares = share(self.slot.points, tuple(part.weight for part in parts))
        return zip(part_labels(parts), shares, parts, strict=True)


@dataclass(frozen=True, slots=True)
class Paper:
    student: str
    code: str
    items: tuple[Item, ...]


@dataclass(frozen=True, slots=True)
class StudentQuestion:
    section: Section | None
    points: Fraction
    text: Blocks
    parts: tuple[tuple[str, Fraction, Ask], ...]


@dataclass(frozen=True, slots=True)
class StudentPaper:
    student: str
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
    return StudentPaper(paper.student, paper.code, tuple(questions))


def _heading(section: Section | None) -> Section | None:
    return section and section.model_copy(update={"question": []})


def paper_code(*names: object) -> str:
    """A short code for these names, ending in a check character."""
    base = len(_ALPHABET)
    digits = [derive(*names) // base**place % base for place in range(_CODE_LENGTH)]
    digits.append(sum(weight * digit for weight, digit in enumerate(digits, 1)) % base)
    text = "".join(_ALPHABET[digit] for digit in digits)
    return f"{text[:3]}-{text[3:]}"
