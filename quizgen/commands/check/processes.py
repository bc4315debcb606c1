"""Surveying problems in worker processes, one to a core."""

import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue

from quizgen.commands.check.survey import Surveyed
from quizgen.core import limits
from quizgen.core.workers.worker import LastWords, Worker
from quizgen.problems.authoring.problem import Problem
from quizgen.problems.checks.report import Fault


class _Surveyor:
    def __init__(self) -> None:
        self.has_ended = False
        self.complaints = tempfile.TemporaryFile()  # noqa: SIM115
        # Hashing differs from this process's, so that a draw which depends on it shows.
        self.worker = Worker(
            "quizgen.commands.check.worker",
            self.complaints,
            PYTHONHASHSEED="random",
            PYTHONIOENCODING="utf-8",
        )

    def survey(self, problem: Problem, draws: int, banks: Sequence[Path]) -> Surveyed:
        self.worker.send("survey", problem.id, list(map(str, banks)), draws, limits.DRAW_SECONDS)
        seed = 0
        while True:
            match self.worker.messages.get():
                case "seed", begun:
                    seed = begun
                case "answer", (faults, digests):
                    return faults, digests
                case "ended", last_words:
                    self.has_ended = True
                    return [Fault(problem.id, seed, *self._cause(problem, last_words))], []

    def _cause(self, problem: Problem, last_words: LastWords) -> tuple[str, str]:
        if last_words.is_late:
            place = last_words.place_in([str(problem.file.parent)])
            return (
                "hang",
                f"still running after {limits.DRAW_SECONDS:g} s{place and f', at {place}'}",
            )
        self.complaints.seek(0)
        said = self.complaints.read().decode(errors="replace")
        return "exception", f"it ended Python. {said.strip()[-200:]}"


def survey_all(
    problems: Sequence[Problem], draws: int, banks: Sequence[Path]
) -> Iterator[Surveyed]:
    """Each problem's faults and digests, in order."""
    hired = [_Surveyor() for _ in range(min(limits.cores(), len(problems)))]
    idle: SimpleQueue[_Surveyor] = SimpleQueue()
    for surveyor in hired:
        idle.put(surveyor)

    def run(problem: Problem) -> Surveyed:
        surveyor = idle.get()
        try:
            if surveyor.has_ended:
                hired.append(surveyor := _Surveyor())
            return surveyor.survey(problem, draws, banks)
        finally:
            idle.put(surveyor)

    threads = ThreadPoolExecutor(len(hired))
    try:
        yield from threads.map(run, problems)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for surveyor in hired:
            surveyor.worker.stop()
        threads.shutdown()
        for surveyor in hired:
            surveyor.complaints.close()
