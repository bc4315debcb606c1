"""Which way text runs."""

import unicodedata

from quizgen.content import tree


def direction(text: str) -> str:
    """That of the first letter: "L", "R", or "" if there is none."""
    kinds = (unicodedata.bidirectional(mark) for mark in text)
    return next(("L" if kind == "L" else "R" for kind in kinds if kind in ("L", "R", "AL")), "")


def is_right_to_left(text: str) -> bool:
    return not text.isascii() and direction(text) == "R"


def reads_right_to_left(inlines: tree.Inlines) -> bool:
    return is_right_to_left(_words(inlines))


def _words(inlines: tree.Inlines) -> str:
    return "".join(
        one if isinstance(one, str) else _words(one.inlines) if isinstance(one, tree.Styled) else ""
        for one in inlines
    )


def is_right_to_left_prose(blocks: tree.Blocks) -> bool:
    """Whether the blocks should be mirrored as a whole, bullets and all."""
    prose = [run for run in tree.runs_of(blocks) if any(isinstance(one, str) for one in run)]
    has_table = any(isinstance(block, tree.Grid | tree.Listing) for block in blocks)
    return bool(prose) and not has_table and all(map(reads_right_to_left, prose))
