import math

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.metrics import mutual_info_score
from sklearn.preprocessing import StandardScaler
from support import draws, posed

from quizgen import QuizgenError

THREE_FEATURES = {"points": [[0, 0, 5], [0, 0, -5], [1, 1, 5], [1, 1, -5]], "labels": [0, 0, 1, 1]}
TWO_ROWS = {"points": [[10, -1], [-10, -1], [10, 1], [-10, 1]], "labels": [-1, -1, 1, 1]}

KINDS = {
    ("extraction", "false"): "pca faces olive-oil yield-curves engine-sounds random-mixes "
    "monthly-means",
    ("extraction", "true"): "fisher banknotes vowels pottery moles wheat-protein signatures",
    ("selection", "false"): "variance-filter stuck-sensors blank-answers twin-gauges rare-words "
    "border-pixels cheap-tests",
    ("selection", "true"): "mushrooms spam-words loan-fields rents electrodes flight-delays seabed",
}


def close(expected):
    return pytest.approx(np.array(expected, float), abs=1e-9)


def fitted(points):
    """The eigenvalues with divisor n, the signed leading axis, its share, and the scores."""
    points = np.array(points, float)
    model = PCA(svd_solver="full").fit(points)
    axis = model.components_[0]
    axis = axis * np.sign(axis[abs(axis) > 1e-9][0])
    values = model.explained_variance_ * (len(points) - 1) / len(points)
    return values, axis, model.explained_variance_ratio_[0], (points - model.mean_) @ axis


def bits(values, labels):
    return mutual_info_score(labels, values > values.mean() + 1e-9) / math.log(2)


def decimal_data(features, rows=40, scale=1):
    rng = np.random.default_rng(features)
    mixed = rng.normal(size=(rows, features)) @ rng.normal(size=(features, features)) + 7
    return [[float(f"{cell * scale:.4g}") for cell in row] for row in mixed]


def check_covariance(seen):
    points = np.array(seen.parameters["points"], float)
    centred = points - points.mean(axis=0)
    assert seen["centred"] == close(centred.T if len(points) <= 10 else centred)
    assert seen["matrix"] == close(np.cov(points.T, bias=True))


def check_leading_axis(seen):
    values, axis, share, _ = fitted(seen.parameters["points"])
    assert seen["eigenvalues"][0] == pytest.approx(values, rel=1e-9, abs=1e-15)
    assert seen["axis"] == close([axis])
    assert seen.numbers == close([share])


def check_projection(seen):
    points, labels = np.array(seen.parameters["points"], float), seen.parameters["labels"]
    scores = fitted(points)[3]
    gains = [bits(values, labels) for values in [*points.T, scores]]
    names = [f"x{j + 1}" for j in range(points.shape[1])] + ["z"]
    assert seen["scores"] == close([scores])
    assert seen["gains"] == close([gains])
    assert seen["best"] == [n for n, g in zip(names, gains, strict=True) if g > max(gains) - 1e-9]


def check_standardising(seen):
    points, labels = np.array(seen.parameters["points"], float), seen.parameters["labels"]
    _, axis, share, scores = fitted(StandardScaler().fit_transform(points))
    assert seen["axis"] == close([axis])
    assert seen["share"] == close(share)
    assert seen["gains"] == close([[bits(fitted(points)[3], labels), bits(scores, labels)]])
    points[:, points.var(axis=0).argmax()] /= 10
    assert seen["new_unit"] == close(fitted(points)[2])


CHECKS = {
    "pca/covariance": check_covariance,
    "pca/leading-axis": check_leading_axis,
    "pca/projection": check_projection,
    "pca/standardising": check_standardising,
}


def test_every_reduction_is_categorised_rightly():
    right = {name: kind for kind, names in KINDS.items() for name in names.split()}
    found = {s.parameters["method"]: (s["kind"], s["supervised"]) for s in draws("pca/categorise")}
    assert len(found) >= 24
    assert found.items() <= right.items()
    for name, kind in right.items():
        seen = posed("pca/categorise", method=name)
        assert (seen["kind"], seen["supervised"]) == kind


@pytest.mark.parametrize("problem", CHECKS)
def test_draws_agree_with_scikit_learn(problem):
    for seen in draws(problem):
        CHECKS[problem](seen)


@pytest.mark.parametrize("features", [2, 3, 6])
@pytest.mark.parametrize("problem", CHECKS)
def test_large_decimal_data(problem, features):
    data = {"points": decimal_data(features, rows=37 if features == 3 else 40)}
    if problem in ("pca/projection", "pca/standardising"):
        data["labels"] = [int(row[0] + row[1] > 14) for row in data["points"]]
    CHECKS[problem](posed(problem, **data))


@pytest.mark.parametrize("scale", [1e-3, 1, 1e5])
def test_the_share_is_marked_as_closely_at_any_scale(scale):
    seen = posed("pca/leading-axis", points=decimal_data(3, scale=scale))
    check_leading_axis(seen)
    low, high = seen.parts["share"]["accept"]
    assert low <= seen["share"] <= high <= low + 0.0021


def test_reference_a_loud_third_feature_hides_the_classes():
    seen = posed("pca/leading-axis", points=THREE_FEATURES["points"])
    assert seen["eigenvalues"] == [[25, 0.5, 0]]
    assert seen["axis"] == [[0, 0, 1]]
    assert seen["share"] == close(50 / 51)
    seen = posed("pca/projection", **THREE_FEATURES)
    assert seen["gains"] == [[1, 1, 0, 0]]
    assert seen["best"] == ["x1", "x2"]


def test_the_paper_has_the_scatter_and_only_the_key_has_the_axis():
    seen = posed("pca/projection", **TWO_ROWS)
    assert "[Figure: The examples in the table.]" in seen.text
    assert "leading axis drawn" not in seen.text
    assert "leading axis drawn" in seen.solution
    assert "Figure" not in posed("pca/projection", **THREE_FEATURES).text


def test_reference_two_long_rows():
    seen = posed("pca/leading-axis", points=TWO_ROWS["points"])
    assert seen["eigenvalues"] == [[100, 1]]
    assert seen["axis"] == [[1, 0]]
    assert seen.mistakes("eigenvalues")["sample-divisor"] == close([[400 / 3, 4 / 3]])
    assert posed("pca/projection", **TWO_ROWS)["gains"] == [[0, 1, 0]]


def test_standardising_reverses_one_reference_and_ties_the_other():
    seen = posed("pca/standardising", **THREE_FEATURES)
    assert seen["axis"] == close([[0.5**0.5, 0.5**0.5, 0]])
    assert seen["gains"] == [[0, 1]]
    with pytest.raises(QuizgenError, match="once standardised, the two largest eigenvalues tie"):
        posed("pca/standardising", **TWO_ROWS)


def test_tied_axes_still_have_a_share():
    square = posed("pca/leading-axis", points=[[1, 1], [1, -1], [-1, 1], [-1, -1]])
    assert (square["share"], square["axis"]) == (0.5, [[1, 0]])
    triangle = posed("pca/leading-axis", points=[[1, 0, 0], [0, 1, 0], [0, 0, 1]])
    assert triangle["share"] == 0.5
    assert triangle["axis"] == close([np.array([2, -1, -1]) / 6**0.5])
    assert "tie" in triangle.parts["axis"]["prompt"]


@pytest.mark.parametrize(
    "points",
    [[[1], [2], [4]], [[0, 0], [1, 2]], [[1, 2, 3], [2, 4, 6], [4, 8, 12]], [[3, 1], [3, 2.5]]],
)
def test_points_on_a_line_keep_all_their_variance(points):
    assert posed("pca/leading-axis", points=points)["share"] == 1


@pytest.mark.parametrize(
    ("points", "why"),
    [
        ([], "from 2 to 500 points"),
        ([[1, 2]], "from 2 to 500 points"),
        ([[1, 2], [3]], "same number of features"),
        ([[], []], "from 1 to 20 features"),
        ([[0] * 21, [1] * 21], "from 1 to 20 features"),
        ([[1.5, 2], [1.5, 2]], "no variance"),
    ],
)
def test_refused_points(points, why):
    with pytest.raises(QuizgenError, match=why):
        posed("pca/leading-axis", points=points)


@pytest.mark.parametrize(
    ("problem", "points", "labels", "why"),
    [
        ("projection", [[0, 1], [2, 5], [3, 3]], [0, 1], "one label for each point"),
        ("projection", [[0, 1], [2, 5], [3, 3]], [1, 1, 1], "exactly two classes"),
        ("projection", [[1, 0], [-1, 0], [0, 1], [0, -1]], [0, 0, 1, 1], "eigenvalues tie"),
        ("standardising", [[0, 1], [2, 1], [3, 1]], [0, 1, 1], "constant feature"),
    ],
)
def test_refused_labelled_points(problem, points, labels, why):
    with pytest.raises(QuizgenError, match=why):
        posed(f"pca/{problem}", points=points, labels=labels)
