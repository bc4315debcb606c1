from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import brentq, minimize_scalar
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_score
from support import draws, posed

from quizgen import QuizgenError

ERRORS = {"complexity": [1, 2, 3], "training": [9, 5, 1], "test": [12, 8.25, 7]}
FITS = {
    "training": [1.5, 2.5],
    "validation": [2.25],
    "on_training": [[0, 0], [1, 1], [1.5, 2]],
    "on_validation": [[0], [1], [2]],
}
SHRUNK = {"truth": 10.5, "guess": 9.25, "weight": 0.35, "noise": 2.4, "size": 3}


def test_diagnosis():
    tasks = set()
    for seen in draws("model-selection/diagnose"):
        given = seen.parameters
        tasks.add(given["task"])
        assert given["validation"] - given["floor"] != 2
        gaps = {
            "under": given["training"] - given["floor"],
            "over": given["validation"] - given["training"],
            "sound": 2.5,
        }
        assert seen["fit"] == seen["next"] == max(gaps, key=gaps.get)
    assert len(tasks) >= 24


def test_choice_is_made_on_validation_and_reported_on_test():
    for seen in draws("model-selection/choose"):
        given = seen.parameters
        best = np.argmin(given["validation"])
        assert given["validation"].count(given["validation"][best]) == 1
        assert seen["chosen"] == f"model-{best + 1}"
        assert seen["reported"] == given["test"][best]
        assert set(seen.mistakes("chosen")) == {"chose-on-training", "chose-on-test"}


def test_the_simpler_model_wins_a_tie():
    seen = posed("model-selection/choose", validation=[11, 7.5, 7.5], **ERRORS)
    assert (seen["chosen"], seen["reported"]) == ("model-2", 8.25)


def test_three_fits():
    for seen in draws("model-selection/three-fits"):
        given = seen.parameters
        training, validation = (
            np.mean(np.subtract(given[name], given[f"on_{name}"]) ** 2, axis=1)
            for name in ("training", "validation")
        )
        assert seen["seen"][0] == approx(training)
        assert seen["unseen"][0] == approx(validation)
        ranked = [np.argmax(training), np.argmin(validation), np.argmin(training)]
        assert [seen["diagnosis"]["PQR"[at]] for at in ranked] == ["under", "best", "over"]


def test_two_fits_can_both_underfit():
    seen = posed("model-selection/three-fits", **FITS)
    assert seen["diagnosis"] == {"P": "under", "Q": "under", "R": "best"}


def test_two_fits_can_both_make_no_training_errors():
    exact = FITS["training"]
    seen = posed("model-selection/three-fits", **FITS | {"on_training": [exact, exact, [1, 2]]})
    assert seen["diagnosis"] == {"P": "over", "Q": "over", "R": "best"}


def check_folds(seen):
    x, r = np.array(seen.parameters["x"]), np.array(seen.parameters["r"])
    folds = [np.arange(len(x)) != out for out in range(len(x))]
    flat, sloped = (
        [np.polyval(np.polyfit(x[kept], r[kept], degree), x[~kept])[0] for kept in folds]
        for degree in (0, 1)
    )
    scores = [np.mean((r - guesses) ** 2) for guesses in (flat, sloped)]
    assert seen.numbers == approx(scores)
    assert seen["ends"][0] == approx([sloped[0], sloped[-1]])
    assert seen["winner"] == ["constant", "line"][np.argmin(scores)]


def test_leave_one_out():
    winners = set()
    for seen in draws("model-selection/leave-one-out"):
        check_folds(seen)
        assert abs(np.polyfit(range(5), seen.parameters["r"], 1)[0]) > 1.49
        winners.add(seen["winner"])
    assert winners == {"constant", "line"}


def test_leave_one_out_on_many_decimal_rows_matches_scikit_learn():
    x = [t * 7 % 23 / 10 for t in range(40)]
    r = [round(2 - at + np.sin(t), 2) for t, at in enumerate(x)]
    seen = posed("model-selection/leave-one-out", x=x, r=r)
    check_folds(seen)
    options = {"cv": LeaveOneOut(), "scoring": "neg_mean_squared_error"}
    models = DummyRegressor(), LinearRegression()
    scores = [-cross_val_score(model, np.c_[x], r, **options).mean() for model in models]
    assert seen.numbers == approx(scores)


def check_shrinkage(seen):
    truth, guess, weight, noise, size = (seen.parameters[name] for name in SHRUNK)
    # Noise of plus or minus one standard deviation has the stated variance, and can be listed.
    signs = np.array(list(product([-1, 1], repeat=size + 1))) * np.sqrt(noise)
    sample, fresh = signs[:, 1:].mean(axis=1), signs[:, 0]

    def error(c, f=truth, sample=sample):
        return np.mean((f + fresh - c * (f + sample) - (1 - c) * guess) ** 2)

    estimates = weight * (truth + sample) + (1 - weight) * guess
    split = [(estimates.mean() - truth) ** 2, estimates.var(), error(weight)]
    assert seen["split"][0] == approx(split)
    assert seen["winner"] == ("shrunken" if error(weight) < error(1) else "plain")
    assert seen["reach"] == approx(brentq(lambda d: error(weight, guess + d) - error(1), 0, 100))
    assert seen["best"] == approx(minimize_scalar(error).x, abs=1e-6)
    assert seen["limit"] == approx(error(weight, sample=0))


def test_shrinkage():
    for seen in draws("model-selection/shrinkage"):
        check_shrinkage(seen)


@pytest.mark.parametrize("truth", [10.5, 9.25, -3])
def test_shrinkage_with_decimals(truth):
    check_shrinkage(posed("model-selection/shrinkage", **SHRUNK | {"truth": truth}))


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("diagnose", {"training": 20, "validation": 40, "floor": 5}, "both faults"),
        ("diagnose", {"training": 7, "validation": 9, "floor": 5}, "clear diagnosis"),
        ("diagnose", {"training": 0, "validation": 11, "floor": 10}, "as low as can be"),
        ("diagnose", {"training": 7, "validation": 120, "floor": 5}, "percentages"),
        ("choose", ERRORS | {"validation": [1, 2]}, "all three errors"),
        ("choose", ERRORS | {"validation": [1, 2, 3], "complexity": [3, 2, 1]}, "must increase"),
        ("three-fits", FITS | {"on_validation": [[0], [2], [2]]}, "tie"),
        ("three-fits", FITS | {"on_training": [[0, 0], [1, 1], [1, 1]]}, "best fit ties"),
        ("leave-one-out", {"x": [1, 2], "r": [1, 2]}, "three or more"),
        ("leave-one-out", {"x": [1, 1, 2], "r": [1, 2, 3]}, "two different values"),
        ("shrinkage", SHRUNK | {"weight": 1}, "below 1"),
        ("shrinkage", SHRUNK | {"size": 0}, "size must be at least 1"),
    ],
)
def test_refusals(name, values, why):
    with pytest.raises(QuizgenError, match=why):
        posed(f"model-selection/{name}", **values)
