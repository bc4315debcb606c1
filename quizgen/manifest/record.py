"""Papers into records, and records back into what a student holds."""

from typing import Any

from msgspec import convert

from quizgen.exact import as_json_number
from quizgen.manifest.model import PaperRecord, PartRecord, QuestionRecord, Questions, VariantRecord
from quizgen.manifest.packed import encode
from quizgen.papers.deal import Held
from quizgen.papers.paper import Item, Paper
from quizgen.posing.data import part_data


def question_fields(item: Item) -> dict[str, Any]:
    """What a `QuestionRecord` of this question holds."""
    return {
        "slot": item.slot.name,
        "problem": item.posed.problem.id,
        "title": item.posed.problem.title,
        "tier": int(item.posed.problem.tier),
        "points": as_json_number(item.slot.points),
        "parameters": item.posed.parameters,
        "set": item.slot.settings,
        "parts": [
            convert(part_data(part) | {"points": as_json_number(points)}, PartRecord)
            for _, points, part in item.parts()
        ],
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


def variant_line(item: Item, code: str, layout: int) -> bytes:
    """An exported variant's record, as `Variants` holds it."""
    choices = item.slot.choices
    return encode(VariantRecord(code=code, layout=layout, choices=choices, **question_fields(item)))


def held_by(question: QuestionRecord) -> Held:
    return Held(question.problem, question.parameters, question.set, printed_orders(question))


def held_in(record: PaperRecord) -> dict[str, Held]:
    return {question.slot: held_by(question) for question in record.questions}


def printed_orders(question: QuestionRecord) -> dict[tuple[str, str], list[str]]:
    return {
        (part.name, which): [option.name for option in options]
        for part in question.parts
        for which, options in (("options", part.options), ("items", part.items))
        if options
    }
