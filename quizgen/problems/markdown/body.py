"""Sorting the lines under a heading into text, options and labelled fields.

Students see only the options, and the text that comes before any option or answer. Every
later line must belong to something, so none is printed or dropped by accident.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from quizgen.core.errors import QuizgenError
from quizgen.core.tier import Tier
from quizgen.problems.markdown.lettered import with_boxes
from quizgen.problems.markdown.lines import (
    BULLET,
    FIGURES,
    SETTINGS,
    AtLine,
    Labelled,
    LineError,
    SourceLine,
)
from quizgen.problems.markdown.outline import HeadedText

TRUTHS = {"yes": True, "no": False, "true": True, "false": False}
_FEEDBACK_MARK = re.compile(rf" *(?:> *|{BULLET} +)")
_BARE_ITEM = re.compile(r" *[-*+•] ")


@dataclass(frozen=True)
class LabelledText(AtLine):
    """A label such as `Answer:`, with the text that follows it."""

    label: str
    lines: list[SourceLine]

    def __str__(self) -> str:
        return f"`{self.label.capitalize()}:`"

    @property
    def value(self) -> str:
        return " ".join(" ".join(line.text for line in self.lines).split())

    @property
    def word(self) -> str:
        return self.value.strip("\"'“”‘’*`. ").lower()

    def whole_number(self) -> int:
        found = re.fullmatch(r"0*([1-9][0-9]{0,2})(?:[.,]0+)?(?: ?min(?:ute)?s?)?", self.word)
        if not found:
            raise self.error(f"{self} must be a whole number from 1 to 999.")
        return int(found[1])

    def yes_or_no(self, meanings: Mapping[str, bool] = TRUTHS) -> bool:
        if self.word not in meanings:
            first, second, *_ = meanings
            raise self.error(f"{self} must be {first} or {second}.")
        return meanings[self.word]


@dataclass
class OptionLine:
    line: SourceLine
    indent: int
    is_right: bool
    feedback: list[SourceLine] = field(default_factory=list)


@dataclass(frozen=True)
class Body(AtLine):
    text: list[SourceLine] = field(default_factory=list)
    options: list[OptionLine] = field(default_factory=list)
    fields: dict[str, LabelledText] = field(default_factory=dict)

    def add(self, line: SourceLine, named: Labelled) -> LabelledText:
        label = "solution" if named.label == "feedback" else named.label
        new = LabelledText(line.number, label, [line.with_text(named.value)])
        if old := self.fields.get(label):
            raise line.error(
                f"{old} is already given on line {old.number}. "
                "Is the heading of a new question missing?"
            )
        if label in SETTINGS and not named.value:
            raise line.error(f"{new} needs a value on the same line.")
        self.fields[label] = new
        return new

    def refuse(self, labels: Iterable[str], where: str) -> None:
        """A line that would have no effect is a mistake."""
        for found in filter(None, map(self.fields.get, labels)):
            raise found.error(f"{found} cannot be used {where}.")

    def says_as_typed(self) -> bool:
        return FIGURES in self.fields and self.fields[FIGURES].word in ("as typed", "yes")


def read_body(section: HeadedText) -> Body:
    body = Body(section.number)
    passage: list[SourceLine] | None = body.text
    option: OptionLine | None = None
    previous = SourceLine(section.number, "")
    for line in with_boxes(section.lines):
        named = line.labelled
        if not line.text and not line.is_code:
            if passage is not None:
                passage.append(line)
        elif box := line.option:
            option = _option(body, line, box, previous)
            passage = None
        elif option and _is_feedback(option, line, named, previous):
            words = named.value if named else _FEEDBACK_MARK.sub("", line.text, count=1)
            option.feedback.append(line.with_text(words.strip()))
        elif named and named.label == "question":
            if passage is not body.text:
                raise line.error("a new question needs a heading of its own.")
            _add_text(body, line.with_text(named.value))
        elif named:
            option, found = None, body.add(line, named)
            if named.label not in SETTINGS:
                passage = found.lines
            elif passage is not body.text:
                passage = None
        elif passage is body.text:
            _add_text(body, line)
        else:
            line.refuse_mistyped_label()
            if passage is None:
                raise stray_line_error(line, option)
            passage.append(line)
        previous = line
    return body


def _add_text(body: Body, line: SourceLine) -> None:
    if not line.is_code:
        line.refuse_mistyped_label()
        line.refuse_odd_box()
        line.refuse_giveaway()
        if re.fullmatch(r" *={3,}", line.text):
            raise line.error("start a heading with ##, and do not underline it.")
    body.text.append(line)


def _option(
    body: Body, line: SourceLine, box: tuple[bool, str], previous: SourceLine
) -> OptionLine:
    is_right, words = box
    if later := next((one for one in body.fields.values() if one.label not in SETTINGS), None):
        raise line.error(
            f"this option comes after {later} on line {later.number}. "
            "Put the options first, and give each question a heading."
        )
    if not body.options and previous in body.text and _BARE_ITEM.match(previous.text):
        raise previous.error(
            "this option has no box: write `- [ ]` or `- [x]`. If it is part of the question, "
            "leave an empty line after it."
        )
    if not words:
        raise line.error("this option has no text.")
    body.options.append(OptionLine(line.with_text(words), line.indent, is_right))
    body.options[-1].line.refuse_giveaway()
    return body.options[-1]


def _is_feedback(
    option: OptionLine, line: SourceLine, named: Labelled | None, previous: SourceLine
) -> bool:
    is_under, touches = line.indent > option.indent, bool(previous.text)
    if line.is_code:
        return False
    if named:
        is_reason = named.label == "feedback" or (named.label == "solution" and is_under)
        return is_reason and (is_under or touches)
    if line.text.lstrip().startswith(">"):
        return is_under or touches
    line.refuse_odd_box()
    return is_under and bool(option.feedback or _FEEDBACK_MARK.match(line.text))


def stray_line_error(line: SourceLine, option: OptionLine | None = None) -> LineError:
    if option and line.indent > option.indent:
        advice = "Keep an option on one line, and start its feedback with `>`."
    elif option and _BARE_ITEM.match(line.text):
        advice = "If it is an option, give it a box: `- [ ]`."
    else:
        advice = "Move it above the options and the answer, or start it with `Solution:`."
    return line.error(f"this line is not in the question or its answer. {advice}")


def read_defaults(section: HeadedText) -> Body:
    """The settings under a title. Its other text is the author's own notes."""
    body = Body(section.number)
    for line in section.lines:
        named = line.labelled
        if line.option or (named and named.label.endswith("answer")):
            raise line.error("this line is not in a question. Start the question with ##.")
        if not named:
            line.refuse_mistyped_label()
            continue
        # A wrapped sentence may happen to reach "id: the first is" at the start of a line.
        is_sentence = line.text[0].islower() and named.value.count(" ") > 2
        if named.label == "tags" or (named.label in SETTINGS and not is_sentence):
            body.add(line, named)
    return body


@dataclass(frozen=True)
class Settings:
    """The settings that a title can give to all the questions under it."""

    tier: Tier = Tier.EASY
    minutes: int | None = None
    tags: tuple[str, ...] = ()
    shuffle: bool | None = None
    """None if it depends on the options."""
    figures_as_typed: bool = False

    def changed_by(self, body: Body) -> Self:
        tier, minutes, tags, shuffle = map(body.fields.get, ("tier", "minutes", "tags", "shuffle"))
        return type(self)(
            _tier(tier) if tier else self.tier,
            minutes.whole_number() if minutes else self.minutes,
            tuple(dict.fromkeys([*self.tags, *(_tags(tags) if tags else ())])),
            shuffle.yes_or_no() if shuffle else self.shuffle,
            self.figures_as_typed or body.says_as_typed(),
        )


def _tier(field: LabelledText) -> Tier:
    try:
        return Tier.parse(re.sub("[–—]", "-", field.word).replace("medium", "moderate"))
    except QuizgenError as error:
        raise field.error(str(error)) from None


def _tags(field: LabelledText) -> list[str]:
    # Split at spaces too: `Tags: week1 private` must keep the question out of practice.
    return re.findall(r"[^\s,;#\[\]\"'“”‘’*`]+", field.word)
