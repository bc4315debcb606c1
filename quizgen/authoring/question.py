"""What a problem returns once it has its parameters."""

from quizgen.authoring.parts import Part, Step
from quizgen.content.compose import Content


class Question:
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
        self.text = [item for item in items if not isinstance(item, Part | Step)]
        self.working = [item for item in items if isinstance(item, Part | Step)]
        self.solution = solution
        self.lesson = lesson
        self.values = values
