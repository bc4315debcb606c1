"""Running the command line in a process that a test can pause, starve or kill at a chosen step.

The process is forked, which spares it the imports. Steps are Python's audit events, so that
nothing here knows how quizgen works.
"""

import gc
import os
import re
import signal
import sys
import tempfile
import time
import traceback
from contextlib import suppress

import psutil
import pytest

from quizgen.cli import main

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and signals")

_CHANGES = ("os.rename", "os.remove", "os.rmdir", "os.mkdir")


def doubling(draw="pass", pose="pass", text=""):
    """A family whose problem runs these lines as it draws and as it poses."""
    return f"""
    import os, time
    def numbers(draw):
        {draw}
        return {{"n": draw.integer(2, 900)}}

    @problem(Tier.EASY, numbers, minutes=1)
    def double(n: int):
        "Double."
        {pose}
        return Question(r"{text}", Number("twice", "Double <<n>>.", answer=2 * n))
"""


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def at(pattern, action, skip=0):
    """Act just before a step that changes a file. One reads as `open PATH` or `os.rename PATH`."""
    left, own = [skip], os.getpid()

    def hear(event, details):
        is_write = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
        if (is_write or event in _CHANGES) and re.search(pattern, f"{event} {details[0]}"):
            left[0] -= os.getpid() == own
            if left[0] == -1:
                action()

    sys.addaudithook(hear)


def send(number):
    """Ctrl-C goes to the whole group, as a terminal sends it. `kill` reaches one process."""
    (os.killpg if number == signal.SIGINT else os.kill)(os.getpid(), number)


def fail(number):
    raise OSError(number, os.strerror(number))


def limit_files(size):
    """A write past this size fails, as it does on a full disk."""
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class Command:
    """`quizgen ARGUMENTS`, in a session of its own, where `prepare` has run first."""

    def __init__(self, arguments, temporary, prepare):
        self._temporary, self._status = temporary, None
        self._pipe, theirs = os.pipe()
        self.pid = os.fork()
        if self.pid:
            os.close(theirs)
            return
        status = 1
        try:
            os.setsid()
            gc.freeze()  # Searching the test run's objects for cycles would copy them all.
            os.dup2(theirs, 1)
            os.dup2(theirs, 2)
            sys.stdout = sys.stderr = os.fdopen(theirs, "w", 1, encoding="utf-8")
            sys.unraisablehook = sys.__unraisablehook__
            signal.signal(signal.SIGINT, signal.default_int_handler)
            os.environ["TMPDIR"] = tempfile.tempdir = str(temporary)
            prepare()
            main([str(argument) for argument in arguments])
        except SystemExit as end:
            status = end.code or 0
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(status)

    def processes(self):
        """All that it started and that still run, and itself."""
        found = []
        for pid in psutil.pids():
            with suppress(OSError, psutil.Error):
                if os.getsid(pid) == self.pid and psutil.Process(pid).status() != "zombie":
                    found.append(psutil.Process(pid))
        return found

    def children(self, is_wanted):
        found = []
        for process in self.processes():
            with suppress(psutil.Error):
                found += [process] * (process.pid != self.pid and is_wanted(process))
        return found

    def wait_until_paused(self):
        until(lambda: psutil.Process(self.pid).status() in ("stopped", "zombie"))
        assert psutil.Process(self.pid).status() == "stopped", self.finish()

    def finish(self):
        """Its status and its words. It must leave no process, no scratch file and no traceback."""
        _, status = until(lambda: (found := os.waitpid(self.pid, os.WNOHANG))[0] and found)
        self._status = os.waitstatus_to_exitcode(status)
        if self._status == -signal.SIGKILL:
            until(lambda: not self.processes())
        assert not self.processes()
        # Jinja keeps its compiled layouts there, for the next command.
        assert not [one for one in self._temporary.iterdir() if "jinja2-cache" not in one.name]
        with os.fdopen(self._pipe, encoding="utf-8", closefd=False) as pipe:
            said = pipe.read()
        assert "Traceback" not in said, said
        return self._status, said

    def close(self):
        if self._status is None:
            for process in self.processes():
                process.kill()
            os.waitpid(self.pid, 0)
        for process in self.processes():
            with suppress(psutil.Error):
                process.kill()
        os.close(self._pipe)
