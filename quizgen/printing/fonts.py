"""Whether a font has a character, and if none does, which to install."""

import re
import unicodedata
from functools import cache
from typing import TYPE_CHECKING

from quizgen.errors import QuizgenError

if TYPE_CHECKING:
    import typst

_PROBE = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.mark"
_PACKAGES = {
    "CJK|HIRAGANA|KATAKANA|HANGUL|IDEOGRAPHIC|FULLWIDTH": "fonts-wqy-microhei fonts-noto-cjk",
    "": "fonts-noto-core",
}


class MissingFontError(QuizgenError):
    def __init__(self, text: str, mark: str) -> None:
        shown = text if len(text) <= 60 else f"{text[:60]}…"
        super().__init__(
            f"No installed font has the character {mark} (U+{ord(mark):04X}) of '{shown}'. "
            + _remedy(mark)
        )
        self._mark = mark

    def is_in(self, *texts: str) -> bool:
        return self._mark in unicodedata.normalize("NFC", "".join(texts))


def _remedy(mark: str) -> str:
    if unicodedata.category(mark) in ("Co", "Cn"):
        return "It is no standard character: type it again."
    name = unicodedata.name(mark, "")
    package = next(package for names, package in _PACKAGES.items() if re.match(names, name))
    if "\U0001f300" <= mark <= "\U0001faff":
        package = "fonts-noto-color-emoji"
    elif mark >= "\U00020000":
        package = "fonts-hanazono"
    return f"On Debian or Ubuntu, run: sudo apt-get install {package}"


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
