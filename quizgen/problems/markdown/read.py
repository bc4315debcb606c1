"""A Markdown file as problems."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

from quizgen.content.readable import readable_line
from quizgen.content.values import Image, Parsed
from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.files.inputs import read_text
from quizgen.parts.definitions import Mistake, Part
from quizgen.parts.kinds.number import Number
from quizgen.parts.kinds.text import ShortText, spelling_fault
from quizgen.parts.kinds.written import NumberInWords, Written
from quizgen.parts.replies.words import Spellings
from quizgen.problems.authoring.problem import Problem, slug
from quizgen.problems.authoring.question import Question
from quizgen.problems.markdown.body import (
    Body,
    LabelledText,
    Settings,
    read_body,
    read_defaults,
    stray_line_error,
)
from quizgen.problems.markdown.lines import (
    FIGURES,
    OF_A_NUMBER,
    SETTINGS,
    LineError,
    SourceLine,
    labelled,
    lines_of,
    looks_like_questions,
)
from quizgen.problems.markdown.outline import HeadedText, is_printed, outline
from quizgen.problems.markdown.parts import make_part
from quizgen.problems.markdown.text import inlines_of, passage, phrase, phrase_at

_OF_A_PART = ("answer", "model answer", "rubric", "tolerance", "unit", "tick", "share")
_MINUTES = {Number: 3, Written: 6}
_LONGEST_NAME = 60
_SHORT_TEXT_LABEL = re.compile(
    r"(?i) *(?:[-*+] +)?[*_]{0,3}(accept|wrong|match case)[*_]{0,3} *[:：](?:[*_]{1,3}(?= |$))?(.*)"
)
_SPELLING = re.compile(r'\s*(?:`([^`]+)`|["“]([^"“”]+)["”]|(.+?))\s*(?:,(?=\s)|;|,?$)')


def read_problems(file: Path) -> tuple[Problem, ...]:
    """The file's questions. A file in which nothing looks like an answer has none."""
    # macOS can save é as e and an accent, which the word lists would not match.
    source = normalize("NFC", read_text(file, limits.MARKDOWN_BYTES))
    typed = [" ".join(text.replace("\u200b", "").split()) for text in source.splitlines()]
    try:
        lines = list(lines_of(source))
        if not _has_questions([line.text for line in lines if not line.is_code]):
            return ()
        return tuple(_problems(file, outline(lines)))
    except LineError as error:
        if not _has_questions(typed):
            return ()
        may_be_notes = not any(map(labelled, typed))
        hint = " If the file contains only notes, start its name with _." if may_be_notes else ""
        raise QuizgenError(f"{file}:{error.line}: {error}{hint}") from None


def _has_questions(texts: Sequence[str]) -> bool:
    """Notes may have a stray `Accept:` line, but not under half of their headings."""
    accepts = sum(_short_text_label(text) == "accept" for text in texts)
    headings = sum(text.startswith("## ") for text in texts)
    return 2 * accepts >= max(headings, 1) or looks_like_questions(texts)


def _problems(file: Path, sections: list[HeadedText]) -> Iterator[Problem]:
    defaults = {-1: Settings()}
    names: dict[str, int] = {}
    for section in sections:
        defaults = {level: one for level, one in defaults.items() if level < section.level}
        above = defaults[max(defaults)]
        if section.is_question:
            yield _problem(file, section, above, names)
        else:
            body = read_defaults(section)
            body.refuse(("id", *_OF_A_PART), "outside a question")
            _refuse_shared_figures(body)
            defaults[section.level] = above.changed_by(body)


def _problem(file: Path, section: HeadedText, defaults: Settings, names: dict[str, int]) -> Problem:
    (body, listed), folder = _read_body(section), file.parent
    name = _name(section, body, names)
    settings = defaults.changed_by(body)
    text = _wording(section, body, folder)
    if section.parts:
        if body.options:
            raise section.parts[0].error(
                "this heading starts a part, but the question above it has options. "
                "To start a new question, use one # less."
            )
        body.refuse(_OF_A_PART, "above a question's parts. Move it into one of them")
        _refuse_shared_figures(body)
        parts = list(_parts(section, settings, folder))
        worked = body.fields.get("solution")
        question = Question(
            text, *parts, solution=[passage(worked.lines, folder) if worked else ()]
        )
    else:
        body.refuse(("share",), "in a question with one part")
        parts = [_as_short_text(make_part(body, "answer", text, settings, folder), listed)]
        question = Question(*parts)
    heading = phrase_at(section, section.heading or name)
    return Problem(
        id=f"{slug(file.stem)}/{name}",
        title=readable_line(inlines_of(heading)).rstrip("."),
        tier=settings.tier,
        minutes=settings.minutes or sum(map(_minutes, parts)),
        draw=None,
        pose=lambda: question,
        tags=settings.tags,
        apart=(),
        pooled=True,
        upgrade=None,
        file=file,
        line=section.number,
    )


def _minutes(part: Part) -> int:
    if isinstance(part, NumberInWords):
        return _MINUTES[Number]
    return 1 if part.space == 1 else _MINUTES.get(type(part), 1)


def _refuse_shared_figures(body: Body) -> None:
    """If one number of figures applied to many answers, a count would be asked as 2.00."""
    if not body.says_as_typed():
        body.refuse((FIGURES,), "here, unless it says `as typed`")


def _parts(question: HeadedText, settings: Settings, folder: Path) -> Iterator[Part]:
    names: dict[str, int] = {}
    for section in question.parts:
        body, listed = _read_body(section)
        body.refuse(("tier", "minutes", "tags"), "in a part. Move it above the first part")
        name = _name(section, body, names).replace("-", "_")
        if not f"_{name}".isidentifier():
            raise section.error("give this part an `Id:` of letters and digits.")
        name = name if name.isidentifier() else f"part_{name}"
        part = make_part(body, name, _wording(section, body, folder), settings, folder)
        yield _as_short_text(part, listed)


def _name(section: HeadedText, body: Body, taken: dict[str, int]) -> str:
    own = body.fields.get("id")
    name = slug(own.value if own else section.heading)
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME + 1].rpartition("-")[0] or name[:_LONGEST_NAME]
    at = own or section
    if not name:
        raise at.error("this needs a name. Put words in the heading, or add `Id: name`.")
    if name in taken:
        raise at.error(
            f"line {taken[name]} has the id '{name}' too. Add a line such as `Id: {name}-2`."
        )
    taken[name] = at.number
    return name


def _wording(section: HeadedText, body: Body, folder: Path) -> list[Parsed | Image]:
    """What students read."""
    text = passage(body.text, folder)
    if not is_printed(section, text):
        return text
    line = SourceLine(section.number, section.heading)
    line.refuse_giveaway()
    return [phrase([line]), *text]


def _short_text_label(text: str) -> str:
    return found[1].lower() if (found := _SHORT_TEXT_LABEL.match(text)) else ""


def _read_body(section: HeadedText) -> tuple[Body, list[LabelledText]]:
    """The body, and its `Accept:`, `Wrong:` and `Match case:` lines.

    These are labels only where there is no other answer. Anywhere else they are ordinary text,
    as they are in many a model answer.
    """
    lines = section.lines
    labels = ["" if line.is_code else _short_text_label(line.text) for line in lines]
    has_answer = any(
        line.option or (line.labelled and line.labelled.label.endswith("answer")) for line in lines
    )
    if "accept" not in labels or has_answer or section.parts:
        return read_body(section), []
    listed: list[LabelledText] = []
    others: list[SourceLine] = []
    is_in_answer = False
    for index, (line, label) in enumerate(zip(lines, labels, strict=True)):
        first, named = labels.index("accept"), line.labelled
        if label == "wrong" and index < first:
            raise line.error(
                "put `Wrong:` after `Accept:`. If students are to see this line, write `Wrong\\:`."
            )
        if index == first:
            # All that applies to an answer's place among the lines applies to this one.
            others.append(line.with_text("Model answer: listed"))
        if label:
            value = _SHORT_TEXT_LABEL.sub(r"\2", line.text)
            listed.append(LabelledText(line.number, label, [line.with_text(value)]))
            is_in_answer = index >= first
        elif not is_in_answer or not line.text or (named and named.label != "feedback"):
            others.append(line)
            is_in_answer &= not named or named.label in SETTINGS
        elif listed[-1].label == "wrong" and (named or line.text.lstrip().startswith(">")):
            words = named.value if named else line.text.lstrip("> ")
            listed[-1].lines.append(line.with_text(words))
        else:
            raise stray_line_error(line)
    body = read_body(replace(section, lines=others))
    body.refuse(("rubric", *OF_A_NUMBER), "together with `Accept:`")
    return body, listed


def _as_short_text(part: Part, listed: Sequence[LabelledText]) -> Part:
    if not listed:
        return part
    match_case = any(one.yes_or_no() for one in listed if one.label == "match case")
    right = [text for one in listed if one.label == "accept" for text in _spellings(one)]
    mistakes = {}
    for one in (one for one in listed if one.label == "wrong"):
        wrong = _spellings(one)
        if both := [
            text for text in wrong if Spellings(right, {}, match_case).is_among(text, right)
        ]:
            advice = " If capitals count, add `Match case: yes`." * (not match_case)
            raise one.error(f"`{both[0]}` is both accepted and wrong.{advice}")
        why = phrase(one.lines[1:]) if one.lines[1:] else phrase_at(one, "This is not accepted.")
        mistakes[Mistake(wrong[0], why)] = wrong
    return ShortText(
        part.name,
        part.prompt,
        answer=right,
        mistakes=mistakes,
        match_case=match_case,
        solution=part.solution,
        weight=part.weight,
        fixed=True,
    )


def _spellings(listed: LabelledText) -> list[str]:
    """Between commas or semicolons. Quotes or backticks keep a spelling that has one together."""
    spellings = [
        "".join(found).strip() for found in _SPELLING.findall(listed.lines[0].text.strip())
    ]
    if not spellings:
        raise listed.error(f"{listed} needs its spellings on the same line.")
    for spelling in spellings:
        if fault := spelling_fault(spelling):
            raise listed.error(f"`{spelling:.40}` {fault}.")
    return spellings
