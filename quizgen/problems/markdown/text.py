"""Lines of Markdown as content. They have no placeholders, so every character is only text."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path, PureWindowsPath
from unicodedata import normalize
from urllib.parse import unquote

from quizgen.content import markdown, tree
from quizgen.content.compose import compose
from quizgen.content.substitution import check_formulas
from quizgen.content.values import Image, Parsed
from quizgen.core.errors import AuthorError, QuizgenError
from quizgen.problems.markdown.lines import CODE, AtLine, SourceLine, closes_fence

_IMAGE = re.compile(
    rf"{CODE}|\\.|!\[(?P<description>[^\]]{{0,2000}})\]"
    r"\((?P<path>(?:[^()]|\([^()]*\)){0,500})\)|(?P<broken>!\[)"
)
_TITLE = re.compile(r""" ["“'][^"”']*["”']$""")
_ITEM = re.compile(r" *(?:[-*+]|\d+[.)]) ")


def passage(lines: Sequence[SourceLine], folder: Path) -> list[Parsed | Image]:
    """Paragraphs, lists, tables and code, with the images between them."""
    pieces: list[Parsed | Image] = []
    run: list[SourceLine] = []
    for line in _with_line_breaks(list(_tidied(_with_sums_joined(lines)))):
        for piece in [line] if line.is_code else _around_images(line, folder):
            if isinstance(piece, SourceLine):
                run.append(piece)
            else:
                pieces += [_parsed(run), piece]
                run = []
    pieces.append(_parsed(run))
    return [piece for piece in pieces if isinstance(piece, Image) or piece.blocks]


def phrase(lines: Sequence[SourceLine]) -> Parsed:
    """One run of text, such as an option. A leading `1.` or `-` is only text there."""
    words = " ".join(" ".join(line.text for line in lines).split())
    if any(found["broken"] or found["path"] is not None for found in _IMAGE.finditer(words)):
        raise lines[0].error("an image can be only in a question or a solution.")
    escaped = re.sub(r"^(\d*)(?=[.)] |[.)]$)|^(?=[-+#~]|\*(?: |$))", r"\1\\", words)
    runs = tree.runs_of(_parsed([lines[0].with_text(escaped)]).blocks)
    inlines = tuple(inline for run in runs for inline in (" ", *run))[1:]
    return Parsed(words, (tree.Paragraph(inlines),))


def phrase_at(at: AtLine, text: str) -> Parsed:
    return phrase([SourceLine(at.number, text)])


def inlines_of(text: Parsed) -> tree.Inlines:
    """The contents of a phrase."""
    return next(tree.runs_of(text.blocks))


def _tidied(lines: Sequence[SourceLine]) -> Iterator[SourceLine]:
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
            yield line.with_text("`" * 12, is_code=True)
        if in_code or line.is_code:
            yield line.with_text(text[4 * in_code :], is_code=True)
        else:
            text = re.sub(r"^( *)[•◦▪‣●] *", r"\1- ", re.sub(r"^(?:> |>$)+", "", text))
            in_list = bool(_ITEM.match(text)) or (in_list and text[:1] in ("", " "))
            yield line.with_text(text)
        previous = text


def _around_images(line: SourceLine, folder: Path) -> Iterator[SourceLine | Image]:
    start = 0
    for found in _IMAGE.finditer(line.text):
        if found["broken"]:
            raise line.error("write an image as ![what it shows](file.png).")
        if found["path"] is not None:
            if line.text.lstrip().startswith("|"):
                raise line.error("an image cannot be in a table.")
            yield line.with_text(line.text[start : found.start()])
            yield _image(line, found["description"], found["path"], folder)
            start = found.end()
    yield line.with_text(line.text[start:])


def _image(at: AtLine, description: str, typed: str, folder: Path) -> Image:
    if not description.strip():
        raise at.error("describe the image inside the [ ], for students who cannot see it.")
    name = _TITLE.sub("", typed.strip()).strip("<> ").replace("\\", "/")
    if not name or "://" in name or PureWindowsPath(name).anchor:
        raise at.error("save the image next to this file. Give its name, not a link.")
    # The text has been composed, but the file's name may still have its accents apart.
    paths = [folder / unquote(name), folder / normalize("NFD", unquote(name))]
    image = Image(
        next(filter(os.path.exists, paths), paths[0]), description=phrase_at(at, description)
    )
    try:
        compose(image, {})
    except QuizgenError as error:
        raise at.error(str(error)) from None
    return image


def _parsed(lines: Sequence[SourceLine]) -> Parsed:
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
                raise _line_of(error.snippet, group).error(str(error)) from None
            blocks += read
    return Parsed("\n".join(line.text for line in lines), tuple(blocks))


def _groups(lines: Sequence[SourceLine]) -> Iterator[list[SourceLine]]:
    group: list[SourceLine] = []
    for line in lines:
        if group and line.is_code != group[0].is_code:
            yield group
            group = []
        group.append(line)
        if line.is_code and group[1:] and closes_fence(line.text, group[0].text):
            yield group
            group = []
    if group:
        yield group


def _listing(group: Sequence[SourceLine]) -> tree.Listing:
    opening, *rest = group
    code = rest[:-1] if rest and closes_fence(rest[-1].text, opening.text) else rest
    kept = (line.text[min(line.indent, opening.indent) :] for line in code)
    return tree.Listing("\n".join(kept).strip("\n"))


def _line_of(snippet: str, lines: Sequence[SourceLine]) -> SourceLine:
    pieces = (snippet.partition("\n")[0][:length] for length in (None, 30, 12, 4, 1))
    return next((line for piece in pieces for line in lines if piece in line.text), lines[0])


_STATEMENT = re.compile(
    r"[A-Za-z_$][\w.]*(?:\[[^\]]*\])* ?(?:[-+*/%:]?=|<-) ?[^=\s].*"  # An assignment.
    r"|[a-z_][\w.]+\(.*\);?|System\.\S+\(.*|.*[)\w] ?\{|\}.*|[a-z].*[=(+].*;|>>> .*|#include.*"
    r"|(?:def|class|for|while|if|elif|with|except)\b.*:|(?:else|try|finally):"
    r"|(?:for \w+ in|if|while|def) .*: *\S+[(=].*|(?:return|print|import|from \S+ import)\b.*"
    r"|break|continue|pass"
)
_SURELY_CODE = re.compile(r"(?m)^ *(?:print\b|def |for |while |if |import |>>> )|[;{]$|\w\.\w+\(")
_THREE_WORDS = re.compile(r"(?<![\w\\])[^\W\d]{2,},? [^\W\d]{2,},? [^\W\d]{2,}\b")
_NOT_WORDS = re.compile(r"\"[^\"]*\"|'[^']*'|#.*|//.*|\b(?:in|if|not|and|or|for|import|new)\b")
_FORMULAS = re.compile(r"`[^`]*`|\$[^$]*\$")
_LABEL = re.compile(
    r" *(?:\(?(?:[a-hA-H]|[ivx]{1,4}|[IVX]{1,4}|\d\d?)\)|(?:[A-H]|[a-h]|[ivx]{1,4}|[IVX]{1,4})\."
    r"(?! [a-z]{3})|[–—]|\**[A-Z]\w*(?: \w{1,2})?\** ?:\**) +\S"
)
_IS_MARKUP = re.compile(r" *(?:[-*+]|\d+[.)]) |.*\|.*\|| *$")
_HAS_A_MARK = re.compile(r" *(?:[-*+>•]|\d+[.)]) |    ")
_WRAPPED_SUM = re.compile(r"(?:[\d)$]| [a-z])\n[-+*>] (?:[\d($]|[a-z]\b)")
_RELATION = re.compile(r"[=<>≤≥→⇌]|\\(?:le|ge|to|right)")
_GOES_ON = re.compile(r"[-+=,(/×→]$")


def looks_like_code(text: str) -> bool:
    """Whether a line with no backticks around it is a statement of a program."""
    bare = _NOT_WORDS.sub("0", text.strip())
    is_prose = _THREE_WORDS.search(bare) or re.search(r"[^.][.?]$|^\$.*\$$|`", bare)
    return bool(_STATEMENT.fullmatch(text.strip())) and not is_prose


def _with_sums_joined(lines: Sequence[SourceLine]) -> list[SourceLine]:
    """A sum that is wrapped before its + or > has no bullet or quotation mark there."""
    kept: list[SourceLine] = []
    for line, after in zip(lines, [*lines[1:], SourceLine(0, "")], strict=False):
        before = kept[-1] if kept else SourceLine(0, "")
        is_lone = not any(one.is_code or _HAS_A_MARK.match(one.text) for one in (before, after))
        if is_lone and not line.indent and _WRAPPED_SUM.search(f"{before.text}\n{line.text}"):
            kept[-1] = before.with_text(f"{before.text} {line.text}")
        else:
            kept.append(line)
    return kept


def _with_line_breaks(lines: Sequence[SourceLine]) -> Iterator[SourceLine]:
    """Markdown would run together the lines of a program, equations, labelled items or speeches."""
    for is_text, run in groupby(zip(lines, _in_formulas(lines), strict=True), _is_plain_text):
        paragraph = [line for line, _ in run]
        yield from _paragraph(paragraph) if is_text and paragraph[1:] else paragraph


def _is_plain_text(pair: tuple[SourceLine, bool]) -> bool:
    line, is_in_formula = pair
    return not (line.is_code or is_in_formula or _IS_MARKUP.match(line.text))


def _in_formulas(lines: Sequence[SourceLine]) -> Iterator[bool]:
    """For each line, whether it is part of a formula or a span of code of several lines."""
    text = "\n".join("" if line.is_code else line.text for line in lines)
    spans = r"(?s)\$\$.+?\$\$|\\\[.+?\\\]|\\\(.+?\\\)|\\begin(\{.+?\}).*?\\end\1|`[^`]+`"
    marked = re.sub(
        rf"{spans}|\\\S|\$(?!\s)[^$]+(?<!\s)\$(?!\d)",
        lambda one: one[0].replace("\n", "\0\n\0"),
        text,
    )
    return ("\0" in line for line in marked.split("\n")[: len(lines)])


def _paragraph(lines: Sequence[SourceLine]) -> Iterator[SourceLine]:
    has_labels = sum(bool(_LABEL.match(line.text)) for line in lines) > 1
    previous = ""
    for is_code, group in groupby(lines, lambda line: looks_like_code(line.text)):
        run = list(group)
        if is_code and run[1:] and _SURELY_CODE.search("\n".join(line.text for line in run)):
            fence = run[0].with_text(" " * run[0].indent + "`" * 12, is_code=True)
            yield from (fence, *(one.with_text(one.text, is_code=True) for one in run), fence)
            previous = ""
            continue
        for line in run:
            is_item = has_labels and _LABEL.match(line.text)
            if previous and (is_item or _ends_a_line(previous, line.text, has_labels)):
                yield line.with_text("")
            previous = line.text
            yield line.with_text(re.sub(r" ?(?<![\\:])\\\\?$", "", line.text))


def _ends_a_line(text: str, following: str, has_labels: bool) -> bool:
    if re.search(r"(?<![\\:])\\\\?$", text):
        return True
    if has_labels and _LABEL.match(text) and re.search("[.?!]$", text):
        return following[:1].isupper()
    if _stands_alone(following):
        return text.endswith((":", ".", "?")) or _stands_alone(text)
    return _stands_alone(text) and following[:1].isupper()


def _stands_alone(text: str) -> bool:
    """An equation or a line of code, with no sentence around it."""
    words = _FORMULAS.sub("", text)
    is_whole = _RELATION.search(text) or not words.strip()
    return (
        bool(is_whole)
        and not re.search(r"\b[a-z]{2,} \w|\w [a-z]{3,}\b(?!\()", words)
        and not _GOES_ON.search(text)
    )
