"""Looking at the bank: `list` and `show`."""

from collections.abc import Iterable, Mapping
from typing import Any

from quizgen.authoring.problem import Problem
from quizgen.bank.library import Library, Paths
from quizgen.posing.data import Shown
from quizgen.posing.drawing import preview
from quizgen.seeds import short_seed
from quizgen.tier import Tier


def list_problems(
    *topics: str, tiers: Iterable[Tier | int | str] = (), banks: Paths = ()
) -> list[Problem]:
    """The problems of these families or ids, at these tiers. None of either means all."""
    return Library(banks).select(topics, [Tier.parse(tier) for tier in tiers])


def show(
    problem: str | Problem,
    *,
    seed: int | None = None,
    set: Mapping[str, Any] | None = None,
    banks: Paths = (),
) -> Shown:
    """One draw of a problem, or the problem posed with the values in `set`."""
    found = Library(banks).problem(problem) if isinstance(problem, str) else problem
    seed = short_seed() if seed is None else seed
    return Shown(preview(found, seed, set), seed)
