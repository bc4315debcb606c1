"""Filling a text with values, each written to suit where it stands.

Jinja leaves a numbered slot for each value. The text with its slots is parsed once and
kept, and the values go into the tree afterwards, so none of them can become markup.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from sympy import Add, Basic, Rational, latex

from quizgen.content import markdown, tree
from quizgen.content.formula import SLOT, Tex, check_formula, fill_formula, slot, slots_in
from quizgen.content.helpers import fraction
from quizgen.content.slots import Scope, with_slots
from quizgen.content.values import Joined, Math, Result, Text, Verbatim
from quizgen.errors import AuthorError
from quizgen.exact import Rounded, is_number, natural_digits, ratio, to_figures

_COMPOSITE = (str, Math, Text, Joined, list, tuple)
_SAME_FRACTION_TWICE = re.compile(r"(\\frac\{\d+\}\{\d+\}) = \1(?= \\approx)")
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
    for run in tree.runs_of(blocks):
        _check_formulas(run)
    return blocks


def _check_formulas(run: tree.Inlines) -> None:
    for inline in run:
        if isinstance(inline, tree.Formula):
            check_formula(inline.tex)
        elif isinstance(inline, tree.Styled):
            _check_formulas(inline.inlines)


def fill_text(source: str, scope: Scope) -> tree.Blocks:
    """The blocks of a Markdown text, with its placeholders filled."""
    if isinstance(source, Verbatim):
        return (tree.Paragraph((str(source),)),)
    skeleton, values = with_slots(source, scope)
    return _fill_blocks(_parsed(skeleton), values, scope) if values else _parsed(skeleton)


def fill_line(value: object, scope: Scope) -> tree.Inlines:
    """A short text or a value as one run, for an option, a cell or a label."""
    if not isinstance(value, str):
        return tuple(_as_inlines(value, scope))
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
    return _fill_inlines((skeleton,), values, scope)


def _fill_blocks(blocks: tree.Blocks, values: list[object], scope: Scope) -> tree.Blocks:
    return tuple([_fill_block(block, values, scope) for block in blocks])


def _fill_block(block: tree.Block, values: list[object], scope: Scope) -> tree.Block:
    match block:
        case tree.Paragraph():
            return tree.Paragraph(_fill_inlines(block.inlines, values, scope))
        case tree.Display():
            return tree.Display(_fill_tex(block.tex, values, scope).source)
        case tree.Bullets():
            items = tuple(_fill_blocks(item, values, scope) for item in block.items)
            return tree.Bullets(items, block.start)
        case tree.Grid():
            rows = (tuple(_fill_inlines(c, values, scope) for c in row) for row in block.rows)
            return tree.Grid(tuple(rows), block.header, block.stub)
        case tree.Listing():
            return tree.Listing(SLOT.sub(lambda found: str(values[int(found[1])]), block.code))
    return block


def _fill_inlines(inlines: tree.Inlines, values: list[object], scope: Scope) -> tree.Inlines:
    filled: list[tree.Inline] = []
    for inline in inlines:
        if isinstance(inline, str):
            for piece in _around_slots(inline):
                filled += (piece,) if isinstance(piece, str) else _as_inlines(values[piece], scope)
        elif isinstance(inline, tree.Formula):
            filled.append(tree.Formula(_fill_tex(inline.tex, values, scope).source))
        elif isinstance(inline, tree.Styled):
            filled.append(tree.Styled(inline.style, _fill_inlines(inline.inlines, values, scope)))
    return _merged(filled)


@lru_cache(maxsize=8192)
def _around_slots(text: str) -> list[str | int]:
    pieces = enumerate(SLOT.split(text))
    return [int(piece) if index % 2 else piece for index, piece in pieces if piece]


def _merged(inlines: Iterable[tree.Inline]) -> tree.Inlines:
    merged: list[tree.Inline] = []
    for inline in inlines:
        if isinstance(inline, str) and merged and isinstance(merged[-1], str):
            merged[-1] += inline
        else:
            merged.append(inline)
    return tuple(merged)


def _fill_tex(source: str, values: Sequence[object], scope: Scope) -> Tex:
    indices = slots_in(source)
    if not indices:
        return Tex(source)
    for index in indices:
        if isinstance(result := values[index], Result):
            slots = (f"= {slot(len(values) + offset)}" for offset in range(len(result.forms)))
            opened = source.replace(slot(index), " ".join(slots))
            tex = _fill_tex(opened, [*values, *result.forms], scope)
            return tex._replace(source=_SAME_FRACTION_TWICE.sub(r"\1", tex.source))
    return fill_formula(source, {index: _as_tex(values[index], scope) for index in indices})


def _as_inlines(value: object, scope: Scope) -> Sequence[tree.Inline]:
    if not isinstance(value, _COMPOSITE) and (digits := natural_digits(value)) is not None:
        return (digits.replace("-", "−"),)
    if isinstance(value, str):
        return (str(value) if isinstance(value, Verbatim) else markdown.curl(value),)
    if isinstance(value, Text):
        return fill_line(value.source, {**scope, **value.values})
    if isinstance(value, tree.Gap):
        return (value,)
    if isinstance(value, list):
        pieces: list[tree.Inline] = []
        for index, item in enumerate(value):
            pieces += [" and " if index == len(value) - 1 else ", "] if index else []
            pieces += _as_inlines(item, scope)
        return pieces or ("none",)
    return (tree.Formula(_as_tex(value, scope).source),)


def _as_tex(value: object, scope: Scope) -> Tex:
    digits = None if isinstance(value, _COMPOSITE) else natural_digits(value)
    if digits is not None:
        return Tex(digits, isinstance(value, Rounded) and not value.is_exact)
    if isinstance(value, Math):
        inner = {**scope, **value.values}
        return _fill_tex(*with_slots(value.source, inner), inner)
    if isinstance(value, Result):
        return _fill_tex(slot(0), [value], scope)
    if isinstance(value, Joined):
        source = f" {value.operator} ".join(map(slot, range(len(value.items)))) or "0"
        joined = _fill_tex(source, value.items, scope)
        return Tex(joined.source, joined.is_rounded, is_sum=len(value.items) > 1)
    if isinstance(value, list | tuple):
        items = [_as_tex(item, scope) for item in value]
        is_rounded = any(item.is_rounded for item in items)
        if isinstance(value, tuple):
            return Tex(f"({', '.join(item.source for item in items)})", is_rounded)
        return Tex(r",\allowbreak ".join(item.source for item in items), is_rounded)
    if isinstance(value, str | Text):
        inside = value.values.values() if isinstance(value, Text) else ()
        is_rounded = any(isinstance(one, Rounded) and not one.is_exact for one in inside)
        return Tex("".join(map(_inline_as_tex, _as_inlines(value, scope))), is_rounded)
    if isinstance(value, Basic) and not isinstance(value, Rational):
        return Tex(latex(value, ln_notation=True), is_sum=isinstance(value, Add))
    if is_number(value):
        is_legible = max(map(abs, ratio(value))) < _LONGEST_FRACTION
        return _as_tex(fraction(value) if is_legible else to_figures(value, 7), scope)
    raise AuthorError(f"a {type(value).__name__} cannot stand in a line of text: {value!r:.60}.")


def _inline_as_tex(inline: tree.Inline) -> str:
    if isinstance(inline, tree.Formula):
        return inline.tex
    if isinstance(inline, tree.Styled):
        return "".join(map(_inline_as_tex, inline.inlines))
    return rf"\text{{{str(inline).translate(_IN_TEXT_COMMAND)}}}"
