"""Drawing a pool's variants, all different."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from quizgen.authoring.problem import Problem
from quizgen.exporting.orders import Order
from quizgen.lms.adapt import Variant
from quizgen.manifest.model import VariantRecord
from quizgen.manifest.record import held_by
from quizgen.papers.paper import Item
from quizgen.posing.desk import Layout
from quizgen.posing.distinct import distinct
from quizgen.posing.drawing import draw_question
from quizgen.posing.face import face_of
from quizgen.posing.keeping import keeping
from quizgen.posing.posed import FREE_KINDS, Posed
from quizgen.seeds import code_for, derive


@dataclass(frozen=True)
class Source:
    order: Order
    seed: int
    auto_marked: bool

    def kept(self, posed: Posed) -> list[str]:
        """The names of the parts to ask."""
        parts = keeping(self.order.slot.entry.parts, posed).parts
        return [p.name for p in parts if not (self.auto_marked and p.kind in FREE_KINDS)]

    def _stream(self, problem: Problem, index: int) -> tuple[int, Layout]:
        stream = derive("export", self.seed, problem.id, index)
        return stream, Layout(derive(stream, "layout") % 2**48, self.order.slot.entry.as_choices)

    def draw(self, problem: Problem, index: int) -> Posed:
        return draw_question(problem, *self._stream(problem, index), self.order.slot.settings)

    def variants(
        self, problem: Problem, wanted: int, held: Sequence[VariantRecord]
    ) -> list[Variant]:
        """Those exported before, solved again, and then as many new ones as are wanted or exist."""
        found = [self._again(problem, old) for old in held[:wanted]]
        codes = {old.code for old in held}
        faces = {face_of(variant.dealt.posed) for variant in found}
        unseen = (
            variant
            for variant in self._fresh(problem)
            if not held or (variant.code not in codes and face_of(variant.dealt.posed) not in faces)
        )
        return [*found, *islice(unseen, wanted - len(found))]

    def _cut(self, posed: Posed) -> Posed:
        is_whole = not (self.auto_marked or self.order.slot.entry.parts)
        return posed if is_whole else keeping(self.kept(posed), posed)

    def _again(self, problem: Problem, old: VariantRecord) -> Variant:
        slot = self.order.slot
        posed = held_by(old).posed(problem, Layout(old.layout, slot.entry.as_choices))
        return Variant(old.code, Item(slot, self._cut(posed)), old.layout)

    def _fresh(self, problem: Problem) -> Iterator[Variant]:
        order = self.order
        every = distinct(lambda index: self._cut(self.draw(problem, index)), _is_fair)
        for index, posed in islice(every, order.turn, None, order.turns):
            parameters = json.dumps(posed.parameters, sort_keys=True)
            code = code_for(self.seed, order.slot.name, problem.id, parameters, groups=3)
            yield Variant(code, Item(order.slot, posed), self._stream(problem, index)[1].seed)


def _is_fair(posed: Posed) -> bool:
    """Whether ticking every box falls short of full marks."""
    return not any(
        part.kind == "multiple" and len(part.key.answer) == len(part.ask.options)
        for part in posed.parts
    )
