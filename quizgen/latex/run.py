"""One pdflatex process, which typesets documents as they are handed to it.

It loads the preamble once and then reads file names from its standard input, so TeX works
on one paper while Python writes the next.
"""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from quizgen import limits
from quizgen.errors import QuizgenError
from quizgen.latex.layout import Document
from quizgen.latex.transcript import INSTALL, Transcript, read_failure, read_transcript

_SECONDS_A_DOCUMENT = 0.5

_READ_LOOP = r"""
\begin{document}
\def\qgnext{\scrollmode{\endlinechar=-1 \global\read-1 to\qgfile}\nonstopmode
  \ifx\qgfile\empty\else
    \message{^^J[quizgen document \qgfile]^^J}\input{\qgfile.tex}\expandafter\qgnext\fi}
\qgnext
\end{document}
"""
_OPTIONS = ("-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", "-file-line-error")
# Unbroken messages, and no reading or writing outside the run's folder and TeX's own tree.
_SETTINGS = {"max_print_line": "10000", "openin_any": "p", "openout_any": "p"}
# Room to hold the pages of the longest exam allowed. Memory that is not used costs nothing.
_SETTINGS["extra_mem_bot"] = "20000000"


def find_pdflatex() -> str:
    program = shutil.which("pdflatex")
    if program is None:
        raise QuizgenError(f"TeX is not installed: there is no pdflatex on the PATH. {INSTALL}")
    return program


class Run:
    def __init__(self, folder: Path, preamble: str) -> None:
        folder.mkdir()
        (folder / "batch.tex").write_text(preamble + _READ_LOOP, encoding="utf-8")
        self.folder = folder
        self.count = 0
        with (folder / "output.txt").open("wb") as output:
            self._process = subprocess.Popen(
                [find_pdflatex(), *_OPTIONS, "batch.tex"],
                cwd=folder,
                env=os.environ | _SETTINGS,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=subprocess.STDOUT,
                bufsize=0,
            )

    @property
    def pdf(self) -> Path:
        return self.folder / "batch.pdf"

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def add(self, document: Document) -> None:
        for name, data in document.pictures.items():
            # A name is a digest of the data, and TeX may be reading the file already.
            if not (self.folder / name).exists():
                (self.folder / name).write_bytes(data)
        (self.folder / f"{self.count}.tex").write_text(document.source, encoding="utf-8")
        self._say(str(self.count))
        self.count += 1

    def close(self) -> None:
        """Tell TeX that no more documents are coming."""
        self._say("")
        assert self._process.stdin
        self._process.stdin.close()

    def wait(self) -> Transcript:
        """The finished run's pages and overflows. Raises `TexError` if it failed."""
        seconds = limits.TEX_SECONDS + _SECONDS_A_DOCUMENT * self.count
        try:
            status = self._process.wait(seconds)
        except subprocess.TimeoutExpired:
            self.kill()
            cause = f"TeX had not finished after {seconds:.0f} seconds, and was stopped"
            raise read_failure(self._output(), self.folder, cause) from None
        transcript = read_transcript(self._output())
        if status or len(transcript.pages) != self.count:
            raise read_failure(self._output(), self.folder)
        return transcript

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        self._process.stdin.close()

    def _say(self, line: str) -> None:
        assert self._process.stdin
        # If TeX has stopped, `wait` says why.
        with suppress(OSError):
            self._process.stdin.write(f"{line}\n".encode())

    def _output(self) -> str:
        return (self.folder / "output.txt").read_text(encoding="utf-8", errors="replace")
