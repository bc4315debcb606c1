"""Polynomials that pass through every point, and how far to trust them."""

from collections.abc import Sequence
from itertools import pairwise
from math import prod
from typing import Annotated

from quizgen import (
    Card,
    Choice,
    Draw,
    Exact,
    Length,
    Line,
    Matching,
    Math,
    Mistake,
    Number,
    Parameters,
    Plot,
    Points,
    Question,
    Rational,
    Step,
    Table,
    Text,
    Tier,
    Written,
    linear,
    problem,
    require,
    rounded,
)

from .scenarios.interpolation import PLAIN, STORIES, TASKS, Story, Task
from .solvers import by_hand
from .solvers.interpolation import HIGHEST_DEGREE, differences, expanded, influence, line_influence
from .solvers.regression import evaluate, readable
from .solvers.statistics import centred, mean, sum_of_squares

CARD = Card(
    "Interpolation",
    formulas={
        "Exact fit": r"$g(x^t) = r^t$ for $t = 1, \dots, N$",
        "Polynomial of degree at most $k$": r"$g(x) = w_0 + w_1 x + \dots + w_k x^k$",
        "Noisy data": r"$r^t = f(x^t) + \varepsilon$",
    },
    traps=[
        "Through $N$ points with different $x$ there is just one polynomial of degree at most "
        "$N - 1$. Its degree may be lower.",
        "An exact fit says nothing certain about any other $x$, least of all outside the range.",
        r"The noise $\varepsilon$ has nothing to do with the $\varepsilon$ of PAC learning.",
    ],
)

NOISE_IGNORED = Mistake(
    "noise-ignored", "Noisy values call for regression, even inside their range."
)
RANGE_IGNORED = Mistake(
    "range-ignored", "Compare the new input with the least and greatest known ones."
)
INVERTED = Mistake("inverted-slope", "The slope is the change in $r$ over the change in $x$.")
NO_DIVISION = Mistake("gap-ignored", "Divide each change by the gap in $x$ that it spans.")
FIRST_VALUE = Mistake(
    "first-value", "The constant term is the value at $x = 0$, not at the first point."
)
NO_CONSTANT = Mistake("no-constant", "The constant term is part of every prediction.")
CHORD = Mistake(
    "chord-slope", "The slope between two points includes a share of the term in $x^2$."
)
STRAIGHT_ON = Mistake("straight-on", "A straight line through two of the points ignores the bend.")
DEGREE_N = Mistake("degree-n", "$N$ points never need a degree above $N - 1$.")
ALWAYS_HIGHEST = Mistake("always-n-minus-1", "$N - 1$ is the most that can be needed: less may do.")
FIT_GUARANTEES = Mistake(
    "fit-guarantees", "Curves that agree at every known point can differ anywhere else."
)
SHIFTS_ALL = Mistake(
    "shifts-all", "The other readings pin the curve, so it bends and does not just shift."
)
STAYS_LOCAL = Mistake(
    "stays-local", "One reading enters every coefficient, so its effect is not local."
)
ERRORS_ALIKE = Mistake(
    "errors-alike", "The errors can differ in sign, so add the sizes of their effects."
)
ERRORS_ADDED = Mistake("errors-added", "Each error must be scaled by its own effect at that $x$.")
ADDED_TERM = Mistake("term-added", "Adding the top term alone would move the curve off the points.")
NO_TILT = Mistake("no-tilt", "The error tilts the line as well as moving its mean.")

LEAD = Rational(1, 100)
SETTING = (
    "<<cap(story.source)>> gives exact values of <<story.target>>, $r$, against "
    "<<story.feature>>, $x$."
)
KINDS = {
    "interpolation": "Interpolation",
    "extrapolation": "Extrapolation",
    "regression": "Regression",
}


def decimals_for(*values: Exact) -> int | None:
    """None, for exact answers, if every value is a short decimal."""
    return None if all(rounded(value, 4).is_exact for value in values) else 4


def trace(coefficients: Sequence[Exact], low: Exact, high: Exact) -> list[tuple[float, float]]:
    weights, start, width = [float(w) for w in coefficients], float(low), float(high - low)
    places = (start + width * step / 40 for step in range(41))
    return [(place, evaluate(weights, place)) for place in places]


def fitted_plot(
    x: Sequence[Exact], y: Sequence[Exact], weights: Sequence[Exact], at: Exact
) -> Plot:
    return Plot(
        Line(trace(weights, min(*x, at), max(*x, at))),
        Points(list(zip(x, y, strict=True)), label="Known"),
        Points([(at, evaluate(weights, at))], marker="ring", label="Predicted"),
        x="$x$",
        y="$r$",
        description="The polynomial through the known points, with the prediction marked on it.",
    )


def known_stretch(x: Sequence[Exact], y: Sequence[Exact], weights: Sequence[Exact]) -> Plot:
    """The curve from the first known point to the last, and no further."""
    return Plot(
        Line(trace(weights, min(x), max(x)), label="$g$"),
        Points(list(zip(x, y, strict=True)), label="Known"),
        x="$x$",
        y="$r$",
        grid=False,
        description="The known points, joined by the curve of g.",
    )


def written_out(coefficients: Sequence[Exact]) -> Math:
    powers = [f"x^{power}" if power > 1 else "x" for power in range(len(coefficients) - 1, 0, -1)]
    return linear([readable(w) for w in reversed(coefficients)], *powers)


def times(factors: Sequence[Exact]) -> Math:
    return Math(r" \times ".join(f"<<f[{i}]>>" for i in range(len(factors))), f=factors)


def four_tasks(draw: Draw) -> Parameters:
    tasks = draw.sample(TASKS, 4)
    kinds = [task.kind for task in tasks]
    # One letter in every box must not earn most of the points.
    draw.require(max(map(kinds.count, kinds)) <= 2, "three of the four tasks are of one kind")
    return {"tasks": tasks}


@problem(Tier.VERY_EASY, four_tasks, minutes=3)
def which_task(tasks: list[Task]) -> Question:
    """Tell interpolation, extrapolation and regression apart."""
    require(len(set(tasks)) == len(tasks) > 0, "there must be at least one task, and none twice")
    kinds = {task.name: task.kind for task in tasks}

    def confusing(kind: str) -> dict[str, str]:
        return {name: "interpolation" if own == kind else own for name, own in kinds.items()}

    return Question(
        "Each task below predicts an output from one input. Here *interpolation* and "
        "*extrapolation* are used only of data that have no noise.",
        Matching(
            "kinds",
            "Which name fits each task best?",
            items={task.name: task.text for task in tasks},
            options=KINDS,
            answer=kinds,
            reuse=True,
            shuffle=False,
            mistakes={
                NOISE_IGNORED: confusing("regression"),
                RANGE_IGNORED: confusing("extrapolation"),
            },
            solution=[
                Text("Task <<i>> is <<task.kind>>: <<task.why>>.", i=number, task=task)
                for number, task in enumerate(tasks, 1)
            ],
        ),
        lesson="Ask first whether the values are noisy. If they are exact, ask whether the new "
        "input lies within the range of the known ones.",
    )


def two_points(draw: Draw) -> Parameters:
    first, gap = draw.integer(2, 6), draw.choice((2, 4, 5))
    start, rise = draw.integer(20, 60), draw.choice((1, -1)) * draw.integer(3, 19)
    beyond = [*range(1, first), *range(first + gap + 1, first + gap + 4)]
    at = draw.choice(range(first + 1, first + gap) if draw.chance() else beyond)
    return {
        "x": [first, first + gap],
        "y": [start, start + rise],
        "at": at,
        "story": draw.choice(STORIES),
    }


@problem(Tier.EASY, two_points, minutes=4)
def line(
    x: list[Rational], y: list[Rational], at: Rational | None = None, story: Story = PLAIN
) -> Question:
    """Find the line through two points, and predict with it."""
    require(len(x) == len(y) == 2, "x and y must hold two values each")
    require(x[0] != x[1], "no value of x may be repeated")
    place = mean(x) if at is None else at
    run, rise = x[1] - x[0], y[1] - y[0]
    w1 = rise / run
    w0 = y[0] - w1 * x[0]
    decimals = decimals_for(w1, w0, w0 + w1 * place)
    inside = min(x) <= place <= max(x)
    kinds = ["interpolation", "extrapolation"]
    return Question(
        f"{SETTING} Two points $(x, r)$ are known: $<<(x[0], y[0])>>$ and $<<(x[1], y[1])>>$. Let "
        "$g(x) = w_0 + w_1 x$ be the polynomial of degree at most 1 that passes through both.",
        Number(
            "slope",
            "What is $w_1$?",
            answer=w1,
            decimals=decimals,
            mistakes={INVERTED: run / rise if rise else None, NO_DIVISION: rise},
            solution=r"$$w_1 = \frac{<<y[1]>> - <<y[0]>>}{<<x[1]>> - <<x[0]>>} <<equals(slope)>>$$",
        ),
        Number(
            "intercept",
            "What is $w_0$?",
            answer=lambda slope: y[0] - slope * x[0],
            decimals=decimals,
            mistakes={FIRST_VALUE: y[0]},
            solution=r"The line passes through the first point, so"
            r"$$w_0 = <<y[0]>> - <<slope>> \times <<x[0]>> = <<intercept>>$$",
        ),
        Number(
            "prediction",
            "What does $g$ predict at $x = <<place>>$?",
            answer=lambda slope, intercept: intercept + slope * place,
            decimals=decimals,
            unit=story.unit,
            mistakes={NO_CONSTANT: w1 * place, FIRST_VALUE: y[0] + w1 * place},
            solution=r"$$g(<<place>>) = <<intercept>> + <<slope>> \times <<place>> = "
            r"<<prediction>>$$",
        ),
        Choice(
            "kind",
            "Which kind of task is it to predict at $x = <<place>>$ from these two points?",
            options={kind: KINDS[kind] for kind in kinds},
            answer=kinds[not inside],
            shuffle=False,
            mistakes={RANGE_IGNORED: kinds[bool(inside)]},
            solution=[
                "The known inputs run from <<min(x)>> to <<max(x)>>, and <<place>> lies "
                "<<'within' if inside else 'outside'>> that range.",
                fitted_plot(x, y, [w0, w1], place),
            ],
        ),
        lesson="Two points fix a line, but cannot tell you whether the true function is one.",
        place=place,
        inside=inside,
    )


def three_points(draw: Draw) -> Parameters:
    x = sorted(draw.sample(range(1, 8), 3))
    w2 = draw.choice((-3, -2, -1, 1, 2, 3))
    # A turning point near the data keeps the values small.
    w1 = -w2 * draw.integer(3, 9) + draw.integer(-2, 2)
    weights = [draw.integer(5, 40), w1, w2]
    # Outside the range, where the paper's figure does not reach.
    at = draw.choice([*range(2, x[0]), x[-1] + 1, x[-1] + 2])
    y = [evaluate(weights, place) for place in x]
    return {"x": x, "y": y, "at": at, "story": draw.choice(STORIES)}


@problem(Tier.MODERATE, three_points, minutes=8)
def quadratic(
    x: list[Rational], y: list[Rational], at: Rational | None = None, story: Story = PLAIN
) -> Question:
    """Find the quadratic through three points, and predict with it."""
    require(len(x) == len(y), "x and y must be equally long")
    require(len(x) >= 3, "at least three points are needed to fix a quadratic")
    require(len(set(x)) == len(x), "no value of x may be repeated")
    weights = [*expanded(x, differences(x[:3], y[:3])), 0, 0][:3]
    points = list(zip(x, y, strict=True))
    require(
        all(evaluate(weights, a) == r for a, r in points),
        "no quadratic passes through all the points",
    )
    place = (min(x) + max(x)) / 2 if at is None else at
    chords = [(y[i + 1] - y[i]) / (x[i + 1] - x[i]) for i in (0, 1)]
    decimals = decimals_for(*weights)
    # The curve must not show the prediction, nor the constant term at x = 0.
    telling = any(min(x) <= value <= max(x) and value not in x for value in (place, 0))
    return Question(
        f"{SETTING} Let $g(x) = w_0 + w_1 x + w_2 x^2$ be the polynomial of degree at most 2 that "
        "passes through these points. You may find its weights in any order.",
        Table.across({"$x$": x, "$r$": y}),
        *([] if telling else [known_stretch(x, y, weights)]),
        Number(
            "w0",
            "What is $w_0$?",
            answer=weights[0],
            decimals=decimals,
            mistakes={
                FIRST_VALUE: y[0] if y[0] != weights[0] else None,
                STRAIGHT_ON: y[0] - chords[0] * x[0],
            },
            weight=2,
            solution=r"Put $w_1$ and $w_2$ into the first equation."
            r"$$w_0 = <<y[0]>> - <<weights[1]>> \times <<x[0]>> - <<weights[2]>> \times <<x[0]>>^2"
            " = <<w0>>$$",
        ),
        Number(
            "w1",
            "What is $w_1$?",
            answer=weights[1],
            decimals=decimals,
            mistakes={CHORD: chords[0]},
            weight=2,
            solution="From the elimination, $w_1 <<equals(w1)>>$.",
        ),
        Number(
            "w2",
            "What is $w_2$?",
            answer=weights[2],
            decimals=decimals,
            mistakes={NO_DIVISION: chords[1] - chords[0]},
            weight=2,
            solution="From the elimination, $w_2 <<equals(w2)>>$, so $g(x) = <<polynomial>>$.",
        ),
        Number(
            "prediction",
            "What does $g$ predict at $x = <<place>>$?",
            answer=lambda w0, w1, w2: evaluate([w0, w1, w2], place),
            decimals=decimals_for(*weights, evaluate(weights, place)),
            unit=story.unit,
            mistakes={STRAIGHT_ON: y[1] + chords[bool(place > x[1])] * (place - x[1])},
            solution=[
                r"$$g(<<place>>) = <<w0>> + <<w1>> \times <<place>> + <<w2>> \times <<place>>^2"
                " = <<prediction>>$$",
                fitted_plot(x, y, weights, place),
            ],
        ),
        solution=[
            [
                "Each point gives an equation<% if len(x) > 3 %>, and three are enough<% endif %>.",
                *(
                    Text("$$<<linear([1, a, a * a], 'w_0', 'w_1', 'w_2')>> = <<r>>$$", a=a, r=r)
                    for a, r in points[:3]
                ),
            ],
            [
                "Take each equation from the next to remove $w_0$, and divide by the gap in $x$.",
                *(
                    Text(
                        r"$$<<linear([1, x[i] + x[i + 1]], 'w_1', 'w_2')>> = \frac{<<y[i + 1]>> - "
                        r"<<y[i]>>}{<<x[i + 1]>> - <<x[i]>>} = <<chords[i]>>$$",
                        i=i,
                    )
                    for i in (0, 1)
                ),
            ],
            r"Subtract again to find $w_2$, and work back to $w_1$."
            r"$$w_2 = \frac{<<chords[1]>> - <<chords[0]>>}{<<x[1] + x[2]>> - <<x[0] + x[1]>>}"
            r" = <<weights[2]>>, \qquad w_1 = <<chords[0]>> - <<x[0] + x[1]>> \times <<weights[2]>>"
            " = <<weights[1]>>$$",
        ],
        lesson="Three points with different inputs fix one polynomial of degree at most 2: each "
        "point gives one linear equation in the three weights.",
        place=place,
        chords=[readable(chord) for chord in chords],
        weights=[readable(weight) for weight in weights],
        polynomial=written_out(weights),
    )


def hidden_polynomial(draw: Draw) -> Parameters:
    degree, start = draw.integer(2, 4), draw.integer(0, 2)
    # Built about the middle of the data, so that the values stay small.
    about = [draw.integer(20, 60), *draw.integers(degree - 1, -4, 4)]
    about.append(draw.choice((1, -1)) * draw.integer(1, 5 - degree))
    return {
        "x": list(range(start, start + 6)),
        "y": [evaluate(about, offset) for offset in range(-3, 3)],
        "at": start + 7,
        "lead": draw.choice((1, -1)) * draw.decimal(0.01, 0.05, 0.01),
        "story": draw.choice(STORIES),
    }


def by_differences(x: Sequence[Exact], y: Sequence[Exact], degree: int) -> Table:
    """Successive differences of evenly spaced values, each under the last value that it uses."""
    rows = [list(y)]
    for _ in range(degree):
        rows.append([b - a for a, b in pairwise(rows[-1])])
    return staggered(x, rows)


def staggered(x: Sequence[Exact], rows: Sequence[Sequence[Exact]]) -> Table:
    series: dict[str, Sequence[object]] = {"$x$": x, "$r$": rows[0]}
    for order, row in enumerate(rows[1:], 1):
        series[f"Order {order}"] = [*[None] * order, *map(readable, row)]
    return Table.across(series)


@problem(Tier.HARD, hidden_polynomial, minutes=12)
def lowest_degree(
    x: Annotated[list[Rational], Length(2, 60)],
    y: list[Rational],
    at: Rational | None = None,
    lead: Rational = LEAD,
    story: Story = PLAIN,
) -> Question:
    """Find the lowest degree that fits exactly, extrapolate, and meet a rival that also fits."""
    rows = differences(x, y)
    require(x == sorted(x), "x must be in increasing order")
    require(lead != 0, "lead must not be zero")
    n, degree, weights, gap = len(x), len(rows) - 1, expanded(x, rows), x[-1] - x[-2]
    place = x[-1] + gap if at is None else at
    require(not x[0] <= place <= x[-1], "at must lie outside the range of x")
    value, factors = evaluate(weights, place), [place - known for known in x]
    even, steps = all(b - a == gap for a, b in pairwise(x)), (place - x[-1]) / gap
    if even and steps in range(1, 6):
        more = [*x, *(x[-1] + gap * step for step in range(1, int(steps) + 1))]
        onward: list[str | Table] = [
            "Extend the table to $x = <<place>>$, keeping the last row constant.<% if degree %> "
            "Every other new entry is the one to its left plus the one below it.<% endif %>",
            by_differences(more, [evaluate(weights, known) for known in more], degree),
        ]
    else:
        onward = [
            "The polynomial through the first <<count(needed, 'point')>> "
            "is $g(x) = <<polynomial>>$."
        ]
    end = slice(-2, None) if place > x[-1] else slice(2)
    (x0, x1), (y0, y1) = x[end], y[end]
    return Question(
        f"{SETTING} Let $g$ be the polynomial of lowest degree that passes through all "
        "$N = <<n>>$ points.<% if even %> It may help to look at the differences between "
        "successive values.<% endif %>",
        Table.across({"$x$": x, "$r$": y}),
        Number(
            "degree",
            "What is the degree of $g$?",
            answer=degree,
            within=(0, None),
            mistakes={DEGREE_N: n, ALWAYS_HIGHEST: n - 1 if degree < n - 1 else None},
            weight=3,
            solution=[
                "Take differences, then differences of those, and so on<% if not even %>, dividing "
                "each by the span of $x$ that it covers<% endif %>. Each round lowers a "
                "polynomial's degree by one.",
                by_differences(x, y, degree) if even else staggered(x, rows),
                "<% if degree %>The row first becomes constant after <<count(degree, 'round')>>"
                "<% else %>The values are constant already<% endif %>, so the degree is "
                "<<degree>>.",
            ],
        ),
        Number(
            "prediction",
            "What does $g$ predict at $x = <<place>>$?",
            answer=value,
            decimals=decimals_for(value),
            unit=story.unit,
            mistakes={
                STRAIGHT_ON: y1 + (y1 - y0) / (x1 - x0) * (place - x1) if degree > 1 else None
            },
            weight=3,
            solution=[
                *onward,
                "So $g(<<place>>) = <<prediction>>$.",
                fitted_plot(x, y, weights, place),
            ],
        ),
        Number(
            "rival",
            "Another polynomial, $q$, also passes through all the points. It has degree <<n>>, "
            "and its coefficient of $x^<<n>>$ is $<<lead>>$. What does $q$ predict at "
            "$x = <<place>>$?",
            answer=lambda prediction: prediction + lead * prod(factors),
            decimals=decimals_for(value, lead * prod(factors)),
            unit=story.unit,
            mistakes={FIT_GUARANTEES: value, ADDED_TERM: value + lead * place**n},
            weight=3,
            solution=[
                "The difference $q - g$ has degree <<n>> and is zero at every known input. So "
                "it is $<<lead>>$ times the product of the factors $(x - x^t)$.",
                r"$$q(<<place>>) = <<prediction>> + <<lead>> \times <<product>> = <<rival>>$$",
            ],
        ),
        Written(
            "trust",
            "The data have no noise and $g$ fits them exactly. What more must you assume in order "
            "to rely on $g$ at $x = <<place>>$, and why can the data not confirm it?",
            answer="That the true function is a polynomial of low degree (at most <<n - 1>>), and "
            "remains that polynomial outside the range from <<x[0]>> to <<x[-1]>>. Endlessly many "
            "other functions pass through the same points and take any value at $x = <<place>>$, "
            "so preferring the simplest is an assumption and not something that the data prove.",
            rubric=[
                "Assumes that the same simple form holds beyond the known range",
                "Says that other functions fit the data equally well and differ there",
            ],
            mistakes={FIT_GUARANTEES: "nothing, since the training error is zero"},
            weight=2,
            space=4,
        ),
        lesson="$N$ points need a degree of at most $N - 1$, and may need less. No exact fit "
        "guarantees a prediction.",
        n=n,
        even=even,
        needed=degree + 1,
        place=place,
        polynomial=written_out(weights),
        product=times(factors),
    )


def one_bad_reading(draw: Draw) -> Parameters:
    x = sorted(draw.sample(range(1, 8), 4))
    inside = draw.choice([place for place in range(x[0], x[-1]) if place not in x])
    faulty, outside = draw.choice(x), x[-1] + draw.integer(2, 4)
    near, far = (abs(influence(x, faulty, place)) for place in (inside, outside))
    draw.require(near >= Rational(1, 5) and far >= 2 * max(near, 1) and faulty != mean(x))
    error = draw.choice((1, -1)) * draw.choice((Rational(1, 2), Rational(3, 2), 2, 3))
    worst = sum(abs(influence(x, node, outside)) for node in x)
    # An answer such as 0.125 could fairly be rounded either way.
    effects = (near, far, worst, line_influence(x, faulty, outside))
    draw.require(all(200 * error * effect % 2 != 1 for effect in effects))
    return {
        "x": x,
        "faulty": faulty,
        "error": error,
        "inside": inside,
        "outside": outside,
        "story": draw.choice(STORIES),
    }


def influence_of(x: Sequence[Exact], node: Exact, at: Exact) -> Math:
    """The working for `influence`."""
    others = [place for place in x if place != node]
    top, bottom = (times([point - place for place in others]) for point in (at, node))
    return Math(r"\frac{<<top>>}{<<bottom>>}", top=top, bottom=bottom)


def change_plot(x: Sequence[Exact], faulty: Exact, error: Exact, outside: Exact) -> Plot:
    spike = [error if place == faulty else 0 for place in x]
    ends = min(*x, outside), max(*x, outside)
    return Plot(
        Line(trace(expanded(x, differences(x, spike)), *ends), label="Exact fit"),
        Line(
            [(end, error * line_influence(x, faulty, end)) for end in ends],
            stroke="dashed",
            label="Least-squares line",
        ),
        Points(list(zip(x, spike, strict=True))),
        x="$x$",
        y="Change in the prediction",
        description="How far the one error moves each fit, at every x.",
    )


@problem(Tier.VERY_HARD, one_bad_reading, minutes=17)
def noisy_reading(
    x: Annotated[list[Rational], Length(3, HIGHEST_DEGREE + 1)],
    faulty: Rational,
    error: Rational,
    inside: Rational,
    outside: Rational,
    story: Story = PLAIN,
) -> Question:
    """Trace one reading's error through an exact fit, inside and outside the range."""
    require(len(set(x)) == len(x), "no value of x may be repeated")
    require(faulty in x, "faulty must be one of the values of x")
    require(error != 0, "error must not be zero")
    require(min(x) < inside < max(x), "inside must lie within the range of x")
    require(not min(x) <= outside <= max(x), "outside must lie outside the range of x")
    n, middle, spread = len(x), mean(x), sum_of_squares(centred(x))
    near, far = (error * influence(x, faulty, place) for place in (inside, outside))
    change = "By how much does the error change $g(<<{}>>)$? Give a fall as a negative number."
    size, tilt, reach = by_hand.floats(
        [error, error * (faulty - middle) / spread, outside - middle]
    )

    def from_ratio(moved: Exact) -> by_hand.Method:
        return lambda ratio: size * ratio(by_hand.near(moved) / size)

    return Question(
        "<<cap(story.source)>> gives <<story.target>>, $r$, against <<story.feature>>, $x$. From "
        "it $N = <<n>>$ readings are copied out, at $x = <<x>>$. Let $g$ be the polynomial of "
        "degree at most <<n - 1>> through the copied values. The reading at $x = <<faulty>>$ "
        "was copied too <<'high' if error > 0 else 'low'>> by <<abs(error)>>, and the others are "
        "right. You are not told the readings themselves.",
        Number(
            "near",
            change.format("inside"),
            answer=near,
            decimals=2,
            by_hand=from_ratio(near),
            unit=story.unit,
            mistakes={SHIFTS_ALL: error if near != error else None, STAYS_LOCAL: 0},
            weight=4,
            solution=[
                r"$$D(<<inside>>) = <<error>> \times <<working[0]>> <<equals(near)>>$$",
            ],
        ),
        Number(
            "far",
            change.format("outside"),
            answer=far,
            decimals=2,
            by_hand=from_ratio(far),
            unit=story.unit,
            mistakes={SHIFTS_ALL: error if far != error else None, STAYS_LOCAL: 0},
            weight=2,
            solution=r"$$D(<<outside>>) = <<error>> \times <<working[1]>> <<equals(far)>>$$",
        ),
        Step("effects", [influence(x, node, outside) for node in x], decimals=4),
        Step("sizes", lambda effects: [abs(effect) for effect in effects], decimals=4),
        Number(
            "worst",
            "Suppose instead that every reading may be wrong by up to <<abs(error)>>, in either "
            "direction. What is the largest amount by which that could move $g(<<outside>>)$?",
            answer=lambda sizes: abs(error) * sum(sizes),
            decimals=2,
            keep=4,
            within=(0, None),
            unit=story.unit,
            mistakes={ERRORS_ALIKE: abs(error), ERRORS_ADDED: n * abs(error)},
            weight=3,
            solution=[
                [
                    "The effects of the errors add. An error of 1 in each reading in turn moves "
                    "$g(<<outside>>)$ by:",
                    *(
                        Text(
                            r"$$x = <<a>>: \quad <<ratio>> = <<effects[i]>>$$",
                            a=a,
                            i=i,
                            ratio=influence_of(x, a, outside),
                        )
                        for i, a in enumerate(x)
                    ),
                ],
                "At worst each error is as large as it can be, with the sign of its effect."
                r"$$<<abs(error)>> \times \bigl(<<plus(sizes)>>\bigr) <<equals(worst)>>$$",
            ],
        ),
        Number(
            "line",
            "With only the reading at $x = <<faulty>>$ wrong, a straight line is fitted by least "
            "squares in place of $g$. By how much does the error change the line's prediction at "
            "$x = <<outside>>$? Give a fall as a negative number.",
            answer=error * line_influence(x, faulty, outside),
            decimals=2,
            keep=4,
            by_hand=lambda ratio, term: term(size / n) + term(ratio(tilt) * reach),
            unit=story.unit,
            mistakes={NO_TILT: error / n if faulty != middle else None},
            weight=3,
            solution=[
                r"The line is $\bar{r} + w_1 (x - \bar{x})$, with $w_1 = \sum (x^t - \bar{x})\,r^t "
                r"\big/ \sum (x^t - \bar{x})^2$. Here $\bar{x} = <<middle>>$ and "
                r"$\sum (x^t - \bar{x})^2 = <<spread>>$. An error $e$ at $x^t$ adds $e/N$ to "
                r"$\bar{r}$, and $e\,(x^t - \bar{x})$ to the numerator of $w_1$. So it moves the "
                "prediction by"
                r"$$\frac{<<error>>}{<<n>>} + \frac{<<error>> \times (<<faulty>> - <<middle>>)}"
                r"{<<spread>>} \times (<<outside>> - <<middle>>) = <<line>>$$",
                change_plot(x, faulty, error, outside),
            ],
        ),
        solution="The fits with and without the error differ by a polynomial $D$ of degree at most "
        "<<n - 1>>. It is $<<error>>$ at $x = <<faulty>>$ and zero at the other inputs, "
        "whatever the readings are. So it has a factor for each of those inputs:"
        r"$$D(x) = <<error>> \times \frac{<<roots>>}{<<scale>>}$$",
        lesson="An exact fit passes every error on, and far outside the range the effect grows "
        "like $x^{N-1}$. In a least-squares line it grows at most in proportion to the distance.",
        n=n,
        middle=readable(middle),
        spread=readable(spread),
        working=[influence_of(x, faulty, place) for place in (inside, outside)],
        roots=Math(
            "<% for f in factors %>(<<f>>)<% endfor %>",
            factors=[linear([1, -a], "x") for a in x if a != faulty],
        ),
        scale=times([faulty - a for a in x if a != faulty]),
    )


@problem(Tier.EASY, minutes=8, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """Contrast interpolation, extrapolation and regression."""
    return Question(
        "A training set holds $N$ examples $(x^t, r^t)$, each with a different value of the one "
        "input $x$.",
        Written(
            "contrast",
            "Contrast interpolation, extrapolation and regression. Say what each assumes about "
            "the data, and what it asks of the fitted function $g$.",
            answer=r"Interpolation assumes exact values, $r^t = f(x^t)$. It makes $g$ pass through "
            "every point, and predicts within the range of the known inputs. Extrapolation does "
            "the same outside that range, where no data hold $g$ in place. Regression assumes "
            "noisy values, "
            r"$r^t = f(x^t) + \varepsilon$, and chooses $g$ to make an error such as the mean "
            "squared error small, without having to pass through the points.",
            rubric=[
                "Interpolation: no noise, an exact fit, and prediction within the range",
                "Extrapolation: prediction outside the range of the known inputs",
                "Regression: noisy outputs, and an error that is minimised and need not be zero",
            ],
            weight=3,
            space=6,
        ),
        Written(
            "degree",
            "What degree of polynomial is needed to pass through all the points? Why is that "
            "polynomial usually a poor predictor when the outputs are noisy?",
            answer="At most $N - 1$, since $N$ equations fix $N$ coefficients. Less may do, as "
            "when the points lie on a line. With noisy outputs the polynomial reproduces the noise "
            "as well as the trend, so it can swing widely between the points and further still "
            "outside them. Its zero training error says nothing of its error on new data.",
            rubric=[
                "Gives at most $N - 1$",
                "Says that it fits the noise, so that zero training error does not carry over",
            ],
            mistakes={
                DEGREE_N: "degree $N$",
                FIT_GUARANTEES: "it predicts well, as it fits every point",
            },
            weight=2,
            space=5,
        ),
        lesson="Pass through the points only if they are exact, and be wary outside their range "
        "even then.",
    )
