"""Zip files that are the same whenever their contents are."""

import io
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from quizgen.lms.items import Bundle


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()


def images_of(bundle: Bundle) -> dict[str, bytes]:
    items = (item for pool in bundle.pools for item in pool.items)
    return {name: data for item in items for name, data in item.files.items()}
