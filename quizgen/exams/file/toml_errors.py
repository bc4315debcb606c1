"""Exam files as TOML, and the mistakes that people make in typing it."""

import re
import tomllib
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from quizgen.core import limits
from quizgen.core.errors import QuizgenError

# Each kind of text may run to the end unclosed, so that no search starts twice.
_TEXT_OR_COMMENT = re.compile(
    r'''("""(?:\\.|[^\\"]|"(?!""))*+"{0,5}|"(?:\\[^\n]|[^\\"\n])*+"?'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+)""",
    re.DOTALL,
)
# Web pages, word processors and Asian keyboards leave these where a space or nothing is meant.
_SPACES = str.maketrans(
    dict.fromkeys("\xa0\u2002\u2003\u2009\u202f\u3000", " ") | dict.fromkeys("\u200b\ufeff")
)
# In double quotes, TOML takes \t, \n, \r, \b and \f for control characters, and says nothing.
_LOST_COMMAND = re.compile(
    r"\\(?:[bf][a-zA-Z]+|r[a-zA-Z]{2,}|t(?:imes|heta|au|ext[a-z]*|frac|ilde|anh?|op?)\b"
    r"|n(?:u|eq?|abla|ot(?:in)?|eg|ewline)(?![a-zA-Z]))"
)
_DOTS_IN_A_KEY = re.compile(r"(?:\.[\w \t-]*+)++")


def read_toml(path: Path, source: str) -> dict[str, Any]:
    pieces = _TEXT_OR_COMMENT.split(source)
    pieces[::2] = (piece.translate(_SPACES) for piece in pieces[::2])
    _refuse_nesting(path, "_".join(pieces[::2]))
    try:
        # Only with a line end after it does a mistake in the last line get its number.
        data = tomllib.loads("".join([*pieces, "\n"]), parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise QuizgenError(_syntax_message(path, source, error)) from None
    except (ValueError, ArithmeticError):
        raise QuizgenError(f"{path} contains a number that is too long or too large.") from None
    for line, command in _lost_commands(pieces):
        raise QuizgenError(
            f"{path}:{line}: in double quotes, {command} loses its backslash. "
            "Put text with backslashes in single quotes: '…' or '''…'''."
        )
    return data


def _refuse_nesting(path: Path, bare: str) -> None:
    """tomllib recurses into brackets, and takes quadratic memory over a dotted key."""
    deepest = max((key.count(".") for key in _DOTS_IN_A_KEY.findall(bare)), default=0)
    depth = 0
    for bracket in re.findall(r"[][{}]", bare):
        depth += 1 if bracket in "[{" else -1
        deepest = max(deepest, depth)
    if deepest > limits.NESTING:
        raise QuizgenError(
            f"{path} nests lists or tables over the limit of {limits.NESTING} deep. "
            "Is a closing bracket missing?"
        )
    # Python will not print a whole number of thousands of digits, which hexadecimal can write.
    if re.search(r"\b0[xob]\w{1000}", bare):
        raise QuizgenError(f"{path} contains a number that is too long or too large.")


def _lost_commands(pieces: list[str]) -> Iterator[tuple[int, str]]:
    line = 1
    for index, piece in enumerate(pieces):
        if index % 2 and piece.startswith('"') and "$" in piece:
            for found in _LOST_COMMAND.finditer(text := piece.replace("\\\\", "  ")):
                yield line + text.count("\n", 0, found.start()), found[0]
        line += piece.count("\n")


def _syntax_message(path: Path, source: str, error: Exception) -> str:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error), re.DOTALL)
    if not found:
        return f"{path} is not valid TOML: {error}. Is a closing quotation mark or bracket missing?"
    line = f"{source}\n".split("\n")[int(found[2]) - 1].strip()
    hint = _hint(line, found[1])
    cause = f".{hint} ({found[1]}.)" if hint else f": {found[1]}."
    return f"{path}:{found[2]}: cannot read `{line[:80]}`{cause}"


def _hint(line: str, cause: str) -> str:
    bare = _TEXT_OR_COMMENT.sub('""', line)
    if line.startswith(("```", "~~~")):
        return " Delete this line. It was copied with the example."
    if line.startswith("{\\rtf"):
        return " The file is rich text: save it as plain text."
    if re.search("[“”‘’„«»]", bare):
        return ' Use straight quotation marks (") around text.'
    if "\\" in line:
        return " Put text with backslashes in single quotes: '…' or '''…'''."
    if cause.startswith("Cannot declare") and not line.startswith("[["):
        return f" Start each one with double brackets: [{line}]."
    if cause.startswith("Cannot overwrite"):
        return " The key is given twice. Is a line [[question]] missing above it?"
    if re.match(r"\w+\s*:", bare):
        return " Write = after a key, not a colon."
    if re.match(r"\w+\s*=\s*\d+,\d", bare):
        return " Write a decimal with a point: 2.5."
    if re.match(r"\w+\s*=\s*(?:[^\W\d]|\d+[ /.-]\w)", bare):
        return " Put text in quotation marks. Write numbers without units, and true in lower case."
    return ""
