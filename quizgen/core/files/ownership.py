"""The one rule on what a command may replace or remove.

A file is replaced or removed only if it is exactly as quizgen wrote it. An edited one is first
copied to a folder `earlier-N`. A file that quizgen did not write stops the command.
"""

import os
import shutil
from collections.abc import Mapping
from contextlib import closing, suppress
from enum import Enum, auto
from io import BytesIO
from itertools import count
from pathlib import Path

from quizgen.core.errors import QuizgenError

_MOST_NAMED = 5


class State(Enum):
    INTACT = auto()
    """It is as quizgen wrote it, or it contains nothing that would be lost."""
    EDITED = auto()
    UNKNOWN = auto()
    """quizgen wrote it, but there is no digest to compare, as with the files of release 0.1."""
    FOREIGN = auto()


def foreign_file_error(path: Path) -> QuizgenError:
    return QuizgenError(
        f"{path} is in the way, and quizgen did not write it. Move it, or write somewhere else."
    )


def back_up_edited(folder: Path, states: Mapping[str, State], stage: Path) -> list[str]:
    """Apply the rule to these files of `folder`. Copies go under `stage`. Gives notes on them."""
    for name in sorted(states):
        if states[name] is State.FOREIGN:
            raise foreign_file_error(folder / name)
    candidates = (f"earlier-{number}" for number in count(1))
    backups = next(name for name in candidates if not os.path.lexists(folder / name))
    notes = []
    for state, why in (State.EDITED, "had been edited"), (State.UNKNOWN, "may have been edited"):
        names = sorted(name for name in states if states[name] is state)
        for name in names:
            (stage / backups / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(folder / name, stage / backups / name)
        if names:
            more = len(names) - _MOST_NAMED
            listed = ", ".join(names[:_MOST_NAMED]) + f" and {more} more" * (more > 0)
            notes.append(
                f"{listed} {why}, so {'they are' if names[1:] else 'it is'} kept in "
                f"{folder / backups}. The new output does not have the edits."
            )
    return notes


_GENERATOR = b'<meta name="generator" content="quizgen">'
_PRACTICE_PAGE = b'<script id="course" type="application/json">'


def looks_like_output(data: bytes) -> bool:
    """Release 0.1 wrote no digests. This only decides between keeping a copy and stopping."""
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


def grade_files_in(folder: Path) -> list[str]:
    """The output of a `grade` with no digests. Its pages name quizgen, and its tables cannot."""
    found = [*folder.glob("report.html"), *folder.glob("feedback/*.html")]
    pages = [page for page in found if page.is_file() and _GENERATOR in page.read_bytes()]
    names = [page.relative_to(folder).as_posix() for page in pages]
    return [*names, "gradebook.csv", "marks.xlsx"] if names else []
