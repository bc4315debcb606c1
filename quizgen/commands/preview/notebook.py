"""One draw as HTML for a notebook, whose own styles, scripts and sanitiser it must live with."""

from base64 import b64encode
from collections.abc import Iterable
from mimetypes import types_map
from pathlib import PurePath

from quizgen.commands.preview.layouts import draw_html, excerpt_for, render
from quizgen.commands.show import one_draw, with_cells_named
from quizgen.content import tree
from quizgen.core.errors import QuizgenError
from quizgen.problems.authoring.blame import blame
from quizgen.problems.authoring.displayed import Displayed
from quizgen.problems.posing.data import Shown
from quizgen.render.html.mathml import mathml
from quizgen.render.html.writer import Html, mathjax


def as_html(shown: Displayed) -> str:
    """A draw, a problem or a question, with its key, or else its author's mistake."""
    try:
        return _written(shown if isinstance(shown, Shown) else one_draw(shown))
    except QuizgenError as error:
        message = str(error)
        return render(
            "notebook-fault.html", message=with_cells_named(message), excerpt=excerpt_for(message)
        )


def _written(shown: Shown) -> str:
    try:
        return draw_html("notebook.html", shown.question, shown.seed, _blocks, Html(_formula).line)
    except QuizgenError as error:
        raise blame(shown.question.problem, error) from error


def _formula(tex: str, is_display: bool) -> str:
    """MathML, which needs no script, and TeX for where a sanitiser would leave it in pieces.

    The TeX shows until the style sheet swaps them, and what removes MathML removes that too.
    """
    return (
        f'<span class="qg-formula"><span style="display:none">{mathml(tex, is_display)}</span>'
        f'<span class="tex2jax_process mathjax_process">{mathjax(tex, is_display)}</span></span>'
    )


def _blocks(content: tree.Blocks, gaps: Iterable[str]) -> str:
    html = Html(_formula)
    markup = html.blocks(content, gaps)
    for name, data in html.files.items():
        source = f"data:{types_map[PurePath(name).suffix]};base64,{b64encode(data).decode()}"
        markup = markup.replace(f'src="{name}"', f'src="{source}"')
    return markup
