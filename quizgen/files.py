"""Naming files safely, and writing them so that a failure spoils none that were there."""

import errno
import os
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

_UNSAFE = re.compile(r"^[.@]|\.$|[^\w.@-]")
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(\.|$)", re.IGNORECASE)
_LONGEST = 60
_UNFINISHED = ".quizgen-tmp"
_ABANDONED_AFTER_SECONDS = 600


def safe_name(text: str) -> str:
    """The text as a file's stem on any system. One that had to change stays apart from others."""
    plain = _UNSAFE.sub("_", text)[:_LONGEST]
    if plain == text and text and not _RESERVED_ON_WINDOWS.match(text):
        return text
    return f"{plain.replace('.', '_')}-{blake2b(text.encode(), digest_size=4).hexdigest()}"


def names_a_folder(typed: str) -> bool:
    """Whether an output is a folder that exists, or is typed as one with a slash at its end."""
    # Unlike `Path.is_dir`, this leaves a name that is too long for the write to report.
    return typed.endswith(("/", os.sep)) or os.path.isdir(typed or ".")  # noqa: PTH112


def put_in_place(files: Mapping[Path, bytes]) -> None:
    """Write each under another name first. Files that must change together need a `Swap`."""
    for path, data in files.items():
        if path.exists() and not path.is_file():
            raise OSError(errno.EINVAL, "it is not an ordinary file", str(path))
        path.parent.mkdir(parents=True, exist_ok=True)
        _sweep_beside(path)
        temporary = path.with_name(f".{path.name}.{os.urandom(4).hex()}{_UNFINISHED}")
        try:
            temporary.write_bytes(data)
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)


def _sweep_beside(path: Path) -> None:
    """Remove what a killed process left, but not what another is writing now."""
    for file in path.parent.glob(f".*{_UNFINISHED}"):
        with suppress(OSError):
            if time.time() - file.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                file.unlink()
