"""The values of `Tier:`, `Minutes:` and the like."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from quizgen.core.errors import QuizgenError
from quizgen.core.tier import Tier
from quizgen.problems.markdown.entry import Entry, Field
from quizgen.problems.markdown.labels import FIGURES
from quizgen.problems.markdown.lines import SlipError

_YES_OR_NO = {"yes": True, "no": False, "true": True, "false": False}


@dataclass(frozen=True)
class Settings:
    """What a title hands down to the questions under it."""

    tier: Tier = Tier.EASY
    minutes: int | None = None
    tags: tuple[str, ...] = ()
    shuffle: bool | None = None
    """Unless it is said, it depends on the options."""
    figures_as_typed: bool = False

    def changed_by(self, entry: Entry) -> Self:
        tier, minutes, tags, shuffle = map(entry.fields.get, ("tier", "minutes", "tags", "shuffle"))
        return type(self)(
            _tier(tier) if tier else self.tier,
            whole_number(minutes, "Minutes") if minutes else self.minutes,
            tuple(dict.fromkeys([*self.tags, *(_tags(tags) if tags else ())])),
            one_of(shuffle, "Shuffle") if shuffle else self.shuffle,
            self.figures_as_typed or says_as_typed(entry),
        )


def says_as_typed(entry: Entry) -> bool:
    return FIGURES in entry.fields and _bare(entry.fields[FIGURES]) in ("as typed", "yes")


def _bare(field: Field) -> str:
    return field.value.strip("\"'“”‘’*`. ").lower()


def _tier(field: Field) -> Tier:
    try:
        return Tier.parse(re.sub("[–—]", "-", _bare(field)).replace("medium", "moderate"))
    except QuizgenError as error:
        raise SlipError(field.number, str(error)) from None


def _tags(field: Field) -> list[str]:
    # Split at spaces too: `Tags: week1 private` must keep the question out of practice.
    return re.findall(r"[^\s,;#\[\]\"'“”‘’*`]+", _bare(field))


def whole_number(field: Field, label: str) -> int:
    found = re.fullmatch(r"0*([1-9][0-9]{0,2})(?:[.,]0+)?(?: ?min(?:ute)?s?)?", _bare(field))
    if not found:
        raise SlipError(field.number, f"`{label}:` takes a whole number from 1 to 999.")
    return int(found[1])


def one_of(field: Field, label: str, meanings: Mapping[str, bool] = _YES_OR_NO) -> bool:
    if _bare(field) not in meanings:
        first, second, *_ = meanings
        raise SlipError(field.number, f"`{label}:` takes {first} or {second}.")
    return meanings[_bare(field)]


def refuse_fields(entry: Entry, labels: Iterable[str], where: str) -> None:
    """A line that would have no effect is a slip."""
    for label in labels:
        if label in entry.fields:
            number = entry.fields[label].number
            raise SlipError(number, f"`{label.capitalize()}:` has no place {where}.")
