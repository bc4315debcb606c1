import csv
import datetime
import os
import subprocess
import sys
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image
from pypdfium2 import PdfDocument
from support import ROOT, SAMPLE_BANK
from typeset import ADA, ENTRY, MARGIN, exam_of, letters, paper, printed, texts_of

from quizgen import QuizgenError
from quizgen.exams.file.model import Section
from quizgen.exams.papers.paper import Seat
from quizgen.render.engines import Engine
from quizgen.render.latex.scripts import is_beyond_tex
from quizgen.render.pages import fonts
from quizgen.render.pages.labels import language

pytestmark = pytest.mark.xdist_group("layout")

LANGUAGES = ("de", "fr", "es", "pt", "it")
PAPER_BLOCKS = (
    "footer_left footer_right institution candidate points_table instructions answer_grid "
    "section question prompt answer room end formula_sheet back"
)
KEY_BLOCKS = "footer_left footer_right candidate final_answers question working verdict lesson back"


def layouts(own=None, logo=None, **exam):
    return Engine("latex").layouts(exam_of(**exam), own, logo)


@pytest.fixture
def typeset(tmp_path):
    """Sets documents in one run. Gives its PDF, and the text of each document's pages."""

    def run(made, *documents):
        done = printed(Engine("latex"), made, documents, tmp_path)
        assert done.overflows == []
        return done.batches[0].pdf, texts_of(done)

    return run


def test_the_shared_names_print_on_paper_and_key(typeset):
    path = ROOT.parent / "shared" / "rosters" / "scripts.csv"
    if not path.exists():
        assert not os.environ.get("CI"), f"{path} is missing"
        pytest.skip("the shared class lists are not here")
    rows = list(csv.reader(path.read_text("utf-8").splitlines()))[1:]
    made, papers = layouts(), [paper(Seat(id, "student", name)) for id, name in rows]
    _, texts = typeset(made, *(made.paper(p, ()) for p in papers), *map(made.key, papers))
    for (id, name), [first, *_] in zip(rows * 2, texts, strict=True):
        assert id in first
        # Shaped scripts come out of a PDF in the order drawn, not the order typed.
        assert set(name) <= set(first) if id in ("s5", "s6") else name in first


def test_a_name_that_runs_leftwards_is_in_order_and_in_its_place(typeset):
    names = ["אב גד", "אב " + "ממממממ " * 5 + "גד"]
    made = layouts()
    pdf, _ = typeset(made, *(made.paper(paper(Seat("1", "student", n)), ()) for n in names))
    for page in (0, 1):
        left = {mark: box[0] for mark, _, box in letters(pdf, [page])}
        assert left["א"] > left["ב"] > left["ג"] > left["ד"]
        assert MARGIN + 28 < left["ד"] < MARGIN + 40


def test_every_character_left_to_tex_is_one_that_it_has(typeset):
    marks = [chr(code) for code in (*range(0x21, 0x3000), *range(0xFB00, 0xFB07))]
    kept = " ".join(mark for mark in marks if not is_beyond_tex(mark))
    made = layouts(title="All")
    seat = Seat("1", "student", kept)
    document = made.paper(paper(seat), ())
    assert not document.pictures
    assert "Ž" in typeset(made, document)[1][0][0]


def test_an_exam_in_another_script_wraps_inside_the_margins(typeset):
    made = layouts(
        title="机器学习期中考试" * 6,
        course="Μηχανική μάθηση",
        institution="Đại học Huế",
        instructions="Ответьте на **все** вопросы, где $x^2$ дан. " * 12,
        labels={"question": "Задача {}", "page": "第{}页，共{}页"},
    )
    section = Section(title="Часть первая", question=[ENTRY])
    pdf, [[page]] = typeset(made, made.paper(paper(section=section), ()))
    for words in ("Μηχανική μάθηση", "Đại học Huế", "Часть первая", "Задача 1", "第1页，共1页"):
        assert words.replace(" ", "") in page.replace(" ", "")
    assert page.count("вопросы") == 12 and page.count("机") == 6
    for mark, size, (left, _, right, _) in letters(pdf, [0]):
        assert MARGIN - 1 < left < right < 596 - MARGIN
        assert size > 17 or mark != "机"


def test_typst_is_loaded_only_for_a_name_that_needs_it():
    script = """
import sys
from quizgen.exams.file.model import Entry, Exam
from quizgen.render.engines import Engine
from quizgen.exams.papers.paper import Paper, Seat
made = Engine("latex").layouts(Exam(title="χ² ≤ 3", question=[Entry(problem="")], language="fr"))
for name in ("\\u0141ukasz Zoe\\u0308 O\\u2019Neil", "\\u738b"):
    made.key(Paper(Seat("1", "student", name), "", ()))
    print("typst" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["False", "True"], done.stderr


@pytest.mark.parametrize(
    ("name", "package"), [("李雷", "fonts-wqy-microhei"), ("சிவா", "fonts-noto-core")]
)
def test_a_missing_font_names_the_student_and_the_package(monkeypatch, name, package):
    import typst

    bare = typst.Compiler(ignore_system_fonts=True)
    monkeypatch.setattr(fonts, "compiler", lambda: bare)
    monkeypatch.setattr(fonts, "can_print", fonts.can_print.__wrapped__)
    with pytest.raises(QuizgenError, match=f"Student s9: .*{name}.*apt-get install {package}"):
        layouts().paper(paper(Seat("s9", "student", name)), ())


def test_each_kind_of_seat_has_its_title_block(typeset):
    made = layouts()
    seats = [ADA, Seat("007"), Seat("A", "version"), Seat("spare-01", "spare")]
    papers = [paper(seat) for seat in seats]
    _, texts = typeset(made, *(made.paper(p, ()) for p in papers), *map(made.key, papers))
    named, copy, version, spare, named_key, _, version_key, _ = (text[0] for text in texts)
    assert "Name Ada Lovelace Student ID 0042 Signature Hall B" in named
    assert "Key to paper 0042" in named_key and "Ada Lovelace" in named_key
    for page, words in ((copy, "Paper 007"), (version, "Quiz Version A"), (spare, "spare-01")):
        assert words in page and "Name Student ID Question" in page
    assert "Key to version A" in version_key


def test_an_anonymous_exam_hides_names_even_from_ones_own_layout(typeset, tmp_path):
    for name in ("paper.tex", "key.tex"):
        (tmp_path / name).write_text(
            f'<% extends "default/{name}" %><% block back %><< paper.seat >><% endblock %>'
        )
    made = layouts(tmp_path, anonymous=True)
    documents = [made.paper(paper(), ()), made.key(paper()), made.paper(paper(Seat("1")), ())]
    _, texts = typeset(made, *documents)
    assert "Candidate number 0042" in texts[0][0] and "Candidate number" in texts[2][0]
    for words in ("Lovelace", "Hall B", "Signature", "Student ID"):
        assert not any(words in document.source for document in documents)


@pytest.mark.parametrize("grid", [False, True])
def test_large_print_is_18_points_inside_the_margins_and_leaves_the_run_as_it_was(
    typeset, bank, grid
):
    own = bank(r"""
        @problem(Tier.EASY, minutes=1)
        def wide():
            "Wide."
            return Question(
                Table.across({"x": range(1000, 1030), "y": range(30)}),
                Table.down({"word": ["one", "two"], "sense": ["very long prose " * 6] * 2}),
                "$$\\sqrt{\\frac{" + " + ".join(["777"] * 30) + "}{30}}$$",
                Number("a", "How many?", answer=1),
            )
    """)
    problems = ("sample/every-kind", "own/wide", "rectangle/most-general", "roc/operating-point")
    made = layouts(answer_grid=grid, instructions="Be brief.")
    seat = Seat("1", "student", "王小明", large_print=True)
    enlarged = made.paper(paper(seat, *problems, banks=(SAMPLE_BANK, own)), ())
    usual = made.paper(paper(ADA, *problems[2:]), ())
    pdf, [before, large, after] = typeset(made, usual, enlarged, usual)
    assert before == after
    whole = " ".join(large)
    assert whole.count("777") == 30 and all(str(n) in whole for n in range(1000, 1030))
    for _, size, (left, low, right, high) in letters(pdf, range(len(before), len(before + large))):
        assert size >= 18
        assert MARGIN - 1 < left < right < 596 - MARGIN and 28 < low < high < 842 - 28
    with closing(PdfDocument(pdf)) as document:
        assert len({document.get_page_size(n) for n in range(len(document))}) == 1


def test_the_grid_takes_every_box_from_inside(typeset):
    whole = paper(ADA, "sample/share", "sample/every-kind")
    plain, gridded = layouts().paper(whole, ()), layouts(answer_grid=True).paper(whole, ())
    front, inside = gridded.source.split(r"\begin{qgquestion}", 1)
    for box in (r"\qgbox", r"\qgtick", r"\qgletterbox", r"\qggap"):
        assert front.count(box) == plain.source.count(box) > 0
        assert box not in inside or box == r"\qggap"
    assert r"\qgnogaps" in inside and r"\qglines" in inside
    _, [[first, *rest]] = typeset(layouts(answer_grid=True), gridded)
    parts = list(whole.items[1].parts())
    for label, _, part in parts:
        assert f"2{label}" in first
        assert (f"2{label} Answer inside" in first) == (part.kind in ("written", "drawing"))
    gathered = sum(part.kind not in ("written", "drawing") for *_, part in parts)
    assert " ".join(rest).count("Answer in the grid") == gathered + len(whole.items[0].posed.parts)


@pytest.mark.parametrize(
    ("form", "mode"),
    [("png", "RGBA"), ("png", "P"), ("png", "I;16"), ("jpeg", "CMYK"), ("pdf", "RGB")],
)
def test_a_logo_is_placed_whatever_its_file_is_called(typeset, tmp_path, form, mode):
    saved = BytesIO()
    colour = {"RGBA": (0, 0, 0, 255), "CMYK": (0, 0, 0, 255), "I;16": 2000}.get(mode, 0)
    Image.new(mode, (300, 150), colour).save(saved, form)
    (tmp_path / "our logo_1%.PNG").write_bytes(saved.getvalue())
    made = layouts(logo=tmp_path / "our logo_1%.PNG", institution="Q & A College")
    pdf, [[page]] = typeset(made, made.paper(paper(), ()))
    assert page.startswith("Q & A College")
    with closing(PdfDocument(pdf)) as document:
        assert document[0].render().to_pil().convert("L").getpixel((297, 85)) < 60


@pytest.mark.parametrize("content", [b"", b"<svg/>", b"%PDF-1.4 cut", b"\x89PNG\r\n\x1a\n cut"])
def test_a_logo_that_is_no_picture_is_refused(tmp_path, content):
    (tmp_path / "logo.png").write_bytes(content)
    with pytest.raises(QuizgenError, match=r"logo\.png is not a readable PNG, JPEG or PDF"):
        layouts(logo=tmp_path / "logo.png")


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_language_has_every_label_with_the_same_values(code):
    english, other = language("en", {}).labels, language(code, {}).labels
    assert {n: text.count("{}") for n, text in other.items()} == {
        n: text.count("{}") for n, text in english.items()
    }
    assert not [n for n, text in english.items() if len(text) > 12 and text == other[n]]


def test_no_fixed_word_escapes_the_table():
    english = language("en", {}).labels
    own = {name: "zz" + " {}" * text.count("{}") for name, text in english.items()}
    whole = paper(ADA, "sample/share", "sample/every-kind")
    for grid in (False, True):
        made = layouts(labels=own, answer_grid=grid, minutes=5, instructions="Go.")
        source = made.preamble().source + made.paper(whole, ()).source + made.key(whole).source
        body = "\n".join(line for line in source.split("\n") if not line.startswith("%"))
        for text in english.values():
            words = max(text.split("{}"), key=len).strip()
            assert words not in body or (len(words) < 8 and words.islower()), words


def test_a_german_paper_with_one_label_of_ones_own(typeset):
    date = datetime.datetime(2027, 3, 5, 9, 30)
    made = layouts(language="de-AT", labels={"student_id": "Nr. #"}, date=date)
    _, [[page], [key, *_]] = typeset(made, made.paper(paper(), ()), made.key(paper()))
    for words in ("5. März 2027, 09:30", "Nr. # 0042", "Aufgabe 1 10 Punkte", "Seite 1 von 1"):
        assert words in page
    assert "Runden Sie auf 3 Nachkommastellen." in page
    assert "gültig: 0." in key and " bis 0." in key


@pytest.mark.parametrize(
    ("exam", "message"),
    [
        ({"language": "germen"}, "no labels in 'germen'. Did you mean 'german'"),
        ({"language": "zh"}, "Choose from de, en, es, fr, it, pt"),
        ({"labels": {"signatur": "x"}}, "no label 'signatur'. Did you mean 'signature'"),
        ({"labels": {"round": "Round it."}}, "'round' needs 1 {} for values"),
    ],
)
def test_slips_in_languages_and_labels(exam, message):
    with pytest.raises(QuizgenError) as error:
        layouts(**exam)
    assert message in str(error.value)


def test_each_block_can_be_added_to_and_the_rest_stays(typeset, tmp_path):
    names = {"paper.tex": f"title {PAPER_BLOCKS}", "key.tex": f"title solutions part {KEY_BLOCKS}"}
    for file, blocks in names.items():
        changes = (
            f'<% block {name} %><< super() >> << "[&{name}]" >> <% endblock %>'
            for name in blocks.split()
        )
        (tmp_path / file).write_text(f'<% extends "default/{file}" %>{"".join(changes)}')
    made = layouts(tmp_path, answer_grid=True)
    whole = paper(section=Section(title="One", question=[ENTRY]))
    documents = made.paper(whole, ()), made.key(whole)
    for blocks, document in zip(names.values(), documents, strict=True):
        for name in blocks.split():
            assert rf"{{[}}\&{name}{{]}}".replace("_", r"\_") in document.source
    for text in typeset(made, *documents)[1]:
        assert "beans" in " ".join(text) and "\\" not in " ".join(text)


def test_any_layout_can_be_rendered_with_names_and_labels(typeset, tmp_path):
    (tmp_path / "list.tex").write_text(
        r"\begin{qgdocument}{}{}<< labels.signature >>: << name >>\end{qgdocument}"
    )
    made = layouts(tmp_path, language="it")
    assert "Firma: Анна $5" in typeset(made, made.render("list", name="Анна $5"))[1][0][0]
