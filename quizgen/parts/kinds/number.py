"""One number."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Self

from quizgen.content.plain import plain_line
from quizgen.content.readable import readable_line
from quizgen.content.tree import Inlines
from quizgen.core.errors import AuthorError
from quizgen.core.seeds import derive
from quizgen.parts.cues import Rules, by_value
from quizgen.parts.definitions import NumericPart
from quizgen.parts.keys import ReplyMark, Samples, Typed, joined
from quizgen.parts.posed import Blank, PosedPart, PrintedKey
from quizgen.parts.replies.numbers import exact, read_quantity, without_markup
from quizgen.parts.replies.words import without_label
from quizgen.parts.targets import Ends, NumericKey, Target, in_scale_of_key, is_in_scale

if TYPE_CHECKING:
    from quizgen.core.exact import Exact, Rounded
    from quizgen.parts.solving.context import Solver

_LEADING_NUMBER = re.compile(r"\$?([−-]?[\d.]+)(?: \\times 10\^\{(-?\d+)\})?")
_SMALL, _LUCK_OF_A_SMALL_NUMBER = 20, 1 / 8


@dataclass(frozen=True, kw_only=True)
class Number(NumericPart):
    """One number, rounded to `decimals` or significant `figures`, or else exact, as a count is."""

    figures: int | None = None
    tolerance: "Exact | None" = None
    """How far off a reply may be, as 0.05 or "5%", in place of all that rounds to it."""
    label: str = ""
    unit: str = ""
    signed: bool = False
    """Whether the key writes + before a positive number, as for a charge."""

    def solve(self, solver: "Solver") -> PosedPart:
        from quizgen.content.helpers import unit_text
        from quizgen.parts.solving import as_choice, precision, results

        tolerance = precision.tolerance_of(self, solver)
        decimals, is_told = self.decimals, self.decimals is not None or self.figures is not None
        if tolerance and not is_told:
            exact = solver.work(self.name, self.answer).exact
            decimals = precision.decimals_within(exact, tolerance)
        result = results.work_out(self.name, self.answer, decimals, self.figures, solver, self)
        if isinstance(result.printed, list | tuple):
            cause = f"'{self.name}' has several numbers: use NumberTable."
            raise AuthorError(cause, f'"{self.name}"')
        [number], found = results.asked_numbers(self, result, self.within, solver, tolerance)
        label = solver.line(self.label)
        unit = solver.line(unit_text(self.unit)) if self.unit else ()
        after = () if not unit else unit if unit[0] in ("%", "°") else (" ", *unit)

        def shown(value: "Rounded") -> Inlines:
            sign = ("+",) if self.signed and value.units > 0 else ()
            return (*sign, *as_choice.written(value), *after)

        mistakes, wrong = result.expect(found, results.as_json, shown, solver)
        is_asked_to_round = is_told or not tolerance
        key = NumberKey(
            answer=results.as_json(number.answer),
            accept=number.interval.as_json(),
            mistakes=mistakes,
            decimals=result.decimals if is_asked_to_round else None,
            figures=result.figures,
            has_tolerance=number.has_tolerance,
            unit=readable_line(unit) if unit else "",
            label=readable_line(label) if label else "",
        )
        accepted = (str(number.interval),) if result.is_rounded else ()
        printed = PrintedKey(shown(number.answer), accepted=accepted, wrong=wrong)
        instruction = result.instruction("round") if is_asked_to_round else ""
        part = self.posed(key, printed, Blank(label, unit), instruction, numbers=(number,))
        if solver.layout.as_choices:
            return as_choice.by_number(part, number, *solver.layout.for_options(self.name), shown)
        return part

    def from_reply(self, reply: Fraction | str, is_named: bool, solver: "Solver") -> object:
        is_filler = isinstance(reply, str) and not is_named  # No method gives such an option.
        numbers = None if is_filler else self.if_possible([Fraction(reply)])
        return numbers[0] if numbers else None


class NumberKey(NumericKey[int | float, Fraction | None], frozen=True, kw_only=True, tag="number"):
    accept: Ends
    figures: int | None = None
    has_tolerance: bool = False
    unit: str = ""
    label: str = ""

    @property
    def acceptance(self) -> Ends:
        return self.accept

    @property
    def one_number(self) -> Target:
        return Target(self.answer, *self.accept)

    @property
    def targets(self) -> list[Target]:
        return [self.one_number]

    def values_in(self, answer: int | float) -> list[int | float]:
        return [answer]

    def _read(self, typed: Typed, prompt: str) -> tuple[Fraction, ...]:
        number = read_quantity(without_label(without_markup(joined(typed)), self.label), self.unit)
        return in_scale_of_key([number], [self.targets], prompt, self.unit)[0]

    def credit(self, reading: Fraction | None) -> Fraction:
        return Fraction(self.one_number.accepts(reading))

    def samples(self) -> Samples:
        target = self.one_number
        return Samples(f"{target.inside} {self.unit}".strip(), target.outside, "1..2")

    @property
    def luck(self) -> float:
        is_small = abs(self.answer) < _SMALL and self.answer % 0.5 == 0
        return _LUCK_OF_A_SMALL_NUMBER if is_small else super().luck

    def figures_in(self, reading: Fraction | None) -> list[Fraction]:
        return [] if reading is None else [reading]

    def to_follow(self, reading: Fraction | None, mark: ReplyMark, unrounded: bool) -> object:
        if (gives := self.answer_of(mark)) is not None:
            return exact(gives) if unrounded else reading
        return reading if is_in_scale(self.figures_in(reading), self.right_figures) else None

    def without_trivial(
        self, reading: Fraction | None, given: Collection[Fraction]
    ) -> Fraction | None:
        return self.one_number.unless_trivial(reading, given)

    def followed_credit(self, followed: Self, reading: Fraction | None) -> Fraction:
        decimals = None if followed.figures or followed.has_tolerance else self.decimals
        return Fraction(followed.one_number.accepts_as_asked(reading, decimals))

    def option_credit(self, name: str) -> Fraction:
        return self.credit(Fraction(name))

    def faults(self, part: PosedPart) -> Iterator[str]:
        printed = leading_number(plain_line(part.key.brief))
        return self.range_faults(
            part.name, self.answer, self.answer if printed is None else printed
        )

    def blind_rules_as_choice(self, part: PosedPart, seed: int) -> Rules:
        from quizgen.parts.solving.as_choice import offered_values

        values, right, _ = offered_values(part.numbers[0], derive(seed, part.name))
        names = list(map(str, values))
        return by_value(names.pop(right), names)


def leading_number(text: str) -> float | None:
    found = _LEADING_NUMBER.match(text)
    return float(f"{found[1].replace('−', '-')}e{found[2] or 0}") if found else None
