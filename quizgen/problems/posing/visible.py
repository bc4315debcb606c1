"""What makes two questions the same question."""

import re
from functools import lru_cache, partial

from quizgen.content.plain import plain_line, plain_text
from quizgen.content.tree import Blocks, Figure, Picture
from quizgen.problems.authoring.draw import PEOPLE
from quizgen.problems.posing.posed import Posed

_PERSON = re.compile(rf"(?:{'|'.join(PEOPLE)})\b")
_without_people = lru_cache(maxsize=2048)(partial(_PERSON.sub, ""))


def face_of(posed: Posed) -> tuple[tuple[str, ...], Blocks]:
    """The words and figures that a student sees, apart from option order and people's names."""
    texts = [posed.text]
    offered: list[str] = []
    for part in posed.parts:
        texts.append(part.ask.prompt + part.ask.form)
        for option in part.ask.options + part.ask.items:
            offered.append(plain_line(option.text))
    words = [*map(_without_people, map(plain_text, texts)), *sorted(map(_without_people, offered))]
    images = [block for text in texts for block in text if type(block) in (Figure, Picture)]
    return tuple(words), tuple(images)
