"""Choosing what typesets: LaTeX where it is installed, and otherwise the embedded Typst."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from quizgen.core.errors import QuizgenError, suggestion
from quizgen.core.workers.scratch import scratch_folder
from quizgen.exams.file.model import Exam
from quizgen.render.latex.installation import find_tex
from quizgen.render.pages.install_advice import how_to_install_tex
from quizgen.render.pages.layout import Layouts
from quizgen.render.pages.markup import Markup, Preamble
from quizgen.render.pages.run import Run

EngineName = Literal["latex", "typst"]


@dataclass(frozen=True)
class Engine:
    """`layouts` turns papers into documents, and `start` gives what turns those into PDFs."""

    name: EngineName
    tagged: bool = False
    note: str = ""
    """What to tell a user who did not ask for this engine."""

    def layouts(self, exam: Exam, own: Path | None = None, logo: Path | None = None) -> Layouts:
        return Layouts(self.markup(), exam, own, logo)

    def markup(self) -> Markup:
        if self.name == "latex":
            from quizgen.render.latex.writer import LATEX

            return LATEX
        from quizgen.render.typst.writer import typst_markup

        return typst_markup(self.tagged)

    def start(self, folder: Path, preamble: Preamble) -> Run:
        """A new process, which works in a new `folder`."""
        if self.name == "latex":
            from quizgen.render.latex.run import TexRun

            return TexRun(folder, preamble)
        from quizgen.render.typst.run import TypstRun

        return TypstRun(folder, preamble.source, self.tagged)

    @contextmanager
    def running(self, preamble: Preamble) -> Iterator[Run]:
        """One process in a scratch folder. Both it and its PDFs go when the block ends."""
        with scratch_folder() as scratch:
            run = self.start(scratch / "run", preamble)
            try:
                yield run
            finally:
                run.kill()


def choose_engine(
    name: str | None,
    tagged: bool = False,
    to: str = "pdf",
    way_out: str = "Leave out --engine latex",
) -> Engine:
    if name not in (None, *(names := get_args(EngineName))):
        hint = suggestion(str(name), names)
        raise QuizgenError(f"There is no engine '{name}'. Use {' or '.join(names)}.{hint}")
    if name == "typst" or tagged:
        if name == "latex" or to == "tex":
            asked = "--tagged" if tagged else "--engine typst"
            clash = "--to tex" if to == "tex" else "--engine latex"
            raise QuizgenError(f"{asked} needs Typst, so it cannot be used with {clash}.")
        return Engine("typst", tagged)
    latex = Engine("latex")
    if to == "tex" or not (lack := find_tex(meanwhile=latex.markup).lack):
        return latex
    if name:
        advice = f"{way_out}, or install it. {how_to_install_tex()}"
        raise QuizgenError(f"{lack}. {advice}")
    return Engine("typst", note=f"{lack}, so the embedded engine, Typst, is used.")
