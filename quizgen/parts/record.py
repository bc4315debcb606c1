"""A part as a manifest stores it."""

from typing import Any

from msgspec import Struct


class OptionRecord(Struct, frozen=True, kw_only=True, gc=False):
    name: str
    label: str
    text: str


class MistakeRecord(Struct, frozen=True, kw_only=True, gc=False, omit_defaults=True):
    name: str
    answer: Any
    explanation: str
    ranges: list[list[int | float]] | None = None
    """For each number asked, in reading order, the replies that count as this mistake."""


class PartRecord(Struct, frozen=True, kw_only=True, gc=False, omit_defaults=True):
    name: str
    kind: str
    points: int | float
    prompt: str
    answer: Any
    printed: str
    """The answer as the key's first page gives it."""
    accept: Any = None
    unit: str | None = None
    label: str | None = None
    follows: list[str]
    mistakes: list[MistakeRecord]
    items: list[OptionRecord] | None = None
    options: list[OptionRecord] | None = None
