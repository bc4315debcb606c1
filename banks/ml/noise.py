"""Where noise comes from, and what it does to a hypothesis and to its score."""

from fractions import Fraction
from itertools import pairwise
from typing import Annotated

from quizgen import (
    Axis,
    Card,
    Choice,
    Count,
    Draw,
    Line,
    Marker,
    Mistake,
    Number,
    NumberTable,
    Parameters,
    Plot,
    Points,
    Question,
    Range,
    Rational,
    Step,
    Table,
    Tier,
    Written,
    problem,
    require,
)

from .scenarios.noise import (
    ARCHIVES,
    FAULTS,
    GAUGES,
    PLAIN_ARCHIVE,
    PLAIN_GAUGE,
    PLAIN_POPULATION,
    PLAIN_SURVEY,
    POPULATIONS,
    SURVEYS,
    Archive,
    Fault,
    Gauge,
    Population,
    Survey,
)
from .solvers import by_hand
from .solvers.noise import after_flips, before_flips, sides, unavoidable
from .solvers.statistics import mean, residuals, sum_of_squares

CARD = Card(
    "Noise",
    formulas={
        "Noisy reading": r"$r^t = f(x^t) + \epsilon^t$",
        "Errors of a classifier": r"$E(h \mid \mathcal{X}) = \sum_{t=1}^{N} 1(h(x^t) \ne r^t)$",
        "Mean squared error": r"$\frac{1}{N} \sum_{t=1}^{N} (r^t - g(x^t))^2$",
    },
    traps=[
        "On noisy data, zero training error means that the noise has been learnt too.",
        "More data pins down the pattern, but leaves each new case as noisy as before.",
        "A flipped label hides a wrong answer as readily as it spoils a right one.",
        r"The noise $\epsilon$ of regression is unrelated to the $\epsilon$ of PAC learning.",
    ],
)

ZERO_IS_BEST = Mistake(
    "zero-training-error", "A close fit to noisy data copies the noise, which will not repeat."
)
MORE_DATA = Mistake(
    "more-data-removes-noise", "More examples of the same kind leave each case as noisy as before."
)
BLAMED_LABEL = Mistake("blamed-label", "Nothing suggests that the outputs on record are wrong.")
BLAMED_INPUT = Mistake("blamed-input", "Nothing suggests that the inputs were badly measured.")
FLIPPED_SIGN = Mistake("flipped-sign", "The noise is the reading minus the true value.")
NO_INTERCEPT = Mistake("no-intercept", "The true value includes the constant term.")
TRUTH_IS_PERFECT = Mistake("truth-is-perfect", "Even the true function misses noisy readings.")
SUM_FOR_MEAN = Mistake("sum-for-mean", "The total must be divided by the number of readings.")
NOT_SQUARED = Mistake("not-squared", "Each term is squared before the mean is taken.")
COUNTED_RIGHT = Mistake("counted-right", "This counts the points that are classified rightly.")
ADDED_FLIPS = Mistake(
    "added-wrong-labels", "Correcting a label removes an error where the hypothesis was right."
)
ONE_ANSWER = Mistake("one-answer", "The classifier may answer differently for each value of $x$.")
UNWEIGHTED = Mistake("unweighted-groups", "Larger groups count for more in the error rate.")
ALL_EXPLAINED = Mistake("all-explained", "Cases that agree in both variables can still differ.")
MOST_ERRORS = Mistake("most-errors", "What counts is how many of a group's errors $z$ removes.")
SUBTRACTED = Mistake(
    "subtracted-flip-rate", "Flips turn some right answers wrong, and some wrong ones right."
)
ADDED = Mistake("added-flip-rate", "This treats every flip as spoiling a right answer.")
NO_LUCKY_FLIPS = Mistake(
    "no-lucky-flips", "A wrong answer also agrees with its label if that was flipped."
)
FLIP_RATE_ITSELF = Mistake(
    "flip-rate-itself", "This is the share of all labels that are wrong, not of the disputed ones."
)
RATES_ADDED = Mistake("rates-added", "A label that is flipped twice is right again.")
ONE_ROUND = Mistake("one-round", "The copy carries the first round of flips as well as its own.")
TRUSTED_SCORES = Mistake("trusted-scores", "The two scores come from labels of unequal quality.")
STILL_INDEPENDENT = Mistake("still-independent", "This assumes that flips fall independently.")

WHY_SOURCE = {
    "input": "The input on record differs from the real one, so the example is in the wrong place.",
    "label": "The output on record is not the true one, so the example teaches a wrong answer.",
    "hidden": "The records are accurate, but the output also depends on something they leave out.",
}
REMEDIES = {
    "input": "Measure the present inputs more accurately",
    "label": "Check and correct the outputs on record",
    "hidden": "Record a further attribute of every case",
}
CLASS_MARKERS: list[tuple[int, Marker]] = [(1, "dot"), (0, "ring")]


def faulty_data(draw: Draw) -> Parameters:
    return {"fault": draw.choice(FAULTS)}


@problem(Tier.VERY_EASY, faulty_data, minutes=2)
def source(fault: Fault) -> Question:
    """Name the source of noise, and its remedy."""
    return Question(
        "A model <<fault.task>>. <<fault.finding>>",
        Choice(
            "source",
            "Which source of noise is this?",
            options={
                "input": "Imprecise input",
                "label": "Wrong label",
                "hidden": "Hidden variable",
            },
            answer=fault.source,
            mistakes={BLAMED_INPUT: "input", BLAMED_LABEL: "label"},
            solution=[WHY_SOURCE[fault.source]],
        ),
        Choice(
            "remedy",
            "Which step would reduce this noise in the data?",
            options={
                **REMEDIES,
                MORE_DATA: "Collect many more examples in the same way",
                ZERO_IS_BEST: "Fit a model that makes no training errors",
            },
            answer=fault.source,
            solution=[
                "Noise shrinks only when its cause is dealt with, and here the cause lies in "
                "<% if fault.source == 'input' %>how the inputs are measured"
                "<% elif fault.source == 'label' %>how the outputs are recorded"
                "<% else %>what is missing from the inputs<% endif %>."
            ],
        ),
        lesson="Ask what is at fault: the inputs on record, the outputs, or what was left out.",
    )


def noisy_readings(draw: Draw) -> Parameters:
    gauge = draw.choice(GAUGES)
    slope, intercept = draw.integer(*gauge.slopes), draw.integer(*gauge.intercepts)
    x = sorted(draw.sample(range(1, 9), 4))
    noise = draw.shuffled([draw.integer(1, 4), -draw.integer(1, 4), *draw.integers(2, -3, 3)])
    draw.require(max(map(abs, noise)) > 1)
    r = [slope * at + intercept + term for at, term in zip(x, noise, strict=True)]
    # Its name sets the length of an option, so that the right one is not always the longest.
    fit = draw.choice(["curve", "polynomial", "cubic spline"])
    return {"x": x, "r": r, "slope": slope, "intercept": intercept, "gauge": gauge, "fit": fit}


@problem(Tier.EASY, noisy_readings, minutes=4)
def terms(
    x: list[Rational],
    r: list[Rational],
    slope: Rational,
    intercept: Rational,
    gauge: Gauge = PLAIN_GAUGE,
    fit: str = "curve",
) -> Question:
    """Recover the noise terms from readings and the true function."""
    truth = [slope * at + intercept for at in x]
    errors = residuals(r, truth)
    require(len(set(x)) == len(x), "x must not repeat, so that a curve can fit every reading")
    require(any(errors), "at least one reading must differ from the true function")
    return Question(
        r"<<cap(gauge.setting)>>. Each reading is $r^t = f(x^t) + \epsilon^t$, where the true "
        r"function is $f(x) = <<linear([slope, intercept], 'x')>>$ and the noise terms "
        r"$\epsilon^t$ are independent, with mean 0.",
        Table.across(
            {"$t$": range(1, len(x) + 1), "<<gauge.x>>, $x^t$": x, "<<gauge.r>>, $r^t$": r}
        ),
        NumberTable(
            "noise",
            "Find the noise term of each reading.",
            answer=errors,
            columns=[f"$t = {t}$" for t in range(1, len(x) + 1)],
            labels=[r"$\epsilon^t$"],
            weight=2,
            mistakes={
                FLIPPED_SIGN: [-error for error in errors],
                NO_INTERCEPT: [error + intercept for error in errors] if intercept else None,
            },
            solution=[
                "Work out the true value at each input, and take it from the reading.",
                Table.across({"$r^t$": r, "$f(x^t)$": truth, r"$r^t - f(x^t)$": errors}),
            ],
        ),
        Number(
            "mse",
            "What is the mean squared error of $f$ itself on these <<n>> readings?",
            answer=lambda noise: sum_of_squares(noise) / len(x),
            decimals=2,
            within=(0, None),
            mistakes={
                TRUTH_IS_PERFECT: 0,
                SUM_FOR_MEAN: sum_of_squares(errors),
                NOT_SQUARED: mean([abs(error) for error in errors]),
            },
            solution=[
                "The errors of $f$ are the noise terms.",
                r"$$\frac{1}{<<n>>}\bigl(<<plus(noise, '#^2')>>\bigr) <<equals(mse)>>$$",
            ],
        ),
        Choice(
            "fresh",
            "A <<fit>> $g$ passes exactly through every reading. New readings are taken at the "
            "same inputs. Which of $f$ and $g$ has the smaller expected squared error on them?",
            options={
                "truth": "The function $f$",
                ZERO_IS_BEST: "The <<fit>> $g$",
                "same": "They tie",
            },
            answer="truth",
            fixed=True,
            solution=[
                "The new readings have new noise. The function $f$ misses them by that alone, "
                "while $g$ also carries the old noise that it copied."
            ],
        ),
        lesson="The true function does not fit noisy readings exactly, so a good model need not.",
        n=len(x),
    )


def two_boundaries(draw: Draw) -> Parameters:
    size, left = 10, draw.integer(6, 7)
    right = draw.integer(3, 4)
    # Usually the line's errors are mostly wrong labels; sometimes the true boundary does bend.
    flips, misses = draw.choice([(2, 0), (3, 0), (2, 1), (3, 1), (1, 2), (1, 3)])
    odd = draw.sample(range(size), flips + misses + 1)
    ignored = odd[:1] if flips == 3 and not misses and draw.chance() else []
    # One wrong label may fool both hypotheses, so the line's errors need not include them all.
    shared = odd[-1:] if draw.chance(0.3) else []
    points, labels, corners = [], [], []
    for index, above in enumerate(draw.shuffled([True, False] * (size // 2))):
        line = left + (right - left) * (index + 1) / (size + 1)
        side, is_odd = 1 if above else -1, index in odd[:-1]
        y = round(line + side * (3 if is_odd else draw.integer(4, 6)) / 2)
        points.append((index + 1, y))
        labels.append(int(above != is_odd))
        bends = is_odd and index not in ignored
        height = y + side * 2 if bends else y - side * draw.integer(2, 3)
        # A flat stretch keeps the steep pieces clear of each point, and of the number to its right.
        corners += [(Rational(100 * index + at, 100), height) for at in (72, 165)]
    draw.require(3 <= sum(labels) <= size - 3 and all(0 < y <= 10 for _, y in corners))
    return {
        "points": points,
        "labels": labels,
        "wrong": sorted(index + 1 for index in odd[:flips] + shared),
        "simple": [(0, left), (size + 1, right)],
        "flexible": [(0, left + 1), *corners, (size + 1, right - 1)],
        "survey": draw.choice(SURVEYS),
    }


@problem(Tier.MODERATE, two_boundaries, minutes=7)
def simple_or_complex(
    points: list[tuple[Rational, Rational]],
    labels: list[int],
    wrong: list[int],
    simple: list[tuple[Rational, Rational]],
    flexible: list[tuple[Rational, Rational]],
    survey: Survey = PLAIN_SURVEY,
) -> Question:
    """Count a simple and a complex hypothesis's errors on noisy and on clean labels."""
    numbers = range(1, len(points) + 1)
    require(
        len(labels) == len(points) and set(labels) <= {0, 1}, "each point needs a label, 0 or 1"
    )
    require(
        wrong and len(set(wrong) & set(numbers)) == len(wrong),
        "wrong must list one or more different points, numbered from 1",
    )
    require(len(simple) < len(flexible), "the simple boundary must have fewer corners")
    clean = [label ^ (t in wrong) for t, label in enumerate(labels, 1)]
    said = [sides(points, simple), sides(points, flexible)]
    noisy_misses, clean_misses = (
        [[t for t in numbers if h[t - 1] != key[t - 1]] for h in said] for key in (labels, clean)
    )
    on_record, in_truth = list(map(len, noisy_misses)), list(map(len, clean_misses))
    require(in_truth[0] != in_truth[1], "the hypotheses tie on the true labels")
    marks = [
        Points([points[t - 1] for t in ts], names=ts, marker=marker, label=f"Labelled {label}")
        for label, marker in CLASS_MARKERS
        if (ts := [t for t in numbers if labels[t - 1] == label])
    ]
    missed = "Points that $h_1$ gets wrong: <<{0}[0]>>. Points that $h_2$ gets wrong: <<{0}[1]>>."
    return Question(
        "The figure shows <<len(points)>> numbered <<survey.things>> with their recorded labels, "
        "where 1 means *<<survey.positive>>*. A simple hypothesis $h_1$ and a complex one $h_2$ "
        "answer 1 above their boundaries and 0 below. A later check finds that the recorded label "
        "is wrong for <<'point' if len(wrong) == 1 else 'points'>> <<wrong>>, and right elsewhere.",
        Plot(
            Line(simple, label="$h_1$"),
            Line(flexible, label="$h_2$", stroke="dashed"),
            *marks,
            x=Axis(
                survey.x, min(simple[0][0], flexible[0][0]), max(simple[-1][0], flexible[-1][0])
            ),
            y=survey.y,
            grid=False,
            description="Numbered points at <<points>>, labelled <<labels>>. The boundary of "
            "$h_1$ joins <<simple>>, and that of $h_2$ joins <<flexible>>.",
        ),
        NumberTable(
            "recorded",
            "How many errors does each hypothesis make on the recorded labels?",
            answer=on_record,
            within=(0, len(points)),
            columns=["$h_1$", "$h_2$"],
            weight=2,
            mistakes={COUNTED_RIGHT: [len(points) - errors for errors in on_record]},
            solution=[
                "An error is a point labelled 1 below the boundary, or labelled 0 above it.",
                Table.across(
                    {"Point": numbers, "Recorded": labels, "$h_1$": said[0], "$h_2$": said[1]}
                ),
                missed.format("noisy_misses"),
            ],
        ),
        NumberTable(
            "corrected",
            "How many errors does each make once every wrong label is corrected?",
            answer=in_truth,
            within=(0, len(points)),
            columns=["$h_1$", "$h_2$"],
            weight=2,
            mistakes={ADDED_FLIPS: [errors + len(wrong) for errors in on_record]},
            solution=[
                "The hypotheses answer as before, but each wrong label changes to the other class.",
                Table.across({"Point": numbers, "True": clean, "$h_1$": said[0], "$h_2$": said[1]}),
                missed.format("clean_misses"),
            ],
        ),
        Choice(
            "better",
            "On this evidence, which hypothesis describes the real classes better?",
            options={"simple": "$h_1$", "complex": "$h_2$"},
            shuffle=False,
            answer=lambda corrected: "complex" if corrected[1] < corrected[0] else "simple",
            mistakes={ZERO_IS_BEST: "complex" if on_record[1] < on_record[0] else None},
            solution=[
                "Judge by the true labels: $h_1$ makes <<count(corrected[0].exact, 'error')>> and "
                "$h_2$ makes <<corrected[1]>>."
            ],
        ),
        Written(
            "why",
            "Why can choosing the hypothesis with the fewest errors on recorded labels mislead?",
            answer="A flexible boundary can bend round wrongly labelled points. That lowers its "
            "count of errors, but it then misclassifies new cases that fall near those points.",
            rubric=["A flexible boundary can fit wrong labels", "Those bends harm new cases"],
            space=3,
        ),
        lesson="A bend in a boundary helps only if it follows the classes and not the noise.",
        for_key=locals(),
    )


def mixed_groups(draw: Draw) -> Parameters:
    total = draw.choice([200, 250, 400, 500])
    spare = total // 10 - 6
    cuts = [0, *sorted(draw.sample(range(1, spare), 5)), spare]
    sizes = [10 * (high - low + 1) for low, high in pairwise(cuts)]
    # The hidden variable reverses the majority in two groups, and leaves it alone in the third.
    high, low = [6, 7, 8, 9], [1, 2, 3, 4]
    same = draw.choice([([6], [7, 8]), ([4], [2, 3])])
    kinds = [draw.shuffled(pair) for pair in ((high, low), (high, low), same)]
    tenths = [draw.choice(shares) for kind in draw.shuffled(kinds) for shares in kind]
    yes = [size * share // 10 for size, share in zip(sizes, tenths, strict=True)]
    positives = [yes[at : at + 2] for at in (0, 2, 4)]
    negatives = [[sizes[t] - yes[t] for t in (at, at + 1)] for at in (0, 2, 4)]
    leads = [sum(a) - sum(b) for a, b in zip(positives, negatives, strict=True)]
    draw.require(all(leads) and min(leads) < 0 < max(leads))
    return {"positives": positives, "negatives": negatives, "story": draw.choice(POPULATIONS)}


@problem(Tier.HARD, mixed_groups, minutes=10)
def hidden_variable(
    positives: list[list[Count]], negatives: list[list[Count]], story: Population = PLAIN_POPULATION
) -> Question:
    """Find the least error possible with a variable hidden, then with it observed."""
    require(
        len(positives) == len(negatives) > 1
        and {len(row) for row in positives + negatives} == {len(positives[0])}
        and len(positives[0]) > 1,
        "both tables need a row for each of two or more values of x, and likewise columns for z",
    )
    yes, no = list(map(sum, positives)), list(map(sum, negatives))
    sizes = [a + b for a, b in zip(yes, no, strict=True)]
    require(all(sizes), "every value of x needs at least one case")
    shape = (len(positives), len(positives[0]))
    fits = shape == (len(story.x_values), len(story.z_values))
    xs = story.x_values if fits else [f"Group {i + 1}" for i in range(shape[0])]
    zs = story.z_values if fits else [f"Type {j + 1}" for j in range(shape[1])]
    total, blind = sum(sizes), unavoidable(yes, no)
    cells = list(map(unavoidable, positives, negatives))
    saved = [before - sum(after) for before, after in zip(blind, cells, strict=True)]
    require(saved.count(max(saved)) == 1, "two values of x gain equally from observing z")
    rows = [
        [xs[i], zs[j], positives[i][j], negatives[i][j]]
        for i in range(shape[0])
        for j in range(shape[1])
    ]
    heads = ["<<cap(story.x)>>, $x$", "<<cap(story.z)>>, $z$"]
    classes = ["<<cap(story.positive)>>", "Not <<story.positive>>"]
    least, even = Rational(sum(blind), total), mean(list(map(Rational, blind, sizes)))
    return Question(
        "A classifier is to predict whether <<story.things>> are <<story.positive>>. It is told "
        "the <<story.x>> $x$, but the <<story.z>> $z$ is hidden from it. The table counts "
        "<<total>> <<story.things>>, all recorded correctly; take new cases to arise in exactly "
        "these proportions. Give error rates as numbers from 0 to 1.",
        Table(rows, columns=heads + classes),
        Number(
            "hidden",
            "With unlimited training data and any model you like, what is the least error rate "
            "possible while $z$ is hidden?",
            answer=least,
            decimals=3,
            by_hand=lambda share, rate, term: sum(
                term(share(size / total) * rate(errors / size))
                for errors, size in zip(blind, sizes, strict=True)
            ),
            within=(0, 1),
            weight=3,
            mistakes={
                MORE_DATA: 0,
                ONE_ANSWER: Rational(min(sum(yes), sum(no)), total),
                UNWEIGHTED: even if abs(even - least) > Rational(1, 500) else None,
            },
            solution=[
                "Cases with the same $x$ look alike, so they get the same answer. The best answer "
                "is their commoner class, and the rest are errors. Add the counts over $z$.",
                Table.down({heads[0]: xs, classes[0]: yes, classes[1]: no, "Errors": blind}),
                r"$$\frac{<<plus(blind)>>}{<<total>>} <<equals(hidden)>>$$",
            ],
        ),
        Number(
            "observed",
            "What is the least error rate possible if the classifier is told both $x$ and $z$?",
            answer=Rational(sum(map(sum, cells)), total),
            decimals=3,
            within=(0, 1),
            weight=2,
            mistakes={ALL_EXPLAINED: 0},
            solution=[
                "Each row of the table can now have its own answer, and loses its smaller count.",
                r"$$\frac{1}{<<total>>}\bigl(<<plus(losses)>>\bigr) <<equals(observed)>>$$",
            ],
        ),
        Choice(
            "where",
            "Suppose that $z$ can be recorded only for the <<story.things>> with one chosen value "
            "of $x$. Which choice allows the lowest error rate overall?",
            options={f"x{i + 1}": value for i, value in enumerate(xs)},
            shuffle=False,
            answer=f"x{saved.index(max(saved)) + 1}",
            weight=2,
            mistakes={MOST_ERRORS: f"x{blind.index(max(blind)) + 1}"},
            solution=[
                "Choose the value at which knowing $z$ saves the most errors.",
                Table.down(
                    {
                        heads[0]: xs,
                        "Without $z$": blind,
                        "With $z$": map(sum, cells),
                        "Saved": saved,
                    }
                ),
            ],
        ),
        Written(
            "when",
            "Consider the cases that share one value of $x$. Exactly when does knowing $z$ lower "
            "their least error rate? Is it enough that the classes' proportions vary with $z$?",
            answer="It is not enough. The error falls only if one class is the commoner at some "
            "value of $z$ and the other class at another. Otherwise the best answer is the same "
            "for every $z$, and so are the errors.",
            rubric=["The commoner class must change with $z$", "Otherwise no answer changes"],
            weight=2,
            space=3,
        ),
        lesson="What the inputs leave out acts as noise. Better inputs lower that floor; more "
        "rows and bigger models do not.",
        total=total,
        blind=blind,
        losses=[loss for row in cells for loss in row],
    )


def flipped_test_set(draw: Draw) -> Parameters:
    first, second = draw.choice([5, 8, 10, 12, 15, 20]), draw.choice([5, 10, 15, 20])
    own = draw.integer(76, 92)
    other = own + draw.choice([-1, 1]) * draw.integer(3, 5)
    flip, reflip = Fraction(first, 100), Fraction(second, 100)
    measured = round(100 * after_flips(Fraction(own, 100), flip))
    rival = round(100 * after_flips(Fraction(other, 100), after_flips(flip, reflip)))
    draw.require(rival < measured)
    shares = {"measured": measured, "flip": first, "rival": rival, "reflip": second}
    story = draw.choice(ARCHIVES)
    return {name: Rational(share, 100) for name, share in shares.items()} | {"story": story}


@problem(Tier.VERY_HARD, flipped_test_set, minutes=16)
def flipped_labels(
    measured: Rational,
    flip: Annotated[Rational, Range(above=0, below=0.5)],
    rival: Rational,
    reflip: Annotated[Rational, Range(above=0, below=0.5)],
    story: Archive = PLAIN_ARCHIVE,
) -> Question:
    """Recover true accuracy from accuracy measured against flipped labels."""
    twice, summed = after_flips(flip, reflip), flip + reflip
    for name, score, rate in (("measured", measured, flip), ("rival", rival, twice)):
        require(
            rate <= score <= 1 - rate,
            f"with these flips, {name} must lie between {float(rate):g} and {float(1 - rate):g}",
        )
    true_p, true_q = before_flips(measured, flip), before_flips(rival, twice)
    require(true_p != true_q, "the two classifiers are equally accurate")
    right, rate, agreed = by_hand.floats([true_p, flip, measured])
    return Question(
        "A very large test set of <<story.things>> has two classes: <<story.classes>>. "
        "<<story.cause>> has flipped <<percent(flip)>> of its labels to the other class. "
        "Classifier P agrees with <<percent(measured)>> of the labels as they now stand.",
        "All of these labels, right and wrong alike, were later copied. The copying flipped each "
        "with probability <<reflip>>. Classifier Q agrees with <<percent(rival)>> of the labels in "
        "the copy.",
        "Unless told otherwise, take all flips to be independent of each other and of the "
        "classifiers' errors. Ignore sampling error, and answer with numbers from 0 to 1.",
        Number(
            "accuracy",
            "What is P's accuracy on the true labels?",
            answer=true_p,
            decimals=3,
            within=(0, 1),
            weight=3,
            mistakes={
                SUBTRACTED: measured - flip,
                ADDED: measured + flip,
                NO_LUCKY_FLIPS: measured / (1 - flip),
            },
            solution=[
                r"Let the true accuracy be $a$ and the flip rate $\rho$. P agrees with a label if "
                "P is right and the label is intact, or if P is wrong and the label is flipped.",
                r"$$\text{agreement} = a(1 - \rho) + (1 - a)\rho = \rho + (1 - 2\rho)a$$",
                r"$$a = \frac{<<measured>> - <<flip>>}{1 - 2 \times <<flip>>} "
                "<<equals(accuracy)>>$$",
            ],
        ),
        Number(
            "blameless",
            "Among the cases where P disagrees with its test label, in what share is P right?",
            answer=lambda accuracy: accuracy * flip / (1 - measured),
            decimals=2,
            keep=4,
            by_hand=lambda share, product: product(share(right) * rate) / (1 - agreed),
            within=(0, 1),
            weight=2,
            mistakes={FLIP_RATE_ITSELF: flip},
            solution=[
                "P is right and yet disagrees only where the label is flipped. The chance of both "
                "is its true accuracy times the flip rate. Divide by the chance of disagreeing.",
                r"$$\frac{<<accuracy>> \times <<flip>>}{1 - <<measured>>} = <<blameless>>$$",
            ],
        ),
        Step("net", twice, decimals=4),
        Number(
            "second",
            "What is Q's accuracy on the true labels?",
            answer=lambda net: before_flips(rival, net),
            decimals=3,
            within=(0, 1),
            weight=3,
            mistakes={
                RATES_ADDED: before_flips(rival, summed) if 2 * summed < 1 else None,
                ONE_ROUND: before_flips(rival, reflip),
            },
            solution=[
                "A label in the copy is wrong if it was flipped exactly once. That gives the net "
                r"flip rate $\rho$, and Q's agreement is $\rho + (1 - 2\rho)a$.",
                r"$$\rho = <<flip>> \times <<1 - reflip>> + <<1 - flip>> \times <<reflip>> "
                "= <<net>>$$",
                r"$$a = \frac{<<rival>> - <<net>>}{1 - 2 \times <<net>>} <<equals(second)>>$$",
            ],
        ),
        Choice(
            "better",
            "Which classifier is truly the more accurate?",
            options={"p": "P", "q": "Q"},
            shuffle=False,
            answer=lambda accuracy, second: "p" if accuracy > second else "q",
            mistakes={TRUSTED_SCORES: "p" if measured > rival else "q"},
            solution=["Compare the true accuracies: <<accuracy>> for P and <<second>> for Q."],
        ),
        Number(
            "worst",
            "For this part, drop independence. P still agrees with <<percent(measured)>> of its "
            "test labels, but the flipped <<percent(flip)>> could be any of them. What is the "
            "lowest that P's true accuracy could be?",
            answer=measured - flip,
            decimals=3,
            within=(0, 1),
            weight=2,
            mistakes={STILL_INDEPENDENT: true_p},
            solution=[
                "P is flattered most if every flip falls on a case that it gets wrong, since each "
                "such flip turns an error into an agreement. Take all of those away.",
                "$$<<measured>> - <<flip>> = <<worst>>$$",
            ],
        ),
        lesson="Independent flips pull every score towards one half, so scores measured on "
        "labels of different quality cannot be compared as they stand.",
    )


@problem(Tier.EASY, minutes=7, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """Give the sources of noise, and say why a simpler model copes better."""
    return Question(
        "Real data is noisy, and a simple hypothesis may be unable to fit it without error.",
        Written(
            "sources",
            "Name three sources of noise in labelled data, with an example of each.",
            answer="*Imprecise inputs*: a shaky scale records the wrong weight, which moves the "
            "example in the input space. *Wrong labels*: a clerk files a positive case as "
            "negative. *Hidden variables*: rent depends on the view, which is not recorded, so "
            "flats with equal inputs have different outputs.",
            rubric=[
                "Imprecise inputs, with an example",
                "Wrong labels, with an example",
                "Hidden variables, with an example",
            ],
            weight=3,
            space=6,
        ),
        Written(
            "simpler",
            "Why may a simple model with a few training errors predict better than a complex "
            "model with none?",
            answer="To make no errors on noisy data, the complex model must fit the noise, which "
            "will be different in new cases. The simple model has too few parameters to follow "
            "single examples, so it changes less from one sample to the next and keeps to the "
            "pattern that they share. It predicts better provided that it is still flexible "
            "enough to express that pattern.",
            rubric=[
                "Zero error on noisy data means fitting the noise",
                "The noise does not repeat in new cases",
                "A simple model is less swayed by single examples",
            ],
            mistakes={ZERO_IS_BEST: "The model with no errors must be better"},
            weight=3,
            space=6,
        ),
        lesson="Of two models that explain the data about equally well, prefer the simpler.",
    )
