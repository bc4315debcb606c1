"""The places on a paper, and the problems that may fill each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from quizgen.core.errors import QuizgenError
from quizgen.core.seeds import derive
from quizgen.exams.manifest.model import QuestionRecord
from quizgen.exams.papers.printed import PrintedParts
from quizgen.parts.posed import Layout
from quizgen.problems.authoring.problem import Parameters, Problem
from quizgen.problems.loading.library import Library
from quizgen.problems.posing.parameters import checked_settings
from quizgen.problems.posing.posed import Posed, wholly_choices, with_parts

if TYPE_CHECKING:
    # Practice and exports use slots without exam files, and pydantic is slow to load.
    from quizgen.exams.file.model import Entry, Section
    from quizgen.exams.file.read import ExamFile, Location

POINTS_A_TIER = 2

Choices = Literal["none", "numbers", "all"]
"""Which parts are asked as choices."""


@dataclass(frozen=True)
class Slot:
    """One question's place, the same on every paper."""

    name: str
    """Says what fills it, not where it is, so it survives edits elsewhere in the exam."""
    candidates: tuple[Problem, ...]
    points: Fraction
    settings: Parameters
    section: Section | None = None
    location: Location = ()
    choices: Choices = "none"
    parts: Sequence[str] = ()
    """The only parts to ask, if not all."""
    points_tier: int | None = None
    """The tier that its points follow from, unless the exam file gives them."""
    printed: Mapping[str, PrintedParts] = field(default_factory=dict)
    """How each problem was asked in this place on the papers of an earlier build."""

    def with_printed(self, printed: Mapping[str, PrintedParts]) -> Slot:
        """The slot for a class that has it on paper. An author's new tier moves no points."""
        slot = replace(self, printed=printed)
        for one in printed.values():
            if self.points_tier and sum(one.points) == POINTS_A_TIER * one.tier:
                return replace(slot, points=Fraction(sum(one.points)), points_tier=one.tier)
        return slot

    def layout(self, seed: int) -> Layout:
        return Layout(seed, self.choices != "none")

    def fitted(self, posed: Posed, layout: Layout) -> Posed:
        """The question as this slot asks it."""
        kept = with_parts(self.parts, posed)
        return wholly_choices(kept, layout) if self.choices == "all" else kept


def open_slot(
    file: ExamFile, library: Library, location: Location, section: Section | None, entry: Entry
) -> Slot:
    """The entry's slot before its tier and points are settled, with all that could fill it."""
    key = "problem" if entry.problem is not None else "topics"
    try:
        pool = pool_of(entry, library)
        key = "set"
        settings = checked_settings(pool[0], entry.set) if entry.set else {}
    except QuizgenError as error:
        raise file.error((*location, key), error) from None
    choices: Choices = (
        "all" if file.exam.multiple_choice else "numbers" if entry.as_choices else "none"
    )
    return Slot(
        _title(entry), tuple(pool), Fraction(0), settings, section, location, choices, entry.parts
    )


def plan(file: ExamFile, library: Library, seed: int, earlier: Mapping[str, str]) -> list[Slot]:
    """The exam's slots. `earlier` has a problem that each slot gave in an earlier build."""
    seen: Counter[str] = Counter()
    blanks = []
    for location, section, entry in file.entries():
        blank = open_slot(file, library, location, section, entry)
        names = [f"{blank.name} #{seen[blank.name] + index + 1}" for index in range(entry.count)]
        seen[blank.name] += entry.count
        blanks.append((blank, names, entry))
    # One pick for the whole class settles the tiers, so that every paper has the same mix.
    # Those with least to spare pick first.
    picks: dict[str, Problem] = {}
    for blank, names, _ in sorted(blanks, key=lambda one: len(one[0].candidates) - len(one[1])):
        ranked = sorted(
            blank.candidates,
            key=lambda p: (p in picks.values(), derive(seed, "class", blank.name, p.id)),
        )
        fresh = sorted((ranked * len(names))[: len(names)], key=lambda problem: problem.tier)
        for name, pick in zip(names, fresh, strict=True):
            picks[name] = next((p for p in blank.candidates if p.id == earlier.get(name)), pick)
    return [
        _settled(blank, entry, name, picks[name])
        for blank, names, entry in blanks
        for name in names
    ]


def _settled(blank: Slot, entry: Entry, name: str, pick: Problem) -> Slot:
    same_tier = tuple(problem for problem in blank.candidates if problem.tier == pick.tier)
    return replace(
        blank,
        name=name,
        candidates=(pick,) if entry.shared else same_tier,
        points=Fraction(entry.points or POINTS_A_TIER * pick.tier),
        points_tier=None if entry.points else pick.tier,
    )


def _title(entry: Entry) -> str:
    if entry.problem is not None:
        return entry.problem
    words = ["shared pool" if entry.shared else "pool", *sorted(entry.topics or ())]
    return " ".join([*words, *(tier.label for tier in sorted(entry.tier))])


def pool_of(entry: Entry, library: Library) -> list[Problem]:
    """What any build could put in this place, whatever its seed."""
    if entry.problem is not None:
        return [library.problem(entry.problem)]
    topics = entry.topics or []
    offered = [p for p in library.select(topics, entry.tier) if p.pooled or p.id in topics]
    pool = [problem for problem in offered if problem.selectors.isdisjoint(entry.exclude)]
    library.refuse_unknown_selectors(
        [n for n in entry.exclude if all(n not in p.selectors for p in offered)]
    )
    if not pool:
        why = "'exclude' removes every problem" if offered else "its topics have none of that tier"
        raise QuizgenError(f"the pool is empty: {why}.")
    if len(pool) < entry.count:
        raise QuizgenError(
            f"count is {entry.count}, but the pool contains only {', '.join(p.id for p in pool)}."
        )
    return pool


def as_printed(slots: Iterable[Slot], questions: Iterable[QuestionRecord]) -> list[Slot]:
    """The slots, each knowing the parts and points on which all these earlier questions agree."""
    forms: dict[str, dict[str, dict[object, QuestionRecord]]] = {}
    for one in questions:
        form = tuple((part.name, part.points) for part in one.parts)
        forms.setdefault(one.slot, {}).setdefault(one.problem, {})[form] = one
    return [
        slot.with_printed(
            {
                problem: PrintedParts.of(first)
                for problem, found in forms.get(slot.name, {}).items()
                for first, *others in [found.values()]
                if not others and first.set == slot.settings
            }
        )
        for slot in slots
    ]
