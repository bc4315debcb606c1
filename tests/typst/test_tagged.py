"""Tagged papers, as pdfium reads their structure."""

import ctypes
from contextlib import closing

import pytest
from pypdfium2 import PdfDocument, raw
from support import SAMPLE_BANK, pages
from typeset import ADA, exam_of, item, printed

import quizgen
from quizgen.exams.papers.paper import Paper
from quizgen.problems.loading.library import Library
from quizgen.render.engines import Engine

pytestmark = pytest.mark.xdist_group("tagged")

SEED = 918273645
EXAM = """
title = "Quiz"
language = "de"
formula_sheet = true
instructions = "- Use $\\\\pi^2$."
[[section]]
title = "Beans"
[[section.question]]
problem = "sample/every-kind"
[[section.question]]
problem = "chi-square/statistic"
"""


def string(function, handle):
    buffer = ctypes.create_string_buffer(function(handle, None, 0))
    function(handle, buffer, len(buffer))
    return buffer.raw.decode("utf-16-le").rstrip("\0")


def walk(element):
    if element:
        readers = (raw.FPDF_StructElement_GetType, raw.FPDF_StructElement_GetAltText)
        yield tuple(string(reader, element) for reader in readers)
        for at in range(raw.FPDF_StructElement_CountChildren(element)):
            yield from walk(raw.FPDF_StructElement_GetChildAtIndex(element, at))


def structure(pdf):
    """The kind and the description of each element, in reading order."""
    elements = []
    with closing(PdfDocument(pdf)) as document:
        assert document.is_tagged()
        for page in document:
            tree = raw.FPDF_StructTree_GetForPage(page)
            for at in range(raw.FPDF_StructTree_CountChildren(tree)):
                elements += walk(raw.FPDF_StructTree_GetChildAtIndex(tree, at))
            raw.FPDF_StructTree_Close(tree)
    return elements


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tagged")
    (folder / "quiz.toml").write_text(EXAM)
    options = {"copies": 2, "seed": SEED, "banks": [SAMPLE_BANK], "output": folder / "out"}
    return quizgen.build(folder / "quiz.toml", tagged=True, **options)


@pytest.mark.parametrize("kind", ["papers", "keys"])
def test_the_structure_has_headings_tables_lists_and_descriptions(built, kind):
    pdf = built.folder / kind / "002.pdf"
    elements = structure(pdf)
    kinds = [kind for kind, _ in elements]
    assert [kind for kind in kinds if kind[0] == "H"][:2] == ["H1", "H2"]
    assert {"H3", "P", "L", "LI", "Table", "TH", "TD", "Figure", "Formula"} <= set(kinds)
    described = [words for kind, words in elements if kind in ("Figure", "Formula")]
    assert "x is less than or equal to 3" in described and "chi squared" in described
    assert all(words.strip() and not set(words) & set("\\$^_{") for words in described)
    data = pdf.read_bytes()
    assert b"<pdfuaid:part>1<" in data and b"/Lang(de)" in data.replace(b" ", b"")
    with closing(PdfDocument(pdf)) as document:
        assert document.get_metadata_value("Title").startswith("Quiz: ")
        assert any("Aufgabe 2" in " ".join(one.get_title().split()) for one in document.get_toc())


def test_a_paper_holds_no_answer_and_no_seed_where_it_cannot_be_seen(built):
    [answer] = (
        part for part in built.manifest.papers[0].questions[1].parts if part.kind == "number"
    )
    shown = f"{answer.answer:.2f}"

    def hidden(kind):
        pdf = built.folder / kind / "001.pdf"
        with closing(PdfDocument(pdf)) as document:
            titles = [one.get_title() for one in document.get_toc()]
            return str([structure(pdf), document.get_metadata_dict(), titles])

    assert shown in hidden("keys") and shown not in hidden("papers")
    assert str(SEED) not in hidden("papers")
    assert str(SEED).encode() not in (built.folder / "papers" / "001.pdf").read_bytes()


def test_the_office_s_files_are_made_too(built):
    assert "Aufgabe 2" in " ".join(pages(built.folder / "print" / "moderation.pdf"))


def test_a_problem_of_each_family_meets_the_standard(tmp_path):
    """Typst refuses to write PDF/UA with a rule of it broken."""
    hardest = {one.family: one for one in sorted(Library([]).select([]), key=lambda p: p.tier)}
    whole = Paper(ADA, "K7M", tuple(map(item, hardest.values())))
    engine = Engine("typst", tagged=True)
    layouts = engine.layouts(exam_of(answer_grid=True))
    made = printed(engine, layouts, [layouts.paper(whole, ()), layouts.key(whole)], tmp_path)
    for batch in made.batches:
        assert sum(kind == "Formula" for kind, _ in structure(batch.pdf)) > 50
