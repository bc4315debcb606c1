"""Whether two expressions agree. Mirrored by practice/values.js.

They are worked out to hundreds of digits. With floats, the 1 of 10(x+9)^9 + 1 cannot be told from
a rounding error, while an expanded power loses all its digits.
"""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, TypeAlias

from quizgen.parts.algebra.values import Tree

# Powers of two. A step may reach 2^1024, as a float may, and its error is still under 2^-500.
_BITS, _LARGEST, _NOISE, _CLOSE = 1600, 1024, -1400, -500
# A decimal of so many figures, as a calculator gives for 1/3, stands for what rounds to it.
_ROUNDED_FIGURES, _ROUNDING = 9, Decimal("1.00000001")
_MOST_SLACK = 1e-6

_Value: TypeAlias = Any
"""One of mpmath's real numbers."""
_Point: TypeAlias = tuple[tuple[str, float], ...]


def agree(
    known: Tree,
    given: Tree,
    variables: Sequence[str],
    points: Sequence[Sequence[float]],
    is_shifted: bool,
) -> bool:
    """Whether the values are the same or, if `is_shifted`, the same distance apart."""
    first = None
    nudged = list(_with_a_decimal_nudged(given))
    for numbers in points:
        point = tuple(zip(variables, numbers, strict=True))
        a, b = _at(known, point), _at(given, point)
        if a is None or b is None:
            if a is not b:
                return False
            continue
        if known == given:
            return True
        slack = sum(abs(near - b) for one in nudged if (near := _at(one, point)) is not None)
        first = first or ((b - a, slack, abs(a)) if is_shifted else (0, 0, 0))
        shift, first_slack, first_size = first
        gap = abs(b - a - shift)
        # The known values cap the slack, so that no reply can widen it.
        if _numbers().mag(gap) > _CLOSE and (
            gap > slack + first_slack or gap > (abs(a) + first_size) * _MOST_SLACK
        ):
            return False
    return first is not None


def _with_a_decimal_nudged(tree: Tree) -> Iterator[Tree]:
    if isinstance(tree, Decimal):
        whole, _, decimals = f"{tree:f}".partition(".")
        if decimals.strip("0") and len((whole + decimals).strip("0")) >= _ROUNDED_FIGURES:
            yield ("*", tree, _ROUNDING)
    elif isinstance(tree, tuple):
        for index, operand in enumerate(tree[1:], 1):
            for one in _with_a_decimal_nudged(operand):
                yield (*tree[:index], one, *tree[index + 1 :])


@lru_cache(maxsize=8192)
def _at(tree: Tree, point: _Point) -> _Value | None:
    """None where it has no real value."""
    try:
        return _value(tree, {name: _number(repr(number)) for name, number in point})
    except (ArithmeticError, ValueError):
        return None


def _value(tree: Tree, point: Mapping[str, _Value]) -> _Value:
    if isinstance(tree, str):
        return point[tree]
    if not isinstance(tree, tuple):
        return _number(str(tree))
    return _settled(_operations()[tree[0]](*[_value(operand, point) for operand in tree[1:]]))


def _settled(value: Any) -> _Value:
    """A whole number where only rounding errors part it from one, as in sin(pi) or 3 * (1/3)."""
    numbers = _numbers()
    if not isinstance(value, numbers.mpf) or not numbers.mag(value) <= _LARGEST:
        raise ValueError
    whole = numbers.nint(value)
    return whole if numbers.mag(value - whole) < _NOISE else value


@lru_cache(maxsize=4096)
def _number(text: str) -> _Value:
    return _numbers().mpf(text)


@cache
def _numbers() -> Any:
    """A context of our own, since an author's code may set the precision of the shared one."""
    from mpmath import MPContext

    numbers = MPContext()
    numbers.prec = _BITS
    return numbers


@cache
def _operations() -> dict[str, Callable[..., _Value]]:
    numbers = _numbers()

    def sin(x: _Value) -> _Value:
        return _settled(numbers.sin(x))

    def cos(x: _Value) -> _Value:
        return _settled(numbers.cos(x))

    circular = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
    return {
        **{name: getattr(numbers, name) for name in (*circular, "exp", "sqrt", "ln", "log10")},
        **{f"arc{name}": getattr(numbers, f"a{name}") for name in circular},
        "e": lambda: +numbers.e,
        "pi": lambda: +numbers.pi,
        "+": operator.add,
        "-": operator.sub,
        "*": operator.mul,
        "/": operator.truediv,
        "^": operator.pow,
        "abs": abs,
        "cbrt": lambda x: numbers.sign(x) * numbers.cbrt(abs(x)),
        "log2": lambda x: numbers.log(x, 2),
        "tan": lambda x: sin(x) / cos(x),
        "cot": lambda x: cos(x) / sin(x),
        "sec": lambda x: 1 / cos(x),
        "csc": lambda x: 1 / sin(x),
        "sech": numbers.sech,
    }
