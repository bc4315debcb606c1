"""What a gallery is asked for, and what it is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from quizgen.core.tier import Tier


@dataclass(frozen=True)
class GalleryRequest:
    sources: tuple[str, ...] = ()
    """Topics and banks' paths, or one exam file."""
    tiers: tuple[Tier, ...] = ()
    banks: tuple[str, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Heading:
    """Names a section: a problem, or else what could not be loaded."""

    key: str
    """Stays the same from one save to the next."""
    name: str
    family: str = ""
    title: str = ""
    facts: tuple[str, ...] = ()
    place: str = ""
    """`file:line`, which only a problem has."""
    varies: bool = False


@dataclass(frozen=True)
class Outline:
    title: str = "Preview"
    headings: tuple[Heading, ...] = ()
    faults: Mapping[str, str] = field(default_factory=dict)
    """By key, why a section has no problem to draw."""
    broken: Mapping[str, str] = field(default_factory=dict)
    """By family, why it cannot be loaded."""
    refusal: str = ""
    """Why nothing at all can be shown."""


@dataclass(frozen=True)
class Drawn:
    seed: int
    html: str


@dataclass(frozen=True)
class GalleryFault:
    message: str
    seeds: tuple[int, ...] = ()
    """The draws that it affects, unless it came before any."""
    is_late: bool = False
    """Whether time ran out."""


@dataclass(frozen=True)
class GallerySection:
    heading: Heading
    draws: tuple[Drawn, ...] = ()
    faults: tuple[GalleryFault, ...] = ()
    is_stale: bool = False
    """The draws are from before the faults. They stay, so that the page does not jump."""
