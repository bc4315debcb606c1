"""Telling one printing of a paper from another."""

from quizgen.core.seeds import derive
from quizgen.exams.manifest.model import PaperRecord


def printed_as(paper: PaperRecord) -> str:
    """Its code and a digest, which stay the same through every rebuild without `--replace`.

    The code alone covers the numbers, but not the order of the questions, their parts or options.
    """
    asked = [
        (question.problem, part.name, [option.name for option in part.options or ()])
        for question in paper.questions
        for part in question.parts
    ]
    return f"{paper.code}:{derive(str(asked)) % 16**8:08x}"
