"""One row of a class list."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    details: Mapping[str, str] = field(default_factory=dict)
    """Every cell of the row, under its column's heading."""
    own_id: str = ""
    """Where `id` is a candidate number, the student's usual id."""
    has_candidate_number: bool = False
    """Whether the row has one that `id` is not."""
