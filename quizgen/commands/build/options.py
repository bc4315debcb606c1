"""A build's options: those given, and for the rest those of the last build in its folder."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Literal

from quizgen.core.errors import QuizgenError
from quizgen.exams.manifest.link import Link
from quizgen.exams.manifest.model import BuildOptions, Manifest
from quizgen.render.engines import Engine, choose_engine

AUTO = "auto"


def kept(given: str | None, last: str | None) -> str | None:
    """None means as before, and "auto" means as if it had never been given."""
    return None if given == AUTO else last if given is None else given


def last_options(last: Manifest | None, folder: Path) -> BuildOptions:
    if last is None or last.origin:
        return last.options if last else BuildOptions()
    # The first release recorded no options, but its files show these two.
    papers = [name for name in last.files if name.startswith("papers/")]
    if any(name.endswith(".tex") for name in papers):
        return BuildOptions(to="tex")
    from pypdfium2 import PdfDocument, PdfiumError

    with (
        suppress(IndexError, OSError, PdfiumError),
        closing(PdfDocument(folder / papers[0])) as pdf,
    ):
        return BuildOptions(tagged=pdf.is_tagged())
    return BuildOptions()


def settle_options(
    last: BuildOptions,
    to: Literal["pdf", "tex"] | None,
    engine: str | None,
    tagged: bool | None,
    banks: tuple[Link, ...],
) -> tuple[BuildOptions, Engine]:
    """An option that is given wins over a kept one that it cannot go with."""
    if to not in (None, "pdf", "tex"):
        raise QuizgenError(f"A build can write pdf or tex, not '{to}'.")
    options = BuildOptions(
        to=to or ("pdf" if tagged or kept(engine, None) else last.to),
        engine=kept(engine, None if tagged and last.engine == "latex" else last.engine),
        tagged=last.tagged if tagged is None else tagged,
        banks=banks,
    )
    if options.to == "tex":  # What was kept for PDFs waits for the next PDFs.
        return options, choose_engine(kept(engine, None), bool(tagged), "tex")
    if engine == "latex" and tagged is None and last.tagged:
        raise QuizgenError(
            "The last build was tagged, which needs the embedded engine. "
            "Add --no-tagged, or leave out --engine latex."
        )
    if last.engine == "latex":
        way_out = "The last build had --engine latex. Give --engine auto"
        return options, choose_engine(options.engine, options.tagged, way_out=way_out)
    return options, choose_engine(options.engine, options.tagged)
