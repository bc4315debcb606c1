"""Right answers never get zeros in silence, and rulings stay with the papers they were made on."""

import json
import shutil

import pytest
from marked import Exam, always, exam_of, mistaken, right
from support import invoke

THREE = ["confusion-matrix/f1", "least-squares/fit-line", "leakage/all-right"]
ONE = exam_of(["leakage/all-right"], each="points = 4")


def refusal(exam, sheet, *options):
    done = exam.grade(sheet, *options)
    assert done.exit_code == 1 and not (exam.folder / "marks").exists()
    assert not (exam.folder / "rulings.json").exists()
    return " ".join(done.output.split())


@pytest.mark.parametrize("top", ["", "multiple_choice = true"])
@pytest.mark.parametrize("codes", [False, True])
def test_answers_to_the_first_sitting_and_to_its_resit(tmp_path, top, codes):
    first = Exam(tmp_path, exam_of(THREE, top), "--copies", 3)
    options = "--copies", 3, "--avoid", first.folder
    resit = Exam(tmp_path, exam_of(THREE, top), *options, name="resit", seed=2)
    for sat, given in ((first, resit), (resit, first)):
        said = refusal(given, sat.sheet(right, codes=codes), "--void", "3")
        assert "do not fit the papers" in said and str(sat.folder / "manifest.json") in said


@pytest.mark.parametrize(
    ("after", "options"),
    [
        (THREE, ["--seed", 2]),
        (THREE[::-1], []),
        ([*THREE[:2], "leakage/partly-right"], []),
    ],
)
def test_answers_to_papers_that_were_replaced(tmp_path, after, options):
    exam = Exam(tmp_path, exam_of(THREE), "--copies", 3)
    sheet = exam.sheet(right)
    exam.build(exam_of(after), "--replace", *options)
    kept = exam.folder / "manifest-1.json"
    assert f"They fit {kept}" in refusal(exam, sheet)
    students = json.loads(invoke("grade", kept, sheet, "--json").stdout)["students"]
    assert all(one["total"] == one["out_of"] for one in students)
    assert all(one["total"] == one["out_of"] for one in exam.students(exam.sheet(right)))


def test_one_student_is_enough_where_their_papers_are_found(tmp_path):
    exam = Exam(tmp_path, ONE)
    sheet = exam.sheet(right)
    exam.build(ONE, "--replace", "--seed", 2)
    assert "manifest-1.json" in refusal(exam, sheet)


@pytest.mark.parametrize(("top", "copies"), [("", 3), ("multiple_choice = true", 12)])
def test_answers_to_papers_that_cannot_be_found(tmp_path, top, copies):
    lost = Exam(tmp_path / "lost", exam_of(THREE, top), "--copies", copies)
    exam = Exam(tmp_path / "here", exam_of(THREE, top), "--copies", copies, seed=2)
    said = refusal(exam, lost.sheet(right))
    assert "do not fit the papers" in said and "--confirm-zeros" in said
    assert None not in exam.totals(lost.sheet(right), "--confirm-zeros")


def test_two_columns_that_changed_places(tmp_path):
    problems = ["leakage/all-right", "confusion-matrix/f1", "least-squares/fit-line"]
    exam = Exam(tmp_path, exam_of(problems), "--copies", 12)
    sheet = exam.sheet(right)
    sheet.write_text(sheet.read_text().replace("Q1a,Q2a", "Q2a,Q1a"))
    assert "in question 1, no more are right" in refusal(exam, sheet)


def test_a_student_who_sat_another_paper_is_held_back(tmp_path):
    exam = Exam(tmp_path, exam_of(THREE), "--copies", 5)
    sheet = exam.sheet(right)
    sheet.write_text(sheet.read_text().replace("\n004,", "\nx,").replace("\n005,", "\n004,"))
    sheet.write_text(sheet.read_text().replace("\nx,", "\n005,"))
    done = exam.grade(sheet)
    assert done.exit_code == 1 and "3 final, 2 incomplete" in done.output
    assert f"type its code, {exam.papers[4]['code']}" in done.output
    assert None not in exam.totals(sheet, "--confirm-zeros")


def test_a_weak_class_and_a_corrected_key_are_marked(tmp_path, bank):
    source = """
    @problem(Tier.EASY, lambda draw: {"n": draw.integer(100, 900)}, minutes=1)
    def twice(n: int):
        "Twice."
        return Question(Number("twice", "Twice <<n>>?", answer=FACTOR * n))
    """
    text = exam_of(["own/twice", *THREE])
    exam = Exam(tmp_path, text, "--copies", 8, "--bank", bank(source.replace("FACTOR", "3")))
    sheet = exam.sheet(right, mistaken, mistaken, always(7))
    exam.build(text, "--bank", bank(source.replace("FACTOR", "2")))
    assert (exam.folder / "manifest-1.json").exists()
    assert None not in exam.totals(sheet)


@pytest.mark.parametrize("points", [("4", "3", "2.5"), ("4", "4", "4"), ("2,5", "0", "-")])
def test_points_under_the_heading_for_answers(tmp_path, points):
    exam = Exam(tmp_path, ONE, "--copies", 3)
    rows = [{"ID": f"00{n}", "Q1": text} for n, text in enumerate(points, 1)]
    said = refusal(exam, exam.write(rows))
    assert "does the column Q1 contain points?" in said and "'Q1 points'" in said
    assert exam.totals(exam.write(rows), "--confirm-zeros") == [0, 0, 0]


def test_one_marker_or_one_appeal_that_has_points(tmp_path):
    exam = Exam(tmp_path, ONE, "--copies", 12)
    answers = exam.sheet(right).rename(tmp_path / "answers.csv")
    appeal = exam.write([{"ID": "001", "Q1": "1.5"}])
    assert "contain points?" in refusal(exam, answers, "--override", appeal)


def test_small_counts_are_not_taken_for_points(tmp_path):
    exam = Exam(tmp_path, exam_of(["rectangle/candidate-errors"]), "--copies", 30)
    assert None not in exam.totals(exam.sheet(right, mistaken))


POOL = 'title = "T"\n[[question]]\ntopics = ["leakage", "roc"]\ntier = 1\n'
POOL += '[[question]]\nproblem = "residuals/mse"\n'


@pytest.mark.parametrize(
    "after",
    [
        POOL.replace("tier = 1", 'tier = 1\nexclude = ["roc"]'),
        POOL.replace('"T"', '"T"\nshuffle = true'),
        POOL + "as_choices = true",
    ],
)
def test_a_void_does_not_pass_to_replaced_papers(tmp_path, after):
    exam = Exam(tmp_path, POOL, "--copies", 6)
    sheet = exam.sheet(right)
    whole = exam.students(sheet)[0]["out_of"]
    assert exam.students(sheet, "--void", 1)[0]["out_of"] == whole - 2
    sheet = shutil.copy(sheet, tmp_path / "first.csv")
    codes = {paper["code"] for paper in exam.papers}
    exam.build(after, "--replace")
    assert codes & {paper["code"] for paper in exam.papers}
    assert {one["total"] for one in exam.students(exam.sheet(right))} == {whole}
    kept = invoke("grade", exam.folder / "manifest-1.json", sheet, "--json")
    assert {one["out_of"] for one in json.loads(kept.stdout)["students"]} == {whole - 2}


def test_rulings_of_format_1_name_papers_by_code_alone(tmp_path):
    exam = Exam(tmp_path, POOL, "--copies", 6)
    whole = exam.students(exam.sheet(right))[0]["out_of"]
    codes = [paper["code"] for paper in exam.papers]
    ruling = {"void": ["1"], "full_marks": [], "overrides": [], "papers": codes}
    for after, out_of in (
        (POOL, whole - 2),
        (POOL.replace(', "roc"]', ', "roc"]\nexclude = ["roc"]'), whole),
    ):
        (exam.folder / "rulings.json").write_text(json.dumps([ruling]))
        exam.build(after, "--replace", "--copies", 7)
        assert exam.students(exam.sheet(right))[0]["out_of"] == out_of


def test_students_never_see_the_authors_title(tmp_path):
    (tmp_path / "own.md").write_text("## Trap question\nWhat is 2 + 2?\n\nAnswer: 4\n")
    exam = Exam(tmp_path, exam_of(["own/trap-question"], "banks = ['own.md']"))
    exam.students(exam.sheet(always(5)))
    for name in ("marks/feedback/001.html", "papers/001.tex"):
        text = (exam.folder / name).read_text(encoding="utf-8")
        assert "What is 2" in text and "trap" not in text.lower()


def test_points_among_answers_in_one_column(tmp_path):
    exam = Exam(tmp_path, ONE, "--copies", 6)
    answers = [right(paper["questions"][0]["parts"][0]) for paper in exam.papers]

    def sheet(*last):
        cells = enumerate([*answers[: -len(last)], *last], 1)
        return exam.write([{"ID": f"00{n}", "Q1": text} for n, text in cells])

    assert "does the column Q1 contain points?" in refusal(exam, sheet("4", "3.5", "3"))
    done = exam.grade(sheet("0.5", "4"))
    assert done.exit_code == 1 and "5 final, 1 incomplete" in done.output
    assert "is '4' points? If so, type 'give 4'" in done.output
    assert exam.totals(sheet("4"), "--confirm-zeros") == [4] * 5 + [0]
