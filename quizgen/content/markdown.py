"""Markdown with TeX mathematics, read into the tree."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from inspect import cleandoc
from itertools import accumulate, groupby
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from quizgen.content import tree
from quizgen.content.bare_tex import (
    BARE_TEX,
    bare_tex,
    escapes_nothing,
    inside_a_formula,
    word_around,
)
from quizgen.content.literal import EMPHASIS_IN_A_WORD, LITERAL, SPECIAL_NAME
from quizgen.content.pipe_tables import with_whole_tables
from quizgen.content.typography import SCRIPT, curl, script
from quizgen.core import limits
from quizgen.core.errors import AuthorError

# Formulas are lifted out first, so that Markdown never sees their `_`, `*` and `|`.
# A dollar opens one only if no space follows it, which leaves "$5 or $10" as prices.
_NOT_MARKDOWN = re.compile(
    r"(?=[`~ \\$*_<^])(?:"
    r"(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)|`+|(?m:^ *+~~~.*?(?:^ *+~~~|\Z))"
    r"|\\\((?P<round>.{1,1000}?)\\\)|\\\[(?P<square>.{1,1000}?)\\\]"
    rf"|(?P<bare>{BARE_TEX})|(?P<escape>\\[^$*_:|`\n])|\\."
    rf"|\$\$(?P<display>.+?)\$\$|{EMPHASIS_IN_A_WORD}|(?P<literal>{LITERAL})"
    r"|\$(?!\s)(?P<inline>(?:\\.|[^$\\])+?)(?<!\s)\$(?!\d)"
    r"|(?P<name>__(?<!\w__)[a-z]+__)"
    rf"|(?P<stray>\$)|(?P<star>\*(?<!\*\*)(?!\*))|{SCRIPT})",
    re.DOTALL,
)
_PRICE = re.compile(r"(?:(?<=\d)|(?<=\d )|(?=\$ ?\**[\d.]))(?<!\$)\$(?!\$)")
_BRACES = re.compile(r"\\.|[{}]")
_SIDED = "(?:angle|floor|ceil|brace|brack|[vV]ert)"
_BRACKETS = re.compile(rf"([(\[]|\\{{|\\l{_SIDED})|[)\]]|\\}}|\\r{_SIDED}")
_LIFTED = re.compile("\ue002(\\d+)\ue003")
_MAY_HOLD_MARKUP = re.compile(r"[\\`*_|\n]|^\s*(?:[-+#~]|\d+[.)](?:\s|$))")


class _Piece(NamedTuple):
    """What is kept from Markdown: a formula, or marks that are only text."""

    typed: str
    meant: tree.Formula | tree.Display | str


_Lifted = Sequence[_Piece]


@cache
def _parser() -> MarkdownIt:
    rules = ["backticks", "emphasis", "escape", "fence", "heading", "list", "newline", "table"]
    # Past its own bound on nesting, the parser drops text without a word.
    return MarkdownIt("zero", {"maxNesting": limits.NESTING + 2}).enable(rules)


def parse(source: str, *, strict: bool = False, prices: bool = False) -> tree.Blocks:
    """The blocks of a text.

    If `strict`, a dollar sign that pairs with none is an error, unless `prices` allows it beside
    a number.
    """
    lifted: list[_Piece] = []

    def placeholder(typed: str, meant: tree.Formula | tree.Display | str) -> str:
        if not isinstance(meant, str):
            _refuse_deep_formula(meant.tex)
        lifted.append(_Piece(typed, meant))
        return f"\ue002{len(lifted) - 1}\ue003"

    def lift(found: re.Match[str]) -> str:
        typed = found[0]
        if found["stray"] and strict and not (prices and _PRICE.match(found.string, found.start())):
            raise AuthorError(
                r"a $ has no partner. Close the formula, with no space inside either $, "
                r"or write \$ for a dollar sign.",
                found.string[found.start() :][:40],
            )
        if meant := _meaning(found):
            if found["bare"] and isinstance(meant, str):
                return _NOT_MARKDOWN.sub(lift, meant)
            return placeholder(typed, meant)
        if found["round"] or found["square"] or found["bare"]:
            return typed[:2] + _NOT_MARKDOWN.sub(lift, typed[2:])
        return typed

    text = _NOT_MARKDOWN.sub(lift, cleandoc(re.sub("[\ue002\ue003]", "", source)))
    if not _MAY_HOLD_MARKUP.search(text):
        return tuple(_paragraphs(list(_words(curl(text), lifted))))
    if "|" in text:
        text = with_whole_tables(text, placeholder("|", "|"), lambda row: _as_typed(row, lifted))
    tokens = _parser().parse(text)
    steps = [inner.nesting for token in tokens for inner in token.children or [token]]
    _refuse_depth(steps, source)
    for token in tokens:
        _curl_all(token.children or [])
    return _blocks(SyntaxTreeNode(tokens), lifted)


def _meaning(found: re.Match[str]) -> tree.Formula | tree.Display | str | None:
    if found["bare"]:
        return bare_tex(found)
    if found["literal"] or (found["escape"] and escapes_nothing(found)):
        return found[0]
    if found["name"]:
        return found[0] if re.search(SPECIAL_NAME, found.string) else None
    if found["star"]:  # The last of a*b*, whose first is text.
        return "*" if re.fullmatch(r"[^*]*[\w).\]]\*.*[^*]", word_around(found)[0]) else None
    # Round plain words, LaTeX's own brackets are only Markdown's escapes.
    is_round = found["round"] and not re.search(r"[a-z]{2} [a-z]{2}\w* [a-z]", found[0])
    is_square = re.search(r"[\\^_=+]", found["square"] or "")
    if tex := inside_a_formula(found["inline"] or (found["round"] if is_round else "")):
        return tree.Formula(tex)
    if tex := inside_a_formula(found["display"] or (found["square"] if is_square else "")):
        return tree.Display(tex)
    return script(found)


def _curl_all(tokens: Sequence[Token]) -> None:
    """Whether a quotation mark opens or closes depends on words beyond any emphasis or code."""
    stand_ins = {"code_inline": "x", "softbreak": " ", "hardbreak": " "}
    texts = [one.content if one.type == "text" else stand_ins.get(one.type, "") for one in tokens]
    curled, start = curl("".join(texts)), 0
    for token, text in zip(tokens, texts, strict=True):
        if token.type == "text":
            token.content = curled[start : start + len(text)]
        start += len(text)


def _refuse_depth(steps: Sequence[int], source: str) -> None:
    """Every writer of the tree recurses, and so do TeX and the converters of mathematics."""
    if max(accumulate(steps), default=0) > limits.NESTING:
        raise AuthorError(
            f"lists, emphasis or braces nest over the limit of {limits.NESTING} deep.", source[:30]
        )


def _refuse_deep_formula(tex: str) -> None:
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
            blocks.extend(_lists(node, lifted))
    return tuple(blocks)


def _lists(node: SyntaxTreeNode, lifted: _Lifted) -> Iterator[tree.Bullets]:
    """Items keep the numbers that they were typed with, unless all have the same one."""
    items = tuple(_blocks(item, lifted) for item in node.children)
    numbers = [int(item.info) for item in node.children if node.type == "ordered_list"]
    if len(set(numbers)) < 2:
        yield tree.Bullets(items, numbers[0] if numbers else None)
        return
    for _, run in groupby(range(len(items)), lambda at: numbers[at] - at):
        places = list(run)
        yield tree.Bullets(items[places[0] : places[-1] + 1], numbers[places[0]])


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

    for index, piece in enumerate(_LIFTED.split(_LIFTED.sub(joined, text))):
        if piece:
            yield lifted[int(piece)].meant if index % 2 else piece
