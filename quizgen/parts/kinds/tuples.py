"""A set of numbers, or of tuples of numbers."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from quizgen.content.readable import readable_line
from quizgen.content.tree import Inlines
from quizgen.core.errors import AuthorError
from quizgen.core.lists import one_each
from quizgen.parts.definitions import Part
from quizgen.parts.instructions import Instruction
from quizgen.parts.keys import NOTHING, AnswerKey, ReplyMark, Samples, Typed, net_credit, tidied
from quizgen.parts.posed import Blank, PosedPart, PrintedKey
from quizgen.parts.replies.numbers import UnreadableError, exact, read_quantity, without_markup
from quizgen.parts.targets import Target, in_scale_of_key, is_in_scale, split_into, split_list

if TYPE_CHECKING:
    from quizgen.parts.solving.context import Solver

_Stored: TypeAlias = list[list[int | float]]
"""A third is the nearest float, so that is what a typed 1/3 must equal."""
_Tuples: TypeAlias = list[tuple[Fraction, ...]]

_BRACKETED = re.compile(r"[(\[<⟨]([^()\[\]<>⟨⟩]*)[)\]>⟩]")


@dataclass(frozen=True, kw_only=True)
class TupleSet(Part):
    """Every tuple of exact numbers that qualifies. `fields` names a tuple's places."""

    fields: Sequence[str]

    def solve(self, solver: "Solver") -> PosedPart:
        from quizgen.core.exact import as_fraction, as_json_number
        from quizgen.parts.solving.precision import exactly

        def as_set(tuples: Iterable[Sequence[object]]) -> _Tuples:
            rows = {tuple(map(as_fraction, exactly(self.name, list(one)))) for one in tuples}
            if any(len(row) != len(one_each(self.fields, len(row))) for row in rows):
                raise AuthorError(f"a tuple of '{self.name}' does not fit its fields.", self.name)
            return sorted(rows)

        def stored(tuples: _Tuples) -> _Stored:
            return [list(map(as_json_number, one)) for one in tuples]

        def shown(tuples: _Tuples) -> Inlines:
            return solver.line([one if len(one) > 1 else one[0] for one in tuples])

        answer = solver.solution_scope[self.name] = solver.settle(self, as_set)
        found = solver.other_answers(self, answer, as_set)
        mistakes, wrong = solver.expect((m, stored(tuples), shown(tuples)) for m, tuples in found)
        fields = one_each(self.fields, len(answer[0]) if answer else 1)
        form = ", ".join(readable_line(solver.line(name)) for name in fields)
        return self.posed(
            TuplesKey(answer=stored(answer), mistakes=mistakes),
            PrintedKey(shown(answer), wrong=wrong),
            Blank(wide=True),
            Instruction("list_tuples" if fields[1:] else "list", form),
        )

    def from_reply(self, reply: _Tuples, is_named: bool, solver: "Solver") -> object:
        from sympy import Rational

        return [tuple(map(Rational, one)) for one in reply]


class TuplesKey(AnswerKey[_Stored, _Tuples], frozen=True, kw_only=True, tag="tuples"):
    is_free: ClassVar[bool] = True
    essay_note: ClassVar[str] = "A set of tuples is asked as written text, and marked by a person"

    def _read(self, typed: Typed, prompt: str) -> tuple[_Tuples, ...]:
        if (text := tidied(typed)) in NOTHING:
            return ([],)
        text = re.sub(r"[{}$]|\band\b", " ", text).strip()
        known = [*self.answer, *(one for mistake in self.mistakes for one in mistake.answer)]
        groups = _BRACKETED.findall(text)
        if groups and _BRACKETED.sub("", text).strip(" ,;"):
            raise UnreadableError("it needs each tuple in brackets, such as (1, 2), (3, 4)")
        width = len(known[0]) if known else len(split_list(groups[0], True)) if groups else 1
        if width == 1:
            are_whole = all(one[0] == int(one[0]) for one in known)
            lists = _single_numbers("; ".join(groups) or text, are_whole)
            return tuple(way for rows in lists for way in self._readings(rows, prompt))
        rows = [split_into(width, group) for group in groups or text.split(";")]
        if any(len(row) != width for row in rows):
            raise UnreadableError(f"it needs {width} numbers in each pair of brackets")
        return self._readings(rows, prompt)

    def _readings(self, rows: list[list[str]], prompt: str) -> tuple[_Tuples, ...]:
        columns = []
        for index, texts in enumerate(zip(*rows, strict=True)):
            targets = [Target(*[one[index]] * 3) for one in self.answer]
            column = [read_quantity(without_markup(text)) for text in texts]
            columns.append(in_scale_of_key(column, [targets] * len(column), prompt))
        first, last = (
            sorted({tuple(number[which] for number in row) for row in zip(*columns, strict=True)})
            for which in (0, -1)
        )
        return (first,) if first == last else (first, last)

    def _credit(self, reading: _Tuples, answer: _Stored) -> Fraction:
        given = {tuple(map(float, one)) for one in reading}
        return net_credit(given, {tuple(map(float, one)) for one in answer})

    def samples(self) -> Samples:
        right = " ".join(f"({', '.join(map(repr, one))})" for one in self.answer)
        some = next((one for mistake in self.mistakes for one in mistake.answer), [1])
        wrong = "none" if self.answer else f"({', '.join(map(repr, some))})"
        return Samples(right or "none", wrong, "(1, 2) or so")

    def figures_in(self, reading: _Tuples) -> list[Fraction]:
        return [number for one in reading for number in one]

    def has_figures(self, reading: _Tuples) -> bool:
        """An empty set is as easy to make up as a 0."""
        return True

    @property
    def right_figures(self) -> list[Fraction]:
        return [exact(number) for one in self.answer for number in one]

    def to_follow(self, reading: _Tuples, mark: ReplyMark, unrounded: bool) -> object:
        is_real = mark.mistake or is_in_scale(self.figures_in(reading), self.right_figures)
        return reading if is_real else None


def _single_numbers(text: str, are_whole: bool) -> list[list[list[str]]]:
    """Each way to split a list. `1,5` is two numbers where whole ones are asked for."""
    ways = (False,) if ";" in text else (True,) if are_whole else (True, False)
    lists = [split_list(text, commas_separate) for commas_separate in ways]
    possible = [one for one in lists if one and all(piece.count(",") < 2 for piece in one)]
    if not possible:
        raise UnreadableError("it needs a list of numbers, such as 1, 2, 3")
    return [[[number] for number in one] for one in possible]
