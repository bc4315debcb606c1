"""Programs and temporary folders that never outlive quizgen, even if it is killed."""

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


def start_script(name: str, *arguments: str, prints: bool = False) -> subprocess.Popen[bytes]:
    """Run a file of this package, in a group of its own so that Ctrl-C does not reach it."""
    options: dict[str, Any] = {"stderr": None if prints else subprocess.DEVNULL}
    if sys.platform == "win32":
        # With a hidden console of its own, it survives the closing of quizgen's.
        apart = subprocess.CREATE_NEW_PROCESS_GROUP if prints else subprocess.CREATE_NO_WINDOW
        options["creationflags"] = apart
    else:
        options["process_group"] = 0
    command = [sys.executable, "-I", "-S", str(Path(__file__).with_name(name)), *arguments]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, bufsize=0, **options
    )


class ProcessGroup:
    """If quizgen dies before `close`, its programs are ended and the `folders` are removed."""

    def __init__(self, *folders: Path) -> None:
        self._cleanup = start_script("cleanup.py", *map(str, folders))

    def start(self, command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
        """The program does not hear Ctrl-C: whoever starts it must stop it."""
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP
            process = subprocess.Popen(command, creationflags=flags, **options)
            assert self._cleanup.stdin
            self._cleanup.stdin.write(b"%d\n" % process.pid)
            return process
        return subprocess.Popen(command, process_group=self._cleanup.pid, **options)

    def close(self) -> None:
        with self._cleanup:
            self._cleanup.kill()


_groups: dict[Path, ProcessGroup] = {}


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder that only this user can read, since it will contain keys."""
    with ExitStack() as stack:
        with uninterrupted():
            folder = _new_folder()
            stack.callback(_remove, folder)
            _groups[folder] = ProcessGroup(folder)
        _remove_abandoned(folder.parent)
        with checking_disk_space():
            yield folder


def start_in(folder: Path, command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    """Start a program. If `folder` is in a scratch folder, it ends when quizgen does."""
    group = next((_groups[one] for one in (folder, *folder.parents) if one in _groups), None)
    return (group.start if group else subprocess.Popen)(command, cwd=folder, **options)


def _new_folder() -> Path:
    try:
        return Path(tempfile.mkdtemp(prefix=_PREFIX))
    except OSError as error:
        raise WriteError(
            f"Cannot make a temporary folder: {error.strerror}. Set TMPDIR to one that has room."
        ) from error


def _remove(folder: Path) -> None:
    with uninterrupted():
        remove_tree(folder)
        if group := _groups.pop(folder, None):
            group.close()


def _remove_abandoned(temporary: Path) -> None:
    """Remove what a power cut left."""
    for folder in temporary.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                remove_tree(folder)
