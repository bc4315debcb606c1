"""What students have met in earlier builds, so that a resit can avoid it."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from quizgen.core.errors import QuizgenError
from quizgen.problems.authoring.problem import Parameters, Problem
from quizgen.problems.authoring.scenario import Scenario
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
    stories = {name: set(_scenarios(value)) for name, value in given.items()}
    rest = {name: value for name, value in parameters.items() if not stories.get(name)}
    is_numeric = any(character.isdigit() for character in json.dumps(list(rest.values())))
    numbers = (problem.id, fingerprint(rest if is_numeric else parameters))
    return {numbers, *(story for some in stories.values() for story in some)}


def _scenarios(value: Any) -> Iterator[Scenario]:
    if isinstance(value, Scenario):
        yield value
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _scenarios(item)


class SeenQuestions:
    def __init__(self) -> None:
        self._by_student: dict[str, set[object]] = defaultdict(set)

    def add(self, student: str, problem: Problem, parameters: Parameters) -> None:
        self._by_student[student] |= _traits(problem, parameters)

    def overlap(self, student: str, problem: Problem, parameters: Parameters) -> tuple[int, int]:
        """How much of the question the student has surely met, and how much they may have."""
        if not self._by_student:
            return 0, 0
        traits = _traits(problem, parameters)
        if student == ANYONE:
            return 0, sum(any(t in met for met in self._by_student.values()) for t in traits)
        own, unnamed = (self._by_student.get(who, set()) for who in (student, ANYONE))
        return len(traits & own), len(traits & unnamed)
