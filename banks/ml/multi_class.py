"""More than two classes: one-hot targets, one class against the rest, and averaged scores."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

from quizgen import (
    Card,
    Choice,
    Draw,
    Math,
    Mistake,
    Number,
    NumberTable,
    Parameters,
    Question,
    Rational,
    Step,
    Table,
    Text,
    Tier,
    Written,
    problem,
    require,
)

from .scenarios.multi_class import PLAIN, SETTING, SORTERS, Sorter
from .solvers import by_hand
from .solvers import multi_class as solve
from .solvers.confusion import Cells, share
from .solvers.statistics import mean, mismatches

TOTAL_ERROR = r"\sum_{t=1}^{N} \sum_{i=1}^{K} 1\bigl(h_i(x^t) \ne r_i^t\bigr)"
CARD = Card(
    "Several classes",
    formulas={
        "One-hot target": "$r_i^t = 1$ if $x^t$ is in class $C_i$, and 0 otherwise",
        "Total error": f"$E = {TOTAL_ERROR}$",
        "Macro F1": "the plain mean of the $K$ classes' F1 scores",
        "Weighted F1": "their mean, weighted by the sizes of the true classes",
        "Micro F1": "F1 from TP, FP and FN summed over the classes",
    },
    traps=[
        "Claiming only a wrong class makes two hypotheses wrong; claiming none makes one wrong.",
        "Macro F1 averages the F1 scores. It is not the F1 of averaged precision and recall.",
        "Micro F1 follows the large classes; macro F1 gives a rare class an equal say.",
    ],
)

CLASS_NUMBER = Mistake("class-number", "A one-hot target holds a 1, not the number of the class.")
CUMULATIVE = Mistake("cumulative", "The classes have no order, so only one entry is 1.")
OWN_CLASS = Mistake(
    "own-class", "These are the positives. The negatives are all the other examples."
)
ALL_ZEROS = Mistake("all-zeros", "Only one class's column of the targets is to be counted.")
TRANSPOSED = Mistake(
    "transposed", "Precision divides by the predictions of the class, and recall by its true size."
)
WHOLE_ACCURACY = Mistake("accuracy-instead", "This is the accuracy over all the classes.")
DIAGONAL_ONLY = Mistake(
    "diagonal-only",
    "A mix-up between two other classes is still a true negative for this class.",
)
WHOLE_REST = Mistake(
    "whole-rest", "The false positives must be taken from the other classes' total."
)
COUNTED_ONCE = Mistake(
    "counted-once",
    "Each wrong output counts. Claiming only a wrong class costs 2: a miss and a false claim.",
)
REJECTS_FREE = Mistake("rejections-free", "The wrong outputs on rejected examples count too.")
NONE_COSTS_TWO = Mistake("none-costs-two", "When no class is claimed, only one output is wrong.")
ONLY_UNCLAIMED = Mistake(
    "only-unclaimed", "An example that several classes claim is also rejected."
)
ONLY_DISPUTED = Mistake("only-disputed", "An example that no class claims is also rejected.")
REJECTS_KEPT = Mistake("rejections-kept", "Rejected examples leave the denominator.")
ARITHMETIC_MEAN = Mistake(
    "arithmetic-mean", "F1 is the harmonic mean of precision and recall, not their plain average."
)
F1_OF_MEANS = Mistake(
    "f1-of-means",
    "Macro F1 is the mean of the F1 scores, not the F1 of mean precision and mean recall.",
)
WRONG_AVERAGE = Mistake(
    "wrong-average",
    "Macro F1 counts classes equally, weighted F1 counts them by size, and micro F1 pools counts.",
)
WRONG_AIM = Mistake(
    "wrong-aim", "Macro F1 gives every class an equal say, and micro F1 gives every example one."
)
BY_PREDICTIONS = Mistake(
    "weighted-by-predictions", "The weights are the true class sizes, not the predictions' totals."
)
POOLED_ONCE = Mistake(
    "errors-pooled-once",
    "Each error is a false negative for one class and a false positive for another.",
)
EXTRA_COPIES = Mistake(
    "extra-copies",
    "The class already counts once, so $k$ is one more than the extra copies needed.",
)

AXES = "Rows are true classes and columns are predictions."
NUMBERED = (
    "<% if names[0] is string %>: <% for name in names %><% if not loop.first %>, <% endif %>"
    "$C_<<loop.index>>$\N{NO-BREAK SPACE}(<<name>>)<% endfor %><% endif %>."
)
F1_FORMULA = r"$F_1 = 2\,\mathrm{TP} / (2\,\mathrm{TP} + \mathrm{FP} + \mathrm{FN})$"
COUNTING = (
    "For each class, TP is its diagonal cell, FP is the rest of its column and FN is the rest of "
    f"its row. Then {F1_FORMULA}."
)


def confusion_table(matrix: solve.Matrix, names: Sequence[object], by: str = "Predicted") -> Table:
    labels = [Text("Truly <<name>>", name=name) for name in names]
    return Table(matrix, columns=names, labels=labels, corner=f"{by}:")


def f1_table(classes: Sequence[Cells], names: Sequence[object], corner: str = "") -> Table:
    working = r"<<2 * m.tp>>/<<m.positives + m.flagged>> = <<rounded(m.f1, 3).trimmed()>>"
    rows = [[m.tp, m.fp, m.fn, Math(working, m=m)] for m in classes]
    return Table(rows, columns=["TP", "FP", "FN", "$F_1$"], labels=names, corner=corner)


def scattered(draw: Draw, sizes: Sequence[int], right: Sequence[int]) -> list[list[int]]:
    """A matrix with these row totals and this diagonal, its errors falling at random."""
    matrix = []
    for i, (size, hits) in enumerate(zip(sizes, right, strict=True)):
        cuts = [0, *sorted(draw.integers(len(sizes) - 2, 0, size - hits)), size - hits]
        errors = [high - low for low, high in pairwise(cuts)]
        matrix.append([*errors[:i], hits, *errors[i:]])
    return matrix


def few_labels(draw: Draw) -> Parameters:
    classes = draw.integer(3, 4)
    labels = draw.shuffled([*range(1, classes + 1), *draw.integers(draw.integer(1, 3), 1, classes)])
    focus = draw.choice(labels)
    return {"labels": labels, "classes": classes, "focus": focus, "story": draw.choice(SORTERS)}


@problem(Tier.VERY_EASY, few_labels, minutes=2)
def one_hot(labels: list[int], classes: int, focus: int = 1, story: Sorter = PLAIN) -> Question:
    """Write class labels as one-hot targets."""
    solve.require_classes(classes, focus)
    targets = solve.one_hot(labels, classes)
    names = story.names(classes)
    numbers = range(1, len(labels) + 1)
    return Question(
        SETTING + NUMBERED + " The table gives the true class of each training example $x^t$.",
        Table.across({"$t$": numbers, "Class": [names[label - 1] for label in labels]}),
        NumberTable(
            "targets",
            "Write the one-hot target of each example, one to a row.",
            answer=targets,
            within=(0, 1),
            columns=[Math("r_<<i>>^t", i=i) for i in range(1, classes + 1)],
            labels=[Math("t = <<t>>", t=t) for t in numbers],
            weight=2,
            space=0,
            mistakes={
                CLASS_NUMBER: [[i * r for i, r in enumerate(row, 1)] for row in targets],
                CUMULATIVE: [[int(i < label) for i in range(classes)] for label in labels],
            },
            solution=[
                "$r_i^t$ is 1 if example $t$ is in class $C_i$, and 0 otherwise. So each row has a "
                "single 1, in the column of its class: <<labels>>, in turn."
            ],
        ),
        Number(
            "negatives",
            "A hypothesis $h_<<focus>>$ is trained to tell class $C_<<focus>>$ from the rest. How "
            "many of these examples are negative examples for it?",
            answer=lambda targets: sum(1 - row[focus - 1] for row in targets),
            within=(0, len(labels)),
            mistakes={OWN_CLASS: labels.count(focus), ALL_ZEROS: len(labels) * (classes - 1)},
            solution=[
                "Every example outside $C_<<focus>>$ is negative, so count the zeros in the column "
                "of $r_<<focus>>^t$: $<<len(labels)>> - <<labels.count(focus)>> = <<negatives>>$."
            ],
        ),
        lesson="Each column of the one-hot targets is the labelling of one two-class problem.",
        names=names,
    )


def three_or_four_classes(draw: Draw) -> Parameters:
    sizes = sorted(draw.sample(range(15, 65, 5), draw.integer(3, 4)), reverse=True)
    right = [draw.integer(size * 11 // 20, size * 17 // 20) for size in sizes]
    matrix, focus = scattered(draw, sizes, right), draw.integer(1, len(sizes))
    m = solve.against_rest(matrix)[focus - 1]
    draw.require(m.fp and m.fp != m.fn, "precision would be perfect, or equal to recall")
    return {"matrix": matrix, "focus": focus, "story": draw.choice(SORTERS)}


@problem(Tier.EASY, three_or_four_classes, minutes=4)
def one_class(matrix: list[list[int]], focus: int = 1, story: Sorter = PLAIN) -> Question:
    """Find one class's precision and recall from a larger confusion matrix."""
    classes = solve.against_rest(matrix)
    solve.require_classes(len(matrix), focus)
    m, overall = classes[focus - 1], solve.pooled(classes)
    names = story.names(len(matrix))
    return Question(
        SETTING + ". The table counts its results on a test set. " + AXES,
        confusion_table(matrix, names),
        "Take *<<name>>* as the positive class, and everything else as negative.",
        Number(
            "precision",
            "What is the precision for *<<name>>*, as a number from 0 to 1?",
            answer=m.precision,
            decimals=3,
            within=(0, 1),
            mistakes={TRANSPOSED: m.recall, WHOLE_ACCURACY: overall.recall},
            solution=[
                "Divide the diagonal cell by its column's total: all that is predicted *<<name>>*.",
                r"$$\frac{<<m.tp>>}{<<plus(column)>>} = \frac{<<m.tp>>}{<<m.flagged>>}"
                r" = <<precision>>$$",
            ],
        ),
        Number(
            "recall",
            "What is the recall for *<<name>>*, as a number from 0 to 1?",
            answer=m.recall,
            decimals=3,
            within=(0, 1),
            mistakes={TRANSPOSED: m.precision, WHOLE_ACCURACY: overall.recall},
            solution=[
                "Divide the diagonal cell by its row's total: all that is truly *<<name>>*.",
                r"$$\frac{<<m.tp>>}{<<plus(matrix[focus - 1])>>}"
                r" = \frac{<<m.tp>>}{<<m.positives>>} = <<recall>>$$",
            ],
        ),
        Number(
            "true_negatives",
            "How many true negatives are there for *<<name>>*?",
            answer=m.tn,
            within=(0, m.total),
            weight=2,
            mistakes={DIAGONAL_ONLY: overall.tp - m.tp, WHOLE_REST: m.negatives},
            solution=[
                "They are all the cells outside that row and that column.",
                r"$$N - \mathrm{TP} - \mathrm{FP} - \mathrm{FN}"
                r" = <<m.total>> - <<m.tp>> - <<m.fp>> - <<m.fn>> = <<true_negatives>>$$",
            ],
        ),
        lesson="For one class against the rest, the matrix collapses to four cells: the diagonal "
        "cell, the rest of its row, the rest of its column, and everything else.",
        m=m,
        names=names,
        name=names[focus - 1],
        column=[row[focus - 1] for row in matrix],
    )


def claims(draw: Draw) -> Parameters:
    classes = draw.integer(3, 4)
    kinds = ["right", "right", "wrong", "none", "extra"]
    kinds += [
        draw.choice(["right", "right", *kinds, "two wrong"]) for _ in range(draw.integer(3, 4))
    ]
    everyone = range(1, classes + 1)
    labels = draw.shuffled([*everyone, *draw.integers(len(kinds) - classes, 1, classes)])
    outputs = []
    for label, kind in zip(labels, draw.shuffled(kinds), strict=True):
        one, two = draw.sample([i for i in everyone if i != label], 2)
        claimed = {"right": [label], "wrong": [one], "extra": [label, one], "two wrong": [one, two]}
        outputs.append([int(i in claimed.get(kind, ())) for i in everyone])
    return {"labels": labels, "outputs": outputs, "story": draw.choice(SORTERS)}


@problem(Tier.MODERATE, claims, minutes=7)
def total_error(labels: list[int], outputs: list[list[int]], story: Sorter = PLAIN) -> Question:
    """Total the error of one-versus-rest hypotheses that may reject an example."""
    classes = solve.columns_of(outputs, labels, "outputs")
    targets = solve.one_hot(labels, classes)
    require({h for row in outputs for h in row} <= {0, 1}, "every output must be 0 or 1")
    errors = list(map(mismatches, targets, outputs))
    made = [sum(row) for row in outputs]
    unclaimed, accepted, right = made.count(0), made.count(1), errors.count(0)
    require(accepted, "every example is rejected, so there is no accuracy on the rest")
    names = story.names(classes)
    numbers = range(1, len(labels) + 1)
    fates = [
        "unclaimed" if n == 0 else "disputed" if n > 1 else "wrong" if e else "right"
        for n, e in zip(made, errors, strict=True)
    ]
    series = {f"$h_{{{i + 1}}}(x^t)$": [row[i] for row in outputs] for i in range(classes)}
    truth = [Math("C_<<i>>", i=label) for label in labels]
    return Question(
        SETTING + NUMBERED + " It has a hypothesis $h_i$ for each class, which outputs 1 to claim "
        "an example for $C_i$ and 0 otherwise. An example is given a class if exactly one "
        "hypothesis claims it, and is *rejected* otherwise.",
        Table.across({"$t$": numbers, "True class": truth, **series}),
        Number(
            "error",
            [
                "Find the total error over all $N$ examples and $K$ classes, rejected examples "
                "included. Here $r^t$ is the one-hot target, and $1(a)$ is 1 if $a$ is true and 0 "
                "otherwise.",
                f"$$E = {TOTAL_ERROR}$$",
            ],
            answer=sum(errors),
            within=(0, len(labels) * classes),
            weight=2,
            mistakes={
                COUNTED_ONCE: len(labels) - right,
                REJECTS_FREE: 2 * (accepted - right),
                NONE_COSTS_TWO: sum(errors) + unclaimed,
            },
            solution=[
                "On each example, charge 1 if its own class's hypothesis outputs 0, and 1 for each "
                "other hypothesis that outputs 1. So claiming only a wrong class costs 2, and "
                "claiming none costs 1.",
                Table.across({"$t$": numbers, "Wrong outputs": errors}),
                "$$E = <<plus(errors)>> = <<error>>$$",
            ],
        ),
        Number(
            "rejected",
            "How many of the examples are rejected?",
            answer=len(labels) - accepted,
            within=(0, len(labels)),
            mistakes={ONLY_UNCLAIMED: unclaimed, ONLY_DISPUTED: len(labels) - accepted - unclaimed},
            solution=[
                "Examples that no hypothesis claims: <<where.unclaimed>>. Examples that several "
                "claim: <<where.disputed>>. That makes <<rejected>> in all."
            ],
        ),
        Number(
            "accuracy",
            "What is the accuracy on the examples that are not rejected, as a number from 0 to 1?",
            answer=lambda rejected: right / (len(labels) - rejected),
            decimals=3,
            within=(0, 1),
            mistakes={REJECTS_KEPT: Rational(right, len(labels))},
            solution=[
                "Examples given the right class: <<where.right>>. Examples given a wrong one: "
                "<<where.wrong>>.",
                r"$$\frac{<<len(where.right)>>}{<<len(labels)>> - <<rejected>>}"
                r" <<equals(accuracy)>>$$",
            ],
        ),
        lesson="Total error counts wrong outputs, not wrong examples: one example can be wrong in "
        "several of the two-class problems at once.",
        names=names,
        errors=errors,
        where={
            kind: [Math("x^<<t>>", t=t) for t in numbers if fates[t - 1] == kind]
            for kind in ("unclaimed", "disputed", "right", "wrong")
        },
    )


def unequal_classes(draw: Draw) -> Parameters:
    sizes = [
        draw.integer(50, 90, step=10),
        draw.integer(20, 40, step=5),
        draw.integer(10, 15, step=5),
    ]
    right = [draw.integer(size * 7 // 10, size * 9 // 10) for size in sizes[:2]]
    right.append(draw.integer(4, sizes[2] - 2))
    return {"matrix": scattered(draw, sizes, right), "story": draw.choice(SORTERS)}


@problem(Tier.HARD, unequal_classes, minutes=11)
def averages(matrix: list[list[int]], story: Sorter = PLAIN) -> Question:
    """Find the macro, weighted and micro F1 of a confusion matrix."""
    classes = solve.against_rest(matrix)
    scores, overall = solve.f1_scores(classes), solve.pooled(classes)
    sizes = [m.positives for m in classes]
    macro, weighted = mean(scores), solve.weighted_mean(scores, sizes)
    names = story.names(len(matrix))

    def each_f1(rate: by_hand.Rounder, product: by_hand.Rounder) -> list[float]:
        return [by_hand.f1(m, rate, product) for m in classes]

    return Question(
        SETTING + ". The table counts its results on a test set. " + AXES,
        confusion_table(matrix, names),
        "Each class is scored against the rest. *Macro* F1 is the plain mean of the classes' F1 "
        "scores, and *weighted* F1 weights each by its true class's size. *Micro* F1 is worked "
        "from the classes' pooled counts. Give every score as a number from 0 to 1.",
        NumberTable(
            "per_class",
            "Find the F1 score of each class.",
            answer=scores,
            decimals=3,
            by_hand=each_f1,
            within=(0, 1),
            columns=names,
            weight=3,
            mistakes={
                ARITHMETIC_MEAN: [(m.precision + m.recall) / 2 if m.tp else 0 for m in classes]
            },
            solution=[COUNTING, f1_table(classes, names)],
        ),
        Number(
            "macro",
            "What is the macro F1?",
            answer=lambda per_class: mean(per_class),
            decimals=3,
            by_hand=lambda rate, product, score: (
                sum(map(score, each_f1(rate, product))) / len(sizes)
            ),
            within=(0, 1),
            mistakes={F1_OF_MEANS: solve.f1_of_means(classes), WRONG_AVERAGE: weighted},
            solution=[r"$$\frac{1}{<<len(names)>>}\bigl(<<plus(per_class)>>\bigr) = <<macro>>$$"],
        ),
        Number(
            "weighted",
            "What is the weighted F1?",
            answer=lambda per_class: solve.weighted_mean(per_class, sizes),
            decimals=3,
            by_hand=lambda rate, product, score, share, term: sum(
                term(share(size / sum(sizes)) * score(f1))
                for size, f1 in zip(sizes, each_f1(rate, product), strict=True)
            ),
            within=(0, 1),
            weight=2,
            mistakes={
                BY_PREDICTIONS: solve.weighted_mean(scores, [m.flagged for m in classes]),
                WRONG_AVERAGE: macro,
            },
            solution=[
                "The true classes' sizes are the row totals, <<sizes>>.",
                r"$$\frac{1}{<<sum(sizes)>>}\bigl(<<plus(zip(sizes, per_class), '#1 \\times #2')>>"
                r"\bigr) = <<weighted>>$$",
            ],
        ),
        Number(
            "micro",
            "What is the micro F1?",
            answer=overall.f1,
            decimals=3,
            within=(0, 1),
            weight=2,
            mistakes={
                POOLED_ONCE: share(2 * overall.tp, 2 * overall.tp + overall.fn),
                WRONG_AVERAGE: macro,
            },
            solution=[
                r"The diagonal sums to $\mathrm{TP} = <<m.tp>>$. Every other cell is a false "
                "negative for its row and a false positive for its column, so "
                r"$\mathrm{FP} = \mathrm{FN} = <<m.fp>>$.",
                r"$$\frac{2 \times <<m.tp>>}{2 \times <<m.tp>> + <<m.fp>> + <<m.fn>>}"
                r" <<equals(micro)>>$$",
            ],
        ),
        lesson="Macro F1 gives each class an equal say, while the other two follow the large "
        "classes. When every example gets exactly one prediction, micro F1 is the accuracy.",
        m=overall,
        names=names,
        sizes=sizes,
    )


def rivals(draw: Draw) -> Parameters:
    rare, middle = draw.integer(10, 15, step=5), draw.integer(40, 60, step=5)
    sizes = [200 - middle - rare, middle, rare]
    blunt = [sizes[0] - draw.integer(1, 5), middle - draw.integer(3, 8), draw.integer(1, 2)]
    gain = draw.integer(5, 7)
    lost, slip = gain + draw.integer(gain, 4 * gain - 1), draw.integer(-1, 3)
    keen = [blunt[0] - lost + slip, blunt[1] - slip, blunt[2] + gain]
    matrices = [scattered(draw, sizes, right) for right in (blunt, keen)]
    # Most of what the second model loses goes to the middle class, or it could not win on macro F1.
    wrong = sizes[0] - keen[0]
    stray = draw.integer(0, min(3, wrong))
    matrices[1][0] = [keen[0], wrong - stray, stray]
    before, after = (solve.f1_scores(solve.against_rest(matrix)) for matrix in matrices)
    draw.require(50 * (sum(after) - sum(before)) > 3, "the macro scores are too close")
    first, second = draw.shuffled(matrices)
    aim = draw.choice(["examples", "classes"])
    return {"first": first, "second": second, "aim": aim, "story": draw.choice(SORTERS)}


BOTH_AVERAGES = (
    r"Model <<model>>: macro $\frac{1}{<<len(sizes)>>}\bigl(<<plus(per_class[row])>>\bigr)"
    r" = <<averages[row][0]>>$, and micro $<<right[model]>>/<<sum(sizes)>> = <<averages[row][1]>>$."
)


def of_means(models: Iterable[list[Cells]], micro: list[Rational]) -> list[list[Rational]] | None:
    """The table of averages with each macro F1 worked from mean precision and mean recall."""
    rows = [[solve.f1_of_means(one), score] for one, score in zip(models, micro, strict=True)]
    return None if any(macro is None for macro, _ in rows) else rows


def favoured(averages: list[list[Rational]], average: str) -> str:
    p, q = (row[["macro", "micro"].index(average)] for row in averages)
    return f"{average}-{'P' if p > q else 'Q'}"


@problem(Tier.VERY_HARD, rivals, minutes=18)
def reversal(
    first: list[list[int]],
    second: list[list[int]],
    aim: Literal["examples", "classes"] = "classes",
    story: Sorter = PLAIN,
) -> Question:
    """Explain why macro and micro F1 rank two models in opposite orders."""
    cells = {"P": solve.against_rest(first), "Q": solve.against_rest(second)}
    sizes = list(map(sum, first))
    require(sizes == list(map(sum, second)), "both matrices must have the same row totals")
    scores = {model: solve.f1_scores(classes) for model, classes in cells.items()}
    right = {model: sum(m.tp for m in classes) for model, classes in cells.items()}
    blunt, keen = sorted(right, key=right.__getitem__, reverse=True)
    lead = right[blunt] - right[keen]
    require(
        lead and sum(scores[keen]) > sum(scores[blunt]),
        "macro and micro F1 must rank the two models in opposite orders",
    )
    # The smallest class that the winner on macro F1 gets right more often.
    gains = [b.tp - a.tp for a, b in zip(cells[blunt], cells[keen], strict=True)]
    require(max(gains) > 0, "the winner on macro F1 must be right more often on some class")
    rare = min((i for i, gain in enumerate(gains) if gain > 0), key=sizes.__getitem__)
    extra = lead // gains[rare] + 1
    swing = max(range(len(sizes)), key=lambda i: scores[keen][i] - scores[blunt][i])
    require(
        sizes[swing] < max(sizes),
        "the winner on macro F1 must gain most on a smaller class, or sizes do not explain it",
    )
    micro = [Rational(right[model], sum(sizes)) for model in "PQ"]
    names = story.names(len(sizes))
    return Question(
        SETTING + ". Two versions of it, models P and Q, are run on the same <<sum(sizes)>> test "
        "<<story.things>>. " + AXES,
        confusion_table(first, names, "Model P predicts"),
        confusion_table(second, names, "Model Q predicts"),
        "Each class is scored against the rest. *Macro* F1 is the plain mean of the classes' F1 "
        "scores, and *micro* F1 is worked from their pooled counts.",
        Step("per_class", list(scores.values()), decimals=3),
        NumberTable(
            "averages",
            "Find each model's macro F1 and micro F1, as numbers from 0 to 1.",
            answer=lambda per_class: [[mean(s), m] for s, m in zip(per_class, micro, strict=True)],
            decimals=3,
            by_hand=lambda rate, product, score: [
                [
                    sum(score(by_hand.f1(m, rate, product)) for m in cells[model]) / len(sizes),
                    right[model] / sum(sizes),
                ]
                for model in "PQ"
            ],
            within=(0, 1),
            columns=["Macro F1", "Micro F1"],
            labels=["Model P", "Model Q"],
            weight=4,
            mistakes={F1_OF_MEANS: of_means(cells.values(), micro)},
            solution=[
                COUNTING,
                *(f1_table(cells[model], names, f"Model {model}") for model in "PQ"),
                "Pooled, each error is one false positive and one false negative, so micro F1 is "
                "the accuracy.",
                *(Text(BOTH_AVERAGES, model=model, row=row) for row, model in enumerate("PQ")),
            ],
        ),
        Choice(
            "choice",
            "<% if aim == 'classes' %>The owners care as much about each class as about any other, "
            "however rare it is.<% else %>The owners lose the same amount on every misclassified "
            "<<story.thing>>, and expect the test set's mix of classes.<% endif %> Which average "
            "suits them, and which model does it favour?",
            options={
                f"{average}-{model}": f"{average.title()} F1, which favours model {model}"
                for average in ("macro", "micro")
                for model in "PQ"
            },
            shuffle=False,
            answer=lambda averages: favoured(averages, "macro" if aim == "classes" else "micro"),
            mistakes={WRONG_AIM: f"micro-{blunt}" if aim == "classes" else f"macro-{keen}"},
            solution=[
                "Macro F1 counts every class equally, and favours model <<keen>>. Micro F1 counts "
                "every <<story.thing>> equally, and favours model <<blunt>>. The owners need "
                "<<'macro' if aim == 'classes' else 'micro'>> F1."
            ],
        ),
        Written(
            "why",
            "Explain, with figures from the two matrices, why the two averages disagree about "
            "which model is better.",
            answer="Micro F1 gives each <<story.thing>> one vote, and model <<blunt>> gets "
            "<<right[blunt]>> right against <<right[keen]>>. Macro F1 gives each of the "
            "<<len(sizes)>> classes one vote, whatever its size. The class *<<names[swing]>>* has "
            "<<sizes[swing]>> of the <<sum(sizes)>> <<story.things>>, and on it model <<keen>> has "
            "an F1 of <<rounded(scores[keen][swing], 3)>> against "
            "<<rounded(scores[blunt][swing], 3)>>. One <<story.thing>> moves a small class's F1 "
            "further than a large class's, so model <<keen>> can gain more F1 than it loses while "
            "making more errors in all.",
            rubric=[
                "Micro F1 counts examples equally, so the large classes decide it",
                "Macro F1 counts classes equally, whatever their sizes",
                "Uses figures to trace model <<keen>>'s gain to *<<names[swing]>>*",
            ],
            weight=3,
            space=6,
        ),
        Number(
            "copies",
            "Suppose that each <<story.thing>> whose true class is *<<names[rare]>>* appeared $k$ "
            "times in the test set instead of once, with the same predictions. One model is now "
            "behind on micro F1. What is the least whole number $k$ that would put it strictly "
            "ahead?",
            answer=extra + 1,
            within=(1, None),
            weight=3,
            mistakes={EXTRA_COPIES: extra},
            solution=[
                "Micro F1 is the accuracy, and both models share a test set, so compare their "
                "numbers of right answers. The other classes' rows stay as they are.",
                "Model <<keen>> is behind by $<<right[blunt]>> - <<right[keen]>> = <<lead>>$. Each "
                "extra copy of the row wins back $<<cells[keen][rare].tp>> - "
                "<<cells[blunt][rare].tp>> = <<gain>>$.",
                r"$$<<gain>> \times (k - 1) > <<lead>> \quad\Rightarrow\quad"
                r" k > 1 + \frac{<<lead>>}{<<gain>>}$$",
                "The least such whole number is <<copies>>.",
            ],
        ),
        lesson="An average is a decision about what matters equally: examples or classes. Make "
        "that decision before comparing models.",
        names=names,
        sizes=sizes,
        rare=rare,
        gain=gains[rare],
        for_key=locals(),
    )


@problem(Tier.EASY, minutes=8, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """Write K classes as K two-class problems, with their total error."""
    return Question(
        r"A training set has $N$ examples $x^t$. Each is in exactly one of the classes "
        r"$C_1, \dots, C_K$.",
        Written(
            "reduction",
            "Show how to treat this as $K$ two-class problems. Define the targets and the "
            "hypotheses, and say how a new example is classified.",
            answer="Give each example a target vector $r^t$, with $r_i^t = 1$ if $x^t$ is in $C_i$ "
            "and $r_i^t = 0$ otherwise. For each $i$, learn a hypothesis $h_i$ that takes the "
            "examples of $C_i$ as positive and those of all other classes as negative, aiming for "
            "$h_i(x^t) = r_i^t$. A new $x$ is given class $C_i$ if $h_i(x) = 1$ and every other "
            "hypothesis outputs 0. If none outputs 1, or several do, the case is in doubt and is "
            "rejected.",
            rubric={
                "Defines the one-hot targets": 1,
                "One hypothesis for each class, with all other classes negative": 2,
                "Chooses the class of the one hypothesis that outputs 1": 1,
                "Rejects when none or several output 1": 1,
            },
            weight=4,
            space=8,
        ),
        Written(
            "error",
            "Write the total empirical error of the $K$ hypotheses as a sum. What does an example "
            "add to it if only a wrong class claims it? What if no class does?",
            answer=[
                f"$$E = {TOTAL_ERROR}$$",
                "Here $1(a)$ is 1 if $a$ is true and 0 otherwise. An example claimed only by a "
                "wrong class adds 2: its own hypothesis misses it, and another claims it falsely. "
                "An example that no class claims adds 1, for the miss.",
            ],
            rubric=[
                "Sums the mismatches between $h_i(x^t)$ and $r_i^t$ over examples and classes",
                "A wrong class adds 2",
                "No class adds 1",
            ],
            mistakes={COUNTED_ONCE: "a wrong class adds 1"},
            weight=3,
            space=6,
        ),
        lesson="The $K$ hypotheses answer separately, so nothing forces exactly one to say yes.",
    )
