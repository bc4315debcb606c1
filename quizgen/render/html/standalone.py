"""The tree as HTML that needs no other file and fits a narrow screen."""

import base64
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from quizgen.content import tree
from quizgen.content.readable import readable_line
from quizgen.core.seeds import derive
from quizgen.render.html.breaks import SHORT, pieces_of
from quizgen.render.html.images import WebImage
from quizgen.render.html.mathml import mathml
from quizgen.render.html.writer import Html, escape

_NAMESPACE = ' xmlns="http://www.w3.org/1998/Math/MathML"'
_CLIP = re.compile(r'<clipPath id="frame">(.*?)</clipPath>')
_BEFORE_PUNCTUATION = re.compile(r"</math>([.,;:?!)]+)")
_SIZED_BRACKET = re.compile(r"<mo minsize(?![^>]*space=)")  # Else spaced as an operator.


@lru_cache(maxsize=8192)
def _mathematics(tex: str, is_display: bool) -> str:
    def written(piece: str) -> str:
        markup = mathml(piece, is_display).replace(_NAMESPACE, "", 1)
        markup = _SIZED_BRACKET.sub('<mo lspace="0" rspace="0" minsize', markup)
        return markup.replace('display="block"', 'displaystyle="true"', 1)

    pieces = pieces_of(tex)
    sides = ["".join(map(written, side)) for side in pieces]
    if sides[1:] and len(pieces[0][0]) < SHORT // 2:  # A short left side is not left alone.
        sides[:2] = [sides[0] + sides[1]]
    if not is_display:
        return "".join(sides)
    return f'<span class="display wide"><span>{"</span><span>".join(sides)}</span></span>'


class _Standalone(Html):
    def _table(self, grid: tree.Grid, gaps: Iterator[str]) -> str:
        return f'<div class="wide">{super()._table(grid, gaps)}</div>'

    def _heading(self, cell: tree.Inlines, scope: str, gaps: Iterator[str]) -> str:
        text = _as_name(cell) if _has_formula(cell) else self._cell(cell, gaps)
        return f'<th scope="{scope}">{text}</th>' if text else "<td></td>"

    def _image(self, image: WebImage, described: str) -> str:
        suffix = image.name.rpartition(".")[2].replace("jpg", "jpeg")
        if suffix != "svg":
            source = f"data:image/{suffix};base64,{base64.b64encode(image.data).decode()}"
            return f'<figure><img src="{source}" alt="{described}" width="{image.width}"/></figure>'
        svg = image.data.decode().replace("<svg ", f'<svg role="img" aria-label="{described}" ', 1)
        # Figures on one page share their ids, so a clip is named after its shape.
        clip = f"frame-{derive(_CLIP.findall(svg)) % 2**32:x}"
        svg = svg.replace('id="frame"', f'id="{clip}"').replace("url(#frame)", f"url(#{clip})")
        return f"<figure>{svg}</figure>"


_HTML = _Standalone(_mathematics, styled=False)


def line(inlines: tree.Inlines) -> str:
    return _with_punctuation_held(_HTML.line(inlines))


def as_name(inlines: tree.Inlines) -> str:
    """For what names a control or a cell, since browsers leave MathML out of such names."""
    return _with_punctuation_held(_as_name(inlines)) if _has_formula(inlines) else line(inlines)


def _as_name(inlines: tree.Inlines) -> str:
    spoken = f'<span class="unseen">{escape(readable_line(inlines))}</span>'
    return f'<span aria-hidden="true">{_HTML.line(inlines)}</span>{spoken}'


def blocks(content: tree.Blocks, gaps: Iterable[str] = ()) -> str:
    """`gaps` is the markup for each empty cell of a table, in reading order."""
    return _with_punctuation_held(_HTML.blocks(content, gaps))


def _has_formula(inlines: tree.Inlines) -> bool:
    return any(
        _has_formula(one.inlines) if isinstance(one, tree.Styled) else isinstance(one, tree.Formula)
        for one in inlines
    )


def _with_punctuation_held(markup: str) -> str:
    """A browser would let a full stop after a formula start the next line."""
    *formulas, rest = _BEFORE_PUNCTUATION.split(markup)
    held = []
    for text, punctuation in zip(formulas[::2], formulas[1::2], strict=True):
        before, _, formula = text.rpartition("<math")
        held.append(f'{before}<span class="held"><math{formula}</math>{punctuation}</span>')
    return "".join(held) + rest
