"""Refusing a user's own values that are too many, too deep or too long to work with exactly."""

import math
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.exact import as_fraction, is_number

_RATIO = re.compile(r"-?[0-9]+/[1-9][0-9]*")


def refuse_oversize(settings: Mapping[str, Any]) -> None:
    every = ((name, leaf) for name, value in settings.items() for leaf in _leaves(value, name))
    leaves = list(islice(every, limits.SET_VALUES + 1))
    if len(leaves) > limits.SET_VALUES:
        raise QuizgenError(f"at most {limits.SET_VALUES:,} values can be set.")
    common = 1
    for name, leaf in leaves:
        if isinstance(leaf, str) and len(leaf) > limits.SET_CHARACTERS:
            raise QuizgenError(f"{name} holds a text of over {limits.SET_CHARACTERS} characters.")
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
            raise QuizgenError(f"{name} holds a number of over {limits.SET_FIGURES} digits.")
        size = float(number)  # A Decimal that is not a number cannot even be compared.
    if number != 0 and not 10.0**-digits <= abs(size) < 10**digits:
        raise QuizgenError(f"{name} holds a number whose size is not 1e-{digits} to 1e{digits}.")
