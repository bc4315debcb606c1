"""Two-class tasks in which the positive class is the rare one."""

from quizgen import Scenario


class Detector(Scenario):
    model: str
    thing: str
    things: str
    positive: str
    negative: str


PLAIN = Detector("plain", "a classifier", "example", "examples", "positive", "negative")
DETECTORS = [
    Detector("payments", "a bank's model", "payment", "payments", "fraudulent", "genuine"),
    Detector("welds", "an X-ray inspection system", "weld", "welds", "cracked", "sound"),
    Detector("emails", "a mail filter", "email", "emails", "malicious", "harmless"),
    Detector("leaves", "a crop-monitoring app", "leaf", "leaves", "blighted", "healthy"),
    Detector("hearts", "a heart monitor", "trace", "traces", "abnormal", "normal"),
    Detector("banknotes", "a cash machine's scanner", "banknote", "banknotes", "forged", "valid"),
    Detector("boards", "a circuit-board tester", "board", "boards", "faulty", "working"),
    Detector("water", "a water company's model", "sample", "samples", "polluted", "clean"),
    Detector("comments", "a forum's moderation model", "comment", "comments", "abusive", "civil"),
    Detector("bearings", "a railway's acoustic monitor", "bearing", "bearings", "worn", "sound"),
    Detector("apples", "a packing-line camera", "apple", "apples", "bruised", "unmarked"),
    Detector("pipes", "a pipeline survey robot", "joint", "joints", "leaking", "intact"),
]

POSITIVE_CLASS = (
    "<% if story.positive != 'positive' %> The positive class is *<<story.positive>>*.<% endif %>"
)
SETTING = (
    "<<cap(story.model)>> labels each <<story.thing>> as <<story.positive>> or <<story.negative>>."
    + POSITIVE_CLASS
)
