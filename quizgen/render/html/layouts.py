"""Jinja for HTML and XML."""

import re
from functools import lru_cache
from pathlib import Path

from markupsafe import Markup

from quizgen.core.templating import Environment, Sandbox, layouts_in
from quizgen.render.html.writer import escape

# The scripts are modules, so that they can be linted. A file on disk cannot import any, so they
# are joined in one scope.
_MODULE_SYNTAX = re.compile(r"^import \{[^}]*\} from .*\n|^export ", re.MULTILINE)
_escape = lru_cache(maxsize=1024)(escape)


def page_layouts(*folders: Path | str | None) -> Environment:
    """For pages that need no other file. `inlined(name)` is a style sheet or a script."""
    loader = layouts_in(*folders)
    jinja = _kind_for(folders)(loader=loader, autoescape=True)

    def inlined(name: str) -> Markup:
        return Markup(_MODULE_SYNTAX.sub("", loader.get_source(jinja, name)[0]))

    jinja.globals["inlined"] = inlined
    return jinja


def xml_layouts(*folders: Path | str | None) -> Environment:
    """For what another program imports. Values lose any character that XML forbids."""
    return _kind_for(folders)(loader=layouts_in(*folders), finalize=_escaped)


def _kind_for(folders: tuple[Path | str | None, ...]) -> type[Environment]:
    return Sandbox if any(isinstance(folder, Path) for folder in folders) else Environment


def _escaped(value: object) -> object:
    return value if isinstance(value, Markup) else _escape(str(value))
