"""Which exam file a build or an export was made from, so that no other takes its place."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from quizgen.core.errors import QuizgenError
from quizgen.exams.manifest.link import Link
from quizgen.exams.manifest.model import ExamOrigin, ExportManifest, Manifest

if TYPE_CHECKING:
    from quizgen.exams.file.read import ExamFile


def origin_of(file: "ExamFile", folder: Path, last: ExamOrigin | None) -> ExamOrigin:
    link = Link.to(file.path, folder)
    if last and last.file.relative == link.relative:  # So a clone writes the very same manifest.
        link = last.file
    return ExamOrigin(file=link, text_hash=_digest(file))


def _digest(file: "ExamFile") -> str:
    return sha256("\n".join(file.source.splitlines()).encode()).hexdigest()[:32]


def continues(
    last: Manifest | ExportManifest,
    file: "ExamFile | None",
    path: Path,
    replace: bool,
    same_exam: bool,
) -> bool:
    """Whether the manifest at `path` is this exam's. Another's may only be replaced, as a whole."""
    other = not same_exam and _other_origin(file, last.origin, last.title, path.parent)
    if other and not replace:
        is_build = isinstance(last, Manifest)
        place = path.parent if is_build else path.with_suffix("").with_suffix("")
        raise QuizgenError(
            f"{place} was made from {other}. Give this one a {'folder' if is_build else 'file'} of "
            "its own with -o. If it is the same exam, moved or renamed, add --same-exam. To drop "
            "what is there and start again with new numbers, add --replace."
        )
    return not other


def _other_origin(
    file: "ExamFile | None", origin: ExamOrigin | None, title: str, folder: Path
) -> str:
    """What the manifest in `folder` was made from, in words, unless that is `file`."""
    if origin is None:  # It is from topics, or from a release that did not record the file.
        if file is None:
            return ""
        if title != file.exam.title:
            return f"“{title}”, which is not the title of {file.path}"
        twin = None if folder.resolve().is_relative_to(file.path.resolve().parent) else _twin(file)
        return f"“{title}”, which may be {twin} and not {file.path}" if twin else ""
    found = origin.file.found(folder)
    if file and any(path.samefile(file.path) for path in found):
        return ""
    if found:
        return f"another exam, {found[0]}"
    if file and _digest(file) == origin.text_hash:
        return ""
    return f"another exam, {origin.file.absolute}, which is no longer there"


def _twin(file: "ExamFile") -> Path | None:
    """An exam with the same file name and title in a folder next to this one's."""
    from quizgen.exams.file.read import read_exam

    own = file.path.resolve()
    for path in sorted(own.parent.parent.glob("*/")):
        with suppress(QuizgenError, OSError):
            twin = path / own.name
            if not twin.samefile(own) and read_exam(twin).exam.title == file.exam.title:
                return twin
    return None
