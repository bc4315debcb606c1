import re

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import brentq
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from support import draws, posed

from quizgen import QuizgenError

TRUTH, PREDICTED = [1, 0, 1, 0], [1, 1, 0, 0]


def counts(parameters):
    return [parameters[name] for name in ("tp", "fp", "fn", "tn")]


def scored(weights, predicted=PREDICTED):
    """Precision, recall and F1 of one example of each outcome, weighted by its count."""
    return metrics.precision_recall_fscore_support(
        TRUTH, predicted, sample_weight=weights, average="binary", zero_division=0
    )[:3]


def accuracy(weights, predicted=PREDICTED):
    return np.average(np.equal(TRUTH, predicted), weights=weights)


def printed_cells(seen):
    """TP, FP, FN and TN as a student would find them, by the table's headings."""
    lines = seen.text.splitlines()
    rows = [re.split(r"\s*\|\s*|\s{2,}", line.strip(" |")) for line in lines]
    rows = [row for row in rows if re.match("Truly|Predicted", row[0])]
    header, *body = rows
    return {
        tuple(sorted([row[0], column], reverse=True)): int(cell)
        for row in body
        for column, cell in zip(header, row[1:], strict=True)
    }


def test_cells_and_accuracy():
    for seen in draws("confusion-matrix/read-cells"):
        cells = counts(seen.parameters)
        assert seen["cells"] == [cells]
        assert seen["accuracy"] == approx(accuracy(cells))
        assert cells[1] != cells[2]


@pytest.mark.parametrize("rows", ["true", "predicted"])
@pytest.mark.parametrize("positive_first", [True, False])
def test_every_layout_puts_each_count_under_its_headings(rows, positive_first):
    layout = {"rows": rows, "positive_first": positive_first}
    seen = posed("confusion-matrix/read-cells", tp=11, fp=2, fn=3, tn=44, **layout)
    assert printed_cells(seen) == {
        ("Truly positive", "Predicted positive"): 11,
        ("Truly negative", "Predicted positive"): 2,
        ("Truly positive", "Predicted negative"): 3,
        ("Truly negative", "Predicted negative"): 44,
    }


def test_precision_and_recall():
    for seen in draws("confusion-matrix/precision-recall", 100):
        lists = seen.parameters["labels"], seen.parameters["predicted"]
        tn, fp, fn, tp = metrics.confusion_matrix(*lists).ravel()
        assert seen["cells"] == [[tp, fp, fn, tn]]
        expected = metrics.precision_recall_fscore_support(*lists, average="binary")[:2]
        assert seen.numbers == approx(expected)


def assert_f1_agrees(seen):
    cells = counts(seen.parameters)
    dummy = DummyClassifier(strategy="most_frequent").fit(TRUTH, TRUTH, sample_weight=cells)
    always = dummy.predict(TRUTH)
    model = accuracy(cells), scored(cells)[2]
    baseline = accuracy(cells, always), scored(cells, always)[2]
    assert seen.numbers == approx(model[::-1])
    assert seen["baseline"][0] == approx(baseline)
    wins = tuple(mine > its + 1e-12 for mine, its in zip(model, baseline, strict=True))
    assert seen["verdict"] == {(1, 1): "both", (1, 0): "accuracy", (0, 1): "f1"}.get(
        wins, "neither"
    )


def test_f1_against_the_baseline():
    verdicts = set()
    for seen in draws("confusion-matrix/f1", 100):
        assert_f1_agrees(seen)
        verdicts.add(seen["verdict"])
    assert verdicts == {"both", "accuracy", "f1", "neither"}


@pytest.mark.parametrize(
    "cells",
    [
        (123_457, 9_871, 45_613, 98_765_431),
        (90, 8, 5, 2),
        (80, 1, 10, 9),
        (30, 10, 10, 30),
        (0, 0, 7, 93),
        (0, 4, 0, 96),
        (0, 4, 6, 0),
        (5, 0, 0, 0),
        (5, 0, 0, 5),
        (1, 100_000, 100_000, 3),
    ],
)
def test_f1_takes_any_counts_that_have_one(cells):
    tp, fp, fn, tn = cells
    assert_f1_agrees(posed("confusion-matrix/f1", tp=tp, fp=fp, fn=fn, tn=tn))


def test_f1_names_the_arithmetic_mean():
    seen = posed("confusion-matrix/f1", tp=20, fp=30, fn=5, tn=445)
    assert seen.mistakes("f1")["arithmetic-mean"] == approx((0.4 + 0.8) / 2)


def test_f1_may_be_worked_from_rounded_precision_and_recall():
    for seen in draws("confusion-matrix/f1", 60):
        tp, fp, fn, _ = counts(seen.parameters)
        precision, recall = (np.floor(1000 * tp / (tp + wrong) + 0.5) / 1000 for wrong in (fp, fn))
        low, high = seen.parts["f1"]["accept"]
        assert low <= round(2 * precision * recall / (precision + recall), 3) <= high


def test_rebuilt_cells_give_the_reported_measures():
    for seen in draws("confusion-matrix/rebuild", 100):
        given, [cells] = seen.parameters, seen["cells"]
        precision, recall, f1 = scored(cells)
        assert sum(cells) == given["total"]
        assert [accuracy(cells), precision, recall] == approx(
            [given["accuracy"], given["precision"], given["recall"]]
        )
        assert seen["f1"] == approx(f1)
        assert seen["fpr"] == approx(np.average(PREDICTED[1::2], weights=cells[1::2]))


def reweighted(cells, prevalence):
    tp, fp, fn, tn = cells
    return np.array(cells) * ([prevalence / (tp + fn), (1 - prevalence) / (fp + tn)] * 2)


def measures(weights):
    tp, fp, fn, tn = weights
    return {
        "accuracy": accuracy(weights),
        "precision": tp / (tp + fp),
        "recall": tp / (tp + fn),
        "fpr": fp / (fp + tn),
    }


def assert_prevalence_agrees(seen):
    cells = counts(seen.parameters)
    prevalence, target = seen.parameters["prevalence"], seen.parameters["target"]
    live = reweighted(cells, prevalence)
    assert seen["precision"] == approx(scored(live)[0])
    before, after = measures(cells), measures(live)
    signs = {name: np.sign(round(after[name] - before[name], 10)) for name in before}
    assert seen["changes"] == {n: ["same", "higher", "lower"][int(s)] for n, s in signs.items()}
    needed = brentq(lambda p: measures(reweighted(cells, p))["precision"] - target, 1e-9, 1 - 1e-9)
    assert seen["needed_prevalence"] == approx(100 * needed)
    false_alarms = (1 - prevalence) * seen["needed_fpr"] / 100
    assert live[0] / (live[0] + false_alarms) == approx(target)


def test_changed_prevalence():
    for seen in draws("confusion-matrix/prevalence", 100):
        assert_prevalence_agrees(seen)


def test_prevalence_may_rise():
    values = {"tp": 17, "fp": 41, "fn": 6, "tn": 913, "prevalence": 0.37, "target": 0.85}
    assert_prevalence_agrees(posed("confusion-matrix/prevalence", **values))


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("f1", {"tp": 0, "fp": 0, "fn": 0, "tn": 9}, "F1 is undefined"),
        ("f1", {"tp": 0, "fp": 0, "fn": 0, "tn": 0}, "at least one example"),
        ("f1", {"tp": 3, "fp": -1, "fn": 2, "tn": 9}, "cannot be negative"),
        ("precision-recall", {"labels": [1, 0], "predicted": [0, 0]}, "precision is undefined"),
        ("precision-recall", {"labels": [1, 2], "predicted": [0, 1]}, "0 or 1"),
        ("rebuild", {"total": 99, "accuracy": 0.9, "precision": 0.7, "recall": 0.6}, "no whole"),
        ("rebuild", {"total": 50, "accuracy": 1, "precision": 1, "recall": 1}, "do not fix"),
        ("prevalence", {"tp": 9, "fp": 2, "fn": 1, "tn": 8, "prevalence": 5}, "between 0 and 1"),
    ],
)
def test_refusals(name, values, why):
    with pytest.raises(QuizgenError, match=why):
        posed(f"confusion-matrix/{name}", **values)
