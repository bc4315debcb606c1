"""Cutting the rows of a table, or the lines of a derivation, into runs that each fit a page."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence

from quizgen.content import tree
from quizgen.content.bands import in_bands
from quizgen.content.plain import printed_length

Row = tuple[tree.Inlines, ...]
Room = Mapping[int, float]
"""How many characters go on a line of each column that wraps."""

_WORD = re.compile(r"\S{1,24}\s*|\s+")
# What a row's rule and padding add to its lines.
_PADDING = 0.25
_DERIVATION = re.compile(r"\s*(\\begin\{(aligned|gathered|split)\})(.*)(\\end\{\2\})\s*", re.DOTALL)
_STRUCTURE = re.compile(r"\\\\(?:\[.*?\])?|\\begin\b|\\end\b|\\.|[{}]")
_DEPTHS = {"{": 1, r"\begin": 1, "}": -1, r"\end": -1}
# In normal and in large print.
_MOST_STEPS = {False: 24, True: 14}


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


def in_runs(grid: tree.Grid, room: Room, most_rows: int, most_lines: int) -> list[list[Row]]:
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


def _lines(row: Row, room: Room) -> float:
    return _PADDING + max(1, *(math.ceil(printed_length(row[c]) / room[c]) for c in room))


def _cut(row: Row, room: Room, most: float) -> list[Row]:
    if _lines(row, room) <= most:
        return [row]
    cells = [
        list(_stretches(cell, room[c] * int(most - _PADDING))) if c in room else [cell]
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
