"""Zip files that are the same whenever their contents are."""

import io
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from isal import isal_zlib  # It compresses five times as fast as zlib, and as well.
from msgspec import Struct

from quizgen.lms.questions import Bundle

_UNIX, _NO_HEADER = 3, -15


class Deflated(Struct, frozen=True):
    """A file compressed ahead of its archive, so that every core can share that work."""

    data: bytes
    size: int
    checksum: int


def deflated(content: str | bytes) -> Deflated:
    data = content.encode() if isinstance(content, str) else content
    return Deflated(isal_zlib.compress(data, 1, _NO_HEADER), len(data), isal_zlib.crc32(data))


def zipped(files: Mapping[str, str | bytes | Deflated]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            file = content if isinstance(content, Deflated) else deflated(content)
            # `writestr` would compress it again.
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, 0o644 << 16
            entry.compress_type, entry.header_offset = ZIP_DEFLATED, buffer.tell()
            entry.file_size, entry.compress_size = file.size, len(file.data)
            entry.CRC = file.checksum
            buffer.writelines((entry.FileHeader(), file.data))
            archive.filelist.append(entry)
        archive.start_dir = buffer.tell()
    return buffer.getvalue()


def images_of(bundle: Bundle) -> dict[str, bytes]:
    items = (item for pool in bundle.pools for item in pool.items)
    return {name: data for item in items for name, data in item.files.items()}
