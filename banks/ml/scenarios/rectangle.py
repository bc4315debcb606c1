"""Classes that fill a range of two inputs."""

from quizgen import Scenario


class Story(Scenario):
    """Each input plausibly runs from its value in `origin` to ten more."""

    item: str
    positive: str
    x: str
    y: str
    origin: tuple[int, int]


PLAIN = Story("plain", "example", "it belongs to the class", "", "", (0, 0))

STORIES = [
    Story(
        "cars",
        "car",
        "buyers call it a family car",
        "price (£1,000s)",
        "power (tens of kW)",
        (18, 5),
    ),
    Story(
        "seedlings",
        "tray of seedlings",
        "it thrives",
        "soil temperature (°C)",
        "daily light (hours)",
        (14, 7),
    ),
    Story(
        "espresso",
        "espresso",
        "the tasters approve of it",
        "dose (g)",
        "brewing time (s)",
        (13, 22),
    ),
    Story(
        "offices",
        "office",
        "its staff find it comfortable",
        "temperature (°C)",
        "background noise (dB)",
        (16, 38),
    ),
    Story(
        "loaves",
        "sourdough loaf",
        "it rises well",
        "proving time (hours)",
        "dough temperature (°C)",
        (3, 19),
    ),
    Story(
        "trout", "site in a lake", "trout feed there", "water temperature (°C)", "depth (m)", (9, 2)
    ),
    Story(
        "welds", "weld", "it passes inspection", "arc voltage (V)", "travel speed (mm/s)", (17, 3)
    ),
    Story(
        "flats",
        "flat",
        "students shortlist it",
        "distance to campus (km)",
        "monthly rent (£100s)",
        (1, 5),
    ),
    Story(
        "sailing",
        "day",
        "the sailing school calls it ideal",
        "wind speed (knots)",
        "air temperature (°C)",
        (6, 16),
    ),
    Story(
        "mangoes",
        "crate of mangoes",
        "it is ready to sell",
        "time in store (days)",
        "store temperature (°C)",
        (4, 11),
    ),
    Story(
        "cheeses",
        "cheese",
        "it earns the top grade",
        "age (months)",
        "cellar temperature (°C)",
        (5, 6),
    ),
    Story(
        "tyres",
        "test lap",
        "the tyres grip well",
        "tyre pressure (psi)",
        "track temperature (°C)",
        (20, 25),
    ),
]
