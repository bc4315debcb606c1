import math
from itertools import combinations, count

import numpy as np
import pytest
from scipy.optimize import brentq
from support import draws, posed

from quizgen import QuizgenError

TRUE_CLAIMS = {"unlucky", "better", "rare-region", "shift", "small-test", "over-samples"}
TRUE_CLAIMS |= {
    "weaker-accuracy",
    "weaker-confidence",
    "rare-group",
    "perfect",
    "unseen",
    "two-samples",
}
FALSE_CLAIMS = {"always", "every-test", "any-distribution", "area", "exactly", "must-fail"}
FALSE_CLAIMS |= {
    "every-group",
    "fits-sample",
    "many-runs",
    "small-region",
    "average",
    "exact-failures",
}

# How many limits each measurement has.
LIMITS = {
    "chocolate": [2],
    "ring": [2],
    "ferry": [1, 1],
    "loans": [1, 1],
    "luggage": [1, 1, 1],
    "concrete": [2, 1],
    "seeds": [2, 1],
    "trout": [2, 2, 1],
    "espresso": [2, 2, 1],
    "bricks": [2, 2, 2],
    "cultures": [2, 2, 2],
    "box": [2, 2, 2],
}


def failure(size, epsilon, strips=4):
    return strips * math.exp(-size * epsilon / strips)


def fewest(epsilon, delta, strips=4):
    return next(n for n in count(1) if failure(n, epsilon, strips) <= delta)


def least_error(size, delta):
    return brentq(lambda epsilon: failure(size, epsilon) - delta, 0, 1)


def check_sample_size(seen):
    p = seen.parameters
    size = fewest(p["epsilon"], p["delta"])
    assert seen["size"] == size
    assert seen["surer"] == fewest(p["epsilon"], p["delta"] / p["factor"])
    assert seen["verdict"] == ("probably" if p["available"] >= size else "silent")


def check_invert(seen):
    p = seen.parameters
    assert seen["error"] == pytest.approx(least_error(p["size"], p["delta"]))
    assert seen["confidence"] == pytest.approx(1 - failure(p["size"], p["epsilon"]))
    assert seen["joint"] == pytest.approx(least_error(p["size"], p["delta"] / p["concepts"]))
    assert seen["least"] == fewest(p["epsilon"], 1)


def check_strip_argument(seen):
    p = seen.parameters
    epsilon, delta, limits = p["epsilon"], p["delta"], LIMITS[p["shape"]]
    rules = math.prod(len(list(combinations(range(p["levels"]), n))) for n in limits)
    strips = fewest(epsilon, delta, sum(limits))
    finite = next(n for n in count(1) if rules * math.exp(-n * epsilon) <= delta)
    assert (seen["strips"], seen["finite"]) == (strips, finite)
    assert seen["quote"] == ("strips" if strips < finite else "finite")
    size = (seen["even"] - math.log(delta)) / epsilon
    assert failure(size, epsilon, sum(limits)) == pytest.approx(delta)


def test_interpret():
    for seen in draws("pac/interpret"):
        p = seen.parameters
        assert seen.numbers == pytest.approx([1 - p["accuracy"], 1 - p["confidence"]])
        assert p["claim"] in (TRUE_CLAIMS if seen["follows"] == "true" else FALSE_CLAIMS)


def test_every_claim_is_judged_rightly():
    assert len(TRUE_CLAIMS) == len(FALSE_CLAIMS) == 12
    for answer, claims in (("true", TRUE_CLAIMS), ("false", FALSE_CLAIMS)):
        for claim in claims:
            seen = posed("pac/interpret", accuracy=0.9, confidence=0.95, claim=claim)
            assert seen["follows"] == answer


def test_error_region_against_counting_cells():
    x, y = np.meshgrid(np.arange(10) + 0.5, np.arange(10) + 0.5)
    for seen in draws("pac/error-region"):
        p = seen.parameters
        truth, guess = (
            (left < x) & (x < right) & (bottom < y) & (y < top)
            for left, right, bottom, top in (p["concept"], p["hypothesis"])
        )
        error = np.where(x < 5, p["left_share"], 1 - p["left_share"])[truth != guess].sum() / 50
        assert seen["region"] == (truth != guess).sum()
        assert seen["error"] == pytest.approx(error)
        assert (seen["within"] == "true") == (error <= p["epsilon"])


@pytest.mark.parametrize(
    ("problem", "check"),
    [
        ("pac/sample-size", check_sample_size),
        ("pac/invert", check_invert),
        ("pac/strip-argument", check_strip_argument),
    ],
)
def test_bounds_against_search(problem, check):
    for seen in draws(problem):
        assert seen.parameters["delta"] <= 0.5
        check(seen)


def test_reference_rectangle_bound():
    seen = posed("pac/sample-size", epsilon=0.1, delta=0.05)
    assert seen["size"] == 176
    assert seen.mistakes("size")["rounded-down"] == 175


def test_error_is_a_probability_and_not_an_area():
    boxes = {"concept": [0, 10, 0, 10], "hypothesis": [5, 10, 0, 10]}
    seen = posed("pac/error-region", **boxes, left_share=0.04)
    assert (seen["region"], seen["error"], seen["within"]) == (50, 0.04, "true")
    assert seen.mistakes("error") == {"area-for-probability": 0.5}


def test_own_decimal_rectangles_that_do_not_meet():
    boxes = {"concept": [0.1, 0.3, 0.1, 0.6], "hypothesis": [0.4, 0.9, 0.5, 0.7]}
    seen = posed("pac/error-region", **boxes, side=1)
    assert seen.numbers == pytest.approx([0.2, 0.2])


@pytest.mark.parametrize(("epsilon", "delta"), [(0.037, 0.013), (0.003, 0.0001), (0.5, 0.75)])
def test_own_awkward_targets(epsilon, delta):
    aim = {"epsilon": epsilon, "delta": delta}
    check_sample_size(posed("pac/sample-size", factor=3, available=500, **aim))
    check_invert(posed("pac/invert", size=int(23 / epsilon), concepts=11, **aim))
    check_strip_argument(posed("pac/strip-argument", levels=38, shape="trout", **aim))


@pytest.mark.parametrize(
    ("problem", "values", "why"),
    [
        ("interpret", {"accuracy": 90, "confidence": 0.95}, "accuracy must lie strictly between"),
        ("sample-size", {"epsilon": 0, "delta": 0.05}, "epsilon must lie strictly between"),
        ("sample-size", {"epsilon": 0.1, "delta": 1}, "delta must lie strictly between"),
        ("invert", {"size": 10, "epsilon": 0.1, "delta": 0.05}, "too small"),
        ("invert", {"size": 10**6, "epsilon": 0.1, "delta": 0.05}, "too rare"),
        ("strip-argument", {"epsilon": 0.1, "delta": 0.05, "levels": 1}, "levels must be"),
        ("error-region", {"concept": [5, 2, 1, 3], "hypothesis": [1, 2, 1, 3]}, "a rectangle is"),
    ],
)
def test_refusals(problem, values, why):
    with pytest.raises(QuizgenError, match=why):
        posed(f"pac/{problem}", **values)
