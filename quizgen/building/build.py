"""The `build` verb."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Literal

from quizgen.authoring.problem import Card
from quizgen.bank.library import Library, Paths
from quizgen.building.earlier import Earlier
from quizgen.building.folder import Folder
from quizgen.building.job import Job
from quizgen.building.press import Runs
from quizgen.building.seating import Sitting, seat_class
from quizgen.building.workbook import stage_workbook
from quizgen.engines import Engine, EngineName, choose_engine
from quizgen.errors import QuizgenError
from quizgen.exam.read import ExamFile, read_exam
from quizgen.lists import Names, as_names, as_paths
from quizgen.manifest.model import NAME, Manifest, manifest_at
from quizgen.manifest.stored import FORMAT
from quizgen.papers.deal import Dealer
from quizgen.papers.plan import Slot, plan
from quizgen.papers.resit import ANYONE, Met
from quizgen.safety.disk import writing
from quizgen.seeds import derive, fresh_seed


@dataclass(frozen=True)
class Built:
    folder: Path
    manifest: Manifest
    notes: tuple[str, ...]
    """What the instructor should know, such as answers that a fix has changed."""
    engine: Engine


def build(
    exam: str | PathLike[str],
    *,
    copies: int | None = None,
    roster: str | PathLike[str] | None = None,
    versions: int | None = None,
    spares: int | None = None,
    large_print: Names | None = None,
    order_by: str | None = None,
    id_column: str | None = None,
    name_column: str | None = None,
    avoid: Paths = (),
    seed: int | None = None,
    output: str | PathLike[str] | None = None,
    to: Literal["pdf", "tex"] = "pdf",
    engine: EngineName | None = None,
    tagged: bool = False,
    banks: Paths = (),
    replace: bool = False,
    progress: Callable[[float], None] = lambda share: None,
) -> Built:
    """Write an exam's papers, keys and manifest into `output`, or `output/<exam's name>`.

    A folder that holds a build gives the same papers again, and its seed and class are the
    defaults. `replace` allows other questions. `progress` hears the share done, from 0 to 1.
    With no `engine`, it is LaTeX if that is installed. `tagged` PDFs suit screen readers.
    """
    if to not in ("pdf", "tex"):
        raise QuizgenError(f"A build can write pdf or tex, not '{to}'.")
    listing = None if roster is None else Path(roster)
    large_print = None if large_print is None else as_names(large_print)
    sitting = Sitting(
        copies, listing, versions, spares, large_print, order_by, id_column, name_column
    )
    file = read_exam(Path(exam))
    own_banks = _absolute([*file.banks(), *as_paths(banks)])
    library = Library(own_banks)
    chosen = choose_engine(engine, tagged, to)
    layouts = chosen.layouts(file.exam, file.templates(), file.logo())
    path = Path("output", file.path.stem) if output is None else Path(output)
    with writing(path), ExitStack() as stack:
        runs = Runs(chosen, layouts.preamble(), stack) if to == "pdf" else None
        # Slips in what was given are refused before any folder is made.
        plan(file, library, 0, {})
        said: list[str] = []
        listed = sitting.read_class(said.append)
        named = {_identity(_avoided(place)): place for place in _absolute(avoid)}
        folder = stack.enter_context(Folder(path).claimed())
        last = Manifest.read(path / NAME)
        if seed is None:
            seed = last.seed if last else fresh_seed()
        avoided = (last.avoid if last else {}) | named
        seating = seat_class(sitting, listed, last)
        earlier = Earlier(last, seed, avoided, path, replace)
        earlier.compare_class(seating)
        slots = plan(file, library, seed, earlier.problems_by_slot())
        seating.refuse_too_many(len(slots))
        dealer = Dealer(
            file, slots, seed, earlier.held, cache(lambda: _met(avoided.values(), library))
        )
        cards = _cards(file, library, slots)
        job = Job(slots, seating, dealer, earlier, layouts, cards, folder.stage, progress)
        with job.typesetting(runs) if runs else job.writing_source():
            manifest = Manifest(
                format_version=FORMAT,
                title=file.exam.title,
                seed=seed,
                banks=own_banks,
                avoid=avoided,
                order_by=seating.order_by,
                students=seating.students,
                papers=job.records,
                retired=earlier.retired([seat.id for seat in seating.seats]),
                files=[],
            )
            replaceable, notes = stage_workbook(folder, manifest, last, file.exam.anonymous)
        manifest.files = folder.staged()
        notes += [*said, *_warnings(file, job), *earlier.notes()]
        if earlier.is_replaced or earlier.has_corrections:
            notes.append(f"The earlier manifest is kept as {folder.keep_manifest()}.")
        notes += folder.swap(manifest, [*replaceable, *(last.files if last else ())])
    return Built(path, manifest, tuple(notes), chosen)


def _absolute(paths: Paths) -> list[str]:
    return [str(path.resolve()) for path in as_paths(paths)]


def _avoided(place: str) -> Manifest:
    manifest = Manifest.read_settled(manifest_at(place))
    if manifest is None:
        raise QuizgenError(f"There is no build to avoid at {place}. Give its place with --avoid.")
    return manifest


def _identity(build: Manifest) -> str:
    """What stays the same when a build's folder moves."""
    return f"{derive(build.seed, build.papers[0].code):x}"


def _met(builds: Iterable[str], library: Library) -> Met:
    met = Met()
    for manifest in map(_avoided, builds):
        for paper in [*manifest.papers, *manifest.retired]:
            student = paper.student if paper.kind == "student" else ANYONE
            for question in paper.questions:
                # A problem that this exam's banks lack cannot come up again.
                with suppress(QuizgenError):
                    met.add(student, library.problem(question.problem), question.parameters)
    return met


def _cards(file: ExamFile, library: Library, slots: list[Slot]) -> list[Card]:
    """The cards of every family that anyone may get, so that all have the same sheet."""
    families = dict.fromkeys(problem.family for slot in slots for problem in slot.candidates)
    return [card for name in families if file.exam.formula_sheet and (card := library.card(name))]


def _warnings(file: ExamFile, job: Job) -> Iterator[str]:
    yield from job.notes
    allowed = file.exam.minutes
    if allowed and job.longest > allowed:
        yield f"The questions take up to {job.longest} minutes; the exam allows {allowed}."
    if job.dealer.alike:
        yield f"The exam has too few variants: {job.dealer.alike} of the papers repeat another."
    for problem, papers in job.dealer.repeats.items():
        yield (
            f"{problem} has too few scenarios or numbers: on {len(papers)} of the papers it may "
            "repeat one that the student has met."
        )
