"""A build's options: those given, and for the rest those of the last build in its folder."""

from typing import Literal

from quizgen.core.errors import QuizgenError
from quizgen.exams.manifest.destination import remembered, remembered_name
from quizgen.exams.manifest.model import BuildOptions
from quizgen.render.engines import Engine, choose_engine


def choose_options(
    last: BuildOptions,
    to: Literal["pdf", "tex"] | None,
    engine: str | None,
    tagged: bool | None,
) -> tuple[BuildOptions, Engine]:
    """An option that is given wins over a kept one that it cannot go with."""
    if to not in (None, "pdf", "tex"):
        raise QuizgenError(f"A build can write pdf or tex, not '{to}'.")
    options = BuildOptions(
        to=to or ("pdf" if tagged or remembered_name(engine, None) else last.to),
        engine=remembered_name(engine, None if tagged and last.engine == "latex" else last.engine),
        tagged=remembered(tagged, last.tagged),
    )
    if options.to == "tex":  # What was kept for PDFs waits for the next PDFs.
        return options, choose_engine(remembered_name(engine, None), bool(tagged), "tex")
    if engine == "latex" and tagged is None and last.tagged:
        raise QuizgenError(
            "The last build was tagged, which needs the embedded engine. "
            "Add --no-tagged, or leave out --engine latex."
        )
    if last.engine == "latex":
        way_out = "The last build had --engine latex. Give --engine auto"
        return options, choose_engine(options.engine, options.tagged, way_out=way_out)
    return options, choose_engine(options.engine, options.tagged)
