"""Knowing the files of a set again, by a hidden list of their names and digests."""

import hashlib
import json
import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.files.disk import writing
from quizgen.core.files.inputs import read_bytes
from quizgen.core.files.ownership import State

_EMPTY = hashlib.sha256().hexdigest()
_FEWEST_TO_SHARE = 200


def digest_of(path: Path) -> str:
    with path.open("rb", buffering=0) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digests_in(folder: Path, names: Collection[str], shown: Path) -> dict[str, str]:
    """A large class has a gigabyte of PDFs, so the cores share them. Errors name `shown`."""

    def digest(name: str) -> str:
        with writing(shown / name):
            return digest_of(folder / name)

    if len(names) < _FEWEST_TO_SHARE:
        return {name: digest(name) for name in names}
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(names, pool.map(digest, names), strict=True))


def read_digests(path: Path) -> dict[str, str]:
    """Without a readable list no file counts as unedited, so none can be lost."""
    with suppress(QuizgenError, ValueError, AttributeError, RecursionError):
        listed = json.loads(read_bytes(path, limits.MANIFEST_BYTES))
        return {name: str(digest) for name, digest in listed.items() if _stays_inside(name)}
    return {}


def encode_digests(digests: Mapping[str, str]) -> bytes:
    return json.dumps(digests, indent=0, sort_keys=True).encode()


def state_of(found: str, written: Collection[str], coming: str | None, is_own: bool) -> State:
    """Of a file with the digest `found`, which is to give way to one with the digest `coming`."""
    if found in (*written, coming, _EMPTY):
        return State.INTACT
    if written:
        return State.EDITED
    return State.UNKNOWN if is_own else State.FOREIGN


def is_unedited(manifest: Path, backup: Path) -> bool:
    """Of one that has been read, which checks any digest in it. Other spacing is no edit."""
    with suppress(OSError, ValueError, TypeError):
        fields = json.loads(manifest.read_bytes())
        if "digest" in fields:
            return True
        return bool(fields | {"digest": ""} == json.loads(backup.read_bytes()) | {"digest": ""})
    return False


def _stays_inside(name: str) -> bool:
    path = PureWindowsPath(name)  # It knows both kinds of slash.
    return not path.anchor and ".." not in path.parts
