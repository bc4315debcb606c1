"""Exam files, class lists and responses as people type and save them."""

import openpyxl
import pytest

from quizgen import QuizgenError, grade
from quizgen.exams.class_lists.read import read_roster
from quizgen.exams.file.read import read_exam

QUESTION = '\n[[question]]\nproblem = "a/b"\n'


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "exam.toml").write_bytes(text.encode())
        return read_exam(tmp_path / "exam.toml")

    return read


@pytest.mark.parametrize(
    "text",
    [
        'title\xa0=\xa0"A\xa0: B"\n\xa0 [[question]]\nproblem =\u202f"a/b"\u200b',
        'title = "A\xa0: B"\r[[question]]\rproblem = "a/b"\r',
        '# it\'s "open\ntitle = """A\xa0: B"""\xa0# $\\times$\n\ufeff' + QUESTION,
    ],
)
def test_odd_spaces_matter_only_inside_text(read, text):
    assert read(text).exam == read(f'title = "A\xa0: B"{QUESTION}').exam


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('instructions = "Use $2 \\times 3$."', r":2: in double quotes, \\times loses"),
        ('instructions = """\nFind\n$\\beta$."""', r":4: in double quotes, \\beta loses"),
        ('instructions = ["$\\nu$"]', r"\\nu loses"),
        ("```toml", "Delete this line"),
        ("minutes: 90", "not a colon"),
        ("minutes = 90 min", "without units"),
        ("date = 3/4/2027", "quotation marks"),
        ("course = „Léa’s“", "straight quotation marks"),
        ('course = "Léa’s" x', r"statement\.$"),
        ("minutes = 2,5", "with a point"),
        ('title = "Again"', "given twice"),
        ("minutes = 1e9999999999999999999999", "too long or too large"),
        pytest.param("course = 0x" + "f" * 5000, "too long or too large", id="hexadecimal"),
        pytest.param("minutes = " + "9" * 5000, "too long or too large", id="digits"),
        ("[[question]]\ntier = 1\npoints = 1e-999999", "multiple of 0.5"),
        ("[[question]]\ntier = 1\npoints = nan", "'points' should be a finite number"),
    ],
)
def test_a_mistake_in_an_exam_is_named(read, line, message):
    with pytest.raises(QuizgenError, match=message):
        read(f'title = "Quiz"\n{line}{QUESTION}')


@pytest.mark.parametrize(
    ("text", "message"),
    [("# soon\n", "is empty"), (f'title = " "{QUESTION}', "missing"), ("title =", "toml:1: ")],
)
def test_an_unfinished_exam(read, text, message):
    with pytest.raises(QuizgenError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"'$2 \times 3$'", r"$2 \times 3$"),
        (r'"$2 \\times 3$"', r"$2 \times 3$"),
        (r'"$x$.\nuse ink"', "$x$.\nuse ink"),
    ],
)
def test_backslashes_that_are_meant(read, typed, meant):
    assert read(f'title = "Q"\ninstructions = {typed}{QUESTION}').exam.instructions == meant


def test_a_windows_path_works_everywhere(read, tmp_path):
    (bank := tmp_path / "my banks" / "new").mkdir(parents=True)
    assert read(f"title = 'Q'\nbanks = 'my banks\\new'{QUESTION}").banks() == [bank]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (r'"banks\new"', "single quotes"),
        (r'"\u0000"', "not a path"),
        ("'~nobody-at-all/x'", "cannot open|does not exist"),
        pytest.param(repr("x" * 5000), "cannot open|does not exist", id="long"),
    ],
)
def test_what_is_no_path(read, typed, message):
    with pytest.raises(QuizgenError, match=f"toml:2: .*({message})"):
        read(f"title = 'Q'\nlogo = {typed}{QUESTION}").logo()


def test_a_layout_in_a_code_page_is_named(read, tmp_path):
    (tmp_path / "paper.tex").write_text("Prüfung", encoding="cp1252")
    with pytest.raises(QuizgenError, match=r"paper\.tex is not UTF-8"):
        read(f"title = 'Q'\ntemplates = '.'{QUESTION}").templates()


@pytest.mark.parametrize(
    "data",
    ["Ma³gorzata Brook".encode(), "JosÃ© Brook".encode(), "Zo\ufffd Brook".encode()],
)
def test_a_garbled_name_is_not_printed(tmp_path, data):
    (tmp_path / "class.csv").write_bytes(b"id,name\n1,Ada Brook\n2," + data)
    with pytest.raises(QuizgenError, match=r"name in B3.*garbled.*CSV UTF-8"):
        read_roster(tmp_path / "class.csv")


def test_a_build_shows_how_it_read_a_code_page(course):
    assert course.build().notes == ()
    course.roster.write_text("id,name\n007,Seán O’Brien\n008,Zoë Müller", encoding="cp1252")
    [note] = course.build().notes
    assert "Seán O’Brien" in note and "CSV UTF-8" in note


def test_a_sheet_formatted_to_its_last_row(tmp_path):
    (tmp_path / "class.csv").write_bytes(b"id,name,,\r\n1,Ada,,\r\n" + b",,,\r\n" * 60_000)
    assert [one.name for one in read_roster(tmp_path / "class.csv")] == ["Ada"]


@pytest.mark.parametrize(
    "text",
    [
        "Student No.;1 (a);1 (b);2\n7.0;0,75;750;70\nAverage;0,75;750;70\n",
        "StudentID,Q1a,Q1b,Q2\n００７\u200b,0.75,750,70\nTotal:,1,1,1\n",
    ],
)
def test_responses_from_a_sheet_of_ones_own(course, text):
    graded = course.grade(text)
    assert (graded.students[0].total, graded.faults) == (4, ())


def test_responses_behind_a_cover_sheet_and_before_a_copy(course):
    book = openpyxl.Workbook()
    book.active["A1"] = "Marked on Monday"
    for name in ("Marks", "Copy"):
        sheet = book.create_sheet(name)
        sheet.append(["ID", "Q1a", "Q1b", "Q2"])
        sheet.append([7, 0.75, 750, "?"])
    book.save(course.folder / "typed.xlsx")
    graded = grade(course.built, course.folder / "typed.xlsx")
    assert graded.students[0].so_far == 2
    assert graded.faults[0].address.endswith("sheet 'Marks', cell D2")
    assert "To mark 'Copy' too" in graded.notes[0]
