"""A program in which an author's code runs, so that a hang or a crash costs only the process.

`Worker` is the parent's end and `Service` the program's. Requests are pickled, and each message
back is a marked line. Any other line is Python's account of where the program was stopped.
"""

import faulthandler
import gc
import os
import pickle
import re
import subprocess
import sys
from base64 import b64decode, b64encode
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any, NoReturn

_MARK = b"!"
_FRAME = re.compile(r'File "(.*)", line (\d+)')


@dataclass(frozen=True)
class LastWords:
    stack: str

    @property
    def is_late(self) -> bool:
        """Whether it was stopped by its deadline, and not by the code that it ran."""
        return "Timeout (" in self.stack

    def place_in(self, paths: Iterable[str]) -> str:
        """The innermost `file:line` that starts with one of these. The stack is in ASCII."""
        spelt = {path.encode("ascii", "backslashreplace").decode(): path for path in paths}
        for file, line in _FRAME.findall(self.stack):
            for start, path in spelt.items():
                if file.startswith(start):
                    return f"{path}{file.removeprefix(start)}:{line}"
        return ""


class Worker:
    """Runs the module `program`, with `settings` added to its environment."""

    def __init__(self, program: str, stderr: IO[bytes] | None = None, **settings: str) -> None:
        self.messages: SimpleQueue[tuple[Any, ...]] = SimpleQueue()
        """Ends with `("ended", its LastWords)`."""
        self._process = subprocess.Popen(
            # -P: a course's own random.py or json.py must not stand in for Python's.
            [sys.executable, "-P", "-u", "-m", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)} | settings,
            # Ctrl-C is for the parent to hear, on POSIX and on Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        Thread(target=self._listen, daemon=True).start()

    def send(self, *request: object) -> None:
        """The name of a method of the program's `Service`, and its arguments."""
        assert self._process.stdin
        with suppress(OSError, ValueError):  # If it has ended or been stopped, its messages say so.
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()

    def stop(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _listen(self) -> None:
        assert self._process.stdout
        stack = []
        with self._process.stdout as lines:
            for line in lines:
                if line.startswith(_MARK) and line.endswith(b"\n"):
                    self.messages.put(pickle.loads(b64decode(line[1:])))
                else:
                    stack.append(line.decode(errors="replace"))
        self.messages.put(("ended", LastWords("".join(stack))))


class Service:
    """A subclass has a method for each request. Its result, if any, is told as an "answer"."""

    def __init__(self) -> None:
        gc.set_threshold(100_000)
        self._requests = os.fdopen(os.dup(0), "rb")
        self._messages = os.fdopen(os.dup(1), "wb")
        # What a problem prints must not mix with the messages, and it has nothing to read.
        os.dup2(2, 1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        faulthandler.enable(self._messages)

    def serve(self) -> NoReturn:
        with suppress(EOFError, BrokenPipeError):
            while True:
                verb, *arguments = pickle.load(self._requests)
                answer = getattr(self, verb)(*arguments)
                self.allow(None)
                if answer is not None:
                    self.tell("answer", answer)
        os._exit(0)  # Nobody is left to hear of what could not be flushed.

    def tell(self, *message: object) -> None:
        self._messages.write(_MARK + b64encode(pickle.dumps(message)) + b"\n")
        self._messages.flush()

    def allow(self, seconds: float | None) -> None:
        """Set the deadline at which the process ends, or lift it."""
        if seconds is None:
            faulthandler.cancel_dump_traceback_later()
        else:
            faulthandler.dump_traceback_later(seconds, exit=True, file=self._messages)
