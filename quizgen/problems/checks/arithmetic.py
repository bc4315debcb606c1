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
    Range,
    nodes_of,
    numeral_of,
    range_of,
)
from quizgen.problems.checks.terms import GAP, terms_of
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
_METRIC = re.compile(r"(?:[pnµμmcdkMG]?(?:m|g|s|L|A|K|mol|N|J|W|V|Ω|C|F|Pa|Hz)[-−^\d¹²³⁻]*[/· ]?)+")
_POWERS_OF_TEN = [10.0**power for power in range(-15, 16)]
_OTHER_STEPS = {
    re.compile(r"h|hrs?|min|(second|minute|hour|day|week|month|year)s?"): (7, 12, 24, 60, 3600),
    re.compile(r"[KkMGT]i?B|(bit|byte)s?"): (8, 2**10, 2**20, 2**30),
}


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
    factors = _unit_factors(left.trees[0], right.trees[0])
    # 0 = 1 is no calculation, but a contradiction or a label.
    is_claim = re.fullmatch(r"-?\d+=-?\d+", left.text + right.sign + right.text)
    if is_claim or len(left.trees) != len(right.trees) or not factors:
        return ""
    fault, pairs = "", list(zip(left.trees, right.trees, strict=True))
    for convention in CONVENTIONS:
        try:
            if all(_agree(*pair, right.sign, convention, factors, given) for pair in pairs):
                return ""
            fault = fault or _message(left, right, convention)
        except (ArithmeticError, ValueError):
            continue
    return fault


def _message(left: Side, right: Side, convention: Convention) -> str:
    values = []
    for side in [one for one in (left, right) if not _is_number(one.trees[0])] or [left]:
        middles = (f"{sum(range_of(one, convention)) / 2:.8g}" for one in side.trees)
        values.append(f"{side.text} is {' or '.join(middles)}")
    return f'"{left.text} {right.sign} {right.text}" is false: {", and ".join(values)}'


def _agree(
    left: Tree, right: Tree, sign: str, convention: Convention, factors: list[float], given: _Given
) -> bool:
    low, high = _values_of(left, right, sign, convention, given)
    if sign == "≈" and not _is_number(right) and not _has_decimals(right, convention):
        least, most = _estimate(right, convention)
    else:
        least, most = _values_of(right, left, sign, convention, given)
    return any(low * factor <= most and least <= high * factor for factor in factors)


def _has_decimals(tree: Tree, convention: Convention) -> bool:
    leaves = (node for node in nodes_of(tree) if isinstance(node, str))
    return any(_place(numeral_of(leaf, convention)) < 1 for leaf in leaves)


def _estimate(tree: Tree, convention: Convention) -> Range:
    """As in 19.8 × 5.1 ≈ 20 × 5, or 2¹⁰ ≈ 10³, which gives only an order of magnitude."""
    low, high = range_of(tree, convention, _significant)
    is_order = isinstance(tree, tuple) and tree[:2] == ("^", "10")
    return (low / math.sqrt(10), high * math.sqrt(10)) if is_order else (low, high)


def _values_of(own: Tree, other: Tree, sign: str, convention: Convention, given: _Given) -> Range:
    """The values that one side may stand for. A result may be rounded more than its inputs."""
    if not _is_number(own):
        margin = _input_margin if sign == "≈" else _exact_input_margin
        return range_of(own, convention, lambda one: 0 if one in given else margin(one))
    low, high = range_of(other, convention)
    is_counted = low == high and sign == "=" and not _has_decimals(other, convention)
    is_plain = not _units_in(own) and not _is_a("*", own)
    return range_of(own, convention, _half_place if is_counted and is_plain else _result_margin)


def _unit_factors(left: Tree, right: Tree) -> list[float]:
    """The factors by which the sides may differ, because of their units. Empty if unknown."""
    units, result = _units_in(left), _units_in(right)
    converts = units != result and _is_number(left)  # As 1 km = 1000 m does.
    # A binomial as a result is more likely to be a column vector.
    if converts or _is_a("binom", right) or _adds_unlike(left) or _adds_unlike(right):
        return []
    if units == result or (len(units) == 1 and not result):
        # Many write 0.25 × 100 = 25%, and 15% + 10% = 25.
        if _is_a("%", right):
            return [1, 0.01]
        return [1, 100] if (_is_a("+", left) or _is_a("-", left)) and _has_percent(left) else [1]
    if len(result) > 1 or (units and not all(map(_METRIC.fullmatch, units | result))):
        return []
    others = (steps for unit, steps in _OTHER_STEPS.items() if any(map(unit.fullmatch, result)))
    return _POWERS_OF_TEN + [step**way for steps in others for step in steps for way in (1, -1)]


def _units_in(tree: Tree) -> set[str]:
    names = (node[0] for node in nodes_of(tree) if isinstance(node, tuple))
    return {name[1] for name in names if isinstance(name, tuple) and name[0] == "unit"}


def _is_number(tree: Tree) -> bool:
    """Whether it is one number, whatever its sign, unit or power of ten."""
    match tree:
        case (
            (("unit", _) | "%" | "°", inner) | ("+" | "-", 0, inner) | ("*", inner, ("^", "10", _))
        ):
            return _is_number(inner)
    return not isinstance(tree, tuple)


def _is_a(name: str, tree: Tree) -> bool:
    return isinstance(tree, tuple) and tree[0] == name


def _has_percent(tree: Tree) -> bool:
    return any(_is_a("%", node) for node in nodes_of(tree))


def _adds_unlike(tree: Tree) -> bool:
    """As 1 km + 200 m does, or 80 + 10%."""
    for node in nodes_of(tree):
        match node:
            case ("+" | "-", first, second) if first != 0:
                one, other = _units_in(first), _units_in(second)
                is_markup = _is_a("%", second) and not _has_percent(first)
                if is_markup or (one and other and one != other):
                    return True
    return False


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
