"""A question's parts and points as students hold them, which outlast a change to its problem."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from msgspec.structs import replace

from quizgen.exams.papers.points import share
from quizgen.problems.posing.posed import Posed
from quizgen.problems.posing.some_parts import in_order, keeping

_REMEDY = "To take the problem as it is now, add --replace."


@dataclass(frozen=True)
class PrintedParts:
    tier: int
    parts: tuple[str, ...]
    points: tuple[Fraction, ...]
    left_out: tuple[str, ...]
    """The parts that the problem had too, and that the instructor chose not to ask."""

    def with_its_parts(self, posed: Posed, named: Sequence[str]) -> Posed:
        """The question in its printed order, and with no new part unless the exam `named` it."""
        names = tuple(part.name for part in posed.parts)
        if names == self.parts or not set(self.parts) <= set(names):
            return posed
        known = (*self.parts, *self.left_out, *named)
        kept = in_order(known, keeping([name for name in names if name in known], posed))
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
