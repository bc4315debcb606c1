"""Commands in a course's folder: which bank they find, run and name."""

import pytest
from support import pages

import quizgen
from quizgen import QuizgenError

UNEDITED = """
from quizgen import add_scenarios
from quizgen.banks.ml.scenarios.tpe import Application

add_scenarios({}, Application.known()[0].no_such_field)
"""


@pytest.fixture
def bank(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "exam.toml").touch()
    (tmp_path / "bank").mkdir()
    (tmp_path / "bank" / "salts.md").write_text("## Ions?\nAnswer: 2", encoding="utf-8")
    return tmp_path / "bank"


def test_a_topic_finds_the_courses_bank(bank):
    assert [problem.id for problem in quizgen.list_problems("salts")] == ["salts/ions"]
    assert quizgen.show("salts/ions").as_json()["parts"][0]["answer"] == 2
    assert quizgen.practice("salts").problems == ("salts/ions",)
    assert quizgen.export("salts", to="gift").questions == 1


def test_a_bank_that_no_topic_names_is_not_run(bank):
    (bank / "private.py").write_text("raise SystemExit  # add_scenarios", encoding="utf-8")
    assert {problem.family for problem in quizgen.list_problems("tpe")} == {"tpe"}


def test_outside_a_course_the_message_names_the_bank(bank):
    (bank.parent / "exam.toml").unlink()
    with pytest.raises(QuizgenError, match="add --bank bank"):
        quizgen.list_problems("salts")
    with pytest.raises(QuizgenError, match="add --bank bank"):
        quizgen.show("salts/ions")


@pytest.mark.parametrize(
    ("topic", "spared"),
    [('"tpe/components"', ["salts", "noise"]), ('"tpee"', ["salts"]), ('"t" + "pe"', ["salts"])],
)
def test_faulty_stories_stop_only_what_they_could_be_meant_for(bank, topic, spared):
    (bank / "private.py").write_text(UNEDITED.format(topic), encoding="utf-8")
    assert {problem.family for problem in quizgen.list_problems(*spared, banks=[bank])} == {*spared}
    with pytest.raises(QuizgenError, match=r"private\.py:5"):
        quizgen.list_problems("tpe", banks=[bank])


def test_a_sheet_shows_no_path(bank, monkeypatch):
    (bank.parent / "elsewhere").mkdir()
    monkeypatch.chdir(bank.parent / "elsewhere")
    sheet = quizgen.practice("salts", to="pdf", engine="typst", banks=[bank]).file
    words = " ".join(pages(sheet)).split()
    assert words[words.index("--bank") + 1] == "BANK"
