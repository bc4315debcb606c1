"""The `export` verb."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path

from quizgen.commands.export.previous import PreviousExport
from quizgen.content import markdown
from quizgen.core import limits
from quizgen.core.errors import QuizgenError, suggestion
from quizgen.core.files.disk import writing
from quizgen.core.files.names import names_a_folder, safe_name
from quizgen.core.lists import Names, as_names, as_paths
from quizgen.core.tier import Tiers, as_tiers
from quizgen.exams.file.sources import exam_among
from quizgen.lms.abilities import FORMATS
from quizgen.lms.files import contents
from quizgen.lms.plans import chosen, plans_for_exam, plans_for_problems
from quizgen.lms.pools import MadePools, PoolOptions, make_pools
from quizgen.lms.questions import Bundle, identifier
from quizgen.problems.loading.course import banks_for
from quizgen.problems.loading.library import Library, Paths

_DEFAULT_VARIANTS = 20


@dataclass(frozen=True)
class Exported:
    files: tuple[Path, ...]
    manifest: Path
    pools: int
    questions: int
    adapted: Mapping[str, Sequence[str]]
    """Each thing that was changed to suit the format, with the problems that it touched."""
    notes: tuple[str, ...]


def export(
    *sources: str | PathLike[str],
    to: str,
    variants: int | None = None,
    seed: int | None = None,
    output: str | PathLike[str] | None = None,
    tiers: Tiers | None = None,
    exclude: Names | None = None,
    only: Names = (),
    auto_marked: bool | None = None,
    banks: Paths | None = None,
    replace: bool = False,
    same_exam: bool = False,
    progress: Callable[[float], None] = lambda share: None,
) -> Exported:
    """Write pools of variants for an LMS, from one exam file or from topics (all, if none).

    Exporting to the same file again keeps its seed, numbers, identifiers and any option that is
    None. `only` writes just the pools of these topics, to a file of their own, for replacing them
    after a fix. `replace` and `same_exam` are as for `build`.
    """
    if to not in FORMATS:
        raise QuizgenError(
            f"'{to}' is not a format: use {', '.join(FORMATS)}.{suggestion(to, FORMATS)}"
        )
    if variants is not None and not 1 <= variants <= limits.VARIANTS:
        raise QuizgenError(f"The number of variants must be from 1 to {limits.VARIANTS:,}.")
    names = [fspath(source) for source in sources]
    levels, left_out, only = as_tiers(tiers or ()), as_names(exclude or ()), as_names(only)
    file = exam_among(names, levels, "Export")
    topics = "_".join([*names, *(tier.label for tier in levels)]).replace("/", "-")
    stem = file.path.stem if file else safe_name(topics or "bank")
    typed = "output/" if output is None else fspath(output)
    path = Path(typed, f"{stem}-{to}{FORMATS[to].ending}" if names_a_folder(typed) else "")
    with writing(path):
        previous = PreviousExport(path, to, seed, only, file, replace, same_exam)
        options = previous.options(
            auto_marked,
            None if exclude is None else left_out,
            None if tiers is None else levels,
            None if banks is None else as_paths(banks),
        )
        library = Library([*(file.banks() if file else ()), *banks_for(names, options.banks)])
        library.refuse_unknown_selectors(left_out)
        if file:
            plans = plans_for_exam(file, library, previous.seed, previous.problems_by_slot())
        else:
            plans = plans_for_problems(library.select(names, options.tiers))
        plans = chosen(plans, library, options.exclude, only)
        count = variants or max(map(len, previous.held.values()), default=_DEFAULT_VARIANTS)
        if count * len(plans) > limits.EXPORTED_VARIANTS:
            raise QuizgenError(
                f"An export can contain at most {limits.EXPORTED_VARIANTS:,} variants."
            )
        templates = file.templates() if file else None
        as_before = not replace and previous.was_auto_marked == options.auto_marked
        shared = PoolOptions(
            to, previous.seed, count, options.auto_marked, templates, previous.held, as_before
        )
        made = make_pools(plans, shared, progress)
        _check(made, to, options.exclude)
        title = file.exam.title if file else ", ".join(names)[:80] or "Question bank"
        bundle = Bundle(
            identifier("b", previous.seed, title, *only),
            title,
            tuple(made.pools),
            markdown.parse(file.exam.instructions) if file else (),
            file.exam.minutes if file else None,
        )
        files = contents(bundle, to, previous.target, templates)
        redone = {plan.slot.name for plan in plans}
        written, notes = previous.write(title, options, files, redone, made.records)
    return Exported(
        written,
        previous.path,
        len(made.pools),
        sum(len(pool.items) for pool in made.pools),
        _grouped(made.adapted),
        (*dict.fromkeys(made.notes), *notes),
    )


def _check(made: MadePools, to: str, exclude: list[str]) -> None:
    if refused := _grouped(made.refused):
        causes = "; or ".join(f"{', '.join(ids)}, because {why}" for why, ids in refused.items())
        every = ",".join(sorted({problem for _, problem in made.refused} | set(exclude)))
        raise QuizgenError(
            f"{FORMATS[to].title} cannot ask {causes}. "
            f"Choose another format, or leave them out with --exclude {every}"
        )
    if not made.pools:
        raise QuizgenError("There is nothing to export: a person would have to mark every part.")


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for what, problem in sorted(set(pairs)):
        grouped.setdefault(what, []).append(problem)
    return grouped
