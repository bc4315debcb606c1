"""A question in Blackboard's own dialect of QTI 1.2."""

import re
from functools import lru_cache

from msgspec import Struct

from quizgen.content.tree import Blocks, Inlines
from quizgen.lms.questions import (
    CannotCarryError,
    Essay,
    LmsQuestion,
    Match,
    Numeric,
    Response,
    Several,
    Single,
    TextEntry,
    decimal,
)
from quizgen.lms.stems import raster, stem_of
from quizgen.render.html.mathml import mathml
from quizgen.render.html.writer import Html, escape

_SELF_CLOSED = re.compile(r"<(\w+)([^<>]*)/>")
_SHUFFLE = {True: 'shuffle="Yes"', False: 'shuffle="No"'}
_LABEL = 'rarea="Ellipse" rrange="Exact"'


class _Answering(Struct, frozen=True):
    kind: str
    form: str
    conditions: str
    feedback: str = ""
    after_form: str = ""


class BlackboardHtml:
    """HTML as Blackboard wants it. An image's address is its bare name, until it is packed."""

    def __init__(self) -> None:
        self._html = Html(_mathematics, painter=raster)
        self.files = self._html.files

    def blocks(self, blocks: Blocks) -> str:
        return _inert(self._html.blocks(blocks))

    def line(self, inlines: Inlines) -> str:
        return _inert(self._html.line(inlines))


def _inert(html: str) -> str:
    # Blackboard puts a value of its own in place of whatever stands between two of these.
    return html.replace("@X@", "@X&#64;")


@lru_cache(maxsize=8192)
def _mathematics(tex: str, is_display: bool) -> str:
    # Ultra takes a self-closed element for an open one, which swallows the rest of a table.
    return _SELF_CLOSED.sub(r"<\1\2></\1>", mathml(tex, is_display))


def object_id(item_id: str) -> str:
    """The identifier in the shape of Blackboard's own."""
    return f"_{int(item_id[1:], 16) % 10**15}_1"


def question(item: LmsQuestion, html: BlackboardHtml) -> str:
    stem = html.blocks(stem_of(item))
    body, points = _body(item.tasks[0].response, item.id, html), decimal(item.points)
    # There is no general feedback, so the solution is given for both outcomes.
    solution = _flow("flow_mat", "Block", _formatted("flow_mat", html.blocks(item.solution)))
    return (
        f'<item title="{escape(item.title)}" maxattempts="0">{_metadata(item, body.kind, points)}'
        f'<presentation><flow class="Block">'
        f"{_flow('flow', 'QUESTION_BLOCK', _formatted('flow', stem))}"
        f"{_flow('flow', 'RESPONSE_BLOCK', body.form)}{body.after_form}</flow></presentation>"
        '<resprocessing scoremodel="SumOfScores"><outcomes><decvar varname="SCORE" '
        f'vartype="Decimal" defaultval="0" minvalue="0" maxvalue="{points}"/></outcomes>'
        f"{body.conditions}</resprocessing>"
        f'<itemfeedback ident="correct" view="All">{solution}</itemfeedback>'
        f'<itemfeedback ident="incorrect" view="All">{solution}</itemfeedback>'
        f"{body.feedback}</item>"
    )


def _metadata(item: LmsQuestion, kind: str, points: str) -> str:
    return (
        f"<itemmetadata><bbmd_asi_object_id>{object_id(item.id)}</bbmd_asi_object_id>"
        "<bbmd_asitype>Item</bbmd_asitype><bbmd_assessmenttype>Pool</bbmd_assessmenttype>"
        "<bbmd_sectiontype>Subsection</bbmd_sectiontype>"
        f"<bbmd_questiontype>{kind}</bbmd_questiontype>"
        "<bbmd_is_from_cartridge>false</bbmd_is_from_cartridge>"
        "<bbmd_is_disabled>false</bbmd_is_disabled>"
        "<bbmd_negative_points_ind>N</bbmd_negative_points_ind>"
        "<bbmd_numbertype>none</bbmd_numbertype>"
        # With partial credit, a student could tick every box of a multiple answer for full marks.
        f"<bbmd_partialcredit>{str(kind == 'Matching').lower()}</bbmd_partialcredit>"
        "<bbmd_orientationtype>vertical</bbmd_orientationtype>"
        "<bbmd_is_extracredit>false</bbmd_is_extracredit>"
        f"<qmd_absolutescore_max>{points}</qmd_absolutescore_max><qmd_weighting>0</qmd_weighting>"
        f"<qmd_instructornotes>{escape(', '.join(item.tags))}</qmd_instructornotes></itemmetadata>"
    )


def _body(response: Response, item_id: str, html: BlackboardHtml) -> _Answering:
    match response:
        case Numeric():
            return _number(response)
        case TextEntry():
            return _fill_in(response, item_id)
        case Single() | Several():
            return _choice(response, item_id, html)
        case Match():
            return _matching(response, item_id, html)
        case Essay():
            guide = _flow("flow_mat", "Block", _material(html.blocks(response.guide)))
            form = _typed("response_str", "String", response.lines)
            return _Answering("Essay", form, _all_or_nothing(""), _comment("solution", guide))
    raise CannotCarryError(f"it has no question of the kind {type(response).__name__}")


def _number(response: Numeric) -> _Answering:
    # Blackboard keeps an answer and one margin, so the answer must be the middle of the range.
    low, value, high = response.right.low, response.right.value, response.right.high
    middle = value if value - low == high - value else (low + high) / 2
    within = (
        f'<vargte respident="response">{low:f}</vargte>'
        f'<varlte respident="response">{high:f}</varlte>{_equal(f"{middle:f}")}'
    )
    return _Answering("Numeric", _typed("response_num", "Decimal", 0), _all_or_nothing(within))


def _fill_in(response: TextEntry, item_id: str) -> _Answering:
    # Every condition but the last is a right answer, so there is no place for mistakes.
    conditions = "".join(
        _condition(f"{item_id}_{place}", _equal(escape(text)), "", "correct")
        for place, text in enumerate(response.accepted, 1)
    )
    form = _typed("response_str", "String", 1)
    return _Answering("Fill in the Blank", form, conditions + _otherwise())


def _choice(response: Single | Several, item_id: str, html: BlackboardHtml) -> _Answering:
    options = {f"{item_id}_{place}": one for place, one in enumerate(response.options, 1)}
    order = _SHUFFLE[response.shuffle]
    labels = "".join(
        f'<flow_label class="Block"><response_label ident="{ident}" {order} {_LABEL}>'
        f"{_formatted('flow_mat', html.line(one.text))}</response_label></flow_label>"
        for ident, one in options.items()
    )
    if isinstance(response, Several):
        # Blackboard pairs these tests with the options by their order.
        ticks = (_equal(i) if o.is_right else f"<not>{_equal(i)}</not>" for i, o in options.items())
        conditions = _all_or_nothing(f"<and>{''.join(ticks)}</and>")
        return _Answering(
            "Multiple Answer", _picked("response", "Multiple", labels, order), conditions
        )
    conditions = _all_or_nothing(next(_equal(i) for i, one in options.items() if one.is_right))
    feedback = ""
    for ident, one in options.items():
        conditions += _condition("", _equal("", ident), _set("SCORE", 100 * one.is_right), ident)
        comment = _formatted("flow_mat", html.line(one.feedback))
        feedback += _comment(ident, _flow("flow_mat", "Block", comment))
    form = _picked("response", "Single", labels, order)
    return _Answering("Multiple Choice", form, conditions, feedback)


def _matching(response: Match, item_id: str, html: BlackboardHtml) -> _Answering:
    # The shares must add up to 100, and have two decimals.
    each, spare = divmod(10_000, len(response.items))
    places = range(1, len(response.options) + 1)
    rows, conditions, order = "", "", _SHUFFLE[False]
    for index, (text, option) in enumerate(response.items):
        row = f"{item_id}_{index + 1}"
        labels = "".join(f'<response_label ident="{row}_{at}" {order} {_LABEL}/>' for at in places)
        menu = _picked(row, "Single", _flow("flow_label", "Block", labels), order)
        rows += _flow("flow", "Block", menu + _formatted("flow", html.line(text)))
        share = _set("PartialCreditPercent", (each + (index < spare)) / 100)
        credit = share + _set("NegativeCreditPercent", 0)
        conditions += _condition("", _equal(f"{row}_{option + 1}", row), credit, "correct")
    texts = (_flow("flow", "Block", _formatted("flow", html.line(t))) for t in response.options)
    options = _flow("flow", "RIGHT_MATCH_BLOCK", "".join(texts))
    return _Answering("Matching", rows, conditions + _otherwise(), after_form=options)


def _flow(tag: str, role: str, content: str) -> str:
    return f'<{tag} class="{role}">{content}</{tag}>'


def _material(markup: str) -> str:
    # Escaping would double the size of MathML. The HTML has no bare > to end the section with.
    return (
        f'<material><mat_extension><mat_formattedtext type="HTML"><![CDATA[{markup}]]>'
        "</mat_formattedtext></mat_extension></material>"
    )


def _formatted(tag: str, markup: str) -> str:
    return _flow(tag, "FORMATTED_TEXT_BLOCK", _material(markup))


def _typed(tag: str, kind: str, rows: int) -> str:
    return (
        f'<{tag} ident="response" rcardinality="Single" rtiming="No"><render_fib '
        f'charset="us-ascii" encoding="UTF_8" rows="{rows}" columns="{127 if rows else 0}" '
        f'maxchars="0" prompt="Box" fibtype="{kind}" minnumber="0" maxnumber="0"/></{tag}>'
    )


def _picked(ident: str, cardinality: str, labels: str, order: str) -> str:
    return (
        f'<response_lid ident="{ident}" rcardinality="{cardinality}" rtiming="No">'
        f'<render_choice {order} minnumber="0" maxnumber="0">{labels}</render_choice>'
        "</response_lid>"
    )


def _equal(value: str, response: str = "response") -> str:
    return f'<varequal respident="{response}" case="No">{value}</varequal>'


def _set(variable: str, value: str | float) -> str:
    return f'<setvar variablename="{variable}" action="Set">{value}</setvar>'


def _condition(title: str, test: str, outcome: str, feedback: str) -> str:
    titled = f' title="{title}"' if title else ""
    return (
        f"<respcondition{titled}><conditionvar>{test}</conditionvar>{outcome}"
        f'<displayfeedback linkrefid="{feedback}" feedbacktype="Response"/></respcondition>'
    )


def _otherwise() -> str:
    return _condition("incorrect", "<other/>", _set("SCORE", 0), "incorrect")


def _all_or_nothing(test: str) -> str:
    return _condition("correct", test, _set("SCORE", "SCORE.max"), "correct") + _otherwise()


def _comment(ident: str, content: str) -> str:
    return (
        f'<itemfeedback ident="{ident}" view="All"><solution view="All" feedbackstyle="Complete">'
        f"<solutionmaterial>{content}</solutionmaterial></solution></itemfeedback>"
    )
