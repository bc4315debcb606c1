"""The `build` verb."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache
from itertools import product
from os import PathLike
from pathlib import Path
from typing import Literal

from quizgen.commands.build.folder import Folder
from quizgen.commands.build.job import Job
from quizgen.commands.build.listing import read_class
from quizgen.commands.build.options import last_options, settle_options
from quizgen.commands.build.previous import PreviousBuild
from quizgen.commands.build.seating import ClassOptions, seat_class
from quizgen.commands.build.workbook import stage_workbook
from quizgen.core.errors import QuizgenError
from quizgen.core.files.disk import writing
from quizgen.core.files.swap import Swap
from quizgen.core.lists import Names, as_names, as_paths
from quizgen.core.seeds import derive, fresh_seed
from quizgen.exams.file.read import ExamFile, read_exam
from quizgen.exams.manifest.link import Link, linked_banks
from quizgen.exams.manifest.model import NAME, Manifest, manifest_at
from quizgen.exams.manifest.origin import continues, origin_of
from quizgen.exams.manifest.stored import FORMAT, stamp
from quizgen.exams.papers.deal import Dealer
from quizgen.exams.papers.plan import Slot, plan
from quizgen.exams.papers.resit import ANYONE, SeenQuestions
from quizgen.problems.authoring.problem import Card
from quizgen.problems.loading.library import Library, Paths
from quizgen.render.engines import Engine, EngineName
from quizgen.render.typesetting import RunPool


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
    encoding: str | None = None,
    avoid: Paths | None = None,
    seed: int | None = None,
    output: str | PathLike[str] | None = None,
    to: Literal["pdf", "tex"] | None = None,
    engine: EngineName | Literal["auto"] | None = None,
    tagged: bool | None = None,
    banks: Paths | None = None,
    replace: bool = False,
    same_exam: bool = False,
    progress: Callable[[float], None] = lambda share: None,
) -> Built:
    """Write an exam's papers, keys and manifest into `output`, or `output/<exam's name>`.

    A folder that holds a build gives the same papers again, and an option that is None is as it
    was then. `replace` allows other questions, or another exam. `same_exam` says that this file
    made the folder, under another name. `progress` hears the share done, from 0 to 1.
    With no `engine`, it is LaTeX if that is installed. `tagged` PDFs suit screen readers.
    """
    roster = None if roster is None else Path(roster)
    large_print = None if large_print is None else as_names(large_print)
    sitting = ClassOptions(
        copies, roster, versions, spares, large_print, order_by, id_column, name_column, encoding
    )
    file = read_exam(Path(exam))
    path = Path("output", file.path.stem) if output is None else Path(output)
    with writing(path), ExitStack() as stack:
        Swap(path / NAME).recover()
        seen, found = stamp(path / NAME), Manifest.read(path / NAME)
        last = found if found and continues(found, file, path / NAME, replace, same_exam) else None
        was = last_options(last, path)
        added = linked_banks(was.banks, path) if banks is None else as_paths(banks)
        links = tuple(Link.to(bank, path) for bank in added)
        options, chosen = settle_options(was, to, engine, tagged, links)
        own_banks = _absolute([*file.banks(), *added])
        library = Library(own_banks)
        layouts = chosen.layouts(file.exam, file.templates(), file.logo())
        runs = RunPool(chosen, layouts.preamble(), stack) if options.to == "pdf" else None
        # Slips in what was given are refused before any folder is made.
        plan(file, library, 0, {})
        listing = read_class(sitting, last, file.exam.anonymous, replace)
        named = {_identity(_avoided(place)): place for place in _absolute(avoid or ())}
        folder = stack.enter_context(Folder(path).claimed())
        if stamp(path / NAME) != seen:
            raise QuizgenError(f"Another quizgen has just written to {path}. Try again.")
        if seed is None:
            seed = last.seed if last else fresh_seed()
        avoided = (last.avoid if last and (named or avoid is None) else {}) | named
        seating = seat_class(sitting, listing.students, last)
        earlier = PreviousBuild(last, seed, avoided, path, replace)
        earlier.compare_class(seating)
        slots = earlier.as_printed(plan(file, library, seed, earlier.problems_by_slot()))
        seating.refuse_too_many(len(slots))
        dealer = Dealer(
            file,
            slots,
            seed,
            earlier.held,
            cache(lambda: _met(avoided.values(), library, seating.student_ids)),
        )
        cards = _cards(file, library, slots)
        job = Job(slots, seating, dealer, earlier, layouts, cards, folder.stage, progress)
        with job.typesetting(runs) if runs else job.writing_source():
            manifest = Manifest(
                format_version=FORMAT,
                title=file.exam.title,
                seed=seed,
                origin=origin_of(file, path, last.origin if last else None),
                options=options,
                list_options=listing.options,
                student_ids=seating.student_ids,
                banks=own_banks,
                avoid=avoided,
                order_by=seating.order_by,
                students=seating.students,
                papers=job.records,
                retired=earlier.retired([seat.id for seat in seating.seats]),
                files=[],
            )
            replaceable, notes = stage_workbook(folder, manifest, found, file.exam.anonymous)
        manifest.files = folder.staged()
        notes += [*listing.notes, *_warnings(file, job), *earlier.notes()]
        if found is not last or earlier.is_replaced or earlier.has_corrections:
            notes.append(f"The earlier manifest is kept as {folder.keep_manifest()}.")
        notes += folder.swap(manifest, [*replaceable, *(found.files if found else ())])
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


def _met(builds: Iterable[str], library: Library, student_ids: Mapping[str, str]) -> SeenQuestions:
    met = SeenQuestions()
    # A student may have another candidate number at each sitting, or none.
    numbers = {own: number for number, own in student_ids.items()}
    for manifest in map(_avoided, builds):
        for paper in [*manifest.papers, *manifest.retired]:
            own = manifest.student_ids.get(paper.student, paper.student)
            ids = {numbers.get(own, own), paper.student} if paper.kind == "student" else {ANYONE}
            for student, question in product(ids, paper.questions):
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
