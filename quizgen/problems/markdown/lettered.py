"""Options lettered `A.` or `a)` with `Answer: B`, rewritten as the boxes that they mean."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from quizgen.problems.markdown.lines import BY_HAND, AtLine, SourceLine, bare

_LETTERED = re.compile(r"( *)(?:[-*+•] +)?(?:\*\*)?\(?([a-zA-Z])[.)](?:\*\*)? +(\S.*)")
_LETTER = r"\(?[a-z]\)?"
_LETTERS = re.compile(rf"{_LETTER}(?:(?: ?[,;&] ?| and |, and | ){_LETTER})*")
_WITH_WORDS = re.compile(r"\(?([a-z])(?:[.):,;]| [-–—(]| because| since) ?(.+)")
_MARKED = re.compile(r"\*\*|__|[✓✔]|\*$|^\*")
_USE_BOXES = "write the options as `- [ ] wrong` and `- [x] right`."

_Options = dict[int, list[str]]
"""By the index of their line, which may contain several."""


def with_boxes(lines: Sequence[SourceLine]) -> Sequence[SourceLine]:
    """The lines as they are, unless their answer picks from a lettered list."""
    named = [line.labelled for line in lines]
    labels = [one.label if one else "" for one in named]
    if "answer" not in labels or "rubric" in labels or any(line.option for line in lines):
        return lines
    at = labels.index("answer")
    answer, found = named[at], _options(lines[:at])
    texts = [text for row in found.values() for text in row]
    right = _right(lines[at], answer.value, texts) if answer and texts[1:] else []
    if not right:
        return lines
    if [place for place, text in enumerate(texts) if _MARKED.search(text)] == right:
        raise lines[min(found)].error(
            "only the right option is in bold or marked, and students would see that. If the "
            f"mark is part of the option, {_USE_BOXES}"
        )
    boxed, place = [], 0
    for index, line in enumerate(lines):
        for text in found.get(index, ()):
            box = f"- [{'x' if place in right else ' '}] {ascii_lowercase[place]}) {text}"
            boxed.append(line.with_text(" " * line.indent + box))
            place += 1
        if index not in found:
            boxed.append(line.with_text("") if index == at else line)
    return boxed


def _options(lines: Sequence[SourceLine]) -> _Options:
    """The last list that starts at A."""
    found: _Options = {}
    matches = (None if line.is_code else _LETTERED.match(line.text) for line in lines)
    lettered = [(index, one) for index, one in enumerate(matches) if one]
    starts = [place for place, (_, one) in enumerate(lettered) if one[2] in "aA"]
    listed = lettered[starts[-1] :] if starts else []
    # "A. Vitamin B. It is…" is two options only if no line starts with B.
    share_lines = not listed[1:] or listed[1][1][2] not in "bB"
    for index, one in listed:
        if ascii_lowercase.index(one[2].lower()) != sum(map(len, found.values())):
            break
        found[index] = _split(one[2], one[3]) if share_lines else [one[3]]
    return found


def _split(letter: str, text: str) -> list[str]:
    following = chr(ord(letter) + 1)
    if letter in "zZ" or not (cut := re.search(rf" +\(?{following}[.)] +", text)):
        return [text]
    return [text[: cut.start()], *_split(following, text[cut.end() :])]


def _right(at: AtLine, typed: str, texts: Sequence[str]) -> list[int]:
    """The places of the options that the answer names, by letter or by wording."""
    answer, words = bare(typed), [bare(text) for text in texts]
    worded = [place for place, text in enumerate(words) if text == answer] or [
        place for place, text in enumerate(words) if answer[1:] and text.lower() == answer.lower()
    ]
    answer = answer.lower()
    if _LETTERS.fullmatch(answer):
        return _by_letters(at, answer, worded, len(texts))
    if len(worded) == 1:
        return worded
    if both := _WITH_WORDS.fullmatch(answer):
        place = ascii_lowercase.index(both[1])
        if place < len(words) and bare(both[2]).strip("()") == words[place].lower().strip("()"):
            return [place]
        if place < len(words):
            raise at.error(
                f"this is not what option {both[1].upper()} says. Give the letter alone, and any "
                f"reason on a `Solution:` line. {BY_HAND}"
            )
    if re.fullmatch(f"[A-{ascii_lowercase[len(texts) - 1].upper()}]+", bare(typed)):
        raise at.error(f"if these are letters of options, put commas between them. {BY_HAND}")
    return []


def _by_letters(at: AtLine, answer: str, worded: list[int], count: int) -> list[int]:
    places = [ascii_lowercase.index(one) for one in re.findall(r"\b[a-z]\b", answer)]
    if max(places) >= count:
        if len(worded) == 1:
            return worded
        last = ascii_lowercase[count - 1].upper()
        raise at.error(f"the options go only from A to {last}. Start each on a new line. {BY_HAND}")
    if worded and worded != places:
        raise at.error(
            f"this is the letter of one option, and the text of another. Instead, {_USE_BOXES}"
        )
    if places != sorted(set(places)) or len(places) == count:
        raise at.error(
            f"these letters may be an order or a matching. For a choice, {_USE_BOXES} {BY_HAND}"
        )
    return places
