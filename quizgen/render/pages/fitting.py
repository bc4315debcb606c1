"""Fitting tables and derivations to a page: long text wraps, and long data continue below."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from quizgen.content import tree
from quizgen.content.bands import in_bands
from quizgen.content.plain import plain_line, printed_length

FIGURE_WIDTH = 212
"""In large print, in points. A figure is doubled there, and a part indents it."""

# Widths are in digits, in normal print and in large.
_LINE, _PADDING, _GAP, _PROSE = 80, 2.3, 9, 22
_LARGE_LINE, _LARGE_PADDING, _LARGE_GAP = 51, 1.3, 8
_BOLD, _FORMULA = 1.2, 1.35
# Letters are narrower than digits.
_TOLERATED = 1.15
# A longer word or formula is broken or shrunk.
_LONGEST_WORD = 31
# What a row's rule and padding add to its lines.
_ROW_PADDING = 0.25
# In normal and in large print: the rows and the lines of one table, and the characters of a line
# once an indent and ragged ends are allowed for.
_LIMITS = {False: (24, 34, 74), True: (14, 20, 42)}
_MOST_STEPS = {False: 24, True: 14}

_NUMERIC = re.compile(r"[−\d.%]*")
_WORD = re.compile(r"\S{1,24}\s*|\s+")
_DERIVATION = re.compile(r"\s*(\\begin\{(aligned|gathered|split)\})(.*)(\\end\{\2\})\s*", re.DOTALL)
_STRUCTURE = re.compile(r"\\\\(?:\[.*?\])?|\\begin\b|\\end\b|\\.|[{}]")
_DEPTHS = {"{": 1, r"\begin": 1, "}": -1, r"\end": -1}

Column = str | float
"""Aligned "left", "center" or "right"; or wrapped, at this proportion of the line."""
_Row = tuple[tree.Inlines, ...]
_Room = Mapping[int, float]
"""How many characters go on a line of each column that wraps."""


@dataclass(frozen=True, slots=True)
class TablePiece:
    """One printed table: whole rows, and how each column that it takes of them is printed."""

    rows: list[_Row]
    columns: dict[int, Column]


def in_pieces(grid: tree.Grid, large: bool) -> list[TablePiece]:
    cells = list(zip(*grid.rows, strict=True))
    columns: list[Column] = [_alignment(column[grid.header :]) for column in cells]
    bands = None if large else _bands(columns, cells, grid.stub)
    if bands is None:
        width, padding = (_LARGE_LINE, _LARGE_PADDING) if large else (_LINE, _PADDING)
        shared = _narrow_bands(grid, width, padding)
        bands = [{c: band[c] or columns[c] for c in band} for band in shared]
    most_rows, most_lines, line = _LIMITS[large]
    pieces = []
    for band in bands:
        room = {c: share * line for c, share in band.items() if isinstance(share, float)}
        pieces += [TablePiece(rows, band) for rows in _in_runs(grid, room, most_rows, most_lines)]
    return pieces


def _bands(
    columns: list[Column], cells: Sequence[Sequence[tree.Inlines]], stub: bool
) -> list[dict[int, Column]] | None:
    """None if its text must both wrap and continue below, as in large print."""
    widths = [max(map(_width, column)) for column in cells]
    if sum(widths) + _PADDING * len(widths) <= _LINE:
        return [dict(enumerate(columns))]
    if max(widths) > _PROSE:
        wrapped = _wrapped(columns, widths)
        given = [
            w if isinstance(s, str) else s * _LINE for s, w in zip(wrapped, widths, strict=True)
        ]
        fits = sum(given) + _PADDING * len(given) <= _LINE * _TOLERATED and all(
            width <= room or max(map(_widest_word, column)) <= room * _TOLERATED
            for column, width, room in zip(cells, widths, given, strict=True)
        )
        return [dict(enumerate(wrapped))] if fits and len(widths) <= 8 else None
    fixed = (widths[0] + _PADDING) * stub
    most = int((_LINE - fixed) / (max(widths[stub:]) + _PADDING))
    return [{c: columns[c] for c in band} for band in in_bands(len(columns), stub, most)]


def _width(cell: tree.Inlines) -> int:
    return _GAP if tree.Gap() in cell else printed_length(cell)


def _alignment(cells: Sequence[tree.Inlines]) -> str:
    if all(_NUMERIC.fullmatch(plain_line(cell)) for cell in cells):
        return "right"
    return "left" if max(map(_width, cells)) > _GAP else "center"


def _wrapped(columns: list[Column], widths: list[int]) -> list[Column]:
    prose = [math.sqrt(width) if width > _PROSE else 0 for width in widths]
    spare = _LINE - sum(w for w in widths if w <= _PROSE) - _PADDING * len(widths)
    each = max(spare, _PROSE) / _LINE / sum(prose)
    return [each * share or column for column, share in zip(columns, prose, strict=True)]


def _narrow_bands(grid: tree.Grid, line: int, padding: float) -> list[dict[int, float]]:
    """The columns of each table, each with the proportion of a line that it wraps at, or 0."""
    count = len(grid.rows[0])
    least, most = [0.0] * count, [0.0] * count
    for r, row in enumerate(grid.rows):
        for c, cell in enumerate(row):
            weight = _BOLD if (grid.header and r == 0) or (grid.stub and c == 0) else 1
            words = [weight * width for width in _word_widths(cell)] or [0]
            least[c] = max(least[c], min(max(words), weight * _LONGEST_WORD))
            most[c] = max(most[c], sum(words) + len(words) - 1)
    # Prose needs more than its longest word to be readable.
    least = [max(low, min(high / 4, 16)) for low, high in zip(least, most, strict=True)]
    for size in range(min(count, line), 0, -1):
        bands = in_bands(count, grid.stub, size)
        if all(_spare(band, least, line, padding) >= 0 for band in bands):
            break
    return [_shares(band, least, most, line, padding) for band in bands]


def _widest_word(cell: tree.Inlines) -> float:
    return min(max(_word_widths(cell), default=0), _LONGEST_WORD)


def _word_widths(cell: tree.Inlines) -> list[float]:
    widths: list[float] = []
    for inline in cell:
        if isinstance(inline, str):
            widths += map(len, inline.split())
        elif isinstance(inline, tree.Styled):
            widths += _word_widths(inline.inlines)
        else:
            is_gap = inline == tree.Gap()
            widths.append(_LARGE_GAP if is_gap else _FORMULA * printed_length((inline,)))
    return widths


def _spare(band: Sequence[int], widths: Sequence[float], line: int, padding: float) -> float:
    return line - sum(widths[c] + padding for c in band)


def _shares(
    band: Sequence[int], least: Sequence[float], most: Sequence[float], line: int, padding: float
) -> dict[int, float]:
    wanted = sum(most[c] - least[c] for c in band)
    if not wanted or _spare(band, most, line, padding) >= 0:
        return dict.fromkeys(band, 0.0)
    given = max(_spare(band, least, line, padding), 0) / wanted
    return {
        c: (least[c] + given * (most[c] - least[c])) / (line + 1) if most[c] > least[c] else 0.0
        for c in band
    }


def _in_runs(grid: tree.Grid, room: _Room, most_rows: int, most_lines: int) -> list[list[_Row]]:
    """Each run is led by the headings. A row that is too tall for one goes on in the next."""
    head = list(grid.rows[: grid.header])
    runs = [[grid.rows[r] for r in b] for b in in_bands(len(grid.rows), grid.header, most_rows)]
    if not room or all(sum(_lines(row, room) for row in run) <= most_lines for run in runs):
        return runs
    spare = max(most_lines - sum(_lines(row, room) for row in head), most_lines / 2)
    runs, free = [], 0.0
    for row in (cut for whole in grid.rows[grid.header :] for cut in _cut(whole, room, spare)):
        if (lines := _lines(row, room)) > free or len(runs[-1]) - len(head) == most_rows:
            runs.append([*head])
            free = spare
        runs[-1].append(row)
        free -= lines
    return runs or [head]


def _lines(row: _Row, room: _Room) -> float:
    return _ROW_PADDING + max(1, *(math.ceil(printed_length(row[c]) / room[c]) for c in room))


def _cut(row: _Row, room: _Room, most: float) -> list[_Row]:
    if _lines(row, room) <= most:
        return [row]
    cells = [
        list(_stretches(cell, room[c] * int(most - _ROW_PADDING))) if c in room else [cell]
        for c, cell in enumerate(row)
    ]
    count = max(map(len, cells))
    return [tuple(cell[at] if cell[at:] else () for cell in cells) for at in range(count)]


def _stretches(cell: tree.Inlines, most: float) -> Iterator[tree.Inlines]:
    taken: list[tree.Inline] = []
    length = 0
    for word in _words(cell):
        size = len(word) if isinstance(word, str) else printed_length((word,))
        if taken and length + size > most:
            yield tuple(taken)
            taken, length = [], 0
        if taken and isinstance(word, str) and isinstance(taken[-1], str):
            taken[-1] += word
        else:
            taken.append(word)
        length += size
    yield tuple(taken)


def _words(inlines: Sequence[tree.Inline]) -> Iterator[tree.Inline]:
    for inline in inlines:
        if isinstance(inline, str):
            yield from _WORD.findall(inline)
        elif isinstance(inline, tree.Styled):
            yield from (tree.Styled(inline.style, (word,)) for word in _words(inline.inlines))
        else:
            yield inline


def in_displays(tex: str, large: bool) -> list[str]:
    """A display as it is or, if it is a long derivation, as several."""
    if tex.count(r"\\") < _MOST_STEPS[large] or not (found := _DERIVATION.fullmatch(tex)):
        return [tex]
    opening, _, body, closing = found.groups()
    starts, ends, depth = [0], [], 0
    for token in _STRUCTURE.finditer(body):
        depth += _DEPTHS.get(token[0], 0)
        if depth < 0:
            return [tex]
        if not depth and token[0].startswith(r"\\"):
            ends.append(token.start())
            starts.append(token.end())
    ends.append(len(body))
    # The braces keep a line that starts with a bracket from being read as an option.
    bands = in_bands(len(starts), False, _MOST_STEPS[large])
    return [f"{opening}{{}}{body[starts[band[0]] : ends[band[-1]]]}{closing}" for band in bands]
