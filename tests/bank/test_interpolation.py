from itertools import product

import numpy as np
import pytest
from numpy.polynomial.polynomial import polyfit, polyval
from pytest import approx
from scipy.interpolate import BarycentricInterpolator
from support import draws, posed

from quizgen import QuizgenError

NAMES = {
    "interpolation": "sines keyframes wing hull annuity gradient moon tank lift",
    "extrapolation": "comet steps bridge coolant savings game logarithms railway reactor",
    "regression": "flats thermometer children braking maize runner sleep scales ferry",
}
KINDS = {name: kind for kind, names in NAMES.items() for name in names.split()}


def through(x, y, at):
    return BarycentricInterpolator(x, y)(at)[()]


def test_which_task():
    met = set()
    for seen in draws("interpolation/which-task"):
        assert seen["kinds"] == {name: KINDS[name] for name in seen.parameters["tasks"]}
        met |= set(seen["kinds"])
    assert met == set(KINDS)


def test_line():
    for seen in draws("interpolation/line"):
        x, y, at = (seen.parameters[name] for name in ("x", "y", "at"))
        zero, one, there = through(x, y, [0, 1, at])
        assert seen.numbers == approx([one - zero, zero, there], abs=1e-9)
        assert seen["kind"] == ("interpolation" if x[0] < at < x[1] else "extrapolation")


def test_quadratic():
    for seen in draws("interpolation/quadratic"):
        x, y, at = (seen.parameters[name] for name in ("x", "y", "at"))
        assert seen.numbers == approx([*polyfit(x, y, 2), through(x, y, at)], abs=1e-8)
        assert seen["w2"] != 0
        assert "the curve of g" in seen.text


@pytest.mark.parametrize(("x", "at"), [([1, 2, 5], 3), ([-1, 2, 5], 7)])
def test_no_curve_is_printed_where_it_would_show_an_answer(x, at):
    assert "the curve of g" not in posed("interpolation/quadratic", x=x, y=[4, 1, 7], at=at).text


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1234.5, -87.25, 310.125], [0.37, 9182.6, -45.01]),
        ([0.001, 0.004, 0.011], [2.5, 2.75, 1.125]),
        ([0, 1, 2], [1, 3, 5]),
        ([-1, 0, 1], [0, 0, 0]),
        ([k / 2 for k in range(40)], [k * k / 8 - k + 3 for k in range(40)]),
    ],
)
def test_quadratic_through_any_points_that_have_one(x, y):
    seen = posed("interpolation/quadratic", x=x, y=y)
    assert seen.numbers[:3] == approx(polyfit(x, y, 2), abs=1e-9)
    assert "degree at most 2" in seen.text


def test_lowest_degree():
    for seen in draws("interpolation/lowest-degree"):
        x, y, at, lead = (seen.parameters[name] for name in ("x", "y", "at", "lead"))
        fits = [np.allclose(polyval(x, polyfit(x, y, k)), y) for k in range(len(x))]
        # Without its top term the rival has degree N - 1 at most, so the points fix it.
        rest = through(x, y - lead * np.array(x) ** len(x), at)
        rival = rest + lead * at ** len(x)
        assert seen.numbers == approx([fits.index(True), through(x, y, at), rival], abs=1e-6)
        assert seen.mistakes("degree")["degree-n"] == len(x)


@pytest.mark.parametrize(
    ("y", "degree"),
    [([4, 4, 4, 4], 0), ([1, 2, 6, 9], 1), ([0, 0.25, 6.25, 16], 2), ([1, 0, 7, 2], 3)],
)
def test_the_degree_is_at_most_one_less_than_the_points(y, degree):
    x = [0, 0.5, 2.5, 4]
    seen = posed("interpolation/lowest-degree", x=x, y=y, at=-2)
    assert seen.numbers[:2] == approx([degree, through(x, y, -2)])


def test_noisy_reading():
    for seen in draws("interpolation/noisy-reading"):
        given = seen.parameters
        x, error, outside = np.array(given["x"]), given["error"], given["outside"]
        clean = np.sin(x)
        noisy = clean + error * (x == given["faulty"])
        places = [given["inside"], outside]
        near, far = through(x, noisy, places) - through(x, clean, places)
        signs = np.array(list(product((-1, 1), repeat=len(x)))).T
        worst = through(x, error * signs, outside).max()
        line = polyval(outside, polyfit(x, noisy, 1) - polyfit(x, clean, 1))
        assert seen.numbers == approx([near, far, worst, line], abs=1e-9)
        assert all(abs(100 * answer % 1 - 0.5) > 1e-6 for answer in seen.numbers)


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("quadratic", {"x": [1, 1, 2], "y": [1, 2, 3]}, "repeated"),
        ("quadratic", {"x": [1, 2], "y": [1, 2]}, "at least three points"),
        ("quadratic", {"x": [1, 2, 3], "y": [1, 2]}, "equally long"),
        ("quadratic", {"x": [0, 1, 2, 3], "y": [0, 1, 8, 27]}, "no quadratic"),
        ("line", {"x": [3, 3], "y": [1, 2]}, "repeated"),
        ("lowest-degree", {"x": list(range(12)), "y": [0, 1] * 6}, "degree 8 or less"),
        ("lowest-degree", {"x": [1, 2, 3], "y": [1, 4, 9], "at": 2.5}, "outside the range"),
    ],
)
def test_refusals(name, values, message):
    with pytest.raises(QuizgenError, match=message):
        posed(f"interpolation/{name}", **values)
