"""Which problems a gallery shows. A family that cannot be loaded does not hide the others."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from quizgen.commands.preview.model import GalleryRequest, Heading, Outline
from quizgen.core.errors import QuizgenError
from quizgen.core.seeds import derive
from quizgen.exams.file.sources import names_an_exam
from quizgen.exams.papers.plan import Slot, open_slot
from quizgen.problems.authoring.problem import Problem
from quizgen.problems.loading.course import COURSE_EXAM, course_banks
from quizgen.problems.loading.library import Library
from quizgen.problems.posing.drawing import preview, preview_layout
from quizgen.problems.posing.parameters import checked_settings
from quizgen.problems.posing.posed import Posed

_FAMILY_ENDINGS = (".py", ".md", ".markdown")


@dataclass(frozen=True)
class ShownProblem:
    """A problem as it is asked: with any values that are set, and in an exam's slot."""

    problem: Problem
    settings: Mapping[str, Any] = field(default_factory=dict)
    slot: Slot | None = None
    numbers: tuple[int, ...] = ()
    """The exam's questions that it can be."""

    def posed(self, seed: int) -> Posed:
        if not self.slot:
            return preview(self.problem, seed, self.settings)
        as_choices = self.slot.choices != "none"
        posed = preview(self.problem, seed, self.settings, as_choices=as_choices)
        return self.slot.fitted(posed, self.slot.layout(preview_layout(self.problem, seed).seed))

    @property
    def key(self) -> str:
        slot = self.slot
        if slot and (slot.settings or slot.parts or slot.choices != "none"):
            manner = derive(slot.settings, slot.parts, slot.choices)
            return f"{self.problem.id}-{manner % 2**24:x}"
        return self.problem.id

    def heading(self) -> Heading:
        problem = self.problem
        facts = [problem.tier.label, f"{problem.minutes} min", *(f"#{t}" for t in problem.tags)]
        if self.numbers:
            facts.append(f"question {' or '.join(map(str, self.numbers))}")
        required = _parameters(problem) - problem.defaults.keys()
        varies = bool(problem.draw) and not (required and required <= self.settings.keys())
        title, place = problem.title, f"{problem.file}:{problem.line}"
        return Heading(self.key, problem.id, problem.family, title, tuple(facts), place, varies)


class _BrokenError(Exception):
    """The problem asked for is in a family whose fault has been noted."""


class _LenientLibrary(Library):
    """Notes in `broken` why a family cannot be loaded, and takes it to be empty."""

    def __init__(self, banks: Sequence[Path], chooser: "Chooser") -> None:
        super().__init__(banks)
        self._broken, self._loading = chooser.broken, chooser.loading
        if chooser.only:
            self._broken |= dict.fromkeys(self._files.keys() - {chooser.only}, "")

    def has_family(self, name: str) -> bool:
        return name in self._files

    def family(self, name: str) -> list[Problem]:
        if name not in self._broken:
            self._loading(name)
            try:
                return super().family(name)
            except QuizgenError as error:
                self._broken[name] = str(error)
        return []

    def problem(self, problem_id: str) -> Problem:
        if self._is_broken(problem_id):
            raise _BrokenError
        return super().problem(problem_id)

    def topic(self, name: str) -> list[Problem]:
        return [] if self._is_broken(name) else super().topic(name)

    def _is_broken(self, topic: str) -> bool:
        family = topic.partition("/")[0]
        return not self.family(family) and family in self._broken


@dataclass
class Chooser:
    request: GalleryRequest
    broken: dict[str, str]
    """Starts with the families that are known to stop Python, which are left alone."""
    loading: Callable[[str], None]
    """Hears of each family before it is loaded."""
    watch: Callable[[Path], None]
    """Hears of what could change the choice by appearing."""
    only: str = ""
    """A family to look at quickly. The others count as broken, with no message."""
    picks: dict[str, ShownProblem] = field(default_factory=dict)

    def outline(self) -> Outline:
        sources, banks = self.request.sources, [Path(bank) for bank in self.request.banks]
        for path in banks:
            self.watch(path)
        try:
            if names_an_exam(sources):
                outline = self._of_exam(Path(sources[0]), banks)
            elif not sources and not banks and COURSE_EXAM.is_file():
                outline = self._of_course()
            else:
                outline = self._of_topics(sources, banks or course_banks())
        except QuizgenError as error:
            return Outline(refusal=str(error))
        return replace(outline, broken=self.broken)

    def _of_course(self) -> Outline:
        """An author wants a new problem shown before the exam asks it."""
        banks = course_banks()
        return self._of_topics((), banks) if banks else self._of_exam(COURSE_EXAM, [])

    def _of_topics(self, sources: Sequence[str], banks: list[Path]) -> Outline:
        named = _LenientLibrary(banks, self)
        paths = [Path(source) for source in sources if _is_path(source, named)]
        for path in paths:
            self.watch(path)
        library = _LenientLibrary([*banks, *paths], self)
        problems = [] if sources else library.defined_in(banks) if banks else library.everything()
        for source in sources:
            is_path = Path(source) in paths
            problems += library.defined_in([source]) if is_path else library.topic(source)
        tiers, settings = self.request.tiers, self.request.settings
        problems = _taking(settings, [p for p in problems if not tiers or p.tier in tiers])
        if not problems and not self.broken:
            why = "none of these is at that tier" if tiers else "these files define none"
            raise QuizgenError(f"There is no problem to show: {why}.")
        self.picks |= {problem.id: ShownProblem(problem, settings) for problem in problems}
        return Outline(headings=tuple(pick.heading() for pick in self.picks.values()))

    def _of_exam(self, path: Path, banks: list[Path]) -> Outline:
        # Loading the reader would add a fifth to a gallery of topics.
        from quizgen.exams.file.read import read_exam

        if self.request.sources[1:] or self.request.tiers or self.request.settings:
            raise QuizgenError("An exam chooses its own problems: give no topic, --tier or --set.")
        self.watch(path)
        self.watch(path.parent)
        file = read_exam(path)
        library = _LenientLibrary([*file.banks(), *banks], self)
        headings, faults, last = {}, {}, 0
        for location, section, entry in file.entries():
            numbers, last = tuple(range(last + 1, last + entry.count + 1)), last + entry.count
            try:
                slot = open_slot(file, library, location, section, entry)
            except _BrokenError:
                continue
            except QuizgenError as error:
                # A pool that lost a broken family's problems has no fault of its own.
                if all(one.partition("/")[0] not in self.broken for one in entry.topics or ()):
                    key = f"question-{numbers[0]}"
                    headings[key], faults[key] = Heading(key, f"Question {numbers[0]}"), str(error)
                continue
            for problem in slot.candidates:
                pick = ShownProblem(problem, slot.settings, slot)
                earlier = self.picks.get(pick.key, pick).numbers
                pick = self.picks[pick.key] = replace(pick, numbers=earlier + numbers)
                headings[pick.key] = pick.heading()
        return Outline(file.exam.title, tuple(headings.values()), faults)


def _is_path(source: str, library: _LenientLibrary) -> bool:
    """A family's name means the family, even beside a folder of that name."""
    if source.lower().endswith(_FAMILY_ENDINGS) or source.startswith((".", "/")):
        return True
    return Path(source).is_dir() and not library.has_family(source)


def _taking(settings: Mapping[str, Any], problems: list[Problem]) -> list[Problem]:
    """The problems that have these parameters. If none has, the first says what is wrong."""
    fitting = [problem for problem in problems if settings.keys() <= _parameters(problem)]
    if problems and not fitting:
        try:
            checked_settings(problems[0], settings)
        except QuizgenError as error:
            raise QuizgenError(f"{problems[0].id}: {error}") from None
    return fitting


def _parameters(problem: Problem) -> set[str]:
    """Their names, which a mistake in an annotation does not hide."""
    return set(inspect.signature(problem.pose).parameters)
