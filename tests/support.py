"""Questions and builds as a user sees them: through public JSON and files, and nothing else."""

from contextlib import closing
from pathlib import Path

from click.testing import CliRunner
from pypdfium2 import PdfDocument

import quizgen
from quizgen.cli import main

DRAWS = 200
ROOT = Path(__file__).parents[1]
SAMPLE_BANK = ROOT / "tests" / "sample_bank"


class Seen:
    """`seen.parameters`, `seen.text`, and `seen["mae"]` for a part's answer."""

    def __init__(self, data):
        self.data = data
        self.parameters = data["parameters"]
        self.text = data["text"]
        self.solution = data["solution"]
        self.parts = {part["name"]: part for part in data["parts"]}

    def __getitem__(self, name):
        return self.parts[name]["answer"]

    @property
    def numbers(self):
        """The answers of the number parts, in order."""
        return [part["answer"] for part in self.parts.values() if part["kind"] == "number"]

    def mistakes(self, name):
        return {wrong["name"]: wrong["answer"] for wrong in self.parts[name]["mistakes"]}


def draws(problem_id, count=DRAWS):
    [problem] = quizgen.list_problems(problem_id)
    return (Seen(quizgen.show(problem, seed=seed).as_json()) for seed in range(count))


def posed(problem, **parameters):
    """The problem with a user's own values."""
    return Seen(quizgen.show(problem, seed=0, set=parameters).as_json())


def invoke(*words):
    """The command, in this process. A traceback fails the test."""
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def pages(pdf):
    """The text of each page, with white space folded."""
    with closing(PdfDocument(pdf)) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def snapshot(folder):
    """Every file of a build, by name."""
    files = (path for path in folder.rglob("*") if path.is_file() and ".quizgen" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
