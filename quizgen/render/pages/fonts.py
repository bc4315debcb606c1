"""Whether a font has a character, and if none does, which to install."""

import re
import unicodedata
from functools import cache
from typing import TYPE_CHECKING

from quizgen.core.errors import QuizgenError
from quizgen.render.pages.install_advice import how_to_install_font

if TYPE_CHECKING:
    import typst

FONTS = """("New Computer Modern", "New Computer Modern Math", "Libertinus Serif",
  "Noto Naskh Arabic", "Noto Serif Hebrew")"""
"""As a Typst array, in the order of choice. After them comes any other that is installed."""
EMBEDDED = re.compile("[\x20-\u017fΑ-ΡΣ-ω\u2003\u2009\u200b\u202f–—‘’“”•…←-↕⇒⇔∀-∣≈≠≤≥]")
"""Common characters of the embedded fonts. For any other, Typst is asked."""

# A font's italics may lack what its upright has.
PROBE = f"""#set document(date: datetime(year: 2000, month: 1, day: 1))
#set text(font: {FONTS})
#let mark = sys.inputs.mark
#mark #emph(mark) #strong(mark) #strong(emph(mark))""".encode()


class MissingFontError(QuizgenError):
    def __init__(self, text: str, mark: str) -> None:
        shown = text if len(text) <= 60 else f"{text[:60]}…"
        super().__init__(
            f"No installed font has the character {mark} (U+{ord(mark):04X}) of '{shown}'. "
            + how_to_install_font(mark)
        )
        self.mark = mark

    def is_in(self, *texts: str) -> bool:
        return self.mark in unicodedata.normalize("NFC", "".join(texts))


def require_fonts(text: str) -> None:
    for mark in EMBEDDED.sub("", text):
        if not can_print(mark):
            raise MissingFontError(text, mark)


@cache
def can_print(mark: str) -> bool:
    """Typst reports a missing glyph only when it writes PDF/A."""
    import typst

    try:
        compiler().compile(PROBE, sys_inputs={"mark": mark}, pdf_standards="a-2b", pdf_tags=False)
    except typst.TypstError:
        return False
    return True


@cache
def compiler() -> "typst.Compiler":
    import typst

    return typst.Compiler()
