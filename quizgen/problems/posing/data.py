"""A finished question as JSON data."""

from dataclasses import dataclass, field
from typing import Any

from msgspec import to_builtins

from quizgen.content.plain import plain_line, plain_text
from quizgen.content.tree import Blocks
from quizgen.parts.posed import PosedPart
from quizgen.problems.authoring.displayed import Displayed
from quizgen.problems.posing.posed import Posed

_OF_THE_KEY = ("accept", "unit", "label", "items", "options")


def part_data(part: PosedPart) -> dict[str, Any]:
    """All that is needed to mark the part, and to say what went wrong."""
    ask, key = part.ask, to_builtins(part.answer_key, enc_hook=str)
    return {
        "name": part.name,
        "kind": key["kind"],
        "prompt": plain_text(ask.prompt + ask.form),
        "instruction": str(ask.instruction),
        "answer": key["answer"],
        "printed": plain_line(part.key.brief),
        **{name: key[name] for name in _OF_THE_KEY if name in key},
        "weight": part.weight,
        "follows": list(part.follows),
        "rubric": [{"text": plain_line(c.text), "weight": c.weight} for c in part.key.rubric],
        "mistakes": key["mistakes"],
    }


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
