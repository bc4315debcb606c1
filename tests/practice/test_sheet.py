"""The worksheet, read back from its PDF."""

import re
import shlex
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal

import pytest
from pypdfium2 import PdfDocument
from support import SAMPLE_BANK, invoke, pages

import quizgen

TIERS = ["very easy", "easy", "moderate", "hard", "very hard"]


@pytest.fixture
def sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *sources, seed=1, **more: quizgen.practice(*sources, to="pdf", seed=seed, **more)


def sections(done):
    """The questions, the short answers and the solutions, each of which must start a page."""
    text = "\f".join(pages(done.file))
    questions, answers, solutions = re.split(r"\f(?:Short answers|Worked solutions)", text)
    return questions, answers, solutions


def test_answers_and_solutions_belong_to_the_questions(sheet):
    questions, answers, solutions = sections(sheet("sample/share", count=25, banks=[SAMPLE_BANK]))
    asked = re.findall(r"Of (\d+) beans, (\d+) are red", questions)
    shares = [Decimal(part) / Decimal(whole) for whole, part in asked]
    expected = [str(share.quantize(Decimal("0.001"), ROUND_HALF_UP)) for share in shares]
    assert len(set(asked)) == 25
    short = re.findall(r"Question (\d+) \(a\) ([\d.]+)", answers)
    assert short == [(str(number), share) for number, share in enumerate(expected, 1)]
    assert re.findall(r"Answer: (\d\.\d{3})\b", solutions) == expected


def test_every_kind_of_part_keeps_its_answer_until_later(sheet):
    questions, answers, solutions = sections(sheet("sample", banks=[SAMPLE_BANK]))
    assert all(words in questions for words in ("Order them.", "the whole", "Draw it.", "kg"))
    assert "ecret" not in questions + answers and "Says why" not in questions
    assert all(words in solutions for words in ("Secretly so.", "Says why.", "Divide, do not add."))


def test_questions_run_from_easy_to_hard_and_spread_over_the_bank(sheet):
    done = sheet()
    tiers = re.findall(rf"Question \d+ [A-Z][\w ,-]*? ({'|'.join(TIERS)}) ", sections(done)[0])
    assert tiers == [tier for tier in TIERS for _ in range(2)]
    assert set(Counter(name.partition("/")[0] for name in done.problems).values()) == {1}


@pytest.mark.parametrize("from_exam", [False, True])
def test_the_printed_command_makes_the_same_sheet(sheet, tmp_path, bank, from_exam):
    own = bank("").rename(tmp_path / "my_bank 2")
    (tmp_path / "mid term.toml").write_text('title = "Mid"\n[[question]]\ntopics = "roc"\ntier = 2')
    sources, tiers = ([tmp_path / "mid term.toml"], []) if from_exam else (["roc", "pca"], [1, 2])
    first = sheet(*sources, seed=2**90, tiers=tiers, count=3, banks=[own], output="first.pdf")
    command = re.search(r"quizgen (practice .*? --seed \d+)", pages(first.file)[0])[1]
    result = invoke(*shlex.split(command), "-o", "again.pdf")
    assert result.exit_code == 0 and "mistyped" not in result.output
    assert result.output.count("Note") == from_exam  # The exam's bookwork is left out.
    assert pages(tmp_path / "again.pdf") == pages(first.file)


def test_a_mistyped_code_and_no_seed_each_give_a_new_sheet(sheet):
    codes = [sheet("roc/rates", count=1, seed=None).code for _ in range(2)]
    slip = sheet("roc/rates", count=1, seed=sheet("roc/rates", count=1).code + 1)
    assert len({*codes, slip.code}) == 3 and "mistyped" in slip.notes[0]


def test_a_fixed_question_is_asked_once(sheet):
    done = sheet("roc/bookwork", count=4)
    assert "1 question " in sections(done)[0] and "only 1" in done.notes[0]


def test_an_exam_gives_its_title_as_text_and_its_paper_size(sheet, exam):
    path = exam('[[question]]\nproblem = "roc/rates"', "title = 'R&D 5% \\b_{x}'\npaper = 'letter'")
    done = sheet(path, count=1)
    assert pages(done.file)[0].startswith("Practice for R&D 5% \\b_{x}")
    assert PdfDocument(done.file).get_page_size(0) == (612, 792)


def test_a_fault_in_tex_names_its_problem_and_spoils_no_earlier_sheet(sheet, bank, tmp_path):
    own = bank(r"""
        @problem(Tier.EASY, minutes=1)
        def broken():
            "Broken."
            return Question(Number("n", r"$\nosuch$", answer=1))
    """)
    (tmp_path / "kept.pdf").write_text("earlier")
    with pytest.raises(quizgen.QuizgenError, match=r"own/broken \(.*own.py:5\).*\\nosuch"):
        sheet("own", banks=[own], output="kept.pdf")
    assert (tmp_path / "kept.pdf").read_text() == "earlier"


def test_the_longest_sheet_fits_in_tex(sheet):
    done = sheet(count=300)
    assert len(done.problems) == len(quizgen.list_problems())
    assert all("Question 300" in section for section in sections(done))
