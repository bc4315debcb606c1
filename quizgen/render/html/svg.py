"""A plot as an SVG image, on white, with no script, style sheet or font of its own."""

from functools import lru_cache
from html import escape

from quizgen.content.readable import readable_line
from quizgen.content.scene import Caption, Discs, Path, Scene, Shape

PIXELS_A_POINT = 1.5

_ANCHORS = {"left": "start", "right": "end"}


def svg(scene: Scene) -> str:
    frame, width, height = scene.frame, scene.width, scene.height
    shapes = [_shape(shape, height) for shape in scene.shapes]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" '
        f'width="{width * PIXELS_A_POINT:.0f}" height="{height * PIXELS_A_POINT:.0f}" '
        'font-family="Helvetica,Arial,sans-serif" font-size="8.5" text-anchor="middle">'
        f'<clipPath id="frame"><rect x="{frame.left - 1:.1f}" '
        f'y="{height - frame.bottom - frame.height - 1:.1f}" width="{frame.width + 2:.1f}" '
        f'height="{frame.height + 2:.1f}"/></clipPath>'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(shapes)}</svg>'
    )


@lru_cache(maxsize=1024)
def _shape(shape: Shape, height: float) -> str:
    return _caption(shape, height) if isinstance(shape, Caption) else _drawn(shape, height)


@lru_cache(maxsize=64)
def _grey(level: float | None) -> str:
    return "none" if level is None else "#" + f"{round(level * 255):02x}" * 3


@lru_cache(maxsize=256)
def _run(points: int, is_closed: bool) -> str:
    """Formatting all of a path's numbers at once takes half the time."""
    return "M" + " ".join(["%.1f %.1f"] * points) + "Z" * is_closed


def _drawn(shape: Path | Discs, height: float) -> str:
    if isinstance(shape, Discs):
        discs = "".join(
            f'<circle cx="{x:.1f}" cy="{height - y:.1f}" r="{shape.radius}"/>'
            for x, y in shape.centres
        )
        return f'<g fill="{_grey(shape.fill)}" stroke="#000" stroke-width=".7">{discs}</g>'
    blank = "".join([_run(len(run), shape.closed) for run in shape.runs if run])
    runs = blank % tuple([end for run in shape.runs for x, y in run for end in (x, height - y)])
    style = f'fill="{_grey(shape.fill)}" stroke="{_grey(shape.grey)}" stroke-width="{shape.width}"'
    if shape.dash:
        style += f' stroke-dasharray="{" ".join(map(str, shape.dash))}"'
    if shape.clipped:
        style += ' clip-path="url(#frame)"'
    return f'<path d="{runs}" {style}/>'


def _caption(caption: Caption, height: float) -> str:
    x, y = caption.at[0], height - caption.at[1]
    text = escape(readable_line(caption.text), quote=False)
    if caption.anchor == "upright":
        return f'<text transform="translate({x + 3:.1f} {y:.1f})rotate(-90)">{text}</text>'
    anchor = f' text-anchor="{_ANCHORS[caption.anchor]}"' if caption.anchor in _ANCHORS else ""
    drop = 7 if caption.anchor == "top" else 3
    return f'<text x="{x:.1f}" y="{y + drop:.1f}"{anchor}>{text}</text>'
