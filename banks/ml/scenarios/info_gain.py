"""Classification tasks with features to score, and ways of reducing their number."""

from quizgen import Scenario


class Story(Scenario):
    items: str
    target: str
    classes: tuple[str, ...]
    """The class labelled 1, then the class labelled 0."""
    feature: str
    values: tuple[str, ...]
    """From the least likely to go with the class labelled 1 to the most."""
    flags: tuple[str, ...]
    """Features that an item either has or lacks."""


PLAIN = Story("plain", "examples", "the class of an example", (), "feature", (), ())
STORIES = [
    Story(
        "mushrooms",
        "mushrooms",
        "whether a mushroom is poisonous",
        ("poisonous", "edible"),
        "cap shape",
        ("flat", "domed", "conical"),
        ("ringed stem", "white gills", "strong smell", "spotted cap", "hollow stem", "sticky cap"),
    ),
    Story(
        "payments",
        "card payments",
        "whether a card payment is fraudulent",
        ("fraudulent", "honest"),
        "channel",
        ("shop", "website", "telephone"),
        ("foreign seller", "large amount", "new device", "late hour", "round sum", "new address"),
    ),
    Story(
        "flights",
        "flights",
        "whether a flight will be delayed",
        ("delayed", "punctual"),
        "weather",
        ("clear", "rain", "fog"),
        ("full cabin", "evening slot", "strong wind", "crew change", "long route", "remote stand"),
    ),
    Story(
        "pumps",
        "pumps",
        "whether a pump will fail within a year",
        ("failed", "working"),
        "duty",
        ("light", "medium", "heavy"),
        ("vibration", "oil leak", "hot bearing", "old seal", "outdoor site", "past repair"),
    ),
    Story(
        "reviews",
        "product reviews",
        "whether a product review is fake",
        ("fake", "real"),
        "length",
        ("long", "medium", "short"),
        ("five stars", "new account", "photograph", "brand name", "web link", "capital letters"),
    ),
    Story(
        "vines",
        "vines",
        "whether a vine has mildew",
        ("infected", "healthy"),
        "site",
        ("hilltop", "slope", "valley"),
        ("pale spots", "curled leaves", "dense canopy", "damp soil", "shade", "young stock"),
    ),
    Story(
        "flats",
        "flats",
        "whether a flat will be let within a week",
        ("let", "vacant"),
        "district",
        ("village", "suburb", "centre"),
        ("balcony", "parking", "furniture", "lift", "garden", "nearby station"),
    ),
    Story(
        "tickets",
        "support tickets",
        "whether a support ticket will be escalated",
        ("escalated", "resolved"),
        "topic",
        ("login", "delivery", "billing"),
        ("attachment", "repeat contact", "refund request", "weekend", "paid plan", "error code"),
    ),
    Story(
        "ponds",
        "ponds",
        "whether a pond holds newts",
        ("occupied", "unoccupied"),
        "setting",
        ("park", "farm", "wood"),
        ("fish", "reeds", "clear water", "shallow edge", "ducks", "nearby road"),
    ),
]


class Sorting(Scenario):
    items: str
    classes: tuple[str, ...]


UNSORTED = Sorting("plain", "examples", ())
SORTINGS = [
    Sorting("recycling", "pieces of waste", ("glass", "metal", "plastic")),
    Sorting("rocks", "rock samples", ("basalt", "granite", "slate")),
    Sorting("traffic", "roadside photographs", ("car", "van", "lorry")),
    Sorting("news", "news articles", ("politics", "science", "sport")),
    Sorting("movement", "wristband recordings", ("walking", "running", "cycling")),
    Sorting("land", "satellite images", ("forest", "farmland", "town")),
    Sorting("calls", "bird calls", ("robin", "wren", "thrush")),
    Sorting("letters", "scanned letters", ("Dutch", "French", "German")),
    Sorting("grain", "grain samples", ("barley", "oats", "wheat")),
]


class Method(Scenario):
    does: str
    selects: bool
    supervised: bool


BY_GAIN = Method("gain", "keeps the features with the highest information gain", True, True)
METHODS = [
    BY_GAIN,
    Method("chi-square", "keeps the features with the highest chi-square scores", True, True),
    Method("variance", "drops the features whose values have the least variance", True, False),
    Method("missing", "drops the features whose values are most often missing", True, False),
    Method(
        "fisher",
        "replaces the features by the weighted sum of them that best separates the classes",
        False,
        True,
    ),
    Method(
        "hidden-layer",
        "replaces the features by a hidden layer of a network trained to predict the class",
        False,
        True,
    ),
    Method(
        "pca", "replaces the features by the weighted sums of them that vary the most", False, False
    ),
    Method(
        "autoencoder",
        "replaces the features by a hidden layer of a network trained to reproduce its input",
        False,
        False,
    ),
    Method(
        "correlation",
        "keeps the features that are most strongly correlated with the class",
        True,
        True,
    ),
    Method(
        "forward",
        "adds features one at a time, each time the one that most improves validation accuracy",
        True,
        True,
    ),
    Method(
        "backward",
        "drops features one at a time, each time the one whose loss least harms accuracy",
        True,
        True,
    ),
    Method(
        "tree",
        "keeps only the features that a decision tree tests when it learns the classes",
        True,
        True,
    ),
    Method(
        "lasso",
        "fits a classifier with a penalty on its weights, and drops features of weight zero",
        True,
        True,
    ),
    Method(
        "class-means",
        "keeps the features whose means differ the most between the classes",
        True,
        True,
    ),
    Method(
        "twins",
        "drops one of each pair of features that are almost perfectly correlated",
        True,
        False,
    ),
    Method(
        "rare-words",
        "has a feature for each word, and drops those of words found in few documents",
        True,
        False,
    ),
    Method(
        "constant", "drops the features that take one value in nearly every example", True, False
    ),
    Method("cost", "keeps the features that are the cheapest to measure", True, False),
    Method(
        "representatives",
        "groups features that resemble one another, and keeps one of each group",
        True,
        False,
    ),
    Method(
        "predictable",
        "drops each feature that can be predicted well from the other features",
        True,
        False,
    ),
    Method(
        "class-centres",
        "replaces the features by an example's distance from the mean of each class",
        False,
        True,
    ),
    Method(
        "probabilities",
        "replaces the features by the class probabilities from a model fitted to them",
        False,
        True,
    ),
    Method(
        "metric",
        "learns a few combinations of the features that bring examples of one class together",
        False,
        True,
    ),
    Method(
        "covariance",
        "replaces the features by the weighted sums that covary the most with the class",
        False,
        True,
    ),
    Method(
        "leaf",
        "replaces the features by the leaf that an example reaches in a tree fitted to the classes",
        False,
        True,
    ),
    Method(
        "mean-gap",
        "projects each example on the line that joins the means of the two classes",
        False,
        True,
    ),
    Method(
        "random-projection",
        "replaces the features by a few sums of them with random weights",
        False,
        False,
    ),
    Method(
        "cluster-centres",
        "replaces the features by an example's distances from a few k-means centres",
        False,
        False,
    ),
    Method("pooling", "replaces each block of four neighbouring pixels by its mean", False, False),
    Method(
        "topics",
        "replaces word counts by the shares of a few topics, found from which words occur together",
        False,
        False,
    ),
    Method(
        "scaling",
        "places the examples on a plane so that the distances between them change the least",
        False,
        False,
    ),
    Method(
        "frequencies",
        "replaces the samples of a sound by its energy in each of a few frequency bands",
        False,
        False,
    ),
]
