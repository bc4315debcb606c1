"""An engine's process, which typesets documents as they are handed to it."""

import subprocess
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.workers.scratch import start_in
from quizgen.problems.authoring.blame import place_of
from quizgen.problems.authoring.problem import Problem
from quizgen.render.pages.edges import first_lost
from quizgen.render.pages.markup import Document
from quizgen.render.pages.pdf import Batch

_SECONDS_A_DOCUMENT, _CHARACTERS_A_SECOND = 0.5, 50_000
_WAITS = 30
_LEAST_SCALE = 0.5
_ADVICE = "Shorten it, or split it into pieces"
ONLY_THE_LOGO = "a layout or a formula can read none of your files but the exam's logo"
NO_FILE = f"{{}} is not found, since {ONLY_THE_LOGO}"


@dataclass(frozen=True, slots=True)
class Where:
    """A document's index in its run, if any had begun, and a question's number or 0."""

    document: int | None = None
    question: int = 0

    def among(self, problems: Sequence[Problem]) -> Problem | None:
        """Given those of the document."""
        return problems[self.question - 1] if 0 < self.question <= len(problems) else None


@dataclass(frozen=True)
class Printed:
    batches: list[Batch]
    overflows: list[tuple[Where, float]]
    """Where something ran into the margin, and by how many points."""
    shrunk: list[tuple[Where, float]]
    """Where something was too large for a page, and the share of its size that it was given."""


@dataclass(frozen=True, slots=True)
class Spot:
    """A line of source that an engine points at, and the very word if it says."""

    line: str
    culprit: str = ""


class TypesetError(QuizgenError):
    """`snippets` are pieces of the source that may stand as they are in the author's file."""

    def __init__(
        self, where: Where, cause: str, line: str = "", *snippets: str, spots: Sequence[Spot] = ()
    ) -> None:
        super().__init__(f"{cause}{f', in `{line}`' if line else ''}.")
        self.where, self.spots = where, spots
        self._snippets = snippets

    def in_problem(self, problem: Problem) -> str:
        return f"{problem.id} ({place_of(problem, *self._snippets)}): {self}"


class OffPageError(TypesetError):
    """Something does not fit. `text_before` is what its document prints before that."""

    text_before = ""


class Run(ABC):
    """The process loads the preamble once, and then reads documents' numbers from its standard
    input until an empty line. So it works on one paper while Python writes the next."""

    name: str
    suffix: str

    def __init__(self, folder: Path, command: Sequence[str], settings: Mapping[str, str]) -> None:
        self.folder = folder
        self.count = 0
        self._inspected: set[int | None] = set()
        self._allowed = limits.TEX_SECONDS
        with (folder / "output.txt").open("wb") as output:
            self._process = start_in(
                folder,
                command,
                env=settings,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=subprocess.STDOUT,
                bufsize=0,
            )

    @abstractmethod
    def _printed(self, output: str) -> Printed:
        """What a run that ended well has made."""

    @abstractmethod
    def _failure(self, output: str, cause: str = "") -> TypesetError:
        """Where the run stopped and, unless that is given, why."""

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def add(self, document: Document, is_routine: bool = False) -> None:
        """A routine one's pages are searched for lost text only if the engine reports trouble."""
        if not is_routine:
            self._inspected.add(self.count)
        for name, data in document.pictures.items():
            # A name is a digest of the data, and the process may be reading the file already.
            if not (self.folder / name).exists():
                (self.folder / name).write_bytes(data)
        (self.folder / f"{self.count}{self.suffix}").write_bytes(document.source.encode())
        self._say(str(self.count))
        self.count += 1
        self._allowed += _SECONDS_A_DOCUMENT + len(document.source) / _CHARACTERS_A_SECOND

    def close(self) -> None:
        """Say that no more documents are coming."""
        self._say("")
        assert self._process.stdin
        self._process.stdin.close()

    def wait(self) -> Printed:
        """What the closed run made. Raises `TypesetError` if it failed."""
        seconds = self._allowed
        # In many waits, so that a long pause, as from Ctrl-Z or a shut lid, counts as one.
        for _ in range(_WAITS):
            with suppress(subprocess.TimeoutExpired):
                status = self._process.wait(seconds / _WAITS)
                break
        else:
            self.kill()
            cause = f"{self.name} had not finished after {seconds:.0f} seconds, and was stopped"
            raise self._failure(self._output(), cause)
        if not status:
            printed = self._printed(self._output())
            if sum(len(batch.pages) for batch in printed.batches) == self.count:
                self._refuse_losses(printed)
                return printed
        raise self._failure(self._output())

    def _refuse_losses(self, printed: Printed) -> None:
        for where, scale in printed.shrunk:
            if scale < _LEAST_SCALE:
                cause = f"A formula, table or figure fits the page only at {scale:.0%} of its size"
                raise OffPageError(where, f"{cause}, which is too small to read. {_ADVICE}")
        inspected = self._inspected.union(where.document for where, _ in printed.overflows)
        first = 0
        for batch in printed.batches:
            spans = {n: span for n, span in enumerate(batch.spans, first) if n in inspected}
            first += len(batch.pages)
            if spans and (lost := first_lost(batch.pdf, spans)):
                own = [one for one in printed.overflows if one[0].document == lost.document]
                where, _ = max(own, key=lambda one: one[1], default=(Where(lost.document), 0))
                cause = f"{lost.what} runs off the edge of page {lost.page}. {_ADVICE}"
                error = OffPageError(where, cause)
                error.text_before = lost.text_before
                raise error

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        self._process.stdin.close()

    def _say(self, line: str) -> None:
        assert self._process.stdin
        # If the process has stopped, `wait` says why.
        with suppress(OSError):
            self._process.stdin.write(f"{line}\n".encode())

    def _output(self) -> str:
        return (self.folder / "output.txt").read_text(encoding="utf-8", errors="replace")
