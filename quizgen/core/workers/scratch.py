"""A temporary folder and the programs that work in it, neither of which outlives quizgen."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from quizgen.core.files.disk import WriteError, checking_disk_space, remove_tree
from quizgen.core.workers.signals import uninterrupted

_PREFIX = "quizgen-scratch-"
_ABANDONED_AFTER_SECONDS = 6 * 3600

_janitors: dict[Path, subprocess.Popen[bytes]] = {}


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder that only this user can read, since it will hold keys."""
    with ExitStack() as stack:
        with uninterrupted():
            folder = _new_folder()
            stack.callback(_clear, folder)
            _janitors[folder] = _hire_janitor(folder)
        _sweep(folder.parent)
        with checking_disk_space():
            yield folder


def start_in(folder: Path, command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    """Start a program. If `folder` is in a scratch folder, it ends when quizgen does."""
    janitor = next((_janitors[one] for one in (folder, *folder.parents) if one in _janitors), None)
    if janitor and sys.platform != "win32":
        options["process_group"] = janitor.pid
    process = subprocess.Popen(command, cwd=folder, **options)
    if janitor and janitor.stdin and sys.platform == "win32":
        janitor.stdin.write(b"%d\n" % process.pid)
    return process


def _new_folder() -> Path:
    try:
        return Path(tempfile.mkdtemp(prefix=_PREFIX))
    except OSError as error:
        raise WriteError(
            f"Cannot make a temporary folder: {error.strerror}. Set TMPDIR to one that has room."
        ) from error


def _hire_janitor(folder: Path) -> subprocess.Popen[bytes]:
    """In a group of its own, which a signal to quizgen's group does not reach."""
    apart: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW}
    return subprocess.Popen(
        [sys.executable, "-I", "-S", str(Path(__file__).with_name("cleanup.py")), str(folder)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        bufsize=0,
        **apart,
    )


def _clear(folder: Path) -> None:
    with uninterrupted():
        remove_tree(folder)
        if janitor := _janitors.pop(folder, None):
            with janitor:
                janitor.kill()


def _sweep(temporary: Path) -> None:
    """Remove what a power cut left, when the janitor ended too."""
    for folder in temporary.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                remove_tree(folder)
