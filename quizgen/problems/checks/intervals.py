"""Interval arithmetic: the values that an expression can have, if its numerals are rounded."""

import math
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import product
from typing import NamedTuple, TypeAlias

from quizgen.parts.algebra.values import OPERATIONS, Tree

Range: TypeAlias = tuple[float, float]
Margin: TypeAlias = Callable[[Decimal], float]
"""How far from a printed numeral the number that it stands for may lie."""

_LARGEST_COUNT = 10_000
_FLOAT_ERROR = 1e-13
_PERIODIC = ("sin", "cos", "tan", "sec", "csc", "cot")
_NUMERAL = {
    False: re.compile(r"(0|[1-9]\d*|[1-9]\d{0,2}(,\d{3})+)?(\.\d+)?([eE][-+]?\d{1,3})?"),
    True: re.compile(r"(0|[1-9]\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?"),
}


class Convention(NamedTuple):
    """One way to read what people write in several ways."""

    decimal_comma: bool
    degrees: bool
    base: float
    """Of a logarithm that shows none."""
    mixed_numbers: bool
    binary: bool


_EITHER = (False, True)
CONVENTIONS = [
    Convention(*choice) for choice in product(_EITHER, _EITHER, (10, math.e, 2), _EITHER, _EITHER)
]
"""The usual one comes first."""


def _count(value: float) -> int:
    if value % 1 or value > _LARGEST_COUNT:
        raise ValueError(value)
    return int(value)


_COUNTING: dict[str, Callable[..., float]] = {
    "!": lambda n: math.factorial(_count(n)),
    "binom": lambda n, k: math.comb(_count(n), _count(k)),
}
_OPERATIONS = OPERATIONS | _COUNTING
_OPERATIONS |= {"floor": math.floor, "ceil": math.ceil, "%": lambda x: x / 100}
_OPERATIONS["root"] = lambda x, n: -math.pow(-x, 1 / n) if x < 0 and n % 2 else math.pow(x, 1 / n)


def nodes_of(tree: Tree) -> Iterator[Tree]:
    yield tree
    for operand in tree[1:] if isinstance(tree, tuple) else ():
        yield from nodes_of(operand)


def exact(numeral: Decimal) -> float:
    return 0


def numeral_of(leaf: str | float | Decimal, convention: Convention) -> Decimal:
    """Raises ValueError if this convention has no such numeral."""
    if not isinstance(leaf, str):
        leaf = f"{leaf:.0f}"
    if convention.binary:
        return Decimal(int(leaf, 2))
    if not _NUMERAL[convention.decimal_comma].fullmatch(leaf):
        raise ValueError(leaf)
    plain = (
        leaf.replace(".", "").replace(",", ".")
        if convention.decimal_comma
        else leaf.replace(",", "")
    )
    return Decimal(plain)


def range_of(tree: Tree, convention: Convention, margin: Margin = exact) -> Range:
    """Raises ArithmeticError or ValueError where it has no real value, or may have none."""
    if not isinstance(tree, tuple):
        numeral = numeral_of(tree, convention)
        return _hull([float(numeral) - margin(numeral), float(numeral) + margin(numeral)])
    name, *operands = tree
    if name == "π":
        return 3.14, 22 / 7
    if name == "log" or (isinstance(name, tuple) and name[0] == "log"):
        base = convention.base if name == "log" else range_of(name[1], convention)[0]
        return _over(lambda x: math.log(x, base), range_of(operands[0], convention, margin))
    if isinstance(name, tuple):
        return range_of(operands[0], convention, margin)
    ranges = [
        range_of(one, convention, exact if _is_exact(tree, one) else margin) for one in operands
    ]
    if name == "mixed":
        name = "+" if convention.mixed_numbers else "*"
    if name == "sqrt" and ranges[0][1] >= 0:
        ranges = [(max(ranges[0][0], 0), ranges[0][1])]
    if name == "°":
        return ranges[0] if convention.degrees else _over(math.radians, *ranges)
    if name in _PERIODIC:
        low, high = _over(math.radians, *ranges) if convention.degrees else ranges[0]
        turn = math.ceil(low / (math.pi / 2))
        turns = [x for k in range(turn, turn + 4) if (x := k * math.pi / 2) < high]
        return _hull([_OPERATIONS[name](x) for x in (low, high, *turns)])
    found = _over(_OPERATIONS[name], *ranges)
    return _over(math.degrees, found) if convention.degrees and name.startswith("arc") else found


def _is_exact(tree: tuple[Tree, ...], operand: Tree) -> bool:
    """Counts, whole powers and the 10 of a power of ten are never rounded."""
    if tree[0] in ("+", "-") and operand == 0:
        return True  # The grammar reads -3 as 0 - 3.
    if tree[0] == "^" and operand is tree[2]:
        return not any(isinstance(node, str) and "." in node for node in nodes_of(operand))
    return tree[0] in _COUNTING or (tree[0] == "^" and operand == "10")


def _over(function: Callable[..., float], *ranges: Range) -> Range:
    """Each of these functions has its extremes at the ends of an interval, or at zero."""
    places = ({low, high, min(max(low, 0.0), high)} for low, high in ranges)
    return _hull([function(*point) for point in product(*places)])


def _hull(values: list[float]) -> Range:
    """Widened by the error of floating point, from which whole numbers are free."""
    low, high = float(min(values)), float(max(values))
    if not math.isfinite(high - low):
        raise OverflowError
    if low == high and low % 1 == 0 and abs(low) < 2**53:
        return low, high
    return low - abs(low) * _FLOAT_ERROR, high + abs(high) * _FLOAT_ERROR
