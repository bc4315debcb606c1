"""Checking a finished key against what it prints, without trusting how it was made."""

import re
from collections.abc import Iterator
from typing import Any

from quizgen.content.plain import plain_line
from quizgen.posing.posed import PosedPart

_LEADING_NUMBER = re.compile(r"−?[\d.]+")


def key_faults(part: PosedPart) -> Iterator[str]:
    key = part.key
    for options in (part.ask.options, part.ask.items):
        if len({plain_line(option.text) for option in options}) < len(options):
            yield f"two options of '{part.name}' print alike"
    if key.accept is None:
        return
    printed = _LEADING_NUMBER.match(plain_line(key.brief)) if part.kind == "number" else None
    answers = [key.answer, *([float(printed[0].replace("−", "-"))] if printed else [])]
    if not all(_accepts(key.accept, answer) for answer in answers):
        yield f"the key's own answer to '{part.name}' lies outside the accepted interval"
    for wrong in key.wrong:
        if _accepts(key.accept, wrong.answer):
            yield f"the mistake '{wrong.name}' of '{part.name}' lies inside the accepted interval"


def _accepts(accept: Any, answer: Any) -> bool:
    if isinstance(answer, list):
        return all(map(_accepts, accept, answer))
    return answer is None or accept is None or bool(accept[0] <= answer <= accept[1])
