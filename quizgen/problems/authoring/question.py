"""What a problem returns once it has its parameters."""

import sys

from quizgen.content.compose import Content
from quizgen.parts.definitions import Part, Step
from quizgen.problems.authoring.displayed import Displayed

_WORKING = (Part, Step)


class Question(Displayed):
    """Text, tables and plots, then parts and steps in the order of working.

    `solution` is working that comes before every part's own, and `lesson` closes it all.
    Every text sees the parameters and the `values`; only solutions see parts and steps.
    """

    def __init__(
        self,
        *items: Content | Part | Step,
        solution: Content = (),
        lesson: str = "",
        **values: object,
    ) -> None:
        self.text = [item for item in items if not isinstance(item, _WORKING)]
        self.working = [item for item in items if isinstance(item, _WORKING)]
        self.solution = solution
        self.lesson = lesson
        self.values = values
        caller = sys._getframe(1)
        self.made_at = (caller.f_code.co_filename, caller.f_lineno)
        """Where to look for a slip, when there is no problem around it to blame."""
