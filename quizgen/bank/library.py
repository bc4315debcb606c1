"""Looking problems up by id, family and tier."""

from collections.abc import Iterable, Sequence
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from quizgen.authoring.problem import Card, Problem
from quizgen.bank.load import family_files, load_family, refuse_duplicates
from quizgen.errors import QuizgenError, suggestion
from quizgen.tier import Tier

Paths: TypeAlias = Iterable[str | PathLike[str]]


class Library:
    """The bundled bank and any others. A family is imported when it is first wanted."""

    def __init__(self, banks: Paths = ()) -> None:
        bundled = Path(str(files("quizgen.banks") / "ml"))
        self._files: dict[str, list[Path]] = {}
        found = (file for bank in (bundled, *banks) for file in family_files(Path(bank).resolve()))
        for file in dict.fromkeys(found):
            self._files.setdefault(file.stem.replace("_", "-"), []).append(file)

    def family(self, name: str) -> list[Problem]:
        """A family's problems, from easy to hard."""
        problems = [p for file in self._files.get(name, ()) for p in load_family(file).problems]
        refuse_duplicates(problems)
        return sorted(problems, key=lambda problem: (not problem.pooled, problem.tier))

    def card(self, family: str) -> Card | None:
        return next(filter(None, (load_family(file).card for file in self._files[family])), None)

    def defined_in(self, banks: Paths) -> list[Problem]:
        """The problems of these banks alone."""
        own = {str(file) for bank in banks for file in family_files(Path(bank).resolve())}
        names = sorted(name for name, found in self._files.items() if own & set(map(str, found)))
        return [
            p for name in names for p in self.family(name) if p.pose.__code__.co_filename in own
        ]

    def everything(self) -> list[Problem]:
        return [problem for name in sorted(self._files) for problem in self.family(name)]

    def problem(self, problem_id: str) -> Problem:
        family = self.family(problem_id.partition("/")[0])
        for problem in family:
            if problem.id == problem_id:
                return problem
        ids = [problem.id for problem in family or self.everything()]
        if family and "/" not in problem_id:
            raise QuizgenError(f"'{problem_id}' is a family. Its problems: {', '.join(ids)}.")
        endings = [known for known in ids if known.endswith(f"/{problem_id}")]
        hint = f" Did you mean '{endings[0]}'?" if endings else suggestion(problem_id, ids)
        raise QuizgenError(
            f"There is no problem '{problem_id}'.{hint or ' See `quizgen list`, or add --bank.'}"
        )

    def topic(self, name: str) -> list[Problem]:
        """The problems of a family, or the one with this id."""
        if "/" in name:
            return [self.problem(name)]
        if name not in self._files:
            hint = suggestion(name, self._files) or f" There are: {', '.join(sorted(self._files))}."
            raise QuizgenError(f"There is no family '{name}'.{hint}")
        return self.family(name)

    def select(self, topics: Iterable[str] = (), tiers: Iterable[Tier] = ()) -> list[Problem]:
        """The topics' problems at these tiers. None of either means all."""
        names, wanted = list(topics), set(tiers or Tier)
        problems = [p for name in names for p in self.topic(name)] if names else self.everything()
        return [problem for problem in dict.fromkeys(problems) if problem.tier in wanted]

    def refuse_unknown_marks(self, names: Sequence[str]) -> None:
        known = (
            {mark for problem in self.everything() for mark in problem.marks} if names else set()
        )
        for name in names:
            if name not in known:
                raise QuizgenError(f"'{name}' is no id, family or tag.{suggestion(name, known)}")
