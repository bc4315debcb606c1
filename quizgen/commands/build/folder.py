"""The output folder, which only ever holds one build."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from quizgen.core.files.swap import Swap
from quizgen.exams.manifest.model import NAME, Manifest, spare_name

_SUBFOLDERS = ("papers", "keys", "print")


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._swap = Swap(path / NAME)
        self.stage, self.record_digest = self._swap.stage, self._swap.record_digest

    @contextmanager
    def claimed(self) -> Iterator["Folder"]:
        """The folder for this build alone, with an empty stage."""
        with self._swap.claimed():
            for name in _SUBFOLDERS:
                (self.stage / name).mkdir(exist_ok=True)
            yield self

    def staged(self) -> list[str]:
        return sorted(
            f"{name}/{file.name}" for name in _SUBFOLDERS for file in (self.stage / name).iterdir()
        )

    def keep_manifest(self) -> str:
        """Stage a copy of the present manifest that no later build will replace."""
        name = spare_name(self.path / NAME).name
        shutil.copyfile(self.path / NAME, self.stage / name)
        return name

    def swap(self, manifest: Manifest, own: Iterable[str]) -> list[str]:
        """Put the stage in place of the last build, whose files are `own`. Gives notes."""
        self._swap.put_with_backup(manifest.chunks())
        return self._swap.commit(own)
