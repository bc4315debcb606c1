"""One pdflatex process, which makes one PDF of all the documents that it is handed."""

import os
import shutil
from pathlib import Path

from quizgen.render.latex.recorder import forbidden_read
from quizgen.render.latex.transcript import read_failure, read_transcript
from quizgen.render.pages.run import Batch, Printed, Run, TypesetError

_READ_LOOP = r"""
\begin{document}
\def\qgnext{\scrollmode{\endlinechar=-1 \global\read-1 to\qgfile}\nonstopmode
  \ifx\qgfile\empty\else
    \message{^^J[quizgen document \qgfile]^^J}\input{\qgfile.tex}\expandafter\qgnext\fi}
\qgnext
\end{document}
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


class TexRun(Run):
    name, suffix = "TeX", ".tex"

    def __init__(self, folder: Path, preamble: str) -> None:
        folder.mkdir()
        (folder / "batch.tex").write_bytes((preamble + _READ_LOOP).encode())
        self._program = shutil.which("pdflatex") or "pdflatex"
        super().__init__(folder, [self._program, *_OPTIONS, "batch.tex"], os.environ | _SETTINGS)

    def _printed(self, output: str) -> Printed:
        if error := self._forbidden_read():
            raise error
        transcript = read_transcript(output)
        batch = Batch(self.folder / "batch.pdf", transcript.pages)
        return Printed([batch], transcript.overflows, transcript.shrunk)

    def _failure(self, output: str, cause: str = "") -> TypesetError:
        return self._forbidden_read() or read_failure(output, self.folder, cause)

    def _forbidden_read(self) -> TypesetError | None:
        return forbidden_read(self.folder / "batch.tex", self._program)
