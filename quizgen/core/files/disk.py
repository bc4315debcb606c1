"""Locking files, removing them, and saying why a write failed and what to do about it."""

import errno
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from quizgen.core.errors import QuizgenError

_NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# More than TeX frees when it gives up and removes its PDF.
_PROBE_BYTES = 4_000_000


class WriteError(QuizgenError):
    """Output could not be written."""


@contextmanager
def writing(place: Path) -> Iterator[None]:
    """Report the system's refusals in the user's terms."""
    try:
        yield
    except OSError as error:
        raise cannot_write(place, error) from error


def cannot_write(place: Path, error: OSError) -> WriteError:
    cause = error.strerror or str(error)
    if error.errno in _NO_SPACE:
        advice = "Free some space, or write somewhere else."
    elif error.errno in (errno.EACCES, errno.EPERM, errno.EBUSY) and place.is_file():
        advice = "Close it if it is open in another program, and try again."
    else:
        advice = "Write somewhere else, with -o."
    if isinstance(error, FileExistsError | NotADirectoryError):
        cause = "a part of that path is a file, not a folder"
    return WriteError(f"Cannot write to {place}: {cause}. {advice}")


def remove_tree(folder: Path) -> None:
    """Remove as much as can be. Empty folders may stay, so nothing may depend on their going."""
    shutil.rmtree(folder, ignore_errors=True)
    if os.path.lexists(folder):
        # Windows removes nothing that is marked read-only, as OneDrive marks every folder.
        with suppress(OSError):
            for path in (folder, *folder.rglob("*")):
                if not path.is_symlink():
                    path.chmod(path.stat().st_mode | stat.S_IWRITE)
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def checking_disk_space(output: Path | None = None) -> Iterator[None]:
    """If the temporary folder is full, report that as the cause, unless `output` is full too.

    TeX, Typst and pdfium each fail in their own way when they cannot write, and a full disk
    loses their error messages too. So the disks are tested, before anything is cleaned up.
    """
    try:
        yield
    except WriteError:
        raise
    except Exception as error:
        is_write = isinstance(error, OSError) and error.errno in _NO_SPACE
        if output and is_write and _no_space_error(output):
            raise
        temporary = Path(tempfile.gettempdir())
        if lack := _no_space_error(temporary):
            seen = f" The first sign was: {error}" if isinstance(error, QuizgenError) else ""
            raise WriteError(
                f"Cannot write to the temporary folder, {temporary}: {lack}. "
                f"Free some space, or set TMPDIR to another folder.{seen}"
            ) from error
        raise


def _no_space_error(folder: Path) -> str | None:
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(os.urandom(_PROBE_BYTES))  # Zeros take no room on a disk that compresses.
    except OSError as error:
        return error.strerror if error.errno in _NO_SPACE else None
    return None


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
