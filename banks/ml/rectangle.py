"""Learning a class from examples, with axis-aligned rectangles as the hypotheses."""

from collections.abc import Sequence
from itertools import cycle, product
from typing import Annotated

from quizgen import (
    Axis,
    Box,
    Card,
    Content,
    Draw,
    Exact,
    Length,
    Mark,
    Matching,
    Math,
    Mistake,
    Number,
    NumberTable,
    Parameters,
    Plot,
    Points,
    Question,
    Rational,
    Stroke,
    Table,
    Text,
    Tier,
    TupleSet,
    Written,
    YesNo,
    problem,
    require,
    unless,
)

from .scenarios.rectangle import PLAIN, STORIES, Story
from .solvers.rectangles import (
    Point,
    Rectangle,
    disjoint_conflicts,
    fewest_errors,
    from_edges,
    general_sets,
    plain_points,
    tightest,
    union_strips,
    ways_to_exclude,
)
from .solvers.statistics import plain

CARD = Card(
    "Learning a rectangle",
    formulas={
        "Hypothesis": r"$h(\mathbf{x}) = 1$ if $a \le x_1 \le b$ and $c \le x_2 \le d$, else $0$",
        "Empirical error": r"$E(h \mid \mathcal{X}) = \sum_{t=1}^{N} 1(h(\mathbf{x}^t) \ne r^t)$",
        "False positive": r"$h(\mathbf{x}^t) = 1$ but $r^t = 0$",
        "False negative": r"$h(\mathbf{x}^t) = 0$ but $r^t = 1$",
    },
    traps=[
        "Only the positives decide $S$. It may still hold a negative.",
        "A member of $G$ excludes every negative, and $G$ can have several members.",
        "A point on an edge is inside.",
        "An error can be a count or a share of $N$: check which is wanted.",
    ],
)

OPEN_EDGES = Mistake("open-edges", "Edges belong to the rectangle, so a point on one is inside.")
EITHER_RANGE = Mistake("either-range", "Both inputs must be in range, not just one of them.")
BOUNDS_NEGATIVES = Mistake(
    "bounds-negatives", "$S$ is fitted round the positives alone, not round all the examples."
)
SWAPPED_INPUTS = Mistake(
    "swapped-inputs", "Left and right bound $x_1$; bottom and top bound $x_2$."
)
S_ALWAYS_FITS = Mistake(
    "s-always-consistent", "$S$ covers every positive, but it can cover negatives too."
)
SWAPPED_ERRORS = Mistake(
    "swapped-errors",
    "A false positive is a negative inside the rectangle; a false negative is a positive outside.",
)
ONE_KIND = Mistake("one-kind-of-error", "False positives and false negatives both count as errors.")
ACCURACY = Mistake("accuracy", "This is the share classified correctly, not the share of errors.")
JUMPS_TO_S = Mistake(
    "jumps-to-s", "This counts the negatives in $S$, but no edge may move inwards."
)
ONE_GENERAL = Mistake(
    "unique-g", "$G$ holds every consistent rectangle that cannot grow, not only the largest."
)
TOUCHES_NEGATIVE = Mistake(
    "touches-negative", "An edge through a negative takes it in, so the edge stops one unit short."
)
TRUSTS_S = Mistake(
    "outside-s-is-negative", "A point outside $S$ may lie inside a larger consistent rectangle."
)
KEEPS_S = Mistake(
    "counts-s-too", "Every consistent rectangle holds $S$, so its points are decided."
)
S_IS_BEST = Mistake(
    "s-is-best", "Giving up a stray positive costs one error, and can shut out several negatives."
)
ONLY_S_FAILS = Mistake(
    "only-s-fails", "Showing that some rectangles fail proves nothing about the rest."
)

EDGES = Rectangle._fields
NAMES = "PQRTUVWXYZ"  # S is taken.
GRID = Rectangle(0, 10, 0, 10)
CELLS = [(x, y) for x in range(11) for y in range(11)]
STROKES: tuple[Stroke, ...] = ("dashed", "dotted", "dash-dot", "thin")

SETTING = (
    "Each <<story.item>> is described by <% if story.x %>$x_1$, its <<story.x>>, and $x_2$, its "
    "<<story.y>><% else %>two inputs, $x_1$ and $x_2$<% endif %>. It is positive ($r = 1$) if "
    "<<story.positive>>, and negative ($r = 0$) otherwise."
)
HYPOTHESES = (
    "A hypothesis is a rectangle with sides parallel to the axes. It predicts positive inside "
    "and on its edges, and negative elsewhere."
)
RULE = (
    r"$$h(\mathbf{x}) = \begin{cases} 1 & \text{if } <<h.left>> \le x_1 \le <<h.right>> "
    r"\text{ and } <<h.bottom>> \le x_2 \le <<h.top>> \\ 0 & \text{otherwise.} \end{cases}$$"
)
EXAMPLES = (
    "The training examples $(x_1, x_2)$ are:\n\n"
    "- Positive: <<positives>>.\n"
    "- Negative: <<negatives>>."
)


def _written(box: Rectangle) -> Math:
    return Math(r"{[<<b.left>>, <<b.right>>] \times [<<b.bottom>>, <<b.top>>]}", b=box)


def _axis(symbol: str, meaning: str, low: Exact, high: Exact, margin: int) -> Axis:
    label = f"${symbol}$: {meaning}" if meaning else f"${symbol}$"
    if low % 1 == high % 1 == 0 and 0 < high - low <= 16:
        return Axis(label, low - margin, high + margin, step=1)
    return Axis(label)


def _grid(story: Story, view: Rectangle, *marks: Mark, description: str, margin: int = 1) -> Plot:
    x = _axis("x_1", story.x, view.left, view.right, margin)
    y = _axis("x_2", story.y, view.bottom, view.top, margin)
    return Plot(*marks, x=x, y=y, square=True, description=description)


def _scatter(
    story: Story,
    positives: list[Point],
    negatives: list[Point],
    domain: Rectangle | None = None,
    also: Sequence[Point] = (),
) -> Plot:
    marks = [Points(positives, label="positive")]
    marks += [Points(negatives, label="negative", marker="ring")] if negatives else []
    view = domain or tightest([*positives, *negatives, *also])
    description = "The listed training examples on a grid."
    return _grid(story, view, *marks, description=description, margin=0 if domain else 1)


def _names(points: Sequence[Point]) -> list[str]:
    require(1 <= len(points) <= len(NAMES), f"give from 1 to {len(NAMES)} points to classify")
    return list(NAMES[: len(points)])


def _told(draw: Draw, boxes: dict[str, Rectangle], **groups: Sequence[Point]) -> Parameters:
    """Data drawn on `GRID`, reflected at random and moved to the ranges of a story."""
    story = draw.choice(STORIES)
    (x0, y0), flip_x, flip_y, turn = story.origin, draw.chance(), draw.chance(), draw.chance()

    def moved(points: Sequence[Point]) -> list[Point]:
        turned = ((y, x) if turn else (x, y) for x, y in points)
        return [(x0 + (10 - x if flip_x else x), y0 + (10 - y if flip_y else y)) for x, y in turned]

    return {
        **{name: draw.shuffled(moved(points)) for name, points in groups.items()},
        **{name: tightest(moved(box.corners())) for name, box in boxes.items()},
        "story": story,
    }


def _middle_box(draw: Draw, least: int, most: int) -> Rectangle:
    width, height = draw.integers(2, least, most)
    left, bottom = draw.integer(2, 8 - width), draw.integer(2, 8 - height)
    return Rectangle(left, left + width, bottom, bottom + height)


def _spanning(draw: Draw, box: Rectangle, extra: int) -> list[Point]:
    """A point on each edge of the box, away from its corners, and some more anywhere in it."""
    xs = draw.integers(2, box.left + 1, box.right - 1)
    ys = draw.integers(2, box.bottom + 1, box.top - 1)
    rim = [(box.left, ys[0]), (box.right, ys[1]), (xs[0], box.bottom), (xs[1], box.top)]
    return rim + draw.sample([cell for cell in box.inside(CELLS) if cell not in rim], extra)


def _beside(draw: Draw, box: Rectangle) -> list[Point]:
    """A point straight out from each edge of the box."""
    xs, ys = draw.integers(2, box.left, box.right), draw.integers(2, box.bottom, box.top)
    return [
        (draw.integer(0, box.left - 1), ys[0]),
        (draw.integer(box.right + 1, 10), ys[1]),
        (xs[0], draw.integer(0, box.bottom - 1)),
        (xs[1], draw.integer(box.top + 1, 10)),
    ]


def points_and_a_rectangle(draw: Draw) -> Parameters:
    box = _middle_box(draw, 3, 5)
    points = [draw.choice(_spanning(draw, box, 0)), draw.choice(_beside(draw, box))]
    # At least two of each, so that one output written throughout never nearly fits.
    for is_inside in (True, False, draw.chance()):
        cells = box.inside(CELLS) if is_inside else box.outside(CELLS)
        points.append(draw.choice(cell for cell in cells if cell not in points))
    return _told(draw, {"rectangle": box}, points=points)


@problem(Tier.VERY_EASY, points_and_a_rectangle, minutes=2)
def classify(
    rectangle: tuple[Rational, Rational, Rational, Rational],
    points: list[tuple[Rational, Rational]],
    story: Story = PLAIN,
) -> Question:
    """Classify points with a given rectangle."""
    h, points, names = from_edges(rectangle), plain_points(points), _names(points)
    tests = [(h.left <= x <= h.right, h.bottom <= y <= h.top) for x, y in points]
    outputs = [int(all(passed)) for passed in tests]
    xs, ys = zip(*points, strict=True)
    working = [
        [point, *("yes" if ok else "no" for ok in passed), output]
        for point, passed, output in zip(points, tests, outputs, strict=True)
    ]
    ranges = [r"$<<h.left>> \le x_1 \le <<h.right>>$", r"$<<h.bottom>> \le x_2 \le <<h.top>>$"]
    return Question(
        SETTING + " A learner has chosen the hypothesis",
        RULE,
        "It is now given these new cases.",
        Table([xs, ys], columns=names, labels=["$x_1$", "$x_2$"]),
        NumberTable(
            "outputs",
            "Give the output of $h$, 0 or 1, for each new case.",
            answer=outputs,
            within=(0, 1),
            columns=names,
            labels=[r"$h(\mathbf{x})$"],
            space=1,
            mistakes={
                OPEN_EDGES: [int(h.holds_strictly(point)) for point in points],
                EITHER_RANGE: [int(any(passed)) for passed in tests],
            },
            may_coincide=True,
            solution=[
                "Test each input against its range. The output is 1 only if both tests pass.",
                Table(working, columns=["$(x_1, x_2)$", *ranges, "$h$"], labels=names),
                _grid(
                    story,
                    tightest([*points, *h.corners()]),
                    Box(*h, label="$h = 1$", shaded=True),
                    Points(points, names=names, marker="cross"),
                    description="The new cases and the rectangle of the hypothesis.",
                ),
            ],
        ),
        lesson="A rectangle joins two range tests with *and*. A point on an edge passes.",
        h=h,
    )


def labelled_examples(draw: Draw) -> Parameters:
    box = _middle_box(draw, 3, 5)
    positives = _spanning(draw, box, draw.integer(1, 2))
    negatives = _beside(draw, box)
    last = box.inside(CELLS) if draw.chance() else box.outside(CELLS)
    negatives.append(draw.choice(cell for cell in last if cell not in positives + negatives))
    return _told(draw, {}, positives=positives, negatives=negatives)


@problem(Tier.EASY, labelled_examples, minutes=4)
def most_specific(
    positives: list[tuple[Rational, Rational]],
    negatives: list[tuple[Rational, Rational]],
    story: Story = PLAIN,
) -> Question:
    """Find the most specific hypothesis S."""
    positives, negatives = plain_points(positives), plain_points(negatives)
    s, everything = tightest(positives), tightest(positives + negatives)
    trapped = s.inside(negatives)
    figure = _scatter(story, positives, negatives)
    edges = [
        Number(
            edge,
            f"Where is the {edge} edge of $S$?",
            answer=s[index],
            label=f"$x_{index // 2 + 1}$",
            space=0,
            mistakes={BOUNDS_NEGATIVES: everything[index], SWAPPED_INPUTS: s[index ^ 2]},
            may_coincide=True,
            solution=Text(
                "The positives have $x_<<i>> = <<values>>$. The <<end>> of these is <<place>>.",
                i=index // 2 + 1,
                values=[point[index // 2] for point in positives],
                end=("smallest", "largest")[index % 2],
                place=s[index],
            ),
        )
        for index, edge in enumerate(EDGES)
    ]
    return Question(
        f"{SETTING} {EXAMPLES}",
        figure,
        HYPOTHESES + " The most specific hypothesis, $S$, is the smallest one that predicts "
        "positive for every positive example.",
        *edges,
        YesNo(
            "consistent",
            "Is there a hypothesis that classifies every training example correctly?",
            answer=lambda left, right, bottom, top: (
                not Rectangle(*map(plain, (left, right, bottom, top))).inside(negatives)
            ),
            weight=2,
            mistakes={S_ALWAYS_FITS: True},
            solution=[
                "Every rectangle that covers the positives contains $$S = <<box>>.$$",
                "$S$ holds <<count(len(trapped), 'negative example')>>: <<trapped>>. Any larger "
                "rectangle does too, so no hypothesis is consistent with the data."
                if trapped
                else "No negative example lies inside $S$ or on its edges, so $S$ itself "
                "classifies every training example correctly.",
                figure.adding(Box(*s, label="$S$"), description="The examples, with S drawn."),
            ],
        ),
        lesson="The positives alone fix $S$. The negatives then decide whether any rectangle "
        "is consistent: one is, exactly when $S$ is.",
        box=_written(s),
        trapped=trapped,
    )


def examples_and_a_candidate(draw: Draw) -> Parameters:
    h = _middle_box(draw, 3, 5)
    false_positives, false_negatives = draw.sample(range(1, 5), 2)
    near = Rectangle(h.left - 1, h.right + 2, h.bottom - 1, h.top + 2).inside(CELLS)
    inside = _spanning(draw, h, 3)
    inside = inside[:1] + draw.shuffled(inside[1:])
    missed = draw.sample(h.outside(near), false_negatives)
    grown = tightest([*h.corners(), *missed])
    between = [cell for cell in h.outside(grown.inside(CELLS)) if cell not in missed]
    negatives = inside[:false_positives] + draw.sample(between, draw.integer(1, 2))
    negatives += draw.sample(grown.outside(CELLS), draw.integer(2, 4))
    positives = inside[false_positives:] + missed
    return _told(draw, {"rectangle": h}, positives=positives, negatives=negatives)


@problem(Tier.MODERATE, examples_and_a_candidate, minutes=7)
def candidate_errors(
    positives: list[tuple[Rational, Rational]],
    negatives: list[tuple[Rational, Rational]],
    rectangle: tuple[Rational, Rational, Rational, Rational],
    story: Story = PLAIN,
) -> Question:
    """Count a candidate's false positives and false negatives."""
    positives, negatives, h = (
        plain_points(positives),
        plain_points(negatives),
        from_edges(rectangle),
    )
    s, grown = tightest(positives), tightest([*positives, *h.corners()])
    taken, missed, later = h.inside(negatives), h.outside(positives), grown.inside(negatives)
    fp, fn, total = len(taken), len(missed), len(positives) + len(negatives)
    error = Rational(fp + fn, total)
    figure = _scatter(story, positives, negatives, also=h.corners())
    return Question(
        f"{SETTING} {EXAMPLES}",
        figure,
        "A learner proposes this rectangle as its hypothesis:",
        RULE,
        Number(
            "false_positives",
            "How many false positives does $h$ give on the training examples?",
            answer=fp,
            within=(0, len(negatives)),
            space=1,
            mistakes={SWAPPED_ERRORS: fn, OPEN_EDGES: sum(map(h.holds_strictly, negatives))},
            may_coincide=True,
            solution="A false positive is a negative inside $h$ or on an edge. Here: <<taken>>. "
            "The count is <<false_positives>>.",
        ),
        Number(
            "false_negatives",
            "How many false negatives does $h$ give on the training examples?",
            answer=fn,
            within=(0, len(positives)),
            space=1,
            mistakes={
                SWAPPED_ERRORS: fp,
                OPEN_EDGES: sum(not h.holds_strictly(p) for p in positives),
            },
            may_coincide=True,
            solution="A false negative is a positive outside $h$. Here: <<missed>>. "
            "The count is <<false_negatives>>.",
        ),
        Number(
            "error",
            "What share of the training examples does $h$ misclassify, as a number from 0 to 1?",
            answer=lambda false_positives, false_negatives: Rational(
                false_positives + false_negatives, total
            ),
            decimals=2,
            within=(0, 1),
            mistakes={ONE_KIND: Rational(fp, total), ACCURACY: 1 - error},
            may_coincide=True,
            solution=r"$$\frac{1}{N}\sum_{t=1}^{N} 1(h(\mathbf{x}^t) \ne r^t) = "
            r"\frac{<<false_positives>> + <<false_negatives>>}{<<total>>} = <<error>>$$",
        ),
        Number(
            "after_growing",
            "The edges of $h$ are moved outwards, each as little as possible, until there are no "
            "false negatives. No edge moves inwards. How many false positives are there then?",
            answer=len(later),
            within=(0, len(negatives)),
            weight=2,
            mistakes={
                JUMPS_TO_S: len(s.inside(negatives)),
                OPEN_EDGES: sum(map(grown.holds_strictly, negatives)),
            },
            may_coincide=True,
            solution=[
                "The smallest rectangle that holds both $h$ and every positive is $<<grown>>$.",
                "The negatives in it are: <<later>>. The count is <<after_growing>>.",
                figure.adding(
                    Box(*h, label="$h$", shaded=True),
                    Box(*grown, label="$h$, grown", stroke="dashed"),
                    description="The examples, with the rectangle before and after growing.",
                ),
            ],
        ),
        lesson=r"An error is any example with $h(\mathbf{x}^t) \ne r^t$. Growing a rectangle can "
        "only remove false negatives and only add false positives.",
        h=h,
        grown=_written(grown),
        for_key=locals(),
    )


VERDICTS = {
    "positive": "All predict positive",
    "negative": "All predict negative",
    "undecided": "They disagree: undecided",
}
REASONS = {
    "positive": "<<name>> lies in $S$, and so in every consistent rectangle.",
    "negative": "<<name>> lies in no member of $G$, and so in no consistent rectangle.",
    "undecided": "<<name>> lies outside $S$ but in $<<holders[0]>>$, so it is undecided.",
}


def _verdict(point: Point, s: Rectangle, general: Sequence[Rectangle]) -> str:
    if s.holds(point):
        return "positive"
    return "undecided" if any(box.holds(point) for box in general) else "negative"


def a_version_space(draw: Draw) -> Parameters:
    s = _middle_box(draw, 2, 3)
    sides = draw.sample(_beside(draw, s), draw.integer(2, 3))
    *_, [room] = general_sets(s, sides, GRID)
    diagonal = [cell for cell in room.inside(CELLS) if len(ways_to_exclude(s, cell)) == 2]
    negatives = sides + draw.sample(diagonal, 2)
    *_, general = general_sets(s, negatives, GRID)
    draw.require(len(general) > 1, "G has one member")
    positives = _spanning(draw, s, 0)
    largest = max(general, key=Rectangle.grid_size)
    free = [cell for cell in room.inside(CELLS) if cell not in positives + negatives]
    # One query is undecided only because of a smaller member of G.
    queries = [draw.choice(c for c in largest.outside(free) if any(g.holds(c) for g in general))]
    kinds: dict[str, list[Point]] = {kind: [] for kind in VERDICTS}
    for cell in draw.shuffled(cell for cell in free if cell not in queries):
        kinds[_verdict(cell, s, general)].append(cell)
    offered = [cell for cells in kinds.values() for cell in cells[:2]]
    queries += draw.sample(offered, 3)
    return _told(draw, {"domain": GRID}, positives=positives, negatives=negatives, queries=queries)


def _boxes(edges: Sequence[Sequence[Exact]]) -> list[Rectangle]:
    return list(map(from_edges, edges))


def _one_too_far(box: Rectangle, domain: Rectangle) -> Rectangle:
    """The box with each edge moved out by one, unless the domain stops it."""
    edges = zip(box, domain, (-1, 1, -1, 1), strict=True)
    return Rectangle(*(edge if edge == end else edge + way for edge, end, way in edges))


def _narrowing(s: Rectangle, negative: Point, general: list[Rectangle]) -> Text:
    ways = [
        Text(
            r"<<edge>> $<<sign>> <<place>>$",
            edge=edge,
            place=place,
            sign=Math(r"\ge" if edge in ("left", "bottom") else r"\le"),
        )
        for edge, place in ways_to_exclude(s, negative).items()
    ]
    return Text(
        "Excluding <<negative>> needs <<ways[0]>><% if ways[1:] %> or <<ways[1]>><% endif %>. "
        "That leaves <<boxes>>.",
        negative=negative,
        ways=ways,
        boxes=list(map(_written, general)),
    )


@problem(Tier.HARD, a_version_space, minutes=13)
def most_general(
    positives: list[tuple[int, int]],
    negatives: Annotated[list[tuple[int, int]], Length(at_most=40)],
    domain: tuple[int, int, int, int],
    queries: list[tuple[int, int]],
    story: Story = PLAIN,
) -> Question:
    """Find every maximally general hypothesis, and the points left undecided."""
    s, whole, names = tightest(positives), from_edges(domain), _names(queries)
    require(not whole.outside(positives + negatives + queries), "every point must be in the domain")
    require(not s.inside(negatives), "a negative lies inside S, so no rectangle is consistent")
    # Negatives that leave no choice come first, which keeps the working short.
    order = sorted(negatives, key=lambda point: len(ways_to_exclude(s, point)))
    stages = [[whole], *general_sets(s, order, whole)]
    general = stages[-1]
    require(len(general) <= 24, f"G has {len(general)} members, and at most 24 can be listed")
    largest, strips = max(general, key=Rectangle.grid_size), union_strips(general)
    covered = sum(strip.grid_size() for strip in strips)
    undecided = covered - s.grid_size()
    asked = dict(zip(names, queries, strict=True))
    verdicts = {name: _verdict(point, s, general) for name, point in asked.items()}
    figure = _scatter(story, positives, negatives, whole)
    return Question(
        f"{SETTING} {EXAMPLES}",
        figure,
        HYPOTHESES + " All inputs and edges are whole numbers in the domain "
        r"$<<whole.left>> \le x_1 \le <<whole.right>>$, $<<whole.bottom>> \le x_2 \le "
        "<<whole.top>>$. A hypothesis is *consistent* if it classifies every training example "
        "correctly. A point is *undecided* if two consistent hypotheses disagree about it.",
        TupleSet(
            "general",
            "Find $G$: the consistent hypotheses that lie within no other consistent hypothesis.",
            answer=general,
            fields=EDGES,
            weight=4,
            mistakes={
                ONE_GENERAL: [largest],
                TOUCHES_NEGATIVE: [_one_too_far(box, whole) for box in general],
            },
            solution=[
                "Every consistent rectangle contains the bounding box of the positives, "
                "$S = <<written(s)>>$. Start from the whole "
                "domain and take the negatives in turn. Cut each rectangle that holds one, in "
                "every way that keeps $S$, and drop any that then lies within another.",
                *(
                    _narrowing(s, point, stage)
                    for point, stage in zip(order, stages[1:], strict=True)
                ),
                figure.adding(
                    Box(*s, label="$S$", shaded=True),
                    *(
                        Box(*g, label=_written(g), stroke=k)
                        for g, k in zip(general[:8], cycle(STROKES))
                    ),
                    Points(queries, names=names, marker="cross"),
                    description="The examples, with S, members of G and the new points.",
                ),
            ],
        ),
        Matching(
            "verdicts",
            "What do the consistent hypotheses predict for each of these new points?",
            items={name: Text("<<n>> $= <<p>>$", n=name, p=point) for name, point in asked.items()},
            options=VERDICTS,
            answer=lambda general: {
                name: _verdict(point, s, _boxes(general)) for name, point in asked.items()
            },
            reuse=True,
            shuffle=False,
            weight=2,
            mistakes={
                TRUSTS_S: {name: _verdict(point, s, []) for name, point in asked.items()},
                ONE_GENERAL: {name: _verdict(point, s, [largest]) for name, point in asked.items()},
            },
            solution=[
                Text(
                    REASONS[verdicts[name]],
                    name=name,
                    holders=[_written(g) for g in general if g.holds(point)],
                )
                for name, point in asked.items()
            ],
        ),
        Number(
            "undecided",
            "How many whole-number points of the domain are undecided?",
            answer=lambda general: (
                sum(map(Rectangle.grid_size, union_strips(_boxes(general)))) - s.grid_size()
            ),
            within=(0, whole.grid_size()),
            weight=2,
            mistakes={
                KEEPS_S: covered,
                ONE_GENERAL: unless(largest.grid_size() - s.grid_size(), undecided),
            },
            solution=[
                "They are the points in some member of $G$ but not in $S$. To count none twice, "
                "cut the union of $G$ into strips: <<strips>>.",
                r"With their edges, the strips hold $<<plus(sizes, '#1 \\times #2')>> = "
                "<<covered>>$ points.",
                r"$S$ holds $<<s.right - s.left + 1>> \times <<s.top - s.bottom + 1>> = "
                "<<s.grid_size()>>$, which leaves "
                "$<<covered>> - <<s.grid_size()>> = <<undecided>>$.",
            ],
        ),
        lesson="$S$ is one rectangle, but a negative that lies diagonally from it can be shut out "
        "in two ways, so $G$ can have several members. Between $S$ and $G$ the data do not decide.",
        whole=whole,
        written=_written,
        strips=list(map(_written, strips)),
        sizes=[(b.right - b.left + 1, b.top - b.bottom + 1) for b in strips],
        for_key=locals(),
    )


def noisy_examples(draw: Draw) -> Parameters:
    strays, intruders = draw.choice([(1, 1), (1, 1), (2, 0), (2, 1), (1, 2), (2, 2), (2, 2)])
    # Positives in all four corners make an intruder near the centre too dear to cut out.
    corners = [list(product(xs, ys)) for xs, ys in product([(1, 2, 3), (4, 5, 6)], repeat=2)]
    centre = list(product((3, 4), repeat=2))
    sizes = draw.shuffled([2, 2, 2, max(intruders, 1)])
    positives: list[Point] = []
    for cells, size in zip(corners, sizes, strict=True):
        positives += draw.sample([cell for cell in cells if cell not in centre], size)
    core = tightest(positives)
    negatives: list[Point] = draw.sample(centre, intruders)
    for turned, (low, high) in [(False, core[2:]), (True, core[:2])][:strays]:
        screen = draw.sample(product((7, 8), range(low, high + 1)), 2)
        stray = (draw.integer(9, 10), draw.integer(low, high + 1))
        positives.append(stray[::-1] if turned else stray)
        negatives += [cell[::-1] if turned else cell for cell in screen]
    spare = [cell for cell in core.outside(CELLS) if cell not in positives + negatives]
    negatives += draw.sample(spare, 5 - strays - intruders // 2)
    draw.require(
        disjoint_conflicts(positives, negatives, strays + intruders), "there is no short proof"
    )
    return _told(draw, {}, positives=positives, negatives=negatives)


def _lower_bound(
    positives: list[Point], negatives: list[Point], fewest: int, by_left: dict[Exact, int]
) -> Content:
    conflicts = disjoint_conflicts(positives, negatives, fewest)
    if not conflicts:
        return [
            "Shrinking a rectangle on to the positives that it holds adds no error, so only edges "
            "through positives need be tried. Trying them all gives:",
            Table.across({"Left edge": by_left, "Fewest errors": by_left.values()}),
            "A rectangle that holds no positive makes at least <<len(positives)>> errors. So none "
            "makes fewer than <<fewest>>.",
        ]
    return [
        "If a negative lies in the box spanned by two positives, every rectangle gets at least "
        "one of the three wrong: it misses a positive, or it holds both and so the negative too.",
        Table(conflicts, columns=["Positive", "Positive", "Negative in their box"]),
        "<% if fewest.exact > 1 %>No example is in two of these groups, so each forces a different "
        "error. <% endif %>Every rectangle therefore makes at least <<count(fewest, 'error')>>, "
        "and $<<written(box)>>$ makes exactly that many.",
    ]


@problem(Tier.VERY_HARD, noisy_examples, minutes=16)
def label_noise(
    positives: list[tuple[Rational, Rational]],
    negatives: list[tuple[Rational, Rational]],
    story: Story = PLAIN,
) -> Question:
    """Prove that no rectangle fits noisy labels, and find the one with fewest errors."""
    positives, negatives = plain_points(positives), plain_points(negatives)
    s, points = tightest(positives), positives + negatives
    trapped = s.inside(negatives)
    require(max(len(positives), len(negatives)) <= 40, "give at most 40 examples of each class")
    require(len(set(points)) == len(points), "no two examples may be at the same point")
    require(trapped, "no negative lies inside S, so S makes no errors")
    by_left = fewest_errors(positives, negatives)
    fewest = min(errors for errors, _ in by_left.values())
    best, *ties = (box for errors, boxes in by_left.values() if errors == fewest for box in boxes)
    require(not ties, "several rectangles tie for the fewest errors")
    missed, taken = best.outside(positives), best.inside(negatives)
    figure = _scatter(story, positives, negatives)
    return Question(
        f"{SETTING} Some labels may have been recorded wrongly. {EXAMPLES}",
        figure,
        HYPOTHESES + " Its error $E$ is the number of training examples that it misclassifies.",
        Written(
            "inconsistent",
            "Prove that no hypothesis has $E = 0$.",
            answer="A rectangle with $E = 0$ holds every positive, so it contains their bounding "
            "box $S = <<written(s)>>$. But $S$ holds the negative <<trapped[0]>>, which the "
            "rectangle then misclassifies. This contradicts $E = 0$.",
            rubric=[
                "Names a negative in the bounding box of some or all of the positives.",
                "Argues that every rectangle holding those positives holds that negative.",
            ],
            mistakes={ONLY_S_FAILS: "the rectangle that I drew makes an error"},
            weight=2,
            space=4,
        ),
        Number(
            "fewest",
            "What is the least $E$ of any hypothesis?",
            answer=fewest,
            within=(1, len(points)),
            weight=2,
            space=2,
            mistakes={S_IS_BEST: len(trapped), ONE_KIND: len(taken)},
            may_coincide=True,
            solution=[
                "The bounding box of the positives, $S = <<written(s)>>$, holds "
                "<<count(len(trapped), 'negative')>>, so it has $E = <<len(trapped)>>$. Pulling an "
                "edge in pays if it shuts out more negatives than positives.",
                "The best is $<<written(box)>>$. Positives outside it: <<missed>>. Negatives "
                "inside it: <<taken>>. So $E = <<len(missed)>> + <<len(taken)>> = <<fewest>>$.",
            ],
        ),
        NumberTable(
            "best",
            "Of the hypotheses with the least $E$, give the edges of the smallest.",
            answer=list(best),
            columns=EDGES,
            weight=2,
            space=0,
            mistakes={S_IS_BEST: unless(list(s), list(best))},
            solution=[
                "Each edge of $<<written(box)>>$ passes through a positive that it holds, so it "
                "cannot shrink without missing one.",
                figure.adding(
                    Box(*best, label="least $E$", shaded=True),
                    Box(*s, label="$S$", stroke="dashed"),
                    description="The examples, with S and the rectangle of least error.",
                ),
            ],
        ),
        Written(
            "optimal",
            "Give a hypothesis with the least $E$, and prove that no rectangle does better.",
            answer=_lower_bound(
                positives, negatives, fewest, {k: v[0] for k, v in by_left.items()}
            ),
            rubric={
                "Shows a rectangle that makes <<count(fewest, 'error')>>.": 1,
                "Finds groups of examples that each force an error, or exhaustive cases.": 2,
                "Shows that no error is counted twice, or that no case does better.": 1,
            },
            mistakes={ONLY_S_FAILS: "I tried a few other rectangles and they were worse"},
            weight=4,
            space=8,
        ),
        lesson="With noisy labels there may be no consistent hypothesis, and $S$ need not have the "
        "least error: one wrong positive can drag it over many negatives.",
        box=best,
        written=_written,
        for_key=locals(),
    )


@problem(Tier.EASY, minutes=10, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """Define a hypothesis, its empirical error, S and G."""
    return Question(
        r"A class is learnt from a training set $\mathcal{X} = \{\mathbf{x}^t, r^t\}_{t=1}^N$, "
        r"where each $\mathbf{x}^t$ has two inputs and $r^t$ is 1 for a positive example and 0 for "
        r"a negative one. The hypothesis class $\mathcal{H}$ is the axis-aligned rectangles.",
        Written(
            "hypothesis",
            r"Define a hypothesis $h \in \mathcal{H}$, and say what learning has to find.",
            answer=r"A hypothesis is one rectangle, used as a classifier: $h(\mathbf{x}) = 1$ if "
            r"$a \le x_1 \le b$ and $c \le x_2 \le d$, and $h(\mathbf{x}) = 0$ otherwise. Learning "
            "has to find the four edges $a, b, c, d$ that bring $h$ closest to the true class.",
            rubric=[
                "Gives the rule: 1 inside the rectangle and 0 outside.",
                r"Says that learning picks one member of $\mathcal{H}$ by choosing the four edges.",
            ],
            weight=2,
            space=4,
        ),
        Written(
            "error",
            "Define the empirical error of $h$, and name the two kinds of error that it counts.",
            answer=[
                r"$$E(h \mid \mathcal{X}) = \sum_{t=1}^{N} 1(h(\mathbf{x}^t) \ne r^t)$$",
                "It counts the training examples whose prediction differs from their label; "
                "dividing by $N$ gives a rate. A false positive is a negative inside the "
                "rectangle, and a false negative is a positive outside it.",
            ],
            rubric=[
                r"Compares $h(\mathbf{x}^t)$ with $r^t$ over the training set, as a sum or a mean.",
                "Describes false positives and false negatives the right way round.",
            ],
            mistakes={ONE_KIND: "the number of negatives inside the rectangle"},
            weight=2,
            space=5,
        ),
        Written(
            "boundaries",
            "Define the most specific hypothesis $S$ and the most general hypotheses $G$. Is each "
            "unique? Is $S$ always consistent with the training set?",
            answer="$S$ is the smallest rectangle that covers every positive. It is unique, but it "
            "may hold a negative, and then no rectangle is consistent. A member of $G$ covers "
            "every positive, excludes every negative, and cannot grow without taking one in or "
            "leaving the domain. There can be several, as a negative that lies diagonally from $S$ "
            "can be shut out by either of two edges. The consistent hypotheses are those between "
            "$S$ and some member of $G$.",
            rubric=[
                "$S$ is the smallest rectangle that covers the positives, and is unique.",
                "$S$ can hold a negative, and so be inconsistent.",
                "A member of $G$ covers the positives, excludes the negatives and cannot grow.",
                "$G$ can have several members.",
            ],
            mistakes={
                BOUNDS_NEGATIVES: "the smallest rectangle round all the examples",
                ONE_GENERAL: "$G$ is the one largest rectangle",
                S_ALWAYS_FITS: "$S$ never makes a training error",
            },
            weight=4,
            space=8,
        ),
        lesson="The class of hypotheses is chosen first. The data then narrow it to those between "
        "$S$ and $G$, which may be many or none.",
    )
