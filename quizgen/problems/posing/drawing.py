"""Drawing parameters until they make a good question, and posing stored ones again."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from quizgen.core import limits
from quizgen.core.errors import QuizgenError, RejectedError, UnsuitableError
from quizgen.core.seeds import derive
from quizgen.parts.posed import Layout
from quizgen.parts.solving.context import Origin
from quizgen.problems.authoring.blame import blame, place_of_error
from quizgen.problems.authoring.causes import cause_of
from quizgen.problems.authoring.draw import Draw
from quizgen.problems.authoring.problem import Parameters, Problem
from quizgen.problems.authoring.scenario import UnknownScenarioError
from quizgen.problems.authoring.watchdog import OverdueError, in_time
from quizgen.problems.posing.parameters import (
    arguments,
    as_plain,
    checked_settings,
    drawn_parameters,
    fingerprint,
)
from quizgen.problems.posing.pose import pose
from quizgen.problems.posing.posed import Posed, visible_content

# Values that a user set are usually at fault themselves, so more draws seldom help.
_TRIES_AROUND_SETTINGS = 50
_MANY_REJECTIONS = 100
# Where rounding early is itself a named mistake, no draw is free of this.
_MOST_UNFAIR = 4
_UNFAIR = "rounding early gives a named mistake, or changes a later answer"
# After so many repeats in a row, the chance that a variant is still unseen is tiny.
_FEWEST_REPEATS, _REPEATS_A_VARIANT = 100, 10


class _Rejections:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._latest: dict[str, UnsuitableError] = {}

    def add(self, rejection: UnsuitableError) -> None:
        why = str(rejection).rstrip(".")
        self.counts[why] += 1
        self._latest[why] = rejection

    def error(self, problem: Problem) -> RejectedError:
        [(why, _)] = self.counts.most_common(1)
        place = place_of_error(problem, self._latest[why])
        return RejectedError(
            f"{problem.id} ({place}): every draw was rejected, most often because {why}."
        )

    def release(self) -> None:
        """Each error holds the frames that hold it, and workers seldom look for cycles."""
        self._latest.clear()


def draw_question(
    problem: Problem,
    seed: int,
    layout: Layout,
    settings: Mapping[str, Any] | None = None,
    rejections: Counter[str] | None = None,
) -> Posed:
    """A question from this stream. `rejections` counts why draws were thrown away."""
    if settings:
        return in_time(problem, lambda: _with_settings(problem, Draw(seed), layout, settings))
    own = _Rejections()
    try:
        return in_time(problem, lambda: _first_suitable(problem, Draw(seed), layout, own))
    except OverdueError:
        # Slow draws that are all thrown away use the time up too, and no loop is to blame.
        if own.counts.total() < _MANY_REJECTIONS:
            raise
        raise own.error(problem) from None
    finally:
        own.release()
        if rejections is not None:
            rejections.update(own.counts)


def _first_suitable(problem: Problem, draw: Draw, layout: Layout, rejections: _Rejections) -> Posed:
    for _ in range(limits.DRAW_TRIES if problem.draw else 1):
        try:
            posed = pose(problem, drawn_parameters(problem, draw), Origin.DRAWN, layout)
            if not (posed.is_unfair and problem.draw and rejections.counts[_UNFAIR] < _MOST_UNFAIR):
                return posed
            rejections.add(UnsuitableError(_UNFAIR))
        except UnsuitableError as rejection:
            rejections.add(rejection)
        except (Exception, SystemExit) as error:
            raise blame(problem, error) from error
    raise rejections.error(problem)


def preview(
    problem: Problem,
    seed: int,
    settings: Mapping[str, Any] | None = None,
    rejections: Counter[str] | None = None,
    as_choices: bool = False,
) -> Posed:
    """The draw that `show` and `check` mean by this seed, from a stream that no exam shares."""
    stream = derive("preview", seed, problem.id)
    layout = replace(preview_layout(problem, seed), as_choices=as_choices)
    return draw_question(problem, stream, layout, settings, rejections)


def preview_layout(problem: Problem, seed: int) -> Layout:
    return Layout(derive("preview layout", seed, problem.id))


def _with_settings(
    problem: Problem, draw: Draw, layout: Layout, settings: Mapping[str, Any]
) -> Posed:
    try:
        own = checked_settings(problem, settings)
    except QuizgenError as error:
        raise QuizgenError(f"{problem.id}: {error}") from None
    required = problem.types.keys() - problem.defaults.keys()
    # A drawn scenario would not fit the user's data, so what has a default falls back on it.
    has_own_data = bool((required - set(problem.apart)) & own.keys())
    kept = (required if has_own_data else problem.types.keys()) - own.keys()
    for tries_left in reversed(range(_TRIES_AROUND_SETTINGS if kept else 1)):
        drawn = draw_question(problem, draw.integer(0, 2**53), layout).parameters if kept else {}
        parameters = {name: value for name, value in drawn.items() if name in kept} | own
        try:
            return pose(problem, parameters, Origin.SET, layout)
        except (Exception, SystemExit) as error:
            if not tries_left:
                raise _refusal(problem, error) from error
    raise AssertionError("the last try returns or raises")


def _refusal(problem: Problem, error: BaseException) -> QuizgenError:
    if isinstance(error, UnsuitableError):
        why = str(error).rstrip(".")
        return QuizgenError(f"{problem.id} has no answer for these values: {why}.")
    return QuizgenError(f"These values cannot be posed by {blame(problem, error)}")


def pose_stored(problem: Problem, parameters: Parameters, origin: Origin, layout: Layout) -> Posed:
    """The question for parameters that a manifest holds, upgraded if the problem has changed."""
    return in_time(problem, lambda: _posed_again(problem, parameters, origin, layout))


def _posed_again(problem: Problem, parameters: Parameters, origin: Origin, layout: Layout) -> Posed:
    try:
        if problem.upgrade:
            parameters = as_plain(problem.upgrade(dict(parameters)))
        arguments(problem, parameters)
    except UnknownScenarioError as error:  # A private bank is missing, which no upgrade fixes.
        raise QuizgenError(f"{problem.id}: {error}") from error
    except (Exception, SystemExit) as error:
        raise QuizgenError(
            f"{problem.id} no longer takes the parameters that were stored for it: "
            f"{cause_of(error)} Its author can supply an `upgrade`."
        ) from error
    try:
        return pose(problem, parameters, origin, layout)
    except (Exception, SystemExit) as error:
        raise _refusal(problem, error) from error


def distinct(
    draw: Callable[[int], Posed], is_wanted: Callable[[Posed], bool] = lambda posed: True
) -> Iterator[tuple[int, Posed]]:
    """Each new question from `draw(0)`, `draw(1)` and so on, with its index, until they run out.

    The same parameters are the same question, whatever wrong options are made up for it.
    """
    seen: set[int] = set()
    used: set[str] = set()
    repeats = 0
    for index in count():
        posed = draw(index)
        key = fingerprint(posed.parameters)
        if (
            key not in used
            and (content := hash(visible_content(posed))) not in seen
            and is_wanted(posed)
        ):
            seen.add(content)
            used.add(key)
            repeats = 0
            yield index, posed
        repeats += 1
        if not posed.problem.draw or repeats > max(_FEWEST_REPEATS, _REPEATS_A_VARIANT * len(seen)):
            return
