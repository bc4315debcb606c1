"""Keywords that take a list, and so also one item by itself."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")

OneOrMany: TypeAlias = T | Iterable[T]
Names: TypeAlias = OneOrMany[str | int]


def as_list(given: object) -> list[Any]:
    """The items given. A string is one item, never its letters, and an empty one is none."""
    if isinstance(given, str):
        return [given] if given else []
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) else [given]


def as_names(given: OneOrMany[str | int | PathLike[str]]) -> list[str]:
    """A question or a student may be named by a number."""
    return [str(name) for name in as_list(given)]


def as_paths(given: OneOrMany[str | PathLike[str]]) -> list[Path]:
    return [Path(path) for path in as_list(given)]


def one_each(given: Iterable[object], places: int) -> list[Any]:
    """Labels for so many places. A string is one label, unless it has a letter for each place."""
    return list(given) if isinstance(given, str) and len(given) == places else as_list(given)
