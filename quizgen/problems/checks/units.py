"""The factors by which the two sides of a true = may differ, because of their units."""

import re

from quizgen.parts.algebra.values import Tree
from quizgen.problems.checks.intervals import nodes_of

_METRIC = re.compile(r"(?:[pnµμmcdkMG]?(?:m|g|s|L|A|K|mol|N|J|W|V|Ω|C|F|Pa|Hz)[-−^\d¹²³⁻]*[/· ]?)+")
_POWERS_OF_TEN = [10.0**power for power in range(-15, 16)]
_OTHER_STEPS = {
    re.compile(r"h|hrs?|min|(second|minute|hour|day|week|month|year)s?"): (7, 12, 24, 60, 3600),
    re.compile(r"[KkMGT]i?B|(bit|byte)s?"): (8, 2**10, 2**20, 2**30),
}


def scales_between(left: Tree, right: Tree) -> list[float]:
    """There are none where nobody can tell, and the two sides cannot be compared."""
    units, result = units_in(left), units_in(right)
    converts = units != result and lone_numeral(left) is not None  # As 1 km = 1000 m does.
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


def units_in(tree: Tree) -> set[str]:
    names = (node[0] for node in nodes_of(tree) if isinstance(node, tuple))
    return {name[1] for name in names if isinstance(name, tuple) and name[0] == "unit"}


def lone_numeral(tree: Tree) -> Tree | None:
    """Its numeral, if it is one number, whatever its sign, unit or power of ten."""
    match tree:
        case (("unit", _) | "%" | "°", inner) | ("+" | "-", 0.0, inner):
            return lone_numeral(inner)
        case ("*", inner, ("^", "10", _)):
            return lone_numeral(inner)
    return None if isinstance(tree, tuple) else tree


def _is_a(name: str, tree: Tree) -> bool:
    return isinstance(tree, tuple) and tree[0] == name


def _has_percent(tree: Tree) -> bool:
    return any(_is_a("%", node) for node in nodes_of(tree))


def _adds_unlike(tree: Tree) -> bool:
    """As 1 km + 200 m does, or 80 + 10%."""
    for node in nodes_of(tree):
        match node:
            case ("+" | "-", first, second) if first != 0:
                one, other = units_in(first), units_in(second)
                is_markup = _is_a("%", second) and not _has_percent(first)
                if is_markup or (one and other and one != other):
                    return True
    return False
