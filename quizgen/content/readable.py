"""TeX mathematics as a line of Unicode, for where nothing can typeset it."""

import re
from collections import deque
from functools import lru_cache

from quizgen.content import tree
from quizgen.content.plain import plain_line
from quizgen.content.symbols import COMMANDS, SUBSCRIPTS, SUPERSCRIPTS

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_SIMPLE = re.compile(r"[\w.√̂̄̃′]+|\([^()]*\)[²³]?|\|[^|]*\|")
_SPACED = "=<>≈≤≥≠∈×÷⇒⇔→±"
_WORDS = (
    {f"\\{name}": mark for mark, name in COMMANDS.items()}
    | {r"\times": "×", r"\div": "÷", r"\pm": "±", r"\leq": "≤", r"\geq": "≥", r"\neq": "≠"}
    | {r"\ldots": "…", r"\dots": "…", r"\cdots": "…", r"\mid": " | ", r"\implies": "⇒", r"\|": "‖"}
    | {r"\lvert": "|", r"\rvert": "|", r"\lVert": "‖", r"\rVert": "‖", r"\rightarrow": "→"}
    | {r"\quad": "\u2003", r"\qquad": "\u2003", "~": " ", r"\,": " ", r"\;": " ", "\\ ": " "}
    | {"-": "−", r"\\": "; ", "&": " ", r"\circ": "°", r"\allowbreak": " "}
    | dict.fromkeys([r"\left", r"\right", r"\displaystyle", r"\!", r"\limits", r"\big"], "")
    | dict.fromkeys([r"\bigl", r"\bigr", r"\Big", r"\Bigl", r"\Bigr", r"\textstyle"], "")
)
_ACCENTS = {r"\hat": "\u0302", r"\bar": "\u0304", r"\overline": "\u0304", r"\tilde": "\u0303"}
_FONTS = re.compile(r"\\(math(rm|bf|it|cal|bb|sf|tt)|boldsymbol|operatorname)")


def readable_line(inlines: tree.Inlines) -> str:
    return plain_line(inlines, readable)


@lru_cache(maxsize=4096)
def readable(tex: str) -> str:
    tokens, text = deque(_TOKEN.findall(tex)), ""
    try:
        while tokens:  # A stray closing brace must not end the formula.
            text += _until_close(tokens)
    except RecursionError:
        return tex
    spaced = re.sub(f"([{_SPACED}])", r" \1 ", text)
    return re.sub(r"(?<=[(\[]) | (?=[)\],;])", "", re.sub(" +", " ", spaced)).strip()


def _until_close(tokens: deque[str]) -> str:
    text = ""
    while tokens and tokens[0] != "}":
        text += _next(tokens)
    if tokens:
        tokens.popleft()
    return text


def _argument(tokens: deque[str]) -> str:
    while tokens and tokens[0] == " ":
        tokens.popleft()
    return _next(tokens).strip() if tokens else ""


def _grouped(text: str) -> str:
    return text if _SIMPLE.fullmatch(text) else f"({text})"


def _next(tokens: deque[str]) -> str:
    token = tokens.popleft()
    if token == "{":
        return _until_close(tokens)
    if token in (r"\frac", r"\dfrac", r"\tfrac"):
        ratio = f"{_grouped(_argument(tokens))}/{_grouped(_argument(tokens))}"
        # Without brackets, a half of x would read as one over 2x.
        after = next((later for later in tokens if later != " "), "")
        is_factor = after.isalnum() or after in ("(", r"\left", r"\bigl", r"\sum", r"\log", r"\ln")
        return f"({ratio})" if is_factor else ratio
    if token == r"\binom":
        return f"C({_argument(tokens)}, {_argument(tokens)})"
    if token == r"\sqrt":
        return f"√{_grouped(_argument(tokens))}"
    if token in ("^", "_"):
        script, small = _argument(tokens), SUPERSCRIPTS if token == "^" else SUBSCRIPTS
        if all(mark in small for mark in script):
            return "".join(small[mark] for mark in script)
        return token + _grouped(script)
    if token in _ACCENTS:
        return _argument(tokens) + _ACCENTS[token]
    if token in (r"\begin", r"\end"):
        is_matrix = _argument(tokens).endswith(("matrix", "cases"))
        return ("[" if token == r"\begin" else "]") * is_matrix
    if token.startswith(r"\text") and tokens and tokens[0] == "{":
        return _next(tokens).replace("−", "-")
    if _FONTS.fullmatch(token):
        return _argument(tokens)
    return _WORDS.get(token, token.removeprefix("\\"))
