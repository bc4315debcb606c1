"""Nothing given to students for an exam holds an answer or the seed, seen or unseen."""

import re
import shutil
import tarfile
import zipfile
import zlib
from contextlib import closing, suppress
from io import BytesIO

import pytest
from pypdfium2 import PdfDocument
from support import draws
from unpacking import xml_in

import quizgen
from quizgen.exams.manifest.model import Manifest
from quizgen.lms.abilities import FORMATS

SEED = 61_803_398_874_989_484_820_458_683_436
SEEDS = [str(SEED)[:12], f"{SEED:x}"[:12]]

# Every text that only a key may hold says "secret", and every such number has 7391 in it.
BANK = """
from sympy import Symbol

SLIP = Mistake("secret-slip", "A secret slip.")
x = Symbol("x")

@problem(Tier.EASY, minutes=1)
def kinds():
    "Every kind of part."
    options = {"secret-right": "One", SLIP: "Two", "secret-other": "Three"}
    axes = {"x": Axis("x", 0, 4), "y": Axis("y", 0, 4)}
    return Question(
        ["An open stem.", Plot(Points([(1, 2)]), **axes, description="An open plot.")],
        Number("secret_n", "N?", answer=739125, mistakes={SLIP: 173910}, solution="A secret sum."),
        Expression("secret_e", "E?", answer=7391 * x, variables=[x]),
        Choice("secret_c", "C?", options=options, answer="secret-right"),
        MultipleChoice("secret_m", "M?", options=options, answer=["secret-right"]),
        Written("secret_w", "W?", answer="A secret essay.", rubric=["A secret rubric."]),
        solution=["A secret step.", Plot(Points([(2, 3)]), **axes, description="A secret plot.")],
        lesson="A secret lesson.",
    )
"""
PRINTINGS = {
    "tex": {"to": "tex"},
    "latex": {"engine": "latex"},
    "typst": {"engine": "typst"},
    "tagged": {"tagged": True},
}


def everything_in(data):
    """A file's bytes and whatever they unpack to, with a PDF's text, strings and metadata."""
    found = [data.decode("latin-1")]
    if data.startswith(b"%PDF"):
        with closing(PdfDocument(data)) as document:
            found = [page.get_textpage().get_text_range() for page in document]
        objects = [re.sub(rb"(?s)stream\r?\n.*?endstream", b"", data)]
        for stream in re.findall(rb"(?s)stream\r?\n(.*?)endstream", data):
            with suppress(zlib.error):
                stream = zlib.decompress(stream)
            objects += [stream] * (b"/Type" in stream or b"<?xpacket" in stream)
        joined = b" ".join(objects)
        found += (
            s.decode("latin-1") for s in re.findall(rb"\((?:\\.|[^\\)])*\)|>[^<>/]+</", joined)
        )
        wide = re.findall(rb"(?i)<feff((?:[0-9a-f]{4})+)>", joined)
        found += (bytes.fromhex(digits.decode()).decode("utf-16-be") for digits in wide)
    elif data.startswith(b"PK"):
        with zipfile.ZipFile(BytesIO(data)) as archive:
            found += (everything_in(archive.read(name)) for name in archive.namelist())
    elif data.startswith(b"\x1f\x8b"):
        with tarfile.open(fileobj=BytesIO(data)) as archive:
            found += (everything_in(archive.extractfile(m).read()) for m in archive if m.isfile())
    return " ".join(" ".join(found).replace("\0", "").split())


def held_by(*paths):
    files = [file for path in paths for file in (path.iterdir() if path.is_dir() else [path])]
    return " ".join(f"{file.name} {everything_in(file.read_bytes())}" for file in files)


def printed(exam, folder, printing, **options):
    """All that students get, and all that is in the keys."""
    if printing == "latex" and not shutil.which("pdflatex"):
        pytest.skip("needs TeX")
    quizgen.build(exam, seed=SEED, output=folder, **PRINTINGS[printing], **options)
    handed_out = [folder / "papers", *folder.glob("print/[pl]*.pdf"), *folder.glob("*/sign-in.pdf")]
    return held_by(*handed_out, folder / "responses.xlsx"), held_by(folder / "keys")


@pytest.fixture
def own_exam(exam, bank):
    path = exam("[[question]]\nproblem = 'own/kinds'")
    return path, [bank(BANK)]


@pytest.mark.parametrize("printing", PRINTINGS)
def test_papers_hold_nothing_of_the_key(own_exam, tmp_path, printing):
    exam, banks = own_exam
    papers, keys = printed(
        exam, tmp_path / "out", printing, banks=banks, copies=2, large_print=["002"]
    )
    assert [word for word in ("secret", "7391", *SEEDS) if word in papers] == []
    assert "An open stem" in papers and "secret" in keys and "7391" in keys
    if printing == "tagged":
        assert "An open plot" in papers and "A secret plot" in keys


@pytest.mark.parametrize("printing", ["tex", "tagged"])
def test_no_paper_of_the_bank_holds_its_working(tmp_path, printing):
    problems = quizgen.list_problems()
    questions = "".join(f"[[question]]\nproblem = '{problem.id}'\n" for problem in problems)
    (tmp_path / "all.toml").write_text(f"title = 'All'\n{questions}")
    papers, keys = printed(tmp_path / "all.toml", tmp_path / "out", printing)
    manifest = Manifest.read(tmp_path / "out" / "manifest.json")
    secrets = set()
    for question in manifest.papers[0].questions:
        for part in question.parts:
            texts = [part.answer] * (part.kind == "written")
            texts += (mistake.explanation for mistake in part.mistakes)
            secrets |= {run for text in texts for run in re.findall(r"(?:\b[a-z]+ ){9}", text)}
    assert sum(secret in keys for secret in secrets) > 100
    assert [secret for secret in (*secrets, *SEEDS) if secret in papers] == []


def test_no_description_of_a_figure_gives_an_answer_away():
    """One draw may state its answer by chance, but not all of them."""
    described = []
    for problem in quizgen.list_problems():
        stated = None
        for seen in draws(problem.id, 8):
            asked = seen.text + "".join(part["prompt"] for part in seen.parts.values())
            figures = " ".join(re.findall(r"\[Figure: (.*)\]", asked))
            numbers = set(re.findall(r"\d+\.\d{2,}", figures))
            now = {
                name for name, part in seen.parts.items() if part["printed"].strip("$") in numbers
            }
            stated = now if stated is None else stated & now
            described += [problem.id] * bool(figures)
            if not stated:
                break
        assert not stated, problem.id
    assert len(set(described)) > 10


@pytest.mark.parametrize("to", FORMATS)
def test_no_file_for_an_lms_holds_the_seed(exam, tmp_path, to):
    done = quizgen.export(exam(), to=to, variants=1, seed=SEED, output=tmp_path / "lms")
    held = held_by(*done.files)
    assert re.search(r"Of \d+ ", held)
    assert [seed for seed in SEEDS if seed in held] == []


# What each player sends to a student's browser, attributes included, and what it holds back.
SENT = {
    "qti21": ("//*[local-name()='itemBody']", "feedback|rubricBlock"),
    "qti3": ("//*[local-name()='qti-item-body']", "feedback|rubric-block"),
    "moodle": ("//questiontext", "(?!)"),
    "openedx": ("//problem", "solution|hint|script|responseparam|answer"),
}


@pytest.mark.parametrize("to", SENT)
def test_an_lms_shows_nothing_of_the_key(own_exam, tmp_path, to):
    exam, banks = own_exam
    done = quizgen.export(exam, to=to, variants=1, seed=SEED, banks=banks, output=tmp_path / "lms")
    sent, held_back = SENT[to]

    def shown(element):
        if re.search(held_back, str(element.tag)):
            return ""
        values = [v for name, v in element.items() if name not in ("answer", "correct")]
        inner = (shown(child) + (child.tail or "") for child in element)
        return " ".join([*values, element.text or "", *inner])

    text = " ".join(shown(one) for root in xml_in(done.files[0]) for one in root.xpath(sent))
    text = re.sub(r"\{\d+:[A-Z_]+:(?:\\.|[^}])*\}", "", text)  # Moodle turns these into boxes.
    assert "An open stem" in text and "An open plot" in text
    assert re.findall(r".{0,40}(?:secret|7391).{0,40}", text) == []


def test_feedback_holds_no_seed_and_nothing_of_another_student(course):
    papers = course.build(seed=SEED, replace=True).manifest.papers
    marks = course.grade("ID,Q1a,Q1b,Q2\n007,0.75,1,70\n008,0.75,7391,70\n").folder
    ada, bob = (held_by(marks / "feedback" / f"{id_}.html") for id_ in ("007", "008"))
    others = ("Bob", "008", "7391", papers[1].code)
    assert all(text in bob for text in others)
    assert [text for text in (*others, *SEEDS) if text in ada] == []
    assert [t for t in (*others[::3], *SEEDS) if t in held_by(marks / "report.html")] == []
