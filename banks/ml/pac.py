"""Probably approximately correct learning: the guarantee, and how many examples it takes."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from quizgen import (
    Axis,
    Box,
    Card,
    Choice,
    Draw,
    Exact,
    Label,
    Line,
    Math,
    Mistake,
    Number,
    Parameters,
    Plot,
    Proportion,
    Question,
    Rational,
    Step,
    Table,
    Text,
    Tier,
    TrueFalse,
    Written,
    YesNo,
    linear,
    percent,
    problem,
    require,
    rounded,
)

from .scenarios.pac import BOX, CLAIMS, PLAIN, SHAPES, TASKS, Claim, Shape, Task
from .solvers import by_hand
from .solvers.pac import (
    area,
    decay,
    disagreement,
    ln,
    ln_from,
    prime_powers,
    primes_of,
    round_up,
    strip_bound,
)

CARD = Card(
    "PAC learning",
    formulas={
        "Error of a hypothesis": r"$\mathrm{err}(h) = P\bigl(h(x) \ne C(x)\bigr)$",
        "PAC guarantee": r"$P\bigl(\mathrm{err}(h) \le \varepsilon\bigr) \ge 1 - \delta$",
        "Tightest rectangle": r"$N \ge (4/\varepsilon) \ln(4/\delta)$",
    },
    traps=[
        r"The confidence is $1 - \delta$, and the accuracy $1 - \varepsilon$.",
        "Error is the probability of the region of disagreement, not its area.",
        "Round a sample size up.",
        "A bound says how many examples are enough, not how many are needed.",
    ],
)

CONFIDENCE_AS_DELTA = Mistake(
    "confidence-as-delta", r"$\delta$ is the chance of failure. The confidence is $1 - \delta$."
)
ACCURACY_AS_EPSILON = Mistake(
    "accuracy-as-epsilon", r"$\varepsilon$ is the error allowed. The accuracy is $1 - \varepsilon$."
)
SWAPPED = Mistake(
    "swapped", r"$\varepsilon$ limits the error, and $\delta$ the chance of exceeding that limit."
)
CERTAINTY = Mistake(
    "certainty", "The guarantee is only probable. It covers the true error, on one distribution."
)
BOUND_AS_VALUE = Mistake("bound-as-value", "A bound is a worst case, not a prediction.")
AREA = Mistake(
    "area-for-probability", "Error is the probability of the region of disagreement, not its area."
)
ONE_SIDED = Mistake("missed-positives-only", "False positives are errors too.")
AREA_DIFFERENCE = Mistake(
    "difference-of-areas", "Subtracting areas works only if one rectangle lies inside the other."
)
OVERLAP_KEPT = Mistake("overlap-kept", "Where the rectangles overlap, they agree.")
ROUNDED_DOWN = Mistake("rounded-down", "Round up: the whole number below does not meet the bound.")
NECESSARY = Mistake(
    "sufficient-as-necessary", "A bound gives a size that is enough. Fewer examples may do as well."
)
PROPORTIONAL = Mistake("proportional", r"$N$ grows with $\ln(1/\delta)$, not with $1/\delta$.")
NO_UNION = Mistake("no-union", "Any one of them may fail, so their chances of failing add up.")
DROPPED_FOUR = Mistake("dropped-four", "The 4 inside the logarithm stays as a factor.")
FOUR_STRIPS = Mistake("four-strips", "The 4 counts a rectangle's edges. Count this rule's limits.")
UNORDERED = Mistake("unordered", "A lower limit must be below its upper limit.")
SIZE_FOR_LOG = Mistake("size-for-log", r"The bound grows with $\ln|H|$, not with $|H|$.")

EPSILONS = [Rational(n, 1000) for n in (20, 25, 30, 40, 50, 60, 80, 100, 120, 150, 200)]
DELTAS = [Rational(n, 1000) for n in (1, 2, 5, 10, 20, 25, 40, 50, 80, 100, 200)]

RECTANGLE = (
    "<<cap(task.who)>> uses <<task.x>> and <<task.y>> to learn which <<task.items>> "
    "<<task.positive>>. The true concept is an axis-aligned rectangle, and the learner returns the "
    "tightest rectangle around the positive examples. Its $N$ examples are drawn independently "
    "from the same distribution as new cases, and are labelled without noise. The error is then "
    r"at most $\varepsilon$, with probability at least $1 - \delta$, whenever "
    r"$$N \ge \frac{4}{\varepsilon} \ln \frac{4}{\delta}.$$"
)


def _require_shares(**shares: Exact) -> None:
    for name, value in shares.items():
        require(0 < value < 1, f"{name} must lie strictly between 0 and 1")


def _is_clear(*bounds: float) -> bool:
    """Whether each bound is far enough from a whole number to survive rounded logarithms."""
    return all(0.1 < bound % 1 < 0.9 for bound in bounds)


def _strips(epsilon: Exact, delta: Exact, strips: int = 4) -> float:
    return strips / float(epsilon) * math.log(strips / float(delta))


class _Logs:
    """Logarithms for a calculator with no log key: those of primes, and sums of them."""

    def __init__(self, *values: Exact, multiplier: Exact = 1) -> None:
        self.primes = primes_of(values)
        self.decimals = max(4, len(str(int(multiplier))) + 1)

    def given(self) -> list[Any]:
        # With two more places, a student's sums come out as the solution prints them.
        places = self.decimals + 2
        shown = [Math(r"\ln <<p>> = <<v>>", p=p, v=rounded(ln(p), places)) for p in self.primes]
        return [
            Text("Use <<shown>>.", shown=shown),
            Step("logs", [ln(p) for p in self.primes], decimals=places),
        ]

    def of(self, value: Exact) -> Callable[[Sequence[Exact]], Exact]:
        return lambda logs: ln_from(value, dict(zip(self.primes, logs, strict=True)))

    def step(self, name: str, value: Exact) -> Step:
        return Step(name, self.of(value), decimals=self.decimals)

    def working(self, value: Exact) -> Text:
        powers = prime_powers(value)
        terms = linear(list(powers.values()), *(rf"\ln {p}" for p in powers))
        return Text(
            r"$$\ln <<value>> <% if is_sum %>= <<terms>> <% endif %>= <<result>>$$",
            value=value,
            terms=terms,
            is_sum=list(powers.values()) not in ([], [1]),
            result=rounded(ln_from(value), self.decimals),
        )


def _size_working(epsilon: Exact, delta: Exact, logs: _Logs, strips: int = 4) -> list[Text]:
    log = rounded(ln_from(strips / delta), logs.decimals)
    bound, carried = strip_bound(epsilon, delta, strips), strips / epsilon * log.value
    return [
        Text(
            r"Here $\varepsilon = <<e>>$ and $\delta = <<d>>$, so $<<k>>/\delta = <<k / d>>$.",
            e=epsilon,
            d=delta,
            k=strips,
        ),
        logs.working(strips / delta),
        Text(
            r"$$\frac{<<k>>}{<<e>>} \times <<log>> = <<bound>>$$ Round up, to $<<size>>$.",
            k=strips,
            e=epsilon,
            log=log,
            bound=rounded(carried if round_up(carried) == round_up(bound) else bound, 2),
            size=round_up(bound),
        ),
    ]


def promise(draw: Draw) -> Parameters:
    epsilon, delta = draw.choice(EPSILONS), draw.choice(DELTAS)
    draw.require(epsilon != delta)
    task, claim = draw.choice(TASKS), draw.choice(CLAIMS)
    return {"accuracy": 1 - epsilon, "confidence": 1 - delta, "claim": claim, "task": task}


@problem(Tier.VERY_EASY, promise, minutes=2)
def interpret(
    accuracy: Rational, confidence: Rational, claim: Claim = CLAIMS[0], task: Task = PLAIN
) -> Question:
    """Read ε and δ from a guarantee in words, and judge a claim about it."""
    _require_shares(accuracy=accuracy, confidence=confidence)
    confusions = {mistake.name: mistake for mistake in (CERTAINTY, AREA, BOUND_AS_VALUE)}
    return Question(
        "<<cap(task.who)>> trains a classifier to tell which <<task.items>> <<task.positive>>. "
        "Its learner has a PAC guarantee: with probability at least <<percent(confidence)>>, "
        "training succeeds in giving a classifier that is right on at least <<percent(accuracy)>> "
        "of all <<task.items>> from the same distribution.",
        Number(
            "error",
            r"What is $\varepsilon$ in this guarantee, as a number from 0 to 1?",
            answer=1 - accuracy,
            within=(0, 1),
            mistakes={ACCURACY_AS_EPSILON: accuracy, SWAPPED: 1 - confidence},
            solution=r"*Approximately correct*: the error allowed is "
            r"$\varepsilon = 1 - <<accuracy>> = <<error>>$.",
            space=0,
        ),
        Number(
            "failure",
            r"What is $\delta$ in this guarantee, as a number from 0 to 1?",
            answer=1 - confidence,
            within=(0, 1),
            mistakes={CONFIDENCE_AS_DELTA: confidence, SWAPPED: 1 - accuracy},
            solution=r"*Probably*: the chance of failure allowed is "
            r"$\delta = 1 - <<confidence>> = <<failure>>$.",
            space=0,
        ),
        TrueFalse(
            "follows",
            Text(
                "True or false? " + claim.text.replace("{accuracy}", "<<a>>"), a=percent(accuracy)
            ),
            answer=claim.follows,
            mistakes={confusions[claim.confusion]: True} if claim.confusion else {},
            solution="<<claim.why>>",
        ),
        lesson=r"$\varepsilon$ is about new cases: how often the classifier may be wrong. $\delta$ "
        "is about training samples: how often the learner may miss that target.",
    )


def two_rectangles(draw: Draw) -> Parameters:
    concept = [draw.integer(1, 3), draw.integer(7, 9), draw.integer(1, 4), draw.integer(7, 9)]
    # One edge of the hypothesis lies outside the concept, and two lie inside it.
    moves = draw.shuffled([-1, 1, draw.integer(1, 2), 0])
    inward = (1, -1, 1, -1)
    hypothesis = [e + move * way for e, move, way in zip(concept, moves, inward, strict=True)]
    draw.require(hypothesis[3] - hypothesis[2] >= 2 and area(concept) != area(hypothesis))
    share = Rational(draw.choice([10, 20, 25, 30, 70, 75, 80, 90]), 100)
    left, right = (disagreement(concept, hypothesis, (x, x + 5, 0, 10)) for x in (0, 5))
    error = (share * left + (1 - share) * right) / 50
    draw.require(left != right)
    epsilon = Rational(round_up(error * 20) - draw.integer(0, 1), 20)
    draw.require(epsilon > 0 and epsilon != error)
    return {
        "concept": concept,
        "hypothesis": hypothesis,
        "left_share": share,
        "epsilon": epsilon,
        "task": draw.choice(TASKS),
    }


Edges = tuple[Rational, Rational, Rational, Rational]
HALF, TENTH, TEN = Rational(1, 2), Rational(1, 10), Rational(10)
WITHIN = r"$<<e[0]>> \le x_1 \le <<e[1]>>$ and $<<e[2]>> \le x_2 \le <<e[3]>>$"


def _areas_by_half(concept: Edges, hypothesis: Edges, zones: Sequence[Sequence[Exact]]) -> Table:
    return Table.down(
        {
            "Half": ["Left", "Right"],
            "$C$": [area(concept, zone) for zone in zones],
            "$h$": [area(hypothesis, zone) for zone in zones],
            "Shared": [area(concept, hypothesis, zone) for zone in zones],
            "Disagreement": [disagreement(concept, hypothesis, zone) for zone in zones],
        }
    )


@problem(Tier.EASY, two_rectangles, minutes=5)
def error_region(
    concept: Edges,
    hypothesis: Edges,
    left_share: Proportion = HALF,
    epsilon: Rational = TENTH,
    side: Rational = TEN,
    task: Task = PLAIN,
) -> Question:
    """Find the area and the probability of the region where two rectangles disagree."""
    _require_shares(epsilon=epsilon)
    for left, right, bottom, top in (concept, hypothesis):
        require(
            0 <= left < right <= side and 0 <= bottom < top <= side,
            "a rectangle is [left, right, bottom, top], with each pair rising and from 0 to side",
        )
    middle, half = side / 2, side**2 / 2
    zones = [(0, middle, 0, side), (middle, side, 0, side)]
    west, east = (disagreement(concept, hypothesis, zone) for zone in zones)
    whole, guess, both = area(concept), area(hypothesis), area(concept, hypothesis)
    error = (left_share * west + (1 - left_share) * east) / half
    by_area = (west + east) / side**2
    figure = Plot(
        Box(*concept, label="concept $C$", shaded=True),
        Box(*hypothesis, label="hypothesis $h$", stroke="dashed"),
        Line([(middle, 0), (middle, side)], stroke="dotted", label="halfway line"),
        x=Axis("$x_1$", 0, side, step=side / 10),
        y=Axis("$x_2$", 0, side, step=side / 10),
        square=True,
        description="The two rectangles, and the line that divides the square into halves.",
    )
    return Question(
        "<<cap(task.who)>> uses <<task.x>> ($x_1$) and <<task.y>> ($x_2$), each scored from 0 to "
        "<<side>>, to learn which <<task.items>> <<task.positive>>. The true concept $C$ is "
        "positive where <<inside[0]>>, and the hypothesis $h$ where <<inside[1]>>. Of all "
        "<<task.items>>, "
        "<<percent(left_share)>> fall in the left half of the square, where $x_1 < <<middle>>$, "
        "and the rest in the right half. Within each half they are spread uniformly.",
        figure,
        Number(
            "region",
            "What is the area of the region where $h$ and $C$ disagree?",
            answer=west + east,
            within=(0, side**2),
            mistakes={
                ONE_SIDED: whole - both if guess != both else None,
                AREA_DIFFERENCE: abs(whole - guess) if both < min(whole, guess) else None,
                OVERLAP_KEPT: whole + guess - both,
            },
            solution=[
                "$C$ has area $<<whole>>$, $h$ has $<<guess>>$, and they share $<<both>>$. Add "
                "the false negatives, in $C$ alone, to the false positives, in $h$ alone.",
                "$$(<<whole>> - <<both>>) + (<<guess>> - <<both>>) = <<region>>$$",
            ],
            weight=2,
        ),
        Number(
            "error",
            "What is the error of $h$, as a probability from 0 to 1?",
            answer=error,
            decimals=3,
            within=(0, 1),
            mistakes={AREA: by_area if by_area != error else None},
            solution=[
                "Find the area of disagreement within each half in the same way.",
                _areas_by_half(concept, hypothesis, zones),
                "Each half has area $<<half>>$. Weight the share of it that is in disagreement by "
                "the probability of that half.",
                r"$$<<left_share>> \times \frac{<<west>>}{<<half>>} + <<1 - left_share>> \times "
                r"\frac{<<east>>}{<<half>>} = <<error>>$$",
            ],
            weight=2,
        ),
        YesNo(
            "within",
            r"Is $h$ approximately correct, in the PAC sense, for $\varepsilon = <<epsilon>>$?",
            answer=lambda error: bool(error <= epsilon),
            mistakes={
                AREA: bool(by_area <= epsilon)
                if (by_area <= epsilon) != (error <= epsilon)
                else None
            },
            solution="Its error, $<<error>>$, is <<'at most' if error.exact <= epsilon else "
            "'more than'>> $<<epsilon>>$.",
        ),
        lesson=r"$\varepsilon$ bounds the probability of the region of disagreement. The same "
        "area costs more where cases are common.",
        inside=[Text(WITHIN, e=edges) for edges in (concept, hypothesis)],
        middle=middle,
        for_key=locals(),
    )


def target(draw: Draw) -> Parameters:
    epsilon, delta, factor = draw.choice(EPSILONS), draw.choice(DELTAS), draw.choice([2, 4, 5, 10])
    bound = _strips(epsilon, delta)
    draw.require(epsilon != delta and _is_clear(bound, _strips(epsilon, delta / factor)))
    scale = draw.choice([0.6, 0.75, 0.9, 1.1, 1.25, 1.5])
    return {
        "epsilon": epsilon,
        "delta": delta,
        "factor": factor,
        "available": round(bound * scale / 10) * 10,
        "task": draw.choice(TASKS),
    }


@problem(Tier.MODERATE, target, minutes=6, tags=["extension"])
def sample_size(
    epsilon: Rational, delta: Rational, factor: int = 10, available: int = 100, task: Task = PLAIN
) -> Question:
    """Apply the rectangle's sample bound, and say what a given sample guarantees."""
    _require_shares(epsilon=epsilon, delta=delta)
    require(factor >= 2 and available >= 1, "factor must be at least 2, and available at least 1")
    logs = _Logs(4 / delta, 4 * factor / delta, multiplier=4 / epsilon)
    least, surer = (round_up(strip_bound(epsilon, d)) for d in (delta, delta / factor))
    return Question(
        RECTANGLE,
        "The aim is an error of at most <<percent(epsilon)>>, with a confidence of at least "
        "<<percent(1 - delta)>>.",
        *logs.given(),
        logs.step("log", 4 / delta),
        Number(
            "size",
            "What is the smallest number of examples for which the bound guarantees this aim?",
            answer=lambda log: round_up(4 / epsilon * log),
            within=(1, None),
            mistakes={
                ROUNDED_DOWN: least - 1,
                CONFIDENCE_AS_DELTA: round_up(strip_bound(epsilon, 1 - delta)),
                SWAPPED: round_up(strip_bound(delta, epsilon)),
            },
            solution=_size_working(epsilon, delta, logs),
            weight=2,
        ),
        logs.step("surer_log", 4 * factor / delta),
        Number(
            "surer",
            "How many examples does the bound ask for if the chance of failure allowed is "
            "divided by <<factor>>, and the error allowed stays the same?",
            answer=lambda surer_log: round_up(4 / epsilon * surer_log),
            within=(1, None),
            mistakes={ROUNDED_DOWN: surer - 1, PROPORTIONAL: factor * least},
            solution=_size_working(epsilon, delta / factor, logs),
            weight=2,
        ),
        Choice(
            "verdict",
            "Suppose that the learner gets <<count(available, 'example')>>. What does the bound "
            "say about the original aim?",
            options={
                "probably": "The error is within the limit with at least the confidence wanted.",
                "silent": "The aim is not guaranteed, though the learner may still meet it.",
                NECESSARY: "The aim cannot be met, because the sample is too small for it.",
                CERTAINTY: "The error is within the limit, whichever examples are drawn.",
            },
            answer=lambda size: "probably" if available >= size else "silent",
            solution="The bound asks for <<size>>, and there <<'is' if available == 1 else 'are'>> "
            "<<available>>. <% if available >= size.exact %>That is enough, though an unlucky "
            "sample remains possible.<% else %>So it promises nothing. Nor does it predict "
            "failure: it covers the worst distribution, and is cautious even there.<% endif %>",
        ),
        lesson=r"Confidence is cheap and accuracy is dear: $N$ grows with $\ln(1/\delta)$, but in "
        r"proportion to $1/\varepsilon$.",
    )


def budget(draw: Draw) -> Parameters:
    epsilon, delta = draw.choice(EPSILONS), draw.choice(DELTAS[2:])
    sizes = [n for n in range(50, 1501, 10) if 9 <= n * epsilon.p / epsilon.q <= 24]
    size = draw.choice(n for n in sizes if n * epsilon.p % epsilon.q == 0)
    draw.require(_is_clear(_strips(epsilon, 1)) and size > 4 * _strips(1, delta))
    return {
        "size": size,
        "epsilon": epsilon,
        "delta": delta,
        "concepts": draw.choice([3, 4, 5, 6, 8, 10]),
        "task": draw.choice(TASKS),
    }


@problem(Tier.HARD, budget, minutes=11, tags=["extension"])
def invert(
    size: int, epsilon: Rational, delta: Rational, concepts: int = 5, task: Task = PLAIN
) -> Question:
    """Find the error or the confidence that a fixed sample guarantees."""
    _require_shares(epsilon=epsilon, delta=delta)
    require(concepts >= 2, "there must be at least 2 concepts")
    exponent, alone = size * epsilon / 4, ln_from(4 / delta)
    require(
        size > 4 * ln_from(4 * concepts / delta) and exponent > ln(4),
        "the sample is too small for the bound to guarantee anything",
    )
    require(exponent <= 30, "size × epsilon must be at most 120, or failure is too rare to print")
    logs = _Logs(4 / delta, 4 * concepts / delta, multiplier=4 / epsilon)
    places = 4 + int(exponent / ln(10))
    # The power that is needed takes no fixed place among those given.
    nearby = (exponent + Rational(step - size // 10 % 4, 2) for step in range(4))
    decays = [Math("e^{-<<x>>} = <<v>>", x=x, v=rounded(decay(x), places)) for x in nearby if x > 0]

    def from_ratio(value: Exact) -> by_hand.Method:
        exact = math.log(by_hand.near(value))
        return lambda ratio, log: ratio(4 / size) * log(exact)

    return Question(
        RECTANGLE,
        "Only <<size>> examples can be had. Give errors and probabilities as numbers from 0 to 1.",
        *logs.given(),
        "You may also need some of <<decays>>.",
        logs.step("log", 4 / delta),
        Number(
            "error",
            "What is the smallest error that the bound guarantees with a confidence of "
            "<<percent(1 - delta)>>?",
            answer=lambda log: 4 * log / size,
            decimals=3,
            keep=5,
            by_hand=from_ratio(4 / delta),
            within=(0, 1),
            mistakes={CONFIDENCE_AS_DELTA: 4 * ln_from(4 / (1 - delta)) / size},
            solution=[
                r"Rearranged, the bound is $\varepsilon \ge (4/N) \ln(4/\delta)$, with "
                r"$\delta = <<delta>>$.",
                logs.working(4 / delta),
                r"$$\varepsilon = \frac{4}{<<size>>} \times <<log>> = <<error>>$$",
            ],
            weight=2,
        ),
        Step("power", decay(exponent), decimals=places),
        Number(
            "confidence",
            "What is the highest confidence with which the bound guarantees an error of at "
            "most <<epsilon>>?",
            answer=lambda power: 1 - 4 * power,
            decimals=places - 2 if exponent > 5 else 3,
            within=(0, 1),
            mistakes={CONFIDENCE_AS_DELTA: 4 * decay(exponent), DROPPED_FOUR: 1 - decay(exponent)},
            solution=[
                r"Rearranged, $\ln(4/\delta) \le N\varepsilon/4$, so "
                r"$\delta \ge 4e^{-N\varepsilon/4}$.",
                r"$$N\varepsilon/4 = <<size>> \times <<epsilon>>/4 = <<exponent>>$$",
                r"$$1 - \delta = 1 - 4 \times <<power>> = <<confidence>>$$",
            ],
            weight=2,
        ),
        logs.step("joint_log", 4 * concepts / delta),
        Number(
            "joint",
            "The same examples are labelled for <<concepts>> different rectangular concepts, and "
            "a rectangle is learnt for each. What is the smallest error that the bound "
            "guarantees for all of them at once, with a confidence of <<percent(1 - delta)>>? "
            "The chance that at least one of several events occurs is at most the sum of their "
            "chances.",
            answer=lambda joint_log: 4 * joint_log / size,
            decimals=3,
            keep=5,
            by_hand=from_ratio(4 * concepts / delta),
            within=(0, 1),
            mistakes={NO_UNION: 4 * alone / size, PROPORTIONAL: 4 * concepts * alone / size},
            solution=[
                "The failures need not be independent, so share out the chance of failure: each "
                r"rectangle gets $\delta = <<delta>>/<<concepts>>$, and all of the examples.",
                logs.working(4 * concepts / delta),
                r"$$\varepsilon = \frac{4}{<<size>>} \times <<joint_log>> = <<joint>>$$",
            ],
            weight=3,
        ),
        logs.step("log_four", 4),
        Number(
            "least",
            "With too few examples, the bound gives no confidence at all in an error of at most "
            "<<epsilon>> for a single rectangle. What is the smallest number of examples for "
            "which it gives a confidence above zero?",
            answer=lambda log_four: int(4 * log_four / epsilon) + 1,
            within=(1, None),
            mistakes={ROUNDED_DOWN: int(4 * ln(4) / epsilon)},
            solution=[
                r"A confidence above zero means $\delta < 1$, so $N > (4/\varepsilon) \ln 4$.",
                logs.working(4),
                r"$$\frac{4}{<<epsilon>>} \times <<log_four>> = "
                "<<rounded(4 * log_four.exact / epsilon, 2)>>$$",
                "The next whole number is <<least>>.",
            ],
            weight=2,
        ),
        lesson=r"One inequality ties $N$, $\varepsilon$ and $\delta$. With $N$ fixed, a smaller "
        "error can be promised only with less confidence.",
        exponent=exponent,
        decays=decays,
    )


def _rules(shape: Shape, levels: int) -> int:
    return int(math.comb(levels, 2) ** shape.ranges * levels**shape.caps)


def other_shape(draw: Draw) -> Parameters:
    shape, epsilon, delta = draw.choice(SHAPES), draw.choice(EPSILONS), draw.choice(DELTAS[2:])
    # Each of these, and the number before it, has no prime factor above 7.
    levels = draw.choice([10, 15, 16, 21, 25, 36, 50, 64, 81, 126, 225])
    strips = _strips(epsilon, delta, 2 * shape.ranges + shape.caps)
    finite = math.log(_rules(shape, levels) / float(delta)) / float(epsilon)
    draw.require(_is_clear(strips, finite) and abs(strips - finite) > 3)
    return {"epsilon": epsilon, "delta": delta, "levels": levels, "shape": shape}


def _strip_sketch(shape: Shape) -> Plot:
    strips = [(7, 8), (2, 3)] if shape.ranges else [(7, 8)]
    start = 2 if shape.ranges else 0
    return Plot(
        Box(start, 8, 1, 3, label="true rule"),
        *(Box(left, right, 1, 3, shaded=True, stroke="thin") for left, right in strips),
        Line([(2.5 if shape.ranges else 0, 2), (7.5, 2)], marker="dot", label="learnt rule"),
        *(Label((left + 0.5, 3.4), "strip") for left, _ in strips),
        x=Axis("one measurement", 0, 10, ticks={left + (left > 2): "limit" for left, _ in strips}),
        y=Axis("", 0, 4, ticks={}),
        grid=False,
        description="A strip lies just inside each true limit, and the learnt rule ends within it.",
    )


@problem(Tier.VERY_HARD, other_shape, minutes=18, tags=["extension"])
def strip_argument(
    epsilon: Rational, delta: Rational, levels: int = 10, shape: Shape = BOX
) -> Question:
    """Rebuild the strip argument for another shape, and compare it with the finite-class bound."""
    _require_shares(epsilon=epsilon, delta=delta)
    require(2 <= levels <= 10**5, "levels must be from 2 to 100,000")
    k, pairs = 2 * shape.ranges + shape.caps, math.comb(levels, 2)
    logs = _Logs(k / delta, 1 / delta, levels, pairs if shape.ranges else 1, multiplier=k / epsilon)
    factors = [(n, power) for n, power in ((pairs, shape.ranges), (levels, shape.caps)) if power]
    log_size, log_delta = sum(power * ln_from(n) for n, power in factors), ln_from(1 / delta)
    by_strips = round_up(strip_bound(epsilon, delta, k))
    by_count = round_up((log_size + log_delta) / epsilon)
    require(by_strips != by_count, "the two bounds tie, so neither is the smaller")
    unordered = round_up((k * ln_from(levels) + log_delta) / epsilon)
    lookups = [(logs.of(n), power) for n, power in factors]
    return Question(
        "<<shape.rule>>. The limits are unknown. A learner returns the tightest rule of this form "
        "that covers the positive examples. The measurements are continuous. Examples are drawn "
        "independently from the same distribution as new cases, and are labelled without noise. "
        r"The aim is an error of at most $\varepsilon = <<epsilon>>$, with probability at least "
        r"$1 - \delta = <<1 - delta>>$.",
        r"For a rectangle in the plane, $N \ge (4/\varepsilon) \ln(4/\delta)$ examples are "
        "enough. The *strip argument* proves this by laying a strip inside each true edge, and "
        r"bounding the chance that some strip holds no example. It uses $1 - x \le e^{-x}$, and "
        "that the chance of at least one of several events is at most the sum of their chances.",
        "For a finite class $H$ that contains the concept, any hypothesis in $H$ that fits all "
        r"the examples meets the aim if $N \ge (\ln|H| + \ln(1/\delta))/\varepsilon$. For "
        "comparison, let $H$ hold the rules in which every limit is one of <<levels>> known values "
        "for its measurement<% if shape.ranges %>, with a lower limit strictly below its upper "
        "one<% endif %>. Assume that the true rule is among them.",
        *logs.given(),
        Written(
            "argument",
            r"Rebuild the strip argument for this form of rule, to get a bound on $N$ in terms of "
            r"$\varepsilon$ and $\delta$.",
            answer=[
                "The learnt rule lies inside the true one, so it errs only on positives that it "
                "misses. The rule has <<k>> limits. Just inside each, mark a strip of the positive "
                r"region with probability $\varepsilon/<<k>>$. (If the whole region has less "
                r"than that, the error is already below $\varepsilon$.)",
                "If every strip holds an example, all that is missed lies in the strips, and the "
                r"error is at most $\varepsilon$. All $N$ examples miss a given strip with "
                r"probability $(1 - \varepsilon/<<k>>)^N \le e^{-N\varepsilon/<<k>>}$, so some "
                r"strip is empty with probability at most $<<k>>e^{-N\varepsilon/<<k>>}$. That is "
                r"at most $\delta$ when "
                r"$$N \ge \frac{<<k>>}{\varepsilon} \ln \frac{<<k>>}{\delta}.$$",
            ],
            solution=[_strip_sketch(shape)],
            rubric=[
                r"One strip for each of the <<k>> limits, of probability $\varepsilon/<<k>>$",
                r"If every strip holds an example, the error is at most $\varepsilon$",
                "Bounds the chance of missing one strip, and adds over the strips",
                "Solves for $N$",
            ],
            mistakes={FOUR_STRIPS: "The rectangle's bound, unchanged."},
            weight=4,
            space=10,
        ),
        logs.step("log", k / delta),
        Number(
            "strips",
            "How many examples does the strip argument ask for with this form of rule? Use "
            "strips of equal probability.",
            answer=lambda log: round_up(k / epsilon * log),
            within=(1, None),
            mistakes={
                FOUR_STRIPS: round_up(strip_bound(epsilon, delta)),
                ROUNDED_DOWN: by_strips - 1,
            },
            solution=["There are <<k>> strips.", *_size_working(epsilon, delta, logs, k)],
        ),
        Step(
            "log_size",
            lambda logs: sum(power * lookup(logs) for lookup, power in lookups),
            decimals=logs.decimals,
        ),
        logs.step("log_delta", 1 / delta),
        Number(
            "finite",
            "How many examples does the bound for the finite class $H$ ask for?",
            answer=lambda log_size, log_delta: round_up((log_size + log_delta) / epsilon),
            within=(1, None),
            mistakes={
                UNORDERED: unordered if shape.ranges else None,
                ROUNDED_DOWN: by_count - 1,
                SIZE_FOR_LOG: round_up((_rules(shape, levels) + log_delta) / epsilon)
                if _rules(shape, levels) < 10**5
                else None,
            },
            solution=[
                r"<% if shape.ranges %>A pair of limits can be set in $\binom{<<levels>>}{2} = "
                "<<pairs>>$ <<'way' if pairs == 1 else 'ways'>>. <% endif %><% if shape.caps %>A "
                "lone limit can be set in <<levels>> ways.<% endif %>",
                *(logs.working(n) for n, _ in factors),
                r"$$\ln|H| = <<terms>> = <<log_size>>$$",
                r"The bound also needs $\ln(1/\delta)$.",
                logs.working(1 / delta),
                r"$$\frac{<<log_size>> + <<log_delta>>}{<<epsilon>>} = "
                "<<rounded((log_size.exact + log_delta.exact) / epsilon, 2)>>$$",
                "Round up, to $<<finite>>$.",
            ],
            weight=2,
        ),
        Number(
            "even",
            r"If the limits could take more values, or fewer, at what value of $\ln|H|$ would the "
            "finite-class bound equal this rule's strip bound, before rounding?",
            answer=lambda log, log_delta: k * log - log_delta,
            decimals=2,
            keep=4,
            within=(0, None),
            mistakes={FOUR_STRIPS: 4 * ln_from(4 / delta) - log_delta},
            solution=[
                r"Both bounds are proportional to $1/\varepsilon$, which cancels.",
                r"$$\ln|H| = <<k>> \ln \frac{<<k>>}{\delta} - \ln \frac{1}{\delta} = "
                r"<<k>> \times <<log>> - <<log_delta>> = <<even>>$$",
            ],
        ),
        Choice(
            "quote",
            "Suppose that the learner returns the tightest rule in $H$ that covers the positive "
            "examples. The strip bound for this form of rule and the bound for $H$ ask for "
            "different sizes. What follows about a sample of the *smaller* size?",
            options={
                "strips": "It is enough, and the smaller bound is the one from the strips.",
                "finite": "It is enough, and the smaller bound is the one from counting.",
                "needs-strips": "It is too small, as the larger bound from the strips shows.",
                "needs-finite": "It is too small, as the larger bound from counting shows.",
            },
            answer=lambda strips, finite: "strips" if strips < finite else "finite",
            mistakes={NECESSARY: "needs-finite" if by_strips < by_count else "needs-strips"},
            solution="This learner's rule is in $H$, fits the examples and lies inside the true "
            "rule, so both bounds apply. The strips ask for <<strips>>, and counting the class for "
            "<<finite>>. Each is enough on its own, and neither claims to be needed, so the "
            "smaller will do.",
        ),
        lesson="The strips count the limits, and ignore how finely they can be set. The finite "
        "bound counts hypotheses, and ignores their shape. Both are only sufficient.",
        terms=linear([power for _, power in factors], *(rf"\ln {n}" for n, _ in factors)),
        for_key=locals(),
    )


@problem(Tier.EASY, minutes=6, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """State the PAC guarantee and explain each symbol."""
    return Question(
        "A learner is given $N$ examples labelled by a concept $C$, and returns a hypothesis $h$.",
        Written(
            "guarantee",
            "State what it means for the learner to be probably approximately correct (PAC), "
            "with what is assumed about the examples.",
            answer=r"For any $\varepsilon > 0$ and $0 < \delta \le 1/2$, once $N$ is large enough, "
            r"$$P\bigl(\mathrm{err}(h) \le \varepsilon\bigr) \ge 1 - \delta.$$ This must hold for "
            "every concept in the class and every distribution of inputs. The examples are drawn "
            "independently from the same fixed distribution on which the error is measured, and "
            "are labelled without noise.",
            rubric={
                r"Error at most $\varepsilon$, with probability at least $1 - \delta$": 2,
                "Independent examples from the same distribution as new cases": 1,
            },
            mistakes={CERTAINTY: r"The error is always at most $\varepsilon$."},
            space=6,
        ),
        Written(
            "symbols",
            r"Explain what $\varepsilon$ and $\delta$ measure, what each is a probability over, "
            "and how $N$ depends on them.",
            answer=r"$\varepsilon$ is the error allowed: the probability that a new case falls "
            r"where $h$ and $C$ disagree. $\delta$ is the chance of failure allowed: the "
            "probability, over training samples, of drawing one for which the error exceeds "
            r"$\varepsilon$. The confidence is $1 - \delta$. A smaller $\varepsilon$ or $\delta$ "
            "calls for a larger $N$.",
            rubric=[
                r"$\varepsilon$ bounds the probability of disagreement on a new case",
                r"$\delta$ bounds the probability of a misleading training sample",
                "Smaller values of either call for more examples",
            ],
            mistakes={
                CONFIDENCE_AS_DELTA: r"$\delta$ is the confidence.",
                AREA: r"$\varepsilon$ is the area between $C$ and $h$.",
            },
            space=6,
        ),
        lesson=r"*Approximately* is $\varepsilon$, and *probably* is $\delta$. A finite random "
        "sample can promise neither perfection nor certainty.",
    )
