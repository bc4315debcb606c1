"""An instructor's rulings: void questions, full marks for everyone, and files that override."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

from msgspec import MsgspecError, Struct, json
from msgspec.structs import replace

from quizgen.core import limits
from quizgen.core.errors import QuizgenError, suggestion
from quizgen.core.files.inputs import read_text
from quizgen.core.files.single import write_atomically
from quizgen.core.letters import part_letter
from quizgen.exams.manifest.model import NAME, PaperRecord, printed_as
from quizgen.marking.columns import PartColumn, part_index, read_heading
from quizgen.marking.results import Outcome

_FILE = "rulings.json"

_Target: TypeAlias = tuple[str, str, str]
"""A slot, a problem in it, and a part's name."""
Rulings: TypeAlias = dict[_Target, Outcome]


def read_rulings(
    papers: Sequence[PaperRecord], void: Iterable[str], full_marks: Iterable[str]
) -> Rulings:
    rulings: Rulings = {}
    for outcome, names in ((Outcome.VOID, void), (Outcome.FULL_MARKS, full_marks)):
        for name in names:
            for target in _targets(papers, name):
                if rulings.setdefault(target, outcome) is not outcome:
                    raise QuizgenError(
                        f"'{name}' cannot both be void and earn full marks. If an earlier run "
                        "ruled on it, take that back with --withdraw."
                    )
    return rulings


def _targets(papers: Sequence[PaperRecord], name: str) -> set[_Target]:
    column = read_heading(name)
    if isinstance(column, PartColumn):
        return _by_number(papers, name, column)
    problem, _, wanted = name.partition(":")
    questions = [q for paper in papers for q in paper.questions if q.problem == problem]
    if not questions:
        known = {question.problem for paper in papers for question in paper.questions}
        hint = suggestion(problem, known) or " Give a number such as 3 or 3b, or a problem's id."
        raise QuizgenError(f"No paper has a question '{name}'.{hint}")
    found = {
        (question.slot, problem, part.name)
        for question in questions
        for index, part in enumerate(question.parts)
        if wanted in ("", part.name, part_letter(index))
    }
    if not found:
        names = ", ".join(part.name for part in questions[0].parts)
        raise QuizgenError(f"{problem} has no part '{wanted}'. Its parts are: {names}.")
    return found


def _by_number(papers: Sequence[PaperRecord], name: str, column: PartColumn) -> set[_Target]:
    questions = [q for paper in papers for q in paper.questions[column.number - 1 : column.number]]
    problems = sorted({question.problem for question in questions})
    if len({question.slot for question in questions}) > 1 or (column.letter and problems[1:]):
        raise QuizgenError(
            f"Question {name} differs between papers. Name the problem, as in "
            f"'{problems[0]}{f':{column.letter}' * bool(column.letter)}'. "
            f"In that place they have: {', '.join(problems)}."
        )
    found = {
        (question.slot, question.problem, part.name)
        for question in questions
        for index, part in enumerate(question.parts)
        if not column.letter or index == part_index(column)
    }
    if not found:
        raise QuizgenError(f"No paper has a question '{name}'.")
    return found


class RulingSet(Struct, frozen=True):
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
    """The rulings of a build's folder, kept in a file so that every later run obeys them."""

    def __init__(self, manifest: Path, papers: Sequence[PaperRecord]) -> None:
        self._folder, self._papers = manifest.parent, papers
        self._stored = _read(self._folder / _FILE)
        is_kept = manifest.name != NAME
        own = (one for one in self._stored if _is_about(one, self._printed, is_kept))
        self.current = next(own, RulingSet())
        self._others = [one for one in self._stored if one != self.current]

    @cached_property
    def _printed(self) -> tuple[str, ...]:
        return _once(map(printed_as, self._papers))

    def update(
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
        before = self.current
        if name == "all":
            self.current = RulingSet(papers=before.papers)
            return
        files = [f for f in before.overrides if f != self._kept(Path(name))]
        if len(files) == len(before.overrides):
            files = [f for f in files if Path(f).name != name]
        self.current = replace(self._without([name]), overrides=tuple(files))
        if self.current == before:
            names = [*before.void, *before.full_marks, *(Path(f).name for f in before.overrides)]
            raise QuizgenError(
                f"There is no ruling '{name}' to withdraw. Those that still apply are: "
                f"{', '.join(names) or 'none'}."
            )

    def _add(self, void: Sequence[str], full_marks: Sequence[str], files: Sequence[Path]) -> None:
        """A new ruling on a question replaces an old one, as a moved file does its old place."""
        rest = self._without([*void, *full_marks])
        names = {path.name for path in files}
        others = (f for f in rest.overrides if Path(f).name not in names or self._found(f).exists())
        self.current = replace(
            rest,
            void=_once([*rest.void, *void]),
            full_marks=_once([*rest.full_marks, *full_marks]),
            overrides=_once([*others, *map(self._kept, files)]),
        )

    def override_files(self, given: Sequence[Path]) -> list[Path]:
        """Each under the name that this run gave it, if any."""
        typed = {self._kept(path): path for path in given}
        for kept in self.current.overrides:
            if kept not in typed and not self._found(kept).exists():
                raise QuizgenError(
                    f"The overrides of an earlier run, {self._found(kept)}, are gone. Give their "
                    f"new place with --override, or use --withdraw '{Path(kept).name}'."
                )
        return [typed.get(kept) or self._found(kept) for kept in self.current.overrides]

    def notes(self) -> list[str]:
        notes = [f"The cells of {self._found(kept)} override." for kept in self.current.overrides]
        if self._others and not self.current:
            notes.append("Rulings on papers that have since been replaced do not apply to these.")
        return notes

    def save(self) -> None:
        """It writes nothing unless the rulings have changed."""
        kept = list(self._others)
        if self.current:
            papers = max(self._printed, self.current.papers, key=len)
            kept.append(replace(self.current, papers=papers))
        if set(kept) != set(self._stored):
            write_atomically(self._folder / _FILE, json.format(json.encode(kept), indent=1) + b"\n")

    def _without(self, names: Sequence[str]) -> RulingSet:
        def meaning(name: str) -> object:
            with suppress(QuizgenError):
                return _targets(self._papers, name)
            return name

        gone = [meaning(name) for name in names]
        void, full_marks = (
            tuple(name for name in ruled if meaning(name) not in gone)
            for ruled in (self.current.void, self.current.full_marks)
        )
        return replace(self.current, void=void, full_marks=full_marks)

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
        return json.decode(read_text(path, limits.TABLE_BYTES), type=list[RulingSet])
    except (MsgspecError, RecursionError):
        raise QuizgenError(
            f"{path} is damaged. Restore it, or delete it and give the rulings again."
        ) from None
