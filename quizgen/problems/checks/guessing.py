"""Parts that can be answered without reading them."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, combinations

from quizgen.content.plain import plain_line, printed_length
from quizgen.core.errors import UnsuitableError
from quizgen.core.seeds import derive
from quizgen.parts.posed import Key, Option, PosedPart
from quizgen.parts.solving.as_choice import as_choice
from quizgen.parts.solving.context import Layout
from quizgen.parts.solving.cues import MULTIPLE, by_form, by_relatives, look_of, most_related
from quizgen.parts.solving.expressions import simple_factor
from quizgen.parts.solving.fillers import OPTIONS
from quizgen.problems.posing.posed import Posed
from quizgen.problems.posing.wholly_choices import as_one_choice

# A rule is "far" above chance if it wins a quarter of the draws more, and over half of them.
_MARGIN, _LEAST_RATE = 0.25, 0.5
_STANDARD_ERRORS = 3
# Making choices takes time, so it stops for a part once no rule is near winning.
_DRAWS_BETWEEN_REVIEWS = 200
_NUMBER = re.compile(r"\$?([−-]?\d+(?:\.\d+)?)\$?(?: ?[^\d\s]+)?")
_AS_A_CHOICE = "once it is asked as a choice, "
_LONGEST = "the longest option"
_FEW = f"a guess among fewer than {OPTIONS} options"

Rules = Iterator[tuple[str, float]]
"""The blind rules that lead to one draw's answer, each with its chance of doing so."""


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
        if part.fixed and part.kind == "choice":
            # A fixed answer is meant. That its length gives it away is not.
            yield from _if_longest(part.key.answer, part.ask.options)
        elif not (part.fixed or part.key.rubric):
            yield from _as_written(part)
            if part.name not in self._safe_as_choices:
                with suppress(UnsuitableError):
                    yield from ((_AS_A_CHOICE + r, chance) for r, chance in _as_choice(part, seed))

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
    if rule.endswith(_FEW):
        return (
            f"in '{name}', {_AS_A_CHOICE}there are fewer than {OPTIONS} options in {rate:.0%} of "
            "draws. Give the table more entries, or wider bounds"
        )
    is_long = rule.endswith(_LONGEST)
    remedy = "Make a wrong one as long" if is_long else "If that is meant, set fixed=True"
    return f"in '{name}', {rule} is right in {rate:.0%} of draws. {remedy}"


def _as_written(part: PosedPart) -> Rules:
    answer = part.key.answer
    texts = {option.name: plain_line(option.text) for option in part.ask.options}
    if not texts:
        yield f"the reply {plain_line(part.key.brief):.40}", 0.0
    elif part.kind == "choice":
        label = next(option.label for option in part.ask.options if option.name == answer)
        for rule in (f'the option "{texts[answer]:.200}"', f"option {label}"):
            yield rule, 1 / len(texts)
        yield from _by_text(answer, part.ask.options)
    else:
        yield f"the reply {plain_line(part.key.brief)}", 0.0
        if part.kind == "multiple":
            yield f"ticking {sorted(texts[name] for name in answer)}", 0.0
            if len(answer) == len(texts):
                yield "ticking every box", 0.0
        elif part.kind == "ordering":
            yield f"the order {[texts[name] for name in answer]}", 1 / math.factorial(len(texts))


def _as_choice(part: PosedPart, seed: int) -> Rules:
    """As `as_choices`, `multiple_choice` or an LMS would ask it."""
    if part.kind == "number":
        cell, wrong = part.key.cells[0], part.key.wrong
        ticks, key = as_choice(cell, wrong, lambda _: (), derive(seed, part.name))
        yield from _by_value(key.answer, _others(key.answer, ticks.options))
    elif part.key.offered:
        # Each mistake has its own form, so the answer's rank by length is the same in most draws.
        yield from _if_longest(part.key.answer, part.key.offered)
        yield from _by_factors(part.key)
    elif part.kind in ("table", "matching", "ordering"):
        asked = as_one_choice(part, Layout(seed))
        yield from _by_text(asked.key.answer, asked.ask.options)
        if part.kind == "table" and len(asked.ask.options) < OPTIONS:
            yield _FEW, 0.0


def _others(right: str, options: Sequence[Option]) -> list[str]:
    return [option.name for option in options if option.name != right]


def _by_text(right: str, options: Sequence[Option]) -> Rules:
    found = {option.name: _NUMBER.fullmatch(plain_line(option.text)) for option in options}
    numbers = {name: match[1].replace("−", "-") for name, match in found.items() if match}
    if len(numbers) < len(options):
        return _by_length(right, options)
    return _by_value(numbers.pop(right), list(numbers.values()))


def _by_value(right: str, others: Sequence[str]) -> Rules:
    own, looks = look_of(right), [look_of(other) for other in others]
    yield from _by_rank(own.value, [look.value for look in looks], ("smallest", "largest"))
    for cue, left in (*by_form(own, looks), *by_relatives(own, looks)):
        yield cue, left / (len(others) + 1)


def _by_length(right: str, options: Sequence[Option]) -> Rules:
    lengths = {option.name: printed_length(option.text) for option in options}
    return _by_rank(lengths.pop(right), list(lengths.values()), ("shortest", "longest"))


def _if_longest(right: str, options: Sequence[Option]) -> Rules:
    return (found for found in _by_text(right, options) if found[0] == _LONGEST)


def _by_rank(right: float, others: Sequence[float], ends: tuple[str, str]) -> Rules:
    count = len(others) + 1
    below = sum(size < right for size in others)
    above = sum(size > right for size in others)
    if count - 1 in (below, above):
        yield f"the {ends[below > 0]} option", 1 / count
    elif below + above == count - 1 and abs(below - above) <= 1:
        yield "the middle option", (2 - count % 2) / count


def _by_factors(key: Key) -> Rules:
    names = [option.name for option in key.offered]
    pairs = (pair for pair in combinations(names, 2) if simple_factor(*pair, key.accept))
    relatives = Counter(chain.from_iterable(pairs))
    own = relatives.pop(key.answer, 0)
    others = [relatives[name] for name in _others(key.answer, key.offered)]
    for cue, left in most_related(MULTIPLE, own, others):
        yield cue, left / len(names)
