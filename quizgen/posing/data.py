"""A finished question as JSON data."""

from dataclasses import dataclass
from typing import Any

from quizgen.content.plain import plain_line, plain_text
from quizgen.content.tree import Blocks, Figure, Grid
from quizgen.posing.posed import Option, Posed, PosedPart


def options_data(options: tuple[Option, ...]) -> list[dict[str, str]]:
    return [{"name": o.name, "label": o.label, "text": plain_line(o.text)} for o in options]


def key_data(part: PosedPart) -> dict[str, Any]:
    """What is needed to mark the part."""
    data = {"name": part.name, "kind": part.kind, "answer": part.key.answer}
    optional = {
        "accept": part.key.accept,
        "items": options_data(part.ask.items),
        "options": options_data(part.ask.options),
    }
    return data | {name: value for name, value in optional.items() if value}


def _part_data(part: PosedPart) -> dict[str, Any]:
    field = part.ask.field
    form: Blocks = (field,) if isinstance(field, Grid | Figure) else ()
    return key_data(part) | {
        "prompt": plain_text(part.ask.prompt + form),
        "instruction": part.ask.instruction,
        "weight": part.weight,
        "rubric": [{"text": plain_line(c.text), "weight": c.weight} for c in part.key.rubric],
        "mistakes": [
            {"name": w.name, "answer": w.answer, "explanation": plain_line(w.explanation)}
            for w in part.key.wrong
        ],
    }


def question_data(posed: Posed) -> dict[str, Any]:
    steps = [*posed.solution, *(step for p in posed.parts for step in _worked(p)), posed.lesson]
    return {
        "id": posed.problem.id,
        "parameters": posed.parameters,
        "text": plain_text(posed.text),
        "parts": [_part_data(part) for part in posed.parts],
        "solution": "\n\n".join(plain_text(step) for step in steps if step),
        "notes": list(posed.notes),
    }


def _worked(part: PosedPart) -> tuple[Blocks, ...]:
    return (*part.solution, part.key.full) if part.key.rubric else part.solution


@dataclass(frozen=True)
class Shown:
    question: Posed
    seed: int | None

    def as_json(self) -> dict[str, Any]:
        return question_data(self.question) | {"seed": self.seed}
