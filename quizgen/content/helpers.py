"""The functions that every text can call between `<<` and `>>`."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace
from sympy import Rational

from quizgen.content.symbols import SUPERSCRIPTS
from quizgen.content.values import EqualForms, Joined, Math, Quantity, Text, Verbatim
from quizgen.core.exact import (
    Exact,
    Rounded,
    as_decimal,
    as_measured,
    natural_digits,
    ratio,
    rounded,
    significant,
    with_power_of_ten,
)

_MOST_TERMS = 100

_POWER = re.compile(r"\$[^$]*\$|\^([-−]?\d+)")
_RAISED = str.maketrans(SUPERSCRIPTS | {"-": "⁻"})


def _unrounded(value: Exact) -> Exact:
    return value.exact if type(value) is Rounded else value


def fraction(value: Exact) -> Math:
    """A rational number in lowest terms, even where a decimal would do."""
    top, bottom = ratio(_unrounded(value))
    if bottom == 1:
        return Math("<<n>>", n=top)
    return Math("-" * (top < 0) + r"\frac{<<n>>}{<<d>>}", n=abs(top), d=bottom)


def equals(value: Exact, decimals: int | None = None) -> EqualForms:
    """The end of a calculation: `= 0.75`, or `= 5/9 ≈ 0.556`, or `≈ 1.414`."""
    if decimals is not None:
        value = rounded(value, decimals).trimmed()
    if isinstance(value, Rounded) and not value.is_exact:
        exact = value.exact
        if isinstance(exact, Rational) and exact.q < 100 and not as_decimal(exact):
            return EqualForms([exact, value])
    return EqualForms([value])


def raised(power: int | str) -> str:
    return str(power).translate(_RAISED)


def scientific(number: Rounded) -> Joined:
    """6.67 × 10⁻¹¹, which a formula brackets where it would bracket a sum."""
    return Joined([number.mantissa, Math(f"10^{{{number.exponent}}}")], r"\times")


def unit_text(unit: str) -> str:
    """A unit as it is printed: `m/s^2` is m/s². Its formulas stay as they are."""
    if isinstance(unit, Verbatim):
        return unit
    return _POWER.sub(lambda found: raised(found[1]) if found[1] else found[0], unit)


def quantity(value: Exact, unit: str, figures: int | None = None) -> Quantity:
    """`9.81 m/s²`, never split across lines, with a power of ten if it is very large or small."""
    number = as_measured(value) if figures is None else significant(value, figures)
    return Quantity(number, "\u00a0" * (unit not in ("", "%", "°")) + unit_text(unit))


def in_code(value: object) -> str:
    """A value as a program would hold it: `-3`, `0.25`, `[1, 2]`. A string goes in as it is."""
    if isinstance(value, list | tuple):
        items = ", ".join(repr(str(one)) if isinstance(one, str) else in_code(one) for one in value)
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    if isinstance(value, Rounded) and value.is_scientific:
        return f"{value.mantissa}e{value.exponent}"
    digits = natural_digits(value)
    if digits is None and isinstance(value, Rational) and value.q > 1:
        return in_code(tiny) if (tiny := with_power_of_ten(value)) else str(value)
    return digits or str(value)


def percent(share: Exact, decimals: int | None = None) -> Text:
    """A proportion as a percentage: 0.125 is 12.5%."""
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
    source = _with_placeholders(pattern)
    terms = list(values) if pattern == "#" else [Math(source, v=value) for value in values]
    if len(terms) > _MOST_TERMS:
        # Nobody reads pages of terms, and TeX cannot measure a step that is metres tall.
        terms[10:-2] = [Math(r"\cdots")]
    return Joined(terms, "+")


@lru_cache(maxsize=1024)
def _with_placeholders(pattern: str) -> str:
    return re.sub(r"#(\d?)", lambda n: f"<<v[{int(n[1]) - 1}]>>" if n[1] else "<<v>>", pattern)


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
            if isinstance(coefficient, Rounded):
                sizes.append(replace(coefficient, exact=abs(exact), units=abs(coefficient.units)))
            else:
                sizes.append(abs(exact))
        source += symbol
    return Math(source or "0", sizes=sizes)


HELPERS: dict[str, object] = {
    function.__name__: function
    for function in (
        cap,
        count,
        equals,
        fraction,
        linear,
        percent,
        plus,
        quantity,
        rounded,
        significant,
    )
} | {function.__name__: function for function in (abs, enumerate, len, max, min, sum, zip)}
