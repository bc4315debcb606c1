"""The gallery's worker. Each save gets a new one, so nothing of the old code can linger."""

import sys
from contextlib import suppress
from functools import cached_property
from importlib import import_module

from quizgen.commands.preview.choosing import Chooser
from quizgen.commands.preview.layouts import draw_html, load_layouts
from quizgen.commands.preview.model import Drawn, Fault, Outline, Wanted
from quizgen.commands.preview.watching import Reading, is_installed
from quizgen.core.errors import QuizgenError
from quizgen.core.workers.worker import Service
from quizgen.problems.authoring.blame import blame
from quizgen.problems.authoring.watchdog import OverdueError
from quizgen.render.html.standalone import blocks, line


class _Drawing(Service):
    def __init__(self) -> None:
        super().__init__()
        load_layouts()
        self._known = set(sys.modules)

    @cached_property
    def _reading(self) -> Reading:
        return Reading(lambda *read: self.tell("read", *read), lambda p: self.tell("wrote", p))

    def warm(self, modules: list[str]) -> None:
        for name in modules:
            with suppress(Exception):  # If it matters, the bank's own import will say so.
                import_module(name)

    def libraries(self) -> list[str]:
        """What the banks have had to import, for the next worker to import while it waits."""
        return [
            name
            for name, module in list(sys.modules.items())
            if name not in self._known
            and not name.startswith(("quizgen_bank", "quizgen.banks"))
            and is_installed(getattr(module, "__file__", None) or "")
        ]

    def outline(self, wanted: Wanted, broken: dict[str, str], only: str, seconds: float) -> Outline:
        def loading(family: str) -> None:
            self.tell("loading", family)
            self.allow(seconds)

        # Python dates its compiled files to the second, and two saves can fall within one.
        sys.dont_write_bytecode = True
        self.allow(seconds)
        self._chooser = Chooser(wanted, broken, loading, self._reading.note, only)
        return self._chooser.outline()

    def draw(self, key: str, seed: int, seconds: float) -> Drawn | Fault:
        self.allow(seconds)
        # Only if a save fell between two workers' outlines, and then all is about to be redrawn.
        if key not in self._chooser.picks:
            return Fault(f"{key} is no longer in its bank.", (seed,))
        pick = self._chooser.picks[key]
        try:
            posed = pick.posed(seed)
        except QuizgenError as error:
            return Fault(str(error), (seed,), isinstance(error, OverdueError))
        except Exception as error:
            return Fault(str(blame(pick.problem, error)), (seed,))
        try:
            return Drawn(seed, draw_html("draw.html", posed, seed, blocks, line))
        except Exception as error:
            return Fault(str(blame(pick.problem, error)), (seed,))


if __name__ == "__main__":
    _Drawing().serve()
