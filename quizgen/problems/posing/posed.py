"""A finished question."""

from functools import cache

from msgspec import Struct

from quizgen.content.tree import Blocks
from quizgen.core.letters import part_letter
from quizgen.parts.posed import PosedPart
from quizgen.problems.authoring.problem import Parameters, Problem


class Posed(Struct, frozen=True, gc=False):
    problem: Problem
    parameters: Parameters
    text: Blocks
    parts: tuple[PosedPart, ...]
    solution: tuple[Blocks, ...]
    lesson: Blocks
    notes: tuple[str, ...]
    """What had to be adjusted because the numbers could not be redrawn."""
    is_unfair: bool = False
    """Whether some fair way of rounding is refused, so that another draw would be better."""

    @property
    def labelled(self) -> list[tuple[str, PosedPart]]:
        """Each part with its label, such as "(b)". An only part needs none."""
        return list(zip(_labels(len(self.parts)), self.parts, strict=True))


@cache
def _labels(count: int) -> list[str]:
    return [f"({part_letter(index)})" if count > 1 else "" for index in range(count)]
