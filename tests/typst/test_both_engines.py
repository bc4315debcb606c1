"""Typst against LaTeX, on the printed page."""

import re
import unicodedata
from collections import Counter
from contextlib import closing
from types import SimpleNamespace

import pytest
from pypdfium2 import PdfDocument
from support import ROOT, SAMPLE_BANK
from typeset import ADA, MARGIN, exam_of, item, letters, paper, printed, texts_of

from quizgen.commands.build.staff_lists import StaffLists
from quizgen.exams.papers.paper import Paper, Seat
from quizgen.problems.loading.library import Library
from quizgen.render.engines import Engine

ENGINES = Engine("latex"), Engine("typst")
FURNITURE = re.compile(r"(Key · )?Quiz Paper 0042 K7M Page \d+ of \d+|Question \d+, continued")
# Not brackets, since each engine builds a tall one from pieces of its own.
SIGNS = "+−×÷±<>≤≥≈%!∑∏∫"
LOOKALIKES = str.maketrans({"∆": "Δ", "𝜕": "∂", "ˆ": None, "ˇ": None})


def content(pages):
    """The letters, digits and signs, whose order on a page is each engine's own."""
    text = FURNITURE.sub("", " ".join(pages)).translate(LOOKALIKES)
    return Counter(m for m in unicodedata.normalize("NFKD", text) if m.isalnum() or m in SIGNS)


def test_every_problem_prints_the_same_on_paper_and_key(tmp_path):
    library = Library([SAMPLE_BANK, ROOT / "examples" / "other_subjects"])
    problems = library.select([])
    assert len(problems) > 110
    papers = [Paper(ADA, "K7M", (item(problem, 7),)) for problem in problems]
    cards = {problem.family: library.card(problem.family) for problem in problems}
    contents = []
    for engine in ENGINES:
        layouts = engine.layouts(exam_of())
        documents = [d for one in papers for d in (layouts.paper(one, ()), layouts.key(one))]
        documents.append(layouts.paper(papers[0], list(filter(None, cards.values()))))
        made = printed(engine, layouts, documents, tmp_path)
        assert made.overflows == []
        contents.append(list(map(content, texts_of(made))))
    names = [f"{problem.id} {kind}" for problem in problems for kind in ("paper", "key")]
    differences = {
        name: (latex - typst, typst - latex)
        for name, latex, typst in zip([*names, "formulas"], *contents, strict=True)
        if latex != typst
    }
    assert differences == {}


@pytest.mark.parametrize("engine", ENGINES, ids=lambda engine: engine.name)
def test_a_long_first_question_starts_on_the_front_page_and_a_later_one_stays_whole(
    engine, bank, tmp_path
):
    own = bank("""
        @problem(Tier.EASY, minutes=1)
        def long():
            "Long."
            parts = [Number(name, f"Find {name}.", answer=1, space=5) for name in "wxyz"]
            return Question("Look at $2 × 3 ± 1$.", *parts)
    """)
    layouts = engine.layouts(exam_of(instructions="Read on.\n\n" * 8))
    twice = layouts.paper(paper(ADA, "own/long", "own/long", banks=[own]), ())
    [[front, second, third]] = texts_of(printed(engine, layouts, [twice], tmp_path))
    assert "Find w." in front and "Page 1 of 3" in front and "2×3±1" in front.replace(" ", "")
    assert "Question 1, continued" in second and "Find z." in second
    assert "Find w." in third and "Find z." in third and "continued" not in third


@pytest.mark.parametrize("engine", ENGINES, ids=lambda engine: engine.name)
def test_a_table_leaves_the_margin_clean_and_a_text_stays_with_its_first_part(
    engine, bank, tmp_path
):
    own = bank("""
        @problem(Tier.EASY, minutes=1)
        def short():
            "Short."
            table = "| a | b |\\n|---|---|\\n| 1 | 2 |"
            return Question(table, Number("a", "Find a.", answer=1, space=0))

        @problem(Tier.EASY, minutes=1)
        def long():
            "Long."
            parts = [Number(name, f"Find {name}.", answer=1, space=12) for name in "xyz"]
            return Question(*["Some data."] * 18, *parts)
    """)
    layouts = engine.layouts(exam_of())
    both = layouts.paper(paper(ADA, "own/short", "own/long", banks=[own]), ())
    made = printed(engine, layouts, [both], tmp_path)
    [[front, second, *_]] = texts_of(made)
    assert "|" not in front and "Some data." in second and "Find x." in second
    with closing(PdfDocument(made.batches[0].pdf)) as document:
        page = document[0]
        margin = page.render(crop=(page.get_width() - MARGIN + 3, 0, 0, 0), grayscale=True)
        assert margin.to_pil().getextrema() == (255, 255)


@pytest.mark.parametrize("engine", ENGINES, ids=lambda engine: engine.name)
def test_every_page_of_a_list_has_its_headings_and_no_row_is_lost(engine, tmp_path):
    layouts, problem = engine.layouts(exam_of()), Library([SAMPLE_BANK]).problem("sample/share")
    one = item(problem)
    office, seats = StaffLists(layouts, [one.slot]), [Seat(f"id{n}x") for n in range(120)]
    for seat in seats:
        office.note(Paper(seat, "K7M", (one,)))
    signing = layouts.render("sign-in", place="", rows=[(seat.id, "", "") for seat in seats])
    made = printed(engine, layouts, [*office.marking_sheets(), signing], tmp_path)
    for texts, heading in zip(texts_of(made), ("sample/share Paper", "ID Name"), strict=True):
        assert len(texts) > 2
        assert [" ".join(text.split()).count(heading) for text in texts] == [1] * len(texts)
        assert re.findall(r"id\d+x", " ".join(texts)) == [seat.id for seat in seats]


@pytest.mark.parametrize("engine", ENGINES, ids=lambda engine: engine.name)
def test_two_mistakes_that_give_one_answer_share_a_line_of_the_key(engine, bank, tmp_path):
    own = bank("""
        @problem(Tier.EASY, minutes=1)
        def alike():
            "Alike."
            slips = {Mistake("a", "One."): 77, Mistake("b", "Two."): 88, Mistake("c", "Three."): 77}
            return Question(Number("a", "How many?", answer=1, mistakes=slips))
    """)
    layouts = engine.layouts(exam_of())
    key = layouts.key(paper(ADA, "own/alike", banks=[own]))
    [texts] = texts_of(printed(engine, layouts, [key], tmp_path))
    whole = "".join("".join(texts).split())
    assert "×77—One.Three.×88—Two." in whole and whole.count("77") == 1


@pytest.mark.parametrize("engine", ENGINES, ids=lambda engine: engine.name)
def test_parts_follow_at_once_on_a_text_that_has_run_over_a_page(engine, bank, tmp_path):
    own = bank("""
        @problem(Tier.EASY, minutes=1)
        def long():
            "Long."
            parts = [Number(name, f"Find {name}.", answer=1, space=8) for name in "xyz"]
            return Question(*["Some data."] * 48, "The last line.", *parts)
    """)
    layouts = engine.layouts(exam_of())
    whole = layouts.paper(paper(ADA, "sample/share", "own/long", banks=[SAMPLE_BANK, own]), ())
    [texts] = texts_of(printed(engine, layouts, [whole], tmp_path))
    [page] = (text for text in texts if "The last line." in text)
    assert "continued" in page and "Find x." in page


# Typst's own measure of the tables that were taken to need none.
MEASURED = """
#let (unmeasured-columns, unmeasured-fitted) = (qg-columns, qg-fitted)
#let qg-columns(heights, ..columns) = context {
  for (_, labels, cells) in columns.pos() {
    let lines = { set par(leading: .52em); qg-head(labels.join()) + cells.join() }
    let height = measure(lines).height / text.size
    assert(calc.abs(height + .52 - heights.sum().em) < .02, message: "rows are out of line")
  }
  unmeasured-columns(heights, ..columns)
}
#let qg-fitted(most: none, ..tables) = context {
  for one in if most == none { () } else { tables.pos() } {
    assert(measure(one).width <= most.to-absolute(), message: "a table is wider than was thought")
  }
  unmeasured-fitted(..tables)
}
"""


def test_tables_that_are_not_measured_fit_their_lines_and_rules(tmp_path):
    engine = Engine("typst")
    layouts = engine.layouts(exam_of())
    papers = [Paper(ADA, "K7M", (item(problem, 8),)) for problem in Library().select([])]
    documents = [d for one in papers for d in (layouts.paper(one, ()), layouts.key(one))]
    tabled = [one for one in documents if "#qg-fitted(most:" in one.source]
    assert len(tabled) > 80
    preamble = SimpleNamespace(source=layouts.preamble().source + MEASURED)
    measuring = SimpleNamespace(preamble=lambda: preamble)
    assert printed(engine, measuring, tabled, tmp_path).overflows == []


@pytest.mark.parametrize("engine", ENGINES, ids=lambda engine: engine.name)
@pytest.mark.parametrize("rows", [20, 40])
def test_a_table_taller_than_the_page_loses_no_row(engine, rows, bank, tmp_path):
    own = bank(f"""
        @problem(Tier.EASY, minutes=1)
        def tall():
            "Tall."
            prompt = ["Look.", Table([["wordy " * 30, "and " * 30]] * {rows})]
            return Question(Number("a", prompt, answer=1), Number("b", "B?", answer=1))
    """)
    layouts = engine.layouts(exam_of())
    front = layouts.paper(paper(ADA, "own/tall", banks=[own]), ())
    [batch] = printed(engine, layouts, [front], tmp_path).batches
    bottoms = [box[1] for mark, _, box in letters(batch.pdf, range(batch.pages[0])) if mark == "y"]
    assert len(bottoms) >= 30 * rows and min(bottoms) > MARGIN
