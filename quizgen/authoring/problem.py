"""Problems, and the card that sums up a family of them."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias, get_type_hints

from quizgen.authoring.draw import Draw
from quizgen.authoring.question import Question
from quizgen.errors import AuthorError
from quizgen.tier import Tier

Parameters: TypeAlias = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Problem:
    id: str
    title: str
    tier: Tier
    minutes: int
    draw: Callable[[Draw], Parameters] | None
    pose: Callable[..., Question]
    tags: tuple[str, ...]
    apart: tuple[str, ...]
    pooled: bool
    upgrade: Callable[[Parameters], Parameters] | None

    @property
    def family(self) -> str:
        return self.id.partition("/")[0]

    @property
    def marks(self) -> set[str]:
        """The names by which it can be excluded."""
        return {self.id, self.family, *self.tags}

    @cached_property
    def types(self) -> Mapping[str, Any]:
        """Each parameter's annotation."""
        hints = get_type_hints(self.pose)
        return {name: hints.get(name, Any) for name in inspect.signature(self.pose).parameters}

    @cached_property
    def defaults(self) -> Mapping[str, Any]:
        listed = inspect.signature(self.pose).parameters.values()
        return {one.name: one.default for one in listed if one.default is not one.empty}


def problem(
    tier: Tier,
    draw: Callable[[Draw], Parameters] | None = None,
    *,
    minutes: int,
    tags: Sequence[str] = (),
    apart: Sequence[str] = (),
    pooled: bool = True,
    upgrade: Callable[[Parameters], Parameters] | None = None,
) -> Callable[[Callable[..., Question]], Problem]:
    """Make a problem of a function that poses it. Its docstring's first line is the title.

    With no `draw` the question is fixed. A user must set the parameters that have no default
    all together, except those listed as `apart`. Unless `pooled`, a pool takes the problem
    only by its id. `upgrade` brings parameters that an older version stored up to date.
    """

    def make(pose: Callable[..., Question]) -> Problem:
        title = (inspect.getdoc(pose) or "").partition("\n")[0].rstrip(".")
        if not title:
            raise AuthorError(f"{pose.__name__} needs a docstring, which is its title.")
        family = pose.__module__.rpartition(".")[2]
        name = f"{family}/{pose.__name__.strip('_')}".replace("_", "-")
        return Problem(
            name, title, Tier(tier), minutes, draw, pose, tuple(tags), tuple(apart), pooled, upgrade
        )

    return make


@dataclass(frozen=True)
class Card:
    """A family's formulas, each under its name, and the traps that students fall into."""

    title: str
    formulas: Mapping[str, str]
    traps: Sequence[str]
