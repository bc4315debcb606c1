"""What the errors of a two-class model cost."""

from quizgen import Scenario

from .confusion_matrix import DETECTORS, PLAIN, POSITIVE_CLASS, Detector

_DETECTORS = {detector.name: detector for detector in DETECTORS}


class Stakes(Scenario):
    alarm: str
    """What a false positive leads to."""
    miss: str
    """What a false negative leads to."""
    alarm_costs: tuple[int, ...]
    """In pounds."""
    detector: Detector


def _stakes(name: str, alarm: str, miss: str, alarm_costs: tuple[int, ...]) -> Stakes:
    return Stakes(name, alarm, miss, alarm_costs, _DETECTORS[name])


PLAIN_STAKES = Stakes("plain", "", "", (), PLAIN)
STAKES = [
    _stakes("payments", "a call to the customer", "a refund", (4, 5, 10)),
    _stakes("welds", "a second inspection", "a repair on site", (20, 40, 50)),
    _stakes("emails", "a check by the help desk", "cleaning a computer", (2, 4, 5)),
    _stakes("leaves", "a laboratory test", "lost crop as the blight spreads", (5, 10, 20)),
    _stakes("boards", "testing by hand", "a warranty claim", (2, 4, 5)),
    _stakes("water", "a laboratory test", "flushing the mains", (40, 50, 100)),
    _stakes("bearings", "a workshop visit", "a breakdown", (50, 100, 200)),
    _stakes("pipes", "a needless call-out", "lost water", (40, 50, 100)),
]

SETTING = (
    "<<cap(story.model)>> gives each <<story.thing>> a score, and predicts *<<story.positive>>* "
    "when the score is at least a threshold and *<<story.negative>>* otherwise." + POSITIVE_CLASS
)
