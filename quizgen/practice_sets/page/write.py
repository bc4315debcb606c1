"""Putting a course's questions, cards and mock exam into one HTML file."""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from statistics import mean
from typing import Any

from quizgen.content.compose import compose
from quizgen.content.fill import fill_line
from quizgen.core.seeds import derive
from quizgen.core.workers.parallel import in_parallel
from quizgen.exams.papers.plan import POINTS_A_TIER
from quizgen.exams.papers.points import share
from quizgen.practice_sets.course import Course, Mock, MockQuestion
from quizgen.practice_sets.page.packs import Pack, pack
from quizgen.problems.authoring.blame import blaming, blaming_layouts
from quizgen.problems.authoring.problem import Card, Problem
from quizgen.render.html.layouts import page_layouts
from quizgen.render.html.standalone import blocks, line
from quizgen.render.html.writer import escape

# With no count, the problems share so many variants out, within these bounds for each.
_VARIANTS_IN_ALL, _FEWEST, _MOST = 1400, 8, 20
_FEWEST_TO_SHARE = 60
_QUESTIONS_WITH_NO_EXAM = 5
_ROUND_MINUTES = 5


def write_page(course: Course, progress: Callable[[float], None] = lambda share: None) -> bytes:
    problems = course.problems
    count = course.count or min(max(_VARIANTS_IN_ALL // len(problems), _FEWEST), _MOST)
    is_large = count * len(problems) >= _FEWEST_TO_SHARE
    packs: list[Pack] = []
    for packed in in_parallel(partial(_pack, course, count), problems, is_large):
        packs.append(packed)
        progress(len(packs) / len(problems))
    texts = [packed.text for packed in packs]
    weights = {p.id: packed.weights for p, packed in zip(problems, packs, strict=True)}
    mock = _mock_plan(course, weights)
    data = {
        "id": f"{derive(mock, *texts):x}",
        "title": course.title,
        "families": [_family(course, name) for name in dict.fromkeys(p.family for p in problems)],
        "problems": [
            {"id": p.id, "family": p.family, "tier": p.tier.value, "minutes": p.minutes}
            for p in problems
        ],
        "mock": mock,
    }
    with blaming_layouts(course.templates):
        page = page_layouts(course.templates, "practice").get_template("page.html")
        return page.render(course=data, packs=zip(weights, texts, strict=True)).encode()


def _pack(course: Course, count: int, problem: Problem) -> Pack:
    variants = course.variants(problem, count)
    with blaming(problem):
        return pack(variants)


def _family(course: Course, name: str) -> dict[str, Any]:
    card, title = course.cards.get(name), course.family_title(name)
    return {
        "name": name,
        "title": title,
        "heading": _authored(card.title) if card else escape(title),
        "card": _card(card) if card else "",
    }


def _authored(text: str) -> str:
    return line(fill_line(text, {}))


def _card(card: Card) -> str:
    formulas = "".join(
        f'<dt>{_authored(name)}</dt><dd class="wide">{blocks(compose(formula, {}))}</dd>'
        for name, formula in card.formulas.items()
    )
    traps = "".join(f"<li>{_authored(trap)}</li>" for trap in card.traps)
    return (f"<h3>Formulas</h3><dl>{formulas}</dl>" if formulas else "") + (
        f"<h3>Traps</h3><ul>{traps}</ul>" if traps else ""
    )


def _mock_plan(course: Course, weights: Mapping[str, tuple[int, ...]]) -> dict[str, Any]:
    """The minutes, and for each place the problems that may fill it, with their parts' points."""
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
