"""Filling the gallery with draws, and filling it again after each save."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from threading import Event

from quizgen.commands.preview.drawing import Drawer
from quizgen.commands.preview.layouts import excerpt_for
from quizgen.commands.preview.model import (
    Drawn,
    GalleryFault,
    GalleryRequest,
    GallerySection,
    Heading,
    Outline,
)
from quizgen.commands.preview.state import GalleryState
from quizgen.commands.preview.watching import changed
from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.workers.worker import TICK

_SECONDS_WHILE_WATCHING = 2.0
"""While watching, a draw that takes longer goes to the back of the queue."""
_SECONDS_OF_GRACE = 1.0
"""The engine's own limit speaks first. A worker is killed only for what that cannot stop."""


class _InterruptedError(Exception):
    """A file was saved, or the gallery was closed."""


class Gallery:
    def __init__(self, request: GalleryRequest, first_seed: int, state: GalleryState) -> None:
        self.closing = Event()
        self._first_seed, self._state = first_seed, state
        self._drawer = Drawer(request, self._interrupt)
        self._is_watching = False
        self._saved: list[str] = []
        self._results: dict[Heading, list[Drawn | GalleryFault]] = {}
        self._slow: set[Heading] = set()

    def open(self) -> None:
        """Find the problems. A wrong command is refused, but a file's mistake can be watched."""
        outline = self._drawer.outline()
        if outline.refusal and not (self._state.is_live and excerpt_for(outline.refusal)):
            raise QuizgenError(outline.refusal)
        self._arrange(outline)

    def draw_all(self, progress: Callable[[float], None] = lambda share: None) -> None:
        while waiting := [heading for heading in self._results if self._lacks(heading)]:
            progress(1 - len(waiting) / len(self._results))
            self._state.set_busy(True)
            if self._is_watching:
                self._drawer.start_spare()
            self._draw(self._most_urgent(waiting))
        self._state.set_busy(False)

    def watch(self) -> None:
        """Keep the gallery true until `closing` is set."""
        self._is_watching = True
        while not self.closing.is_set():
            try:
                if self._saved:
                    self._drawer.restart()
                    self._results, self._slow = {}, set()
                    self._redraw_visible()
                    self._arrange(self._drawer.outline())
                self.draw_all()
                self._drawer.start_spare(with_libraries=True)
                while not self.closing.wait(TICK):
                    self._interrupt()
                    self.draw_all()
            except _InterruptedError:
                self._state.set_busy(True)
                self.closing.wait(TICK / 2)  # A save can be several steps.

    def close(self) -> None:
        self._drawer.close()

    def _interrupt(self) -> None:
        saved = changed(self._drawer.stamps) if self._is_watching else []
        if saved or self.closing.is_set():
            self._saved = saved
            raise _InterruptedError

    def _redraw_visible(self) -> None:
        """Redraw the problem on the screen before the rest of a large bank has loaded."""
        key = self._state.in_view
        if not (old := self._state.section(key)) or not old.heading.family:
            return
        outline = self._drawer.outline(only=old.heading.family)
        if message := outline.broken.get(old.heading.family):
            self._state.put(_with_faults(old, GalleryFault(message)))
        for heading in outline.headings:
            if heading.key == key and heading.place:
                self._results[heading] = []
                self._draw(heading)

    def _arrange(self, outline: Outline) -> None:
        problems = (heading for heading in outline.headings if heading.place)
        self._results = {heading: self._results.get(heading, []) for heading in problems}
        self._state.arrange(outline.title, _arranged(outline, self._state.sections()))

    def _count(self, heading: Heading) -> int:
        return self._state.count(heading.key) if heading.varies else 1

    def _lacks(self, heading: Heading) -> bool:
        return len(self._results[heading]) < self._count(heading)

    def _most_urgent(self, waiting: Sequence[Heading]) -> Heading:
        """What is on the screen, then what was saved, then what is near the screen."""
        places = {heading.key: place for place, heading in enumerate(self._results)}
        here, saved = places.get(self._state.in_view, 0), tuple(self._saved)
        return min(
            waiting,
            key=lambda heading: (
                heading in self._slow,
                heading.key != self._state.in_view,
                not heading.place.startswith(saved),
                abs(places[heading.key] - here),
            ),
        )

    def _draw(self, heading: Heading) -> None:
        results, unfinished = self._results[heading], []
        is_hurried = self._state.is_live and heading not in self._slow
        seconds = _SECONDS_WHILE_WATCHING if is_hurried else limits.DRAW_SECONDS + _SECONDS_OF_GRACE
        while self._lacks(heading):
            result = self._drawer.draw(heading, self._first_seed + len(results), seconds)
            if not (isinstance(result, GalleryFault) and result.is_late):
                results.append(result)
            elif is_hurried:
                self._slow.add(heading)
                unfinished.append(result)
                break
            else:  # Each further seed could cost as long again.
                results += [result] * (self._count(heading) - len(results))
        old = self._state.section(heading.key) or GallerySection(heading)
        self._state.put(_redrawn(replace(old, heading=heading), [*results, *unfinished]))


def _redrawn(old: GallerySection, results: Sequence[Drawn | GalleryFault]) -> GallerySection:
    faults = _merged(result for result in results if isinstance(result, GalleryFault))
    draws = tuple(result for result in results if isinstance(result, Drawn))
    return GallerySection(old.heading, draws, faults) if draws else _with_faults(old, *faults)


def _with_faults(old: GallerySection, *faults: GalleryFault) -> GallerySection:
    return replace(old, faults=faults, is_stale=bool(old.draws))


def _merged(faults: Iterable[GalleryFault]) -> tuple[GalleryFault, ...]:
    seeds: dict[str, tuple[int, ...]] = {}
    for fault in dict.fromkeys(faults):
        seeds[fault.message] = seeds.get(fault.message, ()) + fault.seeds
    return tuple(map(GalleryFault, seeds, seeds.values()))


def _arranged(outline: Outline, before: Sequence[GallerySection]) -> list[GallerySection]:
    """The outline's sections, and in their old places those that a fault has hidden from it."""
    if outline.refusal:
        kept = before or [GallerySection(Heading("preview", "Preview"))]
        return [_with_faults(section, GalleryFault(outline.refusal)) for section in kept]
    old = {section.heading.key: section for section in before}
    sections = [
        GallerySection(heading, faults=(GalleryFault(outline.faults[heading.key]),))
        if heading.key in outline.faults
        else replace(old.get(heading.key, GallerySection(heading)), heading=heading)
        for heading in outline.headings
    ]
    for place, section in enumerate(before):
        if message := outline.broken.get(section.heading.family):
            sections.insert(place, _with_faults(section, GalleryFault(message)))
    shown = {section.heading.family for section in sections}
    unseen = [
        GallerySection(Heading(f"{family}/", family, family), faults=(GalleryFault(message),))
        for family, message in outline.broken.items()
        if family not in shown
    ]
    return unseen + sections
