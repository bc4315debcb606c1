"""What students have met in earlier builds, so that a resit can avoid it."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import product
from typing import Any

from quizgen.core.errors import QuizgenError
from quizgen.core.lists import as_paths
from quizgen.core.seeds import derive
from quizgen.exams.manifest.model import Manifest, manifest_at
from quizgen.problems.authoring.problem import Parameters, Problem
from quizgen.problems.authoring.scenario import Scenario
from quizgen.problems.loading.library import Library, Paths
from quizgen.problems.posing.parameters import arguments, fingerprint

ANYONE = ""
"""Stands for the student who sat a paper that had no name on it."""


def _traits(problem: Problem, parameters: Parameters) -> set[object]:
    """A question's scenarios, and its other parameters taken together."""
    given: dict[str, Any] = {}
    with suppress(QuizgenError):
        given = arguments(
            problem, problem.upgrade(dict(parameters)) if problem.upgrade else parameters
        )
    scenarios = {name: set(_scenarios(value)) for name, value in given.items()}
    rest = {name: value for name, value in parameters.items() if not scenarios.get(name)}
    is_numeric = any(character.isdigit() for character in json.dumps(list(rest.values())))
    numbers = (problem.id, fingerprint(rest if is_numeric else parameters))
    return {numbers, *(one for some in scenarios.values() for one in some)}


def _scenarios(value: Any) -> Iterator[Scenario]:
    if isinstance(value, Scenario):
        yield value
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _scenarios(item)


def builds_to_avoid(given: Paths | None, last: Manifest | None) -> dict[str, str]:
    """The place of each, by a name that survives a move. An empty list forgets the last build's."""
    named = {}
    for path in as_paths(given or ()):
        build = _read(place := str(path.resolve()))
        named[f"{derive(build.seed, build.papers[0].code):x}"] = place
    return (last.avoid if last and (named or given is None) else {}) | named


def _read(place: str) -> Manifest:
    manifest = Manifest.read_settled(manifest_at(place))
    if manifest is None:
        raise QuizgenError(f"There is no build to avoid at {place}. Give its place with --avoid.")
    return manifest


class SeenQuestions:
    """`student_ids` has this exam's students by their candidate numbers, if it has any."""

    def __init__(
        self, builds: Iterable[str], library: Library, student_ids: Mapping[str, str]
    ) -> None:
        self._by_student: dict[str, set[object]] = defaultdict(set)
        # A student may have another candidate number at each sitting, or none.
        numbers = {own: number for number, own in student_ids.items()}
        for manifest in map(_read, builds):
            for paper in manifest.all_papers:
                own = manifest.student_ids.get(paper.student, paper.student)
                ids = (
                    {numbers.get(own, own), paper.student} if paper.kind == "student" else {ANYONE}
                )
                for student, question in product(ids, paper.questions):
                    # A problem that this exam's banks lack cannot come up again.
                    with suppress(QuizgenError):
                        traits = _traits(library.problem(question.problem), question.parameters)
                        self._by_student[student] |= traits

    def overlap(self, student: str, problem: Problem, parameters: Parameters) -> tuple[int, int]:
        """How much of the question the student has surely met, and how much they may have."""
        if not self._by_student:
            return 0, 0
        traits = _traits(problem, parameters)
        if student == ANYONE:
            return 0, sum(any(t in met for met in self._by_student.values()) for t in traits)
        own, unnamed = (self._by_student.get(who, set()) for who in (student, ANYONE))
        return len(traits & own), len(traits & unnamed)
