"""Checks against the manifest, for the formats that ask one task in each question."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal

import pytest
from browser import missing
from exporting import HOSTILE
from lxml import html
from support import ROOT

import quizgen

_LABEL = re.compile(r"\(([a-z])\d?\)$")
_TIMES = re.compile(r"multiply it by ([\d,]+) and type")
_ESSAYS = ("written", "tuples", "drawing")

EXAM = """\
title = '=Mid <term> & "more"'
minutes = 45
instructions = "Use **no** notes, and $x < 2$."
[[question]]
problem = "sample/share"
points = 3
[[question]]
problem = "sample/total"
points = 2
"""


@dataclass
class Question:
    """What an importer makes of a question. Texts are HTML, and `right` depends on the kind."""

    title: str
    kind: str
    points: float
    stem: str
    solution: str
    right: object = None
    options: list = field(default_factory=list)
    items: list = field(default_factory=list)
    feedback: list = field(default_factory=list)
    guide: str = ""


def shared(path):
    found = ROOT.parent / "shared" / "lms" / path
    if not found.exists():
        missing(f"shared/lms/{path} is not beside this checkout")
    return found


def exam_in(folder):
    path = folder / "exam.toml"
    path.write_text(EXAM)
    return path


def bank_in(folder, *blocks):
    """A bank whose one problem, own/only, shows these Python expressions."""
    bank = folder / "bank"
    bank.mkdir()
    (bank / "own.py").write_text(
        "import quizgen as q\n@q.problem(q.Tier.EASY, minutes=1)\ndef only():\n"
        f'    """A problem."""\n    return q.Question({", ".join(blocks)})\n',
        encoding="utf-8",
    )
    return (bank,)


def family_in(folder, source):
    """A bank whose one family, own, has this source."""
    (folder / "bank").mkdir()
    (folder / "bank" / "own.py").write_text(f"from quizgen import *\n{source}", encoding="utf-8")
    return (folder / "bank",)


def parsed(markup):
    return html.fragment_fromstring(markup, create_parent=True)


def words(markup):
    return parsed(markup).text_content()


def part_of(question, export):
    label = _LABEL.search(question.title)
    return export.key(question.title)["parts"][ord(label[1]) - ord("a") if label else 0]


def check_whole_bank(questions, export):
    """Every part of every problem is asked, for its points, and marked as the key marks it."""
    points = defaultdict(float)
    for question in questions:
        part = part_of(question, export)
        points[export.key(question.title)["code"], part["name"]] += question.points
        check_answer(question, part)
        assert "Answer:" in words(question.solution), question.title
    due = {(code, p["name"]): p["points"] for code, r in export.keys.items() for p in r["parts"]}
    assert points == pytest.approx(due, abs=1e-3)
    assert {r["problem"] for r in export.keys.values()} == {p.id for p in quizgen.list_problems()}


def check_answer(question, part):
    kind, answer = part["kind"], part["answer"]
    if kind in _ESSAYS:
        assert question.kind == "essay", question.title
        return
    if kind in ("number", "table"):
        _check_number(question, part)
        return
    names = [option["name"] for option in part["options"]]
    if kind == "matching" and question.kind == "single":
        asked = parsed(question.stem).xpath("//strong")[-1]
        items = [i for i in part["items"] if _may_be(i["text"], asked.text_content())]
        assert names[question.right] in {answer[item["name"]] for item in items}, question.title
        return
    if kind == "ordering" and question.kind == "order":
        texts = [part["options"][names.index(name)]["text"] for name in answer]
        assert all(map(_may_be, texts, map(words, question.options))), question.title
        assert len(texts) == len(question.options)
        return
    if kind == "ordering":
        assert [words(question.options[place]) for place in question.right] == [
            f"Position {answer.index(name) + 1}" for name in names
        ]
        return
    expected = {
        "choice": lambda: ("single", names.index(answer)),
        "multiple": lambda: ("several", {names.index(name) for name in answer}),
        "matching": lambda: ("match", [names.index(answer[i["name"]]) for i in part["items"]]),
    }[kind]()
    assert (question.kind, question.right) == expected, question.title
    assert len(question.options) == len(names)
    if kind != "matching":
        texts = [option["text"] for option in part["options"]]
        assert all(map(_may_be, texts, map(words, question.options))), question.title


def _may_be(text, shown):
    """Whether they agree, mathematics aside."""
    return re.fullmatch(".*".join(map(re.escape, text.split("$")[::2])), shown, re.DOTALL)


def _check_number(question, part):
    accept = part["accept"]
    if part["kind"] == "table":
        table = parsed(question.stem).xpath("//table[.//strong='?']")[-1]
        gaps = [c.text_content() for c in table.iter("td") if c.text_content() in ("…", "?")]
        accept = [cell for row in accept for cell in row if cell][gaps.index("?")]
    low, high = (Decimal(str(end)) for end in accept)
    if question.kind == "single":
        numbers = [re.match(r"[-−]?[\d,.]+", words(text))[0] for text in question.options]
        values = [Decimal(n.replace("−", "-").replace(",", "")) for n in numbers]
        inside = [index for index, value in enumerate(values) if low <= value <= high]
        assert inside == [question.right], question.title
        return
    times = _TIMES.search(question.stem)
    scale = (
        int(times[1].replace(",", ""))
        if times
        else 100
        if "in percent, with no" in question.stem
        else 1
    )
    assert (question.kind, question.right) == ("number", (low * scale, high * scale)), (
        question.title
    )


def check_hostile(questions):
    number, choice, several, match, essay = questions
    for question in questions:
        assert f"Stem {HOSTILE} and" in words(question.stem)
        assert f"Lesson {HOSTILE}" in words(question.solution)
    assert f"Number {HOSTILE}" in words(number.stem)
    assert f"Slip {HOSTILE}" in words(number.solution)
    assert f"Model {HOSTILE}" in words(essay.solution)
    for question in (choice, several):
        assert {f"={HOSTILE}", f"%50% {HOSTILE}"} < set(map(words, question.options))
    slip = list(map(words, choice.options)).index(f"%50% {HOSTILE}")
    assert [words(text) if text else "" for text in choice.feedback] == [
        f"Slip {HOSTILE}" if index == slip else "" for index in range(3)
    ]
    pairs = zip(match.items, match.right, strict=True)
    assert {words(item): words(match.options[option]) for item, option in pairs} == {
        f"First {HOSTILE}": f"One {HOSTILE}",
        "Second": "Two",
    }


def check_secrecy(questions):
    """Nothing of sample/every-kind's solutions is in what a student sees while answering."""
    assert any("ecret" in question.solution for question in questions)
    for question in questions:
        seen = " ".join([question.title, question.stem, *question.options, *question.items])
        assert not re.search("ecret|Says why|summed|every.kind", seen), question.title


def images_in(*markup):
    return [image for text in markup if text for image in parsed(text).iter("img")]
