import pytest

from quizgen.core import limits

ADDING = '''\
from pathlib import Path

from quizgen import *

from ._words import NOUN


def pair(draw):
    return {"a": draw.integer(11, 499), "b": draw.integer(500, 999)}


@problem(Tier.EASY, pair, minutes=1)
def total(a: int, b: int):
    """Add two numbers."""
    story = "There are <<a>> and <<b>> <<noun>>."
    return Question(story, Number("sum", "How many in all?", answer=a + b), noun=NOUN)


@problem(Tier.HARD, pair, minutes=1)
def gap(a: int, b: int):
    """Subtract."""
    return Question(Number("gap", "Take <<a>> from <<b>>.", answer=b - a))
'''

FIXED = '''\
from quizgen import *


@problem(Tier.EASY, minutes=1)
def sky():
    """A fact."""
    return Question(TrueFalse("blue", "The sky is blue.", answer=True))
'''


class Course:
    """A course's folder, with a space, an accent and brackets in its path."""

    def __init__(self, folder):
        self.folder, self.bank = folder, folder / "bank"
        self.bank.mkdir(parents=True)
        self.write("exam.toml", 'title = "Quiz"\nbanks = ["bank"]\n[[question]]\ntopics = "adding"')
        self.write("bank/_words.py", 'NOUN = "apples"\n')
        self.write("bank/adding.py", ADDING)
        self.write("bank/facts.py", FIXED)

    def write(self, name, text):
        """As editors save: under another name, which is then swapped in."""
        draft = self.folder / ".draft"
        draft.write_text(text, encoding="utf-8")
        draft.replace(self.folder / name)

    def edit(self, name, old, new):
        text = (self.folder / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))


@pytest.fixture
def course(tmp_path, monkeypatch):
    made = Course(tmp_path / "Zoë's course (2)")
    monkeypatch.chdir(made.folder)
    return made


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(limits, "DRAW_SECONDS", 1.0)
