"""One pdflatex process, which makes one PDF of all its documents, and reading what it says."""

import os
import re
import shutil
from pathlib import Path

from quizgen.content.formula import in_place_of
from quizgen.render.latex.document import whole_file
from quizgen.render.latex.recorder import forbidden_read
from quizgen.render.pages.install_advice import how_to_install_tex
from quizgen.render.pages.markup import Preamble
from quizgen.render.pages.pdf import Batch
from quizgen.render.pages.run import NO_FILE, Printed, Run, Spot, TypesetError, Where

_READ_LOOP = r"""
\def\qgnext{\scrollmode{\endlinechar=-1 \global\read-1 to\qgfile}\nonstopmode
  \ifx\qgfile\empty\else
    \message{^^J[quizgen document \qgfile]^^J}\input{\qgfile.tex}\expandafter\qgnext\fi}
\qgnext
"""
_OPTIONS = ["-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", "-file-line-error"]
_OPTIONS += ["-recorder"]
# Unbroken messages, and no writing outside the run's folder. Only an older TeX Live limits reading.
_SETTINGS = {"max_print_line": "10000", "openin_any": "p", "openout_any": "p"}
# Room to hold the pages of the longest exam allowed. Memory that is not used costs nothing.
_SETTINGS["extra_mem_bot"] = "20000000"
# MiKTeX's names for them.
_SETTINGS["MIKTEX_MAXPRINTLINE"] = _SETTINGS["max_print_line"]
_SETTINGS["MIKTEX_EXTRAMEMBOT"] = _SETTINGS["extra_mem_bot"]

_EVENT = re.compile(
    r"^\[quizgen (?P<what>document|question|pages) (?P<number>\d+)\]"
    r"|^Overfull \\[hv]box \((?P<excess>[\d.]+)pt too"
    r"|^\[quizgen shrunk (?P<size>[\d.]+)pt (?P<room>[\d.]+)pt\]",
    re.MULTILINE,
)
_ERROR = re.compile(r"^(?:(?P<file>\S.*?):(?P<line>\d+):|!) (?P<cause>.+)$", re.MULTILINE)
_VISIBLE_EXCESS = 1.0


class TexRun(Run):
    name, suffix = "TeX", ".tex"

    def __init__(self, folder: Path, preamble: Preamble) -> None:
        folder.mkdir()
        (folder / "batch.tex").write_bytes(whole_file(preamble, _READ_LOOP).encode())
        self._program = shutil.which("pdflatex") or "pdflatex"
        super().__init__(folder, [self._program, *_OPTIONS, "batch.tex"], os.environ | _SETTINGS)

    def _printed(self, output: str) -> Printed:
        if error := self._forbidden_read():
            raise error
        return _read_log(output, self.folder)[0]

    def _failure(self, output: str, cause: str = "") -> TypesetError:
        return self._forbidden_read() or _read_failure(output, self.folder, cause)

    def _forbidden_read(self) -> TypesetError | None:
        return forbidden_read(self.folder / "batch.tex", self._program)


def _read_log(output: str, folder: Path) -> tuple[Printed, Where]:
    """What the run made, and how far it got."""
    pages, overflows, where = [], [], Where()
    shrunk = []
    for event in _EVENT.finditer(output):
        if event["what"] == "document":
            where = Where(int(event["number"]))
        elif event["what"] == "question":
            where = Where(where.document, int(event["number"]))
        elif event["what"] == "pages":
            pages.append(int(event["number"]))
        elif event["size"]:
            if where.question:
                shrunk.append((where, float(event["room"]) / float(event["size"])))
        elif float(event["excess"]) > _VISIBLE_EXCESS:
            overflows.append((where, float(event["excess"])))
    return Printed([Batch(folder / "batch.pdf", pages)], overflows, shrunk), where


def _read_failure(output: str, folder: Path, cause: str = "") -> TypesetError:
    error = _ERROR.search(output)
    _, where = _read_log(output, folder)
    if cause or not error:
        return TypesetError(where, cause or "pdflatex stopped without finishing")
    cause, snippets = _explained(error["cause"], output[error.end() :])
    culprit, line = "".join(snippets), ""
    if error["file"] and (source := folder / error["file"]).parent == folder:
        lines = source.read_text(encoding="utf-8").split("\n")
        line = "".join(lines[int(error["line"]) - 1 : int(error["line"])]).strip()
    # Long stretches that no inserted number breaks are likeliest to stand so in the source.
    stretches = re.split(r"\\qg\w+\{?|\\par\b|\\[()]|[\d.]+|\}$", line)
    snippets += sorted((s.strip() for s in stretches if len(s.strip()) > 3), key=len, reverse=True)
    start = max(line.find(snippets[0]) - 50, 0) if snippets else 0
    shown = re.sub(r"^\\qg\w+|\\qgwide|\\par$", "", line[start : start + 140])
    return TypesetError(where, cause, shown, *snippets, spots=[Spot(line, culprit)])


def _explained(cause: str, context: str) -> tuple[str, list[str]]:
    """The cause in a user's words, with any text that it points at."""
    if missing := re.search(r"File `(\S+\.(?:sty|cls))' not found|Font \S+ not loadable", cause):
        return f"TeX lacks {missing[1] or 'a font'}. {how_to_install_tex()}", []
    if missing := re.search(r"File `(.+)' not found", cause):
        return NO_FILE.format(missing[1]), []
    if character := re.search(r"Unicode character (\S+) (\(U\+\w+\))", cause):
        return f"pdflatex cannot print the character {character[1]} {character[2]}", [character[1]]
    if cause.startswith("Undefined control sequence"):
        command = re.findall(r"\\[a-zA-Z]+", context.strip().split("\n")[0])[-1:]
        name = "".join(command)
        return f"TeX does not know the command {name}. {in_place_of(name)}", command
    return f'TeX says "{cause.removeprefix("LaTeX Error: ").rstrip(".")}"', []
