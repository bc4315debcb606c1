"""The files that marking reads and writes, as their readers see them."""

import csv
import json
import random
from io import BytesIO

import lxml.html
import openpyxl
import pytest
from support import invoke

from quizgen import QuizgenError
from quizgen.commands.grade import grade
from quizgen.marking.workbook import responses_workbook

ROWS = "007|0.5|500|70", "008|0.75|750|"
MISTAKEN = "007|4/3|750|70", ROWS[1]


def text_of(page):
    return " ".join(lxml.html.parse(page).find("body").text_content().split())


def test_the_responses_workbook_is_empty_text_and_repeatable(sitting):
    data = responses_workbook(sitting.manifest)
    assert data == (sitting.folder / "responses.xlsx").read_bytes()
    sheet = openpyxl.load_workbook(BytesIO(data))["Responses"]
    head, *rows = sheet.iter_rows(values_only=True)
    assert head == ("ID", "Name", "Code", "Absent", "Q1a", "Q1b", "Q1 points", "Q2", "Q2 points")
    assert [row[0] for row in rows] == ["007", "008", "a/9", None, None]
    assert [row[2] for row in rows] == [paper.code for paper in sitting.manifest.papers]
    assert not any(cell for row in rows for cell in row[3:])
    assert sheet["B4"].data_type == "s"
    assert {column.number_format for column in sheet.column_dimensions.values()} == {"@"}


def test_the_workbook_is_read_back(sitting, tmp_path):
    book = openpyxl.load_workbook(sitting.folder / "responses.xlsx")
    typed = {"E2": "3/4", "F2": 750, "I2": 1.5, "D3": "x", "A5": "a/9", "G5": "2", "H5": "-"}
    for address, value in typed.items():
        book["Responses"][address] = value
    book.save(tmp_path / "typed.xlsx")
    graded = grade(sitting.folder, tmp_path / "typed.xlsx")
    assert [one.total for one in graded.students] == [3.5, None, 2]
    assert (graded.faults, graded.notes) == ((), ())


def test_no_table_shows_a_total_that_is_not_final(sitting):
    folder = sitting.grade(*ROWS).folder
    with (folder / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file))[1:] == [
            ["007", "Ada Lovelace", "3", "4", "75", "final"],
            ["008", "<b>Bob</b>", "", "4", "", "incomplete"],
            ["a/9", "'=Cy()", "", "4", "", "not yet marked"],
        ]
    book = openpyxl.load_workbook(folder / "marks.xlsx")
    _, ada, bob, _ = book["Marks"].iter_rows(values_only=True)
    assert ada[3:] == (3, 4, 75, "final", None, 1, 2)
    assert bob[3:] == (None, 4, None, "incomplete", 2, 2, "not yet marked")
    assert [cell.value for cell in book["Parts"][2]] == ["007", "Ada Lovelace", 0, 1, 2]
    assert book["Marks"]["B4"].data_type == "s"


def test_feedback_names_mistakes_and_only_its_own_student(sitting):
    pages = sitting.grade(*MISTAKEN).folder / "feedback"
    ada, bob = text_of(pages / "007.html"), text_of(pages / "008.html")
    assert "3 out of 4" in ada and "The total goes underneath." in ada
    assert "Bob" not in ada and sitting.papers["008"].code not in ada
    assert "<b>Bob</b>" in bob and "no total yet" in bob and "The key has" not in bob


def test_marking_again_removes_stale_pages_and_no_others(sitting, tmp_path):
    pages = sitting.grade(*ROWS, output=tmp_path).folder / "feedback"
    (pages / "mine.html").write_text("mine")
    sitting.grade("a/9|-|-|-", output=tmp_path)
    assert sorted(page.name[:4] for page in pages.iterdir()) == ["a_9-", "mine"]


def test_results_never_overwrite_responses(sitting, tmp_path):
    own = sitting.sheet(*ROWS).rename(tmp_path / "gradebook.csv")
    with pytest.raises(QuizgenError, match="would overwrite"):
        grade(sitting.folder, own, output=tmp_path)
    assert "0.5,500" in own.read_text()


def test_a_small_class_gets_no_statistics(sitting):
    report = sitting.grade(*MISTAKEN).folder / "report.html"
    assert text_of(report).count("Left out") == 3
    assert "upside-down" in text_of(report) and "Ada" not in text_of(report)


def test_the_report_finds_the_harder_sibling(sit):
    pool = '[[question]]\ntopics = ["sample/share", "sample/total"]\npoints = 4\n'
    sat, chance = (
        sit(pool + '[[question]]\nproblem = "sample/every-kind"', copies=40),
        random.Random(1),
    )
    rows = [
        f"{name}|{chance.randint(0, 2) + 2 * (paper.questions[0].problem == 'sample/total')}|"
        f"{chance.randint(0, 8)}"
        for name, paper in sat.papers.items()
    ]
    report = sat.grade(*rows, head="ID|Q1 points|Q2 points").folder / "report.html"
    assert "sample/share proved harder" in text_of(report)
    assert "sample/total proved" not in text_of(report)
    assert len(lxml.html.parse(report).findall(".//img")) == 2


def test_the_command(sitting):
    def run(row, *options):
        arguments = ["grade", str(sitting.folder), str(sitting.sheet(row)), *options]
        return invoke(*arguments)

    done = run("007|0.75|1|70", "--void", "1b", "--json")
    assert (done.exit_code, json.loads(done.stdout)["students"][0]["total"]) == (0, 3)
    done = run("007|oops|750|70")
    assert done.exit_code == 1
    assert "cell B2 (007): cannot read 'oops'" in done.stderr
    assert "1 incomplete, 2 not yet marked" in done.stdout
