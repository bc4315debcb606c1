"""The columns of a responses sheet, which go by each paper's own printed numbers."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from quizgen.core.letters import index_of, part_letter
from quizgen.exams.class_lists.headings import key
from quizgen.exams.manifest.model import PaperRecord

ID, NAME, CODE, ABSENT = "ID", "Name", "Code", "Absent"

_OTHER_HEADINGS = {
    ID: ("id", "studentid", "studentno", "candidate", "candidateno", "candidateid"),
    NAME: ("name", "studentname", "fullname"),
    CODE: ("code", "papercode"),
    ABSENT: ("absent",),
}
_HEADING = re.compile(
    r"(?:question|q)? ?0*([1-9][0-9]{0,2})[ .]?(?:\(?([a-z]{1,2})\)?)??"
    r"( ?\(?(?:points|pts|marks?|total)\)?)?"
)


class PartColumn(NamedTuple):
    number: int
    letter: str = ""
    """Empty for a whole question, or for its only part."""
    is_points: bool = False

    def __str__(self) -> str:
        return f"Q{self.number}{self.letter}{' points' * self.is_points}"


def columns_for(papers: Iterable[PaperRecord]) -> list[PartColumn]:
    """Enough for any of the papers: each question's parts, and then its points."""
    most: dict[int, int] = {}
    for paper in papers:
        for number, question in enumerate(paper.questions, 1):
            most[number] = max(most.get(number, 0), len(question.parts))
    columns = []
    for number, count in most.items():
        columns += [PartColumn(number, part_letter(i) if count > 1 else "") for i in range(count)]
        columns.append(PartColumn(number, is_points=True))
    return columns


def part_index(column: PartColumn) -> int:
    return index_of(column.letter or "a")


def read_heading(text: str) -> PartColumn | str | None:
    """A question's column, or one of the four that say whose row it is, or neither."""
    words = " ".join(text.lower().replace("_", " ").split()).rstrip(":?")
    if found := _HEADING.fullmatch(words):
        return PartColumn(int(found[1]), found[2] or "", bool(found[3]))
    return next((name for name, others in _OTHER_HEADINGS.items() if key(words) in others), None)
