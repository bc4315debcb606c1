from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import brentq, linprog
from support import draws, posed

from quizgen import QuizgenError

SOURCES = {
    "input": "parcel-scale phone-position recalled-sleep tree-height cuff kiln-probe fish-length "
    "star-brightness radar-speed",
    "label": "tired-tagger wrong-button swapped-results reversed-stars missed-fraud seed-trays "
    "weld-stamp accent pottery",
    "hidden": "flat-view tailwind gene cafe-event soil-drainage lorry-load savings battery-cold "
    "tutoring",
}
SOURCE_OF = {name: source for source, names in SOURCES.items() for name in names.split()}
SCATTER = {
    "points": [[0.5, 3.5], [1.5, 0.5], [2.5, 2.5], [3.5, 1.5]],
    "labels": [1, 0, 0, 0],
    "wrong": [3],
    "simple": [[0, 2], [4, 2]],
    "flexible": [[0, 2], [1.5, 2], [2.5, 3], [4, 2]],
}
FLIPS = {"measured": 0.82, "flip": 0.1, "rival": 0.75, "reflip": 0.1}


def test_each_scenario_has_its_source_and_remedy():
    met = set()
    for seen in draws("noise/source"):
        met.add(seen.parameters["fault"])
        assert seen["source"] == seen["remedy"] == SOURCE_OF[seen.parameters["fault"]]
    assert len(met) >= 24


def check_terms(seen):
    given = seen.parameters
    noise = given["r"] - np.polyval([given["slope"], given["intercept"]], given["x"])
    assert seen["noise"][0] == approx(noise)
    assert seen["mse"] == approx(np.mean(noise**2))
    assert seen["fresh"] == "truth"


def test_noise_terms():
    for seen in draws("noise/terms"):
        check_terms(seen)


def test_noise_terms_of_many_decimal_readings():
    x = [t / 4 for t in range(40)]
    r = [round(1.5 - 0.3 * at + np.sin(7 * at), 2) for at in x]
    check_terms(posed("noise/terms", x=x, r=r, slope=-0.3, intercept=1.5))


def check_boundaries(seen):
    given = seen.parameters
    x, y = np.transpose(given["points"])
    said = [y > np.interp(x, *np.transpose(given[name])) for name in ("simple", "flexible")]
    recorded = np.array(given["labels"], dtype=bool)
    true = recorded ^ np.isin(np.arange(1, len(x) + 1), given["wrong"])
    errors = [sum(h != true) for h in said]
    assert seen["recorded"] == [[sum(h != recorded) for h in said]]
    assert seen["corrected"] == [errors]
    assert errors[0] != errors[1]
    assert seen["better"] == ["simple", "complex"][np.argmin(errors)]


def test_simple_against_complex():
    for seen in draws("noise/simple-or-complex"):
        check_boundaries(seen)
    check_boundaries(posed("noise/simple-or-complex", **SCATTER))


def least_error(positives, negatives, told):
    """Try every classifier that is told z for these values of x, and only x for the others."""
    cells = list(np.ndindex(np.shape(positives)))
    views = [(x, z if x in told else None) for x, z in cells]
    distinct = list(dict.fromkeys(views))
    fewest = min(
        sum(
            (negatives if rule[distinct.index(view)] else positives)[x][z]
            for (x, z), view in zip(cells, views, strict=True)
        )
        for rule in product([0, 1], repeat=len(distinct))
    )
    return fewest / (np.sum(positives) + np.sum(negatives))


def check_hidden(seen):
    counts = seen.parameters["positives"], seen.parameters["negatives"]
    values = range(len(counts[0]))
    assert seen["hidden"] == approx(least_error(*counts, []))
    assert seen["observed"] == approx(least_error(*counts, values))
    assert seen["where"] == f"x{np.argmin([least_error(*counts, [x]) for x in values]) + 1}"


def test_hidden_variable():
    for seen in draws("noise/hidden-variable"):
        check_hidden(seen)
        assert seen.mistakes("hidden")["more-data-removes-noise"] == 0


def test_hidden_variable_with_three_values_and_an_empty_cell():
    counts = {"positives": [[9, 0, 3], [1, 2, 0]], "negatives": [[1, 7, 3], [5, 8, 0]]}
    check_hidden(posed("noise/hidden-variable", **counts))


def chance(event, *rates):
    """Add up the outcomes of independent yes-or-no trials in which the event happens."""
    total = 0
    for outcome in product([True, False], repeat=len(rates)):
        if event(*outcome):
            total += np.prod([p if yes else 1 - p for p, yes in zip(rates, outcome, strict=True)])
    return total


def true_accuracy(score, *flips):
    def agrees(right, *flipped):
        return right == (sum(flipped) % 2 == 0)

    return brentq(lambda accuracy: chance(agrees, accuracy, *flips) - score, 0, 1)


def test_flipped_labels():
    for seen in draws("noise/flipped-labels"):
        measured, flip, rival, reflip = (seen.parameters[name] for name in FLIPS)
        p, q = true_accuracy(measured, flip), true_accuracy(rival, flip, reflip)
        disputed = chance(lambda right, flipped: right == flipped, p, flip)
        blameless = chance(lambda right, flipped: right and flipped, p, flip) / disputed
        # Shares of: right and intact, right and flipped, wrong and intact, wrong and flipped.
        known = [[1, 1, 1, 1], [0, 1, 0, 1], [1, 0, 0, 1]]
        worst = linprog([1, 1, 0, 0], A_eq=known, b_eq=[1, flip, measured]).fun
        assert seen.numbers == approx([p, blameless, q, worst])
        assert seen["better"] == ("p" if p > q else "q")


def test_subtracting_the_flip_rate_is_a_named_mistake():
    seen = posed("noise/flipped-labels", **FLIPS)
    assert seen["accuracy"] == approx(0.9)
    assert seen.mistakes("accuracy")["subtracted-flip-rate"] == approx(0.72)
    assert "independent" in seen.text


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("terms", {"x": [1, 2], "r": [3], "slope": 1, "intercept": 0}, "equally long"),
        ("terms", {"x": [1, 2], "r": [1, 2], "slope": 1, "intercept": 0}, "must differ"),
        ("terms", {"x": [1, 1], "r": [1, 2], "slope": 1, "intercept": 0}, "must not repeat"),
        ("simple-or-complex", SCATTER | {"wrong": [9]}, "numbered from 1"),
        ("simple-or-complex", SCATTER | {"simple": [[0, 2.5], [4, 2.5]]}, "on a boundary"),
        ("simple-or-complex", SCATTER | {"simple": [[1, 2], [4, 2]]}, "must reach"),
        ("simple-or-complex", SCATTER | {"simple": [[0, 3], [4, 3]]}, "tie"),
        ("hidden-variable", {"positives": [[1, 2]], "negatives": [[1, 2]]}, "two or more"),
        ("hidden-variable", {"positives": [[1, -2]] * 2, "negatives": [[1, 2]] * 2}, "at least 0"),
        ("hidden-variable", {"positives": [[1, 2]] * 2, "negatives": [[2, 1]] * 2}, "equally"),
        ("flipped-labels", FLIPS | {"flip": 0.5}, "below 0.5"),
        ("flipped-labels", FLIPS | {"measured": 0.95}, "between 0.1 and 0.9"),
    ],
)
def test_refusals(name, values, why):
    with pytest.raises(QuizgenError, match=why):
        posed(f"noise/{name}", **values)
