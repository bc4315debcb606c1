"""A table of numbers. As a choice it is asked by one entry, or by two if one has too few values."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, product, repeat
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from msgspec.structs import replace

from quizgen.content import tree
from quizgen.core.errors import AuthorError
from quizgen.core.letters import letter
from quizgen.core.seeds import derive
from quizgen.parts.cues import FEW, OPTIONS, Rules
from quizgen.parts.definitions import Given, NumericPart, T
from quizgen.parts.keys import GAPS, ReplyMark, Samples, Typed, tidied
from quizgen.parts.kinds.choice import among, by_option_text
from quizgen.parts.posed import AskedNumber, Layout, Option, PosedPart, PrintedKey, asking_only
from quizgen.parts.replies.numbers import (
    NumberReading,
    UnreadableError,
    exact,
    read_quantity,
    tidy,
    without_markup,
)
from quizgen.parts.targets import Ends, NumericKey, Target, in_scale_of_key, is_in_scale, split_into

if TYPE_CHECKING:
    from quizgen.core.exact import Rounded
    from quizgen.parts.solving.context import Solver
    from quizgen.parts.solving.interval import Bounds

_Rows: TypeAlias = list[list[int | float | None]]
"""None is a cell that is printed for the student."""
_Cells: TypeAlias = list[Fraction | None]
"""The cells asked, in reading order. None is a box left empty."""

_LONGEST_BRIEF = 24
_EMPTY = NumberReading((), is_percent=False)
_QUESTIONS = {1: "Which value goes at “?”", 2: "Which values go at the two “?”, read row by row?"}
_MARK = re.compile(r"(?<=\| )[?…](?= \|)")


@dataclass(frozen=True, kw_only=True)
class NumberTable(NumericPart):
    """Rows of numbers. A flat list is one row."""

    columns: Sequence[object] = ()
    labels: Sequence[object] = ()
    corner: object = ""

    def solve(self, solver: "Solver") -> PosedPart:
        from quizgen.content.compose import make_grid
        from quizgen.content.values import Table
        from quizgen.parts.solving import precision, results

        result = results.work_out(self.name, self.answer, self.decimals, None, solver, self)
        values = precision.numbers_in(result.printed)
        if not isinstance(result.printed, list | tuple) or not values:
            raise AuthorError(f"'{self.name}' needs a list of numbers, or rows.", f'"{self.name}"')
        numbers, found = results.asked_numbers(self, result, (None, None), solver)
        if self.within == (None, None):
            within = _likely_bounds(values)
            numbers = tuple(replace(number, within=within) for number in numbers)

        def grid(fill: Callable[["Rounded"], object]) -> tree.Grid:
            rows = _as_rows(result.printed)
            cells = [[c.value if isinstance(c, Given) else fill(c) for c in row] for row in rows]
            table = Table(cells, columns=self.columns, labels=self.labels, corner=self.corner)
            return make_grid(table, solver.scope)

        def stored(printed: Any) -> _Rows:
            return _each_asked(printed, results.as_json)

        mistakes, wrong = result.expect(found, stored, _in_a_line, solver)
        ranges = (number.interval.as_json() for number in numbers)
        key = TableKey(
            answer=stored(result.printed),
            accept=_each_asked(result.printed, lambda _: next(ranges)),
            mistakes=mistakes,
            decimals=result.decimals,
        )
        full, accepted = (grid(lambda cell: cell),), _accepted(numbers, result.decimals)
        printed = PrintedKey(_in_a_line(result.printed), full, accepted, wrong)
        field = grid(lambda _: tree.Gap())
        return self.posed(key, printed, field, result.instruction("round_each"), numbers=numbers)

    def from_reply(self, reply: list[Fraction] | str, is_named: bool, solver: "Solver") -> object:
        from quizgen.parts.solving.precision import each

        # Asked as a choice, it shows nothing of the student's own working.
        if isinstance(reply, str) or not (numbers := self.if_possible(reply)):
            return None
        cells = iter(numbers)
        return each(lambda _: next(cells), solver.known[self.name].exact)


def _as_rows(printed: Any) -> list[list[Any]]:
    return [list(row) for row in printed] if isinstance(printed[0], list | tuple) else [printed]


def _each_asked(printed: Any, make: Callable[["Rounded"], T]) -> list[list[T | None]]:
    return [[None if isinstance(c, Given) else make(c) for c in row] for row in _as_rows(printed)]


def _in_a_line(printed: Any) -> tree.Inlines:
    asked = ([str(c) for c in row if not isinstance(c, Given)] for row in _as_rows(printed))
    rows = list(filter(None, asked))
    if sum(map(len, rows)) > _LONGEST_BRIEF:
        rows = [[*list(chain.from_iterable(rows))[:6], "…"]]
    return ("; ".join(map(", ".join, rows)).replace("-", "−"),)


def _likely_bounds(numbers: Sequence["Rounded"]) -> "Bounds":
    """Among counts or proportions, a negative option or one above 1 would be plainly wrong."""
    is_positive = min(number.units for number in numbers) >= 0
    are_proportions = is_positive and all(n.units <= 10**n.decimals for n in numbers)
    return 0 if is_positive else None, 1 if are_proportions else None


def _accepted(numbers: Sequence[AskedNumber], decimals: int | None) -> tree.Inlines:
    if decimals is None:
        return ()
    if any(one.interval.high - one.interval.low > 10 for one in numbers):
        return ("; ".join(str(one.interval) for one in numbers),)
    return (f"each ±0.{'0' * decimals}5",)


class TableKey(NumericKey[_Rows, _Cells], frozen=True, kw_only=True, tag="table"):
    accept: list[list[Ends | None]]

    def __post_init__(self) -> None:
        if list(map(len, self.answer)) != list(map(len, self.accept)):
            raise ValueError("a table's ranges do not fit its answer")

    @property
    def acceptance(self) -> object:
        return self.accept

    @property
    def targets(self) -> list[Target]:
        cells = zip(chain(*self.answer), chain(*self.accept), strict=True)
        return [Target(value, *ends) for value, ends in cells if value is not None and ends]

    def values_in(self, answer: _Rows) -> list[int | float]:
        return [value for row in answer for value in row if value is not None]

    def _read(self, typed: Typed, prompt: str) -> tuple[_Cells, ...]:
        targets = self.targets
        if isinstance(typed, str):
            texts = split_into(len(targets), re.sub(r"[][()]", " ", tidied(typed)))
        else:
            texts = list(map(tidy, typed))
        if len(texts) != len(targets):
            needed = f"it needs {len(targets)} numbers, row by row, with - for an empty box"
            raise UnreadableError(needed)
        numbers = [_EMPTY if one in GAPS else read_quantity(without_markup(one)) for one in texts]
        cells = in_scale_of_key(numbers, [[target] for target in targets], prompt)
        first, last = ([cell[which] if cell else None for cell in cells] for which in (0, -1))
        return (first,) if first == last else (first, last)

    def credit(self, reading: _Cells) -> Fraction:
        return Fraction(sum(map(Target.accepts, self.targets, reading)), len(reading))

    def samples(self) -> Samples:
        targets = self.targets
        right, wrong = " ".join(t.inside for t in targets), " ".join(t.outside for t in targets)
        return Samples(right, wrong, f"{right} 0")

    def figures_in(self, reading: _Cells) -> list[Fraction]:
        return [number for number in reading if number is not None]

    def to_follow(self, reading: _Cells, mark: ReplyMark, unrounded: bool) -> object:
        if gives := self.answer_of(mark):
            return list(map(exact, self.values_in(gives))) if unrounded else reading
        numbers, right = self.figures_in(reading), self.right_figures
        # A table that is mostly wrong, and mostly one number, was filled in and not worked out.
        is_varied = mark.shows_work or 2 * len(set(numbers)) > len(set(right))
        return numbers if numbers == reading and is_varied and is_in_scale(numbers, right) else None

    def without_trivial(self, reading: _Cells, given: Collection[Fraction]) -> _Cells:
        return list(map(Target.unless_trivial, self.targets, reading, repeat(given)))

    def followed_credit(self, followed: Self, reading: _Cells) -> Fraction:
        are_right = map(Target.accepts_as_asked, followed.targets, reading, repeat(self.decimals))
        return Fraction(sum(are_right), len(reading))

    def as_choice(self, part: PosedPart, layout: Layout) -> PosedPart:
        grid, numbers = part.ask.field, part.numbers
        assert isinstance(grid, tree.Grid)
        seed, held = layout.for_options(part.name)
        if all(one.answer.fraction in (0, 1) and not one.is_rounded for one in numbers):
            # Whatever its bounds allow, students can tell that such a table takes no other value.
            numbers = tuple(replace(one, within=(0, 1)) for one in numbers)
            part = replace(part, numbers=numbers)
        asked = _printed_entries(grid, layout.prompts.get(part.name, "")) if held else []
        if not asked:
            # An entry on a bound can only be the first or the last option, so it is seldom asked.
            inner = [i for i, one in enumerate(numbers) if one.answer.value not in one.within]
            pool = inner if derive(seed, "inner") % OPTIONS else ()
            asked, held = [_entry(numbers, derive(seed, "entry"), pool)], ()
        choice = _one_entry(part, asked[0], seed, held)
        if asked[1:] or (len(choice.ask.options) < OPTIONS and not held):
            if numbers[1:]:
                if not asked[1:]:
                    asked = sorted([*asked, _partner(grid, numbers, asked[0], seed)])
                choice = _two_entries(part, asked, seed, held)
            else:
                # One value alone says little about what else the table could have.
                free = replace(numbers[0], within=(numbers[0].within[0], None))
                choice = _one_entry(replace(part, numbers=(free,)), 0, seed, ())
        return choice.adding(asking_only(grid, asked), tree.Paragraph((_QUESTIONS[len(asked)],)))

    def faults(self, part: PosedPart) -> Iterator[str]:
        return self.range_faults(part.name, self.answer)

    def blind_rules_as_choice(self, part: PosedPart, seed: int) -> Rules:
        choice = self.as_choice(part, Layout(seed))
        yield from by_option_text(choice)
        if len(choice.ask.options) < OPTIONS:
            yield FEW, 0.0


def _printed_entries(grid: tree.Grid, prompt: str) -> list[int]:
    """The entries that a printed prompt asks for, if its table has these gaps."""
    table = prompt.rpartition("\n\n")[0].rpartition("\n\n")[2]
    # A heading or a given cell may read "?" or "…" too.
    alike = ((tree.Gap(),), ("?",), ("…",))
    cells = [cell for row in grid.rows for cell in row if cell in alike]
    marks = _MARK.findall(table)
    if len(marks) != len(cells):
        return []
    own = [mark for mark, cell in zip(marks, cells, strict=True) if cell == alike[0]]
    return [index for index, mark in enumerate(own) if mark == "?"]


def _entry(numbers: Sequence[AskedNumber], seed: int, pool: Sequence[int]) -> int:
    """Each value is as likely as any other, or a table that is mostly zeros could be guessed."""
    by_value: dict[str, list[int]] = {}
    for index in pool or range(len(numbers)):
        by_value.setdefault(str(numbers[index].answer), []).append(index)
    rest, pick = divmod(seed, len(by_value))
    alike = list(by_value.values())[pick]
    return alike[rest % len(alike)]


def _partner(grid: tree.Grid, numbers: Sequence[AskedNumber], first: int, seed: int) -> int:
    """Another entry, if possible in another row and column, so that neither implies the other."""
    places = [
        (r, c) for r, row in enumerate(grid.rows) for c, x in enumerate(row) if x == (tree.Gap(),)
    ]
    others = [index for index in range(len(places)) if index != first]
    apart = [i for i in others if all(map(int.__ne__, places[i], places[first]))]
    return _entry(numbers, derive(seed, "partner"), apart or others)


def _one_entry(part: PosedPart, index: int, seed: int, held: Sequence[str]) -> PosedPart:
    from quizgen.parts.solving.as_choice import by_number

    return by_number(part, part.numbers[index], derive(seed, index), held)


def _two_entries(
    part: PosedPart, asked: Sequence[int], seed: int, held: Sequence[str]
) -> PosedPart:
    """Two values for each entry, in all four pairs, so that no pair is the odd one."""
    sides, rights = [], []
    for place, index in enumerate(asked):
        printed = list(dict.fromkeys(name.split(",")[place] for name in held))
        choice = _one_entry(part, index, seed, printed)
        [right] = choice.right_options
        wrong = [option for option in choice.ask.options if option.name != right]
        kept = (right, wrong[derive(seed, "wrong", index) % len(wrong)].name)
        sides.append([option for option in choice.ask.options if option.name in kept])
        rights.append(right)
    options = tuple(
        Option(f"{one.name},{other.name}", letter(i), (*one.text, " and ", *other.text))
        for i, (one, other) in enumerate(product(*sides))
    )
    return among(part, options, ",".join(rights))
