"""Jinja for pages that carry their styles and scripts inside them."""

import re
from collections.abc import Iterable

import jinja2
from markupsafe import Markup

# The scripts are modules, so that they can be linted. A file on disk cannot import any, so they
# are joined in one scope.
_MODULE_SYNTAX = re.compile(r"^import \{[^}]*\} from .*\n|^export ", re.MULTILINE)


def page_layouts(folders: Iterable[object]) -> jinja2.Environment:
    """The first folder with a file supplies it. `inlined(name)` is a style sheet or a script."""
    loader = jinja2.FileSystemLoader([str(folder) for folder in folders], "utf-8-sig")
    jinja = jinja2.Environment(
        loader=loader,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )

    def inlined(name: str) -> Markup:
        return Markup(_MODULE_SYNTAX.sub("", loader.get_source(jinja, name)[0]))

    jinja.globals["inlined"] = inlined
    return jinja
