"""Posing the parts that are answered with options: choices, matchings and orderings."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from quizgen.content.appearance import appearance
from quizgen.content.fill import fill_line
from quizgen.content.option_references import closing
from quizgen.content.plain import plain_line
from quizgen.content.tree import Bullets, Inlines, Paragraph
from quizgen.core.errors import AuthorError, UnsuitableError, suggestion
from quizgen.core.letters import letter
from quizgen.core.lists import one_each
from quizgen.parts.definitions import (
    Choice,
    Matching,
    Mistake,
    MultipleChoice,
    Options,
    Ordering,
    Part,
    TrueFalse,
)
from quizgen.parts.posed import Key, Option, Pairs, Ranks, Ticks, Wrong
from quizgen.parts.solving.context import Desk, Solved
from quizgen.parts.solving.instructions import Instruction

_LONGEST_BRIEF = 32


def _name(key: object) -> str:
    return key.name if isinstance(key, Mistake) else str(key)


def _is_letter(text: Inlines) -> bool:
    return len(plain_line(text)) == 1 and plain_line(text).isupper()


class _Offer:
    """A part's options or items, in their printed order."""

    def __init__(self, part: Part, which: str, given: Options, shuffle: bool, desk: Desk) -> None:
        texts = given if isinstance(given, Mapping) else {text: text for text in given}
        filled = {_name(key): fill_line(text, desk.scope) for key, text in texts.items()}
        if len(set(map(appearance, filled.values()))) < len(given):
            raise UnsuitableError(f"two {which} of '{part.name}' print alike")
        if len(filled) < (2 if which == "options" else 1):
            raise UnsuitableError(f"'{part.name}' has too few {which}")
        self.part, self.which, self.texts, self.shuffle = part, which, filled, shuffle
        # "B. P" would puzzle a reader, so options that are letters label themselves.
        self.are_letters = which == "options" and all(map(_is_letter, filled.values()))
        self.mistakes = [key for key in texts if isinstance(key, Mistake)]
        names = list(filled)
        self.order = desk.layout.order(part.name, which, names, shuffle)
        may_refer = shuffle and which == "options" and not isinstance(part, Ordering)
        if may_refer and (last := closing(tuple(map(plain_line, filled.values())))):
            placed = [name for name in self.order if names.index(name) not in last]
            placed += [names[at] for at in last]
            self.order, self.shuffle = desk.layout.order(part.name, which, placed, False), False

    def label(self, name: str) -> str:
        if self.are_letters:
            return plain_line(self.texts[name])
        index = self.order.index(name)
        return letter(index) if self.which == "options" else str(index + 1)

    def labels(self, names: Iterable[str]) -> Inlines:
        return (", ".join(map(self.label, names)) or "none",)

    def printed(self) -> tuple[Option, ...]:
        return tuple(Option(name, self.label(name), self.texts[name]) for name in self.order)

    def known(self, key: object) -> str:
        name = _name(key)
        if name not in self.texts:
            raise AuthorError(
                f"'{name}' is not among the {self.which} of '{self.part.name}'."
                + suggestion(name, self.texts),
                f'"{self.part.name}"',
            )
        return name

    def all_known(self, keys: Iterable[object]) -> list[str]:
        """A string is one name, unless it is none and each of its letters is."""
        if isinstance(keys, str) and (keys in self.texts or not set(keys) <= self.texts.keys()):
            keys = [keys]
        return [self.known(key) for key in keys]

    def spelled_out(self, name: str) -> Inlines:
        return (
            self.texts[name] if self.are_letters else (f"{self.label(name)}: ", *self.texts[name])
        )

    def briefly(self, name: str) -> Inlines:
        is_short = len(plain_line(self.texts[name])) <= _LONGEST_BRIEF
        return self.spelled_out(name) if is_short else (self.label(name),)


def _wrong(
    part: Part,
    answer: Any,
    normal: Callable[[Any], Any],
    shown: Callable[[Any], Inlines],
    desk: Desk,
) -> tuple[Wrong, ...]:
    # Redrawing whenever a wrong method hits the right option would make the answer guessable.
    found = ((mistake, normal(gives)) for mistake, gives in desk.mistakes(part))
    return tuple(desk.wrong(m, gives, shown(gives)) for m, gives in found if gives != answer)


def _single(part: Part, offer: _Offer, normal: Callable[[Any], str], desk: Desk) -> Solved:
    answer = desk.settle(part, normal)
    wrong = _wrong(part, answer, normal, offer.briefly, desk) + tuple(
        desk.wrong(m, m.name, offer.briefly(m.name)) for m in offer.mistakes if m.name != answer
    )
    brief, whole = offer.briefly(answer), offer.spelled_out(answer)
    key = Key(answer, brief, () if brief == whole else (Paragraph(whole),), wrong=wrong)
    field = Ticks(offer.printed(), shuffled=offer.shuffle)
    return Solved("choice", Instruction("tick_one"), field, key)


def solve_choice(part: Choice, desk: Desk) -> Solved:
    offer = _Offer(part, "options", part.options, part.shuffle, desk)
    return _single(part, offer, offer.known, desk)


def solve_true_false(part: TrueFalse, desk: Desk) -> Solved:
    words = one_each(part.words, 2)
    if len(words) != 2:
        raise AuthorError(
            f'\'{part.name}\' needs two words, as in ("Yes", "No").', f'"{part.name}"'
        )
    offer = _Offer(part, "options", {"true": words[0], "false": words[1]}, False, desk)

    def normal(truth: object) -> str:
        if truth not in (True, False):
            raise AuthorError(f"'{part.name}' needs True or False, not {truth!r}.", part.name)
        return "true" if truth else "false"

    return _single(part, offer, normal, desk)


def solve_multiple(part: MultipleChoice, desk: Desk) -> Solved:
    offer = _Offer(part, "options", part.options, part.shuffle, desk)

    def normal(keys: Iterable[object]) -> list[str]:
        return sorted(set(offer.all_known(keys)), key=offer.order.index)

    answer = desk.settle(part, normal)
    if not answer:
        raise UnsuitableError(f"no option of '{part.name}' is right")
    wrong = _wrong(part, answer, normal, offer.labels, desk) + tuple(
        desk.wrong(m, [m.name], (f"ticks {offer.label(m.name)}",))
        for m in offer.mistakes
        if m.name not in answer
    )
    full = Bullets(tuple((Paragraph(offer.spelled_out(name)),) for name in answer))
    key = Key(answer, offer.labels(answer), () if offer.are_letters else (full,), wrong=wrong)
    field = Ticks(offer.printed(), several=True, shuffled=offer.shuffle)
    return Solved("multiple", Instruction("tick_all"), field, key)


def solve_matching(part: Matching, desk: Desk) -> Solved:
    items = _Offer(part, "items", part.items, part.shuffle, desk)
    offer = _Offer(part, "options", part.options, not part.reuse, desk)

    def normal(pairs: Mapping[object, object]) -> dict[str, str]:
        named = {items.known(item): offer.known(option) for item, option in pairs.items()}
        return {item: named[item] for item in items.order if item in named}

    def shown(pairs: Mapping[str, str]) -> Inlines:
        return (", ".join(f"{items.label(i)}–{offer.label(o)}" for i, o in pairs.items()),)

    answer = desk.settle(part, normal)
    if len(answer) < len(items.order):
        raise AuthorError(f"an item of '{part.name}' has no answer.", f'"{part.name}"')
    if not part.reuse and len(set(answer.values())) < len(answer):
        raise AuthorError(f"'{part.name}' uses an option twice: set reuse.", f'"{part.name}"')
    lines = ((*items.texts[item], " → ", *offer.spelled_out(to)) for item, to in answer.items())
    full = Bullets(tuple((Paragraph(line),) for line in lines), start=1)
    key = Key(answer, shown(answer), (full,), wrong=_wrong(part, answer, normal, shown, desk))
    field = Pairs(items.printed(), offer.printed(), part.reuse, part.shuffle)
    return Solved("matching", Instruction("classify" if part.reuse else "match"), field, key)


def solve_ordering(part: Ordering, desk: Desk) -> Solved:
    offer = _Offer(part, "options", part.options, True, desk)

    def normal(keys: Iterable[object]) -> list[str]:
        names = offer.all_known(keys)
        if sorted(names) != sorted(offer.order):
            raise AuthorError(f"'{part.name}' must list every option once.", f'"{part.name}"')
        return names

    answer = desk.settle(part, normal)
    wrong = _wrong(part, answer, normal, offer.labels, desk)
    full = Bullets(tuple((Paragraph(offer.spelled_out(name)),) for name in answer), start=1)
    key = Key(answer, offer.labels(answer), () if offer.are_letters else (full,), wrong=wrong)
    return Solved("ordering", Instruction("order"), Ranks(offer.printed()), key)
