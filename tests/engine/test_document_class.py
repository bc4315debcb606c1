"""A preamble of one's own, with and without its own class and packages."""

from contextlib import closing
from importlib.resources import files

import pytest
from pypdfium2 import PdfDocument
from support import SAMPLE_BANK, invoke, pages

BUNDLED = (files("quizgen.templates") / "latex" / "preamble.tex").read_text("utf-8")
# As a copy of the first release's file starts, with another size and a package's option.
HEAD = r"""\documentclass[11pt,legalpaper]{article}
\usepackage[T1]{fontenc}
\usepackage[fleqn]{amsmath}
\usepackage{lmodern,amssymb,array,graphicx}
"""


@pytest.mark.parametrize(("head", "height"), [(HEAD, 14), ("% No \\documentclass here.\n", 11)])
def test_a_copied_preamble_keeps_any_class_that_it_names(tmp_path, head, height):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "preamble.tex").write_text(head + BUNDLED, "utf-8")
    exam = 'title = "Quiz"\npaper = "letter"\ntemplates = "own"\n'
    (tmp_path / "quiz.toml").write_text(f'{exam}[[question]]\nproblem = "sample/share"')
    options = "--bank", SAMPLE_BANK, "--engine", "latex", "-o", tmp_path / "out"
    result = invoke("build", tmp_path / "quiz.toml", *options)
    assert result.exit_code == 0, result.output
    [paper] = (tmp_path / "out" / "papers").glob("*.pdf")
    assert "Question 1" in pages(paper)[0]
    with closing(PdfDocument(paper)) as document:
        assert document.get_page_size(0) == pytest.approx((8.5 * 72, height * 72), abs=1)
