"""A question as students have it on paper, which a change to its problem must not disturb."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from msgspec.structs import replace

from quizgen.exams.manifest.model import QuestionRecord, VariantRecord
from quizgen.exams.papers.points import share
from quizgen.parts.posed import Layout
from quizgen.parts.solving.context import Origin
from quizgen.problems.authoring.problem import Problem
from quizgen.problems.posing.drawing import pose_stored
from quizgen.problems.posing.posed import Posed, in_order, with_parts

_REMEDY = "To take the problem as it is now, add --replace."


def printed_orders(question: QuestionRecord) -> dict[tuple[str, str], list[str]]:
    return {
        (part.name, which): [option.name for option in options]
        for part in question.parts
        for which, options in (("options", part.options), ("items", part.items))
        if options
    }


def printed_layout(question: QuestionRecord, seed: int, as_choices: bool) -> Layout:
    """The layout that gives its options and items as they were printed."""
    orders, parts = printed_orders(question), question.parts
    texts = {part.name: {o.name: o.text for o in part.options} for part in parts if part.options}
    if isinstance(question, VariantRecord):
        texts |= question.offered
        # An expression's options change only with its answer, and older exports list none.
        numbers = question.offered.keys() - {p.name for p in parts if p.is_free}
        orders |= {(name, "options"): list(texts[name]) for name in numbers}
    prompts = {part.name: part.prompt for part in parts}
    return Layout(seed, as_choices, orders, prompts, texts, {p.name: p.kind for p in parts})


def pose_again(question: QuestionRecord, problem: Problem, layout: Layout) -> Posed:
    origin = Origin.SET if question.set else Origin.STORED
    return pose_stored(problem, question.parameters, origin, layout)


@dataclass(frozen=True)
class PrintedParts:
    tier: int
    parts: tuple[str, ...]
    points: tuple[Fraction, ...]
    left_out: tuple[str, ...]
    """The parts that the problem had too, and that the instructor chose not to ask."""

    @classmethod
    def of(cls, question: QuestionRecord) -> Self:
        names = tuple(part.name for part in question.parts)
        points = tuple(Fraction(part.points).limit_denominator() for part in question.parts)
        return cls(question.tier, names, points, tuple(question.left_out))

    def with_its_parts(self, posed: Posed, named: Sequence[str]) -> Posed:
        """The question in its printed order, and with no new part unless the exam `named` it."""
        names = tuple(part.name for part in posed.parts)
        if names == self.parts or not set(self.parts) <= set(names):
            return posed
        known = (*self.parts, *self.left_out, *named)
        kept = in_order(known, with_parts([name for name in names if name in known], posed))
        if tuple(part.name for part in kept.parts) != self.parts:
            return posed
        return noted(kept, f"it keeps its printed parts ({', '.join(self.parts)})")

    def with_its_points(self, posed: Posed, total: Fraction) -> tuple[Posed, tuple[Fraction, ...]]:
        """Each part's points: as printed, or in those proportions if the exam has a new total."""
        weights, was = tuple(part.weight for part in posed.parts), sum(self.points, Fraction(0))
        if tuple(part.name for part in posed.parts) != self.parts:
            return posed, share(total, weights)
        if share(was, weights) == self.points:
            return posed, share(total, weights)
        points = self.points if total == was else share(total, self.points)
        listed = " + ".join(f"{float(one):g}" for one in points)
        return noted(
            posed, f"its parts keep their printed proportions of the points ({listed})"
        ), points


def noted(posed: Posed, what: str) -> Posed:
    return replace(posed, notes=(*posed.notes, f"the problem has changed, but {what}. {_REMEDY}"))
