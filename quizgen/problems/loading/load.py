"""Finding a bank's files, and loading each as a family."""

import ast
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.files.inputs import read_bytes
from quizgen.problems.authoring.blame import raised_at
from quizgen.problems.authoring.causes import cause_of
from quizgen.problems.authoring.private import Addition, additions_in
from quizgen.problems.authoring.problem import MARKDOWN, Card, Problem, slug
from quizgen.problems.authoring.watchdog import OverdueError, file_in_time
from quizgen.problems.loading.importing import BUNDLED_BANK, import_file
from quizgen.problems.loading.source_checks import check_source

_SUFFIXES = (".py", *MARKDOWN)
_NOT_CODE = (".", "~$", "test_", "conftest")
_NOTES = re.compile(r"(?:readme|changelog|contributing|licen[cs]e|todo)\b|notes$")


@dataclass(frozen=True)
class Family:
    problems: tuple[Problem, ...]
    card: Card | None = None


def family_files(bank: Path) -> list[Path]:
    """The files of a bank, which is a folder or a single family."""
    if bank.is_file() and bank.suffix.lower() in _SUFFIXES:
        return [bank]
    files = [file for file in _files(bank) if not _is_helper_or_notes(file)]
    if not files and not adding_files(bank):
        raise QuizgenError(
            f"The bank {bank} contains no families: it has no .py or .md files. Notes, and files "
            "whose names start with _ or test_, do not count."
        )
    return files


def _files(bank: Path) -> list[Path]:
    if not bank.is_dir():
        raise QuizgenError(f"The bank {bank} is neither a folder nor a Python or Markdown file.")
    found = (file for file in bank.glob("*") if file.suffix.lower() in _SUFFIXES)
    return sorted(file for file in found if not (file.name.startswith(_NOT_CODE) or file.is_dir()))


def _is_helper_or_notes(file: Path) -> bool:
    return file.name.startswith("_") or bool(_is_markdown(file) and _NOTES.match(slug(file.stem)))


def _is_markdown(file: Path) -> bool:
    return file.suffix.lower() in MARKDOWN


def adding_files(bank: Path) -> list[Path]:
    """Those that may add scenarios. The rest need not be imported until they are wanted."""
    files = (
        file for file in ([bank] if bank.is_file() else _files(bank)) if not _is_markdown(file)
    )
    # A file in UTF-16 would hide the words, so it is loaded too, and refused.
    sign = re.compile(rb"add_scenarios|quizgen\.banks\.\w+\.scenarios|\x00")
    return [file for file in files if sign.search(read_bytes(file, limits.BANK_FILE_BYTES))]


def families_added_to(file: Path) -> set[str]:
    """Those that its `add_scenarios` calls name, or none if only running the file can tell."""
    try:
        nodes = list(ast.walk(ast.parse(read_bytes(file, limits.BANK_FILE_BYTES))))
    except (SyntaxError, ValueError, RecursionError):
        return set()
    topics = [
        str(node.args[0].value)
        for node in nodes
        if isinstance(node, ast.Call) and _names_add_scenarios(node.func)
        if node.args and isinstance(node.args[0], ast.Constant)
    ]
    is_plain = len(topics) == sum(map(_names_add_scenarios, nodes))
    return {topic.partition("/")[0] for topic in topics} if is_plain else set()


def _names_add_scenarios(node: ast.AST) -> bool:
    if isinstance(node, ast.alias):
        return node.name == "add_scenarios" and node.asname is not None
    return "add_scenarios" in (getattr(node, "id", ""), getattr(node, "attr", ""))


def load_additions(file: Path) -> tuple[Addition, ...]:
    module = _imported(file)
    _family_in(file, module)
    return additions_in(module)


def load_family(file: Path) -> Family:
    if not slug(file.stem):
        raise QuizgenError(f"{file}: a family takes its file's name, which needs a letter.")
    if _is_markdown(file):
        from quizgen.problems.markdown.read import read_problems

        return Family(read_problems(file))
    return _family_in(file, _imported(file))


def _imported(file: Path) -> ModuleType:
    try:
        return file_in_time(file, lambda: import_file(file))
    except OverdueError:
        raise
    except (Exception, SystemExit) as error:
        place = raised_at(error, file.parent) or file
        raise QuizgenError(f"{place}: {cause_of(error, file.parent)}") from error


@lru_cache(maxsize=512)
def _family_in(file: Path, module: ModuleType) -> Family:
    found = vars(module).values()
    own = [p for p in found if isinstance(p, Problem) and p.pose.__module__ == module.__name__]
    if file.parent != BUNDLED_BANK:
        check_source(file, module, own)
    card = next((value for value in found if isinstance(value, Card)), None)
    return Family(tuple(dict.fromkeys(own)), card)


def refuse_duplicates(problems: list[Problem]) -> None:
    seen: dict[str, Problem] = {}
    for problem in problems:
        first = seen.setdefault(problem.id, problem)
        if first is not problem:
            raise QuizgenError(
                f"Two problems have the id {problem.id}: {first.file}:{first.line} and "
                f"{problem.file}:{problem.line}."
            )
