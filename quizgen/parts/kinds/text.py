"""A word or a short phrase, which is marked against the spellings that its author lists."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace

from quizgen.core.errors import AuthorError
from quizgen.core.letters import letter
from quizgen.core.limits import REPLY_CHARACTERS
from quizgen.core.lists import as_list
from quizgen.parts.definitions import Mistake, Part
from quizgen.parts.instructions import Instruction
from quizgen.parts.keys import GAPS, AnswerKey, ReplyMark, Samples, Typed
from quizgen.parts.kinds.choice import among_offered
from quizgen.parts.posed import Blank, Option, PosedPart, PrintedKey
from quizgen.parts.replies.numbers import tidy
from quizgen.parts.replies.words import Spellings, as_keyed

if TYPE_CHECKING:
    from quizgen.parts.solving.context import Solver

_LONGEST = 80
_FEWEST_MISTAKES_TO_OFFER, _MOST_OPTIONS = 2, 5
_MARKUP = re.compile(r"<<.+>>|^\$.+\$$")


def spelling_fault(spelling: object) -> str | None:
    """Why students could not give this as an answer."""
    if not isinstance(spelling, str):
        return "is not a text"
    if tidy(spelling) in GAPS or not as_keyed(spelling):
        return "cannot be told from an empty box"
    if len(spelling) > _LONGEST:
        return f"is over {_LONGEST} characters long"
    if _MARKUP.search(spelling):
        return "must be plain text, as a student types it, with no formula or <<value>>"
    return None


@dataclass(frozen=True, kw_only=True)
class ShortText(Part):
    """A word or phrase. The answer is its spelling, or a list of them with the usual one first.

    Each mistake gives wrong spellings in the same way. Accents count. Spacing, a final full stop
    and, unless `match_case` is set, capitals do not. Any other spelling goes to a marker.
    """

    match_case: bool = False

    needs_room: ClassVar[bool] = False

    def solve(self, solver: "Solver") -> PosedPart:
        from quizgen.parts.solving.context import Known

        answer, *others = right = solver.settle(self, self._spellings)
        # Later parts and the solution get one spelling, as they would from a student.
        solver.remember(self.name, Known(answer, answer, answer), answer)
        accept = Spellings(right, {}, self.match_case)
        found = list(self._mistakes(accept, solver))
        accept = replace(accept, wrong={mistake.name: wrong for mistake, wrong in found})
        mistakes, wrong = solver.expect((m, texts[0], (", ".join(texts),)) for m, texts in found)
        answer, offered = self._options(accept, solver)
        # A key in another language translates the "to" of a range, which this is not.
        listed = ", ".join(f"“{one}”" for one in right).replace(" to ", "\u00a0to ")
        part = self.posed(
            TextKey(answer=answer, accept=accept, mistakes=mistakes),
            PrintedKey((right[0],), accepted=(listed,) if others else (), wrong=wrong),
            Blank(wide=True),
            Instruction("match_case") if self.match_case else "",
            offered=offered,
        )
        # Mistakes that are listed after the exam do not turn a printed box into a choice.
        was_a_box = solver.layout.kinds.get(self.name) == part.kind
        is_choice = offered and solver.layout.as_choices and not was_a_box
        return among_offered(part) if is_choice else part

    def _spellings(self, given: object) -> list[str]:
        spellings = as_list(given)
        if not spellings or isinstance(given, set | frozenset):
            raise self._error("needs a spelling, or a list of them with the usual one first")
        for spelling in spellings:
            if fault := spelling_fault(spelling):
                raise self._error(f"has {spelling!r:.40}, which {fault}")
        return list(dict.fromkeys(" ".join(spelling.split()) for spelling in spellings))

    def _mistakes(self, accept: Spellings, solver: "Solver") -> Iterator[tuple[Mistake, list[str]]]:
        """Each mistake's spellings, without any that is right in this draw."""
        exactly = replace(accept, match_case=True)
        for mistake, gives in solver.mistakes(self):
            wrong = [
                one for one in self._spellings(gives) if not exactly.is_among(one, accept.right)
            ]
            if alike := [one for one in wrong if accept.is_among(one, accept.right)]:
                raise self._error(
                    f"has the mistake '{alike[0]}', which differs from the answer only in its "
                    "capitals. Set match_case=True"
                )
            if wrong:
                yield mistake, wrong

    def _options(self, accept: Spellings, solver: "Solver") -> tuple[str, tuple[Option, ...]]:
        """The right option, and all of them. Printed options stay, so long as one is right."""
        names = list(solver.layout.texts.get(self.name, ()))
        right = [name for name in names if accept.is_among(name, accept.right)]
        if not right:
            right = accept.right
            # What is declared decides, and not this draw, so that all draws are asked alike.
            if len(self.mistakes) < _FEWEST_MISTAKES_TO_OFFER:
                return right[0], ()
            firsts = (right[0], *(wrong[0] for wrong in accept.wrong.values()))
            names = list(dict.fromkeys(firsts))[:_MOST_OPTIONS]
            if not names[1:]:
                solver.redraw_or_note(
                    f"no mistake of '{self.name}' applies", "it cannot be a choice"
                )
                return right[0], ()
            names = solver.layout.order(self.name, "options", names, shuffle=True)
        return right[0], tuple(Option(name, letter(i), (name,)) for i, name in enumerate(names))

    def _error(self, what: str) -> AuthorError:
        return AuthorError(f"'{self.name}' {what}.", f'"{self.name}"')


class TextKey(AnswerKey[str, str], frozen=True, kw_only=True, tag="text"):
    accept: Spellings

    is_free: ClassVar[bool] = True
    choice_note: ClassVar[str] = (
        "A short text that the format cannot mark is asked as a single choice among its mistakes"
    )
    essay_note: ClassVar[str] = (
        "A short text is marked by a person, since the format cannot compare its capitals or signs"
    )

    @property
    def acceptance(self) -> Spellings:
        return self.accept

    def _read(self, typed: Typed, prompt: str) -> tuple[str, ...]:
        return (self.accept.comparable(typed if isinstance(typed, str) else " ".join(typed)),)

    def credit(self, reading: str) -> Fraction:
        return Fraction(self.accept.is_among(reading, self.accept.right))

    def _mistakes_in(self, reading: str) -> Iterator[str]:
        wrong = self.accept.wrong.items()
        return (name for name, spellings in wrong if self.accept.is_among(reading, spellings))

    def mark(self, readings: Sequence[str]) -> ReplyMark:
        mark = super().mark(readings)
        if mark.credit or mark.mistake or not readings:
            return mark
        return replace(mark, doubt=f"the key has '{self.answer}', and does not list this spelling")

    def samples(self) -> Samples:
        wrong = self.mistakes[0].answer if self.mistakes else None
        return Samples(f" {self.accept.right[-1]} ", wrong, "x" * (REPLY_CHARACTERS + 1))

    def to_follow(self, reading: str, mark: ReplyMark, unrounded: bool) -> object:
        """A problem's code gets only spellings that it listed itself."""
        return self.answer if mark.credit else self.answer_of(mark)

    def option_credit(self, name: str) -> Fraction:
        return self.credit(name)
