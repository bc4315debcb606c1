"""The plan of the mock exam, from which the script deals each sitting."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from statistics import mean
from typing import Any

from quizgen.exams.papers.plan import POINTS_A_TIER
from quizgen.exams.papers.points import share
from quizgen.practice.course import Course, Mock, MockQuestion
from quizgen.problems.authoring.problem import Problem

_QUESTIONS_WITH_NO_EXAM = 5
_ROUND_MINUTES = 5


def mock_plan(course: Course, weights: Mapping[str, tuple[int, ...]]) -> dict[str, Any]:
    """Its minutes, and for each place the problems that may fill it, with their parts' points."""
    mock = course.mock or _one_of_each_tier(course.problems)
    pools = [_pool(question, course.problems) for question in mock.questions]
    needed = sum(mean(problem.minutes for problem in pool) for pool in pools)
    return {
        "minutes": mock.minutes or _ROUND_MINUTES * math.ceil(needed / _ROUND_MINUTES),
        "points": float(sum(question.points for question in mock.questions)),
        "places": [
            {p.id: list(map(float, share(question.points, weights[p.id]))) for p in pool}
            for question, pool in zip(mock.questions, pools, strict=True)
        ],
    }


def _pooled_if_any(problems: Sequence[Problem]) -> Sequence[Problem]:
    return [problem for problem in problems if problem.pooled] or problems


def _pool(question: MockQuestion, problems: Sequence[Problem]) -> Sequence[Problem]:
    return _pooled_if_any(
        [p for p in problems if p.family in question.families and p.tier == question.tier]
    )


def _one_of_each_tier(problems: Sequence[Problem]) -> Mock:
    """With few tiers, it goes round them again while there are problems left."""
    pooled = _pooled_if_any(problems)
    tiers = [problem.tier for problem in pooled]
    rounds = sorted((tiers[:index].count(tier), tier) for index, tier in enumerate(tiers))
    chosen = sorted(tier for _, tier in rounds[:_QUESTIONS_WITH_NO_EXAM])
    families = tuple({problem.family for problem in pooled})
    return Mock(None, tuple(MockQuestion(families, t, Fraction(POINTS_A_TIER * t)) for t in chosen))
