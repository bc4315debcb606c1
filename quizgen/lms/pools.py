"""Making the pools: drawing, adapting and writing their variants."""

import pickle
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from quizgen.core.errors import AuthorError
from quizgen.core.workers.parallel import in_parallel
from quizgen.exams.manifest.model import VariantRecord
from quizgen.exams.manifest.record import variant_line
from quizgen.exams.papers.plan import as_printed
from quizgen.lms.abilities import FORMATS
from quizgen.lms.adapt import Variant, adapt, in_whole_points, stays_whole
from quizgen.lms.layouts import renderer
from quizgen.lms.plans import PoolPlan
from quizgen.lms.questions import CannotCarryError, LmsQuestion, Pool, Render, Rendered, identifier
from quizgen.lms.tasks import Adapter
from quizgen.lms.variants import VariantDrawer
from quizgen.lms.writers import writer_for
from quizgen.problems.authoring.blame import blame
from quizgen.problems.authoring.problem import Problem
from quizgen.problems.posing.posed import with_parts
from quizgen.render.html.proofing import faulty_formula

# In variants, over all the pools.
_FEWEST_TO_SHARE, _FEWEST_TO_COMPRESS = 200, 10_000
_ONLY_ONE = "Of several possible problems, every student gets this one"
_PARTS_LEFT_OUT = "Parts that a person would mark are left out, and the rest get their points"


@dataclass(frozen=True)
class PoolOptions:
    """What all the pools of an export have in common."""

    to: str
    seed: int
    variants: int
    auto_marked: bool
    templates: Path | None
    held: Mapping[str, Sequence[VariantRecord]]
    """What the last export to this file gave, by slot."""
    is_cut_as_before: bool
    """Whether its parts and points should stay."""

    @cached_property
    def render(self) -> Render:
        """One for the whole export in each process, so that each layout is compiled once."""
        return renderer(self.templates)


@dataclass
class MadePools:
    pools: list[Pool] = field(default_factory=list)
    records: list[bytes] = field(default_factory=list)
    """Lines of the manifest."""
    adapted: list[tuple[str, str]] = field(default_factory=list)
    """What was done, and to which problem."""
    refused: list[tuple[str, str]] = field(default_factory=list)
    """Why the format cannot ask a problem, and which."""
    notes: list[str] = field(default_factory=list)


def make_pools(
    plans: Sequence[PoolPlan], options: PoolOptions, progress: Callable[[float], None]
) -> MadePools:
    total = len(plans) * options.variants
    make = partial(_make, options, total >= _FEWEST_TO_COMPRESS)
    whole = MadePools()
    for done, made in enumerate(in_parallel(make, plans, total >= _FEWEST_TO_SHARE), 1):
        for name, found in vars(made).items():
            getattr(whole, name).extend(found)
        progress(done / len(plans))
    return whole


def _make(options: PoolOptions, is_compressed: bool, plan: PoolPlan) -> MadePools:
    return _PoolMaker(plan, options).make(is_compressed)


class _PoolMaker:
    """Makes the pool of one plan, or several pools if the format must split its problem."""

    def __init__(self, plan: PoolPlan, options: PoolOptions) -> None:
        self.options, self.able = options, FORMATS[options.to]
        self.held = options.held.get(plan.slot.name, ())
        before = self.held if options.is_cut_as_before else ()
        [slot] = as_printed(
            [plan.slot], (old for old in before if old.choices == plan.slot.choices)
        )
        self.plan = replace(plan, slot=slot)
        self.drawer = VariantDrawer(self.plan, options.seed, options.auto_marked, self.able)
        self.made = MadePools()

    def make(self, is_compressed: bool) -> MadePools:
        made, problems = self.made, self._problems()
        by_label: dict[str, list[LmsQuestion]] = {}
        for problem, variants in self._drawn(problems).items():
            adapter = Adapter(self.able)
            try:
                for label, items in adapt(variants, adapter):
                    by_label.setdefault(label, []).extend(items)
            except CannotCarryError as error:
                made.refused.append((str(error), problem.id))
            made.adapted += ((what, problem.id) for what in adapter.done)
            made.records += (
                variant_line(one.dealt, one.code, one.offers.layout.seed, one.offers.made)
                for one in variants
            )
        for label, items in () if made.refused else by_label.items():
            pool = self._pool(label, items, problems)
            made.pools.append(
                replace(pool, items=_Compressed(pool.items)) if is_compressed else pool
            )
        return made

    def _problems(self) -> list[Problem]:
        """The plan's problems that can share a pool."""
        candidates, adapted = self.plan.slot.candidates, self.made.adapted
        if len(candidates) == 1 and not self.options.auto_marked:
            return list(candidates)
        samples = {}
        for problem in candidates:
            posed = self.drawer.draw(problem, 0)
            kept = self.drawer.kept(posed)
            if not kept:
                adapted.append(("Left out, because a person would have to mark it all", problem.id))
                continue
            if len(kept) < len(posed.parts):
                adapted.append((_PARTS_LEFT_OUT, problem.id))
            samples[problem] = with_parts(kept, posed)
        if len(samples) > 1 and not all(stays_whole(one, self.able) for one in samples.values()):
            # Split problems have different parts, so their pools cannot be mixed.
            first = next(iter(samples))
            adapted.append((_ONLY_ONE, first.id))
            return [first]
        return list(samples)

    def _drawn(self, problems: list[Problem]) -> dict[Problem, list[Variant]]:
        """The variants asked for, shared among the problems."""
        made, drawn, left = self.made, {}, self.options.variants
        held = [old for old in self.held if old.set == self.plan.slot.settings]
        for index, problem in enumerate(problems):
            wanted = -(-left // (len(problems) - index))
            variants = self.drawer.variants(
                problem, wanted, [old for old in held if old.problem == problem.id]
            )
            if wanted and not variants and not self.plan.turn:
                made.refused.append(("ticking every box would always earn full marks", problem.id))
            elif len(variants) < wanted and problem.draw:
                count = f"{len(variants)} different variant{'s' * (len(variants) != 1)}"
                made.notes.append(f"{problem.id} has only {count} to export, not {wanted}.")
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

    def _pool(self, label: str, items: list[LmsQuestion], problems: list[Problem]) -> Pool:
        plan, adapter, points = self.plan, Adapter(self.able), items[0].points
        if self.able.points == "whole":
            items = in_whole_points(items, adapter)
        self.made.adapted += ((what, problem.id) for what in adapter.done for problem in problems)
        place = f"{plan.title}: " if plan.slot.location else ""
        return Pool(
            identifier("p", self.options.seed, plan.slot.name, label),
            f"{plan.title} {label}".strip(),
            f"{place}{', '.join(problem.id for problem in problems)} {label}".strip(),
            points,
            tuple(self._written(items)),
        )

    def _written(self, items: list[LmsQuestion]) -> Iterator[Rendered]:
        writer = writer_for(self.options.to)
        for item in items:
            problem = item.source.posed.problem
            try:
                yield writer.write_item(item, self.options.render)
            except CannotCarryError as error:
                self.made.refused.append((str(error), problem.id))
            except AuthorError as error:
                raise blame(problem, error) from error


class _Compressed(Sequence[Rendered]):
    """Questions that wait for their file to be written. As text they would fill the memory."""

    def __init__(self, items: Sequence[Rendered]) -> None:
        self._data = zlib.compress(pickle.dumps(items), 1)
        self._count = len(items)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Rendered]:
        yield from pickle.loads(zlib.decompress(self._data))

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]
