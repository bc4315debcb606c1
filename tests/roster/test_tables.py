"""Delimited text and workbooks, as rows of text."""

import datetime
import zipfile

import openpyxl
import pytest
import xlsxwriter

from quizgen.core.errors import QuizgenError
from quizgen.core.spreadsheets.cells import address, position
from quizgen.core.spreadsheets.table import padded, read_table


def first_sheet(path):
    return padded(next(iter(read_table(path).sheets.values())))


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "table.csv").write_bytes(data)
        return first_sheet(tmp_path / "table.csv")

    return read


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.xlsx"


@pytest.mark.parametrize(
    ("data", "rows"),
    [
        (b"title\n\n,a, b \r\n", [["title", "", ""], ["", "", ""], ["", "a", "b"]]),
        (b"id;q\r1;0,5\r2;0,7", [["id", "q"], ["1", "0,5"], ["2", "0,7"]]),
        (b"id,q\n1,a;b;c\n2,a;c", [["id", "q"], ["1", "a;b;c"], ["2", "a;c"]]),
        (b"a, b\nc, d\nid\tn\n1\tx, y", [["a, b", ""], ["c, d", ""], ["id", "n"], ["1", "x, y"]]),
        (b'sep=|\na,b|="007"', [["a,b", "007"]]),
        (b'a, "b, ""c""\nd"\n', [["a", 'b, "c"\nd']]),
        (b"", []),
    ],
)
def test_delimited_text(read, data, rows):
    assert read(data) == rows


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8-sig", ["Zoë", "王小明"]),
        ("utf-16", ["Zoë", "王小明"]),
        ("mac-roman", ["François Lefèvre", "Hélène Côté", "Anaïs Noël"]),
        ("cp1252", ["José Muñoz", "Seán O’Brien", "Zoë Müller"]),
        ("cp1254", ["Ayşe Yılmaz", "Çağla Öztürk", "İbrahim Şahin"]),
        ("cp1251", ["Анна Смирнова", "Иван Петров", "Ольга Кузнецова"]),
        ("gbk", ["王小明", "李华", "张伟", "刘芳"]),
        ("cp932", ["山田太郎", "佐藤花子", "鈴木一郎"]),
    ],
)
def test_encodings(read, encoding, names):
    text = "id,name\r\n" + "".join(f"00{n},{name}\r\n" for n, name in enumerate(names))
    assert [row[1] for row in read(text.encode(encoding))[1:]] == names


def test_one_accent_late_in_a_long_file(read):
    assert read(("1,Ada Brook\n" * 20_000 + "2,Zoë").encode())[-1] == ["2", "Zoë"]


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (12001.0, "General", "12001"),
        (202400120010001, "General", "202400120010001"),
        (0.1 + 0.2, "0.00", "0.3"),
        (0.556, "0%", "55.6%"),
        (0.07, "0.0%", "7%"),
        (7, '0"%"', "7"),
        (3, '0" points"', "3"),
        (12001, "0000000", "0012001"),
        (12001, "000", "12001"),
        (12001, '"S0"000000', "S0012001"),
        (12001, r"000\-0000;@", "001-2001"),
        (2.5, "00", "2.5"),
        ("12", "0000", "12"),
        (True, "General", "TRUE"),
        (datetime.date(2024, 5, 9), "d-mmm", "2024-05-09"),
        ("#DIV/0!", "General", "#DIV/0!"),
        ("=5/9", "General", "=5/9"),
    ],
)
def test_a_cell_keeps_its_place_and_meaning(path, value, number_format, text):
    book = openpyxl.Workbook()
    book.active["B3"] = value
    book.active["B3"].number_format = number_format
    book.save(path)
    assert first_sheet(path) == [["", ""], ["", ""], ["", text]]


def test_sheets(path):
    with xlsxwriter.Workbook(path) as book:
        hidden, first, second = map(book.add_worksheet, ["Hidden", "First", "Second"])
        first.activate()
        hidden.hide()
        first.write_formula("A1", "=3+4", book.add_format({"num_format": "000"}), 7)
        second.write("A1", 8)
    assert read_table(path).sheets == {"First": [["007"]], "Second": [["8"]]}


def test_open_document(path):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            '<table:table table:name="A"><table:table-row>'
            '<table:table-cell table:number-columns-repeated="2"/>'
            '<table:table-cell office:value-type="float" office:value="12">'
            "<text:p>0012</text:p></table:table-cell></table:table-row></table:table>"
            '<table:table table:name="B"><table:table-row table:number-rows-repeated="2">'
            '<table:table-cell office:value-type="percentage" office:value="0.556" '
            'table:number-columns-repeated="2"><text:p>56%</text:p></table:table-cell>'
            "</table:table-row></table:table>"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    assert read_table(path).sheets == {"A": [["", "", "0012"]], "B": [["55.6%"] * 2] * 2}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('<fill><patternFill patternType="none"/></fill>', "<fill/>"),
        ("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"),
    ],
    ids=["an empty style", "Strict Open XML"],
)
def test_a_workbook_from_another_program(path, old, new):
    with xlsxwriter.Workbook(usual := path.with_stem("usual")) as book:
        book.add_worksheet().write("A1", 7, book.add_format({"num_format": "000"}))
    with zipfile.ZipFile(usual) as source, zipfile.ZipFile(path, "w") as changed:
        assert old in source.read("xl/styles.xml").decode()
        for name in source.namelist():
            changed.writestr(name, source.read(name).decode().replace(old, new))
    assert first_sheet(path) == [["007"]]


def test_a_far_cell_is_refused_before_memory_runs_out(path):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "id")
        sheet.write("XFD1048576", "x")
    with pytest.raises(QuizgenError, match="reaches XFD1048576"):
        first_sheet(path)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'id,name\n1,"Ada\n2,Tom\n', "row 2 opens a quotation mark"),
        (b"PK\x03\x04 cut short", "damaged workbook"),
        (b"\xd0\xcf\x11\xe0 cut short", "damaged workbook"),
        (b"%PDF-1.7\n", "not a CSV file or a workbook"),
        (b"<html><table>", "not a CSV file or a workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a CSV file or a workbook"),
    ],
)
def test_faults_are_named(read, data, message):
    with pytest.raises(QuizgenError, match=rf"table\.csv: .*{message}"):
        read(data)


def test_a_missing_file(path):
    with pytest.raises(QuizgenError, match=r"Cannot read .*book\.xlsx: No such"):
        first_sheet(path)


@pytest.mark.parametrize(("name", "place"), [("A1", (0, 0)), ("Z3", (2, 25)), ("AA9", (8, 26))])
def test_addresses(name, place):
    assert address(*place) == name
    assert position(name) == place
