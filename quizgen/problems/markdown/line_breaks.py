"""Lines that Markdown would run together, though each is plainly a line of its own."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from quizgen.problems.markdown.lines import Line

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
    """Whether a line with no backticks round it is a statement of a program."""
    bare = _NOT_WORDS.sub("0", text.strip())
    is_prose = _THREE_WORDS.search(bare) or re.search(r"[^.][.?]$|^\$.*\$$|`", bare)
    return bool(_STATEMENT.fullmatch(text.strip())) and not is_prose


def with_signs_kept(lines: Sequence[Line]) -> list[Line]:
    """A sum that is wrapped before its + or > has no bullet or quotation mark there."""
    kept: list[Line] = []
    for line, after in zip(lines, [*lines[1:], Line(0, "")], strict=False):
        before = kept[-1] if kept else Line(0, "")
        is_lone = not any(one.is_code or _HAS_A_MARK.match(one.text) for one in (before, after))
        if is_lone and not line.indent and _WRAPPED_SUM.search(f"{before.text}\n{line.text}"):
            kept[-1] = Line(before.number, f"{before.text} {line.text}")
        else:
            kept.append(line)
    return kept


def kept_apart(lines: Sequence[Line]) -> Iterator[Line]:
    """With a program fenced, and an empty line between equations, labelled items or speeches."""
    depth = _in_formulas(lines)
    for is_text, run in groupby(zip(lines, depth, strict=True), _is_plain_text):
        paragraph = [line for line, _ in run]
        yield from _paragraph(paragraph) if is_text and paragraph[1:] else paragraph


def _is_plain_text(pair: tuple[Line, bool]) -> bool:
    line, is_in_formula = pair
    return not (line.is_code or is_in_formula or _IS_MARKUP.match(line.text))


def _in_formulas(lines: Sequence[Line]) -> Iterator[bool]:
    """For each line, whether it is part of a formula or a span of code of several lines."""
    text = "\n".join("" if line.is_code else line.text for line in lines)
    spans = r"(?s)\$\$.+?\$\$|\\\[.+?\\\]|\\\(.+?\\\)|\\begin(\{.+?\}).*?\\end\1|`[^`]+`"
    marked = re.sub(
        rf"{spans}|\\\S|\$(?!\s)[^$]+(?<!\s)\$(?!\d)",
        lambda one: one[0].replace("\n", "\0\n\0"),
        text,
    )
    return ("\0" in line for line in marked.split("\n")[: len(lines)])


def _paragraph(lines: Sequence[Line]) -> Iterator[Line]:
    has_labels = sum(bool(_LABEL.match(line.text)) for line in lines) > 1
    previous = ""
    for is_code, group in groupby(lines, lambda line: looks_like_code(line.text)):
        run = list(group)
        if is_code and run[1:] and _SURELY_CODE.search("\n".join(line.text for line in run)):
            fence = Line(run[0].number, " " * run[0].indent + "`" * 12, is_code=True)
            yield from (fence, *(Line(one.number, one.text, is_code=True) for one in run), fence)
            previous = ""
            continue
        for line in run:
            is_item = has_labels and _LABEL.match(line.text)
            if previous and (is_item or _ends_a_line(previous, line.text, has_labels)):
                yield Line(line.number, "")
            previous = line.text
            yield Line(line.number, re.sub(r" ?(?<![\\:])\\\\?$", "", line.text))


def _ends_a_line(text: str, following: str, has_labels: bool) -> bool:
    if re.search(r"(?<![\\:])\\\\?$", text):
        return True
    if has_labels and _LABEL.match(text) and re.search("[.?!]$", text):
        return following[:1].isupper()
    if _stands_alone(following):
        return text.endswith((":", ".", "?")) or _stands_alone(text)
    return _stands_alone(text) and following[:1].isupper()


def _stands_alone(text: str) -> bool:
    """An equation or a line of code, with no sentence round it."""
    words = _FORMULAS.sub("", text)
    is_whole = _RELATION.search(text) or not words.strip()
    return (
        bool(is_whole)
        and not re.search(r"\b[a-z]{2,} \w|\w [a-z]{3,}\b(?!\()", words)
        and not _GOES_ON.search(text)
    )
