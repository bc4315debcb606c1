"""Either rounding of a tie earns the marks."""

import csv
import json
import shutil

import pytest
from support import ROOT, invoke

BANK = '''
from quizgen import Mistake, Number, NumberTable, Question, Rational as R, Step, problem

HALVED = Mistake("halved", "That is half of it.")


@problem("easy", minutes=1)
def ties():
    """Ties."""
    return Question(
        "Work these out.",
        Number("a", "1/32?", answer=R(1, 32), decimals=4, mistakes={HALVED: R(1565, 10**5)}),
        Number("b", "-11/80?", answer=R(-11, 80), decimals=3),
        Number("c", "1250?", answer=1250, figures=2),
        Number("d", "9.995?", answer=R(9995, 1000), figures=3),
        Number("e", "A half?", answer=R(1, 2), decimals=1, within=(R(1, 2), 1)),
        NumberTable("f", "1/8 and 1/3?", answer=[R(1, 8), R(1, 3)], decimals=2),
        Number("g", "Ten times (a)?", answer=lambda a: 10 * a, decimals=1),
    )
'''
HEAD = "ID,Q1a,Q1b,Q1c,Q1d,Q1e,Q1f,Q1g"
REPLIES = {
    "0.0313,-0.138,1300,10.0,0.5,0.13 0.33,0.3": 7,
    "0.0312,-0.137,1200,9.99,0.5,0.12 0.33,0.3": 7,
    "0.0311,-0.136,1100,9.98,0.4,0.11 0.32,0.2": 0,
    "0.0314,-0.139,1400,10.1,0.6,0.14 0.34,0.4": 0,
    "0.2,-0.137,1200,9.99,0.5,0.12 0.33,2": 6,
}
RELEASED = ROOT / "tests" / "grading" / "ties-0.1.0.json"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "sums.py").write_text(BANK)
    exam = 'title = "Ties"\n[[question]]\nproblem = "sums/ties"\npoints = 7\n'
    (tmp_path / "exam.toml").write_text(exam)
    return tmp_path


def build(folder):
    words = ["--bank", folder / "sums.py", "--copies", 5, "--seed", 1, "--to", "tex"]
    built = invoke("build", folder / "exam.toml", *words, "-o", folder / "out")
    assert built.exit_code == 0, built.output
    return " ".join(built.output.split())


def totals(folder):
    rows = [f"{n:03},{replies}" for n, replies in enumerate(REPLIES, 1)]
    (folder / "replies.csv").write_text("\n".join([HEAD, *rows]))
    graded = invoke("grade", folder / "out", folder / "replies.csv", "--bank", folder / "sums.py")
    assert graded.exit_code == 0, graded.output
    with (folder / "out" / "marks" / "gradebook.csv").open(encoding="utf-8-sig") as file:
        return [float(row["Total"]) for row in csv.DictReader(file)]


def test_both_roundings_earn_the_marks_and_their_neighbours_do_not(folder):
    build(folder)
    assert totals(folder) == list(REPLIES.values())


def test_a_manifest_of_the_first_release_is_marked_so_before_and_after_a_rebuild(folder):
    (folder / "out").mkdir()
    shutil.copy(RELEASED, folder / "out" / "manifest.json")
    assert totals(folder) == list(REPLIES.values())
    said = build(folder)
    assert "On 5 papers, an answer is the same but its accepted range has changed" in said
    assert "The answer to question" not in said
    assert totals(folder) == list(REPLIES.values())


def test_the_key_prints_the_range_and_a_mistake_is_known_either_way(folder):
    words = ["show", "sums/ties", "--bank", folder / "sums.py"]
    printed = " ".join(invoke(*words).output.split())
    assert "0.03115 to 0.03135" in printed and "0.115 to 0.135; 0.325 to 0.335" in printed
    [halved] = json.loads(invoke(*words, "--json").output)["parts"][0]["mistakes"]
    assert halved["ranges"] == [[0.01555, 0.01575]]
