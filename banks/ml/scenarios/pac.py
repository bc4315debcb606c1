"""Concepts to be learnt, and claims about what a PAC guarantee means."""

from typing import Literal

from quizgen import Scenario


class Task(Scenario):
    who: str
    items: str
    positive: str
    """What the positive items do, to follow "which ITEMS"."""
    x: str
    y: str


PLAIN = Task("plain", "a team", "cases", "are positive", "one feature", "another")
TASKS = [
    Task("pears", "an orchard", "pears", "are ready to pick", "firmness", "sweetness"),
    Task("tiles", "a pottery", "tiles", "will glaze well", "porosity", "thickness"),
    Task("ponds", "a wildlife trust", "ponds", "suit newts", "depth", "acidity"),
    Task("doughs", "a bakery", "doughs", "will rise well", "warmth", "moisture"),
    Task("reeds", "an oboe maker", "reeds", "play in tune", "stiffness", "width"),
    Task("waves", "a surf school", "days", "suit beginners", "wave height", "wind speed"),
    Task("welds", "a shipyard", "welds", "are sound", "current", "torch speed"),
    Task("plots", "a vineyard", "plots", "suit a new grape", "slope", "drainage"),
    Task("offices", "an architect", "offices", "feel comfortable", "warmth", "humidity"),
    Task("inks", "a printer", "inks", "print cleanly", "viscosity", "drying time"),
]


class Claim(Scenario):
    text: str
    """`{accuracy}` stands for the accuracy that is guaranteed."""
    follows: bool
    why: str
    confusion: Literal["", "certainty", "area-for-probability", "bound-as-value"] = ""
    """For a claim that does not follow, the name of the mistake in believing it."""


_UNLUCKY = "The guarantee leaves a small chance of a training sample that misleads the learner."
_FLOOR = "The guarantee sets a floor under the accuracy, and no ceiling."
_WEIGHED = "Error is the probability of meeting a case that is classified wrongly"

CLAIMS = [
    Claim(
        "unlucky",
        "The guarantee allows an unlucky training sample to give an accuracy far below {accuracy}.",
        True,
        _UNLUCKY + " It sets no limit on the error in that event.",
    ),
    Claim(
        "better",
        "The guarantee allows nearly every training sample to give an accuracy above {accuracy}.",
        True,
        _FLOOR,
    ),
    Claim(
        "rare-region",
        "A classifier with accuracy {accuracy} may be wrong over most of the input space, if "
        "cases seldom fall there.",
        True,
        _WEIGHED + ", so a large region counts for little if it is seldom visited.",
    ),
    Claim(
        "shift",
        "The guarantee says nothing about new cases that come from a different distribution.",
        True,
        _WEIGHED + ", under the distribution that the training sample came from.",
    ),
    Claim(
        "small-test",
        "Even if training succeeds, the classifier may score below {accuracy} on one small test "
        "set.",
        True,
        "The guarantee is about the true accuracy. A score on a small test set varies around it.",
    ),
    Claim(
        "over-samples",
        "The confidence in the guarantee is a probability over the training samples that might "
        "be drawn.",
        True,
        "The sample is random, so the classifier is too. The confidence is the chance of a sample "
        "that gives an accurate one.",
    ),
    Claim(
        "weaker-accuracy",
        "The guarantee stays true if {accuracy} is replaced by a lower accuracy.",
        True,
        "A classifier that reaches one accuracy also reaches every lower one.",
    ),
    Claim(
        "weaker-confidence",
        "The guarantee stays true if its probability of success is replaced by a lower one.",
        True,
        "The guarantee sets a floor under the chance of success, so any lower floor holds too.",
    ),
    Claim(
        "rare-group",
        "Even if training succeeds, the classifier may be wrong on every case of one rare kind.",
        True,
        _WEIGHED + ", so a kind of case that is rare enough fits within the error allowed.",
    ),
    Claim(
        "perfect",
        "The guarantee allows training to give a classifier that makes no errors at all.",
        True,
        _FLOOR,
    ),
    Claim(
        "unseen",
        "The accuracy of {accuracy} in the guarantee counts cases that were not seen in training.",
        True,
        _WEIGHED + ", over the whole distribution and not just the training sample.",
    ),
    Claim(
        "two-samples",
        "Two runs of training on different samples may both succeed, yet differ in accuracy.",
        True,
        "Different samples can give different classifiers. " + _FLOOR,
    ),
    Claim(
        "always",
        "Whichever training sample is drawn, the classifier's accuracy will be at least "
        "{accuracy}.",
        False,
        _UNLUCKY,
        "certainty",
    ),
    Claim(
        "every-test",
        "If training succeeds, the classifier will score at least {accuracy} on every test set.",
        False,
        "The guarantee is about the true accuracy. A score on one test set can fall below it.",
        "certainty",
    ),
    Claim(
        "any-distribution",
        "The guarantee still holds if new cases come from a different distribution.",
        False,
        _WEIGHED + ", under the distribution that the training sample came from.",
        "certainty",
    ),
    Claim(
        "area",
        "A classifier with accuracy {accuracy} must be right over {accuracy} of the area of the "
        "input space.",
        False,
        _WEIGHED + ". It equals a share of the area only in special cases, such as uniform inputs.",
        "area-for-probability",
    ),
    Claim(
        "exactly",
        "If training succeeds, the classifier's accuracy will be {accuracy} and no higher.",
        False,
        _FLOOR,
        "bound-as-value",
    ),
    Claim(
        "must-fail",
        "Some training samples are bound to give a classifier with accuracy below {accuracy}.",
        False,
        "The guarantee limits the chance of failure from above. That chance may well be zero.",
        "bound-as-value",
    ),
    Claim(
        "every-group",
        "If training succeeds, the accuracy will be at least {accuracy} within every subgroup of "
        "cases.",
        False,
        _WEIGHED + ", over all cases together. The errors may gather in one subgroup.",
        "certainty",
    ),
    Claim(
        "fits-sample",
        "A classifier that is right on its whole training sample must have an accuracy of at "
        "least {accuracy}.",
        False,
        _UNLUCKY + " A classifier can fit such a sample perfectly.",
        "certainty",
    ),
    Claim(
        "many-runs",
        "If training is repeated on many fresh samples, the guarantee promises that every run "
        "succeeds.",
        False,
        "Each run is allowed a small chance of failure, and over many runs those chances mount up.",
        "certainty",
    ),
    Claim(
        "small-region",
        "A classifier that is wrong on only a tiny area of the input space must have an accuracy "
        "of at least {accuracy}.",
        False,
        _WEIGHED + ", so a tiny region counts for much if most cases fall there.",
        "area-for-probability",
    ),
    Claim(
        "average",
        "The guarantee says that the accuracy, averaged over all training samples, is exactly "
        "{accuracy}.",
        False,
        "The guarantee gives a floor that most samples reach. The average may be above or below.",
        "bound-as-value",
    ),
    Claim(
        "exact-failures",
        "The guarantee gives the exact share of training samples on which training fails.",
        False,
        "The guarantee limits the chance of failure from above. That chance may be far smaller.",
        "bound-as-value",
    ),
]


class Shape(Scenario):
    """A rule that holds when every measurement lies within its limits."""

    rule: str
    ranges: int
    """How many measurements have both a lower and an upper limit."""
    caps: int
    """How many have only one."""


BOX = Shape(
    "box",
    "A case is positive when each of three features lies between a lower and an upper limit",
    3,
    0,
)
SHAPES = [
    Shape(
        "chocolate",
        "Chocolate sets with a gloss when its temperature lies between a lower and an upper limit",
        1,
        0,
    ),
    Shape(
        "ring",
        "A seabird nests in a ring around an island's summit: wherever the distance from the "
        "summit lies between an inner and an outer limit",
        1,
        0,
    ),
    Shape(
        "ferry",
        "A ferry sails when the wind speed is below one limit and the wave height below another",
        0,
        2,
    ),
    Shape(
        "loans",
        "A loan is granted when income is above one limit and debt is below another",
        0,
        2,
    ),
    Shape(
        "luggage",
        "A bag may go in the cabin when its length, width and depth are each below their own limit",
        0,
        3,
    ),
    Shape(
        "concrete",
        "Concrete cures well when the temperature lies between two limits and the wind speed is "
        "below a third limit",
        1,
        1,
    ),
    Shape(
        "seeds",
        "A seed sprouts when its depth lies between two limits and the soil's moisture is above "
        "a third limit",
        1,
        1,
    ),
    Shape(
        "trout",
        "Trout thrive when the water's temperature and its acidity each lie between two limits, "
        "and its oxygen content is above a fifth limit",
        2,
        1,
    ),
    Shape(
        "espresso",
        "An espresso passes when its temperature lies between two limits, its volume between two "
        "more, and the age of its beans is below a fifth limit",
        2,
        1,
    ),
    Shape(
        "bricks",
        "A brick passes when its length, width and height each lie between a lower and an upper "
        "limit of their own",
        3,
        0,
    ),
    Shape(
        "cultures",
        "A cell culture grows when its temperature, acidity and salinity each lie between a lower "
        "and an upper limit of their own",
        3,
        0,
    ),
]
