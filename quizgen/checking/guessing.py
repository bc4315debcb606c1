"""Parts that can be answered without reading them."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress

from quizgen.content.plain import plain_line
from quizgen.errors import UnsuitableError
from quizgen.posing.as_choice import as_choice
from quizgen.posing.posed import Posed, PosedPart
from quizgen.seeds import derive

# A rule is "far" above chance if it wins a quarter of the draws more, and over half of them.
_MARGIN, _LEAST_RATE = 0.25, 0.5
_STANDARD_ERRORS = 3
_NUMBER = re.compile(r"\$?([−-]?\d+(?:\.\d+)?)\$?(?: ?[^\d\s]+)?")


class Guessing:
    def __init__(self) -> None:
        self._wins: dict[str, Counter[str]] = defaultdict(Counter)
        self._chance: dict[tuple[str, str], float] = defaultdict(float)
        self._example: dict[tuple[str, str], int] = {}
        self._draws = 0

    def add(self, posed: Posed, seed: int) -> None:
        self._draws += 1
        for part in posed.parts:
            for rule, chance in () if part.fixed or part.key.rubric else _all_rules(part, seed):
                self._wins[part.name][rule] += 1
                self._chance[part.name, rule] += chance
                self._example.setdefault((part.name, rule), seed)

    def faults(self) -> Iterator[tuple[int, str]]:
        for name, rules in self._wins.items():
            for rule, wins in rules.most_common(6):
                bar = min(max(self._chance[name, rule] / wins + _MARGIN, _LEAST_RATE), 0.95)
                rate = wins / self._draws
                if rate > bar + _STANDARD_ERRORS * math.sqrt(bar * (1 - bar) / self._draws):
                    cause = f"in '{name}', {rule} is right in {rate:.0%} of draws"
                    yield self._example[name, rule], f"{cause}. If that is meant, set fixed=True"
                    break


def _all_rules(part: PosedPart, seed: int) -> Iterator[tuple[str, float]]:
    """The rules that win as the part is set, and where an exam or an LMS makes it a choice."""
    yield from _winning_rules(part)
    if part.kind == "number":
        with suppress(UnsuitableError):
            cell, wrong = part.key.cells[0], part.key.wrong
            ticks, key = as_choice(cell, wrong, lambda _: (), derive(seed, part.name))
            others = [option.name for option in ticks.options if option.name != key.answer]
            for rule, chance in _by_size(key.answer, others):
                yield f"once it is asked as a choice, {rule}", chance


def _winning_rules(part: PosedPart) -> Iterator[tuple[str, float]]:
    """The blind rules that answer this draw rightly, each with its chance of doing so."""
    answer = part.key.answer
    texts = {option.name: plain_line(option.text) for option in part.ask.options}
    if not texts:
        yield f"the reply {plain_line(part.key.brief):.40}", 0.0
    elif part.kind == "choice":
        label = next(option.label for option in part.ask.options if option.name == answer)
        for rule in (f'the option "{texts[answer]:.200}"', f"option {label}"):
            yield rule, 1 / len(texts)
        yield from _by_size(texts.pop(answer), list(texts.values()))
    else:
        yield f"the reply {plain_line(part.key.brief)}", 0.0
        if part.kind == "multiple":
            yield f"ticking {sorted(texts[name] for name in answer)}", 0.0
            if len(answer) == len(texts):
                yield "ticking every box", 0.0
        elif part.kind == "ordering":
            yield f"the order {[texts[name] for name in answer]}", 1 / math.factorial(len(texts))


def _by_size(right: str, others: list[str]) -> Iterator[tuple[str, float]]:
    count = len(others) + 1
    numbers = [_NUMBER.fullmatch(text) for text in (right, *others)]
    sizes = [float(found[1].replace("−", "-")) for found in numbers if found]
    ends = ("smallest", "largest")
    if len(sizes) < count:
        sizes, ends = [len(text) for text in (right, *others)], ("shortest", "longest")
    below = sum(size < sizes[0] for size in sizes)
    above = sum(size > sizes[0] for size in sizes)
    if count - 1 in (below, above):
        yield f"the {ends[below > 0]} option", 1 / count
    elif below + above == count - 1 and abs(below - above) <= 1:
        yield "the middle option", (2 - count % 2) / count
