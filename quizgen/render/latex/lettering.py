"""Text that pdflatex cannot set, set by Typst as a small PDF with a page for each piece.

TeX scales the pieces to the font around them and breaks lines between them.
"""

import json
import re
from functools import lru_cache

from quizgen.content.symbols import SUPERSCRIPTS, TYPED_SUBSCRIPTS
from quizgen.core.errors import QuizgenError
from quizgen.core.seeds import derive
from quizgen.render.latex.scripts import pieces
from quizgen.render.latex.text import LETTERED
from quizgen.render.pages import fonts
from quizgen.render.pages.markup import Pictures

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


def with_lettering(source: str, pictures: Pictures) -> str:
    """The source with the text that `escape` set aside filled in. Its PDFs go into `pictures`."""

    def placed(found: re.Match[str]) -> str:
        tex, pdfs = _lettered(bytes.fromhex(found["text"]).decode(), found["direction"])
        pictures.update(pdfs)
        return tex

    return LETTERED.sub(placed, source)


@lru_cache(maxsize=1024)
def _lettered(text: str, direction: str) -> tuple[str, Pictures]:
    words = pieces(text, direction == "R")
    distinct = list(dict.fromkeys(piece for word in words for piece in word))
    if not distinct:
        return " ", {}
    name = f"text-{derive(text, direction):x}.pdf"
    pdf = _set(distinct, direction)
    if pdf is None:
        marks = (mark for mark in dict.fromkeys(text) if not fonts.can_print(mark))
        raise fonts.MissingFontError(text, next(marks, text[0]))
    placed = {one: rf"\qgpiece{{{name}}}{{{_STYLES * at + 1}}}" for at, one in enumerate(distinct)}
    tex = " ".join(r"\hskip0pt plus1pt".join(placed[one] for one in word) for word in words)
    return f"{' ' * text[0].isspace()}{tex}{' ' * text[-1].isspace()}", {name: pdf}


def _set(texts: list[str], direction: str) -> bytes | None:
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
