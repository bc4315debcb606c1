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
]
