"""Scenarios that one bank adds to another's problems."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from types import ModuleType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from quizgen.core.errors import AuthorError, suggestion
from quizgen.problems.authoring.draw import Draw
from quizgen.problems.authoring.problem import Parameters, Problem
from quizgen.problems.authoring.scenario import Scenario, running_module

PRIVATE_SCENARIOS = "private-scenarios"
"""The tag of a problem that has been given some."""

_KEPT_AS = "_added_scenarios"


@dataclass(frozen=True)
class Addition:
    topic: str
    scenarios: tuple[Scenario, ...]
    keep_public: bool
    place: str


def add_scenarios(topic: str, scenarios: Iterable[Scenario], *, keep_public: bool = False) -> None:
    """Give private scenarios to a problem, or to each problem of a family that uses their class.

    Call it at the top level of a file in your bank. Exams then draw these in place of the
    public ones of that class, or beside them if `keep_public`. Practice never draws them.
    """
    given = tuple(scenarios) if isinstance(scenarios, Iterable) else (scenarios,)
    if not isinstance(topic, str) or not all(isinstance(one, Scenario) for one in given):
        raise AuthorError('write add_scenarios("family or id", [one scenario, another, …]).')
    if not given:
        raise AuthorError("add_scenarios was given no scenarios.")
    for scenario in given:
        _check_scenario(scenario)
    # Kept in the calling module, they reach only a library that is given its bank.
    caller = running_module()
    place = f"{caller.f_code.co_filename}:{caller.f_lineno}"
    caller.f_globals.setdefault(_KEPT_AS, []).append(Addition(topic, given, keep_public, place))


def additions_in(module: ModuleType) -> tuple[Addition, ...]:
    return tuple(getattr(module, _KEPT_AS, ()))


def kinds_of(problem: Problem) -> list[type[Scenario]]:
    """The classes of scenario that a problem takes."""
    return list(dict.fromkeys(kind for hint in problem.types.values() for kind in _kinds_in(hint)))


def _kinds_in(hint: Any) -> Iterator[type[Scenario]]:
    if isinstance(hint, type) and issubclass(hint, Scenario):
        yield hint
    for inner in get_args(hint):
        yield from _kinds_in(inner)


def with_additions(problem: Problem, additions: Sequence[Addition]) -> Problem:
    """The problem, drawing whichever of the added scenarios it can take."""
    meant = [one for one in additions if one.topic in (problem.id, problem.family)]
    if not meant or not (own_draw := problem.draw):
        return problem
    kinds = kinds_of(problem)
    added = [
        (scenario, one) for one in meant for scenario in one.scenarios if type(scenario) in kinds
    ]
    if not added:
        return problem
    named: dict[tuple[type, str], Scenario] = {}
    for scenario, addition in added:
        if named.setdefault((type(scenario), scenario.name), scenario) is not scenario:
            raise AuthorError(
                f"{addition.place}: two of the scenarios are named '{scenario.name}'."
            )
    # By name, so that a seed draws the same whichever way the file is arranged.
    private = tuple(sorted(named.values(), key=lambda scenario: scenario.name))
    hidden = {type(scenario) for scenario, addition in added if not addition.keep_public}

    def draw(source: Draw) -> Parameters:
        return own_draw(source.with_private(private, hidden))

    places = ", ".join(dict.fromkeys(addition.place for _, addition in added))
    tags = (*problem.tags, PRIVATE_SCENARIOS)
    return replace(problem, draw=draw, tags=tags, private=private, added_at=places)


def _check_scenario(scenario: Scenario) -> None:
    kind = type(scenario)
    for field, hint in get_type_hints(kind).items():
        if not field.startswith("_") and not _fits(value := getattr(scenario, field), hint):
            near = suggestion(str(value), get_args(hint)) if get_origin(hint) is Literal else ""
            raise AuthorError(
                f"the {field} of {scenario!r} must be {described(hint)}, not {value!r:.60}.{near}",
                f'"{scenario.name}"',
            )
    # Without its bank, a manifest would silently get the public scenario of the same name.
    if any(one.name == scenario.name and one is not scenario for one in kind.known()):
        raise AuthorError(
            f"a public {kind.__name__} is named '{scenario.name}' too. Choose another name.",
            f'"{scenario.name}"',
        )


def _fits(value: Any, hint: Any) -> bool:
    kind, inner = get_origin(hint) or hint, get_args(hint)
    if kind is Literal:
        return value in inner
    if kind in (Union, UnionType):
        return any(_fits(value, member) for member in inner)
    if kind is tuple and inner:
        if not isinstance(value, tuple | list):
            return False
        hints = inner[:1] * len(value) if ... in inner else inner
        return len(hints) == len(value) and all(map(_fits, value, hints))
    if kind is dict and inner and isinstance(value, dict):
        return all(all(map(_fits, pair, inner)) for pair in value.items())
    is_plain = kind in (str, int, bool, range, dict) or any(_kinds_in(kind))
    return not is_plain or isinstance(value, kind)


def described(hint: Any) -> str:
    """An annotation as an author would read it."""
    kind, inner = get_origin(hint), get_args(hint)
    if kind is Literal:
        return " or ".join(f'"{value}"' for value in inner)
    if kind in (Union, UnionType):
        return " or ".join(map(described, inner))
    if kind:
        return f"{kind.__name__}[{', '.join(map(described, inner))}]"
    return "..." if hint is ... else getattr(hint, "__name__", str(hint))
