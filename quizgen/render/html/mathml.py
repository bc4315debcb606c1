"""TeX mathematics as MathML."""

import re
from functools import lru_cache
from html import unescape

from math_core import LatexError, LatexToMathML

from quizgen.content.formula import in_place_of
from quizgen.core.errors import AuthorError

_CONVERTER = LatexToMathML(xml_namespace=True, fancy_error=False, allow_unreliable_rendering=True)
# The converter would print the extra space after a row, \\[2pt], as text.
_ROW_GAP = re.compile(r"(\\\\)\[ *-?[\d.]+ *[a-z]{2} *\]")
# The converter writes such as &ApplyFunction;, which XML does not know.
_HTML_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)\w+;")


@lru_cache(maxsize=8192)
def mathml(tex: str, is_display: bool) -> str:
    try:
        ungapped = _ROW_GAP.sub(r"\1", tex) if r"\\[" in tex else tex
        written = _CONVERTER.convert_with_local_state(ungapped, displaystyle=is_display)
    except LatexError as error:
        if unknown := re.search(r'Unknown command "(.+?)"', str(error)):
            cause = f"the command {unknown[1]} is not known. {in_place_of(unknown[1])}."
            raise AuthorError(cause, unknown[1]) from None
        cause = re.sub(r"^\d+: ", "", str(error))
        raise AuthorError(f"cannot read the formula ${tex:.80}$: {cause}", tex[:20]) from None
    return _HTML_ENTITY.sub(lambda name: unescape(name[0]), written) if "&" in written else written
