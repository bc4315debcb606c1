"""Text that has no placeholders, and has been read already."""

from quizgen.content.tree import Blocks
from quizgen.content.values import Verbatim


class Parsed(Verbatim):
    """A source with its blocks. It goes wherever a text goes, and is never filled."""

    blocks: Blocks

    def __new__(cls, source: str, blocks: Blocks) -> "Parsed":
        text = super().__new__(cls, source)
        text.blocks = blocks
        return text
