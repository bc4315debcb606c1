"""What Moodle expects of a question, whether it comes as XML or as GIFT."""

import re
from decimal import MAX_PREC, Context, Decimal
from typing import NamedTuple

from quizgen.content.readable import readable_line
from quizgen.content.tree import Blocks, Inlines
from quizgen.lms.questions import (
    Bundle,
    CannotCarryError,
    LmsQuestion,
    Match,
    Numeric,
    Range,
    Several,
    Single,
    TextEntry,
)
from quizgen.lms.tasks import said
from quizgen.render.html.writer import Html, escape

_EXACT = Context(prec=MAX_PREC)
_HALF = Decimal("0.5")
_EQUAL_SHARES = frozenset({*range(1, 11), 20})
_LONGEST_NAME = 255
# Moodle puts the box of a typed answer in place of the first five or more underscores.
_BOX = "_" * 12
_BOX_LIKE = re.compile("_{5,}")


class Target(NamedTuple):
    """One answer of a numerical question. Moodle takes the first that fits."""

    centre: str
    tolerance: str
    is_right: bool
    feedback: Inlines


def _target(span: Range, is_right: bool) -> Target:
    centre = _EXACT.multiply(_EXACT.add(span.low, span.high), _HALF)
    tolerance = _EXACT.subtract(span.high, centre)
    shown = span.value if centre == span.value else _EXACT.normalize(centre)
    return Target(f"{shown:f}", f"{_EXACT.normalize(tolerance):f}", is_right, span.feedback)


def targets(number: Numeric) -> list[Target]:
    right = number.right
    found = [_target(right, True), *(_target(wrong, False) for wrong in number.mistakes)]
    if Decimal(found[0].centre) != right.value:
        # A review shows the first right answer, which should be the key's and not a midpoint.
        found.insert(0, Target(f"{right.value:f}", "0", True, right.feedback))
    return found


def patterns(entry: TextEntry) -> list[tuple[str, bool, Inlines]]:
    """Each spelling, whether it is right, and its feedback. A bare `*` would match anything."""
    found = [(text, True, ()) for text in entry.accepted]
    wrong = [(one.text, False, one.feedback) for one in entry.mistakes]
    return [(text.replace("*", r"\*"), is_right, why) for text, is_right, why in (*found, *wrong)]


def has_shares(choice: Several) -> bool:
    """Whether the worth of one tick is on Moodle's fixed list of percentages."""
    return sum(option.is_right for option in choice.options) in _EQUAL_SHARES


def percentages(choice: Single | Several) -> list[str]:
    """Each option's worth. Of several ticks, a wrong one cancels a right one."""
    if isinstance(choice, Single):
        return ["100" if option.is_right else "0" for option in choice.options]
    count = sum(option.is_right for option in choice.options)
    if not has_shares(choice):
        raise CannotCarryError(f"it cannot share marks among {count} right options")
    share = f"{100 / count:.5f}".rstrip("0").rstrip(".")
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
    minutes = f"Time allowed: {bundle.minutes} minute{'s' * (bundle.minutes != 1)}."
    return bundle.instructions + (said(minutes) if bundle.minutes else ())
