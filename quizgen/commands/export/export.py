"""The `export` verb."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path

from quizgen.commands.export.files import contents
from quizgen.commands.export.pools import MadePools, Request, make_pools, writer_for
from quizgen.commands.export.previous import PreviousExport
from quizgen.commands.export.requests import (
    PoolPlan,
    plans_for_exam,
    plans_for_problems,
    with_turns,
)
from quizgen.content import markdown
from quizgen.core import limits
from quizgen.core.errors import QuizgenError, suggestion
from quizgen.core.files.disk import writing
from quizgen.core.files.names import names_a_folder, safe_name
from quizgen.core.lists import Names, as_names, as_paths
from quizgen.core.seeds import derive
from quizgen.core.tier import Tiers, as_tiers
from quizgen.core.workers.parallel import in_parallel
from quizgen.exams.file.sources import exam_among
from quizgen.lms.abilities import FORMATS
from quizgen.lms.layouts import renderer
from quizgen.lms.questions import Bundle
from quizgen.problems.loading.course import banks_for
from quizgen.problems.loading.library import Library, Paths

_DEFAULT_VARIANTS = 20
_FEWEST_TO_SHARE = 200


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
            f"'{to}' is no format: use {', '.join(FORMATS)}.{suggestion(to, FORMATS)}"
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
        library.refuse_unknown_marks(left_out)
        if file:
            orders = plans_for_exam(file, library, previous.seed, previous.problems_by_slot())
        else:
            orders = plans_for_problems(library.select(names, options.tiers))
        orders = _chosen(orders, library, options.exclude, only)
        count = variants or max(map(len, previous.held.values()), default=_DEFAULT_VARIANTS)
        if count * len(orders) > limits.EXPORTED_VARIANTS:
            raise QuizgenError(f"An export can hold at most {limits.EXPORTED_VARIANTS:,} variants.")
        templates = file.templates() if file else None
        as_before = not replace and previous.was_auto_marked == options.auto_marked
        request = Request(
            to, previous.seed, count, options.auto_marked, templates, previous.held, as_before
        )
        made = _make_all(orders, request, options.exclude, progress)
        title = file.exam.title if file else ", ".join(names)[:80] or "Question bank"
        bundle = Bundle(f"b{derive(previous.seed, title, *only) % 16**20:020x}", title, ())
        if file:
            instructions = markdown.parse(file.exam.instructions)
            bundle = dataclasses.replace(
                bundle, instructions=instructions, minutes=file.exam.minutes
            )
        files = contents(bundle, made.pools, to, previous.target, renderer(templates))
        redone = {order.slot.name for order in orders}
        written, notes = previous.write(title, options, files, redone, made.records)
    return Exported(
        written,
        previous.path,
        len(made.pools),
        sum(len(pool.sizes) for pool in made.pools),
        _grouped(made.adapted),
        (*dict.fromkeys(made.notes), *notes),
    )


def _chosen(
    orders: list[PoolPlan], library: Library, exclude: list[str], only: list[str]
) -> list[PoolPlan]:
    narrowed = [
        dataclasses.replace(order, slot=dataclasses.replace(order.slot, candidates=left))
        for order in orders
        if (left := tuple(p for p in order.slot.candidates if p.marks.isdisjoint(exclude)))
    ]
    wanted = set(library.select(only)) if only else None
    chosen = [o for o in with_turns(narrowed) if wanted is None or wanted & set(o.slot.candidates)]
    if not chosen:
        raise QuizgenError("There is nothing to export: no problem matches.")
    return chosen


def _make_all(
    orders: list[PoolPlan], request: Request, exclude: list[str], progress: Callable[[float], None]
) -> MadePools:
    whole = MadePools()
    writer_for(request.to)  # Loaded once, before any worker starts.
    is_large = len(orders) * request.variants >= _FEWEST_TO_SHARE
    # Long problems go first, so that no core is left with one at the end.
    turns = sorted(range(len(orders)), key=lambda at: -orders[at].slot.candidates[0].minutes)
    results = in_parallel(lambda at: make_pools(orders[at], request), turns, is_large)
    done: dict[int, MadePools] = {}
    for at, made in zip(turns, results, strict=True):
        done[at] = made
        progress(len(done) / len(orders))
    for at in range(len(orders)):
        for name, found in vars(done[at]).items():
            getattr(whole, name).extend(found)
    if refused := _grouped(whole.refused):
        causes = "; nor ".join(f"{', '.join(ids)}, because {why}" for why, ids in refused.items())
        every = ",".join(sorted({problem for _, problem in whole.refused} | set(exclude)))
        raise QuizgenError(
            f"{FORMATS[request.to].title} cannot carry {causes}. "
            f"Choose another format, or leave them out with --exclude {every}"
        )
    if not whole.pools:
        raise QuizgenError("There is nothing to export: a person would have to mark every part.")
    return whole


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    grouped: dict[str, list[str]] = {}
    for what, problem in sorted(set(pairs)):
        grouped.setdefault(what, []).append(problem)
    return grouped
