import numpy as np
import pytest
from pytest import approx
from scipy.stats import linregress
from support import draws, posed

from quizgen import QuizgenError


def test_predict():
    for seen in draws("least-squares/predict"):
        given = seen.parameters
        inputs = np.array([1, *given["x"]])
        assert seen["prediction"] == inputs @ given["weights"]
        inputs[given["changed"]] += given["rise"]
        assert seen["change"] == inputs @ given["weights"] - seen["prediction"]


def test_predict_with_any_number_of_inputs():
    assert posed("least-squares/predict", weights=[0.5, *range(12)], x=[2] * 12).numbers == [
        132.5,
        0,
    ]


def test_intercept():
    for seen in draws("least-squares/intercept"):
        given, offsets = seen.parameters, np.array([-1, 0, 1])
        fit = linregress(given["mean_x"] + offsets, given["mean_r"] + given["slope"] * offsets)
        assert seen.numbers == approx([fit.intercept, fit.intercept + fit.slope * given["at"]])


def test_fit_line():
    for seen in draws("least-squares/fit-line"):
        fit = linregress(seen.parameters["x"], seen.parameters["y"])
        prediction = fit.intercept + fit.slope * seen.parameters["at"]
        assert seen.numbers == approx([fit.slope, fit.intercept, prediction])
        assert abs(fit.rvalue) < 1 - 1e-9
        assert "A scatter plot of r against x." in seen.text


@pytest.mark.parametrize(
    ("x", "y", "line"),
    [
        ([0, 1, 2, 3], [1, 3, 5, 8], [2.3, 0.8]),
        ([50, 60, 70, 80, 90], [30, 34, 41, 45, 50], [0.51, 4.3]),
        ([-1, 0, 1], [-2, 0, 2], [2, 0]),
        ([1, 2, 2], [5, 5, 5], [0, 5]),
        ([3, 1], [7, 1], [3, -2]),
    ],
)
def test_known_lines(x, y, line):
    assert posed("least-squares/fit-line", x=x, y=y).numbers[:2] == approx(line)


def test_misplaced_bars_are_named_mistakes():
    seen = posed("least-squares/fit-line", x=[0, 1, 2, 3], y=[1, 3, 5, 8])
    assert seen.mistakes("slope")["mean-of-products"] == 0
    assert seen.mistakes("intercept")["total-for-mean"] == approx(4.25 - 2.3 * 6)


@pytest.mark.parametrize(("rows", "centre"), [(40, 0), (37, 2000)])
def test_fit_line_to_large_decimal_data(rows, centre):
    rng = np.random.default_rng(rows)
    x = rng.normal(centre, 10, rows).round(2)
    y = (1.7 * x + rng.normal(-30, 5, rows)).round(3)
    seen, fit = posed("least-squares/fit-line", x=x.tolist(), y=y.tolist()), linregress(x, y)
    assert seen.numbers[:2] == approx([fit.slope, fit.intercept])
    low, high = seen.parts["intercept"]["accept"]
    assert high - low < 0.03


def normal_equations(n, sum_x, sum_r, sum_xx, sum_xr):
    return np.linalg.solve([[sum_xx, sum_x], [sum_x, n]], [sum_xr, sum_r])


def terms(x, r):
    return np.array([x, r, x * x, x * r])


def test_corrected_record():
    for seen in draws("least-squares/corrected-record"):
        given = seen.parameters
        held = [given[name] for name in ("sum_x", "sum_r", "sum_xx", "sum_xr")]
        sums = held - terms(*given["wrong"]) + terms(*given["right"])
        assert seen["totals"] == [list(sums)]
        assert seen.numbers[:2] == approx(normal_equations(given["n"], *sums))
        mended = sums - terms(seen["pivot"], 3) + terms(seen["pivot"], 90)
        assert normal_equations(given["n"], *mended)[0] == approx(seen["slope"])


def test_correcting_a_record_equals_refitting():
    x, r = np.array([1.5, 2, 4, 7, 9.25, 3, 8]), np.array([3, 5.5, 8, 1, 20, 6, 17])
    sums = dict(zip(("sum_x", "sum_r", "sum_xx", "sum_xr"), terms(x, r).sum(axis=1), strict=True))
    seen = posed("least-squares/corrected-record", n=7, wrong=[7, 1], right=[6.5, 14], **sums)
    x[3], r[3] = 6.5, 14
    assert seen.numbers[:2] == approx(linregress(x, r)[:2])


def by_lstsq(x, y):
    [w], [tied], *_ = np.linalg.lstsq(np.c_[x], y)
    _, [free], *_ = np.linalg.lstsq(np.c_[x, np.ones(len(x))], y)
    return [w, tied, free]


def test_through_origin():
    for seen in draws("least-squares/through-origin"):
        assert seen.numbers == approx(by_lstsq(seen.parameters["x"], seen.parameters["y"]))
        assert seen["error_p"] > seen["error_q"] > 0
        assert min(np.diff(seen.parameters["y"])) > 0


def test_through_origin_with_decimal_data():
    x, y = np.random.default_rng(0).uniform(-5, 50, (2, 40)).round(2).tolist()
    assert posed("least-squares/through-origin", x=x, y=y).numbers == approx(by_lstsq(x, y))


IMPOSSIBLE = {"n": 5, "sum_x": 50, "sum_r": 9, "sum_xx": 60, "sum_xr": 9}


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("fit-line", {"x": [2, 2, 2], "y": [1, 2, 3]}, "two different values"),
        ("fit-line", {"x": [], "y": []}, "two different values"),
        ("fit-line", {"x": [1, 2, 3], "y": [1, 2]}, "equally long"),
        ("predict", {"weights": [1, 2], "x": [1, 2]}, "a weight for each input"),
        ("corrected-record", {**IMPOSSIBLE, "wrong": [1, 1], "right": [2, 2]}, "no data"),
    ],
)
def test_refusals(name, values, message):
    with pytest.raises(QuizgenError, match=message):
        posed(f"least-squares/{name}", **values)
