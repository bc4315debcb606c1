"""Finding the line of an author's file that a fault comes from, and saying what it is."""

import inspect
import linecache
import re
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

import quizgen
from quizgen.authoring.problem import Problem
from quizgen.errors import AuthorError, QuizgenError, suggestion

_BANK_PACKAGE = re.compile(r"quizgen_bank_[0-9a-f]+\.?")


def place_of(problem: Problem, *snippets: str) -> str:
    """`file:line` of the first snippet found in the problem's file, or of the problem."""
    linecache.checkcache(str(problem.file))
    lines = list(enumerate(linecache.getlines(str(problem.file)), 1))
    nearest_first = lines[problem.line - 1 :] + lines[: problem.line - 1]
    patterns = (pattern for snippet in snippets for pattern in _patterns(snippet))
    found = (n for pattern in patterns for n, line in nearest_first if re.search(pattern, line))
    return f"{problem.file}:{next(found, problem.line)}"


def _patterns(snippet: str) -> Iterator[str]:
    """The ways in which a piece of text may be spelt in its source, the surest first."""
    if name := re.fullmatch(r"<<(\w+)", snippet):
        yield rf"<[<%](?:(?!>>|%>).)*\b{name[1]}\b"
        yield rf"\b{name[1]}\b"
        return
    text = max(re.split("[\n\ue000-\uf8ff]", snippet), key=len).strip()
    # Either quotation mark, and a backslash once or twice.
    spellings = {'"': "[\"']", "\\": r"\\+", " ": " *"}
    # A text may be continued on another line of the source.
    for piece in (text, text[:12], text[-12:]) if text else ():
        yield "".join(spellings.get(character) or re.escape(character) for character in piece)


def raised_at(error: BaseException, folder: Path) -> str | None:
    """`file:line` of the last frame that lies in the author's folder."""
    if isinstance(error, SyntaxError) and error.filename and Path(error.filename).is_file():
        return f"{error.filename}:{error.lineno or 1}"
    engine = Path(__file__).parents[1]
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        path = Path(frame.filename)
        # A course's folder may hold its virtual environment, and with it every library.
        is_own = folder in path.parents and "site-packages" not in path.relative_to(folder).parts
        if is_own and (engine not in path.parents or engine in folder.parents):
            return f"{frame.filename}:{frame.lineno}"
    return None


def cause_of(error: BaseException, folder: Path | None = None) -> str:
    """The error in a sentence. `folder` is the bank that it came from."""
    if isinstance(error, QuizgenError):
        return str(error)
    if isinstance(error, SystemExit):
        return "a bank must not call exit(). To refuse values, call require(condition, why)."
    if isinstance(error, ImportError):
        return _failed_import(error, folder)
    said = str(error.msg if isinstance(error, SyntaxError) else error)
    said = _BANK_PACKAGE.sub("", said).replace(".__init__()", "()")
    advice = _advice(error, said)
    return f"{type(error).__name__}: {said}{'.' if advice and said[-1:] != '.' else ''}{advice}"


def _advice(error: BaseException, said: str) -> str:
    if isinstance(error, NameError) and error.name in dir(quizgen):
        return " Add it to `from quizgen import …`."
    if isinstance(error, NameError | AttributeError | TypeError):
        if "'Verbatim' object" in said:
            return " A parameter that is a scenario needs its class as its annotation."
        return suggestion(_misspelt(error, said), _known_names(error, said))
    return ""


def _misspelt(error: BaseException, said: str) -> str:
    keyword = re.search(r"unexpected keyword argument '(\w+)'$", said)
    return keyword[1] if keyword else getattr(error, "name", None) or ""


def _known_names(error: BaseException, said: str) -> list[str]:
    if isinstance(error, AttributeError):
        return [name for name in dir(error.obj) if not name.startswith("_")]
    if isinstance(error, NameError):
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        return [*frame.f_locals, *frame.f_globals]
    called = said.partition("(")[0]
    if called not in dir(quizgen):
        return []
    return list(inspect.signature(getattr(quizgen, called)).parameters)


def _failed_import(error: ImportError, folder: Path | None) -> str:
    name = error.name or ""
    if wanted := re.match(r"cannot import name '(\w+)'", str(error)):
        source = _BANK_PACKAGE.sub("", name) or "the bank"
        known = dir(sys.modules[name]) if name in sys.modules else []
        return f"{source} has no '{wanted[1]}'.{suggestion(wanted[1], known)}"
    if not isinstance(error, ModuleNotFoundError):
        return f"ImportError: {error}"
    if _BANK_PACKAGE.match(name):
        return f"the bank has no file {_BANK_PACKAGE.sub('', name).replace('.', '/')}.py."
    if folder and ((folder / f"{name}.py").exists() or (folder / name).is_dir()):
        return f"import a file of the bank with a dot: `from .{name} import …`."
    return f"there is no module '{name}'. Check its spelling, or install it."


def blame(problem: Problem, error: BaseException) -> QuizgenError:
    """The error as its author should read it: the problem, their line and the cause."""
    snippet = error.snippet if isinstance(error, AuthorError) else ""
    folder = problem.file.parent
    place = raised_at(error, folder) or place_of(problem, snippet)
    added = f", with the scenarios added at {problem.added_at}" if problem.added_at else ""
    return QuizgenError(f"{problem.id} ({place}{added}): {cause_of(error, folder)}")
