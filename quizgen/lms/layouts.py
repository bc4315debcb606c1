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
    template = cache(jinja.get_template)

    def render(layout: str, /, **values: object) -> str:
        # Given as shared, the values need not be copied, which is half of an item's time.
        context = template(layout).new_context({**jinja.globals, **values}, shared=True)
        return "".join(template(layout).root_render_func(context))

    return render
