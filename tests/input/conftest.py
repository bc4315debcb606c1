import pytest
from support import SAMPLE_BANK

import quizgen

# Question 1 is 0.750 and then 750.0, a point each; question 2 is 70, for 2 points.
FIXED = f"""title = "Quiz"
banks = ['{SAMPLE_BANK}']
[[question]]
problem = "sample/share"
points = 2
set = {{ part = 30, whole = 40 }}
[[question]]
problem = "sample/total"
points = 2
set = {{ part = 30, whole = 40 }}
"""


class Course:
    """A folder with an exam, a class of two and their build."""

    def __init__(self, folder):
        self.folder, self.built = folder, folder / "build"
        self.exam = self.write("exam.toml", FIXED)
        self.roster = self.write("class.csv", "id,name\n007,Ada\n008,Bob\n")
        self.build()

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def build(self, seed=1, **options):
        options |= {"roster": self.roster, "to": "tex", "output": self.built}
        return quizgen.build(self.exam, seed=seed, **options)

    def grade(self, text="ID,Q1a,Q1b,Q2\n007,0.75,1,70\n", **options):
        return quizgen.grade(self.built, self.write("typed.csv", text), **options)


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path / "course")
