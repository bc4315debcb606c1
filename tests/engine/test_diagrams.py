"""Drawings with no axes, in every output."""

import math
import re
import zipfile
from base64 import b64decode
from contextlib import closing
from io import BytesIO
from xml.etree import ElementTree

import msgspec
import pytest
from PIL import Image
from pypdfium2 import PdfDocument
from support import invoke, pages

import quizgen as q
from quizgen.content import tree
from quizgen.content.compose import compose
from quizgen.content.scene import outlines

BANK = r'''
import quizgen as q

@q.problem(q.Tier.EASY, minutes=1)
def graph():
    """A graph."""
    nodes = q.Diagram(
        q.Circle((0, 0), 1, shaded=True),
        q.Circle((6, 0), 1),
        q.Label((0, 0), "Rain"),
        q.Label((6, 0), "<< name >>"),
        description="Two nodes.",
    )
    joined = nodes.adding(q.Arrow([(0, 0), (6, 0)]), description="A secret arrow.")
    return q.Question(
        q.Diagram(q.Box(0, 4, 0, 1), q.Label((2, 0.5), "Start"), description="One box."),
        q.Drawing("join", "Join them.", canvas=nodes, answer=joined, rubric=["An arrow"]),
        name="<b>&#1",
    )
'''
LABELS = ("Start", "Rain", "<b>&#1")


@pytest.fixture
def bank(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bank").mkdir()
    (tmp_path / "bank" / "own.py").write_text(BANK)
    (tmp_path / "class.csv").write_text("id,name\n1,Ada\n2,Bo\n")
    exam = 'title = "Quiz"\nbanks = ["bank"]\n[[question]]\nproblem = "own/graph"\n'
    (tmp_path / "exam.toml").write_text(exam)
    return tmp_path


def run(*words):
    result = invoke(*words)
    assert result.exit_code == 0, result.output
    return result.output


def scene(*marks, **options):
    [figure] = compose(q.Diagram(*marks, description="A diagram.", **options), {})
    return figure.drawing


def shaded_width(image):
    """Of the grey disc, in pixels, from its area. Its label and its edge cover a little."""
    return 2 * math.sqrt(sum(image.convert("L").histogram()[221:224]) / math.pi)


def page_with(pdf, words):
    number = next(at for at, text in enumerate(pages(pdf)) if words in text)
    with closing(PdfDocument(pdf)) as document:
        return document[number].render(scale=2).to_pil()


@pytest.mark.parametrize("how", ["--engine=latex", "--engine=typst", "--tagged"])
def test_a_diagram_is_printed_and_is_twice_as_large_in_large_print(bank, how):
    said = run("build", "exam.toml", "--roster=class.csv", "--large-print=2", how, "-o", "out")
    assert "smaller" not in said
    papers = [bank / "out" / "papers" / f"{student}.pdf" for student in (1, 2)]
    assert all(label in "".join(pages(paper)) for paper in papers for label in LABELS)
    normal, large = (shaded_width(page_with(paper, "Rain")) for paper in papers)
    assert normal == pytest.approx(90, rel=0.1) and large == pytest.approx(180, rel=0.1)
    if how == "--tagged":
        assert b"Two nodes." in papers[0].read_bytes() and b"secret" not in papers[0].read_bytes()


def test_a_diagram_is_sketched_in_the_terminal(bank):
    question, solution = run("show", "own/graph", "--bank", "bank").split("Solution")
    assert re.search("│ +Start +│", question) and "One box." in question
    assert "→" not in question and re.search("Rain.*•→.*<b>&#1", solution)


def test_a_diagram_is_an_svg_in_html(bank):
    page = q.as_html(q.show("own/graph", banks=["bank"]))
    [source] = re.findall(r'base64,([^"]+)" alt="Two nodes."', page)
    image = ElementTree.fromstring(b64decode(source))
    assert [one.text for one in image.findall("{*}text")] == ["Rain", "<b>&#1"]
    assert len(image.findall(".//{*}circle")) == 3


def test_a_diagram_is_a_png_in_an_export(bank):
    run("export", "own/graph", "--bank", "bank", "--to", "canvas", "--variants=1", "-o", "out.zip")
    with zipfile.ZipFile(bank / "out.zip") as archive:
        files = [archive.read(name) for name in archive.namelist()]
    images = [Image.open(BytesIO(data)) for data in files if data.startswith(b"\x89PNG")]
    assert max(map(shaded_width, images)) == pytest.approx(101, rel=0.1)
    assert any(b"Two nodes." in data for data in files)


def test_an_arrow_between_centres_runs_from_edge_to_edge():
    drawn = scene(q.Circle((0, 0), 1), q.Circle((3, 4), 2), q.Arrow([(0, 0), (3, 4)]))
    small, large, shaft, head = outlines(drawn)
    assert math.dist(shaft.runs[0][0], small.centres[0]) == pytest.approx(small.radius, abs=0.2)
    tip = min(math.dist(corner, large.centres[0]) for corner in head.runs[0])
    assert tip == pytest.approx(large.radius, abs=0.2) == 2 * small.radius


@pytest.mark.parametrize(
    "marks",
    [
        [],
        [q.Label((5, 5), "Only some words")],
        [q.Points([(0, 0), (1e9, 0)], names=["A long name", "Another"], label="Ends")],
        [q.Arrow([(0, 0), (0, 0)]), q.Line([]), q.Line([(0, 0), (0, 0.001)])],
    ],
)
def test_any_marks_lie_inside_their_scene(marks):
    drawn = scene(*marks)
    assert drawn.shapes and 0 < drawn.width < 320 and 0 < drawn.height < 220
    for shape in outlines(drawn):
        runs = getattr(shape, "runs", None) or [getattr(shape, "centres", None) or [shape.at]]
        assert all(0 < x < drawn.width and 0 < y < drawn.height for one in runs for x, y in one)


@pytest.mark.parametrize(
    ("mark", "width", "cause"),
    [
        (q.Curve(abs), 0.5, "needs axes"),
        (q.Circle((0, 0), 0), 0.5, "radius must be above 0"),
        (q.Line([(0, 0), (math.inf, 1)]), 0.5, "infinite"),
        (q.Circle((0, 0), 1), 8, "proportion of the line"),
    ],
)
def test_what_cannot_be_drawn_is_refused(mark, width, cause):
    with pytest.raises(q.QuizgenError, match=cause):
        scene(mark, width=width)


def test_every_kind_of_block_can_be_stored():
    marks = q.Circle((0, 0), 1, label="*Near*"), q.Arrow([(0, 0), (2, 2)], stroke="dashed")
    plot = q.Plot(q.Line([(0, 0), (1, math.inf)]), x="$x$", y=q.Axis("y", 0, 1), description="P.")
    text = "Some **words**.\n\n$$x^2$$\n\n1. An item\n\n```\ncode\n```"
    content = [text, q.Table([[1, 2]]), plot, q.Diagram(*marks, description="D.")]
    blocks = (*compose(content, {}), tree.Picture(b"\x89", ".png", ("Gap ", tree.Gap()), 0.5))
    assert {type(block) for block in blocks} == set(tree.Block.__args__)
    assert msgspec.json.decode(msgspec.json.encode(blocks), type=tree.Blocks) == blocks
