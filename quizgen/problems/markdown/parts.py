"""The part that a question's body asks: a choice, true or false, a number or an essay."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from quizgen.content.plain import plain_text, short_line
from quizgen.content.values import Image, Parsed
from quizgen.parts.definitions import Part
from quizgen.parts.kinds.choice import TrueFalse, YesNo
from quizgen.parts.kinds.written import Written
from quizgen.problems.markdown.body import TRUTHS, Body, Settings, stray_line_error
from quizgen.problems.markdown.choices import choice_part
from quizgen.problems.markdown.lines import BULLET, BY_HAND, OF_A_NUMBER, AtLine, SourceLine, bare
from quizgen.problems.markdown.numbers import (
    DEFAULT_RUBRIC,
    means_a_number,
    number_part,
    refuse_variables,
)
from quizgen.problems.markdown.text import passage, phrase

_Maker = Callable[..., Part]

_WANTS_PROSE = re.compile(r"(?i)\b(?:why|explain|describe|discuss|justify|prove|derive|compare)\b")
_CRITERION = re.compile(rf" *{BULLET} +")
_WEIGHT = re.compile(r" [(\[]([1-9]\d?)(?: (?:points?|marks?))?[)\]]\.?$")


def make_part(
    body: Body, name: str, prompt: list[Parsed | Image], settings: Settings, folder: Path
) -> Part:
    fields = body.fields
    solution = passage(fields["solution"].lines, folder) if "solution" in fields else []
    words = " ".join(plain_text(one.blocks) for one in prompt if isinstance(one, Parsed))
    question = " ".join(words.split())
    if body.options:
        body.refuse(("answer", "model answer"), "with options. Tick the right one with [x]")
        body.refuse(("rubric", *OF_A_NUMBER), "with options")
        reasons = [phrase(one.feedback) for one in body.options if one.is_right and one.feedback]
        make, solution = choice_part(body, question, settings.shuffle), [*reasons, *solution]
    else:
        body.refuse(("tick", "shuffle"), "without options")
        make = _answered(body, question, settings, folder)
    weight = fields["share"].whole_number() if "share" in fields else 1
    steps = [solution] if solution else []
    return make(name, prompt, solution=steps, weight=weight, fixed=True)


def _answered(body: Body, question: str, settings: Settings, folder: Path) -> _Maker:
    fields = body.fields
    if "answer" in fields:
        body.refuse(("model answer",), "together with `Answer:`")
    answer = fields.get("answer") or fields.get("model answer")
    if not answer:
        raise body.error(
            "this question has no answer. Add options that start with `- [ ]` and `- [x]`, "
            "or a line that starts with `Answer:`."
        )
    if not answer.value:
        raise answer.error("the answer is empty.")
    may_be_automatic = "answer" in fields and "rubric" not in fields
    if may_be_automatic and (automatic := _number_or_true_or_false(body, question, settings)):
        return automatic
    body.refuse(OF_A_NUMBER, "in an essay")
    model = passage(answer.lines, folder)
    # A model answer may be only the last line of what a student writes.
    wants_more = "rubric" in fields or (settings.minutes or 1) > 1 or _WANTS_PROSE.search(question)
    is_short = _is_short(model) and not wants_more
    return partial(Written, answer=model, rubric=_rubric(body), space=1 if is_short else None)


def _number_or_true_or_false(body: Body, question: str, settings: Settings) -> _Maker | None:
    answer = body.fields["answer"]
    first, *rest = (line for line in answer.lines if line.text)
    if first.is_code:
        return None
    is_number = means_a_number(first.text) or bool({"tolerance", "unit"} & body.fields.keys())
    word = _true_or_false(answer, first.text, question)
    if rest and (is_number or word):
        raise stray_line_error(rest[0])
    if word:
        body.refuse(OF_A_NUMBER, "without a number")
        return partial(YesNo if word in ("yes", "no") else TrueFalse, answer=TRUTHS[word])
    refuse_variables(answer, first.text)
    if is_number:
        return number_part(body, question, settings)
    _refuse_near_miss(answer, first.text)
    return None


def _is_short(model: Sequence[Parsed | Image]) -> bool:
    return len(model) == 1 and isinstance(model[0], Parsed) and bool(short_line(model[0].blocks))


def _rubric(body: Body) -> dict[str, int]:
    if "rubric" not in body.fields:
        return DEFAULT_RUBRIC.copy()
    rubric = body.fields["rubric"]
    lines = [line for line in rubric.lines if line.text]
    is_list = any(_CRITERION.match(line.text) for line in lines)
    items: list[list[SourceLine]] = []
    for line in lines:
        if not items or not is_list or _CRITERION.match(line.text):
            items.append([])
        bullet = _CRITERION.match(line.text)
        items[-1].append(line.with_text(line.text[bullet.end() if bullet else 0 :]))
    if not items:
        raise rubric.error("list what earns credit, with `-` before each item.")
    criteria: dict[str, int] = {}
    for *lead, last in items:
        weight = _WEIGHT.search(last.text)
        text = phrase([*lead, last.with_text(last.text[: weight.start() if weight else None])])
        if text in criteria:
            raise last.error("the rubric says this twice.")
        criteria[text] = int(weight[1]) if weight else 1
    return criteria


_INITIALS = {word[0]: word for word in TRUTHS}
_SAYS_SO = {
    "tf": re.compile(r"(?i)\bt(?:rue)? ?(?:or|/) ?f(?:alse)?\b"),
    "yn": re.compile(r"(?i)\by(?:es)? ?(?:or|/) ?no?\b"),
}
_WANTS_WORDS = re.compile(
    r"(?i)(?:^|[.,:;?!] )(?:what|which|who|name|give|write|state|identify)\b"
    r"(?![^?]*\b(?:whether|if|true|false)\b)[^.?]*(?:[?:]|\b(?:symbol|formula)\b[^?]*)$"
    r"|(?:^|[.?] )(?:name|give|write|identify) (?![^.]*\bwhether\b)[^.?]*\.?$"
)


def _true_or_false(at: AtLine, typed: str, question: str) -> str | None:
    """The word of `TRUTHS` that the answer means. Capitals leave doubt: NO is also a gas."""
    text = bare(typed)
    word = _INITIALS.get(text.lower(), text.lower())
    if word not in TRUTHS:
        return None
    says_so = any(word[0] in pair and sign.search(question) for pair, sign in _SAYS_SO.items())
    if text == word or says_so:
        return word
    if text == "NO" or len(text) == 1 or _WANTS_WORDS.search(question):
        choice = "yes or no" if word in ("yes", "no") else "true or false"
        raise at.error(
            f"`{text}` can be read in two ways. For a choice of {choice}, write `Answer: {word}`. "
            f"If students must write {text}, write `Model answer: {text}`."
        )
    return word


def _refuse_near_miss(at: AtLine, typed: str) -> None:
    """A mistyped true or false, or an option's letter, must not silently become an essay."""
    word = bare(typed).lower()
    if re.match(r"(?:true|false)\b", word):
        raise at.error(f"put the reason on a `Solution:` line. {BY_HAND}")
    if near := get_close_matches(word, ["true", "false"], cutoff=0.75):
        raise at.error(f"did you mean `{near[0]}`? {BY_HAND}")
    if re.fullmatch(r"\(?[a-h](?:[.)].*|(?:(?:,| and) ?[a-h])*)", word):
        raise at.error(
            "if this is the letter of an option, list the options above it. Start their lines "
            f"with `A.`, `B.` and so on. {BY_HAND}"
        )
