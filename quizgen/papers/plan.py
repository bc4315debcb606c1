"""The places on a paper, and the problems that may fill each."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from quizgen.authoring.problem import Parameters, Problem
from quizgen.bank.library import Library
from quizgen.errors import QuizgenError
from quizgen.exam.model import Entry, Section
from quizgen.exam.read import ExamFile, Location
from quizgen.posing.parameters import checked_settings
from quizgen.seeds import derive

POINTS_A_TIER = 2


@dataclass(frozen=True)
class Slot:
    """One question's place, the same on every paper."""

    name: str
    """Says what fills it, not where it stands, so it outlasts edits elsewhere in the exam."""
    candidates: tuple[Problem, ...]
    points: Fraction
    settings: Parameters
    entry: Entry
    section: Section | None
    location: Location


def plan(file: ExamFile, library: Library, seed: int, held: Mapping[str, str]) -> list[Slot]:
    """The exam's slots. `held` has a problem that each slot gave in an earlier build."""
    entries = list(file.entries())
    taken = {entry.problem for _, _, entry in entries}
    seen: Counter[str] = Counter()
    slots = []
    for location, section, entry in entries:
        key = "problem" if entry.problem is not None else "topics"
        try:
            pool = _pool(entry, library)
            key = "set"
            settings = checked_settings(pool[0], entry.set) if entry.set else {}
        except QuizgenError as error:
            raise file.error((*location, key), error) from None
        title = _title(entry)
        names = [f"{title} #{seen[title] + index + 1}" for index in range(entry.count)]
        seen[title] += entry.count
        # One pick for the whole class settles the tiers, so that every paper has the same mix.
        ranked = sorted(pool, key=lambda p: (p.id in taken, derive(seed, "class", title, p.id)))
        picks = sorted((ranked * entry.count)[: entry.count], key=lambda problem: problem.tier)
        for name, fresh in zip(names, picks, strict=True):
            pick = next((problem for problem in pool if problem.id == held.get(name)), fresh)
            taken.add(pick.id)
            candidates = [pick] if entry.shared else [p for p in pool if p.tier == pick.tier]
            points = Fraction(entry.points or POINTS_A_TIER * pick.tier)
            slots.append(Slot(name, tuple(candidates), points, settings, entry, section, location))
    return slots


def _title(entry: Entry) -> str:
    if entry.problem is not None:
        return entry.problem
    words = ["shared pool" if entry.shared else "pool", *sorted(entry.topics or ())]
    return " ".join([*words, *(tier.label for tier in sorted(entry.tier))])


def _pool(entry: Entry, library: Library) -> list[Problem]:
    if entry.problem is not None:
        return [library.problem(entry.problem)]
    topics = entry.topics or []
    offered = [p for p in library.select(topics, entry.tier) if p.pooled or p.id in topics]
    pool = [problem for problem in offered if problem.marks.isdisjoint(entry.exclude)]
    library.refuse_unknown_marks(
        [n for n in entry.exclude if all(n not in p.marks for p in offered)]
    )
    if not pool:
        why = "'exclude' removes every problem" if offered else "its topics have none of that tier"
        raise QuizgenError(f"the pool is empty: {why}.")
    if len(pool) < entry.count:
        raise QuizgenError(
            f"count is {entry.count}, but the pool holds only {', '.join(p.id for p in pool)}."
        )
    return pool
