"""Cutting a file at its headings, into questions and their parts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from quizgen.core import limits
from quizgen.problems.markdown.labels import PASSAGES, labelled
from quizgen.problems.markdown.lines import Line, SlipError

_HEADING = re.compile(r" {0,3}(#{2,6}(?!#)|#(?= |$))(.*)")
_NUMBERING = re.compile(
    r"(?:(?:question|part|q) ?(?:\d+|\(?\b[a-z]\b\)?) ?[.):–—-]|\(?\d{1,4}[.)]|\(?[a-z]\)) +",
    re.IGNORECASE,
)
_OWN_ID = re.compile(r"\{#([^{}]*)\}$")


@dataclass
class Section:
    """A heading, and the lines up to the next. The file's opening has level 0."""

    level: int
    number: int
    heading: str = ""
    lines: list[Line] = field(default_factory=list)
    parts: list["Section"] = field(default_factory=list)
    is_question: bool = False


def outline(lines: Iterable[Line]) -> list[Section]:
    """The questions, and the titles between them."""
    sections = list(_sections(lines))
    levels = {section.level for section in sections}
    level = 2 if 2 in levels else 3 if 3 in levels else max(*levels, 1)
    tops: list[Section] = []
    for section in sections:
        if section.level <= level:
            section.is_question = section.level == level
            tops.append(section)
        elif section.level == level + 1 and tops[-1].is_question:
            tops[-1].parts.append(section)
        else:
            raise SlipError(
                section.number,
                f"in this file {'#' * level} starts a question, and {'#' * (level + 1)} a part of "
                "one. For a heading inside a question, use **bold**.",
            )
    questions = [section for section in tops if section.is_question]
    if extra := questions[limits.MARKDOWN_QUESTIONS :]:
        most = f"{limits.MARKDOWN_QUESTIONS:,}"
        raise SlipError(extra[0].number, f"a file may hold {most} questions. Start another.")
    for question in questions:
        _refuse_too_long(question)
    return tops


def _sections(lines: Iterable[Line]) -> Iterator[Section]:
    section = Section(0, 1)
    for line in lines:
        found = None if line.is_code else _HEADING.match(line.text)
        if not found:
            section.lines.append(line)
            continue
        words = re.sub(r"(?<= )#+$", "", found[2]).strip()
        words = re.sub(r"^\*\*([^*]+)\*\*$", r"\1", words)
        named = labelled(words)
        # "### Solution" is a label. "## Solution: why salt dissolves" is a title.
        is_label = named and named.label in PASSAGES[1:]
        if named and is_label and (not named.value or len(found[1]) > section.level > 1):
            section.lines.append(Line(line.number, words))
            continue
        yield section
        section = Section(len(found[1]), line.number, words)
        if own := _OWN_ID.search(words):
            section.lines.append(Line(line.number, f"Id: {own[1]}"))
            section.heading = words[: own.start()].strip()
        # Without its number, a question keeps its id when it is moved and renumbered.
        if numbering := _NUMBERING.match(section.heading):
            section.heading = section.heading[numbering.end() :]
    yield section


def _refuse_too_long(question: Section) -> None:
    size = sum(len(line.text) + 1 for one in (question, *question.parts) for line in one.lines)
    if size > limits.MARKDOWN_TEXT:
        most = f"{limits.MARKDOWN_TEXT:,}"
        raise SlipError(question.number, f"a question may hold {most} characters at most.")
    if extra := question.parts[limits.MARKDOWN_OPTIONS :]:
        raise SlipError(extra[0].number, f"a question may have {limits.MARKDOWN_OPTIONS} parts.")
