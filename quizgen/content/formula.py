"""Putting values into a formula so that it stays true.

A negative number gets brackets where a sign or a power meets it, and an `=` becomes `≈`
where either side holds a number that printing rounded.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from quizgen.errors import AuthorError

SLOT = re.compile("\ue000(\\d+)\ue001")

_TOKEN = re.compile(f"{SLOT.pattern}|\\\\[a-zA-Z]+|\\\\.|.", re.DOTALL)
_OPERATORS = {"+", "-", r"\times", r"\cdot", r"\div", r"\pm", "/"}
_NEW_STATEMENT = {
    *(",", ";", ":", "<", ">", r"\quad", r"\qquad", r"\le", r"\ge", r"\leq", r"\geq", r"\ne"),
    *(r"\approx", r"\Rightarrow", r"\implies", r"\iff", r"\to"),
}
_SPACING = {" ", r"\,", r"\;", r"\!", "&"}


def slot(index: int) -> str:
    """What stands in a text for the value with this index."""
    return f"\ue000{index}\ue001"


class Tex(NamedTuple):
    """A value written as mathematics."""

    source: str
    is_rounded: bool = False
    is_sum: bool = False


@dataclass(frozen=True, slots=True)
class _Slot:
    index: int
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class _Equals:
    beside: list[int]


def slots_in(source: str) -> list[int]:
    return _compile(source)[1]


def fill_formula(source: str, values: Mapping[int, Tex]) -> Tex:
    rough = {index for index, value in values.items() if value.is_rounded}
    written = []
    for piece in _compile(source)[0]:
        if isinstance(piece, str):
            written.append(piece)
        elif isinstance(piece, _Slot):
            written.append(_placed(values[piece.index], piece))
        else:
            written.append("=" if rough.isdisjoint(piece.beside) else r"\approx ")
    tex = "".join(written).replace(r"\approx  ", r"\approx ")
    return Tex(tex, bool(rough))


def _placed(value: Tex, place: _Slot) -> str:
    tex = value.source
    if tex[:1].isdigit() and not value.is_sum and place.before not in ("^", "_"):
        return tex
    if place.before in ("^", "_"):
        return f"{{{tex}}}"
    negative = tex.startswith("-")
    if negative and place.before == "|":
        return f"{{{tex}}}"  # Or TeX would space the sign as a subtraction.
    if place.after == "^" and tex.startswith(r"\frac"):
        return rf"\left({tex}\right)"
    multiplied = place.before in _OPERATORS - {"+"} or place.after in (r"\times", r"\cdot", "/")
    if (
        (negative and place.before in _OPERATORS)
        or ((negative or value.is_sum) and place.after == "^")
        or (value.is_sum and multiplied)
    ):
        return rf"\left({tex}\right)" if r"\frac" in tex and not value.is_sum else f"({tex})"
    # A letter straight after a command would lengthen the command's name.
    return f" {tex}" if place.before.startswith("\\") and tex[:1].isalpha() else tex


@lru_cache(maxsize=8192)
def _compile(source: str) -> tuple[list[str | _Slot | _Equals], list[int]]:
    tokens = list(_TOKEN.finditer(source))
    check_formula(source)
    pieces: list[str | _Slot | _Equals] = []
    side: list[int] = []
    last_equals: _Equals | None = None
    depth, before = 0, ""
    for position, token in enumerate(tokens):
        text = token[0]
        if token[1]:
            later = (t[0] for t in tokens[position + 1 : position + 5] if t[0] not in _SPACING)
            pieces.append(_Slot(int(token[1]), before, next(later, "")))
            side.append(int(token[1]))
            if last_equals:
                last_equals.beside.append(int(token[1]))
        elif text == "=" and depth == 0:
            last_equals, side = _Equals(side), []
            pieces.append(last_equals)
        else:
            depth += (text in "{([") - (text in "})]")
            new_line = text == r"\\" and not source[token.end() :].lstrip().startswith("&")
            if depth == 0 and (text in _NEW_STATEMENT or new_line):
                last_equals, side = None, []
            if pieces and isinstance(pieces[-1], str):
                pieces[-1] += text
            else:
                pieces.append(text)
        if text not in _SPACING:
            before = text
    return pieces, [piece.index for piece in pieces if isinstance(piece, _Slot)]


def check_formula(source: str) -> None:
    """Refuse the slips that TeX would report far from where they stand."""
    tokens = re.findall(r"\\.|[{}%]", source)
    snippet = max(SLOT.sub("\n", source).split("\n"), key=len)
    shown = SLOT.sub("…", source)
    if "%" in tokens:
        raise AuthorError(rf"a bare % would hide the rest of ${shown}$. Write \%.", snippet)
    depth = 0
    for token in tokens:
        depth += (token == "{") - (token == "}")
        if depth < 0:
            break
    if depth:
        raise AuthorError(f"the braces do not balance in ${shown}$.", snippet)
