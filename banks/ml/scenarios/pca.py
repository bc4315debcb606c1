"""Ways of reducing features, and things measured on two or three features."""

from quizgen import Scenario


class Reduction(Scenario):
    text: str
    extracts: bool
    supervised: bool
    result: str
    """What the reduced table's columns are."""
    guide: str
    """What decides them."""


def _pca(name: str, text: str) -> Reduction:
    result = "Each principal component is a weighted sum of the original features"
    guide = "The principal axes come from the covariance of the features alone"
    return Reduction(name, text, True, False, result, guide)


def _fisher(name: str, text: str) -> Reduction:
    result = "The discriminant is a weighted sum of the original features"
    guide = "Its weights are chosen to separate the classes, so each example's class must be known"
    return Reduction(name, text, True, True, result, guide)


def _blend(name: str, text: str, guide: str, *, supervised: bool) -> Reduction:
    result = "Each output is computed from several of the original features"
    return Reduction(name, text, True, supervised, result, guide)


def _filter(name: str, text: str, guide: str, *, supervised: bool) -> Reduction:
    result = "Some features are dropped, and the rest keep their values and their meaning"
    return Reduction(name, text, False, supervised, result, guide)


_VARIANCE = "A feature's variance is found from its own values alone"
_GAIN = "Information gain measures how far a feature lowers the entropy of the classes"

REDUCTIONS = [
    _pca("pca", "An analyst runs PCA on a table of 50 features and keeps 5 components."),
    _pca(
        "faces",
        "A door camera's photographs, each tagged with a name, are reduced by PCA from 4,096 "
        "pixels to 40 components. A classifier then learns the names from the components.",
    ),
    _pca(
        "olive-oil",
        "A food laboratory holds spectra of olive oils of known origin. It keeps the first 3 "
        "principal components, plots them, and colours each point by its country.",
    ),
    _pca(
        "yield-curves",
        "To forecast recessions, an economist first projects 12 interest rates on the 2 "
        "directions along which the rates vary most.",
    ),
    _blend(
        "engine-sounds",
        "A network is trained to rebuild each engine recording from a code of 8 numbers. The "
        "codes then replace the recordings as the inputs of a fault classifier.",
        "The network's only target is its own input",
        supervised=False,
    ),
    _blend(
        "random-mixes",
        "Before training a topic classifier, a news site multiplies each article's 30,000 word "
        "counts by one random matrix, which leaves 200 numbers.",
        "The matrix is drawn at random",
        supervised=False,
    ),
    _blend(
        "monthly-means",
        "A supplier that predicts which customers will leave replaces each home's 365 daily "
        "meter readings with 12 monthly means.",
        "The calendar alone decides which readings are averaged",
        supervised=False,
    ),
    _fisher(
        "fisher",
        "A botanist applies Fisher's discriminant to 9 leaf measurements, getting the one "
        "direction along which two species lie furthest apart for their spread.",
    ),
    _fisher(
        "banknotes",
        "A bank replaces 6 measurements of a banknote with the weighted sum that best separates "
        "its known forgeries from its genuine notes.",
    ),
    _fisher(
        "vowels",
        "A speech laboratory projects 39 acoustic features on 4 directions, chosen to keep "
        "recordings of the same vowel together and those of different vowels apart.",
    ),
    _fisher(
        "pottery",
        "An archaeologist combines 11 trace elements into one index, weighted so that sherds "
        "known to come from one kiln score high and those from another score low.",
    ),
    _blend(
        "moles",
        "A network is trained to tell benign moles from malignant ones. The 32 outputs of its "
        "last hidden layer then stand in for each photograph's pixels.",
        "The hidden layer's weights were trained on the diagnoses",
        supervised=True,
    ),
    _blend(
        "wheat-protein",
        "A mill reduces 700 infrared readings of wheat to 5 weighted sums, chosen to covary as "
        "strongly as possible with the protein content that it wants to predict.",
        "The weights depend on the target, the protein content",
        supervised=True,
    ),
    _blend(
        "signatures",
        "A firm learns a map from 60 pen measurements to 6 coordinates, trained so that "
        "signatures known to be by the same writer land close together.",
        "Training needs to know who wrote each signature",
        supervised=True,
    ),
    _filter(
        "variance-filter",
        "Before training a tumour classifier, a biologist keeps the 500 of 20,000 genes whose "
        "activity has the largest variance across all the samples.",
        _VARIANCE,
        supervised=False,
    ),
    _filter(
        "stuck-sensors",
        "A factory has 300 sensors and a log of breakdowns to predict. It discards every sensor "
        "whose reading hardly ever changes.",
        _VARIANCE,
        supervised=False,
    ),
    _filter(
        "blank-answers",
        "A pollster who will predict turnout drops each survey question that more than a third "
        "of the respondents left blank.",
        "Counting blanks needs only the answers themselves",
        supervised=False,
    ),
    _filter(
        "twin-gauges",
        "For a flood model, a hydrologist finds pairs of rain gauges whose readings have a "
        "correlation above 0.98, and deletes the second gauge of each pair.",
        "The gauges are compared with one another, never with the floods",
        supervised=False,
    ),
    _filter(
        "rare-words",
        "A library has a collection of reviews with star ratings. From its table of word counts "
        "it removes every word that occurs in fewer than 5 reviews.",
        "A word's frequency is counted without looking at the ratings",
        supervised=False,
    ),
    _filter(
        "border-pixels",
        "A postal service that reads handwritten digits discards the pixels that are white in "
        "every training image.",
        "Whether a pixel is always white does not depend on which digit is shown",
        supervised=False,
    ),
    _filter(
        "cheap-tests",
        "A vet's records hold 40 blood tests and a diagnosis for each animal. The vet builds a "
        "model on only the 10 tests that cost least to run.",
        "The price list alone decides which tests stay",
        supervised=False,
    ),
    _filter(
        "mushrooms",
        "A field guide's author ranks 22 traits of mushrooms by their information gain about "
        "edibility, and keeps the top 4.",
        _GAIN,
        supervised=True,
    ),
    _filter(
        "spam-words",
        "A mail provider computes the chi-square statistic between each word's presence and "
        "whether a message is spam, and keeps the 300 words that score highest.",
        "Each word's table of counts has a column for each class",
        supervised=True,
    ),
    _filter(
        "loan-fields",
        "Starting from none, a lender repeatedly adds whichever field of the application form "
        "most improves its default classifier's validation accuracy, and stops at 8.",
        "Accuracy compares predictions with the true outcomes",
        supervised=True,
    ),
    _filter(
        "rents",
        "To predict rents, an agency keeps the 6 of its 45 facts about a flat that are most "
        "strongly correlated with the rent.",
        "Each fact is scored against the target, the rent",
        supervised=True,
    ),
    _filter(
        "electrodes",
        "A sleep clinic keeps the 5 of 64 electrodes whose mean signal differs most between "
        "recordings marked asleep and recordings marked awake.",
        "The two means can be found only if each recording's class is known",
        supervised=True,
    ),
    _filter(
        "flight-delays",
        "An airline grows a decision tree to predict late departures, then deletes from its "
        "table every column on which the tree never splits.",
        "The tree chooses its splits by how well they predict lateness",
        supervised=True,
    ),
    _filter(
        "seabed",
        "A survey ship's sonar has 60 frequency bands. Its crew keeps the 7 bands that most "
        "reduce the entropy of the seabed's type, sand or rock.",
        _GAIN,
        supervised=True,
    ),
]


class Sample(Scenario):
    items: str
    sources: str
    """What the two classes are."""
    features: tuple[str, ...]
    means: tuple[tuple[int, int], ...]
    """The range of each feature's mean."""
    sign: int = 1
    """Whether the correlated features rise together."""


PLAIN = Sample("plain", "examples", "groups", (), ())


def _pair(
    name: str, items: str, sources: str, unit: str, sign: int = 1, **means: tuple[int, int]
) -> Sample:
    features = tuple(f"{feature.replace('_', ' ')} in {unit}" for feature in means)
    return Sample(name, items, sources, features, tuple(means.values()), sign)


# Both features share a unit, so that PCA without scaling is reasonable.
PAIRS = [
    _pair("mussels", "mussels", "bays", "mm", length=(45, 60), width=(22, 30)),
    _pair("leaves", "birch leaves", "woods", "mm", length=(40, 55), width=(28, 36)),
    _pair("eggs", "hens' eggs", "breeds", "mm", length=(55, 60), breadth=(41, 45)),
    Sample(
        "marks", "students", "schools", ("algebra mark", "geometry mark"), ((10, 14), (9, 14))
    ),
    _pair(
        "weather", "summer days", "towns", "°C", noon_temperature=(21, 28),
        midnight_temperature=(10, 15),
    ),
    _pair(
        "pressure", "patients", "clinics", "mmHg", systolic_pressure=(118, 135),
        diastolic_pressure=(72, 85),
    ),
    _pair("soils", "soil cores", "farms", "g per 100 g", -1, sand=(35, 48), clay=(18, 30)),
    _pair("mince", "packs of mince", "butchers", "g per 100 g", -1, fat=(12, 18), water=(58, 64)),
    _pair(
        "weeks", "teenagers", "clubs", "hours a week", -1, exercise=(7, 11), screen_time=(18, 28)
    ),
    _pair(
        "commutes", "commuters", "suburbs", "minutes a day", -1, walking_time=(15, 25),
        driving_time=(20, 35),
    ),
]  # fmt: skip


class Mixed(Sample):
    loud: int = 0
    """The place of the feature whose unit makes its numbers large."""


def _mixed(name: str, items: str, sources: str, sign: int, *of: tuple[str, int, int]) -> Mixed:
    means = tuple((low, high) for _, low, high in of)
    features = tuple(feature for feature, _, _ in of)
    return Mixed(name, items, sources, features, means, sign, means.index(max(means)))


PLAIN_MIXED = Mixed("plain", "examples", "groups", (), ())
TRIPLES = [
    _mixed(
        "trees", "young trees", "nurseries", 1, ("height in cm", 250, 350),
        ("leaf length in mm", 50, 70), ("leaf width in mm", 28, 38),
    ),
    _mixed(
        "melons", "melons", "growers", -1, ("sugar in g per kg", 75, 90),
        ("mass in g", 900, 1300), ("firmness in newtons", 25, 35),
    ),
    _mixed(
        "runners", "runners", "clubs", -1, ("resting pulse in beats a minute", 52, 62),
        ("weekly distance in km", 35, 50), ("daily sleep in minutes", 430, 470),
    ),
    _mixed(
        "wells", "wells", "valleys", 1, ("depth in feet", 200, 320),
        ("calcium in mg per litre", 40, 60), ("magnesium in mg per litre", 15, 25),
    ),
    _mixed(
        "loaves", "loaves", "bakeries", -1, ("baking time in minutes", 35, 45),
        ("mass in g", 700, 850), ("moisture in g per 100 g", 34, 40),
    ),
    _mixed(
        "stations", "weather stations", "regions", 1, ("July temperature in °C", 22, 27),
        ("April temperature in °C", 12, 15), ("yearly rain in mm", 600, 900),
    ),
    _mixed(
        "coffees", "lots of coffee", "estates", 1, ("altitude in m", 1200, 1600),
        ("aroma score", 70, 82), ("flavour score", 70, 82),
    ),
    _mixed(
        "cows", "dairy cows", "herds", 1, ("daily milk in litres", 24, 32),
        ("body mass in kg", 560, 660), ("daily feed in kg", 42, 52),
    ),
]  # fmt: skip
