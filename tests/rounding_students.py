"""Each rounded answer of the bank as a student works it, in decimals and with no solver's code.

A way takes the parameters `p` and a student `r`. `r("term", x)` is x, rounded if this student
rounds terms, and `r.reply("slope", x)` is x as the student wrote it for that earlier part.
"""

from collections import Counter, defaultdict
from decimal import Decimal as D
from functools import cache
from itertools import combinations, pairwise
from math import prod

WAYS = defaultdict(list)
"""By problem: pairs of a part's name and a way."""


def way(problem, *parts):
    def add(function):
        WAYS[problem] += [(part, function) for part in parts]
        return function

    return add


def mean(values):
    values = list(values)
    return sum(values) / len(values)


def dot(xs, ys):
    return sum(x * y for x, y in zip(xs, ys, strict=True))


@cache
def ln(x):
    return D(x).ln()


def log2(x):
    return ln(x) / ln(2)


# χ² and information gain


@way("chi-square/statistic", "score")
@way("chi-square/rebuild-and-select", "lost_score", "whole_score")
@way("chi-square/unequal-freedom", "first", "second")
def chi_square(p, r):
    if "tables" in p:
        table = p["tables"][r.part == "second"]
    else:
        table = p[{"score": "observed", "lost_score": "partial", "whole_score": "complete"}[r.part]]
    n, columns = sum(map(sum, table)), list(map(sum, zip(*table, strict=True)))
    cells = [
        (seen, r("expected", sum(row) * column / n))
        for row in table
        for seen, column in zip(row, columns, strict=True)
    ]
    return sum(r("term", (seen - due) ** 2 / due) for seen, due in cells)


def by_calculator(counts, r):
    shares = [r("share", D(n) / sum(counts)) for n in counts if n]
    return -sum(r("term", share * r("log", log2(share))) for share in shares)


def by_table(counts, r):
    """From the question's table, which has four decimals."""
    total = sum(counts)
    logs = {n: r("log", round(log2(n), 4)) for n in (total, *counts) if n}
    return sum(r("term", r("share", D(n) / total) * (logs[total] - logs[n])) for n in counts if n)


def gain(rows, entropy, r):
    rows = [row for row in rows if any(row)]
    totals = list(map(sum, zip(*rows, strict=True)))
    left = sum(
        r("term", r("share", D(sum(row)) / sum(totals)) * r("entropy", entropy(row, r)))
        for row in rows
    )
    return r("entropy", entropy(totals, r)) - left


def grouped(labels, *features):
    seen = Counter(zip(zip(*features, strict=True), labels, strict=True))
    return [[seen[values, 0], seen[values, 1]] for values in {values for values, _ in seen}]


def exact_gain(labels, *features):
    return round(gain(grouped(labels, *features), by_calculator, lambda _, x: x), 20)


def pair_counts(p, part, must_hold_best):
    labels = p["labels"]
    ranked = sorted(p["features"], key=lambda one: -exact_gain(labels, one))
    pairs = [(ranked[0], one) for one in ranked[1:]] if must_hold_best else combinations(ranked, 2)
    best = (
        ranked[:2] if part == "top_gain" else max(pairs, key=lambda two: exact_gain(labels, *two))
    )
    return grouped(labels, *best)


def add_entropies(entropy):
    way("info-gain/class-entropy", "entropy")(lambda p, r: entropy(p["counts"], r))
    way("info-gain/split", "parent")(
        lambda p, r: entropy(list(map(sum, zip(*p["counts"], strict=True))), r)
    )
    way("info-gain/split", "branches")(lambda p, r: [entropy(row, r) for row in p["counts"]])
    way("info-gain/split", "gain")(lambda p, r: gain(p["counts"], entropy, r))
    way("info-gain/redundancy", "top_gain", "best_gain")(
        lambda p, r: gain(r.once(lambda: pair_counts(p, r.part, True)), entropy, r)
    )
    way("info-gain/hidden-pair", "top_gain", "best_gain")(
        lambda p, r: gain(r.once(lambda: pair_counts(p, r.part, False)), entropy, r)
    )
    way("pca/projection", "gains")(
        lambda p, r: [gain(rows, entropy, r) for rows in r.once(lambda: feature_splits(p))]
    )


add_entropies(by_calculator)
add_entropies(by_table)


# Confusion matrices and ROC curves


def f1(precision, recall, r):
    precision, recall = r("rate", precision), r("rate", recall)
    return 2 * r("product", precision * recall) / (precision + recall) if precision else D(0)


@way("confusion-matrix/f1", "f1")
def f1_from_cells(p, r):
    return f1(p["tp"] / (p["tp"] + p["fp"]), p["tp"] / (p["tp"] + p["fn"]), r)


@way("confusion-matrix/rebuild", "f1")
def f1_from_report(p, r):
    return f1(p["precision"], p["recall"], r)


@way("confusion-matrix/prevalence", "precision", "needed_prevalence", "needed_fpr")
def bayes(p, r):
    tpr, fpr = r("rate", p["tp"] / (p["tp"] + p["fn"])), r("rate", p["fp"] / (p["fp"] + p["tn"]))
    hits, alarms = r("term", tpr * p["prevalence"]), r("term", fpr * (1 - p["prevalence"]))
    odds = r("odds", p["target"] / (1 - p["target"]))
    if r.part == "precision":
        return hits / (hits + alarms)
    if r.part == "needed_fpr":
        return 100 * r("term", hits / odds) / (1 - p["prevalence"])
    return 100 * r("term", odds * fpr) / (tpr + r("term", odds * fpr))


def class_scores(matrix, r):
    columns = list(map(sum, zip(*matrix, strict=True)))
    return [
        f1(row[i] / columns[i], row[i] / sum(row), r) if row[i] else D(0)
        for i, row in enumerate(matrix)
    ]


@way("multi-class/averages", "per_class", "macro", "weighted")
def averages(p, r):
    scores, sizes = class_scores(p["matrix"], r), list(map(sum, p["matrix"]))
    if r.part == "per_class":
        return scores
    scores = r.reply("per_class", scores)
    shares = [r("share", size / sum(sizes)) for size in sizes]
    weighted = sum(r("term", a * b) for a, b in zip(shares, scores, strict=True))
    return mean(scores) if r.part == "macro" else weighted


@way("multi-class/reversal", "averages")
def both_averages(p, r):
    return [
        value
        for matrix in (p["first"], p["second"])
        for value in (
            mean(r("score", score) for score in class_scores(matrix, r)),
            sum(row[i] for i, row in enumerate(matrix)) / sum(map(sum, matrix)),
        )
    ]


def area(labels, scores, r):
    def rate(label, least):
        own = [score for one, score in zip(labels, scores, strict=True) if one == label]
        return r("rate", D(sum(score >= least for score in own)) / len(own))

    points = [(0, 0), *((rate(0, t), rate(1, t)) for t in sorted(set(scores), reverse=True))]
    strips = []
    for (left, low), (right, high) in pairwise(points):
        if strips and strips[-1][1] == high:
            strips[-1][0] += right - left
        elif right > left:
            strips.append([right - left, low, high])
    return sum(r("strip", width * (low + high) / 2) for width, low, high in strips)


way("roc/area", "area")(lambda p, r: area(p["labels"], p["scores"], r))


@way("roc/tied-scores", "area", "best_area")
def tied_area(p, r):
    labels = [int(label == p["focus"]) for label in p["labels"]]
    scores = [row[int(p["focus"]) - 1] for row in p["scores"]]
    if r.part == "best_area":
        scores = [score + D(label) / 10**6 for score, label in zip(scores, labels, strict=True)]
    return area(labels, scores, r)


@way("roc/costs", "cost", "break_even")
def costs(p, r):
    rows = sorted(zip(p["scores"], p["positives"], p["negatives"], strict=True), reverse=True)
    points = [
        [sum(row[side] for row in rows[:n]) / sum(row[side] for row in rows) for side in (2, 1)]
        for n in range(len(rows) + 1)
    ]
    misses, alarms = 1000 * p["prevalence"], 1000 * (1 - p["prevalence"]) * p["fp_cost"]
    fpr, tpr = min(points, key=lambda at: misses * p["fn_cost"] * (1 - at[1]) + alarms * at[0])
    if r.part == "cost":
        return r("term", misses * p["fn_cost"] * (1 - tpr)) + r("term", alarms * fpr)
    return min(alarms * (x - fpr) / (misses * (y - tpr)) for x, y in points if y > tpr)


# Accuracies


@way("empirical-risk/lookup-or-constant", "gaps", "break_even")
def from_risks(p, r):
    (lookup, unseen), (constant, tested) = r.reply("risks")
    if r.part == "gaps":
        return [unseen - lookup, tested - constant]
    return (2 * p["rare_share"] - 1) / (2 * p["rare_share"] - lookup - constant)


way("empirical-risk/zero-one", "squared")(lambda p, r: 4 * r.reply("risk"))


@way("leakage/partly-right", "inflation")
def inflation(p, r):
    return r("percent", 100 * p["correct"] / p["total"]) - r("percent", 100 * r.reply("clean"))


@way("noise/hidden-variable", "hidden")
def least_error(p, r):
    rows = [(sum(a), sum(b)) for a, b in zip(p["positives"], p["negatives"], strict=True)]
    n = sum(map(sum, rows))
    return sum(r("term", r("share", sum(row) / n) * r("rate", min(row) / sum(row))) for row in rows)


@way("noise/flipped-labels", "blameless", "second")
def flipped(p, r):
    if r.part == "blameless":
        return r("product", r.reply("accuracy") * p["flip"]) / (1 - p["measured"])
    net = r("net", p["flip"] * (1 - p["reflip"]) + (1 - p["flip"]) * p["reflip"])
    return (p["rival"] - net) / (1 - 2 * net)


@way("tpe/real-change", "error", "change_error")
def standard_errors(p, r):
    spreads = [r("variance", a * (1 - a) / p["test_size"]) for a in p["accuracies"][-2:]]
    if r.part == "error":
        return spreads[0].sqrt()
    return sum(spreads).sqrt()


@way("tpe/real-change", "change_error")
def from_standard_errors(p, r):
    last = p["accuracies"][-1]
    errors = [r.reply("error"), r("error", (last * (1 - last) / p["test_size"]).sqrt())]
    return dot(errors, errors).sqrt()


@way("tpe/memoriser", "scores", "repeats")
def memoriser(p, r):
    n, size, seen = sum(p["counts"]), p["training_size"], p["training_accuracy"]
    tests = [r("rate", p["counts"][0] / n), r("rate", sum(p["right"]) / n)]
    chance = D(1) / len(p["counts"])
    balanced = mean(r("rate", a / b) for a, b in zip(p["right"], p["counts"], strict=True))
    if r.part == "repeats":
        lead = r("lead", r.reply("scores", balanced) - r.reply("scores", chance))
        return lead / (lead + 1 - seen)
    pooled = [(a * size + b * n) / (size + n) for a, b in zip((1, seen), tests, strict=True)]
    return [D(1), tests[0], pooled[0], chance, tests[1], pooled[1], balanced]


@way("tpe/learning-curves", "z")
def z_score(p, r):
    first, *_, last = r.reply("clean")[0]
    sizes = [p["test_size"] - p["leaked"] * (p["sizes"][at] >= p["leaked_from"]) for at in (0, -1)]
    spreads = (r("variance", a * (1 - a) / n) for a, n in zip((first, last), sizes, strict=True))
    return (last - first) / r("error", sum(spreads).sqrt())


@way("pac/invert", "error", "joint", "confidence")
def inverted_bound(p, r):
    if r.part == "confidence":
        return 1 - 4 * r("power", (-p["size"] * p["epsilon"] / 4).exp())
    shares = p["concepts"] if r.part == "joint" else 1
    return r("ratio", 4 / p["size"]) * r("log", ln(4 * shares / p["delta"]))


@way("pac/strip-argument", "even")
def break_even_size(p, r):
    strips = r.once(
        lambda: min(
            range(1, 12),
            key=lambda k: abs(k / p["epsilon"] * ln(k / p["delta"]) - r.answers["strips"]),
        )
    )
    return strips * r("log", ln(strips / p["delta"])) - r("log", ln(1 / p["delta"]))


# Lines and polynomials


def fitted(n, x, y, xx, xy, r):
    """The slope, and the two means."""
    mean_x, mean_y = r("mean", x / n), r("mean", y / n)
    return (xy - n * mean_x * mean_y) / (xx - n * mean_x**2), mean_x, mean_y


def fitted_to(x, y, r):
    return fitted(len(x), sum(x), sum(y), dot(x, x), dot(x, y), r)


@way("least-squares/fit-line", "slope", "intercept", "prediction")
@way("least-squares/corrected-record", "slope", "intercept")
def line(p, r):
    if "n" in p:
        slope, mean_x, mean_y = fitted(p["n"], *r.answers["totals"][0], r)
    else:
        slope, mean_x, mean_y = fitted_to(p["x"], p["y"], r)
    if r.part == "slope":
        return slope
    slope = r.reply("slope", slope)
    intercept = mean_y - r("product", slope * mean_x)
    if r.part == "intercept":
        return intercept
    return r("product", slope * p["at"]) + r.reply("intercept", intercept)


@way("least-squares/through-origin", "error_p", "error_q")
def training_error(p, r):
    slope, intercept = r.reply("w"), 0
    if r.part == "error_q":
        slope, mean_x, mean_y = fitted_to(p["x"], p["y"], r)
        slope = r("weight", slope)
        intercept = r("weight", mean_y - slope * mean_x)
    errors = (r("error", y - slope * x - intercept) for x, y in zip(p["x"], p["y"], strict=True))
    return sum(r("square", error**2) for error in errors)


@way("interpolation/noisy-reading", "near", "far", "worst", "line")
def noisy_reading(p, r):
    x, error, faulty, outside = p["x"], p["error"], p["faulty"], p["outside"]

    def effect(node, at):
        return r("ratio", prod((at - other) / (node - other) for other in x if other != node))

    if r.part == "worst":
        return abs(error) * sum(abs(effect(node, outside)) for node in x)
    if r.part != "line":
        return error * effect(faulty, p["inside"] if r.part == "near" else outside)
    middle = r("mean", mean(x))
    slope = r("ratio", error * (faulty - middle) / sum((one - middle) ** 2 for one in x))
    return r("term", error / len(x)) + r("term", slope * (outside - middle))


def loss_scale(p):
    return (D("0.5") if "half" in p["form"] else D(1)) / (len(p["x"]) if "mean" in p["form"] else 1)


@way("loss-optimisation/gradient-steps", "first", "second")
def descent(p, r):
    weights, [slopes] = p["start"], r.reply("slope")
    if r.part == "second":
        [weights] = r.reply("first")
        pairs = zip(p["x"], p["r"], strict=True)
        errors = [r("error", y - weights[0] - weights[1] * x) for x, y in pairs]
        slopes = [r("slope", -2 * loss_scale(p) * s) for s in (sum(errors), dot(errors, p["x"]))]
    return [w - r("term", p["rate"] * slope) for w, slope in zip(weights, slopes, strict=True)]


@way("loss-optimisation/step-size", "limit", "band", "stretch")
def step_size(p, r):
    curvature = r("curvature", 2 * loss_scale(p) * dot(p["x"], p["x"]))
    if r.part == "stretch":
        return r("ratio", r.reply("limit") / p["rate"]).sqrt()
    band = [(1 + side * p["shrink"]) * r("ratio", 1 / curvature) for side in (-1, 1)]
    return band if r.part == "band" else 2 / curvature


@way("model-selection/leave-one-out", "constant", "ends", "line")
def leave_one_out(p, r):
    x, y = p["x"], p["r"]

    def from_the_others(out, r):
        slope, mean_x, mean_y = fitted_to(x[:out] + x[out + 1 :], y[:out] + y[out + 1 :], r)
        return mean_y + r("slope", slope) * (x[out] - mean_x)

    if r.part == "ends":
        return [from_the_others(0, r), from_the_others(len(x) - 1, r)]
    guesses = [r("mean", (sum(y) - one) / (len(y) - 1)) for one in y]
    if r.part == "line":
        [[first, last]] = r.reply("ends")
        given = (round(from_the_others(t, lambda _, v: v), 2) for t in range(1, len(x) - 1))
        guesses = [first, *given, last]
    return mean(r("square", (a - b) ** 2) for a, b in zip(y, guesses, strict=True))


@way("model-selection/shrinkage", "split", "reach", "best")
def shrinkage(p, r):
    c, gap, spread = p["weight"], p["truth"] - p["guess"], r("ratio", p["noise"] / p["size"])
    terms = [r("term", ((1 - c) * gap) ** 2), r("term", c**2 * spread)]
    return {
        "split": [*terms, sum(terms) + p["noise"]],
        "reach": r("term", r("ratio", (1 + c) / (1 - c)) * spread).sqrt(),
        "best": gap**2 / (gap**2 + spread),
    }[r.part]


@way("residuals/metrics", "rmse", "r_squared")
def metrics(p, r):
    mse = r("mean", mean((a - b) ** 2 for a, b in zip(p["y"], p["predicted"], strict=True)))
    spread = r("mean", mean((one - r("mean", mean(p["y"]))) ** 2 for one in p["y"]))
    return mse.sqrt() if r.part == "rmse" else 1 - r("ratio", mse / spread)


# Unsupervised learning


@way("paradigms/groups-and-density", "scatters")
def scatters(p, r):
    def scatter(group):
        return sum(r("square", (one - r("mean", mean(group))) ** 2) for one in group)

    return [
        sum(scatter([v for v in p["values"] if (v < cut) == side]) for side in (True, False))
        for cut in p["cuts"]
    ]


@way("paradigms/groups-and-density", "height", "probability")
def histogram(p, r):
    (low, high), values, last = p["between"], p["values"], p["edges"][-1]
    total = 0
    for left, right in pairwise(p["edges"]):
        inside = [v for v in values if left <= v < right or v == right == last]
        height = r("share", D(len(inside)) / len(values)) / (right - left)
        if r.part == "height" and (left <= p["point"] < right or p["point"] == right == last):
            return height
        total += r("term", r("height", height) * max(min(high, right) - max(low, left), 0))
    return total


def centred(points):
    means = list(map(mean, zip(*points, strict=True)))
    return [[x - middle for x, middle in zip(point, means, strict=True)] for point in points]


def leading(points, r):
    """The eigenvalues and the leading axis of two features."""
    xs, ys = zip(*centred(points), strict=True)
    a, b, c = (r("entry", dot(*two) / len(xs)) for two in ((xs, xs), (xs, ys), (ys, ys)))
    reach = r("root", (((a - c) / 2) ** 2 + b**2).sqrt())
    values = [(a + c) / 2 + reach, (a + c) / 2 - reach]
    length = r("length", (b**2 + (values[0] - a) ** 2).sqrt())
    return values, [abs(b) / length, (values[0] - a).copy_sign(b) / length]


@way("pca/leading-axis", "eigenvalues", "axis", "share")
def leading_axis(p, r):
    values, axis = leading(p["points"], r)
    written = r.reply("eigenvalues", values)
    return {"eigenvalues": values, "axis": axis, "share": written[0] / sum(written)}[r.part]


@way("pca/projection", "scores")
def scores(p, r):
    axis = [r("axis", w) for w in leading(p["points"], lambda _, x: x)[1]]
    return [r("term", x * axis[0]) + r("term", y * axis[1]) for x, y in centred(p["points"])]


def feature_splits(p):
    offsets, (_, axis) = centred(p["points"]), leading(p["points"], lambda _, x: x)
    inputs = [*zip(*offsets, strict=True), [round(dot(point, axis), 20) for point in offsets]]
    return [grouped(p["labels"], [value > 0 for value in values]) for values in inputs]


# Other subjects, to significant figures


@way("physics/gravity", "g", "period")
def gravity(p, r):
    metres = p["radius"] * 1000
    if r.part == "g":
        return r("term", D("6.67e13") * p["mass"]) / r("term", metres**2)
    return D("6.283185307180") * r("root", r("ratio", metres / r.reply("g")).sqrt())


@way("physics/circuit", "current")
def circuit(p, r):
    first, *others = p["resistors"]
    pair = r("pair", 1 / sum(r("reciprocal", 1 / one) for one in others))
    return 1000 * p["volts"] / r("total", first + pair)


@way("physics/discharge", "charge")
def discharge(p, r):
    return r("full", p["nanofarads"] * p["volts"] / 10**9) * r("decay", (-p["constants"]).exp())


@way("physics/heating", "energy")
def heating(p, r):
    return r("product", p["mass"] * 4180) * (p["hot"] - p["cold"])


@way("motion/mean-speed", "speed")
def round_trip(p, r):
    hours = r("total", sum(r("leg", p["distance"] / p[leg]) for leg in ("out", "back")))
    return 2 * p["distance"] / hours
