"""Stories that an instructor's bank adds to bundled problems."""

import shutil
import sqlite3
import sys
import zipfile
from contextlib import closing
from dataclasses import replace

import pytest
from manual import saved
from support import invoke, pages

import quizgen
from quizgen import QuizgenError
from quizgen.problems.authoring.private import Addition, kinds_of, with_additions
from quizgen.problems.posing.parameters import arguments

EXAMPLE = saved("authors.md", "bank/private.py")
OURS = {"beehives", "kilns"}
ID = "tpe/components"


@pytest.fixture
def private(tmp_path):
    def write(source=EXAMPLE, name="private.py"):
        (tmp_path / "bank").mkdir(exist_ok=True)
        (tmp_path / "bank" / name).write_text(source, encoding="utf-8")
        return tmp_path / "bank"

    return write


@pytest.fixture
def quiz(tmp_path):
    def write(banks='banks = ["bank"]', problem=ID):
        text = f'title = "Quiz"\n{banks}\n[[question]]\nproblem = "{problem}"'
        (tmp_path / "quiz.toml").write_text(text, encoding="utf-8")
        return tmp_path / "quiz.toml"

    return write


def stories(banks, problem_id=ID, parameter="application"):
    [problem] = quizgen.list_problems(problem_id, banks=banks)
    return {quizgen.show(problem, seed=n).question.parameters[parameter] for n in range(60)}


@pytest.mark.parametrize("name", ["private.py", "_stories.py", "tpe.py"])
def test_only_the_private_stories_are_drawn_and_only_with_their_bank(private, name):
    public = stories([])
    bank = private(name=name)
    assert stories([bank]) == OURS
    assert stories([bank], "tpe/repair") == stories([], "tpe/repair")
    assert stories([]) == public and public.isdisjoint(OURS)
    with pytest.raises(QuizgenError, match="no scenario is named 'kilns'"):
        quizgen.show(ID, set={"application": "kilns"})


def test_a_family_and_the_public_stories_too(private):
    bank = private(EXAMPLE.replace(ID, "tpe").replace("\n])", "\n], keep_public=True)"))
    assert stories([bank], "tpe/repair") > OURS
    tagged = [p.id for p in quizgen.list_problems(banks=[bank]) if "private-scenarios" in p.tags]
    assert tagged == [ID, "tpe/repair"]


def test_a_paper_is_built_again_and_graded_from_its_manifest(private, quiz, tmp_path):
    private()
    options = {"copies": 4, "to": "tex", "output": tmp_path / "out"}
    first = quizgen.build(quiz(), seed=1, **options).manifest
    assert {p.questions[0].parameters["application"] for p in first.papers} == OURS
    private(EXAMPLE.replace("A pottery", "A brickworks"))
    assert quizgen.build(quiz(), **options).manifest.papers == first.papers
    written = [file.read_text(encoding="utf-8") for file in (tmp_path / "out").glob("papers/*.tex")]
    assert any("A brickworks" in text for text in written)

    shutil.rmtree(tmp_path / "bank")
    with pytest.raises(QuizgenError, match=r"named '(kilns|beehives)'.* private one.*`banks`\.$"):
        quizgen.build(quiz(""), **options)
    paper = first.papers[0]
    [part] = paper.questions[0].parts
    label = {option.name: option.label for option in part.options}
    reply = "".join(label[part.answer[item.name]] for item in part.items)
    (tmp_path / "replies.csv").write_text(f"ID,Q1\n{paper.student},{reply}\n", encoding="utf-8")
    graded = quizgen.grade(tmp_path / "out", tmp_path / "replies.csv").as_json()
    assert graded["students"][0]["total"] == part.points


def test_an_export_draws_them(private, tmp_path):
    quizgen.export(ID, to="gift", variants=2, output=tmp_path / "pool.txt", banks=[private()])
    assert "A pottery" in (tmp_path / "pool.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "from_exam"),
    [("page.html", False), ("page.html", True), ("deck.apkg", False), ("sheet.pdf", True)],
)
def test_practice_is_the_same_with_the_bank_as_without(private, quiz, tmp_path, name, from_exam):
    bank = private(EXAMPLE.replace(ID, "tpe"))

    def made(banks):
        source = quiz('banks = ["bank"]' if banks else "", "tpe/repair") if from_exam else ID
        output = tmp_path / str(len(banks)) / name
        quizgen.practice(source, seed=1, count=3, output=output, banks=banks)
        if name == "deck.apkg":
            with zipfile.ZipFile(output) as deck:
                copy = deck.extract("collection.anki2", output.parent)
            with closing(sqlite3.connect(copy)) as database:
                return database.execute("select flds from notes").fetchall()
        # A sheet's first page quotes the command, and so the bank's path.
        return pages(output)[1:] if name == "sheet.pdf" else output.read_bytes()

    assert made([bank]) == made([]) != []


def test_check_covers_them(private):
    report = quizgen.check(banks=[private(EXAMPLE.replace("a pot will", "a a pot will"))], draws=9)
    assert report.problems == (ID,)
    assert any("a a pot" in fault.cause for fault in report.faults)


def scenarios_in(value):
    if isinstance(value, dict | list | tuple):
        inner = value.values() if isinstance(value, dict) else value
        return [story for one in inner for story in scenarios_in(one)]
    return [value] if isinstance(value, quizgen.Scenario) else []


def test_every_bundled_problem_draws_nothing_but_private_stories():
    tried = 0
    for problem in quizgen.list_problems():
        if not problem.draw or not (kinds := kinds_of(problem)):
            continue
        public = [story for kind in kinds for story in kind.known() if story.name != "plain"]
        ours = tuple(replace(story, name=f"our-{story.name}") for story in public)
        extended = with_additions(problem, [Addition(problem.id, ours, False, "here")])
        for seed in range(3):
            parameters = quizgen.show(extended, seed=seed).question.parameters
            drawn = scenarios_in(arguments(extended, parameters))
            assert drawn and all(story in ours for story in drawn), problem.id
        tried += 1
    assert tried > 80


def test_what_the_scenarios_command_prints_is_a_bank_once_renamed(private):
    families = sorted({problem.family for problem in quizgen.list_problems()})
    for family in families:
        printed = invoke("scenarios", family).output
        assert "This example is public" in printed
        bank = private(printed.replace("        name='", "        name='our-"), f"_{family}.py")
    listed = quizgen.list_problems(banks=[bank])
    assert all(problem.private for problem in listed if problem.draw and kinds_of(problem))
    [setup] = quizgen.list_scenarios("paradigms/feedback", banks=[bank])
    assert [field.name for field in setup.fields] == ["name", "text", "kind", "why"]
    assert '"reinforcement"' in setup.fields[2].type and len(setup.private) == 1
    with pytest.raises(QuizgenError, match="takes 5 Setup scenarios and has 1 private: add more"):
        quizgen.show("paradigms/feedback", banks=[bank])


def test_the_class_that_a_bank_imports_is_the_engines():
    [problem] = quizgen.list_problems(ID)
    assert kinds_of(problem) == [sys.modules["quizgen.banks.ml.scenarios.tpe"].Application]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (ID, "tpe/component", r":4: there is no problem or family .* mean 'tpe/components'"),
        (ID, "tpe/memoriser", r":4: tpe/memoriser draws no scenario of the class"),
        ('"kilns"', '"spam"', r":4: a public Application is named 'spam' too"),
        ('"kilns"', '"beehives"', r":4: two of the scenarios are named 'beehives'"),
        ('"a weighted sum of the temperatures"', "3", r":4: the model of .*kilns.* must be str"),
        ('model="a weighted', 'modle="a weighted', r":14: .*'modle'"),
        (f'add_scenarios("{ID}", ', "OURS = (", r":5: no problem would draw this Application"),
    ],
)
def test_a_slip_never_leaves_an_exam_with_the_public_stories(private, old, new, words):
    with pytest.raises(QuizgenError, match=r"private\.py" + words):
        quizgen.show(ID, banks=[private(EXAMPLE.replace(old, new))])


def test_a_file_that_powershell_wrote_is_not_passed_over(private):
    (private() / "private.py").write_text(EXAMPLE, encoding="utf-16")
    with pytest.raises(QuizgenError, match=r"private\.py.*not UTF-8"):
        quizgen.show(ID, banks=[private("", "other.py")])
