"""What each format can ask. Adaptation follows from this table alone."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:  # The command line imports this file, and --help should not wait for sympy.
    from quizgen.lms.questions import TextEntry

_MB = 1_000_000
# Moodle widens every tolerance by at least 1e-28.
_MOODLE_DECIMALS = 24
_GAPS = frozenset({"number", "table", "text", "choice", "multiple", "matching"})
_EVERYTHING = _GAPS | {"ordering", "written"}

OPENEDX_MARKUP = (
    r"\$(?=seed|anonymous_student_id|script_code|python_path|extra_files)"
    r"|\[(?=/?mathjax)|outtext(?=\s*/)"
)
"""What Open edX rewrites wherever it stands in a problem."""


@dataclass(frozen=True)
class Abilities:
    title: str
    ending: str
    together: frozenset[str] = frozenset()
    """The kinds of part that can share one question. A table needs to be among them."""
    numbers: bool = True
    most_decimals: int | None = None
    """Of a typed number."""
    fractions: bool = False
    """Whether a student may type 5/9."""
    exponents: bool = False
    """Whether a student may type 6.67e-11."""
    case_sensitive: bool = True
    """Whether it can tell capitals from small letters in typed text."""
    reserved: str | None = None
    """A pattern for what a spelling cannot contain, since the format has no escape for it."""
    ordering: bool = False
    classifying: bool = True
    """Whether a matching may use an option twice."""
    rich_matches: bool = False
    """Whether a matching's options can hold mathematics."""
    shuffles: Literal["any", "single choices", "whole quizzes", "always", "never"] = "any"
    """Which options the file can have shuffled for each student."""
    figures: Literal["inside", "beside", "none"] = "inside"
    points: Literal["any", "whole", "whole essays", "none"] = "any"
    """`whole` if each gap of a question needs a whole number of them."""
    rubrics: bool = True
    files_merge: bool = False
    """Whether files with one title import into one place."""
    most_bytes: int | None = None
    """Of one file's content, before any compression."""
    is_verbatim: bool = False
    """The format holds questions as they are, so nothing is adapted."""

    def can_mark(self, entry: "TextEntry") -> bool:
        """If it cannot, the question must be asked as a written answer."""
        if entry.case_sensitive and not self.case_sensitive:
            return False
        return not any(self.reserved and re.search(self.reserved, s) for s in entry.spellings)


FORMATS = {
    "moodle": Abilities(
        "Moodle XML",
        ".xml",
        _GAPS,
        most_decimals=_MOODLE_DECIMALS,
        exponents=True,
        reserved="~",
        points="whole",
        files_merge=True,
        most_bytes=20 * _MB,
    ),
    "canvas": Abilities(
        "Canvas",
        ".zip",
        most_decimals=4,
        case_sensitive=False,
        shuffles="whole quizzes",
        rubrics=False,
        most_bytes=100 * _MB,
    ),
    "qti21": Abilities(
        "QTI 2.1", ".zip", _EVERYTHING, exponents=True, ordering=True, rich_matches=True
    ),
    "qti3": Abilities(
        "QTI 3.0", ".zip", _EVERYTHING, exponents=True, ordering=True, rich_matches=True
    ),
    "blackboard": Abilities(
        "Blackboard",
        ".zip",
        case_sensitive=False,
        reserved="@X@",
        classifying=False,
        most_bytes=100 * _MB,
    ),
    "brightspace": Abilities(
        "Brightspace",
        ".csv",
        numbers=False,
        rich_matches=True,
        ordering=True,
        shuffles="never",
        figures="beside",
        most_bytes=5 * _MB,
    ),
    "openedx": Abilities(
        "Open edX",
        ".tar.gz",
        _GAPS,
        fractions=True,
        exponents=True,
        reserved=f"(?i:_or_)|{OPENEDX_MARKUP}",
        shuffles="single choices",
        points="whole essays",
    ),
    "gift": Abilities(
        "GIFT",
        ".gift",
        most_decimals=_MOODLE_DECIMALS,
        exponents=True,
        case_sensitive=False,
        reserved=r"->|&&\d{3}",
        shuffles="always",
        figures="none",
        points="none",
        rubrics=False,
        files_merge=True,
        most_bytes=20 * _MB,
    ),
    "json": Abilities("JSON", ".json", is_verbatim=True),
}
