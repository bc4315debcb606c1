"""Making the records of papers and variants."""

from collections.abc import Iterable, Mapping
from typing import Any

from quizgen.content.plain import plain_line, plain_text
from quizgen.core.exact import as_json_number
from quizgen.exams.manifest.model import PaperRecord, QuestionRecord, Questions, VariantRecord
from quizgen.exams.manifest.packed import encode
from quizgen.exams.papers.paper import DealtQuestion, Paper
from quizgen.parts.posed import Option
from quizgen.parts.record import part_record
from quizgen.parts.targets import percent_word


def question_fields(item: DealtQuestion) -> dict[str, Any]:
    """What a `QuestionRecord` of this question contains."""
    word = percent_word(plain_text(item.posed.text))
    return {
        "slot": item.slot.name,
        "problem": item.posed.problem.id,
        "title": item.posed.problem.title,
        "tier": int(item.slot.points_tier or item.posed.problem.tier),
        "points": as_json_number(item.slot.points),
        "parameters": item.posed.parameters,
        "set": item.slot.settings,
        "parts": [
            part_record(part, as_json_number(points), word) for _, points, part in item.parts()
        ],
        "left_out": list(item.left_out),
    }


def record_of(paper: Paper) -> PaperRecord:
    questions = Questions.of(QuestionRecord(**question_fields(item)) for item in paper.items)
    return PaperRecord(
        student=paper.student,
        kind=paper.seat.kind,
        large_print=paper.seat.large_print,
        code=paper.code,
        questions=questions,
    )


def variant_line(
    item: DealtQuestion, code: str, layout: int, offered: Mapping[str, Iterable[Option]]
) -> bytes:
    """An exported variant's record, as `Variants` holds it."""
    texts = {name: {o.name: plain_line(o.text) for o in one} for name, one in offered.items()}
    fields, choices = question_fields(item), item.slot.choices
    return encode(VariantRecord(code=code, layout=layout, choices=choices, offered=texts, **fields))
