"""Looking problems up by id, family and tier."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

from quizgen.core.errors import QuizgenError, suggestion
from quizgen.core.lists import OneOrMany, as_paths
from quizgen.core.tier import Tier
from quizgen.core.workers.service import reducers
from quizgen.problems.authoring.private import Addition, kinds_of, with_additions
from quizgen.problems.authoring.problem import Card, Problem, slug
from quizgen.problems.loading import load
from quizgen.problems.loading.course import bank_hint
from quizgen.problems.loading.importing import BUNDLED_BANK, forget_banks, has_changed

Paths: TypeAlias = OneOrMany[str | PathLike[str]]

_sources: WeakKeyDictionary[Problem, tuple[Path, tuple[Path, ...]]] = WeakKeyDictionary()
"""Each loaded problem's file, and the files that add scenarios to it."""


class Library:
    """The bundled bank and any others. A family is loaded when it is first wanted.

    Without `private`, the scenarios that banks add to problems are left out.
    """

    def __init__(self, banks: Paths = (), *, private: bool = True) -> None:
        self._banks = list(dict.fromkeys(bank.resolve() for bank in as_paths(banks)))
        self._private = private
        self._files: dict[str, list[Path]] = {}
        self._loaded: dict[Path, load.Family] = {}
        self._families: dict[str, list[Problem]] = {}
        found = (file for bank in (BUNDLED_BANK, *self._banks) for file in load.family_files(bank))
        for file in dict.fromkeys(found):
            self._files.setdefault(slug(file.stem), []).append(file)
        if any(has_changed(bank if bank.is_dir() else bank.parent) for bank in self._banks):
            forget_banks()

    def family(self, name: str) -> list[Problem]:
        """A family's problems, from easy to hard."""
        if name not in self._families:
            written = self._written(name)
            adding = self._adding_to(name, written)
            additions = self._added_by(adding)
            files = {
                p: file for file in self._files.get(name, ()) for p in self._load(file).problems
            }
            self._families[name] = [with_additions(problem, additions) for problem in written]
            for plain, problem in zip(written, self._families[name], strict=True):
                _sources[problem] = files[plain], adding if problem.private else ()
        return list(self._families[name])

    def card(self, family: str) -> Card | None:
        return next(filter(None, (self._load(file).card for file in self._files[family])), None)

    def defined_in(self, banks: Paths) -> list[Problem]:
        """The problems of these banks, and those that they add scenarios to."""
        paths = [bank.resolve() for bank in as_paths(banks)]
        own = {file for bank in paths for file in load.family_files(bank)}
        topics = {addition.topic for addition in self._added_by(_adding_files(paths))}
        names = {slug(file.stem) for file in own} | {one.partition("/")[0] for one in topics}
        return [
            problem
            for name in sorted(names)
            for problem in self.family(name)
            if problem.file in own or (problem.private and topics & {problem.id, name})
        ]

    def _load(self, file: Path) -> load.Family:
        if file not in self._loaded:
            self._loaded[file] = load.load_family(file)
        return self._loaded[file]

    def _written(self, family: str) -> list[Problem]:
        problems = [p for file in self._files.get(family, ()) for p in self._load(file).problems]
        load.refuse_duplicates(problems)
        return sorted(problems, key=lambda problem: (not problem.pooled, problem.tier))

    @cached_property
    def _added_to(self) -> dict[Path, set[str]]:
        files = _adding_files(self._banks) if self._private else []
        return {file: load.families_added_to(file) for file in files}

    def _adding_to(self, family: str, problems: Sequence[Problem]) -> tuple[Path, ...]:
        """Only files that may add to the family are run, so an error in another cannot stop it."""

        def may_add(named: set[str]) -> bool:
            is_unclear = not named or not named <= self._files.keys()
            return family in named or (is_unclear and any(p.draw and kinds_of(p) for p in problems))

        return tuple(file for file, named in self._added_to.items() if may_add(named))

    def _added_by(self, files: Iterable[Path]) -> list[Addition]:
        additions = [addition for file in files for addition in load.load_additions(file)]
        for addition in additions:
            self._refuse_unused(addition)
        return additions

    def _refuse_unused(self, addition: Addition) -> None:
        """Scenarios that reach no problem would leave an exam with the public ones."""
        topic, family = addition.topic, addition.topic.partition("/")[0]
        written = self._written(family)
        problems = [problem for problem in written if topic in (problem.id, family)]
        if not problems:
            hint = suggestion(topic, [problem.id for problem in written] or self._files)
            raise QuizgenError(f"{addition.place}: there is no problem or family '{topic}'.{hint}")
        kinds = {kind for problem in problems if problem.draw for kind in kinds_of(problem)}
        for scenario in addition.scenarios:
            if type(scenario) not in kinds:
                raise QuizgenError(
                    f"{addition.place}: {topic} draws no scenario of the class of {scenario!r}. "
                    f"`quizgen scenarios {topic}` shows what to import."
                )

    def everything(self) -> list[Problem]:
        return [problem for name in sorted(self._files) for problem in self.family(name)]

    def problem(self, problem_id: str) -> Problem:
        family = self.family(problem_id.partition("/")[0])
        for problem in family:
            if problem.id == problem_id:
                return problem
        if not family and (hint := bank_hint(problem_id)):
            raise QuizgenError(f"There is no problem '{problem_id}'.{hint}")
        ids = [problem.id for problem in family or self.everything()]
        if family and "/" not in problem_id:
            raise QuizgenError(f"'{problem_id}' is a family. Its problems: {', '.join(ids)}.")
        endings = [known for known in ids if known.endswith(f"/{problem_id}")]
        hint = f" Did you mean '{endings[0]}'?" if endings else suggestion(problem_id, ids)
        hint = hint or " See `quizgen list`, or add --bank."
        if any(problem.is_markdown for problem in family):
            name = problem_id.partition("/")[2]
            hint += f" If its heading was reworded, put the line `Id: {name}` under it."
        raise QuizgenError(f"There is no problem '{problem_id}'.{hint}")

    def topic(self, name: str) -> list[Problem]:
        """The problems of a family, or the one with this id."""
        if "/" in name:
            return [self.problem(name)]
        if name not in self._files:
            known = f" There are: {', '.join(sorted(self._files))}. For your own, add --bank bank."
            hint = bank_hint(name) or suggestion(name, self._files) or known
            raise QuizgenError(f"There is no family '{name}'.{hint}")
        if not (problems := self.family(name)):
            raise QuizgenError(
                f"{self._files[name][0]} contains no problems. In Python each has @problem above "
                "it, and in Markdown a ## heading, then options (`- [x]`) or an `Answer:` line."
            )
        return problems

    def select(self, topics: Iterable[str] = (), tiers: Iterable[Tier] = ()) -> list[Problem]:
        """The topics' problems at these tiers. None of either means all."""
        names, wanted = list(topics), set(tiers or Tier)
        problems = [p for name in names for p in self.topic(name)] if names else self.everything()
        return [problem for problem in dict.fromkeys(problems) if problem.tier in wanted]

    def refuse_unknown_selectors(self, names: Sequence[str]) -> None:
        known: set[str] = set()
        # Those in use come first, so that a fault in another family is seldom met.
        for family in [*self._families, *sorted(self._files)]:
            if known.issuperset(names):
                return
            known.update(one for problem in self.family(family) for one in problem.selectors)
        for name in names:
            if name not in known:
                raise QuizgenError(
                    f"'{name}' is not an id, a family or a tag.{suggestion(name, known)}"
                )


def _adding_files(banks: Iterable[Path]) -> list[Path]:
    return list(dict.fromkeys(file for bank in banks for file in load.adding_files(bank)))


def _pickled(problem: Problem) -> tuple[Any, ...]:
    """A problem is code, so a worker process gets only its name, and loads it from its files."""
    return _unpickled, (problem.id, *_sources[problem])


_family_from = cache(load.load_family)


@cache
def _unpickled(problem_id: str, file: Path, adding: tuple[Path, ...]) -> Problem:
    for problem in _family_from(file).problems:
        if problem.id == problem_id:
            return with_additions(problem, [one for f in adding for one in load.load_additions(f)])
    raise QuizgenError(f"{file} was changed while quizgen was using it. Run the command again.")


reducers[Problem] = _pickled
