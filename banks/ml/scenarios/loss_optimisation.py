"""Stories of fitting a model by minimising a loss."""

from quizgen import Scenario


class Project(Scenario):
    aim: str
    model: str
    loss: str
    optimiser: str
    data: str


PROJECTS = [
    Project("rents", "predict rents", "A straight line in the floor area",
            "The sum of the squared misses", "Solving the equations for a zero derivative",
            "Last year's 400 tenancy agreements"),
    Project("spam", "filter spam", "A weighted word count compared with a threshold",
            "The number of messages put in the wrong folder",
            "Nudging the weights after each wrong answer", "Messages that users have sorted"),
    Project("tides", "forecast tides", "A sum of three sine waves",
            "The mean squared gap from the gauge's reading",
            "Repeated small steps against the gradient", "A year of hourly water levels"),
    Project("ambulances", "predict ambulance journey times", "A fixed delay plus a time per km",
            "The total of the minutes early or late", "Trying every pair of values on a grid",
            "The log of 3,000 past call-outs"),
    Project("family-cars", "recognise family cars", "A rectangle in price and engine power",
            "The count of cars on the wrong side", "Moving one edge at a time while that helps",
            "Cars that shoppers have judged"),
    Project("digits", "read handwritten digits", "A network with two hidden layers",
            "The cross-entropy of the true digits", "Gradient steps on small random batches",
            "Scanned forms with their typed copies"),
    Project("wheat", "predict wheat yields", "A quadratic in the season's rainfall",
            "The mean of the squared errors in tonnes", "Solving three linear equations at once",
            "Harvest records from 90 farms"),
    Project("loans", "predict loan defaults", "A tree of at most four yes-or-no questions",
            "The money lost through wrong decisions", "Greedily adding the most helpful split",
            "Closed accounts and how they ended"),
    Project("drug", "predict a drug's level in the blood", "A curve that decays exponentially",
            "The sum of squared differences from the assays", "Newton's method from a rough guess",
            "Timed samples from 40 volunteers"),
    Project("bread", "forecast demand for bread", "One constant for each day of the week",
            "The cost of waste plus the cost of lost sales", "Testing each whole number in turn",
            "Two years of daily orders"),
    Project("films", "predict film ratings", "A product of a viewer's and a film's vectors",
            "The squared error over the known ratings", "Refitting each set of vectors in turn",
            "A million ratings left by viewers"),
    Project("fever", "detect infections", "A single cut-off on body temperature",
            "A cost of 5 for each miss and 1 for each false alarm",
            "A sweep through every possible setting",
            "Patients' charts with laboratory results"),
    Project("turbine", "predict a wind turbine's output", "A cubic in the wind speed",
            "The average absolute error in kilowatts", "Running a linear-programming solver",
            "A month of paired wind and power readings"),
    Project("robot", "predict a robot arm's position", "A chain of three rods of unknown length",
            "The mean distance from the filmed position", "Keeping random changes that do better",
            "Joint angles and positions from 500 moves"),
    Project("birds", "identify birds by their song", "A stack of convolutional layers",
            "The negative log-probability of the right species", "Gradient descent with momentum",
            "Recordings named by birdwatchers"),
    Project("steel", "predict the hardness of steel", "A weighted sum of the alloy's ingredients",
            "Squared error plus a charge for large weights", "Adjusting one weight at a time",
            "Test results from 250 batches"),
    Project("football", "predict football results", "An S-shaped curve of the gap in team strength",
            "The squared gap between forecast and outcome", "A small correction after every match",
            "Ten seasons of final scores"),
    Project("batteries", "predict a battery's capacity", "Two straight lines that meet at a knee",
            "The largest error on any one battery", "Breeding and mutating a pool of candidates",
            "Charge counts and capacities of 120 cells"),
    Project("river", "predict a river's flow", "A power law in the depth of the water",
            "The mean percentage error", "A coarse grid search, then a finer one",
            "Sixty surveys of depth and flow"),
    Project("tumours", "classify tumours", "A flat boundary between the two classes",
            "A penalty that grows with distance on the wrong side",
            "Running a quadratic-programming solver", "Cell measurements with biopsy results"),
    Project("keyboard", "suggest a typist's next word", "A table of chances for each pair of words",
            "The average surprise at the word really typed", "Applying a formula to the counts",
            "An archive of typed messages"),
    Project("cooling", "predict a building's cooling load", "A sum of 200 small decision trees",
            "The root mean squared error in kilowatts", "Adding one tree at a time, greedily",
            "Three summers of meter and weather readings"),
    Project("fossils", "date fossils from their depth", "A line through the origin",
            "The total absolute error in years", "Repeatedly narrowing an interval of slopes",
            "Thirty specimens of known age and depth"),
    Project("apples", "grade apples", "A circle in the plane of colour and size",
            "The share of apples given the wrong grade", "Trying 10,000 random settings",
            "A crate of fruit graded at the packhouse"),
]  # fmt: skip


class Rate(Scenario):
    """An output that grows by a few units for each unit of a small input."""

    aim: str
    x: str
    r: str
    rates: tuple[int, int]


PLAIN_RATE = Rate("plain", "an output from one input", "Input", "Output", (2, 6))
RATES = [
    Rate("taxi", "a taxi fare from the distance", "Distance (km)", "Fare (euros)", (3, 5)),
    Rate("hike", "a walk's length from its duration", "Time (h)", "Distance (km)", (3, 4)),
    Rate("bamboo", "a bamboo shoot's height from its age", "Age (days)", "Height (cm)", (4, 8)),
    Rate(
        "charger",
        "the energy a car takes from its time on charge",
        "Time (h)",
        "Energy (kWh)",
        (4, 7),
    ),
    Rate(
        "paint", "a job's use of paint from the number of rooms", "Rooms", "Paint (litres)", (3, 6)
    ),
    Rate("backup", "a backup's duration from its size", "Size (GB)", "Time (min)", (3, 7)),
    Rate("spring", "a spring's stretch from its load", "Load (kg)", "Stretch (mm)", (3, 8)),
    Rate("snow", "the depth of snow from the hours of snowfall", "Time (h)", "Depth (cm)", (3, 5)),
]


class Sample(Scenario):
    what: str
    usual: tuple[int, int]


PLAIN_SAMPLE = Sample("plain", "some observed outputs", (5, 20))
SAMPLES = [
    Sample("pizzas", "the delivery times of some pizzas, in minutes", (18, 35)),
    Sample("stays", "the lengths of some hospital stays, in days", (2, 12)),
    Sample("repairs", "the costs of some bicycle repairs, in euros", (20, 45)),
    Sample("calls", "the lengths of some calls to a help desk, in minutes", (3, 15)),
    Sample("pings", "some response times of a server, in milliseconds", (12, 30)),
    Sample("rain", "the rainfall on some wet days, in millimetres", (2, 16)),
    Sample("sales", "the numbers of days that some houses took to sell", (20, 44)),
    Sample("commutes", "the lengths of some journeys to work, in kilometres", (4, 20)),
]
