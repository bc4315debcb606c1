"""A plot as a PNG image, for where SVG is not shown."""

import io
import math
from collections.abc import Iterator, Sequence
from itertools import cycle, groupby, pairwise

from PIL import Image, ImageDraw

from quizgen.content.readable import readable_line
from quizgen.content.scene import outlines
from quizgen.content.tree import Caption, Circles, Path, Point, Scene
from quizgen.render.html.lettering import BASELINE, lettering
from quizgen.render.html.svg import PIXELS_A_POINT

# Twice the size that is shown: the browser smooths the edges as it shrinks the image.
_SCALE = 2 * PIXELS_A_POINT
# Sixteen greys pack two pixels to a byte, which halves the time to compress them.
_WHITE = 15
_PALETTE = [17 * level for level in range(_WHITE + 1) for _ in "rgb"]

_Box = tuple[float, float, float, float]


def as_png(scene: Scene) -> tuple[bytes, str]:
    image = Image.new("L", (round(scene.width * _SCALE), round(scene.height * _SCALE)), _WHITE)
    pen = ImageDraw.Draw(image)
    left, bottom, width, height = scene.clip or (0, 0, 0, 0)
    inside = (left + 0.5, bottom + 0.5, left + width - 0.5, bottom + height - 0.5)
    for shape in outlines(scene):
        if isinstance(shape, Caption):
            _caption(image, shape, scene.height)
        elif isinstance(shape, Circles):
            _discs(pen, shape, scene.height)
        else:
            _path(pen, shape, scene.height, inside if shape.clipped else None)
    image.putpalette(_PALETTE)
    buffer = io.BytesIO()
    image.save(buffer, "PNG", bits=4, compress_level=1)
    return buffer.getvalue(), ".png"


def _grey(level: float) -> int:
    return round(level * _WHITE)


def _pixels(points: Sequence[Point], height: float) -> list[tuple[int, int]]:
    return [(round(x * _SCALE), round((height - y) * _SCALE)) for x, y in points]


def _caption(image: Image.Image, caption: Caption, height: float) -> None:
    mask = lettering(readable_line(caption.text))
    [(x, y)] = _pixels([caption.at], height)
    drop = round((7 if caption.anchor == "top" else 3) * _SCALE) - BASELINE
    if caption.anchor == "upright":
        image.paste(0, (x + drop, y - mask.width // 2), mask.transpose(Image.Transpose.ROTATE_90))
    else:
        before = {"left": 0, "right": mask.width}.get(caption.anchor, mask.width // 2)
        image.paste(0, (x - before, y + drop), mask)


def _discs(pen: ImageDraw.ImageDraw, discs: Circles, height: float) -> None:
    reach = round(discs.radius * _SCALE)
    for x, y in _pixels(discs.centres, height):
        pen.ellipse((x - reach, y - reach, x + reach, y + reach), _grey(discs.fill or 0), 0, 2)


def _path(pen: ImageDraw.ImageDraw, path: Path, height: float, box: _Box | None) -> None:
    # A browser can skip a line of one pixel altogether when it shrinks the image.
    width = max(round(path.width * _SCALE), 2)
    for run in filter(None, path.runs):
        if path.fill is not None and len(area := _area_within(run, box) if box else run) > 2:
            pen.polygon(_pixels(area, height), _grey(path.fill))
        if not path.width:
            continue
        outline = [*run, run[0]] if path.closed else run
        for line in _lines_within(outline, box) if box else [outline]:
            for piece in _dashes(line, path.dash) if path.dash else [line]:
                pen.line(_pixels(piece, height), _grey(path.grey), width)


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _cut(points: Sequence[Point], box: _Box, side: int) -> Iterator[tuple[Point, bool]]:
    """The points and the crossings of one side of the box, each with whether it is within."""
    axis, sign = side % 2, 1 if side < 2 else -1
    last, was = points[0], 0.0
    for index, point in enumerate(points):
        depth = sign * (point[axis] - box[side])
        if index and (depth < 0) != (was < 0):
            yield _between(last, point, was / (was - depth)), True
        yield point, depth >= 0
        last, was = point, depth


def _is_within(points: Sequence[Point], box: _Box) -> bool:
    left, bottom, right, top = box
    return all(left <= x <= right and bottom <= y <= top for x, y in points)


def _area_within(corners: Sequence[Point], box: _Box) -> Sequence[Point]:
    for side in range(4):
        if corners:
            corners = [point for point, kept in _cut([*corners, corners[0]], box, side) if kept]
    return corners


def _lines_within(line: Sequence[Point], box: _Box) -> list[Sequence[Point]]:
    lines = [line]
    for side in () if _is_within(line, box) else range(4):
        lines = [
            [point for point, _ in stretch]
            for one in lines
            for kept, stretch in groupby(_cut(one, box, side), key=lambda pair: pair[1])
            if kept
        ]
    return lines


def _dashes(line: Sequence[Point], pattern: Sequence[float]) -> Iterator[Sequence[Point]]:
    lengths = cycle(pattern)
    left, is_ink, dash = next(lengths), True, [line[0]]
    for start, end in pairwise(line):
        while (distance := math.dist(start, end)) > left:
            start = _between(start, end, left / distance)
            if is_ink:
                yield [*dash, start]
            left, is_ink, dash = next(lengths), not is_ink, [start]
        left -= distance
        dash.append(end)
    if is_ink:
        yield dash
