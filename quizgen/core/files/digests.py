"""Recognising the files that quizgen wrote, by their digests.

A set of files has a hidden list of digests. A single file is for sharing, and may be moved or
renamed, so its digest is in a comment inside it.
"""

import hashlib
import json
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path, PureWindowsPath

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.files.disk import writing
from quizgen.core.files.inputs import read_bytes
from quizgen.core.files.ownership import State
from quizgen.core.workers.parallel import in_parallel

_EMPTY = hashlib.sha256().hexdigest()
_BATCH = 250


def digest_of(path: Path) -> str:
    with path.open("rb", buffering=0) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digests_in(folder: Path, names: Collection[str], shown: Path) -> dict[str, str]:
    """A large class has a gigabyte of PDFs, so the cores share them. Errors name `shown`."""
    listed = list(names)
    batches = [listed[start : start + _BATCH] for start in range(0, len(listed), _BATCH)]
    done = in_parallel(partial(_digests, folder, shown), batches)
    return {name: digest for some in done for name, digest in some.items()}


def _digests(folder: Path, shown: Path, names: Collection[str]) -> dict[str, str]:
    digests = {}
    for name in names:
        with writing(shown / name):
            digests[name] = digest_of(folder / name)
    return digests


def read_digests(path: Path) -> dict[str, str]:
    """Without a readable list no file counts as unedited, so none can be lost."""
    with suppress(QuizgenError, ValueError, AttributeError, RecursionError):
        listed = json.loads(read_bytes(path, limits.MANIFEST_BYTES))
        return {name: str(digest) for name, digest in listed.items() if _stays_inside(name)}
    return {}


def encode_digests(digests: Mapping[str, str]) -> bytes:
    return json.dumps(digests, indent=0, sort_keys=True).encode()


def state_of(found: str, written: Collection[str], coming: str | None, is_own: bool) -> State:
    """The state of a file with the digest `found`, which one with the digest `coming` replaces."""
    if found in (*written, coming, _EMPTY):
        return State.INTACT
    if written:
        return State.EDITED
    return State.UNKNOWN if is_own else State.FOREIGN


def is_unedited_manifest(manifest: Path, backup: Path) -> bool:
    """Reading the manifest has checked its own digest, if it has one. Spacing does not count."""
    with suppress(OSError, ValueError, TypeError):
        fields = json.loads(manifest.read_bytes())
        if "digest" in fields:
            return True
        return bool(fields | {"digest": ""} == json.loads(backup.read_bytes()) | {"digest": ""})
    return False


def _stays_inside(name: str) -> bool:
    path = PureWindowsPath(name)  # It knows both kinds of slash.
    return not path.anchor and ".." not in path.parts


_LABEL = b"quizgen-digest:"
_COMMENT = re.compile(_LABEL + b"[0-9a-f]{32}")


def with_digest(data: bytes) -> bytes:
    """A PDF, a zip with no comment, or a web page, with the digest added."""
    if data.startswith(b"%PDF"):
        at = data.rindex(b"startxref")  # Nothing that the file points to comes after this.
        head, tail = data[:at] + b"%", b"\n" + data[at:]
    elif data.startswith(b"PK"):
        head, tail = data[:-2] + (len(_LABEL) + 32).to_bytes(2, "little"), b""
    else:
        head, tail = data + b"<!-- ", b" -->\n"
    return b"".join((head, _digest_comment(head, tail), tail))


def state_by_own_digest(data: bytes) -> State:
    found = _COMMENT.match(data, max(data.rfind(_LABEL), 0))
    if not found:
        return State.FOREIGN if data else State.INTACT
    is_intact = found[0] == _digest_comment(data[: found.start()], data[found.end() :])
    return State.INTACT if is_intact else State.EDITED


def _digest_comment(head: bytes, tail: bytes) -> bytes:
    digest = sha256(head)
    digest.update(tail)
    return _LABEL + digest.hexdigest()[:32].encode()
