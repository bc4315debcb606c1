"""Working out again each chain of numbers that a solution joins by = or ≈."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from quizgen.content import tree
from quizgen.content.plain import plain_line, plain_text
from quizgen.parts.algebra.values import Tree
from quizgen.problems.checks.chains import Side, chains_in
from quizgen.problems.checks.intervals import (
    CONVENTIONS,
    Convention,
    Interval,
    interval_of,
    nodes_of,
    numeral_of,
)
from quizgen.problems.checks.terms import GAP, terms_of
from quizgen.problems.checks.units import lone_numeral, scales_between, units_in
from quizgen.problems.posing.posed import Posed

UNCHECKED = "unchecked-arithmetic"
"""The tag of a problem whose chains are not ordinary arithmetic, or are meant to be false."""

_Passage = tuple[tree.Inlines, ...]
_Given = frozenset[Decimal]

_SHORT_NUMERAL = re.compile(r"(?<![\d.])(?:0\.0*\d|\d+)(?!\.?\d)")
_PERCENTAGE = re.compile(r"(?<![\d.])(\d+)\\?%")
_OTHER_SYSTEM = re.compile(r"\b([bp]?mod|modulo|hex|hexadecimal|octal|base \d+|Boolean|XOR)\b")
_HAS_A_LINK = re.compile(r"\d.*(=|≈|≃|\\approx|\\simeq)", re.DOTALL)
_GOES_ON = re.compile(r"[\s$&]*(=|≈|\\approx)")


def false_links(posed: Posed) -> Iterator[str]:
    """Each = or ≈ of the solution that no rounding of the printed numerals makes true."""
    if UNCHECKED not in posed.problem.tags:
        given = _given_in(posed)
        for passage in _passages(posed):
            yield from _false_links_in(passage, given)


def _given_in(posed: Posed) -> _Given:
    """The question's whole numbers and those like 0.05. Longer ones may come from a log table."""
    text = " ".join(map(plain_text, (posed.text, *(part.ask.prompt for part in posed.parts))))
    proportions = (Decimal(percent) / 100 for percent in _PERCENTAGE.findall(text))
    return frozenset([*map(Decimal, _SHORT_NUMERAL.findall(text)), *proportions])


def _passages(posed: Posed) -> list[_Passage]:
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


def _false_links_in(passage: _Passage, given: _Given) -> list[str]:
    text = " ".join(map(plain_line, passage))
    if not _HAS_A_LINK.search(text) or _OTHER_SYSTEM.search(text):
        return []
    terms = [term for run in passage for term in (*terms_of(run), GAP)]
    links = (link for chain in chains_in(terms) for link in pairwise(chain))
    try:
        return [fault for link in links if (fault := _fault(*link, given))]
    except RecursionError:  # A sum of many hundreds of terms.
        return []


def _fault(left: Side, right: Side, given: _Given) -> str:
    """Empty if the link is true by any convention, or cannot be judged."""
    scales = scales_between(left.trees[0], right.trees[0])
    # 0 = 1 is no calculation, but a contradiction or a label.
    is_claim = re.fullmatch(r"-?\d+=-?\d+", left.text + right.sign + right.text)
    if is_claim or len(left.trees) != len(right.trees) or not scales:
        return ""
    fault, pairs = "", list(zip(left.trees, right.trees, strict=True))
    for convention in CONVENTIONS:
        try:
            if all(_agree(*pair, right.sign, convention, scales, given) for pair in pairs):
                return ""
            fault = fault or _message(left, right, convention)
        except (ArithmeticError, ValueError):
            continue
    return fault


def _message(left: Side, right: Side, convention: Convention) -> str:
    worked = [one for one in (left, right) if lone_numeral(one.trees[0]) is None] or [left]
    values = (
        f"{one.text} is {' or '.join(f'{sum(interval_of(t, convention)) / 2:.8g}' for t in one.trees)}"
        for one in worked
    )
    return f'"{left.text} {right.sign} {right.text}" is false: {", and ".join(values)}'


def _agree(
    left: Tree, right: Tree, sign: str, convention: Convention, scales: list[float], given: _Given
) -> bool:
    is_estimate = (
        sign == "≈" and lone_numeral(right) is None and not _has_decimals(right, convention)
    )
    low, high = _possible(left, right, sign, convention, given)
    least, most = (
        _estimate(right, convention)
        if is_estimate
        else _possible(right, left, sign, convention, given)
    )
    return any(low * scale <= most and least <= high * scale for scale in scales)


def _has_decimals(tree: Tree, convention: Convention) -> bool:
    leaves = (node for node in nodes_of(tree) if isinstance(node, str))
    return any(_place(numeral_of(leaf, convention)) < 1 for leaf in leaves)


def _estimate(tree: Tree, convention: Convention) -> Interval:
    """As in 19.8 × 5.1 ≈ 20 × 5, or 2¹⁰ ≈ 10³, which gives only an order of magnitude."""
    low, high = interval_of(tree, convention, _significant)
    is_order = isinstance(tree, tuple) and tree[:2] == ("^", "10")
    return (low / math.sqrt(10), high * math.sqrt(10)) if is_order else (low, high)


def _possible(own: Tree, other: Tree, sign: str, convention: Convention, given: _Given) -> Interval:
    """The values that one side may stand for. A result may be rounded more than its inputs."""
    if lone_numeral(own) is None:
        margin = _input_margin if sign == "≈" else _exact_input_margin
        return interval_of(
            own, convention, lambda numeral: 0 if numeral in given else margin(numeral)
        )
    low, high = interval_of(other, convention)
    is_counted = low == high and sign == "=" and not _has_decimals(other, convention)
    is_plain = not units_in(own) and not (isinstance(own, tuple) and own[0] == "*")
    return interval_of(own, convention, _half_place if is_counted and is_plain else _result_margin)


def _place(numeral: Decimal) -> float:
    return math.pow(10, int(numeral.as_tuple().exponent))


def _half_place(numeral: Decimal) -> float:
    return _place(numeral) / 2


def _significant(numeral: Decimal) -> float:
    """The final zeros of a whole number may only hold places."""
    return _half_place(numeral.normalize() if _place(numeral) == 1 else numeral)


def _result_margin(numeral: Decimal) -> float:
    """A whole number may also be rounded up or down, as the buses that a class needs are."""
    return max(_significant(numeral), 0.999 * (_place(numeral) == 1 and numeral > 1))


def _input_margin(numeral: Decimal) -> float:
    """Beside ≈, any numeral but a single digit may be rounded."""
    return _half_place(numeral) if numeral >= 10 or _place(numeral) < 1 else 0


def _exact_input_margin(numeral: Decimal) -> float:
    """Beside =, only a decimal of several digits is taken to be rounded, as 1.41 may be."""
    is_measured = _place(numeral) < 1 and len(numeral.as_tuple().digits) > 1
    # Just short of a tie, so that 0.73 - 0.7 cannot reach 0.04.
    return 0.99 * _half_place(numeral) if is_measured else 0
