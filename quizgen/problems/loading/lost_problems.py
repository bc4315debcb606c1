"""Slips in a user's file that raise no error, and would lose a problem or a story in silence."""

import ast
import inspect
import re
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from quizgen.core.errors import QuizgenError
from quizgen.problems.authoring.causes import cause_of
from quizgen.problems.authoring.private import additions_in
from quizgen.problems.authoring.problem import Problem
from quizgen.problems.authoring.scenario import BUNDLED, Scenario
from quizgen.problems.loading.wrong_braces import refuse_habits


def refuse_slips(file: Path, module: ModuleType, problems: Sequence[Problem]) -> None:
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
            refuse_habits(file, node)
        elif "Question" in _names(node) and not _is_used(node.name, source, file):
            raise QuizgenError(
                f"{file}:{node.lineno}: {node.name} makes a Question but is no problem. Put "
                "@problem(Tier.EASY, minutes=3) above it, or start its name with _."
            )
    for problem in problems:
        _refuse_signature(problem)
    _refuse_unused_stories(file, module, source)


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
        raise QuizgenError(f"{place}: it is given its randomness: write {draw.__name__}(draw).")
    try:
        types = problem.types
    except Exception as error:
        raise QuizgenError(f"{place}: in an annotation, {cause_of(error)}") from error
    if unknown := set(problem.apart) - types.keys():
        raise QuizgenError(f"{place}: apart names '{min(unknown)}', which is no parameter.")


def _refuse_unused_stories(file: Path, module: ModuleType, source: ast.Module) -> None:
    """Private stories that nothing adds would leave an exam with the public ones."""
    if additions_in(module) or file.name.startswith("_"):
        return
    for node in ast.walk(source):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            kind = getattr(module, node.func.id, None)
            is_story = isinstance(kind, type) and issubclass(kind, Scenario)
            if is_story and kind.__module__.startswith(BUNDLED):
                raise QuizgenError(
                    f"{file}:{node.lineno}: no problem would draw this {node.func.id}. Pass it to "
                    'add_scenarios("family or id", […]), or start the file\'s name with _.'
                )
