"""Fitting tables and plots to a narrow line, as in large print, with no shrinking."""

from collections.abc import Sequence

from quizgen.content import tree
from quizgen.content.bands import in_bands
from quizgen.content.plain import printed_length

# Widths are in digits.
LARGE_LINE, _PADDING, _GAP, _BOLD, _FORMULA = 51, 1.3, 8, 1.2, 1.35
# A longer word or formula is broken or shrunk.
_LONGEST_WORD = 31
PLOT_WIDTH = 212
"""In points. Large print doubles a plot, and a part indents it."""


def narrow_bands(grid: tree.Grid, line: int, padding: float = _PADDING) -> list[dict[int, float]]:
    """The columns of each table, each with the share of a line that it wraps at, or 0."""
    count = len(grid.rows[0])
    least, most = [0.0] * count, [0.0] * count
    for r, row in enumerate(grid.rows):
        for c, cell in enumerate(row):
            weight = _BOLD if (grid.header and r == 0) or (grid.stub and c == 0) else 1
            words = [weight * width for width in _words(cell)] or [0]
            least[c] = max(least[c], min(max(words), weight * _LONGEST_WORD))
            most[c] = max(most[c], sum(words) + len(words) - 1)
    # Prose needs more than its longest word to be readable.
    least = [max(low, min(high / 4, 16)) for low, high in zip(least, most, strict=True)]
    for size in range(min(count, line), 0, -1):
        bands = in_bands(count, grid.stub, size)
        if all(_spare(band, least, line, padding) >= 0 for band in bands):
            break
    return [_shares(band, least, most, line, padding) for band in bands]


def widest_word(cell: tree.Inlines) -> float:
    return min(max(_words(cell), default=0), _LONGEST_WORD)


def _words(cell: tree.Inlines) -> list[float]:
    widths: list[float] = []
    for inline in cell:
        if isinstance(inline, str):
            widths += map(len, inline.split())
        elif isinstance(inline, tree.Styled):
            widths += _words(inline.inlines)
        else:
            widths.append(_GAP if inline == tree.Gap() else _FORMULA * printed_length((inline,)))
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
