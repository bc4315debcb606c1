"""Replacing a set of files, so that a folder never holds some of one set and some of another.

The new set is made in a hidden stage. Then the old files are set aside, the keystone is changed,
and the new files are moved in. The keystone is the file that speaks for the set, such as a
manifest. If the process is killed in between, the next one to come finishes the swap if the new
keystone is in, and otherwise undoes it. So what can be seen always belongs with the keystone.
"""

import filecmp
import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from quizgen.errors import QuizgenError
from quizgen.safety.disk import minding_room, writing
from quizgen.safety.signals import uninterrupted

HIDDEN = ".quizgen"

# Long enough for the workers of a killed command to follow it.
_SECONDS_FOR_THE_LOCK = 1.0
_WARNING = b"""quizgen was stopped while it was replacing files here, so some are missing.
Nothing is lost: run the command again. Until then, do not print or upload anything.
"""


def backup_of(keystone: Path) -> Path:
    return keystone.parent / HIDDEN / keystone.name


class Swap:
    def __init__(self, keystone: Path) -> None:
        self.path, self._keystone = keystone.parent, keystone.name
        self._work = self.path / HIDDEN / f"{keystone.name}.work"
        self.stage, self._aside = self._work / "new", self._work / "old"
        self._warning = self.path / f"UNFINISHED-{keystone.name}.txt"

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """The set for this process alone, whole, with an empty stage."""
        from filelock import FileLock, Timeout

        with writing(self.path), ExitStack() as stack:
            self._work.parent.mkdir(parents=True, exist_ok=True)
            try:
                stack.enter_context(
                    FileLock(self._work.with_suffix(".lock"), _SECONDS_FOR_THE_LOCK)
                )
            except Timeout:
                raise QuizgenError(
                    f"Another quizgen is writing to {self.path}. Try again when it has finished."
                ) from None
            self._recover()
            stack.callback(self._clear)
            self.stage.mkdir(parents=True)
            with minding_room(self.stage):
                yield

    def settle(self) -> None:
        """Before reading the set: refuse one that is being written, and mend one that was."""
        if os.path.lexists(self._work):
            with self.claimed():
                pass

    def put(self, name: str, data: bytes) -> None:
        (self.stage / name).parent.mkdir(parents=True, exist_ok=True)
        (self.stage / name).write_bytes(data)

    def put_with_backup(self, chunks: Iterable[bytes]) -> None:
        """Stage a keystone that nothing could make again, and a hidden copy of it."""
        staged = self.stage / self._keystone
        with staged.open("wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())  # Or a power cut could leave it empty.
        backup_of(staged).parent.mkdir(exist_ok=True)
        shutil.copyfile(staged, backup_of(staged))

    def commit(self, own: Iterable[str], last_step: Callable[[], None] = lambda: None) -> None:
        """Put the stage in place of the files named `own`. If any step fails, nothing changes."""
        backup = f"{HIDDEN}/{self._keystone}"
        old = {name for name in (*own, self._keystone, backup) if (self.path / name).is_file()}
        new = set(_names_in(self.stage))
        self._refuse_strangers(new, old)
        # A file that stays as it is may be open in another program.
        same = {name for name in old & new if self._is_unchanged(name)} - {self._keystone}
        for name in same:
            (self.stage / name).unlink()
        leaving, coming = self._keystone_first(old - same)[::-1], self._keystone_first(new - same)
        with uninterrupted():
            try:
                self._aside.mkdir()
                self._warning.write_bytes(_WARNING)
                self._move(leaving, self.path, self._aside)
                self._move(coming, self.stage, self.path)
                last_step()
            except BaseException:
                moved = [name for name in reversed(coming) if not (self.stage / name).exists()]
                self._move(moved, self.path, self.stage)
                self._recover()
                raise
            self._recover()

    def _refuse_strangers(self, new: Collection[str], old: Collection[str]) -> None:
        # On some disks, a name in other capitals is the same file.
        twins = {name.casefold(): self.path / name for name in old}
        for name in sorted(new):
            path, twin = self.path / name, twins.get(name.casefold())
            if name not in old and path.exists() and not (twin and twin.samefile(path)):
                raise QuizgenError(
                    f"{path} is in the way, and quizgen did not write it. "
                    "Move it, or write somewhere else."
                )

    def _is_unchanged(self, name: str) -> bool:
        with suppress(OSError):
            return filecmp.cmp(self.stage / name, self.path / name, shallow=False)
        return False

    def _keystone_first(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=lambda name: (name != self._keystone, name))

    def _recover(self) -> None:
        """Finish or undo a swap that was begun, and clear the work away."""
        if self._aside.exists():
            source = self._aside if (self.stage / self._keystone).exists() else self.stage
            names = self._keystone_first(_names_in(source))
            self._refuse_strangers(names, ())
            self._move(names, source, self.path)
            self._warning.unlink(missing_ok=True)
            # Gone in one step, so that a stage half removed is never taken for a swap half done.
            self._aside.rename(self._work / "spent")
        shutil.rmtree(self._work, ignore_errors=True)

    def _clear(self) -> None:
        with uninterrupted():
            if not self._aside.exists():
                shutil.rmtree(self._work, ignore_errors=True)

    def _move(self, names: Iterable[str], source: Path, target: Path) -> None:
        for name in names:
            with writing(self.path / name):
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                (source / name).replace(target / name)


def _names_in(folder: Path) -> Iterator[str]:
    return (file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())
