"""Replacing a set of files, so that a folder never has some of one set and some of another.

The new set is written to a hidden staging folder. Then the old files are moved out, the set's main
file (such as its manifest) is replaced, and the new files are moved in. If the process is killed
in between, the next command finishes the swap if the new main file is in place, and otherwise
undoes it. So the files that can be seen always belong with the main file.

Only files show how far a swap has come, since under OneDrive a removed folder may still exist.
"""

import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from quizgen.core.files.digests import (
    digests_in,
    encode_digests,
    is_unedited_manifest,
    read_digests,
    state_of,
)
from quizgen.core.files.disk import checking_disk_space, locked, remove_tree, writing
from quizgen.core.files.ownership import back_up_edited, foreign_file_error
from quizgen.core.workers.signals import uninterrupted

HIDDEN = ".quizgen"

_WARNING = b"""quizgen was stopped while it was replacing files here, so some are missing.
Nothing is lost: run the command again. Until then, do not print or upload anything.
"""


def backup_of(main_file: Path) -> Path:
    return main_file.parent / HIDDEN / main_file.name


class Swap:
    def __init__(self, main_file: Path) -> None:
        self.path, self._main_file = main_file.parent, main_file.name
        self._work = self.path / HIDDEN / f"{main_file.name}.work"
        self.stage, self._old = self._work / "new", self._work / "old"
        self._warning = self.path / f"UNFINISHED-{main_file.name}.txt"
        self._digests = f"{HIDDEN}/{main_file.name}.digests"
        self._recorded: dict[str, str] = {}

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Lock the set for this process, and start with an empty stage."""
        with writing(self.path), ExitStack() as stack:
            self._work.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(locked(self._work.with_suffix(".lock"), self.path))
            self._finish_or_undo()
            for name in _names_in(self._work):  # It would be taken for part of this swap.
                with writing(self._work / name):
                    (self._work / name).unlink()
            stack.callback(self._clear)
            self.stage.mkdir(parents=True, exist_ok=True)
            with checking_disk_space(self.stage):
                yield

    def recover(self) -> None:
        """Before reading the set: refuse one that is being written, and repair a half-done one."""
        if os.path.lexists(self._work):
            with self.claimed():
                pass

    def put(self, name: str, data: bytes) -> None:
        (self.stage / name).parent.mkdir(parents=True, exist_ok=True)
        (self.stage / name).write_bytes(data)

    def put_with_backup(self, chunks: Iterable[bytes]) -> None:
        """Stage a main file that cannot be made again, and a hidden copy of it."""
        staged = self.stage / self._main_file
        with staged.open("wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())  # Or a power cut could leave it empty.
        backup_of(staged).parent.mkdir(exist_ok=True)
        shutil.copyfile(staged, backup_of(staged))

    def written(self) -> dict[str, str]:
        """The digest of each file of the set, as it was when quizgen wrote it."""
        return read_digests(self.path / self._digests)

    def record_digest(self, name: str, digest: str) -> None:
        """Give the digest that a file was written with, where the manifest records it."""
        self._recorded[name] = digest

    def commit(self, own: Iterable[str], last_step: Callable[[], None] = lambda: None) -> list[str]:
        """Put the stage in place of the files named `own`. If any step fails, nothing changes.

        Gives notes on any edited files that were kept.
        """
        new = digests_in(self.stage, _names_in(self.stage), self.path)
        backup, own, written = f"{HIDDEN}/{self._main_file}", set(own), self.written()
        is_manifest = new.pop(backup, None) is not None
        old = self._found(own | {self._main_file} if is_manifest else own, new)
        if is_manifest and self._main_file in old:
            own.add(self._main_file)
            is_known = old[self._main_file] == written.get(self._main_file)
            if not is_known and is_unedited_manifest(
                self.path / self._main_file, self.path / backup
            ):
                self.record_digest(self._main_file, old[self._main_file])
        states = {
            name: state_of(
                found,
                [one[name] for one in (written, self._recorded) if name in one],
                new.get(name),
                name in own,
            )
            for name, found in old.items()
        }
        notes = back_up_edited(self.path, states, self.stage)
        others = written.keys() - own - new.keys()
        staying = {name: written[name] for name in others if (self.path / name).exists()}
        self.put(self._digests, encode_digests(staying | new))
        # A file that stays as it is may be open in another program.
        same = {name for name in old if old[name] == new.get(name)} - {self._main_file}
        for name in same:
            (self.stage / name).unlink()
        hidden = (name for name in (backup, self._digests) if (self.path / name).is_file())
        self._exchange([*(old.keys() - same), *hidden], last_step)
        return notes

    def _found(self, own: Collection[str], new: Mapping[str, str]) -> dict[str, str]:
        """The digest of each file that would be removed or replaced."""
        names = {name for name in own if (self.path / name).is_file()}
        # On some disks, a name in other capitals is the same file.
        by_lower_case = {name.casefold(): self.path / name for name in names}
        for name in sorted(new.keys() - names):
            path, same_name = self.path / name, by_lower_case.get(name.casefold())
            if not os.path.lexists(path):
                continue
            if not path.is_file():
                raise foreign_file_error(path)
            if not (same_name and same_name.samefile(path)):
                names.add(name)
        return digests_in(self.path, names, self.path)

    def _exchange(self, old: Iterable[str], last_step: Callable[[], None]) -> None:
        leaving = self._main_file_first(old)[::-1]
        coming = self._main_file_first(_names_in(self.stage))
        with uninterrupted():
            try:
                self._warning.write_bytes(_WARNING)
                self._move(leaving, self.path, self._old)
                self._move(coming, self.stage, self.path)
                last_step()
            except BaseException:
                moved = [name for name in reversed(coming) if not (self.stage / name).exists()]
                self._move(moved, self.path, self.stage)
                self._finish_or_undo()
                raise
            self._finish_or_undo()

    def _main_file_first(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=lambda name: (name != self._main_file, name))

    def _is_begun(self) -> bool:
        return self._warning.exists() or bool(_names_in(self._old))

    def _finish_or_undo(self) -> None:
        """Deal with a swap that was begun, and remove the working folder."""
        if self._is_begun():
            source = self._old if (self.stage / self._main_file).exists() else self.stage
            names = self._main_file_first(_names_in(source))
            for name in names:
                if os.path.lexists(self.path / name):
                    raise foreign_file_error(self.path / name)
            self._move(names, source, self.path)
            # First, so that a stage half removed is never taken for a swap half done.
            self._warning.unlink(missing_ok=True)
        remove_tree(self._work)

    def _clear(self) -> None:
        with uninterrupted():
            if not self._is_begun():
                remove_tree(self._work)

    def _move(self, names: Iterable[str], source: Path, target: Path) -> None:
        for name in names:
            with writing(self.path / name):
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                (source / name).replace(target / name)


def _names_in(folder: Path) -> list[str]:
    names = []
    for place, _, files in os.walk(folder):
        inner = Path(place).relative_to(folder).parts
        names += ["/".join((*inner, file)) for file in files]
    return names
