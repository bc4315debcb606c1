"""Class lists, from the file to the students."""

import os

import openpyxl
import pytest
import xlwt
from support import ROOT

from quizgen.core.errors import QuizgenError
from quizgen.exams.class_lists.read import read_roster

FOUR = [
    ("0012001", "Ada Brook"),
    ("0012002", "José Muñoz"),
    ("0012003", "Seán O’Brien"),
    ("0012004", "Zoë Müller"),
]
TWO = [("001", "Ada Brook"), ("002", "Tom Lee")]
PLAIN = "id,name\n001,Ada Brook\n002,Tom Lee\n"


def pairs(path, **options):
    return [(student.id, student.name) for student in read_roster(path, **options)]


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "class.csv"
        path.write_text(text, encoding="utf-8")
        return path

    return save


@pytest.fixture
def shared():
    folder = ROOT.parent / "shared" / "rosters"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("../shared/rosters is missing")
    return folder


@pytest.mark.parametrize(
    "name", ["plain.csv", "excel-semicolons.csv", "moodle.csv", "canvas.csv", "blackboard.xls"]
)
def test_real_shapes_give_the_same_four(shared, name):
    assert pairs(shared / name) == FOUR


def test_other_scripts_and_markup_stay_as_typed(shared):
    students = pairs(shared / "scripts.csv")
    assert len(students) == 8
    assert students[4] == ("s5", "নুসরাত জাহান")
    assert students[6:] == [("s7", r"R&D_100% {x} \textbf{y} #1 $5 <b>"), ("../s8", "=1+1")]


def test_the_example_has_rooms():
    students = read_roster(ROOT / "examples" / "class.csv")
    assert len(students) == 12
    assert students[7].details == {"id": "0024008", "name": "王小明", "room": "Main Hall"}


@pytest.mark.parametrize(
    "text",
    [
        "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
        "#001,#ada,Brook,Ada,#\n#002,#tom,Lee,Tom,#",
        "Sl. No.,Roll No.,Name of the Student,Father's Name\n"
        "1,001,Ada Brook,Al Brook\n2,002,Tom Lee,Bo Lee\n3,,,\nTotal,2,,",
        "#,Student #,Name\n1,001,Ada Brook\n2,002,Tom Lee",
        "STUDENT_NUMBER,studentName\n001,Ada Brook\n002,Tom Lee",
        "Student ID (required),Name *\n001,Ada Brook\n002,Tom Lee",
        'id,"Last, First"\n001,"Brook, Ada"\n002,"Lee, Tom"',
        'id,"Name (Last, First)"\n001,"Brook, Ada"\n002,"Lee,Tom"',
        "id,Name,Surname\n001,Ada,Brook\n002,Tom,Lee",
        "id,Name,Surname\n001,Ada Brook,Brook\n002,Tom Lee,Lee",
        "Matrikel-Nr.;Name;Vorname\n001;Brook;Ada\n002;Lee;Tom",
        "N° étudiant;NOM;Prenom\n001;Brook;Ada\n002;Lee;Tom",
        "Nº;Matrícula;Apellidos;Nombre\n1;001;Brook;Ada\n2;002;Lee;Tom",
        "序号,学号,姓名\n1,001,Ada Brook\n2,002,Tom Lee",
        "student,name\n001,Ada Brook\n002,Tom Lee",
        "id,student\n001,Ada Brook\n002,Tom Lee",
        "ID number,Username,Name\n,001,Ada Brook\n,002,Tom Lee",
        "Roll No,Student ID,Name\n001,001,Ada Brook\n002,002,Tom Lee",
        "Name:,Dr Ng\nMachine Learning, spring\n\n" + PLAIN,
        "Term 1\nid,name\n001,Ada Brook\nPage 1 of 2\nTerm 1\nid,name\n002,Tom Lee",
        "id,name\nSection A\n001,Ada Brook\nSection B\n002,Tom Lee",
        PLAIN + "\nTotal,2\n,2 students\nPrinted on 2 May\nLecturer:,Dr Ng\n-----,---\n",
        PLAIN + "Please return this list to the office.\n",
        'id,name\n\'001,Ada\xa0 Brook \n\u200b002,"Tom\nLee"',
        "Student,ID,SIS User ID,Section\n,,,Manual Posting\nPoints Possible,,,\n"
        '"Brook, Ada",5,001,A\n"Lee, Tom",6,002,A\n"Student, Test",7,,A',
        "Username,Student ID,Name\nada,001,Ada Brook\ntom,002,Tom Lee\nng_previewuser,,Dr Ng",
    ],
)
def test_shapes_of_one_list(saved, text):
    assert pairs(saved(text)) == TWO


@pytest.mark.parametrize(
    ("text", "student"),
    [
        ('id,name\n1,"Martin King, Jr."', ("1", "Martin King, Jr.")),
        ("id,Last,First,Middle\n1,Brook,Ada,May", ("1", "Ada May Brook")),
        ("学号,姓,名\n1,王,小明", ("1", "王小明")),
        ("MSSV,Họ,Tên\n1,Nguyễn Thị,Hương", ("1", "Nguyễn Thị Hương")),
        ("username,name\ntotal,Count Basie", ("total", "Count Basie")),
        ("id,name\nCS 24 001,Jimmy Page", ("CS 24 001", "Jimmy Page")),
        ("id,name\n12E345,Null", ("12E345", "Null")),
        ("id,name\n12001.0,Ada", ("12001", "Ada")),
    ],
)
def test_one_student(saved, text, student):
    assert pairs(saved(text)) == [student]


@pytest.mark.parametrize("text", ["id\n001\n002", "001\n002\n", "id,room\n001,Hall A\n002,Hall A"])
def test_ids_need_no_names(saved, text):
    assert pairs(saved(text)) == [("001", ""), ("002", "")]


def test_options_name_unusual_columns(saved):
    path = saved('Our class\nid,Badge,Clan,Called,"A, B"\n1,001,Brook,Ada,x\n2,002,Lee,Tom,y')
    assert pairs(path, id_column="badge", name_column="Called, Clan") == TWO
    assert pairs(path, name_column="A, B") == [("1", "x"), ("2", "y")]
    assert pairs(path, name_column="") == [("1", ""), ("2", "")]
    with pytest.raises(QuizgenError, match=r"--id-column names 'Bage'.*'Badge' \(column B\)"):
        read_roster(path, id_column="Bage")


def test_a_repeated_heading_loses_no_cell(saved):
    [student] = read_roster(saved("id,room,room\n1,A,B"))
    assert student.details == {"id": "1", "room": "A", "room (C)": "B"}


def test_the_list_is_found_among_sheets_and_no_section_is_lost(tmp_path):
    path = tmp_path / "class.xlsx"
    book = openpyxl.Workbook()
    book.active.append(["Exported by the registry"])
    sheets = {"A": FOUR[:2], "Marks": FOUR[:1], "B": FOUR[2:]}
    for title, students in sheets.items():
        sheet = book.create_sheet(title)
        for row in [("id", "name"), *students]:
            sheet.append(row)
    book.save(path)
    with pytest.raises(QuizgenError, match=r"sheet 'B' .* not on sheet 'A', such as '0012003'"):
        read_roster(path)
    book["B"].sheet_state = "hidden"
    book.save(path)
    assert pairs(path) == FOUR[:2]
    book["A"].append(FOUR[0])
    book.save(path)
    with pytest.raises(QuizgenError, match=r"sheet 'A': .*rows 2 and 4"):
        read_roster(path)


def test_a_register_in_excel(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Register"], [], [None, "S.No", "Roll No", "Name"]]:
        book.active.append(row)
    for serial, (id_, name) in enumerate(FOUR, 1):
        book.active.append([None, serial, int(id_), name])
        book.active.cell(serial + 3, 3).number_format = "0000000"
    book.active.append([None, "Total: 4"])
    book.active.merge_cells("A1:D1")
    book.save(tmp_path / "class.xlsx")
    assert pairs(tmp_path / "class.xlsx") == FOUR


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the list is empty"),
        ("id,name\n", "no students below the headings in row 1"),
        ("Title\n\nid,name\nab1,Ada\nab2,Tom\nAB1,Zoe", "'ab1' is in rows 4 and 6"),
        ("S.No,Name\n1,Ada\n2,Tom", r"'S.No' \(column A\).*--id-column"),
        ("001,Ada Brook\n002,Tom Lee", "put a row of headings"),
        ("Roll No,Reg No,Name\n1,901,Ada", r"'Roll No' \(column A\) or 'Reg No'.*--id-column"),
        ("id,name,id,name\n1,Ada,2,Tom", r"\(column A\) or 'id' \(column C\)"),
        ("id,Full name,Student name\n1,Ada,Tom", "could be the name.*--name-column"),
        ("id,Nimi\n1,Ada Brook\n2,Tom Lee", r"names may be in 'Nimi'.*--name-column"),
        ("id,Surname,Other names\n1,Brook,Ada", "only part of a name.*'Other names'"),
        (PLAIN + ",Jimmy Page\n,Count Basie", r"no id under 'id' \(column A\) in rows 4 and 5"),
        (PLAIN + ",Maria de la Luz dos Santos Silva", "no id .* row 4"),
        ("room,id,name\nRoom 1,001,Ada\nRoom 1,,Tom Lee", "no id .* row 3"),
        ("time,id,name\n9:30,001,Ada\n9:30,,Tom Lee", "no id .* row 3"),
        ("id,email\n001,a@example.edu\n,b@example.edu", "no id .* row 3"),
        (PLAIN + "003 Zoe Ng", "'003 Zoe Ng' in A4 is unlike"),
        (PLAIN + "Zoe Ng", "'Zoe Ng' in A4 is unlike"),
        (PLAIN + "003,Ng, Zoe", "row 4 has more cells"),
        (PLAIN + "2.02401E+11,Zoe", "A4 is 2.02401E.11: a spreadsheet has rounded"),
        (PLAIN + "#N/A,Zoe", "A4 is the spreadsheet error #N/A"),
        (PLAIN + "003,#REF!", "B4 is the spreadsheet error"),
        ('id,name\n1,"Ada\n2,Tom"\n3,Zoe', "B2 seems to include the next rows"),
        (PLAIN + "003," + "x" * 201, "B4 is over the limit of 200"),
        pytest.param("id\n" + "\n".join(map(str, range(10_001))), "10,000 students", id="large"),
    ],
)
def test_errors_are_named(saved, text, message):
    with pytest.raises(QuizgenError, match=rf"class\.csv: .*{message}"):
        read_roster(saved(text))


def test_the_older_excel_format_keeps_padded_zeros(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Class")
    for column, heading in enumerate(["Student ID", "Name"]):
        sheet.write(0, column, heading)
    sheet.write(1, 0, 12001, xlwt.easyxf(num_format_str="0000000"))
    sheet.write(1, 1, "José Muñoz")
    book.save(tmp_path / "class.xls")
    [student] = read_roster(tmp_path / "class.xls")
    assert (student.id, student.name) == ("0012001", "José Muñoz")
