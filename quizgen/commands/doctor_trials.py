"""Trying things out for `doctor`. Each function gives the cause of a failure, or else nothing."""

from contextlib import closing
from importlib import import_module
from pathlib import Path

from pypdfium2 import PdfDocument

from quizgen.commands.build.build import build
from quizgen.core.workers.scratch import scratch_folder
from quizgen.render.engines import EngineName

_TITLE = "Trial paper"
# Between them, these have tables, formulas and a plot.
_EXAM = f"""
title = "{_TITLE}"
question = [{{ problem = "chi-square/statistic" }}, {{ problem = "rectangle/most-specific" }}]
"""


def cannot_import(*modules: str) -> str:
    try:
        for module in modules:
            import_module(module)
    except ImportError as error:
        return f"It does not load: {error}"
    return ""


def cannot_typeset(engine: EngineName) -> str:
    try:
        with scratch_folder() as scratch:
            exam = scratch / "trial.toml"
            exam.write_bytes(_EXAM.encode())
            built = build(exam, seed=1, engine=engine, output=scratch / "output")
            texts = [_first_page(built.folder / kind / "001.pdf") for kind in ("papers", "keys")]
    except Exception as error:  # Whatever goes wrong is what the user has come to hear.
        return str(error) or type(error).__name__
    return "" if all(_TITLE in text for text in texts) else "Its PDFs do not hold the exam's text."


def _first_page(pdf: Path) -> str:
    with closing(PdfDocument(pdf)) as document:
        return str(document[0].get_textpage().get_text_range())
