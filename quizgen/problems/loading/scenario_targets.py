"""Which families a file adds stories to, told without running it."""

import ast
from pathlib import Path

from quizgen.core import limits
from quizgen.core.files.inputs import read_bytes

_ADDS = "add_scenarios"


def families_aimed_at(file: Path) -> set[str]:
    """Those that its calls name. None, unless every call plainly names its topic."""
    try:
        nodes = list(ast.walk(ast.parse(read_bytes(file, limits.BANK_FILE_BYTES))))
    except (SyntaxError, ValueError, RecursionError):
        return set()
    topics = [
        str(node.args[0].value)
        for node in nodes
        if isinstance(node, ast.Call) and _adds(node.func)
        if node.args and isinstance(node.args[0], ast.Constant)
    ]
    is_plain = len(topics) == sum(map(_adds, nodes))
    return {topic.partition("/")[0] for topic in topics} if is_plain else set()


def _adds(node: ast.AST) -> bool:
    if isinstance(node, ast.alias):
        return node.name == _ADDS and node.asname is not None
    return _ADDS in (getattr(node, "id", ""), getattr(node, "attr", ""))
