"""Turning dealt papers into files: PDFs through batches of TeX runs, or the source itself."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from quizgen.authoring.problem import Problem
from quizgen.errors import QuizgenError
from quizgen.latex import pdf
from quizgen.latex.layout import Document
from quizgen.latex.run import Run
from quizgen.latex.transcript import TexError, Where
from quizgen.limits import cores
from quizgen.papers.paper import Paper

KINDS = ("papers", "keys")

# A run costs as much to start as ten documents, and a long one delays the end.
_FEWEST_A_RUN, _MOST_A_RUN = 10, 50


@dataclass
class _Batch:
    """Some students' papers and, in a run of their own, their keys."""

    runs: dict[str, Run]
    problems: dict[str, list[Problem]] = field(default_factory=dict)

    def problem_at(self, where: Where) -> Problem | None:
        if where.document is None or not where.question:
            return None
        return list(self.problems.values())[where.document][where.question - 1]


class Press:
    """Typesets into `stage`, with `scratch` for TeX. `done` hears of each finished file."""

    def __init__(
        self, preamble: str, copies: int, stage: Path, scratch: Path, done: Callable[[int], None]
    ) -> None:
        self._preamble, self._stage, self._scratch, self._done = preamble, stage, scratch, done
        self._size = min(max(math.ceil(copies / cores()), _FEWEST_A_RUN), _MOST_A_RUN)
        self._runs: list[Run] = []
        self._open: _Batch | None = None
        self._closed: deque[_Batch] = deque()
        self._printed: dict[str, list[pdf.Batch]] = {kind: [] for kind in KINDS}
        self.notes: dict[str, None] = {}

    def start(self) -> _Batch:
        """The batch being filled. Starting early lets TeX load while Python does."""
        if self._open is None:
            for _ in KINDS:
                self._runs.append(Run(self._scratch / str(len(self._runs)), self._preamble))
            self._open = _Batch(dict(zip(KINDS, self._runs[-len(KINDS) :], strict=True)))
        return self._open

    def add(self, paper: Paper, documents: dict[str, Document]) -> None:
        batch = self.start()
        batch.problems[paper.student] = [item.posed.problem for item in paper.items]
        for kind, run in batch.runs.items():
            run.add(documents[kind])
        if len(batch.problems) == self._size or any(run.has_ended for run in batch.runs.values()):
            self._close()
        while self._closed and (
            len(self._closed) >= max(cores(), 2)
            or all(run.has_ended for run in self._closed[0].runs.values())
        ):
            self._collect(self._closed.popleft())

    def finish(self) -> None:
        self._close()
        while self._closed:
            self._collect(self._closed.popleft())
        for kind, batches in self._printed.items():
            pdf.join(batches, self._stage / "print" / f"{kind}.pdf")

    def stop(self) -> None:
        for run in self._runs:
            run.kill()

    def _close(self) -> None:
        if self._open:
            for run in self._open.runs.values():
                run.close()
            self._closed.append(self._open)
            self._open = None

    def _collect(self, batch: _Batch) -> None:
        for kind, run in batch.runs.items():
            try:
                transcript = run.wait()
            except TexError as error:
                if problem := batch.problem_at(error.where):
                    raise QuizgenError(error.in_problem(problem)) from None
                begun = error.where.document is not None
                place = "In the exam's titles, instructions or layout: " * begun
                raise QuizgenError(f"{place}{error}") from None
            for where, _ in transcript.overflows:
                problem = batch.problem_at(where)
                what = problem.id if problem else "The layout"
                self.notes[f"{what} runs into the margin of some {kind}."] = None
            printed = pdf.Batch(run.pdf, transcript.pages)
            pdf.split(printed, [self._stage / kind / f"{name}.pdf" for name in batch.problems])
            self._printed[kind].append(printed)
            self._done(len(batch.problems))


def write_source(preamble: str, document: Document, target: Path) -> None:
    """A file that compiles by itself, with its images beside it."""
    whole = f"{preamble}\n\\begin{{document}}\n{document.source}\\end{{document}}\n"
    target.write_text(whole, encoding="utf-8")
    for name, data in document.pictures.items():
        target.with_name(name).write_bytes(data)
