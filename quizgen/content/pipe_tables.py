"""Tables as people type them, rewritten so that Markdown loses no cell."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from quizgen.core.errors import AuthorError

_FENCED = re.compile(r"(?ms)(^ *(?:```[^`\n]*\n.*?(?:^ *```|\Z)|~~~.*?(?:^ *~~~|\Z)))")
_CODE = re.compile(r"(?<![`\\])(`+)(?!`).+?(?<!`)\1(?!`)")
_PIPE = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"[ |:+]*[-–—][-–— |:+]*")
_BOXED_ROW = re.compile(r" *\| .*\|.* \| *")


def with_whole_tables(text: str, pipe: str, as_typed: Callable[[str], str]) -> str:
    """The text with regular tables. `pipe` takes the place of each | in a cell's code."""
    pieces = _FENCED.split(text)
    for index in range(0, len(pieces), 2):
        runs = groupby(pieces[index].split("\n"), lambda line: "|" in line)
        lines = (line for _, run in runs for line in _regular(list(run), pipe, as_typed))
        pieces[index] = "\n".join(lines)
    return "".join(pieces)


def _regular(lines: list[str], pipe: str, as_typed: Callable[[str], str]) -> Iterator[str]:
    rules = [at for at, line in enumerate(lines) if at and "|" in line and _RULE.fullmatch(line)]
    if not rules and not (lines[1:] and all(map(_BOXED_ROW.fullmatch, lines))):
        yield from lines
        return
    start = rules[0] - 1 if rules else 0
    rows = [_CODE.sub(lambda code: _PIPE.sub(pipe, code[0]), line) for line in lines[start:]]
    header, width = rows[0], len(_cells(rows[0]))
    body = rows[2:] if rules else rows[1:]
    # Where the rule disagrees with the headings, only the rows can show which is right.
    is_sure = bool(rules) and len(_cells(rows[1].replace("+", "|"))) == width
    for row in body:
        cells = _cells(row)
        if any(cells[width:]) or (len(cells) < width and not is_sure):
            raise AuthorError(
                f"this row of a table has {len(cells)} cells, and its first row has {width}. "
                r"Write a | inside a cell as \|, or put it in a formula or in backticks.",
                as_typed(row).strip(),
            )
    margin = header[: len(header) - len(header.lstrip())]
    # Without the empty line, a sentence just below would become a row.
    yield from (*lines[:start], header, f"{margin}|{'-|' * width}", *body, "")


def _cells(row: str) -> list[str]:
    cells = _PIPE.split(row.strip())
    return [cell.strip() for cell in cells[not cells[0] : len(cells) - (not cells[-1])]]
