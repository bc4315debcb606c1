"""Importing a family's file."""

import importlib
import sys
from dataclasses import dataclass
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path

from quizgen.authoring.blame import cause_of, place_of, raised_at
from quizgen.authoring.problem import Card, Problem
from quizgen.errors import QuizgenError
from quizgen.seeds import derive


@dataclass(frozen=True)
class Family:
    problems: tuple[Problem, ...]
    card: Card | None


def family_files(bank: Path) -> list[Path]:
    """The files of a bank, which is a folder or a single family."""
    if bank.is_file() and bank.suffix == ".py":
        return [bank]
    if not bank.is_dir():
        raise QuizgenError(f"The bank {bank} is neither a folder nor a Python file.")
    skipped = ("_", ".", "test_", "conftest")
    files = sorted(file for file in bank.glob("*.py") if not file.name.startswith(skipped))
    if not files:
        raise QuizgenError(f"The bank {bank} holds no families: it has no .py files.")
    return files


def load_family(file: Path) -> Family:
    try:
        module = importlib.import_module(f"{_package(file.parent)}.{file.stem}")
    except Exception as error:
        raise QuizgenError(f"{raised_at(error, file.parent) or file}: {cause_of(error)}") from error
    found = vars(module).values()
    own = [p for p in found if isinstance(p, Problem) and p.pose.__module__ == module.__name__]
    card = next((value for value in found if isinstance(value, Card)), None)
    return Family(tuple(dict.fromkeys(own)), card)


def refuse_duplicates(problems: list[Problem]) -> None:
    seen: dict[str, Problem] = {}
    for problem in problems:
        first = seen.setdefault(problem.id, problem)
        if first is not problem:
            raise QuizgenError(
                f"Two problems have the id {problem.id}: {place_of(first)} and {place_of(problem)}."
            )


def _package(folder: Path) -> str:
    """A package made of the folder, so that families can import their neighbours."""
    name = f"quizgen_bank_{derive(folder):x}"
    if name not in sys.modules:
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(folder)]
        sys.modules[name] = module_from_spec(spec)
    return name
