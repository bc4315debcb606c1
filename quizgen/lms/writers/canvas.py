"""QTI 1.2 as Canvas itself exports it, which both Classic and New Quizzes read.

An item has no white space between its elements: New Quizzes takes the node after a label for its
value, and each child of an `and` for a right option.
"""

from fractions import Fraction

from quizgen.content.readable import readable_line
from quizgen.content.tree import Inlines
from quizgen.lms.archive import zipped
from quizgen.lms.questions import (
    Bundle,
    CannotCarryError,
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
    decimal,
    no_such_type,
)
from quizgen.lms.writers.common import raster, short_name, stem_of
from quizgen.lms.writers.qti12 import ItemBody, right_ticks, within
from quizgen.render.html.writer import Html, escape

_LONGEST_STEM = 16_384
# Canvas measures a stem after it has made each image's address its own.
_ROOM_FOR_AN_ADDRESS = 200
_IMAGES = "images/"
# Classic turns identifiers into numbers, and takes 0 for none.
_FIRST_OPTION, _FIRST_ROW = 1001, 5001

_TEXT_BOX = '<render_fib><response_label ident="answer1" rshuffle="No"/></render_fib>'
_FULL_MARKS = '<setvar action="Set" varname="SCORE">100</setvar>'


class _Question(Rendered, frozen=True):
    shuffle: bool | None = None
    """Whether its options may be shuffled, if it has any."""


def write_item(item: LmsQuestion, render: Render) -> Rendered:
    html = _html()
    stem = f"<div>{html.blocks(stem_of(item))}</div>"
    _refuse_if_long(stem)
    response = item.tasks[0].response
    body = _body(response, html)
    fields = {
        "question_type": body.kind,
        "points_possible": decimal(item.points),
        "assessment_question_identifierref": f"{item.id}_bank",
    }
    metadata = "".join(
        f"<qtimetadatafield><fieldlabel>{label}</fieldlabel><fieldentry>{entry}</fieldentry>"
        "</qtimetadatafield>"
        for label, entry in fields.items()
    )
    source = (
        f'<item ident="{item.id}" title="{escape(item.title)}">'
        f"<itemmetadata><qtimetadata>{metadata}</qtimetadata></itemmetadata>"
        f"<presentation>{_material(stem)}{body.form}</presentation><resprocessing><outcomes>"
        '<decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>'
        f"{_showing('<other/>', 'general')}{body.conditions}</resprocessing>"
        f"{_feedback('general', html.blocks(item.solution))}{body.feedback}</item>"
    )
    shuffle = response.shuffle if isinstance(response, Single | Several) else None
    return _Question(item.id, source, html.files, shuffle)


def package(bundle: Bundle, render: Render) -> bytes:
    html = _html()
    description = html.blocks(bundle.instructions)
    images = {_IMAGES + name: data for name, data in (html.files | bundle.images()).items()}
    quiz, settings = f"{bundle.id}/{bundle.id}.xml", f"{bundle.id}/assessment_meta.xml"
    values = {"bundle": bundle, "short_name": short_name, "shuffle": _may_shuffle(bundle)}
    documents = {
        "imsmanifest.xml": render(
            "canvas-manifest.xml", quiz=quiz, settings=settings, images=images, **values
        ),
        quiz: render("canvas-quiz.xml", **values),
        settings: render(
            "canvas-settings.xml", description=description, points=bundle.points, **values
        ),
    }
    return zipped([*documents.items(), *images.items()])


def _may_shuffle(bundle: Bundle) -> bool:
    """The setting is the whole quiz's, so one question whose order matters rules it out."""
    wishes = {item.shuffle for item in bundle.questions() if isinstance(item, _Question)}
    return wishes - {None} == {True}


def _html() -> Html:
    return Html(image_prefix=_IMAGES, painter=raster)


def _refuse_if_long(stem: str) -> None:
    # Canvas writes each no-break space as &nbsp;.
    growth = _ROOM_FOR_AN_ADDRESS * stem.count("<img ") + 5 * stem.count("\xa0")
    if len(stem) + growth > _LONGEST_STEM:
        raise CannotCarryError(
            f"it discards a question's text of over {_LONGEST_STEM:,} characters of HTML"
        )


def _body(response: Response, html: Html) -> ItemBody:
    match response:
        case Numeric():
            return _number(response)
        case Single() | Several():
            return _choice(response, html)
        case Match():
            return _matching(response, html)
        case TextEntry():
            # Classic would take a mistake's spelling for another right answer.
            right = "".join(_chosen(escape(text)) for text in response.accepted)
            return ItemBody("short_answer_question", _typed(_TEXT_BOX), _final(right, _FULL_MARKS))
        case Essay():
            return ItemBody("essay_question", _typed(_TEXT_BOX), _final("<other/>", ""))
    raise no_such_type(response)


def _number(response: Numeric) -> ItemBody:
    # The range alone. Given an exact value too, each importer makes the range symmetric in its
    # own way, and Classic would take a mistake's range for another right answer.
    box = '<render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>'
    right = within("response1", response.right)
    return ItemBody("numerical_question", _typed(box), _final(right, _FULL_MARKS))


def _choice(response: Single | Several, html: Html) -> ItemBody:
    options = list(enumerate(response.options, _FIRST_OPTION))
    labels = "".join(
        f'<response_label ident="{ident}">{_material(_line(one.text, html))}</response_label>'
        for ident, one in options
    )
    if isinstance(response, Single):
        kind, cardinality = "multiple_choice_question", "Single"
        right = next(_chosen(ident) for ident, one in options if one.is_right)
    else:
        kind, cardinality = "multiple_answers_question", "Multiple"
        right = right_ticks((_chosen(ident), one) for ident, one in options)
    comments = {ident: _line(one.feedback, html) for ident, one in options if one.feedback}
    return ItemBody(
        kind,
        f'<response_lid ident="response1" rcardinality="{cardinality}">'
        f"<render_choice>{labels}</render_choice></response_lid>",
        # Classic gives an option the score of the last condition that names it.
        "".join(_showing(_chosen(ident), ident) for ident in comments) + _final(right, _FULL_MARKS),
        "".join(_feedback(ident, text) for ident, text in comments.items()),
    )


def _matching(response: Match, html: Html) -> ItemBody:
    labels = "".join(
        f'<response_label ident="{ident}"><material><mattext>{escape(readable_line(text))}'
        "</mattext></material></response_label>"
        for ident, text in enumerate(response.options, _FIRST_OPTION)
    )
    # Canvas shares the points equally by itself. It finds each pair by the word Add.
    share = decimal(Fraction(100, len(response.items)))
    rows, conditions = [], []
    for row, (text, option) in enumerate(response.items, _FIRST_ROW):
        rows.append(
            f'<response_lid ident="response_{row}">{_material(_line(text, html))}'
            f"<render_choice>{labels}</render_choice></response_lid>"
        )
        conditions.append(
            f"<respcondition><conditionvar>{_chosen(_FIRST_OPTION + option, f'response_{row}')}"
            f'</conditionvar><setvar varname="SCORE" action="Add">{share}</setvar></respcondition>'
        )
    return ItemBody("matching_question", "".join(rows), "".join(conditions))


def _line(inlines: Inlines, html: Html) -> str:
    # Classic strips a wrapper that has no attribute, and then takes the rest for plain text.
    return f'<span class="quizgen">{html.line(inlines)}</span>'


def _material(markup: str) -> str:
    return f'<material><mattext texttype="text/html">{escape(markup)}</mattext></material>'


def _typed(box: str) -> str:
    return f'<response_str ident="response1" rcardinality="Single">{box}</response_str>'


def _chosen(option: int | str, response: str = "response1") -> str:
    return f'<varequal respident="{response}">{option}</varequal>'


def _final(test: str, outcome: str) -> str:
    return (
        f'<respcondition continue="No"><conditionvar>{test}</conditionvar>{outcome}</respcondition>'
    )


def _showing(test: str, name: int | str) -> str:
    return (
        f'<respcondition continue="Yes"><conditionvar>{test}</conditionvar>'
        f'<displayfeedback feedbacktype="Response" linkrefid="{name}_fb"/></respcondition>'
    )


def _feedback(name: int | str, markup: str) -> str:
    return (
        f'<itemfeedback ident="{name}_fb"><flow_mat>{_material(markup)}</flow_mat></itemfeedback>'
    )
