"""Finding the line of an author's file that a fault comes from."""

import inspect
import linecache
import re
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from quizgen.core.errors import AuthorError, QuizgenError
from quizgen.parts.definitions import Part, Step
from quizgen.parts.solving.inexact import FloatError, advice_for_float
from quizgen.problems.authoring.causes import cause_of, wrong_keyword
from quizgen.problems.authoring.problem import Problem


def place_of(problem: Problem, *snippets: str, after: str = "") -> str:
    """`file:line` of the first snippet found in the problem's file, or of the problem.

    The search starts at the problem, or at the snippet `after`.
    """
    linecache.checkcache(str(problem.file))
    lines = list(enumerate(linecache.getlines(str(problem.file)), 1))

    def first(texts: Iterable[str], start: int) -> int:
        nearest_first = lines[start - 1 :] + lines[: start - 1][::-1]
        patterns = (re.compile(pattern) for text in texts for pattern in _patterns(text))
        return next((n for one in patterns for n, line in nearest_first if one.search(line)), start)

    return f"{problem.file}:{first(snippets, first([after], problem.line))}"


def _patterns(snippet: str) -> Iterator[str]:
    """The ways in which a piece of text may be spelt in its source, the surest first."""
    if name := re.fullmatch(r"<<(\w+)", snippet):
        yield rf"<[<%](?:(?!>>|%>).)*\b{name[1]}\b"
        yield rf"\b{name[1]}\b"
        return
    text = max(re.split("[\n\ue000-\uf8ff]", snippet), key=len).strip()
    # Either quotation mark, and a backslash once or twice.
    spellings = {'"': "[\"']", "\\": r"\\+", " ": " ?"}
    # A text may be continued on another line of the source.
    for piece in (text, text[:12], text[-12:]) if text else ():
        yield "".join(spellings.get(character) or re.escape(character) for character in piece)
    # Its numbers may have come from placeholders.
    if len(words := max(re.split(r"[-\d.]+", text), key=len)) > 3 and words != text:
        yield from _patterns(words)


def raised_at(error: BaseException, folder: Path) -> str | None:
    """`file:line` of the last frame that lies in the author's folder."""
    if isinstance(error, SyntaxError) and error.filename and Path(error.filename).is_file():
        return f"{error.filename}:{error.lineno or 1}"
    engine = Path(__file__).parents[2]
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        path = Path(frame.filename)
        # A course's folder may hold its virtual environment, and with it every library.
        is_own = folder in path.parents and "site-packages" not in path.relative_to(folder).parts
        if is_own and (engine not in path.parents or engine in folder.parents):
            return f"{frame.filename}:{frame.lineno}"
    return None


def place_of_error(problem: Problem, error: BaseException) -> str:
    """The author's line that raised it, or else the one that the engine was working from."""
    snippets = [error.snippet] if isinstance(error, AuthorError) else []
    after = f'"{item.name}"' if (item := _part_being_solved(error)) else ""
    return raised_at(error, problem.file.parent) or place_of(problem, *snippets, after=after)


def _part_being_solved(error: BaseException) -> Part | Step | None:
    """The part or step that the engine was solving. It is looked for only after an error."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    held = (frame.f_locals.get(name) for frame in reversed(frames) for name in ("part", "item"))
    return next((one for one in held if isinstance(one, Part | Step)), None)


def blame(problem: Problem, error: BaseException) -> QuizgenError:
    """The error as its author should read it: the problem, their line and the cause."""
    item = None if isinstance(error, QuizgenError) else _part_being_solved(error)
    if item and (wrong := wrong_keyword(item)):
        keyword, cause = wrong
        place = place_of(problem, f"{keyword}=", after=f'"{item.name}"')
    else:
        place, cause = place_of_error(problem, error), cause_of(error, problem.file.parent)
    if isinstance(error, FloatError):
        cause += f" {advice_for_float(problem.pose, error.name)}"
    if isinstance(error, AuthorError):
        cause += _advice_on_variable(problem, error.snippet)
    added = f", with the scenarios added at {problem.added_at}" if problem.added_at else ""
    return QuizgenError(f"{problem.id} ({place}{added}): {cause}")


def _advice_on_variable(problem: Problem, snippet: str) -> str:
    """For an unknown placeholder that names a variable of the problem's function."""
    code, name = inspect.unwrap(problem.pose).__code__, snippet.removeprefix("<<")
    is_variable = name in (*code.co_varnames, *code.co_cellvars) and name not in problem.types
    if name == snippet or not is_variable:
        return ""
    return (
        f" If students may see it, pass {name}={name} to Question. With for_key=locals(), only "
        "the answer key sees it."
    )


@contextmanager
def blaming(problem: Problem) -> Iterator[None]:
    """Around the writing of a problem's questions, where a formula may prove faulty."""
    try:
        yield
    except AuthorError as error:
        raise blame(problem, error) from error


@contextmanager
def blaming_layouts(own: Path | None) -> Iterator[None]:
    """Around the filling of layouts, any of which the user may have replaced in `own`."""
    try:
        yield
    except Exception as error:
        if not (place := own and raised_at(error, own)):
            raise
        raise QuizgenError(f"{place}: {cause_of(error)}") from error
