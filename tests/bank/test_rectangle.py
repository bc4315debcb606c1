from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, zero_one_loss
from support import draws, posed

from quizgen import QuizgenError


def holds(boxes, points):
    """A row for each box and a column for each point."""
    left, right, bottom, top = np.reshape(boxes, (-1, 4)).T[:, :, None]
    x, y = np.reshape(points, (-1, 2)).T
    return (left <= x) & (x <= right) & (bottom <= y) & (y <= top)


def every_box(xs, ys):
    spans = (combinations_with_replacement(sorted(set(values)), 2) for values in (xs, ys))
    return np.array([a + b for a, b in product(*spans)])


def examples(seen):
    positives, negatives = seen.parameters["positives"], seen.parameters["negatives"]
    return np.array(positives + negatives), np.arange(len(positives + negatives)) < len(positives)


def extent(points):
    return np.stack([np.min(points, axis=0), np.max(points, axis=0)], axis=1).ravel().tolist()


def test_classify():
    for seen in draws("rectangle/classify"):
        inside = holds(seen.parameters["rectangle"], seen.parameters["points"])
        assert seen["outputs"] == inside.astype(int).tolist()
        assert {"open-edges", "either-range"} == seen.mistakes("outputs").keys()


def test_most_specific():
    verdicts = set()
    for seen in draws("rectangle/most-specific", 100):
        points, labels = examples(seen)
        assert seen.numbers == extent(points[labels])
        fits = (holds(every_box(*points.T), points) == labels).all(axis=1).any()
        assert seen["consistent"] == str(fits).lower()
        verdicts.add(seen["consistent"])
    assert verdicts == {"true", "false"}


@pytest.mark.parametrize(("centre", "spread", "places"), [(0, 50, 2), (-4e6, 9e5, 1), (1, 1e-3, 7)])
def test_most_specific_takes_decimals_of_any_range(centre, spread, places):
    points = np.random.default_rng(1).normal(centre, spread, (80, 2)).round(places).tolist()
    seen = posed("rectangle/most-specific", positives=points[:40], negatives=points[40:])
    assert seen.numbers == extent(points[:40])
    assert seen["consistent"] == str(not holds(seen.numbers, points[40:]).any()).lower()


@pytest.mark.parametrize("negative", [[2.5, 3], [1, 2.25], [1, 1]])
def test_s_itself_can_be_inconsistent(negative):
    seen = posed("rectangle/most-specific", positives=[[1, 1], [4.5, 6]], negatives=[negative])
    assert seen.numbers == [1, 4.5, 1, 6]
    assert seen["consistent"] == "false"
    assert "no hypothesis is consistent" in seen.solution


def test_most_specific_of_one_positive_and_no_negatives():
    seen = posed("rectangle/most-specific", positives=[[0, -2.5]], negatives=[])
    assert seen.numbers == [0, 0, -2.5, -2.5]
    assert seen["consistent"] == "true"


def test_candidate_errors():
    for seen in draws("rectangle/candidate-errors", 100):
        points, labels = examples(seen)
        box = seen.parameters["rectangle"]
        [predicted] = holds(box, points)
        _, fp, fn, _ = confusion_matrix(labels, predicted).ravel()
        grown = extent([*points[labels], box[::2], box[1::2]])
        later = holds(grown, points[~labels]).sum()
        assert seen.numbers == pytest.approx([fp, fn, zero_one_loss(labels, predicted), later])


def test_errors_compare_predictions_with_labels_and_say_count_or_share():
    data = {"positives": [[1, 1], [5, 5]], "negatives": [[2, 2], [0.5, 2], [9, 9]]}
    seen = posed("rectangle/candidate-errors", rectangle=[0, 2, 0, 2], **data)
    assert seen.numbers == [2, 1, 0.6, 2]
    assert "from 0 to 1" in seen.parts["error"]["prompt"]
    assert "is the number of training examples" in next(draws("rectangle/label-noise")).text


def test_most_general():
    for seen in draws("rectangle/most-general", 100):
        points, labels = examples(seen)
        left, right, bottom, top = seen.parameters["domain"]
        xs, ys = range(left, right + 1), range(bottom, top + 1)
        boxes = every_box(xs, ys)
        boxes = boxes[(holds(boxes, points) == labels).all(axis=1)]
        within = holds(boxes, boxes[:, ::2]) & holds(boxes, boxes[:, 1::2])
        assert seen["general"] == sorted(boxes[within.sum(axis=0) == 1].tolist())
        assert 2 <= len(seen["general"]) <= 4
        votes = holds(boxes, list(product(xs, ys))).mean(axis=0)
        assert seen["undecided"] == ((votes > 0) & (votes < 1)).sum()
        votes = holds(boxes, seen.parameters["queries"]).mean(axis=0)
        verdicts = [{0: "negative", 1: "positive"}.get(vote, "undecided") for vote in votes]
        assert list(seen["verdicts"].values()) == verdicts


def test_g_excludes_negatives_and_can_be_plural():
    seen = posed(
        "rectangle/most-general",
        positives=[[4, 4], [6, 6]],
        negatives=[[8, 8]],
        domain=[0, 10, 0, 10],
        queries=[[5, 5], [9, 9], [9, 2], [2, 9]],
    )
    assert seen["general"] == [[0, 7, 0, 10], [0, 10, 0, 7]]
    assert list(seen["verdicts"].values()) == ["positive", "negative", "undecided", "undecided"]
    assert seen["undecided"] == 11 * 11 - 9 - 9


def assert_least_error(seen):
    points, labels = examples(seen)
    boxes = every_box(*points.T)
    errors = (holds(boxes, points) != labels).sum(axis=1)
    assert seen["fewest"] == errors.min() > 0
    best = boxes[errors == errors.min()]
    [edges] = seen["best"]
    assert edges in best.tolist()
    assert holds(best, [edges[::2], edges[1::2]]).all()


def test_label_noise():
    for seen in draws("rectangle/label-noise", 100):
        assert_least_error(seen)
        assert "each forces a different error" in seen.solution


def test_label_noise_proves_by_search_when_no_disjoint_groups_exist():
    # Three disjoint groups would need six positives.
    seen = posed(
        "rectangle/label-noise",
        positives=[[1, 0], [1, 6], [0, 4], [5.5, 1], [2, 3]],
        negatives=[[2, 6], [3, 3], [1, 3], [0, 3], [4, 0]],
    )
    assert seen["fewest"] == 3
    assert "Trying them all" in seen.solution
    assert_least_error(seen)


SPACE = {"positives": [[1, 1], [3, 3]], "domain": [0, 5, 0, 5], "queries": [[0, 0]]}


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("most-specific", {"positives": [], "negatives": [[1, 2]]}, "at least one positive"),
        ("most-specific", {"positives": [[1, 2, 3]], "negatives": []}, "list of 2 values"),
        ("classify", {"rectangle": [3, 1, 0, 2], "points": [[1, 1]]}, "left ≤ right"),
        ("most-general", {**SPACE, "negatives": [[2, 2]]}, "no rectangle is consistent"),
        ("most-general", {**SPACE, "negatives": [[6, 2]]}, "must be in the domain"),
        ("label-noise", {"positives": [[1, 1], [3, 3]], "negatives": [[4, 4]]}, "no errors"),
        ("label-noise", {"positives": [[1, 1], [3, 3]], "negatives": [[2, 2]]}, "tie"),
    ],
)
def test_refusals(name, values, why):
    with pytest.raises(QuizgenError, match=why):
        posed(f"rectangle/{name}", **values)
