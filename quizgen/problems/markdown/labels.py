"""Telling a line's job: an option, a label such as `Answer:`, or a mistyping of either."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from quizgen.problems.markdown.lines import Line, SlipError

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


class Labelled(NamedTuple):
    label: str
    value: str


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


def option_in(line: Line) -> tuple[bool, str] | None:
    """Whether the line's box is ticked, and the text after it."""
    found = None if line.is_code else _OPTION.match(line.text)
    return (bool(found["tick"] or found["ticked"]), found["text"].strip()) if found else None


def meant_label(text: str) -> str | None:
    """The label that a line seems to be trying for."""
    found = _LABELLED.match(text)
    if not found or found["mark"] in ("", "."):
        return None
    word = found["label"].lower()
    if word in _ANSWER_WORDS:
        return "solution" if word.startswith("sol") else "answer"
    if found["mark"] not in (":", "：") and word in SETTINGS:
        return None  # "minutes = 60 × hours" is a question's own text.
    return next((label for name, label in _LABELS.items() if _is_slip_for(word, name)), None)


def _is_slip_for(word: str, label: str) -> bool:
    if word == label or (label[3:] and sorted(word) == sorted(label) and word[0] == label[0]):
        return True
    if abs(len(word) - len(label)) > 1 or len(label) < 6:
        return False
    starts_alike = word[0] == label[0] or label.endswith(word)
    return starts_alike and SequenceMatcher(None, word, label).ratio() >= 0.8


def looks_like_questions(texts: Iterable[str]) -> bool:
    """Whether any line gives an answer, or tries to. A file with none holds only notes."""
    keyed = ("answer", "model answer", "rubric", "solution", "tier")
    return any(
        _OPTION.match(text) or meant_label(text) in keyed or labelled(text) == ("answer", "")
        for text in (text.lstrip("#") for text in texts)
    )


def refuse_mistyped_label(line: Line) -> None:
    if label := meant_label(line.text):
        raise SlipError(
            line.number,
            f"did you mean `{label.capitalize()}:`? If this line is ordinary text, put a "
            "backslash before its first mark, as in `\\:`.",
        )
    if re.match(r"(?i)\W*(?:figures|s\.?f|precision)\W*: *(?:\d+|as typed)\W*$", line.text):
        raise SlipError(line.number, f"did you mean `{FIGURES.capitalize()}:`?")
    if re.match(r"(?i)\W*(?:points|marks)\W*: *[\d.]+\W*$", line.text):
        raise SlipError(line.number, "points are set in the exam file. A part can have a `Share:`.")


def refuse_giveaway(line: Line) -> None:
    """Stop at text for students that looks as if it was meant for the key."""
    if _GIVES_AWAY.search(re.sub(r"`[^`]*`|\$[^$]*\$", "…", line.text)):
        raise SlipError(
            line.number,
            "students would see this line, and it seems to give the answer. Tick an option with "
            "`- [x]`, and start an `Answer:`, a `Solution:` or feedback (`>`) on a new line.",
        )


def refuse_odd_box(line: Line) -> None:
    if _ODD_BOX.match(line.text):
        raise SlipError(
            line.number,
            "an option starts with `- [ ]`, or with `- [x]` if it is right. If this line is "
            "ordinary text, put a backslash before its bracket.",
        )
