"""The part that an entry asks: a choice, true or false, a number or an essay."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

from sympy import Rational

from quizgen import limits
from quizgen.authoring import parts
from quizgen.bank.markdown.entry import Entry, Field, Option
from quizgen.bank.markdown.labels import BULLET
from quizgen.bank.markdown.lines import Line, SlipError
from quizgen.bank.markdown.numbers import read_quantity
from quizgen.bank.markdown.prose import passage, phrase
from quizgen.bank.markdown.settings import one_of, refuse_fields, whole_number
from quizgen.content import tree
from quizgen.content.compose import Content
from quizgen.content.helpers import unit_text
from quizgen.content.parsed import Parsed
from quizgen.content.plain import plain_line
from quizgen.content.values import Verbatim

_Maker = Callable[..., parts.Part]

_TRUTHS = {"true": True, "t": True, "false": False, "f": False, "yes": True, "no": False}
_LETTERED = re.compile(r"\(?([a-zA-Z])(?:\) +|\. +(?![a-z]))(?=\S)")
_NEEDS_ITS_PLACE = re.compile(
    r"(?i:\b(?:the above|the below|(?:all|none|both|neither|any) of (?:these|them)|above\W*$))"
    r"|^(?:[Bb]oth |[Nn]either |[Oo]nly )?\(?[A-Ha-h]\)?(?:,| and| or| nor) \(?[A-Ha-h]\b"
)
_CRITERION = re.compile(rf" *{BULLET} +")
_WEIGHT = re.compile(r" [(\[]([1-9]\d?)(?: (?:points?|marks?))?[)\]]\.?$")
_FEW_WORDS = 4


def make_part(entry: Entry, name: str, prompt: Content, shuffle: bool, folder: Path) -> parts.Part:
    fields = entry.fields
    solution = passage(fields["solution"].lines, folder) if "solution" in fields else []
    if entry.options:
        refuse_fields(entry, ("answer", "model answer"), "with options: tick the right one, [x]")
        refuse_fields(entry, ("rubric", "tolerance", "unit"), "with options")
        reasons = [phrase(one.feedback) for one in entry.options if one.is_right and one.feedback]
        make, solution = _choice(entry, shuffle), [*reasons, *solution]
    else:
        refuse_fields(entry, ("tick", "shuffle"), "without options")
        make = _answered(entry, folder)
    weight = whole_number(fields["share"], "Share") if "share" in fields else 1
    steps = [solution] if solution else []
    return make(name, prompt, solution=steps, weight=weight, fixed=True)


def _choice(entry: Entry, shuffle: bool) -> _Maker:
    options, first = entry.options, entry.options[0].line.number
    if not 2 <= len(options) <= limits.MARKDOWN_OPTIONS:
        raise SlipError(first, f"a choice needs from 2 to {limits.MARKDOWN_OPTIONS} options.")
    if not any(option.is_right for option in options):
        raise SlipError(first, "no option is ticked. Mark the right one with [x].")
    lines = _unlettered(options)
    texts = [phrase([line]) for line in lines or [option.line for option in options]]
    names = _names(texts, options)
    right = [name for name, option in zip(names, options, strict=True) if option.is_right]
    several = bool(right[1:])
    if tick := entry.fields.get("tick"):
        several = one_of(tick, "Tick", {"one": False, "all": True, "all that apply": True})
        if right[1:] and not several:
            raise SlipError(tick.number, f"it says to tick one, but {len(right)} are ticked.")
    words = sorted(name.lower().rstrip(".") for name in names)
    is_verdict = words in (["false", "true"], ["no", "yes"])
    if is_verdict and several:
        raise SlipError(first, "only one of these two can be right.")
    if own := entry.fields.get("shuffle"):
        shuffle = one_of(own, "Shuffle")
    elif lines or is_verdict or any(map(_NEEDS_ITS_PLACE.search, texts)):
        shuffle = False
    keys = (
        parts.Mistake(name, phrase(one.feedback)) if one.feedback and not one.is_right else name
        for name, one in zip(names, options, strict=True)
    )
    return partial(
        parts.MultipleChoice if several else parts.Choice,
        options=dict(zip(keys, texts, strict=True)),
        answer=right if several else right[0],
        shuffle=shuffle,
    )


def _unlettered(options: Sequence[Option]) -> list[Line]:
    """The options without their A), B), C), if they have them: the paper prints its own."""
    lines = []
    for letter, option in zip("abcdefghijklmnopqrstuvwxyz", options, strict=False):
        found = _LETTERED.match(option.line.text)
        if not found or found[1].lower() != letter:
            return []
        lines.append(Line(option.line.number, option.line.text[found.end() :]))
    return lines


def _names(texts: Sequence[Parsed], options: Sequence[Option]) -> list[str]:
    """Each option is named by its wording, so moving it moves no key."""
    names = [plain_line(next(tree.runs_of(text.blocks))).strip() for text in texts]
    seen: dict[str, int] = {}
    for name, option in zip(names, options, strict=True):
        if not name:
            raise SlipError(option.line.number, "this option has no text.")
        if name in seen:
            raise SlipError(option.line.number, f"this option is the same as line {seen[name]}.")
        seen[name] = option.line.number
    return names


def _answered(entry: Entry, folder: Path) -> _Maker:
    fields = entry.fields
    if "answer" in fields:
        refuse_fields(entry, ("model answer",), "beside an `Answer:`")
    answer = fields.get("answer") or fields.get("model answer")
    if not answer:
        raise SlipError(
            entry.number,
            "this has no answer. Add options that start with `- [ ]` and `- [x]`, or a line that "
            "starts with `Answer:`.",
        )
    if not answer.value:
        raise SlipError(answer.number, "the answer is empty.")
    if "answer" in fields and "rubric" not in fields:
        first, *rest = (line for line in answer.lines if line.text)
        word = first.text.strip("*_`. ").lower()
        is_number = _means_a_number(first.text) or "tolerance" in fields or "unit" in fields
        if rest and not first.is_code and (is_number or word in _TRUTHS):
            advice = "Move it above the answer, or start it with `Solution:`."
            raise SlipError(rest[0].number, f"this line belongs to nothing. {advice}")
        if word in _TRUTHS:
            refuse_fields(entry, ("tolerance", "unit"), "without a number")
            kind = parts.YesNo if word in ("yes", "no") else parts.TrueFalse
            return partial(kind, answer=_TRUTHS[word])
        if is_number and not first.is_code:
            return _number(entry, answer)
        _refuse_near_miss(answer, word)
    refuse_fields(entry, ("tolerance", "unit"), "in an essay")
    return partial(parts.Written, answer=passage(answer.lines, folder), rubric=_rubric(entry))


def _means_a_number(text: str) -> bool:
    """Erring this way brings a message. Erring the other would bring an essay, in silence."""
    if re.match(r"(?!\d+[.)] )(?:\S+ ?[=≈] ?)?\W{0,4}\d", text):
        return True
    return len(text.split()) <= _FEW_WORDS and any(map(str.isdigit, text))


def _refuse_near_miss(answer: Field, word: str) -> None:
    """A mistyped verdict or an option's letter must not quietly become an essay."""
    advice = "If it is to be marked by hand, write `Model answer:`."
    if re.match(r"(?:true|false)\b", word):
        raise SlipError(answer.number, f"put the reason on a `Solution:` line. {advice}")
    if near := get_close_matches(word, ["true", "false"], cutoff=0.75):
        raise SlipError(answer.number, f"did you mean `{near[0]}`? {advice}")
    if re.fullmatch(r"\(?[a-h](?:[.)].*|(?:(?:,| and) ?[a-h])*)", word):
        raise SlipError(
            answer.number,
            f"write options as `- [ ] wrong` and `- [x] right`, a line each. {advice}",
        )


def _number(entry: Entry, answer: Field) -> _Maker:
    number = read_quantity(answer.number, answer.value)
    if own := entry.fields.get("tolerance"):
        if number.tolerance is not None:
            raise SlipError(own.number, "the answer has a tolerance already.")
        margin = re.sub(r"^(?:±|\+ ?/? ?[-−–]) ?", "", own.value)
        number = read_quantity(own.number, f"{answer.value.removesuffix('.')} ± {margin}")
    unit: str = Verbatim(unit_text(number.unit)) if number.unit else ""
    if own := entry.fields.get("unit"):
        if unit:
            raise SlipError(own.number, f"the answer has the unit {unit} already.")
        unit = phrase([Line(own.number, unit_text(own.value))])
    label = phrase([Line(answer.number, number.label)]) if number.label else ""
    precision: dict[str, Any] = {"decimals": number.decimals, "figures": number.figures}
    if number.tolerance is not None:
        precision["tolerance"] = Rational(number.tolerance)
    return partial(parts.Number, answer=Rational(number.value), label=label, unit=unit, **precision)


def _rubric(entry: Entry) -> dict[str, int]:
    if "rubric" not in entry.fields:
        return {"Agrees with the model answer": 1}
    rubric = entry.fields["rubric"]
    lines = [line for line in rubric.lines if line.text]
    is_list = any(_CRITERION.match(line.text) for line in lines)
    items: list[list[Line]] = []
    for line in lines:
        if not items or not is_list or _CRITERION.match(line.text):
            items.append([])
        bullet = _CRITERION.match(line.text)
        items[-1].append(Line(line.number, line.text[bullet.end() if bullet else 0 :]))
    if not items:
        raise SlipError(rubric.number, "list what earns credit, with `-` before each.")
    criteria: dict[str, int] = {}
    for *lead, last in items:
        weight = _WEIGHT.search(last.text)
        text = phrase([*lead, Line(last.number, last.text[: weight.start() if weight else None])])
        if text in criteria:
            raise SlipError(last.number, "the rubric says this twice.")
        criteria[text] = int(weight[1]) if weight else 1
    return criteria
