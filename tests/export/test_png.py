"""Scenes as raster images."""

import io

import pytest
import typst
from PIL import Image

from quizgen.content.tree import Caption, Formula, Markers, Path, Scene
from quizgen.render.html import png
from quizgen.render.html.png import as_png
from quizgen.render.pages import fonts

SIDE, SCALE = 100, 2.25
BLACK, WHITE = 0, 255


def line(*points, **style):
    return Path((points,), 1, **style)


def painted(*shapes):
    data, ending = as_png(Scene(SIDE, SIDE, shapes, (19, 19, 62, 62)))
    assert ending == ".png"
    return Image.open(io.BytesIO(data)).convert("L")


def grey(image, x, y):
    return image.getpixel((int(x * SCALE), int((SIDE - y) * SCALE)))


def ink(image):
    """The left, bottom, right and top of what is drawn, in points."""
    left, top, right, bottom = image.point(lambda level: WHITE - level).getbbox()
    return left / SCALE, SIDE - bottom / SCALE, right / SCALE, SIDE - top / SCALE


def test_dots_are_solid_and_rings_hide_what_is_behind_them():
    dot, ring = Markers(((30, 40),), "dot"), Markers(((60, 70),), "ring")
    image = painted(line((0, 70), (100, 70)), dot, ring)
    assert [grey(image, *at) for at in ((30, 40), (50, 70), (60, 70))] == [BLACK, BLACK, WHITE]


@pytest.mark.parametrize("dash", [(), (4, 2.5)])
def test_a_line_stops_at_the_frame_however_far_it_goes(dash):
    image = painted(line((-1e9, -1e9), (1e9, 1e9), dash=dash, clipped=True))
    assert ink(image) == pytest.approx((20, 20, 80, 80), abs=3)


def test_a_curve_that_leaves_the_frame_is_not_joined_along_its_edge():
    image = painted(line((30, 30), (30, 200), (70, 200), (70, 30), clipped=True))
    assert [grey(image, x, 80) for x in (30, 50, 70)] == [BLACK, WHITE, BLACK]


def test_shading_is_cut_to_the_frame():
    corners = ((50, 50), (500, 50), (500, 500), (50, 500))
    outside = ((0, 0), (5, 0), (5, 5))
    image = painted(Path((corners, outside), 0, fill=0.87, closed=True, clipped=True))
    assert ink(image) == pytest.approx((50, 50, 81, 81), abs=1)
    assert grey(image, 79, 79) == pytest.approx(0.87 * WHITE, abs=2)


def test_dashes_keep_their_rhythm_across_corners():
    image = painted(line(*((x, 50) for x in range(0, 100, 3)), dash=(6, 4)))
    assert [grey(image, x, 50) for x in (3, 8, 53, 58)] == [BLACK, WHITE, BLACK, WHITE]


def test_captions_stand_where_they_are_anchored():
    def box(anchor):
        return ink(painted(Caption((50, 50), ("rate ", Formula(r"\lambda")), anchor)))

    assert box("left")[0] == pytest.approx(50, abs=1)
    assert box("right")[2] == pytest.approx(50, abs=1)
    assert box("top")[3] == pytest.approx(50, abs=1.5)
    left, bottom, right, top = box("upright")
    assert top - bottom > 2 * (right - left)
    assert (top + bottom) / 2 == pytest.approx(50, abs=1)


def test_greek_signs_and_accents_need_no_font_of_the_machines(monkeypatch):
    bare = typst.Compiler(ignore_system_fonts=True)
    monkeypatch.setattr(fonts, "compiler", lambda: bare)
    monkeypatch.setattr(png, "_label", png._label.__wrapped__)
    monkeypatch.setattr(fonts, "can_print", fonts.can_print.__wrapped__)
    texts = [*"αβγδεζηθικλμνξπρστυφχψωϕΓΔΘΛΞΠΣΦΨΩ−-≈≤≥≠∞√×°éëÿy2²₂ŷ", "x\u0304", "x"]
    images = [painted(Caption((50, 50), (text,))) for text in texts]
    assert [
        text for text, one in zip(texts, images, strict=True) if one.getextrema()[0] > 128
    ] == []
    assert len({image.tobytes() for image in images}) == len(texts)
    with pytest.raises(fonts.MissingFontError, match="試"):
        painted(Caption((50, 50), ("試",)))
