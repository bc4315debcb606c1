"""Ugly or unfinished text."""

import re
from collections.abc import Iterator
from functools import lru_cache

from quizgen.problems.posing.posed import Posed, every_piece

_NOISE_IN_DIGITS = "a number with floating-point noise"
_UNFILLED = "an unfilled placeholder"
_NOISE = {
    r"\d*\.\d{12,}": _NOISE_IN_DIGITS,
    r"<<|<%|%>": _UNFILLED,
}
_IN_FORMULAS = _NOISE | {
    r"(?:[+-]|\\times|\\cdot)\s*-\s*[\w\\.]+|\+\s*\+": "two signs in a row",
    r"(?<![\w.^_\\])1 ?[a-zA-Z](?![a-zA-Z])": "a coefficient of 1",
    r"(?:^|[=(,\[{]|\\approx)\s*-0(?:\.0+)?(?![\d.])": "a negative zero",
}
_COUNTS = "of|has|have|had|are|is|with|makes?|only|gets?|got|takes?|worth|for|in|on|the|by|exactly"
_NOT_NOUNS = "is|was|has|as|does|gives|means|plus|minus|times|versus|counts|stands|marks|leaves"
_IN_WORDS = _NOISE | {
    r"[+−]\s*[−-]\s?\d+|- [−-]\d+": "two signs in a row",
    r"(?<![\w.])1[xyz]\b": "a coefficient of 1",
    r"(?<![\w)])[−-]0(?:\.0+)?(?!\d|\.\d)": "a negative zero",
    rf"(?:^|[.:] |\(|\b(?:{_COUNTS}) )1 (?!(?:{_NOT_NOUNS})\b)[a-z]+[^su\W]s\b"
    r"|(?<![\w.−-])(?<!class )1 (?:points|rows|errors|minutes)\b": "a plural after 1",
    r"\{[a-z_]\w+\}|\b(?:nan|zoo|TODO)\b|(?<=[a-z,] )None\b": _UNFILLED,
    r"\\[a-zA-Z]{2,}": "TeX outside dollar signs",
    r"(?i)</su[bp]>|\w<su[bp]>|[^\W\d]~[^\s~]+~|[^\W\d][_^]\{[^{}]+\}": (
        "a subscript or superscript that prints as typed (write H₂O, or $x_{n}$)"
    ),
    r"\b(the|an?|of|to) \1\b|(?<!\.)\.\.(?!\.)|[a-z] [,.](?: |$)": "a typing mistake",
}
_FORMULA_RULES, _WORD_RULES = (
    [(re.compile(pattern), cause) for pattern, cause in rules.items()]
    for rules in (_IN_FORMULAS, _IN_WORDS)
)


def ugly_text(posed: Posed) -> Iterator[tuple[str, str]]:
    """Each kind of flaw, with the words around it."""
    # Markdown has no placeholders and no arithmetic: what looks like their trace was typed.
    ignored = (_NOISE_IN_DIGITS, _UNFILLED) if posed.problem.is_markdown else ()
    for piece in every_piece(posed):
        found = _flaws(piece, False) if isinstance(piece, str) else _flaws(piece.tex, True)
        yield from (one for one in found if one[0] not in ignored)


@lru_cache(maxsize=8192)
def _flaws(text: str, is_formula: bool) -> tuple[tuple[str, str], ...]:
    return tuple(
        (cause, text[max(found.start() - 25, 0) : found.end() + 25].strip())
        for rule, cause in (_FORMULA_RULES if is_formula else _WORD_RULES)
        if (found := rule.search(text))
    )
