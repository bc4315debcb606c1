"""Loading and drawing problems in a worker. Each save gets a new one, so no old code remains."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import TypeVar

from quizgen.commands.preview.choosing import Chooser, ShownProblem
from quizgen.commands.preview.layouts import draw_html, load_layouts
from quizgen.commands.preview.model import Drawn, GalleryFault, GalleryRequest, Heading, Outline
from quizgen.commands.preview.watching import OpenedFiles
from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.workers.hangs import is_installed, overdue_message
from quizgen.core.workers.service import begin_step, report
from quizgen.core.workers.worker import Worker, WorkerEndedError
from quizgen.problems.authoring.blame import blame
from quizgen.problems.authoring.watchdog import OverdueError
from quizgen.render.html.standalone import blocks, line

Out = TypeVar("Out")


class Drawer:
    """`interrupt` is called often during any wait, and may raise to end it."""

    def __init__(self, request: GalleryRequest, interrupt: Callable[[], None]) -> None:
        self.stamps: dict[str, object] = {}
        """Every file read since the last restart, as it was then."""
        self._request, self._interrupt = request, interrupt
        self._worker: Worker | None = None
        self._spare: Worker | None = None
        self._fatal: dict[str, str] = {}
        """For each family that ended a worker as it loaded, the message."""

    def restart(self) -> None:
        self.stamps, self._fatal = {}, {}
        if self._worker:
            self._worker.close()

    def outline(self, only: str = "") -> Outline:
        """Of all that is wanted, or of `only` one family of it."""
        while True:
            if not self._worker or self._worker.has_ended:
                self._worker, self._spare = self._spare or _new_worker(), None
            try:
                return self._call(partial(_outline, self._request, self._fatal, only))
            except WorkerEndedError as end:
                message = _message(end, end.place or end.step or "Loading", limits.DRAW_SECONDS)
                if not end.step:
                    return Outline(refusal=message)
                self._fatal[end.step] = message

    def draw(self, heading: Heading, seed: int, seconds: float) -> Drawn | GalleryFault:
        if (not self._worker or self._worker.has_ended) and (refusal := self.outline().refusal):
            return GalleryFault(refusal, (seed,))
        try:
            return self._call(partial(_draw, heading.key, seed, seconds))
        except WorkerEndedError as end:
            message = _message(end, f"{heading.name} ({end.place or heading.place})", seconds)
            return GalleryFault(message, (seed,), end.has_hung)

    def start_spare(self, with_libraries: bool = False) -> None:
        """Starting Python and importing take most of a second, so they are done before a save."""
        self._spare = self._spare or _new_worker()
        if with_libraries:
            with suppress(WorkerEndedError):
                self._spare.preload(*self._call(_imported_libraries))

    def close(self) -> None:
        for worker in filter(None, (self._worker, self._spare)):
            worker.close()

    def _call(self, function: Callable[[], Out]) -> Out:
        assert self._worker
        return self._worker.call(function, on_report=self._note_file, while_waiting=self._interrupt)

    def _note_file(self, opened: tuple[str, bool, object]) -> None:
        path, is_written, stamp = opened
        if is_written:
            self.stamps.pop(path, None)
        else:
            self.stamps.setdefault(path, stamp)


def _new_worker() -> Worker:
    worker = Worker()
    worker.send(load_layouts)
    worker.preload(__name__)
    return worker


def _message(end: WorkerEndedError, place: str, seconds: float) -> str:
    return overdue_message(place, seconds) if end.has_hung else f"{place}: it ended Python."


# The rest runs in the worker.

_picks: dict[str, ShownProblem] = {}


@cache
def _opened_files() -> OpenedFiles:
    # Python dates its compiled files to the second, and two saves can fall within one.
    sys.dont_write_bytecode = True
    return OpenedFiles(report)


def _outline(request: GalleryRequest, broken: dict[str, str], only: str) -> Outline:
    loading = partial(begin_step, seconds=limits.DRAW_SECONDS)
    loading("")
    _picks.clear()
    return Chooser(request, broken, loading, _opened_files().note, only, _picks).outline()


def _draw(key: str, seed: int, seconds: float) -> Drawn | GalleryFault:
    begin_step(key, seconds)
    # Only if a save fell between two workers' outlines, and then all is about to be redrawn.
    if not (pick := _picks.get(key)):
        return GalleryFault(f"{key} is no longer in its bank.", (seed,))
    try:
        try:
            posed = pick.posed(seed)
        except QuizgenError as error:  # It names its place already.
            return GalleryFault(str(error), (seed,), isinstance(error, OverdueError))
        return Drawn(seed, draw_html("draw.html", posed, seed, blocks, line))
    except Exception as error:
        return GalleryFault(str(blame(pick.problem, error)), (seed,))


def _imported_libraries() -> list[str]:
    return [
        name
        for name, module in list(sys.modules.items())
        if not name.startswith(("quizgen_bank", "quizgen.banks"))
        and is_installed(getattr(module, "__file__", None) or "")
    ]
