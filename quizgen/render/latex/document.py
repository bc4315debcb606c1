"""A whole LaTeX file: its class and packages, the layouts' preamble, and a body."""

import re

from pylatex import Document, NoEscape, Package
from pylatex.base_classes import Environment

from quizgen.render.pages.markup import Preamble

_PACKAGES = ("amsmath", "amssymb", "array", "graphicx")
_OWN_CLASS = re.compile(r"^[^%\n]*\\documentclass", re.MULTILINE)


class _Body(Environment):  # type: ignore[misc]
    _latex_name = "document"


def whole_file(preamble: Preamble, body: str) -> str:
    """A user's preamble that names a class loads its own packages, with its own options."""
    if _OWN_CLASS.search(preamble.source):
        return f"{preamble.source}\n{_Body(data=NoEscape(body)).dumps()}\n"
    # The layouts number the pages themselves, and a small TeX installation lacks the other extras.
    document = Document(
        document_options=["11pt", f"{preamble.paper}paper"],
        inputenc=None,
        textcomp=False,
        page_numbers=False,
        indent=True,
        microtype=False,
    )
    document.packages |= map(Package, _PACKAGES)
    document.preamble.append(NoEscape(preamble.source))
    document.append(NoEscape(body))
    return f"{document.dumps()}\n"
