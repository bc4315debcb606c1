"""GIFT, Moodle's text format: a category for each pool, and one task to a question."""

from quizgen.content.tree import Inlines
from quizgen.lms.questions import (
    Bundle,
    Essay,
    LmsQuestion,
    Match,
    Numeric,
    Render,
    Rendered,
    Response,
    Several,
    Single,
    TextEntry,
    no_such_type,
)
from quizgen.lms.writers import moodle_rules as rules
from quizgen.render.html.writer import Html

# The backslash comes first. A blank line would end the question, so no line is ever broken.
_ESCAPES = [(mark, f"\\{mark}") for mark in "\\~=#{}:"]
_ESCAPES += [(ending, r"\n") for ending in ("\r\n", "\r", "\n")]


def write_item(item: LmsQuestion, render: Render) -> Rendered:
    html = Html()
    response = item.tasks[0].response
    tags = "".join(" [tag:{}]".format(tag.replace("]", r"\]")) for tag in item.tags)
    opening = "{#" if isinstance(response, Numeric) else "{"
    lines = [
        f"::{_escaped(rules.name(item.title))}::{_rich(rules.stem(item, html))}{opening}",
        *_answers(response, html),
        f"####{_rich(html.blocks(item.solution))}",
    ]
    return Rendered(item.id, f"// [id:{item.id}]{tags}\n" + "\n\t".join(lines) + "\n}")


def package(bundle: Bundle, render: Render) -> bytes:
    instructions = _rich(Html().blocks(rules.instructions(bundle)))
    return render(
        "gift-bank.gift", bundle=bundle, category=rules.category, instructions=instructions
    ).encode()


def _answers(response: Response, html: Html) -> list[str]:
    def feedback(inlines: Inlines) -> str:
        return f"#{_rich(html.line(inlines))}" if inlines else ""

    match response:
        case Numeric():
            return [
                f"=%{100 * one.is_right}%{one.text}:{one.tolerance}{feedback(one.feedback)}"
                for one in rules.typed_answers(response)
            ]
        case TextEntry():
            return [
                f"=%{100 * is_right}%[plain]{_escaped(pattern)}{feedback(why)}"
                for pattern, _, is_right, why in rules.typed_answers(response)
            ]
        case Single(options):
            marks = ["=" if option.is_right else "~" for option in options]
        case Several(options):
            # One `=` anywhere would make it a single choice.
            marks = [f"~%{worth}%" for worth in rules.percentages(response)]
        case Match():
            # `->` has no escape, but in HTML its `>` is an entity.
            pairs = rules.pairs(response, html)
            return [f"={_rich(item)} -> {_escaped(option)}" for item, option in pairs]
        case Essay():
            return []
        case _:
            raise no_such_type(response)
    return [
        f"{mark}{_rich(html.line(option.text))}{feedback(option.feedback)}"
        for mark, option in zip(marks, options, strict=True)
    ]


def _escaped(text: str) -> str:
    for mark, escape in _ESCAPES:
        text = text.replace(mark, escape)
    return text


def _rich(markup: str) -> str:
    """Naming the format also keeps a leading `%50%` or `[plain]` from being taken as syntax."""
    return f"[html]{_escaped(markup)}" if markup else ""
