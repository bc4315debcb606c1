"""ROC curves: thresholds, the area under the curve, and choosing where to operate."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from quizgen import (
    Axis,
    Card,
    Choice,
    Content,
    Draw,
    Drawing,
    Length,
    Line,
    Math,
    Mistake,
    MultipleChoice,
    Number,
    Parameters,
    Plot,
    Points,
    Positive,
    Question,
    Rational,
    Table,
    Text,
    Tier,
    TupleSet,
    Written,
    fraction,
    problem,
    require,
    rounded,
    unless,
)

from .scenarios import multi_class
from .scenarios.confusion_matrix import DETECTORS, PLAIN, Detector
from .scenarios.multi_class import SORTERS, Sorter
from .scenarios.roc import PLAIN_STAKES, SETTING, STAKES, Stakes
from .solvers import by_hand
from .solvers.confusion import Cells, share
from .solvers.multi_class import columns_of, one_hot, require_classes
from .solvers.ranges import OpenProportion
from .solvers.roc import Roc, area_under
from .solvers.statistics import numerators

CARD = Card(
    "ROC curves",
    formulas={
        "True positive rate": r"$\mathrm{TPR} = \mathrm{TP} / (\mathrm{TP} + \mathrm{FN})$",
        "False positive rate": r"$\mathrm{FPR} = \mathrm{FP} / (\mathrm{FP} + \mathrm{TN})$",
        "ROC curve": "TPR (up) against FPR (across), as the threshold varies",
    },
    traps=[
        "FPR divides by the examples that are truly negative, not by the predicted positives.",
        "Examples with equal scores cross the threshold together, so a tie makes a sloping step.",
        "The curve ignores costs and class sizes. The best threshold depends on both.",
    ],
)

SWAPPED_AXES = Mistake(
    "swapped-axes", "The false positive rate runs across, and the true positive rate runs up."
)
WRONG_CLASS = Mistake(
    "wrong-class-size", "TPR is a share of the positives, and FPR is a share of the negatives."
)
FOUND = Mistake("found-not-missed", "TPR is the share that is found. The rest are missed.")
BACKWARDS = Mistake("backwards", "A lower threshold flags more examples, so neither rate can fall.")
STRICTLY_ABOVE = Mistake("strictly-above", "A score equal to the threshold is predicted positive.")
OVER_FLAGGED = Mistake(
    "over-predicted-positives", "Each rate divides by a true class, not by the predicted positives."
)
OVER_ALL = Mistake("over-all", "Each rate divides by one true class, not by all the examples.")
TIES_WON = Mistake("ties-won", "A tied pair earns a half, not a whole: its step is a slope.")
TIES_LOST = Mistake("ties-lost", "A tied pair earns a half, not nothing: its step is a slope.")
TIES_KEPT = Mistake("ties-kept", "Once a tie is broken the right way, its pair earns a whole.")
ALL_MENDED = Mistake("all-mended", "Pairs that are in the wrong order, and not tied, stay wrong.")
ONE_THRESHOLD = Mistake(
    "one-threshold", "The area takes in every threshold. This is the accuracy at the best one."
)
RIGHT_PAIRS = Mistake("right-pairs", "These are the pairs that are in the right order.")
TEST_SHARES = Mistake(
    "test-set-shares",
    "The errors must be weighted by the classes' shares in service, not in the table.",
)
EQUAL_COSTS = Mistake(
    "equal-costs", "The fewest errors are not the cheapest when their costs differ."
)
COSTS_SWAPPED = Mistake("costs-swapped", "The costs of the two kinds of error are exchanged.")
NEXT_THRESHOLD = Mistake(
    "next-threshold", "This tries only the next threshold down. Here a lower one takes over first."
)
ONLY_DOMINATED = Mistake(
    "only-dominated",
    "A threshold can be useless even if no other beats it on both rates: it is enough that it "
    "lies below the line between two others.",
)

Point = tuple[Rational, Rational]
LABELLED = (
    " The table gives the scores of <<len(labels)>> test <<story.things>>, and their true labels: "
    "1 for <<story.positive>> and 0 for <<story.negative>>."
)
TIES = (
    "Neighbouring points of the curve are joined by straight lines, so any tie between a "
    "positive and a negative counts half in the area."
)
SWEEP = (
    "The data hold <<count(roc.positives, 'positive')>> and <<count(roc.negatives, 'negative')>>. "
    "Start at $(0, 0)$, with nothing flagged, and lower the threshold through each different score."
)


def axis(label: str, steps: int) -> Axis:
    """From 0 to 1, ruled where the curve can turn if that leaves room for the numbers."""
    if steps in (3, 6, 7, 8, 9):
        places = [Rational(i, steps) for i in range(steps + 1)]
        return Axis(label, 0, 1, ticks={place: fraction(place) for place in places})
    return Axis(label, 0, 1, step=Rational(1, steps if steps in (4, 5) else 10))


def blank_axes(negatives: int = 10, positives: int = 10) -> Plot:
    return Plot(
        x=axis("False positive rate", negatives),
        y=axis("True positive rate", positives),
        description="Blank axes from 0 to 1: false positive rate across, true positive rate up.",
        square=True,
    )


def curve_of(roc: Roc) -> Plot:
    line = Line(roc.points, marker="dot" if len(roc.scores) <= 40 else None)
    return blank_axes(roc.negatives, roc.positives).adding(
        line, description="The ROC curve, rising from (0, 0) to (1, 1) through the table's points."
    )


def sweep_table(roc: Roc) -> Table:
    fp, tp = zip(*roc.counts[1:], strict=True)
    fpr, tpr = zip(*roc.points[1:], strict=True)
    return Table.across({"Threshold": roc.scores, "FP": fp, "TP": tp, "FPR": fpr, "TPR": tpr})


def area_working(roc: Roc) -> list[Content]:
    level, sloping = r"<<w>> \times <<a>>", r"<<w>> \times \frac{<<a>> + <<b>>}{2}"
    terms = [Math(level if a == b else sloping, w=w, a=a, b=b) for w, a, b in roc.strips]
    return [
        "Cut the region under the curve into upright strips, and add width times mean height.",
        Text("$$A = <<plus(terms)>> <<equals(area)>>$$", terms=terms),
        r"As a check, take the $<<roc.positives>> \times <<roc.negatives>> = <<roc.pairs>>$ ways "
        "to pair a positive with a negative. The positive scores higher in <<roc.won>>"
        r"<% if roc.tied %> and ties in <<roc.tied>>, so $A = (<<roc.won>> + <<roc.tied>>/2)"
        "<% else %>, so $A = <<roc.won>><% endif %>/<<roc.pairs>>$.",
    ]


def area_mistakes(roc: Roc) -> dict[Mistake, Rational | None]:
    return {
        SWAPPED_AXES: 1 - roc.area,
        TIES_WON: Rational(roc.won + roc.tied, roc.pairs) if roc.tied else None,
        TIES_LOST: Rational(roc.won, roc.pairs) if roc.tied else None,
    }


def marked_curve(draw: Draw) -> Parameters:
    across, up = sorted(draw.sample(range(1, 8), 3)), sorted(draw.sample(range(4, 10), 3))
    draw.require(all(y >= x + 2 for x, y in zip(across, up, strict=True)), "too near the diagonal")
    points = [(Rational(x, 10), Rational(y, 10)) for x, y in zip(across, up, strict=True)]
    return {
        "points": draw.shuffled(points),
        "positives": draw.integer(20, 90, step=10),
        "negatives": draw.integer(100, 500, step=50),
        "story": draw.choice(DETECTORS),
    }


POINT_NAMES = "XYZWVUTSRQ"


@problem(Tier.VERY_EASY, marked_curve, minutes=3)
def operating_point(
    points: list[Point], positives: int, negatives: int, story: Detector = PLAIN
) -> Question:
    """Turn a point of an ROC curve into counts of errors."""
    require(2 <= len(points) <= len(POINT_NAMES), "there must be from 2 to 10 points")
    require(all(0 <= rate <= 1 for point in points for rate in point), "a rate runs from 0 to 1")
    require(min(positives, negatives) > 0, "there must be examples of both classes")
    path = sorted(points)
    require(
        all(a != b and a[1] <= b[1] for a, b in pairwise(path)),
        "the points must differ, and TPR cannot fall as FPR rises",
    )
    named = dict(zip(POINT_NAMES, points, strict=False))
    name_of = {point: name for name, point in named.items()}
    places = [Text("<<name>> at <<at>>", name=name, at=at) for name, at in named.items()]
    fpr, tpr = points[0]
    is_on_grid = all((10 * rate).is_integer for point in points for rate in point)
    return Question(
        SETTING + " The figure shows its ROC curve, with <<len(points)>> thresholds marked"
        "<% if not is_on_grid %>: <<places>><% endif %>. The threshold of point X is used on a "
        "batch of <<positives + negatives>> <<story.things>>: <<positives>> truly "
        "<<story.positive>> and <<negatives>> truly <<story.negative>>.",
        blank_axes().adding(
            Line([(0, 0), *path, (1, 1)]),
            Points(points, names=list(named)),
            description="An ROC curve through <<places>>, with the false positive rate first.",
        ),
        Number(
            "false_positives",
            "What is the expected number of false positives?",
            answer=fpr * negatives,
            within=(0, negatives),
            space=1,
            mistakes={SWAPPED_AXES: tpr * negatives, WRONG_CLASS: fpr * positives},
            solution=[
                "Read X's false positive rate on the horizontal axis: <<fpr>>. It is a share of "
                "the negatives, so the count is "
                r"$<<fpr>> \times <<negatives>> = <<false_positives>>$."
            ],
        ),
        Number(
            "missed",
            "What is the expected number of <<story.positive>> <<story.things>> that are missed?",
            answer=(1 - tpr) * positives,
            within=(0, positives),
            weight=2,
            space=1,
            mistakes={
                FOUND: unless(tpr * positives, (1 - tpr) * positives),
                SWAPPED_AXES: (1 - fpr) * positives,
            },
            solution=[
                "Read X's true positive rate on the vertical axis: <<tpr>>. The other positives "
                "are missed, so the count is "
                r"$(1 - <<tpr>>) \times <<positives>> = <<missed>>$."
            ],
        ),
        Choice(
            "lowest",
            "Which marked point has the lowest threshold?",
            options=sorted(named),
            shuffle=False,
            answer=name_of[path[-1]],
            mistakes={BACKWARDS: name_of[path[0]]},
            solution=[
                "Lowering the threshold flags more <<story.things>>, so the point can only move up "
                "and to the right. The furthest along is <<last>>."
            ],
        ),
        lesson="Each point of an ROC curve is one threshold, and each of its coordinates is a "
        "share of one true class.",
        places=places,
        is_on_grid=is_on_grid,
        last=name_of[path[-1]],
        for_key=locals(),
    )


def scored_examples(draw: Draw, positives: int, negatives: int) -> Parameters:
    """Different scores, in no order, from a model that is good but not perfect."""
    classes = [1] * positives + [0] * negatives
    labels = sorted(classes, key=lambda label: draw.integer(0, 99) + 30 * label)
    scores = sorted(draw.sample(range(5, 100, 5), len(labels)))
    roc = Roc.of_examples(labels, scores)
    draw.require(
        roc.lost >= 2 and 5 * roc.won >= 3 * roc.pairs, "the model is too good or too poor"
    )
    order = draw.shuffled(range(len(labels)))
    return {
        "labels": [labels[i] for i in order],
        "scores": [Rational(scores[i], 100) for i in order],
        "story": draw.choice(DETECTORS),
    }


def cut_list(draw: Draw) -> Parameters:
    drawn = scored_examples(draw, *draw.choice([(4, 6), (4, 7), (5, 6), (5, 7)]))
    ranks, unit = numerators(drawn["scores"])
    cut = sorted(ranks)[-draw.integer(4, 7)]
    m = Cells.counted(drawn["labels"], [int(rank >= cut) for rank in ranks])
    draw.require(all(m.listed), "a rate would be 0 or 1")
    return drawn | {"threshold": Rational(cut, unit)}


@problem(Tier.EASY, cut_list, minutes=4, apart=["threshold"])
def rates(
    labels: list[int], scores: list[Rational], threshold: Rational, story: Detector = PLAIN
) -> Question:
    """Find the true and false positive rates at one threshold."""
    Roc.of_examples(labels, scores)  # refuses lists that have no rates
    (cut, *ranks), _ = numerators([threshold, *scores])
    m = Cells.counted(labels, [int(rank >= cut) for rank in ranks])
    strict = Cells.counted(labels, [int(rank > cut) for rank in ranks])
    flagged = [
        (s, r) for rank, r, s in sorted(zip(ranks, labels, scores, strict=True)) if rank >= cut
    ]
    return Question(
        SETTING + LABELLED + " The threshold is <<threshold>>.",
        Table.across({"Score": scores, "Label": labels}),
        Number(
            "tpr",
            "What is the true positive rate, as a number from 0 to 1?",
            answer=m.recall,
            decimals=3,
            within=(0, 1),
            mistakes={
                STRICTLY_ABOVE: unless(strict.recall, m.recall),
                OVER_FLAGGED: unless(share(m.tp, m.flagged), m.recall),
                OVER_ALL: share(m.tp, m.total),
            },
            solution=[
                "Scores of at least <<threshold>> with label 1: <<reached[1]>>. These are the "
                "true positives, and the other <<story.positive>> <<story.things>> are false "
                "negatives.",
                r"$$\mathrm{TPR} = \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FN}}"
                r" = \frac{<<m.tp>>}{<<m.tp>> + <<m.fn>>} <<equals(tpr)>>$$",
            ],
        ),
        Number(
            "fpr",
            "What is the false positive rate, as a number from 0 to 1?",
            answer=m.fpr,
            decimals=3,
            within=(0, 1),
            mistakes={
                STRICTLY_ABOVE: unless(strict.fpr, m.fpr),
                OVER_FLAGGED: share(m.fp, m.flagged),
                OVER_ALL: share(m.fp, m.total),
            },
            solution=[
                "Scores of at least <<threshold>> with label 0: <<reached[0]>>. These are the "
                "false positives, and the other <<story.negative>> <<story.things>> are true "
                "negatives.",
                r"$$\mathrm{FPR} = \frac{\mathrm{FP}}{\mathrm{FP} + \mathrm{TN}}"
                r" = \frac{<<m.fp>>}{<<m.fp>> + <<m.tn>>} <<equals(fpr)>>$$",
            ],
        ),
        lesson="A threshold turns scores into one confusion matrix, and so into one point "
        "(FPR, TPR) of the ROC curve.",
        m=m,
        reached=[[score for score, r in flagged if r == label] for label in (0, 1)],
    )


def ranked_list(draw: Draw) -> Parameters:
    return scored_examples(draw, *draw.choice([(4, 4), (4, 5), (5, 4), (5, 5)]))


@problem(Tier.MODERATE, ranked_list, minutes=8)
def area(labels: list[int], scores: list[Rational], story: Detector = PLAIN) -> Question:
    """Draw an ROC curve, and find the area under it."""
    roc = Roc.of_examples(labels, scores)
    best_accuracy = Rational(max(tp - fp for fp, tp in roc.counts) + roc.negatives, len(labels))
    return Question(
        SETTING + LABELLED,
        Table.across({"Score": scores, "Label": labels}),
        TIES,
        Drawing(
            "curve",
            "Draw the ROC curve.",
            canvas=blank_axes(roc.negatives, roc.positives),
            answer=curve_of(roc),
            rubric={
                "Runs from (0, 0) to (1, 1), and never falls": 1,
                "Passes through the point of every threshold": 2,
            },
            weight=3,
            solution=[SWEEP, sweep_table(roc)],
        ),
        Number(
            "area",
            "What is the area under the ROC curve, as a number from 0 to 1?",
            answer=roc.area,
            decimals=3,
            by_hand=by_hand.area(roc.strips),
            within=(0, 1),
            weight=2,
            mistakes=area_mistakes(roc) | {ONE_THRESHOLD: unless(best_accuracy, roc.area)},
            solution=area_working(roc),
        ),
        Number(
            "wrong_pairs",
            "Pair each <<story.positive>> <<story.thing>> with each <<story.negative>> one. In how "
            "many pairs does the <<story.negative>> one have the strictly higher score?",
            answer=roc.lost,
            within=(0, roc.pairs),
            mistakes={RIGHT_PAIRS: roc.won},
            solution=[
                "For each <<story.positive>> <<story.thing>>, from the top score down, count the "
                "<<story.negative>> ones above it.",
                "$$<% if roc.positives > 1 %><<plus(roc.negatives_above)>> = <% endif %>"
                "<<wrong_pairs>>$$",
            ],
        ),
        lesson="The area is the chance that a random positive outscores a random negative, with "
        "ties counting half. It depends on the order of the scores, not on their sizes.",
        roc=roc,
    )


def three_scores(draw: Draw) -> Parameters:
    focus = draw.integer(1, 3)
    others = [i for i in (1, 2, 3) if i != focus]
    labels = [focus] * draw.integer(4, 5) + others * 2 + [draw.choice(others)]
    labels = draw.shuffled(labels)
    levels = sorted(draw.sample(range(1, 9), 5))
    high, low = [*levels[1:], *levels[3:]], [*levels[:-1], levels[0]]
    own = [draw.choice(high if label == focus else low) for label in labels]
    roc = Roc.of_examples([int(label == focus) for label in labels], own)
    draw.require(
        roc.tied >= 2 and roc.lost and roc.won >= roc.lost + 6, "too few ties, or a poor model"
    )
    scores = []
    for label, score in zip(labels, own, strict=True):
        # What is left leans towards the true class.
        small = draw.integer(0, (10 - score) // 2)
        rest = [10 - score - small, small]
        row = dict(zip(sorted(draw.shuffled(others), key=label.__ne__), rest, strict=True))
        scores.append([Rational(row.get(i, score), 10) for i in (1, 2, 3)])
    return {"labels": labels, "scores": scores, "focus": focus, "story": draw.choice(SORTERS)}


@problem(Tier.HARD, three_scores, minutes=12)
def tied_scores(
    labels: list[int],
    scores: list[list[Rational]],
    focus: int = 1,
    story: Sorter = multi_class.PLAIN,
) -> Question:
    """Find one class's ROC curve against the rest, when scores are tied."""
    classes = columns_of(scores, labels, "scores")
    require_classes(classes, focus)
    targets = [row[focus - 1] for row in one_hot(labels, classes)]
    roc = Roc.of_examples(targets, [row[focus - 1] for row in scores])
    names = story.names(classes)
    return Question(
        multi_class.SETTING + ", giving each <<story.thing>> a score for every class. The table "
        "has a row for each of <<len(labels)>> test <<story.things>>.",
        Table(
            [[names[label - 1], *row] for label, row in zip(labels, scores, strict=True)],
            columns=["True class", *(Text("Score for <<name>>", name=name) for name in names)],
        ),
        "Consider the ROC curve of *<<name>>* against the rest. The prediction is positive when "
        "the score for *<<name>>* is at least a threshold. " + TIES,
        TupleSet(
            "points",
            "Which pairs of false positive rate (FPR) and true positive rate (TPR) can a threshold "
            "give? Include the two ends of the curve.",
            fields=["FPR", "TPR"],
            answer=roc.points,
            weight=4,
            space=3,
            mistakes={SWAPPED_AXES: [(tpr, fpr) for fpr, tpr in roc.points]},
            solution=[
                "Only the scores for *<<name>>* matter, and every other class is negative. "
                + SWEEP,
                sweep_table(roc),
                "Equal scores cross the threshold together, so they give a single point.",
                curve_of(roc),
            ],
        ),
        Number(
            "area",
            "What is the area under this curve, as a number from 0 to 1?",
            answer=lambda points: area_under(points),
            decimals=3,
            by_hand=by_hand.area(roc.strips),
            within=(0, 1),
            weight=2,
            mistakes=area_mistakes(roc),
            solution=area_working(roc),
        ),
        Number(
            "best_area",
            "Suppose that the scores were given to more decimal places, which broke every tie but "
            "left unequal scores in the same order. What is the largest possible area under "
            "the new curve, as a number from 0 to 1?",
            answer=lambda area: area + Rational(roc.tied, 2 * roc.pairs),
            decimals=3,
            within=(0, 1),
            weight=2,
            mistakes={TIES_KEPT: roc.area, ALL_MENDED: 1},
            solution=[
                "At best, each tie is broken with its positives first. Every sloping step then "
                "goes up before it goes across, and every tied pair of a positive and a negative "
                "earns a whole instead of a half.",
                "Multiply the positives by the negatives at each score that they share, to count "
                r"the tied pairs: $<<plus(roc.ties, '#1 \\times #2')>> = <<roc.tied>>$, out of "
                "<<roc.pairs>>."
                if roc.tied
                else "Here no positive ties with a negative, so the area cannot change.",
                r"$$<<area>> + \frac{1}{2} \times \frac{<<roc.tied>>}{<<roc.pairs>>}"
                " = <<best_area>>$$",
            ],
        ),
        lesson="A tie between the classes makes a sloping step. Its area lies halfway between the "
        "best and the worst ways of breaking the tie.",
        roc=roc,
        names=names,
        name=names[focus - 1],
    )


def graded_test_set(draw: Draw) -> Parameters:
    def spread() -> list[int]:
        cuts = [0, *sorted(draw.sample(range(5, 100, 5), 5)), 100]
        return sorted(high - low for low, high in pairwise(cuts))

    bands = list(zip(reversed(spread()), spread(), strict=True))
    dent = draw.integer(1, 3)
    draw.require(bands[dent] != bands[dent + 1], "the curve would have no dent")
    bands[dent : dent + 2] = bands[dent + 1], bands[dent]
    positives, negatives = map(list, zip(*bands, strict=True))
    scores = [6, 5, 4, 3, 2, 1]
    roc = Roc(scores, positives, negatives)
    draw.require(len(roc.useful()) == len(scores), "a threshold is useless only by a tie")
    stakes = draw.choice(STAKES)
    per_cent, ratio = draw.choice(SHARES_AND_COST_RATIOS)
    costs = [per_cent * ratio * (100 - tp) + (100 - per_cent) * fp for fp, tp in roc.counts]
    draw.require(0 < costs.index(min(costs)) < len(scores), "the best threshold is at an end")
    alarm = draw.choice(stakes.alarm_costs)
    return {
        "scores": scores,
        "positives": positives,
        "negatives": negatives,
        "prevalence": Rational(per_cent, 100),
        "fp_cost": alarm,
        "fn_cost": alarm * ratio,
        "stakes": stakes,
    }


# Pairs for which neither kind of error swamps the other.
SHARES_AND_COST_RATIOS = [
    (per_cent, ratio)
    for per_cent in (2, 4, 5, 10, 20)
    for ratio in (3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50)
    if 30 <= per_cent * ratio <= 300
]


def cheapest(costs: Sequence[Rational]) -> int:
    return min(range(len(costs)), key=costs.__getitem__)


def pounds(cost: Rational) -> Text:
    """With both digits of the pence, if there are any."""
    has_pence = not cost.is_integer and (100 * cost).is_integer
    return Text("£<<cost>>", cost=rounded(cost, 2) if has_pence else cost)


def hull_working(roc: Roc) -> list[Content]:
    useful, points = roc.useful(), roc.points
    return [
        "Cost is linear in FPR and TPR, so points of equal cost lie on a rising straight line. "
        "Slide that line down from the top left: the first point that it meets is a corner of the "
        "curve's upper convex hull, which is dashed here.",
        curve_of(roc).adding(
            Line([points[i] for i in useful], stroke="dashed"),
            description="The ROC curve, with its upper convex hull dashed.",
        ),
        Text(
            "<% for score, at in dents %>Threshold <<score>>, at <<at>>, is not a corner of the "
            "hull, so some other choice is always at least as cheap. <% else %>Every threshold "
            "gives a corner, so each is the cheapest for some costs.<% endfor %>",
            dents=[(s, points[i]) for i, s in enumerate(roc.scores, 1) if i not in useful],
        ),
    ]


def gains_table(roc: Roc, best: int) -> Table:
    """What each threshold below the cheapest adds to it. Each adds FPR, or it would be cheaper."""
    rises = [roc.rise(best, lower) for lower in range(best + 1, len(roc.scores) + 1)]
    return Table.across(
        {
            "Threshold": roc.scores[best:],
            "Extra TPR": [up for _, up in rises],
            "Extra FPR": [across for across, _ in rises],
            "Ratio": [rounded(up / across, 3) for across, up in rises],
        }
    )


@problem(Tier.VERY_HARD, graded_test_set, minutes=18)
def costs(
    scores: Annotated[list[Rational], Length(at_most=24)],
    positives: list[int],
    negatives: list[int],
    prevalence: OpenProportion,
    fp_cost: Positive,
    fn_cost: Positive,
    stakes: Stakes = PLAIN_STAKES,
) -> Question:
    """Choose a threshold for given costs and prevalence, and find how far the choice holds."""
    roc = Roc.of_counts(scores, positives, negatives)
    real, rest = 1000 * prevalence, 1000 * (1 - prevalence)
    alarms = rest * fp_cost
    bills = roc.costs(real * fn_cost, alarms)
    best, useful, points = cheapest(bills), roc.useful(), roc.points
    require(bills.count(bills[best]) == 1, "two thresholds tie for the least cost")
    require(best != useful[-1], "the best threshold misses nothing, so no dearer miss changes it")
    rival = useful[useful.index(best) + 1]
    # The first operating point flags nothing, and the rest are named after their thresholds.
    keys = ["nothing", *(f"from-{float(score):.15g}" for score in roc.scores)]
    rules = ["Flag nothing", *(Text("Threshold <<s>>", s=score) for score in roc.scores)]
    useless = [i for i in range(1, len(keys)) if i not in useful]
    in_table = roc.costs(roc.positives * fn_cost, roc.negatives * fp_cost)
    story = stakes.detector
    return Question(
        SETTING + " The table counts the <<story.things>> of a test set by score and true class.",
        Table.across(
            {
                "Score": roc.scores,
                f"Truly {story.positive}": roc.positives_at,
                f"Truly {story.negative}": roc.negatives_at,
            }
        ),
        "In service, <<percent(prevalence)>> of <<story.things>> are <<story.positive>>, and each "
        "class's scores are spread as in the table. A false positive costs <<fp_price>>"
        "<% if stakes.alarm %> (<<stakes.alarm>>)<% endif %>, a false negative costs <<fn_price>>"
        "<% if stakes.miss %> (<<stakes.miss>>)<% endif %>, and a right answer costs nothing. The "
        "owners may take any score in the table as the threshold, or *flag nothing*: predict "
        "*<<story.negative>>* every time.",
        Choice(
            "threshold",
            "Which choice has the least expected cost in service?",
            options=dict(zip(keys, rules, strict=True)),
            shuffle=False,
            answer=keys[best],
            weight=3,
            space=7,
            mistakes={
                TEST_SHARES: keys[cheapest(in_table)],
                EQUAL_COSTS: keys[cheapest(roc.costs(real, rest))],
            },
            solution=[
                "The rates within each class carry over from the test set, but the classes' sizes "
                "do not. Per 1000 <<story.things>> in service, the expected cost in pounds is",
                r"$$<<real>> \times <<fn_cost>> \times (1 - \mathrm{TPR})"
                r" + <<rest>> \times <<fp_cost>> \times \mathrm{FPR}.$$",
                "For each threshold, add up the counts at or above it, and divide by the class's "
                "total: <<roc.positives>> for TPR and <<roc.negatives>> for FPR.",
                Table(
                    [
                        [*point, rounded(bill, 2).trimmed()]
                        for point, bill in zip(points, bills, strict=True)
                    ],
                    columns=["FPR", "TPR", "Cost (£)"],
                    labels=rules,
                ),
            ],
        ),
        Number(
            "cost",
            "What is the least expected cost per 1000 <<story.things>> in service?",
            answer=lambda threshold: bills[keys.index(threshold)],
            decimals=0,
            unit="pounds",
            within=(0, None),
            mistakes={
                TEST_SHARES: 1000 * min(in_table) / (roc.positives + roc.negatives),
                COSTS_SWAPPED: min(roc.costs(real * fp_cost, rest * fn_cost)),
            },
            solution=[
                r"$$<<real * fn_cost>> \times (1 - <<here[1]>>) + <<rest * fp_cost>> \times "
                r"<<here[0]>> = <<cost>>$$"
            ],
        ),
        MultipleChoice(
            "useless",
            "Which thresholds could never be the single cheapest choice, whatever the share of "
            "<<story.positive>> <<story.things>> and whatever the two costs (both above zero)?",
            options=dict(zip(keys[1:], rules[1:], strict=True)) | {"none": "None of them"},
            shuffle=False,
            answer=[keys[i] for i in useless] or ["none"],
            weight=2,
            space=4,
            mistakes={ONLY_DOMINATED: ["none"] if all([*positives, *negatives]) else None},
            solution=hull_working(roc),
        ),
        Number(
            "break_even",
            "The cost of a false negative now rises from <<fn_price>>, and nothing else changes. "
            "Above what cost does a different choice become the cheapest?",
            answer=lambda threshold: roc.break_even(keys.index(threshold), rival, real, alarms),
            decimals=2,
            unit="pounds",
            within=(0, None),
            weight=3,
            mistakes={
                NEXT_THRESHOLD: None
                if rival == best + 1
                else roc.break_even(best, best + 1, real, alarms),
                TEST_SHARES: roc.break_even(best, rival, roc.positives, roc.negatives * fp_cost),
            },
            solution=[
                "Dearer misses favour lower thresholds. The first to take over is the one that "
                "gains the most TPR for each unit of extra FPR, going from <<here>>.",
                gains_table(roc, best),
                "The greatest ratio leads to the next corner of the hull: threshold "
                "<<next_score>>, at <<there>>.",
                "The two cost the same when the misses saved, at $c$ pounds each, pay for the "
                "extra false positives.",
                r"$$<<real>> \times (<<there[1]>> - <<here[1]>>) \times c"
                r" = <<rest>> \times (<<there[0]>> - <<here[0]>>) \times <<fp_cost>>$$",
                r"$$c = \frac{<<rest * (there[0] - here[0]) * fp_cost>>}"
                r"{<<real * (there[1] - here[1])>>} = <<break_even>>$$",
            ],
        ),
        lesson="The ROC curve lists the choices. Costs and prevalence set the slope of a line, and "
        "the best choice is where that line touches the curve's convex hull.",
        story=story,
        here=points[best],
        there=points[rival],
        next_score=roc.scores[rival - 1],
        fp_price=pounds(fp_cost),
        fn_price=pounds(fn_cost),
        for_key=locals(),
    )


@problem(Tier.EASY, minutes=8, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """Say what an ROC curve, its diagonal and its area mean."""
    return Question(
        "A two-class model gives each example a score, and predicts positive when the score is at "
        "least a threshold.",
        Written(
            "curve",
            "What does its ROC curve show? Define both axes, and explain the curve's two ends.",
            answer="The curve plots the true positive rate TP / (TP + FN) upwards against the "
            "false positive rate FP / (FP + TN) across, one point for each threshold. A threshold "
            "above every score flags nothing, which gives (0, 0). Lowering it moves the point up "
            "and to the right, until everything is flagged at (1, 1).",
            rubric={
                "TPR up and FPR across, both defined": 2,
                "Each point is one threshold": 1,
                "(0, 0) flags nothing and (1, 1) flags everything": 1,
            },
            mistakes={
                SWAPPED_AXES: "FPR is plotted upwards",
                OVER_FLAGGED: "FPR is FP / (TP + FP)",
            },
            weight=3,
            space=6,
        ),
        Written(
            "diagonal",
            "What does it mean if the curve lies along the diagonal? What if it lies below it?",
            answer="On the diagonal TPR equals FPR: positives and negatives are flagged at the "
            "same rate, so the scores do no better than guessing at random. Below it, negatives "
            "are flagged at the higher rate. The scores then hold information but point the "
            "wrong way, and reversing them gives a curve above the diagonal.",
            rubric=[
                "The diagonal is random guessing, with TPR equal to FPR",
                "Below it is worse than chance, and reversing the scores helps",
            ],
            weight=2,
            space=5,
        ),
        Written(
            "area",
            "Interpret the area under the curve as a probability. What do areas of 1 and 0.5 mean?",
            answer="The area is the probability that a randomly chosen positive scores higher than "
            "a randomly chosen negative, with a tie counting half. An area of 1 means that every "
            "positive outscores every negative, so some threshold makes no errors. An area of 0.5 "
            "means that such a pair is as likely to be in the wrong order as in the right one.",
            rubric=[
                "The chance that a random positive outscores a random negative",
                "1 is perfect separation, and 0.5 is chance",
            ],
            weight=2,
            space=5,
        ),
        lesson="The curve describes how a model ranks examples. A threshold must still be chosen.",
    )
