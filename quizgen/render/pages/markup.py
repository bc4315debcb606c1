"""What an engine's language must supply for the layouts to be written in it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from quizgen.content import tree
from quizgen.core.seeds import derive

Pictures = dict[str, bytes]
"""The files that a source refers to, by name."""
Filters = Mapping[str, Callable[..., Any]]


class Escaped(str):
    """Text that is in the engine's language already, and so is printed as it is."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Preamble:
    """What all the documents of an exam start with."""

    source: str
    paper: str
    """Its size, such as "a4"."""


@dataclass(frozen=True, slots=True)
class Document:
    """A paper or a key, without its preamble."""

    source: str
    pictures: Pictures


@dataclass(frozen=True)
class Markup:
    engine: str
    """Also the folder of its bundled layouts."""
    escape: Callable[[str], str]
    line: Callable[[tree.Inlines], str]
    blocks: Callable[[tree.Blocks, Pictures, bool], str]
    """Takes the pictures to add to, and whether the print is large."""
    filters: Filters
    finish: Callable[[str, Pictures], str]
    """The last step for each document's source."""
    takes_pdf: bool = True
    """Whether a picture may be a PDF file."""


SUFFIXES = {"latex": ".tex", "typst": ".typ"}


def add_picture(pictures: Pictures, data: bytes, suffix: str) -> str:
    """The file's name, which is a digest of its content."""
    name = f"image-{derive(data.hex()):x}{suffix}"
    pictures[name] = data
    return name
