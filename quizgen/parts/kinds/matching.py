"""An option for each of several items."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from quizgen.content.plain import plain_text
from quizgen.content.tree import Bullets, Inlines, Paragraph
from quizgen.core.errors import AuthorError
from quizgen.core.seeds import derive
from quizgen.parts.cues import Rules
from quizgen.parts.definitions import Options, Part
from quizgen.parts.instructions import Instruction
from quizgen.parts.keys import AnswerKey, ReplyMark, Samples, Typed, tidied
from quizgen.parts.kinds.choice import by_option_text
from quizgen.parts.options import OptionList, labels_of, read_boxes, records
from quizgen.parts.posed import Layout, Option, Pairs, PosedPart, PrintedKey
from quizgen.parts.replies.numbers import UnreadableError
from quizgen.parts.whole_answers import among_whole_answers, swapped

if TYPE_CHECKING:
    from quizgen.parts.solving.context import Solver

_Reading: TypeAlias = dict[str, str | None]

_ITEM_AND_LABEL = re.compile(r"([0-9]+)[ .:=)>→-]*([a-z]+|[_-])[ ,;]*")


@dataclass(frozen=True, kw_only=True)
class Matching(Part):
    """An option for each item. The answer maps items' names to options' names.

    Set `reuse` to classify: an option may then serve several items, or none.
    """

    items: Options
    options: Options
    reuse: bool = False
    shuffle: bool = True

    needs_room: ClassVar[bool] = False

    def solve(self, solver: "Solver") -> PosedPart:
        items = OptionList(self, "items", self.items, self.shuffle, solver, may_refer=False)
        options = OptionList(self, "options", self.options, not self.reuse, solver)

        def names_of(pairs: Mapping[object, object]) -> dict[str, str]:
            named = {items.known(item): options.known(option) for item, option in pairs.items()}
            return {item: named[item] for item in items.order if item in named}

        def shown(pairs: Mapping[str, str]) -> Inlines:
            return (", ".join(f"{items.label(i)}–{options.label(o)}" for i, o in pairs.items()),)

        answer = solver.settle(self, names_of)
        if len(answer) < len(items.order):
            raise AuthorError(f"an item of '{self.name}' has no answer.", f'"{self.name}"')
        if not self.reuse and len(set(answer.values())) < len(answer):
            raise AuthorError(f"'{self.name}' uses an option twice: set reuse.", f'"{self.name}"')
        found = solver.other_answers(self, answer, names_of)
        mistakes, wrong = solver.expect((m, pairs, shown(pairs)) for m, pairs in found)
        lines = ((*items.texts[i], " → ", *options.spelled_out(to)) for i, to in answer.items())
        full = Bullets(tuple((Paragraph(line),) for line in lines), start=1)
        field = Pairs(items.printed(), options.printed(), self.reuse, self.shuffle)
        key = MatchingKey(
            answer=answer,
            mistakes=mistakes,
            options=records(field.options),
            items=records(field.items),
        )
        instruction = Instruction("classify" if self.reuse else "match")
        return self.posed(key, PrintedKey(shown(answer), (full,), wrong=wrong), field, instruction)

    def from_reply(self, reply: dict[str, str] | str, is_named: bool, solver: "Solver") -> object:
        # Asked as a choice, it shows nothing of the student's own working.
        return None if isinstance(reply, str) else reply


class MatchingKey(AnswerKey[dict[str, str], _Reading], frozen=True, kw_only=True, tag="matching"):
    """A mistake's answer may speak of only some of the items."""

    is_ticked: ClassVar[bool] = True

    def options_in(self, answer: dict[str, str]) -> Sequence[str]:
        return [answer[item.name] for item in self.items if item.name in answer]

    def _read(self, typed: Typed, prompt: str) -> tuple[_Reading, ...]:
        text, items = tidied(typed), {item.label: item.name for item in self.items}
        if not re.match(r"[0-9]", text):
            names = read_boxes(self.options, text, len(items))
        else:
            pairs = _ITEM_AND_LABEL.findall(text)
            labels = dict(pairs)
            if _ITEM_AND_LABEL.sub("", text) or len(labels) < len(pairs) or labels.keys() - items:
                needed = f"it needs one letter for each of the items 1 to {len(items)}"
                raise UnreadableError(needed)
            names = [read_boxes(self.options, labels.get(item, "-"), 1)[0] for item in items]
        return (dict(zip(items.values(), names, strict=True)),)

    def _credit(self, reading: _Reading, answer: dict[str, str]) -> Fraction:
        return Fraction(sum(reading.get(item) == to for item, to in answer.items()), len(answer))

    def _mistakes_in(self, reading: _Reading) -> Iterator[str]:
        for mistake in self.mistakes:
            pairs = mistake.answer.items()
            if pairs <= reading.items() and not pairs <= self.answer.items():
                yield mistake.name

    def samples(self) -> Samples:
        names = self.options_in(self.answer)
        others = (next(one.name for one in self.options if one.name != name) for name in names)
        right = labels_of(self.options, names)
        return Samples(right, labels_of(self.options, others), f"{right} {right}")

    def to_follow(self, reading: _Reading, mark: ReplyMark, unrounded: bool) -> object:
        return None if None in reading.values() else reading

    def as_choice(self, part: PosedPart, layout: Layout) -> PosedPart:
        field, (seed, held) = part.ask.field, layout.for_options(part.name)
        assert isinstance(field, Pairs)
        items = _as_listed(field.items, layout.prompts.get(part.name, "")) if held else None
        if items is None:
            items, held = field.items, ()

        def with_another_option(names: list[str], place: int) -> list[str]:
            others = [option.name for option in field.options if option.name != names[place]]
            return [*names[:place], others[derive(seed, place) % len(others)], *names[place + 1 :]]

        right = [self.answer[item.name] for item in items]
        change = with_another_option if field.reuse or len(right) < 2 else swapped
        return among_whole_answers(part, right, change, seed, held).adding(_listed(items))

    def blind_rules_as_choice(self, part: PosedPart, seed: int) -> Rules:
        return by_option_text(self.as_choice(part, Layout(seed)))


def _listed(items: Sequence[Option], start: int = 1) -> Bullets:
    return Bullets(tuple((Paragraph(item.text),) for item in items), start=start)


def _as_listed(items: Sequence[Option], prompt: str) -> Sequence[Option] | None:
    """The items in the order of a printed prompt's list, if at most one is reworded since."""
    lines = prompt.rpartition("\n\n")[2].splitlines()
    places = {
        place: item
        for place, line in enumerate(lines)
        for item in items
        if plain_text((_listed([item], place + 1),)) == line
    }
    others = [item for item in items if item not in places.values()]
    if len(lines) != len(items) or others[1:]:
        return None
    return [places.get(place) or others[0] for place in range(len(items))]
