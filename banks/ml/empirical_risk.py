"""A hypothesis's mean loss on a sample, and what that says of its loss on new cases."""

from collections.abc import Sequence
from operator import le, lt
from typing import Annotated, Literal

from quizgen import (
    Card,
    Choice,
    Draw,
    Exact,
    Length,
    Line,
    Mistake,
    Number,
    NumberTable,
    Parameters,
    Plot,
    Points,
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
    unless,
)

from .scenarios.empirical_risk import (
    GAUGES,
    PLAIN_GAUGE,
    PLAIN_RECORDS,
    PLAIN_REGISTER,
    PLAIN_TALLY,
    RECORDS,
    REGISTERS,
    TALLIES,
    Gauge,
    Records,
    Register,
    Tally,
)
from .solvers.empirical_risk import errors_by_cut, lookup_table, majority, zero_one_risk
from .solvers.statistics import mean, mean_absolute_error, mismatches, residuals, sum_of_squares

CARD = Card(
    "Empirical risk",
    formulas={
        "Empirical risk": r"$\hat R(h) = \frac{1}{n} \sum_{i=1}^{n} L\bigl(y_i, h(x_i)\bigr)$",
        "True risk": r"$R(h) = \mathbb{E}\bigl[L(y, h(x))\bigr]$, over new cases",
        "Squared loss": r"$L = (y - h(x))^2$",
        "0-1 loss": r"$L = 1$ if $h(x) \ne y$, and $0$ otherwise",
        "Generalisation gap": "Test risk minus training risk",
    },
    traps=[
        "The target is not one of the $m$ features.",
        "Class codes are names: put both in one coding and compare them, but do not square them.",
        "Risk on the training set is not true risk, and a small gap is not a small risk.",
    ],
)

TARGET_AS_FEATURE = Mistake("target-as-feature", "The target is predicted, so it is no feature.")
TRANSPOSED = Mistake("transposed", "An example is a row, and a feature is a column.")
FROM_ZERO = Mistake("counted-from-zero", "The examples are counted from 1.")
HEADING = Mistake("counted-heading", "The row of headings is not an example.")
TWO_SLIPS = Mistake("wrong-row-and-target", "That is another row, with its target as a feature.")
SWAPPED = Mistake("swapped-classes", "The positive class is 1 in both codings.")
NOT_RECODED = Mistake("not-recoded", "The codes 0 and $-1$ name the same class.")
SQUARED_CODES = Mistake("squared-codes", "Codes are names. Every wrong class costs exactly 1.")
ANY_CODING = Mistake("any-coding", "Squared error equals 0-1 loss only if the codes are 1 apart.")
SUMMED = Mistake("sum-for-mean", "A risk is a mean: divide the total loss by $n$.")
COMPLEMENT = Mistake("complement", "Accuracy counts right answers, and 0-1 risk wrong ones.")
FLIPPED = Mistake("flipped-sign", "The subtraction is the wrong way round.")
UNSQUARED = Mistake("unsquared", "Each residual must be squared before the mean is taken.")
ROUNDED_FIRST = Mistake("rounded-first", "The squared loss uses the prediction as it is.")
UNROUNDED = Mistake("unrounded", "Round each prediction before comparing it with the target.")
CHOPPED = Mistake("chopped", "Round to the nearest whole number; do not drop the decimals.")
NO_INTERCEPT = Mistake("no-intercept", "Take the intercept from the cutoff before dividing.")
ADDED_INTERCEPT = Mistake("added-intercept", "The intercept changes sign as it changes side.")
WRONG_OWNER = Mistake("wrong-owner", "A prediction equal to the cutoff went to the wrong class.")
WRONG_SIDE = Mistake("wrong-side", "The sign of the slope decides where the predictions are low.")
SEPARABLE = Mistake("assumed-separable", "The classes overlap, so no boundary gets them all right.")
UNMOVED = Mistake("unmoved", "A new intercept moves the boundary, and can change the accuracy.")
PERFECT_RECALL = Mistake(
    "perfect-recall", "A table holds one label for each input, so it errs where labels conflict."
)
REFITTED = Mistake("refitted", "The constant is chosen on the training set, not on the test set.")
KEPT_LEAKED = Mistake("kept-leaked", "Test examples whose inputs were stored must be left out.")
EMPIRICAL_IS_TRUE = Mistake(
    "empirical-is-true", "Risk on the training set is not the risk on new cases."
)
SMALL_GAP = Mistake("small-gap", "A learner can have a small gap by being equally bad on both.")


def labelled_rows(draw: Draw) -> Parameters:
    story = draw.choice(RECORDS)
    width = draw.integer(2, 4)
    size = draw.choice([n for n in range(3, 8) if n not in (width, width + 1)])
    ranges = list(story.features.values())[:width]
    return {
        "rows": [[draw.integer(*ends) for ends in ranges] for _ in range(size)],
        "labels": draw.shuffled(
            [*story.classes, *(draw.choice(story.classes) for _ in range(5))][:size]
        ),
        "index": draw.integer(1, size - 1),
        "story": story,
    }


@problem(Tier.VERY_EASY, labelled_rows, minutes=2)
def read_data(
    rows: list[list[Rational]], labels: list[str], index: int = 2, story: Records = PLAIN_RECORDS
) -> Question:
    """Read the sizes, one feature vector and its label from a data set."""
    require(len(rows) == len(labels), "every row needs exactly one label")
    require(len(set(labels)) > 1, "the labels must hold at least two classes")
    require(len(set(map(len, rows))) == 1 and rows[0], "every row must have the same features")
    require(1 <= index <= len(rows), "index must lie from 1 to the number of rows")
    size, width, row, label = len(rows), len(rows[0]), rows[index - 1], labels[index - 1]
    headings = list(story.features)[:width]
    if len(headings) < width:
        headings = [f"Column {place}" for place in range(1, width + 1)]
    other, slip = (index, FROM_ZERO) if index < size else (index - 2, HEADING)
    examples: dict[object, tuple[tuple[object, ...], str]] = {
        "row": ((*row,), label),
        TARGET_AS_FEATURE: ((*row, label), label),
    }
    if (rows[other], labels[other]) != (row, label):
        examples[slip] = (*rows[other],), labels[other]
        examples[TWO_SLIPS] = (*rows[other], labels[other]), labels[other]
    return Question(
        "A model is to predict the column *<<story.target>>* from the other columns of this data "
        "set of <<story.cases>>. Example $i$ has the feature vector $x_i$ and the label $y_i$, "
        "and examples are counted from 1, from the top.",
        Table(
            [[*values, name] for values, name in zip(rows, labels, strict=True)],
            columns=[*headings, story.target],
        ),
        Number(
            "n",
            "What is $n$, the number of examples?",
            answer=size,
            within=(1, None),
            mistakes={TRANSPOSED: width, HEADING: size + 1},
            solution=["Each row below the headings is an example, so $n = <<n>>$."],
            space=0,
        ),
        Number(
            "m",
            "What is $m$, the number of features?",
            answer=width,
            within=(1, None),
            mistakes={TARGET_AS_FEATURE: width + 1, TRANSPOSED: size},
            solution=["Each column but the target is a feature, so $m = <<m>>$."],
            space=0,
        ),
        Choice(
            "example",
            "Which of these gives $x_{<<index>>}$ and $y_{<<index>>}$?",
            answer="row",
            options={
                name: Text("<<vector>> and <<target>>", vector=vector, target=target)
                for name, (vector, target) in examples.items()
            },
            solution=[
                "In row <<index>>, the features are $x_{<<index>>} = (<<rows[index - 1]>>)$, and "
                "the target is *<<labels[index - 1]>>*."
            ],
            weight=2,
        ),
        lesson="A data set pairs each of $n$ vectors of $m$ features with a target, which is not "
        "itself a feature.",
    )


def two_codings(draw: Draw) -> Parameters:
    size = draw.integer(7, 10)
    truth = draw.shuffled([0, 0, 0, 1, 1, 1, *draw.integers(size - 6, 0, 1)])
    wrong = draw.sample(range(size), draw.integer(1, (size - 1) // 2))
    guesses = [label ^ (place in wrong) for place, label in enumerate(truth)]
    if draw.chance(1 / 3):
        truth = [2 * label - 1 for label in truth]
    else:
        guesses = [2 * label - 1 for label in guesses]
    machine = draw.choice(["SVM", "perceptron"])
    return {"y": truth, "predicted": guesses, "machine": machine, "story": draw.choice(RECORDS)}


@problem(Tier.EASY, two_codings, minutes=4)
def zero_one(
    y: list[int],
    predicted: list[int],
    machine: Literal["SVM", "perceptron"] = "SVM",
    story: Records = PLAIN_RECORDS,
) -> Question:
    """Find the 0-1 risk when the labels and the predictions are coded differently."""
    stored, output = (-1, 0) if -1 in y or 0 in predicted else (0, -1)
    require(
        set(y) <= {stored, 1} and set(predicted) <= {output, 1},
        "one of y and predicted must be coded as 0 and 1, and the other as -1 and 1",
    )
    recoded = [1 if label == 1 else output for label in y]
    risk = zero_one_risk(recoded, predicted)
    places = range(1, len(y) + 1)
    wrong = [i for i in places if recoded[i - 1] != predicted[i - 1]]
    signed_model = "an SVM" if machine == "SVM" else "a perceptron"
    return Question(
        "The labels $y$ of some <<story.cases>> are stored as $1$ for *<<story.classes[1]>>* and "
        "$<<stored>>$ for *<<story.classes[0]>>*. The hypothesis $h$, <<model>>, outputs $1$ for "
        "*<<story.classes[1]>>* and $<<output>>$ for *<<story.classes[0]>>*.",
        Table.across({"Example": places, "$y$": y, "$h(x)$": predicted}),
        NumberTable(
            "recoded",
            "Rewrite the labels in the coding that $h$ uses.",
            answer=recoded,
            within=(output, 1),
            columns=places,
            labels=["$y$"],
            corner="Example",
            mistakes={SWAPPED: [output if label == 1 else 1 for label in y]},
            solution=["Keep each $1$, and write $<<output>>$ for each $<<stored>>$."],
            space=0,
        ),
        Number(
            "risk",
            "What is the empirical risk of $h$ under 0-1 loss, as a mean over the examples?",
            answer=risk,
            decimals=3,
            within=(0, 1),
            mistakes={
                NOT_RECODED: zero_one_risk(y, predicted),
                SQUARED_CODES: Rational(sum_of_squares(residuals(y, predicted)), len(y)),
                COMPLEMENT: 1 - risk,
                SUMMED: len(wrong),
            },
            solution=[
                "In one coding, label and prediction <% if wrong %>differ at "
                "example<<'s' if len(wrong) > 1 else ''>> <<wrong>><% else %>always agree"
                r"<% endif %>, so the risk is $\frac{<<len(wrong)>>}{<<len(y)>>} = <<risk>>$."
            ],
            weight=2,
        ),
        Number(
            "squared",
            "A program codes both the labels and the predictions as $-1$ and $1$, and reports the "
            "mean of $(y - h(x))^2$. What does it report?",
            answer=lambda risk: 4 * risk,
            decimals=2,
            within=(0, 4),
            mistakes={ANY_CODING: risk, UNSQUARED: 2 * risk, SUMMED: 4 * len(wrong)},
            solution=[
                r"A right answer adds 0, and a wrong one $(\pm 2)^2 = 4$, so it reports "
                r"$4 \times <<risk>> = <<squared>>$."
            ],
        ),
        lesson="The 0-1 risk is the same in any coding. Arithmetic on the codes is not.",
        stored=stored,
        output=output,
        model=signed_model if output else "a logistic regression classifier",
        wrong=wrong,
    )


def rough_line(draw: Draw) -> Parameters:
    story = draw.choice(TALLIES)
    x = sorted(draw.sample(range(story.span[0], story.span[1] + 1), draw.integer(4, 6)))
    slope, intercept = draw.choice([4, 6, 8, 12, 14, 16]), draw.choice([6, 8, 12, 14, 16, 22, 24])
    missed = draw.sample(x, draw.integer(1, len(x) - 1))
    # In even tenths, no prediction lies halfway between two whole numbers.
    y = [
        (slope * value + intercept + 5) // 10 + (value in missed) * draw.choice([-2, -1, 1, 1, 2])
        for value in x
    ]
    draw.require(min(y) > 0)
    line = {"slope": Rational(slope, 10), "intercept": Rational(intercept, 10)}
    return {"x": x, "y": y, **line, "story": story}


@problem(Tier.MODERATE, rough_line, minutes=7)
def two_losses(
    x: list[Rational],
    y: list[Rational],
    slope: Rational,
    intercept: Rational,
    story: Tally = PLAIN_TALLY,
) -> Question:
    """Score one predictor by squared error, and by its matches after rounding."""
    predicted = [slope * value + intercept for value in x]
    errors = residuals(y, predicted)
    whole = [rounded(value, 0).units for value in predicted]
    risk, size = zero_one_risk(y, whole), len(y)
    hits = size - mismatches(y, whole)
    return Question(
        "The hypothesis $h(x) = <<linear([slope, intercept], 'x')>>$ predicts <<story.target>>, "
        "$y$, from <<story.input>>, $x$. A *rounded* prediction is $h(x)$ to the nearest whole "
        "number, with halves going away from zero. Each risk below is a mean over these examples.",
        Table.across({"$x$": x, "$y$": y}),
        NumberTable(
            "residuals",
            "Find each residual $y - h(x)$, without rounding.",
            answer=errors,
            columns=x,
            labels=["$y - h(x)$"],
            corner="$x$",
            mistakes={FLIPPED: [-error for error in errors]},
            solution=[
                "Put each $x$ into $h$, and take the prediction from $y$.",
                Table.across({"$x$": x, "$y$": y, "$h(x)$": predicted}),
            ],
            weight=2,
        ),
        Number(
            "mse",
            "What is the empirical risk of $h$, unrounded, under squared loss?",
            answer=lambda residuals: mean([error**2 for error in residuals]),
            decimals=3,
            within=(0, None),
            mistakes={
                SUMMED: sum_of_squares(errors),
                UNSQUARED: mean_absolute_error(y, predicted),
                ROUNDED_FIRST: sum_of_squares(residuals(y, whole)) / size,
            },
            solution=[
                r"$$\frac{1}{<<len(y)>>}\bigl(<<plus(residuals, '#^2')>>\bigr) = "
                r"\frac{<<total>>}{<<len(y)>>} = <<mse>>$$"
            ],
            weight=2,
        ),
        Number(
            "matches",
            "How many of the rounded predictions match $y$ exactly?",
            answer=hits,
            within=(0, size),
            mistakes={
                UNROUNDED: errors.count(0),
                CHOPPED: size - mismatches(y, list(map(int, predicted))),
            },
            may_coincide=True,
            solution=[
                Table.across(
                    {"$y$": y, "Rounded $h(x)$": whole, "Match": _ticks(y, whole)},
                ),
                "That makes <<count(matches, 'match', 'matches')>>.",
            ],
        ),
        Number(
            "risk",
            "What is the empirical risk of the rounded predictions under 0-1 loss?",
            answer=lambda matches: 1 - matches / size,
            decimals=3,
            within=(0, 1),
            mistakes={COMPLEMENT: unless(1 - risk, risk), SUMMED: size - hits},
            solution=[
                "Every miss costs 1, however large: "
                r"$\frac{<<len(y)>> - <<matches>>}{<<len(y)>>} = <<risk>>$."
            ],
        ),
        lesson="A risk belongs to a hypothesis and a loss together: squared loss asks how far off "
        "a prediction is, and 0-1 loss only whether it is off.",
        total=sum_of_squares(errors),
    )


def _ticks(truth: Sequence[object], predicted: Sequence[object]) -> list[str]:
    return ["yes" if a == b else "no" for a, b in zip(truth, predicted, strict=True)]


def line_and_cutoff(draw: Draw) -> Parameters:
    story = draw.choice(GAUGES)
    x = sorted(draw.sample(story.inputs, draw.integer(7, 9)))
    rise, intercept = draw.choice(story.rises), draw.choice(story.intercepts)
    # The line may sit too high or too low, so that another intercept can do better.
    bias, spread = draw.integer(-1, 1) * rise, 3 * abs(rise)
    line = [intercept + rise * value // story.inputs.step for value in x]
    y = [height + bias + draw.integer(-spread, spread) for height in line]
    cutoff, inclusive = draw.choice(line[2:-2]), draw.chance()
    is_low = le if inclusive else lt
    draw.require(min(y) > 0 and 2 <= sum(value < cutoff for value in y) <= len(y) - 2)
    cuts = errors_by_cut(line, [is_low(value, cutoff) for value in y])
    # Most samples overlap, or else "a perfect score" would be a good guess.
    draw.require(min(cuts.values()) > 0 or draw.chance(0.2))
    errors = sum(is_low(a, cutoff) != is_low(b, cutoff) for a, b in zip(line, y, strict=True))
    # Nor should repeating the line's own accuracy be one.
    draw.require(errors > min(cuts.values()) or (errors > 0 and draw.chance(0.3)))
    rule = {"slope": Rational(rise, story.inputs.step), "intercept": intercept, "cutoff": cutoff}
    return {"x": x, "y": y, **rule, "inclusive": inclusive, "story": story}


@problem(Tier.HARD, line_and_cutoff, minutes=11)
def threshold(
    x: list[Rational],
    y: list[Rational],
    slope: Rational,
    intercept: Rational,
    cutoff: Rational,
    inclusive: bool = False,
    story: Gauge = PLAIN_GAUGE,
) -> Question:
    """Turn a regressor into a classifier, and find its boundary and its accuracy."""
    require(slope != 0, "a line with a slope of zero has no boundary")
    is_low, other_rule = (le, lt) if inclusive else (lt, le)
    predicted = [slope * value + intercept for value in x]
    truth, calls = ([bool(is_low(v, cutoff)) for v in values] for values in (y, predicted))
    accuracy = 1 - zero_one_risk(truth, calls)
    misowned = 1 - zero_one_risk(truth, [bool(other_rule(v, cutoff)) for v in predicted])
    cuts = errors_by_cut(predicted, truth)
    errors = min(cuts.values())
    best = 1 - Rational(errors, len(x))
    sides = {"below": "<", "up-to": r"\le", "above": ">", "from": r"\ge"}
    side = 2 * bool(slope < 0) + inclusive
    names = list(sides)
    ends = [min(x), max(x)]
    return Question(
        "The hypothesis $h(x) = <<linear([slope, intercept], 'x')>>$ predicts a <<story.case>>'s "
        "<<story.target>>, $y$, from its <<story.input>>, $x$. A <<story.case>> is *<<low>>* if "
        + (r"$y \le <<cutoff>>$" if inclusive else "$y < <<cutoff>>$")
        + ", and *<<high>>* otherwise. A classifier applies the same rule to $h(x)$ in place of "
        "$y$. Give accuracies as numbers from 0 to 1.",
        Table.across({"$x$": x, "$y$": y}),
        Number(
            "boundary",
            "At what value $b$ of $x$ does the classifier's answer change?",
            answer=(cutoff - intercept) / slope,
            decimals=1,
            mistakes={NO_INTERCEPT: cutoff / slope, ADDED_INTERCEPT: (cutoff + intercept) / slope},
            solution=[
                r"Solve $h(b) = <<cutoff>>$: $b = \frac{<<cutoff>> - <<intercept>>}{<<slope>>}"
                " = <<boundary>>$."
            ],
            weight=2,
        ),
        Choice(
            "side",
            "If its answer changes at $x = b$, for which inputs does it answer *<<low>>*?",
            answer=names[side],
            options={name: f"$x {sign} b$" for name, sign in sides.items()},
            shuffle=False,
            mistakes={WRONG_OWNER: names[side ^ 1], WRONG_SIDE: names[side ^ 2]},
            solution=[
                "The slope is <<'positive' if slope > 0 else 'negative'>>, so $h(x)$ is under the "
                "cutoff to the <<'left' if slope > 0 else 'right'>> of $b$. At $b$ itself it "
                "equals the cutoff, which counts as *<<low if inclusive else high>>*."
            ],
        ),
        Number(
            "accuracy",
            "What is the classifier's accuracy on these examples?",
            answer=accuracy,
            decimals=3,
            within=(0, 1),
            mistakes={WRONG_OWNER: misowned, COMPLEMENT: 1 - accuracy},
            may_coincide=True,
            solution=[
                Table.across(
                    {
                        "$x$": x,
                        "$h(x)$": predicted,
                        "Predicted": [story.classes[not low] for low in calls],
                        "True": [story.classes[not low] for low in truth],
                    }
                ),
                r"The classes agree in $\frac{<<hits>>}{<<len(x)>>} = <<accuracy>>$ of the cases.",
            ],
            weight=3,
        ),
        Number(
            "best",
            "The intercept of $h$ may be changed to any number, while the slope and the rule stay "
            "as they are. What is the highest accuracy on these examples that this can give?",
            answer=best,
            decimals=3,
            within=(0, 1),
            mistakes={SEPARABLE: 1, UNMOVED: accuracy},
            may_coincide=True,
            solution=[
                "The intercept slides the boundary to any place, but *<<low>>* stays on its "
                "<<'left' if slope > 0 else 'right'>>. So try a cut in each gap between inputs, "
                "and beyond each end, calling the $k$ examples on that side *<<low>>*.",
                Plot(
                    Points(zip(x, y, strict=True), label="Examples"),
                    Line([(end, slope * end + intercept) for end in ends], label="$h$"),
                    Line([(end, cutoff) for end in ends], label="Cutoff", stroke="dashed"),
                    x="$x$",
                    y="$y$",
                    description="The examples, the line, and the cutoff between the two classes.",
                ),
                Table.across({"$k$": cuts, "Errors": cuts.values()}),
                "The best cut makes <<count(errors, 'error')>>, for an accuracy of "
                r"$\frac{<<len(x) - errors>>}{<<len(x)>>} = <<best>>$.",
            ],
            weight=3,
        ),
        lesson="A thresholded regressor is right whenever the prediction and the target fall on "
        "the same side of the cutoff, however far apart they are.",
        low=story.classes[0],
        high=story.classes[1],
        hits=accuracy * len(x),
        errors=errors,
    )


def repeating_inputs(draw: Draw) -> Parameters:
    story = draw.choice(REGISTERS)
    common, rare = draw.shuffled(story.classes)
    size, tests = draw.choice([8, 9, 10]), draw.choice([8, 9, 10])
    codes = draw.sample(range(11, 60), size + tests)
    # One input comes three times with conflicting labels, so no table can be perfect.
    labels = [common, rare, draw.choice(story.classes), rare]
    rares = draw.integer(0, (size - 1) // 2 - labels.count(rare))
    labels += [rare] * rares + [common] * (size - 4 - rares)
    train = list(zip([codes[0], codes[0], *codes[: size - 2]], labels, strict=True))
    test = draw.sample(train[2:], draw.integer(2, 4))
    unseen = tests - len(test)
    misses = draw.integer((unseen + 1) // 2, unseen - 1)
    test += [(codes[size + i], rare if i < misses else common) for i in range(unseen)]
    (train_x, train_y), (test_x, test_y) = (
        zip(*draw.shuffled(pairs), strict=True) for pairs in (train, test)
    )
    # The table must gain less on the test set than on the training set, to have the wider gap.
    table = lookup_table(train_x, train_y)
    gains = [
        sum((table.get(x, common) == y) - (common == y) for x, y in pairs) / len(pairs)
        for pairs in (train, test)
    ]
    draw.require(gains[0] > gains[1])
    sets = {"train_x": train_x, "train_y": train_y, "test_x": test_x, "test_y": test_y}
    return {**sets, "rare_share": draw.decimal(0.6, 0.85, 0.05), "story": story}


THREE_FIFTHS = Rational(3, 5)


@problem(Tier.VERY_HARD, repeating_inputs, minutes=17)
def lookup_or_constant(
    train_x: list[Rational],
    train_y: list[str],
    test_x: list[Rational],
    test_y: Annotated[list[str], Length(same_as="test_x")],
    rare_share: Annotated[Rational, Range(above=0.5, at_most=1)] = THREE_FIFTHS,
    story: Register = PLAIN_REGISTER,
) -> Question:
    """Compare the generalisation gaps of a lookup table and a constant."""
    classes = {*train_y, *test_y}
    require(train_y and len(classes) == 2, "the two sets must hold two classes between them")
    table, common = lookup_table(train_x, train_y), majority(train_y)
    [rare] = classes - {common}
    unseen = [value for value in test_x if value not in table]
    fresh = [label for value, label in zip(test_x, test_y, strict=True) if value not in table]
    require(fresh, "at least one test input must be missing from the training set")
    sets = [(train_x, train_y), (test_x, test_y)]
    recalled = [[table.get(value, common) for value in xs] for xs, _ in sets]
    lookup = [zero_one_risk(train_y, recalled[0]), zero_one_risk(test_y, recalled[1])]
    constant = [Rational(labels.count(rare), len(labels)) for _, labels in sets]
    clean = Rational(fresh.count(rare), len(fresh))

    def crossing(lookup_risk: Exact, constant_risk: Exact) -> Exact:
        return (2 * rare_share - 1) / (2 * rare_share - lookup_risk - constant_risk)

    return Question(
        "Two learners predict <<story.task>>, $y$, from <<story.input>>, $x$. The *constant* "
        "learner always gives the commonest training label. The *lookup* learner gives the "
        "commonest label among the training examples with the same $x$, and copies the constant "
        "learner if there are none. Every risk is a mean 0-1 loss.",
        Table.across({"Training $x$": train_x, "$y$": train_y}),
        Table.across({"Test $x$": test_x, "$y$": test_y}),
        NumberTable(
            "risks",
            "Find each learner's risk on each set.",
            answer=[lookup, constant],
            decimals=3,
            within=(0, 1),
            columns=["Training", "Test"],
            labels=["Lookup", "Constant"],
            mistakes={
                PERFECT_RECALL: [[0, lookup[1]], constant] if lookup[0] else None,
                REFITTED: [lookup, [constant[0], 1 - constant[1]]] if constant[1] > 0.5 else None,
            },
            solution=[
                "The commonest training label is *<<common>>*, so the constant learner errs on "
                "each *<<rare>>*: <<train_y.count(rare)>> of <<len(train_y)>> in training, and "
                "<<test_y.count(rare)>> of <<len(test_y)>> in the test.",
                Table.across({"Training $x$": train_x, "$y$": train_y, "Lookup": recalled[0]}),
                Table.across({"Test $x$": test_x, "$y$": test_y, "Lookup": recalled[1]}),
                "The lookup learner errs on <<lookup[0] * len(train_y)>> of <<len(train_y)>> in "
                "training, and <<lookup[1] * len(test_y)>> of <<len(test_y)>> in the test.",
            ],
            weight=3,
        ),
        NumberTable(
            "gaps",
            "Find each learner's generalisation gap: its test risk minus its training risk.",
            answer=lambda risks: [test - training for training, test in risks],
            decimals=3,
            within=(-1, 1),
            columns=["Lookup", "Constant"],
            mistakes={FLIPPED: lambda risks: [training - test for training, test in risks]},
            solution=[
                "The gaps are $<<fraction(lookup[1])>> - <<fraction(lookup[0])>> = <<gaps[0]>>$ "
                "for lookup, and $<<fraction(constant[1])>> - <<fraction(constant[0])>> = "
                "<<gaps[1]>>$ for the constant."
            ],
            space=1,
        ),
        Number(
            "clean",
            "Use the test set to estimate the lookup learner's risk on inputs that it has never "
            "seen.",
            answer=clean,
            decimals=3,
            within=(0, 1),
            mistakes={KEPT_LEAKED: unless(lookup[1], clean), EMPIRICAL_IS_TRUE: lookup[0]},
            solution=[
                "Keep only the test inputs that are not in the training set: <<unseen>>. There it "
                "answers *<<common>>* and errs on each *<<rare>>*, so the risk is "
                r"$\frac{<<fresh.count(rare)>>}"
                "{<<len(fresh)>>} = <<clean>>$."
            ],
            space=2,
        ),
        Number(
            "break_even",
            "In use, a share $p$ of the cases are copies of training examples, label included, "
            "each example being equally likely. The rest have unseen inputs, and "
            "<<percent(rare_share)>> of those are labelled *<<rare>>*. A rival always answers "
            "*<<rare>>*. Above what $p$, from 0 to 1, does the lookup learner have a lower true "
            "risk than the rival?",
            answer=lambda risks: crossing(risks[0][0], risks[1][0]),
            decimals=3,
            within=(0, 1),
            mistakes={PERFECT_RECALL: crossing(0, constant[0]) if lookup[0] else None},
            solution=[
                "On copies, each has its training risk. The rival errs just where the constant "
                "learner is right, so its training risk is $1 - <<risks[1][0]>>$. On unseen inputs "
                "the lookup learner answers *<<common>>* and errs with probability "
                "$<<rare_share>>$, while the rival errs on the other $<<1 - rare_share>>$.",
                r"$$R_\text{lookup} = p \times <<risks[0][0]>> + (1 - p) \times <<rare_share>>$$",
                r"$$R_\text{rival} = p \times (1 - <<risks[1][0]>>) + (1 - p) \times "
                "<<1 - rare_share>>$$",
                "The rival is better at $p = 0$ and worse at $p = 1$. The risks are equal at",
                r"$$p = \frac{<<rare_share>> - <<1 - rare_share>>}{(<<rare_share>> - "
                "<<1 - rare_share>>) + (1 - <<risks[1][0]>> - <<risks[0][0]>>)}"
                " = <<break_even>>$$",
            ],
            weight=3,
        ),
        Written(
            "judge",
            "A colleague says: “To tell whether the lookup or the constant learner will do better "
            "on unseen inputs, see which has the smaller generalisation gap.” Is that right? "
            "Explain.",
            answer="No. On every unseen input both answer *<<common>>*, so their risks there are "
            "equal, whatever their gaps. A gap shows how far the training risk misleads, not how "
            "low the risk is: storing examples lowers the training risk and teaches nothing about "
            "new inputs.",
            rubric=[
                "Says no, because the two give the same answer to every unseen input",
                "Explains that a gap depends on the training risk too, so it cannot rank learners",
            ],
            mistakes={
                SMALL_GAP: "yes, a smaller gap means a better learner",
                EMPIRICAL_IS_TRUE: "lookup is better, as its training risk is lower",
            },
            weight=2,
            space=3,
        ),
        lesson="Neither a low training risk nor a small gap makes a learner good. Only a low true "
        "risk does, and that depends on the cases that the learner will meet.",
        rare=rare,
        for_key=locals(),
    )


@problem(Tier.EASY, minutes=8, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """Define empirical and true risk, and say why zero training risk is not the aim."""
    return Question(
        r"A hypothesis $h$ is trained on $n$ examples $(x_1, y_1), \dots, (x_n, y_n)$.",
        Written(
            "empirical",
            "Write its empirical risk under squared loss and under 0-1 loss, and say what kind of "
            "task each suits.",
            answer=[
                r"Squared loss suits regression: $\frac{1}{n} \sum_{i=1}^{n} (y_i - h(x_i))^2$.",
                r"The 0-1 loss suits classification: $\frac{1}{n} \sum_{i=1}^{n} "
                r"\mathbf{1}[h(x_i) \ne y_i]$, the share of the examples that $h$ gets wrong.",
            ],
            rubric=[
                "Writes the mean of the squared residuals",
                "Writes the mean of an indicator that the prediction is wrong",
                "Pairs squared loss with regression, and 0-1 loss with classification",
            ],
            mistakes={SQUARED_CODES: "squares the difference of two class codes"},
            weight=3,
            space=4,
        ),
        Written(
            "true",
            "Define its true risk, and say why that cannot usually be calculated.",
            answer=r"$R(h) = \mathbb{E}[L(y, h(x))]$, the expected loss on a new case from the "
            "distribution that produced the data. That distribution is unknown, so the true risk "
            "can only be estimated, from cases that played no part in training.",
            rubric=[
                "Gives the expected loss over the distribution of cases",
                "Says that the distribution is unknown, and only a sample is at hand",
            ],
            weight=2,
            space=3,
        ),
        Written(
            "aim",
            "Why is a training risk of zero not the aim of learning?",
            answer="The aim is a low true risk. Since $h$ was chosen to fit the training examples, "
            "its risk on them is optimistic. A table that stores them can reach zero, noise and "
            "all, and still do no better than a guess on a new input.",
            rubric=[
                "Says that the aim is a low risk on unseen cases",
                "Says that training risk is optimistic, as the same data chose the hypothesis",
                "Gives memorising, or fitting noise, as a way to reach zero without generalising",
            ],
            mistakes={EMPIRICAL_IS_TRUE: "zero training risk means no errors on new cases"},
            weight=3,
            space=4,
        ),
        lesson="Empirical risk is what a learner can measure. True risk is what it is judged by.",
    )
