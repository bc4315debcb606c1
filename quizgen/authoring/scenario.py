"""Named stories, which parameters refer to by name alone."""

from dataclasses import dataclass
from typing import ClassVar, Self, cast, dataclass_transform

from quizgen.errors import AuthorError, QuizgenError, suggestion


@dataclass_transform(frozen_default=True)
class _Record:
    """Makes each subclass a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, eq=False, repr=False)(cls)


class Scenario(_Record):
    """Subclass this with a story's fields, and make an instance for each story.

    A draw returns the instance and posing receives it, but only its name is stored, so a
    story can be reworded after papers are printed.
    """

    name: str
    _named: ClassVar[dict[str, "Scenario"]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._named = {}

    def __post_init__(self) -> None:
        known = self._named.setdefault(self.name, self)
        if vars(known) != vars(self):
            kind = type(self).__name__
            raise AuthorError(f"two of the scenarios {kind} are named '{self.name}'.")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"

    @classmethod
    def named(cls, name: str) -> Self:
        if name not in cls._named:
            hint = suggestion(name, cls._named) or f" There are: {', '.join(cls._named)}."
            raise QuizgenError(f"no scenario is named '{name}'.{hint}")
        return cast(Self, cls._named[name])
