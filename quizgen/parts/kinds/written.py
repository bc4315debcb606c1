"""Prose, a derivation or a drawing, which a person marks against a rubric."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from quizgen.content.plain import plain_line, plain_text, short_line
from quizgen.core.errors import AuthorError
from quizgen.core.lists import as_list
from quizgen.parts.definitions import Part
from quizgen.parts.keys import AnswerKey, Samples, Typed
from quizgen.parts.kinds.number import Number
from quizgen.parts.posed import Criterion, Field, Layout, Lines, PosedPart, PrintedKey
from quizgen.parts.replies.numbers import UnreadableError

if TYPE_CHECKING:
    from quizgen.content.plot import Plot
    from quizgen.parts.solving.context import Solver


class WrittenKey(AnswerKey[str, str], frozen=True, kw_only=True, tag="written"):
    """The answer is the model one, as plain text."""

    is_by_hand: ClassVar[bool] = True
    is_free: ClassVar[bool] = True

    def read(self, typed: Typed, prompt: str = "") -> tuple[str, ...]:
        raise UnreadableError("this part is marked by hand")

    def samples(self) -> Samples:
        return Samples(None, None, "some words")


class DrawingKey(WrittenKey, frozen=True, kw_only=True, tag="drawing"):
    essay_note: ClassVar[str] = "A drawing is asked in words, and marked by a person"


@dataclass(frozen=True, kw_only=True)
class Written(Part):
    """Prose or a derivation. The answer is a model one, and `rubric` what earns credit.

    A rubric is a list of criteria, or maps each to its weight. A mistake maps to a few
    words of what the student would write.
    """

    rubric: Sequence[str] | Mapping[str, int]

    def solve(self, solver: "Solver") -> PosedPart:
        return self._posed(WrittenKey, "written", Lines(), solver)

    def _posed(self, key: type[WrittenKey], how: str, field: Field, solver: "Solver") -> PosedPart:
        from quizgen.content.compose import compose
        from quizgen.content.fill import fill_line

        scope, rubric = solver.solution_scope, self.rubric
        weights = rubric if isinstance(rubric, Mapping) else dict.fromkeys(as_list(rubric), 1)
        if not weights:
            cause = f"'{self.name}' needs a rubric: a list of criteria."
            raise AuthorError(cause, f'"{self.name}"')
        model = compose(solver.work(self.name, self.answer).exact, scope)
        said = ((mistake, fill_line(words, scope)) for mistake, words in solver.mistakes(self))
        mistakes, wrong = solver.expect((m, plain_line(words), words) for m, words in said)
        criteria = tuple(Criterion(fill_line(text, scope), n) for text, n in weights.items())
        brief = short_line(model) or (f"{how}: see the rubric",)
        printed = PrintedKey(brief, model, wrong=wrong, rubric=criteria)
        return self.posed(key(answer=plain_text(model), mistakes=mistakes), printed, field)


@dataclass(frozen=True, kw_only=True)
class Drawing(Written):
    """A sketch on `canvas`. The answer is usually `canvas.adding(...)`."""

    canvas: "Plot"

    needs_room: ClassVar[bool] = False

    def solve(self, solver: "Solver") -> PosedPart:
        from quizgen.content.figure import make_figure

        return self._posed(DrawingKey, "drawn", make_figure(self.canvas, solver.scope), solver)


@dataclass(frozen=True, kw_only=True)
class NumberInWords(Written):
    """A Markdown answer that is more than its number, such as `12 N downwards` or `0110`."""

    as_number: Number
    """What is asked on a paper that was printed with a box for the number."""
    may_be_a_choice: bool
    """Whether the number alone makes sense as an option."""

    def as_printed(self, layout: Layout) -> Part:
        is_choice = layout.as_choices and self.may_be_a_choice
        kind = layout.kinds.get(self.name, "choice" if is_choice else "written")
        return self if kind == "written" else self.as_number
