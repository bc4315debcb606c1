"""What an author gets for rounding along the way, with every range worked out here by hand."""

import json

import moodle_reader
import pytest
from browser import page
from playwright.sync_api import expect
from support import invoke

HEAD = """
from quizgen import Mistake, Number, NumberTable, Question, Rational as R, Step, problem

EARLY = Mistake("early", "That rounds too early.")


@problem("easy", {draw}, minutes=1)
def ask({parameters}):
    "Ask."
    return Question("Work it out.", {items})
"""
THIRDS = 'Step("terms", [R(1, 3)] * 4, decimals=4), '
SUM = 'Number("n", "Sum?", answer=lambda terms: sum(terms), decimals=2, {})'


@pytest.fixture
def run(tmp_path):
    def run(items, *words, draw="None", parameters=""):
        bank = tmp_path / "own.py"
        bank.write_text(HEAD.format(items=items, draw=draw, parameters=parameters))
        return invoke(*(words or ("show", "own/ask", "--json")), "--bank", bank)

    return run


def last_part(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.output)["parts"][-1]


@pytest.mark.parametrize(
    ("items", "accept"),
    [
        # Four times 0.33 is 1.32.
        (THIRDS + SUM.format(""), [1.315, 1.335]),
        (THIRDS + SUM.format("keep=3"), [1.325, 1.335]),
        # 0.125 may become 0.12 or 0.13.
        (
            'Step("a", R(1, 8), decimals=2), Number("n", "?", answer=lambda a: 2 * a, decimals=2)',
            [0.235, 0.265],
        ),
        # An accepted 0.12 is carried forward, however far it is multiplied.
        (
            'Number("a", "?", answer=R(1, 8), decimals=2), '
            'Number("n", "?", answer=lambda a: 1000 * a, decimals=0)',
            [119.5, 130.5],
        ),
        # 1/0.04 is far from 1/0.0446, and so is 1/0.045.
        (
            'Step("a", R(446, 10**4), decimals=4), '
            'Number("n", "?", answer=lambda a: 1 / a, decimals=2)',
            [22.415, 22.425],
        ),
        # The divisor rounds to zero at 2 decimals. At 3 it is far off, and at 4 it is 0.0043.
        (
            'Step("a", R(431, 10**5), decimals=5), '
            'Number("n", "?", answer=lambda a: R(2, 100) / a, decimals=2)',
            [4.635, 4.655],
        ),
        # 0.33 - 0.33 would pay for a reply of zero.
        (
            'Step("a", [R(334, 1000), R(326, 1000)], decimals=3), '
            'Number("n", "?", answer=lambda a: a[0] - a[1], decimals=2)',
            [0.005, 0.015],
        ),
        # 2 × 0.67 is 1.34.
        (
            'Number("n", "?", answer=R(4, 3), decimals=2, by_hand=lambda share: 2 * share(2 / 3))',
            [1.325, 1.345],
        ),
        # To 2 figures, 4 × 170 is 680.
        (
            'Number("n", "?", answer=R(2000, 3), figures=2, by_hand=lambda one: 4 * one(500 / 3))',
            [665, 685],
        ),
        (
            'NumberTable("n", "?", answer=[R(4, 3), R(1, 7)], decimals=2, '
            "by_hand=lambda share: [2 * share(2 / 3), 1 / 7])",
            [[[1.325, 1.345], [0.135, 0.145]]],
        ),
    ],
)
def test_the_range_holds_fair_roundings_and_no_more(run, items, accept):
    assert last_part(run(items))["accept"] == accept


def test_rounding_early_stays_wrong_where_the_author_names_it(run):
    items = THIRDS + SUM.format("mistakes={EARLY: R(132, 100)}")
    for draw, parameters in [("None", ""), ('lambda draw: {"k": draw.integer(1, 9)}', "k: int")]:
        part = last_part(run(items, draw=draw, parameters=parameters))
        assert part["accept"] == [1.325, 1.335] and part["mistakes"][0]["answer"] == 1.32


def test_a_draw_whose_mistake_is_a_fair_rounding_gives_way_to_another(run):
    items = THIRDS + SUM.format("mistakes={EARLY: R(132 + 10 * k, 100)}")
    options = {"draw": 'lambda draw: {"k": draw.integer(0, 3)}', "parameters": "k: int"}
    for seed in range(12):
        shown = run(items, "show", "own/ask", "--json", "--seed", seed, **options)
        assert last_part(shown)["accept"] == [1.315, 1.335]


def test_the_student_is_told_what_to_keep_in_the_papers_language(run, tmp_path):
    items = THIRDS + SUM.format("keep=3") + ', Number("m", "?", answer=R(2, 3), figures=2, keep=4)'
    said = "Give your answer to 2 significant figures. Keep at least 4 significant figures in your"
    assert last_part(run(items))["instruction"] == f"{said} working."
    exam = tmp_path / "exam.toml"
    exam.write_text('title = "T"\nlanguage = "de"\n[[question]]\nproblem = "own/ask"\n')
    run(items, "build", exam, "--copies", 1, "--to", "tex", "-o", tmp_path / "out")
    paper = (tmp_path / "out" / "papers" / "001.tex").read_text(encoding="utf-8")
    assert "auf 2 Nachkommastellen. Rechnen Sie mit mindestens 3 Nachkommastellen." in paper


@pytest.mark.parametrize(
    ("items", "message"),
    [
        (THIRDS + SUM.format("keep=2"), "the `keep` of 'n' must be"),
        ('Number("n", "?", answer=3, keep=2)', "the `keep` of 'n' must be"),
        (THIRDS + SUM.format("by_hand=lambda term: 5 * term(1 / 3)"), "by_hand does not give"),
        (THIRDS + SUM.format("by_hand=1.32"), "by_hand of 'n' must be a function"),
        ('NumberTable("n", "?", answer=[1, 5], within=(0, 4))', "'n' is 5, outside (0, 4)"),
    ],
)
def test_an_authors_mistake_is_named_with_its_line(run, items, message):
    result = run(items)
    assert result.exit_code and message in " ".join(result.output.split())
    assert "own.py:10" in "".join(result.output.split())


def test_an_lms_takes_both_roundings_of_a_tie(run, tmp_path):
    items = 'Number("n", "?", answer=R(1, 32), decimals=4)'
    run(items, "export", "own/ask", "--to", "moodle", "-o", tmp_path / "quiz.xml")
    [question] = moodle_reader.read((tmp_path / "quiz.xml").read_bytes())
    replies = ("0.0311", "0.0312", "0.0313", "0.0314")
    assert list(map(question.gaps[0].mark, replies)) == [0, 1, 1, 0]


def test_the_practice_page_takes_both_roundings_of_a_tie(run, tmp_path):
    items = 'NumberTable("n", "?", answer=[R(1, 32), R(-1, 32), R(1, 32)], decimals=4)'
    run(items, "practice", "own/ask", "-o", tmp_path / "page.html")
    with page() as tab:
        tab.goto((tmp_path / "page.html").as_uri())
        boxes = tab.locator(".question:visible").get_by_role("textbox")
        for place, reply in enumerate(["0.0312", "-0.0312", "0.0311"]):
            boxes.nth(place).fill(reply)
        boxes.last.press("Enter")
        expect(tab.locator(".question:visible .feedback")).to_contain_text("Partly right: 2 of 3.")
