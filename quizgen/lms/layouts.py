"""The Jinja layouts of files that other programs import."""

from pathlib import Path

from quizgen.lms.questions import Render, decimal
from quizgen.problems.authoring.blame import blaming_layouts
from quizgen.render.html.layouts import xml_layouts


def renderer(own: Path | None, bundled: str = "lms") -> Render:
    """Fills the layouts of `templates/<bundled>`, or any file of the same name in `own`."""
    jinja = xml_layouts(own, bundled)
    jinja.filters["decimal"] = decimal

    def render(layout: str, /, **values: object) -> str:
        with blaming_layouts(own):
            return jinja.get_template(layout).render(values)

    return render
