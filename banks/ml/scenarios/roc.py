"""What the errors of a two-class model cost."""

from quizgen import Scenario

from .confusion_matrix import DETECTORS, PLAIN, POSITIVE_CLASS, Detector

_DETECTORS = {detector.name: detector for detector in DETECTORS}


class Stakes(Scenario):
    alarm: str
    miss: str
    alarm_costs: tuple[int, ...]
    """In pounds."""

    @property
    def detector(self) -> Detector:
        return _DETECTORS.get(self.name, PLAIN)


PLAIN_STAKES = Stakes("plain", "", "", ())
STAKES = [
    Stakes("payments", "a call to the customer", "a refund", (4, 5, 10)),
    Stakes("welds", "a second inspection", "a repair on site", (20, 40, 50)),
    Stakes("emails", "a check by the help desk", "cleaning a computer", (2, 4, 5)),
    Stakes("leaves", "a laboratory test", "lost crop as the blight spreads", (5, 10, 20)),
    Stakes("boards", "testing by hand", "a warranty claim", (2, 4, 5)),
    Stakes("water", "a laboratory test", "flushing the mains", (40, 50, 100)),
    Stakes("bearings", "a workshop visit", "a breakdown", (50, 100, 200)),
    Stakes("pipes", "a needless call-out", "lost water", (40, 50, 100)),
]

SETTING = (
    "<<cap(story.model)>> gives each <<story.thing>> a score, and predicts *<<story.positive>>* "
    "when the score is at least a threshold and *<<story.negative>>* otherwise." + POSITIVE_CLASS
)
