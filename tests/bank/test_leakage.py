from fractions import Fraction

import numpy as np
import pytest
from sklearn.metrics import accuracy_score
from support import draws, posed

from quizgen import QuizgenError


def outcomes(total, correct, leaked, leaked_correct):
    """Whether each row was right, with the leaked rows first."""
    right = np.zeros(total, dtype=int)
    right[:leaked_correct] = 1
    right[leaked : leaked + correct - leaked_correct] = 1
    assert right.sum() == correct
    return right


def accuracy(right):
    return accuracy_score(np.ones_like(right), right)


def exact(value):
    return Fraction(str(value))


def test_shared_rows():
    for seen in draws("leakage/shared-rows"):
        train, test = seen.parameters["train"], seen.parameters["test"]
        stored = [row in train for row in test]
        assert seen["shared"] == [[place + 1] for place in np.flatnonzero(stored)]
        assert seen["memoriser"] == pytest.approx(np.mean(stored))


def test_shared_rows_of_ones_own():
    seen = posed("leakage/shared-rows", train=[[1.5, 2], [3, 4]], test=[[2, 1.5], [3, 4], [3, 4]])
    assert seen["shared"] == [[2], [3]]
    assert seen["memoriser"] == pytest.approx(2 / 3)


def test_all_right():
    for seen in draws("leakage/all-right"):
        total, correct, leaked = (seen.parameters[key] for key in ("total", "correct", "leaked"))
        right = outcomes(total, correct, leaked, leaked)
        assert seen["clean"] == pytest.approx(accuracy(right[leaked:]))


def check_partly_right(seen):
    counts = [seen.parameters[key] for key in ("total", "correct", "leaked", "leaked_correct")]
    right, leaked = outcomes(*counts), counts[2]
    clean = accuracy(right[leaked:])
    assert seen.numbers[0] == seen["clean"] == pytest.approx(clean)
    assert seen["inflation"] == pytest.approx(100 * (right.mean() - clean))
    right[:leaked] = 1
    assert seen["memorised"] == pytest.approx(right.mean())


def test_partly_right():
    for seen in draws("leakage/partly-right"):
        check_partly_right(seen)


@pytest.mark.parametrize(
    "counts",
    [
        (123_457, 98_765, 23_456, 20_001),
        (200, 120, 0, 0),
        (200, 200, 20, 20),
        (200, 15, 20, 15),
        (200, 150, 40, 3),
        (200, 100, 20, 10),
        (2, 1, 1, 0),
        (50, 0, 5, 0),
    ],
)
def test_partly_right_takes_any_possible_counts(counts):
    given = dict(zip(("total", "correct", "leaked", "leaked_correct"), counts, strict=True))
    check_partly_right(posed("leakage/partly-right", **given))


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"leaked": 100}, "no clean rows"),
        ({"leaked_correct": 21}, "cannot exceed leaked"),
        ({"correct": 5}, "cannot exceed correct"),
        ({"correct": 95}, "more clean rows would be right"),
        ({"leaked_correct": -1}, "cannot be negative"),
        ({"correct": 70.5}, "correct"),
    ],
)
def test_partly_right_refuses_impossible_counts(change, why):
    given = {"total": 100, "correct": 70, "leaked": 20, "leaked_correct": 10} | change
    with pytest.raises(QuizgenError, match=why):
        posed("leakage/partly-right", **given)


def test_hidden_size():
    for seen in draws("leakage/hidden-size"):
        total = seen.parameters["total"]
        reported, clean, on_leaked = (
            exact(seen.parameters[key]) for key in ("reported", "clean", "on_leaked")
        )
        fits = {}
        for leaked in range(1, total):
            clean_right, left_over = divmod(clean.numerator * (total - leaked), clean.denominator)
            if not left_over and 0 <= reported * total - clean_right <= leaked:
                fits[leaked] = (reported * total - clean_right) / leaked
        assert [seen["leaked"]] == [size for size, share in fits.items() if share == on_leaked]
        assert seen["fewest"] == min(fits) < seen["leaked"]


def certain(first, second):
    return "p" if min(first) > max(second) else "q" if min(second) > max(first) else "neither"


def check_unknown_outcomes(seen):
    total = seen.parameters["total"]
    free, helped = [], []
    for correct, leaked in zip(seen.parameters["correct"], seen.parameters["leaked"], strict=True):
        clean = total - leaked
        splits = [(k, correct - k) for k in range(leaked + 1) if 0 <= correct - k <= clean]
        free.append([rest / clean for _, rest in splits])
        helped.append([rest / clean for k, rest in splits if k * clean >= rest * leaked])
    assert np.allclose(seen["bounds"], [[min(each), max(each)] for each in free])
    assert np.allclose(seen["ceilings"], [[max(each) for each in helped]])
    assert seen["verdict"] == certain(*free)
    leads = {"p": min(helped[0]) - max(helped[1]), "q": min(helped[1]) - max(helped[0])}
    sure = [name for name, lead in leads.items() if lead > seen.parameters.get("margin", 0)]
    assert [seen["assumed"]] == (sure or ["neither"])


def test_unknown_outcomes():
    verdicts = set()
    for seen in draws("leakage/unknown-outcomes"):
        check_unknown_outcomes(seen)
        verdicts.add((seen["verdict"], seen["assumed"]))
    # Whatever the first verdict, the second can go either way.
    assert len(verdicts) == 7


@pytest.mark.parametrize(
    ("correct", "leaked"), [([10, 200], [50, 199]), ([100, 100], [0, 0]), ([120, 90], [40, 20])]
)
def test_unknown_outcomes_at_the_extremes(correct, leaked):
    given = {"total": 200, "correct": correct, "leaked": leaked}
    check_unknown_outcomes(posed("leakage/unknown-outcomes", **given))


@pytest.mark.parametrize(
    ("correct", "leaked", "clean"), [(110, 0, 0.55), (120, 20, 5 / 9), (116, 20, 8 / 15)]
)
def test_each_run_of_the_contaminated_learner(correct, leaked, clean):
    seen = posed("leakage/all-right", total=200, correct=correct, leaked=leaked)
    assert seen["clean"] == pytest.approx(clean)


def test_a_baseline_on_all_the_rows_is_not_a_like_for_like_comparison():
    seen = posed("leakage/unknown-outcomes", total=200, correct=[110, 120], leaked=[0, 20])
    assert np.allclose(seen["bounds"], [[0.55, 0.55], [5 / 9, 2 / 3]])
    assert "different tests" in seen["fair"]


def test_counts_come_from_exact_fractions():
    seen = posed("leakage/hidden-size", total=200, reported=0.58, clean="8/15")
    assert seen["leaked"] == 20
    assert "116" in seen.solution


@pytest.mark.parametrize(
    ("problem", "given", "why"),
    [
        ("shared-rows", {"train": [[1, 2]], "test": [[2, 1]]}, "no leak to find"),
        ("shared-rows", {"train": [[1, 2]], "test": [[1]]}, "same features"),
        ("all-right", {"total": 50, "correct": 5, "leaked": 10}, "leaked cannot exceed correct"),
        ("hidden-size", {"total": 200, "reported": 0.6, "clean": 0.556}, "no whole numbers"),
        ("hidden-size", {"total": 200, "reported": 0.6, "clean": 0.6}, "must lie from 0 to 1"),
        ("unknown-outcomes", {"total": 9, "correct": [5, 10], "leaked": [1, 1]}, "0 to total"),
    ],
)
def test_refusals(problem, given, why):
    with pytest.raises(QuizgenError, match=why):
        posed(f"leakage/{problem}", **given)


def test_the_smallest_leak_always_turns_on_whole_numbers():
    for seen in draws("leakage/hidden-size", 60):
        assert seen.mistakes("fewest")["part-rows"] < seen["fewest"]
