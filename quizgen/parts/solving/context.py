"""What the parts of one question share while it is posed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import Enum, auto
from types import FunctionType
from typing import Any

from msgspec import Struct

from quizgen.content.fill import fill_line
from quizgen.content.plain import plain_line
from quizgen.content.tree import Inlines
from quizgen.core.errors import AuthorError, UnsuitableError, suggestion
from quizgen.parts.definitions import Derived, Mistake, Part, T
from quizgen.parts.keys import Expected
from quizgen.parts.posed import Layout, Wrong


class Origin(Enum):
    """Where the parameters came from, which decides what to do when they are awkward."""

    DRAWN = auto()
    STORED = auto()
    SET = auto()


class Precision(Struct, frozen=True, gc=False):
    digits: int
    in_figures: bool = False
    """Whether they are significant figures, and not decimals."""

    def finer(self, more: int) -> "Precision":
        return Precision(self.digits + more, self.in_figures)


class AnswerFunction:
    """An answer's function, which works each list of arguments only once."""

    def __init__(self, derived: Derived) -> None:
        self.names = derived.names
        self._function = derived.function
        self._tried: list[list[Any]] = []
        self.results: list[Any] = []

    def __call__(self, arguments: list[Any]) -> Any:
        for tried, result in zip(self._tried, self.results, strict=True):
            if tried == arguments:
                return result
        self.results.append(self._function(*arguments))
        self._tried.append(arguments)
        return self.results[-1]


class Known(Struct, frozen=True, gc=False):
    """An earlier result, in the forms that a student may go on from."""

    exact: Any
    printed: Any
    """The exact value, rounded."""
    chained: Any
    """Worked from rounded values, and rounded again."""
    precision: Precision | None = None
    accepted: Sequence[Any] = ()
    """For a part, the other replies that earn its marks."""
    formula: AnswerFunction | None = None
    forms: dict[object, list[Any]] | None = None
    """For a step, which students round as they please: its values at each precision so far."""


class Worked(Struct, frozen=True, gc=False):
    exact: Any
    chained: Any
    variants: tuple[Any, ...] = ()
    """What comes of rounding along the way."""
    formula: AnswerFunction | None = None


def as_derived(answer: Any) -> Derived:
    """A function with the names of its arguments."""
    if isinstance(answer, Derived):
        return answer
    needed = answer.__code__.co_argcount - len(answer.__defaults__ or ())
    return Derived(answer, *answer.__code__.co_varnames[:needed])


class Solver:
    def __init__(
        self, scope: dict[str, object], for_key: dict[str, object], origin: Origin, layout: Layout
    ) -> None:
        self.origin = origin
        self.layout = layout
        self.scope = scope
        self.key_scope = for_key | scope
        """What the answer key sees before any part is solved. A student's text sees `scope`."""
        self.solution_scope = dict(self.key_scope)
        self.known: dict[str, Known] = {}
        self.sources: dict[str, set[str]] = {}
        self.more_decimals: dict[str, int] = defaultdict(int)
        self.too_coarse: set[str] = set()
        """Results whose rounding throws a later answer far off."""
        self.moved_by_rounding: dict[str, tuple[Any, Any]] = {}
        """Each result that rounding along the way moves: its function, and what is printed."""
        self.remarked: set[tuple[str, int]] = set()
        """Those of their numbers on which the solution has remarked already."""
        self.notes: list[str] = []
        self.is_unfair = False
        """Whether some fair way of rounding must be refused, so that another draw is better."""
        self.unrounded: list[tuple[AnswerFunction | None, Callable[[Any], bool]]] = []
        """Each answer that is not rounded: its function, and a test of whether a result is it."""

    def remember(self, name: str, known: Known, shown: object) -> None:
        self.known[name] = known
        self.solution_scope[name] = shown

    def redraw_or_note(self, why: str, remedy: str) -> None:
        """Reject a draw. Parameters that cannot be redrawn get the remedy and a note."""
        if self.origin is Origin.DRAWN:
            raise UnsuitableError(why)
        self.notes.append(f"{why}, so {remedy}.")

    def work(self, name: str, answer: Any) -> Worked:
        """The answer, calling it along each way of rounding if it is a function."""
        if isinstance(answer, FunctionType):
            answer = as_derived(answer)
        sources = self.sources[name] = set[str]()
        if not isinstance(answer, Derived):
            return Worked(answer, answer)
        for one in answer.names:
            sources.update((one,), self.sources.get(one, ()))
        inputs = [self._earlier(name, earlier) for earlier in answer.names]
        exact = [known.exact for known in inputs]
        chained = [known.chained for known in inputs]
        paths = [chained, [known.printed for known in inputs]]
        paths += [[*exact[:i], known.printed, *exact[i + 1 :]] for i, known in enumerate(inputs)]
        formula = AnswerFunction(answer)
        value = last = formula(exact)
        for path in paths:
            # A student whose rounding made a divisor zero would keep more digits.
            with suppress(ArithmeticError, UnsuitableError):
                result = formula(path)
                last = result if path is chained else last
        return Worked(value, last, tuple(formula.results[1:]), formula)

    def mistaken(self, name: str, gives: Any) -> Any:
        """What a mistake gives, from exact values alone."""
        if isinstance(gives, FunctionType):
            gives = as_derived(gives)
        if not isinstance(gives, Derived):
            return gives
        return gives.function(*[self._earlier(name, earlier).exact for earlier in gives.names])

    def _earlier(self, name: str, needed: str) -> Known:
        if needed not in self.known:
            raise AuthorError(
                f"'{name}' is worked from '{needed}', which is no earlier part or step."
                + suggestion(needed, self.known),
                f'"{name}"',
            )
        return self.known[needed]

    def line(self, source: object) -> Inlines:
        """A line of the student's text, with its values inserted."""
        return fill_line(source, self.scope)

    def expect(
        self, found: Iterable[tuple[Mistake, T, Inlines]]
    ) -> tuple[list[Expected[T]], tuple[Wrong, ...]]:
        """Mistakes, each with its answer and how that is shown, for marking and for printing."""
        expected, wrong = [], []
        for mistake, answer, shown in found:
            explanation = fill_line(mistake.explanation, self.key_scope)
            expected.append(Expected(mistake.name, answer, plain_line(explanation)))
            wrong.append(Wrong(mistake.name, explanation, shown))
        return expected, tuple(wrong)

    def settle(self, part: Part, normal: Callable[[Any], T]) -> T:
        """The answer of a part that is not rounded, which no rounding may overturn."""
        worked = self.work(part.name, part.answer)
        answer = normal(worked.exact)
        if any(normal(variant) != answer for variant in worked.variants):
            self.redraw_or_note(
                f"rounding along the way changes the answer to '{part.name}'",
                "markers should follow the student's own figures",
            )
        self.unrounded.append((worked.formula, lambda other: normal(other) == answer))
        self.known[part.name] = Known(worked.exact, worked.exact, worked.exact)
        return answer

    def mistakes(self, part: Part) -> list[tuple[Mistake, Any]]:
        """Each mistake that applies, with what it gives."""
        found = ((m, self.mistaken(part.name, gives)) for m, gives in part.mistakes.items())
        return [(mistake, gives) for mistake, gives in found if gives is not None]

    def other_answers(
        self, part: Part, answer: T, normal: Callable[[Any], T]
    ) -> list[tuple[Mistake, T]]:
        """Each mistake that gives something else than the answer, in the answer's form."""
        # Redrawing whenever a wrong method hits the right option would make the answer guessable.
        found = ((mistake, normal(gives)) for mistake, gives in self.mistakes(part))
        return [(mistake, gives) for mistake, gives in found if gives != answer]
