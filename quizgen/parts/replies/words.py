"""Printed words as a keyboard gives them: an option's text, a box's label, and listed spellings."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from msgspec import Struct

from quizgen.parts.algebra.tokens import spelt
from quizgen.parts.replies.numbers import UnreadableError, tidy

_SCRIPT_IN_BRACES = re.compile(r"[_^]\{([0-9]*[+-]?|[+-][0-9]+)\}")
_UPRIGHT = re.compile(r"\\(?:mathrm|text)\{([^{}]*)\}")
_SPACE_BY_SCRIPT = re.compile(r" (?=[0-9+-])|(?<=[0-9+-]) ")
_COMMAND = re.compile(r"\\[a-z]+(?=\{)")
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_NOT_RAISED = re.compile("[^¹²³⁰-ⁿ]+")
_KEYBOARD = str.maketrans("‐‒–—−‘’ʼ´“”„", "-----''''" + '"' * 3)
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


def as_keyed(text: str) -> str:
    """The text without differences that are not spelling. Capitals and accents stay.

    Those are spacing, a final full stop, the shapes of dashes and quotes, and Unicode forms.
    H₂O is H2O, but 10² is not 102.
    """
    text = _UNSEEN.sub("", text).translate(_KEYBOARD)
    text = _spaced(_NOT_RAISED.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text))
    return re.sub(r"(?<=[^ .。]) ?[.。]$", "", text)


class Spellings(Struct, frozen=True, gc=False):
    """The `accept` of any key that compares a reply with lists of texts."""

    right: list[str]
    wrong: dict[str, list[str]]
    """By the name of the mistake."""
    match_case: bool

    def comparable(self, text: str) -> str:
        return as_keyed(text) if self.match_case else as_keyed(text).lower()

    def is_among(self, text: str, spellings: Sequence[str]) -> bool:
        return self.comparable(text) in map(self.comparable, spellings)
