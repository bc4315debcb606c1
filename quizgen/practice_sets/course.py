"""What a student practises, and its questions. It holds nothing that is an exam's secret."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from quizgen.content.fill import fill_line
from quizgen.content.readable import readable_line
from quizgen.core.seeds import derive
from quizgen.core.tier import Tier
from quizgen.parts.posed import Layout
from quizgen.problems.authoring.problem import Card, Parameters, Problem
from quizgen.problems.posing.drawing import distinct, draw_question
from quizgen.problems.posing.posed import Posed

_RATIO = re.compile(r"-?\d+/[1-9]\d*")


@dataclass(frozen=True)
class MockQuestion:
    """Any problem of these families at this tier may fill it."""

    families: tuple[str, ...]
    tier: Tier
    points: Fraction


@dataclass(frozen=True)
class Mock:
    minutes: int | None
    questions: tuple[MockQuestion, ...]


@dataclass(frozen=True)
class Reserved:
    """Recognises the numbers that an exam sets, without holding them."""

    problem: str
    names: tuple[str, ...]
    digest: int

    @classmethod
    def of(cls, problem: Problem, settings: Parameters) -> Self:
        # The same data give the answer away under another scenario, so only they are compared.
        data = settings.keys() - problem.defaults.keys() - set(problem.apart)
        names = tuple(sorted(data or settings))
        return cls(problem.id, names, _digest(settings, names))

    def matches(self, posed: Posed) -> bool:
        is_own = posed.problem.id == self.problem
        return is_own and _digest(posed.parameters, self.names) == self.digest


def _digest(parameters: Parameters, names: tuple[str, ...]) -> int:
    return derive(json.dumps([_normalised(parameters.get(name)) for name in names], sort_keys=True))


def _normalised(value: object) -> object:
    """Plain data with each number spelt one way, since an exam may write 0.5 as "2/4"."""
    if isinstance(value, list):
        return [_normalised(item) for item in value]
    if isinstance(value, dict):
        return {name: _normalised(item) for name, item in value.items()}
    is_number = type(value) in (int, float) or _RATIO.fullmatch(str(value))
    return str(Fraction(str(value)) if is_number else value)


@dataclass(frozen=True)
class Course:
    title: str
    problems: tuple[Problem, ...]
    """Each has at least one variant."""
    cards: Mapping[str, Card]
    """By family. A family may have none."""
    seed: int
    count: int | None = None
    """The user's `-n`. With none, each format has its own default."""
    mock: Mock | None = None
    templates: Path | None = None
    reserved: tuple[Reserved, ...] = ()
    withheld: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """By problem, the names of the parts that an exam could ask exactly as they are."""

    def variants(self, problem: Problem, count: int) -> list[Posed]:
        """So many different questions, or as many as there are. Asking for more only adds."""
        return list(islice(self.stream(problem), count))

    def stream(self, problem: Problem) -> Iterator[Posed]:
        """The problem's different questions, from draws that no exam, export or preview shares."""

        def draw(index: int) -> Posed:
            stream = derive("practice", self.seed, problem.id, index)
            posed = draw_question(problem, stream, Layout(derive(stream, "layout")))
            withheld = self.withheld.get(problem.id, ())
            return replace(posed, parts=tuple(p for p in posed.parts if p.name not in withheld))

        return (posed for _, posed in distinct(draw, self._is_unreserved))

    def family_title(self, family: str) -> str:
        """As plain text."""
        if card := self.cards.get(family):
            return readable_line(fill_line(card.title, {}))
        return family.replace("-", " ").capitalize()

    def _is_unreserved(self, posed: Posed) -> bool:
        return not any(reserved.matches(posed) for reserved in self.reserved)
