"""Small data sets to score a hypothesis on."""

from quizgen import Scenario


class Records(Scenario):
    """Cases with several features and one of two labels."""

    cases: str
    target: str
    classes: tuple[str, str]
    """The negative class, then the positive."""
    features: dict[str, tuple[int, int]]


PLAIN_RECORDS = Records("plain", "cases", "Class", ("negative", "positive"), {})
RECORDS = [
    Records(
        "loans",
        "loans",
        "Outcome",
        ("repaid", "defaulted"),
        {"Age": (21, 68), "Income (£k)": (18, 90), "Loan (£k)": (2, 30), "Months": (12, 60)},
    ),
    Records(
        "mushrooms",
        "mushrooms",
        "Kind",
        ("edible", "poisonous"),
        {"Cap (mm)": (25, 95), "Stem (mm)": (30, 99), "Mass (g)": (12, 80), "Gills": (40, 90)},
    ),
    Records(
        "flights",
        "flights",
        "Arrival",
        ("punctual", "late"),
        {"Wind (km/h)": (5, 60), "Seats": (90, 220), "Bags": (40, 150), "Hour": (6, 22)},
    ),
    Records(
        "pumps",
        "water pumps",
        "State",
        ("sound", "faulty"),
        {"Age (years)": (1, 25), "Noise (dB)": (55, 90), "Heat (°C)": (30, 85), "Repairs": (0, 6)},
    ),
    Records(
        "emails",
        "emails",
        "Folder",
        ("genuine", "spam"),
        {"Words": (20, 300), "Links": (0, 12), "Recipients": (1, 40), "Images": (0, 8)},
    ),
    Records(
        "seedlings",
        "seedlings",
        "Health",
        ("healthy", "diseased"),
        {"Height (cm)": (5, 40), "Leaves": (4, 18), "Age (days)": (14, 60), "Spots": (0, 9)},
    ),
    Records(
        "members",
        "gym members",
        "Decision",
        ("staying", "leaving"),
        {"Age": (18, 70), "Visits": (0, 25), "Fee (£)": (20, 65), "Distance (km)": (1, 15)},
    ),
    Records(
        "wells",
        "village wells",
        "Water",
        ("safe", "polluted"),
        {"Depth (m)": (8, 70), "Users": (30, 250), "Age (years)": (2, 45), "Farms": (0, 9)},
    ),
]


class Tally(Scenario):
    """A whole-number target that rises with one input."""

    target: str
    input: str
    span: tuple[int, int]


PLAIN_TALLY = Tally("plain", "a target", "an input", (0, 0))
TALLIES = [
    Tally("vans", "the number of vans that a depot needs", "its tonnes of freight", (2, 12)),
    Tally("nests", "the number of nests in a wood", "its area in hectares", (1, 10)),
    Tally("repairs", "the number of repairs that a bus has had", "its age in years", (1, 12)),
    Tally("bugs", "the number of bugs in a release", "the number of modules changed", (1, 11)),
    Tally("leaves", "the number of leaves on a seedling", "its age in weeks", (1, 9)),
    Tally("potholes", "the number of potholes in a road", "its length in kilometres", (1, 12)),
    Tally("fish", "the number of fish that an angler lands", "the hours spent fishing", (1, 9)),
    Tally("crew", "the number of people needed for a removal", "the number of rooms", (1, 8)),
]


class Gauge(Scenario):
    """A measured target, which a cutoff turns into two classes."""

    case: str
    target: str
    input: str
    classes: tuple[str, str]
    """Below the cutoff, then above it."""
    inputs: range
    rises: tuple[int, ...]
    """How far the target may move for one step of the input."""
    intercepts: range


PLAIN_GAUGE = Gauge("plain", "case", "target", "input", ("low", "high"), range(0), (), range(0))
GAUGES = [
    Gauge(
        "flats",
        "flat",
        "weekly rent in pounds",
        "floor area in square metres",
        ("cheap", "dear"),
        range(35, 95, 5),
        (10, 15, 20),
        range(40, 100, 10),
    ),
    Gauge(
        "trips",
        "delivery",
        "duration in minutes",
        "distance in kilometres",
        ("quick", "slow"),
        range(6, 30, 2),
        (3, 4, 5),
        range(8, 18),
    ),
    Gauge(
        "plots",
        "plot",
        "yield in kilograms",
        "rainfall in millimetres",
        ("poor", "good"),
        range(100, 340, 20),
        (4, 5, 6, 8),
        range(10, 35, 5),
    ),
    Gauge(
        "trees",
        "tree",
        "height in metres",
        "girth in centimetres",
        ("short", "tall"),
        range(60, 180, 10),
        (1, 2),
        range(2, 8),
    ),
    Gauge(
        "batteries",
        "battery",
        "capacity in watt-hours",
        "number of charges so far",
        ("worn", "sound"),
        range(100, 700, 50),
        (-2, -3),
        range(80, 100),
    ),
    Gauge(
        "cars",
        "used car",
        "price in hundreds of pounds",
        "age in years",
        ("cheap", "dear"),
        range(1, 13),
        (-8, -10, -12),
        range(190, 250, 10),
    ),
    Gauge(
        "homes",
        "home",
        "daily gas use in kilowatt-hours",
        "depth of insulation in centimetres",
        ("thrifty", "costly"),
        range(4, 28, 2),
        (-2, -3),
        range(60, 80),
    ),
    Gauge(
        "links",
        "wireless link",
        "speed in megabits a second",
        "length in metres",
        ("slow", "fast"),
        range(4, 52, 4),
        (-5, -6, -8),
        range(130, 170, 5),
    ),
]


class Register(Scenario):
    """One of two outcomes, to be predicted from a number that only identifies something."""

    task: str
    input: str
    classes: tuple[str, str]


PLAIN_REGISTER = Register("plain", "a class", "a single input", ("A", "B"))
REGISTERS = [
    Register("batches", "whether a part will pass inspection", "its batch", ("pass", "fail")),
    Register("buses", "whether a bus will be full", "its route number", ("yes", "no")),
    Register("orders", "whether an order will be kept", "its product code", ("yes", "no")),
    Register("calls", "whether a call will end in a sale", "its area code", ("yes", "no")),
    Register("cores", "whether a soil core will be wet", "its field number", ("wet", "dry")),
    Register("logins", "whether a login is safe", "its terminal number", ("safe", "risky")),
    Register("bills", "whether a bill will be paid", "the customer's number", ("paid", "owed")),
    Register("traps", "whether a trap will catch a moth", "its site number", ("yes", "no")),
]
