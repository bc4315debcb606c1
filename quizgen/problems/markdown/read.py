"""A Markdown file as problems."""

from collections.abc import Iterator
from pathlib import Path

from quizgen.content import tree
from quizgen.content.parsed import Parsed
from quizgen.content.readable import readable_line
from quizgen.content.values import Image
from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.files.inputs import read_text
from quizgen.parts.definitions import Number, NumberInWords, Part, Written
from quizgen.problems.authoring.problem import Problem, slug
from quizgen.problems.authoring.question import Question
from quizgen.problems.markdown.entry import Entry, read_defaults, read_entry
from quizgen.problems.markdown.headings import is_printed
from quizgen.problems.markdown.labels import (
    FIGURES,
    labelled,
    looks_like_questions,
    refuse_giveaway,
)
from quizgen.problems.markdown.lines import Line, SlipError, lines_of
from quizgen.problems.markdown.outline import Section, outline
from quizgen.problems.markdown.parts import make_part
from quizgen.problems.markdown.prose import passage, phrase
from quizgen.problems.markdown.settings import Settings, refuse_fields, says_as_typed

_OF_A_PART = ("answer", "model answer", "rubric", "tolerance", "unit", "tick", "share")
_MINUTES = {Number: 3, Written: 6}
_LONGEST_NAME = 60


def read_problems(file: Path) -> tuple[Problem, ...]:
    """The file's questions. A file in which nothing looks like an answer has none."""
    source = read_text(file, limits.MARKDOWN_BYTES)
    typed = [" ".join(text.replace("\u200b", "").split()) for text in source.splitlines()]
    try:
        lines = list(lines_of(source))
        if not looks_like_questions(line.text for line in lines if not line.is_code):
            return ()
        return tuple(_problems(file, outline(lines)))
    except SlipError as slip:
        if not looks_like_questions(typed):
            return ()
        may_be_notes = not any(map(labelled, typed))
        hint = " If the file holds only notes, start its name with _." if may_be_notes else ""
        raise QuizgenError(f"{file}:{slip.line}: {slip}{hint}") from None


def _problems(file: Path, sections: list[Section]) -> Iterator[Problem]:
    defaults = {-1: Settings()}
    names: dict[str, int] = {}
    for section in sections:
        defaults = {level: one for level, one in defaults.items() if level < section.level}
        above = defaults[max(defaults)]
        if section.is_question:
            yield _problem(file, section, above, names)
        else:
            entry = read_defaults(section)
            refuse_fields(entry, ("id", *_OF_A_PART), "outside a question")
            _refuse_shared_figures(entry)
            defaults[section.level] = above.changed_by(entry)


def _problem(file: Path, section: Section, defaults: Settings, names: dict[str, int]) -> Problem:
    entry, folder = read_entry(section), file.parent
    name = _name(section, entry, names)
    settings = defaults.changed_by(entry)
    text = _wording(section, entry, folder)
    if section.parts:
        if entry.options:
            raise SlipError(
                section.parts[0].number,
                "this starts a part, but the question has options of its own. Use fewer #.",
            )
        refuse_fields(entry, _OF_A_PART, "above a question's parts: put it in one of them")
        _refuse_shared_figures(entry)
        parts = list(_parts(section, settings, folder))
        worked = entry.fields.get("solution")
        question = Question(
            text, *parts, solution=[passage(worked.lines, folder) if worked else ()]
        )
    else:
        refuse_fields(entry, ("share",), "in a question with one part")
        parts = [make_part(entry, "answer", text, settings, folder)]
        question = Question(*parts)
    heading = phrase([Line(section.number, section.heading or name)])
    return Problem(
        id=f"{slug(file.stem)}/{name}",
        title=readable_line(next(tree.runs_of(heading.blocks))).rstrip("."),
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


def _refuse_shared_figures(entry: Entry) -> None:
    """A number of figures for many answers would have a count asked as 2.00."""
    if not says_as_typed(entry):
        refuse_fields(entry, (FIGURES,), "here, unless it says `as typed`")


def _parts(question: Section, settings: Settings, folder: Path) -> Iterator[Part]:
    names: dict[str, int] = {}
    for section in question.parts:
        entry = read_entry(section)
        refuse_fields(entry, ("tier", "minutes", "tags"), "in a part: put it under the question")
        name = _name(section, entry, names).replace("-", "_")
        if not f"_{name}".isidentifier():
            raise SlipError(section.number, "give this part an `Id:` of letters and digits.")
        name = name if name.isidentifier() else f"part_{name}"
        yield make_part(entry, name, _wording(section, entry, folder), settings, folder)


def _name(section: Section, entry: Entry, taken: dict[str, int]) -> str:
    own = entry.fields.get("id")
    name = slug(own.value if own else section.heading)
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME + 1].rpartition("-")[0] or name[:_LONGEST_NAME]
    number = own.number if own else section.number
    if not name:
        raise SlipError(number, "this needs a name: put words in its heading, or add `Id: name`.")
    if name in taken:
        raise SlipError(
            number,
            f"line {taken[name]} has the id '{name}' too. Add a line such as `Id: {name}-2`.",
        )
    taken[name] = number
    return name


def _wording(section: Section, entry: Entry, folder: Path) -> list[Parsed | Image]:
    """What students read."""
    text = passage(entry.text, folder)
    if not is_printed(section, text):
        return text
    line = Line(section.number, section.heading)
    refuse_giveaway(line)
    return [phrase([line]), *text]
