"""Each kind makes its own sample answers, and both markers must treat them alike."""

import json

import msgspec
import pytest
from browser import chromium
from marked import Exam, exam_of

import quizgen
from quizgen.parts.record import RECORDS, PartRecord

BANK = """
from sympy import Symbol
from quizgen import *

x = Symbol("x")
ONE, TWO = Mistake("one", "The first mistake."), Mistake("two", "The second mistake.")
ABC = {"a": "Ant", "b": "Bee", "c": "Cow"}
PLOT = Plot(x=Axis("x", 0, 4), y=Axis("y", 0, 4), description="Empty axes")

@problem(1, lambda draw: {"n": draw.integer(2, 90)}, minutes=9)
def every(n: int):
    "Every kind."
    return Question(
        Number("ratio", "Divide <<n>> by 7.", answer=Rational(n, 7), decimals=2, unit="m/s"),
        NumberTable("table", "Fill it.", answer=[[Given(1), n], [Rational(1, n), -n]], decimals=3),
        Expression("slope", "Differentiate.", answer=n * x**2, variables=[x],
                   mistakes={ONE: n * x, TWO: x**3}),
        Choice("choice", "Which?", answer="b", options=ABC),
        MultipleChoice("multiple", "Which ones?", answer=["a", "c"], options=ABC),
        Matching("matching", "Match.", answer={"i": "c", "j": "a"}, options=ABC,
                 items={"i": "Milk", "j": "Hill"}),
        Ordering("ordering", "Order.", answer=["c", "b", "a"], options=ABC),
        TupleSet("tuples", "List.", answer=[(1, n), (Rational(1, 3), 2)], fields=["a", "b"]),
        ShortText("text", "Name it.", answer=["colour", "color"],
                  mistakes={ONE: "collar", TWO: "cooler"}),
        Written("written", "Why?", answer="Because.", rubric=["Says why"]),
        Drawing("drawing", "Draw it.", answer=PLOT, canvas=PLOT, rubric=["Draws it"]),
    )
"""
MARK_ON_THE_PAGE = """async (samples) => {
  const [variant] = await variantsOf("kinds/every");
  return variant.parts.map((part, index) => samples[index].map((typed) => {
    try {
      return typed === null ? null : mark(part.key, typed).credit;
    } catch (error) {
      if (error instanceof Unreadable) return "unreadable";
      throw error;
    }
  }));
}"""


@pytest.fixture
def bank(tmp_path):
    (tmp_path / "kinds.py").write_text(BANK, encoding="utf-8")
    return tmp_path / "kinds.py"


def samples_of(part):
    stored = {"points": 1} | part
    return msgspec.convert(stored, PartRecord).samples()


@pytest.mark.parametrize("top", ["", "multiple_choice = true"])
def test_grade_marks_the_samples(bank, tmp_path, top):
    text = exam_of(["kinds/every"], f"banks = [{json.dumps(str(bank))}]\n{top}", "points = 11")
    exam = Exam(tmp_path / "exam", text, "--copies", 3)
    parts = exam.papers[0]["questions"][0]["parts"]
    assert top or {part["kind"] for part in parts} == {k.__struct_config__.tag for k in RECORDS}
    sheet = exam.sheet(
        lambda part: samples_of(part).right or part["points"],
        lambda part: samples_of(part).wrong or "give 0",
        lambda part: samples_of(part).unreadable,
    )
    done = json.loads(exam.grade(sheet, "--json", "--confirm-zeros").stdout)
    assert [student["total"] for student in done["students"]] == [11, 0, None]
    assert len(done["faults"]) == len(parts)


def test_the_practice_page_marks_the_samples(bank, tmp_path):
    page = quizgen.practice("kinds", banks=bank, count=1, seed=1, output=tmp_path / "p.html").file
    with chromium() as browser:
        tab = browser.new_page()
        tab.goto(page.as_uri())
        keys = tab.evaluate(
            "async () => (await variantsOf('kinds/every'))[0].parts.map(p => p.key)"
        )
        samples = list(map(samples_of, keys))
        marks = tab.evaluate(MARK_ON_THE_PAGE, list(map(list, samples)))
    assert len(marks) == len(RECORDS)
    for key, (right, wrong, _), got in zip(keys, samples, marks, strict=True):
        assert got == [right and 1, wrong and 0, "unreadable"], key["kind"]


def test_a_choice_stores_the_kind_that_it_stands_for(bank, tmp_path):
    top = f"banks = [{json.dumps(str(bank))}]\nmultiple_choice = true"
    [paper] = Exam(tmp_path / "exam", exam_of(["kinds/every"], top), "--copies", 1).papers
    parts = paper["questions"][0]["parts"]
    assert {p["name"]: p["stands_for"] for p in parts if "stands_for" in p} == {
        "ratio": "number",
        "table": "table",
        "slope": "expression",
        "matching": "matching",
        "ordering": "ordering",
        "text": "text",
    }
