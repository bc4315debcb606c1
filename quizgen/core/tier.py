"""The five levels of difficulty."""

from enum import IntEnum
from typing import TypeAlias

from quizgen.core.errors import QuizgenError, suggestion
from quizgen.core.lists import OneOrMany, as_list


class Tier(IntEnum):
    VERY_EASY = 1
    EASY = 2
    MODERATE = 3
    HARD = 4
    VERY_HARD = 5

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", "-")

    @classmethod
    def parse(cls, typed: object) -> "Tier":
        """The tier written as `3`, `"3"`, `"moderate"` or `"Very hard"`."""
        word = "-".join(str(typed).lower().replace("_", " ").split())
        for tier in cls:
            if word in (tier.label, str(tier.value)):
                return tier
        labels = [tier.label for tier in cls]
        raise QuizgenError(
            f"'{typed}' is not a tier: use {', '.join(labels)}, or 1 to 5."
            + suggestion(word, labels)
        )


Tiers: TypeAlias = OneOrMany[Tier | int | str]


def as_tiers(given: Tiers) -> list[Tier]:
    return [Tier.parse(tier) for tier in as_list(given)]
