"""Follow-through pays for real work and for nothing else, however a problem is asked."""

import random

import pytest
from marked import Exam, always, exam_of, mistaken, right
from support import ROOT, SAMPLE_BANK

import quizgen

SUBJECTS = ROOT / "examples" / "other_subjects"
CONSTANTS = (0, 1, -1, 2, 0.5, 5, 10, 50, 100, 777)


@pytest.fixture(scope="module")
def shown():
    problems = quizgen.list_problems(banks=[SUBJECTS])
    return {problem.id: quizgen.show(problem, seed=0).as_json()["parts"] for problem in problems}


@pytest.fixture(scope="module")
def following(shown):
    return [name for name, parts in shown.items() if any(part["follows"] for part in parts)]


@pytest.fixture(scope="module")
def chains(tmp_path_factory, following):
    text = exam_of(following, f"banks = ['{SUBJECTS}']")
    return Exam(tmp_path_factory.mktemp("chains"), text, "--copies", 2 * len(CONSTANTS))


@pytest.mark.xdist_group("chains")
def test_no_constant_reply_earns_follow_through(chains):
    chains.students(chains.sheet(*(always(n, letter) for n in CONSTANTS for letter in "AB")))
    assert chains.followed() == []


@pytest.mark.xdist_group("chains")
def test_nor_do_zeros_in_one_question_of_a_worked_script(chains):
    def zeros_but_for_the_last(part):
        is_last = any(part is one for p in chains.papers for one in p["questions"][-1]["parts"])
        return right(part) if is_last else always(0, "B")(part)

    chains.students(chains.sheet(zeros_but_for_the_last), "--confirm-zeros")
    # A wrong tick, such as a threshold, is a real choice, but 0 never follows from it.
    assert chains.followed() == []


@pytest.mark.parametrize(
    ("top", "each"),
    [
        ("", ""),
        ("", "as_choices = true"),
        ("multiple_choice = true", ""),
        ("multiple_choice = true\nshuffle = true\nanswer_grid = true", ""),
    ],
)
def test_every_way_of_asking_is_marked_to_the_end(tmp_path, shown, top, each):
    typed_only = ("written", "drawing", "tuples", "expression")
    problems = [
        name
        for name, parts in shown.items()
        if "multiple" not in top or any(part["kind"] not in typed_only for part in parts)
    ]
    chance = random.Random(1)
    students = [right, mistaken, always(0), *[lambda p: chance.choice([right, mistaken])(p)] * 3]
    for start in range(0, len(problems), 70):
        text = exam_of(problems[start : start + 70], f"banks = ['{SUBJECTS}']\n{top}", each)
        exam = Exam(tmp_path, text, "--copies", len(students), name=f"from-{start}")
        best, *others = exam.students(exam.sheet(*students))
        assert best["total"] == best["out_of"]
        assert all(one["status"] == "final" and one["total"] < one["out_of"] for one in others)


def test_later_parts_are_marked_without_the_earlier_ones(tmp_path, shown, following):
    text = 'title = "Test"\n' + "".join(
        f'[[question]]\nproblem = "{name}"\nparts = {[part["name"] for part in shown[name][1:]]}\n'
        for name in following
    )
    exam = Exam(tmp_path, text, "--copies", 3, "--bank", SUBJECTS)
    students = exam.students(exam.sheet(right, mistaken, always(3)))
    assert [one["status"] for one in students] == ["final"] * 3


def test_ticking_the_first_box_earns_no_follow_through(tmp_path, shown, following):
    problems = [name for name in following if "tuples" not in {p["kind"] for p in shown[name]}]
    text = exam_of(problems, f"banks = ['{SUBJECTS}']\nmultiple_choice = true")
    exam = Exam(tmp_path, text, "--copies", 2)
    exam.students(exam.sheet(always(0)), "--confirm-zeros")
    assert exam.followed() == []


# Expected counts 20, 20, 30 and 30, and a statistic of 50/3, which is above 3.84.
CHI = "chi-square/statistic", "set = { observed = [[30, 10], [20, 40]] }"
OWN = """
@problem(Tier.EASY, minutes=1)
def errors():
    "Residuals."
    return Question(
        NumberTable("errors", "Errors?", answer=[-3, 1, 2, 0]),
        Number("mse", "MSE?", answer=lambda errors: sum(e * e for e in errors) / 4, decimals=2),
    )

@problem(Tier.EASY, minutes=1)
def accuracy():
    "An accuracy with no stated bounds."
    return Question(
        Number("accuracy", "Accuracy?", answer=Rational(4, 5), decimals=2),
        Number("right", "Of 50?", answer=lambda accuracy: 50 * accuracy, decimals=1),
        YesNo("good", "Above 0.7?", answer=lambda accuracy: accuracy > Rational(7, 10)),
    )

@problem(Tier.EASY, minutes=1)
def counts():
    "Two counts."
    return Question(
        Number("a", "False positives?", answer=1, within=(0, 20)),
        Number("b", "False negatives?", answer=4, within=(0, 20)),
        Number("error", "Error?", answer=lambda a, b: (a + b) / 20, decimals=2),
    )

@problem(Tier.EASY, minutes=1)
def mass():
    "A mass."
    return Question(
        Number("mass", "Mass?", answer=Rational(3, 2), decimals=1, unit="kg"),
        Number("weight", "Weight?", answer=lambda mass: 10 * mass, decimals=0),
        Number("square", "Its square?", answer=lambda mass: mass**2, decimals=2),
    )
"""


@pytest.mark.parametrize(
    ("problem", "row", "points"),
    [
        ("errors", "3 -1 -2 1|3.75", (0, 3)),
        ("errors", "-3 1 0 0|2.5", (2.25, 3)),
        ("errors", "0 0 0 0|0", (0.75, 0)),
        ("errors", "2 2 2 2|4", (0.75, 0)),
        ("errors", "0 0 0 2|1", (0, 0)),
        ("accuracy", "0.65|32.5|no", (0, 2, 2)),
        ("accuracy", "777|38850|yes", (0, 0, 2)),
        ("accuracy", "0|0|no", (0, 0, 0)),
        ("accuracy", "0.1|3|no", (0, 0, 0)),
        ("accuracy", "0.1|5|no", (0, 2, 0)),
        ("counts", "0|4|0.2", (0, 2, 2)),
        ("counts", "3|3|0.3", (0, 0, 2)),
        ("counts", "0|0|0", (0, 0, 0)),
        ("counts", "-2|4|0.1", (0, 2, 0)),
        ("mass", "1500|15000|2250000", (0, 2, 2)),
        ("mass", "1|10|1", (0, 2, 0)),
    ],
)
def test_what_counts_as_real_work(tmp_path, bank, problem, row, points):
    exam = Exam(tmp_path, exam_of([f"own/{problem}"], each="points = 6"), "--bank", bank(OWN))
    cells = dict(zip(("ID", "1a", "1b", "1c"), ["001", *row.split("|")], strict=False))
    exam.students(exam.write([cells]))
    assert exam.points_by_part() == [points]


@pytest.mark.parametrize(
    ("expected", "score", "followed"),
    [("20 20 30 30", "1.67", 1), ("20 20 30 30", "0", 0), ("1 2 3 4", "1.5", 0)],
)
def test_a_verdict_follows_from_a_worked_statistic(tmp_path, expected, score, followed):
    exam = Exam(tmp_path, exam_of(CHI[:1], each=CHI[1]))
    exam.students(exam.write([{"ID": "001", "1a": expected, "1b": score, "1c": "no", "1d": "-"}]))
    assert len(exam.followed()) == followed


def test_a_filler_is_not_followed(tmp_path):
    text = exam_of(["sample/share"], f"banks = ['{SAMPLE_BANK}']", "as_choices = true")
    exam = Exam(tmp_path, text, "--copies", 16)
    rows = [
        {"ID": paper["student"], "1a": "ABCD"[index // 4], "1b": "ABCD"[index % 4]}
        for index, paper in enumerate(exam.papers)
    ]
    exam.students(exam.write(rows), "--confirm-zeros")
    assert exam.followed() == []


@pytest.mark.parametrize("problem", ["chi-square/statistic", "chi-square/expected-table"])
def test_copying_the_questions_table_earns_nothing(tmp_path, problem):
    exam = Exam(tmp_path, exam_of([problem], each=CHI[1]))
    exam.students(exam.write([{"ID": "001", "1a": "30 10; 20 40", "1b": "0"}]))
    assert exam.points_by_part()[0][:2] == (0, 0)
