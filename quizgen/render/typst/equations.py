"""Formulas as Typst equations: where they may break, and how they are described."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from quizgen.content.formula import Array, Atom, FormulaError, Node, Nodes, children, name_of, parse
from quizgen.content.spoken import spoken
from quizgen.render.typst.formula import JOIN, WIDE, width, written
from quizgen.render.typst.strings import quoted

_RELATIONS = {"=", "<", ">", *(rf"\{name}" for name in ("approx", "le", "ge", "leq", "geq"))}
_BREAKS = _RELATIONS | {"+", "-", r"\times", r"\cdot"}
# In characters: a display that may not fit a line, and a step of it that surely does.
_LONG, _STEP = 70, 56


@lru_cache(maxsize=16384)
def equation(tex: str, is_tagged: bool, is_display: bool = False, large: bool = False) -> str:
    """An inline equation even for a display, since only those break across lines."""
    try:
        pieces = [_equation(piece, is_tagged, is_display, large) for piece in _pieces(parse(tex))]
    except FormulaError as error:
        # The run knows which question this is in, and reports it as it does its own errors.
        return f"#qg-refuse({quoted(str(error))}, {quoted(tex)}, {quoted(error.snippet)});"
    return "#h(.17em,weak:true);".join(pieces)


def description(tex: str) -> str:
    try:
        return spoken(parse(tex))
    except FormulaError:
        return tex


def _pieces(nodes: Nodes) -> Iterator[Nodes]:
    """Typst breaks after operators only, so a list that may break at its commas is cut there."""
    start = 0
    for at, node in enumerate(nodes):
        if at and name_of(node) == r"\allowbreak" and name_of(nodes[at - 1]) in (",", ";"):
            yield nodes[start:at]
            start = at + 1
    yield nodes[start:]


def _equation(nodes: Nodes, is_tagged: bool, is_display: bool, large: bool) -> str:
    is_long = is_display and not large and sum(map(width, nodes)) > _LONG
    source = JOIN.join(_steps(nodes)) if is_long else _watched(nodes, is_display)
    if not source:
        return ""
    # A space at both ends would make it a block.
    source = f"$display({source})$" if is_display else f"${source}{JOIN}$"
    return f"#qg-said({quoted(spoken(nodes) or 'space')},{source});" if is_tagged else source


def _watched(nodes: Nodes, is_display: bool) -> str:
    """Each stretch that cannot break, and that may be too large, is left to the preamble to fit."""
    pieces = []
    for is_break, stretch in groupby(nodes, lambda one: name_of(one) in _BREAKS):
        sources, lengths = zip(*map(_measured, stretch), strict=True)
        source = JOIN.join(sources)
        if not is_break and sum(lengths) > WIDE:
            source = f"fitted({source},#{str(is_display).lower()})"
        pieces.append(source)
    return JOIN.join(pieces)


@lru_cache(maxsize=4096)
def _measured(node: Node) -> tuple[str, float]:
    """Its source, and its width or, for many rows, a length that is as telling."""
    return written((node,)), max(width(node), 3 * _rows(node))


def _rows(node: Node) -> int:
    return len(node.rows) if isinstance(node, Array) else max(map(_rows, children(node)), default=0)


def _steps(nodes: Nodes) -> Iterator[str]:
    """A long display breaks at its relations, and inside a step only if that needs it."""
    start = 0
    for at, node in enumerate([*nodes, Atom("=")]):
        if name_of(node) in _RELATIONS:
            step = nodes[start:at]
            is_short = sum(_measured(one)[1] for one in step) <= _STEP
            if step and is_short and Atom(r"\\") not in step:
                yield f'class("normal",{written(step)})'
            else:
                yield _watched(step, True)
            yield written(nodes[at : at + 1])
            start = at + 1
