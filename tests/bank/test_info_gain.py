import math
import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score
from support import draws, posed

from quizgen import QuizgenError

METHODS = {
    "supervised-selection": "gain chi-square correlation forward backward tree lasso class-means",
    "unsupervised-selection": "variance missing twins rare-words constant cost representatives "
    "predictable",
    "supervised-extraction": "fisher hidden-layer class-centres probabilities metric covariance "
    "leaf mean-gap",
    "unsupervised-extraction": "pca autoencoder random-projection cluster-centres pooling topics "
    "scaling frequencies",
}
KINDS = {name: kind for kind, names in METHODS.items() for name in names.split()}
WEATHER = {"outlook": 0.247, "temperature": 0.029, "humidity": 0.152, "wind": 0.048}


def table_gain(counts):
    return mutual_info_score(None, None, contingency=np.array(counts)) / math.log(2)


def gain(seen, letters):
    """Mutual information from its definition, as scikit-learn is slow for so many small tables."""
    labels = seen.parameters["labels"]
    columns = [seen.parameters["features"]["PQRST".index(letter)] for letter in letters]
    values = list(zip(*columns, strict=True))
    n = len(labels)
    return sum(
        both / n * math.log2(both * n / (values.count(value) * labels.count(label)))
        for (value, label), both in Counter(zip(values, labels, strict=True)).items()
    )


def test_keep_top():
    methods = set()
    for seen in draws("info-gain/keep-top", 300):
        gains = seen.parameters["gains"]
        best = max(
            combinations(gains, seen.parameters["keep"]), key=lambda c: sum(map(gains.get, c))
        )
        assert set(seen["kept"]) == set(best)
        assert seen["kind"] == KINDS[seen.parameters["method"]]
        methods.add(seen.parameters["method"])
    assert methods == set(KINDS)


def test_class_entropy():
    for seen in draws("info-gain/class-entropy"):
        a, b, c = seen.parameters["counts"]
        before, after = entropy([[a, b, c], [a - 1, b + 1, c]], base=2, axis=1)
        assert seen["entropy"] == approx(before)
        change = "same" if after == approx(before) else "rises" if after > before else "falls"
        assert seen["change"] == change


def test_split():
    for seen in draws("info-gain/split"):
        counts = np.array(seen.parameters["counts"])
        assert len(set(counts.sum(axis=1))) == 3
        assert seen["parent"] == approx(entropy(counts.sum(axis=0), base=2))
        assert seen["branches"][0] == approx(entropy(counts, base=2, axis=1))
        assert seen["gain"] == approx(table_gain(counts))


def test_the_printed_logarithms_lead_to_an_accepted_gain():
    for seen in draws("info-gain/split"):
        counts = seen.parameters["counts"]
        printed = {round(2 ** float(v)): float(v) for v in re.findall(r"\d\.\d{4}", seen.text)}
        logs = {1: 0, **printed}

        def by_hand(row, logs=logs):
            n = sum(row)
            return round(sum(c / n * (logs[n] - logs[c]) for c in row), 3) if all(row) else 0

        left = sum(sum(row) * by_hand(row) for row in counts) / np.sum(counts)
        low, high = seen.parts["gain"]["accept"]
        assert low - 1e-9 <= by_hand(np.sum(counts, axis=0)) - left <= high + 1e-9


def test_redundancy():
    for seen in draws("info-gain/redundancy"):
        top, second, *rest = sorted("PQRS", key=lambda letter: -gain(seen, letter))
        best = max([second, *rest], key=lambda letter: gain(seen, top + letter))
        assert seen["partner"] == best != second
        assert seen.numbers == approx([gain(seen, top + second), gain(seen, top + best)])
        assert seen.mistakes("partner") == {"by-rank": second}


def test_hidden_pair():
    for seen in draws("info-gain/hidden-pair"):
        ranked = sorted("PQRST", key=lambda letter: -gain(seen, letter))
        best, runner_up, *_ = sorted(combinations("PQRST", 2), key=lambda pair: -gain(seen, pair))
        assert gain(seen, best) > gain(seen, runner_up) + 1e-6
        assert seen["zero"] == [letter for letter in "PQRST" if gain(seen, letter) < 1e-12]
        assert seen["pair"] == list(best)
        assert set(best) < set(seen["zero"])
        assert seen.numbers == approx([gain(seen, ranked[:2]), gain(seen, best)])


def test_the_course_ranking():
    assert posed("info-gain/keep-top", gains=WEATHER, keep=2)["kept"] == ["outlook", "humidity"]
    outlook = posed("info-gain/split", counts=[[2, 3], [4, 0], [3, 2]])
    assert outlook["gain"] == approx(WEATHER["outlook"], abs=0.0005)


def test_a_tie_at_the_cut_is_refused():
    with pytest.raises(QuizgenError, match="tie"):
        posed("info-gain/keep-top", gains={"a": 0.3, "b": 0.2, "c": 0.2}, keep=2)


@pytest.mark.parametrize("shape", [(2, 2), (5, 4), (40, 3), (3, 12)])
def test_large_tables(shape):
    counts = np.random.default_rng(0).integers(0, 5000, shape).tolist()
    assert posed("info-gain/split", counts=counts)["gain"] == approx(table_gain(counts))


@pytest.mark.parametrize(
    ("counts", "bits"),
    [
        ([[3, 6], [5, 10]], 0),
        ([[4, 0], [7, 0]], 0),
        ([[4, 9]], 0),
        ([[4], [9]], 0),
        ([[1, 0], [0, 1]], 1),
        ([[5, 0], [0, 0], [0, 5]], 1),
    ],
)
def test_awkward_tables_have_exact_gains(counts, bits):
    assert posed("info-gain/split", counts=counts)["gain"] == bits


def test_a_slight_gain_keeps_a_tight_interval():
    counts = [[500, 501], [502, 500]]
    low, high = posed("info-gain/split", counts=counts).parts["gain"]["accept"]
    assert 0.8 * high < low < table_gain(counts) < high


@pytest.mark.parametrize(
    ("counts", "why"),
    [
        ([], "rows of counts"),
        ([[1, 2], [3]], "equally long"),
        ([[1, -2], [3, 4]], "cannot be negative"),
        ([[0, 0], [0, 0]], "cannot all be zero"),
        ([[1.5, 2], [3, 4]], "whole number"),
    ],
)
def test_impossible_tables_are_refused(counts, why):
    with pytest.raises(QuizgenError, match=why):
        posed("info-gain/split", counts=counts)


def test_a_hidden_pair_need_not_predict_perfectly():
    first, second = [0, 0, 1, 1] * 5, [0, 1, 0, 1] * 5
    labels = [0, 1, 1, 0] * 4 + [1, 0, 0, 1]
    decoys = [[1] * 3 + [0] * 17, [0] * 5 + [1] + [0] * 14]
    seen = posed("info-gain/hidden-pair", features=[first, second, *decoys], labels=labels)
    assert seen["pair"] == ["P", "Q"]
    assert seen["best_gain"] == approx(1 - entropy([1, 4], base=2))
