"""Sorting the lines under a heading into text, options and labelled fields.

Students see only the options, and the text that comes before any option or answer. Every
later line must belong to something, so none is printed or dropped by accident.
"""

import re
from dataclasses import dataclass, field

from quizgen.problems.markdown import labels
from quizgen.problems.markdown.labels import BULLET, SETTINGS, Labelled
from quizgen.problems.markdown.lettered import with_boxes
from quizgen.problems.markdown.lines import Line, SlipError
from quizgen.problems.markdown.outline import Section

_FEEDBACK_MARK = re.compile(rf" *(?:> *|{BULLET} +)")
_BARE_ITEM = re.compile(r" *[-*+•] ")


@dataclass
class Field:
    number: int
    lines: list[Line]

    @property
    def value(self) -> str:
        return " ".join(" ".join(line.text for line in self.lines).split())


@dataclass
class Option:
    line: Line
    indent: int
    is_right: bool
    feedback: list[Line] = field(default_factory=list)


@dataclass
class Entry:
    number: int
    text: list[Line] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    fields: dict[str, Field] = field(default_factory=dict)

    def add(self, line: Line, named: Labelled) -> Field:
        label = "solution" if named.label == "feedback" else named.label
        if label in self.fields:
            raise SlipError(
                line.number,
                f"there is already a `{label.capitalize()}:` on line {self.fields[label].number}. "
                "Does a new question lack its heading?",
            )
        if label in SETTINGS and not named.value:
            raise SlipError(line.number, f"`{label.capitalize()}:` needs a value on its line.")
        self.fields[label] = Field(line.number, [Line(line.number, named.value)])
        return self.fields[label]


def read_entry(section: Section) -> Entry:
    entry = Entry(section.number)
    passage: list[Line] | None = entry.text
    option: Option | None = None
    previous = Line(section.number, "")
    for line in with_boxes(section.lines):
        named = None if line.is_code else labels.labelled(line.text)
        if not line.text and not line.is_code:
            if passage is not None:
                passage.append(line)
        elif box := labels.option_in(line):
            option = _option(entry, line, box, previous)
            passage = None
        elif option and _is_feedback(option, line, named, previous):
            words = named.value if named else _FEEDBACK_MARK.sub("", line.text, count=1)
            option.feedback.append(Line(line.number, words.strip()))
        elif named and named.label == "question":
            if passage is not entry.text:
                raise SlipError(line.number, "a new question needs a heading of its own.")
            _add_text(entry, Line(line.number, named.value))
        elif named:
            option, found = None, entry.add(line, named)
            if named.label not in SETTINGS:
                passage = found.lines
            elif passage is not entry.text:
                passage = None
        elif passage is entry.text:
            _add_text(entry, line)
        elif passage is not None:
            if not line.is_code:
                labels.refuse_mistyped_label(line)
            passage.append(line)
        else:
            raise _stray(line, option)
        previous = line
    return entry


def _add_text(entry: Entry, line: Line) -> None:
    if not line.is_code:
        labels.refuse_mistyped_label(line)
        labels.refuse_odd_box(line)
        labels.refuse_giveaway(line)
        if re.fullmatch(r" *={3,}", line.text):
            raise SlipError(line.number, "start a heading with ##, and do not underline it.")
    entry.text.append(line)


def _option(entry: Entry, line: Line, box: tuple[bool, str], previous: Line) -> Option:
    is_right, words = box
    if later := next((label for label in entry.fields if label not in SETTINGS), None):
        raise SlipError(
            line.number,
            f"this option follows the `{later.capitalize()}:` on line "
            f"{entry.fields[later].number}. Put options first, and give each question a heading.",
        )
    if not entry.options and previous in entry.text and _BARE_ITEM.match(previous.text):
        raise SlipError(
            previous.number,
            "this option has no box: write `- [ ]` or `- [x]`. If it is part of the question, "
            "leave an empty line after it.",
        )
    if not words:
        raise SlipError(line.number, "this option has no text.")
    entry.options.append(Option(Line(line.number, words), line.indent, is_right))
    labels.refuse_giveaway(entry.options[-1].line)
    return entry.options[-1]


def _is_feedback(option: Option, line: Line, named: Labelled | None, previous: Line) -> bool:
    is_under, touches = line.indent > option.indent, bool(previous.text)
    if line.is_code:
        return False
    if named:
        is_reason = named.label == "feedback" or (named.label == "solution" and is_under)
        return is_reason and (is_under or touches)
    if line.text.lstrip().startswith(">"):
        return is_under or touches
    labels.refuse_odd_box(line)
    return is_under and bool(option.feedback or _FEEDBACK_MARK.match(line.text))


def _stray(line: Line, option: Option | None) -> SlipError:
    if not line.is_code:
        labels.refuse_mistyped_label(line)
    if option and line.indent > option.indent:
        advice = "Keep an option on one line, and start its feedback with `>`."
    elif option and _BARE_ITEM.match(line.text):
        advice = "If it is an option, give it a box: `- [ ]`."
    else:
        advice = "Move it above the options and the answer, or start it with `Solution:`."
    return SlipError(line.number, f"this line belongs to nothing. {advice}")


def read_defaults(section: Section) -> Entry:
    """The settings under a title. Its other text is the author's own notes."""
    entry = Entry(section.number)
    for line in (line for line in section.lines if not line.is_code):
        named = labels.labelled(line.text)
        if labels.option_in(line) or (named and named.label.endswith("answer")):
            raise SlipError(line.number, "this belongs to no question. Start one with ##.")
        # A wrapped sentence may happen to reach "id: the first is" at the start of a line.
        if (
            named
            and line.text[0].islower()
            and named.label != "tags"
            and named.value.count(" ") > 2
        ):
            continue
        if named and named.label in SETTINGS:
            entry.add(line, named)
        elif not named:
            labels.refuse_mistyped_label(line)
    return entry
