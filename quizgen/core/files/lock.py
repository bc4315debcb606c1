"""Keeping two commands from writing the same files at once."""

import errno
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from quizgen.core.errors import QuizgenError

# Long enough for the workers of a killed command to follow it.
_SECONDS_TO_WAIT = 1.0
_NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)


@contextmanager
def locked(file: Path, folder: Path) -> Iterator[None]:
    """Hold the lock `file`, which guards output in `folder`."""
    from filelock import FileLock, SoftFileLock, Timeout

    # A soft lock is held while its file exists, so it must not share the other's, which stays.
    soft = None if _can_lock(file) else file.with_suffix(".pid")
    with ExitStack() as stack:
        try:
            lock = SoftFileLock(soft) if soft else FileLock(file)
            stack.enter_context(lock.acquire(_SECONDS_TO_WAIT))
        except Timeout:
            advice = f" If none is running, delete {soft}." if soft else ""
            raise QuizgenError(
                f"Another quizgen is writing to {folder}. Try again when it has finished.{advice}"
            ) from None
        yield


def _can_lock(file: Path) -> bool:
    """Network disks refuse `flock` in several ways, of which filelock knows only one."""
    if sys.platform != "win32":
        import fcntl

        with file.open("ab") as probe:
            try:
                fcntl.flock(probe, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except OSError as error:
                return error.errno not in _NO_LOCKS
    return True
