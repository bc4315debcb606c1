"""How a manifest refers to a file outside it."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from msgspec import Struct

from quizgen.core.errors import QuizgenError


class Link(Struct, frozen=True, kw_only=True):
    """A path that still serves when the manifest has moved, whether with the file or without."""

    relative: str
    """From the manifest's folder."""
    absolute: str

    @classmethod
    def to(cls, path: str | os.PathLike[str], folder: Path) -> Self:
        relative = absolute = Path(path).resolve()
        with suppress(ValueError):  # No relative path leads to another drive.
            relative = Path(os.path.relpath(absolute, folder.resolve()))
        return cls(relative=relative.as_posix(), absolute=str(absolute))

    def found(self, folder: Path) -> list[Path]:
        paths = (Path(os.path.normpath(folder.resolve() / self.relative)), Path(self.absolute))
        return [path for path in paths if os.path.exists(path)]  # noqa: PTH110 (never raises)


def linked_banks(links: Sequence[Link], folder: Path) -> list[Path]:
    """The banks that `--bank` added last time."""
    for link in links:
        if not link.found(folder):
            raise QuizgenError(
                f"The bank {link.absolute}, which --bank added last time, is not there. "
                'Give its new place with --bank, or --bank "" to go without it.'
            )
    return [link.found(folder)[0] for link in links]
