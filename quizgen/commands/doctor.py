"""The `doctor` verb: what this machine has, what it lacks, and how to get that."""

import platform
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from pypdfium2 import PdfDocument

from quizgen.commands.build.build import build
from quizgen.core.workers.scratch import scratch_folder
from quizgen.render.engines import EngineName, choose_engine
from quizgen.render.latex.installation import Tex, find_tex
from quizgen.render.pages.fonts import can_print
from quizgen.render.pages.install_advice import (
    TEX_FILES,
    how_to_add_to_tex,
    how_to_install_font,
    how_to_install_tex,
)

_SCRIPTS = {
    "Cyrillic": "Ж",
    "Greek": "ή",
    "Vietnamese": "ễ",
    "Arabic": "م",
    "Hebrew": "נ",
    "Devanagari": "प",
    "Bengali": "ম",
    "Tamil": "க",
    "Thai": "ส",
    "Chinese": "陈",
    "Japanese": "さ",
    "Korean": "지",
}
_TITLE = "Trial paper"
# Between them, these have tables, formulas and a plot.
_EXAM = f"""
title = "{_TITLE}"
question = [{{ problem = "chi-square/statistic" }}, {{ problem = "rectangle/most-specific" }}]
"""


@dataclass(frozen=True)
class Finding:
    name: str
    status: Literal["ok", "missing", "failed"]
    """What is `missing` is optional. What has `failed` must be fixed."""
    detail: str
    remedy: str = ""


@dataclass(frozen=True)
class Diagnosis:
    findings: tuple[Finding, ...]
    engine: EngineName
    """The one that a build will use."""

    @property
    def ok(self) -> bool:
        return all(finding.status != "failed" for finding in self.findings)

    def as_json(self) -> dict[str, Any]:
        return {"ok": self.ok, "engine": self.engine, "findings": list(map(vars, self.findings))}


def doctor() -> Diagnosis:
    """Look for TeX, the embedded engine and fonts, and build a trial paper with each engine."""
    python = f"{platform.python_version()} on {platform.system()}, at {sys.executable}"
    findings = (
        Finding("quizgen", "ok", version("quizgen")),
        Finding("Python", "ok", python),
        *_latex(find_tex()),
        *_embedded(),
    )
    return Diagnosis(findings, choose_engine(None).name)


def _latex(tex: Tex) -> Iterator[Finding]:
    if tex.program is None:
        detail = "There is no pdflatex on the PATH. It is optional."
        yield Finding("TeX", "missing", detail, how_to_install_tex())
        return
    yield Finding("TeX", "ok", tex.program)
    lacking = sorted({TEX_FILES[file] for file in tex.missing})
    if present := sorted({*TEX_FILES.values()} - {*lacking}):
        yield Finding("TeX packages", "ok", ", ".join(present))
    if lacking:
        remedy = how_to_add_to_tex(tex.program, lacking)
        yield Finding("TeX packages", "missing", ", ".join(lacking), remedy)
    else:
        yield _trial("latex", "Fix your TeX installation, or build with --engine typst.")


def _embedded() -> Iterator[Finding]:
    remedy = f'Run: "{sys.executable}" -m pip install --force-reinstall typst'
    try:
        import_module("typst")
    except ImportError as error:
        yield Finding("Embedded engine", "failed", f"It does not load: {error}", remedy)
        return
    yield Finding("Embedded engine", "ok", f"typst {version('typst')}")
    yield _trial("typst", remedy)
    yield from _fonts()


def _trial(engine: EngineName, remedy: str) -> Finding:
    if cause := _typesetting_error(engine):
        return Finding(f"Trial with {engine}", "failed", cause, remedy)
    return Finding(f"Trial with {engine}", "ok", "Built a paper and its key.")


def _fonts() -> Iterator[Finding]:
    """Both engines print other scripts in the system's fonts. Those with one remedy share a row."""
    by_remedy: dict[str, list[str]] = {}
    for script, letter in _SCRIPTS.items():
        remedy = "" if can_print(letter) else how_to_install_font(letter)
        by_remedy.setdefault(remedy, []).append(script)
    for remedy, scripts in by_remedy.items():
        yield Finding("Fonts", "missing" if remedy else "ok", ", ".join(scripts), remedy)


def _typesetting_error(engine: EngineName) -> str:
    try:
        with scratch_folder() as scratch:
            exam = scratch / "trial.toml"
            exam.write_bytes(_EXAM.encode())
            built = build(exam, seed=1, engine=engine, output=scratch / "output")
            texts = [_first_page(built.folder / kind / "001.pdf") for kind in ("papers", "keys")]
    except Exception as error:  # Whatever goes wrong is what the user has come to hear.
        return str(error) or type(error).__name__
    return (
        "" if all(_TITLE in text for text in texts) else "Its PDFs do not contain the exam's text."
    )


def _first_page(pdf: Path) -> str:
    with closing(PdfDocument(pdf)) as document:
        return str(document[0].get_textpage().get_text_range())
