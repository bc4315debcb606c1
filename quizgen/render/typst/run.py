"""Typst in a process of its own: that can be stopped, uses another core, and frees its memory."""

import json
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from quizgen.render.pages.pdf import Batch
from quizgen.render.pages.run import NO_FILE, Printed, Run, Spot, TypesetError, Where

_POINTER = re.compile(r"┌─ .*?:(\d+):(\d+)")
_WORD = re.compile(r"[\w-]+|.|")
_MISSING = re.compile(r'file not found \(searched at (.*)\)|path `"(.*)"` would escape')
_QUESTION = re.compile(r"/\* question (\d+) \*/")
_REFUSAL = "assertion failed: quizgen "


class TypstRun(Run):
    name, suffix = "Typst", ".typ"

    def __init__(self, folder: Path, preamble: str, is_tagged: bool) -> None:
        folder.mkdir()
        (folder / "preamble.typ").write_bytes(preamble.encode())
        package = find_spec("typst")
        assert package and package.origin
        # Runs already work side by side, so each keeps to one thread.
        settings = {
            "PYTHONPATH": str(Path(package.origin).parents[1]),
            "RAYON_NUM_THREADS": "1",
        }
        program = [sys.executable, "-S", "-P", str(Path(__file__).with_name("program.py"))]
        super().__init__(folder, program + ["--tagged"] * is_tagged, os.environ | settings)

    def _printed(self, output: str) -> Printed:
        made = [said for said in _said(output) if "pages" in said]
        return Printed(
            [Batch(self.folder / f"{said['document']}.pdf", [said["pages"]]) for said in made],
            [
                (Where(said["document"], question), excess)
                for said in made
                for question, excess in said["wide"] + said["tall"]
            ],
            [
                (Where(said["document"], question), scale)
                for said in made
                for question, scale in said.get("shrunk", ())
                if question
            ],
        )

    def _failure(self, output: str, cause: str = "") -> TypesetError:
        last = ([{}, *_said(output)])[-1]
        if cause or "error" not in last:
            ending = "".join(output.strip().split("\n")[-1:])
            why = "" if ending.startswith("{") else ending
            begun = Where(last.get("document"))
            return TypesetError(begun, cause or "Typst stopped without finishing", why)
        places = self._places(last["document"], last["diagnostic"])
        where, first = [*places, (Where(last["document"]), Spot(""))][0]
        if last["error"].startswith(_REFUSAL):
            cause, tex, snippet = json.loads(last["error"].removeprefix(_REFUSAL))
            # Long stretches that no inserted number breaks are likeliest to stand so in the source.
            stretches = sorted(re.split(r"[\d.]+", tex), key=len, reverse=True)
            likely = [stretch for stretch in stretches if snippet in stretch and len(stretch) > 3]
            return TypesetError(where, cause, tex[:140], *likely, snippet)
        cause = f'Typst says "{last["error"]}"'
        if missing := _MISSING.match(last["error"]):
            cause = NO_FILE.format(Path(missing[1] or missing[2]).name)
        spots = [spot for _, spot in places]
        return TypesetError(where, cause, first.line.strip()[:140], spots=spots)

    def _places(self, document: int, diagnostic: str) -> list[tuple[Where, Spot]]:
        """What it points at: first in the document, and then in the preamble."""
        lines = [(Where(), line) for line in self._lines("preamble")]
        where = Where(document)
        for line in self._lines(document):
            if found := _QUESTION.match(line):
                where = Where(document, int(found[1]))
            lines.append((where, line))
        places = [
            (where, Spot(line, _WORD.findall(line, int(column))[0]))
            for number, column in _POINTER.findall(diagnostic)
            for where, line in lines[int(number) - 1 : int(number)]
        ]
        return sorted(places, key=lambda place: place[0].document is None)

    def _lines(self, name: object) -> list[str]:
        return (self.folder / f"{name}.typ").read_text("utf-8").split("\n")


def _said(output: str) -> list[dict[str, Any]]:
    return [
        json.loads(line)
        for line in output.splitlines()
        if line.startswith('{"document') and line.endswith("}")
    ]
