"""The manifest's format. Whatever a release has written must open in every later one.

A field with a default may be added. Any other change needs a new format, and a migration like
that of format1.py.
"""

import os
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct, field

from quizgen.core.seeds import derive
from quizgen.exams.manifest.packed import Packed
from quizgen.exams.manifest.stored import Stored
from quizgen.parts.record import PartRecord

NAME = "manifest.json"
MARKS = "marks"
"""The folder beside it, where `grade` writes by default."""

# A build removes the files that the last one listed, so a listing must not reach elsewhere.
OwnFile = Annotated[str, Meta(pattern=r"^(papers|keys|print)/[\w-][\w.@-]*\.(pdf|tex|png|jpg)$")]


class QuestionRecord(Struct, frozen=True, kw_only=True, gc=False, omit_defaults=True):
    slot: str
    problem: str
    title: str
    tier: int
    points: int | float
    parameters: dict[str, Any]
    set: dict[str, Any]
    parts: Annotated[list[PartRecord], Meta(min_length=1)]
    left_out: list[str] = field(default_factory=list)
    """The problem's other parts, so that one which its author adds later can be told from them."""


class Questions(Packed[QuestionRecord]):
    __slots__ = ()
    record = QuestionRecord


class PaperRecord(Struct, frozen=True, kw_only=True, gc=False):
    student: str
    """A student's id, or the number or letter of a paper that has no name on it."""
    kind: Literal["student", "copy", "version", "spare"] = "copy"
    large_print: bool = False
    code: str
    questions: Questions
    """In this paper's own order."""


class StoredText(Struct, frozen=True, gc=False, omit_defaults=True):
    """One question's text, which text.py packs and unpacks."""

    like: str
    """The name of the shared text that it is compressed against."""
    changes: bytes = b""
    images: tuple[str, ...] = ()


class PaperText(Struct, frozen=True, gc=False):
    student: str
    wordings: tuple[Annotated[tuple[StoredText | None, ...], Meta(min_length=1)], ...]
    """For each question, every wording that a build gave it. None is one that was not stored."""


class Shared(Struct, frozen=True, gc=False):
    """A text or an image that many papers may have, named by its digest."""

    name: str
    data: str
    """JSON, or an image in base64."""


class StudentRecord(Struct, kw_only=True, gc=False):
    id: str
    name: str
    place: str = ""
    paper: str | None = None
    """The `student` of their paper, unless they are to sit one of several versions."""


class Link(Struct, frozen=True, kw_only=True):
    """A path that still serves when the manifest has moved, whether with the file or without."""

    relative: str
    """From the manifest's folder."""
    absolute: str

    @classmethod
    def to(cls, path: str | os.PathLike[str], folder: Path) -> Self:
        relative = absolute = Path(path).resolve()
        with suppress(ValueError):  # No relative path leads to another drive.
            relative = Path(os.path.relpath(absolute, folder.resolve()))
        return cls(relative=relative.as_posix(), absolute=str(absolute))

    def found(self, folder: Path) -> list[Path]:
        paths = (Path(os.path.normpath(folder.resolve() / self.relative)), Path(self.absolute))
        return [path for path in paths if os.path.exists(path)]  # noqa: PTH110 (never raises)


class ExamOrigin(Struct, frozen=True, kw_only=True):
    """The exam file."""

    file: Link


class BuildOptions(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the next build keeps, beyond what the papers and the class show."""

    to: Literal["pdf", "tex"] = "pdf"
    engine: str | None = None
    tagged: bool = False


class ListOptions(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How the class list was read."""

    id_column: str | None = None
    name_column: str | None = None
    encoding: str | None = None
    anonymous: bool = False
    has_candidate_numbers: bool = False
    """Beside the ids that the papers have."""
    keeps_ids: bool = False
    """Whether the papers have student ids even if the exam is anonymous."""


class _Common(Stored, kw_only=True):
    origin: ExamOrigin | None = None
    added_banks: tuple[Link, ...] = ()
    """Those that the exam file does not name."""


class Manifest(_Common, kw_only=True):
    """A build's."""

    language: str = "en"
    labels: dict[str, str] = field(default_factory=dict)
    """As the exam file gives them, for whatever shows its questions again."""
    options: BuildOptions = field(default_factory=BuildOptions)
    list_options: ListOptions = field(default_factory=ListOptions)
    student_ids: dict[str, str] = field(default_factory=dict)
    """In an anonymous exam, each student's own id by their candidate number."""
    banks: list[str]
    """Those beside the bundled one, as absolute paths."""
    avoid: dict[str, str] = field(default_factory=dict)
    """For a resit: the folder of each earlier build, by an identity that survives a move."""
    order_by: str | None = None
    workbook: str | None = None
    """The digest of the responses workbook as it was written, before anyone typed in it."""
    students: list[StudentRecord]
    """The class list. Without one, a student for each numbered paper."""
    papers: Annotated[list[PaperRecord], Meta(min_length=1)]
    retired: list[PaperRecord]
    """Papers of earlier builds that this one left out. They return unchanged."""
    files: list[OwnFile]
    texts: list[PaperText] = field(default_factory=list)
    """What the papers and keys print. A paper that was last built in format 1 has none."""
    shared: list[Shared] = field(default_factory=list)

    @property
    def all_papers(self) -> list[PaperRecord]:
        return [*self.papers, *self.retired]

    def check(self) -> None:
        names = Counter(paper.student for paper in self.all_papers)
        for paper in self.all_papers:
            if names[paper.student] > 1:
                raise ValueError(f"it has paper {paper.student} twice")
            if not paper.questions:
                raise ValueError(f"paper {paper.student} has no questions")
        for student in self.students:
            if student.paper is not None and student.paper not in names:
                raise ValueError(f"paper {student.paper} is missing")
        sizes = {paper.student: len(paper.questions) for paper in self.all_papers}
        for text in self.texts:
            if sizes.get(text.student) not in (None, len(text.wordings)):
                raise ValueError(f"paper {text.student} has other questions than its text")


class VariantRecord(QuestionRecord, frozen=True, kw_only=True, gc=False):
    code: str
    choices: Literal["none", "numbers", "all"]
    layout: int
    """The seed of its option order and fillers."""
    offered: dict[str, dict[str, str]] = field(default_factory=dict)
    """The options that the format needed, by part or entry: each one's name and text."""


class Variants(Packed[VariantRecord]):
    __slots__ = ()
    record = VariantRecord


class ExportManifest(_Common, kw_only=True):
    tiers: list[int] = field(default_factory=list)
    to: str
    auto_marked: bool
    exclude: list[str]
    files: list[Annotated[str, Meta(pattern=r"^[^/\\]+$")]]
    variants: Variants


def answers_of(question: QuestionRecord) -> list[tuple[Any, Any]]:
    return [(part.answer, part.acceptance) for part in question.parts]


def printed_as(paper: PaperRecord) -> str:
    """Its code and a digest, which stay the same through every rebuild without `--replace`.

    The code alone covers the numbers, but not the order of the questions, their parts or options.
    """
    asked = [
        (question.problem, part.name, [option.name for option in part.options or ()])
        for question in paper.questions
        for part in question.parts
    ]
    return f"{paper.code}:{derive(str(asked)) % 16**8:08x}"


def manifest_at(place: str | os.PathLike[str]) -> Path:
    """Users name a build by its folder, or by a manifest that it kept."""
    with suppress(OSError):  # Reading it will say why.
        if Path(place).is_file():
            return Path(place)
    return Path(place, NAME)
