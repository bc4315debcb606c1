"""The process in which an author's code runs.

Each save gets a new one, so nothing of the old code can linger, and a hang or a crash costs only
the process. It reads pickled requests, and writes a line for each message: see `process.py`.
"""

import faulthandler
import gc
import os
import pickle
import sys
from base64 import b64encode
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from typing import TextIO

from quizgen.authoring.blame import blame
from quizgen.authoring.watchdog import OverdueError
from quizgen.errors import QuizgenError
from quizgen.previewing.choosing import Chooser
from quizgen.previewing.layouts import draw_html, load_layouts
from quizgen.previewing.model import Drawn, Fault, Outline, Wanted
from quizgen.previewing.process import MARK
from quizgen.previewing.watching import Reading, is_installed
from quizgen.web.markup import blocks, line


class _Desk:
    """Each public method answers the request of its name."""

    def __init__(self, messages: TextIO) -> None:
        self._messages = messages
        self._known = set(sys.modules)

    @cached_property
    def _reading(self) -> Reading:
        return Reading(lambda *read: self.tell("read", *read), lambda p: self.tell("wrote", p))

    def tell(self, *message: object) -> None:
        print(MARK + b64encode(pickle.dumps(message)).decode(), file=self._messages, flush=True)

    def warm(self, modules: list[str]) -> None:
        for name in modules:
            with suppress(Exception):  # If it matters, the bank's own import will say so.
                import_module(name)

    def libraries(self) -> list[str]:
        """What the banks have had to import, for the next worker to import while it waits."""
        return [
            name
            for name, module in list(sys.modules.items())
            if name not in self._known
            and not name.startswith(("quizgen_bank", "quizgen.banks"))
            and is_installed(getattr(module, "__file__", None) or "")
        ]

    def outline(self, wanted: Wanted, broken: dict[str, str], only: str, seconds: float) -> Outline:
        def loading(family: str) -> None:
            self.tell("loading", family)
            self._allow(seconds)

        # Python dates its compiled files to the second, and two saves can fall within one.
        sys.dont_write_bytecode = True
        self._allow(seconds)
        self._chooser = Chooser(wanted, broken, loading, self._reading.note, only)
        return self._chooser.outline()

    def draw(self, key: str, seed: int, seconds: float) -> Drawn | Fault:
        self._allow(seconds)
        # Only if a save fell between two workers' outlines, and then all is about to be redrawn.
        if key not in self._chooser.picks:
            return Fault(f"{key} is no longer in its bank.", (seed,))
        pick = self._chooser.picks[key]
        try:
            posed = pick.posed(seed)
        except QuizgenError as error:
            return Fault(str(error), (seed,), isinstance(error, OverdueError))
        except Exception as error:
            return Fault(str(blame(pick.problem, error)), (seed,))
        try:
            return Drawn(seed, draw_html("draw.html", posed, seed, blocks, line))
        except Exception as error:
            return Fault(str(blame(pick.problem, error)), (seed,))

    def _allow(self, seconds: float) -> None:
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._messages)


def serve() -> None:
    gc.set_threshold(100_000)
    requests = os.fdopen(os.dup(0), "rb")
    messages = os.fdopen(os.dup(1), "w", encoding="utf-8", newline="\n")
    # What a problem prints goes to its author's terminal, and it has nothing to read.
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    faulthandler.enable(messages)
    load_layouts()
    desk = _Desk(messages)
    with suppress(EOFError, BrokenPipeError):
        while True:
            verb, *arguments = pickle.load(requests)
            answer = getattr(desk, verb)(*arguments)
            faulthandler.cancel_dump_traceback_later()
            if answer is not None:
                desk.tell("answer", answer)
    os._exit(0)  # Nobody is left to hear of what could not be flushed.


if __name__ == "__main__":
    serve()
