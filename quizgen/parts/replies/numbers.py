"""Numbers as people type them. Nothing is evaluated: a text fits a pattern, or is refused."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from quizgen.core.errors import QuizgenError
from quizgen.core.limits import NUMBER_CHARACTERS
from quizgen.parts.replies.units import without_unit

_PLAIN = str.maketrans(
    {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # As East Asian keyboards type them.
    | dict.fromkeys("\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff", "")
    | dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("⁄∕÷", "/")
    | {"’": "'"}
)
_RAISED = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+")
_LOWERED = str.maketrans("⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+-0123456789")
_BRACKETED_POWER = re.compile(
    r" ?(?:\^|\*\*) ?(?:[({]([+-]?[0-9]+)[)}]|([+-]?[0-9]+)\^(?= ?[%$£€]?$))?"
)
_BARE_POWER = re.compile(r"^([=≈~ ]*[+-]? ?[$£€]?)(?=10\^)")
_DIGITS = r"[0-9.,](?:[0-9.,' ]*[0-9.,])?"
PERCENT = r"%|per ?cento?|prozent|pour ?cent|por ?ci?ento"
"""The sign, and its name in each language of the labels."""
_NUMBER = re.compile(
    rf"(?:[=≈~] ?)*(?P<sign>[+-]?) ?(?:(?P<before>[$£€]) ?)?(?P<top>{_DIGITS})"
    r"(?:(?:e| ?[x×*·⋅] ?10\^)(?P<power>[+-]?0*1?[0-9]{1,2})"
    rf"| ?/ ?(?P<under>[+-]?)(?P<bottom>{_DIGITS}))?"
    rf" ?(?:(?P<percent>{PERCENT})|(?P<after>[$£€]))?"
)
# What an author may put in and around an answer: Markdown, TeX, a full stop and its precision.
_MARKUP = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (
            r"(?i),? [(\[]?(?:to )?[0-9]+ ?(?:s\.? ?f|sig\.? ?figs?|significant (?:figure|digit)s?"
            r"|d\.? ?p|decimal places?)\.?[)\]]?\.?$",
            "",
        ),
        (r"^[*` ]+|[*` ]*\.?$", ""),
        (r"^(\+?)\$([^$]+)\$", r"\1\2"),
        (r"(?i)<sup> *([^<> ]*) *</sup>", r"^\1"),
        (r"\\times|\\cdot", "×"),
        (r"\\pm|(?<=[^+])\+ ?/? ?[-−–—]", "±"),
        (r"\\(?=[%$])|\\,", ""),
        (r"\{([-+−]?[0-9]+|,)\}", r"\1"),
        (r"\( ?(±[^()]*)\)", r"\1"),
    )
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
def without_markup(text: str) -> str:
    text = " ".join(text.split())
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    return text


class NumberReading(NamedTuple):
    values: tuple[Fraction, ...]
    """One, or two for the likes of `1,234`, the decimal first."""
    is_percent: bool
    """Whether a % sign follows. The values are those before it."""

    def scaled(self, in_percent: bool) -> tuple[Fraction, ...]:
        divides = self.is_percent and not in_percent
        return tuple(value / 100 for value in self.values) if divides else self.values


def read_number(text: str) -> tuple[Fraction, ...]:
    """What the text may mean where nothing is asked in percent."""
    return read_quantity(without_markup(text)).scaled(in_percent=False)


@lru_cache(maxsize=65536)
def read_quantity(text: str, unit: str = "") -> NumberReading:
    """A number with or without its unit. A margin after ± must be a number, and is ignored."""
    value, has_margin, margin = text.partition("±")
    if not has_margin:
        return _read(text, unit)
    _read(margin, unit)
    return _read(value, unit)


def _read(text: str, unit: str) -> NumberReading:
    bare = without_unit(text, unit)
    typed = _BARE_POWER.sub(r"\g<1>1×", _BRACKETED_POWER.sub(r"^\1\2", tidy(bare)))
    found = _NUMBER.fullmatch(typed) if len(typed) <= NUMBER_CHARACTERS else None
    if found and (currency := (found["before"] or "") + (found["after"] or "")):
        # The unit of `$12 million` is million.
        is_unnamed = bare != text and not re.search("[$£€]", unit)
        found = found if currency in unit or is_unnamed else None
    if not found and unit and _NUMBER.match(typed[:NUMBER_CHARACTERS]):
        raise UnreadableError(f"it needs one number, alone or followed by the unit {unit}")
    if not found:
        raise UnreadableError("it is not a number such as 0.556, 5/9 or 55.6%")
    scale = Fraction(10) ** int(found["power"] or 0)
    if (found["sign"] == "-") != (found["under"] == "-"):
        scale = -scale
    tops, bottoms = _magnitudes(found["top"]), _magnitudes(found["bottom"] or "1")
    if 0 in bottoms:
        raise UnreadableError("it divides by zero")
    values = dict.fromkeys(scale * tops[which] / bottoms[which] for which in (0, -1))
    return NumberReading(tuple(values), bool(found["percent"]))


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


def is_inside(number: Fraction | None, ends: Sequence[int | float]) -> bool:
    return number is not None and exact(ends[0]) <= number <= exact(ends[1])
