"""Reading an exam file, and naming the place of any slip in it."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import TypeAlias

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from quizgen import limits
from quizgen.errors import QuizgenError, suggestion
from quizgen.exam.model import Entry, Exam, Section

Location: TypeAlias = tuple[str | int, ...]

_HEADER = re.compile(r"\s*\[\[\s*([\w.]+)\s*\]\]")
_TABLES: dict[object, type[Exam | Section | Entry]] = {"question": Entry, "section": Section}


@dataclass(frozen=True)
class ExamFile:
    path: Path
    source: str
    exam: Exam

    def entries(self) -> Iterator[tuple[Location, Section | None, Entry]]:
        """Every question, with where it stands."""
        for index, entry in enumerate(self.exam.question):
            yield ("question", index), None, entry
        for number, section in enumerate(self.exam.section):
            for index, entry in enumerate(section.question):
                yield ("section", number, "question", index), section, entry

    def banks(self) -> list[Path]:
        return [self._beside("banks", name) for name in self.exam.banks]

    def templates(self) -> Path | None:
        name = self.exam.templates
        return None if name is None else self._beside("templates", name)

    def logo(self) -> Path | None:
        return None if self.exam.logo is None else self._beside("logo", self.exam.logo)

    def _beside(self, key: str, name: str) -> Path:
        path = (self.path.parent / Path(name).expanduser()).resolve()
        if not path.exists():
            raise self.error((key,), f"{path} does not exist.")
        return path

    def error(self, location: Location, cause: object) -> QuizgenError:
        return QuizgenError(f"{_place(self.path, self.source, location)}: {cause}")


def read_exam(path: Path) -> ExamFile:
    try:
        if path.stat().st_size > limits.EXAM_BYTES:
            raise QuizgenError(f"{path} is over {limits.EXAM_BYTES:,} bytes: too big for an exam.")
        source = path.read_text(encoding="utf-8-sig")
        file = ExamFile(
            path, source, Exam.model_validate(tomllib.loads(source, parse_float=Decimal))
        )
    except OSError as error:
        raise QuizgenError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise QuizgenError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except ValidationError as error:
        # A misspelt key also makes the right one missing, so it is the one to report.
        fault = min(error.errors(), key=lambda one: one["type"] != "extra_forbidden")
        raise QuizgenError(f"{_place(path, source, fault['loc'])}: {_cause(fault)}") from None
    except (ValueError, RecursionError) as error:
        raise QuizgenError(_syntax_message(path, source, error)) from None
    _refuse_stray_question(file)
    return file


def _refuse_stray_question(file: ExamFile) -> None:
    """TOML would move a [[question]] that follows a section to the front of the exam."""
    if file.exam.question and file.exam.section:
        last: Location = ("question", len(file.exam.question) - 1)
        if _line_of(file.source, last) > _line_of(file.source, ("section", 0)):
            raise file.error(last, "below a [[section]], write [[section.question]].")


def _syntax_message(path: Path, source: str, error: Exception) -> str:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error), re.DOTALL)
    if not found:
        return f"{path} is not valid TOML: {error}. Look for a quote or a bracket left open."
    line = source.split("\n")[int(found[2]) - 1].strip()
    hint = ""
    if re.search("[“”‘’]", line):
        hint = ' Use straight quotation marks (") around text.'
    elif "\xa0" in line:
        hint = " It holds a no-break space: type it again with ordinary spaces."
    elif "\\" in line:
        hint = " Text with backslashes goes in single quotes: '…' or '''…'''."
    elif re.fullmatch(r"\w+\s*=\s*[^\W\d].*", line):
        hint = " Text goes in quotation marks, and true and false are in lower case."
    return f"{path}:{found[2]}: cannot read `{line[:80]}`: {found[1]}.{hint}"


def _cause(fault: ErrorDetails) -> str:
    keys = [step for step in fault["loc"] if isinstance(step, str)]
    key = keys[-1] if keys else ""
    if fault["type"] == "extra_forbidden":
        known = _TABLES.get(keys[-2] if keys[1:] else None, Exam).model_fields
        if key in Exam.model_fields:
            return f"'{key}' belongs at the top of the file, above the first question."
        return f"unknown key '{key}'." + (suggestion(key, known) or f" Use: {', '.join(known)}.")
    if fault["type"] == "missing":
        return f"'{key}' is missing."
    if key in _TABLES and fault["type"] in ("list_type", "model_type"):
        return f"start each {key} with a line [[{key}]], in double brackets."
    if fault["type"] == "value_error":
        message = fault["msg"].removeprefix("Value error, ")
        return message if key in ("", *_TABLES) else f"{key}: {message}"
    should = re.sub(r"^.*? should ", "", fault["msg"].split(", unable")[0])
    if fault["type"].startswith("decimal_"):
        should = "be a number"
    return f"'{key}' should {should}, not {str(fault['input'])[:40]!r}."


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
        elif (*here, line.partition("=")[0].strip()) == location[: len(here) + 1]:
            return number
    return best
