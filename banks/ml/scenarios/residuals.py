"""Targets that follow one feature, roughly along a line, for x from 1 to 10."""

from quizgen import Scenario


class Story(Scenario):
    who: str
    row: str
    rows: str
    feature: str
    target: str
    unit: str
    slopes: tuple[int, int]
    intercepts: tuple[int, int]


PLAIN = Story(
    "plain", "an analyst", "example", "examples", "a feature", "a target", "", (1, 5), (0, 20)
)

# fmt: off
STORIES = [
    Story("courier", "a courier firm", "delivery", "deliveries", "the distance in km",
          "the delivery time in minutes", "min", (3, 5), (18, 28)),
    Story("orchard", "a fruit grower", "tree", "trees", "the years since its first crop",
          "a plum tree's crop in kg", "kg", (3, 6), (18, 30)),
    Story("heating", "an energy supplier", "house", "houses", "the number of radiators in use",
          "a house's daily gas use in kWh", "kWh", (4, 7), (16, 26)),
    Story("river", "a flood warning service", "storm", "storms", "the hours of heavy rain",
          "the depth at a ford in cm", "cm", (4, 8), (25, 40)),
    Story("queries", "a database team", "query", "queries", "the number of tables joined",
          "a query's running time in milliseconds", "ms", (4, 8), (18, 35)),
    Story("calves", "a dairy farm", "calf", "calves", "the age in weeks",
          "a calf's mass in kg", "kg", (4, 6), (36, 44)),
    Story("scooters", "a scooter hire firm", "scooter", "scooters", "the battery's age in years",
          "a scooter's range in km", "km", (-4, -3), (62, 75)),
    Story("kitchen", "a restaurant", "order", "orders", "the number of dishes",
          "the time to prepare an order in minutes", "min", (2, 4), (18, 24)),
    Story("snow", "a ski resort", "piste", "pistes", "the days since the last snowfall",
          "the depth of snow in cm", "cm", (-5, -3), (75, 95)),
    Story("water", "a water company", "flat", "flats", "the minutes that the shower ran",
          "a flat's morning water use in litres", "L", (6, 9), (20, 35)),
]
# fmt: on
