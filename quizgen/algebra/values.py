"""An expression's values, and whether two expressions agree. Mirrored by practice/values.js."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from statistics import median_low
from typing import Any, TypeAlias

Tree: TypeAlias = float | str | tuple[Any, ...]
"""A number, a variable's name, or an operation's name followed by its operands."""

FUNCTIONS: dict[str, Callable[[float], float]] = {
    **{name: getattr(math, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{name: getattr(math, name) for name in ("exp", "sqrt", "cbrt", "log10", "log2")},
    **{f"arc{name}": getattr(math, f"a{name}") for name in ("sin", "cos", "tan")},
    **{f"arc{name}": getattr(math, f"a{name}") for name in ("sinh", "cosh", "tanh")},
    "sec": lambda x: 1 / math.cos(x),
    "csc": lambda x: 1 / math.sin(x),
    "cot": lambda x: 1 / math.tan(x),
    "sech": lambda x: 1 / math.cosh(x),
    "ln": math.log,
    "abs": abs,
}
OPERATIONS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    **FUNCTIONS,
}
_TOLERANCE = 1e-9


def values_at(
    tree: Tree,
    variables: Sequence[str],
    points: Sequence[Sequence[float]],
    largest: float = math.inf,
) -> list[float | None]:
    """None where it has no real value, a step of it reaches `largest`, or a power its inverse.

    Floats overflow at once, so no power can take long.
    """

    def at(point: Sequence[float]) -> float | None:
        try:
            return _value(tree, dict(zip(variables, point, strict=True)), largest)
        except (ArithmeticError, ValueError):
            return None

    return list(map(at, points))


def _value(tree: Tree, point: Mapping[str, float], largest: float) -> float:
    if isinstance(tree, tuple):
        value = OPERATIONS[tree[0]](*[_value(operand, point, largest) for operand in tree[1:]])
    else:
        value = point[tree] if isinstance(tree, str) else tree
    has_vanished = isinstance(tree, tuple) and tree[0] in ("exp", "^") and abs(value) < 1 / largest
    if has_vanished or not abs(value) < largest:
        raise OverflowError
    return value


def agree(known: Sequence[float | None], given: Sequence[float | None], shifted: bool) -> bool:
    """Whether the values are the same, or if `shifted` is allowed, the same distance apart."""
    if [one is None for one in known] != [one is None for one in given]:
        return False
    pairs = [(a, b) for a, b in zip(known, given, strict=True) if a is not None and b is not None]
    if not pairs:
        return False
    # The tolerance comes from the known values alone, so that no reply can widen it.
    usual = median_low(abs(a) for a, _ in pairs) or 1
    least, its_match = min(pairs, key=lambda pair: abs(pair[0]))
    shift = its_match - least if shifted else 0
    return all(abs(b - a - shift) <= _TOLERANCE * max(abs(a), usual) for a, b in pairs)
