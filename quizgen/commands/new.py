"""The `new` verb."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from quizgen.core.errors import QuizgenError


@dataclass(frozen=True)
class NewCourse:
    folder: Path
    files: tuple[str, ...]


def new(folder: str | os.PathLike[str]) -> NewCourse:
    """Write a small working course into the folder. It writes all of it or none, over nothing."""
    path = Path(folder)
    course = dict(sorted(_contents(files("quizgen.templates") / "course")))
    if taken := [name for name in course if os.path.lexists(path / name)]:
        raise QuizgenError(
            f"{path} already has {', '.join(taken)}, so nothing was written. Name another folder."
        )
    try:
        with ExitStack() as undo:
            for name, data in course.items():
                _create(path / name, data, undo)
            undo.pop_all()
    except OSError as error:
        raise QuizgenError(f"Cannot write {error.filename or path}: {error.strerror}.") from error
    return NewCourse(path, tuple(course))


def _contents(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        # Installers and file managers leave their own files among these.
        if entry.name.startswith((".", "__")):
            continue
        if entry.is_dir():
            yield from _contents(entry, f"{prefix}{entry.name}/")
        else:
            # Under its real name, a .gitignore would rule the folder that it is kept in.
            yield prefix + entry.name.replace("dot.", "."), entry.read_bytes()


def _create(file: Path, data: bytes, undo: ExitStack) -> None:
    for folder in reversed(file.parents):
        if folder.is_dir():
            continue
        if os.path.lexists(folder):
            raise QuizgenError(f"{folder} is a file, so nothing was written. Name another folder.")
        folder.mkdir()
        undo.callback(_remove_if_empty, folder)
    stream = file.open("xb")
    undo.callback(file.unlink)
    with stream:
        stream.write(data)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
