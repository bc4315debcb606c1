"""No layout or formula prints a user's file, even with a TeX that ignores `openin_any`."""

import os
import shutil
import sys

import pytest
from PIL import Image
from support import invoke, pages

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script and links")

READS = {
    "input": r"\input{FILE}",
    "bare input": r"\csname @@input\endcsname FILE ",
    "openin": r"\openin5=FILE \read5 to\held \held",
    "dump": r"\pdffiledump length 9{FILE}",
    "digest": r"\pdfmdfivesum file{FILE}",
    "size": r"\pdffilesize{FILE}",
    "object": r"\immediate\pdfobj stream file{FILE}",
    "image": r"\pdfximage{FOLDER/private.png}\pdfrefximage\pdflastximage",
    "error": r"\openin5=FILE \read5 to\held \errmessage{\held}",
    "climbing": r"\input{FOLDER/texmf/../private.txt}",
}


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Builds with a pdflatex that reads anything, as that of TeX Live 2026 does."""
    programs = tmp_path / "bin"
    for name in ("bin", "own", "texmf/tex/latex"):
        (tmp_path / name).mkdir(parents=True)
    script = f'#!/bin/sh\nopenin_any=a exec "{shutil.which("pdflatex")}" "$@"\n'
    (programs / "pdflatex").write_text(script)
    (programs / "pdflatex").chmod(0o755)
    monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("TEXMFHOME", str(tmp_path / "texmf"))
    (tmp_path / "private.txt").write_text("Marmalade\n")
    Image.new("RGB", (9, 9)).save(tmp_path / "private.png")

    def filled(text):
        return text.replace("FILE", "FOLDER/private.txt").replace("FOLDER", tmp_path.as_posix())

    def command(*words, question="", instructions="", **blocks):
        for key, text in blocks.items():
            stem, block, suffix = key.split("_")
            (tmp_path / "own" / f"{stem}.{suffix}").write_text(
                f'<% extends "default/{stem}.{suffix}" %>\n<% block {block} %>\n'
                f"{filled(text)}\n<% endblock %>"
            )
        (tmp_path / "bank.md").write_text(
            f"## One\nFine?\n\nAnswer: 1\n\n## Two\nHow many? {filled(question)}\n\nAnswer: 2\n"
        )
        (tmp_path / "quiz.toml").write_text(
            f"title = 'Quiz'\ntemplates = 'own'\nbanks = ['bank.md']\n"
            f"instructions = '{filled(instructions)}'\n"
            "[[question]]\nproblem = 'bank/one'\n[[question]]\nproblem = 'bank/two'\n"
        )
        return invoke(*(words or ("build", tmp_path / "quiz.toml")), "-o", tmp_path / "out")

    return command


def assert_refused(result, tmp_path, place):
    assert result.exit_code and place in result.output
    assert "none of your files" in result.output and "private." in result.output
    assert "Marmalade" not in result.output and not list(tmp_path.rglob("*.pdf"))


@pytest.mark.parametrize("how", READS)
def test_a_layout_reads_no_file(run, tmp_path, how):
    assert_refused(run(paper_back_tex=READS[how]), tmp_path, "paper.tex:3: ")


def test_the_preamble_reads_no_file(run, tmp_path):
    result = run(preamble_extra_tex=READS["input"])
    assert_refused(result, tmp_path, "preamble.tex:3: ")


@pytest.mark.parametrize("how", ["input", "dump"])
def test_a_formula_reads_no_file(run, tmp_path, how):
    assert_refused(run(question=f"${READS[how]}$"), tmp_path, "bank/two (")
    assert_refused(run(instructions=f"${READS[how]}$"), tmp_path, "instructions")


def test_a_practice_sheet_reads_no_file(run, tmp_path):
    words = ("practice", "bank", "--bank", tmp_path / "bank.md", "--to", "pdf")
    assert_refused(run(*words, question=f"${READS['input']}$"), tmp_path, "bank/two (")


def test_a_paper_cannot_read_the_source_of_the_keys(run):
    result = run(paper_back_tex=r"\pdffilesize{../1/batch.tex}")
    assert result.exit_code and "none of your files" in result.output


def test_own_packages_linked_trees_and_included_layouts_still_load(run, tmp_path, monkeypatch):
    for folder, name in (("texmf/tex/latex", "home"), ("store", "linked"), ("styles/sub", "added")):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        (tmp_path / folder / f"{name}.sty").write_text(rf"\def\qq{name}{{From {name}.}}")
    (tmp_path / "texmf/tex/latex/link").symlink_to(tmp_path / "store")
    monkeypatch.setenv("TEXINPUTS", f"{tmp_path / 'styles'}{os.pathsep}")
    (tmp_path / "own" / "motto.tex").write_text("From beside.")
    result = run(
        preamble_packages_tex=r"\usepackage{home,linked,sub/added,color}",
        paper_back_tex=r'\qqhome\ \qqlinked\ \qqadded\ <% include "motto.tex" %>',
    )
    assert result.exit_code == 0, result.output
    text = pages(tmp_path / "out" / "papers" / "001.pdf")[-1]
    assert "From home. From linked. From added. From beside." in text


@pytest.mark.parametrize(
    "text",
    [
        '#read("FILE")',
        f'#read("{"../" * 12}FILE")',
        '#include "FILE"',
        '#image("FOLDER/private.png")',
    ],
)
def test_typst_reads_no_file(run, tmp_path, text):
    result = run("build", tmp_path / "quiz.toml", "--engine", "typst", paper_back_typ=text)
    assert_refused(result, tmp_path, "paper.typ:3: ")


def test_a_layout_includes_nothing_from_outside_its_folder(run):
    result = run(paper_back_tex='<% include "../private.txt" %>')
    assert result.exit_code and "Marmalade" not in result.output
