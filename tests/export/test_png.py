"""Plots as raster images."""

import io

import pytest
from PIL import Image

from quizgen.content.tree import Caption, Formula, Markers, Path, Scene
from quizgen.render.html import lettering
from quizgen.render.html.png import as_png

SIDE, SCALE = 100, 3
BLACK, WHITE = 0, 255


def painted(*shapes):
    data, ending = as_png(Scene(SIDE, SIDE, shapes, (19, 19, 62, 62)))
    assert ending == ".png"
    return Image.open(io.BytesIO(data)).convert("L")


def grey(image, x, y):
    return image.getpixel((x * SCALE, (SIDE - y) * SCALE))


def ink(image):
    """The left, bottom, right and top of what is drawn, in points."""
    left, top, right, bottom = image.point(lambda level: WHITE - level).getbbox()
    return left / SCALE, SIDE - bottom / SCALE, right / SCALE, SIDE - top / SCALE


def test_dots_are_solid_and_rings_hide_what_is_behind_them():
    line = Path([[(0, 70), (100, 70)]], 1)
    image = painted(line, Markers([(30, 40)], "dot"), Markers([(60, 70)], "ring"))
    assert [grey(image, *at) for at in ((30, 40), (50, 70), (60, 70))] == [BLACK, BLACK, WHITE]


@pytest.mark.parametrize("dash", [(), (4, 2.5)])
def test_a_line_stops_at_the_frame_however_far_it_goes(dash):
    image = painted(Path([[(-1e9, -1e9), (1e9, 1e9)]], 1, dash=dash, clipped=True))
    assert ink(image) == pytest.approx((20, 20, 80, 80), abs=3)


def test_a_curve_that_leaves_the_frame_is_not_joined_along_its_edge():
    image = painted(Path([[(30, 30), (30, 200), (70, 200), (70, 30)]], 1, clipped=True))
    assert [grey(image, x, 80) for x in (30, 50, 70)] == [BLACK, WHITE, BLACK]


def test_shading_is_cut_to_the_frame():
    corners = [(50, 50), (500, 50), (500, 500), (50, 500)]
    outside = [(0, 0), (5, 0), (5, 5)]
    image = painted(Path([corners, outside], 0, fill=0.87, closed=True, clipped=True))
    assert ink(image) == pytest.approx((50, 50, 80, 80), abs=1)
    assert grey(image, 79, 79) == pytest.approx(0.87 * WHITE, abs=2)


def test_dashes_keep_their_rhythm_across_corners():
    image = painted(Path([[(x, 50) for x in range(0, 100, 3)]], 1, dash=(6, 4)))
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
    monkeypatch.setattr(lettering, "_SPARE_FONTS", ())
    texts = [*"αβγδεζηθικλμνξπρστυφχψωϕΓΔΘΛΞΠΣΦΨΩ−-≈≤≥≠∞√×°éëÿy2²₂ŷ", "x\u0304", "x"]
    masks = [lettering.lettering(text) for text in texts]
    assert [text for text, mask in zip(texts, masks, strict=True) if not mask.getbbox()] == []
    assert len({mask.tobytes() for mask in masks}) == len(texts)
    with pytest.raises(lettering.NoGlyphError, match="試"):
        lettering.lettering("試")
