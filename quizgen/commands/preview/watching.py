"""Knowing which files the draws came from, and whether they have changed since.

A bank is a program, and can take a helper, an image or a table from anywhere. So no folder is
searched: Python reports each file that is read, and it is stamped there and then.
"""

import os
import sys
from collections.abc import Callable, Mapping
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from quizgen.core.workers.hangs import is_installed

_EVENTS = {"open", "os.listdir", "os.scandir", "quizgen.read"}
_WRITING = os.O_WRONLY | os.O_RDWR


def stamp(path: str) -> object:
    """What changes when a file is saved, or when a folder gains or loses one."""
    try:
        if Path(path).is_dir():
            return sorted(name for name in os.listdir(path) if not _is_temporary(name))  # noqa: PTH208
        found = Path(path).stat()
    except (OSError, ValueError):
        return None
    # What the system makes up on each reading has no size, and any date.
    return found.st_size and (found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino)


def changed(stamps: Mapping[str, object]) -> list[str]:
    return [path for path, old in stamps.items() if stamp(path) != old]


def _is_temporary(name: str) -> bool:
    return name.startswith((".", "#")) or name.endswith("~") or name == "__pycache__"


class OpenedFiles:
    """From now on, reports each file that this process reads, or writes and so owns.

    A report has the path, whether it is written, and its stamp.
    """

    def __init__(self, report: Callable[[tuple[str, bool, object]], None]) -> None:
        self._report = report
        self._seen: set[str] = set()
        sys.addaudithook(self._hear)

    def note(self, file: str | os.PathLike[str]) -> None:
        path = _absolute(file)
        if path.endswith(".pyc") and Path(path).parent.name == "__pycache__":
            path = source_from_cache(path)
        # Jinja's compiled texts end in .cache.
        if path not in self._seen and not is_installed(path) and not path.endswith(".cache"):
            self._seen.add(path)
            self._report((path, False, stamp(path)))

    def _hear(self, event: str, details: tuple[Any, ...]) -> None:
        if event not in _EVENTS or not isinstance(details[0], str | os.PathLike):
            return
        if event == "open" and details[2] & _WRITING:
            self._seen.add(_absolute(details[0]))
            self._report((_absolute(details[0]), True, None))
        else:
            self.note(details[0])


def _absolute(file: str | os.PathLike[str]) -> str:
    return str(Path(file).absolute())
