"""Problems, and the card that sums up a family of them."""

import inspect
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias, get_type_hints

from quizgen.core.errors import AuthorError, UnsuitableError
from quizgen.core.lists import as_list
from quizgen.core.tier import Tier
from quizgen.problems.authoring.displayed import Displayed
from quizgen.problems.authoring.draw import Draw
from quizgen.problems.authoring.question import Question
from quizgen.problems.authoring.ranges import faults_of, has_limits
from quizgen.problems.authoring.scenario import Scenario

Parameters: TypeAlias = dict[str, Any]

MARKDOWN = (".md", ".markdown")


@dataclass(frozen=True, eq=False)
class Problem(Displayed):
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
    file: Path
    line: int
    private: tuple[Scenario, ...] = ()
    """Scenarios that other banks add, from the places in `added_at`."""
    added_at: str = ""

    @property
    def family(self) -> str:
        return self.id.partition("/")[0]

    @property
    def is_markdown(self) -> bool:
        return self.file.suffix.lower() in MARKDOWN

    @property
    def selectors(self) -> set[str]:
        """The names by which it can be excluded."""
        return {self.id, self.family, *(unicodedata.normalize("NFC", tag) for tag in self.tags)}

    @cached_property
    def types(self) -> Mapping[str, Any]:
        """Each parameter's annotation."""
        hints = get_type_hints(self.pose)
        return {name: hints.get(name, Any) for name in inspect.signature(self.pose).parameters}

    @cached_property
    def defaults(self) -> Mapping[str, Any]:
        listed = inspect.signature(self.pose).parameters.values()
        return {one.name: one.default for one in listed if one.default is not one.empty}

    @cached_property
    def _limited(self) -> Mapping[str, Any]:
        hints = get_type_hints(self.pose, include_extras=True)
        return {name: hints[name] for name in self.types if has_limits(hints.get(name))}

    def require_limits(self, arguments: Mapping[str, Any]) -> None:
        """Refuse arguments that are outside the `Range` or `Length` in their annotations."""
        for name, hint in self._limited.items():
            for fault in faults_of(name, arguments[name], hint, arguments):
                raise UnsuitableError(fault)


def slug(words: str) -> str:
    """Words as they are written in an id: `Week 1_Cells` is `week-1-cells`."""
    composed = unicodedata.normalize("NFKC", words).lower()
    # Many scripts write their vowels as marks, which \w leaves out.
    kept = (one if unicodedata.category(one)[0] in "LMN" else " " for one in composed)
    return "-".join("".join(kept).split())


def problem(
    tier: Tier | int | str,
    draw: Callable[[Draw], Parameters] | None = None,
    *,
    minutes: int | None = None,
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
    if callable(tier) or not (draw is None or callable(draw)):
        raise AuthorError(
            "write @problem(Tier.EASY, a_draw, minutes=3): the tier, then the name of the function "
            "that draws, if there is one."
        )
    if not isinstance(minutes, int) or minutes < 1:
        raise AuthorError("@problem needs minutes=, the whole minutes that a student takes.")
    level = Tier.parse(tier)

    def make(pose: Callable[..., Question]) -> Problem:
        if not inspect.isfunction(pose):
            raise AuthorError("@problem goes once, above a function.")
        title = (inspect.getdoc(pose) or "").partition("\n")[0].rstrip(".")
        if not title:
            raise AuthorError(f"{pose.__name__} needs a docstring, which is its title.")
        family = slug(pose.__module__.rpartition(".")[2])
        name = f"{family}/{pose.__name__.strip('_')}".replace("_", "-")
        code = inspect.unwrap(pose).__code__
        return Problem(
            name,
            title,
            level,
            minutes,
            draw,
            pose,
            tuple(as_list(tags)),
            tuple(as_list(apart)),
            pooled,
            upgrade,
            Path(code.co_filename),
            code.co_firstlineno,
        )

    return make


@dataclass(frozen=True)
class Card:
    """A family's formulas, each under its name, and the traps that students fall into."""

    title: str
    formulas: Mapping[str, str]
    traps: Sequence[str]

    def __post_init__(self) -> None:
        object.__setattr__(self, "traps", as_list(self.traps))
