"""The report's figures, against scipy and scikit-learn."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from quizgen.marking import statistics


def scores(students, questions, seed):
    random = np.random.default_rng(seed)
    return random.binomial(4, random.beta(4, 3, (students, 1)), (students, questions)) / 2


def hoyt(table):
    """Alpha by another road: the two-way analysis of variance."""
    from sklearn.linear_model import LinearRegression

    students, questions = table.shape
    design = np.hstack(
        [np.repeat(np.eye(students), questions, 0), np.tile(np.eye(questions), (students, 1))]
    )
    residuals = table.ravel() - LinearRegression().fit(design, table.ravel()).predict(design)
    error = residuals @ residuals / ((students - 1) * (questions - 1))
    return 1 - error / (questions * stats.tvar(table.mean(axis=1)))


def test_a_marked_class(sit):
    table = scores(30, 3, seed=0)
    sat = sit('[[question]]\nproblem = "sample/total"\npoints = 2\n' * 3, copies=32)
    rows = ["|".join([f"{n:03}", "", *map(str, row)]) for n, row in enumerate(table, 1)]
    head = "ID|Absent|1 points|2 points|3 points"
    found = sat.grade(*rows, "031|yes", "032||2", head=head).analysis
    percents = table.sum(axis=1) * 100 / 6
    assert found.students == 30
    assert found.reliability == approx(hoyt(table))
    assert found.scores.bands == list(np.histogram(percents, 10, (0, 100))[0])
    assert (found.scores.mean, found.scores.median, found.scores.deviation) == approx(
        (stats.tmean(percents), np.median(percents), stats.tstd(percents))
    )
    for column, figures in zip(table.T, found.questions, strict=True):
        assert figures.difficulty == approx(stats.tmean(column) / 2)
        assert figures.discrimination == approx(stats.pearsonr(column, table.sum(1) - column)[0])
    voided = sat.grade(*rows, head=head, void=["2"]).analysis
    assert voided.reliability == approx(hoyt(table[:, ::2]))


@pytest.mark.parametrize("seed", range(5))
def test_the_rank_test(seed):
    ours, theirs = scores(12, 1, seed)[:, 0], scores(40, 1, seed + 9)[:, 0]
    expected = stats.mannwhitneyu(ours, theirs, alternative="less", method="asymptotic").pvalue
    assert statistics.chance_of_so_low(list(ours), list(theirs)) == approx(expected)


def test_too_few_or_too_alike_give_nothing():
    few, alike = scores(19, 2, seed=1).T.tolist(), [[0.1] * 30] * 2
    for columns in (few, alike):
        assert statistics.discrimination(*columns) is None
        assert statistics.reliability(columns) is None
    assert statistics.difficulty([1, 0, 1, 1]) is None
    assert statistics.chance_of_so_low([0] * 9, [1] * 50) is None
