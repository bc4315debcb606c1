"""What a workbook shows and calamine does not report: padded numbers and unworked formulas.

An id typed as 12001 in a cell formatted 0000000 is 0012001 to everyone who looks at it.
"""

import io
import posixpath
import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from quizgen.errors import QuizgenError
from quizgen.roster.cells import check_extent, position

UNPACKED_BYTES = 200_000_000

_Shown = Iterator[tuple[tuple[int, int], str]]
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_LITERAL = r'"[^"]*"|\\.|[- ]'
_PADDING = re.compile(rf"(?:0|{_LITERAL})+")
_WHOLE = re.compile(r"([0-9]+)(?:\.0*)?")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value"


def check_unpacked_size(data: bytes) -> None:
    if not data.startswith(b"PK"):
        return
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > UNPACKED_BYTES:
            raise QuizgenError(
                f"the workbook unpacks to over the limit of {UNPACKED_BYTES // 10**6} MB."
            )


def shown_cells(data: bytes, sheet: str) -> dict[tuple[int, int], str]:
    """Text by row and column, for the cells whose value would mislead."""
    if data.startswith(_OLD_EXCEL):
        return dict(_old_excel_cells(data, sheet))
    if not data.startswith(b"PK"):
        return {}
    with ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" in archive.namelist():
            return dict(_excel_cells(archive, sheet))
        if "content.xml" in archive.namelist():
            return dict(_open_document_cells(archive, sheet))
    return {}


def _old_excel_cells(data: bytes, sheet: str) -> _Shown:
    import xlrd

    try:
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError) as error:
        raise ValueError(error) from error
    paddings = _those_that_pad(book.format_map[one.format_key].format_str for one in book.xf_list)
    for row, cells in enumerate(book.sheet_by_name(sheet).get_rows()):
        for column, cell in enumerate(cells):
            padding, whole = paddings.get(str(cell.xf_index)), _WHOLE.fullmatch(str(cell.value))
            if cell.ctype == xlrd.XL_CELL_NUMBER and padding and whole:
                yield (row, column), _filled(padding, whole[1])


def _excel_cells(archive: ZipFile, sheet: str) -> _Shown:
    paddings = _paddings(archive)
    row, height, width = -1, 0, 0
    with archive.open(_sheet_member(archive, sheet)) as file:
        for _, element in iterparse(file):
            if not element.tag.endswith("}row"):
                continue
            # A row or cell without an address follows the one before it.
            row, column = int(element.get("r", row + 2)) - 1, -1
            for cell in element:
                row, column = position(name) if (name := cell.get("r")) else (row, column + 1)
                if len(cell):
                    height, width = max(height, row + 1), max(width, column + 1)
                    check_extent(height, width)
                    if text := _excel_text(cell, paddings):
                        yield (row, column), text
            element.clear()


def _excel_text(cell: Element, paddings: dict[str, str]) -> str | None:
    if cell.get("t", "n") != "n":
        return None
    inside = {child.tag.rpartition("}")[2]: child.text or "" for child in cell}
    value = inside.get("v", "")
    if "f" in inside and not value:
        return f"={inside['f']}"
    padding, whole = paddings.get(cell.get("s", "0")), _WHOLE.fullmatch(value)
    return _filled(padding, whole[1]) if padding and whole else None


def _filled(padding: str, digits: str) -> str:
    """Digits fill a format's zeros from the right, and the first zero takes any left over."""
    tokens = re.findall(rf"0|{_LITERAL}", padding)
    digits = digits.zfill(tokens.count("0"))
    first = len(digits) - tokens.count("0") + 1
    pieces = iter([digits[:first], *digits[first:]])
    return "".join(
        next(pieces) if token == "0" else token.strip('"').removeprefix("\\") for token in tokens
    )


def _paddings(archive: ZipFile) -> dict[str, str]:
    """The number formats that pad with zeros, by the number of each style that uses one."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = fromstring(archive.read("xl/styles.xml"))
    codes = {
        entry.get("numFmtId"): entry.get("formatCode", "")
        for entry in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    used = (codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return _those_that_pad(used)


def _those_that_pad(formats: Iterable[str]) -> dict[str, str]:
    codes = (re.sub(r"\[[^]]*]", "", code).split(";")[0] for code in formats)
    return {
        str(number): code
        for number, code in enumerate(codes)
        if _PADDING.fullmatch(code) and re.sub(_LITERAL, "", code).count("0") > 1
    }


def _sheet_member(archive: ZipFile, sheet: str) -> str:
    links = {
        entry.get("name"): value
        for entry in fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
        for attribute, value in entry.items()
        if attribute.endswith("}id")
    }
    relations = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {entry.get("Id"): entry.get("Target", "") for entry in relations}
    return posixpath.normpath(posixpath.join("/xl", targets[links[sheet]])).lstrip("/")


def _open_document_cells(archive: ZipFile, sheet: str) -> _Shown:
    tables = fromstring(archive.read("content.xml")).iter(f"{_TABLE}table")
    table = {entry.get(f"{_TABLE}name"): entry for entry in tables}[sheet]
    bottom = 0
    for row in table.iter(f"{_TABLE}table-row"):
        top, bottom = bottom, bottom + int(row.get(f"{_TABLE}number-rows-repeated", 1))
        right = 0
        for cell in row:
            left, right = right, right + int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            text = cell.findtext("{*}p", "")
            if _VALUE in cell.attrib and re.fullmatch(r"0[0-9]+", text):
                check_extent(bottom, right)
                if float(cell.attrib[_VALUE]) == int(text):
                    yield from (
                        ((y, x), text) for y in range(top, bottom) for x in range(left, right)
                    )
