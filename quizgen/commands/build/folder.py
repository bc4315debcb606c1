"""Writing the files of a build's folder to its stage."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from quizgen.commands.build.staff_lists import StaffLists
from quizgen.core.files.digests import digest_of
from quizgen.core.files.names import safe_name
from quizgen.exams.class_papers import ClassPapers
from quizgen.exams.manifest.destination import Destination, unused_name
from quizgen.exams.manifest.model import Manifest
from quizgen.exams.papers.paper import Paper
from quizgen.render.pages.layout import Layouts
from quizgen.render.pages.markup import Document
from quizgen.render.typesetting import PdfBuilder, RunPool

_SUBFOLDERS = ("papers", "keys", "print")
_WORKBOOK = "responses.xlsx"


class PaperWriter:
    """Writes each paper and its key as it is dealt."""

    def __init__(
        self, papers: ClassPapers, layouts: Layouts, stage: Path, progress: Callable[[float], None]
    ) -> None:
        self._papers, self._layouts, self._stage, self._progress = papers, layouts, stage, progress
        self._steps = 0
        self.notes: list[str] = []
        for name in _SUBFOLDERS:
            (stage / name).mkdir(exist_ok=True)

    @contextmanager
    def typesetting(self, runs: RunPool) -> Iterator[None]:
        """Give every paper to the engine. The body runs while that finishes them."""
        papers, seats = self._papers, self._papers.seating.seats
        lists = StaffLists(self._layouts, papers.slots)
        builder = PdfBuilder(runs, self._layouts, len(seats), self._stage, self._advance)
        for paper, documents in self._documents():
            builder.add(paper, documents)
            lists.note(paper)
        builder.close()
        if len(seats) > 1 or seats[0].kind != "copy":
            builder.add_extra("marking", lists.marking_sheets())
            builder.add_extra("sign-in", lists.sign_in(papers.seating.students, seats))
            builder.add_extra("moderation", *lists.moderation(papers.dealer, papers.cards))
            builder.close()
        yield
        builder.finish()
        self.notes += builder.notes

    @contextmanager
    def writing_source(self) -> Iterator[None]:
        """Write files that compile by themselves, with their images beside them."""
        from quizgen.render.latex.document import whole_file

        preamble = self._layouts.preamble()
        for paper, documents in self._documents():
            for kind, document in documents.items():
                whole = whole_file(preamble, document.source)
                (self._stage / kind / f"{safe_name(paper.student)}.tex").write_bytes(whole.encode())
                for name, data in document.pictures.items():
                    (self._stage / kind / name).write_bytes(data)
                self._advance(1)
        yield

    def files(self) -> list[str]:
        return sorted(
            f"{name}/{file.name}" for name in _SUBFOLDERS for file in (self._stage / name).iterdir()
        )

    def _documents(self) -> Iterator[tuple[Paper, dict[str, Document]]]:
        layouts, cards = self._layouts, self._papers.cards
        for paper in self._papers:
            yield paper, {"papers": layouts.paper(paper, cards), "keys": layouts.key(paper)}
            self._advance(1)

    def _advance(self, steps: int) -> None:
        """Each paper takes three steps: dealing, and writing it and its key."""
        self._steps += steps
        self._progress(self._steps / (3 * len(self._papers.seating.seats)))


def stage_workbook(place: Destination[Manifest], manifest: Manifest) -> tuple[list[str], list[str]]:
    """Gives the files that may be replaced, and any notes. It records the workbook's digest."""
    from quizgen.marking.workbook import responses_workbook

    shown = manifest
    if manifest.list_options.anonymous:
        shown = replace(manifest, students=[replace(one, name="") for one in manifest.students])
    data, path = responses_workbook(shown), place.path.with_name(_WORKBOOK)
    manifest.workbook = sha256(data).hexdigest()
    blank = place.found and place.found.workbook
    if blank:
        place.swap.record_digest(_WORKBOOK, blank)
    # Unlike any other output it is meant to be edited, so then it stays where markers have it.
    if not path.exists() or digest_of(path) == blank:
        place.swap.put(_WORKBOOK, data)
        return [_WORKBOOK], []
    if manifest.workbook == blank:
        return [], []
    place.swap.put(name := unused_name(path), data)
    return [], [
        f"{_WORKBOOK} has been edited, so it is left alone, and the new workbook is {name}."
    ]
