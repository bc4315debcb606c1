"""TeX mathematics as MathML."""

from functools import lru_cache

from math_core import LatexError, LatexToMathML

from quizgen.errors import AuthorError

_CONVERTER = LatexToMathML(xml_namespace=True, fancy_error=False, allow_unreliable_rendering=True)


@lru_cache(maxsize=8192)
def mathml(tex: str, is_display: bool) -> str:
    try:
        return _CONVERTER.convert_with_local_state(tex, displaystyle=is_display)
    except LatexError as error:
        raise AuthorError(f"${tex:.80}$ cannot be written as MathML: {error}", tex[:20]) from None
