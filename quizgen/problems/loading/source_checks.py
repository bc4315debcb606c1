"""Mistakes in a bank's Python file that raise no error, but lose a problem or spoil its text."""

import ast
import inspect
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from types import ModuleType

from quizgen.core.errors import QuizgenError
from quizgen.problems.authoring.causes import cause_of
from quizgen.problems.authoring.private import additions_in
from quizgen.problems.authoring.problem import Problem
from quizgen.problems.authoring.scenario import BUNDLED, Scenario

_NOT_WORDS = re.compile(r"(`+).+?\1|\$\$.+?\$\$|\$.+?\$|<[<%].+?[%>]>", re.DOTALL)
_IN_BRACES = re.compile(r"(?<![\w\\^}\]{])\{\{? *((\w+)(?:\.\w+)*)(?::[^{} ]*)? *\}")
_NEEDS_BRACES = re.compile(r"\\(?:[dt]?frac|binom|sqrt)$")


def check_source(file: Path, module: ModuleType, problems: Sequence[Problem]) -> None:
    source = ast.parse(file.read_bytes())
    functions = [node for node in source.body if isinstance(node, ast.FunctionDef)]
    decorated: dict[str, ast.FunctionDef] = {}
    for node in functions:
        if first := decorated.get(node.name):
            raise QuizgenError(
                f"{file}:{node.lineno}: line {first.lineno} has a problem named {node.name} too, "
                "which this would replace. Rename one of them."
            )
        if any("problem" in _names(decorator) for decorator in node.decorator_list):
            decorated[node.name] = node
            _refuse_wrong_braces(file, node)
        elif "Question" in _names(node) and not _is_used(node.name, source, file):
            raise QuizgenError(
                f"{file}:{node.lineno}: {node.name} makes a Question but is not a problem. Put "
                "@problem(Tier.EASY, minutes=3) above it, or start its name with _."
            )
    for problem in problems:
        _refuse_signature(problem)
    _refuse_unused_scenarios(file, module, source)


def _names(node: ast.AST) -> set[str]:
    return {getattr(one, "id", "") or getattr(one, "attr", "") for one in ast.walk(node)}


def _is_used(name: str, source: ast.Module, file: Path) -> bool:
    if name.startswith("_") or name in _names(source):
        return True
    imported = re.compile(rf"\b{file.stem}\b".encode()) if file.stem.isidentifier() else None
    others = (other.read_bytes() for other in file.parent.glob("*.py") if other != file)
    return bool(
        imported and any(name.encode() in text and imported.search(text) for text in others)
    )


def _refuse_signature(problem: Problem) -> None:
    place = f"{problem.file}:{problem.line}"
    listed = inspect.signature(problem.pose).parameters.values()
    if any(one.kind not in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY) for one in listed):
        raise QuizgenError(f"{place}: name each parameter of {problem.id}, with no * or /.")
    if inspect.isfunction(draw := problem.draw) and not inspect.signature(draw).parameters:
        place = f"{draw.__code__.co_filename}:{draw.__code__.co_firstlineno}"
        raise QuizgenError(
            f"{place}: a draw function takes one argument: write {draw.__name__}(draw)."
        )
    try:
        types = problem.types
    except Exception as error:
        raise QuizgenError(f"{place}: in an annotation, {cause_of(error)}") from error
    if unknown := set(problem.apart) - types.keys():
        raise QuizgenError(f"{place}: apart names '{min(unknown)}', which is not a parameter.")


def _refuse_unused_scenarios(file: Path, module: ModuleType, source: ast.Module) -> None:
    """Private scenarios that nothing adds would leave an exam with the public ones."""
    if additions_in(module) or file.name.startswith("_"):
        return
    for node in ast.walk(source):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            kind = getattr(module, node.func.id, None)
            is_scenario = isinstance(kind, type) and issubclass(kind, Scenario)
            if is_scenario and kind.__module__.startswith(BUNDLED):
                raise QuizgenError(
                    f"{file}:{node.lineno}: no problem would draw this {node.func.id}. Pass it to "
                    'add_scenarios("family or id", […]), or start the file\'s name with _.'
                )


def _refuse_wrong_braces(file: Path, problem: ast.FunctionDef) -> None:
    """Placeholders in the style of other template languages would be printed as they are."""
    parameters = {one.arg for one in ast.walk(problem.args) if isinstance(one, ast.arg)}
    lines = file.read_bytes().splitlines()

    def error_at(node: ast.expr, near: str, cause: str) -> QuizgenError:
        span = range(node.lineno, (node.end_lineno or node.lineno) + 1)
        line = next((n for n in span if near.encode() in lines[n - 1]), node.lineno)
        return QuizgenError(f"{file}:{line}: {cause}")

    for node in _texts(problem.body[1:]):
        if isinstance(node, ast.Constant):
            for found in _IN_BRACES.finditer(_NOT_WORDS.sub(" ", str(node.value))):
                if found[2] in parameters:
                    advice = rf"write <<{found[1]}>> to insert a value, or \{{ to print a brace."
                    raise error_at(node, found[0], advice)
            continue
        for before, after in pairwise(node.values):
            text = str(before.value) if isinstance(before, ast.Constant) else ""
            if isinstance(after, ast.FormattedValue) and (command := _NEEDS_BRACES.search(text)):
                raise error_at(
                    node,
                    command[0],
                    f"an f-string reads the braces of {command[0]} as its own. Leave out the f, "
                    "and insert values with <<name>>.",
                )


def _texts(nodes: list[ast.stmt] | list[ast.AST]) -> Iterator[ast.Constant | ast.JoinedStr]:
    """The strings, except bare TeX and those that Python is to fill, as with `.format`."""
    for node in nodes:
        if isinstance(node, ast.JoinedStr):
            yield node
        elif isinstance(node, ast.Constant):
            yield from [node] if isinstance(node.value, str) else []
        elif isinstance(node, ast.Call):
            if not ast.unparse(node.func).endswith(("Math", "Listing", "Code", ".format")):
                yield from _texts([*node.args, *node.keywords])
        else:
            yield from _texts(list(ast.iter_child_nodes(node)))
