"""Learning programs, remarks about them, and stories for their test scores."""

from typing import Literal

from quizgen import Scenario


class Application(Scenario):
    setting: str
    task: str
    experience: str
    measure: str
    training_score: str
    model: str


APPLICATIONS = [
    Application(
        "spam",
        "A mail service is building a spam filter",
        "sorting incoming mail into spam and not spam",
        "messages that the user has flagged as spam or not",
        "the share of new messages sorted correctly",
        "the share of its training messages sorted correctly",
        "a naive Bayes model",
    ),
    Application(
        "draughts",
        "A games studio is building a draughts player",
        "choosing moves in a game of draughts",
        "practice games that it played against itself",
        "the share of games won against new opponents",
        "the share of good moves in the positions it practised on",
        "a neural network",
    ),
    Application(
        "postcodes",
        "A sorting office is building a postcode reader",
        "reading handwritten postcodes",
        "scanned envelopes with their postcodes typed in",
        "the share of new envelopes read correctly",
        "the share of its training envelopes read correctly",
        "a convolutional network",
    ),
    Application(
        "house-prices",
        "An estate agent is building a valuation tool",
        "estimating the price of a house",
        "past house sales with their prices",
        "the mean price error on later sales",
        "the mean price error on the sales it was fitted to",
        "a linear model",
    ),
    Application(
        "fractures",
        "A hospital is building an aid for its X-ray unit",
        "spotting fractures in wrist X-rays",
        "X-rays with confirmed diagnoses",
        "the share of new patients diagnosed correctly",
        "the share of its training X-rays diagnosed correctly",
        "a convolutional network",
    ),
    Application(
        "card-fraud",
        "A bank is building a fraud screen",
        "deciding whether a card payment is fraudulent",
        "past payments marked as fraudulent or genuine",
        "the cost of its wrong decisions on next month's payments",
        "the cost of its wrong decisions on its training payments",
        "a random forest",
    ),
    Application(
        "dictation",
        "A law firm is building a dictation tool",
        "turning speech into text",
        "recordings paired with their transcripts",
        "the share of words wrong in new recordings",
        "the share of words wrong in its training recordings",
        "a recurrent network",
    ),
    Application(
        "translation",
        "A publisher is building a translator",
        "translating Welsh sentences into English",
        "Welsh sentences paired with English versions",
        "readers' mean rating of its translations of new sentences",
        "readers' mean rating of its translations of training sentences",
        "a transformer network",
    ),
    Application(
        "wheat",
        "A farming cooperative is building a harvest forecaster",
        "forecasting the wheat yield of a field",
        "past seasons' field records with their yields",
        "the mean yield error in a later season",
        "the mean yield error in the seasons it was fitted to",
        "a regression tree",
    ),
    Application(
        "grasping",
        "A warehouse is building a picking robot",
        "lifting objects out of a bin",
        "its own attempts at lifting, with their outcomes",
        "the share of unfamiliar objects lifted safely",
        "the share of its practice objects lifted safely",
        "a neural network",
    ),
    Application(
        "birdsong",
        "A wildlife trust is building a birdsong app",
        "naming a bird from its song",
        "recordings with the species noted",
        "the share of new recordings named correctly",
        "the share of its training recordings named correctly",
        "a nearest-neighbour rule",
    ),
    Application(
        "power-demand",
        "A grid operator is building a demand forecaster",
        "forecasting tomorrow's electricity demand",
        "past days' weather and metered demand",
        "the mean forecast error over the coming month",
        "the mean forecast error over the days it was fitted to",
        "a linear model",
    ),
    Application(
        "films",
        "A streaming service is building a recommender",
        "predicting how a viewer will rate a film",
        "ratings that viewers have already given",
        "the mean error on ratings withheld from training",
        "the mean error on the ratings used in training",
        "a matrix factorisation",
    ),
    Application(
        "welds",
        "A shipyard is building a weld inspector",
        "deciding whether a weld is sound",
        "scans of welds that were later cut open and checked",
        "the share of new welds judged correctly",
        "the share of its training welds judged correctly",
        "a support vector machine",
    ),
    Application(
        "buses",
        "A bus company is building an arrivals display",
        "predicting when a bus will reach a stop",
        "logs of past journeys with their arrival times",
        "the mean timing error on next week's journeys",
        "the mean timing error on the journeys it was fitted to",
        "a regression tree",
    ),
    Application(
        "galaxies",
        "An observatory is building a sky catalogue",
        "classifying galaxies by shape",
        "telescope images with the shapes recorded",
        "the share of newly imaged galaxies classed correctly",
        "the share of its training galaxies classed correctly",
        "a convolutional network",
    ),
    Application(
        "solubility",
        "A chemistry laboratory is building a screening tool",
        "predicting how soluble a compound is",
        "compounds with measured solubilities",
        "the mean error on newly made compounds",
        "the mean error on the compounds it was fitted to",
        "a random forest",
    ),
    Application(
        "tickets",
        "A help desk is building a ticket router",
        "sending each request to the right team",
        "old requests with the team that resolved each",
        "the share of new requests routed correctly",
        "the share of its training requests routed correctly",
        "a logistic model",
    ),
    Application(
        "parking",
        "A car maker is building a parking assistant",
        "steering a car into a parking space",
        "its own trial runs, with their outcomes",
        "the share of clean stops in unfamiliar car parks",
        "the share of clean stops in the spaces it practised in",
        "a neural network",
    ),
    Application(
        "floods",
        "A river authority is building a flood warning system",
        "predicting a river's level six hours ahead",
        "past records of rainfall and river level",
        "the mean error of its forecasts in later storms",
        "the mean error of its forecasts in the storms it was fitted to",
        "a recurrent network",
    ),
    Application(
        "pottery",
        "A museum is building a tool to date its finds",
        "estimating the age of a piece of pottery",
        "photographs of pieces whose ages are known",
        "the mean age error on pieces withheld from training",
        "the mean age error on the pieces used in training",
        "a nearest-neighbour rule",
    ),
    Application(
        "recycling",
        "A recycling plant is building a sorting line",
        "identifying the material of each item on a belt",
        "images of items with their materials recorded",
        "the share of next week's items identified correctly",
        "the share of its training items identified correctly",
        "a decision tree",
    ),
    Application(
        "keyboard",
        "A phone maker is building a predictive keyboard",
        "suggesting the next word of a message",
        "messages that the owner has already typed",
        "the share of words guessed correctly in later messages",
        "the share of words guessed correctly in its training messages",
        "a table of word-pair counts",
    ),
    Application(
        "batteries",
        "A scooter hire firm is building a battery monitor",
        "estimating how long a battery will last",
        "charging logs of batteries that have worn out",
        "the mean lifetime error on a later batch of batteries",
        "the mean lifetime error on the batteries it was fitted to",
        "a linear model",
    ),
]


class Remark(Scenario):
    """Something said of a program. A question takes three, of two views or more."""

    text: str
    view: Literal["samuel", "mitchell", "neither"]
    """Whose definition of learning it speaks to."""
    why: str


_ACQUIRED = "It says that the behaviour was acquired and not hand-coded, but measures nothing."
_MEASURED = "It reports a score on unseen cases that improves with experience."
REMARKS = [
    Remark("no-rules", "Nobody wrote its rules: it found them in the data.", "samuel", _ACQUIRED),
    Remark("never-told", "It picked up tricks that we never programmed.", "samuel", _ACQUIRED),
    Remark("examples", "We gave it examples in place of instructions.", "samuel", _ACQUIRED),
    Remark(
        "doubled", "With twice the data, it scored far better on new cases.", "mitchell", _MEASURED
    ),
    Remark(
        "weekly", "Each week of training lifts its score on a fresh test.", "mitchell", _MEASURED
    ),
    Remark("halved", "More experience halved its errors on unseen cases.", "mitchell", _MEASURED),
    Remark(
        "rewritten",
        "Its test score rose each time we rewrote its rules.",
        "neither",
        "The programmers made the improvement, so it came from no experience of the program's.",
    ),
    Remark(
        "always-high",
        "Its built-in rules score well, with or without data.",
        "neither",
        "The rules are hand-coded, and a score that is high but constant shows no improvement.",
    ),
    Remark(
        "faster",
        "It answers twice as fast on our new computer.",
        "neither",
        "The gain comes from the hardware, and nothing was acquired from experience.",
    ),
]


class Story(Scenario):
    """A classification task. The first class can plausibly be much the commonest."""

    task: str
    cases: str
    classes: tuple[str, ...]


PLAIN = Story("plain", "classify cases", "cases", ())
STORIES = [
    Story("apples", "grade apples from photographs", "photographs", ("sound", "bruised", "rotten")),
    Story("heartbeats", "classify heartbeats", "traces", ("normal", "early", "paced")),
    Story("traffic", "recognise vehicles at a toll gate", "images", ("car", "van", "lorry")),
    Story("reviews", "judge the tone of hotel reviews", "reviews", ("pleased", "mixed", "angry")),
    Story(
        "bats", "identify bats from their calls", "calls", ("pipistrelle", "noctule", "serotine")
    ),
    Story("tiles", "inspect roof tiles", "scans", ("perfect", "chipped", "cracked")),
    Story("land", "map land use from the air", "images", ("farmland", "forest", "town")),
    Story("mail", "file incoming mail", "messages", ("work", "personal", "spam")),
    Story("leaves", "diagnose potato plants", "photographs", ("healthy", "blight", "virus")),
    Story(
        "tremors", "identify ground tremors", "recordings", ("traffic", "blasting", "earthquake")
    ),
]
