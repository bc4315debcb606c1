"""The tree as LaTeX, in the commands that the preamble defines."""

from functools import lru_cache
from itertools import chain, zip_longest

from pylatex import Tabular

from quizgen.content import markdown, tree
from quizgen.content.plain import bullet
from quizgen.content.scene import captions, scene_of
from quizgen.render.latex.scripts import fill_placeholders
from quizgen.render.latex.text import escape, line, mathematics, may_be_wide
from quizgen.render.pages.direction import is_right_to_left, is_right_to_left_prose
from quizgen.render.pages.filters import between
from quizgen.render.pages.fitting import FIGURE_WIDTH, TablePiece, in_displays, in_pieces
from quizgen.render.pages.markup import Escaped, Filters, Markup, Pictures, add_picture
from quizgen.render.pages.pdf_paths import operators

_ANCHORS = {"left": "{0}{.5}", "right": "{1}{.5}", "top": "{.5}{1}"}


def write_blocks(blocks: tree.Blocks, pictures: Pictures, large: bool = False) -> str:
    """The source. Any image that it refers to is added to `pictures`, by file name."""
    return "\n".join(_block(block, pictures, large) for block in blocks)


def _centred(source: str) -> str:
    return f"\\begin{{qgcentre}}\n{source}\n\\end{{qgcentre}}"


def _block(block: tree.Block, pictures: Pictures, large: bool) -> str:
    match block:
        case tree.Paragraph():
            return rf"{line(block.inlines)}\par"
        case tree.Display():
            return "\n".join(
                rf"\qg{'wide' * may_be_wide(tex)}display{{{mathematics(tex)}}}"
                for tex in in_displays(block.tex, large)
            )
        case tree.Bullets():
            return "\n".join(
                f"\\begin{{qgitem}}{{{bullet(block, index)}}}\n"
                f"{write_blocks(item, pictures, large)}\n\\end{{qgitem}}"
                for index, item in enumerate(block.items)
            )
        case tree.Listing():
            lines = (
                escape(text).replace(" ", r"\ ") for text in block.code.expandtabs(4).split("\n")
            )
            return "\n".join([r"\smallskip", *(rf"\qgcode{{{text}}}" for text in lines)])
        case tree.Grid():
            return _centred(_table(block, large))
        case tree.Figure():
            return _centred(_figure(block, large))
        case tree.Picture():
            name = add_picture(pictures, block.data, block.suffix)
            return _centred(rf"\qgimage{{{block.width:.2f}}}{{{name}}}")


@lru_cache(maxsize=64)
def _figure(block: tree.Figure, large: bool) -> str:
    """Its shapes are raw PDF, which costs TeX almost nothing. TeX typesets its text."""
    scene = scene_of(block, FIGURE_WIDTH if large else None)
    return "\n".join(
        [
            rf"\begin{{qgplot}}{{{scene.width:.0f}}}{{{scene.height:.0f}}}",
            f"\\pdfliteral{{\n{operators(scene)}\n}}%",
            *map(_caption, captions(scene)),
            r"\end{qgplot}",
        ]
    )


@lru_cache(maxsize=1024)
def _caption(caption: tree.Caption) -> str:
    text = line(caption.text)
    if caption.anchor == "upright":
        text = rf"\rotatebox{{90}}{{{text}}}"
    x, y = caption.at
    anchor = _ANCHORS.get(caption.anchor, "{.5}{.5}")
    return rf"\qgat{{{x:.1f}}}{{{y:.1f}}}{anchor}{{{text}}}"


@lru_cache(maxsize=64)
def _table(grid: tree.Grid, large: bool = False) -> str:
    pieces = in_pieces(grid, large)
    return r"\qgpieces" * (len(pieces) > 1) + "\n".join(_tabular(grid, one) for one in pieces)


def _tabular(grid: tree.Grid, piece: TablePiece) -> str:
    specs = [
        one[0] if isinstance(one, str) else f"P{{{one:.3f}}}" for one in piece.columns.values()
    ]
    tabular = Tabular(f"|{'|'.join(specs)}|", width=len(specs), pos="t", booktabs=False)
    tabular.add_hline()
    for r, row in enumerate(piece.rows):
        cells = [line(row[c]) for c in piece.columns]
        labels = len(cells) if grid.header and r == 0 else grid.stub
        cells[:labels] = [rf"\qghead{{{cell}}}" for cell in cells[:labels]]
        if any(r"\frac" in cell for cell in cells):
            cells[-1] += r"\qgtall"
        tabular.add_row(cells, escape=False)
        tabular.add_hline()
    return rf"\begin{{qgfit}}{tabular.dumps()}\end{{qgfit}}"


@lru_cache(maxsize=64)
def _around(label: str, *commands: str) -> str:
    """The label with TeX in place of each `{}`."""
    words = label.split("{}")
    if is_right_to_left(label):
        formulas = [tree.Formula(rf"\mbox{{{command}}}") for command in commands]
        inlines = chain.from_iterable(zip_longest(words, formulas, fillvalue=""))
        return Escaped(line(tuple(inlines)))
    return Escaped("".join(between(list(map(escape, words)), [f"{{{c}}}" for c in commands])))


@lru_cache(maxsize=512)
def _markdown(text: str, large: bool = False) -> str:
    blocks = markdown.parse(text)
    source = write_blocks(blocks, {}, large)
    if is_right_to_left_prose(blocks):
        source = f"\\begin{{qgmirrored}}\n{source}\n\\end{{qgmirrored}}"
    return Escaped(source)


_FILTERS: Filters = {"tex": Escaped, "around": _around, "markdown": _markdown}
LATEX = Markup("latex", escape, line, write_blocks, _FILTERS, fill_placeholders)
