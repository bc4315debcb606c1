from itertools import count
from textwrap import dedent

import pytest
from hypothesis import settings
from support import SAMPLE_BANK

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150
)
settings.load_profile("seeded")


@pytest.fixture
def exam(tmp_path):
    """Writes an exam file over the sample bank, and gives its path."""

    def write(body='[[question]]\nproblem = "sample/share"', top='title = "Quiz"'):
        path = tmp_path / "quiz.toml"
        path.write_text(f"{top}\nbanks = ['{SAMPLE_BANK}']\n{dedent(body)}", encoding="utf-8")
        return path

    return write


@pytest.fixture
def bank(tmp_path):
    """Writes the family `own` into a new bank. The source starts on the file's second line."""
    numbers = count()

    def write(source):
        folder = tmp_path / f"bank{next(numbers)}"
        folder.mkdir()
        text = "from quizgen import *\n" + dedent(source).lstrip("\n")
        (folder / "own.py").write_text(text, encoding="utf-8")
        return folder

    return write
