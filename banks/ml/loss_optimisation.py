"""A model, a loss and an optimiser: the three choices behind a supervised algorithm."""

from typing import Literal, TypeAlias

from quizgen import (
    Card,
    Choice,
    Draw,
    Exact,
    Line,
    Matching,
    Math,
    Mistake,
    Number,
    NumberTable,
    Parameters,
    Plot,
    Positive,
    Question,
    Rational,
    Step,
    Table,
    Text,
    Tier,
    Written,
    fraction,
    problem,
    require,
)

from .scenarios.loss_optimisation import (
    PLAIN_RATE,
    PLAIN_SAMPLE,
    PROJECTS,
    RATES,
    SAMPLES,
    Project,
    Rate,
    Sample,
)
from .solvers import by_hand
from .solvers.descent import course, gradient, line_errors, median, step
from .solvers.ranges import OpenProportion
from .solvers.statistics import centred, dot, mean, root, sum_of_squares

CARD = Card(
    "Loss and optimisation",
    formulas={
        "Total loss": r"$E(\theta \mid \mathcal{X}) = \sum_t L(r^t, g(x^t \mid \theta))$",
        "Squared and absolute loss": "$(r - g)^2$ and $|r - g|$",
        "Training": r"$\theta^* = \arg\min_\theta E(\theta \mid \mathcal{X})$",
        "Gradient descent": r"$w \leftarrow w - \eta\,\partial E/\partial w$",
    },
    traps=[
        "The min is the least loss; the arg min is the parameter that achieves it.",
        "The gradient points uphill, so a step subtracts it.",
        r"Differentiating a square brings down a 2, which a $\frac{1}{2}$ in the loss cancels.",
        "A sum and a mean have the same minimiser, but not the same gradient.",
    ],
)

LOSS_FOR_OPTIMISER = Mistake(
    "loss-for-optimiser", "The loss scores a candidate; the optimiser searches for a good one."
)
MODEL_FOR_OPTIMISER = Mistake(
    "model-for-optimiser", "The model is the form of the prediction, not the way it is fitted."
)
MIN_FOR_ARGMIN = Mistake(
    "min-for-argmin", "This is the least loss, not the parameter that gives it."
)
MEAN_FOR_SUM = Mistake("mean-for-sum", "This loss is a total, so it is not divided by $N$.")
SIGNED = Mistake("signed-errors", "Errors of opposite signs must not cancel.")
OTHER_LOSS = Mistake("other-loss", "This mixes up the squared loss and the absolute loss.")
AT_THE_MEAN = Mistake("at-the-mean", "The absolute loss is least at the median, not at the mean.")
MEDIAN_FOLLOWS = Mistake("median-follows", "The median ignores how far out the largest value is.")
UNSORTED = Mistake("unsorted-median", "The values must be sorted before the middle one is taken.")
CLIMBED = Mistake("climbed-gradient", "The gradient points uphill, so a step subtracts it.")
DROPPED_TWO = Mistake("dropped-two", "Differentiating a square brings down a factor of 2.")
LOST_SIGN = Mistake("lost-sign", "The prediction is subtracted, so the chain rule gives a minus.")
STALE_GRADIENT = Mistake("stale-gradient", "The gradient must be found again at the new weights.")
RATIO_OF_SUMS = Mistake("ratio-of-sums", "The derivative weights each error by its input.")
NO_OVERSHOOT = Mistake(
    "no-overshoot", "A step may overshoot the minimum and still end nearer to it than it began."
)
LINEAR_SCALING = Mistake("linear-scaling", "The curvature grows with the square of the inputs.")

Form: TypeAlias = Literal["sum", "half-sum", "mean"]
FORMS: list[Form] = ["sum", "half-sum", "mean"]


def _scale(form: Form, size: int) -> Rational:
    return Rational(1, {"sum": 1, "half-sum": 2, "mean": size}[form])


def _before_sum(factor: Rational) -> Math:
    """A factor as it is written in front of a summation sign."""
    return Math("" if factor == 1 else "-") if abs(factor) == 1 else fraction(factor)


def _data(x: list[Rational], r: list[Rational]) -> Table:
    require(len(x) == len(r) > 0, "x and r must be equally long, and not empty")
    return Table.across({"<<story.x>>, $x^t$": x, "<<story.r>>, $r^t$": r})


def a_project(draw: Draw) -> Parameters:
    return {"project": draw.choice(PROJECTS)}


@problem(Tier.VERY_EASY, a_project, minutes=2)
def three_choices(project: Project) -> Question:
    """Identify the model, the loss and the optimiser."""
    items = {
        "model": project.model,
        "loss": project.loss,
        "optimiser": project.optimiser,
        "data": project.data,
    }
    roles = {name: name for name in items}
    return Question(
        "A team builds a supervised learner to <<project.aim>>.",
        Matching(
            "roles",
            "Match each of its ingredients to the role that it plays.",
            items=items,
            options={"model": "Model", "loss": "Loss", "optimiser": "Optimiser", "data": "Sample"},
            answer=roles,
            weight=2,
            mistakes={
                LOSS_FOR_OPTIMISER: roles | {"loss": "optimiser", "optimiser": "loss"},
                MODEL_FOR_OPTIMISER: roles | {"model": "optimiser", "optimiser": "model"},
            },
            solution=[
                "The model is the form that predictions take. The loss scores one setting of its "
                "parameters on the sample. The optimiser searches for the setting that scores best."
            ],
        ),
        Choice(
            "result",
            r"Let $E$ be the loss on the sample $\mathcal{X}$. Training seeks "
            r"$\arg\min_\theta E(\theta \mid \mathcal{X})$. What is that?",
            options={
                "parameters": "The parameters with the least loss",
                MIN_FOR_ARGMIN: "The least value that the loss can take",
                "example": "The example with the least loss",
                "steps": "The least number of steps needed",
            },
            answer="parameters",
            fixed=True,
            solution=[r"The arg min is the argument $\theta$ at which $E$ is least."],
        ),
        lesson="The model says what can be learnt, the loss what is good, and the optimiser how "
        "to find it.",
    )


def three_slopes(draw: Draw) -> Parameters:
    story = draw.choice(RATES)
    slope, x = draw.integer(*story.rates), sorted(draw.sample(range(1, 6), 3))
    r = [slope * at + draw.choice([-2, -1, 1, 2]) for at in x]
    lowest = slope - draw.integer(0, 2)
    return {
        "x": x,
        "r": r,
        "slopes": [lowest, lowest + 1, lowest + 2],
        "loss": draw.choice(["squared", "absolute"]),
        "story": story,
    }


@problem(Tier.EASY, three_slopes, minutes=4)
def candidates(
    x: list[Rational],
    r: list[Rational],
    slopes: list[Rational],
    loss: Literal["squared", "absolute"] = "squared",
    story: Rate = PLAIN_RATE,
) -> Question:
    """Total the loss of each candidate parameter, and choose among them."""
    table = _data(x, r)
    require(len(set(slopes)) == len(slopes) > 1, "there must be two or more slopes, all different")
    errors = [line_errors(x, r, [0, slope]) for slope in slopes]
    squares, sizes = list(map(sum_of_squares, errors)), [sum(map(abs, row)) for row in errors]
    totals, others = (squares, sizes) if loss == "squared" else (sizes, squares)
    require(totals.count(min(totals)) == 1, "two slopes tie for the least loss")
    term = "#^2" if loss == "squared" else r"\lvert{#}\rvert"
    return Question(
        r"The model $g(x \mid w) = wx$ predicts <<story.aim>>. Its loss is the total <<loss>> "
        r"error, <% if loss == 'squared' %>$E(w) = \sum_t (r^t - w x^t)^2$"
        r"<% else %>$E(w) = \sum_t |r^t - w x^t|$<% endif %>. "
        "The only values allowed for $w$ are <<slopes>>.",
        table,
        NumberTable(
            "losses",
            "Find the loss for each allowed value.",
            answer=totals,
            within=(0, None),
            columns=[Math("w = <<w>>", w=slope) for slope in slopes],
            labels=["$E(w)$"],
            weight=3,
            mistakes={
                OTHER_LOSS: others,
                SIGNED: [sum(row) for row in errors],
                MEAN_FOR_SUM: [total / len(x) for total in totals],
            },
            solution=[
                Text(
                    "With $w = <<w>>$ the predictions are <<g>>, so "
                    "$$E(<<w>>) = <<plus(e, term)>> = <<total>>$$",
                    w=slope,
                    g=[slope * at for at in x],
                    e=row,
                    total=total,
                )
                for slope, row, total in zip(slopes, errors, totals, strict=True)
            ],
        ),
        Number(
            "best",
            r"What is $\arg\min_w E(w)$ over the allowed values?",
            answer=lambda losses: slopes[losses.index(min(losses))],
            within=(min(slopes), max(slopes)),
            space=0,
            mistakes={MIN_FOR_ARGMIN: min(totals)},
            solution=[
                "The least loss is <<least>>, and the arg min is its $w$, which is <<best>>."
            ],
        ),
        lesson="Learning returns the parameter with the least loss, not the loss itself.",
        term=term,
        least=min(totals),
    )


def skewed_values(draw: Draw) -> Parameters:
    story, size = draw.choice(SAMPLES), draw.choice([5, 7])
    usual = draw.sample(range(story.usual[0], story.usual[1] + 1), size - 1)
    outlier = story.usual[1] + draw.integer(10, 30)
    # A whole mean keeps the arithmetic light.
    r = draw.shuffled([*usual, outlier - (sum(usual) + outlier) % size])
    draw.require(r[size // 2] != median(r) and mean(r) >= median(r) + 2)
    return {"r": r, "rise": size * draw.integer(3, 9), "story": story}


@problem(Tier.MODERATE, skewed_values, minutes=7)
def best_constant(r: list[Rational], rise: Rational = 10, story: Sample = PLAIN_SAMPLE) -> Question:
    """Find the best constant under squared loss and under absolute loss."""
    require(len(r) > 2, "there must be three or more values")
    require(rise > 0, "the rise must be positive")
    centre, middle, ordered = mean(r), median(r), sorted(r)

    def distances(constant: Exact) -> list[Exact]:
        return [abs(value - constant) for value in ordered]

    least, at_mean = sum(distances(middle)), sum(distances(centre))
    return Question(
        "These are <<story.what>>: <<r>>. A model with no inputs predicts the same constant $w$ "
        r"every time. It can be fitted with the squared loss $E_2(w) = \sum_t (r^t - w)^2$ or with "
        r"the absolute loss $E_1(w) = \sum_t |r^t - w|$.",
        Number(
            "squared",
            "Which $w$ minimises the squared loss?",
            answer=centre,
            decimals=1,
            weight=2,
            mistakes={OTHER_LOSS: middle, MIN_FOR_ARGMIN: sum_of_squares(centred(r))},
            solution=[
                r"The derivative $-2\sum_t (r^t - w)$ is zero when $w$ is the mean.",
                r"$$w = \frac{1}{<<len(r)>>}\bigl(<<plus(r)>>\bigr) <<equals(squared)>>$$",
            ],
        ),
        Number(
            "absolute",
            "Which $w$ minimises the absolute loss?",
            answer=middle,
            weight=2,
            mistakes={OTHER_LOSS: centre, UNSORTED: r[len(r) // 2], MIN_FOR_ARGMIN: least},
            solution=[
                "A small rise in $w$ shortens its distance to each value above it, and adds as "
                "much to its distance from each value below. So the loss falls while more values "
                "lie above $w$ than below, and is least at the median.",
                "In order the values are <<ordered>>, so the median is <<absolute>>.",
                Plot(
                    Line([(w, sum(distances(w))) for w in ordered], marker="dot"),
                    x="$w$",
                    y="$E_1(w)$",
                    description="The absolute loss against the constant, lowest at the median.",
                ),
            ],
        ),
        Number(
            "least",
            "What is the least value that the absolute loss can take?",
            answer=lambda absolute: sum(distances(absolute)),
            within=(0, None),
            mistakes={AT_THE_MEAN: at_mean, MEAN_FOR_SUM: least / len(r)},
            solution=[
                "Add up the values' distances from the median.",
                "$$E_1(<<absolute>>) = <<plus(gaps)>> = <<least>>$$",
            ],
        ),
        NumberTable(
            "shift",
            "Suppose that one value were changed from <<ordered[-1]>> to <<ordered[-1] + rise>>. "
            "By how much would the best $w$ rise under each loss?",
            answer=[rise / len(r), 0],
            decimals=1,
            columns=["Under squared loss", "Under absolute loss"],
            weight=2,
            mistakes={OTHER_LOSS: [0, rise / len(r)], MEDIAN_FOLLOWS: [rise / len(r)] * 2},
            solution=[
                r"The total rises by <<rise>>, so the mean rises by $<<rise>>/<<len(r)>> = "
                "<<shift[0]>>$. The largest value stays the largest, so the median does not move."
            ],
        ),
        lesson="The loss decides what is learnt: squared loss gives the mean, which an outlier "
        "drags along, and absolute loss gives the median.",
        ordered=ordered,
        gaps=distances(middle),
    )


def _small_sample(draw: Draw, form: Form, top: int) -> tuple[Rate, list[int], list[int]]:
    story, size = draw.choice(RATES), 4 if form == "mean" else 3
    slope, x = draw.integer(*story.rates), sorted(draw.sample(range(1, top + 1), size))
    return story, x, [slope * at + draw.integer(-1, 2) for at in x]


def descent_start(draw: Draw) -> Parameters:
    form = draw.choice(FORMS)
    story, x, r = _small_sample(draw, form, 4)
    start = (draw.integer(0, 2), draw.integer(1, 2))
    draw.require(all(gradient(x, line_errors(x, r, start), 1)))
    # The curvature is at most this, so these rates lower the loss and barely overshoot.
    steepest = 2 * _scale(form, len(x)) * (sum_of_squares(x) + len(x))
    rate = max(rate for rate in (1, 2, 5) if rate * steepest <= 130)
    return {
        "x": x,
        "r": r,
        "start": start,
        "rate": Rational(rate, 100),
        "form": form,
        "story": story,
    }


@problem(Tier.HARD, descent_start, minutes=12, tags=["extension"])
def gradient_steps(
    x: list[Rational],
    r: list[Rational],
    start: tuple[Rational, Rational],
    rate: Positive,
    form: Form = "sum",
    story: Rate = PLAIN_RATE,
) -> Question:
    """Derive a gradient, and take two steps of gradient descent."""
    table = _data(x, r)
    scale, before = _scale(form, len(x)), line_errors(x, r, start)
    slopes = gradient(x, before, scale)

    def twice(size: Exact) -> list[Exact]:
        halfway = step(start, slopes, size)
        return step(halfway, gradient(x, line_errors(x, r, halfway), scale), size)

    def derivatives(errors: str, result: str) -> list[str]:
        return [
            rf"$$\frac{{\partial E}}{{\partial w_{index}}} = <<front>>"
            rf"\bigl(<<plus({terms})>>\bigr) = <<{result}[{index}]>>$$"
            for index, terms in enumerate([errors, rf"zip({errors}, x), '#1 \\times #2'"])
        ]

    def updates(old: str, by: str, new: str) -> list[str]:
        return [
            rf"$$w_{i} = <<{old}[{i}]>> - <<rate>> \times <<{by}[{i}]>> = <<{new}[{i}]>>$$"
            for i in (0, 1)
        ]

    xs, rs, (w0, w1, eta, front) = map(
        by_hand.floats, (x, r, [*step(start, slopes, rate), rate, -2 * scale])
    )

    def second_step(
        error: by_hand.Rounder, slope: by_hand.Rounder, term: by_hand.Rounder
    ) -> list[float]:
        errors = [error(seen - w0 - w1 * at) for at, seen in zip(xs, rs, strict=True)]
        totals = (sum(errors), dot(errors, xs))
        return [w - term(eta * slope(front * t)) for w, t in zip((w0, w1), totals, strict=True)]

    return Question(
        "The model $g(x) = w_0 + w_1 x$ is to predict <<story.aim>>. Its loss on the data below is "
        r"$$E(w_0, w_1) = <<factor>>\sum_{t=1}^{<<len(x)>>} (r^t - w_0 - w_1 x^t)^2.$$",
        table,
        r"A step of *gradient descent* replaces each weight $w_j$ by $w_j - \eta\,\partial "
        r"E/\partial w_j$, with both derivatives found before either weight changes. Start from "
        r"$w_0 = <<start[0]>>$ and $w_1 = <<start[1]>>$, with step size $\eta = <<rate>>$.",
        Written(
            "derive",
            r"Derive formulas for $\partial E/\partial w_0$ and $\partial E/\partial w_1$.",
            answer=[
                r"Write $u^t = r^t - w_0 - w_1 x^t$. The derivative of $(u^t)^2$ is $2u^t$ times "
                "that of $u^t$, which is $-1$ for $w_0$ and $-x^t$ for $w_1$. Add over $t$"
                "<% if scale != 1 %>, and multiply by the loss's $<<factor>>$<% endif %>.",
                r"$$\frac{\partial E}{\partial w_0} = <<front>>\sum_t u^t, \qquad "
                r"\frac{\partial E}{\partial w_1} = <<front>>\sum_t u^t x^t.$$",
            ],
            rubric=["The chain rule, with its 2 and its minus", "A factor $x^t$ for $w_1$ alone"],
            weight=2,
            space=4,
        ),
        NumberTable(
            "slope",
            "Evaluate both derivatives at the start.",
            answer=slopes,
            decimals=2,
            columns=[r"$\partial E/\partial w_0$", r"$\partial E/\partial w_1$"],
            weight=2,
            mistakes={DROPPED_TWO: [s / 2 for s in slopes], LOST_SIGN: [-s for s in slopes]},
            solution=[
                "At the start, the errors $r^t - g(x^t)$ are <<before>>.",
                *derivatives("before", "slope"),
            ],
        ),
        NumberTable(
            "first",
            "Find the weights after one step.",
            answer=lambda slope: step(start, slope, rate),
            decimals=3,
            columns=["$w_0$", "$w_1$"],
            mistakes={
                CLIMBED: step(start, slopes, -rate),
                DROPPED_TWO: step(start, slopes, rate / 2),
            },
            solution=updates("start", "slope", "first"),
        ),
        Step("after", lambda first: line_errors(x, r, first), decimals=3),
        Step("again", lambda after: gradient(x, after, scale), decimals=4),
        NumberTable(
            "second",
            "Find the weights after two steps.",
            answer=lambda first, again: step(first, again, rate),
            decimals=2,
            by_hand=second_step,
            columns=["$w_0$", "$w_1$"],
            weight=3,
            mistakes={
                STALE_GRADIENT: step(start, slopes, 2 * rate),
                CLIMBED: twice(-rate),
                DROPPED_TWO: twice(rate / 2),
            },
            solution=[
                "With $w_0 = <<first[0]>>$ and $w_1 = <<first[1]>>$, the errors are <<after>>.",
                *derivatives("after", "again"),
                *updates("first", "again", "second"),
            ],
        ),
        lesson="Each step goes against the gradient at the current weights, so the gradient must "
        "be found afresh every time.",
        factor=_before_sum(scale),
        front=_before_sum(-2 * scale),
        before=before,
        scale=scale,
    )


def trial_rate(draw: Draw) -> Parameters:
    form = draw.choice(FORMS)
    story, x, r = _small_sample(draw, form, 5)
    curvature = 2 * _scale(form, len(x)) * sum_of_squares(x)
    low, high = draw.choice([(30, 85), (115, 185), (220, 320)])
    rate = Rational(int(10 * draw.integer(low, high) / curvature), 1000)
    shrink = Rational(draw.choice([20, 25, 40, 50, 60]), 100)
    return {"x": x, "r": r, "rate": rate, "shrink": shrink, "form": form, "story": story}


COURSES = {
    "steady": "It approaches the minimum from one side",
    "at-once": "It lands on the minimum in a single step",
    "zigzag": "It approaches the minimum from alternate sides",
    "cycle": "It jumps between the same two values for ever",
    "diverge": "It moves further from the minimum at every step",
}
HALF = Rational(1, 2)


@problem(Tier.VERY_HARD, trial_rate, minutes=16, tags=["extension"])
def step_size(
    x: list[Rational],
    r: list[Rational],
    rate: Positive,
    shrink: OpenProportion = HALF,
    form: Form = "sum",
    story: Rate = PLAIN_RATE,
) -> Question:
    """Find the step sizes at which gradient descent converges."""
    table = _data(x, r)
    require(any(x), "at least one value of x must not be zero")
    scale, squares = _scale(form, len(x)), sum_of_squares(x)
    curvature, optimum = 2 * scale * squares, dot(x, r) / squares
    ratio = 1 - rate * curvature
    naive = sum(r) / sum(x) if sum(x) else optimum

    def band(limit: Exact) -> list[Exact]:
        return [(1 - shrink) * limit / 2, (1 + shrink) * limit / 2]

    bend, most, eta = by_hand.floats([curvature, shrink, rate])
    return Question(
        "The model $g(x) = wx$ is to predict <<story.aim>>. Its loss on the data below is "
        r"$$E(w) = <<factor>>\sum_{t=1}^{<<len(x)>>} (r^t - w x^t)^2.$$",
        table,
        r"*Gradient descent* repeatedly replaces $w$ by $w - \eta\,E'(w)$, with a fixed step size "
        r"$\eta > 0$. It does not start at the minimum. You may use the fact that "
        r"$q^k$ tends to 0 as $k$ grows exactly when $|q| < 1$.",
        Number(
            "best",
            "Which $w$ minimises the loss?",
            answer=optimum,
            decimals=2,
            weight=2,
            mistakes={
                MIN_FOR_ARGMIN: scale * sum_of_squares(line_errors(x, r, [0, optimum])),
                RATIO_OF_SUMS: naive if abs(naive - optimum) > Rational(1, 50) else None,
            },
            solution=[
                r"The derivative $E'(w) = <<front>>\sum_t x^t (r^t - w x^t)$ is zero at "
                r"$w^* = \sum_t x^t r^t / \sum_t (x^t)^2$.",
                r"$$\sum_t x^t r^t = <<plus(zip(x, r), '#1 \\times #2')>> = <<products>>$$",
                r"$$\sum_t (x^t)^2 = <<plus(x, '#^2')>> = <<squares>>$$",
                r"$$w^* = \frac{<<products>>}{<<squares>>} = <<best>>$$",
            ],
        ),
        Number(
            "limit",
            r"The descent converges exactly when $\eta$ is below some bound. Find that bound.",
            answer=2 / curvature,
            decimals=4,
            within=(0, None),
            weight=4,
            mistakes={DROPPED_TWO: 4 / curvature, NO_OVERSHOOT: 1 / curvature},
            solution=[
                "Put the sums into the derivative, and write $w^*$ for the best $w$.",
                r"$$E'(w) = <<front>>(<<products>> - <<squares>>w) = a(w - w^*), \qquad "
                "a = <<a>>$$",
                "Take $w^*$ from both sides of the update.",
                r"$$w_{\text{new}} - w^* = (1 - \eta a)(w - w^*)$$",
                r"Each step multiplies the gap by $q = 1 - \eta a$, so the descent converges when "
                r"$-1 < 1 - \eta a < 1$.",
                r"$$\eta < \frac{2}{a} = \frac{2}{<<a>>} = <<limit>>$$",
            ],
        ),
        Choice(
            "course",
            r"What does $w$ do when $\eta = <<rate>>$?",
            options=COURSES,
            shuffle=False,
            answer=course(ratio),
            weight=2,
            mistakes={
                DROPPED_TWO: course(1 - rate * curvature / 2),
                NO_OVERSHOOT: "diverge" if ratio < 0 else None,
            },
            solution=[
                r"Here $q = 1 - <<rate>> \times <<a>> = <<ratio>>$. The gap "
                "<% if ratio == 0 %>vanishes at once<% else %>"
                "<<'keeps' if ratio > 0 else 'changes'>> its sign at each step, and its size "
                "<<'falls' if ratio > -1 else 'stays the same' if ratio == -1 else 'grows'>>"
                "<% endif %>."
            ],
        ),
        NumberTable(
            "band",
            r"Find the least and the greatest $\eta$ for which each step leaves $w$ at most "
            "<<shrink>> times as far from the minimum as it was.",
            answer=band,
            decimals=4,
            by_hand=lambda total, ratio: [
                side * ratio(1 / total(bend)) for side in (1 - most, 1 + most)
            ],
            within=(0, None),
            columns=["Least", "Greatest"],
            weight=2,
            mistakes={
                DROPPED_TWO: band(4 / curvature),
                NO_OVERSHOOT: [(1 - shrink) / curvature, 1 / curvature],
            },
            solution=[
                r"This needs $|1 - \eta a| \le <<shrink>>$, which allows a step to overshoot.",
                r"$$\eta_{\min} = \frac{1 - <<shrink>>}{<<a>>} = <<band[0]>>, \qquad "
                r"\eta_{\max} = \frac{1 + <<shrink>>}{<<a>>} = <<band[1]>>$$",
            ],
        ),
        Number(
            "stretch",
            "Suppose that every $x^t$ is multiplied by the same $s > 0$. With "
            r"$\eta = <<rate>>$, the descent then converges exactly when $s$ is below some bound. "
            "Find that bound.",
            answer=lambda limit: root(limit / rate),
            decimals=2,
            by_hand=[
                lambda ratio: ratio(2 / bend / eta) ** 0.5,
                lambda ratio: ratio(round(2 / bend, 4) / eta) ** 0.5,
            ],
            within=(0, None),
            weight=2,
            mistakes={
                LINEAR_SCALING: 2 / (rate * curvature),
                NO_OVERSHOOT: root(1 / (rate * curvature)),
            },
            solution=[
                r"Each $(x^t)^2$ is multiplied by $s^2$, and so is $a$. The bound $2/a$ on the "
                r"step size is therefore divided by $s^2$, and must stay above $\eta$.",
                r"$$s < \sqrt{\frac{<<limit>>}{<<rate>>}} = <<stretch>>$$",
            ],
        ),
        lesson="The loss's curvature limits the step size. Here it depends on the inputs alone, "
        "which is why their scale matters.",
        factor=_before_sum(scale),
        front=_before_sum(-2 * scale),
        products=dot(x, r),
        a=curvature,
        for_key=locals(),
    )


@problem(Tier.EASY, minutes=7, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """State the three choices that make a supervised algorithm."""
    return Question(
        r"A supervised algorithm learns from a sample $\mathcal{X} = \{x^t, r^t\}_{t=1}^N$.",
        Written(
            "choices",
            "State the three choices that define such an algorithm. Give the notation and an "
            "example for each.",
            answer=[
                r"A *model* $g(x \mid \theta)$ fixes the hypothesis class, and each $\theta$ picks "
                "one member of it. An example is the line $w_1 x + w_0$.",
                r"A *loss* $L$, such as squared error, measures how far a prediction is from the "
                r"desired output. Its total is $E(\theta \mid \mathcal{X}) = \sum_t L(r^t, g(x^t "
                r"\mid \theta))$.",
                r"An *optimiser* finds $\theta^* = \arg\min_\theta E(\theta \mid \mathcal{X})$, "
                "for example by solving for a zero derivative or by gradient descent.",
            ],
            rubric=[
                "A model with parameters, and an example",
                "A loss totalled over the sample, and an example",
                "An optimiser that seeks the arg min, and an example",
            ],
            mistakes={MIN_FOR_ARGMIN: r"$\theta^* = \min E$"},
            weight=3,
            space=8,
        ),
        Written(
            "failures",
            "For each of the three choices, say how choosing badly can spoil the result.",
            answer="A model that is too rigid holds no good approximation to the true function, "
            "and one that is too flexible fits the noise. A loss that does not reflect the real "
            "cost of errors makes the wrong hypothesis look best. A poor optimiser may diverge or "
            "stop at a local minimum, and so miss a good hypothesis that the model does hold.",
            rubric=[
                "Model: too rigid, or too flexible for the data",
                "Loss: rewards the wrong behaviour",
                "Optimiser: fails to reach the minimum",
            ],
            weight=3,
            space=5,
        ),
        lesson="Supervised algorithms differ in their model, their loss or their optimiser.",
    )
