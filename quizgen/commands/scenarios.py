"""The `scenarios` verb: what someone who adds private scenarios needs to know of a class."""

import ast
import inspect
from dataclasses import dataclass, fields
from itertools import pairwise
from textwrap import dedent
from typing import Any, get_type_hints

from quizgen.core.errors import QuizgenError
from quizgen.problems.authoring.private import described, kinds_of
from quizgen.problems.authoring.scenario import BUNDLED, Scenario
from quizgen.problems.loading.course import banks_for
from quizgen.problems.loading.library import Library, Paths


@dataclass(frozen=True)
class ScenarioField:
    name: str
    type: str
    about: str
    example: str
    """As Python."""


@dataclass(frozen=True)
class ScenarioClass:
    name: str
    imports: tuple[str, ...]
    about: str
    problems: tuple[str, ...]
    fields: tuple[ScenarioField, ...]
    public: tuple[str, ...]
    private: tuple[str, ...]


def list_scenarios(topic: str, *, banks: Paths = ()) -> list[ScenarioClass]:
    """The classes of scenario that a problem or a family draws, with their fields and scenarios."""
    library = Library(banks_for([topic], banks))
    problems = [problem for problem in library.topic(topic) if problem.draw]
    found = []
    for kind in dict.fromkeys(kind for problem in problems for kind in kinds_of(problem)):
        users = [problem for problem in problems if kind in kinds_of(problem)]
        private = {one.name: one for p in users for one in p.private if type(one) is kind}
        scenarios = [*kind.known(), *private.values()]
        if not scenarios:
            continue
        # A plain scenario is the fallback for a user's own numbers, and has empty fields.
        example = next(
            (scenario for scenario in scenarios if scenario.name != "plain"), scenarios[0]
        )
        inner = [type(value) for value in vars(example).values() if isinstance(value, Scenario)]
        found.append(
            ScenarioClass(
                kind.__name__,
                tuple(map(_import_of, [kind, *inner])),
                " ".join((ast.get_docstring(_source(kind)) or "").split()),
                tuple(problem.id for problem in users),
                _fields(example),
                tuple(scenario.name for scenario in kind.known()),
                tuple(private),
            )
        )
    if not found:
        raise QuizgenError(f"{topic} draws no scenarios.")
    return found


def _import_of(kind: type) -> str:
    module = kind.__module__
    relative = "." + module.partition(".")[2]
    return f"from {module if module.startswith(BUNDLED) else relative} import {kind.__name__}"


def _source(kind: type) -> ast.ClassDef:
    [node] = ast.parse(dedent(inspect.getsource(kind))).body
    assert isinstance(node, ast.ClassDef)
    return node


def _fields(example: Scenario) -> tuple[ScenarioField, ...]:
    kind = type(example)
    hints = get_type_hints(kind)
    # Python keeps no record of the string under a field, so it is read from the source.
    notes = {
        ast.unparse(field.target): " ".join(str(note.value.value).split())
        for base in reversed(kind.__mro__)
        if issubclass(base, Scenario)
        for field, note in pairwise(_source(base).body)
        if isinstance(field, ast.AnnAssign)
        and isinstance(note, ast.Expr)
        and isinstance(note.value, ast.Constant)
    }
    return tuple(
        ScenarioField(
            name, described(hints[name]), notes.get(name, ""), _as_python(getattr(example, name))
        )
        for name in (field.name for field in fields(example))
    )


def _as_python(value: Any) -> str:
    if not isinstance(value, Scenario):
        return repr(value)
    given = ", ".join(f"{name}={_as_python(one)}" for name, one in vars(value).items())
    return f"{type(value).__name__}({given})"
