"""The manifest's format. Whatever a release has written must open in every later one."""

import json
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, ValidationError

from quizgen.errors import QuizgenError

FORMAT = 1
NAME = "manifest.json"

# A build removes the files that the last one listed, so a listing must not reach elsewhere.
OwnFile = Annotated[str, Field(pattern=r"^(papers|keys|print)/[\w-][\w.@-]*\.(pdf|tex|png|jpg)$")]


class OptionRecord(BaseModel):
    name: str
    label: str
    text: str


class MistakeRecord(BaseModel):
    name: str
    answer: Any
    explanation: str
    ranges: list[list[int | float]] | None = None
    """For each number asked, in reading order, the replies that count as this mistake."""


class PartRecord(BaseModel):
    name: str
    kind: str
    points: int | float
    prompt: str
    answer: Any
    printed: str
    """The answer as the key's first page gives it."""
    accept: Any = None
    unit: str | None = None
    follows: list[str]
    mistakes: list[MistakeRecord]
    items: list[OptionRecord] | None = None
    options: list[OptionRecord] | None = None


class QuestionRecord(BaseModel):
    slot: str
    problem: str
    title: str
    tier: int
    points: int | float
    parameters: dict[str, Any]
    set: dict[str, Any]
    parts: list[PartRecord]


class PaperRecord(BaseModel):
    student: str
    """A student's id, or the number or letter of a paper that has no name on it."""
    kind: Literal["student", "copy", "version", "spare"] = "copy"
    large_print: bool = False
    code: str
    questions: list[QuestionRecord]
    """In this paper's own order."""


class StudentRecord(BaseModel):
    id: str
    name: str
    place: str = ""
    paper: str | None = None
    """The `student` of their paper, unless they are to sit one of several versions."""


class _Versioned(BaseModel):
    format_version: int
    title: str
    seed: int

    def to_json(self, indent: int | None = 1) -> str:
        return self.model_dump_json(indent=indent, exclude_none=True) + "\n"

    @classmethod
    def read(cls, path: Path) -> Self | None:
        """The manifest at this path, if there is one."""
        if not path.exists():
            return None
        try:
            data = json.loads(path.read_bytes())
            if data["format_version"] > FORMAT:
                raise QuizgenError(f"{path} was written by a newer quizgen. Upgrade to open it.")
            return cls.model_validate(data)
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise QuizgenError(
                f"{path} is damaged, or is not quizgen's ({_fault(error)}). "
                "Restore it from a backup, or write somewhere else."
            ) from None


class Manifest(_Versioned):
    """A build's."""

    banks: list[str]
    """Those beside the bundled one, as absolute paths."""
    avoid: dict[str, str] = {}
    """For a resit: the folder of each earlier build, by an identity that survives a move."""
    order_by: str | None = None
    workbook: str | None = None
    """The digest of the responses workbook as it was written, before anyone typed in it."""
    students: list[StudentRecord]
    """The class list. Without one, a student for each numbered paper."""
    papers: Annotated[list[PaperRecord], Field(min_length=1)]
    retired: list[PaperRecord]
    """Papers of earlier builds that this one left out. They return unchanged."""
    files: list[OwnFile]


class VariantRecord(QuestionRecord):
    code: str
    choices: Literal["none", "numbers", "all"]
    layout: int
    """The seed of its option order and fillers."""


class ExportManifest(_Versioned):
    to: str
    auto_marked: bool
    exclude: list[str]
    files: list[Annotated[str, Field(pattern=r"^[^/\\]+$")]]
    variants: list[VariantRecord]


def spare_name(path: Path) -> Path:
    """Where to keep a manifest that is about to be replaced."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def _fault(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    return str(error) if isinstance(error, ValueError) else "it has no format_version"
