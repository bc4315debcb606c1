"""What Python puts into the page."""

import re

import pytest
from support import SAMPLE_BANK

import quizgen
from quizgen.render.html.breaks import pieces_of

LONG = r"\frac{100 + 200 + 300}{400 + 500 + 600}"


def test_a_formula_breaks_before_its_relations_and_then_its_operators():
    assert pieces_of(rf"x = {LONG} + {LONG} \approx -1") == [
        ["x {}"],
        [f"{{}}= {LONG} {{}}", f"{{}}+ {LONG} {{}}"],
        [r"{}\approx -1"],
    ]


def test_a_sign_after_a_comma_stays_a_sign():
    assert pieces_of(rf"{LONG}, \quad -2") == [[rf"{LONG}, \quad {{}}"], ["-2"]]


@pytest.mark.parametrize(
    "tex",
    [
        "a = b + c",
        LONG,
        rf"\left({LONG} + 1\right)^2",
        rf"\begin{{aligned}} a &= {LONG} \\ &= 2 \end{{aligned}}",
        rf"\displaystyle a = {LONG}",
    ],
)
def test_a_formula_stays_whole_if_it_is_short_or_a_cut_would_change_it(tex):
    assert pieces_of(tex) == [[tex]]


def page_of(source, tmp_path):
    made = quizgen.practice(source, output=tmp_path / "page.html", count=2, banks=[SAMPLE_BANK])
    return made.file.read_text(encoding="utf-8")


def test_a_title_stays_text(exam, tmp_path):
    page = page_of(exam(top='title = "</script><i>Zoë & co"'), tmp_path)
    assert "<h1>Practice for &lt;/script&gt;&lt;i&gt;Zoë &amp; co</h1>" in page
    assert "<i>Zo" not in page


def test_the_scripts_share_no_name_since_they_are_joined_in_one_scope(tmp_path):
    page = page_of("sample/share", tmp_path)
    names = re.findall(r"^(?:async )?(?:function|const|let|class) (\w+)", page, re.MULTILINE)
    assert len(names) == len(set(names)) > 50


def test_an_exam_can_replace_a_file_of_the_layout(exam, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "theme.css").write_text("body { color: teal; }", encoding="utf-8")
    path = exam(top='title = "Quiz"\ntemplates = "own"')
    assert "color: teal" in page_of(path, tmp_path)
    (tmp_path / "own" / "page.html").write_text("\n{{ nothing }}", encoding="utf-8")
    with pytest.raises(quizgen.QuizgenError, match=r"page\.html:2: .*nothing"):
        page_of(path, tmp_path)
