"""Linear models, and choosing their weights by least squares."""

from collections.abc import Sequence
from itertools import combinations
from typing import Annotated

from quizgen import (
    Card,
    Curve,
    Draw,
    Exact,
    Mistake,
    Number,
    NumberTable,
    Parameters,
    Plot,
    Points,
    Positive,
    Question,
    Range,
    Rational,
    Table,
    Text,
    Tier,
    Written,
    problem,
    require,
    rounded,
)

from .scenarios.least_squares import (
    MODELS,
    PLAIN,
    PLAIN_MODEL,
    PLAIN_PROPORTION,
    PROPORTIONS,
    STORIES,
    Model,
    Proportion,
    Story,
)
from .solvers import by_hand
from .solvers.regression import Sums, fit_through_origin, readable, squared_error
from .solvers.statistics import dot, sum_of_squares

CARD = Card(
    "Least squares",
    formulas={
        "Linear model": r"$g(\mathbf{x}) = w_0 + w_1 x_1 + \dots + w_d x_d$",
        "Squared error": r"$E = \frac{1}{N}\sum_{t=1}^{N} \bigl(r^t - g(x^t)\bigr)^2$",
        "Slope": r"$w_1 = \dfrac{\sum_t x^t r^t - N\bar{x}\,\bar{r}}{\sum_t (x^t)^2 - N\bar{x}^2}$",
        "Intercept": r"$w_0 = \bar{r} - w_1\bar{x}$",
    },
    traps=[
        r"$\bar{x}\,\bar{r}$ is the product of the means, not the mean of the products.",
        "Fitting $x$ to $r$ gives a different line from fitting $r$ to $x$.",
        r"The line passes through $(\bar{x}, \bar{r})$, and need not pass through any data point.",
    ],
)

NO_INTERCEPT = Mistake("no-intercept", "The intercept $w_0$ is part of every prediction.")
SIGN_LOST = Mistake("sign-lost", "A negative weight lowers the prediction.")
NEW_VALUE = Mistake("new-value", "That is the new prediction, not the change in it.")
ADDED = Mistake("slope-term-added", r"The intercept is $\bar{r}$ minus $w_1\bar{x}$, not plus.")
EXCHANGED = Mistake("exchanged", "The input $x$ and the output $r$ have changed places.")
MEAN_AS_INTERCEPT = Mistake(
    "mean-as-intercept", r"The line has height $\bar{r}$ at $\bar{x}$, not at 0."
)
TOTAL_FOR_MEAN = Mistake("total-for-mean", "The slope multiplies the mean of $x$, not its total.")
UNCENTRED = Mistake(
    "uncentred", r"Take $N\bar{x}\,\bar{r}$ and $N\bar{x}^2$ from the two sums first."
)
ENDPOINTS = Mistake("endpoints", "Joining the two end points ignores all the others.")
MEAN_PRODUCT = Mistake(
    "mean-of-products", r"$\bar{x}\,\bar{r}$ is the product of the two means, not the mean of $xr$."
)
NOT_REMOVED = Mistake("not-removed", "The wrong record's terms must come out of the sums.")
SHIFT_SQUARED = Mistake(
    "shift-squared", "Swap the old square and product for the new: do not multiply the changes."
)
STALE = Mistake("stale", "That comes from the sums before the correction.")
AT_ORIGIN = Mistake(
    "at-origin", r"A record at $x = 0$ leaves $\sum xr$ alone, but still moves $\bar{r}$."
)
SLOPE_KEPT = Mistake(
    "slope-kept", "Without an intercept the best slope is different: fit it afresh."
)
RATIO_OF_MEANS = Mistake(
    "ratio-of-means", "The best line through the origin need not pass through the means."
)
MEAN_FOR_SUM = Mistake(
    "mean-for-sum", "The error asked for is the sum of the squares, not their mean."
)

RISE, AT = Rational(2), Rational(10)

SETTING = "<<cap(story.who)>> predicts <<story.target>>, $r$, from <<story.feature>>, $x$"
METHOD = "The line $g(x) = w_1 x + w_0$ is fitted by minimising the sum of squared errors in $r$"
SUMS = [r"$\sum x$", r"$\sum r$", r"$\sum x^2$", r"$\sum xr$"]

# Texts that need `sums` among the question's values.
MEANS = (
    r"$$\bar{x} = \frac{<<sums.x>>}{<<sums.n>>} = <<rounded(sums.mean_x, 4).trimmed()>>, \qquad"
    r" \bar{r} = \frac{<<sums.y>>}{<<sums.n>>} = <<rounded(sums.mean_y, 4).trimmed()>>$$"
)
SLOPE = (
    r"$$w_1 = \frac{\sum xr - N\bar{x}\,\bar{r}}{\sum x^2 - N\bar{x}^2}"
    r" = \frac{<<sums.xy>> - <<sums.n>> \times <<readable(sums.mean_x)>> \times "
    r"<<readable(sums.mean_y)>>}"
    r"{<<sums.xx>> - <<sums.n>> \times <<readable(sums.mean_x)>>^2}"
    r" = \frac{<<readable(sums.centred_xy)>>}{<<readable(sums.centred_xx)>>} = <<slope>>$$"
)
INTERCEPT = (
    r"$$w_0 = \bar{r} - w_1\bar{x} = <<readable(sums.mean_y)>> - <<slope>> \times "
    r"<<readable(sums.mean_x)>>"
    " = <<intercept>>$$"
)


def layouts(count: int) -> list[tuple[int, ...]]:
    """Values of x whose mean is whole and whose spread divides neatly."""
    return [
        x
        for x in combinations(range(1, 10), count)
        if sum(x) % count == 0 and sum(v * v for v in x) - sum(x) ** 2 // count in (10, 20, 40, 50)
    ]


FOURS, FIVES = layouts(4), layouts(5)


def draw_outputs(draw: Draw, story: Story, x: Sequence[int]) -> list[int]:
    slope, intercept = draw.integer(*story.slopes), draw.integer(*story.intercepts)
    noise = min(abs(slope) + 1, 3)
    return [intercept + slope * value + draw.integer(-noise, noise) for value in x]


def neat_fit(draw: Draw, x: Sequence[int], y: Sequence[int]) -> list[Exact]:
    """The intercept and slope, rejecting data that need rounding or leave nothing to fit."""
    sums = Sums.of(x, y)
    w1 = sums.slope
    w0 = sums.intercept(w1)
    draw.require(rounded(w1, 2).is_exact and w0 != w1 and squared_error([w0, w1], x, y) > 0)
    return [w0, w1]


def slope_decimals(slope: Exact, reach: Exact) -> int:
    """Enough that rounding the slope hardly moves the line as far out as x = reach."""
    return 2 if rounded(slope, 2).is_exact else 2 + len(str(int(abs(reach))))


def scatter(x: Sequence[Exact], y: Sequence[Exact], *lines: Curve) -> Plot:
    description = "A scatter plot of r against x" + (", with what was fitted." if lines else ".")
    points = Points(list(zip(x, y, strict=True)))
    return Plot(*lines, points, x="$x$", y="$r$", description=description)


def straight(slope: Exact, intercept: Exact, label: str = "", dashed: bool = False) -> Curve:
    w1, w0 = float(slope), float(intercept)
    return Curve(lambda x: w1 * x + w0, label=label, stroke="dashed" if dashed else "solid")


def weights_and_inputs(draw: Draw) -> Parameters:
    model = draw.choice(MODELS)
    return {
        "weights": [draw.integer(*ends) for ends in model.weights],
        "x": draw.sample(range(2, 7), 3),
        "changed": draw.integer(1, 3),
        "rise": draw.integer(2, 3),
        "model": model,
    }


@problem(Tier.VERY_EASY, weights_and_inputs, minutes=3)
def predict(
    weights: list[Rational],
    x: list[Rational],
    changed: int = 1,
    rise: Positive = RISE,
    model: Model = PLAIN_MODEL,
) -> Question:
    """Predict from given weights, with several inputs."""
    require(
        len(weights) == len(x) + 1 > 1, "weights must hold w0, then a weight for each input in x"
    )
    require(1 <= changed <= len(x), "changed must be the number of an input, counting from 1")
    story = model if len(model.inputs) == len(x) else PLAIN_MODEL
    w0, *slopes = weights
    total, shift = w0 + dot(slopes, x), slopes[changed - 1] * rise
    numbers = range(1, len(x) + 1)
    columns: dict[str, Sequence[object]] = {"Input": [Text("$x_<<j>>$", j=j) for j in numbers]}
    columns |= {"Meaning": story.inputs} if story.inputs else {}
    columns |= {"Weight": [Text("$w_<<j>> = <<weights[j]>>$", j=j) for j in numbers], "Value": x}
    return Question(
        r"A linear model $g(\mathbf{x}) = w_0 + \sum_j w_j x_j$ predicts <<story.target>>. Its "
        "intercept is $w_0 = <<weights[0]>>$. The table gives its other weights, and the values "
        "of the inputs in one case.",
        Table.down(columns),
        Number(
            "prediction",
            "What does the model predict in this case?",
            answer=total,
            unit=story.unit,
            mistakes={
                NO_INTERCEPT: total - w0,
                SIGN_LOST: w0 + dot([abs(w) for w in slopes], x) if min(slopes) < 0 else None,
            },
            weight=2,
            solution=[
                "Multiply each input by its weight, and add the intercept.",
                r"$$g(\mathbf{x}) = <<weights[0]>> + <<plus(zip(weights[1:], x), '#1 \\times #2')>>"
                " = <<prediction>>$$",
            ],
        ),
        Number(
            "change",
            "By how much does the prediction change if $x_<<changed>>$ rises by <<rise>> and "
            "nothing else changes? Give a fall as a negative number.",
            answer=shift,
            unit=story.unit,
            mistakes={NEW_VALUE: total + shift, SIGN_LOST: -shift if shift < 0 else None},
            solution=r"Only the term in $x_<<changed>>$ changes, by $w_<<changed>> \times <<rise>>"
            r" = <<weights[changed]>> \times <<rise>> = <<change>>$.",
        ),
        lesson="A weight is the change in the prediction for each unit of its input, with the "
        "other inputs held fixed.",
        story=story,
    )


def slope_and_means(draw: Draw) -> Parameters:
    story = draw.choice(STORIES)
    slope = draw.integer(*story.slopes) + draw.choice((-4, -3, -2, 2, 3, 4)) * Rational(1, 10)
    mean_x = draw.decimal(3, 7, 0.5)
    mean_r = rounded(draw.integer(*story.intercepts) + slope * mean_x, 0).value
    at = draw.choice([value for value in range(2, 10) if abs(value - mean_x) > 1])
    return {"slope": slope, "mean_x": mean_x, "mean_r": mean_r, "at": at, "story": story}


@problem(Tier.EASY, slope_and_means, minutes=3)
def intercept(
    slope: Rational,
    mean_x: Rational,
    mean_r: Rational,
    at: Rational = AT,
    story: Story = PLAIN,
) -> Question:
    """Find the intercept from the slope and the means."""
    return Question(
        f"{SETTING}. {METHOD}. "
        r"Its slope is $w_1 = <<slope>>$, and the training data have means $\bar{x} = <<mean_x>>$ "
        r"and $\bar{r} = <<mean_r>>$.",
        Number(
            "intercept",
            "What is the intercept, $w_0$?",
            answer=mean_r - slope * mean_x,
            mistakes={
                ADDED: mean_r + slope * mean_x,
                EXCHANGED: mean_x - slope * mean_r,
                MEAN_AS_INTERCEPT: mean_r,
            },
            weight=2,
            solution=[
                r"A least-squares line passes through the point of means, $(\bar{x}, \bar{r})$.",
                r"$$w_0 = \bar{r} - w_1\bar{x} = <<mean_r>> - <<slope>> \times <<mean_x>>"
                " = <<intercept>>$$",
            ],
        ),
        Number(
            "prediction",
            "What does the line predict at $x = <<at>>$?",
            answer=lambda intercept: slope * at + intercept,
            unit=story.unit,
            mistakes={NO_INTERCEPT: slope * at, MEAN_AS_INTERCEPT: slope * at + mean_r},
            solution=r"$$g(<<at>>) = <<slope>> \times <<at>> + <<intercept>> = <<prediction>>$$",
        ),
        lesson="The slope sets the line's direction, and the point of means pins it in place.",
    )


def scattered_points(draw: Draw) -> Parameters:
    story, x = draw.choice(STORIES), draw.choice(FIVES)
    y = draw_outputs(draw, story, x)
    neat_fit(draw, x, y)
    at = draw.choice([value for value in range(max(x[0] - 1, 2), x[-1] + 2) if value not in x])
    return {"x": list(x), "y": y, "at": at, "story": story}


@problem(Tier.MODERATE, scattered_points, minutes=8)
def fit_line(
    x: list[Rational], y: list[Rational], at: Rational | None = None, story: Story = PLAIN
) -> Question:
    """Fit a line by least squares, and predict with it."""
    require(len(x) == len(y), "x and y must be equally long")
    require(len(set(x)) > 1, "x must take at least two different values")
    sums = Sums.of(x, y)
    w1, w0 = sums.slope, sums.intercept(sums.slope)
    place = (min(x) + max(x)) / 2 if at is None else at
    first, last = x.index(min(x)), x.index(max(x))
    spread_r = sum_of_squares(y) - sums.y * sums.mean_y
    return Question(
        f"{SETTING}. {METHOD} over these $N = <<sums.n>>$ <<story.rows>>.",
        Table.across({"$x$": x, "$r$": y}),
        scatter(x, y),
        Number(
            "slope",
            "What is the slope, $w_1$?",
            answer=w1,
            decimals=slope_decimals(w1, max(abs(sums.mean_x), abs(place))),
            mistakes={
                UNCENTRED: sums.xy / sums.xx,
                EXCHANGED: sums.centred_xy / spread_r if spread_r else None,
                ENDPOINTS: (y[last] - y[first]) / (x[last] - x[first]),
                MEAN_PRODUCT: 0,
            },
            weight=4,
            solution=[
                r"$$\sum x^2 = <<plus(x, '#^2')>> = <<sums.xx>>$$"
                r"$$\sum xr = <<plus(zip(x, y), '#1 \\times #2')>> = <<sums.xy>>$$",
                MEANS,
                SLOPE,
            ],
        ),
        Number(
            "intercept",
            "What is the intercept, $w_0$?",
            answer=lambda slope: sums.intercept(slope),
            decimals=2,
            mistakes={
                ADDED: sums.mean_y + w1 * sums.mean_x,
                TOTAL_FOR_MEAN: sums.mean_y - w1 * sums.x,
                EXCHANGED: sums.mean_x - w1 * sums.mean_y,
            },
            weight=2,
            solution=INTERCEPT,
        ),
        Number(
            "prediction",
            "What does the line predict at $x = <<place>>$?",
            answer=lambda slope, intercept: slope * place + intercept,
            decimals=2,
            unit=story.unit,
            mistakes={NO_INTERCEPT: w1 * place},
            solution=[
                r"$$g(<<place>>) = <<slope>> \times <<place>> + <<intercept>> = <<prediction>>$$",
                scatter(x, y, straight(w1, w0)).adding(
                    Points([(place, w1 * place + w0)], marker="ring", label="Prediction"),
                    description="The data, the fitted line and the prediction on it.",
                ),
            ],
        ),
        lesson="Every point has a say in the slope, and the line then passes through the means.",
        sums=sums,
        readable=readable,
        place=place,
    )


def mistyped_record(draw: Draw) -> Parameters:
    story, n = draw.choice(STORIES), draw.choice((8, 10, 10, 20))
    x = draw.integers(n, 1, 10)
    while sum(x) % n or sum(x) // n not in x[1:]:
        x[draw.integer(0, n - 1)] = draw.integer(1, 10)
    r = draw_outputs(draw, story, x)
    wrong = (
        draw.choice([value for value in range(1, 11) if 2 <= abs(value - x[0]) <= 5]),
        r[0] + draw.choice((-1, 1)) * draw.integer(4, 12),
    )
    draw.require(wrong[1] > 0 and len(set(x)) > 4)
    held = Sums.of([wrong[0], *x[1:]], [wrong[1], *r[1:]])
    sums = Sums.of(x, r)
    # The printed slope must lead to the printed intercept.
    ends = (sums.intercept(w1) for w1 in (sums.slope, rounded(sums.slope, 3).value))
    draw.require(len({rounded(end, 2).units for end in ends}) == 1)
    totals = dict(zip(("n", "sum_x", "sum_r", "sum_xx", "sum_xr"), held, strict=True))
    return {**totals, "wrong": wrong, "right": (x[0], r[0]), "story": story}


@problem(Tier.HARD, mistyped_record, minutes=11)
def corrected_record(
    n: Annotated[int, Range(3)],
    sum_x: Rational,
    sum_r: Rational,
    sum_xx: Rational,
    sum_xr: Rational,
    wrong: tuple[Rational, Rational],
    right: tuple[Rational, Rational],
    story: Story = PLAIN,
) -> Question:
    """Refit a line from its summary sums after one record is corrected."""
    require(wrong != right, "the right record must differ from the wrong one")
    held = Sums(n, sum_x, sum_r, sum_xx, sum_xr)
    others = held.adding(*wrong, times=-1)
    require(others.centred_xx >= 0, "no data with the wrong record among them have these sums")
    require(others.centred_xx or not others.centred_xy, "no data have these sums")
    sums = others.adding(*right)
    require(sums.centred_xx, "the corrected data have only one value of x, and so no slope")
    w1, dx, dr = sums.slope, right[0] - wrong[0], right[1] - wrong[1]
    stale = held.slope if held.centred_xx else None
    totals, places = by_hand.floats(sums), max(3, slope_decimals(w1, sums.mean_x))

    def from_means(mean: by_hand.Rounder, product: by_hand.Rounder) -> float:
        slope, mean_x, mean_r = by_hand.line(totals, mean)
        return mean_r - product(round(slope, places) * mean_x)

    return Question(
        f"{SETTING}. {METHOD} over $N = <<n>>$ <<story.rows>>. Only these sums were kept.",
        Table([list(held[1:])], columns=SUMS),
        "It turns out that one record was entered as $(x, r) = <<wrong>>$ when it should have "
        "been $<<right>>$.",
        NumberTable(
            "totals",
            "What should the four sums be?",
            answer=list(sums[1:]),
            columns=SUMS,
            mistakes={
                NOT_REMOVED: list(held.adding(*right)[1:]),
                SHIFT_SQUARED: list(held.adding(dx, dr)[1:]),
            },
            weight=3,
            solution=[
                "Take the wrong record's term out of each sum, and put the right one's in. "
                "$N$ does not change.",
                r"$$\sum x = <<sum_x>> - <<wrong[0]>> + <<right[0]>> = <<sums.x>>, \qquad"
                r" \sum r = <<sum_r>> - <<wrong[1]>> + <<right[1]>> = <<sums.y>>$$"
                r"$$\sum x^2 = <<sum_xx>> - <<wrong[0]>>^2 + <<right[0]>>^2 = <<sums.xx>>$$"
                r"$$\sum xr = <<sum_xr>> - <<wrong[0]>> \times <<wrong[1]>>"
                r" + <<right[0]>> \times <<right[1]>> = <<sums.xy>>$$",
            ],
        ),
        Number(
            "slope",
            "What is the slope, $w_1$, of the line fitted to the corrected data?",
            answer=lambda totals: Sums(n, *totals).slope,
            decimals=places,
            mistakes={STALE: stale, UNCENTRED: sums.xy / sums.xx},
            weight=3,
            solution=[MEANS, SLOPE],
        ),
        Number(
            "intercept",
            "What is the intercept, $w_0$, of the line fitted to the corrected data?",
            answer=lambda totals, slope: Sums(n, *totals).intercept(slope),
            decimals=2,
            keep=3,
            by_hand=from_means,
            mistakes={
                STALE: None if stale is None else held.intercept(stale),
                ADDED: sums.mean_y + w1 * sums.mean_x,
            },
            weight=2,
            solution=INTERCEPT,
        ),
        Number(
            "pivot",
            "Once that record is corrected, suppose that a second is found with the right $x$ but "
            "a wrong $r$, and that correcting it does not change the slope. What must its $x$ be?",
            answer=lambda totals: Sums(n, *totals).mean_x,
            decimals=None if rounded(sums.mean_x, 3).is_exact else 3,
            mistakes={AT_ORIGIN: 0, STALE: held.mean_x if dx else None},
            weight=2,
            solution=[
                r"Changing that record's $r$ by $c$ adds $cx$ to $\sum xr$ and $c/N$ to $\bar{r}$. "
                r"The slope's denominator stays as it is, and its numerator changes by"
                r"$$cx - N\bar{x}\,\frac{c}{N} = c\,(x - \bar{x})$$",
                r"That is zero only at $x = \bar{x} = <<pivot>>$.",
            ],
        ),
        lesson="The count and four sums hold all that the fit needs. The further a record lies "
        "from the mean of $x$, the more an error in its $r$ tilts the line.",
        sums=sums,
        readable=readable,
    )


def nearly_proportional(draw: Draw) -> Parameters:
    story = draw.choice(PROPORTIONS)
    while True:
        x = draw.choice(FOURS)
        y = draw_outputs(draw, story, x)
        # A slope that ends within two decimals keeps the squared errors exact, and the stories
        # need r to rise with x.
        if 100 * dot(x, y) % sum_of_squares(x) == 0 and y == sorted(set(y)):
            break
    w0, _ = neat_fit(draw, x, y)
    draw.require(abs(w0) >= 1)
    return {"x": list(x), "y": y, "story": story}


@problem(Tier.VERY_HARD, nearly_proportional, minutes=18)
def through_origin(
    x: list[Rational], y: list[Rational], story: Proportion = PLAIN_PROPORTION
) -> Question:
    """Derive the best line through the origin, and compare it with the best line of all."""
    require(len(x) == len(y), "x and y must be equally long")
    require(len(set(x)) > 1, "x must take at least two different values")
    sums = Sums.of(x, y)
    w, w1 = fit_through_origin(x, y), sums.slope
    w0 = sums.intercept(w1)
    tied, free = squared_error([0, w], x, y), squared_error([w0, w1], x, y)
    slope_p, slope_q, mean_x, mean_r = by_hand.floats([w, w1, sums.mean_x, sums.mean_y])
    points = list(zip(by_hand.floats(x), by_hand.floats(y), strict=True))

    def training_error(
        slope: float, intercept: float, error: by_hand.Rounder, square: by_hand.Rounder
    ) -> float:
        return by_hand.squares((error(r - slope * at - intercept) for at, r in points), square)

    return Question(
        f"{SETTING}, and expects the two to be proportional. Model P is "
        r"$g(x) = wx$, and model Q is $g(x) = w_1 x + w_0$. Each is fitted by minimising the "
        r"training error $E = \sum_t \bigl(r^t - g(x^t)\bigr)^2$, which is a sum and not a mean. "
        "The table shows $N = <<sums.n>>$ <<story.rows>>.",
        Table.across({"$x$": x, "$r$": y}),
        Written(
            "derive",
            "Derive a formula for the best $w$ in model P, for any data in which some $x$ is not "
            "zero. Show that it gives a minimum.",
            answer=[
                r"$$E(w) = \sum_t (r^t - wx^t)^2, \qquad"
                r" \frac{dE}{dw} = -2\sum_t x^t (r^t - wx^t)$$",
                r"This is zero when $w = \sum_t x^t r^t \big/ \sum_t (x^t)^2$. The second "
                r"derivative, $2\sum_t (x^t)^2$, is positive, so that is the minimum.",
            ],
            rubric={
                "Differentiates $E$ with respect to $w$, or completes the square": 2,
                r"Reaches $w = \sum xr / \sum x^2$": 1,
                "Shows that it is a minimum": 1,
            },
            weight=3,
            space=5,
        ),
        Number(
            "w",
            "What is the best $w$ in model P for these data?",
            answer=w,
            decimals=slope_decimals(w, max(map(abs, x))),
            mistakes={SLOPE_KEPT: w1, RATIO_OF_MEANS: sums.y / sums.x if sums.x else None},
            weight=2,
            solution=[
                r"$$\sum xr = <<plus(zip(x, y), '#1 \\times #2')>> = <<sums.xy>>$$"
                r"$$\sum x^2 = <<plus(x, '#^2')>> = <<sums.xx>>, \qquad"
                r" w = \frac{<<sums.xy>>}{<<sums.xx>>} = <<w>>$$"
            ],
        ),
        Number(
            "error_p",
            "What is the training error $E$ of the fitted model P?",
            answer=lambda w: squared_error([0, w], x, y),
            decimals=2,
            by_hand=lambda weight, error, square: training_error(weight(slope_p), 0, error, square),
            within=(0, None),
            mistakes={MEAN_FOR_SUM: tied / sums.n, SLOPE_KEPT: squared_error([0, w1], x, y)},
            weight=2,
            solution=[
                "The residuals $r - wx$ are $<<left_by_p>>$.",
                r"$$E = <<plus(left_by_p, '#^2')>> = <<error_p>>$$",
            ],
        ),
        Number(
            "error_q",
            "What is the training error $E$ of the fitted model Q?",
            answer=free,
            decimals=2,
            by_hand=lambda weight, error, square: training_error(
                weight(slope_q), weight(mean_r - weight(slope_q) * mean_x), error, square
            ),
            within=(0, None),
            mistakes={MEAN_FOR_SUM: free / sums.n},
            weight=4,
            solution=[
                r"Fit Q from $\sum xr = <<sums.xy>>$, $\sum x^2 = <<sums.xx>>$ and the means.",
                MEANS,
                SLOPE,
                INTERCEPT,
                "The residuals $r - w_1 x - w_0$ are $<<left_by_q>>$."
                r"$$E = <<plus(left_by_q, '#^2')>> = <<error_q>>$$",
                scatter(x, y, straight(w, 0, "P", dashed=True), straight(w1, w0, "Q")),
            ],
        ),
        Written(
            "compare",
            "Could P have a smaller training error than Q on some other data? When are the two "
            "errors equal? What does comparing them tell you about which model to use on new data?",
            answer="No. Every line that P allows is one of Q's, with $w_0 = 0$, so Q's minimum is "
            "never higher. The errors are equal exactly when Q's best line has $w_0 = 0$ already, "
            r"that is, when $\bar{r} = w_1\bar{x}$. As Q cannot lose, its winning does not show "
            "that it predicts better: if the two quantities really are proportional, its intercept "
            "fits only noise. Compare the models on data that neither was fitted to.",
            rubric=[
                "Says no, because P is the special case of Q with $w_0 = 0$",
                "Says that the errors are equal exactly when Q's fitted intercept is zero",
                "Says that the choice needs unseen data, not training error",
            ],
            weight=3,
            space=5,
        ),
        lesson="An extra parameter can never raise the least training error, so a lower one is "
        "no proof of a better model.",
        sums=sums,
        readable=readable,
        slope=readable(w1),
        intercept=readable(w0),
        left_by_p=[readable(r - w * value) for value, r in zip(x, y, strict=True)],
        left_by_q=[readable(r - w1 * value - w0) for value, r in zip(x, y, strict=True)],
    )


@problem(Tier.EASY, minutes=12, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """Explain parameter estimation, and derive the least-squares line."""
    return Question(
        r"The model $g(x) = w_1 x + w_0$ is to be fitted to $N$ examples $(x^t, r^t)$, in which "
        "$x$ takes at least two different values.",
        Written(
            "estimation",
            "What does it mean to estimate this model's parameters by least squares? Write down "
            "the error that is used.",
            answer=[
                "The form of the model is fixed, and the training data are used to pick one line "
                "of that form: the values of $w_1$ and $w_0$ that minimise",
                r"$$E(w_1, w_0) = \frac{1}{N}\sum_{t=1}^{N} (r^t - w_1 x^t - w_0)^2$$",
                "The sum, without the factor $1/N$, is least at the same values.",
            ],
            rubric=[
                "Says that $w_1$ and $w_0$ are chosen to minimise the error on the training data",
                "Writes the sum or the mean of the squared errors",
            ],
            space=4,
        ),
        Written(
            "derive",
            "Derive the least-squares values of $w_0$ and $w_1$.",
            answer=[
                "Set both partial derivatives to zero. The first gives the intercept:",
                r"$$\frac{\partial E}{\partial w_0} = -\frac{2}{N}\sum_t (r^t - w_1 x^t - w_0) = 0"
                r" \quad\Rightarrow\quad w_0 = \bar{r} - w_1\bar{x}$$",
                r"$$\frac{\partial E}{\partial w_1} = -\frac{2}{N}\sum_t x^t (r^t - w_1 x^t - w_0)"
                " = 0$$",
                r"Substitute for $w_0$ in the second, and use $\sum_t x^t = N\bar{x}$:",
                r"$$\sum_t x^t r^t - w_1\sum_t (x^t)^2 - N\bar{x}(\bar{r} - w_1\bar{x}) = 0$$",
                r"$$w_1 = \frac{\sum_t x^t r^t - N\bar{x}\,\bar{r}}{\sum_t (x^t)^2 - N\bar{x}^2}$$",
                "$E$ is a convex function of the weights, so this is its minimum.",
            ],
            rubric={
                "Finds both partial derivatives and sets them to zero": 2,
                r"Reaches $w_0 = \bar{r} - w_1\bar{x}$": 1,
                "Substitutes for $w_0$ in the other equation": 1,
                "Reaches the slope, with the product of the two means in its numerator": 2,
            },
            mistakes={MEAN_PRODUCT: r"$\sum xr - N\,\overline{xr}$ as the numerator"},
            weight=3,
            space=12,
        ),
        lesson="The squared error is quadratic in the weights, so its minimum comes from solving "
        "linear equations.",
    )
