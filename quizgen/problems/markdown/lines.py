"""A Markdown file as numbered lines, and the job of each: an option, a label or plain text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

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

FIGURES = "significant figures"
OF_A_NUMBER = ("tolerance", "unit", FIGURES)
SETTINGS = ("id", "tier", "minutes", "tags", "shuffle", "tick", "share", *OF_A_NUMBER)
PASSAGES = ("question", "answer", "model answer", "rubric", "solution", "feedback")
"""The labels whose text may run over many lines."""

_LABELS = {name: name for name in SETTINGS + PASSAGES} | {
    "difficulty": "tier",
    "tag": "tags",
    "units": "unit",
    "sig figs": FIGURES,
    "sigfigs": FIGURES,
    "significant digits": FIGURES,
    "correct answer": "answer",
    "sample answer": "model answer",
    "mark scheme": "rubric",
    "explanation": "solution",
    "worked solution": "solution",
}
_ANSWER_WORDS = (
    *("ans", "key", "answer key", "correct", "correct option", "correct choice", "right answer"),
    *("the answer", "the correct answer", "sol", "soln"),
)

BY_HAND = "If the answer is to be marked by hand, write `Model answer:`."
BULLET = r"(?:[-*+•◦▪‣●○·–—−]|\d{1,3}[.)])"
_LABELLED = re.compile(
    rf" *(?:{BULLET} +|> *)?(?P<bold>[*_]{{0,3}})(?P<label>[a-z]{{1,12}}(?: [a-z]{{1,12}}){{0,2}})"
    r"(?P<closed>[*_]{0,3}) *(?P<mark>[:：=;]|[-–—] |\.?$)(?P<value>.*)",
    re.IGNORECASE,
)
_OPTION = re.compile(
    rf" *(?:(?:{BULLET}|\(?[a-z][.)]) *)?"
    r"(?:\[ *(?P<tick>[x✓✔√×*х]?) *\](?!\()|☐|(?P<ticked>[☑☒]))\ufe0f?(?P<text>.*)",
    re.IGNORECASE,
)
_ODD_BOX = re.compile(
    rf" *{BULLET} *(?:\[ *[^\]\s]{{1,2}} *\](?: |$)|[\[({{] *x? *[\])}}] |\[[x ] [^\]]*$|x?\])",
    re.IGNORECASE,
)
_GIVES_AWAY = re.compile(
    r"(?i:^\W*(?:the )?(?:correct |right )?answer(?: is)?\W+(?:[a-z]|true|false|[\d.,]+)\W*$)"
    r"|(?i:\((?:correct|right answer)\)|[<←]-* ?correct\b|\((?:answer|feedback): )"
    r"|\S +[*_]*(?:Answer|Solution|Feedback)[*_]*: *\S|\S +\[[xX]\]$"
)


class LineError(Exception):
    """A mistake at a line of the file that is being read."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


class Labelled(NamedTuple):
    label: str
    value: str


@dataclass(frozen=True)
class AtLine:
    """Anything that starts at a line of the file, and so can be named in a message."""

    number: int

    def error(self, cause: str) -> LineError:
        return LineError(self.number, cause)


@dataclass(frozen=True)
class SourceLine(AtLine):
    text: str
    is_code: bool = False

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))

    @cached_property
    def labelled(self) -> Labelled | None:
        return None if self.is_code else labelled(self.text)

    @property
    def option(self) -> tuple[bool, str] | None:
        """If the line has a box: whether that is ticked, and the text after it."""
        found = None if self.is_code else _OPTION.match(self.text)
        return (bool(found["tick"] or found["ticked"]), found["text"].strip()) if found else None

    def with_text(self, text: str, is_code: bool = False) -> "SourceLine":
        return SourceLine(self.number, text, is_code)

    def refuse_mistyped_label(self) -> None:
        if self.is_code:
            return
        if label := _intended_label(self.text):
            raise self.error(
                f"did you mean `{label.capitalize()}:`? If this line is ordinary text, put a "
                "backslash before its first punctuation mark, for example `\\:`."
            )
        if re.match(r"(?i)\W*(?:figures|s\.?f|precision)\W*: *(?:\d+|as typed)\W*$", self.text):
            raise self.error(f"did you mean `{FIGURES.capitalize()}:`?")
        if re.match(r"(?i)\W*(?:points|marks)\W*: *[\d.]+\W*$", self.text):
            raise self.error(
                "give points in the exam file. To give one part more of them, use `Share:`."
            )

    def refuse_giveaway(self) -> None:
        """Stop at text for students that looks as if it was meant for the key."""
        if _GIVES_AWAY.search(re.sub(r"`[^`]*`|\$[^$]*\$", "…", self.text)):
            raise self.error(
                "students would see this line, and it seems to give the answer. Mark the right "
                "option with `- [x]`. Put `Answer:`, `Solution:` or feedback (`>`) on a new line."
            )

    def refuse_odd_box(self) -> None:
        if _ODD_BOX.match(self.text):
            raise self.error(
                "an option starts with `- [ ]`, or with `- [x]` if it is right. If this line is "
                "ordinary text, put a backslash before its bracket."
            )


def lines_of(source: str) -> Iterator[SourceLine]:
    """The lines with plain spaces. A rule across the page is an empty line."""
    fence: tuple[int, str] | None = None
    comment = 0
    for number, text in _numbered(source):
        if fence:
            yield SourceLine(number, text, is_code=True)
            if closes_fence(text, fence[1]):
                fence = None
        elif not comment and (opened := _FENCE.match(text)):
            fence = number, opened[1]
            yield SourceLine(number, text, is_code=True)
        else:
            was_blank = not text.strip() and not comment
            text, comment = _uncommented(number, text, comment)
            if text.strip() or was_blank:
                yield SourceLine(number, "" if _RULE.match(text) else text)
    if fence:
        raise LineError(fence[0], f"this block of code has no closing {fence[1]}.")
    if comment:
        raise LineError(comment, "this comment has no closing -->.")


def closes_fence(text: str, opening: str) -> bool:
    """Whether the line ends the block of code that the line `opening` began."""
    fence = _FENCE.match(opening)
    return bool(fence and re.fullmatch(f"{fence[1]}+", text.strip()))


def _numbered(source: str) -> Iterator[tuple[int, str]]:
    for number, whole in enumerate(source.split("\n"), 1):
        if len(whole) > limits.MARKDOWN_TEXT:
            raise LineError(number, f"a line can have at most {limits.MARKDOWN_TEXT:,} characters.")
        for text in _BREAK.split(_UNSEEN.sub("", whole)):
            if odd := _UNPRINTABLE.search(text):
                raise LineError(
                    number, f"the character U+{ord(odd[0]):04X} cannot be printed. Delete it."
                )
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
            raise LineError(
                number, "a comment starts with <!-- and ends with -->. Type them with hyphens."
            )
        kept, text, comment = kept + text[: found.start()], text[found.start() + 2 :], number
        text = text if kept.strip() else text.lstrip()
    return (kept + text).rstrip(), comment


def labelled(text: str) -> Labelled | None:
    """The label and what follows it, in `Answer: 4`, `**Answer:** 4` or a lone `Solution`."""
    found = _LABELLED.match(text)
    label = _LABELS.get(found["label"].lower(), "") if found else ""
    if not found or not label:
        return None
    is_alone = found["mark"] in ("", ".") and label in PASSAGES and found["label"][0].isupper()
    if found["mark"] not in (":", "：") and not is_alone:
        return None
    value = found["value"].strip()
    if (bold := found["bold"]) and not found["closed"]:
        value = value.removeprefix(bold) if value.startswith(bold) else value.removesuffix(bold)
    return Labelled(label, value.strip())


def bare(answer: str) -> str:
    """Without emphasis, backticks or a full stop."""
    return answer.strip("*_`. ")


def _intended_label(text: str) -> str | None:
    """The label that the line has, or that the author probably meant to type."""
    found = _LABELLED.match(text)
    if not found or found["mark"] in ("", "."):
        return None
    word = found["label"].lower()
    if word in _ANSWER_WORDS:
        return "solution" if word.startswith("sol") else "answer"
    if found["mark"] not in (":", "：") and word in SETTINGS:
        return None  # "minutes = 60 × hours" is a question's own text.
    return next((label for name, label in _LABELS.items() if _is_typo_for(word, name)), None)


def _is_typo_for(word: str, label: str) -> bool:
    if word == label or (label[3:] and sorted(word) == sorted(label) and word[0] == label[0]):
        return True
    if abs(len(word) - len(label)) > 1 or len(label) < 6:
        return False
    starts_alike = word[0] == label[0] or label.endswith(word)
    return starts_alike and SequenceMatcher(None, word, label).ratio() >= 0.8


def looks_like_questions(texts: Iterable[str]) -> bool:
    """Whether any line seems to give an answer. A file with none contains only notes."""
    keyed = ("answer", "model answer", "rubric", "solution", "tier")
    return any(
        _OPTION.match(text) or _intended_label(text) in keyed or labelled(text) == ("answer", "")
        for text in (text.lstrip("#") for text in texts)
    )
