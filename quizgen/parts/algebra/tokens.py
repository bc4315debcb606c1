"""Cutting a typed expression into numbers, names and signs. Mirrored by practice/tokens.js."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from quizgen.core.errors import QuizgenError
from quizgen.core.limits import EXPRESSION_CHARACTERS
from quizgen.parts.algebra.values import FUNCTIONS, Tree

_GREEK = (
    "αalpha βbeta γgamma δdelta εepsilon ζzeta ηeta θtheta κkappa λlambda μmu νnu ξxi πpi ρrho "
    "σsigma τtau φphi χchi ψpsi ωomega ΔDelta ΦPhi ΩOmega"
)
_PLAIN = str.maketrans(
    {entry[0]: entry[1:] for entry in _GREEK.split()}
    | {"\ufeff": " "}  # JavaScript takes it for a space.
    | dict.fromkeys("−–—‐", "-")
    | dict.fromkeys("×·⋅∙∗", "*")
    | dict.fromkeys("⁄∕÷", "/")
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
    | dict.fromkeys("_\u200b\u2061\u2062", "")
    | {"√": "sqrt", "∛": "cbrt", "∣": "|"}
)
_RAISED = re.compile("[⁰¹²³⁴-⁾ⁿⁱˣʸᵗᵃᵇᵏ]+")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_LABEL = re.compile(r"^(?:[A-Za-z][A-Za-z0-9'’′/ ]*(?:\([A-Za-z, ]*\) ?)?)?=")
_NUMERAL = re.compile(r"[0-9]+(?:[.,][0-9]+|\.)?|\.[0-9]+")
_DOUBTFUL = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_EXPONENT = re.compile(r"[eE][+-]?[0-9]")
_ALIASES = {"cosec": "csc", "log": "log"} | {
    short + name: f"arc{name}"
    for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")
    for short in ("a", "ar")
}
# Any value does for a constant of integration, if no simple expression equals it.
_SOME_CONSTANT = Decimal("0.7390851")


class IllegibleError(QuizgenError):
    """A text that is no expression, or could be two. The message says what to type."""


class Token(NamedTuple):
    kind: Literal["number", "name", "function", "sign", "end"]
    text: str
    meaning: Tree
    is_spaced: bool
    """Whether a space comes before it."""


def spelt(text: str) -> str:
    """In ASCII, where that has a way to say the same."""
    raised = _RAISED.sub(r"^(\g<0>)", _VULGAR.sub(r"(\g<0>)", text))
    plain = unicodedata.normalize("NFKC", raised).translate(_PLAIN)
    return " ".join(plain.replace("**", "^").split())


def tokens_of(typed: str, variables: Sequence[str], has_constant: bool) -> list[Token]:
    if len(typed) > EXPRESSION_CHARACTERS:
        raise IllegibleError(f"it is over {EXPRESSION_CHARACTERS} characters long")
    if re.search(f"[0-9] ?{_VULGAR.pattern}", typed):
        raise IllegibleError("a mixed number could be a product: write 3/2 for one and a half")
    text, words = _LABEL.sub("", spelt(typed)), _words(variables, has_constant)
    tokens = []
    while rest := text.lstrip():
        token = _first(rest, words, variables)
        tokens.append(token._replace(is_spaced=rest != text))
        text = rest[len(token.text) :]
    return [*tokens, Token("end", "", "", False)]


def _words(variables: Sequence[str], has_constant: bool) -> list[Token]:
    """Longest first, and among those of one length, variables first."""
    named: list[tuple[str, Tree]] = [(spelt(name), name) for name in variables]
    named += [(name, (name,)) for name in ("e", "pi")]
    named += [(letter, _SOME_CONSTANT) for letter in "CK" * has_constant]
    functions = {name: name for name in FUNCTIONS} | _ALIASES
    words = [Token("name", text, meaning, False) for text, meaning in named]
    words += [Token("function", text, meaning, False) for text, meaning in functions.items()]
    return sorted(words, key=lambda word: -len(word.text))


def _first(text: str, words: list[Token], variables: Sequence[str]) -> Token:
    if text[0] in "+-*/^()|":
        return Token("sign", text[0], "", False)
    if numeral := _NUMERAL.match(text):
        if _DOUBTFUL.fullmatch(numeral[0]):
            raise IllegibleError("its comma could mark decimals or thousands: use a point, or none")
        if _EXPONENT.match(text, numeral.end()):
            raise IllegibleError("an e between digits is unclear: write 2*10^(-3), or 2*e - 3")
        return Token("number", numeral[0], Decimal(numeral[0].replace(",", ".")), False)
    fitting = [word for word in words if text[: len(word.text)].lower() == word.text.lower()]
    if not fitting:
        raise IllegibleError(
            f"'{text[:12]}' is not understood: use {', '.join(variables)}, numbers, "
            "+ - * / ^, brackets and functions such as sin, ln and sqrt"
        )
    longest = [word for word in fitting if len(word.text) == len(fitting[0].text)]
    word = next((word for word in longest if text.startswith(word.text)), longest[0])
    if word.kind == "function":
        _refuse_doubtful(word, text[len(word.text) :], variables)
    return word


def _refuse_doubtful(function: Token, after: str, variables: Sequence[str]) -> None:
    name = function.text
    if name == "log" or (name.startswith("log") and not after.lstrip().startswith(("(", "|"))):
        raise IllegibleError("log could have any base: write ln(x), log10(x) or log2(x)")
    if "a" in variables and function.meaning == f"arc{name[1:]}":
        raise IllegibleError(f"{name} could be a product: write a*{name[1:]} or arc{name[1:]}")
