"""An expression, which is compared with a reply by their values at sample points."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain, combinations
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec.structs import replace

from quizgen.content.readable import readable_line
from quizgen.core.errors import UnsuitableError
from quizgen.parts.algebra.grammar import read_expression
from quizgen.parts.algebra.samples import POINTS, SamplePoints, points_for
from quizgen.parts.algebra.tokens import IllegibleError
from quizgen.parts.algebra.values import Tree
from quizgen.parts.cues import MULTIPLE, Rules, most_related
from quizgen.parts.definitions import Mistake, Part
from quizgen.parts.instructions import Instruction
from quizgen.parts.keys import AnswerKey, ReplyMark, Samples, Typed, joined
from quizgen.parts.kinds.choice import among_offered
from quizgen.parts.posed import Blank, PosedPart, PrintedKey
from quizgen.parts.replies.numbers import UnreadableError

if TYPE_CHECKING:
    from quizgen.core.exact import Exact
    from quizgen.parts.solving.context import Solver


@dataclass(frozen=True, kw_only=True)
class Expression(Part):
    """A sympy expression in `variables`, which are sympy Symbols. Any equivalent reply is right."""

    variables: Sequence[Any]
    up_to_constant: bool = False
    """For an antiderivative: a reply may differ by a constant, and the key adds "+ C"."""
    domain: "Mapping[Any, tuple[Exact | None, Exact | None]]" = field(default_factory=dict)
    """The least and the most of a variable, where a reply need agree only between them."""
    label: str = ""

    def solve(self, solver: "Solver") -> PosedPart:
        from quizgen.parts.solving import symbolic

        spans = symbolic.spans_of(self)
        text = solver.settle(self, lambda value: symbolic.as_typed(self, value))
        answer = symbolic.checked(self, solver.known[self.name].exact)
        solver.solution_scope[self.name] = answer
        points = points_for(read_expression(text, tuple(spans)), spans)
        if len(points) < POINTS:
            raise UnsuitableError(
                f"'{self.name}' is real and moderate almost nowhere: give it a domain"
            )
        accept = SamplePoints(list(spans), points, self.up_to_constant)
        key = ExpressionKey(answer=text, accept=accept, mistakes=[])
        found = list(self._mistakes(key, solver))
        mistakes, wrong = solver.expect((m, t, symbolic.shown(self, v)) for m, t, v in found)
        text, offered = symbolic.options(self, key, [answer, *(v for _, _, v in found)], solver)
        names = ", ".join(readable_line(solver.line(symbol)) for symbol in self.variables)
        label = solver.line(self.label)
        part = self.posed(
            replace(key, answer=text, mistakes=mistakes, label=readable_line(label)),
            PrintedKey(symbolic.shown(self, answer), wrong=wrong),
            Blank(label, wide=True),
            Instruction("expression", names),
            offered=offered,
        )
        return among_offered(part) if offered and solver.layout.as_choices else part

    def _mistakes(
        self, key: "ExpressionKey", solver: "Solver"
    ) -> Iterator[tuple[Mistake, str, object]]:
        from quizgen.parts.solving import symbolic

        for mistake, gives in solver.mistakes(self):
            about = f"the mistake '{mistake.name}' of '{self.name}'"
            try:
                text = symbolic.as_typed(self, gives)
            except UnsuitableError:
                solver.redraw_or_note(f"{about} is undefined", "it is left out")
                continue
            if not key.accept.are_equivalent(key.answer, text):
                yield mistake, text, symbolic.checked(self, gives)
            elif not self.may_coincide:
                solver.redraw_or_note(f"{about} is equivalent to the answer", "it is left out")

    def from_reply(self, reply: str, is_named: bool, solver: "Solver") -> object:
        """Only a named mistake counts, so that sympy never works on what was typed."""
        from quizgen.parts.solving.symbolic import as_typed

        with suppress(UnsuitableError):
            return next((v for _, v in solver.mistakes(self) if as_typed(self, v) == reply), None)
        return None


class ExpressionKey(AnswerKey[str, Tree], frozen=True, kw_only=True, tag="expression"):
    """An answer is the expression as a student could type it. It also names an offered option."""

    accept: SamplePoints
    label: str = ""

    is_free: ClassVar[bool] = True
    choice_note: ClassVar[str] = "An expression is asked as a single choice among its mistakes"
    essay_note: ClassVar[str] = (
        "An expression with too few mistakes to offer is written, and marked by a person"
    )

    @property
    def acceptance(self) -> SamplePoints:
        return self.accept

    def _read(self, typed: Typed, prompt: str) -> tuple[Tree, ...]:
        try:
            return (self.accept.read(joined(typed)),)
        except IllegibleError as error:
            raise UnreadableError(str(error)) from None

    def _credit(self, reading: Tree, answer: str) -> Fraction:
        return Fraction(self.accept.is_equivalent(answer, reading))

    def samples(self) -> Samples:
        return Samples(
            self.answer, f"{self.answer} + {self.accept.variables[0]}", f"({self.answer}"
        )

    def to_follow(self, reading: Tree, mark: ReplyMark, unrounded: bool) -> object:
        return self.answer_of(mark)

    def option_credit(self, name: str) -> Fraction:
        return Fraction(self.accept.are_equivalent(self.answer, name))

    def faults(self, part: PosedPart) -> Iterator[str]:
        for mistake in self.mistakes:
            if self.accept.are_equivalent(self.answer, mistake.answer):
                yield f"the mistake '{mistake.name}' of '{part.name}' is equivalent to the answer"

    def blind_rules_as_choice(self, part: PosedPart, seed: int) -> Rules:
        yield from super().blind_rules_as_choice(part, seed)
        names = [option.name for option in part.offered]
        pairs = (pair for pair in combinations(names, 2) if self.accept.simple_factor(*pair))
        relatives = Counter(chain.from_iterable(pairs))
        others = [relatives[name] for name in names if name != self.answer]
        for cue, left in most_related(MULTIPLE, relatives[self.answer], others):
            yield cue, left / len(names)
