from itertools import count

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.preprocessing import label_binarize
from support import draws, posed

from quizgen import QuizgenError


def scored(matrix, average):
    """Precision, recall and F1 of one example for each cell, weighted by its count."""
    truth, predicted = np.indices(np.shape(matrix)).reshape(2, -1)
    return metrics.precision_recall_fscore_support(
        truth, predicted, sample_weight=np.ravel(matrix), average=average, zero_division=0
    )[:3]


def f1(matrix, average):
    return scored(matrix, average)[2]


def test_one_hot():
    for seen in draws("multi-class/one-hot", 100):
        given = seen.parameters
        targets = label_binarize(given["labels"], classes=range(1, given["classes"] + 1))
        assert seen["targets"] == targets.tolist()
        assert seen["negatives"] == np.sum(targets[:, given["focus"] - 1] == 0)


def test_one_class():
    for seen in draws("multi-class/one-class", 100):
        matrix, i = seen.parameters["matrix"], seen.parameters["focus"] - 1
        precision, recall, _ = scored(matrix, None)
        others = np.delete(np.delete(matrix, i, 0), i, 1)
        assert seen.numbers == approx([precision[i], recall[i], others.sum()])


def test_total_error():
    for seen in draws("multi-class/total-error", 100):
        labels, outputs = (np.array(seen.parameters[name]) for name in ("labels", "outputs"))
        targets = np.eye(outputs.shape[1], dtype=int)[labels - 1]
        kept = outputs.sum(axis=1) == 1
        assert seen["error"] == approx(metrics.hamming_loss(targets, outputs) * outputs.size)
        assert seen["rejected"] == np.sum(~kept)
        assert seen["accuracy"] == approx(np.mean(outputs[kept].argmax(axis=1) + 1 == labels[kept]))


@pytest.mark.parametrize(
    ("output", "charge"), [([0, 1, 0], 2), ([0, 0, 0], 1), ([1, 1, 0], 1), ([0, 1, 1], 3)]
)
def test_a_wrong_class_costs_two_and_claiming_none_costs_one(output, charge):
    seen = posed("multi-class/total-error", labels=[1, 3], outputs=[output, [0, 0, 1]])
    assert seen["error"] == charge


def assert_averages_agree(seen):
    matrix = seen.parameters["matrix"]
    assert seen["per_class"][0] == approx(f1(matrix, None))
    assert seen.numbers == approx([f1(matrix, kind) for kind in ("macro", "weighted", "micro")])


def test_averages():
    for seen in draws("multi-class/averages", 100):
        assert_averages_agree(seen)
        matrix = np.array(seen.parameters["matrix"])
        assert matrix.sum(axis=0).all()
        assert len(set(matrix.sum(axis=1))) == len(matrix)


@pytest.mark.parametrize(
    "matrix",
    [
        np.random.default_rng(0).integers(0, 5000, (12, 12)).tolist(),
        [[8, 2], [1, 9]],
        [[5, 1, 0], [2, 7, 0], [3, 1, 0]],
        [[5, 1, 2], [2, 7, 1], [0, 0, 0]],
        [[4, 0, 0], [0, 4, 0], [0, 0, 4]],
        [[0, 3], [2, 0]],
    ],
    ids=["large", "two", "never-predicted", "never-true", "perfect", "all-wrong"],
)
def test_averages_of_awkward_matrices(matrix):
    assert_averages_agree(posed("multi-class/averages", matrix=matrix))


def test_macro_f1_is_not_worked_from_averaged_precision_and_recall():
    matrix = [[50, 2, 18], [1, 20, 4], [0, 1, 9]]
    precision, recall, _ = scored(matrix, "macro")
    wrong = posed("multi-class/averages", matrix=matrix).mistakes("macro")["f1-of-means"]
    assert wrong == approx(2 * precision * recall / (precision + recall))


def test_reversal():
    for seen in draws("multi-class/reversal", 100):
        models = np.array([seen.parameters["first"], seen.parameters["second"]])
        table = np.array([[f1(matrix, "macro"), f1(matrix, "micro")] for matrix in models])
        assert np.array(seen["averages"]) == approx(table)
        by_macro, by_micro = table.argmax(axis=0)
        assert by_macro != by_micro
        suited = {"classes": f"macro-{'PQ'[by_macro]}", "examples": f"micro-{'PQ'[by_micro]}"}
        assert seen["choice"] == suited[seen.parameters["aim"]]
        rarest = models[0].sum(axis=1).argmin()
        for k in count(1):
            grown = models.copy()
            grown[:, rarest] *= k
            if grown[by_macro].trace() > grown[by_micro].trace():
                break
        assert seen["copies"] == k


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("averages", {"matrix": [[1, 2, 3], [4, 5, 6]]}, "must be square"),
        ("averages", {"matrix": [[1, -2], [4, 5]]}, "cannot be negative"),
        ("averages", {"matrix": [[0, 0], [0, 0]]}, "at least one example"),
        ("averages", {"matrix": []}, "from 2 to"),
        ("averages", {"matrix": [[3, 1, 0], [1, 3, 0], [0, 0, 0]]}, "class 3 never occurs"),
        ("one-hot", {"labels": [0, 1, 2], "classes": 3}, "class number from 1 to 3"),
        ("one-class", {"matrix": [[3, 1], [1, 3]], "focus": 3}, "focus must be"),
        ("total-error", {"labels": [1], "outputs": [[1, 1]]}, "every example is rejected"),
        ("reversal", {"first": [[9, 1], [1, 4]], "second": [[8, 2], [2, 3]]}, "opposite orders"),
        ("reversal", {"first": [[9, 1], [1, 4]], "second": [[8, 1], [2, 3]]}, "same row totals"),
        (
            "reversal",
            {"first": [[20, 0], [15, 5]], "second": [[12, 8], [8, 12]]},
            "sizes do not explain it",
        ),
    ],
)
def test_refusals(name, values, why):
    with pytest.raises(QuizgenError, match=why):
        posed(f"multi-class/{name}", **values)
