"""Noticing, from outside a process, a hang that nothing inside it can stop.

Compiled code can keep every Python thread waiting, but not `faulthandler`, which writes the stack
to a pipe whenever a `Deadline` has not been renewed for a while. The reader of the pipe ends the
process after several stacks in a row. A pause, as from Ctrl-Z or a shut lid, causes only one.

A worker's pipe is read by its caller. The command line's is read by this file, run as a program,
which is why it imports nothing of quizgen's.
"""

import faulthandler
import os
import re
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from threading import Event, RLock, Thread

_RENEWED, _STACK = b"\0\n", b"Timeout ("
_STACKS_TO_A_HANG = 3
# Renewing starts a thread, which can keep a busy machine waiting, so it is done seldom.
_RENEWALS_IN_TIME = 12
# So that the watchdog, which leaves the process alive, acts first.
_SECONDS_OF_GRACE = 1.5
_FRAME = re.compile(r'File "([^<].*)", line (\d+)')
_ESCAPE = re.compile(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8})")
_LIBRARIES = (os.path.dirname(os.__file__), __file__.rsplit(os.sep, 3)[0])  # noqa: PTH120

overdue_checks: list[Callable[[], bool]] = []
"""While one of these says that some code is overdue, no deadline renews itself."""


def overdue_message(place: str, seconds: float) -> str:
    return f"{place}: it was still running after {seconds:g} s. Is there a loop that never ends?"


def is_installed(path: str) -> bool:
    """Whether a file is Python's, a library's or the engine's, and so is not an author's."""
    path = os.path.normcase(path) + os.sep
    is_library = any(path.startswith(os.path.normcase(one) + os.sep) for one in _LIBRARIES)
    return is_library or any(f"{os.sep}{one}-packages{os.sep}" in path for one in ("site", "dist"))


class Deadline:
    """Of this process. It renews itself, unless a fixed time has been given to `allow`."""

    def __init__(self, pipe: int, seconds: Callable[[], float]) -> None:
        self._pipe, self._seconds = pipe, seconds
        self.is_fixed, self._lock, self._closed = False, RLock(), Event()
        self._thread = Thread(target=self._keep_renewing, name="quizgen deadline", daemon=True)
        self._thread.start()

    def allow(self, seconds: float | None) -> None:
        with self._lock, suppress(OSError):
            self.is_fixed = seconds is not None
            interval = (seconds or self._usual()) / _STACKS_TO_A_HANG
            faulthandler.dump_traceback_later(interval, repeat=True, file=self._pipe)
            os.write(self._pipe, _RENEWED)

    def lift(self) -> None:
        """Until the next `allow`."""
        with self._lock:
            self.is_fixed = True
            faulthandler.cancel_dump_traceback_later()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        self.lift()

    def _usual(self) -> float:
        return self._seconds() + _SECONDS_OF_GRACE

    def _keep_renewing(self) -> None:
        while True:
            with self._lock:
                if not (self.is_fixed or any(check() for check in overdue_checks)):
                    self.allow(None)
            if self._closed.wait(self._usual() / _RENEWALS_IN_TIME):
                return


def read_until_hang(pipe: Iterable[bytes]) -> tuple[bool, str]:
    """Whether the process hangs, or else has ended, and the last that it wrote."""
    stacks, lines = 0, list[bytes]()
    for line in pipe:
        if line.endswith(_RENEWED):
            stacks, lines = 0, []
        elif not line.startswith(_STACK):
            lines.append(line)
        elif (stacks := stacks + 1) == _STACKS_TO_A_HANG:
            break
        else:
            lines = []
    return stacks == _STACKS_TO_A_HANG, b"".join(lines).decode(errors="replace")


def place_in(stack: str) -> str:
    """The innermost `file:line` that is an author's. A stack spells its paths in ASCII."""
    for file, line in _FRAME.findall(stack):
        if not os.path.exists(file):  # noqa: PTH110
            file = _ESCAPE.sub(lambda found: chr(int(found[1][1:], 16)), file)
        if not is_installed(file):
            return f"{file}:{line}"
    return ""


def _supervise(process: int, seconds: float) -> None:
    """End the command line if it hangs in an author's code. Other work may take its time."""
    while (found := read_until_hang(sys.stdin.buffer))[0]:
        inner, is_authors, _ = found[1].partition(" in file_in_time")
        if is_authors:
            print("Error:", overdue_message(place_in(inner), seconds), file=sys.stderr, flush=True)
            os.kill(process, getattr(signal, "SIGKILL", signal.SIGTERM))


if __name__ == "__main__":
    _supervise(int(sys.argv[1]), float(sys.argv[2]))
