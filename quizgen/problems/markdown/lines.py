"""A Markdown file as numbered lines, without its comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from quizgen.core import limits

_BREAK = re.compile("[\v\f\x85\u2028\u2029]")
_UNSEEN = re.compile("[\u00ad\u200b\u2060\ufeff\x1a]")
_SPACE = re.compile(r"[^\S\t ]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff]")
_FENCE = re.compile(r" *(`{3,}(?=[^`]*$)|~{3,})")
_RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,}$")
CODE = r"(?<!`)(?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`)"
# A word processor turns the two hyphens into a dash, and the end into an arrow.
_OPENS_COMMENT = re.compile(rf"{CODE}|\\.|(?P<opens><! ?[-–—])")


class SlipError(Exception):
    """A fault at a line of the file that is being read."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    is_code: bool = False

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))


def lines_of(source: str) -> Iterator[Line]:
    """The lines with plain spaces. A rule across the page is an empty line."""
    fence: tuple[int, str] | None = None
    comment = 0
    for number, text in _numbered(source):
        if fence:
            yield Line(number, text, is_code=True)
            if text.strip().startswith(fence[1]) and not text.strip().strip(fence[1][0]):
                fence = None
        elif not comment and (opened := _FENCE.match(text)):
            fence = number, opened[1]
            yield Line(number, text, is_code=True)
        else:
            was_blank = not text.strip() and not comment
            text, comment = _uncommented(number, text, comment)
            if text.strip() or was_blank:
                yield Line(number, "" if _RULE.match(text) else text)
    if fence:
        raise SlipError(fence[0], f"this code has no closing {fence[1]}.")
    if comment:
        raise SlipError(comment, "this comment has no closing -->.")


def _numbered(source: str) -> Iterator[tuple[int, str]]:
    for number, whole in enumerate(source.split("\n"), 1):
        if len(whole) > limits.MARKDOWN_TEXT:
            raise SlipError(number, f"a line may hold {limits.MARKDOWN_TEXT:,} characters at most.")
        for text in _BREAK.split(_UNSEEN.sub("", whole)):
            if odd := _UNPRINTABLE.search(text):
                raise SlipError(number, f"the character U+{ord(odd[0]):04X} cannot be printed.")
            yield number, _SPACE.sub(" ", text).expandtabs(4).rstrip()


def _uncommented(number: int, text: str, comment: int) -> tuple[str, int]:
    """What is left of the line, and the line on which a comment that is still open began."""
    kept = ""
    while text:
        if comment:
            _, closed, text = text.partition("-->")
            comment = 0 if closed else comment
            continue
        found = next((one for one in _OPENS_COMMENT.finditer(text) if one["opens"]), None)
        if not found:
            break
        if not text.startswith("<!--", found.start()):
            raise SlipError(number, "a comment starts with <!-- and ends with -->, with hyphens.")
        kept, text, comment = kept + text[: found.start()], text[found.start() + 2 :], number
        text = text if kept.strip() else text.lstrip()
    return (kept + text).rstrip(), comment
