"""Filling a text with values, each written to suit where it stands.

Jinja leaves a numbered slot for each value. The text with its slots is parsed once and
kept, and the values go into the tree afterwards, so none of them can become markup.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from sympy import Add, Basic, Integer, Rational, latex

from quizgen.content import markdown, tree
from quizgen.content.helpers import fraction, in_code, scientific
from quizgen.content.slots import Scope, with_slots
from quizgen.content.substitution import SLOT, TexValue, check_formulas, pattern_of, slot
from quizgen.content.typography import curl
from quizgen.content.values import EqualForms, Joined, Math, Parsed, Quantity, Text, Verbatim
from quizgen.core.errors import AuthorError
from quizgen.core.exact import (
    Rounded,
    as_rational,
    is_number,
    natural_digits,
    ratio,
    to_figures,
    with_power_of_ten,
    written,
)

_Values: TypeAlias = Sequence[object]

_COMPOSITE = {str, Verbatim, Math, Text, Joined, tree.Gap, list, tuple}
_SAME_FRACTION_TWICE = re.compile(r"(\\frac\{\d+\}\{\d+\}) = \1(?= \\approx)")
# sympy writes ln(|x|).
_BARS_IN_BRACKETS = re.compile(r"(?<=\\ln\{)\\left\((\\left\|[^|]*\|) \\right\)(?=\})")
_LONGEST_FRACTION = 10**6
_IN_TEXT_COMMAND = str.maketrans(
    {mark: f"\\{mark}" for mark in "{}$&#%_"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
)


@lru_cache(maxsize=8192)
def _parsed(source: str) -> tree.Blocks:
    if lost := re.search(r"[\a\b\f\v\r]|\t(?=[a-z])", source):
        advice = 'Python has read a backslash as an escape. Write the text as r"…".'
        raise AuthorError(advice, source[lost.end() :][:4])
    blocks = markdown.parse(source, strict=True)
    check_formulas(blocks)
    return blocks


def fill_text(source: str, scope: Scope) -> tree.Blocks:
    """The blocks of a Markdown text, with its placeholders filled."""
    if isinstance(source, Verbatim):
        return source.blocks if isinstance(source, Parsed) else (tree.Paragraph((str(source),)),)
    skeleton, values = with_slots(source, scope)
    return _fill_blocks(_parsed(skeleton), values, scope) if values else _parsed(skeleton)


def fill_line(value: object, scope: Scope) -> tree.Inlines:
    """A short text or a value as one run, for an option, a cell or a label."""
    if not isinstance(value, str):
        return _in_words(value, scope)
    if isinstance(value, Verbatim) or "<" in value:
        return _filled_line(value, scope)
    return _fixed_line(value)


@lru_cache(maxsize=8192)
def _fixed_line(source: str) -> tree.Inlines:
    return _filled_line(source, {})


def _filled_line(value: str, scope: Scope) -> tree.Inlines:
    blocks = fill_text(value, scope)
    if len(blocks) == 1 and isinstance(blocks[0], tree.Paragraph):
        return blocks[0].inlines
    if all(isinstance(block, tree.Paragraph | tree.Display) for block in blocks):
        return tuple(inline for run in tree.runs_of(blocks) for inline in (" ", *run))[1:]
    # A label such as "-" or "1." only looks like a list.
    skeleton, values = with_slots(value, scope)
    return _fill_run((skeleton,), values, scope)


def _fill_blocks(blocks: tree.Blocks, values: _Values, scope: Scope) -> tree.Blocks:
    return tuple([_fill_block(block, values, scope) for block in blocks])


def _fill_block(block: tree.Block, values: _Values, scope: Scope) -> tree.Block:
    match block:
        case tree.Paragraph():
            return tree.Paragraph(_fill_run(block.inlines, values, scope))
        case tree.Display():
            return tree.Display(_fill_tex(block.tex, values, scope).source)
        case tree.Bullets(items, start):
            return tree.Bullets(tuple(_fill_blocks(item, values, scope) for item in items), start)
        case tree.Grid(rows, header, stub):
            cells = (tuple(_fill_run(cell, values, scope) for cell in row) for row in rows)
            return tree.Grid(tuple(cells), header, stub)
        case tree.Listing(code):
            return tree.Listing(_as_code(code, values))
    return block


def _fill_run(inlines: tree.Inlines, values: _Values, scope: Scope) -> tree.Inlines:
    """Words that come together are joined."""
    run: list[tree.Inline] = []
    words = ""
    for piece in _split_at_slots(inlines):
        if isinstance(piece, str):
            words += piece
            continue
        for inline in _fill_piece(piece, values, scope):
            if isinstance(inline, str):
                words += inline
            else:
                run += (words, inline) if words else (inline,)
                words = ""
    return (*run, words) if words else tuple(run)


@lru_cache(maxsize=8192)
def _split_at_slots(inlines: tree.Inlines) -> list[tree.Inline | int]:
    """With its index in place of each slot in the words."""
    return [
        int(piece) if at % 2 and isinstance(piece, str) else piece
        for inline in inlines
        for at, piece in enumerate(SLOT.split(inline) if isinstance(inline, str) else [inline])
    ]


def _fill_piece(piece: tree.Inline | int, values: _Values, scope: Scope) -> tree.Inlines:
    match piece:
        case int():
            return _in_words(values[piece], scope)
        case tree.Formula():
            has_slot = SLOT.search(piece.tex)
            return (
                tree.Formula(_fill_tex(piece.tex, values, scope).source) if has_slot else piece,
            )
        case tree.Styled("code", (str(code),)):
            return (tree.Styled("code", (_as_code(code, values),)),)
        case tree.Styled(style, inlines):
            return (tree.Styled(style, _fill_run(inlines, values, scope)),)
    return (piece,)


def _as_code(code: str, values: _Values) -> str:
    return SLOT.sub(lambda found: in_code(values[int(found[1])]), code)


def _fill_tex(source: str, values: _Values, scope: Scope) -> TexValue:
    pattern = pattern_of(source)
    placed = {}
    for index in pattern.slots:
        if type(value := values[index]) is EqualForms:
            slots = (f"= {slot(len(values) + offset)}" for offset in range(len(value.forms)))
            opened = source.replace(slot(index), " ".join(slots))
            tex = _fill_tex(opened, [*values, *value.forms], scope)
            return TexValue(_SAME_FRACTION_TWICE.sub(r"\1", tex.source), tex.is_rounded)
        placed[index] = _as_tex(value, scope)
    return pattern.filled(placed)


def _in_words(value: object, scope: Scope) -> tree.Inlines:
    if isinstance(value, str):
        return (str(value) if isinstance(value, Verbatim) else curl(value),)
    if type(value) not in _COMPOSITE and (digits := natural_digits(value)) is not None:
        return (digits.replace("-", "−"),)
    if isinstance(value, Text):
        return fill_line(value.source, {**scope, **value.values})
    if type(value) is Quantity:
        return _fill_run((slot(0) + slot(1),), [value.number, value.unit], scope)
    if type(value) is tree.Gap:
        return (value,)
    if isinstance(value, list):
        *others, last = list(map(slot, range(len(value)))) or ["none"]
        return _fill_run((f"{', '.join(others)} and {last}" if others else last,), value, scope)
    return (tree.Formula(_as_tex(value, scope).source),)


@lru_cache(maxsize=256)
def _chain(operator: str, length: int) -> str:
    return f" {operator} ".join(map(slot, range(length))) or "0"


@lru_cache(maxsize=4096)
def _rational(numerator: int, denominator: int) -> TexValue:
    return _any_as_tex(as_rational(numerator, denominator), {})


def _as_tex(value: Any, scope: Scope) -> TexValue:
    """Most values are numbers, and the same few."""
    kind = type(value)
    if kind is int:
        return _rational(value, 1)
    if kind is Rounded and not value.figures:
        return TexValue(written(value.units, value.decimals), not value.is_exact)
    if kind is Integer or kind is Rational:
        return _rational(value.p, value.q)
    return _any_as_tex(value, scope)


def _any_as_tex(value: object, scope: Scope) -> TexValue:
    if type(value) not in _COMPOSITE and (digits := natural_digits(value)) is not None:
        return TexValue(digits, isinstance(value, Rounded) and not value.is_exact)
    if isinstance(value, Math):
        inner = {**scope, **value.values}
        return _fill_tex(*with_slots(value.source, inner), inner)
    if type(value) is EqualForms:
        return _fill_tex(slot(0), [value], scope)
    if type(value) is Rounded:
        return _as_tex(scientific(value), scope)
    if type(value) is Quantity:
        unit = value.unit.lstrip()
        return _as_tex(Joined([value.number, unit], r"\," * (unit != value.unit)), scope)
    if type(value) is Joined:
        joined = _fill_tex(_chain(value.operator, len(value.items)), value.items, scope)
        return TexValue(joined.source, joined.is_rounded, is_sum=len(value.items) > 1)
    if isinstance(value, (list, tuple)):
        items = [_as_tex(item, scope) for item in value]
        sources, is_rounded = [one.source for one in items], any(one.is_rounded for one in items)
        if isinstance(value, tuple):
            return TexValue(f"({', '.join(sources)})", is_rounded)
        return TexValue(r",\allowbreak ".join(sources), is_rounded)
    if isinstance(value, (str, Text)):
        inside = value.values.values() if isinstance(value, Text) else ()
        is_rounded = any(isinstance(one, Rounded) and not one.is_exact for one in inside)
        return TexValue("".join(map(_inline_as_tex, _in_words(value, scope))), is_rounded)
    if isinstance(value, Basic) and not isinstance(value, Rational):
        tex = latex(value, ln_notation=True, inv_trig_style="full")
        return TexValue(_BARS_IN_BRACKETS.sub(r"\1", tex), is_sum=isinstance(value, Add))
    if is_number(value):
        if measured := with_power_of_ten(value):
            return _as_tex(measured, scope)
        is_legible = max(map(abs, ratio(value))) < _LONGEST_FRACTION
        return _as_tex(fraction(value) if is_legible else to_figures(value, 7), scope)
    raise AuthorError(
        f"a {type(value).__name__} cannot be inserted into a line of text: {value!r:.60}."
    )


def _inline_as_tex(inline: tree.Inline) -> str:
    if isinstance(inline, tree.Formula):
        return inline.tex
    if isinstance(inline, tree.Styled):
        return "".join(map(_inline_as_tex, inline.inlines))
    return rf"\text{{{str(inline).translate(_IN_TEXT_COMMAND)}}}"
