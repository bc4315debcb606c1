"""What a workbook shows and calamine does not report: zeros, percentages, unworked formulas.

An id typed as 12001 in a cell formatted 0000000 is 0012001 to everyone who looks at it. A reply
typed as 55.6% is stored as 0.556, which would be wrong where a percentage is asked for.
"""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from quizgen.core.spreadsheets.archive import check_unpacked_size, excel_cells, open_document_cells
from quizgen.core.spreadsheets.cells import Extent

_Shown = Iterator[tuple[str, int, int, str]]
_LITERAL = r'"[^"]*"|\\.|[- ]'
_PADDING = re.compile(rf"(?:0|{_LITERAL})+")
_PERCENT = "%"
_BUILT_IN = {"9": "0%", "10": "0.00%"}
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_WHOLE = re.compile(r"([0-9]+)(?:\.0*)?")


def shown_cells(data: bytes) -> dict[str, dict[tuple[int, int], str]]:
    """Text by sheet, row and column, for the cells whose value would mislead."""
    sheets: dict[str, dict[tuple[int, int], str]] = defaultdict(dict)
    for sheet, row, column, text in _zipped(data) if data.startswith(b"PK") else _old_excel(data):
        sheets[sheet][row, column] = text
    return sheets


def _old_excel(data: bytes) -> _Shown:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except Exception as error:  # xlrd meets damage with errors of every kind.
        raise ValueError(error) from error
    formats = _those_that_matter(book.format_map[one.format_key].format_str for one in book.xf_list)
    extent = Extent()
    for sheet in book.sheets():
        extent.start_sheet()
        for row, cells in enumerate(sheet.get_rows()):
            for column, cell in enumerate(cells):
                if text := str(cell.value):
                    extent.reach(row + 1, column + 1, len(text))
                code = formats.get(str(cell.xf_index))
                if cell.ctype == xlrd.XL_CELL_NUMBER and (shown := _formatted(text, code)):
                    yield sheet.name, row, column, shown


def _zipped(data: bytes) -> _Shown:
    with ZipFile(io.BytesIO(data)) as archive:
        check_unpacked_size(archive)
        yield from (_open_document if "content.xml" in archive.namelist() else _excel)(archive)


def _excel(archive: ZipFile) -> _Shown:
    formats = _formats(archive)
    for sheet, row, column, cell in excel_cells(archive):
        if text := _excel_text(cell, formats):
            yield sheet, row, column, text


def _open_document(archive: ZipFile) -> _Shown:
    for sheet, rows, columns, cell in open_document_cells(archive):
        text = cell.findtext("{*}p", "")
        value = cell.get(f"{_OFFICE}value", "")
        if cell.get(f"{_OFFICE}value-type") == "percentage":
            text = _formatted(value, _PERCENT) or text
        elif not (value and re.fullmatch(r"0[0-9]+", text) and float(value) == int(text)):
            continue
        yield from ((sheet, row, column, text) for row, column in product(rows, columns))


def _excel_text(cell: Element, formats: dict[str, str]) -> str | None:
    if cell.get("t", "n") != "n":
        return None
    inside = {child.tag.rpartition("}")[2]: child.text or "" for child in cell}
    value = inside.get("v", "")
    if "f" in inside and not value:
        return f"={inside['f']}"
    return _formatted(value, formats.get(cell.get("s", "0")))


def _formatted(number: str, code: str | None) -> str | None:
    if code == _PERCENT and number:
        return f"{100 * float(number):.15g}%"
    whole = code and _WHOLE.fullmatch(number)
    return _filled(code, whole[1]) if code and whole else None


def _filled(padding: str, digits: str) -> str:
    """Digits fill a format's zeros from the right, and the first zero takes any left over."""
    tokens = re.findall(rf"0|{_LITERAL}", padding)
    digits = digits.zfill(tokens.count("0"))
    first = len(digits) - tokens.count("0") + 1
    pieces = iter([digits[:first], *digits[first:]])
    return "".join(
        next(pieces) if token == "0" else token.strip('"').removeprefix("\\") for token in tokens
    )


def _formats(archive: ZipFile) -> dict[str, str]:
    """The formats that pad with zeros or show percent, by the number of each style with one."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = fromstring(archive.read("xl/styles.xml"))
    codes = _BUILT_IN | {
        entry.get("numFmtId", ""): entry.get("formatCode", "")
        for entry in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    used = (
        codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/{*}xf")
    )
    return _those_that_matter(used)


def _those_that_matter(formats: Iterable[str]) -> dict[str, str]:
    kept = {}
    for number, written in enumerate(formats):
        code = re.sub(r"\[[^][]*]", "", written).split(";")[0]
        marks = re.sub(_LITERAL, "", code)
        if _PERCENT in marks:
            kept[str(number)] = _PERCENT
        elif _PADDING.fullmatch(code) and marks.count("0") > 1:
            kept[str(number)] = code
    return kept
