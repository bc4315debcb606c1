"""The two things that calamine does not report: number formats, and a sheet's size in advance.

An id typed as 12001 in a cell formatted 0000000 is 0012001 to everyone who looks at it. An answer
typed as 55.6% is stored as 0.556, which would be wrong where a percentage is asked for. And
calamine allocates a sheet's whole rectangle, so a small file could ask it for gigabytes.
"""

import io
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.spreadsheets.cells import Extent, position

_Cells = Iterator[tuple[int, int, int, str | None]]
"""Each filled cell's row, column and length, and the text that it shows if its value misleads."""
_Sheets = Iterator[tuple[str, _Cells]]

_LITERAL = r'"[^"]*"|\\.|[- ]'
_BUILT_IN = {"9": "0%", "10": "0.00%"}
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
_OFFICE, _TABLE, _TEXT = (_ODS % name for name in ("office", "table", "text"))


def formatted_cells(data: bytes) -> dict[str, dict[tuple[int, int], str]]:
    """Text by sheet, row and column. It stops at the first cell that is past a limit."""
    found: dict[str, dict[tuple[int, int], str]] = defaultdict(dict)
    extent = Extent()
    for sheet, cells in _zipped_sheets(data) if data.startswith(b"PK") else _xls_sheets(data):
        extent.start_sheet()
        for row, column, length, text in cells:
            extent.reach(row + 1, column + 1, length)
            if text:
                found[sheet][row, column] = text
    return found


def _formatted(number: str, code: str) -> str | None:
    """The number as shown, if its format is a percentage or adds leading zeros."""
    if not number or code in ("", "General"):
        return None
    code = re.sub(r"\[[^][]*]", "", code).split(";")[0]
    marks = re.sub(_LITERAL, "", code)
    if "%" in marks:
        return f"{100 * float(number):.15g}%"
    whole = re.fullmatch("00+", marks) and re.fullmatch(r"([0-9]+)(?:\.0*)?", number)
    if not whole:
        return None
    # Digits fill the zeros from the right, and the first zero takes any that are left over.
    digits = whole[1].zfill(len(marks))
    first = len(digits) - len(marks) + 1
    pieces = iter([digits[:first], *digits[first:]])
    return "".join(
        next(pieces) if token == "0" else token.strip('"').removeprefix("\\")
        for token in re.findall(f"0|{_LITERAL}", code)
    )


def _xls_sheets(data: bytes) -> _Sheets:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except Exception as error:  # xlrd raises errors of every kind for a damaged file.
        raise ValueError(error) from error
    codes = {at: book.format_map[one.format_key].format_str for at, one in enumerate(book.xf_list)}

    def cells(sheet: xlrd.sheet.Sheet) -> _Cells:
        for row, line in enumerate(sheet.get_rows()):
            for column, cell in enumerate(line):
                if text := str(cell.value):
                    code = codes.get(cell.xf_index, "") if cell.ctype == xlrd.XL_CELL_NUMBER else ""
                    yield row, column, len(text), _formatted(text, code)

    return ((sheet.name, cells(sheet)) for sheet in book.sheets())


def _zipped_sheets(data: bytes) -> _Sheets:
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
            most = limits.UNPACKED_BYTES // 10**6
            raise QuizgenError(f"the workbook unpacks to over the limit of {most} MB.")
        if damaged := archive.testzip():  # Such as a member that understates its size.
            raise ValueError(damaged)
        yield from (_ods_sheets if "content.xml" in archive.namelist() else _xlsx_sheets)(archive)


def _xlsx_sheets(archive: ZipFile) -> _Sheets:
    members = {name.lower(): name for name in archive.namelist()}

    def elements(member: str, tag: str) -> Iterator[Element]:
        return _elements(archive.open(members[member]), tag) if member in members else iter(())

    lengths = [_length(text) for text in elements("xl/sharedstrings.xml", "si")]
    formats = _BUILT_IN | {
        one.get("numFmtId", ""): one.get("formatCode", "")
        for custom in elements("xl/styles.xml", "numFmts")
        for one in custom
    }
    styles = (style for group in elements("xl/styles.xml", "cellXfs") for style in group)
    codes = {str(at): formats.get(one.get("numFmtId", ""), "") for at, one in enumerate(styles)}
    relations = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {one.get("Id"): one.get("Target", "") for one in relations}
    for sheet in elements("xl/workbook.xml", "sheet"):
        if sheet.get("state", "visible") == "visible":
            [link] = (value for name, value in sheet.items() if name.endswith("}id"))
            member = posixpath.normpath(posixpath.join("/xl", targets[link])).lstrip("/")
            yield sheet.get("name", ""), _xlsx_cells(archive.open(member), lengths, codes)


def _xlsx_cells(file: IO[bytes], lengths: list[int], codes: dict[str, str]) -> _Cells:
    row = -1
    for line in _elements(file, "row"):
        # A row or cell without an address follows the one before it.
        row, column = int(line.get("r", row + 2)) - 1, -1
        for cell in line:
            row, column = position(name) if (name := cell.get("r")) else (row, column + 1)
            inside = {child.tag.rpartition("}")[2]: child.text or "" for child in cell}
            kind, value, text = cell.get("t", "n"), inside.get("v", ""), None
            if kind == "n" and "f" in inside and not value:
                text = f"={inside['f']}"  # A formula that was saved without its result.
            elif kind == "n":
                text = _formatted(value, codes.get(cell.get("s", "0"), ""))
            if inside:
                yield row, column, lengths[int(value)] if kind == "s" and value else 0, text


def _ods_sheets(archive: ZipFile) -> _Sheets:
    events = iterparse(archive.open("content.xml"), ("start", "end"))
    for _, element in events:
        if element.tag == f"{_TABLE}table":
            yield element.get(f"{_TABLE}name", ""), _ods_cells(events, element)


def _ods_cells(events: Iterator[tuple[str, Element]], table: Element) -> _Cells:
    bottom = 0
    for event, line in events:
        if line is table:
            return
        if (event, line.tag) != ("end", f"{_TABLE}table-row"):
            continue
        top, bottom, right = bottom, bottom + int(line.get(f"{_TABLE}number-rows-repeated", 1)), 0
        for cell in line:
            left, right = right, right + int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if len(cell) or any("value" in name for name in cell.attrib):
                length, text = _length(cell), _ods_text(cell)
                # One cell may stand for a block. Its far corner is first, to be checked first.
                for row in reversed(range(top, bottom)):
                    yield from ((row, x, length, text) for x in reversed(range(left, right)))
        line.clear()


def _ods_text(cell: Element) -> str | None:
    text, value = cell.findtext("{*}p", ""), cell.get(f"{_OFFICE}value", "")
    if cell.get(f"{_OFFICE}value-type") == "percentage":
        return _formatted(value, "0%") or text
    has_zeros = value and re.fullmatch(r"0[0-9]+", text) and float(value) == int(text)
    return text if has_zeros else None


def _length(element: Element) -> int:
    spaces = sum(int(inner.get(f"{_TEXT}c", 0)) for inner in element.iter())
    return spaces + sum(map(len, element.itertext()))


def _elements(file: IO[bytes], tag: str) -> Iterator[Element]:
    """Those with this tag, each freed after use."""
    ending = "}" + tag
    with file:
        for _, element in iterparse(file):
            if element.tag.endswith(ending) or element.tag == tag:
                yield element
                element.clear()
