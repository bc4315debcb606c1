from fractions import Fraction
from statistics import mode

import numpy as np
import pytest
from scipy.optimize import brentq
from sklearn.dummy import DummyClassifier
from sklearn.metrics import mean_squared_error, zero_one_loss
from support import draws, posed

from quizgen import QuizgenError

LINE = {"x": [0, 1, 2, 3], "y": [1, 3, 5, 8], "slope": 2, "intercept": 1}
HOUSES = {
    "x": [50, 60, 70, 80, 90],
    "y": [30, 34, 41, 45, 50],
    "slope": 0.5,
    "intercept": 5,
    "cutoff": 40,
}
SETS = {
    "train_x": [1, 2, 3, 4],
    "train_y": list("AAAB"),
    "test_x": [1, 5, 6, 7],
    "test_y": list("ABBA"),
}


def exact(value):
    return Fraction(str(value))


def option(seen, part):
    [text] = [each["text"] for each in seen.parts[part]["options"] if each["name"] == seen[part]]
    return text.replace("$", "")


def test_read_data():
    for seen in draws("empirical-risk/read-data"):
        rows, place = np.array(seen.parameters["rows"]), seen.parameters["index"] - 1
        assert (seen["n"], seen["m"]) == rows.shape
        vector, label = tuple(rows[place].tolist()), seen.parameters["labels"][place]
        assert option(seen, "example") == f"{vector} and {label}"


def test_zero_one():
    for seen in draws("empirical-risk/zero-one"):
        y, predicted = (np.array(seen.parameters[key]) for key in ("y", "predicted"))
        assert seen["recoded"] == [((y + 1) // 2 if y.min() < 0 else 2 * y - 1).tolist()]
        assert seen["risk"] == pytest.approx(zero_one_loss(y > 0, predicted > 0))
        signed = [np.where(codes > 0, 1, -1) for codes in (y, predicted)]
        assert seen["squared"] == pytest.approx(mean_squared_error(*signed))
        assert ("logistic" in seen.text) == (0 in predicted)


def check_two_losses(seen):
    given = seen.parameters
    y, predicted = np.array(given["y"]), given["slope"] * np.array(given["x"]) + given["intercept"]
    assert np.allclose(seen["residuals"], [y - predicted])
    assert seen["mse"] == pytest.approx(mean_squared_error(y, predicted))
    assert seen["matches"] == np.sum(np.rint(predicted) == y)
    assert seen["risk"] == pytest.approx(np.mean(np.rint(predicted) != y))


def test_two_losses():
    for seen in draws("empirical-risk/two-losses"):
        check_two_losses(seen)


def check_threshold(seen):
    given = seen.parameters
    x, y = (np.array([exact(value) for value in given[key]]) for key in "xy")
    slope, intercept, cutoff = (exact(given[key]) for key in ("slope", "intercept", "cutoff"))

    def low(values):
        return values <= cutoff if given.get("inclusive") else values < cutoff

    boundary = (cutoff - intercept) / slope
    assert float(slope) * seen["boundary"] + float(intercept) == pytest.approx(float(cutoff))
    around = tuple(low(slope * (boundary + step) + intercept) for step in (-1, 0, 1))
    sides = {"below": (1, 0, 0), "up-to": (1, 1, 0), "above": (0, 0, 1), "from": (0, 1, 1)}
    assert sides[seen["side"]] == around
    truth, rises = low(y), slope * x
    assert seen["accuracy"] == pytest.approx(1 - zero_one_loss(truth, low(rises + intercept)))
    shifts = [cutoff - rise + Fraction(nudge, 10**6) for rise in rises for nudge in (-1, 1)]
    assert seen["best"] == pytest.approx(max(np.mean(truth == low(rises + s)) for s in shifts))


def test_threshold():
    for seen in draws("empirical-risk/threshold"):
        check_threshold(seen)


def test_lookup_or_constant():
    for seen in draws("empirical-risk/lookup-or-constant", 100):
        check_lookup_or_constant(seen)


def check_lookup_or_constant(seen):
    x, y, test_x, test_y = (np.array(seen.parameters[key]) for key in SETS)
    constant = DummyClassifier(strategy="most_frequent").fit(x, y).predict

    def lookup(inputs):
        return np.array([mode(y[x == v]) if v in x else constant([v])[0] for v in inputs])

    sets = [(x, y), (test_x, test_y)]
    risks = np.array([[np.mean(h(xs) != ys) for xs, ys in sets] for h in (lookup, constant)])
    assert np.allclose(seen["risks"], risks)
    assert np.allclose(seen["gaps"], np.diff(risks).T)
    new = ~np.isin(test_x, x)
    assert seen["clean"] == pytest.approx(zero_one_loss(test_y[new], lookup(test_x[new])))
    share, rival = seen.parameters["rare_share"], np.mean(y == constant(x))

    def lead(p):
        return p * (risks[0, 0] - rival) + (1 - p) * (share - (1 - share))

    assert seen["break_even"] == pytest.approx(brentq(lead, 0, 1))


def test_large_decimal_data():
    rng = np.random.default_rng(0)
    x = rng.integers(-99, 99, 40) / 10
    line = {"x": x.tolist(), "slope": -1.37, "intercept": 0.2501}
    y = np.round(-1.37 * x + rng.normal(0, 2, 40), 1)
    check_two_losses(posed("empirical-risk/two-losses", y=y.tolist(), **line))
    check_threshold(posed("empirical-risk/threshold", y=y.tolist(), cutoff=1.5, **line))


def test_no_boundary_passes_between_equal_inputs():
    given = {"x": [1, 1], "y": [0, 9], "slope": 1, "intercept": 0, "cutoff": 5}
    assert posed("empirical-risk/threshold", **given)["best"] == 0.5


def test_halves_round_away_from_zero():
    seen = posed("empirical-risk/two-losses", x=[-5, 1, 5], y=[-3, 1, 3], slope=0.5, intercept=0)
    assert seen["matches"] == 3


def test_three_customers():
    rows, labels = [[25, 30], [40, 80], [35, 60]], ["no", "yes", "yes"]
    seen = posed("empirical-risk/read-data", rows=rows, labels=labels, index=2)
    assert (seen["n"], seen["m"], option(seen, "example")) == (3, 2, "(40, 80) and yes")


def test_a_line_that_misses_one_point():
    seen = posed("empirical-risk/two-losses", **LINE)
    assert (seen["residuals"], seen["mse"], seen["matches"]) == ([[0, 0, 0, 1]], 0.25, 3)


def test_cheap_houses_and_who_owns_the_boundary():
    seen = posed("empirical-risk/threshold", **HOUSES)
    assert (seen["boundary"], seen["side"], seen["accuracy"]) == (70, "below", 1)
    assert seen.mistakes("accuracy")["wrong-owner"] == 0.8
    assert posed("empirical-risk/threshold", **HOUSES, inclusive=True)["accuracy"] == 0.8


@pytest.mark.parametrize(("problem", "given"), [("two-losses", LINE), ("threshold", HOUSES)])
def test_a_given_line_is_not_called_a_fit(problem, given):
    assert not np.allclose(np.polyfit(given["x"], given["y"], 1)[0], given["slope"])
    seen = posed(f"empirical-risk/{problem}", **given)
    assert not any(word in seen.text + seen.solution for word in ("least", "fit"))


def test_four_rates_and_a_leaked_test_row():
    seen = posed("empirical-risk/lookup-or-constant", **SETS)
    assert seen["risks"] == [[0, 0.5], [0.25, 0.5]]
    assert seen["gaps"] == [[0.5, 0.25]]
    assert seen["clean"] == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("problem", "given", "why"),
    [
        ("read-data", {"rows": [[1], [2]], "labels": ["a", "b"], "index": 3}, "index must lie"),
        ("read-data", {"rows": [[1], [2, 3]], "labels": ["a", "b"]}, "same features"),
        ("zero-one", {"y": [0, 1], "predicted": [0, 1]}, "must be coded"),
        ("zero-one", {"y": [], "predicted": []}, "at least one example"),
        ("two-losses", LINE | {"y": [1]}, "equally long"),
        ("threshold", HOUSES | {"slope": 0}, "no boundary"),
        ("lookup-or-constant", SETS | {"train_y": list("AABB")}, "no class has a majority"),
        ("lookup-or-constant", SETS | {"train_x": [1, 2, 3, 3]}, "labels of one input"),
        ("lookup-or-constant", SETS | {"test_x": [1, 2, 3, 4]}, "at least one test input"),
        ("lookup-or-constant", SETS | {"test_y": list("ABCA")}, "two classes"),
    ],
)
def test_refusals(problem, given, why):
    with pytest.raises(QuizgenError, match=why):
        posed(f"empirical-risk/{problem}", **given)
