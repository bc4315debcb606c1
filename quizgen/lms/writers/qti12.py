"""What Canvas's and Blackboard's dialects of QTI 1.2 have in common."""

from collections.abc import Iterable
from typing import NamedTuple

from quizgen.lms.questions import Alternative, NumberRange


class ItemBody(NamedTuple):
    """The markup that depends on an item's type."""

    kind: str
    form: str
    conditions: str
    feedback: str = ""


def within(response: str, span: NumberRange) -> str:
    return (
        f'<vargte respident="{response}">{span.low:f}</vargte>'
        f'<varlte respident="{response}">{span.high:f}</varlte>'
    )


def right_ticks(tests: Iterable[tuple[str, Alternative]]) -> str:
    """Given the test that each option is ticked, the test that just the right ones are."""
    ticks = (test if option.is_right else f"<not>{test}</not>" for test, option in tests)
    return f"<and>{''.join(ticks)}</and>"
