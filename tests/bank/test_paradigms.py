import numpy as np
import pytest
from pytest import approx
from scipy.stats import rv_histogram
from support import draws, posed

from quizgen import QuizgenError


def by_name(**kinds):
    return {name: kind.replace("_", "-") for kind, names in kinds.items() for name in names.split()}


TARGETS = by_name(
    classification="malignancy frost default road-sign tree-species language rock author "
    "instrument churn blood-group activity forgery",
    regression="blood-sugar rainfall rent braking fish-mass flight-time concrete solar "
    "star-distance milk melting depth marathon",
)
SETUPS = by_name(
    supervised="priced-houses retinas subtitles copied-pilot ore late-parcels essays",
    unsupervised="customers news genes turbine survey whales palette",
    semi_supervised="camera-traps contracts dialect crops proteins slides faces",
    reinforcement="rewarded-robot go lights cooling lifts glider stock",
)
DISGUISES = by_name(
    classification="fault-codes digits dialling-codes shirt-numbers bus-routes readmission "
    "germination phishing deep-moths deep-accents",
    regression="deep-age deep-wind deep-energy used-cars symptoms soil",
    unsupervised="deep-compression deep-sensors numbered-groups star-classes song-labels",
    reinforcement="deep-arcade deep-balloon maze haggling pancakes",
)
TRUE_CLAIMS = {"depth-any", "coded-classes", "logistic-classifies", "same-inputs", "no-labels"}
AIMS = by_name(
    clustering="kinds alike typical", density="range rare simulate", supervised="predict cutoff"
)
STAGES = by_name(
    classification="coded flagged dictated",
    regression="measured",
    semi_supervised="few sampled advised",
    clustering="clerks names-only shelves",
    density="unusual drift",
    reinforcement="points verdicts",
)
WITH_ANSWERS = {"coded", "few", "measured", "sampled", "flagged", "dictated", "advised"}
SAMPLE = {
    "values": [1, 2, 4, 8, 9, 15],
    "cuts": [3, 6],
    "edges": [0, 4, 10, 15],
    "point": 4,
    "between": [3, 12],
}


def test_target():
    met = set()
    for seen in draws("paradigms/target"):
        met |= set(seen["kinds"])
        assert seen["kinds"] == {name: TARGETS[name] for name in seen.parameters["targets"]}
        is_class = TARGETS[seen.parameters["scored"]] == "classification"
        assert seen["measure"] == ("accuracy" if is_class else "error")
    assert met == set(TARGETS)


def test_feedback():
    met = set()
    for seen in draws("paradigms/feedback"):
        met |= set(seen["kinds"])
        assert seen["kinds"] == {name: SETUPS[name] for name in seen.parameters["setups"]}
    assert met == set(SETUPS)


def test_disguises():
    met = set()
    for seen in draws("paradigms/disguises"):
        given = seen.parameters
        met |= set(seen["kinds"])
        assert seen["kinds"] == {name: DISGUISES[name] for name in given["projects"]}
        assert set(seen["claims"]) == TRUE_CLAIMS & set(given["claims"])
        assert DISGUISES[given["disputed"]] in seen["explain"].split(".")[0]
        assert given["disputed"] not in given["projects"]
    assert met == set(DISGUISES)


def check_groups_and_density(seen):
    given = seen.parameters
    values, cuts, edges, between = (
        np.array(given[name], float) for name in ("values", "cuts", "edges", "between")
    )
    scatters = [
        sum(len(group) * group.var() for group in (values[values < cut], values[values > cut]))
        for cut in cuts
    ]
    assert seen["scatters"][0] == approx(scatters)
    assert seen["better"] == f"cut{np.argmin(scatters) + 1}"
    density = rv_histogram(np.histogram(values, edges, density=True), density=True)
    assert seen["height"] == approx(density.pdf(float(given["point"])))
    assert seen["probability"] == approx(np.diff(density.cdf(between))[0])


def test_groups_and_density():
    for seen in draws("paradigms/groups-and-density", 100):
        check_groups_and_density(seen)
        assert seen["aims"] == {name: AIMS[name] for name in seen.parameters["aims"]}
        assert len(set(seen.mistakes("probability").values())) == 2


def test_heights_rounded_to_four_places_give_an_accepted_probability():
    seen = posed(
        "paradigms/groups-and-density",
        values=[24, 26, 34, 35, 36, 44, 46, 48],
        cuts=[30, 40],
        edges=[23, 27, 35, 55],
        point=25,
        between=[33, 54],
    )
    low, high = seen.parts["probability"]["accept"]
    assert seen["probability"] == 0.625
    assert low <= round(0.0156 * 2 + 0.0313 * 19, 3) <= high


def test_values_on_bin_edges():
    check_groups_and_density(posed("paradigms/groups-and-density", **SAMPLE))


def test_forty_decimal_values():
    values = np.random.default_rng(1).uniform(-3, 5, 40).round(2).tolist()
    given = {
        "cuts": [-1.005, 0.505, 2.125],
        "edges": [-3, -1.5, 0, 0.5, 5],
        "point": 1.2,
        "between": [-2.25, 7],
    }
    check_groups_and_density(posed("paradigms/groups-and-density", values=values, **given))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"cuts": [4, 6]}, "fall on a value"),
        ({"cuts": [3, 20]}, "both sides"),
        ({"cuts": [5, 6]}, "tie"),
        ({"edges": [0, 4, 10]}, "hold every value"),
        ({"edges": [0, 10, 4, 15]}, "must increase"),
        ({"point": 16}, "lie in a bin"),
        ({"between": [12, 3]}, "lower number"),
    ],
)
def test_impossible_samples_are_refused(change, message):
    with pytest.raises(QuizgenError, match=message):
        posed("paradigms/groups-and-density", **SAMPLE | change)


def test_pipeline():
    stages = ["Sorter", "Estimator", "Chooser", "Monitor"]
    for seen in draws("paradigms/pipeline"):
        given = seen.parameters
        first, second = (
            dict(zip(stages, [*given[year], given["monitor"]], strict=True))
            for year in ("before", "after")
        )
        assert seen["first"] == {stage: STAGES[name] for stage, name in first.items()}
        assert seen["second"] == {stage: STAGES[second[stage]] for stage in stages[:3]}
        assert sum(seen["first"][stage] != kind for stage, kind in seen["second"].items()) >= 2
        assert seen["testable"] == [stage for stage in stages if second[stage] in WITH_ANSWERS]


def test_houses_customers_and_robot():
    seen = posed("paradigms/feedback", setups=["priced-houses", "customers", "rewarded-robot"])
    assert list(seen["kinds"].values()) == ["supervised", "unsupervised", "reinforcement"]


def test_blood_sugar_and_malignancy():
    seen = posed("paradigms/target", targets=["blood-sugar", "malignancy"], scored="rent")
    assert seen["kinds"] == {"blood-sugar": "regression", "malignancy": "classification"}
