"""Parameters as plain JSON data, and as the exact values that posing receives."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import numpy as np
from sympy import Integer, Rational

from quizgen import limits
from quizgen.authoring.problem import Parameters, Problem
from quizgen.authoring.scenario import Scenario
from quizgen.content.values import Verbatim
from quizgen.errors import AuthorError, QuizgenError, suggestion
from quizgen.exact import as_fraction, as_json_number, is_number, ratio

_RATIO = re.compile(r"-?\d{1,40}/[1-9]\d{0,40}")
_NAMES = {int: "a whole number", Rational: "a number", str: "text", bool: "true or false"}


def as_plain(value: Any) -> Any:
    """The value as JSON data. A number that no float holds exactly becomes "p/q"."""
    if value is None or type(value) in (int, str, bool):
        return value
    if isinstance(value, list | tuple):
        return [as_plain(item) for item in value]
    if isinstance(value, Scenario):
        return value.name
    if isinstance(value, np.ndarray | np.generic):
        return as_plain(value.tolist())
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        return {key: as_plain(item) for key, item in value.items()}
    if is_number(value) and getattr(value, "is_Rational", True) and math.isfinite(value):
        exact = as_fraction(value)
        number = as_json_number(exact)
        return number if as_fraction(number) == exact else str(exact)
    raise AuthorError(
        f"{value!r:.60} would change on its way through JSON. Parameters are finite rational "
        "numbers, strings, scenarios, lists, and dicts whose keys are strings."
    )


def arguments(problem: Problem, parameters: Parameters) -> dict[str, Any]:
    """The parameters in the types that the problem's annotations ask for."""
    _refuse_unknown(problem, parameters)
    missing = [n for n in problem.types if n not in parameters and n not in problem.defaults]
    if missing:
        raise QuizgenError(f"there is no value for {', '.join(missing)}.")
    types, private = problem.types, problem.private
    return {name: _typed(value, types[name], name, private) for name, value in parameters.items()}


def checked_settings(problem: Problem, settings: Mapping[str, Any]) -> Parameters:
    """A user's own values as plain data, once they are known to fit the problem."""
    _refuse_unknown(problem, settings)
    if sum(_size(value, name) for name, value in settings.items()) > limits.SET_VALUES:
        raise QuizgenError(f"at most {limits.SET_VALUES} values can be set.")
    bound = [n for n in problem.types if n not in problem.defaults and n not in problem.apart]
    unset = [name for name in bound if name not in settings]
    if unset and len(unset) < len(bound):
        raise QuizgenError(f"{', '.join(bound)} belong together: set {', '.join(unset)} too.")
    plain: Parameters = as_plain(settings)
    for name, value in plain.items():
        _typed(value, problem.types[name], name, problem.private)
    return plain


def _refuse_unknown(problem: Problem, parameters: Mapping[str, Any]) -> None:
    for name in parameters:
        if name not in problem.types:
            raise QuizgenError(
                f"there is no parameter '{name}'.{suggestion(name, problem.types)} "
                f"The parameters are: {', '.join(problem.types) or 'none'}."
            )


def _size(value: Any, name: str, depth: int = 0) -> int:
    if depth > limits.SET_DEPTH:
        raise QuizgenError(f"{name} has lists more than {limits.SET_DEPTH} deep.")
    if isinstance(value, list | tuple | Mapping | np.ndarray):
        items = [*value, *value.values()] if isinstance(value, Mapping) else value
        return sum(_size(item, name, depth + 1) for item in items) or 1
    if isinstance(value, str) and len(value) > limits.SET_CHARACTERS:
        raise QuizgenError(f"{name} holds a text of over {limits.SET_CHARACTERS} characters.")
    digits = limits.SET_DIGITS
    if is_number(value) and value != 0 and not 10.0**-digits <= abs(_roughly(value)) < 10**digits:
        raise QuizgenError(f"{name} holds a number whose size is not 1e-{digits} to 1e{digits}.")
    return 1


def _roughly(number: Any) -> Any:
    # Comparing a Decimal that is not a number raises an error.
    return float(number) if isinstance(number, Decimal) else number


@cache
def _shape(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(hint) or hint, get_args(hint)


def _typed(value: Any, hint: Any, where: str, private: Sequence[Scenario]) -> Any:
    if type(value) is int and (hint is int or hint is Rational):
        return value if hint is int else Integer(value)
    kind, inner = _shape(hint)
    if kind is Any:
        kind = Rational if isinstance(value, float) else type(value)
    if kind in (int, bool, NoneType) and type(value) is kind:
        return value
    if kind is str and type(value) in (str, int, float):
        return Verbatim(value)
    if kind is Rational and (type(value) in (int, float) or _RATIO.fullmatch(str(value))):
        return Rational(*ratio(Fraction(value) if isinstance(value, str) else value))
    if kind in (list, tuple) and isinstance(value, list):
        is_record = kind is tuple and inner and ... not in inner
        hints = inner if is_record else (inner or (Any,))[:1] * len(value)
        if len(hints) != len(value):
            raise QuizgenError(f"{where} must be a list of {len(hints)} values, not {value}.")
        return kind([_typed(v, hints[i], f"{where}[{i}]", private) for i, v in enumerate(value)])
    if kind is dict and isinstance(value, dict):
        each = inner[1] if inner else Any
        return {Verbatim(k): _typed(v, each, f"{where}.{k}", private) for k, v in value.items()}
    if kind is Literal and value in inner:
        return value
    if kind in (Union, UnionType):
        if value is None and NoneType in inner:
            return None
        *others, last = (member for member in inner if member is not NoneType)
        for member in others:
            with suppress(QuizgenError):
                return _typed(value, member, where, private)
        return _typed(value, last, where, private)
    if isinstance(kind, type) and issubclass(kind, Scenario):
        return kind.named(str(value), private)
    raise QuizgenError(f"{where} must be {_described(kind, inner)}, not {value!r:.60}.")


def _described(kind: Any, inner: tuple[Any, ...]) -> str:
    if kind is Literal:
        return f"one of {', '.join(map(repr, inner))}"
    if kind in (list, tuple, dict):
        return "a table of named values" if kind is dict else "a list"
    if kind not in _NAMES:
        raise AuthorError(
            f"a parameter cannot be annotated {getattr(kind, '__name__', kind)}. Use int, "
            "Rational, str, bool, a Literal, a Scenario, or a list, tuple or dict of those."
        )
    return _NAMES[kind]
