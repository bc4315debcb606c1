"""The kinds of learning, told apart by their feedback and their targets."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Annotated

from quizgen import (
    Axis,
    Box,
    Card,
    Choice,
    Content,
    Draw,
    Exact,
    Length,
    Matching,
    Mistake,
    MultipleChoice,
    Number,
    NumberTable,
    Parameters,
    Plot,
    Question,
    Rational,
    Scenario,
    Step,
    Table,
    Text,
    Tier,
    Written,
    problem,
    require,
    rounded,
)

from .scenarios.paradigms import (
    ACTION_FEEDBACK,
    AIMS,
    CATEGORY_FEEDBACK,
    CLAIMS,
    DISGUISES,
    MONITORS,
    PLAIN,
    QUANTITY_FEEDBACK,
    SAMPLES,
    SETUPS,
    TARGETS,
    WORKPLACES,
    ActionFeedback,
    Aim,
    CategoryFeedback,
    Claim,
    Disguise,
    Feedback,
    Monitor,
    QuantityFeedback,
    Sample,
    Setup,
    Target,
    Workplace,
)
from .solvers import by_hand
from .solvers.statistics import centred, dot, mean, sum_of_squares
from .solvers.unsupervised import bin_counts, overlaps, scatter, split

CARD = Card(
    "Kinds of learning",
    formulas={
        "Within-group scatter": r"$\sum_{\text{groups}} \sum_{x \in \text{group}} (x - "
        r"\bar{x}_{\text{group}})^2$",
        "Histogram density": r"$\text{count in bin} / (n \times \text{width of bin})$",
    },
    traps=[
        "The feedback decides the paradigm: answers for all examples, for some, for none, or "
        "rewards.",
        "The target decides between classification and regression. A number may only name a class.",
        "A reward scores the action taken. A label gives the right answer.",
        "Depth describes a model. A deep network can learn from any kind of feedback.",
    ],
)

BY_INPUTS = Mistake(
    "judged-by-inputs",
    "The target decides between classification and regression. The inputs do not.",
)
WRONG_MEASURE = Mistake(
    "wrong-measure",
    "Classes are right or wrong, so count matches. Quantities are near or far, so measure errors.",
)
NEEDS_LABELS = Mistake(
    "needs-labels", "A program can learn structure from examples that have no labels."
)
REWARD_AS_LABEL = Mistake(
    "rewards-as-labels", "A reward scores the action taken. It does not give the right one."
)
UNLABELLED_IGNORED = Mistake(
    "ignored-unlabelled", "Only some examples have labels, and the others are used too."
)
DEPTH_AS_FEEDBACK = Mistake(
    "depth-as-feedback", "Depth describes the model, and says nothing about the feedback."
)
CODES_AS_QUANTITIES = Mistake(
    "codes-as-quantities", "A number that only names a class does not make a task regression."
)
BY_NAME = Mistake("judged-by-name", "Logistic regression predicts a class, despite its name.")
GROUPS_AS_CLASSES = Mistake(
    "groups-as-classes", "Groups that a program forms for itself are not classes given as labels."
)
SWAPPED_AIMS = Mistake(
    "swapped-aims", "Clustering forms groups. Density estimation says how probable values are."
)
UNSQUARED = Mistake("unsquared", "Scatter adds the squares of the distances from the mean.")
AVERAGED = Mistake("averaged-scatter", "Scatter is a sum. Do not divide it by the size of a group.")
NO_WIDTH = Mistake(
    "ignored-width", "This is the bin's share of the data. Divide by its width to get a density."
)
NO_TOTAL = Mistake(
    "ignored-total", "Divide by the number of values too, so that the total area is 1."
)
WHOLE_BINS = Mistake("whole-bins", "Only the part of each bar that lies in the range counts.")
COUNTED_VALUES = Mistake(
    "counted-values",
    "This counts the sample. The histogram spreads each bin's share evenly across it.",
)
UNREVISED = Mistake(
    "unrevised",
    "The kind of learning follows the feedback, even when a stage's job stays the same.",
)

# The mistake that each disguise invites, and the kind that it suggests.
LURES = {
    "codes": (CODES_AS_QUANTITIES, "regression"),
    "logistic": (BY_NAME, "regression"),
    "inputs": (BY_INPUTS, "classification"),
    "groups": (GROUPS_AS_CLASSES, "classification"),
    "rewards": (REWARD_AS_LABEL, "classification"),
    "depth": (DEPTH_AS_FEEDBACK, "deep"),
}


def _check_items(items: Sequence[Scenario]) -> None:
    require(0 < len(items) == len(set(items)), "give one or more scenarios, each only once")


def _misread(kinds: Mapping[str, str], **readings: str) -> dict[str, str]:
    """The answers of a student who takes some kinds for others."""
    return {name: readings.get(kind, kind) for name, kind in kinds.items()}


def _lured(kinds: Mapping[str, str], lures: Mapping[str, str]) -> dict[Mistake, dict[str, str]]:
    """The answers of a student who falls for each disguise."""
    return {
        mistake: {name: wrong if lures.get(name) == lure else kind for name, kind in kinds.items()}
        for lure, (mistake, wrong) in LURES.items()
        if lure in lures.values()
    }


def some_targets(draw: Draw) -> Parameters:
    *targets, scored = draw.sample(TARGETS, 4)
    draw.require(len({target.kind for target in targets}) > 1, "the targets are all of one kind")
    return {"targets": targets, "scored": scored}


@problem(Tier.VERY_EASY, some_targets, minutes=2, apart=["targets", "scored"])
def target(targets: list[Target], scored: Target) -> Question:
    """Tell classification from regression, and choose a measure to suit."""
    _check_items(targets)
    reasons = {"classification": "a category", "regression": "a quantity"}
    is_class = scored.kind == "classification"
    return Question(
        "Each model below is trained on examples for which the right answer is known.",
        Matching(
            "kinds",
            "Name the kind of task that each model performs.",
            items={one.name: f"It predicts {one.text}." for one in targets},
            options={"classification": "Classification", "regression": "Regression"},
            reuse=True,
            shuffle=False,
            answer={one.name: one.kind for one in targets},
            solution=[
                f"Predicting {one.text}: the target is {reasons[one.kind]}, so this is {one.kind}."
                for one in targets
            ],
            weight=3,
        ),
        Choice(
            "measure",
            "Which measure better suits a model that predicts <<scored.text>>?",
            options={
                "accuracy": "The share of its predictions that are exactly right",
                "error": "The mean squared distance of its predictions from the truth",
            },
            answer="accuracy" if is_class else "error",
            mistakes={WRONG_MEASURE: "error" if is_class else "accuracy"},
            solution=[
                "The target is a category. A predicted category is right or wrong, so use accuracy."
                if is_class
                else "The target is a quantity. A prediction is seldom exact, so measure its error."
            ],
        ),
        lesson="Look at the target. A category means classification, scored by accuracy; a "
        "quantity means regression, scored by the size of the errors.",
    )


def some_setups(draw: Draw) -> Parameters:
    setups = draw.sample(SETUPS, 5)
    draw.require(len({setup.kind for setup in setups}) >= 3, "the setups are of under three kinds")
    return {"setups": setups}


@problem(Tier.EASY, some_setups, minutes=3)
def feedback(setups: list[Setup]) -> Question:
    """Tell supervised, unsupervised, semi-supervised and reinforcement learning apart."""
    _check_items(setups)
    kinds = {setup.name: setup.kind for setup in setups}
    paradigms = ["supervised", "unsupervised", "semi-supervised", "reinforcement"]
    return Question(
        "Each learner below uses all the data and feedback described, and has nothing else.",
        Matching(
            "kinds",
            "Name the kind of learning in each case.",
            items={setup.name: setup.text for setup in setups},
            options={kind: kind.capitalize() for kind in paradigms}
            | {"none": "No learning is possible"},
            reuse=True,
            shuffle=False,
            answer=kinds,
            mistakes={
                NEEDS_LABELS: _misread(kinds, unsupervised="none"),
                REWARD_AS_LABEL: _misread(kinds, reinforcement="supervised"),
                UNLABELLED_IGNORED: _misread(kinds, **{"semi-supervised": "supervised"}),
            },
            solution=[
                f"Case {i}: {setup.why} This is {setup.kind} learning."
                for i, setup in enumerate(setups, 1)
            ],
        ),
        lesson="Ask what the learner is told: the answer for every example, for some, for none, "
        "or only how well its own actions turned out.",
    )


KINDS = {
    "classification": "Supervised classification",
    "regression": "Supervised regression",
    "unsupervised": "Unsupervised learning",
    "reinforcement": "Reinforcement learning",
}

TEMPTATIONS = {
    "codes": "The numeric output suggests regression.",
    "logistic": "The name of the method suggests regression.",
    "inputs": "The categories in the description suggest classification.",
    "groups": "The talk of classes or labels suggests classification.",
    "rewards": "The two-valued feedback looks like a class label.",
    "depth": "The deep network may seem to make it a kind of its own.",
}


def _disguise(draw: Draw, lure: str) -> Disguise:
    return draw.choice(DISGUISES, where=lambda disguise: disguise.lure == lure)


def some_disguises(draw: Draw) -> Parameters:
    # Depth points to no particular wrong kind, so it is never the disguise to be explained.
    *others, last = draw.sample([lure for lure in LURES if lure != "depth"], 4)
    *projects, disputed = (
        _disguise(draw, lure) for lure in [*draw.shuffled([*others, "depth"]), last]
    )
    claims = draw.sample(CLAIMS, 4)
    draw.require(
        len({claim.is_true for claim in claims}) > 1, "the claims are all true or all false"
    )
    return {"projects": projects, "disputed": disputed, "claims": claims}


@problem(Tier.MODERATE, some_disguises, minutes=7, apart=["projects", "disputed", "claims"])
def disguises(projects: list[Disguise], disputed: Disguise, claims: list[Claim]) -> Question:
    """See through class codes, misleading names and deep networks."""
    _check_items(projects)
    _check_items(claims)
    kinds = {project.name: project.kind for project in projects}
    mistake, suggested = LURES[disputed.lure]
    return Question(
        "Each project below has only the data and feedback described.",
        Matching(
            "kinds",
            "Name the kind of learning problem in each project.",
            items={project.name: project.text for project in projects},
            options=KINDS | {"deep": "None of these: its model makes it a kind of its own"},
            reuse=True,
            shuffle=False,
            answer=kinds,
            mistakes=_lured(kinds, {project.name: project.lure for project in projects}),
            solution=[
                f"Project {i}: {project.why} This is {KINDS[project.kind].lower()}."
                for i, project in enumerate(projects, 1)
            ],
            weight=4,
        ),
        MultipleChoice(
            "claims",
            "Which of these statements are true?",
            options={claim.name: claim.text for claim in claims},
            answer=[claim.name for claim in claims if claim.is_true],
            solution=[f"“{claim.text}” {claim.is_true}. {claim.why}" for claim in claims],
            weight=2,
        ),
        Written(
            "explain",
            [
                "Consider this project. <<disputed.text>>",
                "Name the kind of learning problem. What in the description might suggest "
                "otherwise, and why is that misleading?",
            ],
            answer=f"It is {KINDS[disputed.kind].lower()}. {TEMPTATIONS[disputed.lure]} "
            f"{disputed.why}",
            rubric=[
                f"Names {KINDS[disputed.kind].lower()}",
                "Finds the misleading detail, and argues from the target or the feedback",
            ],
            mistakes={mistake: f"calls it {KINDS.get(suggested, 'only deep learning').lower()}"},
            weight=2,
        ),
        lesson="Ignore the name of the method and how the answers are stored. Ask what feedback "
        "there is, and whether the target is a category or a quantity.",
    )


def three_clumps(draw: Draw) -> Parameters:
    story = draw.choice(SAMPLES)
    shapes: dict[int, list[tuple[int, ...]]] = {
        2: [(-1, 1), (-2, 2)],
        3: [(-1, 0, 1), (-2, 0, 2), (-2, -1, 3), (-3, 1, 2)],
    }
    a, b, c = sizes = draw.shuffled([2, 3, 3])
    # These gaps give whole or half means when the middle clump joins either neighbour.
    first, second = (
        draw.choice([gap for gap in range(8, 16) if 2 * b * gap % (b + other) == 0])
        for other in (a, c)
    )
    start = draw.integer(*story.least) + 3
    centres = [start, start + first, start + first + second]
    clumps = [
        [centre + step for step in draw.choice(shapes[size])]
        for centre, size in zip(centres, sizes, strict=True)
    ]
    values = [value for clump in clumps for value in clump]
    cuts = [(left[-1] + right[0]) // 2 for left, right in pairwise(clumps)]
    draw.require(not set(cuts) & set(values) and (a, first) != (c, second))

    # The inner edges are placed so that no bin is empty.
    edges = [values[0] - draw.integer(0, 2)]
    for clump in clumps[1:]:
        held = min(value for value in values if value >= edges[-1])
        edges.append(
            draw.choice(
                [edges[-1] + w for w in (4, 5, 8, 10, 12, 15) if held < edges[-1] + w <= clump[-1]]
            )
        )
    edges.append(edges[-1] + next(w for w in (5, 10, 20, 25, 40) if edges[-1] + w > values[-1]))
    draw.require(len({right - left for left, right in pairwise(edges)}) > 1)
    inner = [
        [x for x in range(left + 1, right) if x not in values] for left, right in pairwise(edges)
    ]
    low, high, point = map(draw.choice, draw.choice([inner, [*inner[1:], inner[0]]]))
    # Taking whole bins and counting the sample must give different wrong answers.
    bins = zip(bin_counts(values, edges), overlaps(edges, low, high), strict=True)
    draw.require(sum(c for c, width in bins if width) != sum(low <= v <= high for v in values))
    aims = [
        draw.choice(AIMS, where=lambda aim: aim.kind == "clustering"),
        draw.choice(AIMS, where=lambda aim: aim.kind == "density"),
    ]
    third = draw.choice(AIMS, where=lambda aim: aim not in aims)
    return {
        "values": values,
        "cuts": cuts,
        "edges": edges,
        "point": point,
        "between": (low, high),
        "aims": draw.shuffled([*aims, third]),
        "story": story,
    }


def _group_working(side: str, cut: Exact, group: list[Exact]) -> Content:
    # Distances from a mean whose decimals run on cannot be written out exactly.
    is_short = (mean(group) * 10**4).is_integer
    return Text(
        "<<side>> <<cut>>: "
        + (
            "the mean of <<group>> is $<<middle>>$. The squared distances from it add up to "
            "$$<<plus(distances, '#^2')>> = <<total>>$$"
            if is_short
            else "the values are <<group>>. Their squared distances from their mean add up to "
            r"$$\sum x^2 - \frac{(\sum x)^2}{<<len(group)>>} = <<squares>> - "
            r"\frac{<<abs(sum(group))>>^2}{<<len(group)>>} = <<total>>$$"
        ),
        side=side,
        cut=cut,
        group=group,
        middle=mean(group),
        distances=[abs(distance) for distance in centred(group)],
        squares=sum_of_squares(group),
        total=_as_printed(scatter(group)),
    )


def _scatter_working(cut: Exact, groups: list[list[Exact]]) -> list[Content]:
    below, above = groups
    return [
        _group_working("Below", cut, below),
        _group_working("Above", cut, above),
        Text(
            "The cut at <<cut>> has scatter $<<plus(parts)>> = <<total>>$.",
            cut=cut,
            parts=[_as_printed(scatter(group)) for group in groups],
            total=_as_printed(scatter(below) + scatter(above)),
        ),
    ]


def _places(values: Sequence[Exact]) -> int:
    """Four decimal places, or more if a small value would lose its figures."""
    least, places = min((value for value in values if value), default=1), 4
    while least * 10**places < 30:
        places += 1
    return places


def _as_printed(value: Exact) -> Exact:
    return rounded(value, _places([value])).trimmed()


def _histogram(edges: list[Rational], heights: list[Exact], low: Exact, high: Exact) -> Plot:
    bars = list(zip(pairwise(edges), heights, strict=True))
    return Plot(
        *(Box(a, b, 0, height) for (a, b), height in bars),
        *(
            Box(max(a, low), min(b, high), 0, height, stroke=None, shaded=True)
            for (a, b), height in bars
            if a < high and low < b
        ),
        x=Axis("<<cap(story.quantity)>>", ticks={edge: edge for edge in edges}),
        y=Axis("Density", 0),
        description="The histogram, shaded from <<low>> to <<high>>.",
        grid=False,
    )


@problem(Tier.HARD, three_clumps, minutes=13)
def groups_and_density(
    values: Annotated[list[Rational], Length(2, 200)],
    cuts: list[Rational],
    edges: list[Rational],
    point: Rational,
    between: tuple[Rational, Rational],
    aims: tuple[Aim, ...] = (AIMS[0], AIMS[3], AIMS[6]),
    story: Sample = PLAIN,
) -> Question:
    """Separate clustering from density estimation, and carry out each."""
    _check_items(aims)
    require(len(cuts) == len(set(cuts)) >= 2, "give two or more different cuts")
    values, n, (low, high) = sorted(values), len(values), between
    groupings = [split(values, cut) for cut in cuts]
    scatters = [sum(map(scatter, groups)) for groups in groupings]
    require(scatters.count(min(scatters)) == 1, "two cuts tie for the least scatter")
    counts = bin_counts(values, edges)
    require(edges[0] <= point <= edges[-1], "the point must lie in a bin")
    require(low < high, "between must go from a lower number to a higher one")
    widths = [right - left for left, right in pairwise(edges)]
    heights = [count / (n * width) for count, width in zip(counts, widths, strict=True)]
    at = bin_counts([point], edges).index(1)
    inside = overlaps(edges, low, high)
    touched = [i for i, width in enumerate(inside) if width]
    require(touched, "between must overlap a bin")
    kinds = {aim.name: aim.kind for aim in aims}
    sides = [list(map(by_hand.floats, groups)) for groups in groupings]

    def from_means(mean: by_hand.Rounder, square: by_hand.Rounder) -> list[float]:
        def one(group: list[float]) -> float:
            middle = mean(sum(group) / len(group))
            return by_hand.squares((value - middle for value in group), square)

        return [sum(map(one, groups)) for groups in sides]

    return Question(
        "An analyst has the <<story.quantity>><% if story.unit %>, in <<story.unit>>,<% endif %> "
        "of each of $n = <<n>>$ <<story.things>>, and knows nothing else about them.",
        Table.across({"<<cap(story.quantity)>>": values}),
        "A *cut* divides the values into those below it and those above. Its *scatter* is the sum, "
        "over all the values, of the squared distance from the mean of the value's own group.",
        "The analyst also draws a histogram with bin edges <<edges>>, scaled so that the total "
        "area of its bars is 1. A bin holds its left edge, and the last bin holds both edges.",
        Matching(
            "aims",
            "What does each of these aims call for?",
            items={aim.name: aim.text for aim in aims},
            options={
                "clustering": "Clustering",
                "density": "Density estimation",
                "supervised": "Labels, which the analyst lacks",
            },
            reuse=True,
            shuffle=False,
            answer=kinds,
            mistakes={
                SWAPPED_AIMS: _misread(kinds, clustering="density", density="clustering"),
                NEEDS_LABELS: _misread(kinds, clustering="supervised"),
            },
            solution=[f"Aim {i}: {aim.why}" for i, aim in enumerate(aims, 1)],
            weight=2,
        ),
        NumberTable(
            "scatters",
            "Find the scatter of each cut.",
            answer=scatters,
            decimals=1,
            keep=2,
            by_hand=from_means,
            within=(0, None),
            columns=[Text("Cut at <<cut>>", cut=cut) for cut in cuts],
            mistakes={
                UNSQUARED: [
                    sum(abs(d) for group in groups for d in centred(group)) for groups in groupings
                ],
                AVERAGED: [
                    sum(scatter(group) / len(group) for group in groups) for groups in groupings
                ],
            },
            solution=[
                line
                for cut, groups in zip(cuts, groupings, strict=True)
                for line in _scatter_working(cut, groups)
            ],
            weight=4,
        ),
        Choice(
            "better",
            f"Judged by scatter, which cut groups the values {'best' if cuts[2:] else 'better'}?",
            options={
                f"cut{i + 1}": Text("The cut at <<cut>>", cut=cut) for i, cut in enumerate(cuts)
            },
            shuffle=False,
            answer=lambda scatters: f"cut{scatters.index(min(scatters)) + 1}",
            solution=["Less scatter means tighter groups, and the cut at <<best>> has the least."],
        ),
        Number(
            "height",
            "How high is the histogram at <<point>>?",
            answer=heights[at],
            decimals=4,
            within=(0, None),
            mistakes={NO_WIDTH: Rational(counts[at], n), NO_TOTAL: counts[at] / widths[at]},
            solution=[
                "The bin from <<edges[at]>> to <<edges[at + 1]>> holds <<counts[at]>> of the <<n>> "
                "values. That share is the bar's area, so divide it by the width.",
                r"$$\frac{<<counts[at]>>}{<<n>> \times <<widths[at]>>} <<equals(height)>>$$",
            ],
            weight=2,
        ),
        Step("heights", heights, decimals=_places(heights)),
        Number(
            "probability",
            "Taking the histogram as the density, what is the probability, from 0 to 1, that a "
            "new value lies between <<low>> and <<high>>?",
            answer=lambda heights: dot(heights, inside),
            decimals=3,
            keep=4,
            by_hand=lambda share, height, term: sum(
                term(
                    height(share(counts[i] / n) / by_hand.near(widths[i])) * by_hand.near(inside[i])
                )
                for i in touched
            ),
            within=(0, 1),
            mistakes={
                WHOLE_BINS: Rational(sum(counts[i] for i in touched), n),
                COUNTED_VALUES: Rational(sum(1 for value in values if low <= value <= high), n),
            },
            solution=[
                [
                    "A probability is an area under the density.",
                    _histogram(edges, heights, low, high),
                ],
                *(
                    f"<% set i = {i} %>The bin from <<edges[i]>> to <<edges[i + 1]>> holds "
                    r"<<count(counts[i], 'value')>>, so its height is $\frac{<<counts[i]>>}{<<n>> "
                    r"\times <<widths[i]>>} = <<heights[i]>>$. Its shaded width is <<inside[i]>>."
                    for i in touched
                ),
                "Multiply height by shaded width, over the bars in the range."
                r"$$<<plus(pieces, '\\frac{#1}{#2} \\times #3')>> "
                r"<<equals(probability)>>$$",
            ],
            weight=3,
        ),
        lesson="Neither task needs labels. Clustering says which examples belong together; "
        "density estimation says how probable each region is.",
        n=n,
        low=low,
        high=high,
        best=cuts[scatters.index(min(scatters))],
        pieces=[(counts[i], n * widths[i], inside[i]) for i in touched],
        for_key=locals(),
    )


Records = tuple[CategoryFeedback, QuantityFeedback, ActionFeedback]

STAGES = ("Sorter", "Estimator", "Chooser", "Monitor")
STAGE_KINDS = {
    "classification": "Supervised classification",
    "regression": "Supervised regression",
    "semi-supervised": "Semi-supervised learning",
    "clustering": "Clustering",
    "density": "Density estimation",
    "reinforcement": "Reinforcement learning",
}


def _stage_kinds(stages: Sequence[Feedback | Monitor]) -> dict[str, str]:
    return {stage: one.kind for stage, one in zip(STAGES, stages, strict=False)}


def _labelling(
    year: str, stages: Sequence[Feedback | Monitor], more: Mapping[Mistake, object]
) -> Matching:
    kinds = _stage_kinds(stages)
    named = dict(zip(kinds, stages, strict=True))
    lures = {stage: one.lure for stage, one in named.items() if isinstance(one, Feedback)}
    return Matching(
        year,
        f"Give the most exact name for the learning of each of these stages in the {year} year.",
        items=list(kinds),
        options=STAGE_KINDS,
        reuse=True,
        shuffle=False,
        answer=kinds,
        mistakes={**_lured(kinds, lures), **more},
        solution=[
            f"{stage}: {one.why} This is {STAGE_KINDS[one.kind].lower()}."
            for stage, one in named.items()
        ],
        weight=len(stages),
    )


def a_pipeline(draw: Draw) -> Parameters:
    pools: list[Sequence[Feedback]] = [CATEGORY_FEEDBACK, QUANTITY_FEEDBACK, ACTION_FEEDBACK]
    before, after = zip(*(draw.sample(pool, 2) for pool in pools), strict=True)
    changes = sum(a.kind != b.kind for a, b in zip(before, after, strict=True))
    draw.require(changes >= 2, "the feedback changes kind in under two stages")
    return {
        "place": draw.choice(WORKPLACES),
        "before": before,
        "after": after,
        "monitor": draw.choice(MONITORS),
    }


@problem(Tier.VERY_HARD, a_pipeline, minutes=14, apart=["place", "before", "after", "monitor"])
def pipeline(place: Workplace, before: Records, after: Records, monitor: Monitor) -> Question:
    """Label each stage of a pipeline, and revise the labels when its feedback changes."""
    kinds = _stage_kinds([*after, monitor])
    labelled = ("classification", "regression", "semi-supervised")
    testable = [stage for stage, kind in kinds.items() if kind in labelled]
    rewarded = [stage for stage, kind in kinds.items() if kind == "reinforcement"]
    return Question(
        "<<place.who>> keeps records of 20,000 <<place.items>>. The <<place.inputs>> in these "
        "records are the inputs to a system with four stages.",
        "- The **sorter** puts each <<place.item>> in one of four groups, meant to reflect the "
        "<<place.category>>.\n"
        "- The **estimator** predicts the <<place.quantity>>, or whatever the records give "
        "in its place.\n"
        "- The **chooser** picks one of three <<place.actions>> for each <<place.item>>.\n"
        f"- The **monitor** {monitor.text}.",
        "Each stage learns from the inputs of all the records, and from any feedback about its "
        "own output. It uses nothing else. In the **first year**, this is all the feedback:",
        "\n".join(f"- {one.text}" for one in before),
        "In the **second year**, every stage is replaced by a deep network and trained afresh on "
        "20,000 new records. The old ones are discarded, and this is all the feedback:",
        "\n".join(f"- {one.text}" for one in after),
        _labelling("first", [*before, monitor], {}),
        # The monitor uses no feedback, so asking again would mark one answer twice.
        _labelling("second", after, {UNREVISED: _stage_kinds(before)}),
        MultipleChoice(
            "testable",
            "In the second year, which stages could be tested by setting some records aside and "
            "comparing the stage's outputs on them with right answers that those records give?",
            options=STAGES,
            shuffle=False,
            answer=testable,
            mistakes={
                REWARD_AS_LABEL: testable + rewarded,
                GROUPS_AS_CLASSES: [
                    stage for stage, kind in kinds.items() if kind in (*labelled, "clustering")
                ],
            },
            solution=[
                "Such a test needs the right output for at least some records. A few labels are "
                "enough, but rewards and bare inputs give no right outputs.",
                "In the second year, right outputs are recorded for the <<testable_names>>.",
            ],
            weight=2,
        ),
        Written(
            "shortcut",
            "In a third year, the only feedback for the chooser is a log of its past choices, each "
            "with a score for the result. A colleague proposes to keep the well-scored entries, "
            "and train a classifier with their choices as the right answers. Give two distinct "
            "reasons why this may never find the best choices, and say what is needed instead.",
            answer="A good score does not show that a choice was the best: the others were not "
            "tried on that <<place.item>>, and an easy case may score well whatever is chosen. "
            "Also, the log holds only what the old chooser liked to do, so a better choice that it "
            "seldom made will seldom be a label, and the classifier will copy its habits. The "
            "chooser needs to explore, trying other choices on similar cases and moving towards "
            "those that score higher. That is reinforcement learning.",
            rubric=[
                "A score judges only the choice made, so a well-scored choice need not be the best",
                "A second reason: the log reflects the old chooser's habits, or hard cases and the "
                "lessons of poor scores are thrown away",
                "Other choices must be tried and their scores compared, directly or through a "
                "model that predicts each choice's score",
            ],
            mistakes={REWARD_AS_LABEL: "accepts a well-scored choice as the right answer"},
            weight=3,
            space=7,
        ),
        lesson="A stage's kind of learning follows from its feedback. The same job changes kind "
        "when the feedback changes, and does not when the model becomes deep.",
        testable_names=[stage.lower() for stage in testable],
    )


@problem(Tier.EASY, minutes=8, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """Define classification, regression, clustering, density estimation and deep learning."""
    return Question(
        "This question is about the kinds of machine learning.",
        Written(
            "supervised",
            "Define classification and regression, and give an example of each.",
            answer="Both learn to predict a target from examples whose targets are given. In "
            "classification the target is one of a set of categories, such as whether a tumour is "
            "malignant. In regression it is a quantity, such as a patient's blood sugar level.",
            rubric=[
                "Both learn from examples with known targets",
                "Classification predicts a category, with an example",
                "Regression predicts a quantity, with an example",
            ],
            mistakes={BY_INPUTS: "tells them apart by the type of their inputs"},
            weight=3,
            space=5,
        ),
        Written(
            "unsupervised",
            "Define clustering and density estimation, and say what feedback they need.",
            answer="Clustering divides examples into groups so that those in a group are alike. "
            "Density estimation models the distribution that the examples came from, and so says "
            "which inputs are probable and which are rare. Both learn from inputs alone, with "
            "no labels or rewards.",
            rubric=[
                "Clustering finds groups of similar examples",
                "Density estimation models how the inputs are distributed",
                "Neither needs labels or other feedback",
            ],
            mistakes={NEEDS_LABELS: "says that the groups must be given in advance"},
            weight=3,
            space=5,
        ),
        Written(
            "deep",
            "Define deep learning. How does it relate to supervised, unsupervised and "
            "reinforcement learning?",
            answer="Deep learning uses neural networks with many layers, each of which learns "
            "features from the outputs of the layer before. It is a choice of model, not a kind "
            "of feedback, so it can be used in any of the three.",
            rubric=[
                "Networks of many layers, which learn their own features",
                "A kind of model, usable with any kind of feedback",
            ],
            mistakes={DEPTH_AS_FEEDBACK: "lists it as a fourth kind of feedback"},
            weight=2,
            space=4,
        ),
        lesson="Feedback, target and model are three separate questions about a learner.",
    )
