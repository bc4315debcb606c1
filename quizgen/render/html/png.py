"""Raster images, for where SVG or PDF is not shown. PDFium draws them.

Typst can draw a whole SVG, but takes three times as long: nearly every label has been seen before.
"""

import io
from contextlib import closing
from functools import lru_cache

from PIL import Image
from pypdfium2 import PdfDocument

from quizgen.content.readable import readable_line
from quizgen.content.scene import captions
from quizgen.content.tree import Scene
from quizgen.render.html.svg import PIXELS_A_POINT
from quizgen.render.pages import fonts
from quizgen.render.pages.pdf_paths import as_pdf

# Larger than it is shown, for sharp screens.
_SCALE = 1.5 * PIXELS_A_POINT
# The fonts are built into Typst. A digit is in the middle of the page's height.
_LABEL = b"""#set page(width: auto, height: auto, margin: (x: .5pt, y: 0pt), fill: none)
#set text(9.8pt, top-edge: 11pt, bottom-edge: -5pt, overhang: false,
  font: ("Libertinus Serif", "New Computer Modern Math"))
#sys.inputs.text"""
_HALF_A_DIGIT = 3.8
# Sixteen greys pack two pixels in a byte, so the file is smaller and quicker to compress.
_NEAREST_GREY = [round(level / 17) for level in range(256)]
_PALETTE = [17 * level for level in range(16) for _ in "rgb"]


def as_png(scene: Scene) -> tuple[bytes, str]:
    """Raises `MissingFontError` if no font has one of its letters."""
    image = _first_page(as_pdf(scene), _SCALE * scene.width, is_grey=True)
    for caption in captions(scene):
        label, (x, y) = _label(readable_line(caption.text)), caption.at
        if caption.anchor == "upright":
            label = label.transpose(Image.Transpose.ROTATE_90)
        left = x * _SCALE - label.width * {"left": 0, "right": 1}.get(caption.anchor, 0.5)
        middle = (scene.height - y + _HALF_A_DIGIT * (caption.anchor == "top")) * _SCALE
        image.paste(0, (round(left), round(middle - label.height / 2)), label)
    image = image.point(_NEAREST_GREY)
    image.putpalette(_PALETTE)
    return _saved(image, bits=4, compress_level=1), ".png"


def pdf_as_png(pdf: bytes, pixels_across: float) -> bytes:
    return _saved(_first_page(pdf, pixels_across))


def _first_page(pdf: bytes, pixels_across: float, is_grey: bool = False) -> Image.Image:
    with closing(PdfDocument(pdf)) as document:
        page = document[0]
        bitmap = page.render(scale=pixels_across / page.get_width(), grayscale=is_grey)
        image: Image.Image = bitmap.to_pil()
        return image


@lru_cache(maxsize=2048)
def _label(text: str) -> Image.Image:
    """As a mask."""
    fonts.require_fonts(text)
    png = fonts.compiler().compile(_LABEL, format="png", ppi=72 * _SCALE, sys_inputs={"text": text})
    assert isinstance(png, bytes)
    return Image.open(io.BytesIO(png)).getchannel("A")


def _saved(image: Image.Image, **options: int) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", **options)
    return buffer.getvalue()
