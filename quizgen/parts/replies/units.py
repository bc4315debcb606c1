"""The ways of typing a unit. Nothing is converted: any other unit leaves a reply unreadable."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

_Factor = tuple[str, int]

_LONGEST_UNIT = 60
_MOST_FACTORS = 4
_EQUAL = (
    "s sec secs second seconds",
    "ms msec millisecond milliseconds",
    "min mins minute minutes",
    "h hr hrs hour hours",
    "yr yrs year years",
    "m metre metres meter meters",
    "cm centimetre centimetres centimeter centimeters",
    "km kilometre kilometres kilometer kilometers",
    "g gram grams",
    "kg kilogram kilograms",
    "mol mole moles",
    "K kelvin kelvins",
    "J joule joules",
    "N newton newtons",
    "V volt volts",
    "W watt watts",
    "A amp amps ampere amperes",
    "L l litre litres liter liters dm3",
    "mL ml cc millilitre millilitres milliliter milliliters cm3",
    "uL ul mm3",
)
_NAMES = {name: names for names in map(str.split, _EQUAL) for name in names}
_ALIKE = (
    (re.compile(r"[oO]hms?"), "Ω"),
    (re.compile(r"deg(?:rees?)? ?"), "°"),
    (re.compile("μ"), "u"),
    (re.compile("[−–]"), "-"),
    (re.compile(r"\*\*|[$^{}()]"), ""),
)
_BETWEEN = re.compile(r"[\s.*·⋅]+")
_FACTOR = re.compile(r"(/?)[\s.*·⋅]*([^\s.*·⋅/0-9-]+)(-?[0-9]+)?")
_WORD = re.compile(r"([a-z ]{3,}?)s?")
# The m of mmol or mbar would be another prefix as a capital.
_MILLI = re.compile(r"m[a-z]{2,3}")


def without_unit(typed: str, unit: str) -> str:
    """The text without the unit at its end, if it has that very unit."""
    spellings, words = spellings_of(unit)
    if not spellings:
        return typed
    for start in range(max(len(typed) - _LONGEST_UNIT, 0), len(typed)):
        if typed[start] not in "0123456789.()":
            ending = _BETWEEN.sub("", _plain(typed[start:]))
            if ending in spellings or ending.lower() in words:
                return typed[:start]
    return typed


def _plain(unit: str) -> str:
    text = unicodedata.normalize("NFKC", re.sub("[º˚]", "°", unit))
    for pattern, replacement in _ALIKE:
        text = pattern.sub(replacement, text)
    return text


@lru_cache(maxsize=256)
def spellings_of(unit: str) -> tuple[frozenset[str], frozenset[str]]:
    """Each with no spaces or dots: those whose capitals count, and words, whose do not."""
    if unit in ("", "%"):
        return frozenset(), frozenset()
    plain = _plain(unit)
    forms = {_BETWEEN.sub("", plain)}
    words: set[str] = set()
    if word := _WORD.fullmatch(plain):
        stem = word[1].replace(" ", "")
        (forms if _MILLI.fullmatch(plain) else words).update({*forms, stem, f"{stem}s"})
    powers, sign = [], 1
    for slash, symbol, power in _FACTOR.findall(plain):
        sign = -1 if slash else sign
        powers.append((symbol, sign * int(power or 1)))
    forms |= _written(powers)
    if len(powers) <= _MOST_FACTORS:
        for way in _molar_ways(list(map(_usual, powers))):
            for named in product(*map(_names, way)):
                forms |= _written(named)
    return frozenset(forms - {""}), frozenset(words)


def _usual(factor: _Factor) -> _Factor:
    """Under the first of its names."""
    symbol, power = factor
    if power % 3 == 0 and f"{symbol}3" in _NAMES:
        symbol, power = f"{symbol}3", power // 3
    return _NAMES.get(symbol, [symbol])[0], power


def _names(factor: _Factor) -> list[_Factor]:
    symbol, power = factor
    names = _NAMES.get(symbol, [symbol])
    return [(name[:-1], 3 * power) if name[-1] == "3" else (name, power) for name in names]


def _molar_ways(powers: list[_Factor]) -> Iterator[list[_Factor]]:
    """The unit, and the same with M for mol/L or the reverse."""
    yield powers
    for index, (symbol, power) in enumerate(powers):
        before, after = powers[:index], powers[index + 1 :]
        if re.fullmatch("[mun]?M", symbol):
            yield [*before, (f"{symbol[:-1]}mol", power), ("L", -power), *after]
        elif re.fullmatch("[mun]?mol", symbol) and ("L", -power) in powers:
            molar = [*before, (f"{symbol[:-3]}M", power), *after]
            molar.remove(("L", -power))
            yield molar


def _written(powers: Sequence[_Factor]) -> set[str]:
    above = _product([(symbol, power) for symbol, power in powers if power > 0])
    below = [(symbol, power) for symbol, power in powers if power < 0]
    divisor = _product([(symbol, -power) for symbol, power in below])
    return {_product(powers), above + _product(below), f"{above}/{divisor}" if below else above}


def _product(powers: Sequence[_Factor]) -> str:
    return "".join(symbol + (str(power) if power != 1 else "") for symbol, power in powers)
