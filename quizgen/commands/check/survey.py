"""Drawing one problem many times and gathering its faults."""

import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from quizgen.core import limits
from quizgen.core.errors import QuizgenError, RejectedError
from quizgen.core.seeds import derive
from quizgen.core.workers.service import begin_step
from quizgen.core.workers.worker import WorkerEndedError
from quizgen.parts.solving.context import Origin
from quizgen.problems.authoring.problem import Problem
from quizgen.problems.authoring.watchdog import OverdueError
from quizgen.problems.checks.arithmetic import false_links
from quizgen.problems.checks.guessing import Guessing
from quizgen.problems.checks.keys import key_faults, lax_intervals
from quizgen.problems.checks.report import Fault
from quizgen.problems.checks.variety import Variety
from quizgen.problems.checks.wording import ugly_text
from quizgen.problems.posing.data import question_data
from quizgen.problems.posing.drawing import pose_stored, preview, preview_layout
from quizgen.problems.posing.posed import Posed
from quizgen.render.html.proofing import faulty_formula

Surveyed = tuple[list[Fault], list[int]]

REPEATED_DRAWS = 12
"""So many of the first draws are made again, from their seed and from their parameters."""

_PROOFED_DRAWS = 40
_REWORKED_DRAWS = 20
_MOST_REJECTIONS_A_DRAW = 100
_DRAWS_TO_JUDGE_REJECTIONS = 20


def digest(posed: Posed) -> int:
    return derive(json.dumps(question_data(posed), sort_keys=True))


def survey_in_worker(draws: int, problem: Problem) -> Surveyed:
    # A problem may print in every draw.
    with Path(os.devnull).open("w", encoding="utf-8", newline="") as nowhere:  # noqa: SIM117
        with redirect_stdout(nowhere), redirect_stderr(nowhere):
            return survey(problem, draws, lambda seed: begin_step(seed, limits.DRAW_SECONDS))


def survey_ended(problem: Problem, end: WorkerEndedError) -> Surveyed:
    """The result for a problem whose worker hung or crashed."""
    seed = end.step or 0
    if end.has_hung:
        return [_hang(problem, seed, end.place)], []
    why = end.output.strip().partition("\n")[0][:200]
    cause = f"it ended Python{end.place and f', at {end.place}'}. {why}".strip()
    return [Fault(problem.id, seed, "exception", cause)], []


def _hang(problem: Problem, seed: int, place: str) -> Fault:
    cause = f"still running after {limits.DRAW_SECONDS:g} s{place and f', at {place}'}"
    return Fault(problem.id, seed, "hang", cause)


def survey(problem: Problem, draws: int, starting: Callable[[int], None]) -> Surveyed:
    """The first fault of each sort, and digests of the first draws. `starting` hears each seed."""
    faults: dict[str, Fault] = {}
    digests = []
    rejections: Counter[str] = Counter()
    variety, guessing = Variety(problem), Guessing()
    shape = None
    for seed in range(draws if problem.draw else 1):
        starting(seed)
        try:
            posed = preview(problem, seed, rejections=rejections)
        except OverdueError as error:
            return [*faults.values(), _hang(problem, seed, error.place)], []
        except QuizgenError as error:
            kind = "rejections" if isinstance(error, RejectedError) else "exception"
            said = str(error).removeprefix(f"{problem.id} ")
            return [*faults.values(), Fault(problem.id, seed, kind, said)], []
        if excess := _too_many(rejections, seed + 1):
            return [*faults.values(), Fault(problem.id, seed, "rejections", excess)], []
        shape = shape or _shape(posed)
        if seed < REPEATED_DRAWS:
            digests.append(digest(posed))
        for kind, sort, cause in _faults_of(posed, seed, shape):
            faults.setdefault(sort, Fault(problem.id, seed, kind, cause))
        variety.add(posed)
        guessing.add(posed, seed)
    found = list(faults.values())
    if problem.draw and (shortfall := variety.fault()):
        found.append(Fault(problem.id, 0, "variety", shortfall))
    found += (Fault(problem.id, seed, "guessable", cause) for seed, cause in guessing.faults())
    return found, digests


def _too_many(rejections: Counter[str], draws: int) -> str | None:
    total = rejections.total()
    if total <= _MOST_REJECTIONS_A_DRAW * max(draws, _DRAWS_TO_JUDGE_REJECTIONS):
        return None
    [(why, _)] = rejections.most_common(1)
    return f"{total / (total + draws):.1%} of draws are rejected, most often because {why}"


def _shape(posed: Posed) -> list[tuple[str, str, int]]:
    return [(part.name, part.kind, part.weight) for part in posed.parts]


def _faults_of(
    posed: Posed, seed: int, shape: list[tuple[str, str, int]]
) -> Iterator[tuple[str, str, str]]:
    """Each fault's kind, what sets it apart from others, and its cause."""
    if _shape(posed) != shape:
        yield "parts", "parts", "its parts or their weights differ from those of seed 0"
    for part in posed.parts:
        yield from (("key", cause, cause) for cause in key_faults(part))
        yield from (("key", what, f"{what}: {how}") for what, how in lax_intervals(part))
    yield from (("text", what, f'{what}, in "{words}"') for what, words in ugly_text(posed))
    if seed < _PROOFED_DRAWS and (error := faulty_formula(posed)):
        yield "formula", "formula", str(error).removeprefix(f"{posed.problem.id} ")
    if seed < _REWORKED_DRAWS:
        yield from (("arithmetic", _form(link), link) for link in false_links(posed))
    if seed < REPEATED_DRAWS and not _survives_storage(posed, seed):
        yield "storage", "storage", "its parameters give another question once stored as JSON"


def _form(link: str) -> str:
    """What is alike in every draw of a false line: all but its figures and their signs."""
    return re.sub(r"[\d.()]|-(?! )", "", link.partition(" is false")[0])


def _survives_storage(posed: Posed, seed: int) -> bool:
    stored = json.loads(json.dumps(posed.parameters))
    try:
        again = pose_stored(
            posed.problem, stored, Origin.STORED, preview_layout(posed.problem, seed)
        )
    except QuizgenError:
        return False
    return digest(again) == digest(posed)
