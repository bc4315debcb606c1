"""Where a build or an export is written, and what the last one left there.

Both commands remember their seed and options in the manifest, and refuse another exam's place.
"""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.files.swap import Swap
from quizgen.core.lists import OneOrMany, as_paths
from quizgen.core.seeds import fresh_seed
from quizgen.exams.manifest.format1 import other_exam_by_title
from quizgen.exams.manifest.model import ExamOrigin, ExportManifest, Link, Manifest

if TYPE_CHECKING:
    from quizgen.exams.file.read import ExamFile

T = TypeVar("T")
M = TypeVar("M", Manifest, ExportManifest)


def remembered(given: T | None, last: T) -> T:
    """An option that is not given is as it was last time."""
    return last if given is None else given


def remembered_name(given: str | None, last: str | None) -> str | None:
    """The same for an option that "auto" forgets."""
    return None if given == "auto" else remembered(given, last)


def unused_name(path: Path) -> str:
    """The file's name with the first number that its folder does not have."""
    paths = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
    return next(one.name for one in paths if not one.exists())


class Destination(Generic[M]):
    """The place of the manifest at `path`, which the user knows as `output`.

    `replace` allows another exam to take it. `same_exam` says that `file` made it.
    """

    def __init__(
        self,
        kind: type[M],
        path: Path,
        output: Path,
        file: "ExamFile | None",
        replace: bool,
        same_exam: bool,
    ) -> None:
        self.path, self.swap, self._output, self._file = path, Swap(path), output, file
        self.swap.recover()
        self._stamp = _stamp(path)
        self.found: M | None = kind.read(path)
        other = self.found and not same_exam and _other_exam(self.found, file, path.parent)
        if other and not replace:
            raise QuizgenError(
                f"{output} was made from {other}. Give this one a "
                f"{'folder' if kind is Manifest else 'file'} of its own with -o. If it is the same "
                "exam, moved or renamed, add --same-exam. To drop what is there and start again "
                "with new numbers, add --replace."
            )
        self.last: M | None = None if other else self.found
        """The manifest that was found, if it is this exam's."""

    def seed(self, given: int | None) -> int:
        return remembered(given, self.last.seed if self.last else fresh_seed())

    def banks(self, given: OneOrMany[str | os.PathLike[str]] | None) -> list[Path]:
        """Those that `--bank` adds, now or last time."""
        if given is not None:
            return as_paths(given)
        links = self.last.added_banks if self.last else ()
        for link in links:
            if not link.found(self.path.parent):
                raise QuizgenError(
                    f"The bank {link.absolute}, which --bank added last time, is not there. "
                    'Give its new place with --bank, or --bank "" to go without it.'
                )
        return [link.found(self.path.parent)[0] for link in links]

    def links(self, banks: Iterable[Path]) -> dict[str, Any]:
        """The fields by which the new manifest remembers its exam file and added banks."""
        folder, origin = self.path.parent, None
        if self._file:
            link, last = Link.to(self._file.path, folder), self.last.origin if self.last else None
            if last and last.file.relative == link.relative:  # So a clone writes the same bytes.
                link = last.file
            origin = ExamOrigin(file=link)
        return {"origin": origin, "added_banks": tuple(Link.to(bank, folder) for bank in banks)}

    @contextmanager
    def claimed(self) -> Iterator[Path]:
        """The place for this process alone, as it was found. Gives the folder to write into."""
        with self.swap.claimed():
            if _stamp(self.path) != self._stamp:
                raise QuizgenError(
                    f"Another quizgen has just written to {self._output}. Try again."
                )
            yield self.swap.stage

    def keep_manifest(self) -> str:
        """Stage a copy of the manifest that was found, which nothing will replace. Gives a note."""
        name = unused_name(self.path)
        shutil.copyfile(self.path, self.swap.stage / name)
        return f"The earlier manifest is kept as {name}."

    def commit(self, manifest: M, own: Iterable[str]) -> list[str]:
        """Put the staged files and their manifest in place of the files `own`. Gives notes."""
        self.swap.put_with_backup(manifest.chunks())
        if (self.swap.stage / self.path.name).stat().st_size > limits.MANIFEST_BYTES:
            raise QuizgenError(
                f"{self.path} would be over the limit of {limits.MANIFEST_BYTES // 10**6:,} MB, so "
                "it could not be read again. Use smaller images, or fewer papers or variants."
            )
        return self.swap.commit(own)


def _stamp(path: Path) -> object:
    """What changes whenever the file is replaced."""
    status = path.stat() if path.exists() else None
    return status and (status.st_ino, status.st_mtime_ns, status.st_size)


def _other_exam(found: Manifest | ExportManifest, file: "ExamFile | None", folder: Path) -> str:
    """What the manifest in `folder` was made from, in words, unless that is `file`."""
    if found.origin is None:  # It is an export of topics, or in format 1.
        return other_exam_by_title(found.title, file, folder) if file else ""
    paths = found.origin.file.found(folder)
    if file and any(path.samefile(file.path) for path in paths):
        return ""
    if paths:
        return f"another exam, {paths[0]}"
    # Even the same text proves nothing: Tuesday's quiz may be a copy of Monday's.
    return f"another exam, {found.origin.file.absolute}, which is no longer there"
