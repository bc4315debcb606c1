"""The `build` verb."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Literal

from quizgen import limits
from quizgen.authoring.problem import Card
from quizgen.bank.library import Library, Paths
from quizgen.building.earlier import Earlier
from quizgen.building.folder import Folder
from quizgen.building.job import Job
from quizgen.errors import QuizgenError
from quizgen.exam.read import ExamFile, read_exam
from quizgen.latex.layout import Layouts
from quizgen.latex.run import find_pdflatex
from quizgen.manifest.model import FORMAT, NAME, Manifest, StudentRecord
from quizgen.papers.deal import Dealer
from quizgen.papers.plan import Slot, plan
from quizgen.seeds import fresh_seed


@dataclass(frozen=True)
class Built:
    folder: Path
    manifest: Manifest
    notes: tuple[str, ...]
    """What the instructor should know, such as answers that a fix has changed."""


def build(
    exam: str | PathLike[str],
    *,
    copies: int | None = None,
    seed: int | None = None,
    output: str | PathLike[str] | None = None,
    to: Literal["pdf", "tex"] = "pdf",
    banks: Paths = (),
    replace: bool = False,
    progress: Callable[[float], None] = lambda share: None,
) -> Built:
    """Write an exam's papers, keys and manifest into `output`, or `output/<exam's name>`.

    A folder that holds a build gives the same papers again, and its seed and copies are the
    defaults. `replace` allows other questions. `progress` hears the share done, from 0 to 1.
    """
    if copies is not None and not 1 <= copies <= limits.COPIES:
        raise QuizgenError(f"The number of copies must be from 1 to {limits.COPIES:,}.")
    if to not in ("pdf", "tex"):
        raise QuizgenError(f"A build can write pdf or tex, not '{to}'.")
    file = read_exam(Path(exam))
    library = Library([*file.banks(), *banks])
    plan(file, library, 0, {})  # A slip in the exam is refused before any folder is made.
    layouts = Layouts(file.exam, file.templates())
    if to == "pdf":
        find_pdflatex()
    path = Path("output", file.path.stem) if output is None else Path(output)
    try:
        with Folder(path).claimed() as folder:
            last = Manifest.read(path / NAME)
            if seed is None:
                seed = last.seed if last else fresh_seed()
            count = copies or (len(last.papers) if last else 1)
            students = [f"{number:03}" for number in range(1, count + 1)]
            earlier = Earlier(last, seed, path, replace)
            slots = plan(file, library, seed, earlier.problems_by_slot())
            job = Job(file, layouts, _cards(file, library, slots), earlier, progress)
            dealer = Dealer(file, slots, seed, earlier.held)
            records = job.write(dealer, students, folder.stage, to)
            manifest = Manifest(
                format_version=FORMAT,
                title=file.exam.title,
                seed=seed,
                banks=[str(Path(bank).resolve()) for bank in (*file.banks(), *banks)],
                students=[StudentRecord(id=one, name="", paper=one) for one in students],
                papers=records,
                retired=earlier.retired(students),
                files=folder.staged(),
            )
            notes = [*job.notes(dealer), *earlier.notes()]
            if earlier.is_replaced or earlier.has_corrections:
                notes.append(f"The earlier manifest is kept as {folder.keep_manifest()}.")
            folder.swap(manifest.to_json(), last.files if last else ())
    except OSError as error:
        raise QuizgenError(
            f"Cannot write to {error.filename or path}: {error.strerror}."
        ) from error
    return Built(path, manifest, tuple(notes))


def _cards(file: ExamFile, library: Library, slots: list[Slot]) -> list[Card]:
    """The cards of every family that anyone may get, so that all have the same sheet."""
    families = dict.fromkeys(problem.family for slot in slots for problem in slot.candidates)
    return [card for name in families if file.exam.formula_sheet and (card := library.card(name))]
