"""What makes two questions the same question."""

import re
from functools import partial

from quizgen.authoring.draw import PEOPLE
from quizgen.content.plain import plain_line, plain_text
from quizgen.content.tree import Blocks, Figure, Picture
from quizgen.posing.posed import Posed

_PERSON = re.compile(rf"(?:{'|'.join(PEOPLE)})\b")
_without_people = partial(_PERSON.sub, "")


def face_of(posed: Posed) -> tuple[tuple[str, ...], Blocks]:
    """The words and figures that a student sees, apart from option order and people's names."""
    blocks = [*posed.text]
    offered: list[str] = []
    for part in posed.parts:
        blocks += part.ask.prompt + part.ask.form
        offered += (plain_line(option.text) for option in part.ask.options + part.ask.items)
    words = sorted(map(_without_people, [plain_text(tuple(blocks)), *offered]))
    return tuple(words), tuple([block for block in blocks if type(block) in (Figure, Picture)])
