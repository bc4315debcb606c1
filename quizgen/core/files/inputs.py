"""Reading a file that a user names, which may be huge, or no file at all."""

import stat
import sys
from pathlib import Path

from quizgen.core.errors import QuizgenError


def check_file(path: Path, most: int) -> None:
    """Refuse all but an ordinary file of up to `most` bytes. A pipe or a device may never end."""
    sys.audit("quizgen.read", path)  # A watching gallery must hear even of a file that is refused.
    try:
        status = path.stat()
    except OSError as error:
        raise _unreadable(path, error.strerror) from None
    except ValueError:
        raise _unreadable(path, "no file can have that name") from None
    if stat.S_ISDIR(status.st_mode):
        raise _unreadable(path, "it is a folder")
    if not stat.S_ISREG(status.st_mode):
        raise _unreadable(path, "it is a device or a pipe, and not a saved file")
    if status.st_size > most:
        raise _unreadable(path, f"it is over the limit of {most // 10**6:,} MB")


def read_bytes(path: Path, most: int) -> bytes:
    check_file(path, most)
    try:
        return path.read_bytes()
    except OSError as error:
        raise _unreadable(path, error.strerror) from None


def read_text(path: Path, most: int) -> str:
    """UTF-8, with or without the mark that Windows adds, and with any system's line ends."""
    check_file(path, most)
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise _unreadable(path, error.strerror) from None
    except UnicodeDecodeError:
        raise QuizgenError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None


def _unreadable(path: Path, cause: str | None) -> QuizgenError:
    return QuizgenError(f"Cannot read {path}: {cause}.")
