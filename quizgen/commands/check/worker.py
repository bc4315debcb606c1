"""The checker's worker. It tells of each seed as it starts on it, so that a hang has one."""

import os

from quizgen.commands.check.survey import Surveyed, survey
from quizgen.core.workers.worker import Service
from quizgen.problems.loading.library import Library


class _Surveying(Service):
    def __init__(self) -> None:
        super().__init__()
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # A problem may print in every draw.

    def survey(self, problem: str, banks: list[str], draws: int, seconds: float) -> Surveyed:
        def starting(seed: int) -> None:
            self.allow(None)  # Telling waits while the parent is paused, as by Ctrl-Z.
            self.tell("seed", seed)
            self.allow(seconds)

        return survey(Library(banks).problem(problem), draws, starting)


if __name__ == "__main__":
    _Surveying().serve()
