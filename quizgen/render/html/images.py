"""Figures and pictures as files that a browser can show."""

import io
from collections.abc import Callable
from contextlib import closing
from functools import lru_cache
from hashlib import blake2b

from msgspec import Struct

from quizgen.content.scene import scene_of
from quizgen.content.tree import Figure, Picture, Scene
from quizgen.render.html.svg import PIXELS_A_POINT, svg

_LINE_PIXELS = 700

Painter = Callable[[Scene], tuple[bytes, str]]
"""Makes an image of a plot: its data, and its file name's ending."""


class WebImage(Struct, frozen=True):
    name: str
    """Made from the data alone, so it tells a student nothing."""
    data: bytes
    width: int


def as_svg(scene: Scene) -> tuple[bytes, str]:
    return svg(scene).encode(), ".svg"


@lru_cache(maxsize=64)
def web_image(block: Figure | Picture, painter: Painter) -> WebImage:
    if isinstance(block, Figure):
        scene = scene_of(block)
        (data, suffix), width = painter(scene), scene.width * PIXELS_A_POINT
    else:
        data, suffix, width = block.data, block.suffix, block.width * _LINE_PIXELS
    if suffix == ".pdf":
        data, suffix = _first_page(data, 2 * width), ".png"
    return WebImage(
        f"figure-{blake2b(data, digest_size=8).hexdigest()}{suffix}", data, round(width)
    )


def _first_page(pdf: bytes, pixels: float) -> bytes:
    from pypdfium2 import PdfDocument

    buffer = io.BytesIO()
    with closing(PdfDocument(pdf)) as document:
        document[0].render(scale=pixels / document[0].get_width()).to_pil().save(buffer, "PNG")
    return buffer.getvalue()
