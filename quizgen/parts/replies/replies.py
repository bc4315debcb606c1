"""Reading a typed reply into the form of its part's answer."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from quizgen.core.limits import REPLY_CHARACTERS
from quizgen.parts.algebra.samples import read_for
from quizgen.parts.algebra.tokens import IllegibleError
from quizgen.parts.record import PartRecord
from quizgen.parts.replies.numbers import (
    Number,
    UnreadableError,
    read_quantity,
    tidy,
    without_markup,
)
from quizgen.parts.replies.percent import in_scale_of_key
from quizgen.parts.replies.words import spelt_out, without_label

BY_HAND = ("written", "drawing")

Typed: TypeAlias = str | Sequence[str]
"""One text, or a text for each box of a table, a matching or an ordering."""
Readings: TypeAlias = tuple[Any, ...]

_GAPS = ("", "-", "_")
_NO_NUMBER = Number((), is_percent=False)
_NOTHING = ("none", "{}", "∅")
_BRACKETED = re.compile(r"[(\[<⟨]([^()\[\]<>⟨⟩]*)[)\]>⟩]")
_ITEM_AND_LABEL = re.compile(r"([0-9]+)[ .:=)>→-]*([a-z]+|[_-])[ ,;]*")


def read_reply(part: PartRecord, typed: Typed) -> Readings:
    """Each thing that the reply may mean: one, or two where a comma is in doubt.

    Numbers are Fractions and options are names. A table is a flat list of the cells asked.
    A box left empty is None, and a reply that is empty altogether has no readings.
    """
    if part.kind in BY_HAND:
        raise UnreadableError("this part is marked by hand")
    boxes = [typed] if isinstance(typed, str) else typed
    if sum(map(len, boxes)) > REPLY_CHARACTERS:
        raise UnreadableError(f"it is over {REPLY_CHARACTERS:,} characters long")
    if all(tidy(box) in _GAPS for box in boxes):
        return ()
    if part.kind in _AS_TYPED:
        return _AS_TYPED[part.kind](part, "; ".join(boxes).strip().replace("\n", "; ").strip("; "))
    if isinstance(typed, str):
        return _READERS[part.kind](part, tidy(typed.replace("\n", "; ")).strip("; "))
    filled = (tidy(box) or "-" for box in boxes)
    if part.kind == "table":
        return _cells(part, list(filled))
    return _READERS[part.kind](part, "; ".join(filled))


def asked_cells(rows: Sequence[Sequence[Any]]) -> list[Any]:
    """A table's cells in reading order, without those that are printed for the student."""
    return [cell for row in rows for cell in row if cell is not None]


def _quantity(part: PartRecord, text: str) -> Number:
    return read_quantity(without_label(without_markup(text), part.label or ""), part.unit or "")


def _number(part: PartRecord, text: str) -> Readings:
    return in_scale_of_key(part, [_quantity(part, text)], [[part.accept]])[0]


def _expression(part: PartRecord, text: str) -> Readings:
    try:
        return (read_for(text, part.accept),)
    except IllegibleError as error:
        raise UnreadableError(str(error)) from None


def _split(text: str, commas_separate: bool) -> list[str]:
    """The numbers of a list. A comma before a space always separates."""
    text = re.sub(r" (?=[%/])|(?<=/) ", "", text)
    return [one for one in re.split(r"[ ;|,]" if commas_separate else r",? |[;|]", text) if one]


def _split_into(count: int, text: str) -> list[str]:
    pieces = _split(text, commas_separate=False)
    return pieces if len(pieces) == count else _split(text, commas_separate=True)


def _table(part: PartRecord, text: str) -> Readings:
    return _cells(part, _split_into(len(asked_cells(part.answer)), re.sub(r"[][()]", " ", text)))


def _cells(part: PartRecord, texts: list[str]) -> Readings:
    count = len(asked_cells(part.answer))
    if len(texts) != count:
        raise UnreadableError(f"it needs {count} numbers, row by row, with - for an empty box")
    numbers = [_NO_NUMBER if text in _GAPS else _quantity(part, text) for text in texts]
    cells = in_scale_of_key(part, numbers, [[ends] for ends in asked_cells(part.accept)])
    first, last = ([cell[which] if cell else None for cell in cells] for which in (0, -1))
    return (first,) if first == last else (first, last)


def _names(part: PartRecord, text: str) -> list[str | None]:
    """The options that a list of labels stands for: `A, C`, `a c` or `AC`."""
    by_label = {option.label.lower(): option.name for option in part.options or ()}
    words = [word for word in re.split(r"[ ,;.&+/|<>→()\[\]{}]+", text) if word not in ("", "and")]
    if all(len(label) == 1 for label in by_label):
        words = list("".join(words))
    if not words or any(word not in by_label and word not in _GAPS for word in words):
        raise UnreadableError(f"its options are {', '.join(sorted(by_label)).upper()}")
    return [by_label.get(word) for word in words]


def _choice(part: PartRecord, typed: str) -> Readings:
    options, text = part.options or [], tidy(typed)
    if all(text != option.label.lower() for option in options):
        for option in options:
            if text == f"{option.label.lower()}: {tidy(option.text)}":
                return (option.name,)
        if (index := spelt_out(typed, [option.text for option in options])) is not None:
            return (options[index].name,)
    [ticked] = _multiple(part, text)
    return (ticked[0] if len(ticked) == 1 else ticked,)


def _multiple(part: PartRecord, text: str) -> Readings:
    names = [] if text in _NOTHING else [name for name in _names(part, text) if name]
    # A word such as "bad" or "added" can be spelt in labels, but no ticks repeat.
    if len(set(names)) < len(names):
        raise UnreadableError("it gives an option twice")
    return (names,)


def _ordering(part: PartRecord, text: str) -> Readings:
    return (_boxes(part, text, len(part.answer)),)


def _boxes(part: PartRecord, text: str, count: int) -> list[str | None]:
    names = _names(part, text)
    if len(names) != count and None in names:  # B-A-C
        names = _names(part, re.sub(r"(?<=[a-z])-(?=[a-z])|->", " ", text))
    if len(names) != count:
        raise UnreadableError(f"it needs {count} letters, in order, with - for an empty box")
    return names


def _matching(part: PartRecord, text: str) -> Readings:
    items = {item.label: item.name for item in part.items or ()}
    if not re.match(r"[0-9]", text):
        return (dict(zip(items.values(), _boxes(part, text, len(items)), strict=True)),)
    pairs = _ITEM_AND_LABEL.findall(text)
    labels = dict(pairs)
    if _ITEM_AND_LABEL.sub("", text) or len(labels) < len(pairs) or labels.keys() - items.keys():
        raise UnreadableError(f"it needs one letter for each of the items 1 to {len(items)}")
    return ({name: _boxes(part, labels.get(item, "-"), 1)[0] for item, name in items.items()},)


def _tuples(part: PartRecord, text: str) -> Readings:
    if text in _NOTHING:
        return ([],)
    text = re.sub(r"[{}$]|\band\b", " ", text).strip()
    known = [*part.answer, *(one for mistake in part.mistakes for one in mistake.answer)]
    groups = _BRACKETED.findall(text)
    if groups and _BRACKETED.sub("", text).strip(" ,;"):
        raise UnreadableError("it needs each tuple in brackets, such as (1, 2), (3, 4)")
    width = len(known[0]) if known else len(_split(groups[0], True)) if groups else 1
    if width == 1:
        are_whole = all(one[0] == int(one[0]) for one in known)
        return _single_numbers(part, "; ".join(groups) or text, are_whole)
    rows = [_split_into(width, group) for group in groups or text.split(";")]
    if any(len(row) != width for row in rows):
        raise UnreadableError(f"it needs {width} numbers in each pair of brackets")
    return _tuple_readings(part, rows)


def _single_numbers(part: PartRecord, text: str, are_whole: bool) -> Readings:
    """`1,5` is two numbers where whole ones are asked for. Elsewhere it may be one."""
    ways = (False,) if ";" in text else (True,) if are_whole else (True, False)
    lists = [_split(text, commas_separate) for commas_separate in ways]
    possible = [one for one in lists if one and all(piece.count(",") < 2 for piece in one)]
    if not possible:
        raise UnreadableError("it needs a list of numbers, such as 1, 2, 3")
    return tuple(way for one in possible for way in _tuple_readings(part, [[n] for n in one]))


def _tuple_readings(part: PartRecord, rows: list[list[str]]) -> Readings:
    columns = []
    for index, texts in enumerate(zip(*rows, strict=True)):
        ranges = [[one[index]] * 2 for one in part.answer]
        column = [_quantity(part, text) for text in texts]
        columns.append(in_scale_of_key(part, column, [ranges] * len(column)))
    numbers = list(zip(*columns, strict=True))

    def reading(which: int) -> list[tuple[Fraction, ...]]:
        return sorted({tuple(number[which] for number in row) for row in numbers})

    first, last = reading(0), reading(-1)
    return (first,) if first == last else (first, last)


# Capitals matter in a unit, a variable and an option, so these are not tidied first.
_AS_TYPED = {"number": _number, "expression": _expression, "choice": _choice}
_READERS: dict[str, Callable[[PartRecord, str], Readings]] = {
    "table": _table,
    "multiple": _multiple,
    "ordering": _ordering,
    "matching": _matching,
    "tuples": _tuples,
}
