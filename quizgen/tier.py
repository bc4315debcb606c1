"""The five levels of difficulty."""

from enum import IntEnum

from quizgen.errors import QuizgenError, suggestion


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
