"""What a problem returns once it has its parameters."""

import sys
from collections.abc import Mapping

from quizgen.content.compose import Content
from quizgen.parts.definitions import Part, Step
from quizgen.problems.authoring.displayed import Displayed

_WORKING = (Part, Step)


class Question(Displayed):
    """Text, tables and plots, then parts and steps in the order of working.

    `solution` is working that comes before every part's own, and `lesson` closes it all.
    Every text sees the parameters and the `values`. Only the answer key sees parts, steps and
    `for_key`, so `for_key=locals()` cannot put an answer on a student's paper.
    """

    def __init__(
        self,
        *items: Content | Part | Step,
        solution: Content = (),
        lesson: str = "",
        for_key: Mapping[str, object] | None = None,
        **values: object,
    ) -> None:
        self.text = [item for item in items if not isinstance(item, _WORKING)]
        self.working = [item for item in items if isinstance(item, _WORKING)]
        self.solution = solution
        self.lesson = lesson
        self.for_key = dict(for_key or {})
        self.values = values
        caller = sys._getframe(1)
        self.made_at = (caller.f_code.co_filename, caller.f_lineno)
        """Where to look for a mistake, when there is no problem around it to blame."""
