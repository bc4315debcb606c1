"""Things to classify, and classes of hypotheses with their proofs."""

from quizgen import Scenario

from ..solvers.shattering import Form


class Story(Scenario):
    who: str
    items: str
    positive: str
    inputs: tuple[str, str, str]


PLAIN = Story("plain", "a learner", "examples", "positive", ("", "", ""))

STORIES = [
    Story("soil", "an agronomist", "soil samples", "fertile", ("acidity", "moisture", "salinity")),
    Story("loans", "a bank", "loan applications", "safe", ("income", "debt", "savings")),
    Story("bearings", "an engineer", "bearings", "worn", ("vibration", "heat", "noise")),
    Story("cells", "a laboratory", "cells", "abnormal", ("size", "roundness", "staining")),
    Story("stars", "an astronomer", "stars", "variable", ("colour", "brightness", "mass")),
    Story("coffee", "a roaster", "coffees", "premium", ("sweetness", "bitterness", "aroma")),
    Story("songs", "a radio station", "songs", "suitable", ("tempo", "loudness", "length")),
    Story("rivers", "a water company", "river samples", "polluted", ("nitrate", "oxygen", "silt")),
    Story(
        "pots", "an archaeologist", "pot fragments", "imported", ("thickness", "hardness", "gloss")
    ),
    Story("rowers", "a coach", "rowers", "promising", ("power", "stamina", "reach")),
]


class Shape(Scenario):
    """A class whose labellings can be listed. `test` says which ones it produces."""

    inputs: int
    forms: tuple[Form, ...]
    rule: str
    test: str


_NEVER_FLIPPED = " The two labels cannot be swapped."

THRESHOLD = Shape(
    "threshold",
    1,
    ("above",),
    r"the thresholds. Each predicts 1 exactly when $x \ge a$, for some real $a$." + _NEVER_FLIPPED,
    "no negative lies to the right of a positive",
)
TWO_WAY_THRESHOLD = Shape(
    "two-way-threshold",
    1,
    ("above", "below"),
    r"the thresholds that face either way. Each predicts 1 exactly when $x \ge a$, or else exactly "
    r"when $x \le a$, for some real $a$.",
    "the label changes at most once from left to right",
)
INTERVAL = Shape(
    "interval",
    1,
    ("between",),
    r"the intervals. Each predicts 1 exactly when $a \le x \le b$, for some real $a \le b$."
    + _NEVER_FLIPPED,
    "no negative lies between two positives",
)
TWO_WAY_INTERVAL = Shape(
    "two-way-interval",
    1,
    ("between", "outside"),
    r"the intervals with either label inside. Each gives one label when $a \le x \le b$, for some "
    r"real $a \le b$, and the other label elsewhere.",
    "the label changes at most twice from left to right",
)
TWO_INTERVALS = Shape(
    "two-intervals",
    1,
    ("between", "two"),
    "the unions of one or two closed intervals. Each predicts 1 exactly when $x$ is in one of its "
    "intervals." + _NEVER_FLIPPED,
    "the positives form at most two unbroken runs from left to right",
)
QUADRANT = Shape(
    "quadrant",
    2,
    ("corner",),
    r"the upper-right quadrants. Each predicts 1 exactly when $x_1 \ge a$ and $x_2 \ge b$, for "
    "some real $a$ and $b$." + _NEVER_FLIPPED,
    "no negative reaches both the least $x_1$ and the least $x_2$ of the positives",
)
RECTANGLE = Shape(
    "rectangle",
    2,
    ("box",),
    "the rectangles with sides parallel to the axes. Each predicts 1 inside and on its edges, and "
    "0 elsewhere." + _NEVER_FLIPPED,
    "the bounding box of the positives holds no negative",
)
HALF_PLANE = Shape(
    "half-plane",
    2,
    ("side",),
    "the half-planes. Each predicts 1 on a straight line and to one side of it, and 0 on the other "
    "side. Either side may be the positive one.",
    "a straight line separates the positives from the negatives",
)

LINE_SHAPES = [TWO_WAY_THRESHOLD, INTERVAL, TWO_WAY_INTERVAL, TWO_INTERVALS]
PLANE_SHAPES = [QUADRANT, RECTANGLE, HALF_PLANE]


class Theorem(Scenario):
    """A class with its VC dimension, its count of real parameters, and both halves of a proof."""

    inputs: int
    dimension: int
    parameters: int
    rule: str
    witness: str
    limit: str


def _about(shape: Shape, dimension: int, parameters: int, witness: str, limit: str) -> Theorem:
    return Theorem(shape.name, shape.inputs, dimension, parameters, shape.rule, witness, limit)


_EXTREMES = (
    "Take any <<d + 1>> points. For each input, pick a point where it is least and a point where "
    "it is greatest. That picks at most <<d>> points, so one is left over, and it lies in their "
    "bounding box. Label the picked points 1 and the rest 0. A hypothesis that holds the picked "
    "points holds their whole box, so it gets the leftover point wrong."
)
_LEAST = (
    "Take any <<d + 1>> points. For each input, pick a point where it is least. That picks at most "
    "<<d>> points, so one is left over. Label the picked points 1 and the rest 0. To accept the "
    "picked points, each threshold must be at or below the least value of its input, and then the "
    "leftover point is accepted too."
)
_ALTERNATE = "Take any <<d + 1>> points, and label them 1, 0, 1, … alternately from left to right. "
_ONE_INTERVAL = "An interval that holds both positives holds the negative between them."

THEOREMS = [
    _about(
        TWO_WAY_THRESHOLD,
        2,
        1,
        r"Take $x = 1$ and $x = 2$. The rules $x \ge 3$, $x \ge 2$, $x \le 1$ and $x \ge 1$ label "
        "them $(0, 0)$, $(0, 1)$, $(1, 0)$ and $(1, 1)$.",
        _ALTERNATE + "The label changes twice, but a threshold changes it only once.",
    ),
    _about(
        TWO_WAY_INTERVAL,
        3,
        2,
        "Take $x = 1, 2, 3$. In every labelling but $(1, 0, 1)$ the positives form one run or "
        "none, so an interval with 1 inside produces it. For $(1, 0, 1)$, put 0 inside $[1.5, "
        "2.5]$.",
        _ALTERNATE + "The label changes three times, but it can change only at $a$ and at $b$.",
    ),
    _about(
        TWO_INTERVALS,
        4,
        4,
        "Take $x = 1, 2, 3, 4$. Three separate runs of positives would need five points, so every "
        "labelling has at most two. Cover each run with an interval; if there is none, use $[5, "
        "6]$.",
        _ALTERNATE + "Two of the three positives must share an interval, which then holds a "
        "negative between them.",
    ),
    _about(
        QUADRANT,
        2,
        2,
        "Take $(1, 2)$ and $(2, 1)$. The corner $(a, b) = (3, 3)$ accepts neither, $(1, 2)$ only "
        "the first, $(2, 1)$ only the second, and $(1, 1)$ both.",
        _LEAST,
    ),
    _about(
        RECTANGLE,
        4,
        4,
        "Take $(1, 0)$, $(-1, 0)$, $(0, 1)$ and $(0, -1)$. Start from the square "
        r"$[-0.5, 0.5] \times [-0.5, 0.5]$, which holds none of them. Moving one edge out by 0.5 "
        "takes in just the point on that side, so any subset can be taken in.",
        _EXTREMES,
    ),
    _about(
        HALF_PLANE,
        3,
        3,
        "Take $(0, 0)$, $(1, 0)$ and $(0, 1)$. A line that misses their triangle gives all three "
        "the same label. Any other labelling sets one corner against two, and a line cuts that "
        "corner off. Either side may be positive, so all 8 labellings are produced.",
        "Take any 4 points. A half-plane and its complement are both convex. If one point lies in "
        "the triangle or on a segment of the others, label it 0 and them 1: a half-plane that "
        "holds them holds it. Otherwise they form a convex quadrilateral. Label one diagonal 1 "
        "and the other 0: the point where the diagonals cross would need both labels.",
    ),
    Theorem(
        "unit-interval",
        1,
        2,
        1,
        r"the intervals of length 1. Each predicts 1 exactly when $a \le x \le a + 1$, for some "
        "real $a$." + _NEVER_FLIPPED,
        "Take $x = 0$ and $x = 0.5$. The choices $a = 2$, $a = -1$, $a = 0.5$ and $a = 0$ label "
        "them $(0, 0)$, $(1, 0)$, $(0, 1)$ and $(1, 1)$.",
        _ALTERNATE + _ONE_INTERVAL,
    ),
    Theorem(
        "interval-and-ray",
        1,
        3,
        3,
        r"the rules that predict 1 exactly when $a \le x \le b$ or $x \ge c$, for some real "
        r"$a \le b < c$." + _NEVER_FLIPPED,
        "Take $x = 1, 2, 3$. For $(1, 0, 1)$, use $a = b = 1$ and $c = 3$. In every other "
        "labelling the positives form one run or none: set $c = 5$, and cover the run with $[a, "
        "b]$, or put $a = b = 4$ if there is none.",
        _ALTERNATE + "The last point is negative, so $c$ lies beyond all four. Both positives must "
        "then be in $[a, b]$, and so is the negative between them.",
    ),
    Theorem(
        "three-intervals",
        1,
        6,
        6,
        "the unions of up to three closed intervals. Each predicts 1 exactly when $x$ is in one of "
        "its intervals." + _NEVER_FLIPPED,
        r"Take $x = 1, 2, \dots, 6$. Four separate runs of positives would need seven points, so "
        "every labelling has at most three. Cover each run with an interval; if there is none, "
        "use $[7, 8]$.",
        _ALTERNATE + "Two of the four positives must share an interval, which then holds a "
        "negative between them.",
    ),
    Theorem(
        "chained-neurons",
        1,
        2,
        4,
        r"the rules that predict 1 exactly when $c(ax + b) + e \ge 0$, for some real $a$, $b$, $c$ "
        "and $e$, which may have either sign.",
        r"Take $x = 1$ and $x = 2$, with $c = 1$ and $e = 0$. The rules $x - 3 \ge 0$, "
        r"$x - 2 \ge 0$, $1 - x \ge 0$ and $x \ge 0$ label them $(0, 0)$, $(0, 1)$, $(1, 0)$ and "
        "$(1, 1)$.",
        _ALTERNATE + "The score $(ca)x + (cb + e)$ is linear in $x$. If it is at least 0 at both "
        "outer points, it is at least 0 at the middle one too.",
    ),
    Theorem(
        "ring",
        2,
        2,
        2,
        r"the rings about the origin. Each predicts 1 exactly when $a \le x_1^2 + x_2^2 \le b$, "
        r"for some real $a \le b$." + _NEVER_FLIPPED,
        "Take $(1, 0)$ and $(2, 0)$. The range $[a, b] = [5, 6]$ accepts neither, $[0, 2]$ only "
        "the first, $[3, 5]$ only the second, and $[0, 5]$ both.",
        "Take any 3 points, put them in order of distance from the origin, with ties in any order, "
        "and label them 1, 0, 1. A ring that holds the first and the last holds the middle one.",
    ),
    Theorem(
        "two-way-ring",
        2,
        3,
        2,
        "the rings about the origin, with either label inside. Each gives one label when "
        r"$a \le x_1^2 + x_2^2 \le b$, for some real $a \le b$, and the other label elsewhere.",
        "Take $(1, 0)$, $(2, 0)$ and $(3, 0)$. In every labelling but $(1, 0, 1)$ the positives "
        "are neighbours or absent, so a ring with 1 inside produces it. For $(1, 0, 1)$, put 0 "
        "inside the ring with $[a, b] = [3, 5]$.",
        "Take any 4 points, put them in order of distance from the origin, with ties in any order, "
        "and label them 1, 0, 1, 0. Whichever label is inside, the ring must hold two points of "
        "that label, and so also a point of the other label that comes between them.",
    ),
    Theorem(
        "three-thresholds",
        3,
        3,
        3,
        r"the rules that predict 1 exactly when $x_1 \ge a$, $x_2 \ge b$ and $x_3 \ge c$, for some "
        "real $a$, $b$ and $c$." + _NEVER_FLIPPED,
        "Take $(0, 1, 1)$, $(1, 0, 1)$ and $(1, 1, 0)$. Thresholds of 0 accept all three. Raising "
        "one threshold to 1 rejects just the point that has 0 in that input, so any subset can be "
        "rejected.",
        _LEAST,
    ),
    Theorem(
        "cuboid",
        3,
        6,
        6,
        "the boxes with edges parallel to the axes. Each predicts 1 exactly when every input lies "
        "in a closed interval of its own." + _NEVER_FLIPPED,
        r"Take $(\pm 1, 0, 0)$, $(0, \pm 1, 0)$ and $(0, 0, \pm 1)$. Start from the cube "
        "$[-0.5, 0.5]^3$, which holds none of them. Moving one face out by 0.5 takes in just the "
        "point on that side, so any subset can be taken in.",
        _EXTREMES,
    ),
    _about(
        INTERVAL,
        2,
        2,
        "Take $x = 1$ and $x = 2$. The interval $[3, 4]$ holds neither, $[0, 1]$ only the first, "
        "$[2, 3]$ only the second, and $[1, 2]$ both.",
        _ALTERNATE + _ONE_INTERVAL,
    ),
    Theorem(
        "summed-ends",
        1,
        2,
        4,
        r"the rules that predict 1 exactly when $a + b \le x \le c + e$, for some real $a$, $b$, "
        "$c$ and $e$." + _NEVER_FLIPPED,
        "Take $x = 1$ and $x = 2$, with $b = e = 0$. The choice $[a, c] = [3, 4]$ accepts neither, "
        "$[0, 1]$ only the first, $[2, 3]$ only the second, and $[1, 2]$ both.",
        _ALTERNATE
        + "Whatever its four numbers, a rule accepts one interval or nothing. "
        + _ONE_INTERVAL,
    ),
    Theorem(
        "two-tails",
        1,
        2,
        2,
        r"the rules that predict 1 exactly when $x \le a$ or $x \ge b$, for some real $a < b$."
        + _NEVER_FLIPPED,
        "Take $x = 1$ and $x = 2$. The choice $(a, b) = (0, 3)$ accepts neither, $(1, 3)$ only the "
        "first, $(0, 2)$ only the second, and $(1, 2)$ both.",
        "Take any 3 points, and label them 0, 1, 0 from left to right. Both negatives must lie "
        "strictly between $a$ and $b$, and then so does the positive between them.",
    ),
    Theorem(
        "three-changes",
        1,
        4,
        3,
        "the rules that cut the line in at most three places, and give one label to each piece. "
        "Any piece may have either label, and a cut belongs to the piece on its right.",
        "Take $x = 1, 2, 3, 4$, and cut at 1.5, 2.5 and 3.5. Each point then has a piece of its "
        "own, which can be given that point's label.",
        _ALTERNATE + "There are at most four pieces, so some piece holds two neighbouring points. "
        "It gives them the same label, but theirs differ.",
    ),
    Theorem(
        "quadratic",
        1,
        3,
        3,
        r"the rules that predict 1 exactly when $ax^2 + bx + c \ge 0$, for some real $a$, $b$ and "
        "$c$, which may have either sign.",
        "Take $x = 1, 2, 3$. A polynomial of degree at most 2 can take any three values there, so "
        "choose the one that is $1$ at each positive and $-1$ at each negative.",
        _ALTERNATE + r"If $a \le 0$ the score is concave, so it is at least 0 all the way between "
        "the two positives. If $a > 0$ it is convex, so it is below 0 all the way between the two "
        "negatives. Either way, the point between them is misclassified.",
    ),
    Theorem(
        "three-values",
        1,
        3,
        3,
        "the rules that predict 1 exactly when $x$ equals $a$, $b$ or $c$, for some real $a$, $b$ "
        "and $c$." + _NEVER_FLIPPED,
        "Take $x = 1, 2, 3$. Set $a = 1$ if the first is positive, $b = 2$ if the second is, and "
        "$c = 3$ if the third is. Set any of $a$, $b$ and $c$ that is left to 0.",
        "Take any 4 points, and label them all 1. A hypothesis accepts at most three values, so it "
        "misses one of them.",
    ),
    Theorem(
        "through-origin",
        2,
        2,
        2,
        r"the rules that predict 1 exactly when $ax_1 + bx_2 \ge 0$, for some real $a$ and $b$, "
        "which may have either sign.",
        "Take $(1, 0)$ and $(0, 1)$, whose scores are $a$ and $b$. Set each of these to $1$ for a "
        "positive and $-1$ for a negative.",
        "Take any 3 points. As vectors in the plane they are linearly dependent, so one of them is "
        "$su + tv$, where $u$ and $v$ are the others. Label it 0. Label $u$ with 1 just when "
        r"$s \ge 0$, and $v$ with 1 just when $t \ge 0$. If $u$ and $v$ are classified correctly, "
        "the score of $su + tv$ is a sum of two terms that are at least 0, so it is accepted.",
    ),
    Theorem(
        "either-threshold",
        2,
        2,
        2,
        r"the rules that predict 1 exactly when $x_1 \ge a$ or $x_2 \ge b$, for some real $a$ and "
        "$b$." + _NEVER_FLIPPED,
        "Take $(2, 1)$ and $(1, 2)$. The choice $(a, b) = (3, 3)$ accepts neither, $(2, 3)$ only "
        "the first, $(3, 2)$ only the second, and $(2, 2)$ both.",
        "Take any 3 points. For each input, pick a point where it is greatest. That picks at most "
        "2 points, so one is left over. Label the picked points 0 and the rest 1. To reject the "
        "picked points, each threshold must be above the greatest value of its input, and then the "
        "leftover point is rejected too.",
    ),
    Theorem(
        "stump",
        2,
        3,
        1,
        r"the decision stumps. Each predicts 1 exactly when one test holds: $x_1 \ge a$, "
        r"$x_1 \le a$, $x_2 \ge a$ or $x_2 \le a$, for some real $a$.",
        r"Take $(1, 2)$, $(2, 1)$ and $(3, 3)$. The tests $x_1 \le 1.5$, $x_2 \le 1.5$ and "
        r"$x_1 \ge 2.5$ each accept just one of them, and the reversed tests accept just the other "
        r"two. The test $x_1 \ge 0$ accepts all three, and $x_1 \le 0$ none.",
        "Take any 4 points. They have 6 labellings with exactly two positives. As $a$ moves, each "
        "of the four kinds of test takes in the points in a fixed order, so it gives at most one "
        "of these labellings. At least two of the 6 are therefore never produced.",
    ),
    Theorem(
        "disc",
        2,
        3,
        3,
        "the discs, with any centre and radius. Each predicts 1 inside and on its circle, and 0 "
        "elsewhere." + _NEVER_FLIPPED,
        "Take the corners of an equilateral triangle. A small disc holds any one corner, or none. "
        "The disc with a side as its diameter holds just the ends of that side, and a large disc "
        "holds all three.",
        "Take any 4 points. If one lies in the triangle or on a segment of the others, label it 0 "
        "and them 1: a disc is convex, so this fails. Otherwise they form a convex quadrilateral. "
        r"Suppose that discs $f \le 0$ and $g \le 0$ each hold the ends of just one diagonal, "
        "where $f$ and $g$ are squared distance minus squared radius. Then $f - g$ is linear, "
        "negative along one diagonal and positive along the other. But the diagonals cross, so one "
        "of these two labellings fails.",
    ),
]
