"""The bank of a course's folder, such as `quizgen new` makes."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from quizgen.core.errors import QuizgenError
from quizgen.core.lists import OneOrMany, as_paths
from quizgen.problems.authoring.problem import slug
from quizgen.problems.loading.load import family_files

COURSE_EXAM, COURSE_BANK = Path("exam.toml"), Path("bank")


def course_banks() -> list[Path]:
    """The bank, if the current folder is a course's."""
    return [COURSE_BANK] if COURSE_EXAM.is_file() and COURSE_BANK.is_dir() else []


def banks_for(topics: Iterable[str], banks: OneOrMany[str | PathLike[str]]) -> list[Path]:
    """The banks given or, with none, the course's if a topic names one of its files.

    A bank is a program, and may contain an exam's problems. So it is neither run nor published
    just because it is in the current folder.
    """
    if given := as_paths(banks):
        return given
    return course_banks() if any(map(_is_here, topics)) else []


def bank_hint(topic: str) -> str:
    """What to add to a command, if the topic is in a bank here that it was not given."""
    return f" It may be in this folder's bank: add --bank {COURSE_BANK}." if _is_here(topic) else ""


def _is_here(topic: str) -> bool:
    try:
        files = family_files(COURSE_BANK)
    except QuizgenError:
        return False
    return any(slug(file.stem) == topic.partition("/")[0] for file in files)
