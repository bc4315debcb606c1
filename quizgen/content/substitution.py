"""Substituting values into a formula so that it stays true.

A negative number gets brackets where a sign or a power meets it, and an `=` becomes `≈`
where either side holds a number that printing rounded.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import final

from msgspec import Struct

from quizgen.content import tree
from quizgen.core.errors import AuthorError

SLOT = re.compile("\ue000(\\d+)\ue001")

_TOKEN = re.compile(f"{SLOT.pattern}|\\\\[a-zA-Z]+|\\\\.|.", re.DOTALL)
_NUMBER = f"(?:[0-9.]|{SLOT.pattern})"
_INDICES = re.compile(f"_{{{_NUMBER}+")  # As in a_{12}.
_SPACED_FACTOR = re.compile(f"(?<![_^0-9.\ue000\ue001]){_NUMBER}+ +")
_OPERATORS = {"+", "-", r"\times", r"\cdot", r"\div", r"\pm", "/"}
_BINDING = _OPERATORS - {"+"}
_NEW_STATEMENT = {
    *(",", ";", ":", "<", ">", r"\quad", r"\qquad", r"\le", r"\ge", r"\leq", r"\geq", r"\ne"),
    *(r"\approx", r"\Rightarrow", r"\implies", r"\iff", r"\to"),
}
_SPACING = {" ", r"\,", r"\;", r"\!", "&"}


@cache
def slot(index: int) -> str:
    """What stands in a text for the value with this index."""
    return f"\ue000{index}\ue001"


class TexValue(Struct, frozen=True, gc=False):
    """A value written as mathematics."""

    source: str
    is_rounded: bool = False
    is_sum: bool = False


@final
class _Slot(Struct, frozen=True):
    index: int
    before: str
    after: str
    is_plain: bool
    """Whether a positive number can stand here as it is."""
    is_factor: bool
    """Whether only spaces, which TeX ignores, separate it from a number."""


class _Equals(Struct, frozen=True):
    beside: list[int]


class Pattern(Struct, frozen=True):
    """A formula with slots."""

    pieces: list[str | _Slot | _Equals]
    slots: list[int]

    def filled(self, values: Mapping[int, TexValue]) -> TexValue:
        rounded = {index for index, value in values.items() if value.is_rounded}
        tex = ""
        for piece in self.pieces:
            if type(piece) is str:
                tex += piece
            elif type(piece) is _Slot:
                value = values[piece.index]
                if piece.is_plain and not value.is_sum and value.source[:1].isdigit():
                    tex += value.source
                else:
                    tex += _placed(value, piece, (tex.rstrip() if piece.is_factor else tex)[-1:])
            elif type(piece) is _Equals:
                tex += "=" if rounded.isdisjoint(piece.beside) else r"\approx "
        return TexValue(tex.replace(r"\approx  ", r"\approx "), True) if rounded else TexValue(tex)


def _placed(value: TexValue, place: _Slot, touching: str) -> str:
    """`touching` is the character just before it."""
    tex = value.source
    # Written against a number, it is a factor: not 3-2, 32 or a mixed number.
    if touching.isdigit() and (value.is_sum or re.match(r"[-\d]|\\frac", tex)):
        return rf"\left({tex}\right)" if r"\frac" in tex else f"({tex})"
    if tex[:1].isdigit() and not value.is_sum and place.before not in ("^", "_"):
        return tex
    if place.before in ("^", "_"):
        return f"{{{tex}}}"
    negative = tex.startswith("-")
    if negative and place.before == "|":
        return f"{{{tex}}}"  # Or TeX would space the sign as a subtraction.
    if place.after == "^" and tex.startswith(r"\frac"):
        return rf"\left({tex}\right)"
    multiplied = place.before in _BINDING or place.after in (r"\times", r"\cdot", "/")
    if (
        (negative and (place.before in _OPERATORS or touching == ")"))
        or ((negative or value.is_sum) and place.after == "^")
        or (value.is_sum and multiplied)
    ):
        return rf"\left({tex}\right)" if r"\frac" in tex and not value.is_sum else f"({tex})"
    # A letter straight after a command would lengthen the command's name.
    return f" {tex}" if place.before.startswith("\\") and tex[:1].isalpha() else tex


@dataclass(slots=True)
class _Level:
    """The formula, or a bracket in it: the slots since the last `=`, and that sign."""

    side: list[int] = field(default_factory=list)
    last_equals: _Equals | None = None


@lru_cache(maxsize=8192)
def pattern_of(source: str) -> Pattern:
    tokens = list(_TOKEN.finditer(source))
    check_formula(source)
    pieces: list[str | _Slot | _Equals] = []
    levels, before = [_Level()], ""
    indices = {at for run in _INDICES.finditer(source) for at in range(run.start() + 3, run.end())}
    factors = {number.end() for number in _SPACED_FACTOR.finditer(source)}
    for position, token in enumerate(tokens):
        text = token[0]
        if token[1]:
            later = (t[0] for t in tokens[position + 1 : position + 5] if t[0] not in _SPACING)
            is_plain = before not in ("^", "_") and not re.search("[\\d\ue001]$", before)
            is_plain |= token.start() in indices
            is_factor = token.start() in factors
            pieces.append(_Slot(int(token[1]), before, next(later, ""), is_plain, is_factor))
            for level in levels:
                level.side.append(int(token[1]))
                if level.last_equals:
                    level.last_equals.beside.append(int(token[1]))
        elif text == "=":
            pieces.append(equals := _Equals(levels[-1].side))
            levels[-1] = _Level([], equals)
        else:
            new_line = text == r"\\" and not source[token.end() :].lstrip().startswith("&")
            if text in "{([":
                levels.append(_Level())
            elif text in "})]" and levels[1:]:
                levels.pop()
            elif text in _NEW_STATEMENT or new_line:
                levels[-1] = _Level()
            if pieces and isinstance(pieces[-1], str):
                pieces[-1] += text
            else:
                pieces.append(text)
        if text not in _SPACING:
            before = text
    return Pattern(pieces, [piece.index for piece in pieces if isinstance(piece, _Slot)])


def check_formulas(blocks: tree.Blocks) -> None:
    for run in tree.runs_of(blocks):
        for inline in run:
            if isinstance(inline, tree.Formula):
                check_formula(inline.tex)
            elif isinstance(inline, tree.Styled):
                check_formulas((tree.Paragraph(inline.inlines),))


def check_formula(source: str) -> None:
    """Refuse the mistakes that TeX would report far from where they stand."""
    tokens = re.findall(r"\\.|[{}%]", source)
    snippet = max(SLOT.sub("\n", source).split("\n"), key=len)
    shown = SLOT.sub("…", source)
    if "\\\ue000" in tokens:
        advice = "a placeholder cannot follow a backslash: insert a whole command with Math."
        raise AuthorError(advice, snippet)
    if "%" in tokens:
        raise AuthorError(rf"a bare % would hide the rest of ${shown}$. Write \%.", snippet)
    depth = 0
    for token in tokens:
        depth += (token == "{") - (token == "}")
        if depth < 0:
            break
    if depth:
        raise AuthorError(f"the braces do not balance in ${shown}$.", snippet)
