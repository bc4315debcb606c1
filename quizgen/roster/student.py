"""One row of a class list."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    details: Mapping[str, str] = field(default_factory=dict)
    """Every cell of the row, under its column's heading."""
