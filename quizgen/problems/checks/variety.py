"""Whether a problem gives enough different questions."""

import re
from typing import Any

from quizgen.core.tier import Tier
from quizgen.problems.authoring.problem import Problem
from quizgen.problems.posing.posed import Posed, visible_content

_FEW, _MANY, _FULL_RUN = 24, 200, 2000


class Variety:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._seen: set[int] = set()
        self._draws = 0
        self._has_numbers = False

    def add(self, posed: Posed) -> None:
        words, drawn = content = visible_content(posed)
        self._seen.add(hash(content))
        self._draws += 1
        shows_numbers = drawn or any(re.search(r"\d", text) for text in words)
        self._has_numbers |= bool(shows_numbers) and _holds_number(posed.parameters)

    def fault(self) -> str | None:
        wanted = _MANY if self._has_numbers and self._problem.tier > Tier.VERY_EASY else _FEW
        if self._draws < _FULL_RUN:
            # A short run cannot meet them all: ask for most of what so many would show in it.
            wanted = int(0.7 * wanted * (1 - (1 - 1 / wanted) ** self._draws))
        if len(self._seen) >= wanted:
            return None
        return f"{len(self._seen)} different in {self._draws:,} draws, and {wanted} are wanted"


def _holds_number(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(_holds_number, value.values() if isinstance(value, dict) else value))
    return type(value) in (int, float)
