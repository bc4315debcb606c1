"""Moodle XML: a category for each pool, with figures embedded."""

from base64 import b64encode

from quizgen.content.tree import Blocks
from quizgen.lms.questions import (
    Bundle,
    Essay,
    LmsQuestion,
    Match,
    Numeric,
    NumericTable,
    Render,
    Rendered,
    Response,
    Several,
    Single,
    TextEntry,
    decimal,
    no_such_type,
)
from quizgen.lms.writers import moodle_rules as rules
from quizgen.lms.writers.moodle_cloze import cloze
from quizgen.render.html.writer import Html, escape

_FILES = "@@PLUGINFILE@@/"
_MOST_LINES = 40


def write_item(item: LmsQuestion, render: Render) -> Rendered:
    html = Html(image_prefix=_FILES)
    answers: list[str] = []
    if _is_cloze(item):
        kind, text = "cloze", cloze(item, html)
    else:
        text = rules.stem(item, html)
        kind, answers = _native(item.tasks[0].response)
    tags = "".join(f"<tag><text>{escape(tag)}</text></tag>" for tag in item.tags)
    lines = [
        f'<question type="{kind}">',
        f"<name>{_text(rules.name(item.title))}</name>",
        _field("questiontext", text, html),
        _blocks("generalfeedback", item.solution),
        f"<defaultgrade>{decimal(item.points)}</defaultgrade>",
        f"<idnumber>{item.id}</idnumber>",
        *answers,
        f"<tags>{tags}</tags>",
    ]
    return Rendered(item.id, "\n  ".join(lines) + "\n</question>")


def package(bundle: Bundle, render: Render) -> bytes:
    instructions = rules.instructions(bundle)
    return render(
        "moodle-quiz.xml",
        bundle=bundle,
        category=rules.category,
        instructions=_blocks("questiontext", instructions) if instructions else "",
    ).encode()


def _is_cloze(item: LmsQuestion) -> bool:
    response = item.tasks[0].response
    if item.tasks[1:] or isinstance(response, NumericTable):
        return True
    # A gap takes any number of right options, but only whole points.
    is_crowded = isinstance(response, Several) and not rules.has_shares(response)
    return is_crowded and item.points.denominator == 1


def _native(response: Response) -> tuple[str, list[str]]:
    """Moodle's own type for the response, with the elements that only it has."""
    html = Html()
    match response:
        case Numeric():
            return "numerical", _typed(response, html)
        case TextEntry():
            case = f"<usecase>{response.case_sensitive:d}</usecase>"
            return "shortanswer", [case, *_typed(response, html)]
        case Single(options) | Several(options):
            return "multichoice", [
                f"<single>{'true' if isinstance(response, Single) else 'false'}</single>",
                f"<shuffleanswers>{str(response.shuffle).lower()}</shuffleanswers>",
                "<answernumbering>none</answernumbering>",
                "<showstandardinstruction>0</showstandardinstruction>",
                *(
                    f'<answer fraction="{worth}" format="html">{_text(html.line(option.text))}'
                    f"{_field('feedback', html.line(option.feedback), html)}</answer>"
                    for worth, option in zip(rules.percentages(response), options, strict=True)
                ),
            ]
        case Match():
            return "matching", [
                f"<shuffleanswers>{str(response.shuffle).lower()}</shuffleanswers>",
                *(
                    f'<subquestion format="html">{_text(item)}'
                    f"<answer>{_text(option)}</answer></subquestion>"
                    for item, option in rules.pairs(response, html)
                ),
            ]
        case Essay(guide, lines):
            # Moodle's form offers heights in steps of five.
            height = min(lines + -lines % 5, _MOST_LINES)
            return "essay", [
                "<responseformat>editor</responseformat>",
                "<responserequired>1</responserequired>",
                f"<responsefieldlines>{height}</responsefieldlines>",
                "<attachments>0</attachments>",
                _blocks("graderinfo", guide),
            ]
    raise no_such_type(response)


def _typed(response: Numeric | TextEntry, html: Html) -> list[str]:
    return [
        f'<answer fraction="{100 * one.is_right}"><text>{escape(one.text)}</text>'
        + (f"<tolerance>{one.tolerance}</tolerance>" if one.tolerance else "")
        + f"{_field('feedback', html.line(one.feedback), html)}</answer>"
        for one in rules.typed_answers(response)
    ]


def _text(markup: str) -> str:
    # The HTML has every `>` of its text escaped, so nothing in it can end the section.
    return f"<text><![CDATA[{markup}]]></text>" if markup else "<text></text>"


def _field(tag: str, markup: str, html: Html) -> str:
    """Rich text. Each field needs its own copy of the images that it shows."""
    files = "".join(
        f'<file name="{name}" path="/" encoding="base64">{b64encode(data).decode()}</file>'
        for name, data in html.files.items()
    )
    return f'<{tag} format="html">{_text(markup)}{files}</{tag}>'


def _blocks(tag: str, blocks: Blocks) -> str:
    html = Html(image_prefix=_FILES)
    return _field(tag, html.blocks(blocks), html)
