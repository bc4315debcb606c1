"""What runs inside a worker process: it takes calls from its caller, one at a time.

Calls come pickled on standard input, and messages go back pickled on standard output.
"""

import copyreg
import faulthandler
import gc
import io
import os
import pickle
import signal
import sys
from collections.abc import Callable
from threading import RLock
from typing import Any, NoReturn

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.workers.hangs import Deadline

reducers: dict[type, Callable[[Any], Any]] = {}
"""How to send what cannot be pickled as it is. Those of `copyreg` would change copying too."""


def pickled(value: object) -> bytes:
    pickler = pickle.Pickler(data := io.BytesIO())
    pickler.dispatch_table = copyreg.dispatch_table | reducers
    pickler.dump(value)
    return data.getvalue()


class _Printing(io.TextIOBase):
    """What an author's code prints is printed by the caller, who may be a notebook."""

    encoding = "utf-8"

    def write(self, text: str) -> int:
        _service.send("print", text)
        return len(text)


class _Service:
    def __init__(self) -> None:
        self._calls, self._messages = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self._lock = RLock()
        # An author's code has nothing to read, and nothing that it writes may mix with messages.
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr = _Printing()
        faulthandler.enable(2)
        self.deadline = Deadline(2, lambda: limits.DRAW_SECONDS)

    def send(self, kind: str, value: object) -> None:
        message = pickled((kind, value))
        with self._lock:
            self._messages.write(message)
            self._messages.flush()

    def answer_a_call(self) -> None:
        seconds, call = pickle.load(self._calls)
        if seconds != limits.DRAW_SECONDS:
            limits.DRAW_SECONDS = seconds
            self.deadline.allow(None)
        try:
            try:
                result = pickle.loads(call)()
            finally:
                if self.deadline.is_fixed:
                    self.deadline.allow(None)
            self.send("result", result)
        except Exception as error:
            self.send("error", _sendable(error))


_service: _Service


def serve() -> NoReturn:
    global _service
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # It may have been ignored in the caller.
    gc.set_threshold(100_000)
    _service = _Service()
    while True:
        try:
            _service.answer_a_call()
        except (EOFError, BrokenPipeError):
            os._exit(0)  # The caller has gone.


def report(value: object) -> None:
    """From a call: pass the value to the caller's `on_report`."""
    _service.send("report", value)


def begin_step(step: object, seconds: float) -> None:
    """From a call: name the step that starts now, and end this worker if it takes longer."""
    _service.deadline.lift()  # Sending waits while the caller is paused, as by Ctrl-Z.
    _service.send("step", step)
    _service.deadline.allow(seconds)


def _sendable(error: Exception) -> Exception:
    if not isinstance(error, QuizgenError):
        import traceback

        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
    try:
        pickle.loads(pickled(error))
    except Exception:  # Pickle cannot make an error again if its class takes other arguments.
        plain = QuizgenError if isinstance(error, QuizgenError) else RuntimeError
        return plain("\n".join([str(error), *getattr(error, "__notes__", ())]))
    return error
