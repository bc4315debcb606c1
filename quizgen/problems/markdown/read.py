"""A Markdown file as problems."""

from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

from quizgen.content.readable import readable_line
from quizgen.content.values import Image, Parsed
from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.files.inputs import read_text
from quizgen.parts.definitions import Part
from quizgen.parts.kinds.number import Number
from quizgen.parts.kinds.written import NumberInWords, Written
from quizgen.problems.authoring.problem import Problem, slug
from quizgen.problems.authoring.question import Question
from quizgen.problems.markdown.body import Body, Settings, read_body, read_defaults
from quizgen.problems.markdown.lines import (
    FIGURES,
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


def read_problems(file: Path) -> tuple[Problem, ...]:
    """The file's questions. A file in which nothing looks like an answer has none."""
    # macOS can save é as e and an accent, which the word lists would not match.
    source = normalize("NFC", read_text(file, limits.MARKDOWN_BYTES))
    typed = [" ".join(text.replace("\u200b", "").split()) for text in source.splitlines()]
    try:
        lines = list(lines_of(source))
        if not looks_like_questions(line.text for line in lines if not line.is_code):
            return ()
        return tuple(_problems(file, outline(lines)))
    except LineError as error:
        if not looks_like_questions(typed):
            return ()
        may_be_notes = not any(map(labelled, typed))
        hint = " If the file contains only notes, start its name with _." if may_be_notes else ""
        raise QuizgenError(f"{file}:{error.line}: {error}{hint}") from None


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
    body, folder = read_body(section), file.parent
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
        parts = [make_part(body, "answer", text, settings, folder)]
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
        body = read_body(section)
        body.refuse(("tier", "minutes", "tags"), "in a part. Move it above the first part")
        name = _name(section, body, names).replace("-", "_")
        if not f"_{name}".isidentifier():
            raise section.error("give this part an `Id:` of letters and digits.")
        name = name if name.isidentifier() else f"part_{name}"
        yield make_part(body, name, _wording(section, body, folder), settings, folder)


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
