"""The functions that every text can call between `<<` and `>>`."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from sympy import Rational

from quizgen.content.values import Joined, Math, Result, Text
from quizgen.exact import Exact, Rounded, as_decimal, as_fraction, rounded


def _unrounded(value: Exact) -> Exact:
    return value.exact if isinstance(value, Rounded) else value


def fraction(value: Exact) -> Math:
    """A rational number in lowest terms, even where a decimal would do."""
    ratio = as_fraction(_unrounded(value))
    if ratio.denominator == 1:
        return Math("<<n>>", n=ratio.numerator)
    sign = "-" if ratio < 0 else ""
    return Math(sign + r"\frac{<<n>>}{<<d>>}", n=abs(ratio.numerator), d=ratio.denominator)


def equals(value: Exact, decimals: int | None = None) -> Result:
    """The end of a calculation: `= 0.75`, or `= 5/9 ≈ 0.556`, or `≈ 1.414`."""
    if decimals is not None:
        value = rounded(value, decimals).trimmed()
    if isinstance(value, Rounded) and not value.is_exact:
        exact = value.exact
        if isinstance(exact, Rational) and exact.q < 100 and not as_decimal(exact):
            return Result([exact, value])
    return Result([value])


def percent(share: Exact, decimals: int | None = None) -> Text:
    """A share as a percentage: 0.125 is 12.5%."""
    value = 100 * _unrounded(share)
    if decimals is None:
        return Text("<<n>>%", n=as_decimal(value, 4) or rounded(value, 1))
    return Text("<<n>>%", n=rounded(value, decimals))


def count(number: Exact, noun: str, plural: str = "") -> Text:
    """`1 row`, `3 rows`."""
    word = noun if _unrounded(number) == 1 else plural or f"{noun}s"
    return Text("<<number>> <<word>>", number=number, word=word)


def cap(words: str) -> str:
    """The words with a capital first letter, and the rest as they are."""
    return type(words)(words[:1].upper() + words[1:])


def plus(values: Iterable[Any], pattern: str = "#") -> Joined:
    """A sum written out. In `pattern`, `#` is each value, or `#1`, `#2` those of a tuple."""
    source = re.sub(r"#(\d?)", lambda n: f"<<v[{int(n[1]) - 1}]>>" if n[1] else "<<v>>", pattern)
    return Joined([Math(source, v=value) for value in values], "+")


def linear(coefficients: Sequence[Exact], *symbols: str) -> Math:
    """`linear([2, -1, 3], "x^2", "x")` is 2x² − x + 3: no `1x`, no `+ -`, no zero terms."""
    source = ""
    sizes: list[object] = []
    for index, coefficient in enumerate(coefficients):
        symbol = symbols[index] if index < len(symbols) else ""
        exact = _unrounded(coefficient)
        if exact == 0:
            continue
        source += (" - " if source else "-") if exact < 0 else (" + " if source else "")
        if abs(exact) != 1 or not symbol:
            source += f"<<sizes[{len(sizes)}]>>"
            is_rounded = isinstance(coefficient, Rounded)
            sizes.append(rounded(abs(exact), coefficient.decimals) if is_rounded else abs(exact))
        source += symbol
    return Math(source or "0", sizes=sizes)


HELPERS: dict[str, object] = {
    function.__name__: function
    for function in (cap, count, equals, fraction, linear, percent, plus, rounded)
} | {function.__name__: function for function in (abs, enumerate, len, max, min, sum, zip)}
