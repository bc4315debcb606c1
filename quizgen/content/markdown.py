"""Markdown with TeX mathematics, read into the tree."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from inspect import cleandoc
from itertools import accumulate
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from quizgen import limits
from quizgen.content import tree
from quizgen.content.scripts import SCRIPT, script
from quizgen.errors import AuthorError

# Formulas are lifted out first, so that Markdown never sees their `_`, `*` and `|`.
# A dollar opens one only if no space follows it, which leaves "$5 or $10" as prices.
_MATHEMATICS = re.compile(
    r"(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)|`+|(?m:^ *+~~~.*?(?:^ *+~~~|\Z))|\\."
    r"|\$\$(?P<display>.+?)\$\$"
    r"|\$(?!\s)(?P<inline>(?:\\.|[^$\\])+?)(?<!\s)\$(?!\d)"
    rf"|(?P<stray>\$)|{SCRIPT}",
    re.DOTALL,
)
_BRACES = re.compile(r"\\.|[{}]")
_SIDED = "(?:angle|floor|ceil|brace|brack|[vV]ert)"
_BRACKETS = re.compile(rf"([(\[]|\\{{|\\l{_SIDED})|[)\]]|\\}}|\\r{_SIDED}")
_LIFTED = re.compile("\ue002(\\d+)\ue003")
_MAY_HOLD_MARKUP = re.compile(r"[\\`*_|\n]|^\s*(?:[-+#~]|\d+[.)](?:\s|$))")
_OPENING_QUOTE = re.compile(r"""(?:^|(?<=[\s(\[“]))(["'])(?![\s.,;:?!)])""")


class _Formula(NamedTuple):
    typed: str
    meant: tree.Formula | tree.Display | str


_Lifted = Sequence[_Formula]


@cache
def _parser() -> MarkdownIt:
    rules = ["backticks", "emphasis", "escape", "fence", "heading", "list", "newline", "table"]
    # Past its own bound on nesting, the parser drops text without a word.
    return MarkdownIt("zero", {"maxNesting": limits.NESTING + 2}).enable(rules)


def curl(text: str) -> str:
    """The text with printer's quotation marks and apostrophes."""
    if "'" not in text and '"' not in text:
        return text
    opened = _OPENING_QUOTE.sub(lambda mark: "“" if mark[1] == '"' else "‘", text)
    return opened.replace('"', "”").replace("'", "’")


def parse(source: str, *, strict: bool = False) -> tree.Blocks:
    """The blocks of a text. If `strict`, a dollar sign that pairs with none is an error."""
    lifted: list[_Formula] = []

    def lift(found: re.Match[str]) -> str:
        if found["stray"] and strict:
            near = found.string[found.start() :][:40]
            raise AuthorError(
                r"a $ has no partner. Close the formula, with no space inside either $, "
                r"or write \$ for a dollar sign.",
                near,
            )
        meant: tree.Formula | tree.Display | str
        if tex := " ".join((found["display"] or found["inline"] or "").split()):
            _refuse_tangle(tex)
            meant = tree.Display(tex) if found["display"] else tree.Formula(tex)
        elif not (meant := script(found)):
            return found[0]
        lifted.append(_Formula(found[0], meant))
        return f"\ue002{len(lifted) - 1}\ue003"

    text = _MATHEMATICS.sub(lift, cleandoc(re.sub("[\ue002\ue003]", "", source)))
    if not _MAY_HOLD_MARKUP.search(text):
        return tuple(_paragraphs(list(_words(text, lifted))))
    tokens = _parser().parse(text)
    steps = [inner.nesting for token in tokens for inner in token.children or [token]]
    _refuse_depth(steps, source)
    return _blocks(SyntaxTreeNode(tokens), lifted)


def _refuse_depth(steps: Sequence[int], source: str) -> None:
    """Every writer of the tree recurses, and so do TeX and the converters of mathematics."""
    if max(accumulate(steps), default=0) > limits.NESTING:
        raise AuthorError(
            f"lists, emphasis or braces nest over the limit of {limits.NESTING} deep.", source[:30]
        )


def _refuse_tangle(tex: str) -> None:
    """Each bracket that is left open doubles the time that MathML takes."""
    _refuse_depth([(mark == "{") - (mark == "}") for mark in _BRACES.findall(tex)], tex)
    unclosed = 0
    for opening in _BRACKETS.findall(tex):
        unclosed = unclosed + 1 if opening else max(unclosed - 1, 0)
    if unclosed > limits.UNCLOSED_BRACKETS:
        raise AuthorError(f"${tex:.40}…$ leaves {unclosed} brackets open.", tex[:20])


def _as_typed(code: str, lifted: _Lifted) -> str:
    """Only Markdown knows for sure what is code, and there a formula is none."""
    return _LIFTED.sub(lambda found: lifted[int(found[1])].typed, code)


def _blocks(parent: SyntaxTreeNode, lifted: _Lifted) -> tree.Blocks:
    blocks: list[tree.Block] = []
    for node in parent.children:
        if node.type == "paragraph":
            blocks.extend(_paragraphs(list(_pieces(node, lifted))))
        elif node.type == "heading":
            blocks.append(tree.Paragraph((tree.Styled("strong", _inlines(node, lifted)),)))
        elif node.type == "fence":
            blocks.append(tree.Listing(_as_typed(node.content, lifted).rstrip("\n")))
        elif node.type == "table":
            rows = [row for group in node.children for row in group.children]
            cells = tuple(tuple(_inlines(cell, lifted) for cell in row.children) for row in rows)
            blocks.append(tree.Grid(cells, header=True, stub=False))
        else:
            start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
            items = tuple(_blocks(item, lifted) for item in node.children)
            blocks.append(tree.Bullets(items, start))
    return tuple(blocks)


def _paragraphs(pieces: list[tree.Inline | tree.Display]) -> Iterator[tree.Block]:
    """A paragraph, cut wherever it holds a displayed formula."""
    run: list[tree.Inline] = []
    for piece in [*pieces, None]:
        if piece is not None and not isinstance(piece, tree.Display):
            run.append(piece)
            continue
        if run and isinstance(run[0], str):
            run[0] = run[0].lstrip()
        if any(run):
            yield tree.Paragraph(tuple(filter(None, run)))
        if piece:
            yield piece
        run = []


def _inlines(parent: SyntaxTreeNode, lifted: _Lifted) -> tree.Inlines:
    return tuple(
        tree.Formula(piece.tex) if isinstance(piece, tree.Display) else piece
        for piece in _pieces(parent, lifted)
    )


def _pieces(parent: SyntaxTreeNode, lifted: _Lifted) -> Iterator[tree.Inline | tree.Display]:
    for node in parent.children:
        if node.type == "inline":
            yield from _pieces(node, lifted)
        elif node.type in ("em", "strong"):
            yield tree.Styled("emphasis" if node.type == "em" else "strong", _inlines(node, lifted))
        elif node.type == "code_inline":
            yield tree.Styled("code", (_as_typed(node.content, lifted),))
        elif node.type in ("softbreak", "hardbreak"):
            yield " "
        else:
            yield from _words(node.content, lifted)


def _words(text: str, lifted: _Lifted) -> Iterator[tree.Inline | tree.Display]:
    def joined(found: re.Match[str]) -> str:
        meant = lifted[int(found[1])].meant
        return meant if isinstance(meant, str) else found[0]

    for index, piece in enumerate(_LIFTED.split(curl(_LIFTED.sub(joined, text)))):
        if piece:
            yield lifted[int(piece)].meant if index % 2 else piece
