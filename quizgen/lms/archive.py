"""Archives that are the same whenever their contents are."""

import gzip
import io
import tarfile
from collections.abc import Iterable
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

Member = tuple[str, str | bytes]
"""A file's path and its content."""

_UNIX, _FASTEST = 3, 1


def zipped(members: Iterable[Member]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in members:
            entry = ZipInfo(name)  # Its date is fixed.
            entry.create_system, entry.external_attr = _UNIX, 0o644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED, _FASTEST)
    return buffer.getvalue()


def tarred(members: Iterable[Member]) -> bytes:
    buffer = io.BytesIO()
    with (
        gzip.GzipFile(fileobj=buffer, mode="wb", compresslevel=_FASTEST, mtime=0) as packed,
        tarfile.open(fileobj=packed, mode="w") as archive,
    ):
        for name, content in members:
            data = content.encode() if isinstance(content, str) else content
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()
