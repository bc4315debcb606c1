"""What students might answer, and what the key says each answer earns, for real engines to mark."""

import json
from decimal import Decimal
from typing import NamedTuple

from exporting import Export

BY_A_PERSON = ("written", "tuples", "drawing")

AWKWARD = r'''
@problem(Tier.EASY, minutes=1)
def awkward(word: str = "it's 'x', $seed &#39; startouttext / <b>not bold</b> \\"):
    """Text that engines rewrite, answers at zero and far from it, and unusual mathematics."""
    options = {"word": "<<word>>", "plain": "plain", "other": "5' or 6'"}
    return Question(
        r"<<word>> $\log x + \tfrac12$, **$\binom{n}{2}$**, $\boxed{z}\!\hat y \not= \text{a < b}$",
        r"$$\begin{aligned} a &= b \\ c &= \begin{cases} 1 & x \\ 2 & y \end{cases}\end{aligned}$$",
        Number("zero", "Zero?", answer=0),
        Number("tiny", "Tiny?", answer=Rational(-1, 30000), decimals=8),
        Number("huge", "Huge?", answer=Rational(10**9, 7), decimals=2, weight=3),
        Choice("pick", "Pick.", options=options, answer="word"),
        Matching(
            "match",
            "Match.",
            items={"a": "<<word>>", "b": "B", "c": "C"},
            options=options,
            answer={"a": "word", "b": "other", "c": "plain"},
        ),
    )
'''


class Attempt(NamedTuple):
    """`given` is a list: of typed numbers, or else of options' positions."""

    given: list
    share: float
    feedback: str = ""


def parts_with_mistakes(export, folder, *sources, **options):
    """Each variant's parts by its code. The mistakes come from the same variants as JSON."""
    pools = json.loads(Export(folder, *sources, to="json", **options).data)["pools"]
    full = {variant["code"]: variant["parts"] for pool in pools for variant in pool["variants"]}
    return {
        code: [
            part | {"mistakes": other["mistakes"]}
            for part, other in zip(record["parts"], full[code], strict=True)
        ]
        for code, record in export.keys.items()
    }


def attempts(part, ticks_earn_shares, places_earn_shares):
    """The right answer first, and then others."""
    if part["kind"] in ("number", "table"):
        return list(_numbers(part))
    names = [option["name"] for option in part["options"]]

    def positions(answer):
        if isinstance(answer, dict):
            answer = [answer[item["name"]] for item in part["items"]]
        return list(map(names.index, answer if isinstance(answer, list) else [answer]))

    right = positions(part["answer"])

    def share(given):
        if part["kind"] == "multiple" and ticks_earn_shares:
            return max(0, sum(1 if one in right else -1 for one in given)) / len(right)
        if part["kind"] == "multiple":
            return set(given) == set(right)
        if part["kind"] == "matching" or places_earn_shares:
            return sum(a == b for a, b in zip(given, right, strict=True)) / len(right)
        return given == right

    every = list(range(len(names)))
    others = {
        "choice": [[one] for one in every],
        "multiple": [every, *([one] for one in every)],
        "matching": [[one] * len(right) for one in every],
        "ordering": [right[::-1], [right[1], right[0], *right[2:]] if right[1:] else right],
    }[part["kind"]]
    named = [(positions(one["answer"]), one["explanation"]) for one in part["mistakes"]]
    cases = [(right, ""), *named, *((given, "") for given in others)]
    return [Attempt(given, float(share(given)), feedback) for given, feedback in cases]


def _flat(value):
    if isinstance(value, list):
        return [number for inner in value for number in _flat(inner)]
    return [] if value is None else [Decimal(str(value))]


def _numbers(part):
    ends = _flat(part["accept"])
    lows, highs = ends[::2], ends[1::2]

    def entries(answer):
        """A table's answer also holds the entries that were given."""
        if part["kind"] == "number":
            return _flat(answer)
        rows = zip(answer, part["accept"], strict=True)
        return _flat([n for row, asked in rows for n, a in zip(row, asked, strict=True) if a])

    def typed(numbers, share, feedback=""):
        return Attempt([f"{number:f}" for number in numbers], share, feedback)

    def step(end):
        return max(abs(end), 1) * Decimal("1e-12")

    right, above = entries(part["answer"]), [high + step(high) for high in highs]
    yield from (typed(numbers, 1) for numbers in (right, lows, highs))
    yield from (typed([low - step(low) for low in lows], 0), typed(above, 0))
    if right[1:]:
        yield typed(right[:1] + above[1:], 1 / len(right))
    for mistake in part["mistakes"]:
        wrong = entries(mistake["answer"])
        # A mistake in a table may leave some of its entries right.
        kept = sum(low <= n <= high for low, n, high in zip(lows, wrong, highs, strict=True))
        assert kept < len(right)
        yield typed(wrong, kept / len(right), mistake["explanation"])
