"""What Moodle expects of a question, whether it comes as XML or as GIFT."""

import re
from decimal import MAX_PREC, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from quizgen.content.readable import readable_line
from quizgen.content.tree import Blocks, Inlines, Paragraph
from quizgen.lms.questions import (
    Bundle,
    CannotCarryError,
    LmsQuestion,
    Match,
    NumberRange,
    Numeric,
    Several,
    Single,
    TextEntry,
    decimal,
)
from quizgen.render.html.writer import Html, escape

_EXACT = Context(prec=MAX_PREC)
_HALF = Decimal("0.5")
_EQUAL_SHARES = frozenset({*range(1, 11), 20})
_LONGEST_NAME = 255
# Moodle puts the box of a typed answer in place of the first five or more underscores.
_BOX = "_" * 12
_BOX_LIKE = re.compile("_{5,}")


class TypedAnswer(NamedTuple):
    """One answer of a numerical or short-answer question. Moodle takes the first that fits."""

    text: str
    tolerance: str
    """Empty for text."""
    is_right: bool
    feedback: Inlines


def typed_answers(response: Numeric | TextEntry) -> list[TypedAnswer]:
    if isinstance(response, TextEntry):
        right = [_spelling(text, True, ()) for text in response.accepted]
        return right + [_spelling(one.text, False, one.feedback) for one in response.mistakes]
    key = response.right
    found = [_range(key, True), *(_range(wrong, False) for wrong in response.mistakes)]
    if Decimal(found[0].text) != key.value:
        # A review shows the first right answer, which should be the key's and not a midpoint.
        found.insert(0, TypedAnswer(f"{key.value:f}", "0", True, key.feedback))
    return found


def _spelling(text: str, is_right: bool, feedback: Inlines) -> TypedAnswer:
    # A bare `*` would match anything.
    return TypedAnswer(text.replace("*", r"\*"), "", is_right, feedback)


def _range(span: NumberRange, is_right: bool) -> TypedAnswer:
    centre = _EXACT.multiply(_EXACT.add(span.low, span.high), _HALF)
    tolerance = _EXACT.subtract(span.high, centre)
    shown = span.value if centre == span.value else _EXACT.normalize(centre)
    return TypedAnswer(f"{shown:f}", f"{_EXACT.normalize(tolerance):f}", is_right, span.feedback)


def has_shares(choice: Several) -> bool:
    """Whether the worth of one tick is on Moodle's fixed list of percentages."""
    return sum(option.is_right for option in choice.options) in _EQUAL_SHARES


def percentages(choice: Single | Several) -> list[str]:
    """Each option's worth. Of several ticks, a wrong one cancels a right one."""
    if isinstance(choice, Single):
        return ["100" if option.is_right else "0" for option in choice.options]
    count = sum(option.is_right for option in choice.options)
    if not has_shares(choice):
        raise CannotCarryError(f"it cannot divide marks among {count} right options")
    share = decimal(Fraction(100, count))
    return [share if option.is_right else f"-{share}" for option in choice.options]


def plain(inlines: Inlines) -> str:
    """A dropdown's option. It cannot be styled, but Moodle still strips what looks like a tag."""
    return escape(readable_line(inlines))


def pairs(match: Match, html: Html) -> list[tuple[str, str]]:
    """Each item with its option, and then the spare options, each with an empty item."""
    used = {index for _, index in match.items}
    spare = [("", plain(text)) for index, text in enumerate(match.options) if index not in used]
    return [(html.line(text), plain(match.options[index])) for text, index in match.items] + spare


def answer_line(number: Numeric, box: str, html: Html) -> str:
    label = f"{html.line(number.label)} = " if number.label else ""
    unit = f" {html.line(number.unit)}" if number.unit else ""
    return f"<p>{label}{box}{unit}</p>"


def stem(item: LmsQuestion, html: Html) -> str:
    """The text of an item whose one task is of a type of Moodle's own."""
    [task] = item.tasks
    text = html.blocks(item.text + task.prompt)
    if not isinstance(task.response, Numeric | TextEntry):
        return text
    text = _BOX_LIKE.sub(lambda run: "&#95;" * len(run[0]), text)
    if isinstance(task.response, Numeric) and (task.response.label or task.response.unit):
        return text + answer_line(task.response, _BOX, html)
    return text


def name(text: str) -> str:
    """A question's or a category's name, which Moodle treats as HTML with no tags."""
    escaped = escape(" ".join(text.split())).replace("\\", "&#92;")
    if len(escaped) <= _LONGEST_NAME:
        return escaped
    return re.sub("&[^;]*$", "", escaped[: _LONGEST_NAME - 1]) + "…"


def category(*names: str) -> str:
    """A slash in a name is doubled, and kept apart from the single ones between names."""
    doubled = (name(one).replace("/", "//") for one in names)
    return "/".join(["$course$/top", *(re.sub("^(?=/)|(?<=/)$", " ", one) for one in doubled)])


def instructions(bundle: Bundle) -> Blocks:
    """A file cannot set up a quiz, so these go in a description that the teacher can add."""
    return bundle.instructions + ((Paragraph((bundle.time_allowed,)),) if bundle.minutes else ())
