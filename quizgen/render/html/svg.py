"""A scene as an SVG image, on white, with no script, style sheet or font of its own."""

from functools import lru_cache
from html import escape

from quizgen.content.readable import readable_line
from quizgen.content.scene import outlines
from quizgen.content.tree import Caption, Circles, Path, Scene

PIXELS_A_POINT = 1.5

_ANCHORS = {"left": "start", "right": "end"}


def svg(scene: Scene) -> str:
    width, height = scene.width, scene.height
    shapes = [_element(shape, height) for shape in outlines(scene)]
    clip = ""
    if scene.clip:
        left, bottom, across, up = scene.clip
        clip = (
            f'<clipPath id="frame"><rect x="{left:.1f}" y="{height - bottom - up:.1f}" '
            f'width="{across:.1f}" height="{up:.1f}"/></clipPath>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" '
        f'width="{width * PIXELS_A_POINT:.0f}" height="{height * PIXELS_A_POINT:.0f}" '
        'font-family="Helvetica,Arial,sans-serif" font-size="8.5" text-anchor="middle">'
        f'{clip}<rect width="100%" height="100%" fill="#fff"/>{"".join(shapes)}</svg>'
    )


@lru_cache(maxsize=1024)
def _element(shape: Path | Circles | Caption, height: float) -> str:
    if isinstance(shape, Caption):
        return _caption(shape, height)
    dash = " ".join(f"{length:g}" for length in shape.dash)
    dash = dash and f' stroke-dasharray="{dash}"'
    if isinstance(shape, Circles):
        circles = "".join(
            f'<circle cx="{x:.1f}" cy="{height - y:.1f}" r="{shape.radius}"/>'
            for x, y in shape.centres
        )
        width = str(shape.width).replace("0.", ".")
        style = f'fill="{_grey(shape.fill)}" stroke="#000" stroke-width="{width}"{dash}'
        return f"<g {style}>{circles}</g>"
    runs = "".join(
        f"M{' '.join([f'{x:.1f} {height - y:.1f}' for x, y in run])}{'Z' * shape.closed}"
        for run in shape.runs
        if run
    )
    style = f'fill="{_grey(shape.fill)}" stroke="{_grey(shape.grey)}" stroke-width="{shape.width}"'
    clip = ' clip-path="url(#frame)"' * shape.clipped
    return f'<path d="{runs}" {style}{dash}{clip}/>'


def _grey(level: float | None) -> str:
    return "none" if level is None else "#" + f"{round(level * 255):02x}" * 3


def _caption(caption: Caption, height: float) -> str:
    x, y = caption.at[0], height - caption.at[1]
    text = escape(readable_line(caption.text), quote=False)
    if caption.anchor == "upright":
        return f'<text transform="translate({x + 3:.1f} {y:.1f})rotate(-90)">{text}</text>'
    anchor = f' text-anchor="{_ANCHORS[caption.anchor]}"' if caption.anchor in _ANCHORS else ""
    drop = 7 if caption.anchor == "top" else 3
    return f'<text x="{x:.1f}" y="{y + drop:.1f}"{anchor}>{text}</text>'
