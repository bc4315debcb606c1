import re

import numpy as np
import pytest
from pytest import approx
from scipy.stats import linregress
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score
from support import draws, posed

from quizgen import QuizgenError


def sklearn_metrics(y, predicted):
    rmse = mean_squared_error(y, predicted) ** 0.5
    return [mean_absolute_error(y, predicted), rmse, r2_score(y, predicted)]


def test_single():
    for seen in draws("residuals/single"):
        given = seen.parameters
        assert given["predicted"] + seen["residual"] == approx(given["observed"])
        assert seen["direction"] == ("low" if given["other"] > 0 else "high")
        assert "[Figure: A residual plot" in str(seen.data["parts"][1]) + seen.text


def test_mse():
    for seen in draws("residuals/mse"):
        given = seen.parameters
        predicted = np.polyval([given["slope"], given["intercept"]], given["x"])
        assert seen["errors"] == [list(given["y"] - predicted)]
        assert seen["mse"] == approx(mean_squared_error(given["y"], predicted))
        assert max(map(abs, seen["errors"][0])) > 1


def test_a_line_that_misses_one_point_of_four():
    seen = posed("residuals/mse", x=[0, 1, 2, 3], y=[1, 3, 5, 8], slope=2, intercept=1)
    assert seen["errors"] == [[0, 0, 0, 1]]
    assert seen["mse"] == 0.25
    assert "least" not in seen.text


def test_metrics():
    verdicts = set()
    for seen in draws("residuals/metrics"):
        y, predicted = seen.parameters["y"], seen.parameters["predicted"]
        assert seen.numbers == approx(sklearn_metrics(y, predicted))
        assert seen["beats_mean"] == ("true" if r2_score(y, predicted) > 0 else "false")
        verdicts.add(seen["beats_mean"])
    assert verdicts == {"true", "false"}


@pytest.mark.parametrize(("rows", "scale"), [(40, 100), (37, 0.01), (41, 1e6)])
def test_metrics_of_large_decimal_data(rows, scale):
    y, noise = np.random.default_rng(rows).normal(0, scale, (2, rows))
    y, predicted = y.round(5).tolist(), (y + noise / 3).round(5).tolist()
    seen = posed("residuals/metrics", y=y, predicted=predicted)
    assert seen.numbers == approx(sklearn_metrics(y, predicted))


@pytest.mark.parametrize("predicted", [[1, 2, 3], [2, 2, 2], [3, 2, 1]])
def test_metrics_of_perfect_constant_and_backward_models(predicted):
    seen = posed("residuals/metrics", y=[1, 2, 3], predicted=predicted)
    assert seen.numbers == approx(sklearn_metrics([1, 2, 3], predicted))
    assert seen["beats_mean"] == ("true" if predicted == [1, 2, 3] else "false")


def test_outlier():
    for seen in draws("residuals/outlier"):
        y, models = seen.parameters["y"], [seen.parameters["p"], seen.parameters["q"]]
        scores = np.array([[mean_absolute_error(y, h), mean_squared_error(y, h)] for h in models])
        assert np.array(seen["scores"]) == approx(scores)
        by_mae, by_mse = scores.argmin(axis=0)
        assert by_mae != by_mse
        assert seen["cheaper"] == "PQ"[by_mae if seen.parameters["cost"] == "absolute" else by_mse]
        sizes = abs(np.array(models, float) - y)
        sizes.flat[sizes.argmax()] = seen["level"]
        assert sizes[0] @ sizes[0] == approx(sizes[1] @ sizes[1])


def diagnose(x, errors):
    bend = np.polyfit(x, errors, 2)
    if r2_score(errors, np.polyval(bend, x)) > 0.5:
        return "valley" if bend[0] > 0 else "hump"
    growth = np.mean(np.abs(errors[-3:])) / np.mean(np.abs(errors[:3]))
    return "widening" if growth > 2 else "narrowing" if growth < 0.5 else "none"


def test_recover():
    diagnoses = set()
    for seen in draws("residuals/recover"):
        x, slope, found = np.array(seen.parameters["x"]), seen.parameters["slope"], seen["missing"]
        gaps = iter(found[0])
        errors = np.array([next(gaps) if e is None else e for e in seen.parameters["known"]])
        # Data built from the answer must give back the line that they were built on.
        fit = linregress(x, slope * x + 50 + errors)
        assert (fit.slope, fit.intercept) == approx((slope, 50))
        assert seen["r_squared"] == approx(fit.rvalue**2)
        assert seen["diagnosis"] == diagnose(x, errors)
        diagnoses.add(seen["diagnosis"])
    assert len(diagnoses) == 5


def test_the_missing_residuals_satisfy_the_equations_in_the_solution():
    for seen in draws("residuals/recover", 40):
        [(a, b)] = seen["missing"]
        x, known = seen.parameters["x"], seen.parameters["known"]
        xa, xb = (place for place, error in zip(x, known, strict=True) if error is None)
        sides = re.search(r"a \+ b = ?(-?\d+),.*?b = ?(-?\d+)", seen.solution).groups()
        assert [int(side) for side in sides] == [a + b, xa * a + xb * b]


def test_recover_with_uneven_decimal_inputs():
    x = np.array([0.5, 1, 2.5, 3, 4.5, 6, 6.5, 8])
    fit = linregress(x, x**2)
    errors = x**2 - fit.slope * x - fit.intercept
    known = [None, *errors[1:-1].round(6).tolist(), None]
    seen = posed("residuals/recover", x=x.tolist(), known=known, slope=round(fit.slope, 6))
    assert seen["missing"][0] == approx(errors[[0, -1]], abs=1e-4)
    assert seen["diagnosis"] == "valley"


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("metrics", {"y": [4, 4, 4], "predicted": [1, 2, 3]}, "two different values"),
        ("metrics", {"y": [], "predicted": []}, "two different values"),
        ("metrics", {"y": [1, 2, 3], "predicted": [1, 2]}, "equally long"),
        ("outlier", {"y": [1, 2], "p": [1, 2], "q": [5, 5]}, "must win on MAE"),
        ("outlier", {"y": [1, 2], "p": [1, 5], "q": [4, 2]}, "larger than all the others"),
        ("recover", {"x": [1, 2, 3], "known": [1, None, 1], "slope": 1}, "exactly two"),
        ("recover", {"x": [1, 2, 3], "known": [1, None, None], "slope": 1}, "clear pattern"),
    ],
)
def test_refusals(name, values, message):
    with pytest.raises(QuizgenError, match=message):
        posed(f"residuals/{name}", **values)
