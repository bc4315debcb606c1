"""Printed words as a keyboard gives them: an option's text, and the label beside a box."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from quizgen.parts.algebra.tokens import spelt
from quizgen.parts.replies.numbers import UnreadableError, tidy

_SCRIPT_IN_BRACES = re.compile(r"[_^]\{([0-9]*[+-]?|[+-][0-9]+)\}")
_UPRIGHT = re.compile(r"\\(?:mathrm|text)\{([^{}]*)\}")
_SPACE_BY_SCRIPT = re.compile(r" (?=[0-9+-])|(?<=[0-9+-]) ")
_COMMAND = re.compile(r"\\[a-z]+(?=\{)")
_LABELLED = re.compile(r"(.+)[=≈:](.+)")


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _flat(text: str) -> str:
    """With subscripts and superscripts on the line: SO₄²⁻, SO4 2- and SO_4^{2-} are alike."""
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text))
    text = _UPRIGHT.sub(r"\1", _SCRIPT_IN_BRACES.sub(r"\1", text))
    return _SPACE_BY_SCRIPT.sub("", _spaced(re.sub("[$_^]", "", text)))


_STRICTEST_FIRST: tuple[Callable[[str], str], ...] = (
    _spaced,
    tidy,
    _flat,
    lambda text: tidy(_flat(text)),
)


def spelt_out(typed: str, texts: Sequence[str]) -> int | None:
    """Which of the texts was typed. Capitals and scripts count where they tell two apart."""
    # A bare number could as well be points, or a place in the list.
    if not any(map(str.isalpha, typed)):
        return None
    for form in _STRICTEST_FIRST:
        wanted = form(typed)
        alike = [index for index, text in enumerate(texts) if form(text) == wanted]
        if len(alike) == 1:
            return alike[0]
    if alike:
        raise UnreadableError("several options read like that: give the letter")
    return None


def without_label(typed: str, label: str) -> str:
    """`4.21` for `pH = 4.21`, if that very label is printed beside the box."""
    found = _LABELLED.fullmatch(typed) if label else None
    return found[2] if found and _bare(found[1]) == _bare(label) else typed


def _bare(label: str) -> str:
    """α, alpha and \\alpha are alike, and so are x̄ and \\bar{x}."""
    letters = unicodedata.normalize("NFD", spelt(_flat(_COMMAND.sub("", label))))
    return re.sub(r"[ ()=≈:\\\u0300-\u036f]", "", tidy(letters))
