"""Stopping an author's code that never ends, from inside the process that runs it.

Work that lasts is looked at a few times a second, and charged for the processor time that it has
used, so neither a busy machine nor a sleeping one counts against it. An alarm signal does the
looking where it can, as it also reaches into a long sum or a wait. Elsewhere a thread does.
For compiled code that neither reaches, see `core/workers/hangs.py`.
"""

import signal
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.workers.hangs import overdue_checks, overdue_message
from quizgen.problems.authoring.blame import raised_at
from quizgen.problems.authoring.problem import Problem

Out = TypeVar("Out")

_TICK = 0.1
# Code that waits for ever uses no processor time, so each look costs a little.
_LEAST_CHARGE = _TICK / 8


class OverdueError(QuizgenError):
    """An author's code was stopped, at `place`."""

    place = ""


class _Stop(BaseException):
    """Not an Exception, so that an author's `except Exception` lets it by."""


class _StopAgain(_Stop):
    """For a loop whose bare `except` caught a _Stop: its next line raises one more."""

    def __init__(self) -> None:
        watch = _watches.get(threading.get_ident())
        frame: FrameType | None = sys._getframe(1)
        while watch and frame:
            if frame.f_code.co_filename == str(watch.file):
                frame.f_trace = _stop_at_next_line
                sys.settrace(lambda *_: None)
            frame = frame.f_back


def _stop_at_next_line(frame: FrameType, event: str, _: object) -> Any:
    if event == "line":
        raise _Stop
    return _stop_at_next_line


@dataclass(slots=True)
class _Watch:
    file: Path
    has_alarm: bool
    used: float = 0.0
    clocks: tuple[float, float] | None = None
    was_stopped: bool = False

    def is_overdue(self, may_wait: bool) -> bool:
        """Charge for the time since the last look. With `may_wait`, waiting is free."""
        now = time.process_time(), time.monotonic()
        before, self.clocks = self.clocks or now, now
        # The process's time can outrun the clock, when other threads are busy too.
        spent = min(now[0] - before[0], now[1] - before[1])
        self.used += spent if may_wait else max(spent, _LEAST_CHARGE)
        return self.used >= limits.DRAW_SECONDS

    def next_stop(self) -> type[_Stop]:
        stop, self.was_stopped = _StopAgain if self.was_stopped else _Stop, True
        return stop


_watches: dict[int, _Watch] = {}
_lock = threading.Lock()
_checking: threading.Thread | None = None
overdue_checks.append(lambda: any(one.is_overdue(True) for one in list(_watches.values())))


def in_time(problem: Problem, work: Callable[[], Out]) -> Out:
    """The result of work that runs a problem's code. Raises `OverdueError` if it never ends."""
    return file_in_time(problem.file, work, problem.id, problem.line)


def file_in_time(file: Path, work: Callable[[], Out], name: str = "", line: int = 1) -> Out:
    """The same for any of an author's code, such as a family while it loads."""
    thread = threading.get_ident()
    if thread in _watches:
        return work()
    watch, tracer = _Watch(file, _can_use_alarm()), sys.gettrace()
    try:
        try:
            _begin(thread, watch)
            return work()
        finally:
            _end(thread, watch)
    except _Stop as stop:
        _end(thread, watch)  # The stop may have come while the watch was ending.
        sys.settrace(tracer)
        place = raised_at(stop, file.parent) or f"{file}:{line}"
        whose = f"{name} ({place})" if name else place
        error = OverdueError(overdue_message(whose, limits.DRAW_SECONDS))
        error.place = place
        raise error from None


def _can_use_alarm() -> bool:
    """Only the main thread hears signals, and a program that calls us may want the alarm."""
    if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
        if signal.getitimer(signal.ITIMER_REAL)[0]:
            return False
        if (handler := signal.getsignal(signal.SIGALRM)) is signal.SIG_DFL:
            # It stays, since a late alarm with no handler would end the process.
            signal.signal(signal.SIGALRM, _on_alarm)
        return handler is signal.SIG_DFL or handler is _on_alarm
    return False


def _begin(thread: int, watch: _Watch) -> None:
    global _checking
    with _lock:
        _watches[thread] = watch
        if sys.platform != "win32" and watch.has_alarm:
            signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
        elif not (_checking and _checking.is_alive()):
            _checking = threading.Thread(target=_check_threads, name="watchdog", daemon=True)
            _checking.start()


def _end(thread: int, watch: _Watch) -> None:
    with _lock:
        _watches.pop(thread, None)
    if sys.platform != "win32" and watch.has_alarm:
        signal.setitimer(signal.ITIMER_REAL, 0)


def _on_alarm(number: int, frame: FrameType | None) -> None:
    watch = _watches.get(threading.get_ident())
    # An author may sit at a breakpoint for as long as they like.
    if watch and watch.is_overdue(may_wait=sys.gettrace() is not None):
        raise watch.next_stop()


def _check_threads() -> None:
    import ctypes

    global _checking
    while True:
        time.sleep(_TICK)
        with _lock:
            if not _watches:
                _checking = None
                return
            for thread, watch in _watches.items():
                if not watch.has_alarm and watch.is_overdue(may_wait=False):
                    # The thread raises it at its next step.
                    stop = ctypes.py_object(watch.next_stop())
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), stop)
