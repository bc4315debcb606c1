"""A scene's lines and shapes as PDF drawing operators. Its text is left to the caller."""

from functools import lru_cache

from quizgen.content.scene import outlines
from quizgen.content.tree import Caption, Circles, Path, Point, Scene

_QUARTER_CIRCLE = 0.5523


def operators(scene: Scene) -> str:
    clip = f" {_at(scene.clip[:2])} {_at(scene.clip[2:])} re W n" if scene.clip else ""
    drawn = [
        _path(shape, clip) if isinstance(shape, Path) else _circles(shape)
        for shape in outlines(scene)
        if not isinstance(shape, Caption)
    ]
    return "\n".join(filter(None, drawn))


def as_pdf(scene: Scene) -> bytes:
    """A page of the operators alone."""
    content, size = operators(scene), _at((scene.width, scene.height))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {size}]/Resources<<>>/Contents 4 0 R>>",
        f"<</Length {len(content)}>>stream\n{content}\nendstream",
    ]
    body, index = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
    for number, one in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{one}\nendobj\n"
    return f"{body}{index}trailer<</Size 5/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF".encode()


def _at(point: Point) -> str:
    return f"{point[0]:.1f} {point[1]:.1f}"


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
