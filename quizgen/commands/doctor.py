"""The `doctor` verb: what this machine has, what it lacks, and how to get that."""

import platform
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, Literal

from quizgen.commands.doctor_trials import cannot_import, cannot_typeset
from quizgen.render.engines import EngineName, choose_engine
from quizgen.render.latex.installation import Tex, find_tex
from quizgen.render.pages.fonts import can_print
from quizgen.render.pages.installing import (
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


@dataclass(frozen=True)
class Finding:
    name: str
    status: Literal["ok", "missing", "failed"]
    """What is `missing` is optional. What has `failed` needs mending."""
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
        yield _trial("latex", "Mend TeX, or build with --engine typst.")


def _embedded() -> Iterator[Finding]:
    remedy = f'Run: "{sys.executable}" -m pip install --force-reinstall typst'
    if cause := cannot_import("typst"):
        yield Finding("Embedded engine", "failed", cause, remedy)
        return
    yield Finding("Embedded engine", "ok", f"typst {version('typst')}")
    yield _trial("typst", remedy)
    yield from _fonts()


def _trial(engine: EngineName, remedy: str) -> Finding:
    if cause := cannot_typeset(engine):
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
