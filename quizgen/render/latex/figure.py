"""A scene as PDF drawing operators, which cost TeX almost nothing. TeX typesets its text."""

from functools import lru_cache
from math import copysign

from quizgen.content.scene import captions, outlines, scene_of
from quizgen.content.tree import Caption, Circles, Figure, Path, Point
from quizgen.render.latex.text import line
from quizgen.render.pages.fitting import FIGURE_WIDTH

_ANCHORS = {"left": "{0}{.5}", "right": "{1}{.5}", "top": "{.5}{1}"}
_FURTHEST = 30_000
_QUARTER_CIRCLE = 0.5523


@lru_cache(maxsize=64)
def figure(block: Figure, large: bool = False) -> str:
    scene = scene_of(block, FIGURE_WIDTH if large else None)
    clip = f" {_at(scene.clip[:2])} {_at(scene.clip[2:])} re W n" if scene.clip else ""
    drawn = [
        _path(shape, clip) if isinstance(shape, Path) else _circles(shape)
        for shape in outlines(scene)
        if not isinstance(shape, Caption)
    ]
    return "\n".join(
        [
            rf"\begin{{qgplot}}{{{scene.width:.0f}}}{{{scene.height:.0f}}}",
            r"\pdfliteral{",
            *filter(None, drawn),
            "}%",
            *map(_caption, captions(scene)),
            r"\end{qgplot}",
        ]
    )


def _at(point: Point) -> str:
    x, y = point
    return f"{x:.1f} {y if abs(y) < _FURTHEST else copysign(_FURTHEST, y):.1f}"


def _dash(lengths: tuple[float, ...]) -> str:
    return f"[{' '.join(f'{length:g}' for length in lengths)}] 0 d"


@lru_cache(maxsize=512)
def _path(path: Path, clip: str) -> str:
    close = " h" * path.closed
    runs = [
        f"{_at(run[0])} m {''.join(f'{_at(p)} l ' for p in run[1:])}{close}"
        for run in path.runs
        if run
    ]
    if not runs:
        return ""
    state = f"q {path.width} w {path.grey} G {_dash(path.dash)} 1 j{clip * path.clipped}"
    if path.fill is None:
        return f"{state} {' '.join(runs)} S Q"
    return f"{state} {path.fill} g {' '.join(runs)} {'B' if path.width else 'f'} Q"


def _circles(circles: Circles) -> str:
    r, k = round(circles.radius, 2), round(circles.radius * _QUARTER_CIRCLE, 2)
    paint = "s" if circles.fill is None else "b" if circles.width else "f"
    circle = (
        f"{r} 0 m {r} {k} {k} {r} 0 {r} c -{k} {r} -{r} {k} -{r} 0 c "
        f"-{r} -{k} -{k} -{r} 0 -{r} c {k} -{r} {r} -{k} {r} 0 c {paint}"
    )
    dash = f" {_dash(circles.dash)}" if circles.dash else ""
    drawn = "\n".join(f"q 1 0 0 1 {_at(centre)} cm {circle} Q" for centre in circles.centres)
    return drawn and f"q {circles.width} w {circles.fill or 0.0} g{dash} {drawn} Q"


@lru_cache(maxsize=1024)
def _caption(caption: Caption) -> str:
    text = line(caption.text)
    if caption.anchor == "upright":
        text = rf"\rotatebox{{90}}{{{text}}}"
    x, y = caption.at
    anchor = _ANCHORS.get(caption.anchor, "{.5}{.5}")
    return rf"\qgat{{{x:.1f}}}{{{y:.1f}}}{anchor}{{{text}}}"
