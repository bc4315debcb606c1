"""Naming files safely, and writing them so that a failure spoils none that were there."""

import os
import re
from collections.abc import Mapping
from hashlib import blake2b
from pathlib import Path

_UNSAFE = re.compile(r"^[.@]|\.$|[^\w.@-]")
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_LONGEST = 60


def safe_name(text: str) -> str:
    """The text as a file's stem on any system. One that had to change stays apart from others."""
    plain = _UNSAFE.sub("_", text)[:_LONGEST]
    if plain == text and text and not _RESERVED_ON_WINDOWS.match(text):
        return text
    return f"{plain.replace('.', '_')}-{blake2b(text.encode(), digest_size=4).hexdigest()}"


def put_in_place(files: Mapping[Path, bytes]) -> None:
    """Write them all under other names first, and then swap each in."""
    staged = {path: path.with_name(f".{path.name}.{os.getpid()}.tmp") for path in files}
    try:
        for path, temporary in staged.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            temporary.write_bytes(files[path])
        for path, temporary in staged.items():
            temporary.replace(path)
    finally:
        for temporary in staged.values():
            if temporary.exists():
                temporary.unlink()
