"""The gallery's HTML, from the layouts in `templates/preview`."""

import json
import linecache
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from pathlib import Path

import jinja2
from markupsafe import Markup

from quizgen.problems.posing.posed import Posed
from quizgen.render.html.layouts import page_layouts

_GAP = '<span class="gap">…</span>'
_LINE_NUMBER = re.compile(r":(\d{1,9})\b")
_AROUND, _WIDEST = 2, 300


@cache
def _jinja() -> jinja2.Environment:
    # The practice page's colours, and its styles for a question, are the gallery's too.
    jinja = page_layouts("preview", "practice")
    jinja.filters |= {
        "excerpt": excerpt_for,
        "json": lambda value: json.dumps(value, ensure_ascii=False),
        "shortened": shortened,
    }
    return jinja


def load_layouts() -> None:
    """Compile now what a draw will need."""
    for name in ("draw.html", "question.html"):
        _jinja().get_template(name)


def render(layout: str, **values: object) -> str:
    return _jinja().get_template(layout).render(values)


def draw_html(
    layout: str,
    posed: Posed,
    seed: int | None,
    blocks: Callable[..., str],
    line: Callable[..., str],
) -> str:
    """`blocks` and `line` write the tree, each for its own kind of page."""
    return render(
        layout,
        posed=posed,
        seed=seed,
        parts=posed.labelled,
        blocks=lambda content: Markup(blocks(content, repeat(_GAP))),
        line=lambda inlines: Markup(line(inlines)),
    )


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
