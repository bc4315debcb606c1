"""Text that pdflatex cannot typeset. Typst makes it a small PDF, with a page for each piece.

TeX scales the pieces to the font around them and breaks lines between them.
"""

import json
import re
import unicodedata
from functools import lru_cache

from quizgen.content.symbols import COMMANDS, SUPERSCRIPTS, TYPED_SUBSCRIPTS
from quizgen.core.errors import QuizgenError
from quizgen.core.seeds import derive
from quizgen.render.pages import fonts
from quizgen.render.pages.direction import direction
from quizgen.render.pages.markup import Pictures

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
_PLACEHOLDER = re.compile(r"\\qgplaceholder\{(?P<direction>[LR])(?P<text>[0-9a-f]+)\}")

# \qgpiece in the preamble relies on these sizes, and on this order of styles.
_SOURCE = """
#set document(date: datetime(year: 2000, month: 1, day: 1))
#set page(width: auto, height: auto, margin: (x: 3pt, y: 0pt), fill: none)
#set text(size: 10pt, top-edge: 14pt, bottom-edge: -8pt, overhang: false,
  dir: if sys.inputs.direction == "R" { rtl } else { ltr },
  font: FONTS)
// The fonts' own raised and lowered signs are much smaller than TeX's.
#let (raised, lowered) = json(bytes(sys.inputs.scripts))
#let shifted(shift, plain) = body => {
  show regex("[" + plain.keys().join() + "]"): it => shift(
    typographic: false, size: .72em, plain.at(it.text))
  body
}
#show: shifted(super, raised)
#show: shifted(sub, lowered)
#for piece in json(bytes(sys.inputs.pieces)) {
  page(piece)
  page(strong(piece))
  page(emph(piece))
}
""".replace("FONTS", fonts.FONTS).encode()
_STYLES = 3
_SCRIPTS = json.dumps(
    [{mark: plain for plain, mark in marks.items()} for marks in (SUPERSCRIPTS, TYPED_SUBSCRIPTS)]
)


def is_beyond_tex(text: str) -> bool:
    return not text.isascii() and bool(_BEYOND_TEX.search(unicodedata.normalize("NFC", text)))


def _pieces(text: str, right_to_left: bool) -> list[list[str]]:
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


def placeholder(text: str, direction: str) -> str:
    """Stands for the text until `fill_placeholders`, which has a document to add its PDF to."""
    return text and rf"\qgplaceholder{{{direction}{text.encode().hex()}}}"


def fill_placeholders(source: str, pictures: Pictures) -> str:
    """The PDFs that take their places are added to `pictures`."""

    def placed(found: re.Match[str]) -> str:
        tex, pdfs = _as_pictures(bytes.fromhex(found["text"]).decode(), found["direction"])
        pictures.update(pdfs)
        return tex

    return _PLACEHOLDER.sub(placed, source)


@lru_cache(maxsize=1024)
def _as_pictures(text: str, direction: str) -> tuple[str, Pictures]:
    words = _pieces(text, direction == "R")
    distinct = list(dict.fromkeys(piece for word in words for piece in word))
    if not distinct:
        return " ", {}
    name = f"text-{derive(text, direction):x}.pdf"
    pdf = _typeset(distinct, direction)
    if pdf is None:
        marks = (mark for mark in dict.fromkeys(text) if not fonts.can_print(mark))
        raise fonts.MissingFontError(text, next(marks, text[0]))
    placed = {one: rf"\qgpiece{{{name}}}{{{_STYLES * at + 1}}}" for at, one in enumerate(distinct)}
    tex = " ".join(r"\hskip0pt plus1pt".join(placed[one] for one in word) for word in words)
    return f"{' ' * text[0].isspace()}{tex}{' ' * text[-1].isspace()}", {name: pdf}


def _typeset(texts: list[str], direction: str) -> bytes | None:
    """None if a glyph is missing, which Typst reports only when it writes PDF/A."""
    import typst

    inputs = {"pieces": json.dumps(texts), "direction": direction, "scripts": _SCRIPTS}
    try:
        pdf = fonts.compiler().compile(
            _SOURCE, sys_inputs=inputs, pdf_standards="a-2b", pdf_tags=False
        )
    except typst.TypstError as error:
        if "could not be displayed" in error.message:
            return None
        raise QuizgenError(f"Cannot print '{' '.join(texts)[:60]}': {error.message}.") from error
    assert isinstance(pdf, bytes)
    return pdf
