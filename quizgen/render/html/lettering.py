"""A line of text as a mask of pixels, in the fonts that are built into PDFium.

Pillow's own font has no accents, Greek or minus sign, and a machine may have no others.
"""

import ctypes
import unicodedata
from contextlib import closing, suppress
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont, ImageOps

from quizgen.core.errors import QuizgenError

SIZE = 26
BASELINE = 30
HEIGHT = 42

_SYMBOL = frozenset(
    "αβγδεζηθικλμνξοπρςστυφχψωϑϕϖΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ−≈≤≥≠≡∈∉⊂⊆∪∩∅∞∑∏∫∂∇∝∼⇒⇔→←↔↑↓∀∃∧∨⊕⊥⋅√′∗"
)
# The Symbol font knows some letters only by the code of a sign that looks the same.
_TWINS = {"μ": "\u00b5", "Δ": "\u2206", "Ω": "\u2126"}
_ALIKE = str.maketrans({"ϵ": "ε", "ℓ": "l", "‖": "||", "\u2003": "  "})
_ACCENTS = {"\u0302": "ˆ", "\u0303": "˜", "\u0304": "¯"}
_SCRIPTS = {"<super>": -9, "<sub>": 5}
_SMALL = 19
# Only for scripts that PDFium lacks, such as Cyrillic.
_SPARE_FONTS = ("DejaVuSans.ttf", "Arial Unicode.ttf", "arial.ttf", "NotoSansCJK-Regular.ttc")


class NoGlyphError(QuizgenError):
    """No font at hand can draw a character."""


@lru_cache(maxsize=2048)
def lettering(text: str) -> Image.Image:
    """White on black, `HEIGHT` pixels high."""
    placed: list[tuple[Image.Image, int, int]] = []
    left = right = 0
    for character in "".join(map(_apart, unicodedata.normalize("NFC", text).translate(_ALIKE))):
        if character in _ACCENTS and placed:
            base, accent = placed[-1][0], _glyph(_ACCENTS[character], SIZE)
            rise = _ink(base)[1] - _ink(accent)[3] - 2
            placed.append((accent, (left + right - accent.width) // 2, rise))
            continue
        drop = _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0], 0)
        plain = unicodedata.normalize("NFKC", character) if drop else character
        for one in plain:
            glyph = _glyph(one, _SMALL if drop else SIZE)
            placed.append((glyph, right, drop))
            left, right = right, right + glyph.width
    line = Image.new("L", (max(right, 1), HEIGHT))
    for glyph, x, y in placed:
        line.paste(255, (x, y), glyph)
    return line


def _apart(character: str) -> str:
    """A letter such as ŷ, which the fonts lack, as a letter and its accent."""
    parts = unicodedata.normalize("NFD", character)
    return parts if parts[1:] in _ACCENTS and not _is_latin(character) else character


def _is_latin(character: str) -> bool:
    return bool(character.encode("cp1252", "ignore"))


def _ink(glyph: Image.Image) -> tuple[int, int, int, int]:
    return glyph.getbbox() or (0, BASELINE, 0, BASELINE)


@cache
def _glyph(character: str, size: int) -> Image.Image:
    """The character, with a little room on each side."""
    if character.isspace():
        return Image.new("L", (size // 4, HEIGHT))
    if character in _SYMBOL:
        drawn = _built_in(b"Symbol", _TWINS.get(character, character), size + 2)
    elif _is_latin(character):
        drawn = _built_in(b"Helvetica", character, size)
    else:
        drawn = _installed(character, size)
    left, _, right, _ = _ink(drawn)
    room = 2 if character in "1.,:;" else 1
    return drawn.crop((left - room, 0, right + room, HEIGHT))


def _built_in(font: bytes, character: str, size: int) -> Image.Image:
    from pypdfium2 import PdfDocument, raw

    with closing(PdfDocument.new()) as document:
        page = document.new_page(2 * SIZE, HEIGHT)
        text = raw.FPDFPageObj_NewTextObj(document, font, size)
        raw.FPDFText_SetText(text, (ctypes.c_ushort * 2)(ord(character), 0))
        raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, SIZE // 2, HEIGHT - BASELINE)
        raw.FPDFPage_InsertObject(page, text)
        return ImageOps.invert(page.render(grayscale=True).to_pil().convert("L"))


def _installed(character: str, size: int) -> Image.Image:
    def drawn(text: str, font: ImageFont.FreeTypeFont) -> Image.Image:
        image = Image.new("L", (2 * SIZE, HEIGHT))
        ImageDraw.Draw(image).text((SIZE // 2, BASELINE), text, 255, font, "ls")
        return image

    for name in _SPARE_FONTS:
        with suppress(OSError):
            font = ImageFont.truetype(name, size - 2)
            # A font draws what it lacks just as it draws a code that is no character.
            if (image := drawn(character, font)) != drawn("\uffff", font):
                return image
    raise NoGlyphError(f"no font on this machine has the “{character}” in a figure")
