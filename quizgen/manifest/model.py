"""The manifest's format. Whatever a release has written must open in every later one."""

import json
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from quizgen.errors import QuizgenError

FORMAT = 1
NAME = "manifest.json"

# A build removes the files that the last one listed, so a listing must not reach elsewhere.
OwnFile = Annotated[str, Field(pattern=r"^(papers|keys|print)/[\w-]+\.(pdf|tex|png|jpg)$")]


class OptionRecord(BaseModel):
    name: str
    label: str
    text: str


class PartRecord(BaseModel):
    name: str
    kind: str
    points: int | float
    answer: Any
    accept: Any = None
    items: list[OptionRecord] | None = None
    options: list[OptionRecord] | None = None


class QuestionRecord(BaseModel):
    slot: str
    problem: str
    points: int | float
    parameters: dict[str, Any]
    set: dict[str, Any]
    parts: list[PartRecord]


class PaperRecord(BaseModel):
    student: str
    code: str
    questions: list[QuestionRecord]


class Manifest(BaseModel):
    format_version: int
    title: str
    seed: int
    papers: list[PaperRecord]
    retired: list[PaperRecord]
    """Papers of earlier builds that this one left out. They return unchanged."""
    files: list[OwnFile]

    def to_json(self) -> str:
        return self.model_dump_json(indent=1, exclude_none=True) + "\n"


def read_manifest(folder: Path) -> Manifest | None:
    """The manifest of the last build into this folder, if there was one."""
    path = folder / NAME
    if not path.exists():
        return None
    try:
        data = json.loads(path.read_bytes())
        if data["format_version"] > FORMAT:
            raise QuizgenError(f"{path} was written by a newer quizgen. Upgrade to open it.")
        return Manifest.model_validate(data)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise QuizgenError(
            f"{path} is damaged, or is not quizgen's ({_fault(error)}). "
            "Restore it from a backup, or build into another folder."
        ) from None


def _fault(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    return str(error) if isinstance(error, ValueError) else "it has no format_version"
