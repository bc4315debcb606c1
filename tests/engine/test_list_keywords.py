"""Wherever the library takes a list, one item by itself means a list of that one."""

import inspect
import json
import re
from pathlib import Path

import pytest
from support import SAMPLE_BANK

import quizgen

EXAM = 'title = "Quiz"\n' + 12 * '[[question]]\nproblem = "sample/total"\npoints = 1\n'
BANK = str(SAMPLE_BANK)
LIST = re.compile(r"Iterable|Sequence|Collection|\b(list|tuple|set)\[")
# Each list keyword, with items to give it. A file's name is in the test's folder.
ITEMS = {
    "avoid": ["sat", Path("sat")],
    "banks": [BANK, SAMPLE_BANK],
    "exclude": ["sample/total"],
    "full_marks": ["12", 12],
    "large_print": ["12", 12],
    "only": ["sample/total"],
    "overrides": ["late.csv", Path("late.csv")],
    "tiers": ["easy", 2, quizgen.Tier.EASY],
    "void": ["12", 12],
    "withdraw": ["all", "11", 11],
}


def list_keywords():
    for name in sorted(set(dir(quizgen)) - set(quizgen.__all__)):
        for one in inspect.signature(getattr(quizgen, name)).parameters.values():
            if one.default in ((), []) or LIST.search(str(one.annotation)):
                yield name, one.name


def build(output, **options):
    options = {"banks": [BANK], "roster": "class.csv", "seed": 1, "to": "tex"} | options
    built = quizgen.build("quiz.toml", output=output, **options)
    return built.manifest.banks, built.manifest.avoid, built.manifest.papers


def grade(output, **options):
    quizgen.grade("sat", "points.csv", withdraw=["all"], void=["11"], output=f"{output}-first")
    graded = quizgen.grade("sat", "points.csv", output=output, **options)
    return graded.as_json()["students"], graded.notes


def export(output, **options):
    options = {"banks": [BANK], "to": "json", "variants": 1, "seed": 1} | options
    topics = ["sample/total", "sample/share", "roc"]
    if only := options.pop("only", None):
        quizgen.export(*topics, output=f"{output}/", **options)
    done = quizgen.export(*topics, output=f"{output}/", only=only or [], **options)
    return done.pools, sorted(path.name for path in Path(output).glob("*.json"))


def find_variant(output, **options):
    done = quizgen.export("sample/total", to="json", variants=1, seed=1, banks=[BANK])
    [variant] = json.loads(done.manifest.read_text(encoding="utf-8"))["variants"]
    return quizgen.find_variant(variant["code"], done.manifest, **options).as_json()


def practice(output, **options):
    return quizgen.practice("roc", "sample/total", count=1, **{"banks": [BANK]} | options).problems


def preview(output, **options):
    options = {"banks": [BANK], "draws": 1, "open": False} | options
    return quizgen.preview("roc", "sample/total", output=f"{output}.html", **options).problems


CALLS = {one.__name__: one for one in (build, grade, export, find_variant, practice, preview)} | {
    "check": lambda _, **options: quizgen.check("sample/total", draws=1, **options).problems,
    "list_problems": lambda _, **options: [p.id for p in quizgen.list_problems("roc", **options)],
    "list_scenarios": lambda _, **options: quizgen.list_scenarios("roc", **options),
    "show": lambda _, **options: quizgen.show("sample/total", seed=1, **options).as_json(),
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    head = ",".join(f"Q{number} points" for number in range(1, 13))
    for name, text in {
        "quiz.toml": EXAM,
        "class.csv": "id,name\n1,Ada\n2,Bob\n12,Cy\n",
        "points.csv": f"ID,{head}\n1,1,1,1,1,1,1,1,1,1,1,1,0\n",
        "late.csv": "ID,Q1 points\n1,0\n",
    }.items():
        Path(name).write_text(text, encoding="utf-8")
    build("sat")


@pytest.mark.parametrize(("call", "keyword"), list(list_keywords()))
def test_one_item_is_a_list_of_that_one(call, keyword, folder):
    assert keyword in ITEMS, f"Give ITEMS an example of {call}'s {keyword}."
    # The slowest calls start a program of their own.
    items = ITEMS[keyword][: 1 if call in ("check", "preview") else None]
    for index, item in enumerate(items):
        alone = CALLS[call](f"alone{index}", **{keyword: item})
        assert alone == CALLS[call](f"listed{index}", **{keyword: [item]})


@pytest.mark.parametrize("twelve", ["12", 12, [12], ("12",), iter(["12"])])
def test_voiding_question_twelve_leaves_one_and_two(twelve, folder):
    graded = quizgen.grade("sat", "points.csv", void=twelve)
    student = graded.as_json()["students"][0]
    assert (student["total"], student["out_of"]) == (11, 11)
    assert "Question 12 is void." in graded.notes


NUMBER = quizgen.Number("n", "How many?", answer=2)
PETS = ["cat", "dog", "c", "a", "t"]


def plot(names, points):
    return quizgen.Plot(quizgen.Points(points, names=names), x="x", y="y", description="Points.")


# What takes a list, and the string that must mean a list of that one.
AUTHORED = {
    "columns": (lambda v: [quizgen.Table([[1], [2]], columns=v), NUMBER], "Mass"),
    "labels": (lambda v: [quizgen.Table([[1, 2]], labels=v), NUMBER], "Mass"),
    "table part": (lambda v: [quizgen.NumberTable("t", "?", answer=[1, 2], labels=v)], "Mass"),
    "names": (lambda v: [plot(v, [(0, 0)]), NUMBER], "Origin"),
    "fields": (lambda v: [quizgen.TupleSet("t", "?", answer=[(1,), (2,)], fields=v)], "root"),
    "rubric": (lambda v: [quizgen.Written("w", "?", answer="No.", rubric=v)], "Says no."),
    "answer": (lambda v: [quizgen.MultipleChoice("m", "?", options=PETS, answer=v)], "cat"),
}


def printed(items):
    question = quizgen.show(quizgen.Question(*items), seed=0).question
    return question.text, question.parts


@pytest.mark.parametrize(("make", "word"), AUTHORED.values(), ids=AUTHORED)
def test_an_authors_string_is_one_item(make, word):
    assert printed(make(word)) == printed(make([word]))


def test_a_string_with_a_letter_for_each_place_labels_each():
    for make in (
        lambda v: [plot(v, [(0, 0), (1, 1)]), NUMBER],
        lambda v: [quizgen.Table([[1, 2]], columns=v), NUMBER],
        lambda v: [quizgen.TupleSet("t", "?", answer=[(1, 2)], fields=v)],
        lambda v: [quizgen.MultipleChoice("m", "?", options=["P", "Q", "R"], answer=v)],
    ):
        assert printed(make("PQ")) == printed(make(["P", "Q"]))


def test_one_tag_and_one_trap(bank):
    own = bank("""
        @problem("easy", minutes=1, tags="extension")
        def one():
            "One."
            return Question(Number("n", "How many?", answer=2))
    """)
    assert quizgen.list_problems("own", banks=own)[0].tags == ("extension",)
    assert quizgen.Card("Sums", {}, traps="Carry the one.").traps == ["Carry the one."]


def test_two_words_cannot_be_one_string():
    with pytest.raises(quizgen.QuizgenError, match="needs two words"):
        printed([quizgen.TrueFalse("t", "?", answer=True, words="Yes/No")])


def test_an_exam_file_takes_one_name_for_a_list(exam, tmp_path):
    body = '[[question]]\ntopics = "roc"\ntier = "easy"\nexclude = "extension"\n'
    body += '[[question]]\nproblem = "sample/share"\nparts = "share"'
    built = quizgen.build(exam(body), to="tex", output=tmp_path / "out")
    pooled, fixed = built.manifest.papers[0].questions
    assert pooled.problem.startswith("roc/") and [part.name for part in fixed.parts] == ["share"]
