"""The tree as Typst markup, in the functions that the preamble defines."""

import re
from functools import cache, lru_cache, partial

from msgspec.structs import replace

from quizgen.content import markdown, tree
from quizgen.content.scene import captions, scene_of
from quizgen.core.errors import QuizgenError
from quizgen.render.html.png import pdf_as_png
from quizgen.render.html.svg import svg
from quizgen.render.pages.direction import is_right_to_left, is_right_to_left_prose
from quizgen.render.pages.filters import between
from quizgen.render.pages.fitting import FIGURE_WIDTH, in_displays
from quizgen.render.pages.markup import Escaped, Filters, Markup, Pictures, add_picture
from quizgen.render.typst.equations import equation
from quizgen.render.typst.strings import argument, quoted
from quizgen.render.typst.table import tables
from quizgen.render.typst.text import described, escape, leftwards, line, with_breaks

# For each anchor: the side that Typst places it by, and how far across and up the figure that is.
_SIDES = {
    "centre": ("center+horizon", 0.5, 0.5),
    "left": ("left+horizon", 0, 0.5),
    "right": ("right+horizon", 1, 0.5),
    "top": ("center+top", 0.5, 1),
    "upright": ("none", 0.5, 0.5),
}

_PRINTED_PIXELS = 2800
"""Across a whole line, to be sharp in print."""
_PACKAGE = re.compile(r'\b(?:import|include)\s*"(@[^"]*)"')


def write_blocks(blocks: tree.Blocks, pictures: Pictures, large: bool, is_tagged: bool) -> str:
    """The source. Any image that it refers to is added to `pictures`, by file name."""
    return "".join([f"{_block(block, pictures, large, is_tagged)}\n\n" for block in blocks])


def _block(block: tree.Block, pictures: Pictures, large: bool, is_tagged: bool) -> str:
    match block:
        case tree.Paragraph():
            return line(block.inlines, is_tagged)
        case tree.Display():
            displays = in_displays(block.tex, large)
            return "".join(f"#qg-display[{equation(t, is_tagged, True, large)}]" for t in displays)
        case tree.Bullets() if _is_simple(block):
            items = (f"[{_block(one, pictures, large, is_tagged)}]" for [one] in block.items)
            start = "" if block.start is None else f"start:{block.start},"
            return f"#qg-items({start}{','.join(items)})"
        case tree.Bullets():
            items = (f"[{write_blocks(one, pictures, large, is_tagged)}]" for one in block.items)
            start = "list(" if block.start is None else f"enum(start:{block.start},"
            return f"#{start}body-indent:.62em,spacing:.42em,{','.join(items)})"
        case tree.Listing():
            code = with_breaks(block.code.expandtabs(4))
            lines = "".join(f"{quoted(text)}," for text in code.split("\n"))
            return f"#qg-code(({lines}))"
        case tree.Grid():
            return tables(block, large, is_tagged)
        case tree.Figure():
            return _figure(block, pictures, large, is_tagged)
        case tree.Picture():
            data, suffix = block.data, block.suffix
            if is_tagged and suffix == ".pdf":
                # PDF/UA lets no other PDF be placed inside.
                data, suffix = pdf_as_png(data, block.width * _PRINTED_PIXELS), ".png"
            name = quoted(add_picture(pictures, data, suffix))
            return f"#qg-image({name},{block.width:.2f},{described(block.description)})"


def _is_simple(bullets: tree.Bullets) -> bool:
    """Whether each item is one paragraph, and all markers are as wide."""
    is_even = bullets.start is None or bullets.start + len(bullets.items) <= 10
    return is_even and all(list(map(type, item)) == [tree.Paragraph] for item in bullets.items)


@lru_cache(maxsize=1024)
def _caption(caption: tree.Caption, width: int, height: int, is_tagged: bool) -> str:
    (x, y), (side, across, up) = caption.at, _SIDES[caption.anchor]
    text = argument(line(caption.text, is_tagged))
    return f"({x - across * width:.1f},{up * height - y:.1f},{side},{text}),"


def _figure(block: tree.Figure, pictures: Pictures, large: bool, is_tagged: bool) -> str:
    """The lines and marks are an image, and Typst puts the text over it."""
    scene = scene_of(block, FIGURE_WIDTH if large else None)
    drawn = tuple(shape for shape in scene.shapes if not isinstance(shape, tree.Caption))
    name = add_picture(pictures, svg(replace(scene, shapes=drawn)).encode(), ".svg")
    width, height = round(scene.width), round(scene.height)
    texts = "".join([_caption(one, width, height, is_tagged) for one in captions(scene)])
    size = f"{width},{height},{2.02 if large else 1}"
    return f"#qg-plot({quoted(name)},{size},{described(block.description)},({texts}))"


def _around(label: str, *pieces: str) -> str:
    """The label with Typst markup in place of each `{}`."""
    source = "".join(between([f"#{quoted(words)};" for words in label.split("{}")], pieces))
    return Escaped(leftwards(source) if is_right_to_left(label) else source)


@lru_cache(maxsize=1024, typed=True)
def _argument(text: str) -> str:
    return Escaped(argument(text if isinstance(text, Escaped) else escape(text)))


def _answer(markup: str) -> str:
    """In bold. Only a formula needs the rule that `qg-answer` adds."""
    return Escaped(f"#qg-answer[{markup}];" if "$" in markup else f"#qg-bold({argument(markup)});")


def _markdown(text: str, large: bool = False, *, is_tagged: bool) -> str:
    blocks = markdown.parse(text)
    source = write_blocks(blocks, {}, large, is_tagged)
    return Escaped(f"#text(dir:rtl)[{source}]" if is_right_to_left_prose(blocks) else source)


def _without_packages(source: str, _: Pictures) -> str:
    if '"@' in source and (package := _PACKAGE.search(source)):
        raise QuizgenError(
            f"A layout imports the Typst package {package[1]}, but nothing is ever downloaded. "
            "Copy what it needs into preamble.typ."
        )
    return source


@cache
def typst_markup(is_tagged: bool) -> Markup:
    filters: Filters = {
        "typ": Escaped,
        "quoted": lambda value: Escaped(quoted(str(value))),
        "answer": _answer,
        "argument": _argument,
        "around": _around,
        "markdown": lru_cache(maxsize=512)(partial(_markdown, is_tagged=is_tagged)),
    }
    lines, blocks = partial(line, is_tagged=is_tagged), partial(write_blocks, is_tagged=is_tagged)
    return Markup("typst", escape, lines, blocks, filters, _without_packages, not is_tagged)
