"""What an exam could ask just as practice does: whole questions, or parts, that hardly vary."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import comb, sqrt
from typing import NamedTuple

from quizgen.content.plain import plain_line
from quizgen.core.seeds import derive
from quizgen.parts.posed import Layout, PosedPart, Ticks
from quizgen.problems.authoring.problem import Problem
from quizgen.problems.posing.drawing import draw_question
from quizgen.problems.posing.parameters import fingerprint
from quizgen.problems.posing.posed import Posed, visible_content

# In multiples of the root of the variety wanted, so that a problem at the limit gives about 3
# pairs of equal draws at first, and 50 in all. One that gives none at first is drawn no more.
_FIRST_DRAWS, _ALL_DRAWS = 2.5, 10
# A part has few wordings if two draws share one at least this often.
_OFTEN = 0.1


class Repeats(NamedTuple):
    is_whole: bool
    parts: frozenset[str] = frozenset()


def repeats_in(problem: Problem, variety: int) -> Repeats:
    """A whole question repeats if two draws are alike more often than once in `variety`."""
    if not problem.draw:
        return Repeats(is_whole=True)
    first, most = (round(draws * sqrt(variety)) for draws in (_FIRST_DRAWS, _ALL_DRAWS))
    sample = _draws(problem, range(first))
    if _chance_alike(sample):
        sample += _draws(problem, range(first, most))
    by_name = defaultdict(list)
    for posed in sample:
        for part in posed.parts:
            by_name[part.name].append(part)
    fixed = frozenset(name for name, parts in by_name.items() if _is_fixed(parts))
    is_all_fixed = any(fixed.issuperset(part.name for part in posed.parts) for posed in sample)
    return Repeats(is_all_fixed or _chance_alike(sample) * variety > 1, fixed)


def _draws(problem: Problem, indices: range) -> list[Posed]:
    # No seed is used, so that every page of one exam leaves out the same.
    streams = (derive("practice repeats", problem.id, index) for index in indices)
    return [draw_question(problem, stream, Layout(stream)) for stream in streams]


def _chance_alike(sample: Sequence[Posed]) -> float:
    """The same parameters are the same question, whatever wrong options are made up for it."""
    same_parameters = _chance_equal(fingerprint(posed.parameters) for posed in sample)
    return max(same_parameters, _chance_equal(map(visible_content, sample)))


def _chance_equal(items: Iterable[object]) -> float:
    counts = Counter(items)
    return sum(comb(count, 2) for count in counts.values()) / max(comb(counts.total(), 2), 1)


def _is_fixed(parts: Sequence[PosedPart]) -> bool:
    """Whether it has few wordings, and each has one answer whatever the rest of the question."""
    wordings = list(map(_wording, parts))
    pairs = set(zip(wordings, map(_answer, parts), strict=True))
    return len(pairs) == len(set(wordings)) and _chance_equal(wordings) >= _OFTEN


def _wording(part: PosedPart) -> object:
    ask = part.ask
    return ask.prompt, ask.form, frozenset(plain_line(one.text) for one in ask.options + ask.items)


def _answer(part: PosedPart) -> object:
    answer = part.answer_key.answer
    if part.key.rubric:
        return part.key.full
    if isinstance(part.ask.field, Ticks):
        return frozenset(part.right_options)
    return repr(sorted(answer.items()) if isinstance(answer, dict) else answer)
