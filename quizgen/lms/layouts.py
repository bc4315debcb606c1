"""The Jinja layouts of packages."""

from functools import cache
from pathlib import Path

from quizgen.lms.questions import Render, decimal
from quizgen.problems.authoring.blame import blaming_layouts
from quizgen.render.html.layouts import xml_layouts


@cache
def renderer(own: Path | None = None) -> Render:
    """Fills the bundled layouts, each replaced by any file of the same name in `own`."""
    jinja = xml_layouts(own, "lms")
    jinja.filters["decimal"] = decimal
    template = cache(jinja.get_template)

    def render(layout: str, /, **values: object) -> str:
        try:
            # Given as shared, the values need not be copied, which is half of an item's time.
            context = template(layout).new_context({**jinja.globals, **values}, shared=True)
            return "".join(template(layout).root_render_func(context))
        except Exception:
            with blaming_layouts(own):
                jinja.handle_exception()  # Raises it again, with the layouts' own line numbers.

    return render
