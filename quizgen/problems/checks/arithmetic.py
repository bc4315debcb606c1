"""Working out again each chain of numbers that a solution joins by = or ≈."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from quizgen.content import tree
from quizgen.content.plain import plain_line, plain_text
from quizgen.parts.algebra.values import Tree
from quizgen.problems.checks.chains import Member, chains_in
from quizgen.problems.checks.ranges import (
    CONVENTIONS,
    Convention,
    Range,
    figure_of,
    nodes_of,
    range_of,
)
from quizgen.problems.checks.scales import lone_figure, scales_between, units_in
from quizgen.problems.checks.terms import GAP, terms_of
from quizgen.problems.posing.posed import Posed

UNCHECKED = "unchecked-arithmetic"
"""The tag of a problem whose chains are not ordinary arithmetic, or are meant to be false."""

_Passage = tuple[tree.Inlines, ...]
_Given = frozenset[Decimal]

_SHORT_FIGURE = re.compile(r"(?<![\d.])(?:0\.0*\d|\d+)(?!\.?\d)")
_PERCENTAGE = re.compile(r"(?<![\d.])(\d+)\\?%")
_OTHER_SYSTEM = re.compile(r"\b([bp]?mod|modulo|hex|hexadecimal|octal|base \d+|Boolean|XOR)\b")
_GOES_ON = re.compile(r"[\s$&]*(=|≈|\\approx)")


def false_links(posed: Posed) -> Iterator[str]:
    """Each = or ≈ of the solution that no rounding of the printed figures makes true."""
    if UNCHECKED not in posed.problem.tags:
        given = given_in(posed)
        for passage in passages_of(posed):
            yield from filter(None, verdicts(passage, given))


def given_in(posed: Posed) -> _Given:
    """The question's whole numbers and those like 0.05. Longer ones may come from a log table."""
    text = " ".join(map(plain_text, (posed.text, *(part.ask.prompt for part in posed.parts))))
    shares = (Decimal(percent) / 100 for percent in _PERCENTAGE.findall(text))
    return frozenset([*map(Decimal, _SHORT_FIGURE.findall(text)), *shares])


def passages_of(posed: Posed) -> list[_Passage]:
    """The working's runs of text. One that starts with = or ≈ goes with the one before."""
    steps = [*posed.solution]
    for part in posed.parts:
        steps += [*part.solution, part.key.full if part.key.rubric else ()]
    passages: list[_Passage] = []
    for block in (block for step in (*steps, posed.lesson) for block in step):
        for run in tree.runs_of((block,)):
            is_line = isinstance(block, tree.Paragraph | tree.Display)
            goes_on = passages and is_line and _GOES_ON.match(plain_line(run))
            passages.append((*passages.pop(), run) if goes_on else (run,))
    return passages


def verdicts(passage: _Passage, given: _Given) -> tuple[str, ...]:
    """For each link that can be judged, what is wrong with it, or an empty string."""
    text = " ".join(map(plain_line, passage))
    if not re.search(r"\d.*(=|≈|≃|\\approx|\\simeq)", text, re.DOTALL) or _OTHER_SYSTEM.search(
        text
    ):
        return ()
    terms = [term for run in passage for term in (*terms_of(run), GAP)]
    found = (_verdict(*link, given) for chain in chains_in(terms) for link in pairwise(chain))
    try:
        return tuple(one for one in found if one is not None)
    except RecursionError:  # A sum of many hundreds of terms.
        return ()


def _verdict(left: Member, right: Member, given: _Given) -> str | None:
    scales = scales_between(left.trees[0], right.trees[0])
    # 0 = 1 is no calculation, but a contradiction or a label.
    is_claim = re.fullmatch(r"-?\d+=-?\d+", left.text + right.sign + right.text)
    if is_claim or len(left.trees) != len(right.trees) or not scales:
        return None
    fault = None
    for way in CONVENTIONS:
        try:
            pairs = list(zip(left.trees, right.trees, strict=True))
            if all(_agree(*pair, right.sign, way, scales, given) for pair in pairs):
                return ""
            fault = fault or _fault(left, right, way)
        except (ArithmeticError, ValueError):
            continue
    return fault


def _fault(left: Member, right: Member, way: Convention) -> str:
    worked = [one for one in (left, right) if lone_figure(one.trees[0]) is None] or [left]
    values = (
        f"{one.text} is {' or '.join(f'{sum(range_of(t, way)) / 2:.8g}' for t in one.trees)}"
        for one in worked
    )
    return f'"{left.text} {right.sign} {right.text}" is false: {", and ".join(values)}'


def _agree(
    left: Tree, right: Tree, sign: str, way: Convention, scales: list[float], given: _Given
) -> bool:
    is_estimate = sign == "≈" and lone_figure(right) is None and not _has_decimals(right, way)
    low, high = _side(left, right, sign, way, given)
    least, most = _estimate(right, way) if is_estimate else _side(right, left, sign, way, given)
    return any(low * scale <= most and least <= high * scale for scale in scales)


def _has_decimals(tree: Tree, way: Convention) -> bool:
    leaves = (node for node in nodes_of(tree) if isinstance(node, str))
    return any(_place(figure_of(leaf, way)) < 1 for leaf in leaves)


def _estimate(tree: Tree, way: Convention) -> Range:
    """As in 19.8 × 5.1 ≈ 20 × 5, or 2¹⁰ ≈ 10³, which gives only an order of magnitude."""
    low, high = range_of(tree, way, _significant)
    is_order = isinstance(tree, tuple) and tree[:2] == ("^", "10")
    return (low / math.sqrt(10), high * math.sqrt(10)) if is_order else (low, high)


def _side(own: Tree, other: Tree, sign: str, way: Convention, given: _Given) -> Range:
    if lone_figure(own) is None:
        carried = _carried if sign == "≈" else _carried_unmarked
        return range_of(own, way, lambda figure: 0 if figure in given else carried(figure))
    low, high = range_of(other, way)
    is_counted = low == high and sign == "=" and not _has_decimals(other, way)
    is_plain = not units_in(own) and not (isinstance(own, tuple) and own[0] == "*")
    return range_of(own, way, _half if is_counted and is_plain else _result)


def _place(figure: Decimal) -> float:
    return math.pow(10, int(figure.as_tuple().exponent))


def _half(figure: Decimal) -> float:
    return _place(figure) / 2


def _significant(figure: Decimal) -> float:
    """The final zeros of a whole number may only hold places."""
    return _half(figure.normalize() if _place(figure) == 1 else figure)


def _result(figure: Decimal) -> float:
    """A whole number may also be rounded up or down, as the buses that a class needs are."""
    return max(_significant(figure), 0.999 * (_place(figure) == 1 and figure > 1))


def _carried(figure: Decimal) -> float:
    """A figure that is worked from, beside ≈."""
    return _half(figure) if figure >= 10 or _place(figure) < 1 else 0


def _carried_unmarked(figure: Decimal) -> float:
    """Beside =, only a decimal of several digits is taken to be rounded, as 1.41 may be."""
    is_measured = _place(figure) < 1 and len(figure.as_tuple().digits) > 1
    # Just short of a tie, so that 0.73 - 0.7 cannot reach 0.04.
    return 0.99 * _half(figure) if is_measured else 0
