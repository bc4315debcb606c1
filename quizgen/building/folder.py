"""The output folder, which only ever holds one whole build.

A build is made in a stage beside its place, then swapped in with the manifest last. Until
then the files that it replaces are only set aside, and come back if the swap is cut short.
"""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from quizgen.errors import QuizgenError
from quizgen.manifest.model import NAME, spare_name

_SUBFOLDERS = ("papers", "keys", "print")


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._work = path / ".quizgen" / "work"
        self.stage = self._work / "new"
        self._aside = self._work / "old"
        self._journal = self._work / "swap.json"

    @contextmanager
    def claimed(self) -> Iterator["Folder"]:
        """The folder for this build alone, with an empty stage."""
        self._work.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self._work.with_name("lock")).acquire(timeout=0)
        except Timeout:
            raise QuizgenError(f"Another build is writing to {self.path}.") from None
        with lock:
            self._tidy()
            try:
                for name in _SUBFOLDERS:
                    (self.stage / name).mkdir(parents=True)
                yield self
            finally:
                self._tidy()

    def staged(self) -> list[str]:
        return sorted(file.relative_to(self.stage).as_posix() for file in self.stage.glob("*/*"))

    def keep_manifest(self) -> str:
        """Stage a copy of the present manifest that no later build will replace."""
        name = spare_name(self.path / NAME).name
        shutil.copyfile(self.path / NAME, self.stage / name)
        return name

    def swap(self, manifest: str, own: Iterable[str]) -> None:
        """Put the stage in place of the last build, whose files are `own`."""
        old = set(own)
        new = [*self.staged(), *(file.name for file in self.stage.glob("*.*"))]
        for name in new:
            if name not in old and (self.path / name).exists():
                raise QuizgenError(
                    f"{self.path / name} is in the way, and quizgen did not write it. "
                    "Move it, or build into another folder."
                )
        (self.stage / NAME).write_text(manifest, encoding="utf-8")
        self._journal.with_suffix(".tmp").write_text(json.dumps(new), encoding="utf-8")
        self._journal.with_suffix(".tmp").replace(self._journal)
        for name in sorted(old):
            if (self.path / name).is_file():
                _move(self.path / name, self._aside / name)
        for name in [*new, NAME]:
            _move(self.stage / name, self.path / name)

    def _tidy(self) -> None:
        """Undo a swap that did not reach its manifest, and clear the work away."""
        if self._journal.exists() and (self.stage / NAME).exists():
            for name in json.loads(self._journal.read_bytes()):
                if not (self.stage / name).exists():
                    with suppress(FileNotFoundError):
                        _move(self.path / name, self.stage / name)
            for file in [file for file in self._aside.rglob("*") if file.is_file()]:
                _move(file, self.path / file.relative_to(self._aside))
        self._journal.unlink(missing_ok=True)
        shutil.rmtree(self._work, ignore_errors=True)


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)
