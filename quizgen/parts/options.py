"""What the kinds with options share: their printed order and labels, and reading labels back."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from quizgen.content.appearance import appearance
from quizgen.content.option_references import closing
from quizgen.content.plain import plain_line
from quizgen.content.tree import Blocks, Bullets, Inlines, Paragraph
from quizgen.core.errors import AuthorError, UnsuitableError, suggestion
from quizgen.core.letters import letter
from quizgen.parts.definitions import Mistake, Options, Part
from quizgen.parts.keys import GAPS, NOTHING, OptionRecord
from quizgen.parts.posed import Option
from quizgen.parts.replies.numbers import UnreadableError

if TYPE_CHECKING:
    from quizgen.parts.solving.context import Solver

NO_LABEL = "?"
"""A reply that names no option."""

_LONGEST_BRIEF = 32


def _name(key: object) -> str:
    return key.name if isinstance(key, Mistake) else str(key)


def _is_letter(text: Inlines) -> bool:
    return len(plain_line(text)) == 1 and plain_line(text).isupper()


class OptionList:
    """A part's options or items, in their printed order."""

    def __init__(
        self,
        part: Part,
        which: str,
        given: Options,
        shuffle: bool,
        solver: "Solver",
        may_refer: bool = True,
    ) -> None:
        """Options that `may_refer` to the others, as "none of the above" does, come last."""
        texts = given if isinstance(given, Mapping) else {text: text for text in given}
        filled = {_name(key): solver.line(text) for key, text in texts.items()}
        if len(set(map(appearance, filled.values()))) < len(given):
            raise UnsuitableError(f"two {which} of '{part.name}' print alike")
        if len(filled) < (2 if which == "options" else 1):
            raise UnsuitableError(f"'{part.name}' has too few {which}")
        self.part, self.which, self.texts, self.shuffle = part, which, filled, shuffle
        # "B. P" would puzzle a reader, so options that are letters label themselves.
        self.are_letters = which == "options" and all(map(_is_letter, filled.values()))
        self.mistakes = [key for key in texts if isinstance(key, Mistake)]
        names = list(filled)
        self.order = solver.layout.order(part.name, which, names, shuffle)
        if shuffle and may_refer and (last := closing(tuple(map(plain_line, filled.values())))):
            placed = [name for name in self.order if names.index(name) not in last]
            placed += [names[at] for at in last]
            self.order, self.shuffle = solver.layout.order(part.name, which, placed, False), False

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

    def listed(self, names: Iterable[str], start: int | None = None) -> Blocks:
        """A list of these options in full, unless their labels say it all."""
        items = tuple((Paragraph(self.spelled_out(name)),) for name in names)
        return () if self.are_letters else (Bullets(items, start),)


def records(options: Iterable[Option]) -> list[OptionRecord]:
    return [OptionRecord(name=o.name, label=o.label, text=plain_line(o.text)) for o in options]


def labels_of(options: Sequence[OptionRecord], names: Iterable[str]) -> str:
    labels = {option.name: option.label for option in options}
    return " ".join(labels[name] for name in names)


def _read_labels(options: Sequence[OptionRecord], text: str) -> list[str | None]:
    """The options that a list of labels means: `A, C`, `a c` or `AC`. A gap is None."""
    by_label = {option.label.lower(): option.name for option in options}
    words = [word for word in re.split(r"[ ,;.&+/|<>→()\[\]{}]+", text) if word not in ("", "and")]
    if all(len(label) == 1 for label in by_label):
        words = list("".join(words))
    if not words or any(word not in by_label and word not in GAPS for word in words):
        raise UnreadableError(f"its options are {', '.join(sorted(by_label)).upper()}")
    return [by_label.get(word) for word in words]


def read_ticks(options: Sequence[OptionRecord], text: str) -> list[str]:
    names = [] if text in NOTHING else [name for name in _read_labels(options, text) if name]
    # A word such as "bad" or "added" can be spelt in labels, but no ticks repeat.
    if len(set(names)) < len(names):
        raise UnreadableError("it gives an option twice")
    return names


def read_boxes(options: Sequence[OptionRecord], text: str, count: int) -> list[str | None]:
    names = _read_labels(options, text)
    if len(names) != count and None in names:  # B-A-C
        names = _read_labels(options, re.sub(r"(?<=[a-z])-(?=[a-z])|->", " ", text))
    if len(names) != count:
        raise UnreadableError(f"it needs {count} letters, in order, with - for an empty box")
    return names
