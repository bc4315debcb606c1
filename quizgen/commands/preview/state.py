"""The gallery as it is now: what the thread that draws shares with those that serve."""

from collections.abc import Sequence
from threading import Condition
from typing import Any

from quizgen.commands.preview.layouts import render
from quizgen.commands.preview.model import GallerySection
from quizgen.core.limits import PREVIEW_DRAWS


class GalleryState:
    def __init__(self, draws: int, is_live: bool) -> None:
        self.in_view = ""
        """The key of the section that the author is looking at."""
        self._draws, self.is_live = draws, is_live
        self._counts: dict[str, int] = {}
        self._title, self._is_busy, self._version = "", True, 0
        self._sections: dict[str, GallerySection] = {}
        self._written: dict[str, tuple[int, str]] = {}
        self._changed = Condition()

    def sections(self) -> list[GallerySection]:
        with self._changed:
            return list(self._sections.values())

    def section(self, key: str) -> GallerySection | None:
        return self._sections.get(key)

    def count(self, key: str) -> int:
        """How many draws of a problem are wanted."""
        return self._counts.get(key, self._draws)

    def want_more(self, key: str) -> None:
        with self._changed:
            if key in self._sections:
                self._counts[key] = min(self.count(key) + self._draws, PREVIEW_DRAWS)

    def arrange(self, title: str, sections: Sequence[GallerySection]) -> None:
        with self._changed:
            self._title, self._is_busy = title, True
            self._sections = {section.heading.key: section for section in sections}
            self._publish(*sections)

    def put(self, section: GallerySection) -> None:
        with self._changed:
            # An excerpt of source can change while its fault stays the same.
            if section.faults or section != self._sections[section.heading.key]:
                self._sections[section.heading.key] = section
                self._publish(section)

    def set_busy(self, is_busy: bool) -> None:
        with self._changed:
            if is_busy != self._is_busy:
                self._is_busy = is_busy
                self._publish()

    def release(self) -> None:
        """Answer every page that is waiting for a change."""
        with self._changed:
            self._publish()

    def page(self) -> str:
        with self._changed:
            return render(
                "gallery.html",
                title=self._title,
                version=self._version,
                is_live=self.is_live,
                contents=render("contents.html", sections=self.sections()),
                sections=[self._written[key][1] for key in self._sections],
            )

    def changes(self, since: int, seconds: float) -> dict[str, Any]:
        """What a page of that version lacks. It waits so long for there to be something."""
        with self._changed:
            self._changed.wait_for(lambda: self._version != since, seconds)
            written = {key: self._written[key] for key in self._sections}
            return {
                "version": self._version,
                "title": self._title,
                "isBusy": self._is_busy,
                "contents": render("contents.html", sections=self.sections()),
                "order": list(written),
                "sections": {key: html for key, (when, html) in written.items() if when > since},
            }

    def _publish(self, *sections: GallerySection) -> None:
        self._version += 1
        for section in sections:
            can_grow = (
                self.is_live and section.heading.varies and 0 < len(section.draws) < PREVIEW_DRAWS
            )
            key, html = (
                section.heading.key,
                render("section.html", section=section, can_grow=can_grow),
            )
            if self._written.get(key, (0, ""))[1] != html:
                self._written[key] = self._version, html
        self._written = {key: self._written[key] for key in self._sections}
        self._changed.notify_all()
