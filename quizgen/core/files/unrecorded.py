"""Recognising quizgen's output where there is no digest, as release 0.1 wrote none.

This only decides between keeping a copy and stopping. It never lets a file be lost.
"""

from contextlib import closing, suppress
from io import BytesIO
from pathlib import Path

_GENERATOR = b'<meta name="generator" content="quizgen">'
_PRACTICE_PAGE = b'<script id="course" type="application/json">'


def looks_like_ours(data: bytes) -> bool:
    with suppress(Exception):  # Whatever a library makes of a damaged file, it is not ours.
        if data.startswith(b"%PDF"):
            from pypdfium2 import PdfDocument

            with closing(PdfDocument(data)) as sheet:
                texts = (page.get_textpage().get_text_range() for page in sheet)
                return any("quizgen practice" in " ".join(text.split()) for text in texts)
        if data.startswith(b"PK"):
            from zipfile import ZipFile

            with ZipFile(BytesIO(data)) as deck:
                return b"quizgen question" in deck.read("collection.anki2")
    return _GENERATOR in data or _PRACTICE_PAGE in data


def marks_in(folder: Path) -> list[str]:
    """The files of a `grade`. Its pages say who made them, and speak for its tables."""
    found = [*folder.glob("report.html"), *folder.glob("feedback/*.html")]
    pages = [page for page in found if page.is_file() and _GENERATOR in page.read_bytes()]
    names = [page.relative_to(folder).as_posix() for page in pages]
    return [*names, "gradebook.csv", "marks.xlsx"] if names else []
