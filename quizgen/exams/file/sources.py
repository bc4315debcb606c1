"""Telling an exam file from topics, among what a command was given."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from quizgen.core.errors import QuizgenError

if TYPE_CHECKING:
    from quizgen.exams.file.read import ExamFile


def names_an_exam(sources: Sequence[str]) -> bool:
    return any(source.lower().endswith(".toml") for source in sources)


def exam_among(sources: Sequence[str], tiers: Sequence[object], verb: str) -> "ExamFile | None":
    """The exam, which must come alone, or None if the sources are topics."""
    if not names_an_exam(sources):
        return None
    if sources[1:] or tiers:
        raise QuizgenError(f"{verb} either one exam file, or topics and tiers.")
    # Loading the reader would take a tenth of the time that a topic's page does.
    from quizgen.exams.file.read import read_exam

    return read_exam(Path(sources[0]))
