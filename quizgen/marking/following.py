"""Follow-through: credit for a part that is worked correctly from the student's own wrong answer.

Only real work is followed, so that a guess earns nothing. What one answer must be is its key's
`to_follow`, and the rules that compare several answers are here. This alone needs the problems
themselves, so they are loaded only once it is called for.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from quizgen.core.errors import QuizgenError
from quizgen.exams.manifest.model import QuestionRecord
from quizgen.marking.entries import Reply
from quizgen.parts.keys import SomeKey, agreed
from quizgen.parts.record import PartRecord
from quizgen.parts.targets import FAR

if TYPE_CHECKING:
    from quizgen.problems.loading.library import Library
Answered: TypeAlias = tuple[PartRecord, Reply]

_NEAR = 2


@dataclass
class Follower:
    banks: Sequence[str]
    _stopped: dict[str, list[str]] = field(default_factory=dict)
    """For each problem, what was said each time that its code never ended."""

    @cached_property
    def _library(self) -> "Library":
        from quizgen.problems.loading.library import Library

        # A bank that has moved matters only if one of its problems is wanted.
        return Library([bank for bank in self.banks if Path(bank).exists()])

    def keys(
        self, question: QuestionRecord, own: Mapping[str, object], mistaken: Collection[str]
    ) -> dict[str, SomeKey]:
        from quizgen.parts.solving.context import Origin
        from quizgen.problems.authoring.watchdog import OverdueError, in_time
        from quizgen.problems.posing.parameters import as_plain
        from quizgen.problems.posing.pose import follow_through

        def work() -> dict[str, SomeKey]:
            parameters = question.parameters
            if problem.upgrade:
                parameters = as_plain(problem.upgrade(dict(parameters)))
            origin = Origin.SET if question.set else Origin.STORED
            return follow_through(problem, parameters, origin, own, mistaken)

        stopped = self._stopped.setdefault(question.problem, [])
        if stopped[1:]:  # Once may be a wild reply. More would cost as long for every student.
            raise QuizgenError(stopped[-1])
        try:
            problem = self._library.problem(question.problem)
            keys = in_time(problem, work)
        except OverdueError as error:
            stopped.append(f"follow-through was stopped in {error} Fix it, or type points.")
            raise QuizgenError(stopped[-1]) from None
        except Exception as error:
            raise QuizgenError(
                f"follow-through needs {question.problem}: give its bank with --bank, or type "
                f"points. ({error})"
            ) from error
        for part in question.parts:
            key = keys.get(part.name)
            is_untouched = part.acceptance and own.keys().isdisjoint(part.follows)
            if (key and part.authored_kind not in (None, key.kind)) or (
                is_untouched and (not key or key.answer != part.answer)
            ):
                raise QuizgenError(
                    f"follow-through needs {question.problem}, whose answers have changed since "
                    "the build. Build again first."
                )
        return keys


class FollowThrough:
    """One student's follow-through on one question. Ask for the parts in their order.

    `script` is all that they answered, on every question.
    """

    def __init__(
        self,
        follower: Follower | None,
        question: QuestionRecord,
        replies: Mapping[str, Reply],
        script: Sequence[Answered],
    ) -> None:
        self._follower, self._question, self._replies = follower, question, replies
        self._script = script
        self._followed: set[str] = set()
        self._keys: dict[str, dict[str, SomeKey]] = {}

    def credit(self, part: PartRecord) -> Fraction:
        """The best credit that the part's reply earns, from the key or from earlier replies."""
        reply = self._replies[part.name]
        best = reply.mark.credit
        if best == 1 or not reply.readings or not part.follows or self._follower is None:
            return best
        sources = [one for one in self._answered if one[0].name in part.follows]
        if all(earlier.mark.credit == 1 for _, earlier in sources) or self._is_guessed:
            return best
        is_alone = _count_typed(self._script) == 1
        if not _can_go_on(part, sources, self._followed, is_alone):
            return best
        readings = [_without_trivial(part, one, sources) for one in reply.readings]
        for own in self._ways():
            if own.keys().isdisjoint(part.follows):
                continue
            if (way := repr(own)) not in self._keys:
                mistaken = [name for name in own if self._replies[name].mark.mistake]
                self._keys[way] = self._follower.keys(self._question, own, mistaken)
            if key := self._keys[way].get(part.name):
                best = max(best, agreed(part.followed_credit(key, one) for one in readings))
            if best == 1:
                self._followed.add(part.name)
                break
        return best

    @cached_property
    def _answered(self) -> list[Answered]:
        return answered_in(self._question.parts, self._replies)

    @cached_property
    def _is_guessed(self) -> bool:
        if not _count_typed(self._answered):
            # Within one question, a student who works it out often ticks the same letter too.
            return _is_constant(self._script, ticks=True)
        return _is_constant(self._answered) or _is_constant(self._script)

    def _ways(self) -> Iterator[dict[str, object]]:
        """What the student may have gone on from: figures as written, or with all their digits."""
        yield self._own(0)
        yield self._own(-1)
        yield self._own(0, unrounded=self._followed)

    def _own(self, which: int, unrounded: Collection[str] | None = None) -> dict[str, object]:
        """The wrong replies that other parts rest on, and any right ones that come after them."""
        parts = self._question.parts
        wanted = {name for part in parts for name in part.follows}.difference(unrounded or ())
        own: dict[str, object] = {}
        for part, reply in self._answered:
            is_right = reply.mark.credit == 1 and own.keys().isdisjoint(part.follows)
            if is_right or part.name not in wanted:
                continue
            value = part.to_follow(reply.readings[which], reply.mark, unrounded is not None)
            if value is not None:
                own[part.name] = value
        return own


def _typed(part: PartRecord, reply: Reply) -> list[Fraction]:
    return part.figures_in(reply.readings[0])


def _ticked(part: PartRecord, reply: Reply) -> list[int]:
    return [at for at, option in enumerate(part.options) if option.name == reply.readings[0]]


def _count_typed(answered: Iterable[Answered]) -> int:
    return sum(len(_typed(*one)) for one in answered)


def _is_constant(answered: Sequence[Answered], ticks: bool = False) -> bool:
    """Whether several boxes all hold one number or, with `ticks`, a tick in one place."""
    values = [value for one in answered for value in (_ticked if ticks else _typed)(*one)]
    return len(values) > 1 and values.count(values[0]) == len(values)


def _can_go_on(
    part: PartRecord, sources: Sequence[Answered], followed: Iterable[str], is_alone: bool
) -> bool:
    """Whether the replies that `part` is worked from leave real work for it.

    `is_alone` says that the whole script has one number only.
    """
    figures = [(one, reply) for one, reply in sources if one.has_figures(reply.readings[0])]
    if not figures:
        return True
    if not part.is_ticked:
        return any(number for one in figures for number in _typed(*one))
    # Some made-up figure suits any tick, so here the figures themselves must show working.
    if any(reply.mark.credit < 1 and not any(_typed(source, reply)) for source, reply in figures):
        return False
    if is_alone:
        # Nothing else shows whether it is a guess, so a round one is taken for one.
        return any(one[1].mark.mistake and not _is_round(*one) for one in figures)
    return any(
        one[1].mark.shows_work or one[0].name in followed or _is_near(*one) for one in figures
    )


def _is_round(part: PartRecord, reply: Reply) -> bool:
    return all(float(f"{float(number):.1g}") == float(number) for number in _typed(part, reply))


def _is_near(part: PartRecord, reply: Reply) -> bool:
    """Whether half of its numbers or more are within a factor of two, whatever their sign."""
    right = part.right_figures
    pairs = zip(map(abs, _typed(part, reply)), map(abs, right), strict=False)
    return 2 * sum(max(pair) <= _NEAR * min(pair) for pair in pairs) >= len(right)


def _without_trivial(part: PartRecord, reading: object, sources: Sequence[Answered]) -> object:
    """The reading, without any number that `sources` give with no work, as a wrong 0 or 1 does."""
    given = [number for one in sources for number in _typed(*one)]
    if not given or any(_has_neutral(*one) for one in sources):
        return part.without_trivial(reading, given)
    # Numbers that are copied from the question often cancel it, so they too give 0 with no work.
    is_worked = all(reply.mark.shows_work for _, reply in sources)
    return reading if is_worked else part.without_trivial(reading, ())


def _has_neutral(part: PartRecord, reply: Reply) -> bool:
    """Whether it has a 1, a 0 or nearly 0, where the key has something else."""
    if not part.one_number and reply.mark.shows_work:
        return False
    pairs = zip(_typed(part, reply), part.right_figures, strict=False)
    return any(
        typed != right and (abs(typed) == 1 or FAR * abs(typed) < abs(right))
        for typed, right in pairs
    )


def answered_in(parts: Iterable[PartRecord], replies: Mapping[str, Reply]) -> list[Answered]:
    found = ((part, replies.get(part.name)) for part in parts)
    return [(part, reply) for part, reply in found if reply and reply.readings]
