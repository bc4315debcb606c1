"""What differs between two records of one paper."""

from itertools import zip_longest
from typing import Any
from unicodedata import normalize

from quizgen.exams.manifest.model import PaperRecord, QuestionRecord
from quizgen.exams.manifest.record import printed_orders


def changed_question(before: PaperRecord, after: PaperRecord) -> str | None:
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
            return f"question {number} ({new.problem}) would share its points differently"
    return None


def _points_of(question: QuestionRecord) -> list[int | float]:
    return [part.points for part in question.parts]


def _if_reworded(old: QuestionRecord, new: QuestionRecord) -> str:
    family, _, name = old.problem.partition("/")
    may_be_one = new.problem.startswith(f"{family}/") and not (old.parameters or new.parameters)
    return f" (if a Markdown heading was reworded, put `Id: {name}` under it)" * may_be_one


def reworded_options(before: PaperRecord, after: PaperRecord) -> set[tuple[str, str, str]]:
    """In fixed questions, each problem with an option's old words and its new ones."""
    return {
        (new.problem, was.text, now.text)
        for old, new in zip(before.questions, after.questions, strict=True)
        if not new.parameters
        for old_part, new_part in zip(old.parts, new.parts, strict=True)
        for was, now in zip(old_part.options or (), new_part.options or (), strict=True)
        if normalize("NFC", was.text) != normalize("NFC", now.text)
    }


def changed_answers(before: PaperRecord, after: PaperRecord) -> list[tuple[int, bool]]:
    """Each question that is marked otherwise: its number, and whether only its ranges differ."""
    return [
        (number, _keyed(old) == _keyed(new))
        for number, (old, new) in enumerate(zip(before.questions, after.questions, strict=True), 1)
        if answers_of(old) != answers_of(new)
    ]


def _keyed(question: QuestionRecord) -> list[tuple[Any, str]]:
    return [(part.answer, part.printed) for part in question.parts]


def answers_of(question: QuestionRecord) -> list[tuple[Any, Any]]:
    return [(part.answer, part.accept) for part in question.parts]
