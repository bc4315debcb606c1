"""Filling the page's layout, with its styles and scripts written into it."""

import re
from importlib.resources import files
from pathlib import Path

import jinja2
from markupsafe import Markup

from quizgen.authoring.blame import cause_of, raised_at
from quizgen.errors import QuizgenError

# The scripts are modules, so that they can be linted. A file on disk cannot import any, so they
# are joined in one scope.
_MODULE_SYNTAX = re.compile(r"^import \{[^}]*\} from .*\n|^export ", re.MULTILINE)


def render_page(own: Path | None, **values: object) -> str:
    """Each bundled file is replaced by any of the same name in `own`."""
    folders = [str(folder) for folder in (own, files("quizgen.templates") / "practice") if folder]
    loader = jinja2.FileSystemLoader(folders, "utf-8-sig")
    jinja = jinja2.Environment(
        loader=loader,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )

    def inlined(name: str) -> Markup:
        return Markup(_MODULE_SYNTAX.sub("", loader.get_source(jinja, name)[0]))

    try:
        return jinja.get_template("page.html").render(values, inlined=inlined)
    except Exception as error:
        if own is None:
            raise
        raise QuizgenError(f"{raised_at(error, own) or own}: {cause_of(error)}") from error
