"""Labellings, shattering and the VC dimension."""

from collections.abc import Sequence
from math import comb
from typing import Annotated

from quizgen import (
    Axis,
    Card,
    Content,
    Draw,
    Exact,
    Matching,
    Math,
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
    linear,
    problem,
    require,
    unless,
)

from .scenarios.vc_dimension import (
    HALF_PLANE,
    LINE_SHAPES,
    PLAIN,
    PLANE_SHAPES,
    RECTANGLE,
    STORIES,
    THEOREMS,
    Shape,
    Story,
    Theorem,
)
from .solvers.shattering import (
    Finding,
    Hypothesis,
    Report,
    achievable,
    bounds,
    in_general_position,
    mask_of,
    members,
    obstacle,
)
from .solvers.statistics import plain

CARD = Card(
    "VC dimension",
    formulas={
        "Labelling": "A choice of 0 or 1 for each of $N$ points",
        "Shattering": r"$\mathcal{H}$ shatters a set if it can produce every labelling of it",
        "VC dimension": r"$\mathrm{VC}(\mathcal{H})$ is the largest size of *some* shattered set",
    },
    traps=[
        "$N$ points have $2^N$ labellings, not $2N$ or $N^2$.",
        "One shattered set gives a lower bound. An upper bound must cover every set of its size.",
        "The dimension need not equal the number of parameters.",
        "Check whether the class lets the two labels swap sides.",
    ],
)

DOUBLES = Mistake("two-n", "The choices for the points multiply: there are $2^N$, not $2N$.")
SQUARES = Mistake("n-squared", "Each of $N$ points has 2 choices: there are $2^N$, not $N^2$.")
ALL_ACHIEVABLE = Mistake(
    "counts-every-labelling", "This takes every labelling, whether or not the class can produce it."
)
SWAPS_LABELS = Mistake("swaps-labels", "This class does not let the two labels change places.")
ONE_WAY = Mistake("one-polarity", "This class lets either label take either side.")
SKIPS_CONSTANT = Mistake(
    "skips-constant-labellings", "All 0 and all 1 are labellings too, and the class produces both."
)
EVERY_SET = Mistake(
    "every-arrangement",
    "One shattered set is enough for the dimension, so sets that fail give no upper bound unless "
    "every set of that size fails.",
)
COUNTS_PARAMETERS = Mistake(
    "counts-parameters", "The dimension can be above or below the number of parameters."
)
FIRST_FAILURE = Mistake(
    "first-failing-size",
    "This is the first size that cannot be shattered; the dimension is one less.",
)
ONE_LABELLING = Mistake("one-labelling", "Shattering needs every labelling of the same points.")
NEARLY = Mistake("nearly-shattered", "A set with even one labelling missing is not shattered.")
IGNORES_NEAR_MISS = Mistake(
    "ignores-near-miss", "With just one labelling missing, the set less any one point is shattered."
)
IGNORES_SIZE = Mistake(
    "ignores-class-size",
    "Shattering $N$ points takes $2^N$ hypotheses, so a finite class is limited.",
)
WRONG_WAY = Mistake(
    "wrong-direction", "Lower bounds pass to larger classes and upper bounds to smaller ones only."
)

NAMES = "PQRSTUVW"
SETTING = (
    "<<cap(story.who)>> labels <<story.items>> as <<story.positive>> (1) or not (0)"
    "<% if story.inputs[0] %>, from rescaled scores for <<scores>>"
    "<% else %>, from <<scores>><% endif %>."
)
FORMS = {
    "above": r"$x \ge <<n[0]>>$",
    "below": r"$x \le <<n[0]>>$",
    "between": r"$<<n[0]>> \le x \le <<n[1]>>$",
    "outside": r"$x$ is outside $[<<n[0]>>, <<n[1]>>]$",
    "two": r"$<<n[0]>> \le x \le <<n[1]>>$ or $<<n[2]>> \le x \le <<n[3]>>$",
    "corner": r"$x_1 \ge <<n[0]>>$ and $x_2 \ge <<n[1]>>$",
    "box": r"$<<n[0]>> \le x_1 \le <<n[1]>>$ and $<<n[2]>> \le x_2 \le <<n[3]>>$",
    "side": r"$<<score>> \ge <<n[2]>>$",
}


def _symbols(inputs: int) -> list[str]:
    return ["$x$"] if inputs == 1 else [f"$x_{index + 1}$" for index in range(inputs)]


def _setting(story: Story, inputs: int) -> Text:
    scores = [
        Text(f"<<name>> ({symbol})" if name else symbol, name=name)
        for name, symbol in zip(story.inputs, _symbols(inputs), strict=False)
    ]
    return Text(SETTING, scores=scores)


def _checked(points: Sequence[Sequence[Exact]], shape: Shape) -> list[tuple[Exact, ...]]:
    require(2 <= len(points) <= len(NAMES), f"give from 2 to {len(NAMES)} points")
    require(
        all(len(point) == shape.inputs for point in points),
        f"each point must be {'[x]' if shape.inputs == 1 else '[x, y]'} for this shape",
    )
    found = [tuple(map(plain, point)) for point in points]
    require(len(set(found)) == len(found), "no two points may be the same")
    return found


def _scene(story: Story, shape: Shape, points: Sequence[Sequence[Exact]]) -> Content:
    """The class, and the points as a table and a figure."""
    names, symbols = list(NAMES[: len(points)]), _symbols(shape.inputs)
    columns = list(zip(*points, strict=True))
    axes = [
        Axis(symbol, min(values) - 1, max(values) + 1, step=1)
        if all(value % 1 == 0 for value in values) and max(values) - min(values) <= 16
        else Axis(symbol)
        for symbol, values in zip(symbols, columns, strict=True)
    ]
    scene: list[Content] = [
        _setting(story, shape.inputs),
        r"The class $\mathcal{H}$ consists of "
        + shape.rule
        + " A labelling of the points below is "
        r"*achievable* if some hypothesis in $\mathcal{H}$ produces it.",
        Table(columns, columns=names, labels=symbols),
    ]
    if shape.inputs == 2:
        dots = Points(points, names=names)
        scene.append(
            Plot(dots, x=axes[0], y=axes[1], square=True, description="The points on a grid.")
        )
    return scene


def _in_order(points: Sequence[Sequence[Exact]], rows: dict[str, list[int]]) -> list[Content]:
    """Points on a line, and any labellings of them, from left to right."""
    order = sorted(range(len(points)), key=lambda index: points[index][0])
    if len(points[0]) > 1 or order == sorted(order):
        return []
    # As text, a label does not take on the decimals of the input above it.
    cells = [
        [points[i][0] for i in order],
        *([str(row[i]) for i in order] for row in rows.values()),
    ]
    return [
        "First put the points in order from left to right.",
        Table(cells, columns=[NAMES[index] for index in order], labels=["$x$", *rows]),
    ]


def _witness(hypothesis: Hypothesis) -> Text:
    numbers = hypothesis.numbers
    return Text(FORMS[hypothesis.form], n=numbers, score=linear(numbers[:2], "x_1", "x_2"))


def _why_not(
    shape: Shape, points: Sequence[Sequence[Exact]], found: dict[int, Hypothesis], labelling: int
) -> Text:
    culprits = sorted(obstacle(found, labelling, len(points)), key=lambda i: points[i][0])
    labels = [labelling >> index & 1 for index in culprits]
    ones = [NAMES[index] for index in sorted(culprits) if labelling >> index & 1]
    zeros = [NAMES[index] for index in sorted(culprits) if not labelling >> index & 1]
    if shape.inputs == 1:
        return Text(
            "from left to right, <<names>> are labelled $<<labels>>$, which no hypothesis allows",
            names=[NAMES[index] for index in culprits],
            labels=labels,
        )
    if "side" not in shape.forms:
        source = "every <<shape.name>> that holds <<ones>> also holds <<zeros>>"
        return Text(source, ones=ones, zeros=zeros)
    few, many = sorted([ones, zeros], key=len)
    if len(few) == 2:
        source = "the segment <<few>> crosses the segment <<many>>, which has the other label"
    else:
        place = "in the triangle" if len(many) == 3 else "on the segment"
        source = f"<<few>> lies {place} <<many>>, which has the other label"
    return Text(source, few="".join(few), many="".join(many))


def _one_way(shape: Shape, points: Sequence[Sequence[Exact]]) -> dict[int, Hypothesis]:
    """What is left if the class's mirrored form is overlooked; empty if it has none."""
    return achievable(shape.forms[:1], points) if {"below", "outside"} & {*shape.forms} else {}


def _arrangement(draw: Draw, shape: Shape, size: int) -> list[tuple[int, ...]]:
    if shape.inputs == 1:
        return [(x,) for x in sorted(draw.sample(range(1, 16), size))]
    xs, ys = (draw.sample(range(1, 9), size) for _ in range(2))
    points: list[tuple[int, ...]] = sorted(zip(xs, ys, strict=True))
    draw.require(in_general_position(points), "three points lie on a line")
    return points


def some_points(draw: Draw) -> Parameters:
    size = draw.choice([3, 5, 6, 7, 8, 9])  # At 2 and 4, N² is 2^N.
    achieved = draw.integer(size + 1, min(2**size - 1, size * size))
    return {"size": size, "achieved": achieved, "story": draw.choice(STORIES)}


@problem(Tier.VERY_EASY, some_points, minutes=2)
def labellings(size: Annotated[int, Range(1, 30)], achieved: int, story: Story = PLAIN) -> Question:
    """Count the labellings of N points."""
    total = 2**size
    require(1 <= achieved <= total, f"achieved must be from 1 to {total}")
    return Question(
        "<<cap(story.who)>> has a set of $N = <<size>>$ <<story.items>>. A *labelling* "
        "marks each member of the set as <<story.positive>> (1) or not (0).",
        Number(
            "total",
            "How many different labellings does the set have?",
            answer=total,
            within=(1, None),
            weight=2,
            mistakes={DOUBLES: 2 * size, SQUARES: size**2},
            may_coincide=True,
            solution="Each member has 2 possible labels, whatever the others have, so there are "
            "$2^{<<size>>} = <<total>>$ labellings.",
        ),
        Number(
            "missing",
            "A hypothesis class can produce exactly <<count(achieved, 'labelling')>> of the set. "
            "How many more would it need in order to shatter the set?",
            answer=lambda total: total - achieved,
            within=(0, None),
            mistakes={
                mistake: wrong - achieved if achieved < wrong != total else None
                for mistake, wrong in [(DOUBLES, 2 * size), (SQUARES, size**2)]
            },
            solution="To shatter a set is to produce all its labellings, so the class needs "
            "$<<total>> - <<achieved>> = <<missing>>$ more.",
        ),
        lesson="$N$ points have $2^N$ labellings, and shattering them takes every one.",
    )


def points_and_labellings(draw: Draw) -> Parameters:
    shape = draw.choice([*LINE_SHAPES, *PLANE_SHAPES, RECTANGLE, HALF_PLANE])
    size = 6 if shape.inputs == 1 else 5
    points = draw.shuffled(_arrangement(draw, shape, size))
    found = achievable(shape.forms, points)
    mixed = [mask for mask in range(2**size) if 2 <= mask.bit_count() < size]
    possible = draw.integer(1, 2)
    masks = draw.sample([mask for mask in mixed if mask in found], possible)
    masks += draw.sample([mask for mask in mixed if mask not in found], 3 - possible)
    rows = [[mask >> index & 1 for index in range(size)] for mask in draw.shuffled(masks)]
    return {"shape": shape, "points": points, "labels": rows, "story": draw.choice(STORIES)}


@problem(Tier.EASY, points_and_labellings, minutes=5)
def is_achievable(
    shape: Shape, points: list[list[Rational]], labels: list[list[int]], story: Story = PLAIN
) -> Question:
    """Decide whether a class can produce given labellings."""
    places = _checked(points, shape)
    require(1 <= len(labels) <= 12, "give from 1 to 12 rows of labels")
    require(
        all(len(row) == len(places) and set(row) <= {0, 1} for row in labels),
        "each row of labels needs a 0 or a 1 for every point",
    )
    found, everything = achievable(shape.forms, places), 2 ** len(places) - 1
    one_way = _one_way(shape, places) or found
    masks = {f"L{number}": mask_of(row) for number, row in enumerate(labels, 1)}

    def verdicts(possible: Sequence[int]) -> dict[str, str]:
        return {name: "yes" if mask in possible else "no" for name, mask in masks.items()}

    reasons = [
        Text(
            "<<name>> is achievable: predict 1 exactly when <<h>>.",
            name=name,
            h=_witness(found[mask]),
        )
        if mask in found
        else Text(
            "<<name>> is not achievable: <<why>>.",
            name=name,
            why=_why_not(shape, places, found, mask),
        )
        for name, mask in masks.items()
    ]
    return Question(
        _scene(story, shape, places),
        "Consider the following labellings.",
        Table(labels, columns=list(NAMES[: len(places)]), labels=list(masks)),
        Matching(
            "verdicts",
            "Decide whether each labelling is achievable.",
            items=list(masks),
            options={"yes": "Achievable", "no": "Not achievable"},
            answer=verdicts(list(found)),
            reuse=True,
            shuffle=False,
            mistakes={
                SWAPS_LABELS: verdicts([*found, *(mask ^ everything for mask in found)]),
                ONE_WAY: verdicts(list(one_way)),
                ALL_ACHIEVABLE: dict.fromkeys(masks, "yes"),
            },
            solution=[
                *_in_order(places, dict(zip(masks, labels, strict=True))),
                f"A labelling is achievable exactly when {shape.test}.",
                *reasons,
            ],
        ),
        Written(
            "reasons",
            "For each labelling, give a hypothesis that produces it or say which points rule it "
            "out.",
            answer=reasons,
            rubric=[
                f"{name}: gives any hypothesis of the class that produces it."
                if mask in found
                else f"{name}: names points whose labels no hypothesis can give together."
                for name, mask in masks.items()
            ],
            space=4,
        ),
        lesson="One hypothesis shows that a labelling is achievable. To show that it is not, find "
        "a few points that defeat every hypothesis at once.",
    )


def points_and_a_class(draw: Draw) -> Parameters:
    shape = draw.choice([*LINE_SHAPES, *PLANE_SHAPES, RECTANGLE, RECTANGLE, HALF_PLANE])
    size = draw.integer(4, 6) if shape.inputs == 1 else draw.choice([4, 4, 5])
    points = _arrangement(draw, shape, size)
    return {"shape": shape, "points": points, "story": draw.choice(STORIES)}


def _sets(masks: Sequence[int]) -> list[str]:
    return sorted("".join(NAMES[index] for index in members(mask)) for mask in masks)


@problem(Tier.MODERATE, points_and_a_class, minutes=9)
def count_achievable(shape: Shape, points: list[list[Rational]], story: Story = PLAIN) -> Question:
    """Count the labellings that a class can produce."""
    places, size = _checked(points, shape), len(points)
    found, every = achievable(shape.forms, places), range(2**size)
    one_way = _one_way(shape, places) or found
    swapped = {*found, *(mask ^ every[-1] for mask in found)}
    groups = [[mask for mask in found if mask.bit_count() == k] for k in range(size + 1)]
    counts = list(map(len, groups))
    missing = min((mask for mask in every if mask not in found), key=int.bit_count, default=None)
    return Question(
        _scene(story, shape, places),
        NumberTable(
            "counts",
            "For each $k$, count the achievable labellings that have exactly $k$ positives.",
            answer=counts,
            within=(0, len(every)),
            columns=list(range(size + 1)),
            labels=["Achievable"],
            corner="$k$",
            weight=4,
            mistakes={
                ALL_ACHIEVABLE: unless([comb(size, k) for k in range(size + 1)], counts),
                SKIPS_CONSTANT: [0, *counts[1:-1], 0],
            },
            solution=[
                *_in_order(places, {}),
                f"A labelling is achievable exactly when {shape.test}. So all 0 ($k = 0$) and "
                "all 1 ($k = <<size>>$) are achievable. In between, the positives can be:",
                *(
                    Text(
                        "$k = <<k>>$: <<sets>> (<<len(sets)>> of <<of>>).",
                        k=k,
                        sets=_sets(groups[k]),
                        of=comb(size, k),
                    )
                    for k in range(1, size)
                ),
            ],
        ),
        Number(
            "total",
            "How many labellings of the points are achievable in all?",
            answer=lambda counts: sum(counts),
            within=(0, len(every)),
            space=0,
            mistakes={
                ALL_ACHIEVABLE: unless(len(every), len(found)),
                SKIPS_CONSTANT: len(found) - 2,
                SWAPS_LABELS: len(swapped) if len(found) < len(swapped) < len(every) else None,
                ONE_WAY: unless(len(one_way), len(found)),
            },
            solution="Add the counts for each number of positives: $<<plus(counts)>> = <<total>>$.",
        ),
        Written(
            "shattered",
            r"Does $\mathcal{H}$ shatter these points? If so, say how you know. If not, give a "
            "labelling that is not achievable, and say why.",
            answer="Yes. All $2^{<<size>>} = <<total>>$ labellings are achievable."
            if missing is None
            else Text(
                "No. Only <<total>> of the $2^{<<size>>} = <<2 ** size>>$ labellings are "
                "achievable. For one that is not, label just <<ones>> positive: <<why>>.",
                ones=[NAMES[index] for index in members(missing)],
                why=_why_not(shape, places, found, missing),
            ),
            rubric=["Says yes.", "Says that all $2^{<<size>>}$ labellings are achievable."]
            if missing is None
            else ["Says no, and gives a labelling that fails.", "Says why no hypothesis gives it."],
            mistakes={NEARLY: None if missing is None else "yes, as it produces many of them"},
            weight=2,
            space=3,
        ),
        lesson="Count labellings, not hypotheses: many hypotheses label the points alike. The set "
        "is shattered only if the count reaches $2^N$.",
        size=size,
    )


def a_class(draw: Draw) -> Parameters:
    return {"theorem": draw.choice(THEOREMS), "story": draw.choice(STORIES)}


@problem(Tier.HARD, a_class, minutes=12)
def establish(theorem: Theorem, story: Story = PLAIN) -> Question:
    """Establish a VC dimension with a shattered set and an upper bound."""
    d = theorem.dimension
    return Question(
        _setting(story, theorem.inputs),
        r"An input can take any real value. The class $\mathcal{H}$ consists of " + theorem.rule,
        Number(
            "dimension",
            r"What is the VC dimension of $\mathcal{H}$?",
            answer=d,
            within=(0, None),
            space=1,
            mistakes={COUNTS_PARAMETERS: unless(theorem.parameters, d), FIRST_FAILURE: d + 1},
            solution=r"Some set of <<d>> points is shattered and no set of <<d + 1>> is, so "
            r"$\mathrm{VC}(\mathcal{H}) = <<d>>$.",
        ),
        Written(
            "lower",
            r"Prove the best lower bound that you can on the VC dimension of $\mathcal{H}$.",
            answer=[
                theorem.witness,
                r"All $2^{<<d>>} = <<2 ** d>>$ labellings are produced, so "
                r"$\mathrm{VC}(\mathcal{H}) \ge <<d>>$.",
            ],
            rubric=[
                "Gives one set of <<d>> points that can be shattered.",
                "Covers all <<2 ** d>> labellings, by a list or by a general argument.",
            ],
            mistakes={ONE_LABELLING: "here is a hypothesis that separates my points"},
            weight=2,
            space=6,
        ),
        Written(
            "upper",
            r"Prove the best upper bound that you can on the VC dimension of $\mathcal{H}$.",
            answer=[
                theorem.limit,
                "So no set of <<d + 1>> points is shattered. Nor is a larger set, as its subsets "
                r"would be. Hence $\mathrm{VC}(\mathcal{H}) \le <<d>>$.",
            ],
            rubric=[
                "Argues about every set of <<d + 1>> points, not one arrangement.",
                "Says which labelling fails, or finds a group of labellings of which one must.",
                "Shows that no hypothesis produces that labelling.",
            ],
            mistakes={
                EVERY_SET: "these <<d + 1>> points cannot be shattered",
                COUNTS_PARAMETERS: "a hypothesis has <<count(theorem.parameters, 'parameter')>>",
            },
            weight=3,
            space=7,
        ),
        lesson="The two halves differ. For the lower bound you choose the points and must meet "
        "every labelling; for the upper bound you must meet every set, and choose the labelling.",
        d=d,
    )


# What each report says, and what follows from it.
FINDINGS: dict[Finding, tuple[str, str]] = {
    "shatters": (
        "On one set of <<count(n, 'point')>>, $<<h>>$ produces every labelling.",
        r"That set is shattered, so $\mathrm{VC}(<<h>>) \ge <<n>>$.",
    ),
    "all-but-one": (
        "On one set of <<count(n, 'point')>>, $<<h>>$ produces exactly <<2 ** n - 1>> different "
        "labellings.",
        "Just one of the $2^{<<n>>} = <<2 ** n>>$ labellings is missing. Drop any point. Each "
        "labelling of the rest extends to the dropped point in two ways, and at most one of them "
        r"is missing. So the rest are shattered, and $\mathrm{VC}(<<h>>) \ge <<n - 1>>$.",
    ),
    "never": (
        "Every set of <<count(n, 'point')>> has a labelling that $<<h>>$ cannot produce.",
        r"No set of that size or larger is shattered, so $\mathrm{VC}(<<h>>) \le <<n - 1>>$.",
    ),
    "finite": (
        "$<<h>>$ contains at most <<count(n, 'hypothesis', 'hypotheses')>>.",
        "Each labelling needs a hypothesis of its own, and $2^{<<n.bit_length()>>} = "
        r"<<2 ** n.bit_length()>> > <<n>>$. So $\mathrm{VC}(<<h>>) \le <<n.bit_length() - 1>>$.",
    ),
    "fails": (
        "One set of <<count(n, 'point')>> has a labelling that $<<h>>$ cannot produce.",
        "This gives no bound, since another set of that size may be shattered.",
    ),
    "search": (
        "A program tried a million random sets of <<count(n, 'point')>>, and $<<h>>$ shattered "
        "none.",
        "This gives no bound, since a set that was not tried may be shattered.",
    ),
    "parameters": (
        "Each hypothesis in $<<h>>$ is specified by <<count(n, 'real parameter')>>.",
        "This gives no bound, since the dimension can be above or below the parameter count.",
    ),
}
STATUSES = {"true": "Must be true", "false": "Must be false", "open": "Not settled by the reports"}


def _class(level: int) -> Math:
    return Math(r"\mathcal{H}_<<level>>", level=level)


def some_reports(draw: Draw) -> Parameters:
    low = draw.integer(2, 6)
    high = low + draw.integer(2, 3)
    near_miss, finite = draw.choice([(True, True), (True, True), (True, False), (False, True)])
    floor = Report("all-but-one" if near_miss else "shatters", draw.integer(1, 2), low + near_miss)
    most = draw.integer(2**high // 10 + 1, (2 ** (high + 1) - 1) // 10) * 10
    ceiling = Report(
        "finite" if finite else "never", draw.integer(2, 3), most if finite else high + 1
    )
    reports = [
        floor,
        ceiling,
        # These two bound their own classes, but point the wrong way for the middle one.
        Report("shatters", 3, draw.integer(low + 1, high)),
        Report("never", 1, draw.integer(low + 2, high)),
        Report(draw.choice(["fails", "search"]), draw.integer(2, 3), draw.integer(low + 1, high)),
        Report("parameters", 2, draw.choice(n for n in range(2, high) if n != low))
        if draw.chance()
        else Report("shatters", draw.integer(1, 2), max(low - draw.integer(1, 2), 1)),
    ]
    claims = []
    for level in (1, 3):
        least, greatest = bounds(reports, level)
        sizes = range(max(least - 1, 2), (greatest or high) + 3)
        claims += [(level, size, draw.chance()) for size in draw.sample(sizes, 2)]
    return {"reports": draw.shuffled(reports), "claims": claims, "story": draw.choice(STORIES)}


def _status(reports: Sequence[Report], level: int, size: int, shatters: bool) -> str:
    least, greatest = bounds(reports, level)
    if size > least and (greatest is None or size <= greatest):
        return "open"
    return "true" if (size <= least) == shatters else "false"


def _range(reports: Sequence[Report], level: int) -> Math:
    least, greatest = bounds(reports, level)
    source = r"\mathrm{VC}(<<h>>) \ge <<least>>"
    if greatest == least:
        source = r"\mathrm{VC}(<<h>>) = <<least>>"
    elif greatest is not None:
        source = r"<<least>> \le \mathrm{VC}(<<h>>) \le <<greatest>>"
    return Math(source, h=_class(level), least=least, greatest=greatest)


def _misread(reports: Sequence[Report], readings: dict[Finding, Finding]) -> list[Report]:
    return [one._replace(finding=readings.get(one.finding, one.finding)) for one in reports]


def _believable(reports: Sequence[Report], claims: Sequence[tuple[int, int, bool]]) -> None:
    require(1 <= len(reports) <= 12 and 1 <= len(claims) <= 12, "give 1 to 12 reports and claims")
    require(len(set(claims)) == len(claims), "no two claims may be the same")
    sized = [(one.about, 1 if one.finding == "finite" else one.size) for one in reports]
    for level, size, *_ in [*sized, *claims]:
        require(1 <= level <= 3, "the classes are numbered 1, 2 and 3")
        require(1 <= size <= 30, "a count of points or parameters must be from 1 to 30")
    for one in reports:
        greatest = bounds(reports, one.about)[1]
        needed = 2**one.size - (one.finding == "all-but-one") if one.floor() is not None else 1
        limits = [r.size for r in reports if r.finding == "finite" and r.about >= one.about]
        require(
            (greatest is None or (one.floor() or 0) <= greatest)
            and needed <= min(limits, default=needed),
            "the reports contradict each other",
        )


@problem(Tier.VERY_HARD, some_reports, minutes=15)
def evidence(
    reports: list[tuple[Finding, int, int]],
    claims: list[tuple[int, int, bool]],
    story: Story = PLAIN,
) -> Question:
    """Decide what partial evidence about shattering proves."""
    known = [Report(*report) for report in reports]
    _believable(known, claims)
    low, high = bounds(known, 2)
    require(high is not None, "some report must limit the dimension of class 2 or 3 from above")
    said, meant = (
        [Text(FINDINGS[one.finding][side], h=_class(one.about), n=one.size) for one in known]
        for side in (0, 1)
    )
    raising = [i for i, one in enumerate(known, 1) if one.about <= 2 and one.floor() == low]
    capping = [i for i, one in enumerate(known, 1) if one.about >= 2 and one.ceiling() == high]
    pooled = [one._replace(about=2) for one in known]
    hasty = _misread(known, {"fails": "never", "search": "never"})
    counted = next((r.size for r in known if r.finding == "parameters" and r.about == 2), None)
    asked = {f"claim{number}": claim for number, claim in enumerate(claims, 1)}
    return Question(
        "<<cap(story.who)>> compares three non-empty hypothesis classes for labelling "
        "<<story.items>> as <<story.positive>> or not. There are infinitely many possible input "
        r"points. The classes are nested, $\mathcal{H}_1 \subseteq \mathcal{H}_2 \subseteq "
        r"\mathcal{H}_3$, and nothing else is known but these reports, which are all true."
        "\n\n<% for report in said %>1. <<report>>\n<% endfor %>",
        Number(
            "lower",
            r"What is the smallest value of $\mathrm{VC}(\mathcal{H}_2)$ that the reports allow?",
            answer=low,
            within=(0, None),
            space=1,
            mistakes={
                NEARLY: bounds(_misread(known, {"all-but-one": "shatters"}), 2)[0],
                IGNORES_NEAR_MISS: bounds(_misread(known, {"all-but-one": "fails"}), 2)[0],
                WRONG_WAY: bounds(pooled, 2)[0],
            },
            may_coincide=True,
            solution=r"Only lower bounds on $\mathcal{H}_1$ and $\mathcal{H}_2$ apply. "
            + (
                "The greatest is <<lower>>, from report <<raising[0]>>."
                if raising
                else "There are none, so it may be 0."
            ),
        ),
        Number(
            "upper",
            r"What is the largest value of $\mathrm{VC}(\mathcal{H}_2)$ that the reports allow?",
            answer=high,
            within=(0, None),
            space=1,
            mistakes={
                EVERY_SET: bounds(hasty, 2)[1],
                WRONG_WAY: bounds(pooled, 2)[1],
                COUNTS_PARAMETERS: counted,
            },
            may_coincide=True,
            solution=r"Only upper bounds on $\mathcal{H}_2$ and $\mathcal{H}_3$ apply. The least "
            r"is <<upper>>, from report <<capping[0]>>.",
        ),
        Written(
            "proof",
            r"Prove the best lower and upper bounds on $\mathrm{VC}(\mathcal{H}_2)$ that the "
            "reports support.",
            answer=[
                *(
                    Text("By report <<i>>: <<why>>", i=i, why=meant[i - 1])
                    for i in raising[:1] + capping[:1]
                ),
                "A class shatters every set that a class within it shatters, so $<<ranges[1]>>$.",
            ],
            rubric=[
                "Derives the lower bound of <<lower>>, with the reason that it holds.",
                "Derives the upper bound of <<upper>>, with an argument that covers every set.",
                "Uses the nesting only in the right direction, and rests on no inconclusive "
                "report.",
            ],
            mistakes={
                EVERY_SET: "a set was not shattered, so the dimension is below its size",
                IGNORES_SIZE: "the number of hypotheses says nothing about the dimension"
                if any(known[i - 1].finding == "finite" for i in capping)
                else None,
            },
            weight=3,
            space=8,
        ),
        Matching(
            "verdicts",
            "What do the reports prove about each claim?",
            items={
                name: Text(
                    "$<<h>>$ shatters <<some>> set of <<count(n, 'point')>>.",
                    h=_class(level),
                    some="some" if shatters else "no",
                    n=size,
                )
                for name, (level, size, shatters) in asked.items()
            },
            options=STATUSES,
            answer={name: _status(known, *claim) for name, claim in asked.items()},
            reuse=True,
            shuffle=False,
            weight=3,
            mistakes={EVERY_SET: {name: _status(hasty, *claim) for name, claim in asked.items()}},
            solution=[
                "Passing the bounds along the nesting gives $<<ranges[0]>>$, $<<ranges[1]>>$ and "
                "$<<ranges[2]>>$.",
                "A class shatters some set of $N$ points exactly when $N$ is at most its "
                "dimension. So such a set exists for $N$ up to the lower bound, and none exists "
                "for $N$ above the upper bound. Other sizes are not settled.",
            ],
        ),
        solution=[
            *(Text("**Report <<i>>.** <<why>>", i=i, why=why) for i, why in enumerate(meant, 1)),
            "A larger class shatters all that a smaller one does, so "
            r"$\mathrm{VC}(\mathcal{H}_1) \le \mathrm{VC}(\mathcal{H}_2) \le "
            r"\mathrm{VC}(\mathcal{H}_3)$.",
        ],
        lesson="One shattered set proves a lower bound. An upper bound needs an argument about "
        "every set: failures, however many, are not one.",
        said=said,
        ranges=[_range(known, level) for level in (1, 2, 3)],
        for_key=locals(),
    )


@problem(Tier.EASY, minutes=7, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """Define shattering and the VC dimension."""
    return Question(
        r"Let $\mathcal{H}$ be a class of hypotheses, each of which labels every point 0 or 1.",
        Written(
            "shattering",
            r"How many labellings does a set of $N$ points have? Define what it means for "
            r"$\mathcal{H}$ to *shatter* the set.",
            answer=r"Each point can be labelled 0 or 1, so there are $2^N$ labellings. "
            r"$\mathcal{H}$ shatters the set if, for every one of them, some $h \in \mathcal{H}$ "
            "gives each point its label. Different labellings use different hypotheses.",
            rubric=[
                "Gives $2^N$ labellings.",
                "Requires, for every labelling, some hypothesis that makes no error on it.",
            ],
            mistakes={DOUBLES: "$2N$", SQUARES: "$N^2$", ONE_LABELLING: "it separates the points"},
            space=4,
        ),
        Written(
            "dimension",
            r"Define the VC dimension of $\mathcal{H}$, and say what must be shown to prove that "
            r"it equals a given number $k$.",
            answer=r"It is the largest $N$ for which $\mathcal{H}$ shatters *some* set of $N$ "
            r"points, and is infinite if there is no largest. To prove that it is $k$, give one "
            r"set of $k$ points that is shattered, and show that every set of $k + 1$ points has "
            r"a labelling that no hypothesis produces. Other sets of $k$ points may fail: "
            r"rectangles have dimension 4, yet cannot shatter even three points on a line.",
            rubric={
                "Defines it as the largest size of some shattered set, not of every set.": 2,
                "Asks for one shattered set of $k$ points.": 1,
                "Asks for a proof that no set of $k + 1$ points is shattered.": 1,
            },
            mistakes={
                EVERY_SET: "the largest $N$ for which all sets of $N$ points are shattered",
                COUNTS_PARAMETERS: "the number of parameters of a hypothesis",
            },
            weight=2,
            space=7,
        ),
        lesson="The VC dimension measures what a class can do on its most favourable points.",
    )
