"""Why a value is not an exact number, and what to write instead."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterator
from typing import Any

from sympy import Expr, Float

import quizgen
from quizgen.core.errors import AuthorError
from quizgen.core.exact import Rounded

_FLOAT_LIBRARIES = ("math", "np", "numpy")
_IN_GENERAL = (
    'Write a decimal as Rational("2.5"), divide whole numbers with Rational(a, b), '
    "and take sqrt, log, exp and pi from quizgen."
)


class FloatError(AuthorError):
    """A float has got into the part or step of this `name`. Its source may show how."""

    name = ""


def inexact(name: str, about: str, value: object) -> AuthorError:
    """The error for a value of the part or step `name`, which the message calls `about`."""
    said = f"{about} is {value!s:.40}, which is not an exact number."
    if isinstance(value, float) or (isinstance(value, Expr) and value.has(Float)):
        error = FloatError(said, f'"{name}"')
        error.name = name
        return error
    if isinstance(value, str):
        advice = 'It is a text. Write a number as Rational("2.5"), or use Choice or ShortText.'
    elif isinstance(value, bool) or getattr(value, "is_Boolean", False):
        advice = "Ask for it with TrueFalse or YesNo."
    elif isinstance(value, Rounded):
        advice = "Give it unrounded, with decimals= or figures=, or go on from its .value."
    elif isinstance(value, Expr):
        advice = "It contains a symbol. Substitute a value, or ask for it with Expression."
    elif value is None:
        advice = "Does a function lack its return?"
    else:
        advice = _IN_GENERAL
    return AuthorError(f"{said} {advice}", f'"{name}"')


def advice_for_float(pose: Callable[..., Any], name: str) -> str:
    """What to change, from the part's own source and that of the variables that it uses."""
    try:
        function = ast.parse(textwrap.dedent(inspect.getsource(pose)))
    except (OSError, SyntaxError, TypeError):
        return _IN_GENERAL
    nodes = list(_worked_from(function, name))
    fixes = [advice for node in nodes if (advice := _fix_for(node, pose))]
    if not fixes and any(isinstance(node, ast.Div) for node in nodes):
        return f"In Python, / between two ints gives a float. {_IN_GENERAL}"
    return f"Write {', and '.join(list(dict.fromkeys(fixes))[:4])}." if fixes else _IN_GENERAL


def _worked_from(function: ast.AST, name: str) -> Iterator[ast.AST]:
    assigned: dict[str, list[ast.expr]] = {}
    pending: list[ast.expr] = []
    for node in ast.walk(function):
        match node:
            case ast.Assign([ast.Name(target)], value):
                assigned.setdefault(target, []).append(value)
            case ast.Call(_, [ast.Constant(first), *others], keywords) if first == name:
                pending += others
                pending += (k.value for k in keywords if k.arg in ("answer", "value", "mistakes"))
    while pending:
        for node in ast.walk(pending.pop(0)):
            yield node
            if isinstance(node, ast.Name):
                pending += assigned.pop(node.id, [])


def _fix_for(node: ast.AST, pose: Callable[..., Any]) -> str | None:
    match node:
        case ast.Constant(float(value)):
            return f'Rational("{value}") for {value}'
        case ast.Attribute(ast.Name(library), name) if library in _FLOAT_LIBRARIES:
            source = "quizgen" if name in dir(quizgen) else "sympy"
            return f"{source}'s {name} for {library}.{name}"
        case ast.Call(ast.Name("float" | "round" as name)):
            return f"the value itself for {name}(…)"
        case ast.Name(name) if type(held := getattr(pose, "__globals__", {}).get(name)) is float:
            return f'{name} = Rational("{held}")'
    return None
