"""Numbers as people type them. Nothing is evaluated: a text fits a pattern, or is refused."""

import re
from fractions import Fraction
from functools import lru_cache

from quizgen.errors import QuizgenError
from quizgen.limits import NUMBER_CHARACTERS
from quizgen.marking.units import without_unit

_PLAIN = str.maketrans(
    {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # As East Asian keyboards type them.
    | dict.fromkeys("\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff", "")
    | dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("⁄∕÷", "/")
    | {"’": "'"}
)
_RAISED = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+")
_LOWERED = str.maketrans("⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+-0123456789")
_BRACKETED_POWER = re.compile(r"(?:\^|\*\*) ?(?:[({]([+-]?[0-9]+)[)}])?")
_DIGITS = r"[0-9.,](?:[0-9.,' ]*[0-9.,])?"
_NUMBER = re.compile(
    rf"(?:[=≈~] ?)?(?P<sign>[+-]?) ?(?P<top>{_DIGITS})"
    r"(?:(?:e| ?[x×*·⋅] ?10\^)(?P<power>[+-]?[0-9]{1,2})"
    rf"| ?/ ?(?P<under>[+-]?)(?P<bottom>{_DIGITS}))?"
    r" ?(?P<percent>%)?"
)
_DECIMAL = re.compile(r"[0-9]+[.,]?[0-9]*|[.,][0-9]+")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_DOUBTFUL = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")


class UnreadableError(QuizgenError):
    """A reply that cannot be marked as it stands. The message says what to type."""


def tidy(text: str) -> str:
    """In lower case, with single spaces and one kind of minus sign."""
    if not text.isascii():
        text = _RAISED.sub(lambda power: f"^{power[0].translate(_LOWERED)}", text).translate(_PLAIN)
    return " ".join(text.lower().split())


@lru_cache(maxsize=65536)
def read_number(text: str, unit: str = "", in_percent: bool = False) -> tuple[Fraction, ...]:
    """What the text may mean: one number, or two for the likes of `1,234`, the decimal first."""
    typed = _BRACKETED_POWER.sub(r"^\1", tidy(without_unit(text, unit)))
    found = _NUMBER.fullmatch(typed) if len(typed) <= NUMBER_CHARACTERS else None
    if not found and unit and _NUMBER.match(typed[:NUMBER_CHARACTERS]):
        raise UnreadableError(f"it needs one number, alone or followed by the unit {unit}")
    if not found:
        raise UnreadableError("it is not a number such as 0.556, 5/9 or 55.6%")
    scale = Fraction(10) ** int(found["power"] or 0)
    if found["percent"] and not in_percent:
        scale /= 100
    if (found["sign"] == "-") != (found["under"] == "-"):
        scale = -scale
    tops, bottoms = _magnitudes(found["top"]), _magnitudes(found["bottom"] or "1")
    if 0 in bottoms:
        raise UnreadableError("it divides by zero")
    return tuple(dict.fromkeys(scale * tops[which] / bottoms[which] for which in (0, -1)))


def _magnitudes(digits: str) -> tuple[Fraction, ...]:
    if _DECIMAL.fullmatch(digits):
        decimal = Fraction(digits.replace(",", "."))
        return (decimal, decimal * 1000) if _DOUBTFUL.fullmatch(digits) else (decimal,)
    if grouped := _GROUPED.fullmatch(digits):
        whole, separator, decimals = grouped.groups("0")
        return (Fraction(f"{whole.replace(separator, '')}.{decimals}"),)
    raise UnreadableError("it is not one number")


@lru_cache(maxsize=65536)
def exact(number: int | float) -> Fraction:
    """A manifest's number as the decimal that it is written as."""
    return Fraction(repr(number))
