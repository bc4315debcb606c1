"""Blocks of the tree as LaTeX, in the commands that the preamble defines."""

from quizgen.content import tree
from quizgen.content.plain import bullet
from quizgen.render.latex.figure import figure
from quizgen.render.latex.table import table
from quizgen.render.latex.text import escape, line, mathematics, may_be_wide
from quizgen.render.pages.markup import Pictures, add_picture
from quizgen.render.pages.tall import in_displays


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
            return _centred(table(block, large))
        case tree.Figure():
            return _centred(figure(block, large))
        case tree.Picture():
            name = add_picture(pictures, block.data, block.suffix)
            return _centred(rf"\qgimage{{{block.width:.2f}}}{{{name}}}")
