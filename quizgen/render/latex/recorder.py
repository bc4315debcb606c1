"""Which files pdflatex read that it should not have, from the list that `-recorder` writes.

TeX Live 2026 and MiKTeX ignore `openin_any`, so this is what keeps a user's files off a paper.
"""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

from quizgen.render.latex.installation import search_program
from quizgen.render.pages.run import ONLY_THE_LOGO, Spot, TypesetError, Where

_QUESTION = re.compile(r"\\(?:qgwithin|begin\{qgquestion\}(?:\[.*?\])?)\{(\d+)\}")


def forbidden_read(main: Path, program: str) -> TypesetError | None:
    """The first read outside the folder of `main` and TeX's installation.

    The error quotes only the run's own sources, since TeX's messages may contain the file's text.
    """
    folder, listing = main.parent, main.with_suffix(".fls")
    lines = os.fsdecode(listing.read_bytes()).splitlines() if listing.exists() else []
    read = [folder / name for name in dict.fromkeys(_named("INPUT ", lines))]
    begun = next((at for at, file in enumerate(read) if file.name == main.name), None)
    if any(name.lower().endswith(".fls") for name in _named("OUTPUT ", lines)):
        return TypesetError(Where(), "A layout or a formula wrote to TeX's list of files read")
    # Before the main file come TeX's own settings and format.
    source, trees = main, (folder, *_trees(program))
    for file in read[begun:]:
        if file.parent == folder and file.suffix == ".tex" and file.stem.isdigit():
            source = file
        elif not (_is_inside(file, trees) or _is_found_by_name(file, program, folder)):
            return _error(file, source, main)
    return None


def _named(verb: str, lines: list[str]) -> list[str]:
    return [line.removeprefix(verb) for line in lines if line.startswith(verb)]


def _ask(program: str, *words: str, folder: Path | None = None) -> str:
    if not (search := search_program(program) or shutil.which("kpsewhich")):
        return ""
    command = [search, "-progname=pdflatex", *words]
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    return os.fsdecode(done.stdout).strip()


@cache
def _trees(program: str) -> list[Path]:
    """With the user's own, and MiKTeX's roots. `!!` says only how a tree is searched."""
    names = _ask(program, "-expand-braces=$TEXMF").split(os.pathsep)
    return [tree for name in names if (tree := Path(name.removeprefix("!!"))).is_absolute()]


def _is_inside(file: Path, trees: tuple[Path, ...]) -> bool:
    """A link in a tree belongs to it, wherever it leads. `..` may leave it."""
    return any(
        file.is_relative_to(tree) and ".." not in file.relative_to(tree).parts for tree in trees
    ) or any(file.resolve().is_relative_to(tree.resolve()) for tree in trees)


def _is_found_by_name(file: Path, program: str, folder: Path) -> bool:
    """Whether it is on a search path that the user has added, such as TEXINPUTS."""
    tails = (file.parts[at:] for at in range(1, len(file.parts)))
    names = ["/".join(tail) for tail in tails if ".." not in tail]
    found = _ask(program, "-all", "--", *names, folder=folder).splitlines()
    return any((folder / one).resolve() == file.resolve() for one in found)


def _error(file: Path, source: Path, main: Path) -> TypesetError:
    cause = f"TeX was asked to read {file.resolve()}, but {ONLY_THE_LOGO}"
    document = None if source == main else int(source.stem)
    named = re.compile(rf"[/\\]{re.escape(file.stem)}\b")
    for one in (source, main):
        text = one.read_text("utf-8", "replace")
        if found := named.search(text):
            before, after = text[: found.start()], text[found.start() :]
            line = before.rpartition("\n")[2] + after.partition("\n")[0]
            where = Where(document, int([0, *_QUESTION.findall(before)][-1]))
            return TypesetError(where, cause, "", found[0], spots=[Spot(line, found[0])])
    return TypesetError(Where(document), cause)
