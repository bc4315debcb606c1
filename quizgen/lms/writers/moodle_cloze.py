"""Several tasks, or a table, as the text of one Moodle cloze question."""

import re
from collections.abc import Iterable

from quizgen.lms.questions import (
    LmsQuestion,
    Match,
    Numeric,
    NumericTable,
    Several,
    Single,
    Task,
    TextEntry,
    no_such_type,
)
from quizgen.lms.writers.moodle_rules import answer_line, plain, typed_answers
from quizgen.render.html.writer import Html, escape

# No escaped text holds a NUL, so it can stand for a gap while the text around it is made safe.
_PLACE = "\0"
_GAP_LIKE = re.compile(r"\{(?=\d*:[A-Z_]+:|#\d)")
_NO_ESCAPE = re.compile(r"~|^[=%]|\\\Z")
# Moodle makes a box as wide as its longest answer, which would hint at the right one.
_WIDENER = "%0%9999999999"
_TEXT_WIDENER = "%0%" + "-" * 30


def cloze(item: LmsQuestion, html: Html) -> str:
    text, gaps = html.blocks(item.text), []
    for task in item.tasks:
        form, fillings = _form(task, html)
        text += html.blocks(task.prompt) + form
        weights = task.gap_points or (int(task.points),)
        gaps += [f"{{{weight}:{gap}}}" for weight, gap in zip(weights, fillings, strict=True)]
    pieces = _GAP_LIKE.sub("&#123;", text).split(_PLACE)
    return "".join([piece + gap for piece, gap in zip(pieces, [*gaps, ""], strict=True)])


def _form(task: Task, html: Html) -> tuple[str, list[str]]:
    """The HTML with a place for each gap, and the gaps' types and answers."""
    match response := task.response:
        case Numeric():
            return answer_line(response, _PLACE, html), [_number(response, html)]
        case NumericTable(grid, cells):
            table = html.blocks((grid,), _PLACE * len(cells))
            return table, [_number(cell, html) for cell in cells]
        case TextEntry():
            return f"<p>{_PLACE}</p>", [_short_answer(response, html)]
        case Single(options) | Several(options):
            # With no percentages given, each wrong tick cancels a right one.
            kind = "MULTICHOICE_V" if isinstance(response, Single) else "MULTIRESPONSE"
            if response.shuffle:
                kind += "S" if isinstance(response, Single) else "_S"
            answers = (
                _answer(o.is_right, _inside(html.line(o.text)), html.line(o.feedback))
                for o in options
            )
            return f"<div>{_PLACE}</div>", [_gap(kind, answers)]
        case Match(items, choices):
            texts = [_inside(plain(text)) for text in choices]
            rows = "".join(f"<li>{html.line(text)} {_PLACE}</li>" for text, _ in items)
            return f"<ul>{rows}</ul>", [
                _gap("MULTICHOICE", (_answer(i == right, text) for i, text in enumerate(texts)))
                for _, right in items
            ]
    raise no_such_type(response)


def _number(number: Numeric, html: Html) -> str:
    answers = [
        _answer(one.is_right, f"{one.text}:{one.tolerance}", html.line(one.feedback))
        for one in typed_answers(number)
    ]
    return _gap("NUMERICAL", [*answers, _WIDENER])


def _short_answer(entry: TextEntry, html: Html) -> str:
    answers = []
    for pattern, _, is_right, feedback in typed_answers(entry):
        text = escape(pattern).replace("}", r"\}").replace("#", r"\#")
        # Either would hide the mark that ends the answer. Moodle trims the space.
        text += " " * pattern.endswith(("\\", "&"))
        # With its worth always given, a spelling can start with = or %.
        answers.append(_answer(is_right, text if is_right else f"%0%{text}", html.line(feedback)))
    kind = "SHORTANSWER_C" if entry.case_sensitive else "SHORTANSWER"
    return _gap(kind, [*answers, _TEXT_WIDENER])


def _gap(kind: str, answers: Iterable[str]) -> str:
    return f"{kind}:{'~'.join(answers)}"


def _answer(is_right: bool, text: str, feedback: str = "") -> str:
    return "=" * is_right + text + (f"#{_inside(feedback)}" if feedback else "")


def _inside(markup: str) -> str:
    """HTML as it must be written in a gap, where entities are decoded once.

    What has no escape becomes an entity that survives that decoding. A bare `&#126;` would do
    for Moodle 4.5, but its newer source takes the `#` for the start of the feedback.
    """
    markup = _NO_ESCAPE.sub(lambda mark: f"&#{ord(mark[0])};", markup)
    return markup.replace("&", "&amp;").replace("}", r"\}").replace("#", r"\#")
