"""Underfitting, overfitting, and choosing a model on data that it has not seen."""

from itertools import pairwise
from operator import mul
from typing import Annotated

import numpy as np

from quizgen import (
    Axis,
    Card,
    Choice,
    Draw,
    Exact,
    Length,
    Line,
    Matching,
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
    problem,
    require,
    rounded,
)

from .scenarios.model_selection import (
    PLAIN_QUANTITY,
    PLAIN_TASK,
    PLAIN_TREND,
    QUANTITIES,
    TASKS,
    TRENDS,
    Quantity,
    Task,
    Trend,
)
from .solvers import by_hand
from .solvers.ranges import OpenProportion, PositiveCount
from .solvers.regression import evaluate, fit_line
from .solvers.statistics import (
    dot,
    mean,
    mean_absolute_error,
    mean_squared_error,
    residuals,
    root,
    sum_of_squares,
)
from .solvers.validation import error_split, lines_without, means_without

CARD = Card(
    "Model selection",
    formulas={
        "Mean squared error": r"$E(g \mid \mathcal{X}) = \frac{1}{N} \sum_t (r^t - g(x^t))^2$",
        "Bias": r"$\mathrm{E}[g] - f$",
        "Variance": r"$\mathrm{E}\bigl[(g - \mathrm{E}[g])^2\bigr]$",
    },
    traps=[
        "Training error favours the most flexible model, so it cannot choose between models.",
        "A test set that helped to choose the model has become a validation set.",
        "The bias is squared before it is added to the variance.",
        "More data lowers the variance, but not the noise.",
    ],
)

SWAPPED = Mistake(
    "swapped-diagnoses",
    "Underfitting fails even on the training set; overfitting only on new data.",
)
TRUSTED_TRAINING = Mistake(
    "chose-on-training", "Training error rewards memorising, so it cannot judge a model."
)
CHOSE_ON_TEST = Mistake("chose-on-test", "A test set that guides the choice is no longer unseen.")
REPORTED_VALIDATION = Mistake(
    "reported-validation", "The winner's validation error is flattered by having been the lowest."
)
MORE_DATA = Mistake("more-data-removes-noise", "More data leaves each new case as noisy as ever.")
SUM_FOR_MEAN = Mistake("sum-for-mean", "The total must be divided by the number of examples.")
NOT_SQUARED = Mistake("not-squared", "Each error is squared before the mean is taken.")
NOT_LEFT_OUT = Mistake("not-left-out", "The model must be fitted again without the held-out point.")
UNSQUARED_BIAS = Mistake("unsquared-bias", "The bias enters the error as its square.")
UNSQUARED_WEIGHT = Mistake("unsquared-weight", "Scaling by $c$ scales a variance by $c^2$.")
ONE_READING = Mistake("one-reading", r"The mean of $N$ readings has variance $\sigma^2/N$.")
UNBIASED_IS_BEST = Mistake("unbiased-is-best", "A little bias can buy a larger fall in variance.")
STEADY_IS_BEST = Mistake("steady-is-best", "The variance saved must outweigh the squared bias.")
NO_ROOT = Mistake("no-root", "This is the square of the distance.")
OWN_VARIANCE = Mistake("own-variance-dropped", "The shrunken estimate has some variance too.")
OTHER_WEIGHT = Mistake("other-weight", "This is the best weight for the guess, $1 - c$.")
BIAS_FADES = Mistake("bias-fades", "With $c$ fixed, the pull towards the guess never weakens.")


def one_model(draw: Draw) -> Parameters:
    floor = draw.integer(2, 12)
    near, far = draw.integer(0, 1), draw.integer(9, 20)
    shortfall, gap = draw.choice([(far, 1), (-near, far), (-near, 1)])
    training = floor + shortfall
    task = draw.choice(TASKS)
    return {"training": training, "validation": training + gap, "floor": floor, "task": task}


@problem(Tier.VERY_EASY, one_model, minutes=2)
def diagnose(
    training: Rational,
    validation: Rational,
    floor: Rational,
    negligible: Rational = 2,
    task: Task = PLAIN_TASK,
) -> Question:
    """Diagnose underfitting or overfitting."""
    rates = (training, validation, floor, negligible)
    require(all(0 <= rate <= 100 for rate in rates), "errors are percentages, from 0 to 100")
    under, over = training - floor > negligible, validation - training > negligible
    require(not (under and over), "the model shows signs of both faults")
    if validation - floor > negligible:
        require(under or over, "two negligible differences add up to leave no clear diagnosis")
    else:
        require(
            not (under or over),
            "the training error suggests a fault, but the validation error is as low as can be",
        )
    verdict = "under" if under else "over" if over else "sound"
    return Question(
        "A model that <<task.job>> has an error of <<training>>% on its training set and "
        "<<validation>>% on a validation set. Because of noise, the least error possible on new "
        "cases is about <<floor>>%. Ignore differences of up to "
        "<<count(negligible, 'percentage point')>>.",
        Choice(
            "fit",
            "Which describes the model?",
            options={"under": "It underfits", "over": "It overfits", "sound": "It fits well"},
            shuffle=False,
            answer=verdict,
            mistakes={
                SWAPPED: {"under": "over", "over": "under"}.get(verdict),
                TRUSTED_TRAINING: "sound" if over else None,
            },
            solution=[
                {
                    "under": "Even its training error, <<training>>%, is well above the <<floor>>% "
                    "that is possible, and it does not do much worse on new data.",
                    "over": "It does well on the training set, but its error rises from "
                    "<<training>>% to <<validation>>% on data that it has not seen.",
                    "sound": "Neither <<training>>% nor <<validation>>% is much above the "
                    "<<floor>>% that noise makes unavoidable.",
                }[verdict]
            ],
        ),
        Choice(
            "next",
            "What is the best next step?",
            options={
                "under": "Move to a more flexible model",
                "over": "Move to a more constrained model",
                "sound": "Keep the model and go on to test it",
                MORE_DATA: "Add data until it makes no errors",
            },
            answer=verdict,
            solution=[
                {
                    "under": "The model is too rigid for the pattern, so give it more freedom.",
                    "over": "The model has freedom enough to learn the noise, so take some away.",
                    "sound": "No change can gain much, so measure it once on the test set.",
                }[verdict]
            ],
        ),
        lesson="Compare training error with what is possible, then validation error with training.",
    )


def candidates(draw: Draw) -> Parameters:
    task, best = draw.choice(TASKS), draw.integer(1, 3)
    training, validation = [0] * 5, [0] * 5
    validation[best] = draw.integer(110, 220)
    training[best] = validation[best] - draw.integer(15, 35)
    # The last model is the choice on training error, so it is never the decoy as well.
    decoy = draw.choice([index for index in (best - 1, best + 1) if index < 4])
    for index in [*reversed(range(best)), *range(best + 1, 5)]:
        inner = index + 1 if index < best else index - 1
        rise = draw.integer(4, 9) if index == decoy else draw.integer(18, 45)
        validation[index] = validation[inner] + rise
        change = rise + draw.integer(2, 4) if index < best else -draw.integer(12, 24)
        training[index] = training[inner] + change
    test = [error + draw.integer(2, 12) for error in validation]
    # By luck, a neighbour does a little better on the test set.
    test[best] = validation[best] + draw.integer(10, 16)
    test[decoy] = test[best] - draw.integer(2, 8)
    tenths = {"training": training, "validation": validation, "test": test}
    errors = {name: [Rational(error, 10) for error in row] for name, row in tenths.items()}
    return errors | {"complexity": task.values, "task": task}


def _error_curves(
    setting: str, complexity: list[Rational], training: list[Rational], validation: list[Rational]
) -> Plot:
    # A setting such as a degree has no values between the ones tried.
    gaps = {b - a for a, b in pairwise(complexity)}
    even = len(gaps) == 1 and len(complexity) <= 10
    ticks = {value: Text("<<value>>", value=value) for value in complexity}
    seen, unseen = (list(zip(complexity, row, strict=True)) for row in (training, validation))
    return Plot(
        Line(seen, label="Training", stroke="dashed", marker="ring"),
        Line(unseen, label="Validation", marker="dot"),
        x=Axis(setting, ticks=ticks) if even else setting,
        y=Axis("Error (%)", 0),
        description="Training and validation error against complexity.",
    )


@problem(Tier.EASY, candidates, minutes=4)
def choose(
    complexity: list[Rational],
    training: list[Rational],
    validation: list[Rational],
    test: list[Rational],
    task: Task = PLAIN_TASK,
) -> Question:
    """Choose a model on validation data, and report its test error."""
    rows = {"Training": training, "Validation": validation, "Test": test}
    require(
        len(complexity) > 1 and all(len(row) == len(complexity) for row in rows.values()),
        "there must be two or more models, each with all three errors",
    )
    require(all(a < b for a, b in pairwise(complexity)), "complexity must increase along the list")
    require(
        all(0 <= error <= 100 for error in training + validation + test),
        "errors are percentages, from 0 to 100",
    )
    by_training, best, by_test = (row.index(min(row)) for row in rows.values())
    models = [f"model-{index + 1}" for index in range(len(complexity))]
    return Question(
        "A team is building a model that <<task.job>>. It fits <<len(complexity)>> versions, from "
        "the simplest on the left to the most flexible on the right, and finds each one's error on "
        "three separate sets of data. Where versions tie, it prefers the simpler.",
        Table.across(
            {task.setting: complexity} | {f"{name} error (%)": row for name, row in rows.items()}
        ),
        Choice(
            "chosen",
            "Which version should the team choose?",
            options={
                model: Text("<<task.setting>>: <<value>>", value=value)
                for model, value in zip(models, complexity, strict=True)
            },
            shuffle=False,
            answer=models[best],
            weight=2,
            mistakes={TRUSTED_TRAINING: models[by_training], CHOSE_ON_TEST: models[by_test]},
            solution=[
                "Choose on the validation set alone. Its lowest error is <<validation[best]>>%, in "
                "the column headed <<complexity[best]>>."
                "<% if tied %> That is the simplest of the versions that tie.<% endif %>",
                _error_curves(task.setting, complexity, training, validation),
            ],
        ),
        Number(
            "reported",
            "What error should it report as its estimate for new cases, as a percentage?",
            answer=lambda chosen: test[models.index(chosen)],
            unit="%",
            within=(0, 100),
            space=0,
            mistakes={
                REPORTED_VALIDATION: validation[best],
                CHOSE_ON_TEST: test[by_test],
                TRUSTED_TRAINING: training[best],
            },
            solution=["Report the chosen version's error on the test set: <<reported>>%."],
        ),
        Written(
            "why",
            "Why does the team need three sets of data, and not just two?",
            answer="One set fits the parameters, and another chooses the version. The winner was "
            "picked for doing well on that second set, partly by luck, so only a third set that "
            "played no part gives a fair estimate.",
            rubric=["The set used for choosing flatters the winner, so it cannot also judge it"],
            space=3,
        ),
        lesson="Fit on the training set, choose on the validation set, and report the test error.",
        best=best,
        tied=validation.count(validation[best]) > 1,
    )


def _shapes(u: float) -> list[float]:
    """Polynomials of degrees 0 to 4 that are orthogonal over u = -2, -1, 0, 1, 2."""
    return [1, u, u**2 - 2, 5 * u**3 - 17 * u, 35 * u**4 - 155 * u**2 + 72]


_AT_INPUTS = list(zip(*map(_shapes, range(-2, 3)), strict=True))
_AT_PLACES = [_shapes(u) for u in (-2, -1, 0, 1, 2, -1.5, -0.5, 0.5, 1.5)]


def _rounded_fit(values: list[int], degree: int) -> list[int]:
    """A least-squares polynomial at five evenly spaced inputs, then at the four between them."""
    weights = [dot(shape, values) / sum_of_squares(shape) for shape in _AT_INPUTS[: degree + 1]]
    return [round(sum(map(mul, weights, shapes))) for shapes in _AT_PLACES]


def three_polynomials(draw: Draw) -> Parameters:
    trend = draw.choice(TRENDS)
    level, slope = draw.integer(*trend.level), trend.rise * draw.integer(4, 7)
    bend, sign = trend.bend * draw.choice([0, 2, 3]), draw.choice([-1, 1])
    truth = [round(level + slope * u / 2 + bend * (u * u / 4 - 2)) for u in range(-4, 5)]
    training = [value + sign * (-1) ** t * draw.integer(1, 3) for t, value in enumerate(truth[::2])]
    fits = [_rounded_fit(training, degree) for degree in ((1, 2, 4) if bend else (0, 1, 4))]
    # Noise that leads away from the rigid fit stops it looking better on validation than training.
    validation = [
        value + (1 if value >= rigid else -1) * draw.integer(1, 3)
        for value, rigid in zip(truth[1::2], fits[0][5:], strict=True)
    ]
    under, sound, over = (sum_of_squares(residuals(validation, fit[5:])) for fit in fits)
    seen = sum_of_squares(residuals(training, fits[1][:5]))
    draw.require(min(under, over) >= 1.6 * sound and 5 * sound >= 4 * seen > 0)
    fits = draw.shuffled(fits)
    return {
        "training": training,
        "validation": validation,
        "on_training": [fit[:5] for fit in fits],
        "on_validation": [fit[5:] for fit in fits],
        "trend": trend,
    }


FITS = ["P", "Q", "R"]


def _verdicts(
    seen: list[Exact], judged_by: list[Exact], looser: str = "under", closer: str = "over"
) -> dict[str, str]:
    """Each fit's diagnosis, from how its training error compares with the winner's."""
    winner = judged_by.index(min(judged_by))
    return {
        name: "best" if at == winner else looser if seen[at] > seen[winner] else closer
        for at, name in enumerate(FITS)
    }


@problem(Tier.MODERATE, three_polynomials, minutes=9)
def three_fits(
    training: list[Rational],
    validation: list[Rational],
    on_training: Annotated[list[list[Rational]], Length(3, 3)],
    on_validation: Annotated[list[list[Rational]], Length(3, 3)],
    trend: Trend = PLAIN_TREND,
) -> Question:
    """Compute the training and validation errors of three fits, and diagnose each."""
    seen = [mean_squared_error(training, fit) for fit in on_training]
    unseen = [mean_squared_error(validation, fit) for fit in on_validation]
    require(unseen.count(min(unseen)) == 1, "two fits tie for the lowest validation error")
    best = unseen.index(min(unseen))
    require(seen.count(seen[best]) == 1, "the best fit ties with another on training error")

    def data(title: str, r: list[Rational], fits: list[list[Rational]]) -> Table:
        guesses = {f"Fit {name}": fit for name, fit in zip(FITS, fits, strict=True)}
        return Table.across({title: range(1, len(r) + 1), "<<trend.r>>, $r^t$": r} | guesses)

    def errors(name: str, title: str, r: list[Rational], fits: list[list[Rational]]) -> NumberTable:
        misses = [residuals(r, fit) for fit in fits]
        totals = list(map(sum_of_squares, misses))
        line = r"$$E_<<fit>> = \frac{1}{<<n>>}\bigl(<<plus(e, '#^2')>>\bigr) <<equals(mse, 2)>>$$"
        return NumberTable(
            name,
            f"Find each fit's mean squared error on the {title} set.",
            answer=[total / len(r) for total in totals],
            decimals=2,
            within=(0, None),
            columns=FITS,
            weight=3,
            mistakes={
                SUM_FOR_MEAN: totals,
                NOT_SQUARED: [mean_absolute_error(r, fit) for fit in fits],
            },
            solution=[
                "Take each prediction from the observed value, square, and average.",
                *(
                    Text(line, fit=fit, n=len(r), e=e, mse=total / len(r))
                    for fit, e, total in zip(FITS, misses, totals, strict=True)
                ),
            ],
        )

    reasons = {
        "best": "has the lowest validation error, so it generalises best.",
        "under": "is worse than <<winner>> on both sets, so it underfits.",
        "over": "beats <<winner>> on the training set but loses on new data, so it overfits.",
    }
    return Question(
        "Three models of different complexity, P, Q and R, are fitted to one training set to "
        "predict <<trend.aim>>. The tables give the observed values and each fit's predictions. "
        "For a mean squared error, divide by the number of examples in the set.",
        data("Training example", training, on_training),
        data("Validation example", validation, on_validation),
        errors("seen", "training", training, on_training),
        errors("unseen", "validation", validation, on_validation),
        Matching(
            "diagnosis",
            "Diagnose each fit, by comparison with the others.",
            items={name: f"Fit {name}" for name in FITS},
            options={"under": "Underfits", "best": "Generalises best", "over": "Overfits"},
            reuse=True,
            shuffle=False,
            answer=lambda seen, unseen: _verdicts(seen, unseen),
            weight=2,
            mistakes={
                SWAPPED: _verdicts(seen, unseen, "over", "under"),
                TRUSTED_TRAINING: _verdicts(seen, seen),
            },
            solution=[f"{name} {reasons[kind]}" for name, kind in _verdicts(seen, unseen).items()],
        ),
        lesson="As complexity grows, training error keeps falling; validation error turns back up.",
        winner=FITS[best],
    )


def five_points(draw: Draw) -> Parameters:
    trend, line_wins = draw.choice(TRENDS), draw.chance()
    level, slope = draw.integer(*trend.level), trend.rise * 2
    places = np.arange(-2, 3)
    r = level + slope * places + draw.rng.integers(-5, 6, (60, 5))
    offsets = r - r.mean(axis=1, keepdims=True)
    slopes = r @ places / 10
    # A left-out point's error is its residual in the whole fit, over 1 less its leverage.
    flat = ((offsets / 0.8) ** 2).sum(axis=1)
    sloped = (((offsets - np.outer(slopes, places)) / (0.8 - places**2 / 10)) ** 2).sum(axis=1)
    winner, loser = (sloped, flat) if line_wins else (flat, sloped)
    # The story's trend always shows: the constant wins by scatter, never by flat data.
    shows = (trend.rise * slopes >= 1.5) & (trend.rise * (r[:, -1] - r[:, 0]) >= 4)
    suitable = r[shows & (winner > 10) & (loser > 1.2 * winner)].tolist()
    x = [trend.first + trend.step * t for t in range(5)]
    return {"x": x, "r": draw.choice(suitable), "trend": trend}


def _fold(x: list[Rational], r: list[Rational], out: int) -> list[Text]:
    """The working that fits a line without one point, and predicts that point."""
    xs, rs = x[:out] + x[out + 1 :], r[:out] + r[out + 1 :]
    values = {"n": len(xs), "xbar": mean(xs), "rbar": mean(rs), "at": x[out], "t": out + 1}
    intercept, slope = fit_line(xs, rs)
    values |= {"xr": dot(xs, rs), "xx": dot(xs, xs), "w": slope, "g": intercept + slope * x[out]}
    lines = [
        r"Without point <<t>>: $\bar{x} = <<xbar>>$, $\bar{r} = <<rbar>>$, $\sum x^t r^t = <<xr>>$ "
        r"and $\sum (x^t)^2 = <<xx>>$.",
        r"$$w_1 = \frac{<<xr>> - <<n>> \times <<xbar>> \times <<rbar>>}"
        r"{<<xx>> - <<n>> \times <<xbar>>^2} = <<w>>$$",
        r"$$g(<<at>>) = <<rbar>> + <<w>> \times (<<at>> - <<xbar>>) <<equals(g, 2)>>$$",
    ]
    return [Text(line, **values) for line in lines]


@problem(Tier.HARD, five_points, minutes=13, tags=["extension"])
def leave_one_out(x: list[Rational], r: list[Rational], trend: Trend = PLAIN_TREND) -> Question:
    """Choose between a constant and a line by leave-one-out cross-validation."""
    require(len(x) == len(r) > 2, "x and r must be equally long, with three or more points")
    size, flat = len(x), means_without(r)
    sloped = [evaluate(line, at) for line, at in zip(lines_without(x, r), x, strict=True)]
    whole = fit_line(x, r)
    fitted = [evaluate(whole, at) for at in x]
    given = ["?", *(rounded(guess, 2) for guess in sloped[1:-1]), "?"]
    score = r"$$\frac{1}{<<n>>}\bigl(<<plus(zip(r, GUESSES), '(#1 - #2)^2')>>\bigr)"

    def line_error(ends: list[Exact], inner: list[Exact]) -> Exact:
        return mean_squared_error(r, [ends[0], *inner, ends[1]])

    xs, rs = by_hand.floats(x), by_hand.floats(r)

    def from_squares(guesses: list[Exact]) -> by_hand.Method:
        pairs = list(zip(rs, by_hand.floats(guesses), strict=True))
        return lambda guess, square: (
            by_hand.squares((a - guess(b) for a, b in pairs), square) / size
        )

    def left_out(t: int, mean: by_hand.Rounder, slope: by_hand.Rounder) -> float:
        u, v = xs[:t] + xs[t + 1 :], rs[:t] + rs[t + 1 :]
        w1, mean_x, mean_r = by_hand.line([size - 1, sum(u), sum(v), dot(u, u), dot(u, v)], mean)
        return mean_r + slope(w1) * (xs[t] - mean_x)

    return Question(
        "A constant and a straight line, each fitted by least squares, are rivals for predicting "
        "<<trend.aim>>. *Leave-one-out* validation has a fold for each of the <<n>> points: it "
        "fits the model to the others, and predicts the one left out. A model's score is the sum "
        "of these squared errors divided by <<n>>. The simpler model wins a tie.",
        r"Fitted to any $N$ points, the constant is the mean output $\bar{r}$, and the line is "
        r"$g(x) = \bar{r} + w_1 (x - \bar{x})$ with "
        r"$$w_1 = \frac{\sum_t x^t r^t - N \bar{x} \bar{r}}{\sum_t (x^t)^2 - N \bar{x}^2}.$$",
        Table.across(
            {
                "Point $t$": range(1, size + 1),
                "<<trend.x>>, $x^t$": x,
                "<<trend.r>>, $r^t$": r,
                "Line's prediction from the others": given,
            }
        ),
        Step("means", flat, decimals=2),
        Number(
            "constant",
            "What is the constant's leave-one-out score?",
            answer=lambda means: mean_squared_error(r, means),
            decimals=1,
            keep=2,
            by_hand=from_squares(flat),
            within=(0, None),
            weight=3,
            mistakes={
                NOT_LEFT_OUT: mean_squared_error(r, [mean(r)] * size),
                SUM_FOR_MEAN: sum_of_squares(residuals(r, flat)),
            },
            solution=[
                "Each point is predicted by the mean of the others. The outputs add up to "
                "<<sum(r)>>, so that is $(<<sum(r)>> - r^t)/<<n - 1>>$, which gives <<means>>.",
                score.replace("GUESSES", "means") + " = <<constant>>$$",
            ],
        ),
        NumberTable(
            "ends",
            "Find the line's two missing predictions.",
            answer=[sloped[0], sloped[-1]],
            decimals=2,
            keep=4,
            by_hand=lambda mean, slope: [left_out(t, mean, slope) for t in (0, size - 1)],
            columns=["Point 1", "Point <<n>>"],
            weight=4,
            mistakes={NOT_LEFT_OUT: [fitted[0], fitted[-1]]},
            solution=[*_fold(x, r, 0), *_fold(x, r, size - 1)],
        ),
        Step("inner", sloped[1:-1], decimals=2),
        Number(
            "line",
            "What is the line's leave-one-out score?",
            answer=line_error,
            decimals=1,
            keep=2,
            by_hand=from_squares(sloped),
            within=(0, None),
            weight=2,
            mistakes={
                NOT_LEFT_OUT: mean_squared_error(r, fitted),
                SUM_FOR_MEAN: sum_of_squares(residuals(r, sloped)),
            },
            solution=[
                "Compare each output with the line's prediction from the other points.",
                score.replace("GUESSES", "ends[:1] + inner + ends[1:]") + " = <<line>>$$",
            ],
        ),
        Choice(
            "winner",
            "Which model does leave-one-out validation choose?",
            options={"constant": "The constant", "line": "The straight line"},
            shuffle=False,
            answer=lambda constant, line: "line" if line < constant else "constant",
            mistakes={TRUSTED_TRAINING: "line" if whole[1] else None},
            solution=["The lower score wins: the constant has <<constant>> and the line <<line>>."],
        ),
        Written(
            "why",
            "Without calculating, explain why the constant can never have a lower training error "
            "than the line.",
            answer="A constant is a line with slope 0, so it is among the lines that least squares "
            "considers. The best line therefore fits the training points at least as well.",
            rubric=["Every constant is also a line, so the best line can be no worse"],
            space=2,
        ),
        lesson="An extra parameter never hurts on the training set. Only held-out points show "
        "whether it has earned its place.",
        n=size,
    )


def shrunken_mean(draw: Draw) -> Parameters:
    story = draw.choice(QUANTITIES)
    guess, size = draw.integer(*story.guesses), draw.choice([2, 4, 5, 8, 10])
    weight = Rational(draw.choice([4, 6, 7, 8]), 10)
    spread = draw.integer(2, 8)
    edge = (spread * (1 + float(weight)) / (1 - float(weight))) ** 0.5
    ratio = draw.choice([0.45, 0.7, 1.3, 1.5])
    offset = draw.choice([-1, 1]) * max(2, round(edge * ratio))
    draw.require(abs(abs(offset) / edge - 1) > 0.15)
    return {
        "truth": guess + offset,
        "guess": guess,
        "weight": weight,
        "noise": spread * size,
        "size": size,
        "story": story,
    }


@problem(Tier.VERY_HARD, shrunken_mean, minutes=17, tags=["extension"])
def shrinkage(
    truth: Rational,
    guess: Rational,
    weight: OpenProportion,
    noise: Positive,
    size: PositiveCount,
    story: Quantity = PLAIN_QUANTITY,
) -> Question:
    """Split an error into bias, variance and noise, and find when shrinking wins."""
    offset, spread = abs(truth - guess), noise / size
    bias, variance, _ = error_split(weight, offset, noise, size)
    require(bias + variance != spread, "the two estimates are equally good")
    edge = spread * (1 + weight) / (1 - weight)
    ideal = offset**2 / (offset**2 + spread)
    c, v = by_hand.floats([weight, spread])
    return Question(
        r"A forecaster studies <<story.what>>. The observations are independent, with "
        r"mean $f$ and variance $\sigma^2 = <<noise>>$. The next one, $r$, is to be predicted from "
        r"a sample of $N = <<size>>$. The *plain* estimate is the sample mean $\bar{r}$. The "
        r"*shrunken* estimate is $g = c\bar{r} + (1 - c)m$, where $c = <<weight>>$ and "
        r"$m = <<guess>>$ is a fixed guess based on <<story.guess_from>>. Unknown to the "
        r"forecaster, $f = <<truth>>$.",
        r"You may use $\mathrm{Var}(\bar{r}) = \sigma^2/N$, "
        r"$\mathrm{Var}(aY + b) = a^2\,\mathrm{Var}(Y)$, and this split of any estimate's expected "
        r"squared error into squared bias, variance and noise: "
        r"$$\mathrm{E}[(r - g)^2] = (\mathrm{E}[g] - f)^2 + \mathrm{Var}(g) + \sigma^2.$$",
        Step("terms", [bias, variance], decimals=2),
        NumberTable(
            "split",
            "Find the squared bias and the variance of the shrunken estimate, and its expected "
            "squared error.",
            answer=lambda terms: [*terms, sum(terms) + noise],
            decimals=2,
            within=(0, None),
            columns=["Squared bias", "Variance", "Expected squared error"],
            weight=3,
            mistakes={
                mistake: [one, two, one + two + noise]
                for mistake, one, two in (
                    (UNSQUARED_BIAS, (1 - weight) * (guess - truth), variance),
                    (UNSQUARED_WEIGHT, bias, weight * spread),
                    (ONE_READING, bias, weight**2 * noise),
                )
            },
            solution=[
                r"$$\mathrm{E}[g] = <<weight>> \times <<truth>> + <<1 - weight>> \times <<guess>> "
                r"= <<centre>>$$",
                r"$$\text{bias}^2 = (<<centre>> - <<truth>>)^2 = <<split[0]>>$$",
                r"$$\mathrm{Var}(g) = <<weight>>^2 \times \frac{<<noise>>}{<<size>>} "
                "= <<split[1]>>$$",
                r"$$\mathrm{E}[(r - g)^2] = <<split[0]>> + <<split[1]>> + <<noise>> "
                "= <<split[2]>>$$",
            ],
        ),
        Choice(
            "winner",
            "Which estimate has the smaller expected squared error?",
            options={"plain": "The plain estimate", "shrunken": "The shrunken estimate"},
            shuffle=False,
            answer=lambda split: "shrunken" if split[2] < spread + noise else "plain",
            mistakes={UNBIASED_IS_BEST: "plain", STEADY_IS_BEST: "shrunken"},
            solution=[
                r"The plain estimate has no bias, so its error is $0 + <<spread>> + <<noise>> "
                r"<<equals(spread + noise, 2)>>$, against <<split[2]>> for the shrunken one."
            ],
        ),
        Number(
            "reach",
            "Now let $f$ vary, with all else fixed. The shrunken estimate beats the plain one "
            "exactly when $|f - m|$ is less than some distance. Find that distance.",
            answer=root(edge),
            decimals=2,
            by_hand=lambda ratio, term: term(ratio((1 + c) / (1 - c)) * ratio(v)) ** 0.5,
            within=(0, None),
            weight=3,
            mistakes={NO_ROOT: edge, OWN_VARIANCE: root(spread / (1 - weight) ** 2)},
            solution=[
                r"Write $D = |f - m|$ and $v = \sigma^2/N = <<spread>>$. The squared bias is "
                "$(1 - c)^2 D^2$, and the noise is the same for both, so shrinking wins when",
                r"$$(1 - c)^2 D^2 + c^2 v < v \iff D^2 < \frac{1 - c^2}{(1 - c)^2}\,v "
                r"= \frac{1 + c}{1 - c}\,v$$",
                r"$$D < \sqrt{\frac{<<1 + weight>>}{<<1 - weight>>} \times <<spread>>} "
                "= <<reach>>$$",
            ],
        ),
        Number(
            "best",
            "With $f = <<truth>>$, which value of $c$ would give the least expected squared error?",
            answer=ideal,
            decimals=3,
            within=(0, 1),
            weight=3,
            mistakes={
                UNBIASED_IS_BEST: 1,
                OTHER_WEIGHT: 1 - ideal,
                ONE_READING: offset**2 / (offset**2 + noise),
            },
            solution=[
                r"With $D = |f - m| = <<offset>>$ and $v = \sigma^2/N = <<spread>>$, the error "
                r"$(1 - c)^2 D^2 + c^2 v + \sigma^2$ is a parabola in $c$. It is least where its "
                "derivative, $-2(1 - c) D^2 + 2cv$, is zero.",
                r"$$c = \frac{D^2}{D^2 + v} = \frac{<<offset**2>>}{<<offset**2>> + <<spread>>} "
                "<<equals(best)>>$$",
            ],
        ),
        Number(
            "limit",
            "With $f = <<truth>>$ and $c = <<weight>>$, what does the shrunken estimate's expected "
            "squared error approach as $N$ grows without limit?",
            answer=lambda split: split[0] + noise,
            decimals=2,
            within=(0, None),
            mistakes={MORE_DATA: bias, BIAS_FADES: noise},
            solution=[
                "Only the variance depends on $N$. It vanishes, and the other two terms stay.",
                "$$<<split[0]>> + 0 + <<noise>> = <<limit>>$$",
            ],
        ),
        lesson="Shrinking trades variance for bias. It pays when data is scarce and the guess is "
        "near, and nothing removes the noise.",
        centre=weight * truth + (1 - weight) * guess,
        for_key=locals(),
    )


@problem(Tier.EASY, minutes=8, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """Define underfitting, overfitting and generalisation, and the three data sets' roles."""
    return Question(
        "A learner must choose among hypothesis classes of different complexity.",
        Written(
            "terms",
            "Define generalisation, underfitting and overfitting. Say how each of the two faults "
            "shows in a model's errors.",
            answer="*Generalisation* is how well a model predicts cases outside its training set. "
            "A model *underfits* if it is less complex than the function behind the data: its "
            "error is high on training data and new data alike. It *overfits* if it is so "
            "flexible that it learns the noise as well: its training error is low, but its error "
            "on new data is much higher.",
            rubric=[
                "Generalisation: performance on unseen cases",
                "Underfitting: too simple, with both errors high",
                "Overfitting: fits noise, with only the training error low",
            ],
            mistakes={SWAPPED: "Overfitting gives a high training error"},
            weight=3,
            space=7,
        ),
        Written(
            "sets",
            "State the roles of the training, validation and test sets. Why can the last two not "
            "be the same set?",
            answer="The *training set* fits each candidate's parameters. The *validation set* "
            "chooses among the candidates. The *test set* is used once, to estimate the chosen "
            "model's error on new cases. The winner was picked for its low validation error, "
            "which is partly luck, so that error tends to be too hopeful.",
            rubric=[
                "Training: fits the parameters",
                "Validation: chooses the model",
                "Test: estimates the chosen model's error",
                "Choosing on a set biases the error measured on it",
            ],
            mistakes={CHOSE_ON_TEST: "The test set picks the best model"},
            weight=4,
            space=7,
        ),
        lesson="Data that has shaped a model, by fitting or by choosing, cannot judge it fairly.",
    )
