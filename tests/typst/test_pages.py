"""What the embedded engine prints, and how it fails."""

import json
import re
import unicodedata
from contextlib import closing

import pytest
import typst
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image
from pypdfium2 import PdfDocument
from support import SAMPLE_BANK, pages
from typeset import ADA, ENTRY, MARGIN, exam_of, item, letters, paper, printed, texts_of

import quizgen
from quizgen import QuizgenError
from quizgen.content import tree
from quizgen.content.symbols import COMMANDS
from quizgen.core import limits
from quizgen.exams.file.model import Section
from quizgen.exams.papers.paper import Paper, Seat
from quizgen.problems.loading.library import Library
from quizgen.render.engines import Engine
from quizgen.render.pages import fonts
from quizgen.render.pages.fonts import EMBEDDED
from quizgen.render.pages.markup import Document
from quizgen.render.typst.table import tables
from quizgen.render.typst.text import escape

TYPST = Engine("typst")
BARE = typst.Compiler(ignore_system_fonts=True)
MARKUP = [*"#$*_`\\\"'[](){}<>@=+-/~.:;,a1 é", "//", "/*", "--", "...", "\\u{41}", "https://a.b"]


@pytest.fixture
def typeset(tmp_path):
    def run(layouts, *documents):
        made = printed(TYPST, layouts, documents, tmp_path)
        assert made.overflows == []
        return made.batches[0].pdf, texts_of(made)

    return run


@pytest.fixture
def build_own(bank, tmp_path):
    """Builds a paper whose second question has these texts, the first on the file's line 6."""

    def build(*texts, layout=None):
        lines = "".join(
            f"\n        {text!r},".replace("\\\\", "\\").replace("'", "r'", 1) for text in texts
        )
        folder = bank(
            f'@problem(Tier.EASY, minutes=1)\ndef one():\n    "One."\n    return Question({lines}\n'
            '        Number("a", "How many?", answer=1))'
        )
        (tmp_path / "own").mkdir()
        if layout:
            (tmp_path / "own" / "paper.typ").write_text(
                f'<% extends "default/paper.typ" %><% block back %>{layout}<% endblock %>'
            )
        (tmp_path / "quiz.toml").write_text(
            'title = "Quiz"\ntemplates = "own"\n[[question]]\nproblem = "sample/share"\n'
            '[[question]]\nproblem = "own/one"'
        )
        options = {"output": tmp_path / "out", "banks": [SAMPLE_BANK, folder], "engine": "typst"}
        return quizgen.build(tmp_path / "quiz.toml", **options)

    return build


@given(st.lists(st.sampled_from(MARKUP), min_size=1, max_size=12).map("".join))
@example('";#panic()')
def test_any_text_stays_text(text):
    # What follows a value in a layout must not join on to it either.
    wanted = list(" ".join(f"|{text}|".split())[1:-1].encode())
    words = "it.children.slice(0, -1).filter(one => one.func() != h).map(one => one.text).join()"
    check = f"assert.eq(array(bytes({words})), json(bytes({json.dumps(str(wanted))})))"
    pieces = 2 + 2 * len(re.findall("-(?=-)", text))  # A thin space keeps two hyphens apart.
    source = f"#let it = [{escape(text)}(x).y]\n#{check}\n#assert.eq(it.children.len(), {pieces})"
    assert BARE.compile(source.replace("\u200b", "").encode(), format="svg")


def test_titles_names_and_labels_print_as_typed(typeset):
    odd = '#a $b$ *c* [d] "e" @f \\g // h -- <i> /* question 9 */ import "@preview/j"'
    words = {"title": odd, "course": odd, "institution": odd, "labels": {"signature": odd}}
    made = TYPST.layouts(exam_of(**words))
    whole = paper(Seat("1", "student", odd), section=Section(title=odd, question=[ENTRY]))
    _, [[page], [key, *_]] = typeset(made, made.paper(whole, ()), made.key(whole))
    assert page.replace(" ", "").count(odd.replace(" ", "")) == 6
    assert key.replace(" ", "").count(odd.replace(" ", "")) >= 3


def test_common_characters_need_no_system_font():
    marks = "".join(EMBEDDED.findall("".join(map(chr, range(0x20, 0x3000)))))
    shown = "".join(mark for mark in marks if unicodedata.category(mark)[0] != "C")
    signs = "".join(COMMANDS)
    assert BARE.compile(fonts.PROBE, sys_inputs={"mark": shown + signs}, pdf_standards="a-2b")


@pytest.mark.parametrize("options", [{"engine": "latex"}, {"engine": "typst"}, {"tagged": True}])
def test_signs_and_scripts_typed_in_text_are_printed_upright_and_slanted(tmp_path, options):
    (tmp_path / "signs.md").write_text("## One\nIs ∠A ⇌ H₃O⁺?\n\nAnswer: yes\n", encoding="utf-8")
    exam = tmp_path / "exam.toml"
    exam.write_text('title = "T"\nbanks = ["signs.md"]\n[[question]]\nproblem = "signs/one"\n')
    built = quizgen.build(exam, output=tmp_path / "out", **options)
    for kind in ("papers", "keys"):
        text = "".join(pages(built.folder / kind / "001.pdf"))
        assert "Is∠A⇌H3O+?" in "".join(text.split())


def test_a_missing_font_names_the_student_and_the_package(monkeypatch):
    monkeypatch.setattr(fonts, "compiler", lambda: BARE)
    monkeypatch.setattr(fonts, "can_print", fonts.can_print.__wrapped__)
    with pytest.raises(QuizgenError, match=r"Student s9: .*韩梅.*install"):
        TYPST.layouts(exam_of()).paper(paper(Seat("s9", "student", "韩梅")), ())


def test_other_scripts_and_languages(typeset):
    made = TYPST.layouts(exam_of(language="de", title="机器学习", course="Μηχανική μάθηση"))
    papers = (paper(Seat("1", "student", name)) for name in ("אב גד 7", "Nguyễn Анна"))
    pdf, [_, [page]] = typeset(made, *(made.paper(one, ()) for one in papers))
    for words in ("机器学习", "Nguyễn Анна", "Aufgabe 1 10 Punkte", "Seite 1 von 1", "Runden Sie"):
        assert words in page
    left = {mark: box[0] for mark, _, box in letters(pdf, [0])}
    assert MARGIN + 80 > left["א"] > left["ב"] > left["ג"] > left["ד"] > MARGIN + 28


@pytest.mark.parametrize("grid", [False, True])
def test_large_print_is_18_points_and_nothing_long_is_lost(typeset, bank, grid):
    own = bank(r"""
        @problem(Tier.EASY, minutes=1)
        def wide():
            "Wide."
            return Question(
                Table.across({"x": range(1000, 1030), "y": range(30)}),
                "$$\\sqrt{\\frac{" + " + ".join(["777"] * 30) + "}{3_i}}$$",
                "$$x = " + " + ".join(["888"] * 30) + "$$",
                *[f"Line {n} of `many` m⁻²." for n in range(50)],
                Number("a", "How many?", answer=1),
            )
    """)
    made = TYPST.layouts(exam_of(answer_grid=grid, instructions="Be brief."))
    problems = ("sample/every-kind", "own/wide", "roc/operating-point")
    seat = Seat("1", "student", "王小明", large_print=True)
    enlarged = made.paper(paper(seat, *problems, banks=(SAMPLE_BANK, own)), ())
    usual = made.paper(paper(), ())
    pdf, [large, after] = typeset(made, enlarged, usual)
    assert typeset(made, usual)[1] == [after]
    whole = " ".join(large)
    assert whole.count("777") == whole.count("888") == 30 and whole.count("of many") == 50
    assert all(str(n) in whole for n in range(1000, 1030))
    assert ("Answer in the grid" in whole) == grid
    for mark, size, (left, low, right, high) in letters(pdf, range(len(large))):
        assert size >= 18, mark
        assert MARGIN - 1 < left < right < 597 - MARGIN and 24 < low < high < 842 - 24


@pytest.mark.parametrize("tagged", [False, True])
@pytest.mark.parametrize("form", ["png", "jpeg", "pdf"])
def test_a_logo_and_an_image_are_placed(bank, tmp_path, form, tagged):
    file = tmp_path / f"black.{form}"
    Image.new("RGB", (300, 150)).save(file)
    own = bank(f"""
        @problem(Tier.EASY, minutes=1)
        def shown():
            "Shown."
            image = Image(r"{file}", description="A dark night")
            return Question(image, Number("a", "How many?", answer=1))
    """)
    engine = Engine("typst", tagged)
    made = engine.layouts(exam_of(), logo=file)
    document = made.paper(paper(ADA, "own/shown", banks=[own]), ())
    [batch] = printed(engine, made, [document], tmp_path).batches
    with closing(PdfDocument(batch.pdf)) as pdf:
        page = pdf[0].render().to_pil().convert("L")
    assert page.getpixel((297, 85)) < 60 and page.getpixel((297, 400)) < 60


def test_the_footer_keeps_its_title_while_there_is_room(typeset):
    for words, is_kept in ((6, True), (12, False)):
        made = TYPST.layouts(exam_of(course="Statistics " * words))
        _, [[page]] = typeset(made, made.paper(paper(), ()))
        assert ("Statistics · Quiz" in page) == is_kept and "Page 1 of 1" in page


def test_documents_set_together_keep_their_own_footers(typeset):
    layouts = TYPST.layouts(exam_of())
    long = ["sample/every-kind"] * 2
    papers = [paper(Seat("1"), *long), paper(Seat("2")), paper(Seat("3", large_print=True), *long)]
    _, documents = typeset(layouts, *(layouts.paper(one, ()) for one in papers))
    assert len(set(map(len, documents))) == 3
    for seat, texts in enumerate(documents, 1):
        assert "continued" not in texts[0]
        for number, text in enumerate(texts, 1):
            assert f"Paper {seat} K7M Page {number} of {len(texts)}" in text


@pytest.mark.parametrize("tagged", [False, True])
def test_what_is_reused_from_earlier_documents_changes_nothing(tmp_path, tagged):
    engine = Engine("typst", tagged)
    layouts = engine.layouts(exam_of())
    problems = [Library().problem(one) for one in ("roc/operating-point", "pca/projection")]
    drawn = [tuple(item(problem, seed) for problem in problems) for seed in (1, 2, 3)]
    keys = [layouts.key(Paper(ADA, "K7M", items)) for items in drawn]
    # Too tall for a page, so that it is set a second time, with measuring.
    tall = Document(keys[0].source + '#qg-keep[#("wordy " * 2000)]', keys[0].pictures)
    enlarged = layouts.paper(Paper(Seat("1", large_print=True), "K7M", drawn[0]), ())
    documents = [keys[0], keys[1], tall, enlarged, keys[2]]

    def files(some):
        return [one.pdf.read_bytes() for one in printed(engine, layouts, some, tmp_path).batches]

    together = files(documents)
    assert len(set(together)) == len(documents)
    assert together[1:] == [files([one])[0] for one in documents[1:]]


@pytest.mark.parametrize("odd", ['a"b', "a\\", '\\"', '",)', "\\n", "#x", "[a", "@a", "$a"])
def test_words_passed_as_strings_print_as_typed(typeset, odd):
    grid = tree.Grid((((odd,), (odd,)), ((odd,), (tree.Gap(),)), ((odd,), (odd,))), True, False)
    layouts = TYPST.layouts(exam_of(labels={"score": odd}))
    table, front = tables(grid, False, False), layouts.paper(paper(), ())
    _, [texts] = typeset(layouts, Document(front.source + table, front.pictures))
    assert "qg-columns" in table and " ".join(texts).count(odd) == 6


LONG = '"wordy " * 2000'


@pytest.mark.parametrize(
    "question",
    [
        f'Question(Number("a", "A?", answer=1), lesson={LONG})',
        f'Question(Number("a", {LONG}, answer=1))',
        f'Question(Number("a", "A?", answer=1), Number("b", {LONG}, answer=1))',
        f'Question(Written("a", "A?", answer={LONG}, rubric=["All"]))',
        f'Question("- " + {LONG}, Number("a", "A?", answer=1))',
        f'Question(Number("a", "A?", answer=1, mistakes={{Mistake("m", {LONG}): 2}}))',
    ],
    ids=["lesson", "prompt", "later prompt", "model answer", "list", "mistake"],
)
def test_a_block_taller_than_a_page_runs_on(typeset, bank, question):
    own = bank(f'@problem(Tier.EASY, minutes=1)\ndef tall():\n    "Tall."\n    return {question}')
    layouts = TYPST.layouts(exam_of())
    pdf, [texts] = typeset(layouts, layouts.key(paper(ADA, "own/tall", banks=[own])))
    bottoms = [box[1] for mark, _, box in letters(pdf, range(len(texts))) if mark == "d"]
    assert len(bottoms) >= 2000 and min(bottoms) > MARGIN


def test_a_table_that_is_too_wide_for_a_prompt_is_shrunk_and_not_cut(typeset, bank):
    own = bank("""
        @problem(Tier.EASY, minutes=1)
        def wide():
            "Wide."
            table = Table([[1] * 16], columns=[88] * 16)
            return Question(Number("a", ["Look.", table], answer=1), Number("b", "B?", answer=1))
    """)
    layouts = TYPST.layouts(exam_of())
    pdf, _ = typeset(layouts, layouts.paper(paper(ADA, "own/wide", banks=[own]), ()))
    sizes = [size for mark, size, _ in letters(pdf, [0]) if mark == "8"]
    assert len(sizes) == 32 and max(sizes) < 10.9


def test_a_table_to_fill_in_has_room_to_write(typeset):
    made = TYPST.layouts(exam_of())
    pdf, [texts] = typeset(made, made.paper(paper(ADA, "sample/every-kind"), ()))
    with closing(PdfDocument(pdf)) as document:
        page = document[next(n for n, text in enumerate(texts) if "Old" in text)].get_textpage()
        yes, no, old, new = (
            page.get_charbox(page.search(word, match_case=True).get_next()[0])
            for word in ("Yes", "No", "Old", "New")
        )
    assert no[0] - yes[0] > 50 and old[1] - new[1] > 20


def test_a_layout_adds_to_one_block(build_own):
    built = build_own("Hello.", layout="#pagebreak() Rough work for << paper.seat.id >>")
    *_, before, last = pages(built.folder / "papers" / "001.pdf")
    assert "Hello." in before and last.startswith("Rough work for 001")


def test_a_layout_s_own_page_adds_no_blank_one(build_own):
    built = build_own("Hello.", layout="#set page(flipped: true)\nRough work")
    texts = pages(built.folder / "papers" / "001.pdf")
    assert texts[-1].startswith("Rough work") and f"Page {len(texts)} of {len(texts)}" in texts[-1]


def test_each_paper_has_its_own_counters_and_labels(typeset):
    layouts = TYPST.layouts(exam_of())
    front = layouts.paper(paper(), ())
    document = Document(f"{front.source}#figure([], caption: [])<map> See @map.", front.pictures)
    _, documents = typeset(layouts, document, document)
    assert ["See Figure 1." in " ".join(texts[-1].split()) for texts in documents] == [True, True]


def test_a_formula_that_cannot_be_carried_names_the_problem_and_line(build_own):
    with pytest.raises(
        QuizgenError, match=r"own/one \(.*own\.py:7\): .*know the command \\foo\..* in `1 \+"
    ):
        build_own("Fine: $x$.", r"Not: $1 + \foo{x}$.")


def test_what_runs_into_the_margin_is_noted(build_own):
    built = build_own("Hello.", layout="#qg-mark(2)#place(dx: qg-line + 9pt, qg-edge)")
    assert "own/one runs into the margin of some papers." in built.notes


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ("#oops", r'paper\.typ:1: Typst says "unknown variable: oops", in `#oops`'),
        ('#import "@preview/cetz:0.4.0"', "nothing is ever downloaded"),
        ("#for a in range(99999) { for b in range(99999) {} }", "Typst had not finished after 3"),
    ],
)
def test_a_faulty_layout(build_own, monkeypatch, layout, message):
    if "range" in layout:
        monkeypatch.setattr(limits, "TEX_SECONDS", 2.5)
    with pytest.raises(QuizgenError, match=message):
        build_own("Hello.", layout=layout)
