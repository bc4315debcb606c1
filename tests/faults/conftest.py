import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
from mishaps import Command
from support import SAMPLE_BANK, snapshot

import quizgen

EXAM = f"""
title = "Quiz"
banks = ['{SAMPLE_BANK}']
[[question]]
problem = "sample/share"
"""


@pytest.fixture
def command(tmp_path):
    """Starts a command, which has a temporary folder of its own."""
    started = []

    def start(*arguments, prepare=lambda: None):
        temporary = tmp_path / f"tmp{len(started)}"
        temporary.mkdir()
        started.append(Command(arguments, temporary, prepare))
        return started[-1]

    yield start
    for one in started:
        one.close()


@dataclass
class Course:
    """An exam with a build of two papers, an export, marks and practice, each in its folder."""

    root: Path

    def __post_init__(self):
        self.exam, self.responses = self.root / "quiz.toml", self.root / "typed.csv"
        self.folders = {verb: self.root / verb for verb in ("build", "export", "grade", "practice")}
        self.built, self.exported = self.folders["build"], self.folders["export"] / "quiz.xml"
        self.manifest = self.built / "manifest.json"
        self.ledger = self.folders["export"] / "quiz.xml.manifest.json"

    def arguments(self, verb, is_changed=False):
        """The command that made the verb's folder, or one that would change all of it."""
        page = self.folders["practice"] / "quiz.html"
        same, change = {
            "build": (
                [self.exam, "--to", "tex", "-o", self.built],
                ["--seed", 2, "--copies", 3, "--replace"],
            ),
            "export": (
                [self.exam, "--to", "moodle", "--variants", 2, "-o", self.exported],
                ["--seed", 2],
            ),
            "grade": ([self.built, self.responses, "-o", self.folders["grade"]], ["--void", "1a"]),
            "practice": (
                ["sample/share", "--bank", SAMPLE_BANK, "--to", "html", "-n", 2, "-o", page],
                ["--seed", 2],
            ),
        }[verb]
        return [verb, *same, *(change if is_changed else ["--seed", 1] * (verb == "practice"))]

    def files(self, verb):
        return snapshot(self.folders[verb])

    def copy(self, root):
        return Course(shutil.copytree(self.root, root))


@pytest.fixture(scope="session")
def first_course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("course"))
    course.exam.write_text(EXAM, encoding="utf-8")
    course.responses.write_text("ID,1a points,1b points\n001,1,1\n002,1,0\n", encoding="utf-8")
    quizgen.build(course.exam, copies=2, seed=1, to="tex", output=course.built)
    quizgen.export(course.exam, to="moodle", variants=2, seed=1, output=course.exported)
    quizgen.grade(course.built, course.responses, output=course.folders["grade"])
    page = course.folders["practice"] / "quiz.html"
    quizgen.practice("sample/share", banks=[SAMPLE_BANK], to="html", count=2, seed=1, output=page)
    for engine in ("latex", "typst"):  # What these load, no forked command need load again.
        quizgen.build(course.exam, engine=engine, output=tmp_path_factory.mktemp(engine))
    return course


@pytest.fixture
def course(first_course, tmp_path):
    return first_course.copy(tmp_path / "course")
