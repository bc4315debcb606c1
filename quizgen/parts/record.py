"""A part as a manifest stores it: the key of its kind, with a few fields that all parts have."""

from collections.abc import Iterator
from importlib import import_module
from inspect import isclass
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any, Union

from msgspec import defstruct
from msgspec.structs import asdict, fields

from quizgen.content.plain import plain_line, plain_text
from quizgen.parts import kinds
from quizgen.parts.keys import AnswerKey, ReplyMark, SomeKey, Typed
from quizgen.parts.posed import PosedPart


class PartRecord(AnswerKey[Any, Any], frozen=True, kw_only=True):
    name: str
    points: int | float
    prompt: str
    printed: str
    """The answer as the key's first page gives it."""
    follows: list[str]
    percent_word: str = ""
    """That of the question's own text, which puts a % sign in doubt as the prompt's does."""


def _keys_of_all_kinds() -> Iterator[type[SomeKey]]:
    for found in iter_modules(kinds.__path__, f"{kinds.__name__}."):
        for one in vars(import_module(found.name)).values():
            if isclass(one) and one.__module__ == found.name and issubclass(one, AnswerKey):
                yield one


def _record_class(key: type[SomeKey]) -> type[PartRecord]:
    name, tag = key.__name__.removesuffix("Key") + "Record", key.__struct_config__.tag
    own = PartRecord.__annotations__
    common = [(one.name, one.type, one.default) for one in fields(PartRecord) if one.name in own]
    record: Any = defstruct(name, common, bases=(key,), module=__name__, tag=tag, kw_only=True)
    globals()[name] = record  # Where pickle looks for it.
    return record  # type: ignore[no-any-return]


RECORDS = {key: _record_class(key) for key in _keys_of_all_kinds()}

if not TYPE_CHECKING:
    # The class above is what the records have in common. msgspec needs the records themselves.
    PartRecord = Union[tuple(RECORDS.values())]  # noqa: UP007


def part_record(part: PosedPart, points: int | float, percent_word: str = "") -> PartRecord:
    return RECORDS[type(part.answer_key)](
        **asdict(part.answer_key),
        name=part.name,
        points=points,
        prompt=plain_text(part.ask.prompt + part.ask.form),
        printed=plain_line(part.key.brief),
        follows=list(part.follows),
        percent_word="" if part.answer_key.is_ticked else percent_word,
    )


def read(part: PartRecord, typed: Typed) -> tuple[Any, ...]:
    return part.read(typed, f"{part.percent_word}\n{part.prompt}")


def mark(part: PartRecord, typed: Typed) -> ReplyMark:
    """Raises `UnreadableError` sooner than guess."""
    return part.mark(read(part, typed))
