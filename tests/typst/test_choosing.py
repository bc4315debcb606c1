"""Which engine a build, a sheet or a check gets, and what a user hears of it."""

import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner
from support import SAMPLE_BANK, pages

import quizgen
from quizgen import QuizgenError
from quizgen.cli import main
from quizgen.render.engines import choose_engine


def test_latex_is_used_where_it_is_installed_and_nothing_is_said():
    engine = choose_engine(None)
    assert (engine.name, engine.note) == ("latex", "")


def test_with_no_tex_everything_is_printed_and_one_line_says_how(exam, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    out = tmp_path / "out"
    for words in (
        ["build", exam(), "--copies", "3", "-o", out],
        ["practice", "roc/area", "-n", "2", "-o", out / "sheet.pdf"],
        ["check", "sample/share", "--draws", "2", "--pdf", "--bank", SAMPLE_BANK],
    ):
        done = CliRunner().invoke(main, list(map(str, words)))
        assert done.exit_code == 0, done.output
        [line] = done.stderr.splitlines()
        assert "TeX is not installed" in line and "Typst" in line
    [page], key = pages(out / "papers" / "002.pdf"), pages(out / "keys" / "002.pdf")
    assert "Paper 002" in page and "Page 1 of 1" in page and "Answer" not in page
    assert "Key to paper 002" in key[0] and "Page 2 of 2" in key[1]
    assert pages(out / "print" / "papers.pdf")[2:4] == [page, ""]
    for name, words in (("marking", "003"), ("sign-in", "Signature"), ("moderation", "Specimen")):
        assert words in pages(out / "print" / f"{name}.pdf")[0]
    assert "Worked solutions" in " ".join(pages(out / "sheet.pdf"))


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_a_tex_that_lacks_a_package_is_passed_over(tmp_path, monkeypatch):
    real = shutil.which("kpsewhich")
    (tmp_path / "pdflatex").symlink_to(shutil.which("pdflatex"))
    (tmp_path / "kpsewhich").write_text(
        f"#!/bin/sh\nfor name; do [ $name = lmodern.sty ] || {real} $name; done\n"
    )
    (tmp_path / "kpsewhich").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert choose_engine(None).note.startswith("TeX lacks lmodern.sty, so the embedded engine")
    with pytest.raises(QuizgenError, match=r"TeX lacks lmodern\.sty\. Leave out --engine latex"):
        choose_engine("latex")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"engine": "typist"}, "Did you mean 'typst'"),
        ({"engine": "latex", "tagged": True}, "--tagged .* cannot be used with --engine latex"),
        ({"engine": "typst", "to": "tex"}, "--engine typst .* cannot be used with --to tex"),
    ],
)
def test_choices_that_clash(exam, tmp_path, options, message):
    with pytest.raises(QuizgenError, match=message):
        quizgen.build(exam(), output=tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(("engine", "file"), [("typst", "paper.tex"), ("latex", "preamble.typ")])
def test_layouts_for_the_other_engine_alone_are_not_ignored(exam, tmp_path, engine, file):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / file).write_text(f'<% extends "default/{file}" %>')
    path = exam(top='title = "Quiz"\ntemplates = "own"')
    with pytest.raises(QuizgenError, match=f"{file} is a layout for the engine"):
        quizgen.build(path, output=tmp_path / "out", engine=engine)


def test_tex_source_needs_no_tex_and_then_compiles_by_itself(exam, tmp_path, monkeypatch):
    path = exam('[[question]]\nproblem = "sample/every-kind"', 'title = "Mid-term 期中"')
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        built = quizgen.build(path, output=tmp_path / "out", to="tex")
    assert not built.engine.note
    for kind in ("papers", "keys"):
        source = built.folder / kind / "001.tex"
        assert "\\message" not in source.read_text("utf-8").split("\\begin{document}")[1]
        command = ["pdflatex", "-interaction=batchmode", source.name]
        subprocess.run(command, cwd=source.parent, check=True, capture_output=True)
        assert "Mid-term 期中" in pages(source.with_suffix(".pdf"))[0]
