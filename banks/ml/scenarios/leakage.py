"""Models, their test sets, and how the training data got into them."""

from quizgen import Scenario


class Story(Scenario):
    model: str
    rows: str
    sizes: tuple[int, ...]
    cause: str
    """A sentence on how the two sets came to overlap."""
    features: dict[str, tuple[int, int]]
    """Each heading, with its range of values."""


PLAIN = Story("plain", "a classifier", "rows", (), "The data were split carelessly.", {})
STORIES = [
    Story(
        "birdsong",
        "a birdsong classifier",
        "recordings",
        (200, 250, 400),
        "Some volunteers uploaded the same recording twice.",
        {"Pitch (kHz)": (2, 9), "Length (s)": (3, 18), "Notes": (8, 40)},
    ),
    Story(
        "welds",
        "a detector of faulty welds",
        "X-ray images",
        (100, 200, 500),
        "Two factory archives were merged without a check for copies.",
        {"Width (mm)": (5, 16), "Depth (mm)": (3, 12), "Pores": (0, 20)},
    ),
    Story(
        "claims",
        "a detector of false insurance claims",
        "claims",
        (250, 400, 500),
        "Reopened claims were stored again under new numbers.",
        {"Sum (£)": (300, 900), "Delay (days)": (1, 30), "Claimant's age": (21, 75)},
    ),
    Story(
        "leaves",
        "a classifier of tree species",
        "specimens",
        (100, 200, 250),
        "Two herbaria had shared part of their collections.",
        {"Length (mm)": (50, 120), "Width (mm)": (20, 48), "Veins": (6, 18)},
    ),
    Story(
        "reviews",
        "a filter for fake reviews",
        "reviews",
        (200, 400, 500),
        "The crawler visited some pages twice.",
        {"Words": (20, 95), "Links": (0, 6), "Account age (days)": (2, 90)},
    ),
    Story(
        "heartbeats",
        "a detector of abnormal heart rhythms",
        "traces",
        (200, 250, 400),
        "Traces of transferred patients were filed by both hospitals.",
        {"Pulse (per min)": (52, 110), "QRS (ms)": (80, 125), "Age": (35, 88)},
    ),
    Story(
        "pottery",
        "a classifier of ancient pottery",
        "fragments",
        (100, 200, 250),
        "Some finds were catalogued at the dig and again at the museum.",
        {"Mass (g)": (15, 95), "Thickness (mm)": (4, 14), "Length (mm)": (40, 90)},
    ),
    Story(
        "parcels",
        "a predictor of late deliveries",
        "parcels",
        (250, 400, 500),
        "The two sets were exported for periods that overlap.",
        {"Mass (kg)": (1, 25), "Distance (km)": (20, 400), "Depots": (1, 6)},
    ),
    Story(
        "tremors",
        "a classifier of ground tremors",
        "events",
        (100, 200, 400),
        "Rare events were duplicated before the data were split.",
        {"Depth (km)": (2, 35), "Duration (s)": (5, 60), "Stations": (3, 16)},
    ),
    Story(
        "apples",
        "a grader of apples",
        "photographs",
        (200, 250, 500),
        "One folder was copied into both sets by mistake.",
        {"Diameter (mm)": (62, 85), "Red skin (%)": (20, 95), "Blemishes": (0, 7)},
    ),
]
