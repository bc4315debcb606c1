"""Principal component analysis, and what it keeps of the classes."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from sympy import primerange

from quizgen import (
    Axis,
    Card,
    Choice,
    Content,
    Draw,
    Exact,
    Line,
    Math,
    Mistake,
    MultipleChoice,
    Number,
    NumberTable,
    Parameters,
    Plot,
    Points,
    Question,
    Rational,
    Step,
    Table,
    Text,
    Tier,
    Written,
    YesNo,
    problem,
    require,
    rounded,
)

from .scenarios.pca import PAIRS, PLAIN, PLAIN_MIXED, REDUCTIONS, TRIPLES, Mixed, Reduction, Sample
from .solvers import by_hand
from .solvers.components import (
    Rows,
    Split,
    blocks,
    centre,
    columns,
    deviations,
    mean_products,
    rescaled,
    scores,
    spectrum,
    split_at_zero,
    spreads,
)
from .solvers.information import entropy, information_gain, log2, weighted
from .solvers.statistics import plain, root, sum_of_squares

CARD = Card(
    "Principal component analysis",
    formulas={
        "Covariance": r"$C_{jk} = \frac{1}{n} \sum_i (x_{ij} - \bar x_j)(x_{ik} - \bar x_k)$",
        "Principal axis": r"$Cw = \lambda w$ with $\|w\| = 1$, so $\det(C - \lambda I) = 0$",
        "Score": r"$z = w^\top (x - \bar x)$",
        "Share of variance": r"$\lambda_j / (\lambda_1 + \dots + \lambda_m)$",
    },
    traps=[
        "Centre the data first.",
        "A direction of high variance need not say anything about the classes.",
        "PCA is unsupervised, even when a classifier comes after it.",
        "The axes depend on the features' units.",
    ],
)

FEWER_IS_SELECTION = Mistake(
    "fewer-is-selection", "Both kinds leave fewer columns. Selection leaves original ones."
)
SCORING_IS_EXTRACTION = Mistake(
    "scoring-is-extraction", "Computing a score for a column does not make a new column."
)
LATER_LABELS = Mistake(
    "later-labels", "Labels that exist, or that a later model uses, do not make a step supervised."
)
MISSED_LABELS = Mistake("missed-labels", "A step that is guided by the target is supervised.")
UNCENTRED = Mistake("uncentred", "Each feature's mean must be subtracted first.")
REVERSED = Mistake("reversed", "Subtract the mean from the value, not the value from the mean.")
SAMPLE_DIVISOR = Mistake("sample-divisor", "The divisor here is $n$, not $n - 1$.")
NO_DIVISOR = Mistake("no-divisor", "The sums must be divided by $n$.")
DIAGONAL = Mistake(
    "diagonal", "The variances are the eigenvalues only if every covariance is zero."
)
MINOR_AXIS = Mistake("minor-axis", "The leading axis belongs to the largest eigenvalue.")
WIDEST_FEATURE = Mistake(
    "widest-feature", "The leading axis is the best of all directions, not the widest feature."
)
SPREAD_SHARE = Mistake("spread-share", "Variances add up. Standard deviations do not.")
LEFTOVER = Mistake("leftover-entropy", "The gain is the entropy removed, not the entropy left.")
VARIANCE_IS_RELEVANCE = Mistake(
    "variance-is-relevance", "The direction of most variance need not separate the classes."
)
UNSCALED = Mistake("unscaled", "Standardising changes the covariance matrix, and so the axes.")
UNITS_IGNORED = Mistake("units-ignored", "Without standardising, PCA depends on the units.")
UNSQUARED = Mistake("unsquared", "Dividing a feature by $c$ divides its variance by $c^2$.")

AXIS_RULE = "Write an axis as a unit vector whose first non-zero component is positive."


def _names(count: int, pattern: str = "x_{<<j>>}") -> list[Math]:
    return [Math(pattern, j=j + 1) for j in range(count)]


def _places(matrix: Rows) -> int:
    """Decimals enough to show the smallest variance to four figures."""
    least = min((row[j].p / row[j].q for j, row in enumerate(matrix) if row[j]), default=1)
    return max(3, 3 - math.floor(math.log10(least)))


def _short(value: Any, places: int = 3) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(_short(item, places) for item in value)
    return value if value.q == 1 else rounded(value, places).trimmed()


def _matrix(symbol: str, matrix: Rows) -> Content:
    size, cells = len(matrix), _short(matrix, _places(matrix))
    if size > 4:
        return Table(cells, columns=_names(size), labels=_names(size), corner=Math(symbol))
    rows = (" & ".join(f"<<c[{j}][{k}]>>" for k in range(size)) for j in range(size))
    body = r" \\ ".join(rows)
    return Text(rf"$${symbol} = \begin{{pmatrix}} {body} \end{{pmatrix}}$$", c=cells)


def _by_example(series: Rows, names: Sequence[object]) -> Table:
    """A series for each name, across the page unless there are many."""
    rows = list(zip(*series, strict=True))
    numbers = range(1, len(rows) + 1)
    return Table(rows, columns=names, labels=numbers, corner="Example", sideways=len(rows) <= 10)


def _data(points: Rows, story: Sample, labels: Sequence[int] = ()) -> list[Any]:
    series = columns(points)
    names: list[object] = [*_names(len(series))]
    described = names
    if len(story.features) == len(series):
        pairs = zip(story.features, names, strict=True)
        described = [Text("<<words>> (<<x>>)", words=words, x=x) for words, x in pairs]
    text = Text(
        "The table gives <<described>> for $n = <<n>>$ <<story.items>>.<% if classes %> They "
        "come from two <<story.sources>>, which are the classes <<classes>>.<% endif %>",
        described=described,
        n=len(points),
        story=story,
        classes=sorted(set(labels)),
    )
    if labels:
        return [text, _by_example([*series, labels], [*names, "Class"])]
    return [text, _by_example(series, names)]


def _floats(rows: Rows) -> Any:
    return np.array([[x.p / x.q for x in row] for row in rows])


def _scatter(points: Rows, labels: Sequence[int] = ()) -> list[Plot]:
    """The examples and nothing else, so that it can go on the paper. It needs two features."""
    if len(points[0]) != 2:
        return []
    cloud = _floats(points)
    marks = [] if labels else [Points(cloud.tolist())]
    for index, name in enumerate(sorted(set(labels))):
        own, legend = cloud[np.equal(labels, name)].tolist(), Text("class <<name>>", name=name)
        marks.append(Points(own, label=legend, marker="dot" if index else "ring"))
    # Equal spans, or the leading axis would not look like the direction of most spread.
    middle, reach = (cloud.min(axis=0) + cloud.max(axis=0)) / 2, 0.65 * np.ptp(cloud, axis=0).max()
    x, y = (Axis(f"$x_{j + 1}$", float(m - reach), float(m + reach)) for j, m in enumerate(middle))
    return [Plot(*marks, x=x, y=y, square=True, description="The examples in the table.")]


def _with_axis(points: Rows, axis: Sequence[Exact], labels: Sequence[int] = ()) -> list[Plot]:
    """The scatter with the leading axis on it, for the key."""
    cloud, [unit] = _floats(points), _floats([axis])
    mean = cloud.mean(axis=0)
    along = (cloud - mean) @ unit
    ends = [(mean + end * unit).tolist() for end in (along.min(), along.max())]
    description = "The examples, with the leading axis drawn through their mean."
    return [
        plot.adding(Line(ends, stroke="dashed", label="leading axis"), description=description)
        for plot in _scatter(points, labels)
    ]


def _covariance_working(offsets: Rows, matrix: Rows) -> Iterator[Any]:
    series = _short(columns(offsets), _places(matrix))
    entries = list(combinations_with_replacement(range(len(matrix)), 2))
    for j, k in entries if len(matrix) <= 3 else entries[:2]:
        terms = "plus(a, '#^2')" if j == k else r"plus(zip(a, b), '#1 \\times #2')"
        yield Text(
            r"$$C_{<<jk>>} = \frac{1}{<<len(a)>>}\bigl(<<" + terms + r">>\bigr) = <<cell>>$$",
            jk=10 * (j + 1) + k + 1,
            a=series[j],
            b=series[k],
            cell=_short(matrix[j][k], _places(matrix)),
        )
    if len(matrix) > 3:
        yield "The other entries are found in the same way."
    yield _matrix("C", matrix)


def _eigenvalue_working(matrix: Rows) -> Iterator[Text]:
    places = _places(matrix)
    for block in blocks(matrix):
        names = [Math("x_{<<j>>}", j=j + 1) for j in block]
        part = [[matrix[j][k] for k in block] for j in block]
        if len(block) == 1:
            yield Text(
                "The feature <<names>> covaries with no other, so its own axis is an eigenvector, "
                "with eigenvalue $<<value>>$.",
                names=names,
                value=_short(part[0][0], places),
            )
        elif len(block) == 2:
            (a, b), (_, c) = _short(part, places)
            values = spectrum(part).values
            yield Text(
                r"For <<names>>, solve $(<<a>> - \lambda)(<<c>> - \lambda) - <<b>>^2 = 0$: "
                r"$$\lambda = \frac{<<a>> + <<c>>}{2} \pm \sqrt{\Bigl(\frac{<<a>> - <<c>>}{2}"
                r"\Bigr)^2 + <<b>>^2} = <<middle>> \pm <<reach>>$$",
                names=names,
                a=a,
                b=b,
                c=c,
                middle=_short(sum(values) / 2, places + 1),
                reach=_short((values[0] - values[1]) / 2, places + 1),
            )
        else:
            yield Text(
                "For <<names>>, solving the characteristic equation numerically gives <<values>>.",
                names=names,
                values=_short(list(spectrum(part).values), places),
            )


def _axis_working(matrix: Rows) -> Text:
    found, places = spectrum(matrix), _places(matrix)
    used = [j for j, component in enumerate(found.axis) if component]
    values: dict[str, object] = {}
    if found.is_tied:
        how = "It is repeated, so many directions tie. The one asked for is"
    elif len(used) == 1:
        how = "It belongs to one feature's own axis:"
    elif len(used) == 2:
        j, k = used
        a, b = matrix[j][j], matrix[j][k]
        way = (abs(b), (found.values[0] - a) * (1 if b > 0 else -1))
        how = (
            r"Its eigenvector has $<<linear(row, 'w_{%d}' % j, 'w_{%d}' % k)>> = 0$, so "
            r"$(w_{<<j>>}, w_{<<k>>})$ is a multiple of $<<way>>$. Divide by its length, "
            "$<<length>>$:"
        )
        values = {
            "j": j + 1,
            "k": k + 1,
            "row": _short([a - found.values[0], b], places),
            "way": _short(way, places),
            "length": _short(root(sum_of_squares(way)), places + 1),
        }
    else:
        how = "Solve for its eigenvector, and scale that to unit length:"
    return Text(
        "The largest eigenvalue is $<<top>>$. " + how + " $$w = <<w>>$$",
        top=_short(found.values[0], places),
        w=_short(found.axis),
        **values,
    )


def _axis_mistakes(matrix: Rows) -> dict[Mistake, Any]:
    axis = spectrum(matrix).axis
    if not all(axis) or len(axis) != 2:
        return {}
    u, v = axis
    widest = [1, 0] if matrix[0][0] >= matrix[1][1] else [0, 1]
    return {MINOR_AXIS: [v, -u] if v > 0 else [-v, u], WIDEST_FEATURE: widest}


def _summary(mean: Sequence[Exact], matrix: Rows) -> list[Any]:
    return [
        Text(
            r"The mean is $\bar x = <<mean>>$, and the covariance matrix, with divisor $n$, is",
            mean=_short(tuple(mean), _places(matrix)),
        ),
        _matrix("C", matrix),
    ]


def _axis_by_hand(matrix: Rows) -> list[by_hand.Method]:
    """For two features that covary, by the formula that the solution uses."""
    if len(matrix) != 2 or not matrix[0][1]:
        return []
    (a, b), (_, c) = map(by_hand.floats, matrix)

    def axis(root: by_hand.Rounder, length: by_hand.Rounder) -> list[float]:
        rise = (c - a) / 2 + root(math.hypot((a - c) / 2, b))
        size = length(math.hypot(b, rise))
        return [abs(b) / size, math.copysign(rise, b) / size]

    return [axis]


@cache
def _gain_rule(count: int) -> Text:
    primes = list(primerange(3, max(count, 3) + 1))
    return Text(
        "To find the information gain of a feature or a score, in bits, split the examples in "
        "two: those above its mean, and the rest. "
        r"Take $0 \log_2 0 = 0$, and use <<logs>>.",
        logs=[Math(r"\log_2 <<p>> = <<v>>", p=p, v=rounded(log2(p), 4)) for p in primes],
    )


def _require_two_classes(points: Rows, labels: Sequence[int]) -> None:
    require(len(labels) == len(points), "there must be one label for each point")
    require(len(set(labels)) == 2, "the labels must hold exactly two classes")


def _entropy_working(a: int, b: int) -> Text:
    return Text(
        r"$$H(<<a>>, <<b>>) = <<plus(terms, '\\frac{#1}{#2}(\\log_2 #2 - \\log_2 #1)')>> = "
        r"<<plus(terms, '\\frac{#1}{#2}(#3 - #4)')>> = <<h>>$$",
        a=a,
        b=b,
        terms=[(c, a + b, *_short([log2(a + b), log2(c)], 4)) for c in (a, b)],
        h=_short(entropy((a, b))),
    )


def _gains(prompt: str, names: Sequence[object], splits: list[Split], *first: Any) -> list[Any]:
    """The part that asks for each split's gain, after the step that it is worked from."""
    totals = tuple(map(sum, zip(*splits[0], strict=True)))
    n, sizes = sum(totals), [[sum(side) for side in split] for split in splits]
    parent = entropy(totals)
    sides = [[entropy(side) for side in split] for split in splits]

    def left(entropies: Rows) -> list[Exact]:
        return [weighted(pair, split) for pair, split in zip(entropies, splits, strict=True)]

    working = [
        Text(
            "For <<name>>, the class counts are $<<split[0]>>$ above the mean and $<<split[1]>>$ "
            r"in the rest: $$<<h>> - \frac{<<size[0]>>}{<<n>>} \times <<side[0]>> - "
            r"\frac{<<size[1]>>}{<<n>>} \times <<side[1]>> = <<gain>>$$",
            name=name,
            split=split,
            size=size,
            n=n,
            h=_short(parent),
            side=_short(side),
            gain=_short(information_gain(split), 2),
        )
        for name, split, size, side in zip(names, splits, sizes, sides, strict=True)
    ]
    mixed = {tuple(sorted(side)) for split in splits for side in (totals, *split) if all(side)}
    start = [
        Text(
            "The gain is the entropy of all the class counts, $<<totals>>$, less each side's "
            "entropy weighted by its size. A side with only one class has entropy 0.",
            totals=totals,
        ),
        *(_entropy_working(a, b) for a, b in sorted(mixed, key=sum, reverse=True)),
    ]
    return [
        Step("parent", parent, decimals=3),
        Step("sides", sides, decimals=3),
        NumberTable(
            "gains",
            prompt,
            answer=lambda parent, sides: [parent - rest for rest in left(sides)],
            decimals=2,
            keep=3,
            by_hand=by_hand.gains(splits, 4),
            within=(0, 1),
            columns=names,
            mistakes={LEFTOVER: left(sides)},
            solution=[*first, *start, *working],
            weight=3,
        ),
    ]


def reduction(draw: Draw) -> Parameters:
    return {"method": draw.choice(REDUCTIONS)}


@problem(Tier.VERY_EASY, reduction, minutes=2)
def categorise(method: Reduction) -> Question:
    """Say whether a reduction selects or extracts, and whether it uses labels."""
    return Question(
        "<<method.text>>",
        Choice(
            "kind",
            "Which kind of dimensionality reduction is this?",
            options={"selection": "Feature selection", "extraction": "Feature extraction"},
            answer="extraction" if method.extracts else "selection",
            shuffle=False,
            mistakes=(
                {FEWER_IS_SELECTION: "selection"}
                if method.extracts
                else {SCORING_IS_EXTRACTION: "extraction"}
            ),
            solution="<<method.result>>, so this is "
            "<<'extraction' if method.extracts else 'selection'>>.",
        ),
        YesNo(
            "supervised",
            "Is the reduction itself supervised: does it need the examples' labels or targets?",
            answer=method.supervised,
            mistakes={MISSED_LABELS: False} if method.supervised else {LATER_LABELS: True},
            solution="<<method.guide>>. The reduction is therefore "
            "<<'supervised' if method.supervised else 'unsupervised'>>.",
        ),
        lesson="The two questions are independent. A variance filter selects without labels, and "
        "information gain with them. PCA extracts without labels, and Fisher's discriminant with "
        "them.",
    )


def _clouds(draw: Draw, n: int, sign: int, *, whole_roots: bool) -> Iterator[Any]:
    """Centred sets of n different small points that lean one way. Many are sifted at once."""
    cloud = draw.rng.integers(-4, 5, size=(2, n, 400 * n if whole_roots else 200))
    cloud[:, -1] -= cloud.sum(axis=1)
    x, y = cloud = cloud.compress((abs(cloud[:, -1]) <= 5).all(axis=0), axis=2)
    a, b, c = (x * x).sum(axis=0), (x * y).sum(axis=0), (y * y).sum(axis=0)
    gap = np.sqrt((a - c) ** 2 + 4 * b**2)
    suits = (b != 0) & (a != c) & (gap > 0.35 * (a + c)) & (gap < 0.95 * (a + c))
    for index in np.flatnonzero(suits & (gap % 1 == 0) if whole_roots else suits):
        points = cloud[:, :, index].T * [1, sign * np.sign(b[index])]
        if len(set(map(tuple, points.tolist()))) == n:
            yield points


def _placed(draw: Draw, offsets: Any, story: Sample) -> list[list[int]]:
    points: list[list[int]] = (offsets + [draw.integer(*span) for span in story.means]).tolist()
    return points


def _small_sample(draw: Draw, *, whole_roots: bool) -> Parameters:
    story = draw.choice(PAIRS)
    offsets = next(_clouds(draw, draw.integer(4, 5), story.sign, whole_roots=whole_roots), None)
    draw.require(offsets is not None)
    return {"points": _placed(draw, offsets, story), "story": story}


def any_sample(draw: Draw) -> Parameters:
    return _small_sample(draw, whole_roots=False)


@problem(Tier.EASY, any_sample, minutes=5)
def covariance(points: list[list[Rational]], story: Sample = PLAIN) -> Question:
    """Centre a data set and find its covariance matrix."""
    offsets = deviations(points)
    matrix, n, names = mean_products(offsets), len(points), _names(len(points[0]))
    sums: Any = np.array(matrix) * n
    whole = all(cell.q == 1 for row in offsets for cell in row)

    def laid_out(rows: Rows) -> Rows:
        """A few examples run across the page, as the data do."""
        return list(map(list, zip(*rows, strict=True))) if n <= 10 else rows

    return Question(
        *_data(points, story),
        "Prepare the data for PCA. Use the divisor $n$, and do not rescale the features.",
        NumberTable(
            "centred",
            "Centre the data.",
            answer=laid_out(offsets),
            decimals=None if whole else _places(matrix),
            columns=range(1, n + 1) if n <= 10 else names,
            labels=names if n <= 10 else range(1, n + 1),
            corner="Example",
            mistakes={REVERSED: -np.array(laid_out(offsets))},
            solution=[
                *(
                    Text(
                        r"$$\bar x_{<<j>>} = \frac{1}{<<len(xs)>>}\bigl(<<plus(xs)>>\bigr) "
                        "= <<mean>>$$",
                        j=j + 1,
                        xs=xs,
                        mean=_short(mean, _places(matrix)),
                    )
                    for j, (xs, mean) in enumerate(
                        zip(columns(points), centre(points), strict=True)
                    )
                ),
                "Subtract each feature's mean from all of its values.",
            ],
            weight=2,
        ),
        NumberTable(
            "matrix",
            "Find the covariance matrix $C$.",
            answer=lambda centred: mean_products(laid_out(centred)),
            decimals=2,
            columns=names,
            labels=names,
            mistakes={
                UNCENTRED: mean_products(points) if points != offsets else None,
                SAMPLE_DIVISOR: sums / (n - 1),
                NO_DIVISOR: sums,
            },
            solution=[
                "Each entry is the mean product of two centred features.",
                *_covariance_working(offsets, matrix),
            ],
            weight=3,
        ),
        lesson="The diagonal holds the variances, and each other entry says whether two features "
        "rise together. Without centring, both would mostly measure distance from the origin.",
    )


def neat_sample(draw: Draw) -> Parameters:
    return _small_sample(draw, whole_roots=True)


@problem(Tier.MODERATE, neat_sample, minutes=9)
def leading_axis(points: list[list[Rational]], story: Sample = PLAIN) -> Question:
    """Find the leading principal axis and its share of the variance."""
    offsets = deviations(points)
    matrix, n = mean_products(offsets), len(points)
    found, size, places = spectrum(matrix), len(matrix), _places(matrix)
    variances = sorted((matrix[j][j] for j in range(size)), reverse=True)
    is_diagonal, total = variances == list(found.values), sum(variances)
    raw = spectrum(mean_products(points)) if points != offsets else None
    roots = [root(value) for value in found.values]
    return Question(
        *_data(points, story),
        "Carry out PCA, with the divisor $n$ and without rescaling the features.",
        Step("matrix", matrix, decimals=places),
        NumberTable(
            "eigenvalues",
            "Find the eigenvalues of the covariance matrix, largest first.",
            answer=lambda matrix: list(spectrum(matrix).values),
            decimals=2 if all(100 % value.q == 0 for value in found.values) else places,
            within=(0, None),
            columns=_names(size, r"\lambda_{<<j>>}"),
            mistakes={
                SAMPLE_DIVISOR: [value * n / (n - 1) for value in found.values],
                DIAGONAL: None if is_diagonal else variances,
                UNCENTRED: raw and list(raw.values),
            },
            solution=[
                r"Subtract the mean, $\bar x = <<mean>>$, and average the products.",
                *_covariance_working(offsets, matrix),
                *_eigenvalue_working(matrix),
            ],
            weight=3,
        ),
        NumberTable(
            "axis",
            "Find the leading principal axis $w$. " + AXIS_RULE + "<% if tied %> If several "
            "directions tie, give the one nearest to the $x_{<<nearest>>}$ axis.<% endif %>",
            # Rounding the matrix would break a tie, and swing the axis anywhere.
            answer=list(found.axis) if found.is_tied else lambda matrix: [*spectrum(matrix).axis],
            decimals=2,
            by_hand=_axis_by_hand(matrix),
            within=(-1, 1),
            columns=_names(size, "w_{<<j>>}"),
            mistakes=_axis_mistakes(matrix),
            solution=[_axis_working(matrix), *_with_axis(points, found.axis)],
            weight=2,
        ),
        Number(
            "share",
            "What share of the total variance lies along the leading axis, as a number from 0 "
            "to 1?",
            answer=lambda eigenvalues: min(eigenvalues[0] / total, 1),
            decimals=3,
            within=(0, 1),
            mistakes={
                WIDEST_FEATURE: None if is_diagonal else variances[0] / total,
                SPREAD_SHARE: roots[0] / sum(roots),
                UNCENTRED: raw and raw.share,
            },
            solution=[
                "The total variance is the sum of the eigenvalues, or of the diagonal of $C$.",
                r"$$\frac{<<eigenvalues[0]>>}{<<total>>} = <<share>>$$",
            ],
        ),
        lesson="Each eigenvalue is the variance along its axis. PCA turns the axes to gather as "
        "much variance as it can on the first, and leaves the total as it was.",
        mean=_short(tuple(centre(points)), places),
        total=_short(total, places),
        tied=found.is_tied,
        nearest=next(j + 1 for j, component in enumerate(found.axis) if component),
    )


def _class_gains(features: Any, labels: Any) -> list[Exact]:
    """The gain of each row of centred floats."""
    counts = (np.bincount(2 * (row <= 0) + labels, minlength=4).tolist() for row in features)
    return [information_gain(((a, b), (c, d))) for a, b, c, d in counts]


def two_classes(draw: Draw) -> Parameters:
    story, best = draw.choice(PAIRS), draw.integer(0, 2)
    for offsets in _clouds(draw, 8, story.sign, whole_roots=True):
        along = offsets @ np.linalg.eigh(offsets.T @ offsets)[1][:, -1]
        features = [*offsets.T, along]
        labels = (features[best] > 0).astype(int) ^ draw.integer(0, 1)
        if abs(along).min() < 0.1 or not 3 <= labels.sum() <= 5:
            continue
        gains = _class_gains([*offsets.T, along], labels)
        if sorted(gains)[1] < gains[best] and (best == 2 or 3 * gains[2] < 1):
            points = _placed(draw, offsets, story)
            return {"points": points, "labels": labels.tolist(), "story": story}
    draw.require(False, "no cloud has one clearly best feature")
    return {}


@problem(Tier.HARD, two_classes, minutes=13)
def projection(points: list[list[Rational]], labels: list[int], story: Sample = PLAIN) -> Question:
    """Project on the leading axis, and compare its information gain with the features'."""
    offsets = deviations(points)
    _require_two_classes(points, labels)
    matrix = mean_products(offsets)
    found, size = spectrum(matrix), len(matrix)
    require(not found.is_tied, "the two largest eigenvalues tie, so no single axis leads")
    z = scores(offsets, found.axis)
    names = {f"x{j + 1}": name for j, name in enumerate(_names(size))} | {"z": Math("z")}
    splits = [split_at_zero(values, labels) for values in [*columns(offsets), z]]
    most = max(map(information_gain, splits), key=plain)

    def highest(gains: Sequence[Exact]) -> list[str]:
        top = max(gains, key=plain)
        return [name for name, gain in zip(names, gains, strict=True) if gain == top]

    best = highest(list(map(information_gain, splits)))
    places = 1 if any(abs(score.p) > 2 * score.q for score in z) else _places(matrix)
    unit, *rows = map(by_hand.floats, (found.axis, *offsets))
    return Question(
        *_data(points, story, labels),
        *_scatter(points, labels),
        *_summary(centre(points), matrix),
        "A classifier can take only one input: an original feature, or the score $z$, which is "
        "the centred example's projection on the leading principal axis. The features are not "
        "rescaled. " + AXIS_RULE,
        _gain_rule(len(points)),
        Step("axis", list(found.axis), decimals=3),
        NumberTable(
            "scores",
            "Find each example's score $z$.",
            answer=lambda axis: scores(offsets, axis),
            decimals=places,
            keep=places + 2,
            by_hand=lambda weight, term: [
                sum(term(x * weight(w)) for x, w in zip(row, unit, strict=True)) for row in rows
            ],
            columns=range(1, len(points) + 1),
            labels=["$z$"],
            corner="Example",
            mistakes={UNCENTRED: scores(points, found.axis) if points != offsets else None},
            solution=[
                *_eigenvalue_working(matrix),
                _axis_working(matrix),
                r"Each score is $w^\top (x - \bar x)$. For the first example, "
                r"$$z = <<plus(zip(axis, first), '#1 \\times #2')>> = <<scores[0]>>$$",
                *_with_axis(points, found.axis, labels),
            ],
            weight=4,
        ),
        *_gains("Find the information gain of each possible input.", [*names.values()], splits),
        MultipleChoice(
            "best",
            "By information gain, which input should the classifier take? If several tie, "
            "choose them all.",
            options=names,
            answer=highest,
            shuffle=False,
            mistakes={VARIANCE_IS_RELEVANCE: None if best == ["z"] else ["z"]},
            solution="The highest gain is $<<most>>$, for <<winners>>.",
        ),
        Written(
            "why",
            "Must the input that keeps the most variance be the most useful to the classifier? "
            "Explain, and say what happens with these data.",
            answer="No. PCA chose the axis from the features alone, and would choose it again "
            "if the labels were shuffled. Here $z$ keeps <<percent(kept, 0)>> of the variance, "
            "which no feature exceeds, <% if wins %>and no feature beats its gain of $<<own>>$, "
            "but only because of how the classes happen to lie.<% else %>yet its gain is only "
            "$<<own>>$, against $<<most>>$ for <<winners>>: the projection has blurred what "
            "separates the classes.<% endif %>",
            rubric=[
                "Says no, because PCA never sees the labels",
                "Sets the gain of $z$ beside the features' gains",
            ],
            mistakes={VARIANCE_IS_RELEVANCE: "Yes: more variance means more information."},
            weight=2,
        ),
        lesson="PCA ranks directions by spread, and information gain ranks features by what they "
        "say about the class. The two agree only when the classes differ along the widest spread.",
        first=_short(offsets[0], _places(matrix)),
        most=_short(most, 2),
        own=_short(information_gain(splits[-1]), 2),
        winners=[names[name] for name in best],
        wins="z" in best,
        kept=found.share,
    )


# Seven orthogonal, centred patterns of ±1. Weights of whole length mix them into a feature with
# that standard deviation, and features that share no pattern have no covariance.
_PATTERNS = np.array([[(-1) ** (j & k).bit_count() for k in range(8)] for j in range(1, 8)])
_QUIET = [(1, 1, 1, 1), (0, 1, 2, 2), (1, 2, 2, 4)]
_LOUD = [(10, 20, 20), (0, 30, 40), (20, 40, 40), (20, 30, 60)]


def mixed_units(draw: Draw) -> Parameters:
    story, loud_is_best = draw.choice(TRIPLES), draw.chance(0.35)
    patterns = draw.rng.permutation(_PATTERNS)[:, draw.rng.permutation(8)]
    first, second = (draw.rng.permutation(weights) for weights in draw.sample(_QUIET, 2))
    signs = draw.rng.choice([-1, 1], size=7)
    a, b = (first * signs[:4]) @ patterns[:4], story.sign * (second * signs[:4]) @ patterns[:4]
    loud = (np.array(draw.choice(_LOUD)) * signs[4:]) @ patterns[4:]
    joint = a / a.std() + story.sign * b / b.std()
    draw.require(abs(joint).min() > 0.1 and abs(a @ b) < 7.9 * a.std() * b.std())
    labels = ((loud if loud_is_best else joint) > 0).astype(int) ^ draw.integer(0, 1)
    draw.require(3 <= labels.sum() <= 5 and 3 * min(_class_gains([loud, joint], labels)) < 1)
    offsets = np.insert(np.array([a, b]), story.loud, loud, axis=0).T
    return {"points": _placed(draw, offsets, story), "labels": labels.tolist(), "story": story}


@problem(Tier.VERY_HARD, mixed_units, minutes=18, tags=["extension"])
def standardising(
    points: list[list[Rational]], labels: list[int], story: Mixed = PLAIN_MIXED
) -> Question:
    """Run PCA with and without standardising, and explain why the verdict changes."""
    offsets = deviations(points)
    _require_two_classes(points, labels)
    matrix = mean_products(offsets)
    sds, size = spreads(matrix), len(matrix)
    require(all(sds), "a constant feature cannot be standardised")
    correlations = rescaled(matrix, sds)
    raw, scaled = spectrum(matrix), spectrum(correlations)
    require(not raw.is_tied, "the two largest eigenvalues tie, so no single axis leads")
    require(
        not scaled.is_tied,
        "once standardised, the two largest eigenvalues tie, so no single axis leads",
    )
    weights = [w / sd for w, sd in zip(scaled.axis, sds, strict=True)]
    both = [scores(offsets, raw.axis), scores(offsets, weights)]
    splits = [split_at_zero(values, labels) for values in both]
    loud = sds.index(max(sds))
    shrunk = rescaled(matrix, [10 if j == loud else 1 for j in range(size)])
    after, total = spectrum(shrunk), sum(shrunk[j][j] for j in range(size))
    unsquared = rescaled(matrix, [root(Rational(10)) if j == loud else 1 for j in range(size)])
    widest = max(shrunk[j][j] for j in range(size))
    return Question(
        *_data(points, story, labels),
        *_summary(centre(points), matrix),
        "To *standardise* a feature, subtract its mean and divide by its standard deviation "
        "$s_j$. Standardised features have the covariances $R_{jk} = C_{jk} / (s_j s_k)$. Let $z$ "
        "be the score on the leading principal axis of the centred data, and $z'$ the score on "
        "that of the standardised data. " + AXIS_RULE,
        _gain_rule(len(points)),
        Step("top", scaled.values[0], decimals=3),
        NumberTable(
            "axis",
            "Find the leading axis $w$ of the standardised data.",
            answer=list(scaled.axis),
            decimals=2,
            within=(-1, 1),
            columns=_names(size, "w_{<<j>>}"),
            mistakes={UNSCALED: list(raw.axis)},
            solution=[
                "The standard deviations, the roots of the diagonal of $C$, are <<sds>>.",
                _matrix("R", correlations),
                *_eigenvalue_working(correlations),
                _axis_working(correlations),
            ],
            weight=3,
        ),
        Number(
            "share",
            "What share of the standardised data's variance does $z'$ keep, as a number from 0 "
            "to 1?",
            answer=lambda top: top / size,
            decimals=2,
            within=(0, 1),
            mistakes={UNSCALED: raw.share},
            solution=r"Each standardised feature has variance 1. $$\frac{<<top>>}{<<size>>} "
            "= <<share>>$$",
        ),
        *_gains(
            "Find the information gain of each score.",
            [Math("z"), Math("z'")],
            splits,
            "For $z$, go back to $C$.",
            *_eigenvalue_working(matrix),
            _axis_working(matrix),
            r"With each one's own axis, $z = \sum_j w_j (x_j - \bar x_j)$ and "
            r"$z' = \sum_j w_j (x_j - \bar x_j) / s_j$. Both have mean 0, so only their signs "
            "matter.",
            _by_example([*_short(both, 2), labels], ["$z$", "$z'$", "Class"]),
        ),
        Step("largest", after.values[0], decimals=_places(shrunk)),
        Number(
            "new_unit",
            "Suppose that $x_{<<loud>>}$ had been recorded in a unit 10 times as large, and that "
            "nothing were standardised. What share of the variance would the leading axis keep, "
            "as a number from 0 to 1?",
            answer=lambda largest: min(largest / total, 1),
            decimals=2,
            within=(0, 1),
            mistakes={
                UNITS_IGNORED: raw.share,
                UNSQUARED: spectrum(unsquared).share,
                WIDEST_FEATURE: None if widest == after.values[0] else widest / total,
            },
            solution=[
                "The values of $x_{<<loud>>}$ are divided by 10, and so its variance by 100.",
                _matrix("C", shrunk),
                *_eigenvalue_working(shrunk),
                r"Divide the largest eigenvalue by the sum of the diagonal. "
                r"$$\frac{<<largest>>}{<<total>>} = <<new_unit>>$$",
            ],
            weight=2,
        ),
        Written(
            "why",
            "Explain what decides the leading axis with and without standardising. Does "
            "standardising before PCA always help a classifier?",
            answer="Unscaled PCA follows the largest variances, which depend on the units: "
            "$x_{<<loud>>}$ alone holds <<percent(loudness, 1)>> of the total. Standardising gives "
            "every feature variance 1, so the axis follows the correlations instead. Here the gain "
            "<% if before == later %>stays at $<<before>>$<% else %>goes from $<<before>>$ to "
            "$<<later>>$<% endif %>. Neither version sees the labels, so standardising can help "
            "or harm: it harms when a wide feature that is unrelated to the rest separates the "
            "classes.",
            rubric=[
                "Without standardising, the largest variance, and so the units, decide",
                "With it, the correlations decide",
                "No: neither version uses the labels",
            ],
            mistakes={VARIANCE_IS_RELEVANCE: "The score that keeps more variance is better."},
            weight=3,
        ),
        lesson="Standardising frees PCA from the units. It does not tell PCA about the classes.",
        sds=_short(sds, _places(matrix)),
        size=size,
        loud=loud + 1,
        total=_short(total, _places(shrunk)),
        loudness=matrix[loud][loud] / sum(raw.values),
        before=_short(information_gain(splits[0]), 2),
        later=_short(information_gain(splits[1]), 2),
    )


@problem(Tier.EASY, minutes=7, tags=["bookwork"], pooled=False)
def bookwork() -> Question:
    """Explain how PCA can lose the classes, and what a supervised projection does instead."""
    return Question(
        "Labelled data are to be reduced to one feature before a classifier is trained.",
        Written(
            "discards",
            "Explain why PCA can discard exactly what separates the classes. Give a small example.",
            answer="PCA keeps the direction along which the features vary most, and never looks "
            "at the labels. The classes may differ along a direction of little variance. Put one "
            r"class at $(\pm 10, -1)$ and the other at $(\pm 10, 1)$. The variances are 100 and 1, "
            "with no covariance, so PCA keeps $x_1$, on which the classes coincide, and drops "
            "$x_2$, which separates them perfectly.",
            rubric=[
                "PCA maximises variance",
                "It does not use the labels",
                "An example in which the classes differ along a direction of low variance",
            ],
            mistakes={VARIANCE_IS_RELEVANCE: "What has little variance is only noise."},
            weight=3,
            space=8,
        ),
        Written(
            "supervised",
            "What does a supervised projection, such as Fisher's discriminant, do instead?",
            answer="It uses the labels to choose the direction: the one along which the class "
            "means lie furthest apart, relative to the spread within each class. The result is "
            "still a new feature, a weighted sum of the old ones: supervised extraction.",
            rubric=[
                "The labels guide the choice of direction",
                "It seeks classes that are far apart for their spread",
            ],
            mistakes={LATER_LABELS: "The same as PCA, followed by a classifier."},
            weight=2,
            space=5,
        ),
        lesson="Variance measures spread. Only the labels can say which spread matters.",
    )
