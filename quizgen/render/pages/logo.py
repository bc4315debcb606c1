"""An institution's logo, in a form that both engines read, and small enough for every paper."""

from contextlib import closing
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps
from pypdfium2 import PdfDocument, PdfiumError

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.files.inputs import read_bytes
from quizgen.core.seeds import derive
from quizgen.render.html.png import pdf_as_png

_PIXELS = (1200, 400)


def read_logo(path: Path, takes_pdf: bool = True) -> tuple[str, bytes]:
    """A name for the picture, and its content."""
    data = read_bytes(path, limits.IMAGE_BYTES)
    try:
        if not data.startswith(b"%PDF"):
            suffix, picture = _bitmap(data)
        else:
            suffix, picture = _first_page(data) if takes_pdf else _as_png(data)
    except Image.DecompressionBombError:
        raise QuizgenError(f"The logo {path} has too many pixels. Save it smaller.") from None
    except (OSError, SyntaxError, ValueError, PdfiumError):
        raise QuizgenError(f"The logo {path} is not a readable PNG, JPEG or PDF file.") from None
    return f"logo-{derive(data.hex()):x}.{suffix}", picture


def _first_page(data: bytes) -> tuple[str, bytes]:
    saved = BytesIO()
    with closing(PdfDocument(data)) as whole, closing(PdfDocument.new()) as page:
        page.import_pages(whole, [0])
        page.save(saved)
    return "pdf", saved.getvalue()


def _as_png(data: bytes) -> tuple[str, bytes]:
    with closing(PdfDocument(data)) as whole:
        width, height = whole.get_page_size(0)
    return "png", pdf_as_png(data, min(_PIXELS[0], _PIXELS[1] * width / height))


def _bitmap(data: bytes) -> tuple[str, bytes]:
    with Image.open(BytesIO(data)) as opened:
        if opened.width * opened.height > limits.IMAGE_PIXELS:
            raise Image.DecompressionBombError
        suffix = "jpeg" if opened.format == "JPEG" else "png"
        image = ImageOps.exif_transpose(opened)
    if image.mode.startswith("I"):
        # Converting would clip 16-bit greys to white.
        image = image.point(lambda grey: grey / 256)
    image = image.convert("RGBA")
    image.thumbnail(_PIXELS)
    flat, saved = Image.new("RGB", image.size, "white"), BytesIO()
    flat.paste(image, mask=image)
    flat.save(saved, suffix, quality=92)
    return suffix, saved.getvalue()
