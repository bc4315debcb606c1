"""Braces from other template languages, which would print, or spoil a formula, in silence."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from quizgen.core.errors import QuizgenError

_NOT_WORDS = re.compile(r"(`+).+?\1|\$\$.+?\$\$|\$.+?\$|<[<%].+?[%>]>", re.DOTALL)
_IN_BRACES = re.compile(r"(?<![\w\\^}\]{])\{\{? *((\w+)(?:\.\w+)*)(?::[^{} ]*)? *\}")
_NEEDS_BRACES = re.compile(r"\\(?:[dt]?frac|binom|sqrt)$")


def refuse_habits(file: Path, problem: ast.FunctionDef) -> None:
    parameters = {one.arg for one in ast.walk(problem.args) if isinstance(one, ast.arg)}
    lines = file.read_bytes().splitlines()

    def slip(node: ast.expr, near: str, cause: str) -> QuizgenError:
        span = range(node.lineno, (node.end_lineno or node.lineno) + 1)
        line = next((n for n in span if near.encode() in lines[n - 1]), node.lineno)
        return QuizgenError(f"{file}:{line}: {cause}")

    for node in _texts(problem.body[1:]):
        if isinstance(node, ast.Constant):
            for found in _IN_BRACES.finditer(_NOT_WORDS.sub(" ", str(node.value))):
                if found[2] in parameters:
                    advice = rf"write <<{found[1]}>> to insert a value, or \{{ to print a brace."
                    raise slip(node, found[0], advice)
            continue
        for before, after in pairwise(node.values):
            text = str(before.value) if isinstance(before, ast.Constant) else ""
            if isinstance(after, ast.FormattedValue) and (command := _NEEDS_BRACES.search(text)):
                raise slip(
                    node,
                    command[0],
                    f"an f-string takes the braces of {command[0]} for its own. Leave out the f, "
                    "and insert values with <<name>>.",
                )


def _texts(nodes: list[ast.stmt] | list[ast.AST]) -> Iterator[ast.Constant | ast.JoinedStr]:
    """The strings, but for bare TeX and those that Python is to fill, as with `.format`."""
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
