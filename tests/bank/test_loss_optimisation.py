import numpy as np
import pytest
from pytest import approx
from scipy.optimize import brentq, minimize_scalar
from support import draws, posed

from quizgen import QuizgenError

# A word from each project's model, loss and optimiser, in that order.
ROLES = {
    "rents": "line misses Solving",
    "spam": "threshold folder Nudging",
    "tides": "sine squared gradient",
    "ambulances": "delay late grid",
    "family-cars": "rectangle count Moving",
    "digits": "network entropy Gradient",
    "wheat": "quadratic errors Solving",
    "loans": "tree money Greedily",
    "drug": "curve squared Newton",
    "bread": "constant cost Testing",
    "films": "product error Refitting",
    "fever": "cut-off miss sweep",
    "turbine": "cubic error solver",
    "robot": "rods distance random",
    "birds": "layers log-probability momentum",
    "steel": "ingredients error Adjusting",
    "football": "curve squared correction",
    "batteries": "knee error Breeding",
    "river": "law error search",
    "tumours": "boundary penalty solver",
    "keyboard": "table surprise formula",
    "cooling": "200 error greedily",
    "fossils": "origin error narrowing",
    "apples": "circle wrong random",
}
X = [t * 7 % 23 / 10 for t in range(41)]
R = [round(2 - at + np.sin(t), 2) for t, at in enumerate(X)]
SMALL = {"x": [1, 2], "r": [3, 5]}


def test_each_ingredient_has_its_role():
    for seen in draws("loss-optimisation/three-choices"):
        items = seen.parts["roles"]["items"]
        playing = {seen["roles"][item["name"]]: item["text"] for item in items}
        words = ROLES[seen.parameters["project"]].split()
        for role, word in zip(["model", "loss", "optimiser"], words, strict=True):
            assert word in playing[role]
        assert seen["result"] == "parameters"


def check_candidates(seen):
    given = seen.parameters
    errors = given["r"] - np.outer(given["slopes"], given["x"])
    losses = np.sum(np.abs(errors) ** {"squared": 2, "absolute": 1}[given["loss"]], axis=1)
    assert seen["losses"][0] == approx(losses)
    assert seen["best"] == given["slopes"][np.argmin(losses)]


def test_candidates():
    for seen in draws("loss-optimisation/candidates"):
        check_candidates(seen)
    slopes = [-0.5, 0, 0.25, 1]
    check_candidates(
        posed("loss-optimisation/candidates", x=X, r=R, slopes=slopes, loss="absolute")
    )


def check_constant(seen):
    r = np.array(seen.parameters["r"], dtype=float)
    raised = r + seen.parameters["rise"] * (np.arange(len(r)) == np.argmax(r))

    def fit(values, power):
        return minimize_scalar(lambda w: np.sum(np.abs(values - w) ** power), tol=1e-10)

    squared, absolute = fit(r, 2), fit(r, 1)
    assert seen.numbers == approx([squared.x, absolute.x, absolute.fun], abs=1e-4)
    shifts = [fit(raised, 2).x - squared.x, fit(raised, 1).x - absolute.x]
    assert seen["shift"][0] == approx(shifts, abs=1e-4)


def test_best_constant():
    for seen in draws("loss-optimisation/best-constant"):
        check_constant(seen)


@pytest.mark.parametrize("r", [R, [4, 1, 4, 9], [2, 2, 2]])
def test_best_constant_of_own_values(r):
    check_constant(posed("loss-optimisation/best-constant", r=r, rise=2.5))


def loss_of(given, stretch=1):
    x, r = stretch * np.array(given["x"]), np.array(given["r"])
    divisor = {"sum": 1, "half-sum": 2, "mean": len(x)}[given["form"]]
    return lambda w0, w1: np.sum((r - w0 - w1 * x) ** 2) / divisor


def differences(loss, weights):
    """Central differences, which are exact for a quadratic."""
    return np.array([(loss(*weights + step) - loss(*weights - step)) / 2 for step in np.eye(2)])


def check_steps(seen):
    given = seen.parameters
    loss, start = loss_of(given), np.array(given["start"])
    first = start - given["rate"] * differences(loss, start)
    second = first - given["rate"] * differences(loss, first)
    assert seen["slope"][0] == approx(differences(loss, start))
    assert seen["first"][0] == approx(first)
    assert seen["second"][0] == approx(second)
    return [loss(*weights) for weights in (start, first, second)]


def test_gradient_steps_go_downhill():
    for seen in draws("loss-optimisation/gradient-steps"):
        start, first, second = check_steps(seen)
        assert start > first > second


def test_gradient_steps_on_many_decimal_rows():
    values = {"x": X, "r": R, "start": [-0.5, 1.25], "rate": 0.15, "form": "mean"}
    check_steps(posed("loss-optimisation/gradient-steps", **values))


def check_step_sizes(seen):
    given = seen.parameters
    x, r, rate = np.array(given["x"]), given["r"], given["rate"]

    def gap_after(rate, stretch=1):
        """Where one step ends, relative to the minimum, if it starts one unit above it."""
        [best], *_ = np.linalg.lstsq(np.c_[stretch * x], r)
        return 1 - rate * differences(loss_of(given, stretch), np.array([0, best + 1]))[1]

    def rate_for(gap):
        return brentq(lambda rate: gap_after(rate) - gap, 0, 10)

    gap = gap_after(rate)
    assert seen["best"] == approx(minimize_scalar(lambda w: loss_of(given)(0, w)).x, abs=1e-6)
    assert seen["limit"] == approx(rate_for(-1))
    assert seen["course"] == ("diverge" if abs(gap) > 1 else "steady" if gap > 0 else "zigzag")
    assert seen["band"][0] == approx([rate_for(given["shrink"]), rate_for(-given["shrink"])])
    assert gap_after(rate, seen["stretch"]) == approx(-1)


def test_step_sizes():
    for seen in draws("loss-optimisation/step-size"):
        check_step_sizes(seen)
    values = {"x": X, "r": R, "rate": 0.004, "shrink": 0.9, "form": "half-sum"}
    check_step_sizes(posed("loss-optimisation/step-size", **values))


@pytest.mark.parametrize(("rate", "course"), [(0.1, "at-once"), (0.2, "cycle")])
def test_borderline_step_sizes(rate, course):
    assert posed("loss-optimisation/step-size", rate=rate, **SMALL)["course"] == course


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("candidates", {"x": [1], "r": [2], "slopes": [1, 3]}, "tie"),
        ("candidates", {"x": [1, 2], "r": [2], "slopes": [1, 3]}, "equally long"),
        ("best-constant", {"r": [1, 2, 3, 4]}, "two middle values"),
        ("best-constant", {"r": []}, "three or more"),
        ("gradient-steps", SMALL | {"start": [0, 0], "rate": -0.1}, "rate must be above 0"),
        ("step-size", {"x": [0, 0], "r": [1, 2], "rate": 0.1}, "must not be zero"),
        ("step-size", SMALL | {"rate": 0.1, "shrink": 1}, "below 1"),
    ],
)
def test_refusals(name, values, why):
    with pytest.raises(QuizgenError, match=why):
        posed(f"loss-optimisation/{name}", **values)
