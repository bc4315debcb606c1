"""The `build` verb."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Literal

from quizgen.commands.build.folder import PaperWriter, stage_workbook
from quizgen.commands.build.options import choose_options
from quizgen.core.files.disk import writing
from quizgen.core.lists import Names, as_names
from quizgen.exams.class_papers import ClassPapers
from quizgen.exams.file.read import read_exam
from quizgen.exams.manifest.destination import Destination
from quizgen.exams.manifest.model import NAME, BuildOptions, Manifest
from quizgen.exams.manifest.text import TextStore
from quizgen.exams.papers.plan import plan
from quizgen.exams.papers.resit import builds_to_avoid
from quizgen.exams.rebuild import PreviousBuild
from quizgen.exams.seating import ClassOptions, read_class, seat_class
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

    A folder that contains a build gives the same papers again, and an option that is None is as it
    was then. `replace` allows other questions, or another exam. `same_exam` says that this file
    made the folder, under another name. `progress` hears the proportion done, from 0 to 1.
    With no `engine`, it is LaTeX if that is installed. `tagged` PDFs suit screen readers.
    """
    roster = None if roster is None else Path(roster)
    large_print = None if large_print is None else as_names(large_print)
    given = ClassOptions(
        copies, roster, versions, spares, large_print, order_by, id_column, name_column, encoding
    )
    file = read_exam(Path(exam))
    folder = Path("output", file.path.stem) if output is None else Path(output)
    with writing(folder), ExitStack() as stack:
        place = Destination(Manifest, folder / NAME, folder, file, replace, same_exam)
        last, seed, added = place.last, place.seed(seed), place.banks(banks)
        options, chosen = choose_options(
            last.options if last else BuildOptions(), to, engine, tagged
        )
        own_banks = [str(bank.resolve()) for bank in (*file.banks(), *added)]
        library = Library(own_banks)
        layouts = chosen.layouts(file.exam, file.templates(), file.logo())
        runs = RunPool(chosen, layouts.preamble(), stack) if options.to == "pdf" else None

        # Mistakes in what was given are refused before any folder is made.
        plan(file, library, 0, {})
        class_list = read_class(given, last, file.exam.anonymous, replace)
        avoided = builds_to_avoid(avoid, last)
        stage = stack.enter_context(place.claimed())

        seating = seat_class(given, class_list.students, last)
        previous = PreviousBuild(last, seed, avoided, seating, folder, replace)
        papers = ClassPapers(
            file, library, seed, seating, previous, TextStore(last, layouts.labels)
        )
        writer = PaperWriter(papers, layouts, stage, progress)
        with writer.typesetting(runs) if runs else writer.writing_source():
            manifest = Manifest(
                title=file.exam.title,
                seed=seed,
                **place.links(added),
                language=file.exam.language,
                labels=file.exam.labels,
                options=options,
                list_options=class_list.options,
                banks=own_banks,
                avoid=avoided,
                **papers.recorded(),
                files=[],
            )
            replaceable, notes = stage_workbook(place, manifest)
        manifest.files = writer.files()

        notes += [*class_list.notes, *papers.notes(), *writer.notes, *previous.notes()]
        if place.found is not last or previous.is_replaced or previous.has_corrections:
            notes.append(place.keep_manifest())
        notes += place.commit(manifest, [*replaceable, *(place.found.files if place.found else ())])
    return Built(folder, manifest, tuple(notes), chosen)
