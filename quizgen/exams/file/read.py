"""Reading an exam file, and naming the place of any mistake in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from quizgen.core import limits
from quizgen.core.errors import QuizgenError, suggestion
from quizgen.core.files.inputs import read_text
from quizgen.exams.file.model import Entry, Exam, Section
from quizgen.exams.file.toml_errors import read_toml

Location: TypeAlias = tuple[str | int, ...]

_HEADER = re.compile(r"\s*\[\[\s*([\w.]+)\s*\]\]")
_LAYOUT_ENDINGS = (".tex", ".typ", ".html", ".css", ".js", ".xml", ".gift", ".json")
_TABLES: dict[object, type[Exam | Section | Entry]] = {"question": Entry, "section": Section}
_IN_PLAIN_WORDS = {
    "decimal": "be a number",
    "int": "be a whole number",
    "bool": "be true or false",
    "string": "be text in quotation marks",
    "dict": "be written as {name = value}",
}


@dataclass(frozen=True)
class ExamFile:
    path: Path
    source: str
    exam: Exam

    def entries(self) -> Iterator[tuple[Location, Section | None, Entry]]:
        """Every question, with its place in the file."""
        for index, entry in enumerate(self.exam.question):
            yield ("question", index), None, entry
        for number, section in enumerate(self.exam.section):
            for index, entry in enumerate(section.question):
                yield ("section", number, "question", index), section, entry

    def banks(self) -> list[Path]:
        return [self._beside("banks", name) for name in self.exam.banks]

    def templates(self) -> Path | None:
        if self.exam.templates is None:
            return None
        folder = self._beside("templates", self.exam.templates)
        if not folder.is_dir():
            raise self.error(("templates",), f"{folder} is not a folder.")
        for path in folder.iterdir():
            # Jinja would read one of any size, and name no file if it were not UTF-8.
            if path.suffix in _LAYOUT_ENDINGS and not path.name.startswith("."):
                read_text(path, limits.LAYOUT_BYTES)
        return folder

    def logo(self) -> Path | None:
        return None if self.exam.logo is None else self._beside("logo", self.exam.logo)

    def _beside(self, key: str, name: str) -> Path:
        if not name or min(name) < " ":
            raise self.error(
                (key,), f"{name!r} is not a path. If it has backslashes, put it in single quotes."
            )
        try:
            # An exam written on Windows must build elsewhere too.
            path = (self.path.parent / Path(name.replace("\\", "/")).expanduser()).resolve()
            path.stat()
        except FileNotFoundError:
            raise self.error((key,), f"{path} does not exist.") from None
        except (OSError, RuntimeError) as error:
            raise self.error((key,), f"cannot open {name:.80}: {error.args[-1]}") from None
        return path

    def error(self, location: Location, cause: object) -> QuizgenError:
        return QuizgenError(f"{_place(self.path, self.source, location)}: {cause}")


def read_exam(path: Path) -> ExamFile:
    source = read_text(path, limits.EXAM_BYTES)
    data = read_toml(path, source)
    if not data:
        raise QuizgenError(f"{path} is empty. An exam needs a title and a [[question]].")
    try:
        file = ExamFile(path, source, Exam.model_validate(data))
    except ValidationError as error:
        # A misspelled key also makes the right one missing, so it is the one to report.
        found = min(error.errors(), key=lambda one: one["type"] != "extra_forbidden")
        raise QuizgenError(f"{_place(path, source, found['loc'])}: {_cause(found)}") from None
    _refuse_stray_question(file)
    return file


def _refuse_stray_question(file: ExamFile) -> None:
    """TOML would move a [[question]] that follows a section to the front of the exam."""
    if file.exam.question and file.exam.section:
        last: Location = ("question", len(file.exam.question) - 1)
        if _line_of(file.source, last) > _line_of(file.source, ("section", 0)):
            raise file.error(last, "below a [[section]], write [[section.question]].")


def _cause(found: ErrorDetails) -> str:
    keys = [step for step in found["loc"] if isinstance(step, str)]
    key = keys[-1] if keys else ""
    if found["type"] == "extra_forbidden":
        known = _TABLES.get(keys[-2] if keys[1:] else None, Exam).model_fields
        if key in Exam.model_fields:
            return f"'{key}' belongs at the top of the file, above the first question."
        return f"unknown key '{key}'." + (suggestion(key, known) or f" Use: {', '.join(known)}.")
    if found["type"] in ("missing", "too_short"):
        return f"'{key}' is missing."
    if key in _TABLES and found["type"] in ("list_type", "model_type"):
        return f"start each {key} with a line [[{key}]], in double brackets."
    if found["type"] == "value_error":
        message = found["msg"].removeprefix("Value error, ")
        return message if key in ("", *_TABLES) else f"{key}: {message}"
    is_type = found["type"].endswith(("_type", "_parsing", "_from_float"))
    should = re.sub(r"^.*? should ", "", found["msg"].split(", unable")[0])
    should = _IN_PLAIN_WORDS.get(found["type"].partition("_")[0], should) if is_type else should
    return f"'{key}' should {should}, not {str(found['input'])[:40]!r}."


def _place(path: Path, source: str, location: Location) -> str:
    line = _line_of(source, location)
    steps = zip(location[::2], location[1::2], strict=False)
    tables = [
        f"{name} {int(index) + 1}"
        for name, index in steps
        if name in _TABLES and str(index).isdigit()
    ]
    place = f"{path}:{line}" if line else str(path)
    return f"{place} ({', '.join(tables)})" if tables else place


def _line_of(source: str, location: Location) -> int:
    """The line of the key at this location, or else of its table, or else 0."""
    here: Location = ()
    counts: dict[Location, int] = {}
    best = 0
    for number, line in enumerate(source.split("\n"), 1):
        if header := _HEADER.match(line):
            inner = header[1].rpartition(".")
            table = (*here[:2], inner[2]) if inner[0] else (inner[2],)
            counts[table] = counts.get(table, -1) + 1
            here = (*table, counts[table])
            best = number if location[: len(here)] == here else best
        elif (*here, line.partition("=")[0].strip().strip("\"'")) == location[: len(here) + 1]:
            return number
    return best
