"""Drawing a pool's variants, all different."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from quizgen.core.seeds import code_for, derive
from quizgen.exams.manifest.model import VariantRecord
from quizgen.exams.papers.paper import DealtQuestion
from quizgen.exams.papers.printed import pose_again, printed_layout
from quizgen.lms.abilities import Abilities
from quizgen.lms.adapt import Variant
from quizgen.lms.plans import PoolPlan
from quizgen.lms.tasks import Offers, needs_a_person
from quizgen.parts.posed import Layout, Ticks
from quizgen.problems.authoring.problem import Problem
from quizgen.problems.posing.drawing import distinct, draw_question
from quizgen.problems.posing.parameters import fingerprint
from quizgen.problems.posing.posed import Posed, visible_content, with_parts


@dataclass(frozen=True)
class VariantDrawer:
    plan: PoolPlan
    seed: int
    auto_marked: bool
    able: Abilities

    def kept(self, posed: Posed) -> list[str]:
        """The names of the parts to ask."""
        return [
            p.name for p in posed.parts if not (self.auto_marked and needs_a_person(p, self.able))
        ]

    def _seeds(self, problem: Problem, index: int) -> tuple[int, int]:
        """Those of the draw and of the layout."""
        return divmod(derive("export", self.seed, problem.id, index), 2**48)

    def draw(self, problem: Problem, index: int) -> Posed:
        posed, layout = self._whole(problem, index)
        return self.plan.slot.fitted(posed, layout)

    def _whole(self, problem: Problem, index: int) -> tuple[Posed, Layout]:
        slot, (stream, layout_seed) = self.plan.slot, self._seeds(problem, index)
        layout = slot.layout(layout_seed)
        return draw_question(problem, stream, layout, slot.settings), layout

    def variants(
        self, problem: Problem, wanted: int, held: Sequence[VariantRecord]
    ) -> list[Variant]:
        """Those exported before, solved again, and then as many new ones as are wanted or exist."""
        found = [self._again(problem, old) for old in held[:wanted]]
        codes = {old.code for old in held}
        faces = {visible_content(variant.dealt.posed) for variant in found}
        unseen = (
            variant
            for variant in self._fresh(problem)
            if not held
            or (variant.code not in codes and visible_content(variant.dealt.posed) not in faces)
        )
        return [*found, *islice(unseen, wanted - len(found))]

    def _item(self, whole: Posed, layout: Layout) -> DealtQuestion:
        posed = self.plan.slot.fitted(whole, layout)
        asked = with_parts(self.kept(posed), posed) if self.auto_marked else posed
        return DealtQuestion.of(self.plan.slot, whole, asked)

    def _again(self, problem: Problem, old: VariantRecord) -> Variant:
        layout = printed_layout(old, old.layout, self.plan.slot.choices != "none")
        return Variant(
            old.code, self._item(pose_again(old, problem, layout), layout), Offers(layout)
        )

    def _fresh(self, problem: Problem) -> Iterator[Variant]:
        plan = self.plan
        # `distinct` gives back only the posed question, which is always the last one drawn.
        item_at = lru_cache(maxsize=1)(lambda index: self._item(*self._whole(problem, index)))
        every = distinct(lambda index: item_at(index).posed, _is_fair)
        for index, posed in islice(every, plan.turn, None, plan.turns):
            parameters = fingerprint(posed.parameters)
            code = code_for(self.seed, plan.slot.name, problem.id, parameters, groups=3)
            yield Variant(code, item_at(index), Offers(Layout(self._seeds(problem, index)[1])))


def _is_fair(posed: Posed) -> bool:
    """Whether ticking every box falls short of full marks."""
    return not any(
        isinstance(part.ask.field, Ticks) and len(part.right_options) == len(part.ask.options)
        for part in posed.parts
    )
