"""Saying why a write failed, and what to do about it."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from quizgen.errors import QuizgenError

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
