"""What the final marks say about the exam. Nothing here names a student."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, median, stdev

from quizgen.core.letters import letter
from quizgen.exams.manifest.model import PaperRecord
from quizgen.marking import statistics
from quizgen.marking.results import Outcome, Result, Status

SIGNIFICANCE = 0.05
# In a large class a rank test also detects a mere difference of shape, so means must differ too.
LEAST_GAP = 0.05
_MOST_MISTAKES = 15
_RULED = (Outcome.VOID, Outcome.FULL_MARKS)


@dataclass(frozen=True)
class Place:
    """A question of the exam, wherever a paper prints it and whichever problem fills it."""

    slot: str
    label: str
    """Q3, or a letter if the papers are shuffled."""
    title: str


@dataclass(frozen=True)
class Scores:
    """In percent."""

    bands: list[int]
    """How many fall in each tenth. The last includes 100."""
    mean: float
    median: float
    deviation: float
    lowest: float
    highest: float


@dataclass(frozen=True)
class QuestionFigures:
    place: Place
    students: int
    difficulty: float | None
    discrimination: float | None


@dataclass(frozen=True)
class Sibling:
    pool: str
    problem: str
    students: int
    mean: float | None
    others: float | None
    chance: float | None
    """The p of scores so far below its siblings', times the number of comparisons made."""

    @property
    def is_harder(self) -> bool:
        if self.chance is None or self.mean is None or self.others is None:
            return False
        return self.chance < SIGNIFICANCE and self.others - self.mean >= LEAST_GAP


@dataclass(frozen=True)
class CommonMistake:
    problem: str
    name: str
    explanation: str
    students: int
    out_of: int


@dataclass(frozen=True)
class Analysis:
    students: int
    scores: Scores | None
    reliability: float | None
    questions: list[QuestionFigures]
    siblings: list[Sibling]
    mistakes: list[CommonMistake]


@dataclass(frozen=True, slots=True)
class _Attempt:
    """It keeps no question's record, since a class's records would fill the memory."""

    slot: str
    problem: str
    tier: int
    points: float
    proportion: float
    rest: float | None
    """The proportion earned on the rest of the paper."""


def places_in(papers: Iterable[PaperRecord]) -> list[Place]:
    numbers: dict[str, set[int]] = defaultdict(set)
    problems: dict[str, set[str]] = defaultdict(set)
    for paper in papers:
        for number, question in enumerate(paper.questions, 1):
            numbers[question.slot].add(number)
            problems[question.slot].add(question.problem)
    slots = sorted(numbers, key=lambda slot: (min(numbers[slot]), slot))
    are_fixed = all(numbers[slot] == {number} for number, slot in enumerate(slots, 1))
    return [
        Place(
            slot,
            f"Q{index + 1}" if are_fixed else letter(index),
            slot.removesuffix(" #1") if len(problems[slot]) > 1 else min(problems[slot]),
        )
        for index, slot in enumerate(slots)
    ]


def analyse(results: Sequence[Result], places: Sequence[Place]) -> Analysis:
    final = [result for result in results if result.status is Status.FINAL]
    attempts: dict[str, list[_Attempt]] = {place.slot: [] for place in places}
    for attempt in (attempt for result in final for attempt in _attempts(result)):
        attempts[attempt.slot].append(attempt)
    sat_by_all = [group for group in attempts.values() if len(group) == len(final)]
    return Analysis(
        len(final),
        _scores([float(result.percent) for result in final if result.percent is not None]),
        statistics.reliability([[a.proportion * a.points for a in g] for g in sat_by_all]),
        [_figures(place, attempts[place.slot]) for place in places],
        _siblings(places, attempts),
        _mistakes(final),
    )


def _attempts(result: Result) -> Iterator[_Attempt]:
    records = result.paper.questions if result.paper else []
    for record, marked in zip(records, result.questions, strict=True):
        if marked.out_of and not all(part.outcome in _RULED for part in marked.parts):
            others = result.out_of - marked.out_of
            rest = float((result.so_far - marked.so_far) / others) if others else None
            earned = float(marked.so_far / marked.out_of)
            yield _Attempt(record.slot, record.problem, record.tier, record.points, earned, rest)


def _scores(percents: Sequence[float]) -> Scores | None:
    if len(percents) < statistics.FEWEST_FOR_AVERAGES:
        return None
    bands = Counter(min(int(percent // 10), 9) for percent in percents)
    figures = (function(percents) for function in (fmean, median, stdev, min, max))
    return Scores([bands[band] for band in range(10)], *figures)


def _figures(place: Place, attempts: Sequence[_Attempt]) -> QuestionFigures:
    pairs = [(one.proportion, one.rest) for one in attempts if one.rest is not None]
    return QuestionFigures(
        place,
        len(attempts),
        statistics.difficulty([one.proportion for one in attempts]),
        statistics.discrimination(
            [proportion for proportion, _ in pairs], [rest for _, rest in pairs]
        ),
    )


def _siblings(places: Sequence[Place], attempts: dict[str, list[_Attempt]]) -> list[Sibling]:
    """Each problem of a pool beside the others of its tier, which students had in its place."""
    pools: dict[tuple[str, int], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    labels: dict[tuple[str, int], dict[str, None]] = defaultdict(dict)
    for place in places:
        if len({one.problem for one in attempts[place.slot]}) > 1:
            for one in attempts[place.slot]:
                pool = place.slot.rpartition(" #")[0], one.tier
                pools[pool][one.problem].append(one.proportion)
                labels[pool][place.label] = None
    compared = []
    for pool, proportions in pools.items():
        for problem, own in sorted(proportions.items(), key=lambda item: (fmean(item[1]), item[0])):
            others = [
                proportion
                for name, some in proportions.items()
                if name != problem
                for proportion in some
            ]
            compared.append((pool, problem, own, others, statistics.chance_of_so_low(own, others)))
    tests = sum(chance is not None for *_, chance in compared)
    return [
        Sibling(
            ", ".join(labels[pool]),
            problem,
            len(own),
            statistics.difficulty(own),
            statistics.difficulty(others),
            None if chance is None else min(chance * tests, 1),
        )
        for pool, problem, own, others, chance in compared
    ]


def _mistakes(results: Sequence[Result]) -> list[CommonMistake]:
    made: Counter[tuple[str, str]] = Counter()
    asked: Counter[str] = Counter()
    explanations: dict[tuple[str, str], str] = {}
    for result in results:
        records = result.paper.questions if result.paper else []
        own = {
            (record.problem, mistake.name): mistake.explanation
            for record, marked in zip(records, result.questions, strict=True)
            for part, found in zip(record.parts, marked.parts, strict=True)
            for mistake in (part.mistakes if found.mistake else ())
            if mistake.name == found.mistake
        }
        made.update(own.keys())
        asked.update({record.problem for record in records})
        explanations |= own
    return [
        CommonMistake(problem, name, explanations[problem, name], count, asked[problem])
        for (problem, name), count in made.most_common(_MOST_MISTAKES)
    ]
