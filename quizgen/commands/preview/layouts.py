"""The gallery's HTML, from the layouts in `templates/preview`."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from functools import cache
from itertools import repeat
from typing import TYPE_CHECKING

import jinja2
from markupsafe import Markup

from quizgen.commands.preview.excerpts import excerpt_for, shortened
from quizgen.commands.preview.model import Section
from quizgen.core.limits import PREVIEW_DRAWS
from quizgen.render.html.layouts import page_layouts

if TYPE_CHECKING:
    from quizgen.problems.posing.posed import Posed

_GAP = '<span class="gap">…</span>'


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


def section_html(section: Section, is_live: bool) -> str:
    can_grow = is_live and section.heading.varies and 0 < len(section.draws) < PREVIEW_DRAWS
    return render("section.html", section=section, can_grow=can_grow)


def contents_html(sections: Sequence[Section]) -> str:
    return render("contents.html", sections=sections)


def page_html(**values: object) -> str:
    return render("gallery.html", **values)
