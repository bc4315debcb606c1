"""What practice holds, what it must never hold, and where it is written."""

import base64
import json
import re
import subprocess
import sys
import zlib
from dataclasses import replace
from zipfile import ZipFile

import pytest
from support import ROOT, SAMPLE_BANK, invoke, pages

import quizgen
from quizgen import QuizgenError, Tier
from quizgen.exams.file.read import read_exam
from quizgen.practice_sets.code import code_of
from quizgen.practice_sets.syllabus import course_of_exam, course_of_topics

DICE = """
    def roll(draw):
        return {"face": draw.integer(1, 6) / Rational(10), "who": draw.choice(["ant", "bee"])}

    @problem(Tier.EASY, roll, minutes=1)
    def die(face: Rational, who: str = "cat"):
        "A die."
        return Question(Number("n", "The <<who>> rolls <<face>>.", answer=10 * face))

    @problem(Tier.EASY, minutes=1, tags=["private"])
    def hidden():
        "Hushed title."
        return Question(Number("n", "Hushed words.", answer=1))
"""
# Its stories give it enough different questions for an exam's practice.
CROWD = DICE.replace('draw.choice(["ant", "bee"])', 'f"ant {draw.integer(1, 999)}"')
SECRET = """
    CARD = Card("Hushed card", formulas={}, traps=["Hushed trap."])

    @problem(Tier.VERY_HARD, lambda draw: {"n": draw.integer(1, 9999)}, minutes=1)
    def kept(n: int):
        "Hushed title."
        return Question(Number("same", "Hushed words: <<n>>.", answer=n))
"""


@pytest.fixture
def written(tmp_path):
    def write(*questions, top=""):
        path = tmp_path / "exam.toml"
        body = "".join(f"[[question]]\n{question}\n" for question in questions)
        path.write_text(f'title = "Quiz"\n{top}\n{body}', encoding="utf-8")
        return path

    return write


def of_exam(path, *banks, seed=1):
    return course_of_exam(read_exam(path), banks, seed)


def ids(course):
    return [problem.id for problem in course.problems]


def contents(path):
    if path.suffix == ".pdf":
        return " ".join(pages(path))
    if path.suffix == ".apkg":
        with ZipFile(path) as deck:
            return deck.read("collection.anki2").decode(errors="ignore")
    page = path.read_text(encoding="utf-8")
    packs = re.findall(r'id="pack:[^>]*>([^<]+)<', page)
    return page + "".join(zlib.decompress(base64.b64decode(pack)).decode() for pack in packs)


def test_variants_differ_repeat_with_the_seed_and_run_out(bank):
    course, _ = course_of_topics(["own/die"], [], [bank(DICE)], 1)

    def drawn(course, count):
        return [tuple(one.parameters.values()) for one in course.variants(*course.problems, count)]

    every = drawn(course, 50)
    assert sorted(every) == [(n / 10, who) for n in range(1, 7) for who in ("ant", "bee")]
    assert drawn(course, 4) == every[:4] != drawn(replace(course, seed=2), 4)


def test_the_same_seed_shares_no_draw_with_an_exam_an_export_or_a_preview(written, tmp_path):
    path = written('problem = "residuals/metrics"')
    quizgen.build(path, copies=8, seed=7, to="tex", output=tmp_path / "built")
    papers = json.loads((tmp_path / "built" / "manifest.json").read_text())["papers"]
    exported = quizgen.export(path, to="json", seed=7, variants=8, output=tmp_path / "pool.json")
    taken = [paper["questions"][0]["parameters"] for paper in papers]
    taken += [one["parameters"] for one in json.loads(exported.manifest.read_text())["variants"]]
    taken.append(quizgen.show("residuals/metrics", seed=7).as_json()["parameters"])
    assert len(taken) == 17
    for seed in (7, code_of(7)):
        course, _ = of_exam(path, seed=seed)
        assert not [v for v in course.variants(*course.problems, 30) if v.parameters in taken]


def test_exams_that_chose_differently_give_the_same_course(written):
    def course(*chosen):
        questions = (f'problem = "{name}"\npoints = 5' for name in chosen)
        return of_exam(written(*questions, top="minutes = 40"))[0]

    one = course("roc/rates", "pca/leading-axis")
    assert one == course("pca/bookwork", "roc/area")
    assert ids(one) == ["pca/covariance", "pca/leading-axis", "roc/rates", "roc/area"]
    assert one.mock.minutes == 40
    assert [(q.families, q.tier, q.points) for q in one.mock.questions] == [
        (("pca", "roc"), Tier.EASY, 5),
        (("pca", "roc"), Tier.MODERATE, 5),
    ]


def test_a_pool_brings_all_its_tiers_and_no_family_that_it_excludes(written):
    path = written('topics = ["roc", "pca"]\ntier = [1, 4]\nexclude = ["pca"]')
    for seed in range(4):
        assert ids(of_exam(path, seed=seed)[0]) == ["roc/operating-point", "roc/tied-scores"]


@pytest.mark.parametrize("values", ["face = 0.30", 'face = "3/10"', 'face = 0.3, who = "ant"'])
def test_numbers_that_the_exam_sets_are_never_drawn_under_any_story(written, bank, values):
    course, _ = of_exam(written(f'problem = "own/die"\nset = {{ {values} }}'), bank(CROWD))
    faces = {one.parameters["face"] for one in course.variants(*course.problems, 50)}
    assert faces == {0.1, 0.2, 0.4, 0.5, 0.6}


def test_a_problem_that_can_only_repeat_the_exam_is_left_out(written, bank):
    own = bank(CROWD.replace("draw.integer(1, 6)", "3"))
    path = written('problem = "own/die"\nset = { face = 0.3 }', 'problem = "roc/rates"')
    course, notes = of_exam(path, own)
    assert ids(course) == ["roc/rates"]
    assert "own/die" in notes[-1]


def test_a_private_problem_is_refused_even_by_its_id(bank):
    own = bank(DICE)
    course, notes = course_of_topics(["own"], [], [own], 1)
    assert ids(course) == ["own/die"]
    assert notes == ["Left out, because they are tagged 'private': own/hidden."]
    with pytest.raises(QuizgenError, match=r"nothing to practise.*own/hidden"):
        quizgen.practice("own/hidden", banks=[own])


def test_an_exams_own_bank_enters_only_when_it_is_named(written, bank):
    own = bank(SECRET)
    path = written('problem = "own/kept"', 'problem = "roc/rates"', top=f"banks = ['{own.name}']")
    course, [note, on_bookwork] = of_exam(path)
    assert "own/kept" in note and "--bank" in note
    assert "own/kept" not in ids(course) and list(course.cards) == ["roc"]
    assert [question.families for question in course.mock.questions] == [("roc",), ("roc",)]
    course, notes = of_exam(path, own)
    assert "own/kept" in ids(course) and notes == [on_bookwork]


@pytest.mark.parametrize("to", ["html", "pdf", "anki"])
def test_no_file_holds_an_exams_secrets(written, bank, tmp_path, to):
    path = written(
        'problem = "own/kept"',
        'problem = "sample/share"\nset = { part = 86421, whole = 97531, thing = "Hushed" }',
        top=f"banks = ['{bank(SECRET)}']\ninstructions = 'Hushed'",
    )
    done = quizgen.practice(
        path, to=to, count=2, seed=24681357, banks=[SAMPLE_BANK], output=tmp_path
    )
    text = contents(done.file)
    assert "Samples" in text and re.search(r"Of \d+ beans|Add \d+ and", text)
    assert not re.search("Hushed|86.?421|97.?531|24681357|own/kept", text)


REPEATING = """
    def many(draw):
        return {"n": draw.integer(1000, 99999)}

    @problem(2, many, minutes=1)
    def mixed(n: int):
        "Drawn numbers, and parts that do not depend on them."
        return Question(
            "Take <<n>>.",
            Number("why", "Hushed part.", answer=7, solution="Hushed working."),
            Number("pick", f"Hushed wording {n % 3}.", answer=n % 3),
            Number("parity", "Give its parity.", answer=n % 2),
        )

    @problem(2, lambda draw: {"n": draw.integer(1, 30)}, minutes=1)
    def few(n: int):
        "Thirty questions."
        return Question(Number("same", "Hushed <<n>>.", answer=n))

    @problem(2, many, minutes=1)
    def unused(n: int):
        "Its draw changes nothing."
        return Question(Number("one", "Hushed always.", answer=1))

    @problem(2, lambda draw: {"who": draw.people(3)}, minutes=1)
    def people(who: list[str]):
        "Only the names change."
        return Question(Number("n", "Hushed <<who[0]>>, <<who[1]>> and <<who[2]>>.", answer=1))
"""
MARKDOWN = "## Asked\nHushed one?\n\nAnswer: 1\n\n## Spare\nHushed two?\n\nAnswer: 2\n"


@pytest.mark.parametrize("to", ["html", "pdf", "anki"])
def test_nothing_that_the_exam_can_ask_as_it_stands_enters(written, bank, tmp_path, to):
    own = bank(REPEATING)
    (own / "facts.md").write_text(MARKDOWN, encoding="utf-8")
    path = written('problem = "facts/asked"', 'topics = ["own"]', 'problem = "roc/bookwork"')
    out = tmp_path / "out"
    said = invoke("practice", path, "--bank", own, "--to", to, "-n", 6, "-o", f"{out}/").output
    assert "Wrote" in said
    [file] = out.glob("exam-practice.*")
    text = contents(file)
    assert "Give its parity" in text and not re.search("Hushed|bookwork", text)
    for name in ("facts/asked", "facts/spare", "own/few", "own/people", "own/mixed (pick, why)"):
        assert name in " ".join(said.split())


def test_bookwork_is_practised_by_topic_but_not_for_an_exam(written, tmp_path):
    path = written('problem = "model-selection/bookwork"')
    by_topic = quizgen.practice("model-selection", count=1, output=tmp_path)
    assert "model-selection/bookwork" in by_topic.problems
    assert quizgen.practice(path, count=1, output=tmp_path).problems == ("model-selection/choose",)


def test_many_variants_need_a_problem_with_many_more_questions(written, bank, tmp_path):
    path = written('problem = "own/die"')
    options = {"banks": [bank(CROWD.replace("999", "60"))], "output": tmp_path}
    assert quizgen.practice(path, **options).problems == ("own/die",)
    with pytest.raises(QuizgenError, match="fewer than about 1,000 different questions: own/die"):
        quizgen.practice(path, count=200, **options)


def test_an_exam_of_fixed_questions_has_nothing_to_practise(written, tmp_path):
    (tmp_path / "facts.md").write_text(MARKDOWN, encoding="utf-8")
    path = written('problem = "facts/asked"')
    result = invoke("practice", path, "--bank", tmp_path / "facts.md", "-o", tmp_path / "a.html")
    assert result.exit_code == 1 and not (tmp_path / "a.html").exists()
    assert re.search(r"(?s)nothing to practise.*fixed questions.*name their topics", result.output)


@pytest.mark.parametrize(
    ("options", "name", "start"),
    [
        ([], "output/sample-share-practice.html", b"<!"),
        (["-o", "a.PDF"], "a.PDF", b"%PDF"),
        (["-o", "new/a.apkg"], "new/a.apkg", b"PK"),
        (["--to", "anki", "-o", "week.3"], "week.3.apkg", b"PK"),
        (["--to", "anki", "-o", "new/"], "new/sample-share-practice.apkg", b"PK"),
    ],
)
def test_the_ending_chooses_the_format(tmp_path, monkeypatch, options, name, start):
    monkeypatch.chdir(tmp_path)
    words = ["practice", "sample/share", "--bank", str(SAMPLE_BANK), "-n", "1", *options]
    assert f"Wrote {name}" in invoke(*words).output
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["roc", "-o", "exam.toml"], "is not that of a format"),
        (["roc", "--to", "pdf", "-o", "a.html"], "ends in .html, but"),
        (["roc", "-n", "0"], "from 1 to 1,000"),
        (["roc", "-n", "301", "--to", "pdf"], "from 1 to 300"),
        (["-n", "1000"], "variants of each problem"),
        (["chi-sqare"], "Did you mean 'chi-square'"),
        (["roc/area", "--tier", "1"], "nothing to practise"),
        ([str(ROOT / "examples" / "quiz.toml"), "roc"], "either one exam file"),
        (["missing.toml"], "Cannot read missing.toml"),
        (["roc/area", "-o", f"{'long' * 99}.apkg"], "Cannot write"),
    ],
)
def test_bad_requests_are_refused_and_write_nothing(tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    result = invoke("practice", *words)
    assert result.exit_code == 1 and message in result.output
    assert not list(tmp_path.iterdir())


def test_the_function_practice_is_not_hidden_by_the_package_of_its_name():
    program = "import quizgen.practice_sets.code, quizgen; assert callable(quizgen.practice)"
    subprocess.run([sys.executable, "-c", program], check=True)
