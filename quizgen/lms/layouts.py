"""The Jinja layouts of packages."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import jinja2
from markupsafe import Markup

from quizgen.lms.items import Render, decimal
from quizgen.web.html import escape


def _escaped(value: object) -> object:
    return value if isinstance(value, Markup) else escape(str(value))


@cache
def renderer(own: Path | None = None) -> Render:
    """Fills the bundled layouts, each replaced by any file of the same name in `own`."""
    folders = [str(folder) for folder in (own, files("quizgen.templates") / "lms") if folder]
    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders, "utf-8-sig"),
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        finalize=_escaped,
    )
    jinja.filters["decimal"] = decimal
    return lambda layout, /, **values: jinja.get_template(layout).render(values)
