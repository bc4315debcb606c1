"""Replacing one file whole. Files that must change together need a `Swap`."""

import errno
import os
import time
from contextlib import suppress
from pathlib import Path

from quizgen.core.files.digests import state_by_own_digest, with_digest
from quizgen.core.files.disk import writing
from quizgen.core.files.ownership import State, back_up_edited, looks_like_output

_UNFINISHED = ".quizgen-tmp"
_ABANDONED_AFTER_SECONDS = 600


def write_output(path: Path, data: bytes) -> list[str]:
    """Write a page, a PDF or a zip, and lose nothing that was there. Gives notes on that."""
    notes = []
    with writing(path):
        if path.is_symlink():
            path = Path(os.path.realpath(path))
        if path.is_file():
            found = path.read_bytes()
            state = State.INTACT if found == data else state_by_own_digest(found)
            if state is State.FOREIGN and looks_like_output(found):
                state = State.UNKNOWN
            notes = back_up_edited(path.parent, {path.name: state}, path.parent)
    write_atomically(path, with_digest(data))
    return notes


def write_atomically(path: Path, data: bytes) -> None:
    """It is written under another name first, so a failure leaves the old file as it was."""
    with writing(path):
        if path.exists() and not path.is_file():
            raise OSError(errno.EINVAL, "it is not an ordinary file", str(path))
        path.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned(path)
        temporary = path.with_name(f".{path.name}.{os.urandom(4).hex()}{_UNFINISHED}")
        try:
            temporary.write_bytes(data)
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)


def _remove_abandoned(path: Path) -> None:
    """Remove what a killed process left, but not what another is writing now."""
    for file in path.parent.glob(f".*{_UNFINISHED}"):
        with suppress(OSError):
            if time.time() - file.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                file.unlink()
