"""The one rule on what a command may replace or remove.

A file may go only if it is exactly as quizgen wrote it. Any other file that quizgen wrote is first
copied to a folder `earlier-N`. A file that quizgen did not write stops the command.
"""

import os
import shutil
from collections.abc import Mapping
from enum import Enum, auto
from itertools import count
from pathlib import Path

from quizgen.core.errors import QuizgenError

_MOST_NAMED = 5


class State(Enum):
    INTACT = auto()
    """It is as quizgen wrote it, or it holds nothing that would be lost."""
    EDITED = auto()
    UNKNOWN = auto()
    """quizgen wrote it, but there is no digest to compare, as with the files of release 0.1."""
    FOREIGN = auto()


def in_the_way(path: Path) -> QuizgenError:
    return QuizgenError(
        f"{path} is in the way, and quizgen did not write it. Move it, or write somewhere else."
    )


def protect(folder: Path, states: Mapping[str, State], stage: Path) -> list[str]:
    """Apply the rule to these files of `folder`. Copies go under `stage`. Gives notes on them."""
    for name in sorted(states):
        if states[name] is State.FOREIGN:
            raise in_the_way(folder / name)
    spares = (f"earlier-{number}" for number in count(1))
    spare = next(name for name in spares if not os.path.lexists(folder / name))
    notes = []
    for state, why in (State.EDITED, "had been edited"), (State.UNKNOWN, "may have been edited"):
        names = sorted(name for name in states if states[name] is state)
        for name in names:
            (stage / spare / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(folder / name, stage / spare / name)
        if names:
            more = len(names) - _MOST_NAMED
            listed = ", ".join(names[:_MOST_NAMED]) + f" and {more} more" * (more > 0)
            notes.append(
                f"{listed} {why}, so {'they are' if names[1:] else 'it is'} kept in "
                f"{folder / spare}. Edits are not carried into the new output."
            )
    return notes
