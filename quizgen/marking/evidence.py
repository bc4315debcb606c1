"""What one answer says about whether it is being marked against the right key."""

import math
import re
from typing import NamedTuple

from quizgen.exams.manifest.model import QuestionRecord
from quizgen.marking.columns import PartColumn
from quizgen.marking.entries import Reply
from quizgen.marking.sheets import SheetCell
from quizgen.parts.record import PartRecord

_POINTS = re.compile(r"[0-9]{1,4}(?:[.,]0*)?|[0-9]{0,4}[.,][27]?50*")


class Evidence(NamedTuple):
    cell: SheetCell
    column: PartColumn
    fits: bool
    """Whether it is mostly right, or is a calculation's expected mistake."""
    luck: float
    """Roughly, the chance that the answer to another paper would fit."""
    is_ticked: bool
    points: float | None
    """What it would award, if it could be the question's points."""
    number: float | None
    is_for_a_proportion: bool
    """Whether the cell is a whole question's, and its key is a number between 0 and 1."""

    @property
    def bits(self) -> float:
        return -math.log2(self.luck)


def evidence(
    column: PartColumn, question: QuestionRecord, part: PartRecord, reply: Reply
) -> Evidence:
    is_ticked, text = part.is_ticked, reply.cell.text
    points = float(text.replace(",", ".")) if _POINTS.fullmatch(text) else math.inf
    return Evidence(
        reply.cell,
        column,
        2 * reply.mark.credit > 1 or bool(reply.mark.mistake and not is_ticked),
        part.luck,
        is_ticked,
        points if points <= question.points else None,
        float(part.figures_in(reply.readings[0])[0]) if part.one_number else None,
        bool(not column.letter and part.one_number and 0 < part.right_figures[0] < 1),
    )
