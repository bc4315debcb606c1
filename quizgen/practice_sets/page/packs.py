"""A problem's variants as the script reads them, compressed apart from every other problem's."""

import base64
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from quizgen.content.plain import plain_text
from quizgen.content.tree import Paragraph
from quizgen.core.seeds import derive
from quizgen.parts.posed import PosedPart
from quizgen.parts.replies.units import spellings_of
from quizgen.parts.targets import percent_word
from quizgen.practice_sets.page.fields import field_of, instruction_of
from quizgen.problems.posing.data import part_data
from quizgen.problems.posing.posed import Posed
from quizgen.render.html.standalone import as_name, blocks, line


@dataclass(frozen=True)
class Pack:
    text: str
    """Base64 of the deflated JSON."""
    weights: tuple[int, ...]
    """Of the parts, which are the same in every variant."""


def pack(variants: Sequence[Posed]) -> Pack:
    data = json.dumps(list(map(_variant, variants)), separators=(",", ":"))
    text = base64.b64encode(zlib.compress(data.encode())).decode()
    return Pack(text, tuple(part.weight for part in variants[0].parts))


def _variant(posed: Posed) -> dict[str, Any]:
    word = percent_word(plain_text(posed.text))
    return {
        # The same numbers have the same face on any page, so a new page avoids them too.
        "face": f"{derive(json.dumps(posed.parameters, sort_keys=True)) % 2**48:x}",
        "text": blocks(posed.text),
        "steps": list(map(blocks, posed.solution)),
        "parts": [_part(label, part, word) for label, part in posed.labelled],
        "lesson": blocks(posed.lesson),
    }


def with_spellings(key: dict[str, Any]) -> dict[str, Any]:
    """The key with every way to type its unit, so that the script need not know any units."""
    if "unit" not in key:
        return key
    return key | {"spellings": [sorted(ways) for ways in spellings_of(key["unit"])]}


def _part(label: str, part: PosedPart, word: str) -> dict[str, Any]:
    ask, key = part.ask, part.key
    data = with_spellings(part_data(part))
    if word:  # The script looks for it in the prompt.
        data["prompt"] = f"{word}\n{data['prompt']}"
    for mistake, wrong in zip(data["mistakes"], key.wrong, strict=True):
        mistake["explanation"] = line(wrong.explanation)
    answer = blocks(key.full or (Paragraph(key.brief),))
    if key.accepted:
        answer += f'<p class="aside">Accepted: {line(key.accepted)}</p>'
    if key.rubric:
        traps = (f"<em>Not:</em> {line(wrong)} {line(why)}" for wrong, why in key.to_expect)
        answer += "".join(f'<p class="aside">{trap}</p>' for trap in traps)
    return {
        "key": data,
        "label": label,
        "prompt": blocks(ask.prompt),
        "instruction": instruction_of(ask),
        "field": field_of(ask),
        "steps": list(map(blocks, part.solution)),
        "answer": answer,
        "rubric": [as_name(criterion.text) for criterion in key.rubric],
    }
