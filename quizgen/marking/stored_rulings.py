"""An instructor's rulings, kept beside the manifest so that every later marking obeys them."""

import json
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path

from pydantic import TypeAdapter

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.files.inputs import read_text
from quizgen.core.files.single import write_atomically
from quizgen.exams.manifest import model
from quizgen.exams.manifest.model import PaperRecord
from quizgen.exams.manifest.printed import printed_as
from quizgen.marking.rulings import targets

NAME = "rulings.json"
EVERYTHING = "all"


@dataclass(frozen=True)
class RulingSet:
    """The rulings on one printing of an exam."""

    void: tuple[str, ...] = ()
    full_marks: tuple[str, ...] = ()
    overrides: tuple[str, ...] = ()
    """Paths from the build's folder, so that a course can move. The files are read on each run."""
    papers: tuple[str, ...] = ()
    """Each as `printed_as` names it, or by its code alone. After a `--replace`, question 3 is no
    longer the one that was ruled on."""

    def __bool__(self) -> bool:
        return bool(self.void or self.full_marks or self.overrides)


class StoredRulings:
    """The rulings of a build's folder, as this run amends them."""

    def __init__(self, manifest: Path, papers: Sequence[PaperRecord]) -> None:
        self._folder, self._papers = manifest.parent, papers
        self._stored = _read(self._folder / NAME)
        is_kept = manifest.name != model.NAME
        own = (one for one in self._stored if _is_about(one, self._printed, is_kept))
        self.standing = next(own, RulingSet())
        self._others = [one for one in self._stored if one != self.standing]

    @cached_property
    def _printed(self) -> tuple[str, ...]:
        return _once(map(printed_as, self._papers))

    def amend(
        self,
        withdraw: Sequence[str],
        void: Sequence[str],
        full_marks: Sequence[str],
        overrides: Sequence[Path],
    ) -> None:
        for name in withdraw:
            self._withdraw(name)
        self._add(void, full_marks, overrides)

    def _withdraw(self, name: str) -> None:
        """Drop the ruling on a question, an override file, or all of them."""
        before = self.standing
        if name == EVERYTHING:
            self.standing = RulingSet(papers=before.papers)
            return
        files = [f for f in before.overrides if f != self._kept(Path(name))]
        if len(files) == len(before.overrides):
            files = [f for f in files if Path(f).name != name]
        self.standing = replace(self._without([name]), overrides=tuple(files))
        if self.standing == before:
            names = [*before.void, *before.full_marks, *(Path(f).name for f in before.overrides)]
            raise QuizgenError(
                f"There is no ruling '{name}' to withdraw. Those that stand are: "
                f"{', '.join(names) or 'none'}."
            )

    def _add(self, void: Sequence[str], full_marks: Sequence[str], files: Sequence[Path]) -> None:
        """A new ruling on a question replaces an old one, as a moved file does its old place."""
        rest = self._without([*void, *full_marks])
        names = {path.name for path in files}
        held = (f for f in rest.overrides if Path(f).name not in names or self._found(f).exists())
        self.standing = replace(
            rest,
            void=_once([*rest.void, *void]),
            full_marks=_once([*rest.full_marks, *full_marks]),
            overrides=_once([*held, *map(self._kept, files)]),
        )

    def override_files(self, given: Sequence[Path]) -> list[Path]:
        """Each under the name that this run gave it, if any."""
        typed = {self._kept(path): path for path in given}
        for kept in self.standing.overrides:
            if kept not in typed and not self._found(kept).exists():
                raise QuizgenError(
                    f"The overrides of an earlier run, {self._found(kept)}, are gone. Give their "
                    f"new place with --override, or use --withdraw '{Path(kept).name}'."
                )
        return [typed.get(kept) or self._found(kept) for kept in self.standing.overrides]

    def notes(self) -> list[str]:
        notes = [f"The cells of {self._found(kept)} override." for kept in self.standing.overrides]
        if self._others and not self.standing:
            notes.append("Rulings on papers that have since been replaced do not apply to these.")
        return notes

    def save(self) -> None:
        """It writes nothing unless the rulings have changed."""
        kept = list(self._others)
        if self.standing:
            papers = max(self._printed, self.standing.papers, key=len)
            kept.append(replace(self.standing, papers=papers))
        if set(kept) != set(self._stored):
            text = json.dumps([asdict(one) for one in kept], indent=1)
            write_atomically(self._folder / NAME, f"{text}\n".encode())

    def _without(self, names: Sequence[str]) -> RulingSet:
        def meaning(name: str) -> object:
            with suppress(QuizgenError):
                return targets(self._papers, name)
            return name

        gone = [meaning(name) for name in names]
        void, full_marks = (
            tuple(name for name in ruled if meaning(name) not in gone)
            for ruled in (self.standing.void, self.standing.full_marks)
        )
        return replace(self.standing, void=void, full_marks=full_marks)

    def _kept(self, path: Path) -> str:
        with suppress(ValueError):  # On Windows, no relative path leads to another drive.
            return Path(os.path.relpath(path.resolve(), self._folder.resolve())).as_posix()
        return str(path.absolute())

    def _found(self, kept: str) -> Path:
        return (self._folder / kept).resolve()


def _is_about(rulings: RulingSet, printed: Sequence[str], is_kept: bool) -> bool:
    """A rebuild only ever adds papers, so a kept manifest may have fewer than were ruled on."""
    has_digests = any(":" in paper for paper in rulings.papers)
    papers = {paper if has_digests else paper.partition(":")[0] for paper in printed}
    return papers >= set(rulings.papers) or (is_kept and papers <= set(rulings.papers))


def _once(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


def _read(path: Path) -> list[RulingSet]:
    if not path.exists():
        return []
    try:
        return TypeAdapter(list[RulingSet]).validate_json(read_text(path, limits.TABLE_BYTES))
    except ValueError:
        raise QuizgenError(
            f"{path} is damaged. Restore it, or delete it and give the rulings again."
        ) from None
