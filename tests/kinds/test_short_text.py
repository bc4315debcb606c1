"""Short text, from a bank to papers, marks, practice and exports."""

import json
import sqlite3
import tarfile
import zipfile

import pytest
from browser import chromium
from exporting import Export
from marked import Exam, exam_of
from playwright.sync_api import expect
from support import invoke, pages

import quizgen

BANK = """
## Division

Name the division that makes two equal cells.

Accept: mitosis, mitotic division
Wrong: meiosis
> Meiosis makes four cells.

Solution: The chromosomes are copied once.

## Cobalt

Give the symbol of cobalt.

Accept: Co
Wrong: CO
> That is carbon monoxide.
Match case: yes

## Others

Give one of the odd spellings.

**Accept:** l'été, H₂O; `Washington, D.C.`, 10², 2,2-dimethylpropane, __a_b__ & 5%, blank
"""
PROBLEMS = ["words/division", "words/cobalt", "words/others"]
# The problem, a student's answer, and its credit. None is for a marker to decide.
ANSWERS = [
    (0, "mitosis", 1),
    (0, "  MITOTIC\u00a0 division.", 1),
    (0, "ｍｉｔｏ\u00adｓｉｓ。", 1),
    (0, "Meiosis", 0),
    (0, "mitoses", None),
    (0, "1", None),
    (1, "Co.", 1),
    (1, "CO", 0),
    (1, "co", None),
    (2, "L’e\u0301te\u0301", 1),
    (2, "l'ete", None),
    (2, "h2o", 1),
    (2, "washington, d.c", 1),
    (2, "Washington", None),
    (2, "10²", 1),
    (2, "102", None),
    (2, "2,2–dimethylpropane", 1),
    (2, "__a_b__ & 5%", 1),
    (2, "blank", 1),
]
PYTHON = """
from quizgen import *

ONE, TWO = Mistake("one", "The first."), Mistake("two", "The second.")

@problem(1, minutes=1)
def animal():
    "An animal."
    return Question(
        ShortText("name", "Name it.", {}),
        ShortText("plural", "Give its plural.", answer=lambda name: name + "s"),
    )
"""


@pytest.fixture
def bank(tmp_path):
    (tmp_path / "words.md").write_text(BANK, encoding="utf-8")
    return tmp_path / "words.md"


def exam_text(bank, problems=PROBLEMS, top=""):
    return exam_of(problems, f"banks = [{json.dumps(str(bank))}]\n{top}", "points = 2")


def graded(exam, *rows):
    rows = [{"ID": paper["student"]} | row for paper, row in zip(exam.papers, rows, strict=False)]
    return json.loads(exam.grade(exam.write(rows), "--json", "--confirm-zeros").stdout)


def totals(done):
    return [student["total"] for student in done["students"]]


def shown(file, text):
    file.write_text(text, encoding="utf-8")
    return invoke("show", f"{file.stem}/animal", "--bank", file, "--json")


def test_listed_spellings_are_marked_and_others_wait_for_a_marker(bank, tmp_path):
    exam = Exam(tmp_path / "exam", exam_text(bank), "--copies", len(ANSWERS))
    empty = {"Q1": "-", "Q2": "-", "Q3": "-"}
    done = graded(exam, *(empty | {f"Q{at + 1}": typed} for at, typed, _ in ANSWERS))
    assert totals(done) == [credit and 2 for *_, credit in ANSWERS]
    assert len(done["faults"]) == sum(credit is None for *_, credit in ANSWERS)
    assert "needs a marker: the key has 'mitosis'" in done["faults"][0]["message"]
    feedback = exam.folder / "marks" / "feedback" / f"{exam.papers[3]['student']}.html"
    assert "Meiosis makes four cells." in feedback.read_text(encoding="utf-8")


def test_a_marker_settles_a_spelling_with_points_or_by_listing_it(bank, tmp_path):
    text = exam_text(bank, PROBLEMS[:1])
    exam = Exam(tmp_path / "exam", text, "--copies", 3)
    rows = {"Q1": "give 1.5"}, {"Q1": "mytosis", "Q1 points": "1"}, {"Q1": "karyokinesis"}
    assert totals(graded(exam, *rows)) == [1.5, 1, None]
    bank.write_text(BANK.replace("mitosis,", "mitosis, karyokinesis,"), encoding="utf-8")
    exam.build(text)
    assert totals(graded(exam, *rows)) == [1.5, 1, 2]


def test_mistakes_listed_after_printing_change_no_paper(bank, tmp_path):
    text = exam_text(bank, PROBLEMS[:1]) + "as_choices = true"
    boxes = Exam(tmp_path / "boxes", text, "--copies", 1)
    bank.write_text(BANK.replace("Wrong: m", "Wrong: fission\nWrong: m"), encoding="utf-8")
    ticks = Exam(tmp_path / "ticks", text, "--copies", 1)
    bank.write_text(BANK.replace("Wrong: m", "Wrong: fission\nWrong: a\nWrong: m"), "utf-8")
    for exam in (boxes, ticks):
        exam.build(text)
    box, tick = (exam.papers[0]["questions"][0]["parts"][0] for exam in (boxes, ticks))
    assert box["kind"] == "text"
    assert {option["text"] for option in tick["options"]} == {"mitosis", "meiosis", "fission"}


def test_a_named_mistake_is_followed_through(tmp_path):
    bank = tmp_path / "zoo.py"
    bank.write_text(PYTHON.replace("{}", 'answer=["cat", "kitty"], mistakes={ONE: "dog"}'))
    exam = Exam(tmp_path / "exam", exam_text(bank, ["zoo/animal"]), "--copies", 3)
    answers = [("kitty", "cats"), ("Dog", "dogs"), ("dog", "dogz")]
    assert totals(graded(exam, *({"Q1a": a, "Q1b": b} for a, b in answers))) == [2, 1, None]


@pytest.mark.parametrize("engine", ["latex", "typst"])
def test_only_the_key_prints_the_spellings(bank, tmp_path, engine):
    (tmp_path / "exam.toml").write_text(exam_text(bank), encoding="utf-8")
    built = quizgen.build(
        tmp_path / "exam.toml", copies=1, seed=1, engine=engine, output=tmp_path / "built"
    )
    paper, key = (
        " ".join(pages(next(built.folder.glob(f"{f}/*.pdf")))) for f in ("papers", "keys")
    )
    assert "itosis" not in paper and "eiosis" not in paper
    assert paper.count("Capital and small letters count as different.") == 1
    for words in ("mitotic division", "Meiosis makes four cells.", "Washington, D.C.", "& 5%"):
        assert words in key


def test_the_practice_page_marks_as_grade_does(bank, tmp_path):
    page = quizgen.practice("words", banks=bank, seed=1, output=tmp_path / "all.html").file
    one = quizgen.practice(PROBLEMS[0], banks=bank, seed=1, output=tmp_path / "one.html").file
    with chromium() as browser:
        tab = browser.new_page()
        tab.goto(page.as_uri())
        marks = tab.evaluate(
            """(answers) => Promise.all(answers.map(async ([id, typed]) =>
                 mark((await variantsOf(id))[0].parts[0].key, typed).credit))""",
            [[PROBLEMS[at], typed] for at, typed, _ in ANSWERS],
        )
        assert marks == [credit or 0 for *_, credit in ANSWERS]
        tab.goto(one.as_uri())
        for typed, said in (
            ("meiosis", "Meiosis makes four cells."),
            ("mitoses", "not an accepted spelling"),
            ("Mitosis", "Right."),
        ):
            tab.get_by_role("textbox").fill(typed)
            tab.get_by_role("textbox").press("Enter")
            expect(tab.locator(".question:visible .feedback")).to_contain_text(said)


def test_the_sheet_and_the_deck_have_the_answer(bank, tmp_path):
    options = {"banks": bank, "seed": 1}
    sheet = quizgen.practice("words", output=tmp_path / "sheet.pdf", **options).file
    assert "mitotic division" in " ".join(pages(sheet))
    with zipfile.ZipFile(
        quizgen.practice("words", output=tmp_path / "d.apkg", **options).file
    ) as z:
        collection = sqlite3.connect(z.extract("collection.anki2", tmp_path))
    assert "mitotic division" in str(collection.execute("select flds from notes").fetchall())
    collection.close()


def contents(path):
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return b"".join(map(archive.read, archive.namelist())).decode()
    if path.name.endswith(".tar.gz"):
        with tarfile.open(path) as archive:
            return b"".join(archive.extractfile(m).read() for m in archive if m.isfile()).decode()
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "to, sign, keeps_case",
    [
        ("moodle", 'type="shortanswer"', True),
        ("canvas", "short_answer_question", False),
        ("qti21", 'baseType="string"', True),
        ("qti3", 'base-type="string"', True),
        ("blackboard", "Fill in the Blank", False),
        ("brightspace", "NewQuestion,SA", True),
        ("openedx", "<stringresponse", True),
        ("gift", "=%100%[plain]mitotic division", False),
        ("json", '"match_case"', True),
    ],
)
def test_each_format_marks_what_it_can(bank, tmp_path, to, sign, keeps_case):
    export = Export(tmp_path, *PROBLEMS[:2], to=to, banks=[bank], auto_marked=True)
    assert sign in contents(export.path) and "mitotic division" in contents(export.path)
    assert [key["problem"] for key in export.keys.values()] == PROBLEMS[: 1 + keeps_case]


@pytest.mark.parametrize(
    "lines, message",
    [
        ("Accept:", "needs its spellings on the same line"),
        ("Accept: Co\nWrong: CO", "add `Match case: yes`"),
        ("Wrong: dog\nAccept: cat", "put `Wrong:` after `Accept:`"),
        ("Accept: cat\nIt purrs.", "this line is not in the question or its answer"),
        ("Accept: cat\nUnit: kg", "cannot be used together with `Accept:`"),
        ("Accept: $x^2$", "must be plain text"),
        ("Accept: cat, -", "cannot be told from an empty box"),
        ("Accept: cat\nMatch case: maybe", "must be yes or no"),
    ],
)
def test_a_mistake_in_markdown_is_explained(tmp_path, lines, message):
    done = shown(tmp_path / "zoo.md", f"## Animal\n\nName it.\n\n{lines}\n")
    assert done.exit_code and message in done.output and "zoo.md:" in done.output


@pytest.mark.parametrize(
    "keywords, message",
    [
        ("answer=[]", "needs a spelling"),
        ("answer=3", "is not a text"),
        ('answer="<<name>>"', "must be plain text"),
        ('answer="Co", mistakes={ONE: "CO"}', "Set match_case=True"),
    ],
)
def test_a_mistake_in_python_is_explained(tmp_path, keywords, message):
    done = shown(tmp_path / "zoo.py", PYTHON.replace("{}", keywords))
    assert done.exit_code and message in done.output


def test_stored_markdown_keeps_its_meaning(tmp_path):
    done = shown(tmp_path / "zoo.md", "## Animal\n\nName it.\n\nAnswer: cat\nAccept: kitty\n")
    [part] = json.loads(done.stdout)["parts"]
    assert part["kind"] == "written" and "Accept: kitty" in part["answer"]
    notes = tmp_path / "notes" / "notes.md"
    notes.parent.mkdir()
    notes.write_text("## Send\n\nAccept: text/html\n\n## Wait\n\n## Read\n", encoding="utf-8")
    (notes.parent / "words.md").write_text(BANK, encoding="utf-8")
    found = quizgen.list_problems(banks=notes.parent)
    assert {one.family for one in found} & {"notes", "words"} == {"words"}
