"""Recognising an option that has no name but its wording, after that wording is corrected."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import TYPE_CHECKING, TypeVar
from unicodedata import normalize

from quizgen.content.typography import with_scripts
from quizgen.content.values import Parsed
from quizgen.parts.definitions import Mistake
from quizgen.parts.posed import Layout

if TYPE_CHECKING:
    from quizgen.parts.kinds.choice import Choice
    from quizgen.parts.kinds.multiple import MultipleChoice

_Ticked = TypeVar("_Ticked", "Choice", "MultipleChoice")

_ALIKE = 0.6
# A change to any of these makes another option, however few letters it takes.
_SUBSTANCE = re.compile(
    r"\$[^$]+\$|`[^`]+`|\d+(?:[.,]\d+)*|[+<>=%−]|(?<!\w)-|\b(?:not?|never|none|cannot)\b|n['’]t\b",
    re.IGNORECASE,
)


def with_printed_names(part: _Ticked, layout: Layout, several: bool) -> _Ticked:
    """The part with each reworded option under its printed name."""
    if not (printed := layout.printed.get((part.name, "options"))):
        return part
    if not isinstance(part.options, Mapping) or not all(
        isinstance(text, Parsed) for text in part.options.values()
    ):
        return part
    names = [key.name if isinstance(key, Mistake) else key for key in part.options]
    former = _read_otherwise(
        dict(zip(names, map(str, part.options.values()), strict=True)), printed
    )
    left = [name for name in printed if name not in former.values()]
    former |= _former_names([name for name in names if name not in former], left)

    def renamed(key: str | Mistake) -> str | Mistake:
        if isinstance(key, Mistake):
            return replace(key, name=former.get(key.name, key.name))
        return former.get(key, key)

    answer = list(map(renamed, part.answer)) if several else renamed(part.answer)
    options = {renamed(key): text for key, text in part.options.items()}
    return replace(part, options=options, answer=answer)


def _read_otherwise(sources: Mapping[str, str], printed: Sequence[str]) -> dict[str, str]:
    """Names that differ only in how their source's marks were read: 2*3*4 once printed as 234."""
    lost = {_without_marks(name): name for name in printed if name not in sources}
    new = ((name, _without_marks(text)) for name, text in sources.items() if name not in printed)
    return {name: lost.pop(bare) for name, bare in new if bare in lost}


def _without_marks(text: str) -> str:
    return re.sub(r"""[✓✔*_$`\\"“”'‘’\s]""", "", normalize("NFC", with_scripts(text)))


def _former_names(names: Sequence[str], printed: Sequence[str]) -> dict[str, str]:
    """Pairs of a new wording and a lost one, where each is plainly the nearest to the other."""
    new = [name for name in names if name not in printed]
    lost = [name for name in printed if name not in names]
    nearest = {name: _nearest(name, lost) for name in new}
    return {name: old for name, old in nearest.items() if old and _nearest(old, new) == name}


def _nearest(name: str, others: Sequence[str]) -> str | None:
    ranked = sorted(((_likeness(name, other), other) for other in others), reverse=True)
    if not ranked or ranked[0][0] < _ALIKE or (ranked[1:] and ranked[1][0] == ranked[0][0]):
        return None
    return ranked[0][1]


def _likeness(first: str, second: str) -> float:
    if _SUBSTANCE.findall(first) != _SUBSTANCE.findall(second):
        return 0
    one, other = sorted([first.lower(), second.lower()])
    return SequenceMatcher(None, one, other, autojunk=False).ratio()
