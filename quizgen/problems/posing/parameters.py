"""Parameters as plain JSON data, and as the exact values that posing receives."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from itertools import islice
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import msgspec
import numpy as np
from sympy import Rational

from quizgen.content.values import Verbatim
from quizgen.core import limits
from quizgen.core.errors import AuthorError, QuizgenError, suggestion
from quizgen.core.exact import as_fraction, as_json_number, as_rational, is_number, ratio
from quizgen.problems.authoring.draw import Draw
from quizgen.problems.authoring.problem import Parameters, Problem
from quizgen.problems.authoring.scenario import Scenario

_RATIO = re.compile(r"-?\d{1,40}/[1-9]\d{0,40}")
_PLAIN = {int, str, bool, NoneType}
_NUMBER_LISTS: dict[Any, Any] = {list[int]: int, list[Rational]: as_rational}
_NAMES = {int: "a whole number", Rational: "a number", str: "text", bool: "true or false"}
_RATIO = re.compile(r"-?[0-9]+/[1-9][0-9]*")


def as_plain(value: Any) -> Any:
    """The value as JSON data. A number that no float holds exactly becomes "p/q"."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, (list, tuple)):
        return [item if type(item) in _PLAIN else as_plain(item) for item in value]
    if isinstance(value, Scenario):
        return value.name
    if isinstance(value, Rational):
        return _plain_ratio(value.p, value.q)
    if isinstance(value, (np.ndarray, np.generic)):
        return as_plain(value.tolist())
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        return {key: as_plain(item) for key, item in value.items()}
    if is_number(value) and getattr(value, "is_Rational", True) and math.isfinite(value):
        return _plain_ratio(*ratio(value))
    raise AuthorError(
        f"{value!r:.60} would change on its way through JSON. Parameters are finite rational "
        "numbers, strings, scenarios, lists, and dicts whose keys are strings."
    )


@lru_cache(maxsize=4096)
def _plain_ratio(numerator: int, denominator: int) -> int | float | str:
    exact = Fraction(numerator, denominator)
    number = as_json_number(exact)
    return number if as_fraction(number) == exact else str(exact)


def fingerprint(parameters: Parameters) -> str:
    """A text that only equal parameters share."""
    return msgspec.json.encode(parameters, order="sorted").decode()


def arguments(problem: Problem, parameters: Parameters) -> dict[str, Any]:
    """The parameters in the types that the problem's annotations ask for."""
    _refuse_unknown(problem, parameters)
    missing = [n for n in problem.types if n not in parameters and n not in problem.defaults]
    if missing:
        raise AuthorError(f"there is no value for {', '.join(missing)}.", _start_of_draw(problem))
    types, private = problem.types, problem.private
    return {name: _typed(value, types[name], name, private) for name, value in parameters.items()}


def _start_of_draw(problem: Problem) -> str:
    return f"def {getattr(problem.draw, '__name__', '')}(" if problem.draw else ""


def drawn_parameters(problem: Problem, draw: Draw) -> Parameters:
    found = problem.draw(draw) if problem.draw else {}
    if not isinstance(found, dict):
        cause = f"its draw must return a dict of parameters, not {found!r:.40}."
        raise AuthorError(cause, _start_of_draw(problem))
    plain: Parameters = as_plain(found)
    return plain


def checked_settings(problem: Problem, settings: Mapping[str, Any]) -> Parameters:
    """A user's own values as plain data, once they are known to fit the problem."""
    _refuse_unknown(problem, settings)
    refuse_oversize(settings)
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
            raise AuthorError(
                f"there is no parameter '{name}'.{suggestion(name, problem.types)} "
                f"The parameters are: {', '.join(problem.types) or 'none'}.",
                f'"{name}":',
            )


@cache
def _shape(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(hint) or hint, get_args(hint)


def _typed(value: Any, hint: Any, where: str, private: Sequence[Scenario]) -> Any:
    if type(value) is int and (hint is int or hint is Rational):
        return value if hint is int else as_rational(value)
    kind, inner = _shape(hint)
    # The commonest of all, which need not be taken an item at a time.
    if type(value) is list and hint in _NUMBER_LISTS and {int}.issuperset(map(type, value)):
        return list(map(_NUMBER_LISTS[hint], value))
    if kind is Any:
        kind = Rational if isinstance(value, float) else type(value)
    if kind in (int, bool, NoneType) and type(value) is kind:
        return value
    if kind is str and type(value) in (str, int, float):
        return Verbatim(value)
    if kind is Rational and (type(value) in (int, float) or _RATIO.fullmatch(str(value))):
        return as_rational(*ratio(Fraction(value) if isinstance(value, str) else value))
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
    annotated = re.split(r"\W", where)[0] + ": "
    if kind not in (*_NAMES, Literal, list, tuple, dict):
        raise AuthorError(
            f"a parameter cannot be annotated {getattr(kind, '__name__', kind)}. Use int, "
            "Rational, str, bool, a Literal, a Scenario, or a list, tuple or dict of those.",
            annotated,
        )
    raise AuthorError(f"{where} must be {_described(kind, inner)}, not {value!r:.60}.", annotated)


def _described(kind: Any, inner: tuple[Any, ...]) -> str:
    if kind is Literal:
        return f"one of {', '.join(map(repr, inner))}"
    if kind in (list, tuple, dict):
        return "a table of named values" if kind is dict else "a list"
    return _NAMES[kind]


def refuse_oversize(settings: Mapping[str, Any]) -> None:
    every = ((name, leaf) for name, value in settings.items() for leaf in _leaves(value, name))
    leaves = list(islice(every, limits.SET_VALUES + 1))
    if len(leaves) > limits.SET_VALUES:
        raise QuizgenError(f"at most {limits.SET_VALUES:,} values can be set.")
    common = 1
    for name, leaf in leaves:
        if isinstance(leaf, str) and len(leaf) > limits.SET_CHARACTERS:
            raise QuizgenError(
                f"{name} contains a text of over {limits.SET_CHARACTERS} characters."
            )
        number = Fraction(leaf) if isinstance(leaf, str) and _RATIO.fullmatch(leaf) else leaf
        if is_number(number):
            _refuse_size(number, name)
            if getattr(number, "is_Rational", True):
                common = math.lcm(common, as_fraction(number).denominator)
        # Every exact sum of the data has this denominator, and each product its square.
        if common >= 10**limits.SET_DENOMINATOR_DIGITS:
            raise QuizgenError(
                f"the fractions in {name} need a common denominator of over "
                f"{limits.SET_DENOMINATOR_DIGITS} digits. Round them to decimals."
            )


def _leaves(value: Any, name: str, depth: int = 0) -> Iterator[Any]:
    if depth > limits.SET_DEPTH:
        raise QuizgenError(f"{name} has lists more than {limits.SET_DEPTH} deep.")
    if isinstance(value, Mapping):
        value = [*value, *value.values()]
    is_list = isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim)
    if is_list and len(value):
        for item in value:
            yield from _leaves(item, name, depth + 1)
    else:
        yield value


def _refuse_size(number: Any, name: str) -> None:
    """Before it is made exact: 1e999999999 would take gigabytes."""
    digits, size = limits.SET_DIGITS, number
    if isinstance(number, Decimal):
        if len(number.as_tuple().digits) > limits.SET_FIGURES:
            raise QuizgenError(f"{name} contains a number of over {limits.SET_FIGURES} digits.")
        size = float(number)  # A Decimal that is not a number cannot even be compared.
    if number != 0 and not 10.0**-digits <= abs(size) < 10**digits:
        raise QuizgenError(f"{name} contains a number whose size is not 1e-{digits} to 1e{digits}.")
