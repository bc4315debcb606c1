"""The part that an entry asks: a choice, true or false, a number or an essay."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from quizgen.content import tree
from quizgen.content.appearance import appearance
from quizgen.content.compose import Content
from quizgen.content.parsed import Parsed
from quizgen.content.plain import plain_line, plain_text, short_line
from quizgen.content.references import referring
from quizgen.content.values import Image
from quizgen.core import limits
from quizgen.parts import definitions as parts
from quizgen.parts.definitions import NumberInWords
from quizgen.problems.markdown.doubtful import is_a_code, refuse_two_numbers, refuse_variables
from quizgen.problems.markdown.entry import Entry, Option
from quizgen.problems.markdown.giveaways import without_giveaways
from quizgen.problems.markdown.labels import BULLET, OF_A_NUMBER
from quizgen.problems.markdown.lines import Line, SlipError
from quizgen.problems.markdown.number_part import means_a_number, number_part
from quizgen.problems.markdown.prose import passage, phrase
from quizgen.problems.markdown.settings import Settings, one_of, refuse_fields, whole_number
from quizgen.problems.markdown.verdicts import TRUTHS, refuse_near_miss, verdict_in

_Maker = Callable[..., parts.Part]

_LETTERED = re.compile(r"\(?([a-zA-Z])(?:\) +|\. +(?![a-z]))(?=\S)")
_NEEDS_ITS_PLACE = re.compile(
    r"(?i:\b(?:the above|the below|(?:all|none|both|neither|any) of (?:these|them)|above\W*$))"
    r"|^(?:[Bb]oth |[Nn]either |[Oo]nly )?\(?[A-Ha-h]\)?(?:,| and| or| nor) \(?[A-Ha-h]\b"
)
"""Wider than what plainly refers to other options, since here a doubt costs only the shuffle."""
_WANTS_PROSE = re.compile(r"(?i)\b(?:why|explain|describe|discuss|justify|prove|derive|compare)\b")
_CRITERION = re.compile(rf" *{BULLET} +")
_WEIGHT = re.compile(r" [(\[]([1-9]\d?)(?: (?:points?|marks?))?[)\]]\.?$")


def make_part(
    entry: Entry, name: str, prompt: list[Parsed | Image], settings: Settings, folder: Path
) -> parts.Part:
    fields = entry.fields
    solution = passage(fields["solution"].lines, folder) if "solution" in fields else []
    words = " ".join(plain_text(one.blocks) for one in prompt if isinstance(one, Parsed))
    question = " ".join(words.split())
    if entry.options:
        refuse_fields(entry, ("answer", "model answer"), "with options: tick the right one, [x]")
        refuse_fields(entry, ("rubric", *OF_A_NUMBER), "with options")
        reasons = [phrase(one.feedback) for one in entry.options if one.is_right and one.feedback]
        make, solution = _choice(entry, question, settings.shuffle), [*reasons, *solution]
    else:
        refuse_fields(entry, ("tick", "shuffle"), "without options")
        make = _answered(entry, question, settings, folder)
    weight = whole_number(fields["share"], "Share") if "share" in fields else 1
    steps = [solution] if solution else []
    return make(name, prompt, solution=steps, weight=weight, fixed=True)


def _choice(entry: Entry, question: str, shuffle: bool | None) -> _Maker:
    options, first = entry.options, entry.options[0].line.number
    if not 2 <= len(options) <= limits.MARKDOWN_OPTIONS:
        raise SlipError(first, f"a choice needs from 2 to {limits.MARKDOWN_OPTIONS} options.")
    if not any(option.is_right for option in options):
        raise SlipError(first, "no option is ticked. Mark the right one with [x].")
    lines = _unlettered(options)
    typed = lines or [option.line for option in options]
    texts = without_giveaways(typed, [option.is_right for option in options], question)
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
    elif is_verdict or any(map(_NEEDS_ITS_PLACE.search, names)) or referring(names):
        shuffle = False
    elif shuffle is None:
        shuffle = not lines  # A solution may well speak of them by their letters.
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
    runs = [next(tree.runs_of(text.blocks)) for text in texts]
    names = [plain_line(run).strip() for run in runs]
    seen: dict[str, int] = {}
    for name, looks, option in zip(names, map(appearance, runs), options, strict=True):
        if not name:
            raise SlipError(option.line.number, "this option has no text.")
        if looks in seen:
            raise SlipError(option.line.number, f"this option is the same as line {seen[looks]}.")
        seen[looks] = option.line.number
    # *Mus* and Mus differ only in their marks.
    pairs = zip(names, texts, strict=True)
    return [name if names.count(name) == 1 else str(text) for name, text in pairs]


def _answered(entry: Entry, question: str, settings: Settings, folder: Path) -> _Maker:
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
        is_number = means_a_number(first.text) or "tolerance" in fields or "unit" in fields
        verdict = None if first.is_code else verdict_in(answer.number, first.text, question)
        if rest and not first.is_code and (is_number or verdict):
            advice = "Move it above the answer, or start it with `Solution:`."
            raise SlipError(rest[0].number, f"this line belongs to nothing. {advice}")
        if verdict:
            refuse_fields(entry, OF_A_NUMBER, "without a number")
            kind = parts.YesNo if verdict in ("yes", "no") else parts.TrueFalse
            return partial(kind, answer=TRUTHS[verdict])
        if not first.is_code:
            refuse_variables(answer.number, first.text)
        if is_number and not first.is_code:
            return _number(entry, question, settings)
        refuse_near_miss(answer.number, first.text)
    refuse_fields(entry, OF_A_NUMBER, "in an essay")
    model = passage(answer.lines, folder)
    # A model answer may be only the last line of what a student writes.
    wants_more = "rubric" in fields or (settings.minutes or 1) > 1 or _WANTS_PROSE.search(question)
    is_short = _is_short(model) and not wants_more
    return partial(
        parts.Written, answer=model, rubric=_rubric(entry), space=1 if is_short else None
    )


def _number(entry: Entry, question: str, settings: Settings) -> _Maker:
    """A number, or a short answer if a box for a number could not take all of it."""
    answer = entry.fields["answer"]
    is_set = any(label in entry.fields for label in OF_A_NUMBER)
    if not is_set:
        refuse_two_numbers(answer.number, answer.value, question)
    number, remark = number_part(entry, question, settings)
    if not remark and (is_set or not is_a_code(answer.value)):
        return number
    whole = phrase(answer.lines)

    def make(*args: Any, solution: list[Content], **options: Any) -> parts.Part:
        as_number = number(*args, solution=[whole, *solution], **options)
        if is_set:
            return as_number
        return NumberInWords(
            *args,
            answer=[whole],
            rubric=_rubric(entry),
            space=3 if remark else 1,
            solution=solution,
            as_number=as_number,
            may_be_a_choice=bool(remark),
            **options,
        )

    return make


def _is_short(model: Sequence[Parsed | Image]) -> bool:
    return len(model) == 1 and isinstance(model[0], Parsed) and bool(short_line(model[0].blocks))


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
