"""Figures and pictures as files that a browser can show."""

from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2b

from msgspec import Struct

from quizgen.content.scene import scene_of
from quizgen.content.tree import Figure, Picture, Scene
from quizgen.render.html.svg import PIXELS_A_POINT, svg

_LINE_PIXELS = 700

ImageMaker = Callable[[Scene], tuple[bytes, str]]
"""Gives an image's data, and its file name's ending."""


class WebImage(Struct, frozen=True):
    name: str
    """Made from the data alone, so it tells a student nothing."""
    data: bytes
    width: int


def as_svg(scene: Scene) -> tuple[bytes, str]:
    return svg(scene).encode(), ".svg"


@lru_cache(maxsize=64)
def web_image(block: Figure | Picture, make: ImageMaker) -> WebImage:
    if isinstance(block, Figure):
        scene = scene_of(block)
        (data, suffix), width = make(scene), scene.width * PIXELS_A_POINT
    elif block.suffix == ".pdf":
        from quizgen.render.html.png import pdf_as_png

        width = block.width * _LINE_PIXELS
        data, suffix = pdf_as_png(block.data, 2 * width), ".png"
    else:
        data, suffix, width = block.data, block.suffix, block.width * _LINE_PIXELS
    name = f"figure-{blake2b(data, digest_size=8).hexdigest()}{suffix}"
    return WebImage(name, data, round(width))
