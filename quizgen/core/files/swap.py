"""Replacing a set of files, so that a folder never holds some of one set and some of another.

The new set is made in a hidden stage. Then the old files are set aside, the keystone is changed,
and the new files are moved in. The keystone is the file that speaks for the set, such as a
manifest. If the process is killed in between, the next one to come finishes the swap if the new
keystone is in, and otherwise undoes it. So what can be seen always belongs with the keystone.

Only files tell how far a swap has come. A folder may outlast its removal, as under OneDrive.
"""

import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from quizgen.core.files.digests import (
    digests_in,
    encode_digests,
    is_unedited,
    read_digests,
    state_of,
)
from quizgen.core.files.disk import minding_room, remove_tree, writing
from quizgen.core.files.lock import locked
from quizgen.core.files.ownership import in_the_way, protect
from quizgen.core.workers.signals import uninterrupted

HIDDEN = ".quizgen"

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
        self._digests = f"{HIDDEN}/{keystone.name}.digests"
        self._vouched: dict[str, str] = {}

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """The set for this process alone, whole, with an empty stage."""
        with writing(self.path), ExitStack() as stack:
            self._work.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(locked(self._work.with_suffix(".lock"), self.path))
            self._recover()
            for name in _names_in(self._work):  # It would be taken for part of this swap.
                with writing(self._work / name):
                    (self._work / name).unlink()
            stack.callback(self._clear)
            self.stage.mkdir(parents=True, exist_ok=True)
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

    def written(self) -> dict[str, str]:
        """The digest of each file of the set, as it was when quizgen wrote it."""
        return read_digests(self.path / self._digests)

    def vouch_for(self, name: str, digest: str) -> None:
        """Say how a file was written, where the set has another record of that."""
        self._vouched[name] = digest

    def commit(self, own: Iterable[str], last_step: Callable[[], None] = lambda: None) -> list[str]:
        """Put the stage in place of the files named `own`. If any step fails, nothing changes.

        Gives notes on any edited files that were kept.
        """
        new = digests_in(self.stage, _names_in(self.stage), self.path)
        backup, own, written = f"{HIDDEN}/{self._keystone}", set(own), self.written()
        is_manifest = new.pop(backup, None) is not None
        old = self._found(own | {self._keystone} if is_manifest else own, new)
        if is_manifest and self._keystone in old:
            own.add(self._keystone)
            is_known = old[self._keystone] == written.get(self._keystone)
            if not is_known and is_unedited(self.path / self._keystone, self.path / backup):
                self.vouch_for(self._keystone, old[self._keystone])
        states = {
            name: state_of(
                found,
                [one[name] for one in (written, self._vouched) if name in one],
                new.get(name),
                name in own,
            )
            for name, found in old.items()
        }
        notes = protect(self.path, states, self.stage)
        others = written.keys() - own - new.keys()
        staying = {name: written[name] for name in others if (self.path / name).exists()}
        self.put(self._digests, encode_digests(staying | new))
        # A file that stays as it is may be open in another program.
        same = {name for name in old if old[name] == new.get(name)} - {self._keystone}
        for name in same:
            (self.stage / name).unlink()
        hidden = (name for name in (backup, self._digests) if (self.path / name).is_file())
        self._exchange([*(old.keys() - same), *hidden], last_step)
        return notes

    def _found(self, own: Collection[str], new: Mapping[str, str]) -> dict[str, str]:
        """The digest of each file that would be removed or replaced."""
        names = {name for name in own if (self.path / name).is_file()}
        # On some disks, a name in other capitals is the same file.
        twins = {name.casefold(): self.path / name for name in names}
        for name in sorted(new.keys() - names):
            path, twin = self.path / name, twins.get(name.casefold())
            if not os.path.lexists(path):
                continue
            if not path.is_file():
                raise in_the_way(path)
            if not (twin and twin.samefile(path)):
                names.add(name)
        return digests_in(self.path, names, self.path)

    def _exchange(self, old: Iterable[str], last_step: Callable[[], None]) -> None:
        leaving = self._keystone_first(old)[::-1]
        coming = self._keystone_first(_names_in(self.stage))
        with uninterrupted():
            try:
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

    def _keystone_first(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=lambda name: (name != self._keystone, name))

    def _is_begun(self) -> bool:
        return self._warning.exists() or bool(_names_in(self._aside))

    def _recover(self) -> None:
        """Finish or undo a swap that was begun, and clear the work away."""
        if self._is_begun():
            source = self._aside if (self.stage / self._keystone).exists() else self.stage
            names = self._keystone_first(_names_in(source))
            for name in names:
                if os.path.lexists(self.path / name):
                    raise in_the_way(self.path / name)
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
