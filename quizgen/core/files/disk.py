"""Dealing with a disk that refuses: saying why a write failed, and what to do about it."""

import errno
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from quizgen.core.errors import QuizgenError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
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
    if error.errno in _NO_ROOM:
        advice = "Free some space, or write somewhere else."
    elif error.errno in (errno.EACCES, errno.EPERM, errno.EBUSY) and place.is_file():
        advice = "Close it if it is open in another program, and try again."
    else:
        advice = "Write somewhere else, with -o."
    if isinstance(error, FileExistsError | NotADirectoryError):
        cause = "a file stands where a folder is needed"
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
def minding_room(output: Path | None = None) -> Iterator[None]:
    """Blame a full temporary folder for a failure, unless `output`'s own disk is the full one.

    TeX, Typst and pdfium each fail in their own way when they cannot write, and a full disk
    swallows their last words too. So the disks are tried, before anything is tidied away.
    """
    try:
        yield
    except WriteError:
        raise
    except Exception as error:
        is_write = isinstance(error, OSError) and error.errno in _NO_ROOM
        if output and is_write and _lack_of_room(output):
            raise
        temporary = Path(tempfile.gettempdir())
        if lack := _lack_of_room(temporary):
            seen = f" The first sign was: {error}" if isinstance(error, QuizgenError) else ""
            raise WriteError(
                f"Cannot write to the temporary folder, {temporary}: {lack}. "
                f"Free some space, or set TMPDIR to another folder.{seen}"
            ) from error
        raise


def _lack_of_room(folder: Path) -> str | None:
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(os.urandom(_PROBE_BYTES))  # Zeros take no room on a disk that compresses.
    except OSError as error:
        return error.strerror if error.errno in _NO_ROOM else None
    return None
