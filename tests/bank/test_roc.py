import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from support import draws, posed

from quizgen import QuizgenError


def test_operating_point():
    for seen in draws("roc/operating-point"):
        given = seen.parameters
        fpr, tpr = given["points"][0]
        assert seen["false_positives"] / given["negatives"] == approx(fpr)
        assert 1 - seen["missed"] / given["positives"] == approx(tpr)
        assert seen["lowest"] == "XYZ"[np.sum(given["points"], axis=1).argmax()]


def test_points_off_the_grid_are_printed():
    points = [[0.13, 0.62], [0.4, 0.9]]
    seen = posed("roc/operating-point", points=points, positives=50, negatives=200)
    assert seen.numbers == [26, 19]
    assert "thresholds marked: X at" in seen.text


def test_rates():
    for seen in draws("roc/rates", 100):
        given = seen.parameters
        fpr, tpr, cuts = metrics.roc_curve(
            given["labels"], given["scores"], drop_intermediate=False
        )
        at = cuts.tolist().index(given["threshold"])
        assert seen.numbers == approx([tpr[at], fpr[at]])


def assert_area_agrees(seen):
    labels, scores = np.array(seen.parameters["labels"]), np.array(seen.parameters["scores"])
    wrong = np.less.outer(scores[labels == 1], scores[labels == 0]).sum()
    assert seen.numbers == approx([metrics.roc_auc_score(labels, scores), wrong])


def test_area():
    for seen in draws("roc/area", 100):
        assert_area_agrees(seen)


@pytest.mark.parametrize(("size", "decimals"), [(40, 1), (40, 4), (400, 2)])
def test_area_of_long_lists_with_ties(size, decimals):
    rng = np.random.default_rng(size + decimals)
    labels = rng.integers(0, 2, size)
    scores = rng.normal(labels, 1).round(decimals)
    assert_area_agrees(posed("roc/area", labels=labels.tolist(), scores=scores.tolist()))


@pytest.mark.parametrize(
    ("scores", "area"),
    [([3, 3, 3, 3], 0.5), ([9, 8, 2, 1], 1), ([1, 2, 8, 9], 0), ([0.9, 0.5, 0.5, 0.1], 0.875)],
)
def test_extreme_areas(scores, area):
    assert posed("roc/area", labels=[1, 1, 0, 0], scores=scores)["area"] == area


def test_one_class_against_the_rest():
    for seen in draws("roc/tied-scores", 100):
        given = seen.parameters
        labels = np.equal(given["labels"], given["focus"])
        scores = np.array(given["scores"])[:, given["focus"] - 1]
        fpr, tpr, _ = metrics.roc_curve(labels, scores, drop_intermediate=False)
        assert np.array(sorted(seen["points"])) == approx(np.column_stack([fpr, tpr]))
        assert seen["area"] == approx(metrics.roc_auc_score(labels, scores))
        assert seen["best_area"] == approx(metrics.roc_auc_score(labels, scores + labels / 1000))
        assert seen["best_area"] > seen["area"]
        assert np.sum(given["scores"], axis=1) == approx(1)


def assert_costs_agree(seen):
    given = seen.parameters
    size, prevalence = len(given["scores"]), given["prevalence"]
    fpr, tpr, cuts = metrics.roc_curve(
        [1] * size + [0] * size,
        given["scores"] * 2,
        sample_weight=given["positives"] + given["negatives"],
        drop_intermediate=False,
    )
    names = ["nothing", *(f"from-{cut:g}" for cut in cuts[1:])]

    def bills(fn_cost):
        misses = np.multiply.outer(fn_cost, prevalence * (1 - tpr))
        return 1000 * (misses + (1 - prevalence) * given["fp_cost"] * fpr)

    best = bills(given["fn_cost"]).argmin()
    assert seen["threshold"] == names[best]
    assert seen["cost"] == approx(bills(given["fn_cost"]).min())
    assert seen["break_even"] > given["fn_cost"]
    assert bills(seen["break_even"] - 1e-4).argmin() == best
    assert bills(seen["break_even"] + 1e-4).argmin() != best
    winners = {names[i] for i in set(bills(np.geomspace(1e-3, 1e7, 20_000)).argmin(axis=1))}
    assert seen["useless"] == ([name for name in names[1:] if name not in winners] or ["none"])


def test_costs():
    for seen in draws("roc/costs", 100):
        assert_costs_agree(seen)


@pytest.mark.parametrize(
    ("positives", "negatives"),
    [
        ([31, 12, 5, 1], [2, 9, 40, 77]),
        ([9, 7, 3, 0], [0, 4, 11, 50]),
        ([0, 20, 3, 4], [5, 3, 30, 9]),
    ],
    ids=["concave", "pure-ends", "dented"],
)
def test_costs_of_other_curves(positives, negatives):
    counts = {"scores": [0.9, 0.65, 0.4, 0.15], "positives": positives, "negatives": negatives}
    assert_costs_agree(posed("roc/costs", **counts, prevalence=0.03, fp_cost=2.5, fn_cost=47))


def test_exchanged_costs_lead_to_their_own_cheapest_choice():
    counts = {"scores": [3, 2, 1], "positives": [6, 3, 1], "negatives": [1, 3, 6]}
    seen = posed("roc/costs", **counts, prevalence=0.1, fp_cost=2.5, fn_cost=10)
    assert seen["threshold"] == "from-3"
    assert seen.mistakes("cost")["costs-swapped"] == 100 * 2.5  # by flagging nothing
    assert "£2.50," in seen.text


EVEN = {"scores": [2, 1], "positives": [3, 1], "negatives": [1, 3], "prevalence": 0.5, "fp_cost": 1}


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("area", {"labels": [1, 1], "scores": [0.2, 0.4]}, "both classes"),
        ("area", {"labels": [], "scores": []}, "both classes"),
        ("area", {"labels": [1, 0], "scores": [0.2]}, "one score for each label"),
        ("area", {"labels": [1, -1], "scores": [0.2, 0.4]}, "0 or 1"),
        ("tied-scores", {"labels": [1, 2], "scores": [[0.5, 0.5], [1]]}, "equally long"),
        (
            "operating-point",
            {"points": [[0.1, 0.8], [0.3, 0.6]], "positives": 5, "negatives": 5},
            "cannot fall",
        ),
        ("costs", EVEN | {"fn_cost": 3}, "tie for the least cost"),
        ("costs", EVEN | {"fn_cost": 9}, "misses nothing"),
    ],
)
def test_refusals(name, values, why):
    with pytest.raises(QuizgenError, match=why):
        posed(f"roc/{name}", **values)
