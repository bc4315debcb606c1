"""Turning a build's documents into PDFs, in several runs of an engine at once."""

import math
import operator
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path

from quizgen.core.files.names import safe_name
from quizgen.core.limits import cores
from quizgen.core.workers.parallel import in_parallel, sharing_workers, start_workers
from quizgen.core.workers.scratch import scratch_folder
from quizgen.core.workers.signals import uninterrupted
from quizgen.exams.papers.paper import Paper, Seat
from quizgen.problems.authoring.problem import Problem
from quizgen.render.engines import Engine
from quizgen.render.pages import pdf
from quizgen.render.pages.layout import Layouts
from quizgen.render.pages.markup import Document, Preamble
from quizgen.render.pages.pdf import Batch
from quizgen.render.pages.run import Printed, Run, TypesetError, Where

KINDS = ("papers", "keys")

# A run costs as much to start as ten documents, and a long one delays the end.
_FEWEST_A_RUN, _MOST_A_RUN = 10, 50
# A file of print/ is made in memory, at up to 250 kB a key.
_MOST_A_VOLUME = 250
_FEWEST_TO_SHARE = 30
_VISIBLY_SMALLER = 0.9


@dataclass
class _RunContents:
    """One run, and where its documents go."""

    run: Run
    print_file: str | None = None
    """The file of print/ that it joins."""
    targets: dict[str, int] = field(default_factory=dict)
    """Each file, with the number of documents that make it."""
    problems: list[Sequence[Problem]] = field(default_factory=list)

    def add(
        self, target: str, document: Document, problems: Sequence[Problem], is_routine: bool = False
    ) -> None:
        self.targets[target] = self.targets.get(target, 0) + 1
        self.problems.append(problems)
        self.run.add(document, is_routine)

    def problems_at(self, where: Where) -> Sequence[Problem]:
        return () if where.document is None else self.problems[where.document]

    def notes(self, printed: Printed) -> Iterator[str]:
        for where, _ in printed.overflows:
            problem = where.among(self.problems_at(where))
            what = problem.id if problem else "The layout"
            yield f"{what} runs into the margin of some {self.print_file or 'lists'}."
        for where, scale in printed.shrunk:
            problem = where.among(self.problems_at(where))
            if problem and self.print_file == "large-print" and scale < _VISIBLY_SMALLER:
                yield (
                    f"{problem.id} has a formula, a table or a figure that is too big for large "
                    "print, so it is printed smaller."
                )


class RunPool:
    """Every run of a build. The first two start at once, and load while Python does."""

    def __init__(self, engine: Engine, preamble: Preamble, stack: ExitStack) -> None:
        self._engine, self._preamble, self._stack = engine, preamble, stack
        self._scratch = stack.enter_context(scratch_folder())
        self._numbers = count()
        self._ready = [self._start() for _ in KINDS]

    def take(self) -> Run:
        return self._ready.pop(0) if self._ready else self._start()

    def _start(self) -> Run:
        with uninterrupted():
            run = self._engine.start(self._scratch / str(next(self._numbers)), self._preamble)
            self._stack.callback(run.kill)
        return run


class PdfBuilder:
    """Typesets into `stage`. `done` hears of each paper and key."""

    def __init__(
        self, runs: RunPool, layouts: Layouts, copies: int, stage: Path, done: Callable[[int], None]
    ) -> None:
        self._runs, self._layouts, self._stage, self._done = runs, layouts, stage, done
        self._copies = copies
        self._size = min(max(math.ceil(copies / cores()), _FEWEST_A_RUN), _MOST_A_RUN)
        self._open: dict[str, _RunContents] = {}
        self._closed: deque[_RunContents] = deque()
        self._print_files: dict[str, list[Batch]] = defaultdict(list)
        self._splits: list[Callable[[], None]] = []
        self._seen: set[object] = set()
        self.notes: dict[str, None] = {}

    def _filling(self, kind: str) -> _RunContents:
        """The run being filled with this kind."""
        if kind not in self._open:
            self._open[kind] = _RunContents(self._runs.take())
        return self._open[kind]

    def add(self, paper: Paper, documents: Mapping[str, Document]) -> None:
        """A paper and its key, which never share a run."""
        for kind, document in documents.items():
            # Padding everyone to the length of a large-print paper would waste reams.
            print_file = "large-print" if paper.seat.large_print and kind == "papers" else kind
            if self._filling(kind).print_file not in (None, print_file):
                self._close(kind)
            contents = self._filling(kind)
            contents.print_file = print_file
            problems = [item.posed.problem for item in paper.items]
            target = f"{kind}/{safe_name(paper.student)}.pdf"
            is_routine = self._is_routine(print_file, paper.seat, problems)
            contents.add(target, document, problems, is_routine)
            if contents.run.count == self._size or contents.run.has_ended:
                self._close(kind)
        # Any more runs than keep the cores busy would only take memory.
        most = max(len(KINDS) * (cores() - 1) - 1, 1)
        while self._closed and (len(self._closed) > most or self._closed[0].run.has_ended):
            self._collect(self._closed.popleft())

    def _is_routine(self, print_file: str, seat: Seat, problems: Sequence[Problem]) -> bool:
        """Whether the bundled layouts have typeset a similar paper, so its pages need no search.

        A search adds a tenth to the time, and the engine reports what other numbers make too large.
        """
        lengths = tuple(len(text) // 16 for text in (seat.id, seat.name, seat.place))
        new = {(print_file, one) for one in (*problems, lengths)} - self._seen
        self._seen |= new
        return not (new or self._layouts.has_own)

    def add_extra(
        self, name: str, documents: Sequence[Document], problems: Sequence[Problem] = ()
    ) -> None:
        """Documents that make one more file of print/."""
        for document in documents:
            self._filling("extras").add(f"print/{name}.pdf", document, problems)

    def close(self) -> None:
        for kind in list(self._open):
            self._close(kind)

    def finish(self) -> None:
        self.close()
        # A large build has no memory to spare for more processes.
        is_shared = _FEWEST_TO_SHARE <= self._copies <= _MOST_A_VOLUME
        with sharing_workers():
            if is_shared:
                start_workers(pdf.__name__)
            # The papers and keys need not wait for the extras.
            for contents in [contents for contents in self._closed if contents.print_file]:
                self._closed.remove(contents)
                self._collect(contents)
            # Until now only waits were spent on splitting, or the engine would have lacked work.
            tasks, self._splits = [*self._joins(), *self._splits], []
            list(in_parallel(operator.call, tasks, is_shared))
        while self._closed:
            self._collect(self._closed.popleft())
        for split in self._splits:
            split()

    def _joins(self) -> Iterator[Callable[[], None]]:
        for print_file, batches in self._print_files.items():
            volumes = _in_volumes(batches)
            for number, volume in enumerate(volumes, 1):
                name = f"{print_file}-{number}" if volumes[1:] else print_file
                yield partial(pdf.join, volume, self._stage / "print" / f"{name}.pdf")

    def _close(self, kind: str) -> None:
        self._closed.append(self._open.pop(kind))
        self._closed[-1].run.close()

    def _collect(self, contents: _RunContents) -> None:
        while self._splits and not contents.run.has_ended:
            self._splits.pop()()
        try:
            printed = contents.run.wait()
        except TypesetError as error:
            raise self._layouts.explained(error, contents.problems_at(error.where)) from None
        self.notes |= dict.fromkeys(contents.notes(printed))
        targets = {self._stage / name: n for name, n in contents.targets.items()}
        self._splits.append(partial(pdf.split, printed.batches, targets))
        if contents.print_file:
            self._print_files[contents.print_file] += printed.batches
            self._done(len(contents.targets))


def _in_volumes(batches: Sequence[Batch]) -> list[list[Batch]]:
    volumes: list[list[Batch]] = []
    room = 0
    for batch in batches:
        if len(batch.pages) > room:
            volumes.append([])
            room = _MOST_A_VOLUME
        volumes[-1].append(batch)
        room -= len(batch.pages)
    return volumes
