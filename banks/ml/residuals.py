"""Residuals, and the measures of a regression model that are built from them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from quizgen import (
    Axis,
    Card,
    Choice,
    Curve,
    Draw,
    Exact,
    Length,
    Mistake,
    Number,
    NumberTable,
    Parameters,
    Plot,
    Points,
    Question,
    Rational,
    Table,
    Text,
    Tier,
    Written,
    YesNo,
    problem,
    require,
    rounded,
)

from .scenarios.residuals import PLAIN, STORIES, Story
from .solvers import by_hand
from .solvers.regression import readable
from .solvers.residuals import completed, pattern
from .solvers.statistics import (
    centred,
    mean,
    mean_absolute_error,
    mean_squared_error,
    residuals,
    root,
    sum_of_squares,
)

CARD = Card(
    "Residuals and regression metrics",
    formulas={
        "Residual": r"$e_i = y_i - h(x_i)$",
        "Mean absolute error": r"$\text{MAE} = \frac{1}{n}\sum_i |e_i|$",
        "Mean squared error": r"$\text{MSE} = \frac{1}{n}\sum_i e_i^2$",
        "Root mean squared error": r"$\text{RMSE} = \sqrt{\text{MSE}}$",
        "Coefficient of determination": r"$R^2 = 1 - \sum_i e_i^2 \big/ \sum_i (y_i - \bar{y})^2$",
    },
    traps=[
        "A residual is observed minus predicted: it is positive when the model is too low.",
        "MAE and MSE are means, so divide by $n$.",
        "$R^2$ is negative for a model that does worse than predicting the mean.",
        "One large miss moves MSE far more than it moves MAE.",
    ],
)

FLIPPED = Mistake("flipped-sign", "A residual is observed minus predicted, not the reverse.")
SUM_FOR_MEAN = Mistake("sum-for-mean", "The total must be divided by the number of examples.")
SIGNS_KEPT = Mistake("signs-kept", "Take absolute values first, or errors of opposite sign cancel.")
NOT_SQUARED = Mistake("not-squared", "MSE averages the squared residuals, not their sizes.")
ONE_FEWER = Mistake("divided-by-n-minus-1", "The divisor is $n$, not $n - 1$.")
NO_ROOT = Mistake("no-root", "The square root is still to be taken.")
UNEXPLAINED = Mistake("unexplained-share", "SSE/SST is the share left over: take it from 1.")
NEVER_NEGATIVE = Mistake("never-negative", "$R^2$ is not a square: it is negative if SSE > SST.")
WRONG_MEASURE = Mistake("wrong-measure", "Choose by the measure that grows as the cost does.")
OTHERS_IGNORED = Mistake("others-ignored", "The model's other residuals count towards its MSE too.")
SUM_ONLY = Mistake("sum-only", r"$\sum e_i = 0$ is not enough: $\sum x_i e_i = 0$ must hold too.")
NOT_NEGATED = Mistake(
    "not-negated", "The missing terms must cancel the known sums, not equal them."
)
GAPS_IGNORED = Mistake("gaps-ignored", "The two missing residuals count towards SSE too.")
FITTED_SPREAD = Mistake("fitted-spread", "SST is the spread of the predictions plus SSE.")

OTHER, AROUND = Rational(-3), (Rational(2), Rational(-1), Rational(4), Rational(-2))
CONVENTION = "A residual is the observed value minus the predicted one"


def residual_plot(x: Sequence[Exact], errors: Sequence[Exact]) -> Plot:
    return Plot(
        Curve(lambda _: 0, stroke="dashed"),
        Points(list(zip(x, errors, strict=True))),
        x="$x$",
        y="Residual",
        description="The residuals plotted against x, with a dashed line at zero.",
    )


def marked_plot(marked: Exact, around: Sequence[Exact]) -> Plot:
    """Residuals in a row, with the one called P in the middle."""
    place = len(around) // 2 + 1
    places = range(1, len(around) + 2)
    return Plot(
        Curve(lambda _: 0, stroke="dashed"),
        Points(list(zip((p for p in places if p != place), around, strict=True))),
        Points([(place, marked)], marker="ring", names=["P"]),
        x=Axis("<<cap(story.row)>>", 0, len(places) + 1, ticks=dict.fromkeys(places, "")),
        y="Residual",
        description="A residual plot, in which the point marked P has a residual of $<<other>>$.",
    )


def draw_line(draw: Draw, story: Story, count: int) -> tuple[list[int], int, int]:
    """Different values of x in order, a slope and an intercept."""
    x = sorted(draw.sample(range(1, 11), count))
    return x, draw.integer(*story.slopes), draw.integer(*story.intercepts)


def draw_targets(draw: Draw, story: Story, count: int) -> list[int]:
    x, slope, intercept = draw_line(draw, story, count)
    return [intercept + slope * value + draw.integer(-2, 2) for value in draw.shuffled(x)]


def draw_errors(draw: Draw, count: int, low: int, high: int) -> list[int]:
    """Errors with sizes from `low` to `high`, and both signs unless a size is zero."""
    signs = draw.shuffled([1, -1, *(draw.choice((1, -1)) for _ in range(count - 2))])
    return [sign * draw.integer(low, high) for sign in signs]


def one_prediction(draw: Draw) -> Parameters:
    story = draw.choice(STORIES)
    [observed] = draw_targets(draw, story, 1)
    miss = draw.choice((1, -1)) * draw.decimal(1.5, 8.5, 0.1)
    other = draw.choice((1, -1)) * draw.integer(2, 9)
    return {
        "observed": observed,
        "predicted": observed - miss,
        "other": other,
        "around": draw_errors(draw, 4, 1, 8),
        "story": story,
    }


@problem(Tier.VERY_EASY, one_prediction, minutes=2)
def single(
    observed: Rational,
    predicted: Rational,
    other: Rational = OTHER,
    around: tuple[Rational, ...] = AROUND,
    story: Story = PLAIN,
) -> Question:
    """Find one residual, and read the sign of another from a plot."""
    require(other != 0, "the other residual must not be zero, or it has no sign to read")
    require(around, "around must hold at least one more residual for the plot")
    right, wrong = ("low", "high") if other > 0 else ("high", "low")
    return Question(
        "<<cap(story.who)>> uses a model to predict <<story.target>>. For one <<story.row>> the "
        "model predicts $h(x) = <<predicted>>$, and the value observed is $y = <<observed>>$. "
        f"{CONVENTION}.",
        Number(
            "residual",
            "What is the residual for this <<story.row>>?",
            answer=observed - predicted,
            unit=story.unit,
            mistakes={FLIPPED: predicted - observed},
            solution="$$e = y - h(x) = <<observed>> - <<predicted>> = <<residual>>$$",
        ),
        Choice(
            "direction",
            [
                "The plot shows the residuals of some other <<story.rows>>. What does it say of "
                "the model's prediction for the <<story.row>> marked P?",
                marked_plot(other, around),
            ],
            options={"high": "It was too high.", "low": "It was too low."},
            answer=right,
            shuffle=False,
            mistakes={FLIPPED: wrong},
            solution="P lies <<side>> the line at zero: $y - h(x) = <<other>>$. So the observed "
            "value is <<abs(other)>> <<side>> the prediction, which was too <<right>>.",
        ),
        lesson="A residual is what must be added to the prediction to reach the observed value.",
        right=right,
        side="above" if other > 0 else "below",
    )


def line_and_data(draw: Draw) -> Parameters:
    story = draw.choice(STORIES)
    x, slope, intercept = draw_line(draw, story, draw.integer(4, 5))
    errors = draw_errors(draw, len(x), 0, 5)
    draw.require(min(errors) < 0 < max(errors) and max(map(abs, errors)) > 1)
    y = [intercept + slope * value + error for value, error in zip(x, errors, strict=True)]
    return {"x": x, "y": y, "slope": slope, "intercept": intercept, "story": story}


@problem(Tier.EASY, line_and_data, minutes=4)
def mse(
    x: list[Rational], y: list[Rational], slope: Rational, intercept: Rational, story: Story = PLAIN
) -> Question:
    """Find every residual of a line, and its mean squared error."""
    require(len(x) == len(y) > 1, "x and y must be equally long, with at least two values each")
    n = len(x)
    predicted = [slope * value + intercept for value in x]
    errors = residuals(y, predicted)
    return Question(
        "<<cap(story.who)>> predicts <<story.target>>, $y$, from <<story.feature>>, $x$, with the "
        "model $h(x) = <<linear([slope, intercept], 'x')>>$. The table shows $n = <<n>>$ "
        f"<<story.rows>>. {CONVENTION}.",
        Table.across({"$i$": range(1, n + 1), "$x_i$": x, "$y_i$": y}),
        NumberTable(
            "errors",
            "Find the residual $e_i$ of each <<story.row>>.",
            answer=errors,
            columns=[Text("$e_<<i>>$", i=i) for i in range(1, n + 1)],
            mistakes={FLIPPED: [-error for error in errors]},
            weight=3,
            solution=[
                "Put each $x_i$ into the model, and subtract the result from $y_i$.",
                Table.across(
                    {"$x_i$": x, "$y_i$": y, "$h(x_i)$": predicted, "$e_i = y_i - h(x_i)$": errors}
                ),
                residual_plot(x, errors),
            ],
        ),
        Number(
            "mse",
            "What is the mean squared error (MSE), with divisor $n$?",
            answer=lambda errors: sum_of_squares(errors) / n,
            decimals=2,
            within=(0, None),
            unit=f"{story.unit}$^2$" if story.unit else "",
            mistakes={
                SUM_FOR_MEAN: sum_of_squares(errors),
                NOT_SQUARED: mean_absolute_error(y, predicted),
                ONE_FEWER: sum_of_squares(errors) / (n - 1),
            },
            weight=2,
            solution=r"$$\text{MSE} = \frac{1}{<<n>>}\bigl(<<plus(errors, '#^2')>>\bigr)"
            r" = \frac{<<sse>>}{<<n>>} = <<mse>>$$",
        ),
        lesson="Squaring stops errors of opposite sign from cancelling, and makes large ones "
        "count for more.",
        n=n,
        sse=sum_of_squares(errors),
    )


def predictions(draw: Draw) -> Parameters:
    story = draw.choice(STORIES)
    n = draw.choice((4, 5, 5))
    [middle] = draw_targets(draw, story, 1)
    # Targets that lie close together make the mean hard to beat, and R² negative.
    close = draw.chance(0.4)
    offsets = draw_errors(draw, n - 1, *((1, 4) if close else (3, 9)))
    offsets.append(-sum(offsets))
    errors = draw_errors(draw, n, 1, 7 if close else 5)
    draw.require(abs(offsets[-1]) <= 12 and len(set(map(abs, errors))) > 2)
    ratio = sum_of_squares(errors) / sum_of_squares(offsets)
    draw.require(ratio < 3 and abs(ratio - 1) > 0.05)
    y = [middle + offset for offset in draw.shuffled(offsets)]
    return {"y": y, "predicted": residuals(y, errors), "story": story}


@problem(Tier.MODERATE, predictions, minutes=7)
def metrics(y: list[Rational], predicted: list[Rational], story: Story = PLAIN) -> Question:
    """Compute MAE, RMSE and R², and compare the model with the mean."""
    require(len(y) == len(predicted), "y and predicted must be equally long")
    require(len(set(y)) > 1, "y must take at least two different values, or R² is undefined")
    n, errors = len(y), residuals(y, predicted)
    sizes = [abs(error) for error in errors]
    sse, sst = sum_of_squares(errors), sum_of_squares(centred(y))
    if rounded(mean(y), 4).is_exact:
        spread = Text(r"$$\text{SST} = <<plus(gaps, '#^2')>> = <<sst>>$$", gaps=centred(y))
    else:
        spread = Text(
            r"$$\text{SST} = \sum y_i^2 - \frac{1}{n}\Bigl(\sum y_i\Bigr)^2"
            r" = <<squares>> - \frac{<<sum(y)>>^2}{<<n>>} = <<sst>>$$",
            squares=sum_of_squares(y),
        )
    mse, variance = by_hand.floats([sse / n, sst / n])
    return Question(
        "<<cap(story.who)>> tests a model $h$ that predicts <<story.target>>, $y$, on $n = <<n>>$ "
        f"<<story.rows>>. {CONVENTION}, and every mean has divisor $n$.",
        Table.across({"Observed, $y$": y, "Predicted, $h(x)$": predicted}),
        Number(
            "mae",
            "What is the mean absolute error (MAE)?",
            answer=sum(sizes) / n,
            decimals=2,
            within=(0, None),
            unit=story.unit,
            mistakes={SUM_FOR_MEAN: sum(sizes), SIGNS_KEPT: mean(errors)},
            weight=2,
            solution=r"$$\text{MAE} = \frac{1}{<<n>>}\bigl(<<plus(sizes)>>\bigr)"
            r" = \frac{<<sum(sizes)>>}{<<n>>} = <<mae>>$$",
        ),
        Number(
            "rmse",
            "What is the root mean squared error (RMSE)?",
            answer=root(sse / n),
            decimals=2,
            by_hand=lambda mean: mean(mse) ** 0.5,
            within=(0, None),
            unit=story.unit,
            mistakes={NO_ROOT: sse / n, SUM_FOR_MEAN: root(sse)},
            weight=2,
            solution=r"$$\text{RMSE} = \sqrt{\frac{\text{SSE}}{n}}"
            r" = \sqrt{\frac{<<sse>>}{<<n>>}} = <<rmse>>$$",
        ),
        Number(
            "r_squared",
            "What is the coefficient of determination, $R^2$? Do not give it as a percentage.",
            answer=1 - sse / sst,
            decimals=3,
            by_hand=lambda mean, ratio: 1 - ratio(mean(mse) / mean(variance)),
            within=(None, 1),
            mistakes={UNEXPLAINED: sse / sst, NEVER_NEGATIVE: sse / sst - 1 if sse > sst else None},
            weight=3,
            solution=[
                r"SST adds up the squared distances of the observed values from their mean, "
                r"$\bar{y} = <<sum(y)>>/<<n>> = <<middle>>$.",
                spread,
                r"$$R^2 = 1 - \frac{\text{SSE}}{\text{SST}} = 1 - \frac{<<sse>>}{<<sst>>}"
                " = <<r_squared>>$$",
            ],
        ),
        YesNo(
            "beats_mean",
            "On these <<story.rows>>, is the model's squared error smaller than that of always "
            "predicting the mean of the observed values?",
            answer=bool(sse < sst),
            solution="Always predicting the mean has a total squared error of SST, which is "
            "<<sst>>. The model's is <<sse>>, which is <% if not better %>not <% endif %>smaller.",
        ),
        solution=[
            "The residuals $y - h(x)$ are $<<errors>>$. The sum of their squares is",
            r"$$\text{SSE} = <<plus(errors, '#^2')>> = <<sse>>$$",
        ],
        lesson="MAE and RMSE are in the target's units. $R^2$ has none: it compares the model with "
        "always predicting the mean, and is negative when the model is the worse of the two.",
        n=n,
        sst=readable(sst),
        middle=rounded(mean(y), 4).trimmed(),
        better=sse < sst,
        for_key=locals(),
    )


def steady_and_erratic(draw: Draw) -> Parameters:
    story = draw.choice(STORIES)
    y = draw_targets(draw, story, 5)
    steady, erratic = draw_errors(draw, 5, 3, 6), draw_errors(draw, 4, 0, 2)
    # Large enough to lose on MSE, and small enough to win on MAE.
    least = int((sum_of_squares(steady) - sum_of_squares(erratic)) ** 0.5) + 2
    most = min(sum(map(abs, steady)) - sum(map(abs, erratic)) - 1, 16)
    erratic.insert(draw.integer(0, 4), draw.choice((1, -1)) * draw.integer(least, most))
    p, q = (residuals(y, errors) for errors in draw.shuffled([steady, erratic]))
    return {"y": y, "p": p, "q": q, "cost": draw.choice(("absolute", "squared")), "story": story}


@problem(Tier.HARD, steady_and_erratic, minutes=11)
def outlier(
    y: Annotated[list[Rational], Length(2)],
    p: Annotated[list[Rational], Length(same_as="y")],
    q: Annotated[list[Rational], Length(same_as="y")],
    cost: Literal["absolute", "squared"] = "absolute",
    story: Story = PLAIN,
) -> Question:
    """Explain how one large miss makes MAE and MSE rank two models differently."""
    n, errors = len(y), {"P": residuals(y, p), "Q": residuals(y, q)}
    sizes = {model: [abs(error) for error in errors[model]] for model in errors}
    sae = {model: sum(sizes[model]) for model in errors}
    sse = {model: sum_of_squares(errors[model]) for model in errors}
    steady, erratic = sorted(errors, key=lambda model: max(sizes[model]))
    miss = max(sizes[erratic])
    require(
        [*sizes["P"], *sizes["Q"]].count(miss) == 1, "one miss must be larger than all the others"
    )
    rest = sse[erratic] - miss**2
    require(
        sae[erratic] < sae[steady] and rest < sse[steady] < sse[erratic],
        "the model with the largest miss must win on MAE, and lose on MSE through that miss alone",
    )
    measure = ("absolute", "squared").index(cost)
    best, other = (erratic, steady) if cost == "absolute" else (steady, erratic)
    return Question(
        "<<cap(story.who)>> compares two models, P and Q, that predict <<story.target>>. The table "
        f"shows $n = <<n>>$ test <<story.rows>>. {CONVENTION}, and every mean has divisor $n$.",
        Table.across(
            {"<<cap(story.row)>>": range(1, n + 1), "Observed": y, "P predicts": p, "Q predicts": q}
        ),
        NumberTable(
            "scores",
            "Find each model's mean absolute error (MAE) and mean squared error (MSE).",
            answer=[[mean_absolute_error(y, h), mean_squared_error(y, h)] for h in (p, q)],
            decimals=2,
            within=(0, None),
            columns=["MAE", "MSE"],
            labels=["P", "Q"],
            mistakes={SUM_FOR_MEAN: [[sae[model], sse[model]] for model in errors]},
            weight=4,
            solution=[
                Text(
                    r"The residuals of <<m>> are $<<errors[m]>>$, so"
                    r"$$\text{MAE} = \frac{1}{<<n>>}\bigl(<<plus(sizes[m])>>\bigr) = "
                    r"<<scores[i][0]>>$$"
                    r"$$\text{MSE} = \frac{1}{<<n>>}\bigl(<<plus(sizes[m], '#^2')>>\bigr)"
                    " = <<scores[i][1]>>$$",
                    m=model,
                    i=index,
                )
                for index, model in enumerate(errors)
            ],
        ),
        Choice(
            "cheaper",
            "Every error costs money. Its sign does not matter, and an error $k$ times as large "
            "costs <% if cost == 'absolute' %>$k$<% else %>$k^2$<% endif %> times as much. Which "
            "model costs less on these <<story.rows>>?",
            options=["P", "Q"],
            answer=lambda scores: "P" if scores[0][measure] < scores[1][measure] else "Q",
            shuffle=False,
            mistakes={WRONG_MEASURE: other},
            solution="The total cost is proportional to the sum of the <<cost>> residuals, and so "
            "to <<'MAE' if cost == 'absolute' else 'MSE'>>, which is lower for <<best>>.",
        ),
        Number(
            "level",
            "Take the one prediction in the table that misses by the most, and leave all the "
            "others as they are. By how much would it have to miss for P and Q to have equal MSE?",
            answer=root(sse[steady] - rest),
            decimals=2,
            within=(0, None),
            unit=story.unit,
            mistakes={
                NO_ROOT: sse[steady] - rest,
                OTHERS_IGNORED: root(sse[steady]) if rest else None,
            },
            weight=2,
            solution=[
                "The largest miss is <<erratic>>'s, by <<miss>>. Its other squared residuals add "
                "up to <<rest>>, and all of <<steady>>'s add up to <<sse[steady]>>. With a miss of "
                "$d$, the two MSEs are equal when the two totals are.",
                r"$$d^2 + <<rest>> = <<sse[steady]>> \quad\Rightarrow\quad"
                r" d = \sqrt{<<sse[steady] - rest>>} = <<level>>$$",
            ],
        ),
        Written(
            "why",
            "Do MAE and MSE rank the two models alike? Use the residuals to explain why.",
            answer="No: MAE prefers <<erratic>> and MSE prefers <<steady>>. <<erratic>> is out "
            "by <<miss>> for <<story.row>> <<worst>>, but is the closer model on the rest taken "
            "together. MAE counts that miss in proportion to its size, so the rest make up for "
            "it. MSE squares it to <<miss ** 2>>, out of <<erratic>>'s total of <<sse[erratic]>>, "
            "which is too much for the rest to make up.",
            rubric=[
                "Says that MAE prefers <<erratic>> and MSE prefers <<steady>>",
                "Traces the difference to <<erratic>>'s miss on <<story.row>> <<worst>>",
                "Explains that squaring gives a large residual more than its proportional weight",
            ],
            weight=3,
            space=4,
        ),
        lesson="No measure is best in itself: choose the one that grows as the real cost of an "
        "error does, and look at the residuals behind it.",
        n=n,
        worst=sizes[erratic].index(miss) + 1,
        for_key=locals(),
    )


DIAGNOSES = {
    "valley": "The trend bends: add a term in $x^2$, whose weight will be positive.",
    "hump": "The trend bends: add a term in $x^2$, whose weight will be negative.",
    "widening": "The trend is straight, but the noise is much greater at large $x$.",
    "narrowing": "The trend is straight, but the noise is much greater at small $x$.",
    "none": "The trend is straight, and the noise is about the same at every $x$.",
}
SIGHTS = {
    "valley": "form a valley: the data lie above the line towards both ends and below it in "
    "between, so the trend bends upwards",
    "hump": "form a hump: the data lie below the line towards both ends and above it in between, "
    "so the trend bends downwards",
    "widening": "show no bend, but fan out from left to right",
    "narrowing": "show no bend, but close in from left to right",
    "none": "show no bend, and are about as large on the left as on the right",
}
# The values that each of seven residuals may take, from left to right.
VALLEY = [
    range(4, 9),
    range(-1, 3),
    range(-5, -1),
    range(-6, -2),
    range(-5, -1),
    range(-1, 3),
    range(4, 9),
]
FAN = [
    (-1, 0, 1),
    (-1, 1),
    (-2, -1, 1, 2),
    (-4, -3, 3, 4),
    (-6, -5, -4, 4, 5, 6),
    *[(*range(-9, -4), *range(5, 10))] * 2,
]
BAND = [(-4, -3, -2, 2, 3, 4)] * 7
SHAPES: dict[str, Sequence[Sequence[int]]] = {
    "valley": VALLEY,
    "hump": VALLEY,
    "widening": FAN,
    "narrowing": FAN,
    "none": BAND,
}


def draw_shape(draw: Draw, shape: str) -> list[int]:
    """Residuals that a least-squares line could leave at seven evenly spaced values of x."""
    allowed = SHAPES[shape]
    while True:
        errors = [draw.choice(values) for values in allowed[:5]]
        last = sum((5 - place) * error for place, error in enumerate(errors))
        errors += [-sum(errors) - last, last]
        if errors[5] not in allowed[5] or last not in allowed[6]:
            continue
        if shape == "hump":
            errors = [-error for error in errors]
        elif shape == "narrowing":
            errors.reverse()
        if pattern(range(7), errors) == shape:
            return errors


def smudged_residuals(draw: Draw) -> Parameters:
    story = draw.choice(STORIES)
    errors = draw_shape(draw, draw.choice(list(SHAPES)))
    gaps = draw.sample([index for index, error in enumerate(errors) if abs(error) > 1], 2)
    start = draw.integer(1, 3)
    return {
        "x": list(range(start, start + 7)),
        "known": [None if index in gaps else error for index, error in enumerate(errors)],
        "slope": draw.integer(*story.slopes),
        "story": story,
    }


@problem(Tier.VERY_HARD, smudged_residuals, minutes=15)
def recover(
    x: list[Rational], known: list[Rational | None], slope: Rational, story: Story = PLAIN
) -> Question:
    """Recover a least-squares line's missing residuals and its R², and diagnose the fit."""
    require(len(x) == len(known), "x and known must be equally long")
    errors = completed(x, known)
    shape = pattern(x, errors)
    require(shape, "the residuals must show one clear pattern, over five or more values of x")
    a, b = (index for index, error in enumerate(known) if error is None)
    seen = [(place, error) for place, error in zip(x, known, strict=True) if error is not None]
    total, moment = sum(e for _, e in seen), sum(place * e for place, e in seen)
    rest, spread = sum(e**2 for _, e in seen), sum_of_squares(centred(x))
    fitted, lost = slope**2 * spread, [errors[a], errors[b]]
    sse = rest + sum_of_squares(lost)
    return Question(
        "<<cap(story.who)>> predicts <<story.target>>, $y$, from <<story.feature>>, $x$. The line "
        "$h(x) = w_1 x + w_0$ was fitted to <<len(x)>> <<story.rows>> by choosing $w_1$ and $w_0$ "
        "to minimise the sum of squared residuals, and its slope is $w_1 = <<slope>>$. The "
        "intercept and the values of $y$ have been lost, and so have two of the residuals, $a$ "
        f"and $b$. {CONVENTION}.",
        Table.across(
            {"$x$": x, "Residual": [{a: "$a$", b: "$b$"}.get(i, e) for i, e in enumerate(known)]}
        ),
        NumberTable(
            "missing",
            "Find the two missing residuals.",
            answer=lost,
            decimals=None if all(rounded(error, 3).is_exact for error in lost) else 3,
            columns=["$a$", "$b$"],
            mistakes={
                SUM_ONLY: [-total / 2] * 2 if lost[0] != lost[1] else None,
                NOT_NEGATED: [-error for error in lost],
            },
            weight=4,
            solution=[
                r"At the minimum, the derivatives of $\sum (y_i - w_1 x_i - w_0)^2$ with respect "
                r"to $w_0$ and $w_1$ are both zero. So the residuals satisfy $\sum e_i = 0$ and "
                r"$\sum x_i e_i = 0$.",
                r"The known residuals add up to $<<total>>$, and their products with $x$ to"
                r"$$<<plus(seen, '#1 \\times #2')>> = <<moment>>$$",
                r"The missing ones must cancel both sums:"
                r"$$a + b = <<first>>, \qquad <<linear([xa, xb], 'a', 'b')>> = <<second>>$$",
                r"Put $a = <<first>> - b$ into the second equation:"
                r"$$b = \frac{<<second>> - <<xa>> \times <<first>>}{<<xb>> - <<xa>>}"
                r" = <<missing[1]>>, \qquad a = <<first>> - <<missing[1]>> = <<missing[0]>>$$",
            ],
        ),
        Number(
            "r_squared",
            "What is the line's coefficient of determination, $R^2$, on these <<story.rows>>? Do "
            "not give it as a percentage.",
            answer=lambda missing: fitted / (fitted + rest + sum_of_squares(missing)),
            decimals=3,
            within=(0, 1),
            mistakes={
                GAPS_IGNORED: fitted / (fitted + rest),
                FITTED_SPREAD: 1 - sse / fitted,
                UNEXPLAINED: sse / (fitted + sse),
            },
            weight=4,
            solution=[
                r"$$\text{SSE} = <<plus(errors, '#^2')>> = <<sse>>$$",
                r"The residuals sum to zero, so $\bar{y} = w_1 \bar{x} + w_0$ and "
                r"$y_i - \bar{y} = w_1 (x_i - \bar{x}) + e_i$. Square this and add. The cross term "
                r"is a multiple of $\sum x_i e_i - \bar{x} \sum e_i$, which is zero.",
                r"Here $\bar{x} = <<middle>>$ and $\sum (x_i - \bar{x})^2 = <<spread>>$, so"
                r"$$\text{SST} = w_1^2 \sum (x_i - \bar{x})^2 + \text{SSE}"
                r" = <<slope>>^2 \times <<spread>> + <<sse>> = <<sst>>$$",
                r"$$R^2 = 1 - \frac{<<sse>>}{<<sst>>} = <<r_squared>>$$",
            ],
        ),
        Choice(
            "diagnosis",
            "Which diagnosis does the full set of residuals support best?",
            options=DIAGNOSES,
            answer=shape,
            mistakes={FLIPPED: {"valley": "hump", "hump": "valley"}.get(str(shape))},
            weight=2,
            solution=["Plotted against $x$, the residuals <<sight>>.", residual_plot(x, errors)],
        ),
        lesson="Least squares leaves no level and no slope in its residuals, whatever the data. "
        "A bend or a change of spread can remain, and $R^2$ alone will not reveal it.",
        xa=x[a],
        xb=x[b],
        first=-total,
        second=-moment,
        errors=[readable(error) for error in errors],
        sse=readable(sse),
        sst=readable(fitted + sse),
        middle=readable(mean(x)),
        spread=readable(spread),
        sight=SIGHTS[str(shape)],
        for_key=locals(),
    )


@problem(Tier.EASY, minutes=8, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """Define and compare the regression metrics."""
    return Question(
        r"A regression model $h$ is tested on $n$ examples $(x_i, y_i)$.",
        Written(
            "define",
            "Define a residual, the mean absolute error (MAE), the mean squared error (MSE), the "
            "root mean squared error (RMSE) and the coefficient of determination, $R^2$.",
            answer=[
                "The residual $e_i = y_i - h(x_i)$ is the observed value minus the prediction.",
                r"$$\text{MAE} = \frac{1}{n}\sum_i |e_i|, \qquad \text{MSE} = \frac{1}{n}\sum_i "
                r"e_i^2, \qquad \text{RMSE} = \sqrt{\text{MSE}}$$",
                r"$R^2 = 1 - \text{SSE}/\text{SST}$, where $\text{SSE} = \sum_i e_i^2$, "
                r"$\text{SST} = \sum_i (y_i - \bar{y})^2$ and $\bar{y}$ is the mean of the $y_i$.",
            ],
            rubric=[
                "Residual as observed minus predicted",
                "MAE as the mean of the absolute residuals",
                "MSE as the mean of the squared residuals, and RMSE as its root",
                "$R^2$ as one minus SSE over SST, with SST taken about the mean",
            ],
            mistakes={SUM_FOR_MEAN: "MSE is the sum of the squared residuals"},
            space=6,
        ),
        Written(
            "compare",
            "Compare the four measures: their units, and how each responds to one very large "
            "error. What does it mean for $R^2$ to be 1, 0 or negative?",
            answer="MAE and RMSE are in the target's units, MSE is in those units squared, and "
            "$R^2$ has none. MAE counts an error in proportion to its size. The other three are "
            "built from squares, so one very large error can dominate them. $R^2$ is 1 when every "
            "prediction is exact, 0 when the squared error equals that of always predicting the "
            "mean, and negative when it is greater.",
            rubric=[
                "Gives the units of all four",
                "Says that squaring makes MSE, RMSE and $R^2$ more sensitive than MAE",
                "Reads 1 as a perfect fit and 0 as level with predicting the mean",
                "Reads a negative value as worse than predicting the mean",
            ],
            mistakes={NEVER_NEGATIVE: "$R^2$ always lies between 0 and 1"},
            space=7,
        ),
        lesson="The measures summarise the same residuals, and differ in what they make of a "
        "large one and in what they compare it with.",
    )
