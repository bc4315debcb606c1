"""Knowing a single file again, by a digest in a comment of its own.

Such a file is for sharing, so nothing is put beside it, and it may be moved or renamed.
"""

import re
from hashlib import sha256

from quizgen.core.files.ownership import State

_LABEL = b"quizgen-digest:"
_BLANK = _LABEL + b"0" * 32
_SEAL = re.compile(_LABEL + b"[0-9a-f]{32}")


def sealed(data: bytes) -> bytes:
    """A PDF, a zip with no comment, or a web page, with the digest added."""
    if data.startswith(b"%PDF"):
        at = data.rindex(b"startxref")  # Nothing that the file points to comes after this.
        head, tail = data[:at] + b"%", b"\n" + data[at:]
    elif data.startswith(b"PK"):
        head, tail = data[:-2] + len(_BLANK).to_bytes(2, "little"), b""
    else:
        head, tail = data + b"<!-- ", b" -->\n"
    return b"".join((head, _seal(head, tail), tail))


def state_by_seal(data: bytes) -> State:
    found = _SEAL.match(data, max(data.rfind(_LABEL), 0))
    if not found:
        return State.FOREIGN if data else State.INTACT
    is_intact = found[0] == _seal(data[: found.start()], data[found.end() :])
    return State.INTACT if is_intact else State.EDITED


def _seal(head: bytes, tail: bytes) -> bytes:
    digest = sha256(head)
    digest.update(tail)
    return _LABEL + digest.hexdigest()[:32].encode()
