"""Nothing is lost from a page: it is made to fit, or the command stops and names the question."""

import re
import subprocess
from contextlib import closing
from itertools import pairwise

import pytest
from PIL import Image
from pypdfium2 import PdfDocument
from support import ROOT, invoke, pages
from typeset import MARGIN, letters

BANK = ROOT / "tests" / "oversized"
NAMES = re.findall(r"^def (\w+_\d+)\(", (BANK / "big.py").read_text("utf-8"), re.MULTILINE)
COUNTS = {f"big/{name.replace('_', '-')}": int(name.rpartition("_")[2]) for name in NAMES}
LONG_TITLE = "Words of a title " * 17
engines = pytest.mark.parametrize("engine", ["latex", "typst"])


def build(folder, problems, *options, top="title = 'Quiz'", bank=BANK):
    asked = "".join(f"[[question]]\nproblem = '{one}'\n" for one in problems)
    (folder / "quiz.toml").write_text(f"{top}\nbanks = ['{bank}']\n{asked}", encoding="utf-8")
    return invoke("build", folder / "quiz.toml", "-o", folder / "out", "--seed", 1, *options)


def counted(pdf, least_size=0):
    """The count of `zq`. It must be above the footer, and all text inside the margins."""
    texts = pages(pdf)
    for (before, *_), (mark, size, box) in pairwise(letters(pdf, range(len(texts)))):
        left, low, right, high = box
        assert MARGIN - 2 < left < right < 598 - MARGIN and 20 < low < high < 822, mark
        assert before + mark != "zq" or (size >= least_size and low > MARGIN - 10)
    return " ".join(texts).count("zq")


@engines
def test_every_oversized_question_is_whole_on_every_document(tmp_path, engine):
    result = build(tmp_path, COUNTS, "--engine", engine, "--copies", 2, "--large-print", "002")
    assert result.exit_code == 0 and "margin" not in result.output, result.output
    assert re.findall(r"(\S+) has a formula, a table or a", result.output) == ["big/formulas-5"]
    out, total = tmp_path / "out", sum(COUNTS.values())
    assert counted(out / "papers" / "001.pdf", 8) == total
    assert counted(out / "papers" / "002.pdf", 9) == total
    on_key = counted(out / "keys" / "001.pdf")
    key, moderation = (" ".join(pages(out / f)) for f in ("keys/001.pdf", "print/moderation.pdf"))
    assert on_key > 1100 and key.count("kq") == 150 + 120 + 90 + 50 + 1 + 55
    assert moderation.count("zq") == total + on_key
    counted(out / "print" / "marking.pdf")
    assert " ".join(pages(out / "print" / "marking.pdf")).count("1699") == 2


@engines
def test_tall_tables_repeat_their_headings_at_full_size_beside_an_answer_grid(tmp_path, engine):
    tables = ["big/rows-200", "big/prose-rows-120", "big/long-cell-200"]
    instructions = "Read this with care, and then read on. " * 200
    top = f"title = '{LONG_TITLE}'\nanswer_grid = true\ninstructions = '{instructions}'"
    options = ("--engine", engine, "--copies", 2, "--large-print", "002")
    result = build(tmp_path, [*tables, "big/labels-2", "big/matching-156"], *options, top=top)
    assert result.exit_code == 0, result.output
    for name, size in (("001", 10.8), ("002", 18)):
        paper = tmp_path / "out" / "papers" / f"{name}.pdf"
        assert counted(paper, size) == 678
        texts = pages(paper)
        assert " ".join(texts).count("care") == 200
        start, stop = (next(n for n, t in enumerate(texts) if f"Question {q}" in t) for q in "23")
        assert stop - start > 1 and all("Item" in t for t in texts[start:stop] if "zq" in t)


@engines
def test_a_practice_sheet_is_whole(tmp_path, engine):
    names, sheet = ["big/rows-200", "big/formulas-5", "big/long-keys-0"], tmp_path / "sheet.pdf"
    result = invoke(
        "practice", *names, "--bank", BANK, "--engine", engine, "--to", "pdf", "-o", sheet
    )
    assert result.exit_code == 0, result.output
    assert counted(sheet, 7) == 2 * 205


def test_source_that_is_compiled_later_is_whole(tmp_path):
    assert build(tmp_path, ["big/rows-200", "big/formulas-5"], "--to", "tex").exit_code == 0
    papers = tmp_path / "out" / "papers"
    command = ["pdflatex", "-interaction=batchmode", "001.tex"]
    subprocess.run(command, cwd=papers, check=True, capture_output=True)
    assert counted(papers / "001.pdf", 8) == 205


def three_questions(folder, second):
    texts = {"One": "First?", "Two": f"Look.\n\n{second}", "Three": "Third?"}
    bank = "".join(f"## {name}\n{text}\n\nAnswer: 1\n\n" for name, text in texts.items())
    (folder / "bank.md").write_text(bank, encoding="utf-8")
    return [f"bank/{name.lower()}" for name in texts]


@engines
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"$${'abcdefghij' * 30}$$", "too small to read"),
        (r"$$\begin{pmatrix}" + r"1\\" * 150 + r"1\end{pmatrix}$$", "too small to read"),
        (r"Go $a\hspace{-9cm}\text{west}\hspace{9cm}b$.", "runs off the edge of page 1"),
    ],
    ids=["wide", "tall", "moved"],
)
def test_what_cannot_fit_stops_the_build_and_names_the_question(tmp_path, engine, text, cause):
    result = build(tmp_path, three_questions(tmp_path, text), "--engine", engine, bank="bank.md")
    assert result.exit_code and re.search(rf"bank/two \(.*bank\.md:\d+\): .*{cause}", result.output)
    assert not list(tmp_path.rglob("*.pdf"))


@pytest.mark.parametrize(
    ("suffix", "block", "text", "said"),
    [
        ("tex", "prompt", r"\rlap{\kern20cm Lost}", r'bank/two .*The text "Lost'),
        ("typ", "prompt", "#place(dx: 20cm)[Lost]", r'bank/two .*The text "Lost'),
        ("tex", "prompt", r"\hbox{\kern20cm\qgbox{1cm}}", "bank/two .*A line or a box"),
        ("typ", "prompt", "#place(dx: 20cm, qg-box(1cm))", "bank/two .*A line or a box"),
        ("tex", "back", r"\smash{\lower30cm\hbox{Lost}}", 'layout: The text "Lost'),
        ("typ", "back", "#place(dy: 30cm)[Lost]", 'layout: The text "Lost'),
        ("tex", "back", r"\leavevmode\llap{\rule{9cm}{1cm}}", None),
        ("typ", "back", "#place(dx: -5cm, rect(width: 40cm, fill: gray))", None),
    ],
)
def test_an_own_layout_is_searched_on_every_paper(tmp_path, suffix, block, text, said):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / f"paper.{suffix}").write_text(
        f'<% extends "default/paper.{suffix}" %><% block {block} %><< super() >>\n'
        f'<% if paper.seat.id == "003" and number | default(2) == 2 %>{text}<% endif %>'
        "<% endblock %>"
    )
    options = ("--engine", {"tex": "latex", "typ": "typst"}[suffix], "--copies", 3)
    top = "title = 'Quiz'\ntemplates = 'own'"
    result = build(tmp_path, three_questions(tmp_path, "So?"), *options, top=top, bank="bank.md")
    assert bool(result.exit_code) == bool(said), result.output
    assert re.search(said or "Built", result.output), result.output


@engines
def test_what_a_cropped_image_hides_is_not_taken_for_lost(tmp_path, engine):
    Image.new("RGB", (2000, 2000), "grey").save(tmp_path / "whole.pdf")
    with closing(PdfDocument(tmp_path / "whole.pdf")) as whole:
        whole[0].set_mediabox(900, 900, 1100, 1000)
        whole.save(tmp_path / "cropped.pdf")
    problems = three_questions(tmp_path, "![A grey patch](cropped.pdf)")
    result = build(tmp_path, problems, "--engine", engine, bank="bank.md")
    assert result.exit_code == 0, result.output
