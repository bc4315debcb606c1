"""Whether TeX is installed, with everything that the layouts load."""

import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from quizgen.render.pages.install_advice import TEX_FILES

_SECONDS = 20


@dataclass(frozen=True)
class Tex:
    program: str | None
    """The path of pdflatex."""
    missing: tuple[str, ...] = ()
    """Files of TeX's packages."""

    @property
    def lack(self) -> str:
        """Why it cannot be used, or nothing if it can."""
        if self.program is None:
            return "TeX is not installed (there is no pdflatex on the PATH)"
        return f"TeX lacks {', '.join(self.missing)}" if self.missing else ""


def search_program(program: str) -> str | None:
    """The kpsewhich that belongs to this pdflatex."""
    return shutil.which("kpsewhich", path=Path(program).parent)


def find_tex(meanwhile: Callable[[], object] = lambda: None) -> Tex:
    """Ask TeX's own search program. `meanwhile` is work to do while it answers."""
    program = shutil.which("pdflatex")
    search = program and search_program(program)
    if not search:
        return Tex(program)
    needed = list(TEX_FILES)
    with subprocess.Popen(
        [search, *needed],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as asking:
        meanwhile()
        try:
            found = asking.communicate(timeout=_SECONDS)[0]
        except subprocess.TimeoutExpired:
            asking.kill()
            return Tex(program)
    return Tex(program, tuple(name for name in needed if name.encode() not in found))
