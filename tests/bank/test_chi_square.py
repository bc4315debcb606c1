import itertools
import re

import numpy as np
import pytest
from pytest import approx
from scipy.stats import chi2, chi2_contingency
from sklearn.feature_selection import chi2 as presence_chi2
from support import draws, posed

from quizgen import QuizgenError, list_problems
from quizgen.parts.solving.context import Origin
from quizgen.problems.posing.pose import follow_through

COURSE = [[30, 10], [20, 40]]
KEYS = ("first", "second", "third")


def oracle(table):
    return chi2_contingency(table, correction=False)


def test_expected_count():
    for seen in draws("chi-square/expected-count"):
        n, row, column, both = (
            seen.parameters[name] for name in ("total", "row_total", "column_total", "observed")
        )
        expected = oracle([[both, row - both], [column - both, n - row - column + both]])[3]
        assert expected.min() >= 5
        assert seen["expected"] == approx(expected[0, 0])
        assert seen["lean"] == ("more" if both / row > column / n else "less")


def test_expected_table():
    for seen in draws("chi-square/expected-table"):
        observed = seen.parameters["observed"]
        expected = oracle(observed).expected_freq
        assert expected.min() >= 5
        assert np.array(seen["expected"]) == approx(expected)
        assert seen["excess"] == approx((observed - expected).max())


def test_statistic():
    for seen in draws("chi-square/statistic"):
        result = oracle(seen.parameters["observed"])
        assert result.expected_freq.min() >= 5
        assert abs(result.statistic - chi2.isf(0.05, 1)) > 0.1
        assert np.array(seen["expected"]) == approx(result.expected_freq)
        assert seen.numbers == approx([result.statistic])
        assert seen["dependent"] == ("true" if result.pvalue < 0.05 else "false")
        assert seen["meaning"] == "associated"
        assert "no continuity correction" in seen.text


def test_rebuild_and_select():
    for seen in draws("chi-square/rebuild-and-select"):
        complete = seen.parameters["complete"]
        left, right = np.sum(complete, axis=0).tolist()
        clue, d = map(int, re.findall(r"is \$(\d+)\$", seen.text))
        # The printed clues must fit one table only.
        [a] = [a for a in range(left + 1) if (a + right - d) * left == clue * (left + right)]
        assert seen["counts"] == [[a, right - d], [left - a, None]]
        lost, whole = oracle([[a, right - d], [left - a, d]]), oracle(complete)
        assert min(lost.expected_freq.min(), whole.expected_freq.min()) >= 5
        assert seen.numbers == approx([lost.statistic, whole.statistic])
        assert seen["keep"] == ("partial" if lost.pvalue < whole.pvalue else "complete")


def test_the_score_follows_a_wrongly_rebuilt_table():
    [problem] = list_problems("chi-square/rebuild-and-select")
    tables = {"partial": COURSE, "complete": [[35, 15], [15, 35]]}
    keys = follow_through(problem, tables, Origin.SET, {"counts": [36, 10, 14]}, ())
    assert float(keys["lost_score"].answer) == approx(oracle([[36, 10], [14, 40]]).statistic)
    assert keys["keep"].answer == "partial"


def test_unequal_freedom():
    for seen in draws("chi-square/unequal-freedom"):
        tables = [np.array(table) for table in seen.parameters["tables"]]
        results = dict(zip(KEYS, map(oracle, tables), strict=True))
        assert all(result.expected_freq.min() >= 5 for result in results.values())
        assert [seen[key] for key in KEYS[:2]] == approx([results[key][0] for key in KEYS[:2]])
        assert seen["significant"] == {
            key: "yes" if result.pvalue < 0.05 else "no" for key, result in results.items()
        }
        assert seen["ranking"] == sorted(KEYS, key=lambda key: results[key].pvalue)
        assert seen["ranking"] != sorted(KEYS, key=lambda key: -results[key].statistic)
        assert seen["doubled"] == approx(oracle(2 * tables[2]).statistic, abs=0.0101)
        assert seen["factor"] == next(
            k for k in itertools.count(1) if all(oracle(k * t).pvalue < 0.001 for t in tables)
        )


def test_a_drawn_association_runs_the_way_of_its_story():
    for seen in draws("chi-square/statistic"):
        assert seen.parameters["observed"][0][0] > seen["expected"][0][0]
    totals = {"total": 100, "row_total": 40, "column_total": 50, "story": "email"}
    assert "“unknown”" in posed("chi-square/expected-count", observed=30, **totals).text
    assert "“known”" in posed("chi-square/expected-count", observed=10, **totals).text


def test_the_course_table():
    seen = posed("chi-square/statistic", observed=COURSE)
    assert seen["expected"] == [[20, 20], [30, 30]]
    assert seen.numbers == approx([50 / 3])


def test_what_software_gives_for_the_course_table_is_named():
    wrong = posed("chi-square/statistic", observed=COURSE).mistakes("score")
    present, labels = [[1]] * 40 + [[0]] * 60, [0] * 30 + [1] * 10 + [0] * 20 + [1] * 40
    assert wrong["continuity-correction"] == approx(chi2_contingency(COURSE).statistic)
    assert wrong["continuity-correction"] == approx(15.04, abs=0.005)
    assert wrong["omitted-cells"] == approx(presence_chi2(present, labels)[0][0]) == 10


@pytest.mark.parametrize("shape", [(2, 2), (2, 7), (5, 4), (12, 3), (20, 16)])
def test_any_shape_has_its_own_critical_value(shape):
    observed = np.random.default_rng(0).integers(0, 5000, shape).tolist()
    seen, result = posed("chi-square/statistic", observed=observed), oracle(observed)
    assert seen.numbers == approx([result.statistic])
    assert f"critical value is {chi2.isf(0.05, result.dof):.3f}" in str(seen.data)


@pytest.mark.parametrize(
    "observed",
    [
        [[10, 20], [30, 60]],
        [[5, 0], [0, 5]],
        [[1, 2], [2, 1]],
        [[1000, 1001], [1001, 1002]],
        [[3, 4, 5]],
        [[3], [4]],
    ],
)
def test_awkward_tables_are_answered(observed):
    seen, result = posed("chi-square/statistic", observed=observed), oracle(observed)
    assert seen.numbers == approx([result.statistic], rel=1e-6, abs=0)
    assert seen["dependent"] == ("true" if result.pvalue < 0.05 else "false")


@pytest.mark.parametrize(
    ("observed", "line"), [([[3, 4, 5]], "row"), ([[3], [4]], "column"), ([[9]], "row")]
)
def test_one_row_or_column_scores_zero_and_has_no_critical_value(observed, line):
    seen = posed("chi-square/statistic", observed=observed)
    assert (seen.numbers, seen["dependent"]) == ([0], "false")
    assert f"only one {line}" in seen.solution
    assert "critical value" not in seen.solution
    assert "0.000" not in seen.text


@pytest.mark.parametrize(
    ("observed", "why"),
    [
        ([], "at least one count"),
        ([[1, 2], [3]], "equally long"),
        ([[1, -2], [3, 4]], "cannot be negative"),
        ([[0, 0], [3, 4]], "row or column of zeros"),
        ([[1.5, 2], [3, 4]], "whole number"),
    ],
)
def test_impossible_tables_are_refused(observed, why):
    with pytest.raises(QuizgenError, match=why):
        posed("chi-square/statistic", observed=observed)


def test_rival_features_must_come_from_one_sample_and_not_tie():
    with pytest.raises(QuizgenError, match="same class totals"):
        posed("chi-square/rebuild-and-select", partial=COURSE, complete=[[1, 2], [3, 4]])
    with pytest.raises(QuizgenError, match="tie"):
        posed("chi-square/rebuild-and-select", partial=COURSE, complete=COURSE[::-1])
