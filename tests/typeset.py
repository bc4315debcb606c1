"""Papers made straight from problems, and what an engine prints for them."""

import math
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from tempfile import mkdtemp

from pypdfium2 import PdfDocument, raw
from support import SAMPLE_BANK, pages

from quizgen.exams.file.model import Entry, Exam
from quizgen.exams.papers.paper import DealtQuestion, Paper, Seat
from quizgen.exams.papers.plan import Slot
from quizgen.problems.loading.library import Library
from quizgen.problems.posing.drawing import preview

ENTRY = Entry(problem="")
ADA = Seat("0042", "student", "Ada Lovelace", "Hall B")
MARGIN = 22 / 25.4 * 72


def exam_of(**keys):
    return Exam(**{"title": "Quiz", "question": [ENTRY]} | keys)


def item(problem, seed=1, section=None):
    return DealtQuestion(Slot("", (problem,), Fraction(10), {}, section), preview(problem, seed))


def paper(seat=ADA, *problems, section=None, banks=(SAMPLE_BANK,)):
    found = map(Library(list(banks)).problem, problems or ["sample/share"])
    return Paper(seat, "K7M", tuple(item(one, 1, section) for one in found))


def printed(engine, layouts, documents, folder):
    """What one run makes of the documents."""
    run = engine.start(Path(mkdtemp(dir=folder), "run"), layouts.preamble())
    try:
        for document in documents:
            run.add(document)
        run.close()
        return run.wait()
    finally:
        run.kill()


def texts_of(made):
    """The text of each document's pages."""
    texts = (text for batch in made.batches for text in pages(batch.pdf))
    return [[next(texts) for _ in range(n)] for batch in made.batches for n in batch.pages]


def letters(pdf, numbers):
    """Each letter or digit of these pages, with its printed size and its box."""
    matrix = raw.FS_MATRIX()
    with closing(PdfDocument(pdf)) as document:
        for number in numbers:
            text = document[number].get_textpage()
            for at in range(text.count_chars()):
                if (mark := chr(raw.FPDFText_GetUnicode(text, at))).isalnum():
                    raw.FPDFText_GetMatrix(text, at, matrix)
                    size = raw.FPDFText_GetFontSize(text, at) * math.hypot(matrix.a, matrix.b)
                    yield mark, size, text.get_charbox(at)
