import re
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from scipy.optimize import linprog
from support import draws, posed

from quizgen import QuizgenError


def ends(values):
    """A place in every gap between the values, and beyond them."""
    values = np.unique(values)
    return [values[0] - 1, *(values[1:] + values[:-1]) / 2, values[-1] + 1]


def rays(values):
    return {tuple(values >= a) for a in ends(values)}


def flipped(rows):
    return rows | {tuple(not label for label in row) for row in rows}


def joined(join, *sets):
    return {tuple(map(join, zip(*rows, strict=True))) for rows in product(*sets)}


def intervals(values):
    return joined(all, rays(values), rays(-values))


def unions(values, count):
    rows = intervals(values)
    for _ in range(count - 1):
        rows = joined(any, rows, intervals(values))
    return rows


def boxes(points):
    rows = intervals(points[:, 0])
    for column in points.T[1:]:
        rows = joined(all, rows, intervals(column))
    return rows


def is_separable(points, row):
    signed = np.c_[points, np.ones(len(points))] * np.where(row, -1, 1)[:, None]
    free = (None, None)
    return linprog(np.zeros(signed.shape[1]), signed, -np.ones(len(row)), bounds=free).success


def half_spaces(points):
    rows = ((True, *rest) for rest in product([False, True], repeat=len(points) - 1))
    return flipped({row for row in rows if is_separable(points, row)})


def unit_intervals(x):
    return {tuple((a <= x) & (x <= a + 1)) for a in ends([*x, *(x - 1)])}


def discs(points):
    """Lifted on to a paraboloid, a disc is what lies below a plane."""
    lifted = np.c_[(points**2).sum(axis=1), points, np.ones(len(points))]
    limits = [(0, None), *[(None, None)] * 3]
    return {
        row
        for row in product([False, True], repeat=len(points))
        if linprog(
            np.zeros(4), lifted * np.where(row, 1, -1)[:, None], -np.ones(len(row)), bounds=limits
        ).success
    }


def through_origin(points):
    normals = np.arctan2(points[:, 1], points[:, 0]) + np.pi / 2
    turns = ends(np.r_[normals - np.pi, normals, normals + np.pi])
    return {tuple(points @ [np.cos(turn), np.sin(turn)] >= 0) for turn in turns}


def pieces(x, cuts):
    return {
        tuple(np.array(labels)[np.searchsorted(places, x)])
        for places in combinations(ends(x), cuts)
        for labels in product([False, True], repeat=cuts + 1)
    }


CLASSES = {
    "summed-ends": lambda p: intervals(p[:, 0]),
    "two-tails": lambda p: joined(any, rays(p[:, 0]), rays(-p[:, 0])),
    "three-changes": lambda p: pieces(p[:, 0], 3),
    "quadratic": lambda p: half_spaces(np.c_[p, p**2]),
    "three-values": lambda p: joined(any, *[{tuple(p[:, 0] == a) for a in [9, *p[:, 0]]}] * 3),
    "through-origin": through_origin,
    "either-threshold": lambda p: joined(any, *map(rays, p.T)),
    "stump": lambda p: flipped(rays(p[:, 0]) | rays(p[:, 1])),
    "disc": discs,
    "threshold": lambda p: rays(p[:, 0]),
    "two-way-threshold": lambda p: flipped(rays(p[:, 0])),
    "interval": lambda p: intervals(p[:, 0]),
    "two-way-interval": lambda p: flipped(intervals(p[:, 0])),
    "two-intervals": lambda p: unions(p[:, 0], 2),
    "three-intervals": lambda p: unions(p[:, 0], 3),
    "unit-interval": lambda p: unit_intervals(p[:, 0]),
    "interval-and-ray": lambda p: joined(any, intervals(p[:, 0]), rays(p[:, 0])),
    "chained-neurons": half_spaces,
    "quadrant": lambda p: joined(all, *map(rays, p.T)),
    "three-thresholds": lambda p: joined(all, *map(rays, p.T)),
    "rectangle": boxes,
    "cuboid": boxes,
    "half-plane": half_spaces,
    "ring": lambda p: intervals((p**2).sum(axis=1)),
    "two-way-ring": lambda p: flipped(intervals((p**2).sum(axis=1))),
}


def produced(name, points):
    return CLASSES[name](np.array(points, dtype=float))


def line(size):
    return [[x] for x in range(1, size + 1)]


WITNESSES = {
    "interval": line(2),
    "summed-ends": line(2),
    "two-tails": line(2),
    "three-changes": line(4),
    "quadratic": line(3),
    "three-values": line(3),
    "through-origin": [[1, 0], [0, 1]],
    "either-threshold": [[2, 1], [1, 2]],
    "stump": [[1, 2], [2, 1], [3, 3]],
    "disc": [[0, 0], [2, 0], [1, 3**0.5]],
    "two-way-threshold": line(2),
    "two-way-interval": line(3),
    "two-intervals": line(4),
    "three-intervals": line(6),
    "unit-interval": [[0], [0.5]],
    "interval-and-ray": line(3),
    "chained-neurons": line(2),
    "quadrant": [[1, 2], [2, 1]],
    "three-thresholds": (1 - np.eye(3)).tolist(),
    "rectangle": [[1, 0], [-1, 0], [0, 1], [0, -1]],
    "cuboid": [*np.eye(3), *-np.eye(3)],
    "half-plane": [[0, 0], [1, 0], [0, 1]],
    "ring": [[1, 0], [2, 0]],
    "two-way-ring": [[1, 0], [2, 0], [3, 0]],
}


def test_n_points_have_two_to_the_n_labellings():
    for seen in draws("vc-dimension/labellings"):
        size = seen.parameters["size"]
        total = len(list(product([0, 1], repeat=size)))
        assert seen.numbers == [total, total - seen.parameters["achieved"]]
        assert seen.mistakes("total") == {"two-n": 2 * size, "n-squared": size**2}


def test_is_achievable():
    for seen in draws("vc-dimension/is-achievable", 100):
        shape, points, rows = (seen.parameters[key] for key in ("shape", "points", "labels"))
        if shape == "half-plane":
            truth = [is_separable(points, row) for row in rows]
        else:
            truth = [tuple(row) in produced(shape, points) for row in rows]
        assert [verdict == "yes" for verdict in seen["verdicts"].values()] == truth


def assert_counts(seen):
    points = seen.parameters["points"]
    rows = produced(seen.parameters["shape"], points)
    assert seen["counts"] == [np.bincount([sum(row) for row in rows]).tolist()]
    assert seen["total"] == len(rows)
    assert seen["shattered"].startswith("Yes") == (len(rows) == 2 ** len(points))


def test_count_achievable():
    for seen in draws("vc-dimension/count-achievable", 100):
        assert_counts(seen)
        for trio in combinations(seen.parameters["points"], 3):
            assert len(trio[0]) == 1 or abs(np.linalg.det(np.c_[trio, np.ones(3)])) > 0.5


@pytest.mark.parametrize("shape", ["half-plane", "rectangle", "quadrant"])
def test_count_takes_decimals_ties_and_collinear_points(shape):
    points = [[0, 0], [1.5, 1.5], [3, 3], [3, -0.25], [-20.1, 3], [1.5, 1.4]]
    assert_counts(posed("vc-dimension/count-achievable", shape=shape, points=points))


def test_the_dimension_needs_only_some_set_to_be_shattered():
    def count(points):
        return posed("vc-dimension/count-achievable", shape="rectangle", points=points)["total"]

    assert count(WITNESSES["rectangle"]) == 16
    assert count([[0, 0], [1, 1], [2, 2]]) == 7
    assert posed("vc-dimension/establish", theorem="rectangle")["dimension"] == 4


@cache
def dimension(name):
    size, inputs = np.shape(WITNESSES[name])
    assert len(produced(name, WITNESSES[name])) == 2**size
    for points in np.random.default_rng(0).uniform(-1, 1, (5, size + 1, inputs)):
        assert len(produced(name, points)) < 2 ** (size + 1)
    return size


def test_an_interval_round_one_point_has_width_and_the_key_sorts_the_points():
    values = {"shape": "interval", "points": [[5], [1.5], [1]], "labels": [[0, 1, 0]]}
    solution = " ".join(posed("vc-dimension/is-achievable", **values).solution.split())
    assert r"1.25 \le x \le 1.75" in solution
    assert "in order from left to right" in solution


def test_establish():
    met = set()
    for seen in draws("vc-dimension/establish"):
        assert seen["dimension"] == dimension(seen.parameters["theorem"])
        met.add(seen.parameters["theorem"])
    assert met == WITNESSES.keys()


def allows(finding, size, dimension):
    if finding == "shatters":
        return dimension >= size
    if finding == "all-but-one":
        return dimension >= size - 1
    if finding == "never":
        return dimension < size
    return finding != "finite" or 2**dimension <= size


def test_evidence():
    for seen in draws("vc-dimension/evidence", 100):
        reports = seen.parameters["reports"]
        worlds = [
            world
            for world in product(range(14), repeat=3)
            if world[0] <= world[1] <= world[2]
            and all(allows(finding, size, world[level - 1]) for finding, level, size in reports)
        ]
        assert seen.numbers == [min(w[1] for w in worlds), max(w[1] for w in worlds)]
        for verdict, (level, size, shatters) in zip(
            seen["verdicts"].values(), seen.parameters["claims"], strict=True
        ):
            truths = {str((world[level - 1] >= size) == shatters).lower() for world in worlds}
            assert verdict == (truths.pop() if len(truths) == 1 else "open")
        assert re.findall(r"^\s*(\d)\. ", seen.text, re.MULTILINE) == list("123456")


def test_one_missing_labelling_leaves_one_point_fewer_shattered():
    every = set(product([0, 1], repeat=4))
    assert all(len({row[1:] for row in every - {gone}}) == 8 for gone in every)
    reports = [["all-but-one", 1, 4], ["fails", 2, 2], ["finite", 3, 64]]
    seen = posed("vc-dimension/evidence", reports=reports, claims=[[1, 4, True]])
    assert seen.numbers == [3, 6]
    assert seen["verdicts"] == {"claim1": "open"}


def reporting(*reports):
    return {"reports": list(reports), "claims": [[1, 2, True]]}


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("labellings", {"size": 3, "achieved": 9}, "from 1 to 8"),
        ("count-achievable", {"shape": "interval", "points": [[1], [1]]}, "be the same"),
        ("count-achievable", {"shape": "rectangle", "points": line(3)}, "each point must be"),
        ("count-achievable", {"shape": "interval", "points": line(9)}, "from 2 to 8 points"),
        ("is-achievable", {"shape": "interval", "points": line(2), "labels": [[1, 2]]}, "0 or a 1"),
        ("evidence", reporting(["shatters", 1, 5], ["never", 3, 5]), "contradict"),
        ("evidence", reporting(["all-but-one", 1, 5], ["finite", 2, 20]), "contradict"),
        ("evidence", reporting(["shatters", 1, 5], ["never", 1, 7]), "from above"),
    ],
)
def test_refusals(name, values, why):
    with pytest.raises(QuizgenError, match=why):
        posed(f"vc-dimension/{name}", **values)
