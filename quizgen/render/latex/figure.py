"""Plots as PDF drawing operators, which cost TeX almost nothing. TeX sets their text."""

from functools import lru_cache
from math import copysign

from quizgen.content.scene import Caption, Discs, Frame, Path, lay_out
from quizgen.content.tree import Figure, Point
from quizgen.render.latex.text import line
from quizgen.render.pages.narrow import PLOT_WIDTH

_ANCHORS = {"left": "{0}{.5}", "right": "{1}{.5}", "top": "{.5}{1}"}
_FURTHEST = 30_000
_QUARTER_CIRCLE = 0.5523


@lru_cache(maxsize=64)
def figure(plot: Figure, large: bool = False) -> str:
    scene = lay_out(plot, PLOT_WIDTH if large else None)
    drawn = [
        _path(shape, scene.frame) if isinstance(shape, Path) else _discs(shape)
        for shape in scene.shapes
        if not isinstance(shape, Caption)
    ]
    return "\n".join(
        [
            rf"\begin{{qgplot}}{{{scene.width:.0f}}}{{{scene.height:.0f}}}",
            r"\pdfliteral{",
            *filter(None, drawn),
            "}%",
            *(_caption(shape) for shape in scene.shapes if isinstance(shape, Caption)),
            r"\end{qgplot}",
        ]
    )


def _at(point: Point) -> str:
    x, y = point
    return f"{x:.1f} {y if abs(y) < _FURTHEST else copysign(_FURTHEST, y):.1f}"


@lru_cache(maxsize=512)
def _path(path: Path, frame: Frame) -> str:
    close = " h" * path.closed
    runs = [
        f"{_at(run[0])} m {''.join(f'{_at(p)} l ' for p in run[1:])}{close}"
        for run in path.runs
        if run
    ]
    if not runs:
        return ""
    state = f"q {path.width} w {path.grey} G [{' '.join(map(str, path.dash))}] 0 d 1 j"
    if path.clipped:
        corner = _at((frame.left - 1, frame.bottom - 1))
        state += f" {corner} {_at((frame.width + 2, frame.height + 2))} re W n"
    if path.fill is None:
        return f"{state} {' '.join(runs)} S Q"
    return f"{state} {path.fill} g {' '.join(runs)} {'B' if path.width else 'f'} Q"


def _discs(discs: Discs) -> str:
    r, k = discs.radius, round(discs.radius * _QUARTER_CIRCLE, 2)
    circle = (
        f"{r} 0 m {r} {k} {k} {r} 0 {r} c -{k} {r} -{r} {k} -{r} 0 c "
        f"-{r} -{k} -{k} -{r} 0 -{r} c {k} -{r} {r} -{k} {r} 0 c b"
    )
    dots = "\n".join(f"q 1 0 0 1 {_at(centre)} cm {circle} Q" for centre in discs.centres)
    return dots and f"q 0.7 w {discs.fill} g {dots} Q"


@lru_cache(maxsize=1024)
def _caption(caption: Caption) -> str:
    text = line(caption.text)
    if caption.anchor == "upright":
        text = rf"\rotatebox{{90}}{{{text}}}"
    x, y = caption.at
    anchor = _ANCHORS.get(caption.anchor, "{.5}{.5}")
    return rf"\qgat{{{x:.1f}}}{{{y:.1f}}}{anchor}{{{text}}}"
