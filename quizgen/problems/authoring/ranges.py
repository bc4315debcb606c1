"""Limits on a parameter, written once in its annotation: `Annotated[int, Range(1, 30)]`."""

import operator
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from types import UnionType
from typing import Annotated, Any, TypeAlias, Union, get_args, get_origin

from sympy import Rational

from quizgen.core.errors import AuthorError
from quizgen.core.exact import Exact, as_fraction, is_number


@dataclass(frozen=True)
class Range:
    """The values that a number may have. `above` and `below` leave out the end itself."""

    at_least: Exact | None = None
    at_most: Exact | None = None
    _: KW_ONLY
    above: Exact | None = None
    below: Exact | None = None

    def faults(self, name: str, value: Any, others: Mapping[str, Any]) -> Iterator[str]:
        if not is_number(value):
            advice = "For the items of a list, write list[Annotated[int, Range(…)]]."
            raise AuthorError(f"{name} has a Range, but is not a number. {advice}", "Range(")
        ends = [
            ("at least", self.at_least, operator.ge),
            ("above", self.above, operator.gt),
            ("at most", self.at_most, operator.le),
            ("below", self.below, operator.lt),
        ]
        given = [(words, end, test) for words, end, test in ends if end is not None]
        if not all(test(as_fraction(value), as_fraction(end)) for _, end, test in given):
            yield f"{name} must be " + " and ".join(f"{words} {end}" for words, end, _ in given)


@dataclass(frozen=True)
class Length:
    """How many items a list may have. `same_as` names a parameter that must be equally long."""

    at_least: int = 0
    at_most: int | None = None
    _: KW_ONLY
    same_as: str | None = None

    def faults(self, name: str, value: Any, others: Mapping[str, Any]) -> Iterator[str]:
        if not isinstance(value, list | tuple | dict):
            raise AuthorError(f"{name} has a Length, but is not a list.", "Length(")
        if self.same_as:
            if not isinstance(other := others.get(self.same_as), list | tuple | dict):
                cause = f"same_as must name a parameter that is a list, not '{self.same_as}'."
                raise AuthorError(cause, "same_as=")
            if len(value) != len(other):
                yield f"{self.same_as} and {name} must be equally long"
        if len(value) < self.at_least:
            yield f"{name} must have at least {_items(self.at_least)}"
        if self.at_most is not None and len(value) > self.at_most:
            yield f"{name} must have at most {_items(self.at_most)}"


def _items(count: int) -> str:
    return f"{count} item" + "s" * (count != 1)


Count: TypeAlias = Annotated[int, Range(0)]
Positive: TypeAlias = Annotated[Rational, Range(above=0)]
Proportion: TypeAlias = Annotated[Rational, Range(0, 1)]


def has_limits(hint: Any) -> bool:
    return isinstance(hint, Range | Length) or any(map(has_limits, get_args(hint)))


def faults_of(name: str, value: Any, hint: Any, others: Mapping[str, Any]) -> Iterator[str]:
    """Each way in which a parameter, or an item inside it, breaks the limits in its annotation."""
    kind, inner = get_origin(hint), get_args(hint)
    if value is None:
        return
    if kind is Annotated:
        for limit in inner[1:]:
            if isinstance(limit, Range | Length):
                yield from limit.faults(name, value, others)
        yield from faults_of(name, value, inner[0], others)
    elif kind in (Union, UnionType) and has_limits(hint):
        [first, *more] = (member for member in inner if member is not type(None))
        if more:
            raise AuthorError(f"{name} has several types, so it cannot have limits.", f"{name}: ")
        yield from faults_of(name, value, first, others)
    elif kind is dict and inner:
        for key, item in value.items():
            yield from faults_of(f"{name}.{key}", item, inner[1], others)
    elif kind in (list, tuple) and inner:
        hints = inner[:1] * len(value) if kind is list or ... in inner else inner
        for index, item in enumerate(value):
            yield from faults_of(f"{name}[{index}]", item, hints[index], others)
