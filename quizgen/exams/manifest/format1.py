"""All that is known of format 1, which quizgen 0.1 wrote. Reading turns it into the present format.

It stored no text of questions, so a migrated manifest has no `texts`. Until late in its life it
did not record the exam file or the build's options either.
"""

from collections.abc import Sequence
from contextlib import closing, suppress
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Raw, Struct, convert, json, to_builtins

from quizgen.core.errors import QuizgenError
from quizgen.parts.keys import OptionRecord

if TYPE_CHECKING:
    from quizgen.exams.file.read import ExamFile


class _StoredMistake(Struct, frozen=True, kw_only=True, gc=False, omit_defaults=True):
    name: str
    answer: Any
    explanation: str
    ranges: list[list[int | float]] | None = None
    """For each number asked, in reading order, the replies that count as this mistake."""


class _StoredPart(Struct, frozen=True, kw_only=True, gc=False, omit_defaults=True):
    name: str
    kind: str
    points: int | float
    prompt: str
    answer: Any
    printed: str
    accept: Any = None
    unit: str | None = None
    label: str | None = None
    follows: list[str]
    mistakes: list[_StoredMistake]
    items: list[OptionRecord] | None = None
    options: list[OptionRecord] | None = None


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


def upgraded_question(question: object) -> dict[str, Any]:
    fields = convert(question, dict[str, Any])
    return fields | {"parts": list(map(upgraded_part, convert(fields.get("parts"), list)))}


def upgraded_part(stored: object) -> dict[str, Any]:
    """The fields of a `PartRecord`, with what format 1 left to be inferred from a range."""
    part = convert(stored, _StoredPart)
    fields: dict[str, Any] = to_builtins(part)
    if part.kind == "choice":
        fields["stands_for"] = None
    elif part.kind in ("number", "table"):
        try:
            ranges = [part.accept] if part.kind == "number" else chain.from_iterable(part.accept)
            rounded = (ends for ends in ranges if ends and ends[0] != ends[1])
            fields["decimals"] = max(map(_decimals, rounded), default=None)
            fields["accept"] = _with_ties(part.answer, part.accept)
        except (TypeError, ArithmeticError, LookupError):
            raise ValueError(f"the range of part '{part.name}' does not fit its answer") from None
    return fields


def _decimals(ends: Sequence[float]) -> int:
    """A range ends half a step from a rounded answer, so it has one decimal more than was asked."""
    places = max(-int(Decimal(repr(end)).normalize().as_tuple().exponent) for end in ends)
    return min(max(places, 1), 22) - 1


def _with_ties(answer: Any, accept: Any) -> Any:
    """The ranges of release 0.1.0 have only the rounding away from zero of a tie."""
    if isinstance(answer, list):
        return list(map(_with_ties, answer, accept))
    if accept is None or answer not in accept or accept[0] == accept[1]:
        return accept
    value, low, high = (Decimal(repr(number)).normalize() for number in (answer, *accept))
    _, digits, exponent = value.as_tuple()
    half = Decimal(5).scaleb(int(exponent))
    # An answer that is at a bound, such as a probability of 1, ends its range too.
    if digits[-1] != 5 or high - low < 2 * half:
        return accept
    return [float(low - half), accept[1]] if value == low else [accept[0], float(high + half)]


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
