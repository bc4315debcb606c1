"""The ways of typing a unit. Nothing is converted: any other unit leaves a reply unreadable."""

import re
import unicodedata
from functools import lru_cache

_LONGEST_UNIT = 60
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
    if unit in ("", "%"):
        return typed
    spellings, is_word = _spellings(unit)
    for start in range(max(len(typed) - _LONGEST_UNIT, 0), len(typed)):
        if typed[start] not in "0123456789.()":
            ending = _BETWEEN.sub("", _plain(typed[start:]))
            if (ending.lower() if is_word else ending) in spellings:
                return typed[:start]
    return typed


def _plain(unit: str) -> str:
    text = unicodedata.normalize("NFKC", re.sub("[º˚]", "°", unit))
    for pattern, replacement in _ALIKE:
        text = pattern.sub(replacement, text)
    return text


@lru_cache(maxsize=256)
def _spellings(unit: str) -> tuple[frozenset[str], bool]:
    """Each with no spaces or dots, and whether the unit is a word, in which capitals are free."""
    plain = _plain(unit)
    whole = _BETWEEN.sub("", plain)
    if word := _WORD.fullmatch(plain):
        stem = word[1].replace(" ", "")
        return frozenset({whole, stem, f"{stem}s"}), not _MILLI.fullmatch(plain)
    powers, sign = [], 1
    for slash, symbol, power in _FACTOR.findall(plain):
        sign = -1 if slash else sign
        powers.append((symbol, sign * int(power or 1)))
    above = _product([(symbol, power) for symbol, power in powers if power > 0])
    below = _product([(symbol, -power) for symbol, power in powers if power < 0])
    forms = {whole, _product(powers), f"{above}/{below}" if below else above}
    return frozenset(forms - {""}), False


def _product(powers: list[tuple[str, int]]) -> str:
    return "".join(symbol + (str(power) if power != 1 else "") for symbol, power in powers)
