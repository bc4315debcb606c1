"""Brightspace's CSV, read as the vendor's template describes it."""

import csv
import io
import re
from collections import Counter
from html import escape
from zipfile import ZipFile

import one_task
import pytest
from exporting import HOSTILE, Export
from one_task import Question, bank_in, exam_in, family_in, images_in, words
from short_answers import SPELLINGS, entry_in, short_answers

pytestmark = pytest.mark.xdist_group("brightspace")

KINDS = {"SA": "text", "MC": "single", "MS": "several", "M": "match", "O": "order", "WR": "essay"}


def read(block):
    def rows(name):
        return [row[1:] for row in block if row[0] == name]

    def rich(name, column=0):
        assert all(row[column + 1] == "HTML" for row in rows(name))
        return [row[column] for row in rows(name)]

    question = Question(
        rows("Title")[0][0],
        KINDS[block[0][1]],
        float(rows("Points")[0][0]),
        *rich("QuestionText"),
        *rich("Feedback"),
        options=rich("Option", 1) + rich("Choice", 1) + rich("Item"),
        items=rich("Match", 1),
        feedback=[escape(row[3]) for row in rows("Option")],
        guide="".join(rich("AnswerKey")),
    )
    weights = [row[0] for row in rows("Option")]
    if question.kind == "single":
        assert sorted(weights) == ["0"] * (len(weights) - 1) + ["100"]
        question.right = weights.index("100")
    elif question.kind == "several":
        assert set(weights) == {"0", "1"}
        question.right = {index for index, weight in enumerate(weights) if weight == "1"}
    elif question.kind == "text":
        assert {row[0] for row in rows("Answer")} == {"100"}
        question.right = [row[1:3] for row in rows("Answer")]
    elif question.kind == "match":
        numbers = [row[0] for row in rows("Choice")]
        question.right = [numbers.index(row[0]) for row in rows("Match")]
    return question


class Library(Export):
    def __init__(self, folder, *sources, **options):
        super().__init__(folder, *sources, to="brightspace", **options)
        parts = [path for path in self.result.files if path.suffix != ".zip"]
        self.text = "".join(path.read_bytes().decode("utf-8-sig") for path in parts)
        self.rows = list(csv.reader(io.StringIO(self.text, newline="")))
        self.blocks = []
        for row in self.rows:
            if row[0] == "NewQuestion":
                self.blocks.append([])
            if row[0] and not row[0].startswith("//"):
                self.blocks[-1].append(row)
        self.questions = list(map(read, self.blocks))

    def starts_a_formula(self):
        return [c for row in self.rows for c in row if c.lstrip().startswith(tuple("=+-@"))]


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    return Library(tmp_path_factory.mktemp("brightspace"), banks=(), variants=2)


def test_every_problem_marks_as_its_key(bank):
    one_task.check_whole_bank(bank.questions, bank)


def test_the_file_is_utf8_with_five_cells_on_every_line(bank, tmp_path):
    assert bank.data.startswith(b"\xef\xbb\xbf// ")
    for library in (bank, Library(tmp_path, "sample/every-kind")):
        assert {len(row) for row in library.rows} == {5}
        assert library.text.count("\n") == len(library.rows)
        assert not library.starts_a_formula()


def test_ticking_every_box_earns_nothing_and_pairs_share_equally(bank):
    rules = {(block[0][1], row[1]) for block in bank.blocks for row in block if row[0] == "Scoring"}
    assert rules == {("MS", "AllOrNothing"), ("M", "EquallyWeighted"), ("O", "EquallyWeighted")}


def test_a_search_for_a_pools_mark_finds_just_its_variants(bank):
    marks = Counter(question.title.partition("] ")[0] for question in bank.questions)
    assert len(marks) == bank.result.pools and max(marks.values()) == 2
    ids = [row[1] for row in bank.rows if row[0] == "ID"]
    assert len(set(ids)) == bank.result.questions


def test_every_image_is_in_the_zip_beside_it(bank):
    lifted = {row[1] for row in bank.rows if row[0] == "Image"}
    inline = images_in(*(cell for row in bank.rows for cell in row if "<img" in cell))
    assert lifted and all(image.get("alt") for image in inline)
    with ZipFile(bank.result.files[-1]) as archive:
        assert all(archive.read(name).startswith(b"\x89PNG") for name in archive.namelist())
        names = {f"images/{name}" for name in archive.namelist()}
    assert names == lifted | {image.get("src") for image in inline}


def test_a_figure_leaves_its_description_and_a_student_sees_no_secret(tmp_path):
    library = Library(tmp_path, "sample/every-kind")
    one_task.check_secrecy(library.questions)
    first, drawing = library.questions[0], library.questions[-1]
    assert "Figure: Two points in a box." in words(first.stem)
    assert "if a & b:\n    c" in words(first.stem)
    assert all(words(option).endswith(" kg") for option in first.options)
    assert ["Difficulty", "4", "", "", ""] in library.blocks[0]
    described = [image.get("alt") for image in images_in(drawing.stem)]
    assert described == ["Two points in a box.", "Blank axes."]


def test_text_arrives_as_typed(tmp_path):
    library = Library(tmp_path, "hostile")
    one_task.check_hostile(library.questions)
    assert f"Has {HOSTILE}" in words(library.questions[-1].guide)
    assert not library.starts_a_formula()


def test_feedback_starts_no_formula(tmp_path):
    options = '{"a": "A", q.Mistake("slip", "=1+1 is no reason."): "B"}'
    banks = bank_in(tmp_path, f'q.Choice("c", "Which?", options={options}, answer="a")')
    library = Library(tmp_path, "own", banks=banks)
    assert "=1+1 is no reason." in library.text and not library.starts_a_formula()


def test_an_exam_keeps_its_instructions_as_comments_and_is_stable(tmp_path):
    library = Library(tmp_path, exam_in(tmp_path), variants=3)
    comments = "\n".join(row[0] for row in library.rows if row[0].startswith("//"))
    for text in ('=Mid <term> & "more"', "Use no notes", "45 minutes", "sample/total"):
        assert text in comments
    assert not library.starts_a_formula()
    assert Library(tmp_path, exam_in(tmp_path), variants=3).data == library.data


def marker(answers):
    """Plain text ignores case. A regular expression heeds it, and may fit any part of the text."""

    def fits(typed, text, kind):
        return re.search(text, typed) if kind == "regexp" else typed.lower() == text.lower()

    return lambda typed: (any(fits(typed, *answer) for answer in answers), "")


def test_a_short_answer_accepts_its_spellings_and_no_others(tmp_path):
    library = Library(tmp_path, "own", banks=family_in(tmp_path, short_answers()))
    assert len(library.questions) == len(SPELLINGS) and not library.starts_a_formula()
    for question in library.questions:
        entry_in(question.stem).check(marker(question.right), has_feedback=False)
