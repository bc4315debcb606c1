"""Stories for linear models. Every input runs from 1 to 10."""

from quizgen import Scenario


class Story(Scenario):
    """A target that follows one input."""

    who: str
    rows: str
    feature: str
    target: str
    unit: str
    slopes: tuple[int, int]
    intercepts: tuple[int, int]


class Proportion(Story):
    """A target that should be zero when its input is. The intercept is an offset in readings."""


class Model(Scenario):
    """A target that follows several inputs. `weights` holds each weight's range, $w_0$ first."""

    target: str
    unit: str
    inputs: tuple[str, ...]
    weights: tuple[tuple[int, int], ...]


PLAIN = Story("plain", "an analyst", "examples", "an input", "an output", "", (1, 5), (0, 20))
PLAIN_MODEL = Model("plain", "an output", "", (), ())

# fmt: off
STORIES = [
    Story("seedlings", "a botanist", "seedlings", "the weeks since planting out",
          "a seedling's height in cm", "cm", (2, 4), (6, 12)),
    Story("taxi", "a travel office", "journeys", "the distance in km",
          "a taxi fare in euros", "EUR", (2, 3), (5, 9)),
    Story("typing", "a typing tutor", "learners", "the weeks of practice",
          "typing speed in words per minute", "wpm", (2, 4), (15, 25)),
    Story("vans", "a van dealer", "vans", "the age in years",
          "a van's price in thousands of euros", "thousand EUR", (-3, -2), (36, 44)),
    Story("repairs", "a bicycle workshop", "repairs", "the number of parts replaced",
          "the repair time in minutes", "min", (4, 7), (8, 16)),
    Story("ponds", "an ecologist", "ponds", "the distance from a wood in km",
          "the number of insect species in a pond", "species", (-3, -2), (38, 48)),
    Story("backups", "a systems administrator", "backups", "the size in terabytes",
          "the time of a backup in minutes", "min", (5, 8), (6, 14)),
    Story("wheat", "an agronomist", "plots", "the bags of fertiliser spread",
          "a plot's yield of wheat in kg", "kg", (2, 5), (20, 32)),
    Story("tyres", "a bus company", "tyres", "the months in service",
          "a tyre's tread depth in mm", "mm", (-1, -1), (16, 19)),
    Story("cafe", "a café owner", "days", "the hours of sunshine",
          "the number of iced drinks sold in a day", "drinks", (3, 6), (7, 15)),
]

PLAIN_PROPORTION = Proportion(**vars(PLAIN))
PROPORTIONS = [
    Proportion("spring", "a physics student", "loads", "the load in newtons",
               "a spring's extension in mm", "mm", (3, 6), (2, 6)),
    Proportion("resistor", "an electronics technician", "settings", "the voltage in volts",
               "the current through a resistor in mA", "mA", (2, 5), (2, 5)),
    Proportion("pump", "a plumber", "runs", "the running time in minutes",
               "the water that a pump delivers in litres", "L", (4, 7), (2, 6)),
    Proportion("cable", "a storekeeper", "offcuts", "the length in metres",
               "the mass of a piece of wire in grams", "g", (4, 7), (2, 5)),
    Proportion("plating", "a chemist", "trials", "the plating time in minutes",
               "the copper deposited in mg", "mg", (3, 6), (2, 6)),
    Proportion("solar", "a solar installer", "roofs", "the number of panels",
               "a roof's weekly output in kWh", "kWh", (5, 8), (2, 6)),
    Proportion("press", "a cider maker", "pressings", "the number of crates of apples",
               "the juice obtained in litres", "L", (5, 8), (2, 6)),
    Proportion("digger", "a site manager", "shifts", "the hours worked",
               "a digger's fuel use in litres", "L", (4, 7), (2, 6)),
]

MODELS = [
    Model("rent", "a flat's weekly rent in euros", "EUR",
          ("the number of rooms", "the distance from the centre in km", "the floor that it is on"),
          ((120, 180), (30, 45), (-9, -4), (2, 5))),
    Model("removal", "the time of a house move in minutes", "min",
          ("the number of rooms", "the number of movers", "the distance in km"),
          ((140, 200), (25, 40), (-14, -8), (2, 4))),
    Model("tomatoes", "a greenhouse's weekly crop in kg", "kg",
          ("the daily hours of sun", "the number of cold nights", "the number of beds"),
          ((25, 40), (2, 5), (-4, -2), (6, 9))),
    Model("marks", "a student's exam mark", "marks",
          ("the weekly hours of study", "the lectures missed", "the past papers tried"),
          ((35, 45), (2, 4), (-4, -2), (2, 3))),
    Model("laptop", "a used laptop's price in euros", "EUR",
          ("the hours that its battery lasts", "its age in years", "the months of warranty left"),
          ((300, 400), (12, 20), (-40, -25), (4, 9))),
    Model("clinic", "the wait at a clinic in minutes", "min",
          ("the patients in the queue", "the doctors on duty", "the emergencies that day"),
          ((25, 35), (5, 8), (-4, -3), (2, 5))),
    Model("hike", "the time of a hike in minutes", "min",
          ("the distance in km", "the years of experience", "the number of hills"),
          ((15, 25), (11, 15), (-3, -2), (8, 12))),
    Model("stall", "a market stall's daily takings in euros", "EUR",
          ("the hours open", "the number of rival stalls", "the number of products on sale"),
          ((70, 110), (20, 35), (-12, -6), (4, 9))),
]
# fmt: on
