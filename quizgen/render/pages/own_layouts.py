"""Finding the mistakes in a user's own layouts, which an engine sees only once they are filled."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, product
from pathlib import Path

import jinja2
from jinja2 import nodes

from quizgen.core.errors import QuizgenError, suggestion
from quizgen.render.pages.markup import SUFFIXES
from quizgen.render.pages.run import Spot

_TAG = re.compile(r"<<.*?>>|<%.*?%>|<#.*?#>")
_COMMENT = re.compile(r"^\s*(?:%|//).*|/\*(?s:.*?)\*/", re.MULTILINE)
# Any fewer characters could match by chance.
_TELLING = 4


def line_behind(spots: Sequence[Spot], files: Iterable[Path], is_sure: bool) -> str | None:
    """`file:line` of what wrote the first spot that these files account for.

    Unless it `is_sure` that no problem is at fault, a spot counts only if it has a culprit.
    """
    lines = [
        (f"{file}:{number}", [piece.strip() for piece in _TAG.split(line)])
        for file in sorted(files)
        for number, line in enumerate(file.read_text("utf-8-sig").split("\n"), 1)
    ]
    for spot in spots:
        fits = {place: _fit(spot, pieces) for place, pieces in lines}
        if any(fits.values()) and (is_sure or spot.culprit):
            return max(fits, key=fits.__getitem__)
    return None


def _fit(spot: Spot, pieces: Sequence[str]) -> int:
    """How many characters of the spot a layout's line explains, given its fixed text."""
    shared = [piece for piece in pieces if piece and piece in spot.line]
    # TeX meets an unknown command where a macro is used, not where that was defined.
    holders = pieces if spot.culprit[1:] and spot.culprit[0] == "\\" else shared
    whole_word = re.escape(spot.culprit) + "(?![a-zA-Z])" * spot.culprit[-1:].isalpha()
    if not any(re.search(whole_word, piece) for piece in holders):
        return 0
    length = sum(map(len, shared)) + len(spot.culprit)
    return length if length >= _TELLING or shared == [spot.line.strip()] else 0


def refuse_misnamed(folder: Path, names: Sequence[str]) -> None:
    """A file that was plainly meant to replace one of these layouts, but would not."""
    for file in sorted(folder.iterdir()):
        meant = file.name.lower().removesuffix(".txt")
        if meant in names and not (folder / meant).exists():
            raise QuizgenError(f"{file} would not be used. Rename it {meant}.")


def refuse_other_engine(folder: Path, name: str, engine: str) -> None:
    """For a folder with no layout for this engine: the other's may contain what the exam needs."""
    for (other, suffix), stem in product(SUFFIXES.items(), (name, "parts")):
        if (file := folder / f"{stem}{suffix}").exists():
            raise QuizgenError(
                f"{file} is a layout for the engine {other}, and this would be printed by "
                f"{engine} without it. Use --engine {other}, or write "
                f"{stem}{SUFFIXES[engine]} beside it."
            )


def refuse_unprinted(jinja: jinja2.Environment, tree: nodes.Template, file: str) -> None:
    """Jinja silently drops what a layout has outside the blocks of the one that it extends."""
    if not (extends := _extends(tree)):
        return
    if not (known := set(_inherited_blocks(jinja, tree, (file,)))):
        raise QuizgenError(
            f"{file}:{extends[1]}: {extends[0]} has no blocks to change. Copy the whole file."
        )
    # A layout may print a block of its own with `self.name()`.
    called = {one.attr for one in tree.find_all(nodes.Getattr) if _is_self(one.node)}
    # What stands before `extends` is printed.
    for node in dropwhile(lambda one: not isinstance(one, nodes.Extends), tree.body):
        if isinstance(node, nodes.Block) and node.name not in known | called:
            raise QuizgenError(
                f"{file}:{node.lineno}: {extends[0]} has no block '{node.name}'."
                f"{suggestion(node.name, known)} Its blocks are: {', '.join(sorted(known))}."
            )
        if isinstance(node, nodes.Output) and (line := next(_printing_lines(node), None)):
            raise QuizgenError(
                f"{file}:{line}: this is outside every block, so it would not be printed. "
                f"Put it inside one of: {', '.join(sorted(known))}."
            )


def _extends(tree: nodes.Template) -> tuple[str, int] | None:
    """The layout that it extends, if that is named outright, and the line that says so."""
    node = tree.find(nodes.Extends)
    if node and isinstance(node.template, nodes.Const):
        return str(node.template.value), node.lineno
    return None


def _is_self(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Name) and node.name == "self"


def _inherited_blocks(
    jinja: jinja2.Environment, tree: nodes.Template, files: tuple[str, ...]
) -> Iterator[str]:
    """The last of the `files` is the tree's, and each before it extends the next."""
    if not (extends := _extends(tree)):
        return
    name, place = extends[0], f"{files[-1]}:{extends[1]}"
    advice = f'The bundled one is "default/{Path(files[0]).name}".'
    assert jinja.loader
    try:
        source, file, _ = jinja.loader.get_source(jinja, name)
    except jinja2.TemplateNotFound:
        raise QuizgenError(f"{place}: there is no layout {name}. {advice}") from None
    if file in files:
        raise QuizgenError(f"{place}: a layout cannot extend itself. {advice}")
    parent = jinja.parse(source, name, file)
    yield from (block.name for block in parent.find_all(nodes.Block))
    yield from _inherited_blocks(jinja, parent, (*files, str(file)))


def _printing_lines(output: nodes.Output) -> Iterator[int]:
    for node in output.nodes:
        if not isinstance(node, nodes.TemplateData):
            yield node.lineno
            continue
        text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), node.data)
        yield from (n for n, line in enumerate(text.split("\n"), node.lineno) if line.strip())
