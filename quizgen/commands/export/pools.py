"""Filling one order: drawing, adapting and writing its variants."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from quizgen.commands.export.compressed import StoredPool
from quizgen.commands.export.requests import PoolPlan
from quizgen.commands.export.variants import VariantDrawer
from quizgen.core.errors import AuthorError
from quizgen.core.seeds import derive
from quizgen.exams.manifest.model import VariantRecord
from quizgen.exams.manifest.record import held_to, variant_line
from quizgen.lms.abilities import FORMATS
from quizgen.lms.adapt import Variant, adapt, in_whole_points, stays_whole
from quizgen.lms.layouts import renderer
from quizgen.lms.questions import CannotCarryError, LmsQuestion, Pool, Rendered
from quizgen.lms.tasks import Asker
from quizgen.problems.authoring.blame import blame
from quizgen.problems.authoring.problem import Problem
from quizgen.problems.posing.some_parts import keeping
from quizgen.render.html.proofing import faulty_formula


@dataclass(frozen=True)
class Request:
    to: str
    seed: int
    variants: int
    auto_marked: bool
    templates: Path | None
    held: Mapping[str, Sequence[VariantRecord]]
    """What the last export to this file gave, by slot."""
    is_cut_as_before: bool
    """Whether its parts and points should stay."""


@dataclass
class MadePools:
    pools: list[StoredPool] = field(default_factory=list)
    records: list[bytes] = field(default_factory=list)
    """Lines of the manifest."""
    adapted: list[tuple[str, str]] = field(default_factory=list)
    """What was done, and to which problem."""
    refused: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@cache
def writer_for(to: str) -> ModuleType:
    return import_module(f"quizgen.lms.writers.{to}")


def make_pools(order: PoolPlan, request: Request) -> MadePools:
    able, made = FORMATS[request.to], MadePools()
    held = request.held.get(order.slot.name, ()) if request.is_cut_as_before else ()
    [slot] = held_to([order.slot], (old for old in held if old.choices == order.slot.choices))
    order = replace(order, slot=slot)
    source = VariantDrawer(order, request.seed, request.auto_marked)
    by_label: dict[str, list[LmsQuestion]] = {}
    problems = _problems(source, request, made)
    for problem, variants in _drawn(problems, source, request, made).items():
        asker = Asker(able)
        try:
            for label, items in adapt(variants, asker):
                by_label.setdefault(label, []).extend(items)
        except CannotCarryError as error:
            made.refused.append((str(error), problem.id))
        made.adapted += ((what, problem.id) for what in asker.done)
        made.records += (
            variant_line(one.dealt, one.code, one.offers.layout.seed, one.offers.made)
            for one in variants
        )
    name = ", ".join(problem.id for problem in problems)
    for label, items in () if made.refused else by_label.items():
        asker, points = Asker(able), items[0].points
        items = in_whole_points(items, asker) if able.points == "whole" else items
        made.adapted += ((what, problem.id) for what in asker.done for problem in problems)
        pool = Pool(
            f"p{derive(request.seed, order.slot.name, label) % 16**20:020x}",
            f"{order.title} {label}".strip(),
            f"{f'{order.title}: ' * bool(order.slot.location)}{name} {label}".strip(),
            points,
            tuple(_written(item, request, made) for item in items),
        )
        # A format with one file needs every pool at once, so compressing would save no memory.
        made.pools.append(StoredPool.of(pool, is_compressed=able.most_bytes is not None))
    return made


def _problems(source: VariantDrawer, request: Request, made: MadePools) -> list[Problem]:
    """The order's problems that can share a pool."""
    able, candidates = FORMATS[request.to], source.order.slot.candidates
    if len(candidates) == 1 and not request.auto_marked:
        return list(candidates)
    samples = {}
    for problem in candidates:
        posed = source.draw(problem, 0)
        kept = source.kept(posed)
        if not kept:
            made.adapted.append(("Left out, since a person would have to mark it all", problem.id))
            continue
        if len(kept) < len(posed.parts):
            what = "Parts that a person would mark are left out, and the rest share their points"
            made.adapted.append((what, problem.id))
        samples[problem] = keeping(kept, posed)
    if len(samples) > 1 and not all(stays_whole(posed, able) for posed in samples.values()):
        # Split problems have different parts, so their pools cannot be mixed.
        first = next(iter(samples))
        made.adapted.append(("A pool of several problems gives everyone this one", first.id))
        return [first]
    return list(samples)


def _drawn(
    problems: list[Problem], source: VariantDrawer, request: Request, made: MadePools
) -> dict[Problem, list[Variant]]:
    """The variants asked for, shared among the problems."""
    slot, drawn, left = source.order.slot, {}, request.variants
    held = [old for old in request.held.get(slot.name, ()) if old.set == slot.settings]
    for index, problem in enumerate(problems):
        wanted = -(-left // (len(problems) - index))
        variants = source.variants(
            problem, wanted, [old for old in held if old.problem == problem.id]
        )
        if wanted and not variants and not source.order.turn:
            made.refused.append(("ticking every box would always earn full marks", problem.id))
        elif len(variants) < wanted and problem.draw:
            count = f"{len(variants)} different variant{'s' * (len(variants) != 1)}"
            made.notes.append(f"{problem.id} has only {count} to give, not {wanted}.")
        if variants:
            drawn[problem] = variants
            # An LMS may know commands that quizgen does not, so this is no reason to stop.
            if error := faulty_formula(variants[0].dealt.posed):
                made.notes.append(f"{str(error).rstrip('.')}. Students may see it as raw TeX.")
            made.notes += dict.fromkeys(
                f"{problem.id}: {n}" for v in variants for n in v.dealt.posed.notes
            )
        left -= len(variants)
    return drawn


def _written(item: LmsQuestion, request: Request, made: MadePools) -> Rendered:
    try:
        written: Rendered = writer_for(request.to).write_item(item, renderer(request.templates))
    except CannotCarryError as error:
        made.refused.append((str(error), item.source.posed.problem.id))
        return Rendered(item.id, "")
    except AuthorError as error:
        raise blame(item.source.posed.problem, error) from error
    return written
