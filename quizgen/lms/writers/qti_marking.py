"""Gathering an item's rules. Its variants differ in little but numbers, so rules are kept."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from quizgen.content.tree import Inlines
from quizgen.lms.questions import Alternative, Numeric, TextEntry
from quizgen.lms.writers import qti_rules
from quizgen.lms.writers.qti_rules import Rules
from quizgen.lms.writers.qti_spelling import Version


@lru_cache(maxsize=4096)
def _spelt(version: Version, write: Callable[..., Rules | str], *shape: object) -> Any:
    written = write(*shape)
    if isinstance(written, str):
        return version.spell(written).decode()
    return Rules(*(version.spell(one).decode() for one in written))


def _digits(number: Decimal) -> str:
    text = str(number)  # Five times as fast as formatting, which only an exponent needs.
    return f"{number:f}" if "E" in text else text


class Marking:
    def __init__(self, version: Version) -> None:
        self.version = version
        self._tasks: list[Rules] = []
        self.feedback: dict[Inlines, str] = {}
        """For each remark, the outcome that shows it."""

    def add(self, write: Callable[..., Rules], name: str, points: Fraction, shape: object) -> None:
        self._tasks.append(_spelt(self.version, write, name, points, shape))

    def numbers(self, name: str, cells: dict[str, Numeric], points: Fraction) -> None:
        shape, values = [], []
        ends: list[str] = []
        for response, cell in cells.items():
            shape.append((response, tuple([self._remark(one.feedback) for one in cell.mistakes])))
            values.append(_digits(cell.right.value))
            for one in (cell.right, *cell.mistakes):
                ends += _digits(one.low), _digits(one.high)
        rules = _spelt(self.version, qti_rules.numbers, name, points, tuple(shape))
        responses, processing = rules.responses % tuple(values), rules.processing % tuple(ends)
        self._tasks.append(Rules(responses, rules.outcomes, processing, rules.term))

    def text(self, name: str, entry: TextEntry, points: Fraction) -> None:
        mistakes = tuple((one.text, self._remark(one.feedback)) for one in entry.mistakes)
        self.add(qti_rules.text, name, points, (entry.accepted, entry.case_sensitive, mistakes))

    def choices(
        self, name: str, options: dict[str, Alternative], points: Fraction, is_single: bool
    ) -> None:
        shape = [(key, one.is_right, self._remark(one.feedback)) for key, one in options.items()]
        self.add(qti_rules.single if is_single else qti_rules.several, name, points, tuple(shape))

    def declarations_and_processing(self, points: Fraction) -> tuple[str, str]:
        responses, outcomes, processing, terms = zip(*self._tasks, strict=True)
        scores = _spelt(self.version, qti_rules.scores, points, not any(terms))
        shown = _spelt(self.version, qti_rules.shown, tuple(self.feedback.values()))
        whole = _spelt(self.version, qti_rules.whole, any(terms))
        return (
            "\n".join(filter(None, (*responses, scores, *outcomes, shown))),
            whole.format("".join(processing), "".join(terms)),
        )

    def _remark(self, text: Inlines) -> str:
        return self.feedback.setdefault(text, f"FEEDBACK{len(self.feedback) + 1}") if text else ""
