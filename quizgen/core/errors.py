"""The errors that users are meant to read."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches


class QuizgenError(Exception):
    """An error that the user can fix. The message names the place and the cause."""

    def _render_traceback_(self) -> list[str]:
        """What IPython prints in place of the engine's stack."""
        return [f"{type(self).__name__}: {self}"]


class AuthorError(QuizgenError):
    """A mistake in a problem. `snippet` is source text that helps to find its line."""

    def __init__(self, message: str, snippet: str = "") -> None:
        super().__init__(message)
        self.snippet = snippet


class UnsuitableError(QuizgenError):
    """These parameters make no good question: a draw tries again, a user is told why."""


class RejectedError(QuizgenError):
    """No draw of a problem was suitable."""


def listed(items: Sequence[object], most: int = 10, conjunction: str = "and") -> str:
    """`a, b and c`, or `a, b and 3 more` if there are over `most`."""
    *others, last = [*map(str, items[:most]), *[f"{len(items) - most} more"] * (len(items) > most)]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or nothing if none is near."""
    # Of names that differ only in capitals, one that starts as the typed one does comes last.
    by_case = sorted(known, key=lambda name: name[:1] == typed[:1])
    names = {name.lower(): name for name in by_case}
    nearest = get_close_matches(typed.lower(), names, n=1, cutoff=0.6)
    return f" Did you mean '{names[nearest[0]]}'?" if nearest else ""
