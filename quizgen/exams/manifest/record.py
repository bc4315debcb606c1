"""Papers into records, and records back into what a student holds."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from quizgen.content.plain import plain_line
from quizgen.core.exact import as_json_number
from quizgen.exams.manifest.model import PaperRecord, QuestionRecord, Questions, VariantRecord
from quizgen.exams.manifest.packed import encode
from quizgen.exams.papers.deal import PrintedQuestion
from quizgen.exams.papers.paper import DealtQuestion, Paper
from quizgen.exams.papers.plan import Slot
from quizgen.exams.papers.printed import PrintedParts
from quizgen.parts.posed import Option
from quizgen.parts.record import part_record


def question_fields(item: DealtQuestion) -> dict[str, Any]:
    """What a `QuestionRecord` of this question holds."""
    return {
        "slot": item.slot.name,
        "problem": item.posed.problem.id,
        "title": item.posed.problem.title,
        "tier": int(item.slot.points_tier or item.posed.problem.tier),
        "points": as_json_number(item.slot.points),
        "parameters": item.posed.parameters,
        "set": item.slot.settings,
        "parts": [part_record(part, as_json_number(points)) for _, points, part in item.parts()],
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


def held_by(question: QuestionRecord) -> PrintedQuestion:
    orders, parts = printed_orders(question), question.parts
    texts = {part.name: {o.name: o.text for o in part.options} for part in parts if part.options}
    if isinstance(question, VariantRecord):
        texts |= question.offered
        # An expression's options change only with its answer, and older exports list none.
        numbers = question.offered.keys() - {p.name for p in parts if p.is_free}
        orders |= {(name, "options"): list(texts[name]) for name in numbers}
    prompts = {part.name: part.prompt for part in parts}
    kinds = {part.name: part.kind for part in parts}
    return PrintedQuestion(
        question.problem, question.parameters, question.set, orders, prompts, texts, kinds
    )


def held_to(slots: Iterable[Slot], questions: Iterable[QuestionRecord]) -> list[Slot]:
    """The slots, each knowing the parts and points on which all these earlier questions agree."""
    forms: dict[str, dict[str, dict[object, QuestionRecord]]] = {}
    for one in questions:
        form = tuple((part.name, part.points) for part in one.parts)
        forms.setdefault(one.slot, {}).setdefault(one.problem, {})[form] = one
    return [
        slot.held_to(
            {
                problem: _printed(first)
                for problem, found in forms.get(slot.name, {}).items()
                for first, *others in [found.values()]
                if not others and first.set == slot.settings
            }
        )
        for slot in slots
    ]


def _printed(question: QuestionRecord) -> PrintedParts:
    names = tuple(part.name for part in question.parts)
    points = tuple(Fraction(part.points).limit_denominator() for part in question.parts)
    return PrintedParts(question.tier, names, points, tuple(question.left_out))


def held_in(record: PaperRecord) -> dict[str, PrintedQuestion]:
    return {question.slot: held_by(question) for question in record.questions}


def printed_orders(question: QuestionRecord) -> dict[tuple[str, str], list[str]]:
    return {
        (part.name, which): [option.name for option in options]
        for part in question.parts
        for which, options in (("options", part.options), ("items", part.items))
        if options
    }


def answers_of(question: QuestionRecord) -> list[tuple[Any, Any]]:
    return [(part.answer, part.acceptance) for part in question.parts]
