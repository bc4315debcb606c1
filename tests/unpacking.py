"""The XML documents of an export, as an independent parser reads them."""

import tarfile
import zipfile
from io import BytesIO

import lxml.etree


def xml_in(path):
    data = path.read_bytes()
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            members = [archive.read(name) for name in archive.namelist()]
    elif tarfile.is_tarfile(path):
        with tarfile.open(fileobj=BytesIO(data)) as archive:
            members = [archive.extractfile(one).read() for one in archive if one.isfile()]
    else:
        members = [data]
    return [lxml.etree.fromstring(member) for member in members if member.startswith(b"<")]
