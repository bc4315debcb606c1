import math
from fractions import Fraction
from itertools import count, pairwise

import numpy as np
import pytest
from pytest import approx
from scipy.stats import binom
from sklearn.metrics import accuracy_score, balanced_accuracy_score
from support import draws, posed

from quizgen import QuizgenError

# Words that only the task, the measure and the experience should hold.
TRIPLES = {
    "spam": ("sorting incoming", "new messages", "flagged"),
    "draughts": ("choosing moves", "new opponents", "against itself"),
    "postcodes": ("reading", "new envelopes", "scanned"),
    "house-prices": ("estimating", "later sales", "past house sales"),
    "fractures": ("spotting", "new patients", "confirmed"),
    "card-fraud": ("deciding", "next month", "past payments"),
    "dictation": ("speech into text", "new recordings", "transcripts"),
    "translation": ("translating", "new sentences", "paired"),
    "wheat": ("forecasting", "later season", "past seasons"),
    "grasping": ("out of a bin", "unfamiliar", "attempts"),
    "birdsong": ("naming", "new recordings", "species noted"),
    "power-demand": ("forecasting", "coming month", "past days"),
    "films": ("predicting", "withheld", "already given"),
    "welds": ("deciding", "new welds", "cut open"),
    "buses": ("predicting", "next week", "logs"),
    "galaxies": ("classifying", "newly imaged", "telescope"),
    "solubility": ("predicting", "newly made", "measured"),
    "tickets": ("sending", "new requests", "old requests"),
    "parking": ("steering", "unfamiliar", "trial runs"),
    "floods": ("predicting", "later storms", "past records"),
    "pottery": ("estimating", "withheld", "photographs"),
    "recycling": ("identifying", "next week", "images"),
    "keyboard": ("suggesting", "later messages", "already typed"),
    "batteries": ("estimating", "later batch", "charging logs"),
}
FAULTY = {
    "studying": "T",
    "collecting": "T",
    "model": "E",
    "rules": "E",
    "training-score": "P",
    "amount": "P",
}
VIEWS = {
    **dict.fromkeys(["no-rules", "never-told", "examples"], "samuel"),
    **dict.fromkeys(["doubled", "weekly", "halved"], "mitchell"),
    **dict.fromkeys(["rewritten", "always-high", "faster"], "neither"),
}
COURSE_CURVES = {
    "sizes": [100, 400, 1600],
    "curves": {"X": [0.6, 0.72, 0.8], "Y": [0.7, 0.7, 0.7], "Z": [0.55, 0.6, 0.58]},
    "test_size": 200,
    "leaky": "Z",
    "leaked": 20,
    "leaked_from": 400,
}
DIGITS = {
    "counts": [100] * 10,
    "right": [92] * 10,
    "training_size": 5000,
    "training_accuracy": 0.94,
}


def exact(value):
    return Fraction(str(value))


def error(p, n):
    return binom.std(n, float(p)) / n


def z(before, after, n, m):
    return float(after - before) / math.hypot(error(before, n), error(after, m))


def test_components():
    met = set()
    for seen in draws("tpe/components"):
        name = seen.parameters["application"]
        met.add(name)
        options = {o["name"]: o["text"].lower() for o in seen.parts["triple"]["options"]}
        for letter, words in zip("TPE", TRIPLES[name], strict=True):
            assert [o for o, text in options.items() if words in text] == [seen["triple"][letter]]
    assert met == set(TRIPLES)


def test_repair():
    for seen in draws("tpe/repair"):
        faulty = FAULTY[seen.parameters["flaw"]]
        assert seen["faulty"] == faulty
        assert TRIPLES[seen.parameters["application"]]["TPE".index(faulty)] in seen["repair"]
        assert seen["views"] == {name: VIEWS[name] for name in seen.parameters["remarks"]}


def test_real_change():
    for seen in draws("tpe/real-change"):
        ps, n = list(map(exact, seen.parameters["accuracies"])), seen.parameters["test_size"]
        assert seen["changes"][0] == approx(np.diff(np.array(ps, float)))
        assert seen["error"] == approx(error(ps[1], n))
        assert seen["change_error"] == approx(math.hypot(error(ps[1], n), error(ps[2], n)))
        zs = [z(a, b, n, n) for a, b in pairwise(ps)]
        assert list(seen["steps"].values()) == [
            "rise" if v > 2 else "fall" if v < -2 else "noise" for v in zs
        ]
        overall = z(ps[0], ps[2], n, n)
        assert (seen["learns"] == "true") == (overall > 2)
        assert all(abs(abs(v) - 2) > 0.25 for v in [*zs, overall])


def test_memoriser():
    for seen in draws("tpe/memoriser", 60):
        given = seen.parameters
        truth = np.repeat(range(3), given["counts"])
        hits = np.concatenate(
            [np.arange(c) < r for c, r in zip(given["counts"], given["right"], strict=True)]
        )
        size, rows = given["training_size"], []
        fitted = np.where(hits, truth, (truth + 1) % 3)
        for guesses, recalled in [(0 * truth, 1), (fitted, exact(given["training_accuracy"]))]:
            old = np.arange(size) < int(recalled * size)
            pooled = np.concatenate([old, guesses == truth]).mean()
            rows.append(
                [
                    old.mean(),
                    accuracy_score(truth, guesses),
                    pooled,
                    balanced_accuracy_score(truth, guesses),
                ]
            )
        x, y = rows
        assert seen["scores"][0] == approx(x)
        assert seen["scores"][1][1:] == approx(y[1:])
        names = ["training", "test", "pooled", "balanced"]
        assert seen["ahead"] == [name for name, a, b in zip(names, x, y, strict=True) if b > a]
        s = seen["repeats"]
        assert s * x[0] + (1 - s) * x[3] == approx(s * y[0] + (1 - s) * y[3])


def test_learning_curves():
    for seen in draws("tpe/learning-curves", 100):
        given = seen.parameters
        n, leaky = given["test_size"], given["leaky"]
        curves = {name: list(map(exact, curve)) for name, curve in given["curves"].items()}
        # The leaked cases come first, and are among the right answers.
        runs = [
            (np.arange(n) < int(p * n))[given["leaked"] if size >= given["leaked_from"] else 0 :]
            for size, p in zip(given["sizes"], curves[leaky], strict=True)
        ]
        assert seen["clean"][0] == approx([run.mean() for run in runs])
        zs = {name: z(curve[0], curve[-1], n, n) for name, curve in curves.items()}
        zs[leaky] = z(runs[0].mean(), runs[-1].mean(), len(runs[0]), len(runs[-1]))
        assert seen["z"] == approx(zs[leaky])
        assert seen["verdicts"] == {k: "learns" if v > 2 else "unproven" for k, v in zs.items()}
        assert all(abs(v - 2) > 0.25 for v in zs.values())
        [mover] = [
            name
            for name in curves
            if f"{name}'s last two" in seen.parts["needed"]["prompt"].replace("’", "'")
        ]
        p, q = (int(100 * value) for value in curves[mover][-2:])
        spread = p * (100 - p) + q * (100 - q)
        assert mover != leaky
        assert seen["needed"] == next(m for m in count(1) if m * (q - p) ** 2 > 4 * spread)
        assert 4 * spread % (q - p) ** 2  # no size puts the change exactly on the cutoff


def test_spam_filter():
    seen = posed("tpe/components", application="spam")
    assert seen["triple"] == {"T": "task", "P": "measure", "E": "experience"}
    assert all(words in seen.solution for words in TRIPLES["spam"])


def test_a_learner_that_levels_off_still_learns():
    seen = posed(
        "tpe/real-change", sizes=[500, 2000, 8000], accuracies=[0.71, 0.88, 0.875], test_size=1000
    )
    assert seen["changes"] == [[0.17, -0.005]]
    assert seen.numbers == approx([0.0103, 0.0147], abs=5e-5)
    assert list(seen["steps"].values()) == ["rise", "noise"]
    assert seen["learns"] == "true"
    assert seen.mistakes("learns") == {"never-falls": "false"}


def test_a_step_of_eight_points_can_be_noise():
    seen = posed(
        "tpe/real-change", sizes=[100, 400, 1600], accuracies=[0.6, 0.72, 0.8], test_size=200
    )
    assert seen["steps"]["step2"] == "noise"
    assert "1.88" in seen.solution


def test_a_constant_program_does_not_learn():
    seen = posed("tpe/real-change", sizes=[100, 400, 1600], accuracies=[0.7] * 3, test_size=200)
    assert seen["learns"] == "false"
    assert seen.mistakes("learns") == {"never-falls": "true"}


def test_only_the_digit_classifier_learns():
    seen = posed("tpe/memoriser", **DIGITS)
    assert seen["scores"][0][:2] == [1, 0.1]
    assert seen["scores"][1][1] == 0.92
    assert "Only Y has learned" in seen["choice"]


def test_a_fixed_answer_scores_the_share_of_its_class():
    seen = posed("tpe/memoriser", **DIGITS | {"counts": [300] + [100] * 9})
    assert seen["scores"][0][1] == 0.25


def test_every_contaminated_run_is_corrected_exactly():
    seen = posed("tpe/learning-curves", **COURSE_CURVES)
    assert seen["clean"][0] == approx([0.55, 5 / 9, 8 / 15])
    assert seen["z"] == approx(z(0.55, 8 / 15, 200, 180))
    assert seen["verdicts"] == {"X": "learns", "Y": "unproven", "Z": "unproven"}
    assert seen["needed"] == 227  # at 226 the change is exactly two standard errors
    assert "116" in seen.solution


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"leaky": "W"}, "name one of the curves"),
        ({"leaked": 150}, "fewer right answers"),
        ({"leaked": 200}, "below the test size"),
        ({"sizes": [390, 400, 1600]}, "than were added"),
        ({"leaked_from": 300}, "one of the training sizes"),
        ({"test_size": 201}, "whole numbers"),
        ({"sizes": [400, 100, 1600]}, "must increase"),
        ({"curves": {"X": [60, 72, 80], "Z": [55, 60, 58]}}, "from 0 to 1"),
    ],
)
def test_impossible_curves_are_refused(change, message):
    with pytest.raises(QuizgenError, match=message):
        posed("tpe/learning-curves", **COURSE_CURVES | change)
