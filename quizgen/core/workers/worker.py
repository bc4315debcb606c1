"""A worker: another Python process that runs functions, so that a hang or a crash costs only it.

It is started as a new program and never forked, and it does not import the caller's script. So it
works in the same way on every system, from any thread, and in a notebook.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from queue import Empty, SimpleQueue
from threading import Thread, current_thread, main_thread
from typing import Any, Self, TypeVar

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.workers.hangs import Deadline, overdue_message, place_in, read_until_hang
from quizgen.core.workers.scratch import ProcessGroup, start_script
from quizgen.core.workers.service import pickled
from quizgen.core.workers.signals import uninterrupted

Out = TypeVar("Out")

TICK = 0.05
"""The longest single wait, since on Windows Ctrl-C cannot interrupt one."""

# -P: a course's own random.py or json.py must not be imported in place of Python's.
_PROGRAM = ("-P", "-c", "from quizgen.core.workers.service import serve; serve()")


class WorkerEndedError(QuizgenError):
    """A worker was stopped because it hung, or else it crashed or was killed."""

    def __init__(self, has_hung: bool = False, output: str = "", step: Any = None) -> None:
        self.has_hung, self.output, self.place = has_hung, output, place_in(output)
        self.step = step
        """The last that the call gave to `begin_step`."""

    def __str__(self) -> str:
        if self.has_hung:
            return overdue_message(self.place or "A worker process", limits.DRAW_SECONDS)
        return (
            f"A worker process ended before its work was done{self.place and f', at {self.place}'}"
            ". The machine may have too little memory, or a problem's code may have ended Python: "
            "`quizgen check` would name it."
        )


class Worker:
    """Starts at once, with `settings` added to its environment. Close it, or use `with`.

    One thread at a time may use it, but any may close it.
    """

    def __init__(self, settings: Mapping[str, str] | None = None) -> None:
        own = {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self._group = ProcessGroup()
        self._process = self._group.start(
            [sys.executable, *_PROGRAM], env={**os.environ, **own, **(settings or {})}, **pipes
        )
        _enlarge(self._process.stdin, self._process.stdout)
        self.has_ended = False
        self._messages: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self._sent = self._answered = 0
        self._ending = False, ""
        self._supervisor = Thread(target=self._supervise, daemon=True)
        self._supervisor.start()
        Thread(target=self._listen, daemon=True).start()

    def call(self, function: Callable[[], Out], **listeners: Any) -> Out:
        """Run it there, and return its result or raise its error. Both travel by pickle, as does
        the function, so give it arguments with `partial`. See `wait_for` for the listeners."""
        result: Out = self.wait_for(self.send(function), **listeners)
        return result

    def send(self, function: Callable[[], object]) -> int:
        """Have it run this after what it has been sent already. Returns the call's number."""
        assert self._process.stdin
        # Pickled twice, so that a failed import leaves no half-read call in the pipe.
        request = pickle.dumps((limits.DRAW_SECONDS, pickled(function)))
        with suppress(OSError, ValueError):  # If it has ended, its messages say so.
            self._process.stdin.write(request)
            self._process.stdin.flush()
        self._sent += 1
        return self._sent

    def wait_for(
        self,
        call: int,
        on_report: Callable[[Any], None] = lambda value: None,
        while_waiting: Callable[[], None] | None = None,
    ) -> Any:
        """That call's result. Earlier ones are dropped. `while_waiting` may raise, to give up."""
        step, next_tick = None, 0.0
        # A thread that wakes for nothing interrupts the one that is working.
        timeout = TICK if while_waiting or current_thread() is main_thread() else None
        while not self.has_ended:
            if while_waiting and time.monotonic() >= next_tick:
                while_waiting()
                next_tick = time.monotonic() + TICK
            try:
                kind, value = self._messages.get(timeout=timeout)
            except Empty:
                continue
            self._answered += kind in ("result", "error")
            match kind:
                case "result" if self._answered == call:
                    return value
                case "error" if self._answered == call:
                    raise value
                case "report":
                    on_report(value)
                case "step":
                    step = value
                case "end":
                    self.close()
        raise WorkerEndedError(*self._ending, step)

    def preload(self, *modules: str) -> None:
        self.send(partial(_import_all, modules))

    def close(self) -> None:
        self.has_ended = True
        with uninterrupted():
            self._process.kill()
            self._process.wait()
            self._group.close()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _listen(self) -> None:
        assert self._process.stdout
        try:
            with self._process.stdout as pipe, suppress(EOFError, pickle.UnpicklingError):
                while True:
                    kind, value = pickle.load(pipe)
                    if kind == "print":
                        print(value, end="", file=sys.stderr, flush=True)
                    else:
                        self._messages.put((kind, value))
        finally:
            self._supervisor.join(1)  # A program that the worker started may keep the pipe open.
            self._messages.put(("end", None))

    def _supervise(self) -> None:
        assert self._process.stderr
        with self._process.stderr as pipe:
            self._ending = read_until_hang(pipe)
            self._process.kill()


@contextmanager
def supervised() -> Iterator[None]:
    """For a program: like a worker, it is ended if an author's code hangs in compiled code."""
    arguments = str(os.getpid()), str(limits.DRAW_SECONDS)
    with start_script("hangs.py", *arguments, prints=True) as supervisor:
        assert supervisor.stdin
        deadline = Deadline(supervisor.stdin.fileno(), lambda: limits.DRAW_SECONDS)
        try:
            yield
        finally:
            deadline.close()
            supervisor.kill()


def _enlarge(*pipes: Any) -> None:
    """So that neither end has to wait while a large message is read."""
    if sys.platform == "linux":
        import fcntl

        for pipe in pipes:
            with suppress(OSError):
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 2**20)


def _import_all(modules: tuple[str, ...]) -> None:
    for name in modules:
        with suppress(Exception):  # If it matters, the import that needs it will say so.
            import_module(name)
