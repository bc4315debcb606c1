"""An author's content, of any kind, as blocks of the tree."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from sympy import Integer

from quizgen.content import tree
from quizgen.content.figure import make_figure
from quizgen.content.fill import fill_line, fill_text
from quizgen.content.plot import Diagram, Plot
from quizgen.content.slots import Scope
from quizgen.content.values import Image, Table, Text
from quizgen.core.errors import AuthorError, QuizgenError
from quizgen.core.exact import Rounded, is_number, places_needed, rounded
from quizgen.core.files.inputs import read_bytes
from quizgen.core.limits import IMAGE_BYTES
from quizgen.core.lists import one_each

Piece: TypeAlias = str | Text | Table | Plot | Diagram | Image
Content: TypeAlias = Piece | Sequence["Content"]

_WHOLE_OR_WRITTEN = (int, Integer, str, Rounded, tree.Gap)
_IMAGE_SUFFIXES = {".png": ".png", ".jpg": ".jpg", ".jpeg": ".jpg", ".pdf": ".pdf"}


def compose(content: Content, scope: Scope) -> tree.Blocks:
    if isinstance(content, str):
        return fill_text(content, scope)
    if isinstance(content, (list, tuple)):
        return tuple([block for piece in content for block in compose(piece, scope)])
    match content:
        case Text():
            return fill_text(content.source, {**scope, **content.values})
        case Table():
            return (make_grid(content, scope),)
        case Plot() | Diagram():
            return (make_figure(content, scope),)
        case Image():
            return (_picture(content, scope),)
    raise AuthorError(f"expected a text, a table, a plot or an image, not {content!r:.60}.")


def make_grid(table: Table, scope: Scope) -> tree.Grid:
    widths = {len(row) for row in table.rows}
    headings = one_each(table.columns, max(widths, default=1))
    labels = one_each(table.labels, len(table.rows))
    widths |= {len(headings)} if headings else set()
    if len(widths) != 1 or (labels and len(labels) != len(table.rows)):
        raise AuthorError("a table's rows, columns and labels do not agree in length.", "Table")
    columns = [_printed(column, table.decimals) for column in zip(*table.rows, strict=True)]
    rows = [list(row) for row in zip(*columns, strict=True)]
    if labels:
        rows = [[label, *row] for label, row in zip(labels, rows, strict=True)]
    if headings:
        rows.insert(0, [table.corner, *headings] if labels else headings)
    cells = tuple([tuple([() if c is None else fill_line(c, scope) for c in row]) for row in rows])
    if table.sideways:
        return tree.Grid(tuple(zip(*cells, strict=True)), bool(labels), bool(headings))
    return tree.Grid(cells, bool(headings), bool(labels))


def _printed(column: Sequence[object], decimals: int | None) -> Sequence[object]:
    """The column with its numbers at one length, so that their points line up."""
    if all(isinstance(cell, _WHOLE_OR_WRITTEN) for cell in column):
        return column
    needed = [places_needed(cell, 6) for cell in column if is_number(cell)]
    if None not in needed:
        longest = max(filter(None, needed), default=0)
        decimals = longest if decimals is None else min(decimals, longest)
    if decimals is None:
        return column
    return [rounded(cell, decimals) if is_number(cell) else cell for cell in column]


def _picture(image: Image, scope: Scope) -> tree.Picture:
    if isinstance(image.source, str | Path):
        path = Path(image.source)
        if path.suffix.lower() not in _IMAGE_SUFFIXES:
            raise AuthorError(f"the image {path} must be a PNG, JPEG or PDF file.", path.name)
        try:
            data, suffix = read_bytes(path, IMAGE_BYTES), _IMAGE_SUFFIXES[path.suffix.lower()]
        except QuizgenError as error:
            raise AuthorError(str(error), path.name) from None
    else:
        buffer = io.BytesIO()
        image.source.savefig(buffer, format="png", dpi=300, bbox_inches="tight")
        data, suffix = buffer.getvalue(), ".png"
    return tree.Picture(
        data, suffix, fill_line(image.description, scope), float(min(image.width, 1))
    )
