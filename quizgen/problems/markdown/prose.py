"""Lines of Markdown as content. They hold no placeholders, so every character is only text."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from quizgen.content import markdown, tree
from quizgen.content.compose import compose
from quizgen.content.formula import check_formulas
from quizgen.content.parsed import Parsed
from quizgen.content.values import Image
from quizgen.core.errors import AuthorError, QuizgenError
from quizgen.problems.markdown.line_breaks import kept_apart, with_signs_kept
from quizgen.problems.markdown.lines import CODE, Line, SlipError

_IMAGE = re.compile(
    rf"{CODE}|\\.|!\[(?P<description>[^\]]{{0,2000}})\]"
    r"\((?P<path>(?:[^()]|\([^()]*\)){0,500})\)|(?P<broken>!\[)"
)
_TITLE = re.compile(r""" ["“'][^"”']*["”']$""")
_ITEM = re.compile(r" *(?:[-*+]|\d+[.)]) ")


def passage(lines: Sequence[Line], folder: Path) -> list[Parsed | Image]:
    """Paragraphs, lists, tables and code, with the images between them."""
    pieces: list[Parsed | Image] = []
    run: list[Line] = []
    for line in kept_apart(list(_tidied(with_signs_kept(lines)))):
        for piece in [line] if line.is_code else _around_images(line, folder):
            if isinstance(piece, Line):
                run.append(piece)
            else:
                pieces += [_parsed(run), piece]
                run = []
    pieces.append(_parsed(run))
    return [piece for piece in pieces if isinstance(piece, Image) or piece.blocks]


def phrase(lines: Sequence[Line]) -> Parsed:
    """One run of text, such as an option. A leading `1.` or `-` is only text there."""
    words = " ".join(" ".join(line.text for line in lines).split())
    if any(found["broken"] or found["path"] is not None for found in _IMAGE.finditer(words)):
        raise SlipError(lines[0].number, "an image can go only in a question or a solution.")
    escaped = re.sub(r"^(\d*)(?=[.)] |[.)]$)|^(?=[-+#~]|\*(?: |$))", r"\1\\", words)
    runs = tree.runs_of(_parsed([Line(lines[0].number, escaped)]).blocks)
    inlines = tuple(inline for run in runs for inline in (" ", *run))[1:]
    return Parsed(words, (tree.Paragraph(inlines),))


def _tidied(lines: Sequence[Line]) -> Iterator[Line]:
    """With indented code fenced, Word's bullets as Markdown's, and no quotation marks."""
    filled = [line.indent for line in lines if line.text]
    margin = min(filled, default=0)
    in_list = in_code = False
    previous = ""
    for line in lines:
        text = line.text[margin:]
        is_indented = not line.is_code and text.startswith("    ")
        if in_code != (is_indented and not in_list and (in_code or not previous)) and text:
            in_code = not in_code
            yield Line(line.number, "`" * 12, is_code=True)
        if in_code or line.is_code:
            yield Line(line.number, text[4 * in_code :], is_code=True)
        else:
            text = re.sub(r"^( *)[•◦▪‣●] *", r"\1- ", re.sub(r"^(?:> |>$)+", "", text))
            in_list = bool(_ITEM.match(text)) or (in_list and text[:1] in ("", " "))
            yield Line(line.number, text)
        previous = text


def _around_images(line: Line, folder: Path) -> Iterator[Line | Image]:
    start = 0
    for found in _IMAGE.finditer(line.text):
        if found["broken"]:
            raise SlipError(line.number, "write an image as ![what it shows](file.png).")
        if found["path"] is not None:
            if line.text.lstrip().startswith("|"):
                raise SlipError(line.number, "an image cannot go in a table.")
            yield Line(line.number, line.text[start : found.start()])
            yield _image(line.number, found["description"], found["path"], folder)
            start = found.end()
    yield Line(line.number, line.text[start:])


def _image(number: int, description: str, typed: str, folder: Path) -> Image:
    if not description.strip():
        raise SlipError(number, "describe the image between its [ ], for those who cannot see it.")
    name = _TITLE.sub("", typed.strip()).strip("<> ").replace("\\", "/")
    if not name or "://" in name or PureWindowsPath(name).anchor:
        raise SlipError(number, "save the image beside this file, and give its name, not a link.")
    image = Image(folder / unquote(name), description=phrase([Line(number, description)]))
    try:
        compose(image, {})
    except QuizgenError as error:
        raise SlipError(number, str(error)) from None
    return image


def _parsed(lines: Sequence[Line]) -> Parsed:
    blocks: list[tree.Block] = []
    # Code is read apart from the rest, so that no dollar sign pairs with one inside it.
    for group in _groups(lines):
        source = "\n".join(line.text for line in group)
        if group[0].is_code:
            blocks.append(_listing(group))
        else:
            try:
                read = markdown.parse("\n" + source, strict=True, prices=True)
                check_formulas(read)
            except AuthorError as error:
                raise SlipError(_line_of(error.snippet, group), str(error)) from None
            blocks += read
    return Parsed("\n".join(line.text for line in lines), tuple(blocks))


def _groups(lines: Sequence[Line]) -> Iterator[list[Line]]:
    group: list[Line] = []
    for line in lines:
        if group and line.is_code != group[0].is_code:
            yield group
            group = []
        group.append(line)
        if line.is_code and group[1:] and _closes(line, group[0]):
            yield group
            group = []
    if group:
        yield group


def _closes(line: Line, opening: Line) -> bool:
    mark = opening.text.strip()
    fence = mark[: len(mark) - len(mark.lstrip(mark[:1]))]
    return line.text.strip().startswith(fence) and not line.text.strip().strip(fence)


def _listing(group: Sequence[Line]) -> tree.Listing:
    opening, *rest = group
    code = rest[:-1] if rest and _closes(rest[-1], opening) else rest
    kept = (line.text[min(line.indent, opening.indent) :] for line in code)
    return tree.Listing("\n".join(kept).strip("\n"))


def _line_of(snippet: str, lines: Sequence[Line]) -> int:
    pieces = (snippet.partition("\n")[0][:length] for length in (None, 30, 12, 4, 1))
    return next((line for piece in pieces for line in lines if piece in line.text), lines[0]).number
