"""The tree as plain text, with mathematics left as TeX between dollar signs."""

import re
from collections.abc import Callable
from functools import lru_cache
from textwrap import indent

from quizgen.content import tree

_LONGEST_SHORT_LINE = 32
_COMMAND = re.compile(r"\\[a-zA-Z]+")
_UNPRINTED = re.compile(r"[${}^_\\]")


def plain_line(inlines: tree.Inlines, formula: Callable[[str], str] = "${}$".format) -> str:
    if not inlines:
        return ""
    if len(inlines) == 1 and isinstance(inlines[0], str):
        return inlines[0]
    return "".join([one if isinstance(one, str) else _inline(one, formula) for one in inlines])


@lru_cache(maxsize=2048)
def plain_text(blocks: tree.Blocks) -> str:
    return "\n\n".join(map(_block, blocks))


def _inline(inline: tree.Inline, formula: Callable[[str], str]) -> str:
    if type(inline) is tree.Formula:
        return formula(inline.tex)
    return plain_line(inline.inlines, formula) if isinstance(inline, tree.Styled) else "____"


def _block(block: tree.Block) -> str:
    match block:
        case tree.Paragraph():
            return plain_line(block.inlines).strip()
        case tree.Display():
            return f"$${block.tex}$$"
        case tree.Listing():
            return block.code
        case tree.Bullets():
            return "\n".join(
                f"{bullet(block, index)} {indent(plain_text(item), '  ').lstrip()}"
                for index, item in enumerate(block.items)
            )
        case tree.Grid():
            return "\n".join(f"| {' | '.join(map(plain_line, row))} |" for row in block.rows)
        case tree.Figure() | tree.Picture():
            return f"[Figure: {plain_line(block.description)}]"


def bullet(bullets: tree.Bullets, index: int) -> str:
    return "•" if bullets.start is None else f"{bullets.start + index}."


def short_line(blocks: tree.Blocks) -> tree.Inlines:
    """The text, if it is only a symbol, a formula or a few words. Otherwise nothing."""
    if len(blocks) != 1 or not isinstance(blocks[0], tree.Paragraph):
        return ()
    return blocks[0].inlines if printed_length(blocks[0].inlines) <= _LONGEST_SHORT_LINE else ()


@lru_cache(maxsize=1024)
def printed_length(inlines: tree.Inlines) -> int:
    """About how many characters wide the line is when typeset."""
    return len(_UNPRINTED.sub("", _COMMAND.sub("x", plain_line(inlines))))
