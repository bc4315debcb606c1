"""Learning problems of every kind, plain and in disguise."""

from typing import Literal

from quizgen import Scenario


class Target(Scenario):
    """Something to predict. Ranks and counts are left out: either kind could claim them."""

    text: str
    """To follow "It predicts"."""
    kind: Literal["classification", "regression"]


TARGETS = [
    Target("blood-sugar", "a patient's blood sugar level, from diet and weight", "regression"),
    Target("malignancy", "whether a tumour is malignant, from its size", "classification"),
    Target("rainfall", "tomorrow's rainfall, from today's air pressure", "regression"),
    Target(
        "frost",
        "whether there will be a frost tonight, from the noon temperature",
        "classification",
    ),
    Target("rent", "the rent of a flat, from its district and size", "regression"),
    Target(
        "default", "whether a loan will be repaid, from the borrower's income", "classification"
    ),
    Target("braking", "a car's braking distance, from its speed", "regression"),
    Target("road-sign", "which road sign is ahead, from a camera image", "classification"),
    Target("fish-mass", "the mass of a salmon, from a photograph", "regression"),
    Target(
        "tree-species",
        "the species of a tree, from the length and width of a leaf",
        "classification",
    ),
    Target("flight-time", "the duration of a flight, from its route and the wind", "regression"),
    Target("language", "the language of a message, from its letter frequencies", "classification"),
    Target("concrete", "the crushing strength of concrete, from its ingredients", "regression"),
    Target("rock", "the type of a rock, from its density and hardness", "classification"),
    Target(
        "solar", "the energy that a solar farm will produce, from the cloud forecast", "regression"
    ),
    Target(
        "author", "which of three authors wrote an essay, from its word counts", "classification"
    ),
    Target("star-distance", "the distance to a star, from its brightness and colour", "regression"),
    Target("instrument", "which instrument is playing, from a short recording", "classification"),
    Target("milk", "a cow's daily milk yield, from her breed and feed", "regression"),
    Target("churn", "whether a subscriber will cancel, from monthly usage", "classification"),
    Target("melting", "the melting point of an alloy, from its composition", "regression"),
    Target("blood-group", "a donor's blood group, from an image of a test card", "classification"),
    Target("depth", "the depth of a lake, from a sonar echo", "regression"),
    Target(
        "activity",
        "whether someone is walking, cycling or swimming, from a wrist sensor",
        "classification",
    ),
    Target("marathon", "a runner's marathon time, from a training diary", "regression"),
    Target("forgery", "whether a banknote is forged, from its measurements", "classification"),
]


class Setup(Scenario):
    """A learner and its feedback. A question takes five, of three kinds or more."""

    text: str
    kind: Literal["supervised", "unsupervised", "semi-supervised", "reinforcement"]
    why: str


SETUPS = [
    Setup(
        "priced-houses",
        "A program learns to value houses from past sales, each with its price.",
        "supervised",
        "Every house comes with its price.",
    ),
    Setup(
        "retinas",
        "A program learns to detect eye disease from scans, each with a diagnosis.",
        "supervised",
        "Every scan comes with its diagnosis.",
    ),
    Setup(
        "subtitles",
        "A program learns to write subtitles from clips that all have transcripts.",
        "supervised",
        "Every clip comes with the right text.",
    ),
    Setup(
        "copied-pilot",
        "A drone learns to fly from logs that give a pilot's chosen move at every moment.",
        "supervised",
        "The right move is given for every moment, so the drone tries nothing for itself.",
    ),
    Setup(
        "ore",
        "A program learns to estimate the copper in rock from samples that were all assayed.",
        "supervised",
        "Every sample comes with its copper content.",
    ),
    Setup(
        "late-parcels",
        "A program learns to foresee late parcels from records that show how each one fared.",
        "supervised",
        "Every record comes with its outcome.",
    ),
    Setup(
        "essays",
        "A program learns to mark essays from scripts that teachers have already marked.",
        "supervised",
        "Every script comes with its mark, which is the answer to be predicted.",
    ),
    Setup(
        "customers",
        "A shop groups its customers by their purchases, with no groups given in advance.",
        "unsupervised",
        "There are purchases, but no right groups.",
    ),
    Setup(
        "news",
        "A program finds recurring themes in a pile of untagged news articles.",
        "unsupervised",
        "No article comes with a theme.",
    ),
    Setup(
        "genes",
        "A program finds sets of genes that behave alike, from activity levels alone.",
        "unsupervised",
        "No gene comes with a right set.",
    ),
    Setup(
        "turbine",
        "A program learns which turbine readings are usual, from raw logs with no notes.",
        "unsupervised",
        "There are readings, but nothing says which are faults.",
    ),
    Setup(
        "survey",
        "A program condenses 80 survey answers into three scores, using only the answers.",
        "unsupervised",
        "No right scores are given.",
    ),
    Setup(
        "whales",
        "A program sorts whale calls into types that nobody has yet named or marked.",
        "unsupervised",
        "No call comes with a type.",
    ),
    Setup(
        "palette",
        "A program picks 16 colours that sum up a photograph, from its pixels alone.",
        "unsupervised",
        "No right palette is given.",
    ),
    Setup(
        "camera-traps",
        "A program learns to name animals from 300 named photographs and 90,000 unnamed ones.",
        "semi-supervised",
        "A few photographs have labels, and the rest are used too.",
    ),
    Setup(
        "contracts",
        "A program learns to file contracts from a whole archive, of which a lawyer has tagged 2%.",
        "semi-supervised",
        "A few contracts have labels, and the rest are used too.",
    ),
    Setup(
        "dialect",
        "A speech recogniser trains on 500 hours of audio. Five of those hours have transcripts.",
        "semi-supervised",
        "A little of the speech has labels, and the rest is used too.",
    ),
    Setup(
        "crops",
        "A crop mapper trains on images of 9,000 fields. The crop is known for 60 of them.",
        "semi-supervised",
        "A few fields have labels, and the rest are used too.",
    ),
    Setup(
        "proteins",
        "A program learns what proteins do from a million sequences, a few with known functions.",
        "semi-supervised",
        "A few sequences have labels, and the rest are used too.",
    ),
    Setup(
        "slides",
        "A program learns to spot infection from all of a clinic's slides. Few have a diagnosis.",
        "semi-supervised",
        "A few slides have labels, and the rest are used too.",
    ),
    Setup(
        "faces",
        "An album learns who is who from all your photographs, after you name a handful.",
        "semi-supervised",
        "A few photographs have labels, and the rest are used too.",
    ),
    Setup(
        "rewarded-robot",
        "A robot learns to walk by trying movements and earning points for distance covered.",
        "reinforcement",
        "The points score its actions, but never show the right movement.",
    ),
    Setup(
        "go",
        "A program learns Go by playing, and is told only who won each game.",
        "reinforcement",
        "The result scores its play, but never shows the right move.",
    ),
    Setup(
        "lights",
        "Traffic lights try different timings, and are penalised for the queues that follow.",
        "reinforcement",
        "The penalty scores a timing, but never shows the right one.",
    ),
    Setup(
        "cooling",
        "A controller adjusts a building's cooling, and is scored each day on cost and comfort.",
        "reinforcement",
        "The score judges its settings, but never shows the right ones.",
    ),
    Setup(
        "lifts",
        "A program learns where to send lifts by trying, and seeing how long people then wait.",
        "reinforcement",
        "The waits score its choices, but never show the right one.",
    ),
    Setup(
        "glider",
        "A glider learns to find rising air by steering, with a bonus for height gained.",
        "reinforcement",
        "The bonus scores its steering, but never shows the right turn.",
    ),
    Setup(
        "stock",
        "A program places orders in a simulated shop, and learns from the profit that results.",
        "reinforcement",
        "The profit scores its orders, but never shows the right one.",
    ),
]


class Disguise(Scenario):
    """A project that looks like another kind. A question takes "depth" and four other lures."""

    text: str
    kind: Literal["classification", "regression", "unsupervised", "reinforcement"]
    lure: Literal["codes", "logistic", "inputs", "groups", "rewards", "depth"]
    """What misleads: numbers that name classes, a method's name, categorical inputs, talk of
    classes that are not given, two-valued rewards, or a deep network.
    """
    why: str


DISGUISES = [
    Disguise(
        "fault-codes",
        "A model predicts an engine's fault code (11 for fuel, 12 for ignition, 13 for cooling) "
        "from past repairs with known codes.",
        "classification",
        "codes",
        "The codes only name faults: 12 is not halfway between 11 and 13.",
    ),
    Disguise(
        "digits",
        "A model outputs the digit, 0 to 9, that an image shows. It trains on images with known "
        "digits.",
        "classification",
        "codes",
        "The digits are names of shapes: a 7 misread as 8 is no better than one misread as 1.",
    ),
    Disguise(
        "dialling-codes",
        "A model predicts a caller's country as a dialling code, such as 33 or 44, from recordings "
        "with known countries.",
        "classification",
        "codes",
        "A dialling code names a country, and arithmetic on it means nothing.",
    ),
    Disguise(
        "shirt-numbers",
        "A model outputs the shirt number of the player in a photograph. It trains on captioned "
        "photographs of one team.",
        "classification",
        "codes",
        "A shirt number only names a player.",
    ),
    Disguise(
        "bus-routes",
        "A model predicts the number of the bus route that a commuter will take, from past trips "
        "with known routes.",
        "classification",
        "codes",
        "A route number only names a route.",
    ),
    Disguise(
        "readmission",
        "Logistic regression is fitted to past patients' outcomes, to say whether a new patient "
        "will be readmitted.",
        "classification",
        "logistic",
        "Despite the method's name, the target is one of two classes.",
    ),
    Disguise(
        "germination",
        "Logistic regression is fitted to seeds marked 1 (sprouted) or 0 (did not), to say which "
        "new seeds will sprout.",
        "classification",
        "logistic",
        "Despite the method's name, 0 and 1 stand for two classes.",
    ),
    Disguise(
        "phishing",
        "Logistic regression scores web pages, and those above 0.5 are blocked. It trains on pages "
        "known to be safe or fraudulent.",
        "classification",
        "logistic",
        "The score is a step on the way to one of two classes.",
    ),
    Disguise(
        "deep-moths",
        "A 50-layer network learns to name moths from photographs, each with its species.",
        "classification",
        "depth",
        "Each photograph has a class as its label, whatever the depth of the model.",
    ),
    Disguise(
        "deep-accents",
        "A deep network finds its own features in raw audio, while training to match each clip's "
        "known accent.",
        "classification",
        "depth",
        "It finds its own features, but each clip still has a class as its label.",
    ),
    Disguise(
        "deep-age",
        "A deep network learns to estimate the age of a bone from X-rays of people whose exact "
        "ages are known.",
        "regression",
        "depth",
        "Each X-ray has a quantity as its label, whatever the depth of the model.",
    ),
    Disguise(
        "deep-wind",
        "A 30-layer network learns a storm's wind speed from satellite images paired with measured "
        "speeds.",
        "regression",
        "depth",
        "Each image has a quantity as its label, whatever the depth of the model.",
    ),
    Disguise(
        "deep-energy",
        "A deep network learns the energy of a molecule from structures whose energies are known.",
        "regression",
        "depth",
        "Each structure has a quantity as its label, whatever the depth of the model.",
    ),
    Disguise(
        "used-cars",
        "A model predicts a car's sale price from three categories: make, colour and fuel. It "
        "trains on past sales.",
        "regression",
        "inputs",
        "The inputs are categories, but the target, a price, is a quantity.",
    ),
    Disguise(
        "symptoms",
        "A model predicts blood pressure from twenty yes-or-no answers. It trains on patients "
        "whose pressure was measured.",
        "regression",
        "inputs",
        "The inputs are categories, but the target, a pressure, is a quantity.",
    ),
    Disguise(
        "soil",
        "A model predicts a plot's harvest in tonnes from its soil class and seed variety. It "
        "trains on weighed harvests.",
        "regression",
        "inputs",
        "The inputs are categories, but the target, a mass, is a quantity.",
    ),
    Disguise(
        "deep-compression",
        "A deep network learns a short code for each image, from a collection with no captions or "
        "tags.",
        "unsupervised",
        "depth",
        "There are only inputs, whatever the depth of the model.",
    ),
    Disguise(
        "deep-sensors",
        "A deep network learns which patterns of vibration are common in a bridge, from raw sensor "
        "logs alone.",
        "unsupervised",
        "depth",
        "There are only inputs, whatever the depth of the model.",
    ),
    Disguise(
        "numbered-groups",
        "A program gives each shopper a class number from 1 to 5. It invents the classes itself, "
        "from receipts alone.",
        "unsupervised",
        "groups",
        "The class numbers are its own output. None was given to it.",
    ),
    Disguise(
        "star-classes",
        "A program “classifies” stars into types that it forms from their spectra. No star's type "
        "is supplied.",
        "unsupervised",
        "groups",
        "It forms the types itself. None was given to it.",
    ),
    Disguise(
        "song-labels",
        "A program labels each song as style P, Q or R, after grouping untagged songs by their "
        "sound.",
        "unsupervised",
        "groups",
        "The labels are its own output. None was given to it.",
    ),
    Disguise(
        "deep-arcade",
        "A deep network learns an arcade game by playing it, seeing only the screen and the score.",
        "reinforcement",
        "depth",
        "It acts and is scored, whatever the depth of the model.",
    ),
    Disguise(
        "deep-balloon",
        "A deep network learns to steer a balloon by trial, earning points while it stays near its "
        "station.",
        "reinforcement",
        "depth",
        "It acts and is scored, whatever the depth of the model.",
    ),
    Disguise(
        "maze",
        "A robot explores a maze. Each run is “labelled” 1 if it got out and 0 if not, and it "
        "adjusts its turns to get out more often.",
        "reinforcement",
        "rewards",
        "The 1 or 0 scores a whole run, and never says which turn was right.",
    ),
    Disguise(
        "haggling",
        "A program haggles with simulated sellers. Each deal is marked good or bad, and it changes "
        "its offers to get more good ones.",
        "reinforcement",
        "rewards",
        "The mark scores its own offers, and never says which offer was right.",
    ),
    Disguise(
        "pancakes",
        "A robot arm tosses pancakes. A cook tags each try as a success or a failure, and the arm "
        "varies its motion to succeed more.",
        "reinforcement",
        "rewards",
        "The tag scores its own attempt, and never shows the right motion.",
    ),
]


class Claim(Scenario):
    """A statement to judge. A question takes four, some true and some false."""

    text: str
    is_true: bool
    why: str


CLAIMS = [
    Claim(
        "depth-any",
        "A deep network can be trained with labels, without them, or by rewards.",
        True,
        "Depth describes the model, not the feedback.",
    ),
    Claim(
        "coded-classes",
        "A target stored as a number can still call for classification.",
        True,
        "The number may only name a class.",
    ),
    Claim(
        "logistic-classifies",
        "Logistic regression is normally used to predict a class.",
        True,
        "It estimates a class's probability, and a threshold then picks the class.",
    ),
    Claim(
        "same-inputs",
        "The same inputs can serve for both classification and regression.",
        True,
        "The target decides which it is.",
    ),
    Claim(
        "no-labels",
        "A program can learn from data in which no example has a label.",
        True,
        "It can find groups, or where the data are dense.",
    ),
    Claim(
        "depth-unsupervised",
        "A network that finds its own features is therefore unsupervised.",
        False,
        "It may find those features by fitting labels.",
    ),
    Claim(
        "renumbering",
        "Numbering the classes turns classification into regression.",
        False,
        "The numbers are still names, with no order or distance.",
    ),
    Claim(
        "reward-label",
        "A reward tells the learner which action it should have taken.",
        False,
        "It only scores the action that was taken.",
    ),
    Claim(
        "numeric-inputs",
        "A task is regression whenever all of its inputs are quantities.",
        False,
        "The target decides, not the inputs.",
    ),
    Claim(
        "depth-needs-labels",
        "A network with many layers can learn only from labelled data.",
        False,
        "It can also learn from bare inputs, or from rewards.",
    ),
]


class Aim(Scenario):
    """What an analyst wants. The text is filled from a `Sample` called `story`."""

    text: str
    kind: Literal["clustering", "density", "supervised"]
    """A question takes three aims, with one of each of the first two kinds."""
    why: str


_GROUPS = "It puts each example in a group, and no groups are given."
_SPREAD = "It asks how probable different values are, and forms no groups."
_LABELS = "It needs a known answer for each example, which these data lack."
AIMS = [
    Aim(
        "kinds",
        "Find whether the <<story.things>> fall into natural kinds, and which belong together.",
        "clustering",
        _GROUPS,
    ),
    Aim(
        "alike",
        "Divide the <<story.things>> into two sets whose members are alike.",
        "clustering",
        _GROUPS,
    ),
    Aim(
        "typical",
        "Sort the <<story.things>> into a few batches, each with a typical member.",
        "clustering",
        _GROUPS,
    ),
    Aim(
        "range",
        "Say how likely the next value is to lie in any given range.",
        "density",
        _SPREAD,
    ),
    Aim(
        "rare",
        "Raise an alarm when a new value is an improbable one.",
        "density",
        _SPREAD,
    ),
    Aim(
        "simulate",
        "Simulate new values that occur about as often as real ones do.",
        "density",
        _SPREAD,
    ),
    Aim(
        "predict",
        "Learn to use the <<story.quantity>> to predict <<story.label>>.",
        "supervised",
        _LABELS,
    ),
    Aim(
        "cutoff",
        "Find the cut-off in <<story.quantity>> that best tells <<story.label>>.",
        "supervised",
        _LABELS,
    ),
]


class Sample(Scenario):
    things: str
    quantity: str
    unit: str
    label: str
    least: tuple[int, int]


PLAIN = Sample("plain", "items", "value", "", "whether an item is faulty", (0, 0))
SAMPLES = [
    Sample("trout", "trout", "length", "cm", "whether a trout is male", (12, 24)),
    Sample(
        "commutes",
        "commuter journeys",
        "duration",
        "minutes",
        "whether a journey was by bus",
        (8, 30),
    ),
    Sample("eggs", "eggs", "mass", "g", "whether an egg will hatch", (40, 50)),
    Sample(
        "baskets", "grocery orders", "cost", "pounds", "whether an order will be returned", (10, 50)
    ),
    Sample(
        "geyser",
        "pauses between eruptions",
        "duration",
        "minutes",
        "whether a tremor will follow",
        (45, 65),
    ),
    Sample("saplings", "saplings", "height", "cm", "whether a sapling will survive", (20, 60)),
    Sample(
        "pulses",
        "resting adults",
        "pulse rate",
        "beats per minute",
        "whether an adult smokes",
        (48, 62),
    ),
    Sample("flints", "flint blades", "length", "mm", "whether a blade was ever used", (25, 60)),
    Sample(
        "lorries", "lorries on a bridge", "mass", "tonnes", "whether a lorry is foreign", (6, 12)
    ),
]


class Workplace(Scenario):
    who: str
    item: str
    items: str
    inputs: str
    category: str
    quantity: str
    actions: str


WORKPLACES = [
    Workplace(
        "vineyard",
        "A wine cooperative",
        "vine",
        "vines",
        "leaf photographs",
        "grape variety",
        "yield",
        "pruning plans",
    ),
    Workplace(
        "clinic",
        "A sleep clinic",
        "patient",
        "patients",
        "overnight recordings",
        "type of disorder",
        "recovery time",
        "treatments",
    ),
    Workplace(
        "airline",
        "An airline",
        "engine",
        "engines",
        "vibration traces",
        "type of wear",
        "remaining life",
        "servicing plans",
    ),
    Workplace(
        "bank",
        "A bank",
        "account",
        "accounts",
        "payment histories",
        "line of business",
        "annual turnover",
        "savings offers",
    ),
    Workplace(
        "forest",
        "A forestry service",
        "plot",
        "plots",
        "aerial images",
        "main tree species",
        "timber volume",
        "thinning plans",
    ),
    Workplace(
        "dairy", "A dairy group", "cow", "cows", "collar readings", "breed", "milk yield", "diets"
    ),
    Workplace(
        "steel",
        "A steelworks",
        "slab",
        "slabs",
        "surface scans",
        "type of flaw",
        "tensile strength",
        "cooling schedules",
    ),
    Workplace(
        "courses",
        "An online college",
        "learner",
        "learners",
        "activity logs",
        "field of work",
        "study time",
        "lesson plans",
    ),
    Workplace(
        "roads",
        "A highways agency",
        "road section",
        "road sections",
        "radar scans",
        "type of foundation",
        "rut depth",
        "repair methods",
    ),
    Workplace(
        "salmon", "A fish farm", "fish", "fish", "underwater photographs", "strain", "mass", "feeds"
    ),
    Workplace(
        "port",
        "A port",
        "container",
        "containers",
        "X-ray images",
        "type of cargo",
        "unloading time",
        "stacking plans",
    ),
    Workplace(
        "water",
        "A water company",
        "pipe",
        "pipes",
        "acoustic recordings",
        "material",
        "leak rate",
        "pressure settings",
    ),
    Workplace(
        "coffee",
        "A coffee roaster",
        "batch",
        "batches",
        "infrared spectra",
        "region of origin",
        "moisture content",
        "roasting profiles",
    ),
    Workplace(
        "library",
        "A national library",
        "manuscript",
        "manuscripts",
        "page scans",
        "type of ink",
        "acidity",
        "conservation methods",
    ),
    Workplace(
        "telecom",
        "A phone network",
        "mast",
        "masts",
        "traffic logs",
        "type of neighbourhood",
        "peak load",
        "power settings",
    ),
    Workplace(
        "bees",
        "A beekeeping association",
        "hive",
        "hives",
        "sound recordings",
        "strain of bee",
        "honey yield",
        "feeding plans",
    ),
    Workplace(
        "batteries",
        "A battery recycler",
        "cell",
        "cells",
        "discharge curves",
        "chemistry",
        "remaining capacity",
        "charging routines",
    ),
    Workplace(
        "housing",
        "A housing trust",
        "home",
        "homes",
        "thermal images",
        "type of wall",
        "heat loss",
        "heating schedules",
    ),
    Workplace(
        "mine",
        "A mining firm",
        "ore load",
        "ore loads",
        "conveyor images",
        "rock type",
        "metal content",
        "crusher settings",
    ),
    Workplace(
        "athletics",
        "A sports institute",
        "runner",
        "runners",
        "treadmill videos",
        "running style",
        "oxygen uptake",
        "training plans",
    ),
    Workplace(
        "textiles",
        "A textile mill",
        "roll",
        "rolls",
        "close-up images",
        "type of fibre",
        "shrinkage",
        "dyeing programmes",
    ),
    Workplace(
        "helpline",
        "A helpline",
        "call",
        "calls",
        "opening messages",
        "subject",
        "duration",
        "routing plans",
    ),
    Workplace(
        "chips",
        "A chip maker",
        "wafer",
        "wafers",
        "microscope images",
        "type of defect",
        "film thickness",
        "polishing routines",
    ),
    Workplace(
        "orchard",
        "A fruit packer",
        "crate",
        "crates",
        "colour images",
        "apple variety",
        "sugar content",
        "storage regimes",
    ),
]


class Feedback(Scenario):
    """What is known about one output. The text is filled from a `Workplace` called `place`."""

    text: str
    kind: Literal["classification", "regression", "semi-supervised", "clustering", "reinforcement"]
    """A question takes two of each class of feedback, mostly of different kinds."""
    why: str
    lure: Literal["", "codes", "groups", "rewards"] = ""


class CategoryFeedback(Feedback):
    """About the category that the grouping stage is meant to reflect."""


class QuantityFeedback(Feedback):
    """About the quantity that the estimating stage reports."""


class ActionFeedback(Feedback):
    """About the action that the choosing stage picks."""


CATEGORY_FEEDBACK = [
    CategoryFeedback(
        "coded",
        "Every record has a number from 1 to 4 that stands for the <<place.category>>.",
        "classification",
        "Every record has the answer, and the numbers only name classes.",
        "codes",
    ),
    CategoryFeedback(
        "few",
        "The <<place.category>> is known for 300 records, and blank in the rest.",
        "semi-supervised",
        "It has a few labels, and uses the unlabelled records too.",
    ),
    CategoryFeedback(
        "clerks",
        "Every record has a number from 1 to 4 that says which clerk filed it. None gives the "
        "<<place.category>>.",
        "clustering",
        "The clerk's number is not the answer, so it must form groups from the inputs alone.",
        "groups",
    ),
    CategoryFeedback(
        "names-only",
        "The four possibilities for the <<place.category>> are listed, but no record says which "
        "applies.",
        "clustering",
        "A list of names labels no record, so it must form groups from the inputs alone.",
        "groups",
    ),
]
QUANTITY_FEEDBACK = [
    QuantityFeedback(
        "measured",
        "Every record gives the measured <<place.quantity>>.",
        "regression",
        "Every record has the answer, which is a quantity.",
    ),
    QuantityFeedback(
        "sampled",
        "The <<place.quantity>> is measured for one record in fifty, and unknown for the others.",
        "semi-supervised",
        "It has a few measured targets, and uses the other records too.",
    ),
    QuantityFeedback(
        "flagged",
        "In place of the <<place.quantity>>, every record has a 1 if it was acceptable and a 0 if "
        "not.",
        "classification",
        "Every record has a target, but only one of two classes, so a class is all that it can "
        "predict.",
        "codes",
    ),
]
ACTION_FEEDBACK = [
    ActionFeedback(
        "points",
        "Nobody knows the best choices. The system tries its own, and gets a score out of 100 for "
        "each <<place.item>>.",
        "reinforcement",
        "The score judges the choice that was made, and never shows the best one.",
        "rewards",
    ),
    ActionFeedback(
        "verdicts",
        "The system's own choices are carried out, and each is later labelled “good” or “bad”. No "
        "other advice is given.",
        "reinforcement",
        "“Good” or “bad” is a reward: it judges the choice that was made, and never shows the best "
        "one.",
        "rewards",
    ),
    ActionFeedback(
        "dictated",
        "No trials are allowed. Every record gives the best choice, as option 1, 2 or 3.",
        "classification",
        "Every record has the right choice, which is one of three classes.",
        "codes",
    ),
    ActionFeedback(
        "advised",
        "No trials are allowed. A specialist has noted the best choice on 2% of the records.",
        "semi-supervised",
        "It has the right choice for a few records, uses the others too, and tries nothing.",
    ),
]


class Monitor(Scenario):
    """A stage that uses no feedback, whatever is on offer."""

    text: str
    """To follow "The monitor"."""
    kind: Literal["clustering", "density"]
    why: str


MONITORS = [
    Monitor(
        "unusual",
        "learns how probable any given input is, and refers the least probable to a person",
        "density",
        "It models how the inputs are distributed, which needs no feedback.",
    ),
    Monitor(
        "drift",
        "learns the distribution of the inputs, and warns when new ones become unlikely under it",
        "density",
        "It models how the inputs are distributed, which needs no feedback.",
    ),
    Monitor(
        "shelves",
        "files the records in 50 folders of its own devising, so that similar inputs lie together",
        "clustering",
        "No record has a right folder, so it forms groups from the inputs alone.",
    ),
]
