"""Starting a worker, talking to it, and stopping it."""

import os
import pickle
import subprocess
import sys
from base64 import b64decode
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any

MARK = "!"
"""Starts each message. Any other line is Python's account of where a worker was stopped."""


class Worker:
    def __init__(self) -> None:
        self.messages: SimpleQueue[tuple[Any, ...]] = SimpleQueue()
        """Ends with `("ended", its last words)`."""
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", "quizgen.previewing.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            # Ctrl-C is for the parent to hear, on POSIX and on Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        Thread(target=self._listen, daemon=True).start()

    def send(self, *request: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # If it has ended, its messages say so.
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
        last_words = []
        with self._process.stdout as lines:
            for line in lines:
                if line.startswith(MARK.encode()) and line.endswith(b"\n"):
                    self.messages.put(pickle.loads(b64decode(line[1:])))
                else:
                    last_words.append(line.decode(errors="replace"))
        self.messages.put(("ended", "".join(last_words)))
