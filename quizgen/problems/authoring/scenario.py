"""Scenarios: the settings of a problem's text, which parameters refer to by name."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from types import FrameType
from typing import ClassVar, Self, cast, dataclass_transform

from quizgen.core.errors import AuthorError, QuizgenError, suggestion

BUNDLED = "quizgen.banks."


class UnknownScenarioError(QuizgenError):
    """No bank that was given has a scenario of this name."""


def running_module() -> FrameType:
    """The frame of the file whose top level is running."""
    frame = sys._getframe()
    while frame.f_code.co_name != "<module>" and frame.f_back:
        frame = frame.f_back
    return frame


@dataclass_transform(frozen_default=True)
class _Record:
    """Makes each subclass a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, eq=False, repr=False)(cls)


class Scenario(_Record):
    """Subclass this with a scenario's fields, and make an instance for each scenario.

    A draw returns the instance and posing receives it, but only its name is stored, so a
    scenario can be reworded after papers are printed.
    """

    name: str
    _named: ClassVar[dict[str, "Scenario"]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._named = {}

    def __post_init__(self) -> None:
        maker = running_module().f_globals.get("__name__", "")
        # A bundled class outlasts the banks that add to it, so it must not keep their scenarios.
        if type(self).__module__.startswith(BUNDLED) and not maker.startswith(BUNDLED):
            return
        known = self._named.setdefault(self.name, self)
        if vars(known) != vars(self):
            kind = type(self).__name__
            raise AuthorError(f"two of the scenarios {kind} are named '{self.name}'.")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"

    @classmethod
    def known(cls) -> list[Self]:
        """The scenarios of the bank that defines the class."""
        return cast(list[Self], list(cls._named.values()))

    @classmethod
    def named(cls, name: str, private: Iterable["Scenario"] = ()) -> Self:
        named = cls._named
        if name not in named:
            named = {one.name: one for one in private if type(one) is cls} | named
        if name not in named:
            hint = suggestion(name, named) or f" There are: {', '.join(named)}."
            raise UnknownScenarioError(
                f"no scenario is named '{name}'.{hint} If it is a private one, give the bank that "
                "adds it, with --bank or in the exam's `banks`."
            )
        return cast(Self, named[name])
