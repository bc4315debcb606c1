"""Whether a font has a character, and if none does, which to install."""

import unicodedata
from functools import cache
from typing import TYPE_CHECKING

from quizgen.errors import QuizgenError
from quizgen.installing import how_to_install_font

if TYPE_CHECKING:
    import typst

_PROBE = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.mark"


class MissingFontError(QuizgenError):
    def __init__(self, text: str, mark: str) -> None:
        shown = text if len(text) <= 60 else f"{text[:60]}…"
        super().__init__(
            f"No installed font has the character {mark} (U+{ord(mark):04X}) of '{shown}'. "
            + how_to_install_font(mark)
        )
        self._mark = mark

    def is_in(self, *texts: str) -> bool:
        return self._mark in unicodedata.normalize("NFC", "".join(texts))


@cache
def can_print(mark: str) -> bool:
    """Typst reports a missing glyph only when it writes PDF/A."""
    import typst

    try:
        compiler().compile(_PROBE, sys_inputs={"mark": mark}, pdf_standards="a-2b", pdf_tags=False)
    except typst.TypstError:
        return False
    return True


@cache
def compiler() -> "typst.Compiler":
    import typst

    return typst.Compiler()
