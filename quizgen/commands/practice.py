"""The `practice` verb."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

from quizgen.core import limits
from quizgen.core.errors import QuizgenError, suggestion
from quizgen.core.files.names import names_a_folder, safe_name
from quizgen.core.files.single import write_output
from quizgen.core.lists import as_paths
from quizgen.core.tier import Tiers, as_tiers
from quizgen.core.workers.parallel import sharing_workers
from quizgen.exams.file.sources import exam_among
from quizgen.practice_sets.code import as_shown, code_of, command_for, looks_like_code
from quizgen.practice_sets.syllabus import course_of_exam, course_of_topics
from quizgen.problems.loading.course import banks_for
from quizgen.problems.loading.library import Paths

if TYPE_CHECKING:
    from quizgen.render.engines import EngineName

ENDINGS = {"html": ".html", "pdf": ".pdf", "anki": ".apkg"}

_FORMAT_OF = {ending: to for to, ending in ENDINGS.items()} | {".htm": "html"}


@dataclass(frozen=True)
class Practice:
    file: Path
    to: str
    problems: tuple[str, ...]
    """The ids of the problems that it draws on."""
    code: int
    """As `seed`, it makes the same questions again."""
    notes: tuple[str, ...]


@sharing_workers()
def practice(
    *sources: str | PathLike[str],
    to: str | None = None,
    count: int | None = None,
    seed: int | None = None,
    output: str | PathLike[str] | None = None,
    tiers: Tiers = (),
    engine: "EngineName | None" = None,
    banks: Paths = (),
    progress: Callable[[float], None] = lambda share: None,
) -> Practice:
    """Write a page, a sheet or a deck, from one exam file or from topics (all, if none).

    `count` is the variants of each problem, or for a sheet the number of questions. With no
    `to`, the ending of `output` chooses the format. `engine` typesets a sheet, as for `build`.
    """
    names, given = [fspath(source) for source in sources], as_paths(banks)
    folders = banks_for(names, given)
    levels = sorted(set(as_tiers(tiers)))
    file = exam_among(names, levels, "Practise")
    stem = file.path.stem if file else names[0].replace("/", "-") if len(names) == 1 else ""
    to, path = _destination(to, output, f"{safe_name(stem)}-practice" if stem else "practice")
    if engine and to != "pdf":
        raise QuizgenError("--engine is for a printed sheet: add --to pdf.")
    code = code_of(seed)
    course, notes = (
        course_of_exam(file, folders, code, count)
        if file
        else course_of_topics(names, levels, folders, code)
    )
    _refuse_count(count, to, len(course.problems))
    course = replace(course, count=count)
    if seed is not None and seed != code and looks_like_code(seed):
        notes.append(f"{seed} is not a sheet's code, so these questions are new. Is it mistyped?")

    # Each format has heavy libraries of its own.
    problems = course.problems
    if to == "pdf":
        from quizgen.practice_sets.sheet import choose, write_sheet
        from quizgen.render.engines import choose_engine

        chosen = choose_engine(engine)
        notes += filter(None, [chosen.note])
        questions = choose(course)
        if count and len(questions) < count:
            notes.append(f"There are only {len(questions)} different questions, not {count}.")
        words = [as_shown(names[0], "EXAM.toml")] if file else names
        command = command_for(words, levels, given, count, code)
        data = write_sheet(course, questions, command, file.exam.paper if file else "a4", chosen)
        problems = tuple(dict.fromkeys(posed.problem for posed in questions))
    elif to == "anki":
        from quizgen.practice_sets.deck import write_deck

        data = write_deck(course, progress)
    else:
        from quizgen.practice_sets.page.write import write_page

        data = write_page(course, progress)
    notes += write_output(path, data)
    return Practice(path, to, tuple(problem.id for problem in problems), code, tuple(notes))


def _destination(to: str | None, output: str | PathLike[str] | None, stem: str) -> tuple[str, Path]:
    """The format, and a file that has its ending: so no other kind of file is ever replaced."""
    if to is not None and to not in ENDINGS:
        raise QuizgenError(
            f"'{to}' is not a format: use {', '.join(ENDINGS)}.{suggestion(to, ENDINGS)}"
        )
    typed = "output/" if output is None else fspath(output)
    if names_a_folder(typed):
        return to or "html", Path(typed, stem + ENDINGS[to or "html"])
    path = Path(typed)
    implied = _FORMAT_OF.get(path.suffix.lower())
    if implied and to in (None, implied):
        return implied, path
    if implied:
        raise QuizgenError(f"{path} ends in {path.suffix}, but the format asked for is {to}.")
    if path.suffix and to is None:
        raise QuizgenError(
            f"The ending of {path} is not that of a format. "
            f"Use {', '.join(ENDINGS.values())}, or add --to."
        )
    return to or "html", Path(typed + ENDINGS[to or "html"])


def _refuse_count(count: int | None, to: str, problems: int) -> None:
    what = "variants of each problem"
    most = min(limits.PRACTICE_VARIANTS, limits.PRACTICE_VARIANTS_IN_ALL // problems)
    if to == "pdf":
        what, most = "questions on a sheet", limits.QUESTIONS
    if count is not None and not 1 <= count <= most:
        raise QuizgenError(f"The number of {what} (-n) must be from 1 to {most:,}.")
