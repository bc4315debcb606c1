"""Sources of exact values, and prediction tasks to tell apart."""

from typing import Literal

from quizgen import Scenario


class Story(Scenario):
    """A quantity that can take any size and either sign."""

    source: str
    target: str
    feature: str
    unit: str


class Task(Scenario):
    """A job to name. A question takes four, no more than two of a kind."""

    kind: Literal["interpolation", "extrapolation", "regression"]
    text: str
    why: str


PLAIN = Story("plain", "a table", "an output", "an input", "")

# fmt: off
STORIES = [
    Story("robot", "a robot's motion plan", "the gripper's offset from home in mm",
          "the time in seconds", "mm"),
    Story("animation", "an animator's script", "a character's offset from the centre in pixels",
          "the frame number", "px"),
    Story("circuit", "a circuit simulator", "an amplifier's output in mV",
          "the input in mV", "mV"),
    Story("road", "a road design", "the height above a survey mark in cm",
          "the distance along the road in tens of metres", "cm"),
    Story("beam", "an engineer's model", "the bending moment in a beam in N m",
          "the distance from one end in metres", "N m"),
    Story("cutter", "a laser cutter's program", "the head's sideways offset in mm",
          "the distance along the sheet in cm", "mm"),
    Story("budget", "a planning spreadsheet", "a project's balance in thousands of euros",
          "the years since its start", "thousand EUR"),
    Story("duct", "an airflow simulation", "the pressure above atmospheric in pascals",
          "the distance along a duct in metres", "Pa"),
    Story("synth", "a synthesiser's preset", "a note's shift in pitch in Hz",
          "the time in tenths of a second", "Hz"),
]

TASKS = [
    Task("sines", "interpolation",
         "A table gives exact sines for each whole degree from 0 to 90. A navigator needs the "
         "sine of 37.4 degrees.",
         "the values are exact, and 37.4 lies between 0 and 90"),
    Task("keyframes", "interpolation",
         "An animator fixes a puppet's position at frames 10, 40 and 70. The software must place "
         "it at frame 55.",
         "the positions are fixed exactly, and frame 55 lies between two of them"),
    Task("wing", "interpolation",
         "A noise-free simulation gives a wing's lift at angles of 2, 4, 6 and 8 degrees. The "
         "lift at 5 degrees is wanted.",
         "there is no noise, and 5 lies between 2 and 8"),
    Task("hull", "interpolation",
         "A drawing specifies a hull's exact width at points 1, 3, 5 and 7 m from the bow. A "
         "builder needs the width at 4 m.",
         "the widths are exact, and 4 lies between 1 and 7"),
    Task("annuity", "interpolation",
         "A bank's formula gives exact repayments at interest rates of 3%, 4% and 5%. A clerk "
         "estimates the one at 4.25% from them.",
         "the repayments are exact, and 4.25% lies between 3% and 5%"),
    Task("gradient", "interpolation",
         "A designer sets a banner's exact brightness at pixels 0, 300 and 600. The brightness "
         "at pixel 410 must be filled in.",
         "the values are set exactly, and 410 lies between 0 and 600"),
    Task("moon", "interpolation",
         "An almanac lists the Moon's computed position, free of noise, at 18:00, 21:00 and "
         "24:00. An observer wants it at 22:15.",
         "there is no noise, and 22:15 lies between two of the listed times"),
    Task("tank", "interpolation",
         "A tank's volume has been calculated exactly for depths of 20, 60 and 100 cm. From "
         "these, the volume at 75 cm is wanted.",
         "the volumes are exact, and 75 lies between 20 and 100"),
    Task("lift", "interpolation",
         "A lift's controller stores its exact planned height after 0, 2, 4 and 6 seconds. It "
         "needs the height after 2.7 seconds.",
         "the heights are exact, and 2.7 lies between 0 and 6"),
    Task("comet", "extrapolation",
         "A comet's computed position is listed, free of noise, for days 1 to 20. From the list, "
         "its position on day 35 is wanted.",
         "there is no noise, and day 35 lies beyond day 20"),
    Task("steps", "extrapolation",
         "An algorithm's steps are counted exactly for inputs of size 10, 20 and 30. A "
         "programmer estimates the count for size 200.",
         "the counts are exact, and 200 lies beyond 30"),
    Task("bridge", "extrapolation",
         "A noise-free model gives a bridge's sag under loads of 10, 20 and 30 tonnes. From "
         "these, the sag under 55 tonnes is wanted.",
         "there is no noise, and 55 lies beyond 30"),
    Task("coolant", "extrapolation",
         "A table gives a coolant's exact computed viscosity at 20, 40 and 60 degrees. An "
         "engineer needs it at 5 degrees.",
         "the values are exact, and 5 lies below the lowest temperature, 20"),
    Task("savings", "extrapolation",
         "A statement shows a bond's exact value after 1, 2 and 3 years. From these alone, its "
         "owner estimates the value after 8 years.",
         "the values are exact, and 8 lies beyond 3"),
    Task("game", "extrapolation",
         "A game receives a ball's exact position at ticks 100, 101 and 102. It must draw the "
         "ball at tick 106 with no more data.",
         "the positions are exact, and tick 106 lies beyond tick 102"),
    Task("logarithms", "extrapolation",
         "A torn page gives exact logarithms of the whole numbers from 50 to 80. A student "
         "estimates the logarithm of 42 from them.",
         "the values are exact, and 42 lies below 50"),
    Task("railway", "extrapolation",
         "A plan fixes a railway's exact height 2, 3 and 4 km from a station. A planner "
         "continues the curve to the 6 km mark.",
         "the heights are exact, and 6 lies beyond 4"),
    Task("reactor", "extrapolation",
         "A noise-free simulation gives a reaction's yield at 4, 6 and 8 bar. From these, a "
         "chemist estimates the yield at 1 bar.",
         "there is no noise, and 1 lies below 4"),
    Task("flats", "regression",
         "Flats of 40 to 120 square metres were sold, and flats of equal size fetched different "
         "prices. A price is wanted for 75 square metres.",
         "equal sizes have different prices, so size does not fix the price exactly"),
    Task("thermometer", "regression",
         "A jittery thermometer is read each minute from minute 0 to minute 30. The true "
         "temperature at minute 12.5 is wanted.",
         "every reading carries an error, which the curve should not follow"),
    Task("children", "regression",
         "A nurse measures 200 children aged 2 to 10, whose heights vary at every age. She wants "
         "the typical height at age 6.",
         "heights vary among children of the same age"),
    Task("braking", "regression",
         "Repeated braking tests at 30, 50 and 70 km/h give a different distance each time. The "
         "expected distance at 60 km/h is wanted.",
         "the same speed gives different distances"),
    Task("maize", "regression",
         "Plots given 0 to 90 kg of fertiliser have yields that also depend on unrecorded pests. "
         "The likely yield for 50 kg is wanted.",
         "the unrecorded pests act as noise in the yields"),
    Task("runner", "regression",
         "A watch logs a runner's position from second 0 to second 60, each time a few metres "
         "out. Her position at second 41.5 is wanted.",
         "every logged position carries an error"),
    Task("sleep", "regression",
         "Volunteers who slept 4 to 9 hours show widely scattered reaction times. The average "
         "time after 6.5 hours is wanted.",
         "the times are scattered about any trend"),
    Task("scales", "regression",
         "A vibrating scale gives unsteady masses for rods 10, 20, 30 and 40 cm long. The mass "
         "of a 25 cm rod is wanted.",
         "the vibration puts an error into every mass"),
    Task("ferry", "regression",
         "A ferry's fuel use differs from trip to trip, even with equal loads. From loads of 5 "
         "to 60 cars, the use with 32 is predicted.",
         "equal loads give different amounts of fuel"),
]
# fmt: on
