"""Working out a step, a number or a table, and rounding it as it is printed."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from quizgen.content.tree import Inlines
from quizgen.core.errors import AuthorError, UnsuitableError
from quizgen.core.exact import Exact, Rounded, as_decimal, as_json_number, rounded, significant
from quizgen.parts.definitions import Mistake, NumericPart, Step, T
from quizgen.parts.instructions import Instruction
from quizgen.parts.posed import AskedNumber, Wrong
from quizgen.parts.solving.context import Known, Origin, Precision, Solver
from quizgen.parts.solving.early_rounding import early_rounded
from quizgen.parts.solving.interval import (
    Bounds,
    Interval,
    accepted,
    around,
    is_possible,
    rounded_alike,
    tolerated,
)
from quizgen.parts.solving.precision import (
    decimals_for,
    each,
    exactly,
    numbers_in,
)
from quizgen.parts.solving.rounding_remarks import is_moved
from quizgen.parts.targets import NumericMistake


class RoundedResult(Struct, frozen=True, gc=False):
    """A number or nested lists of them, as printed."""

    printed: Any
    variants: tuple[Any, ...]
    decimals: int | None
    figures: int | None
    kept: int | None = None
    """The digits that students are told to keep in their working."""
    early: Sequence[Any] = ()
    """The replies of students who round otherwise than the solution does."""

    @property
    def is_rounded(self) -> bool:
        return self.decimals is not None or self.figures is not None

    def intervals(self, within: Bounds, more: Sequence[Any] = ()) -> list[Interval]:
        columns = zip(*map(numbers_in, (self.printed, *self.variants, *more)), strict=True)
        if not self.is_rounded:
            return [around(cell, is_rounded=False) for cell, *_ in columns]
        return [accepted(cell, others, within) for cell, *others in columns]

    def is_loose(self) -> bool:
        """Whether rounding along the way moves a number by over three last digits and 1%."""
        columns = zip(*map(numbers_in, (self.printed, *self.variants)), strict=True)
        return self.is_rounded and any(_is_loose(cell, others) for cell, *others in columns)

    def expect(
        self,
        found: Sequence[tuple[Mistake, Any]],
        stored: Callable[[Any], T],
        shown: Callable[[Any], Inlines],
        solver: Solver,
    ) -> tuple[list[NumericMistake[T]], tuple[Wrong, ...]]:
        """As `Solver.expect`, with the range that counts as each number of each mistake."""
        expected, wrong = solver.expect((m, value, shown(value)) for m, value in found)
        mistakes = []
        for one in expected:
            ranges = [around(n, self.is_rounded).as_json() for n in numbers_in(one.answer)]
            mistakes.append(NumericMistake(one.name, stored(one.answer), one.explanation, ranges))
        return mistakes, wrong

    def instruction(self, name: str) -> str:
        keep = (
            Instruction("keep_figures" if self.figures else "keep", self.kept)
            if self.kept
            else None
        )
        if self.figures:
            return Instruction("figures" + "_one" * (self.figures == 1), self.figures, keep)
        if self.decimals is None:
            return ""
        return Instruction(
            name + {0: "_whole", 1: "_one"}.get(self.decimals, ""), self.decimals, keep
        )


def _is_loose(number: Rounded, variants: Sequence[Exact]) -> bool:
    last = number.exponent + 1 - number.figures if number.figures else -number.decimals
    values = [one.fraction for one in rounded_alike(number, variants)]
    width = max(values) - min(values) + Fraction(10) ** last
    return width > max(4 * Fraction(10) ** last, abs(number.fraction) / 100)


def _printed(value: Exact, decimals: int | None, figures: int | None) -> Rounded:
    if figures is not None:
        return significant(value, figures)
    if decimals is not None:
        return rounded(value, decimals)
    return as_decimal(value, 20) or rounded(value, 3)


def as_json(printed: Any) -> Any:
    return each(lambda number: as_json_number(number.exact), printed)


def work_out(
    name: str,
    answer: Any,
    asked: int | None,
    figures: int | None,
    solver: Solver,
    part: NumericPart | None = None,
) -> RoundedResult:
    """With no `part`, it is a step."""
    worked = solver.work(name, answer)
    exact = exactly(name, worked.exact)
    if figures is None:
        decimals = decimals_for(name, numbers_in(exact), asked, solver)
    elif asked is None:
        decimals, figures = None, figures + solver.more_decimals[name]
    else:
        raise AuthorError(f"'{name}' takes decimals or figures, not both.", f'"{name}"')
    is_exact = decimals is None and figures is None
    if is_exact and any(exactly(name, other) != exact for other in worked.variants):
        solver.redraw_or_note(
            f"rounding along the way changes the exact answer to '{name}'",
            "markers should follow the student's own figures",
        )
    printed = each(lambda number: _printed(number, decimals, figures), exact)
    values = chained = each(lambda number: number.value, printed)
    if worked.chained is not worked.exact:
        try:
            chained = each(lambda number: _printed(number, decimals, figures).value, worked.chained)
        except UnsuitableError:
            chained = values
    precision = (
        Precision(figures, True) if figures else None if decimals is None else Precision(decimals)
    )
    early, kept, extra = [], None, _extra_digits(part) if part else 0
    if part and precision:
        kept = precision.digits + extra if extra else None
        early = early_rounded(part, printed, precision, extra, worked.formula, solver)
    elif part:
        solver.unrounded.append((worked.formula, lambda other: exactly(name, other) == exact))
    forms: Any = None if part else {}
    known = Known(exact, values, chained, precision, early, worked.formula, forms)
    solver.remember(name, known, each(Rounded.trimmed, printed))
    variants = tuple(each(lambda v: v, one) for one in worked.variants)
    if variants and is_moved(printed, variants):
        solver.moved_by_rounding[name] = answer, printed
    result = RoundedResult(printed, variants, decimals, figures, kept, early)
    if solver.origin is Origin.SET and result.is_loose():
        solver.too_coarse |= solver.sources[name]
    return result


def _extra_digits(part: NumericPart) -> int:
    """How many more a student is told to keep in the working than in the answer."""
    if part.keep is None:
        return 0
    asked = getattr(part, "figures", None) or part.decimals
    if asked is None or type(part.keep) is not int or part.keep <= max(asked, 1):
        cause = f"the `keep` of '{part.name}' must be 2 or more, and above its decimals or figures."
        raise AuthorError(cause, "keep=")
    return part.keep - asked


def solve_step(step: Step, solver: Solver) -> None:
    work_out(step.name, step.value, step.decimals, step.figures, solver)


def asked_numbers(
    part: NumericPart,
    result: RoundedResult,
    within: Bounds,
    solver: Solver,
    tolerance: Exact | None = None,
) -> tuple[tuple[AskedNumber, ...], list[tuple[Mistake, Any]]]:
    """Each number with its range, which stops `within` these bounds, and the mistakes outside."""
    answers = numbers_in(result.printed)
    for number in answers:
        # A drawn answer out of bounds is a faulty solver, which redrawing would hide.
        if not is_possible(number.exact, part.within):
            cause = f"'{part.name}' is {number}, outside {part.within}."
            raise AuthorError(cause, f'"{part.name}"')
    if tolerance:
        intervals = [tolerated(result.printed, result.variants, tolerance)]
        mistakes = list(_mistakes_of(part, result, intervals, solver))
    else:
        intervals, mistakes = _ranges_and_mistakes(part, result, within, solver)
    columns = zip(answers, intervals, *(numbers_in(value) for _, value in mistakes), strict=True)
    numbers = (
        AskedNumber(answer, interval, result.is_rounded, part.within, tuple(wrong), bool(tolerance))
        for answer, interval, *wrong in columns
    )
    return tuple(numbers), mistakes


def _ranges_and_mistakes(
    part: NumericPart, result: RoundedResult, within: Bounds, solver: Solver
) -> tuple[list[Interval], list[tuple[Mistake, Any]]]:
    """Rounding early is accepted too, unless a named mistake would then be."""
    narrow = result.intervals(within)
    mistakes = list(_mistakes_of(part, result, narrow, solver))
    if not result.early:
        return narrow, mistakes
    wide = result.intervals(within, result.early)
    if any(all(map(Interval.holds, wide, numbers_in(value))) for _, value in mistakes):
        solver.is_unfair = True
        return narrow, mistakes
    return wide, mistakes


def _mistakes_of(
    part: NumericPart, result: RoundedResult, intervals: Sequence[Interval], solver: Solver
) -> Iterator[tuple[Mistake, Any]]:
    """Each mistake's printed value, if a marker can tell it from the answer."""
    for mistake, gives in part.mistakes.items():
        about = f"the mistake '{mistake.name}' of '{part.name}'"
        try:
            value = solver.mistaken(part.name, gives)
            if value is None:
                continue
            exact = exactly(part.name, value, about)
            printed = each(lambda n: _printed(n, result.decimals, result.figures), exact)
        except (ZeroDivisionError, UnsuitableError):
            solver.redraw_or_note(f"{about} is undefined", "it is left out")
            continue
        cells = numbers_in(printed)
        if len(cells) != len(intervals):
            raise AuthorError(f"{about} has another shape than the answer.", f'"{part.name}"')
        if part.may_coincide and numbers_in(exact) == numbers_in(solver.known[part.name].exact):
            continue
        if all(map(Interval.holds, intervals, cells)):
            solver.redraw_or_note(f"{about} lies inside the accepted interval", "it is left out")
        else:
            yield mistake, printed
