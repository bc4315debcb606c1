"""Stories of noisy data."""

from typing import Literal

from quizgen import Scenario


class Fault(Scenario):
    source: Literal["input", "label", "hidden"]
    task: str
    finding: str


FAULTS = [
    Fault("parcel-scale", "input", "predicts a parcel's delivery class from its weight",
          "The conveyor shakes the scale, so one parcel weighed twice can differ by 200 g."),
    Fault("phone-position", "input", "predicts a taxi's fare zone from its position",
          "Among tall buildings, the position that is logged can be 50 m from the taxi."),
    Fault("recalled-sleep", "input", "predicts a timed reaction test's result from hours of sleep",
          "Volunteers guess how long they slept, and are often an hour out either way."),
    Fault("tree-height", "input", "predicts a tree's timber yield from its height",
          "Foresters judge the heights by eye, and the sawmill weighs the timber exactly."),
    Fault("cuff", "input", "predicts a confirmed kidney condition from blood pressure",
          "The clinic's worn cuff reads a little too high or too low, at random."),
    Fault("kiln-probe", "input", "predicts whether a tile cracks from the kiln's temperature",
          "Electrical interference makes the probe's reading jump about by several degrees."),
    Fault("fish-length", "input", "predicts a salmon's known age from its length",
          "The fish wriggle on the board, so the lengths written down are slightly off."),
    Fault("star-brightness", "input", "predicts a star's catalogued type from its brightness",
          "Turbulent air makes the brightness that the camera records flicker at random."),
    Fault("radar-speed", "input", "predicts whether a serve is an ace from its speed",
          "The club's old radar gun is out by up to 10 km/h, in either direction."),
    Fault("tired-tagger", "label", "predicts the animal in a camera-trap photograph",
          "Late in a long shift, a volunteer filed several clear pictures of foxes under badger."),
    Fault("wrong-button", "label", "predicts whether an email is spam from its words",
          "Some users press the spam button by accident on messages that they wanted."),
    Fault("swapped-results", "label", "predicts an infection from a patient's blood counts",
          "A clerk typed some positive laboratory results into the records as negative."),
    Fault("reversed-stars", "label", "predicts whether a review is favourable from its text",
          "A few delighted customers took one star to be the best, and are stored as unhappy."),
    Fault("missed-fraud", "label", "predicts whether a payment is fraudulent from its details",
          "Some frauds were never reported, so they are stored as honest payments."),
    Fault("seed-trays", "label", "predicts a seedling's variety from the shape of its leaves",
          "Two trays had their name tags exchanged before the varieties were written down."),
    Fault("weld-stamp", "label", "predicts whether a weld is sound from its X-ray image",
          "An inspector sometimes picked up the pass stamp when meaning to fail a weld."),
    Fault("accent", "label", "predicts the language spoken in a short recording",
          "The person who sorted the recordings put some Portuguese ones down as Spanish."),
    Fault("pottery", "label", "predicts a pot's century from the chemistry of its clay",
          "The museum's catalogue, which supplied the centuries, has misprints in its dates."),
    Fault("flat-view", "hidden", "predicts a flat's rent from its floor area",
          "Flats of one size let for more if they face the sea, which the listings omit."),
    Fault("tailwind", "hidden", "predicts a flight's duration from its distance",
          "Flights on one route take longer against the wind, of which there is no record."),
    Fault("gene", "hidden", "predicts whether a drug works from the dose given",
          "Patients on equal doses respond differently because of a gene that nobody tested."),
    Fault("cafe-event", "hidden", "predicts a cafe's takings from the day's temperature",
          "Takings double when the theatre next door has a matinee, which the cafe never notes."),
    Fault("soil-drainage", "hidden", "predicts a field's harvest from the fertiliser spread",
          "Fields given equal amounts yield less where drainage is poor; it was not surveyed."),
    Fault("lorry-load", "hidden", "predicts a lorry's fuel use from the length of its trip",
          "Trips of equal length burn more fuel with a heavy load, and loads are not logged."),
    Fault("savings", "hidden", "predicts whether a loan is repaid from the borrower's income",
          "Of two people on one income, the one with savings repays; the bank never asks."),
    Fault("battery-cold", "hidden", "predicts a battery's running time from its age",
          "Batteries of one age run down sooner in cold rooms, and nobody notes the room."),
    Fault("tutoring", "hidden", "predicts a pupil's exam mark from lessons attended",
          "Some pupils do better because they have a private tutor, which is not on record."),
]  # fmt: skip


class Gauge(Scenario):
    setting: str
    x: str
    r: str
    slopes: tuple[int, int]
    intercepts: tuple[int, int]


PLAIN_GAUGE = Gauge(
    "plain", "an output is read at several inputs", "Input", "Reading", (2, 5), (1, 9)
)
GAUGES = [
    Gauge("spring", "a spring is measured under several loads",
          "Load (N)", "Length (mm)", (3, 8), (40, 60)),
    Gauge("tank", "a tank's depth is read as it fills",
          "Time (min)", "Depth (cm)", (4, 9), (10, 30)),
    Gauge("oil-bath", "an oil bath's temperature is read as it heats",
          "Time (min)", "Temperature (°C)", (5, 9), (16, 24)),
    Gauge("candle", "a candle is weighed as it burns",
          "Time (h)", "Mass (g)", (-8, -5), (90, 120)),
    Gauge("trolley", "a trolley is tracked as it rolls at a steady speed",
          "Time (s)", "Position (cm)", (6, 12), (5, 20)),
    Gauge("balloon", "a weather balloon reports the temperature as it climbs",
          "Height (km)", "Temperature (°C)", (-7, -6), (15, 30)),
    Gauge("dive", "a diver's gauge is read at several depths",
          "Depth (m)", "Pressure (kPa)", (10, 10), (98, 103)),
    Gauge("drip", "a drip bag's contents are read as it empties",
          "Time (min)", "Volume (ml)", (-5, -2), (80, 100)),
]  # fmt: skip


class Survey(Scenario):
    """A yes-or-no label that grows likelier with each of two inputs between 0 and 10."""

    things: str
    positive: str
    x: str
    y: str


PLAIN_SURVEY = Survey("plain", "examples", "positive", "First input", "Second input")
SURVEYS = [
    Survey("lawns", "lawns", "too dry", "Days since rain", "Daily sunshine (h)"),
    Survey("pumps", "pumps", "worn", "Age (years)", "Vibration (mm/s)"),
    Survey("crabs", "crabs", "adult", "Shell width (cm)", "Claw length (cm)"),
    Survey("pupils", "pupils", "ready for the exam", "Quiz mark", "Homework mark"),
    Survey("crossings", "ferry crossings", "rough", "Wind (m/s)", "Current (km/h)"),
    Survey("roads", "roads", "due for repair", "Years since resurfacing", "Potholes per km"),
    Survey("calls", "video calls", "poor", "Packets lost (%)", "Freezes per minute"),
    Survey("walks", "hill walks", "strenuous", "Length (km)", "Climb (100 m)"),
]


class Population(Scenario):
    things: str
    positive: str
    x: str
    x_values: tuple[str, ...]
    z: str
    z_values: tuple[str, ...]


PLAIN_POPULATION = Population("plain", "cases", "positive", "group", (), "type", ())
POPULATIONS = [
    Population("deliveries", "deliveries", "late", "depot", ("North", "Central", "South"),
               "vehicle", ("Van", "Bicycle")),
    Population("cuttings", "cuttings", "rooted", "compost", ("Bark", "Coir", "Loam"),
               "parent plant", ("Young", "Old")),
    Population("patients", "patients", "cured", "drug", ("Drug P", "Drug Q", "Drug R"),
               "gene variant", ("Present", "Absent")),
    Population("castings", "castings", "flawed", "alloy", ("Brass", "Bronze", "Pewter"),
               "mould", ("Sand", "Steel")),
    Population("trials", "free trials", "converted", "plan", ("Basic", "Family", "Premium"),
               "main device", ("Phone", "Television")),
    Population("nest-boxes", "nest boxes", "occupied", "habitat", ("Garden", "Hedge", "Wood"),
               "aspect", ("Sunny", "Shaded")),
    Population("penalties", "penalty kicks", "scored", "aim", ("Left", "Middle", "Right"),
               "kicking foot", ("Left", "Right")),
    Population("loaves", "loaves", "well risen", "flour", ("Rye", "Spelt", "Wheat"),
               "starter", ("Fresh", "Chilled")),
]  # fmt: skip


class Archive(Scenario):
    things: str
    classes: str
    cause: str


PLAIN_ARCHIVE = Archive("plain", "examples", "positive or negative", "A fault in recording")
ARCHIVES = [
    Archive("survey", "survey replies", "smoker or non-smoker", "A privacy safeguard"),
    Archive("galaxies", "galaxy images", "spiral or elliptical", "Careless clicking"),
    Archive("biopsies", "biopsies", "benign or malignant", "Hurried data entry"),
    Archive("buoys", "sound clips from a buoy", "whale or ship", "A poor radio link"),
    Archive("boards", "circuit boards", "working or faulty", "A loose switch on the test rig"),
    Archive("reviews", "film reviews", "favourable or hostile", "A confusing form"),
    Archive("chicks", "photographs of chicks", "male or female", "A sticking keypad"),
    Archive("claims", "insurance claims", "valid or invalid", "A poor scan of the paper files"),
]
