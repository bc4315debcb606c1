"""Filling the page's layout, with its styles and scripts written into it."""

from importlib.resources import files
from pathlib import Path

from quizgen.authoring.blame import cause_of, raised_at
from quizgen.errors import QuizgenError
from quizgen.web.layouts import page_layouts


def render_page(own: Path | None, **values: object) -> str:
    """Each bundled file is replaced by any of the same name in `own`."""
    jinja = page_layouts(filter(None, (own, files("quizgen.templates") / "practice")))
    try:
        return jinja.get_template("page.html").render(values)
    except Exception as error:
        if own is None:
            raise
        raise QuizgenError(f"{raised_at(error, own) or own}: {cause_of(error)}") from error
