"""Filling the board with draws, and filling it again after each save."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from threading import Event

from quizgen.commands.preview.drawing import Drawer
from quizgen.commands.preview.excerpts import excerpt_for
from quizgen.commands.preview.model import Drawn, Fault, Heading, Outline, Section, Wanted
from quizgen.commands.preview.state import Board
from quizgen.commands.preview.watching import changed
from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.workers.worker import TICK

_PATIENCE = 2.0
"""While watching, a draw that takes longer goes to the back of the queue."""
_GRACE = 1.0
"""The engine's own limit speaks first. A worker is killed only for what that cannot stop."""


class _InterruptedError(Exception):
    """A file was saved, or the gallery was closed."""


class Gallery:
    def __init__(self, wanted: Wanted, first_seed: int, board: Board) -> None:
        self.closing = Event()
        self._first_seed, self._board = first_seed, board
        self._drawer = Drawer(wanted, self._interrupt)
        self._is_watching = False
        self._saved: list[str] = []
        self._results: dict[Heading, list[Drawn | Fault]] = {}
        self._slow: set[Heading] = set()

    def open(self) -> None:
        """Find the problems. A mistyped command is refused, but a slip in a file can be watched."""
        outline = self._drawer.outline()
        if outline.refusal and not (self._board.is_live and excerpt_for(outline.refusal)):
            raise QuizgenError(outline.refusal)
        self._arrange(outline)

    def draw_all(self, progress: Callable[[float], None] = lambda share: None) -> None:
        while waiting := [heading for heading in self._results if self._lacks(heading)]:
            progress(1 - len(waiting) / len(self._results))
            self._board.set_busy(True)
            if self._is_watching:
                self._drawer.start_spare()
            self._draw(self._most_urgent(waiting))
        self._board.set_busy(False)

    def watch(self) -> None:
        """Keep the board true until `closing` is set."""
        self._is_watching = True
        while not self.closing.is_set():
            try:
                if self._saved:
                    self._drawer.restart()
                    self._results, self._slow = {}, set()
                    self._glance()
                    self._arrange(self._drawer.outline())
                self.draw_all()
                self._drawer.start_spare(with_libraries=True)
                while not self.closing.wait(TICK):
                    self._interrupt()
                    self.draw_all()
            except _InterruptedError:
                self._board.set_busy(True)
                self.closing.wait(TICK / 2)  # A save can be several steps.

    def close(self) -> None:
        self._drawer.close()

    def _interrupt(self) -> None:
        saved = changed(self._drawer.stamps) if self._is_watching else []
        if saved or self.closing.is_set():
            self._saved = saved
            raise _InterruptedError

    def _glance(self) -> None:
        """Redraw the problem on the screen before the rest of a large bank has loaded."""
        key = self._board.in_view
        if not (old := self._board.section(key)) or not old.heading.family:
            return
        outline = self._drawer.outline(only=old.heading.family)
        if message := outline.broken.get(old.heading.family):
            self._board.put(_spoilt(old, Fault(message)))
        for heading in outline.headings:
            if heading.key == key and heading.place:
                self._results[heading] = []
                self._draw(heading)

    def _arrange(self, outline: Outline) -> None:
        problems = (heading for heading in outline.headings if heading.place)
        self._results = {heading: self._results.get(heading, []) for heading in problems}
        self._board.arrange(outline.title, _arranged(outline, self._board.sections()))

    def _count(self, heading: Heading) -> int:
        return self._board.count(heading.key) if heading.varies else 1

    def _lacks(self, heading: Heading) -> bool:
        return len(self._results[heading]) < self._count(heading)

    def _most_urgent(self, waiting: Sequence[Heading]) -> Heading:
        """What is on the screen, then what was saved, then what is near the screen."""
        places = {heading.key: place for place, heading in enumerate(self._results)}
        here, saved = places.get(self._board.in_view, 0), tuple(self._saved)
        return min(
            waiting,
            key=lambda heading: (
                heading in self._slow,
                heading.key != self._board.in_view,
                not heading.place.startswith(saved),
                abs(places[heading.key] - here),
            ),
        )

    def _draw(self, heading: Heading) -> None:
        results, unfinished = self._results[heading], []
        is_hurried = self._board.is_live and heading not in self._slow
        seconds = _PATIENCE if is_hurried else limits.DRAW_SECONDS + _GRACE
        while self._lacks(heading):
            result = self._drawer.draw(heading, self._first_seed + len(results), seconds)
            if not (isinstance(result, Fault) and result.is_late):
                results.append(result)
            elif is_hurried:
                self._slow.add(heading)
                unfinished.append(result)
                break
            else:  # Each further seed could cost as long again.
                results += [result] * (self._count(heading) - len(results))
        old = self._board.section(heading.key) or Section(heading)
        self._board.put(_redrawn(replace(old, heading=heading), [*results, *unfinished]))


def _redrawn(old: Section, results: Sequence[Drawn | Fault]) -> Section:
    faults = _merged(result for result in results if isinstance(result, Fault))
    draws = tuple(result for result in results if isinstance(result, Drawn))
    return Section(old.heading, draws, faults) if draws else _spoilt(old, *faults)


def _spoilt(old: Section, *faults: Fault) -> Section:
    return replace(old, faults=faults, is_stale=bool(old.draws))


def _merged(faults: Iterable[Fault]) -> tuple[Fault, ...]:
    seeds: dict[str, tuple[int, ...]] = {}
    for fault in dict.fromkeys(faults):
        seeds[fault.message] = seeds.get(fault.message, ()) + fault.seeds
    return tuple(map(Fault, seeds, seeds.values()))


def _arranged(outline: Outline, before: Sequence[Section]) -> list[Section]:
    """The outline's sections, and in their old places those that a fault has hidden from it."""
    if outline.refusal:
        kept = before or [Section(Heading("preview", "Preview"))]
        return [_spoilt(section, Fault(outline.refusal)) for section in kept]
    old = {section.heading.key: section for section in before}
    sections = [
        Section(heading, faults=(Fault(outline.faults[heading.key]),))
        if heading.key in outline.faults
        else replace(old.get(heading.key, Section(heading)), heading=heading)
        for heading in outline.headings
    ]
    for place, section in enumerate(before):
        if message := outline.broken.get(section.heading.family):
            sections.insert(place, _spoilt(section, Fault(message)))
    shown = {section.heading.family for section in sections}
    unseen = [
        Section(Heading(f"{family}/", family, family), faults=(Fault(message),))
        for family, message in outline.broken.items()
        if family not in shown
    ]
    return unseen + sections
