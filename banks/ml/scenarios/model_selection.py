"""Stories of choosing between models."""

from quizgen import Scenario


class Task(Scenario):
    """A classifier's job, and a setting whose larger values make it more flexible."""

    job: str
    setting: str
    values: tuple[int, ...]


PLAIN_TASK = Task("plain", "sorts examples into classes", "Complexity", ())
TASKS = [
    Task("mushrooms", "tells edible mushrooms from poisonous ones", "Tree depth", (2, 4, 6, 8, 10)),
    Task("churn", "predicts which subscribers will leave", "Leaves", (10, 20, 30, 40, 50)),
    Task("postcodes", "reads handwritten postcodes", "Hidden units", (20, 40, 60, 80, 100)),
    Task("heartbeats", "flags irregular heartbeats", "Features used", (5, 10, 15, 20, 25)),
    Task("rocks", "names rocks from their chemistry", "Polynomial degree", (1, 2, 3, 4, 5)),
    Task("tickets", "routes help-desk tickets", "Words used", (200, 400, 600, 800, 1000)),
    Task("crops", "maps crops from satellite images", "Layers", (2, 4, 6, 8, 10)),
    Task("frost", "forecasts overnight frost", "Rules", (4, 8, 12, 16, 20)),
    Task("bats", "identifies bats by their calls", "Frequency bands", (8, 16, 24, 32, 40)),
    Task("bearings", "detects worn bearings by their sound", "Tree depth", (3, 6, 9, 12, 15)),
    Task("gestures", "recognises hand gestures", "Hidden units", (10, 20, 30, 40, 50)),
    Task("loans", "predicts which loans will be repaid", "Features used", (3, 6, 9, 12, 15)),
    Task("spam", "filters spam", "Words used", (100, 200, 300, 400, 500)),
    Task("pollen", "names pollen grains from photographs", "Layers", (3, 6, 9, 12, 15)),
    Task("no-shows", "predicts missed appointments", "Leaves", (5, 10, 15, 20, 25)),
    Task("welds", "finds cracks in X-rays of welds", "Hidden units", (16, 32, 48, 64, 80)),
    Task("authors", "attributes essays to their authors", "Words used", (50, 100, 150, 200, 250)),
    Task("avalanches", "warns of avalanches", "Rules", (3, 6, 9, 12, 15)),
    Task("olive-oil", "traces olive oil to its region", "Features used", (2, 4, 6, 8, 10)),
    Task("flights", "predicts which flights will be late", "Tree depth", (4, 8, 12, 16, 20)),
    Task("instruments", "names musical instruments", "Frequency bands", (10, 20, 30, 40, 50)),
    Task("quasars", "tells quasars from stars", "Polynomial degree", (1, 2, 3, 4, 5)),
    Task("sleep", "tells sleep from waking by wrist movement", "Leaves", (8, 16, 24, 32, 40)),
    Task("recycling", "sorts waste for recycling", "Layers", (2, 4, 6, 8, 10)),
]


class Trend(Scenario):
    """An output near `level` that rises or falls, and bends up or down, along five inputs."""

    aim: str
    x: str
    r: str
    first: int
    step: int
    level: tuple[int, int]
    rise: int
    bend: int


PLAIN_TREND = Trend("plain", "an output from one input", "Input", "Output", 0, 2, (30, 50), 1, 1)
TRENDS = [
    Trend("tomatoes", "a tomato bed's crop from its feed", "Feed (litres)", "Crop (kg)",
          2, 2, (28, 40), 1, -1),
    Trend("heating", "a house's gas use from the weather", "Outside (°C)", "Gas (kWh)",
          0, 4, (35, 55), -1, 1),
    Trend("typing", "typing speed from practice", "Practice (weeks)", "Words a minute",
          1, 2, (35, 55), 1, -1),
    Trend("bicycles", "a used bicycle's value from its age", "Age (years)", "Value (% of new)",
          1, 2, (35, 50), -1, 1),
    Trend("server", "a server's delay from its load", "Jobs running", "Delay (ms)",
          2, 2, (30, 60), 1, 1),
    Trend("seeds", "germination from time in storage", "Storage (years)", "Germination (%)",
          0, 2, (55, 70), -1, -1),
    Trend("kiosk", "a kiosk's ice-cream sales from the weather", "Temperature (°C)", "Cones sold",
          12, 4, (35, 60), 1, 1),
    Trend("concrete", "concrete's strength from its age", "Age (days)", "Strength (MPa)",
          4, 4, (28, 38), 1, -1),
]  # fmt: skip


class Quantity(Scenario):
    what: str
    guess_from: str
    guesses: tuple[int, int]


PLAIN_QUANTITY = Quantity("plain", "a quantity", "an earlier study", (20, 60))
QUANTITIES = [
    Quantity("bus", "a bus route's journey time, in minutes", "the timetable", (35, 60)),
    Quantity("orchard", "the crop from a new kind of apple tree, in kg", "older kinds", (40, 70)),
    Quantity("pulse", "a patient's resting pulse, in beats a minute", "similar patients", (62, 78)),
    Quantity("bakery", "a new bakery's daily sales of loaves", "other branches", (60, 120)),
    Quantity("nitrate", "the nitrate in a well's water, in mg/l", "nearby wells", (25, 45)),
    Quantity("javelin", "the length of an athlete's throw, in metres", "last season", (48, 70)),
    Quantity("scooter", "a scooter's range on one charge, in km", "the maker's tests", (30, 60)),
    Quantity("eggs", "the mass of a hen's egg, in grams", "the breed's standard", (55, 68)),
]
