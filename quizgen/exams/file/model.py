"""What an exam file may say."""

import datetime
from decimal import Decimal
from typing import Annotated, Any, Literal, Self
from unicodedata import normalize

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from quizgen.content import markdown
from quizgen.core import limits
from quizgen.core.errors import AuthorError, QuizgenError
from quizgen.core.tier import Tier


def _as_list(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _tier(value: object) -> Tier:
    try:
        return Tier.parse(value)
    except QuizgenError as error:
        raise ValueError(str(error)) from None


def _text(value: object) -> object:
    if isinstance(value, datetime.date):
        time = f", {value:%H:%M}" if isinstance(value, datetime.datetime) else ""
        return f"{value.day} {value:%B %Y}{time}"
    return str(value) if type(value) in (int, Decimal) else value


def _composed(name: str) -> str:
    """Ids and tags have é as one character, though macOS can save it as two."""
    return normalize("NFC", name)


def _markdown(value: object) -> object:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "\n".join(f"- {' '.join(item.split())}" for item in value)
    return value


def _readable(text: str) -> str:
    try:
        markdown.parse(text)
    except AuthorError as error:
        raise ValueError(str(error)) from None
    return text


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("it must be a number.")
    return value


def _in_halves(points: Decimal) -> Decimal:
    halves = Decimal(round(2 * points)) / 2
    if points != halves:
        raise ValueError(f"it must be a multiple of 0.5, not {str(points)[:40]}.")
    return halves


Names = Annotated[list[Annotated[str, BeforeValidator(_text)]], BeforeValidator(_as_list)]
Ids = Annotated[Names, AfterValidator(lambda names: list(map(_composed, names)))]
Line = Annotated[str, BeforeValidator(_text), Field(max_length=limits.LINE_CHARACTERS)]
Markdown = Annotated[
    str,
    BeforeValidator(_markdown),
    Field(max_length=limits.INSTRUCTION_CHARACTERS),
    AfterValidator(_readable),
]
PaperSize = Annotated[Literal["a4", "letter"], BeforeValidator(lambda v: str(v).lower().strip())]
Count = Annotated[int, BeforeValidator(_not_boolean), Field(ge=1)]
Points = Annotated[Decimal, Field(gt=0, le=limits.POINTS), AfterValidator(_in_halves)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)


class Entry(_Table):
    """One `[[question]]`: a fixed problem or a pool."""

    problem: Annotated[str, AfterValidator(_composed)] | None = None
    topics: Ids | None = None
    tier: Annotated[list[Annotated[Tier, BeforeValidator(_tier)]], BeforeValidator(_as_list)] = []
    exclude: Ids = []
    shared: bool = False
    count: Annotated[Count, Field(le=limits.QUESTIONS)] = 1
    points: Points | None = None
    parts: Names = []
    set: dict[str, Any] = {}
    as_choices: bool = False

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        pool_keys = sorted(self.model_fields_set & {"topics", "tier", "exclude", "shared"})
        if self.problem is not None and pool_keys:
            raise ValueError(
                f"'{pool_keys[0]}' is for a pool, so it cannot be used with 'problem'."
            )
        if self.problem is None and not (self.topics or self.tier):
            raise ValueError(
                "it needs a 'problem', or 'topics' or a 'tier' to choose problems from."
            )
        if self.problem is None and (self.set or self.parts):
            raise ValueError("'set' and 'parts' need a 'problem'. They cannot be used in a pool.")
        return self


class Section(_Table):
    title: Line
    instructions: Markdown = ""
    question: list[Entry] = []

    @model_validator(mode="after")
    def _has_questions(self) -> Self:
        if not self.question:
            raise ValueError("it has no questions. Add a [[section.question]] below it.")
        return self


class Exam(_Table):
    title: Annotated[Line, Field(min_length=1)]
    course: Line = ""
    date: Line = ""
    minutes: Annotated[Count, Field(le=limits.MINUTES)] | None = None
    instructions: Markdown = ""
    paper: PaperSize = "a4"
    institution: Line = ""
    logo: str | None = None
    language: str = "en"
    labels: dict[str, Line] = {}
    formula_sheet: bool = False
    answer_grid: bool = False
    anonymous: bool = False
    shuffle: bool = False
    multiple_choice: bool = False
    banks: Names = []
    templates: str | None = None
    question: list[Entry] = []
    section: list[Section] = []

    @model_validator(mode="after")
    def _has_questions(self) -> Self:
        entries = [*self.question, *(entry for one in self.section for entry in one.question)]
        if not entries:
            raise ValueError("the exam has no questions. Add a [[question]].")
        if sum(entry.count for entry in entries) > limits.QUESTIONS:
            raise ValueError(f"an exam can have at most {limits.QUESTIONS} questions.")
        return self
