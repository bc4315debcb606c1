"""An institution's logo, in a form that pdflatex reads and that is small enough for every paper."""

from contextlib import closing
from io import BytesIO
from pathlib import Path

from quizgen.errors import QuizgenError
from quizgen.seeds import derive

MOST_BYTES = 20_000_000
_PIXELS = (1200, 400)


def read_logo(path: Path) -> tuple[str, bytes]:
    """A name for the picture, and its content."""
    from PIL.Image import DecompressionBombError
    from pypdfium2 import PdfiumError

    try:
        if path.stat().st_size > MOST_BYTES:
            raise QuizgenError(f"The logo {path} is over {MOST_BYTES // 10**6} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise QuizgenError(f"Cannot read the logo {path}: {error.strerror}.") from error
    try:
        suffix, picture = _first_page(data) if data.startswith(b"%PDF") else _bitmap(data)
    except DecompressionBombError:
        raise QuizgenError(f"The logo {path} has too many pixels. Save it smaller.") from None
    except (OSError, SyntaxError, ValueError, PdfiumError):
        raise QuizgenError(f"The logo {path} is not a readable PNG, JPEG or PDF file.") from None
    return f"logo-{derive(data.hex()):x}.{suffix}", picture


def _first_page(data: bytes) -> tuple[str, bytes]:
    from pypdfium2 import PdfDocument

    saved = BytesIO()
    with closing(PdfDocument(data)) as whole, closing(PdfDocument.new()) as page:
        page.import_pages(whole, [0])
        page.save(saved)
    return "pdf", saved.getvalue()


def _bitmap(data: bytes) -> tuple[str, bytes]:
    from PIL import Image, ImageOps

    with Image.open(BytesIO(data)) as opened:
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
