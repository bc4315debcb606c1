"""Finding the line of an author's file that a fault comes from."""

import linecache
import traceback
from pathlib import Path

from quizgen.authoring.problem import Problem
from quizgen.errors import AuthorError, QuizgenError


def place_of(problem: Problem, *snippets: str) -> str:
    """`file:line` of the first snippet found in the problem's file, or of the problem."""
    code = problem.pose.__code__
    lines = list(enumerate(linecache.getlines(code.co_filename), 1))
    nearest_first = lines[code.co_firstlineno - 1 :] + lines[: code.co_firstlineno - 1]
    found = (n for text in snippets if text.strip() for n, line in nearest_first if text in line)
    return f"{code.co_filename}:{next(found, code.co_firstlineno)}"


def raised_at(error: BaseException, folder: Path) -> str | None:
    """`file:line` of the last frame that lies in the author's folder."""
    if isinstance(error, SyntaxError):
        return f"{error.filename}:{error.lineno}"
    engine = Path(__file__).parents[1]
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        above = Path(frame.filename).parents
        if folder in above and engine not in above:
            return f"{frame.filename}:{frame.lineno}"
    return None


def cause_of(error: BaseException) -> str:
    if isinstance(error, QuizgenError):
        return str(error)
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"


def blame(problem: Problem, error: Exception) -> QuizgenError:
    """The error as its author should read it: the problem, their line and the cause."""
    snippet = error.snippet if isinstance(error, AuthorError) else ""
    folder = Path(problem.pose.__code__.co_filename).parent
    place = raised_at(error, folder) or place_of(problem, snippet, snippet.lstrip("<"))
    return QuizgenError(f"{problem.id} ({place}): {cause_of(error)}")
