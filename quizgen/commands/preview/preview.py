"""The `preview` verb."""

import pickle
import webbrowser
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal, overload

from quizgen.commands.preview.gallery import Gallery
from quizgen.commands.preview.live import LivePreview
from quizgen.commands.preview.model import GalleryRequest
from quizgen.commands.preview.state import GalleryState
from quizgen.core.errors import QuizgenError
from quizgen.core.files.names import names_a_folder
from quizgen.core.files.single import write_output
from quizgen.core.limits import PREVIEW_DRAWS
from quizgen.core.lists import as_paths
from quizgen.core.seeds import short_seed
from quizgen.core.tier import Tiers, as_tiers
from quizgen.problems.loading.library import Paths

_NAME = "preview.html"


@dataclass(frozen=True)
class Preview:
    file: Path
    problems: tuple[str, ...]
    seeds: tuple[int, ...]
    """Each means the same draw to `show`."""
    faults: tuple[str, ...]
    """The page shows each of these in its place."""
    notes: tuple[str, ...] = ()


@overload
def preview(*sources: str | PathLike[str], watch: Literal[True], **options: Any) -> LivePreview: ...


@overload
def preview(
    *sources: str | PathLike[str], watch: Literal[False] = False, **options: Any
) -> Preview: ...


def preview(  # type: ignore[misc]
    *sources: str | PathLike[str],
    tiers: Tiers = (),
    banks: Paths = (),
    draws: int = 3,
    seed: int | None = None,
    set: Mapping[str, Any] | None = None,
    watch: bool = False,
    open: bool = True,
    output: str | PathLike[str] | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> Preview | LivePreview:
    """A gallery of topics and banks' paths, or of one exam file.

    With none, it is of the banks given, or else of the course in this folder, or else of the
    bundled bank. It is written to a file, or with `watch` served and redrawn after each save.
    """
    if not 1 <= draws <= PREVIEW_DRAWS:
        raise QuizgenError(f"The number of draws must be from 1 to {PREVIEW_DRAWS}.")
    if watch and output is not None:
        raise QuizgenError(
            "--watch serves the gallery and writes no file, so you cannot use -o with it."
        )
    path, first = _destination(output), short_seed() if seed is None else seed
    request = GalleryRequest(
        tuple(fspath(source) for source in sources),
        tuple(as_tiers(tiers)),
        tuple(map(fspath, as_paths(banks))),
        _sendable(set or {}),
    )
    state = GalleryState(draws, is_live=watch)
    gallery = Gallery(request, first, state)
    with ExitStack() as cleanup:
        cleanup.callback(gallery.close)
        gallery.open()
        if watch:
            live = LivePreview(gallery, state)
            cleanup.pop_all()
            if open:
                live.open()
            return live
        gallery.draw_all(progress)
    notes = write_output(path, state.page().encode(errors="replace"))
    if open:
        webbrowser.open(path.resolve().as_uri())
    sections = state.sections()
    return Preview(
        path,
        tuple(dict.fromkeys(one.heading.name for one in sections if one.heading.place)),
        tuple(range(first, first + draws)),
        tuple(dict.fromkeys(fault.message for one in sections for fault in one.faults)),
        tuple(notes),
    )


def _destination(output: str | PathLike[str] | None) -> Path:
    """A page's name, so that no other kind of file is ever replaced."""
    typed = "output/" if output is None else fspath(output)
    if names_a_folder(typed):
        return Path(typed, _NAME)
    if Path(typed).suffix.lower() not in (".html", ".htm"):
        raise QuizgenError(f"The gallery is a web page: end {typed} in .html, or name a folder.")
    return Path(typed)


def _sendable(settings: Mapping[str, Any]) -> dict[str, Any]:
    try:
        pickle.dumps(dict(settings))
    except Exception:
        raise QuizgenError("Values that are set must be numbers, texts and short lists.") from None
    return dict(settings)
