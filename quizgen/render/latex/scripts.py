"""Which text pdflatex cannot set, and the pieces that a line of it may break into."""

import re
import unicodedata

from quizgen.content.symbols import COMMANDS, SUPERSCRIPTS, TYPED_SUBSCRIPTS
from quizgen.render.pages.direction import direction

_IN_TEXT_FONTS = (
    "\x00-\u0125Ĩ-ķĹ-ľŁ-ňŊ-ťŨ-žƒǄ-ǔǢǣǦ-ǫǰǴǵȘ-țȲȳȷˇ˘˙˛˝"
    "\u200b-\u2016‘’‚“”„†‡•…\u202a-\u202f‰‱‹›※‽⁄\u2060\u2066-\u2069€₤₦₩₫₱℃№™←↑→↓−◦⟨⟩ﬀ-ﬄ\ufeff"
)
_IN_FORMULAS = "".join([*COMMANDS, *TYPED_SUBSCRIPTS.values(), *SUPERSCRIPTS.values()])
# One or two Greek letters are symbols. More are a word.
_BEYOND_TEX = re.compile(f"[^{_IN_TEXT_FONTS}{_IN_FORMULAS}]|[Α-ω]{{3}}")
_IDEOGRAPH = "[\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"
_BETWEEN_IDEOGRAPHS = re.compile(
    f"(?<={_IDEOGRAPH}|[，：；！？）])(?<![「『《【])(?={_IDEOGRAPH})(?![、。」』》】ー々])"
)
_UNBROKEN_WIDTH = 24


def is_beyond_tex(text: str) -> bool:
    return not text.isascii() and bool(_BEYOND_TEX.search(unicodedata.normalize("NFC", text)))


def pieces(text: str, right_to_left: bool) -> list[list[str]]:
    """The words in reading order, each cut wherever a line may break with no space."""
    words = text.split()
    width = sum(1 + (unicodedata.east_asian_width(mark) == "W") for mark in text)
    if width <= _UNBROKEN_WIDTH:
        return [[" ".join(words)]] if words else []
    # Words that run against the line stay together, so that they keep their own order.
    against = "L" if right_to_left else "R"
    cut: list[list[str]] = []
    is_in_run = False
    for word in words:
        if is_in_run and (direction(word) == against or word.isdigit()):
            cut[-1][-1] += f" {word}"
        else:
            cut.append(_BETWEEN_IDEOGRAPHS.split(word))
            is_in_run = direction(word) == against
    return cut
