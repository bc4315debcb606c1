"""A finished question as JSON data."""

from dataclasses import dataclass, field
from typing import Any

from quizgen.content.plain import plain_line, plain_text
from quizgen.content.readable import readable_line
from quizgen.content.tree import Blocks
from quizgen.parts.posed import Blank, Key, Option, PosedPart
from quizgen.parts.solving.interval import around
from quizgen.problems.authoring.displayed import Displayed
from quizgen.problems.posing.posed import Posed


def options_data(options: tuple[Option, ...]) -> list[dict[str, str]]:
    return [{"name": o.name, "label": o.label, "text": plain_line(o.text)} for o in options]


def part_data(part: PosedPart) -> dict[str, Any]:
    """All that is needed to mark the part, and to say what went wrong."""
    ask, key = part.ask, part.key
    optional: dict[str, object] = {"accept": key.accept}
    if type(ask.field) is Blank:
        optional |= {"unit": readable_line(ask.field.unit), "label": readable_line(ask.field.label)}
    elif ask.options:
        optional |= {"items": options_data(ask.items), "options": options_data(ask.options)}
    return {
        "name": part.name,
        "kind": part.kind,
        "prompt": plain_text(ask.prompt + ask.form),
        "instruction": str(ask.instruction),
        "answer": key.answer,
        "printed": plain_line(key.brief),
        **{name: value for name, value in optional.items() if value},
        "weight": part.weight,
        "follows": list(part.follows),
        "rubric": [{"text": plain_line(c.text), "weight": c.weight} for c in key.rubric],
        "mistakes": [_mistake_data(key, index) for index in range(len(key.wrong))],
    }


def _mistake_data(key: Key, index: int) -> dict[str, Any]:
    wrong = key.wrong[index]
    data = {
        "name": wrong.name,
        "answer": wrong.answer,
        "explanation": plain_line(wrong.explanation),
    }
    ranges = [around(cell.wrong[index], cell.is_rounded).as_json() for cell in key.cells]
    return data | {"ranges": ranges} if ranges else data


def question_data(posed: Posed) -> dict[str, Any]:
    steps = [*posed.solution, *(step for p in posed.parts for step in _worked(p)), posed.lesson]
    return {
        "id": posed.problem.id,
        "parameters": posed.parameters,
        "text": plain_text(posed.text),
        "parts": [part_data(part) for part in posed.parts],
        "solution": "\n\n".join(plain_text(step) for step in steps if step),
        "notes": list(posed.notes),
    }


def _worked(part: PosedPart) -> tuple[Blocks, ...]:
    return (*part.solution, part.key.full) if part.key.rubric else part.solution


@dataclass(frozen=True)
class Shown(Displayed):
    question: Posed = field(repr=False)
    seed: int | None

    def as_json(self) -> dict[str, Any]:
        return question_data(self.question) | {"seed": self.seed}
