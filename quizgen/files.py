"""Writing files so that a failure spoils none that were there."""

import os
from collections.abc import Mapping
from pathlib import Path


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
