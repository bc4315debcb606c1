"""The lines of source that a fault's message points at."""

import linecache
import os
import re
from dataclasses import dataclass
from pathlib import Path

_LINE_NUMBER = re.compile(r":(\d{1,9})\b")
_AROUND, _WIDEST = 2, 300


@dataclass(frozen=True)
class Excerpt:
    line: int
    lines: tuple[tuple[int, str], ...]


def excerpt_for(message: str) -> Excerpt | None:
    """A message starts with its `file:line`, or has it in brackets. A path may hold anything."""
    for number in _LINE_NUMBER.finditer(message):
        before, line = message[: number.start()], int(number[1])
        starts = [0, *(found.end() for found in re.finditer(r"\(|: ", before))]
        for file in (before[start:] for start in starts):
            if lines := _lines_of(file)[max(line - _AROUND - 1, 0) : line + _AROUND]:
                numbered = enumerate(lines, max(line - _AROUND, 1))
                return Excerpt(line, tuple((n, text.rstrip()[:_WIDEST]) for n, text in numbered))
    return None


def shortened(text: str) -> str:
    """With paths below the working folder written from there."""
    here = Path.cwd()
    return text.replace(f"{here}{os.sep}", "") if here.name else text


def _lines_of(file: str) -> list[str]:
    if os.path.isfile(file):  # noqa: PTH113 (unlike Path's, it takes any text for a name)
        return Path(file).read_text("utf-8-sig", "replace").split("\n")
    return linecache.getlines(file) if file in linecache.cache else []  # A notebook's cell.
