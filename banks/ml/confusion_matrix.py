"""Two-class confusion matrices: accuracy, precision, recall and F1."""

from math import lcm
from typing import Literal

from quizgen import (
    Card,
    Choice,
    Draw,
    Matching,
    Mistake,
    Number,
    NumberTable,
    Parameters,
    Question,
    Rational,
    Step,
    Table,
    Tier,
    Written,
    problem,
    require,
)

from .scenarios.confusion_matrix import DETECTORS, PLAIN, SETTING, Detector
from .solvers import by_hand
from .solvers.confusion import Cells, harmonic_mean, share
from .solvers.ranges import OpenProportion

CARD = Card(
    "Confusion matrices",
    formulas={
        "Accuracy": r"$(\mathrm{TP} + \mathrm{TN}) / N$",
        "Precision": r"$\mathrm{TP} / (\mathrm{TP} + \mathrm{FP})$",
        "Recall, or true positive rate": r"$\mathrm{TP} / (\mathrm{TP} + \mathrm{FN})$",
        "False positive rate": r"$\mathrm{FP} / (\mathrm{FP} + \mathrm{TN})$",
        "F1": r"$2\,\mathrm{TP} / (2\,\mathrm{TP} + \mathrm{FP} + \mathrm{FN})$",
    },
    traps=[
        "Check which axis holds the true class: transposing swaps precision and recall.",
        "F1 is the harmonic mean of precision and recall, not their arithmetic mean.",
        "When one class is rare, a model that never predicts it has high accuracy.",
        "Precision depends on how common positives are. Recall does not.",
    ],
)

TRANSPOSED = Mistake(
    "transposed",
    "True and predicted classes are exchanged. A false positive is predicted positive but is "
    "truly negative, and a false negative is the reverse.",
)
WRONG_POSITIVE = Mistake("wrong-positive-class", "This treats the other class as positive.")
ERROR_RATE = Mistake("error-rate", "This is the share that is wrong; accuracy is the share right.")
ONLY_POSITIVES = Mistake("only-true-positives", "True negatives are right answers too.")
ACCURACY_INSTEAD = Mistake(
    "accuracy-instead", "This is the accuracy. The measure asked for ignores true negatives."
)
ARITHMETIC_MEAN = Mistake(
    "arithmetic-mean", "F1 is the harmonic mean of precision and recall, not their plain average."
)
NO_DOUBLING = Mistake("no-doubling", "True positives count twice in F1, above and below the line.")
COIN_TOSS = Mistake(
    "coin-toss", "The baseline does not guess at random: it is right on all of the larger class."
)
TRUSTS_ACCURACY = Mistake(
    "trusts-accuracy", "When the classes are unequal, accuracy does not settle how F1 compares."
)
OVER_FLAGGED = Mistake(
    "over-predicted-positives",
    "The false positive rate divides by the truly negative examples, not by those predicted "
    "positive.",
)
OVER_ALL = Mistake("over-all", "The false positive rate divides by the negative examples alone.")
PRECISION_KEPT = Mistake(
    "precision-kept", "Precision mixes the two classes, so it changes when their shares do."
)
IN_PROPORTION = Mistake(
    "in-proportion",
    "Precision is not proportional to prevalence: both terms of its denominator change.",
)
RATES_MOVE = Mistake(
    "recall-moves", "Recall is a share of the positives alone, however many of them there are."
)
ODDS_AS_SHARE = Mistake(
    "odds-as-share", "This is the ratio of positives to negatives, not the positives' share of all."
)
BALANCED = Mistake(
    "balanced-classes", "Each rate must be weighted by the share of its class in service."
)

Rows = Literal["true", "predicted"]
CELL_NAMES = ["TP", "FP", "FN", "TN"]
AXES = (
    "<% if rows == 'true' %>Rows are true classes and columns are predictions."
    "<% else %>Rows are predictions and columns are true classes.<% endif %>"
)
READING = (
    r"Read the cells with *<<story.positive>>* as the class to be found: $\mathrm{TP} = <<tp>>$, "
    r"$\mathrm{FP} = <<fp>>$, $\mathrm{FN} = <<fn>>$ and $\mathrm{TN} = <<tn>>$."
)
ACCURACY = (
    r"$$\text{accuracy} = \frac{\mathrm{TP} + \mathrm{TN}}{N}"
    r" = \frac{<<m.tp>> + <<m.tn>>}{<<m.total>>} <<equals(accuracy)>>$$"
)
F1 = (
    r"$$F_1 = \frac{2\,\mathrm{TP}}{2\,\mathrm{TP} + \mathrm{FP} + \mathrm{FN}}"
    r" = \frac{2 \times <<m.tp>>}{2 \times <<m.tp>> + <<m.fp>> + <<m.fn>>} <<equals(f1)>>$$"
)


def matrix(m: Cells, story: Detector, rows: Rows, positive_first: bool = True) -> Table:
    step = 1 if positive_first else -1
    classes = [story.positive, story.negative][::step]
    truth = [f"Truly {name}" for name in classes]
    predicted = [f"Predicted {name}" for name in classes]
    grid = [row[::step] for row in ([m.tp, m.fn], [m.fp, m.tn])][::step]
    if rows == "true":
        return Table(grid, columns=predicted, labels=truth)
    return Table(list(zip(*grid, strict=True)), columns=truth, labels=predicted)


def mean_of_precision_and_recall(m: Cells) -> Rational | None:
    return (m.precision + m.recall) / 2 if m.tp else None


def told(draw: Draw, tp: int, fp: int, fn: int, tn: int) -> Parameters:
    """The counts, with a story and either layout."""
    draw.require(fp != fn, "transposing would change nothing")
    layout = {"story": draw.choice(DETECTORS), "rows": draw.choice(["true", "predicted"])}
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn, **layout}


def small_matrix(draw: Draw) -> Parameters:
    total = draw.choice([50, 80, 100, 120, 200])
    tp = draw.integer(total // 6, total // 3)
    fp, fn = draw.sample(range(2, total // 7 + 1), 2)
    return told(draw, tp, fp, fn, total - tp - fp - fn) | {"positive_first": draw.chance()}


@problem(Tier.VERY_EASY, small_matrix, minutes=2)
def read_cells(
    tp: int,
    fp: int,
    fn: int,
    tn: int,
    story: Detector = PLAIN,
    rows: Rows = "true",
    positive_first: bool = True,
) -> Question:
    """Read the four cells of a confusion matrix, and its accuracy."""
    m = Cells(tp, fp, fn, tn)
    return Question(
        SETTING + " The table counts its results on a test set. " + AXES,
        matrix(m, story, rows, positive_first),
        NumberTable(
            "cells",
            "Give the numbers of true positives (TP), false positives (FP), false negatives (FN) "
            "and true negatives (TN).",
            answer=m.listed,
            within=(0, m.total),
            columns=CELL_NAMES,
            space=0,
            mistakes={TRANSPOSED: [tp, fn, fp, tn], WRONG_POSITIVE: [tn, fn, fp, tp]},
            solution=[
                "The second word of each name is the prediction, and the first says whether it "
                "was right.",
                r"Predicted <<story.positive>>: $\mathrm{TP} = <<tp>>$ rightly and "
                r"$\mathrm{FP} = <<fp>>$ wrongly.",
                r"Predicted <<story.negative>>: $\mathrm{TN} = <<tn>>$ rightly and "
                r"$\mathrm{FN} = <<fn>>$ wrongly.",
            ],
        ),
        Number(
            "accuracy",
            "What is the accuracy, as a number from 0 to 1?",
            answer=m.accuracy,
            decimals=3,
            within=(0, 1),
            mistakes={ERROR_RATE: 1 - m.accuracy, ONLY_POSITIVES: share(tp, m.total)},
            solution=["Divide the right answers by the sum of all four cells.", ACCURACY],
        ),
        lesson="Read the headings before the numbers: books and libraries lay the matrix out in "
        "different ways.",
        m=m,
    )


def short_list(draw: Draw) -> Parameters:
    tp, (fp, fn) = draw.integer(2, 5), draw.sample([1, 2, 3, 4], 2)
    tn = 14 - tp - fp - fn
    pairs = draw.shuffled([(1, 1)] * tp + [(0, 1)] * fp + [(1, 0)] * fn + [(0, 0)] * tn)
    labels, predicted = map(list, zip(*pairs, strict=True))
    return {"labels": labels, "predicted": predicted, "story": draw.choice(DETECTORS)}


@problem(Tier.EASY, short_list, minutes=4)
def precision_recall(labels: list[int], predicted: list[int], story: Detector = PLAIN) -> Question:
    """Find precision and recall from a list of predictions."""
    m = Cells.counted(labels, predicted)
    outcomes = [CELL_NAMES[3 - r - 2 * h] for r, h in zip(labels, predicted, strict=True)]
    numbers = range(1, len(labels) + 1)
    return Question(
        SETTING + " The table gives the true label $r^t$ and the prediction $h(x^t)$ for "
        "<<count(m.total, story.thing, story.things)>>, with 1 for <<story.positive>> and 0 for "
        "<<story.negative>>.",
        Table.across({"$t$": numbers, "$r^t$": labels, "$h(x^t)$": predicted}),
        NumberTable(
            "cells",
            "Count the true positives (TP), false positives (FP), false negatives (FN) and true "
            "negatives (TN).",
            answer=m.listed,
            within=(0, m.total),
            columns=CELL_NAMES,
            weight=2,
            mistakes={TRANSPOSED: [m.tp, m.fn, m.fp, m.tn]},
            solution=[
                "Name the outcome of each prediction, then count each kind.",
                Table.across({"$t$": numbers, "Outcome": outcomes}),
            ],
        ),
        Number(
            "precision",
            "What is the precision, as a number from 0 to 1?",
            answer=lambda cells: Cells(*cells).precision,
            decimals=3,
            within=(0, 1),
            mistakes={TRANSPOSED: m.recall, ACCURACY_INSTEAD: m.accuracy},
            solution=[
                "Precision looks at the <<story.things>> that are *predicted* <<story.positive>>.",
                r"$$\frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FP}}"
                r" = \frac{<<m.tp>>}{<<m.tp>> + <<m.fp>>} <<equals(precision)>>$$",
            ],
        ),
        Number(
            "recall",
            "What is the recall, as a number from 0 to 1?",
            answer=lambda cells: Cells(*cells).recall,
            decimals=3,
            within=(0, 1),
            mistakes={TRANSPOSED: m.precision, ACCURACY_INSTEAD: m.accuracy},
            solution=[
                "Recall looks at the <<story.things>> that are *truly* <<story.positive>>.",
                r"$$\frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FN}}"
                r" = \frac{<<m.tp>>}{<<m.tp>> + <<m.fn>>} <<equals(recall)>>$$",
            ],
        ),
        lesson="Precision asks how many of the alarms are real. Recall asks how many of the real "
        "cases raise an alarm.",
        m=m,
    )


def rare_positives(draw: Draw) -> Parameters:
    total = draw.choice([200, 250, 400, 500, 1000])
    positives = draw.integer(total // 20, total // 8)
    tp = draw.integer(positives * 2 // 5, positives * 9 // 10)
    # The model is more accurate than the baseline exactly when FP < TP.
    choices = range(1, tp) if draw.chance() else range(tp + 2, 4 * tp)
    # Precision must be far enough from recall for their two means to differ.
    fp = draw.choice(fp for fp in choices if 5 * abs(tp + fp - positives) >= positives)
    return told(draw, tp, fp, positives - tp, total - positives - fp)


def common_positives(draw: Draw) -> Parameters:
    """A cautious model, on a test set where the baseline flags everything and so has a high F1."""
    total = draw.choice([200, 250, 400, 500, 1000])
    negatives = draw.integer(total // 4, total * 7 // 20)
    # The baseline's errors are the negatives, and the model makes slightly fewer or slightly more.
    errors = negatives * draw.integer(*draw.choice([(85, 95), (105, 130)])) // 100
    fp = draw.integer(2, errors // 8)
    return told(draw, total - negatives - errors + fp, fp, errors - fp, negatives - fp)


def unequal_classes(draw: Draw) -> Parameters:
    # With rare positives the baseline's F1 is 0, so only common ones let it win on F1.
    return common_positives(draw) if draw.chance(0.4) else rare_positives(draw)


def verdict(accuracy: Rational, f1: Rational, baseline: list[Rational]) -> str:
    if accuracy > baseline[0]:
        return "both" if f1 > baseline[1] else "accuracy"
    return "f1" if f1 > baseline[1] else "neither"


@problem(Tier.MODERATE, unequal_classes, minutes=6)
def f1(
    tp: int, fp: int, fn: int, tn: int, story: Detector = PLAIN, rows: Rows = "true"
) -> Question:
    """Compare a model with the majority baseline, on F1 and on accuracy."""
    m = Cells(tp, fp, fn, tn)
    require(tp or fp or fn, "F1 is undefined when TP, FP and FN are all zero")
    base = m.majority_baseline()
    base_f1 = base.f1 if m.positives else 0
    return Question(
        SETTING + " The table counts its results on a test set. " + AXES,
        matrix(m, story, rows),
        "The *majority baseline* gives every <<story.thing>> the label of the larger true class"
        "<% if m.positives == m.negatives %>, or *<<story.negative>>* if the classes are equal"
        "<% endif %>. Give every measure as a number from 0 to 1, and treat any ratio 0/0 as 0.",
        # Many students reach F1 through these two, so their rounding must be accepted.
        Step("shares", [m.precision, m.recall] if tp else [0, 0], decimals=3),
        Number(
            "f1",
            "What is the model's F1 score?",
            answer=lambda shares: harmonic_mean(*shares),
            decimals=3,
            by_hand=lambda rate, product: by_hand.f1(m, rate, product),
            within=(0, 1),
            weight=2,
            mistakes={
                ARITHMETIC_MEAN: mean_of_precision_and_recall(m),
                NO_DOUBLING: share(tp, tp + fp + fn),
                WRONG_POSITIVE: share(2 * tn, 2 * tn + fp + fn),
            },
            solution=[
                READING,
                F1,
                "This is also $2PR / (P + R)$, the harmonic mean of the precision "
                "$P = <<tp>>/<<m.flagged>> = <<shares[0]>>$ and the recall "
                "$R = <<tp>>/<<m.positives>> = <<shares[1]>>$."
                if tp
                else "With no true positives, F1 is 0 however few the errors are.",
            ],
        ),
        Number(
            "accuracy",
            "What is the model's accuracy?",
            answer=m.accuracy,
            decimals=3,
            within=(0, 1),
            mistakes={ERROR_RATE: 1 - m.accuracy, ONLY_POSITIVES: share(tp, m.total)},
            solution=[ACCURACY],
        ),
        NumberTable(
            "baseline",
            "Find the accuracy and the F1 score of the majority baseline on this test set.",
            answer=[base.accuracy, base_f1],
            decimals=3,
            within=(0, 1),
            columns=["Accuracy", "F1"],
            weight=2,
            mistakes={
                COIN_TOSS: [Rational(1, 2), share(2 * m.positives, 2 * m.positives + m.total)],
                WRONG_POSITIVE: None
                if base.tp
                else [base.accuracy, share(2 * base.tn, 2 * base.tn + base.fn)],
            },
            solution=[
                "The true classes have sizes <<m.positives>> (<<story.positive>>) and "
                "<<m.negatives>> (<<story.negative>>), so the baseline always says "
                "*<<story.positive if base.tp else story.negative>>*.",
                r"$$\text{accuracy} = \frac{<<base.tp + base.tn>>}{<<m.total>>}"
                r" <<equals(baseline[0])>>$$",
                r"$$F_1 = \frac{2 \times <<base.tp>>}{2 \times <<base.tp>> + <<base.fp>> + 0}"
                r" <<equals(baseline[1])>>$$"
                if base.tp
                else "It has no true positives, so its F1 score is 0.",
            ],
        ),
        Choice(
            "verdict",
            "On which measures does the model score higher than the majority baseline?",
            options={
                "both": "On both accuracy and F1",
                "accuracy": "On accuracy but not on F1",
                "f1": "On F1 but not on accuracy",
                "neither": "On neither accuracy nor F1",
            },
            answer=verdict,
            mistakes={TRUSTS_ACCURACY: "both" if m.accuracy > base.accuracy else "neither"},
            solution=[
                "The model's accuracy is <<accuracy>> against the baseline's <<baseline[0]>>, and "
                "its F1 score is <<f1>> against <<baseline[1]>>."
            ],
        ),
        lesson="Judge a score against a baseline. When positives are rare, finding none of them "
        "earns a high accuracy, but F1 gives no credit for true negatives. When they are common, "
        "flagging everything earns a high F1.",
        m=m,
        base=base,
    )


def reported_measures(draw: Draw) -> Parameters:
    shares = [Rational(n, 100) for n in (40, 48, 50, 60, 64, 72, 75, 80, 90, 96)]
    precision, recall = draw.sample(shares, 2)
    total = draw.choice([200, 250, 400, 500, 1000])
    unit = lcm(precision.p, recall.p)  # the least TP that makes FP and FN whole
    tp = unit * draw.integer(-(-12 // unit), total // 5 // unit)
    errors = tp / precision + tp / recall - 2 * tp
    draw.require(4 * errors <= total, "the model is too poor to be reported")
    measures = {"accuracy": 1 - errors / total, "precision": precision, "recall": recall}
    return {"total": total, **measures, "story": draw.choice(DETECTORS)}


@problem(Tier.HARD, reported_measures, minutes=10)
def rebuild(
    total: int, accuracy: Rational, precision: Rational, recall: Rational, story: Detector = PLAIN
) -> Question:
    """Rebuild a confusion matrix from its accuracy, precision and recall."""
    m = Cells.rebuilt(total, accuracy, precision, recall)
    return Question(
        SETTING + " A report on a test of <<total>> <<story.things>> leaves out the confusion "
        "matrix, and does not say how many were truly <<story.positive>>. It gives only these "
        "figures, none of which has been rounded.",
        Table([[accuracy, precision, recall]], columns=["Accuracy", "Precision", "Recall"]),
        NumberTable(
            "cells",
            "Find the numbers of true positives (TP), false positives (FP), false negatives (FN) "
            "and true negatives (TN).",
            answer=m.listed,
            within=(0, total),
            columns=CELL_NAMES,
            weight=4,
            mistakes={TRANSPOSED: [m.tp, m.fn, m.fp, m.tn]},
            solution=[
                "Precision and recall tie each kind of error to the true positives.",
                r"$$\frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FP}} = <<precision>> \quad\Rightarrow"
                r"\quad \mathrm{FP} = <<fraction(fp_each)>> \times \mathrm{TP}$$",
                r"$$\frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FN}} = <<recall>> \quad\Rightarrow"
                r"\quad \mathrm{FN} = <<fraction(fn_each)>> \times \mathrm{TP}$$",
                r"Accuracy fixes the number of errors: $\mathrm{FP} + \mathrm{FN} = <<total>> "
                r"\times (1 - <<accuracy>>) = <<errors>>$.",
                r"$$\left(<<fraction(fp_each)>> + <<fraction(fn_each)>>\right) \times \mathrm{TP}"
                r" = <<errors>> \quad\Rightarrow\quad \mathrm{TP}"
                r" = <<errors>> \div <<fraction(fp_each + fn_each)>> = <<m.tp>>$$",
                r"So $\mathrm{FP} = <<m.fp>>$, $\mathrm{FN} = <<m.fn>>$ and "
                r"$\mathrm{TN} = <<total>> - <<m.tp>> - <<errors>> = <<m.tn>>$.",
            ],
        ),
        Number(
            "fpr",
            "What is the false positive rate, as a number from 0 to 1?",
            answer=lambda cells: Cells(*cells).fpr,
            decimals=3,
            within=(0, 1),
            mistakes={
                OVER_FLAGGED: 1 - precision,
                # With few positives this lies too near the answer to tell apart.
                OVER_ALL: share(m.fp, total) if 500 * (m.fpr - share(m.fp, total)) > 1 else None,
                TRANSPOSED: share(m.fn, m.fn + m.tn),
            },
            solution=[
                r"$$\frac{\mathrm{FP}}{\mathrm{FP} + \mathrm{TN}}"
                r" = \frac{<<m.fp>>}{<<m.fp>> + <<m.tn>>} <<equals(fpr)>>$$"
            ],
        ),
        Number(
            "f1",
            "What is the F1 score, as a number from 0 to 1?",
            answer=lambda cells: Cells(*cells).f1,
            decimals=3,
            by_hand=lambda rate, product: by_hand.f1(m, rate, product),
            within=(0, 1),
            mistakes={
                ARITHMETIC_MEAN: mean_of_precision_and_recall(m),
                NO_DOUBLING: share(m.tp, total - m.tn),
            },
            solution=[F1],
        ),
        lesson="The matrix has four unknowns, so it takes four independent facts to fix it. F1 "
        "could not have been one of them here, since precision and recall already determine it.",
        m=m,
        errors=m.fp + m.fn,
        fp_each=1 / precision - 1,
        fn_each=1 / recall - 1,
    )


def enriched_test_set(draw: Draw) -> Parameters:
    positives, negatives = draw.choice([(100, 100), (200, 200), (100, 200), (200, 300), (100, 400)])
    recall, fpr = draw.choice([70, 75, 80, 85, 90, 95, 96, 98]), draw.integer(3, 16)
    draw.require(abs(recall + fpr - 100) >= 2, "accuracy would hardly change")
    tp, fp = positives * recall // 100, negatives * fpr // 100
    return told(draw, tp, fp, positives - tp, negatives - fp) | {
        "prevalence": Rational(draw.choice([5, 10, 20, 25, 40]), 1000),
        "target": Rational(draw.choice([60, 70, 75, 80, 90]), 100),
    }


TARGET = Rational(3, 4)


def direction(before: Rational, after: Rational) -> str:
    return "higher" if after > before else "lower" if after < before else "same"


@problem(Tier.VERY_HARD, enriched_test_set, minutes=15)
def prevalence(
    tp: int,
    fp: int,
    fn: int,
    tn: int,
    prevalence: Rational,
    target: OpenProportion = TARGET,
    story: Detector = PLAIN,
    rows: Rows = "true",
) -> Question:
    """Predict precision when the share of positives changes, and find what would restore it."""
    m = Cells(tp, fp, fn, tn)
    require(tp and fp, "precision does not depend on prevalence unless tp and fp are above zero")
    live = m.at_prevalence(prevalence, 10_000)
    tested = Rational(m.positives, m.total)
    odds = target / (1 - target)
    allowed = live.tp / odds
    require(allowed <= live.negatives, "precision is above target at every false positive rate")
    measures = {
        "accuracy": ("Accuracy", m.accuracy, live.accuracy),
        "precision": ("Precision", m.precision, live.precision),
        "recall": ("Recall", m.recall, live.recall),
        "fpr": ("False positive rate", m.fpr, live.fpr),
    }
    changes = {name: direction(*values) for name, (_, *values) in measures.items()}
    tpr, fpr, share, wanted = by_hand.floats([m.recall, m.fpr, prevalence, odds])
    hits, alarms = tpr * share, fpr * (1 - share)
    return Question(
        SETTING + " The table counts its results on a specially collected test set. " + AXES,
        matrix(m, story, rows),
        "In service, <<percent(prevalence)>> of <<story.things>> are <<story.positive>>. The test "
        "set's <<story.positive>> <<story.things>> are typical of those met in service, and so are "
        "its <<story.negative>> ones. The owners want a precision of <<target>>.",
        Number(
            "precision",
            "What precision should they expect in service, as a number from 0 to 1?",
            answer=live.precision,
            decimals=3,
            keep=5,
            by_hand=lambda term: term(hits) / (term(hits) + term(alarms)),
            within=(0, 1),
            weight=3,
            mistakes={
                PRECISION_KEPT: m.precision,
                IN_PROPORTION: m.precision * prevalence / tested,
            },
            solution=[
                "A rate within one true class carries over from the test set.",
                r"$$\mathrm{TPR} = \frac{<<tp>>}{<<m.positives>>} = <<m.recall>>, \qquad "
                r"\mathrm{FPR} = \frac{<<fp>>}{<<m.negatives>>} = <<m.fpr>>$$",
                "Apply both rates to <<live.total>> <<story.things>> met in service.",
                r"$$\mathrm{TP} = <<live.positives>> \times <<m.recall>> = <<live.tp>>, \qquad "
                r"\mathrm{FP} = <<live.negatives>> \times <<m.fpr>> = <<live.fp>>$$",
                r"$$\text{precision} = \frac{<<live.tp>>}{<<live.tp>> + <<live.fp>>}"
                r" <<equals(precision)>>$$",
            ],
        ),
        Matching(
            "changes",
            "How does each measure's expected value in service compare with its value on the test "
            "set?",
            items={name: title for name, (title, *_) in measures.items()},
            options={
                "higher": "Higher in service",
                "lower": "Lower in service",
                "same": "The same",
            },
            reuse=True,
            answer=changes,
            weight=2,
            mistakes={
                PRECISION_KEPT: changes | {"precision": "same"},
                RATES_MOVE: changes | {"recall": changes["precision"]},
            },
            solution=[
                "Recall and the false positive rate each look at one true class, so they stay put. "
                "Accuracy averages the two classes' success rates, weighted by their shares:",
                r"$$<<prevalence>> \times <<m.recall>> + <<1 - prevalence>> \times <<1 - m.fpr>>"
                r" <<equals(live.accuracy, 4)>>$$",
                Table(
                    [values for _, *values in measures.values()],
                    columns=["Test set", "In service"],
                    labels=[title for title, *_ in measures.values()],
                    decimals=3,
                ),
            ],
        ),
        Number(
            "needed_prevalence",
            "The model is left as it is. What percentage of <<story.things>> would have to be "
            "<<story.positive>> for its precision to be exactly <<target>>?",
            answer=100 * odds * m.fpr / (m.recall + odds * m.fpr),
            decimals=1,
            keep=4,
            by_hand=lambda ratio, term: (
                100 * term(ratio(wanted) * fpr) / (tpr + term(ratio(wanted) * fpr))
            ),
            unit="%",
            within=(0, 100),
            weight=3,
            mistakes={
                IN_PROPORTION: 100 * tested * target / m.precision,
                ODDS_AS_SHARE: 100 * odds * m.fpr / m.recall,
            },
            solution=[
                r"A precision of <<target>> needs $\mathrm{TP} / \mathrm{FP} = <<target>> / "
                r"<<1 - target>> = <<odds>>$. Let $p$ be the share of positives. As shares of all "
                r"<<story.things>>, TP is $\mathrm{TPR} \times p$ and FP is "
                r"$\mathrm{FPR} \times (1 - p)$.",
                r"$$<<m.recall>> \times p = <<odds>> \times <<m.fpr>> \times (1 - p)$$",
                r"$$p = \frac{<<odds>> \times <<m.fpr>>}{<<m.recall>> + <<odds>> \times "
                r"<<m.fpr>>} = <<needed_prevalence>>\%$$",
            ],
        ),
        Number(
            "needed_fpr",
            "Suppose that <<percent(prevalence)>> of <<story.things>> are <<story.positive>>, and "
            "that a new model has the same recall. What false positive rate, as a percentage, "
            "would make its precision exactly <<target>>?",
            answer=100 * allowed / live.negatives,
            decimals=2,
            keep=5,
            by_hand=lambda product, term: 100 * term(product(hits) / wanted) / (1 - share),
            unit="%",
            within=(0, 100),
            weight=2,
            mistakes={OVER_FLAGGED: 100 * (1 - target), BALANCED: 100 * m.recall / odds},
            solution=[
                r"Among <<live.total>> <<story.things>> it has $\mathrm{TP} = <<live.tp>>$, and "
                r"it needs $\mathrm{TP} / \mathrm{FP} = <<odds>>$. So "
                r"$\mathrm{FP} = <<live.tp>> \div <<odds>>$, out of <<live.negatives>> negatives.",
                r"$$\mathrm{FPR} = \frac{<<live.tp>>}{<<odds>> \times <<live.negatives>>}"
                r" = <<needed_fpr>>\%$$",
            ],
        ),
        lesson="Precision belongs to a model and a population together. When positives are rare, "
        "a small false positive rate acts on so many negatives that false alarms can outnumber "
        "true ones.",
        for_key=locals(),
    )


@problem(Tier.EASY, minutes=8, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """Define the two-class measures, and say when accuracy misleads."""
    return Question(
        "A two-class classifier's results on $N$ test examples are given as TP, FP, FN and TN.",
        Written(
            "measures",
            "Say what each of these counts. Then use them to define accuracy, precision, recall, "
            "the false positive rate and the F1 score.",
            answer=[
                "TP counts the positive examples that are predicted positive, and FN those "
                "predicted negative. FP counts the negative examples that are predicted positive, "
                "and TN those predicted negative.",
                "\n".join(f"- {name}: {formula}" for name, formula in CARD.formulas.items()),
                "F1 is also the harmonic mean of precision and recall.",
            ],
            rubric=[
                "The four counts, with FP and FN the right way round",
                "Accuracy",
                "Precision over the predicted positives, and recall over the truly positive",
                "False positive rate, over the examples that are truly negative",
                "F1, from the counts or as a harmonic mean",
            ],
            mistakes={
                TRANSPOSED: "precision is TP / (TP + FN)",
                ARITHMETIC_MEAN: "F1 is half the sum of precision and recall",
            },
            weight=3,
            space=10,
        ),
        Written(
            "misleading",
            "When does accuracy mislead? Give an example with numbers, and say what you would "
            "report instead.",
            answer="Accuracy misleads when one class is much rarer than the other, or when the two "
            "kinds of error have very different costs. If 10 of 1000 patients are ill, a model "
            "that calls everyone healthy has accuracy 0.99 and finds nobody: its recall and F1 "
            "are 0. Report precision and recall, or F1, for the rare class, and set any accuracy "
            "beside that of always predicting the larger class.",
            rubric=[
                "Names unequal class sizes, or unequal costs",
                "An example in which a useless model has high accuracy",
                "Proposes precision and recall, F1, or comparison with a baseline",
            ],
            weight=2,
            space=7,
        ),
        lesson="Each measure is a share of a different group, so start by naming its denominator.",
    )
