"""The cells inside an .xlsx or .ods file, read in little memory and measured on the way.

calamine allocates a sheet's whole rectangle and a copy of each repeated text, so a small file can
ask it for terabytes. These walks come first, and stop at the first cell past a limit.
"""

import posixpath
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.spreadsheets.cells import Extent, position

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_SPACES = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}c"


def check_unpacked_size(archive: ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
        raise QuizgenError(
            f"the workbook unpacks to over the limit of {limits.UNPACKED_BYTES // 10**6} MB."
        )
    if damaged := archive.testzip():  # Such as a member that understates its size.
        raise ValueError(damaged)


def excel_cells(archive: ZipFile) -> Iterator[tuple[str, int, int, Element]]:
    """The sheet, row and column of each cell that holds something, on the visible sheets."""
    lengths, extent = _shared_lengths(archive), Extent()
    for sheet, member in _visible_members(archive).items():
        extent.start_sheet()
        row = -1
        with archive.open(member) as file:
            for element in _finished(file, "}row"):
                # A row or cell without an address follows the one before it.
                row, column = int(element.get("r", row + 2)) - 1, -1
                for cell in element:
                    row, column = position(name) if (name := cell.get("r")) else (row, column + 1)
                    if len(cell):
                        shared = cell.get("t") == "s" and cell.findtext(f"{cell.tag[:-1]}v")
                        extent.reach(row + 1, column + 1, lengths[int(shared)] if shared else 0)
                        yield sheet, row, column, cell


def open_document_cells(archive: ZipFile) -> Iterator[tuple[str, range, range, Element]]:
    """The same for every sheet of an .ods file, where one cell may stand for a block of them."""
    sheet, bottom, extent = "", 0, Extent()
    with archive.open("content.xml") as file:
        for event, element in iterparse(file, ("start", "end")):
            if (event, element.tag) == ("start", f"{_TABLE}table"):
                sheet, bottom = element.get(f"{_TABLE}name", ""), 0
                extent.start_sheet()
            elif (event, element.tag) == ("end", f"{_TABLE}table-row"):
                top, bottom, right = bottom, bottom + _repeats(element, "rows"), 0
                for cell in element:
                    left, right = right, right + _repeats(cell, "columns")
                    if len(cell) or any("value" in name for name in cell.attrib):
                        extent.reach(bottom, right, _length(cell) * (bottom - top) * (right - left))
                        yield sheet, range(top, bottom), range(left, right), cell
                element.clear()


def _repeats(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}-repeated", 1))


def _length(element: Element) -> int:
    spaces = sum(int(inner.get(_SPACES, 0)) for inner in element.iter())
    return spaces + sum(map(len, element.itertext()))


def _finished(file: IO[bytes], ending: str) -> Iterator[Element]:
    for _, element in iterparse(file):
        if element.tag.endswith(ending):
            yield element
            element.clear()


def _shared_lengths(archive: ZipFile) -> list[int]:
    for member in archive.namelist():
        if member.lower() == "xl/sharedstrings.xml":
            with archive.open(member) as file:
                return [_length(text) for text in _finished(file, "}si")]
    return []


def _visible_members(archive: ZipFile) -> dict[str, str]:
    relations = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {entry.get("Id"): entry.get("Target", "") for entry in relations}
    return {
        entry.get("name", ""): posixpath.normpath(posixpath.join("/xl", targets[link])).lstrip("/")
        for entry in fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
        for attribute, link in entry.items()
        if attribute.endswith("}id") and entry.get("state", "visible") == "visible"
    }
