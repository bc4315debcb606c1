"""All that is known of format 1, which quizgen 0.1 wrote. Reading turns it into the present format.

It stored no text of questions, so a migrated manifest has no `texts`. Until late in its life it
did not record the exam file or the build's options either.
"""

from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Raw, json

from quizgen.core.errors import QuizgenError

if TYPE_CHECKING:
    from quizgen.exams.file.read import ExamFile


def upgraded_fields(fields: dict[str, Raw], folder: Path) -> dict[str, Raw]:
    """A manifest's top level. Its questions go through `upgraded_question`, one at a time."""
    new: dict[str, object]
    if "papers" not in fields:
        new = {"added_banks": fields.get("banks", [])}
    elif "origin" in fields:
        options = json.decode(fields.get("options", b"{}"), type=dict[str, Any])
        new = {"added_banks": options.get("banks", [])}
    else:
        files = json.decode(fields.get("files", b"[]"), type=list[str])
        # Anonymous papers were printed with student ids then, and those papers must stay.
        new = {"options": _options_shown_by(files, folder), "list_options": {"keeps_ids": True}}
    return fields | {name: Raw(json.encode(value)) for name, value in new.items()}


def is_on_one_line(name: str, fields: dict[str, Raw]) -> bool:
    """Whether the digest covers this list without the line ends that all others have."""
    return name == "banks" and "variants" in fields


def upgraded_question(question: Any) -> Any:
    return question


def _options_shown_by(files: list[str], folder: Path) -> dict[str, object]:
    papers = [name for name in files if name.startswith("papers/")]
    if any(name.endswith(".tex") for name in papers):
        return {"to": "tex"}
    from pypdfium2 import PdfDocument, PdfiumError

    with (
        suppress(IndexError, OSError, PdfiumError),
        closing(PdfDocument(folder / papers[0])) as pdf,
    ):
        return {"tagged": pdf.is_tagged()}
    return {}


def other_exam_by_title(title: str, file: "ExamFile", folder: Path) -> str:
    """What a manifest that names no exam file was made from, in words, unless that is `file`."""
    if title != file.exam.title:
        return f"“{title}”, which is not the title of {file.path}"
    is_beside = folder.resolve().is_relative_to(file.path.resolve().parent)
    other = None if is_beside else _with_same_name(file)
    return f"“{title}”, which may be {other} and not {file.path}" if other else ""


def _with_same_name(file: "ExamFile") -> Path | None:
    """An exam with the same file name and title in a folder next to this one's."""
    from quizgen.exams.file.read import read_exam

    own = file.path.resolve()
    for path in sorted(own.parent.parent.glob("*/")):
        with suppress(QuizgenError, OSError):
            other = path / own.name
            if not other.samefile(own) and read_exam(other).exam.title == file.exam.title:
                return other
    return None
