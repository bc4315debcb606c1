"""Surveying problems in worker processes, one to a core."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from quizgen import limits
from quizgen.authoring.problem import Problem
from quizgen.checking.report import Fault

Surveyed = tuple[list[Fault], list[int]]


class _Worker:
    def __init__(self) -> None:
        self._complaints = tempfile.TemporaryFile()  # noqa: SIM115
        # Hashing differs from this process's, so that a draw which depends on it shows.
        settings = {"PYTHONHASHSEED": "random", "PYTHONPATH": os.pathsep.join(sys.path)}
        settings["PYTHONIOENCODING"] = "utf-8"
        self.process = subprocess.Popen(
            # -P: a course's own random.py or json.py must not stand in for Python's.
            [sys.executable, "-P", "-m", "quizgen.checking.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._complaints,
            env=os.environ | settings,
            encoding="utf-8",
        )

    def survey(self, problem: Problem, draws: int, banks: Sequence[Path]) -> Surveyed:
        assert self.process.stdin and self.process.stdout
        request = {"problem": problem.id, "draws": draws, "seconds": limits.DRAW_SECONDS}
        print(
            json.dumps(request | {"banks": list(map(str, banks))}),
            file=self.process.stdin,
            flush=True,
        )
        seed = 0
        for line in self.process.stdout:
            reply = json.loads(line)
            if not isinstance(reply, int):
                return [Fault(**fault) for fault in reply[0]], reply[1]
            seed = reply
        self.process.wait()
        return [self._last_words(problem, seed)], []

    def _last_words(self, problem: Problem, seed: int) -> Fault:
        self._complaints.seek(0)
        said = self._complaints.read().decode(errors="replace")
        if "Timeout (" not in said:
            return Fault(problem.id, seed, "exception", f"it ended Python. {said.strip()[-200:]}")
        # faulthandler writes what is not ASCII as escapes, which a path with accents must match.
        folder = str(problem.file.parent).encode("ascii", "backslashreplace").decode()
        line = re.search(rf'File "{re.escape(folder)}([^"]*)", line (\d+)', said)
        place = f", at {problem.file.parent}{line[1]}:{line[2]}" if line else ""
        return Fault(
            problem.id, seed, "hang", f"still running after {limits.DRAW_SECONDS:g} s{place}"
        )

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def close(self) -> None:
        with suppress(OSError), self._complaints, self.process:
            pass


def survey_all(
    problems: Sequence[Problem], draws: int, banks: Sequence[Path]
) -> Iterator[Surveyed]:
    """Each problem's faults and digests, in order."""
    hired = [_Worker() for _ in range(min(limits.cores(), len(problems)))]
    idle: SimpleQueue[_Worker] = SimpleQueue()
    for worker in hired:
        idle.put(worker)

    def run(problem: Problem) -> Surveyed:
        worker = idle.get()
        try:
            if worker.process.poll() is not None:
                hired.append(worker := _Worker())
            return worker.survey(problem, draws, banks)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(len(hired))
    try:
        yield from threads.map(run, problems)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in hired:
            worker.stop()
        threads.shutdown()
        for worker in hired:
            worker.close()
