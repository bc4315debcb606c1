"""Getting outlines and draws from workers, whatever an author's code does to them."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from quizgen.commands.preview.model import Drawn, Fault, Heading, Outline, Wanted
from quizgen.core import limits
from quizgen.core.workers.worker import Worker

TICK = 0.05

_PROGRAM = "quizgen.commands.preview.worker"


class _EndedError(Exception):
    """The worker is gone, by its deadline or by the code that it ran."""

    def __init__(self, place: str, is_late: bool) -> None:
        self.place, self.is_late = place, is_late

    def cause(self, seconds: float) -> str:
        if self.is_late:
            return f"it was still running after {seconds:g} s. Is there a loop that never ends?"
        return "it ended Python."


class Studio:
    """`interrupt` is called at each tick of any wait, and may raise to abandon it."""

    def __init__(self, wanted: Wanted, interrupt: Callable[[], None]) -> None:
        self.stamps: dict[str, object] = {}
        """Every file read since the last fresh start, as it was then."""
        self._wanted, self._interrupt = wanted, interrupt
        self._worker: Worker | None = None
        self._spare: Worker | None = None
        self._fatal: dict[str, str] = {}
        self._loading = ""
        self._looked = 0.0

    def start_afresh(self) -> None:
        self.stamps, self._fatal = {}, {}
        if self._worker:
            self._worker.stop()
        self._worker = None

    def outline(self, only: str = "") -> Outline:
        """Of all that is wanted, or of `only` one family of it."""
        seconds = limits.DRAW_SECONDS
        while True:
            if not self._worker:
                self._worker, self._spare = self._spare or Worker(_PROGRAM), None
            self._loading = ""
            try:
                outline: Outline = self._ask("outline", self._wanted, self._fatal, only, seconds)
            except _EndedError as end:
                message = f"{end.place or self._loading or 'Loading'}: {end.cause(seconds)}"
                if not self._loading:
                    return Outline(refusal=message)
                self._fatal[self._loading] = message
            else:
                return outline

    def draw(self, heading: Heading, seed: int, seconds: float) -> Drawn | Fault:
        if not self._worker and (refusal := self.outline().refusal):
            return Fault(refusal, (seed,))
        try:
            drawn: Drawn | Fault = self._ask("draw", heading.key, seed, seconds)
        except _EndedError as end:
            message = f"{heading.name} ({end.place or heading.place}): {end.cause(seconds)}"
            return Fault(message, (seed,), end.is_late)
        return drawn

    def keep_a_spare(self) -> None:
        """Starting Python and importing take most of a second, so they are done before a save."""
        self._spare = self._spare or Worker(_PROGRAM)

    def warm_the_spare(self) -> None:
        self.keep_a_spare()
        if self._worker and self._spare:
            with suppress(_EndedError):
                self._spare.send("warm", self._ask("libraries"))

    def close(self) -> None:
        for worker in filter(None, (self._worker, self._spare)):
            worker.stop()
        self._worker = self._spare = None

    def _ask(self, *request: object) -> Any:
        assert self._worker
        self._worker.send(*request)
        while True:
            if time.monotonic() - self._looked >= TICK:
                self._interrupt()
                self._looked = time.monotonic()
            try:
                kind, value, *rest = self._worker.messages.get(timeout=TICK)
            except Empty:
                continue
            match kind:
                case "answer":
                    return value
                case "read":
                    self.stamps.setdefault(value, *rest)
                case "wrote":
                    self.stamps.pop(value, None)
                case "loading":
                    self._loading = value
                case "ended":
                    self._worker.stop()
                    self._worker = None
                    files = (path for path in self.stamps if not Path(path).is_dir())
                    raise _EndedError(value.place_in(files), value.is_late)
