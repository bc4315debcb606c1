"""TeX mathematics as MathML."""

import re
from functools import lru_cache
from html import unescape

from math_core import LatexError, LatexToMathML

from quizgen.errors import AuthorError

_CONVERTER = LatexToMathML(xml_namespace=True, fancy_error=False, allow_unreliable_rendering=True)
# The converter writes such as &ApplyFunction;, which XML does not know.
_HTML_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)\w+;")


@lru_cache(maxsize=8192)
def mathml(tex: str, is_display: bool) -> str:
    try:
        written = _CONVERTER.convert_with_local_state(tex, displaystyle=is_display)
    except LatexError as error:
        raise AuthorError(f"${tex:.80}$ cannot be written as MathML: {error}", tex[:20]) from None
    return _HTML_ENTITY.sub(lambda name: unescape(name[0]), written) if "&" in written else written
