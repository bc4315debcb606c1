import csv
from itertools import count

import pytest
from support import SAMPLE_BANK

from quizgen import build
from quizgen.commands.grade import grade

# Question 1 is 30/40 = 0.750 and then 750.0, a point each; question 2 is 70, for 2 points.
FIXED = """
[[question]]
problem = "sample/share"
points = 2
set = { part = 30, whole = 40 }

[[question]]
problem = "sample/total"
points = 2
set = { part = 30, whole = 40 }
"""
CLASS = "id,name\n007,Ada Lovelace\n008,<b>Bob</b>\na/9,=Cy()\n"


class Sitting:
    """A build, with a way to mark rows typed as `id|cell|cell`."""

    def __init__(self, folder, body=FIXED, top="", banks=(SAMPLE_BANK,), **options):
        folder.mkdir(exist_ok=True)
        exam = folder / "exam.toml"
        exam.write_text(f'title = "Quiz"\n{top}\n{body}', encoding="utf-8")
        if "copies" not in options:
            options["roster"] = folder / "class.csv"
            options["roster"].write_text(CLASS, encoding="utf-8")
        self.exam, self.folder, self._numbers = exam, folder / "build", count(1)
        built = build(exam, seed=1, to="tex", output=self.folder, banks=banks, **options)
        self.manifest = built.manifest
        self.papers = {paper.student: paper for paper in self.manifest.papers}

    def sheet(self, *rows, head="ID|Q1a|Q1b|Q2"):
        path = self.folder.parent / f"marker{next(self._numbers)}.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(row.split("|") for row in (head, *rows))
        return path

    def grade(self, *rows, head="ID|Q1a|Q1b|Q2", **options):
        options.setdefault("withdraw", ["all"])
        return grade(self.folder, self.sheet(*rows, head=head), **options)


@pytest.fixture(scope="module")
def sitting(tmp_path_factory):
    return Sitting(tmp_path_factory.mktemp("sitting"), spares=2)


@pytest.fixture
def sit(tmp_path):
    return lambda *arguments, **options: Sitting(tmp_path / "sat", *arguments, **options)
