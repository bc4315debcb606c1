"""Owning up where a worked line, redone from the figures that it prints, ends otherwise."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from quizgen.content import tree
from quizgen.content.compose import Content
from quizgen.content.fill import fill_line
from quizgen.content.plain import plain_text
from quizgen.content.values import Joined, Math, Text
from quizgen.core.errors import UnsuitableError
from quizgen.core.exact import Rounded
from quizgen.parts.instructions import REMARKS
from quizgen.parts.posed import AskedNumber
from quizgen.parts.solving.context import Solver, as_derived
from quizgen.parts.solving.interval import rounded_like
from quizgen.parts.solving.precision import each, numbers_in

_Change = tuple[int, Rounded, Rounded]
_MOST_LISTED = 4
_DECIMAL = re.compile(r"\d+(?:\.\d+)?")
_PLACEHOLDER = re.compile(r"<<.*?>>|<%.*?%>", re.DOTALL)
_NAME = re.compile(r"(?<![\w.'\"\\])([^\W\d]\w*)(?:\[[^\]]*\])*(\.exact)?")


class Remark(tuple[tree.Inline, ...]):
    """An English sentence that knows its name and its values, so that it can be translated."""

    name: str
    values: Sequence[tree.Inlines]

    def worded(self, labels: Mapping[str, str]) -> tree.Paragraph:
        return tree.Paragraph(_worded(labels[self.name], self.values))


def _worded(label: str, values: Sequence[tree.Inlines]) -> tree.Inlines:
    first, *others = label.split("{}")
    rest = (one for run, words in zip(values, others, strict=True) for one in (*run, words))
    return tuple(filter(None, (first, *rest)))


def _remark(name: str, *numbers: list[Rounded]) -> tree.Paragraph:
    values = [fill_line(_abridged(some), {}) for some in numbers]
    remark = Remark(_worded(REMARKS[name], values))
    remark.name, remark.values = name, values
    return tree.Paragraph(remark)


def translated(blocks: tree.Blocks, labels: Mapping[str, str]) -> tree.Blocks:
    """A step with its remarks, which come last, in the words of these labels."""
    if blocks and isinstance(run := getattr(blocks[-1], "inlines", None), Remark):
        return (*translated(blocks[:-1], labels), run.worded(labels))
    return blocks


def _abridged(numbers: list[Rounded]) -> list[object]:
    return [*numbers[:_MOST_LISTED], *["…"][: len(numbers) > _MOST_LISTED]]


def _changes(printed: Any, other: Any) -> Iterator[_Change]:
    """Each number that would print otherwise: its place, as it is, and as it would be."""
    pairs = zip(numbers_in(printed), numbers_in(other), strict=False)
    for place, (shown, value) in enumerate(pairs):
        try:
            again = rounded_like(shown, value)
        except UnsuitableError:
            continue
        if (again.units, again.decimals) != (shown.units, shown.decimals):
            yield place, shown, again


def is_moved(printed: Any, variants: Sequence[Any]) -> bool:
    return any(True for variant in variants for _ in _changes(printed, variant))


def with_remarks(
    step: Content, blocks: tree.Blocks, solver: Solver, cells: Mapping[str, Sequence[AskedNumber]]
) -> tree.Blocks:
    """The `blocks` of a solution's step, and a remark on each result that it works out."""
    inserted = _inserted(_source(step))
    for name in [name for name in solver.moved_by_rounding if name in inserted]:
        # A table may be worked over several steps, and each number is spoken of once.
        numbers = _DECIMAL.findall(plain_text(blocks))
        changes = [
            (place, shown, again)
            for place, shown, again in _redone(name, inserted, numbers, solver)
            if (name, place) not in solver.remarked and _digits(shown) in numbers
        ]
        if changes:
            places, old, new = map(list, zip(*changes, strict=True))
            solver.remarked.update((name, place) for place in places)
            marked = cells.get(name)
            is_accepted = marked and all(marked[at].interval.covers(n) for at, _, n in changes)
            blocks += (_remark("redone_accepted" if is_accepted else "redone", new, old),)
    return blocks


def _redone(
    name: str, inserted: Mapping[str, bool], numbers: list[str], solver: Solver
) -> list[_Change]:
    def is_shown_rounded(earlier: str) -> bool:
        if earlier in inserted:
            return inserted[earlier]
        # Its figures may have been put in under another name.
        own = numbers_in(solver.solution_scope.get(earlier))
        return any(type(n) is Rounded and not n.is_exact and _digits(n) in numbers for n in own)

    answer, printed = solver.moved_by_rounding[name]
    derived = as_derived(answer)
    given = (
        solver.known[one].printed if is_shown_rounded(one) else solver.known[one].exact
        for one in derived.names
    )
    try:
        return list(_changes(printed, each(lambda value: value, derived.function(*given))))
    except (ArithmeticError, UnsuitableError):
        return []


def _digits(number: Rounded) -> str:
    return str(number.mantissa if number.is_scientific else number.trimmed()).lstrip("-")


def _source(step: object) -> str:
    """Its text, with that of any texts and formulas that it inserts."""
    if isinstance(step, list | tuple):
        return " ".join(map(_source, step))
    if isinstance(step, Text | Math):
        return f"{step.source} {_source(list(step.values.values()))}"
    if isinstance(step, Joined):
        return _source(step.items)
    return step if isinstance(step, str) else ""


@lru_cache(maxsize=1024)
def _inserted(source: str) -> dict[str, bool]:
    """The names that a text inserts, and whether each is only ever shown rounded."""
    found = _NAME.findall(" ".join(_PLACEHOLDER.findall(source)))
    return {name: (name, ".exact") not in found for name, _ in found}
