"""Parts that can be answered without reading them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress

from quizgen.core.errors import UnsuitableError
from quizgen.parts.cues import FEW, LONGEST, OPTIONS, Rules
from quizgen.parts.posed import PosedPart
from quizgen.problems.posing.posed import Posed

# A rule is "far" above chance if it wins a quarter of the draws more, and over half of them.
_MARGIN, _LEAST_RATE = 0.25, 0.5
_STANDARD_ERRORS = 3
# Making choices takes time, so it stops for a part once no rule is near winning.
_DRAWS_BETWEEN_REVIEWS = 200
_AS_A_CHOICE = "once it is asked as a choice, "


class Guessing:
    def __init__(self) -> None:
        self._wins: dict[str, Counter[str]] = defaultdict(Counter)
        self._chance: dict[tuple[str, str], float] = defaultdict(float)
        self._example: dict[tuple[str, str], int] = {}
        self._safe_as_choices: set[str] = set()
        self._draws = 0

    def add(self, posed: Posed, seed: int) -> None:
        self._draws += 1
        for part in posed.parts:
            for rule, chance in self._rules(part, seed):
                self._wins[part.name][rule] += 1
                self._chance[part.name, rule] += chance
                self._example.setdefault((part.name, rule), seed)
        if self._draws % _DRAWS_BETWEEN_REVIEWS == 0:
            self._safe_as_choices.update(filter(self._is_safe_as_a_choice, self._wins))

    def _rules(self, part: PosedPart, seed: int) -> Rules:
        key = part.answer_key
        if part.fixed:
            yield from key.blind_rules_if_fixed(part)
        elif not key.is_by_hand:
            yield from key.blind_rules(part)
            if part.name not in self._safe_as_choices:
                with suppress(UnsuitableError):
                    for rule, chance in key.blind_rules_as_choice(part, seed):
                        yield _AS_A_CHOICE + rule, chance

    def _is_safe_as_a_choice(self, name: str) -> bool:
        rules = (rule for rule in self._wins[name] if rule.startswith(_AS_A_CHOICE))
        return all(self._excess(name, rule) < -_STANDARD_ERRORS for rule in rules)

    def _excess(self, name: str, rule: str) -> float:
        """By how many standard errors the rule wins more often than it may."""
        wins = self._wins[name][rule]
        bar = min(max(self._chance[name, rule] / wins + _MARGIN, _LEAST_RATE), 0.95)
        return (wins / self._draws - bar) / math.sqrt(bar * (1 - bar) / self._draws)

    def faults(self) -> Iterator[tuple[int, str]]:
        for name, rules in self._wins.items():
            for rule, wins in rules.most_common():
                if self._excess(name, rule) > _STANDARD_ERRORS:
                    yield self._example[name, rule], _cause(name, rule, wins / self._draws)
                    break


def _cause(name: str, rule: str, rate: float) -> str:
    if rule.endswith(FEW):
        return (
            f"in '{name}', {_AS_A_CHOICE}there are fewer than {OPTIONS} options in {rate:.0%} of "
            "draws. Give the table more entries, or wider bounds"
        )
    is_long = rule.endswith(LONGEST)
    remedy = "Make a wrong one as long" if is_long else "If that is meant, set fixed=True"
    return f"in '{name}', {rule} is right in {rate:.0%} of draws. {remedy}"
