"""Drawing a pool's variants, all different."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice

from quizgen.authoring.problem import Problem
from quizgen.exporting.orders import Order
from quizgen.lms.adapt import Variant
from quizgen.manifest.model import VariantRecord
from quizgen.manifest.record import held_by
from quizgen.papers.paper import Item
from quizgen.posing.desk import Layout
from quizgen.posing.drawing import draw_question
from quizgen.posing.face import face_of
from quizgen.posing.keeping import keeping
from quizgen.posing.posed import Posed
from quizgen.seeds import code_for, derive

# After so many repeats in a row, the chance that a variant is still unseen is tiny.
_FEWEST_REPEATS, _REPEATS_A_VARIANT = 100, 10
_BY_A_PERSON = ("written", "drawing", "tuples")


@dataclass(frozen=True)
class Source:
    order: Order
    seed: int
    auto_marked: bool

    def kept(self, posed: Posed) -> list[str]:
        """The names of the parts to ask."""
        parts = keeping(self.order.slot.entry.parts, posed).parts
        return [p.name for p in parts if not (self.auto_marked and p.kind in _BY_A_PERSON)]

    def draw(self, problem: Problem, index: int) -> tuple[Posed, int]:
        slot, stream = self.order.slot, derive("export", self.seed, problem.id, index)
        layout = Layout(derive(stream, "layout") % 2**48, slot.entry.as_choices)
        return draw_question(problem, stream, layout, slot.settings), layout.seed

    def variants(
        self, problem: Problem, wanted: int, held: Sequence[VariantRecord]
    ) -> list[Variant]:
        """Those exported before, solved again, and then as many new ones as are wanted or exist."""
        slot = self.order.slot
        found = [
            (
                held_by(old).posed(problem, Layout(old.layout, slot.entry.as_choices)),
                old.layout,
                old.code,
            )
            for old in held[:wanted]
        ]
        codes = {old.code for old in held}
        faces = {face_of(self._cut(posed)) for posed, _, _ in found}
        fresh = (one for one in self._fresh(problem) if one[2] not in codes)
        unseen = (one for one in fresh if not faces or face_of(self._cut(one[0])) not in faces)
        found += islice(unseen, wanted - len(found))
        return [
            Variant(code, Item(slot, self._cut(posed)), layout) for posed, layout, code in found
        ]

    def _cut(self, posed: Posed) -> Posed:
        is_whole = not (self.auto_marked or self.order.slot.entry.parts)
        return posed if is_whole else keeping(self.kept(posed), posed)

    def _fresh(self, problem: Problem) -> Iterator[tuple[Posed, int, str]]:
        order, faces, repeats = self.order, set[int](), 0
        for index in count() if problem.draw else range(1):
            posed, layout = self.draw(problem, index)
            cut = self._cut(posed)
            face = hash(face_of(cut))
            if face in faces or (problem.draw and _rewards_ticking_all(cut)):
                repeats += 1
                if repeats > max(_FEWEST_REPEATS, _REPEATS_A_VARIANT * len(faces)):
                    return
                continue
            if len(faces) % order.turns == order.turn:
                parameters = json.dumps(posed.parameters, sort_keys=True)
                yield (
                    posed,
                    layout,
                    code_for(self.seed, order.slot.name, problem.id, parameters, groups=3),
                )
            faces.add(face)
            repeats = 0


def _rewards_ticking_all(posed: Posed) -> bool:
    return any(
        p.kind == "multiple" and len(p.key.answer) == len(p.ask.options) for p in posed.parts
    )
