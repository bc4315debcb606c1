"""An expression as a tree, and its values as floats, by which its points are chosen."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any, TypeAlias

Tree: TypeAlias = Decimal | float | str | tuple[Any, ...]
"""A number, a variable's name, or an operation's name followed by its operands: e has none."""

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
    "e": lambda: math.e,
    "pi": lambda: math.pi,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    **FUNCTIONS,
}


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
        value = point[tree] if isinstance(tree, str) else float(tree)
    has_vanished = isinstance(tree, tuple) and tree[0] in ("exp", "^") and abs(value) < 1 / largest
    if has_vanished or not abs(value) < largest:
        raise OverflowError
    return value
